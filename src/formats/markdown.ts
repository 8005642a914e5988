// Serializes a grid as a Markdown table. Merged cells are repeated in each slot, and cell text is escaped.

import { splitStackedTables } from '../analysis/stacked-tables'
import { createColumnNames, flattenGrid } from '../model/flatten'
import type { Grid } from '../model/grid'
import { getValueText } from '../model/value-text'
import { StringBuilder } from '../util/string-builder'

const MARKDOWN_SYNTAX =
  /[\\|*`~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|<(?=[a-zA-Z/!?])|&(?=#?\w+;)|\](?=[([])/gu

export function serializeMarkdown(grid: Grid): string {
  const output = new StringBuilder(grid.limits, '\n')
  const escapeText = (cell: string): string =>
    cell.replace(MARKDOWN_SYNTAX, '\\$&').replace(/\r\n?|\n/g, '<br>')
  const appendRow = (cells: string[]): void => output.append(`| ${cells.map(escapeText).join(' | ')} |`)
  if (grid.caption !== undefined) output.append(`Caption: ${escapeText(getValueText(grid.caption))}\n`)
  splitStackedTables(grid).forEach((table, index) => {
    const { columns, rows } = flattenGrid(table.grid)
    if (columns.length === 0) return
    if (index > 0) output.append('')
    // Markdown has no table without a header row.
    appendRow(table.grid.headerRows > 0 ? createColumnNames(columns) : columns.map(() => ''))
    appendRow(columns.map(() => '---'))
    rows.forEach(appendRow)
  })
  return output.build()
}
