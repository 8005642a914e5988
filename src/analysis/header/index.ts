// Determines the number of header rows. The result is an annotation and never changes a cell.

import type { Grid, GridCell } from '../../model/grid'
import { isUnitNote } from '../cell-kind'
import { inferHeaderRows } from './infer'
import {
  createRowSampler,
  MAX_SAMPLED_ROWS,
  MAX_SCANNED_CELLS,
  type RowSampler,
  type SampleRow,
} from './sample'

export const MAX_HINTED_ROWS = MAX_SAMPLED_ROWS
export const MAX_HINTED_CELLS = MAX_SCANNED_CELLS

/** Information from the HTML source that the grid does not store. */
export interface HeaderHints {
  /** The number of rows in the table's `thead`. */
  theadRows: number
  /**
   * Whether all of a cell's text is bold, by tag or inline style. Available for the first `MAX_HINTED_CELLS` cells
   * of the first `MAX_HINTED_ROWS` rows.
   */
  isBold: (cell: GridCell) => boolean
}

/** Returns the row count of the `thead`, or else of the leading rows of `th`, or else of the inferred header. */
export function countHeaderRows(grid: Grid, hints: HeaderHints): number {
  if (hints.theadRows > 0) return Math.min(hints.theadRows, grid.rows.length - grid.footerRows)
  const getRow = createRowSampler(grid, hints.isBold)
  return includeSpannedRows(countThRows(grid, getRow) || inferHeaderRows(getRow), getRow)
}

/** Extends `rowCount` over the blank rows that header cells span into. */
function includeSpannedRows(rowCount: number, getRow: RowSampler): number {
  let end = rowCount
  for (let index = 0, row = getRow(0); row; row = getRow(++index)) {
    if (row.y >= rowCount) return Math.min(end, row.y)
    for (const { gridCell } of row.cells) end = Math.max(end, gridCell.y + gridCell.rowspan)
  }
  return rowCount
}

function countThRows(grid: Grid, getRow: RowSampler): number {
  let rowCount = 0
  while (isThRow(grid, getRow(rowCount))) rowCount++
  if (rowCount === 0) return 0
  // If every sampled row consists of `th`, the tag is used for styling only.
  const sampledRowCount = Math.min(grid.rows.length - grid.footerRows, MAX_SAMPLED_ROWS)
  if (rowCount > 2 && getRow(rowCount - 1)!.y + 1 === sampledRowCount)
    return inferHeaderRows(getRow) || getRow(0)!.y + 1
  // A single `th` below the column names is the first section label of the body.
  for (let index = rowCount - 1; index >= 0; index--) {
    const row = getRow(index)!
    if (!isSectionLabel(row)) return row.y + 1
  }
  // Titles in `th` may stand above column names in `td`.
  return Math.max(getRow(rowCount - 1)!.y + 1, inferHeaderRows(getRow))
}

function isSectionLabel({ cells }: SampleRow): boolean {
  return cells.length === 1 && cells[0]!.left === 0 && !isUnitNote(cells[0]!.text)
}

function isThRow(grid: Grid, row: SampleRow | undefined): boolean {
  if (!row?.cells.every(({ gridCell }) => gridCell.th)) return false
  // A `th` followed only by empty `td` cells is the label of a row with no values.
  const cells = grid.rows[row.y]!
  return row.cells.length > 1 || row.cells[0]!.gridCell !== cells[0] || cells[1]?.th !== false
}
