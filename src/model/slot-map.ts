// Maps each slot to its cell. A column with no anchored cell has zero width in a browser, so it is omitted:
//
//   <td colspan=50>a       a a
//   <td>b <td>c       →    b c

import { createLimitError } from '../util/limits'
import type { Grid, GridCell } from './grid'

export interface SlotMap {
  /** The `x` (`gridColumn`) of each column with an anchored cell. A `columnIndex` is an index into this array. */
  columns: number[]
  /**
   * `slots[y][columnIndex]` is the covering cell: the earlier one if two overlap, `undefined` if the slot is
   * absent.
   */
  slots: (GridCell | undefined)[][]
}

/** Returns the slot map, cached per grid because cell positions are immutable. Callers must not mutate it. */
export function getSlotMap(grid: Grid): SlotMap {
  const { rows } = grid
  if (grid.cachedSlotMap?.rows !== rows) {
    const { columns, slots } = buildSlotMap(grid)
    grid.cachedSlotMap = { columns, slots, rows }
  }
  return grid.cachedSlotMap
}

function buildSlotMap({ rows, width, limits }: Grid): SlotMap {
  // Fast path: a row with a cell in every column is reused as its own slot array.
  const isFullRow = (row: GridCell[]): boolean => row.length === width
  const columns = rows.find(isFullRow)?.map((cell) => cell.x) ?? findAnchorColumns(rows)
  if (columns.length * rows.length > limits.slots) throw createLimitError('slots', limits)

  const absentRow: SlotMap['slots'][number] = columns.map(() => undefined)
  const slots = rows.map((row) => (isFullRow(row) ? row : absentRow.slice()))
  let visitCount = 0
  for (let y = 0; y < rows.length; y++) {
    const row = rows[y]!
    let firstColumnIndex = 0
    for (let index = 0; index < row.length; index++) {
      const cell = row[index]!
      const { x, rowspan } = cell
      if (rowspan === 1 && row.length === width) continue
      while (columns[firstColumnIndex]! < x) firstColumnIndex++
      const right = x + cell.colspan
      let columnEnd = firstColumnIndex + 1
      while (columnEnd < columns.length && columns[columnEnd]! < right) columnEnd++
      // Overlapping cells can cover the same slots many times, so the visits are bounded separately.
      visitCount += rowspan * (columnEnd - firstColumnIndex)
      if (visitCount > 2 * limits.slots) throw createLimitError('slots', limits)
      for (let slotY = y; slotY < y + rowspan; slotY++) {
        const slotRow = slots[slotY]!
        for (let columnIndex = firstColumnIndex; columnIndex < columnEnd; columnIndex++)
          slotRow[columnIndex] ??= cell
      }
    }
  }
  return { columns, slots }
}

function findAnchorColumns(rows: GridCell[][]): number[] {
  // V8 stores a sparse array as a dictionary, and enumerates the keys of either kind in ascending order.
  const hasAnchor: boolean[] = []
  for (const row of rows) for (let index = 0; index < row.length; index++) hasAnchor[row[index]!.x] = true
  return Object.keys(hasAnchor).map(Number)
}

/** Returns the distinct header cells above `columnIndex`, from top to bottom. */
export function getHeaderCells(grid: Grid, columnIndex: number): GridCell[] {
  const { slots } = getSlotMap(grid)
  const cells: GridCell[] = []
  for (let y = 0; y < grid.headerRows; y++) {
    const cell = slots[y]![columnIndex]
    if (cell && cell !== cells.at(-1)) cells.push(cell)
  }
  return cells
}
