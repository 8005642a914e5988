// Serializes a grid as CSV. Merged cells are repeated in each slot, and spreadsheet formulas are escaped.

import { splitStackedTables } from '../analysis/stacked-tables'
import { createColumnNames, flattenGrid } from '../model/flatten'
import type { Grid } from '../model/grid'
import { getSlotMap } from '../model/slot-map'
import { StringBuilder } from '../util/string-builder'

/** https://owasp.org/www-community/attacks/CSV_Injection */
const FORMULA_START = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/
/** A signed number in any locale, or dashes that represent a missing number. Neither can run a formula. */
const SAFE_SIGNED_VALUE =
  /^(?:[+-] ?\p{Sc}?[.,]?\d(?:[\d.,]|['’ \u00a0\u202f](?=\d{3}))*(?:[eE][+-]?\d+)?[ \u00a0\u202f]?[%\p{Sc}]?|-+|\+)$/u

/** A spreadsheet, like the CSV reader, takes a first line such as `sep=;` for a declaration and drops it. */
const DELIMITER_DECLARATION_START = /^"?(?=sep=.[^\n\w]*(?:\n|$))/i

/** https://www.rfc-editor.org/rfc/rfc4180 */
export function serializeCsv(grid: Grid): string {
  const columnCount = getSlotMap(grid).columns.length
  if (columnCount === 0) return ''
  const output = new StringBuilder(grid.limits, '\r\n')
  for (const table of splitStackedTables(grid)) {
    const { columns, rows } = flattenGrid(table.grid)
    // Every record has the same number of fields, also if a stacked table is narrower.
    const padding = ','.repeat(columnCount - Math.max(1, columns.length))
    const appendRow = (cells: string[]): void =>
      output.append(cells.map(serializeCsvField).join(',') + padding || '""')
    if (table.grid.headerRows > 0) appendRow(createColumnNames(columns))
    rows.forEach(appendRow)
  }
  return output.build().replace(DELIMITER_DECLARATION_START, "$&'")
}

function serializeCsvField(cell: string): string {
  const text = FORMULA_START.test(cell) && !SAFE_SIGNED_VALUE.test(cell) ? `'${cell}` : cell
  // Unquoted, a code fence at the start of the text would be read as a fence around it.
  return /[",\r\n]|^\s*(?:```|~~~)/.test(text) ? `"${text.replaceAll('"', '""')}"` : text
}
