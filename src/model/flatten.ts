// Converts a grid to a rectangular array of strings, for consumers that do not support merged cells.

import { createLimitError } from '../util/limits'
import type { Grid, GridCell } from './grid'
import { getHeaderCells, getSlotMap } from './slot-map'
import { getValueText, isBlank } from './value-text'

export interface FlatTable {
  /** The text of the header cells above each column, from top to bottom. */
  columns: string[][]
  /** The body and footer rows, with a merged cell's text in each slot that it covers. */
  rows: string[][]
}

export function flattenGrid(grid: Grid): FlatTable {
  const { columns, slots } = getSlotMap(grid)
  const { limits } = grid
  const textCache = new Map<GridCell, string>()
  let totalLength = 0
  const getCellText = (cell: GridCell | undefined): string => {
    if (!cell) return ''
    const { value } = cell
    const text =
      typeof value === 'string'
        ? getValueText(value)
        : textCache.getOrInsertComputed(cell, () => getValueText(value))
    totalLength += text.length
    if (totalLength > limits.outputLength) throw createLimitError('outputLength', limits)
    return text
  }
  return {
    columns: columns.map((_, columnIndex) =>
      getHeaderCells(grid, columnIndex)
        .filter((cell) => !isBlank(cell.value))
        .map(getCellText),
    ),
    rows: slots.slice(grid.headerRows).map((row) => row.map(getCellText)),
  }
}

/** Returns a unique name per column: `Rain / Peak`, `Rain / Peak (2)`, or `column 3` if it has no header. */
export function createColumnNames(columns: string[][]): string[] {
  const headerNames = columns.map((path) => path.join(' / ').replaceAll('\n', ' '))
  const usedNames = new Set(headerNames)
  const useCounts = new Map<string, number>()
  return headerNames.map((path, columnIndex) => {
    let count = (useCounts.get(path) ?? 0) + 1
    let name = path || `column ${columnIndex + 1}`
    // The first column with a given header uses it as its name. Others get the next unused numeric suffix.
    if (path === '' || count > 1) {
      const baseName = name
      if (count > 1) name = `${baseName} (${count})`
      while (usedNames.has(name)) name = `${baseName} (${++count})`
      usedNames.add(name)
    }
    if (path !== '') useCounts.set(path, count)
    return name
  })
}
