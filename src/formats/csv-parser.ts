// Reads CSV and TSV as people save it: title rows become the caption, and the empty margins of a sheet are dropped.

import { classifyText } from '../analysis/cell-kind'
import { analyzeRows } from '../analysis/sections'
import type { Grid } from '../model/grid'
import { TablefoldError } from '../util/error'
import type { Limits } from '../util/limits'
import { parseCsvFields } from './csv-fields'
import { unwrapCodeFence } from './index'
import { createGridFromRows, setHeaderRows } from './rows'

const MAX_TITLE_ROWS = 20
/** A title and a unit note may separate a blank row from the header of the next stacked table. */
const MAX_ROWS_BEFORE_BODY_HEADER = 3

export interface CsvSettings {
  /** Detected if `undefined`. */
  delimiter: string | undefined
  /** The number of header rows below any title rows. Inferred if `undefined`. */
  headerRows: number | undefined
  limits: Limits
}

const isFilled = (field: string): boolean => field.trim() !== ''
const isBlankRow = (row: string[]): boolean => !row.some(isFilled)

export function parseCsv(text: string, { delimiter, headerRows, limits }: CsvSettings): Grid {
  const allRows = trimMargins(parseCsvFields(unwrapCodeFence(text).text, delimiter, limits))
  if (allRows.length === 0)
    throw new TablefoldError('INVALID_TABLE', 'The CSV is empty, so it contains no table.')
  const titleRowCount = countTitleRows(allRows)
  const rows = trimMargins(allRows.slice(titleRowCount))

  const createTable = (tableRows: string[][]): Grid => {
    const grid = createGridFromRows(tableRows, { merges: [], headerRows, limits })
    const lacksHeader = headerRows === undefined && grid.headerRows === 0
    return lacksHeader && isPossibleHeader(tableRows[0]!) ? setHeaderRows(grid, 1) : grid
  }
  let grid = createTable(rows)
  if (rows.some(isBlankRow)) {
    // A blank row is kept only where it separates two stacked tables.
    const { roles } = analyzeRows(grid)
    const isSeparator = (y: number) =>
      roles[y + 1] !== 'blank' &&
      roles.slice(y + 1, y + 1 + MAX_ROWS_BEFORE_BODY_HEADER).includes('bodyHeader')
    grid = createTable(rows.filter((row, y) => !isBlankRow(row) || isSeparator(y)))
  }
  const titleLines = allRows
    .slice(0, titleRowCount)
    .map((row) => row.filter(isFilled).map((field) => field.trim()))
  grid.caption =
    titleLines
      .filter((fields) => fields.length > 0)
      .map((fields) => fields.join(' '))
      .join('\n') || undefined
  return grid
}

/** Removes the empty rows and columns at the edges. */
function trimMargins(rows: string[][]): string[][] {
  let [left, right] = [Number.POSITIVE_INFINITY, 0]
  for (const row of rows) {
    const end = row.findLastIndex(isFilled) + 1
    if (end > 0) [left, right] = [Math.min(left, row.findIndex(isFilled)), Math.max(right, end)]
  }
  if (right === 0) return []
  const isFilledRow = (row: string[]) => !isBlankRow(row)
  return rows
    .slice(rows.findIndex(isFilledRow), rows.findLastIndex(isFilledRow) + 1)
    .map((row) => row.slice(left, right))
}

/**
 * Counts the rows above the table. A title row has one value, in its first field. Above a blank row, a narrow row
 * such as `Exported:,2031-03-01` is one too.
 */
function countTitleRows(rows: string[][]): number {
  const counts = rows.slice(0, 2 * MAX_TITLE_ROWS).map((row) => row.filter(isFilled).length)
  const width = Math.max(...counts)
  if (width < 2) return 0
  let rowCount = 0
  for (let y = 0; y < MAX_TITLE_ROWS && counts[y]! < width && counts[y]! <= 2; y++) {
    const row = rows[y]!
    // In two columns, `a,` may be a record with a missing value.
    const isTitle = counts[y] === 1 && isFilled(row[0]!) && (row.length === 1 || width > 2)
    if (counts[y] === 0 || (isTitle && rowCount === y)) rowCount = y + 1
  }
  return rowCount
}

/** By convention the first row of a CSV file is its header, so it needs no evidence beyond having no value in it. */
function isPossibleHeader(row: string[]): boolean {
  const names = row.filter(isFilled).map((field) => field.trim())
  return names.every((name) => classifyText(name) === 'text' || /^[#%]$/.test(name))
}
