// Builds a grid from a rectangle of values and a list of merged ranges, as spreadsheet readers return them.

import { countHeaderRows } from '../analysis/header/index'
import { createCell, createGrid, type Grid, type GridCell, MAX_COLSPAN, MAX_ROWSPAN } from '../model/grid'
import { TablefoldError } from '../util/error'
import { createLimitError, type Limits } from '../util/limits'
import { describeValue } from '../util/validation'

/** A `Date` is written in ISO format, in UTC. `null` and `undefined` are empty cells. */
export type RowValue = string | number | bigint | boolean | Date | null | undefined

/** A merged range. `row` and `column` are the indexes of its top left cell, from 0. A span defaults to 1. */
export interface Merge {
  row: number
  column: number
  rowspan?: number
  colspan?: number
}

export interface RowSettings {
  merges: readonly Merge[]
  /** Inferred if `undefined`. */
  headerRows: number | undefined
  limits: Limits
}

export function createGridFromRows(
  values: readonly (readonly RowValue[] | null | undefined)[],
  { merges, headerRows, limits }: RowSettings,
): Grid {
  let height = values.length
  let width = 0
  for (const [y, row] of values.entries()) {
    if (row !== undefined && row !== null && !Array.isArray(row))
      throw createArgumentError(`rows[${y}] must be an array of values, not ${describeValue(row)}`)
    width = Math.max(width, row?.length ?? 0)
  }
  // Spreadsheet readers omit trailing empty cells, so a merged range may extend beyond the values.
  for (const { row, column, rowspan = 1, colspan = 1 } of merges) {
    if (row >= values.length) continue
    height = Math.max(height, row + rowspan)
    width = Math.max(width, column + colspan)
  }
  if (height * (width + 1) > limits.cells) throw createLimitError('cells', limits)

  const slots = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x): GridCell | undefined =>
      createCell(toCellText(values[y]?.[x], y, x)),
    ),
  )
  for (const [index, merge] of merges.entries()) applyMerge(slots, merge, index)
  const rows = merges.length > 0 ? slots.map((row) => row.filter(Boolean)) : slots
  const grid = createGrid({
    caption: undefined,
    rows: rows as GridCell[][],
    headerRows: 0,
    footerRows: 0,
    limits,
  })
  return setHeaderRows(grid, headerRows ?? countHeaderRows(grid, { theadRows: 0, isBold: () => false }))
}

/** Makes the first `rowCount` rows of `grid` its header, in place. */
export function setHeaderRows(grid: Grid, rowCount: number): Grid {
  grid.headerRows = Math.min(rowCount, grid.rows.length)
  for (const row of grid.rows.slice(0, rowCount)) for (const cell of row) cell.th = true
  return grid
}

/** Extends the anchor cell of `merge` and removes the cells that it covers from `slots`. */
function applyMerge(slots: (GridCell | undefined)[][], merge: Merge, index: number): void {
  const { row, column, rowspan = 1, colspan = 1 } = merge
  if (row >= slots.length)
    throw createArgumentError(`merges[${index}].row is ${row}, but the table has only ${slots.length} rows`)
  if (rowspan > MAX_ROWSPAN || colspan > MAX_COLSPAN)
    throw createArgumentError(
      `merges[${index}] may span at most ${MAX_ROWSPAN} rows and ${MAX_COLSPAN} columns`,
    )
  const anchor = slots[row]![column]
  for (let y = row; y < row + rowspan; y++) {
    for (let x = column; x < column + colspan; x++) {
      const cell = slots[y]![x]
      if (!cell || cell.rowspan > 1 || cell.colspan > 1)
        throw createArgumentError(`merges[${index}] overlaps an earlier merge at row ${y}, column ${x}`)
      if (cell === anchor) continue
      // Some readers repeat the value of a merged cell in each slot. Any other value would be lost.
      if (anchor!.value === '') anchor!.value = cell.value
      if (cell.value !== '' && cell.value !== anchor!.value) {
        const texts = `${describeValue(anchor!.value)} and rows[${y}][${x}], ${describeValue(cell.value)}`
        throw createArgumentError(`merges[${index}] covers two different values: ${texts}. Clear one of them`)
      }
      slots[y]![x] = undefined
    }
  }
  anchor!.rowspan = rowspan
  anchor!.colspan = colspan
}

function toCellText(value: unknown, y: number, x: number): string {
  if (typeof value === 'string')
    return value.includes('\r') ? value.replace(/\r\n?/g, '\n').trim() : value.trim()
  if (value === undefined || value === null) return ''
  if (typeof value === 'boolean' || typeof value === 'bigint' || Number.isFinite(value)) return String(value)
  if (value instanceof Date && !Number.isNaN(value.getTime()))
    return value.toISOString().replace(/T00:00:00\.000Z$|\.000(?=Z$)/, '')
  const expected = 'a string, a finite number, a boolean, a valid Date or null'
  throw createArgumentError(`rows[${y}][${x}] must be ${expected}, not ${describeValue(value)}`)
}

const createArgumentError = (cause: string): TablefoldError =>
  new TablefoldError('INVALID_ARGUMENT', `${cause}.`)
