// Checks that row labels keep their relative indentation. Indent levels replace CSS lengths, so only the order
// can be compared.

import type { RenderedCell, RenderedTable } from './rendered-table'

/** Pixel distances up to the first value count as aligned, and from the second as indented. Others are skipped. */
const MAX_ALIGNED_DISTANCE = 1
const MIN_INDENTED_DISTANCE = 5

export interface IndentCheck {
  /** The number of label pairs that the original renders with different indentation, and with the same. */
  indentedPairCount: number
  alignedPairCount: number
  faults: string[]
}

/**
 * Compares every pair of labels. A label is the first non-empty cell of a row below the header, if it has a
 * letter.
 */
export function checkIndents(original: RenderedTable, restored: RenderedTable): IndentCheck {
  const result: IndentCheck = { indentedPairCount: 0, alignedPairCount: 0, faults: [] }
  const labels: [RenderedCell, RenderedCell][] = []
  let row = -1
  original.cells.forEach((cell, index) => {
    if (cell.row === row || !/[^\s\u200b]/.test(cell.text)) return
    row = cell.row
    const isLabel = row >= restored.headerRowCount && cell.inset !== undefined && /\p{L}/u.test(cell.text)
    if (isLabel && cell.tables.length === 0) labels.push([cell, restored.cells[index]!])
  })

  labels.forEach(([first, firstRestored], index) => {
    for (const [second, secondRestored] of labels.slice(index + 1)) {
      const distance = second.inset! - first.inset!
      if (
        first.column !== second.column ||
        (Math.abs(distance) > MAX_ALIGNED_DISTANCE && Math.abs(distance) < MIN_INDENTED_DISTANCE)
      )
        continue
      const originalOrder = getIndentOrder(distance)
      if (originalOrder === 0) result.alignedPairCount++
      else result.indentedPairCount++
      // A restored `th` with no indentation is centred.
      if (originalOrder !== getIndentOrder((secondRestored.inset ?? 1) - (firstRestored.inset ?? 1))) {
        result.faults.push(
          `${JSON.stringify(second.text)} starts ${Math.round(distance)}px right of ${JSON.stringify(first.text)}`,
        )
      }
    }
  })
  return result
}

const getIndentOrder = (distance: number): number =>
  Math.abs(distance) <= MAX_ALIGNED_DISTANCE ? 0 : Math.sign(distance)
