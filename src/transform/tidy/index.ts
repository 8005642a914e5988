// Removes layout-only rows and columns. One is removed only if it is empty or all its non-blank cells span into
// the same adjacent one, so two cells that shared a row or a column still do.

import { type FilledSlots, isFilledRow } from '../../analysis/cell-runs'
import { isTableSeparatorRow } from '../../analysis/separator-rows'
import { cropGrid } from '../../model/crop'
import { cloneCell, createCell, type Grid, type GridCell } from '../../model/grid'
import { getSlotMap } from '../../model/slot-map'
import { hasTable, mapTables, type Value } from '../../model/value'
import { isBlank } from '../../model/value-text'
import { type CellOrigins, copyOrigin } from './filled-slots'
import { joinSigns } from './signs'
import { convertSpacersToIndent } from './spacers'

/** Receives the slot map indexes that one pass keeps. */
type CropListener = (keptRows: number[], keptColumns: number[]) => void

/** If `origins` is passed, it is filled with a mapping from each output cell to its source cells in `grid`. */
export function tidyGrid(grid: Grid, origins?: CellOrigins, onCrop?: CropListener): Grid {
  if (origins) for (const cell of grid.rows.flat()) origins.set(cell, { cell, before: [], after: [] })
  let tidied = tidyNestedTables(grid, origins)
  // If cells overlap, removing any row or column would move a cell.
  if (grid.overlapping.size > 0) return tidied
  // One pass can enable another. Iterating to a fixed point makes the function idempotent.
  for (let next = runTidyPass(tidied, origins, onCrop); next; next = runTidyPass(tidied, origins, onCrop))
    tidied = next
  return tidied
}

function hasNestedTable({ value }: GridCell): boolean {
  return typeof value !== 'string' && hasTable(value)
}

function tidyNestedTables(grid: Grid, origins: CellOrigins | undefined): Grid {
  const tidyValue = (value: Value): Value => mapTables(value, (table) => tidyGrid(table))
  if (!hasTable(grid.caption ?? '') && !grid.rows.some((row) => row.some(hasNestedTable))) return grid
  const overlapping = new Set(grid.overlapping)
  const rows = grid.rows.map((row) =>
    row.map((cell) => {
      if (!hasNestedTable(cell)) return cell
      const copy = cloneCell(cell, tidyValue(cell.value))
      copyOrigin(origins, copy, cell)
      if (overlapping.delete(cell)) overlapping.add(copy)
      return copy
    }),
  )
  return { ...grid, rows, overlapping, caption: grid.caption && tidyValue(grid.caption) }
}

/** Returns `undefined` if `grid` needs no change. */
function runTidyPass(grid: Grid, origins: CellOrigins | undefined, onCrop?: CropListener): Grid | undefined {
  const { columns, slots } = getSlotMap(grid)
  let hasChanged = columns.length < grid.width
  const filledSlots: FilledSlots = []
  for (let y = 0; y < slots.length; y++) {
    const row = slots[y]!
    // A copy of `row` would inherit its V8 elements kind, and rows of mixed kinds deoptimize every later loop.
    const filledRow = new Array<GridCell | undefined>(row.length)
    for (let columnIndex = 0; columnIndex < row.length; columnIndex++) {
      const cell = row[columnIndex]
      const isBlankCell = cell !== undefined && isBlank(cell.value)
      if (isBlankCell && (cell.value !== '' || cell.colspan > 1 || cell.rowspan > 1)) hasChanged = true
      filledRow[columnIndex] = isBlankCell ? undefined : cell
    }
    filledSlots.push(filledRow)
  }
  if (joinSigns(filledSlots, grid, origins)) hasChanged = true
  if (convertSpacersToIndent(filledSlots, grid.headerRows, origins)) hasChanged = true
  const keptRows = findRequiredRows(filledSlots, grid)
  const keptColumns = findRequiredColumns(filledSlots, columns.length)
  if (!hasChanged && keptRows.length === slots.length && keptColumns.length === columns.length)
    return undefined

  for (const y of keptRows) {
    for (const columnIndex of keptColumns) {
      const cell = slots[y]![columnIndex]
      if (!cell || filledSlots[y]![columnIndex]) continue
      const emptyCell = createCell('', cell.th)
      if (origins && isBlank(cell.value)) copyOrigin(origins, emptyCell, cell)
      filledSlots[y]![columnIndex] = emptyCell
    }
  }
  onCrop?.(keptRows, keptColumns)
  return cropGrid(
    grid,
    keptRows,
    keptColumns,
    origins && ((copy, cell) => copyOrigin(origins, copy, cell)),
    filledSlots,
  )
}

function findRequiredColumns(filledSlots: FilledSlots, columnCount: number): number[] {
  const kept: number[] = []
  for (let columnIndex = 0; columnIndex < columnCount; columnIndex++) {
    if (
      !isColumnContainedIn(filledSlots, columnIndex, kept.at(-1) ?? columnCount) &&
      !isColumnContainedIn(filledSlots, columnIndex, columnIndex + 1)
    )
      kept.push(columnIndex)
  }
  return kept
}

function isColumnContainedIn(filledSlots: FilledSlots, columnIndex: number, otherIndex: number): boolean {
  for (let y = 0; y < filledSlots.length; y++) {
    const row = filledSlots[y]!
    const cell = row[columnIndex]
    if (cell !== undefined && cell !== row[otherIndex]) return false
  }
  return true
}

function findRequiredRows(filledSlots: FilledSlots, { headerRows }: Grid): number[] {
  const kept: number[] = []
  for (let y = 0; y < filledSlots.length; y++) {
    const row = filledSlots[y]!
    const nextRow = filledSlots[y + 1]
    const lastKeptRow = kept.at(-1) ?? -1
    if (isFilledRow(row)) {
      if (lastKeptRow >= 0 && isRowContainedIn(row, filledSlots[lastKeptRow]!)) continue
      // The last header row cannot be merged into the body.
      if (y === headerRows - 1 || nextRow === undefined || !isRowContainedIn(row, nextRow)) kept.push(y)
    } else if (
      lastKeptRow >= headerRows &&
      isFilledRow(nextRow) &&
      isTableSeparatorRow(filledSlots, y, lastKeptRow)
    ) {
      kept.push(y)
    }
  }
  return kept
}

function isRowContainedIn(row: FilledSlots[number], otherRow: FilledSlots[number]): boolean {
  for (let columnIndex = 0; columnIndex < row.length; columnIndex++)
    if (row[columnIndex] !== undefined && row[columnIndex] !== otherRow[columnIndex]) return false
  return true
}
