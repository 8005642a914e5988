// Converts indentation made of empty cells to `indent`:
//
//   Costs |      |        Costs   |
//         | Fuel | 40  →    Fuel  | 40

import type { FilledSlots } from '../../analysis/cell-runs'
import { hasLetter, MAX_INDENT } from '../../analysis/row-labels'
import { cloneCell, type GridCell } from '../../model/grid'
import { type CellOrigins, copyOrigin } from './filled-slots'

/** Extends each indented label to the first column, which makes the other label columns redundant. */
export function convertSpacersToIndent(
  filledSlots: FilledSlots,
  headerRows: number,
  origins: CellOrigins | undefined,
): boolean {
  const end = findLabelColumnEnd(filledSlots, headerRows)
  if (end < 2) return false
  const labels: { row: FilledSlots[number]; columnIndex: number; cell: GridCell }[] = []
  for (const row of filledSlots.slice(headerRows)) {
    const columnIndex = row.findIndex(Boolean)
    if (columnIndex >= 0 && columnIndex < end) labels.push({ row, columnIndex, cell: row[columnIndex]! })
  }
  if (
    labels.every(({ columnIndex }) => columnIndex > 0) ||
    labels.every(({ columnIndex }) => columnIndex === 0)
  )
    return false

  const getDepth = ({ columnIndex, cell }: (typeof labels)[number]): number =>
    columnIndex * (MAX_INDENT + 1) + cell.indent
  const depths = [...new Set(labels.map(getDepth))].sort((a, b) => a - b)
  const levels = new Map(depths.map((depth, level) => [depth, Math.min(level, MAX_INDENT)]))
  for (const label of labels) {
    const { row, columnIndex, cell } = label
    if (columnIndex === 0) continue
    const indented = cloneCell(cell, cell.value, levels.get(getDepth(label)))
    copyOrigin(origins, indented, cell)
    row.fill(indented, 0, row.lastIndexOf(cell) + 1)
  }
  return true
}

/** Counts the leading columns in which each row has at most one cell, and only row labels start after the first. */
function findLabelColumnEnd(filledSlots: FilledSlots, headerRows: number): number {
  let end = filledSlots[0]?.length ?? 0
  for (let y = 0; y < filledSlots.length && end > 1; y++) {
    const row = filledSlots[y]!
    let previousCell = row[0]
    for (let columnIndex = 1; columnIndex < end; columnIndex++) {
      const cell = row[columnIndex]
      if (!cell || cell === previousCell) continue
      if (previousCell || y < headerRows || cell.rowspan > 1 || !hasLetter(cell.value)) end = columnIndex
      previousCell = cell
    }
  }
  return end
}
