// Distinguishes spacer rows from blank rows that separate two tables in one `<table>`.

import { getRawText } from '../model/value-text'
import { isNumericText, isYear } from './cell-kind'
import { type FilledSlots, findRuns, isFilledRow } from './cell-runs'

/** A title and a unit note may precede the column headers of the second table. */
const MAX_TITLE_ROWS = 2

/**
 * Returns whether the rows after the blank row `y` may start with column headers. `tidy` keeps such a row, and
 * `findBodyHeaders` examines the rows after it.
 */
export function isTableSeparatorRow(filledSlots: FilledSlots, y: number, previousFilledRow: number): boolean {
  for (let nextRow = y + 1; nextRow < filledSlots.length && nextRow <= y + 1 + MAX_TITLE_ROWS; nextRow++) {
    const row = filledSlots[nextRow]!
    const runs = findRuns(row)
    const headerRuns = runs.filter(({ from }) => from > 0)
    if (headerRuns.length === 0) continue
    if (headerRuns.every(({ cell }) => cell.th)) return true
    if (hasNumericCells(row)) return false
    const rowsBelow = filledSlots.slice(nextRow + 1, nextRow + 2 + MAX_TITLE_ROWS)
    if (
      headerRuns.some(({ from, to }) => rowsBelow.some((other) => hasNumericCells(other.slice(from - 1, to))))
    ) {
      return hasNumericCells(filledSlots[previousFilledRow]!) || runs.length > 1
    }
    // Text above text may be a header, unless blank rows surround it, as they do each item of a spaced list.
    return runs.length > 1 && isFilledRow(rowsBelow[0]) && isFilledRow(filledSlots[previousFilledRow - 1])
  }
  return false
}

/** Ignores the row label, and years, which are more often headers than data. */
function hasNumericCells(row: FilledSlots[number]): boolean {
  return row.some((cell, columnIndex) => {
    if (cell === undefined || columnIndex === 0) return false
    const text = getRawText(cell.value)
    return isNumericText(text) && !isYear(text)
  })
}
