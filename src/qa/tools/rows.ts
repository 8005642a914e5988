// The results of `readTable` and `queryTable`: as many whole rows as the budget allows, and the offset of the next.

import { serializeGridText } from '../../formats/grid-text/serialize'
import { cropGrid } from '../../model/crop'
import type { Budget } from '../../tokens/budget'
import { sortUnique } from '../../tokens/select/plan'
import { formatCount } from '../../util/pluralize'
import { createRange } from '../../util/range'
import { findColumn } from '../../values/query/column-lookup'
import { executeQuery } from '../../values/query/execute'
import { createResultGrid } from '../../values/query/index'
import { createQueryError } from '../../values/query/messages'
import type { Query } from '../../values/query/schema'
import { listTitles } from '../entry'
import type { ToolTable } from './describe'
import { fitItems, truncateText } from './fit-result'

const OVERSIZED_ROW_MESSAGE = 'Error: One row exceeds the token budget. Choose fewer "columns".'

function formatRange(offset: number, count: number, totalCount: number): string {
  const total = formatCount(totalCount, 'row')
  if (count === totalCount) return `${total}:`
  const continuation = offset + count < totalCount ? `; continue with offset ${offset + count}` : ''
  return `${count} of ${total}, from offset ${offset}${continuation}:`
}

/** Returns a range of the body rows as they stand in the table, under their header and section labels. */
export function formatRows(
  { data }: ToolTable,
  { offset = 0, limit, columns }: Query,
  budget: Budget,
): string {
  const { grid, rows, headerPaths } = data.view
  if (offset > 0 && offset >= rows.length)
    throw createQueryError(`"offset" must be less than ${rows.length}, which is the number of rows.`)
  const rowCount = Math.min(limit ?? rows.length, rows.length - offset)
  const selectedColumns = columns?.length
    ? columns.map((reference) => findColumn(data.columns, reference))
    : undefined
  const render = (count: number) => {
    if (count === 0 && rowCount > 0) return OVERSIZED_ROW_MESSAGE
    const range = createRange(offset, offset + count)
    const columnIndexes = selectedColumns
      ? sortUnique([
          0,
          ...range.flatMap((y) => selectedColumns.flatMap((column) => column.getColumnIndex(y) ?? [])),
        ])
      : [...headerPaths.keys()]
    const headerRows = data.getHeaderRows(offset)
    const keptRows = sortUnique([
      ...headerRows,
      ...range.flatMap((y) => [y, ...data.getLabelRows(y)]).map((y) => y + grid.headerRows),
    ])
    const cropped = { ...cropGrid(grid, keptRows, columnIndexes), headerRows: headerRows.length }
    return `${formatRange(offset, count, rows.length)}\n${serializeGridText(cropped)}`
  }
  return fitItems(rowCount, render, budget)
}

export function formatQueryResult({ data, details }: ToolTable, query: Query, budget: Budget): string {
  // Each row costs at least one token, so no more can be shown.
  const limit = Math.min(query.limit ?? budget.maxTokens + 1, budget.maxTokens + 1)
  const execution = executeQuery(data, { ...query, limit }, { titles: listTitles(details) })
  const { rows, totalRowCount } = execution
  const notes = truncateText(execution.notes.map((note) => `\nNote: ${note}`).join(''), {
    ...budget,
    maxTokens: Math.floor(budget.maxTokens / 2),
  })
  const render = (count: number) => {
    if (count === 0 && rows.length > 0) return OVERSIZED_ROW_MESSAGE
    const grid = createResultGrid({ ...execution, rows: rows.slice(0, count) }, budget.limits)
    return `${formatRange(query.offset ?? 0, count, totalRowCount)}\n${serializeGridText(grid)}${notes}`
  }
  return fitItems(rows.length, render, budget)
}
