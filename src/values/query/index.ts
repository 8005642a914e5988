// Implements `queryTable`. It loads no tokenizer, so the command can use it cheaply.

import { serializeGridText } from '../../formats/grid-text/serialize'
import { resolveGrid } from '../../formats/index'
import type { TableInput } from '../../formats/json/table-input'
import { createCell, createGrid, type Grid, type GridCell, MAX_COLSPAN } from '../../model/grid'
import { LIMIT_OPTIONS, type LimitOptions, type Limits, resolveLimits } from '../../util/limits'
import { checkOptions, stringValidator } from '../../util/validation'
import { localeValidator } from '../locale'
import { createDataTable } from './data-table'
import { type Execution, executeQuery, type ResultCell } from './execute'
import { parseQuery, type Query } from './schema'

export interface QueryOptions extends LimitOptions {
  /** A BCP 47 tag such as `de-DE`. By default, each column's number and date convention is inferred. */
  locale?: string
  /** The text above the table. A scale that it states, such as "in millions", is named in `notes`. */
  title?: string
}

export interface QueryResult {
  columns: string[]
  /** Selected cells as their text, and aggregates as numbers. `null` is an aggregate of no values or an absent cell. */
  rows: ResultCell[][]
  /** The result as grid text, with each row under its section label. */
  text: string
  /** The rows that were left out, the scale and unit, and each reason why the result may not be the intended one. */
  notes: string[]
}

/**
 * Filters, groups, aggregates and sorts the data rows of a table. Totals and repeated headers are left out.
 *
 * @param table A `Table`, or its grid text or JSON.
 * @param query The query. It is validated, so it may come from a model.
 * @param options `locale`, `title` and `limits`.
 * @returns The result as values and as grid text, with notes.
 * @throws {TablefoldError} `INVALID_ARGUMENT` if the query is malformed, names an unknown column, or needs values
 * that cannot be compared or aggregated; `INVALID_TABLE` or `LIMIT_EXCEEDED`.
 * @example
 * const table = 'Region|Sales\n---\nEast|1,200\n^|300\nWest|950\nTotal|2,450'
 * const { rows, notes } = queryTable(table, { groupBy: ['Region'], aggregate: [{ op: 'sum', column: 'Sales' }] })
 * rows // [['East', 1500], ['West', 950]]
 * notes // ['Left out as totals or footers: "Total".']
 */
export function queryTable(
  table: TableInput | string,
  query: Query,
  options: QueryOptions = {},
): QueryResult {
  checkOptions(options, { locale: localeValidator, title: stringValidator, ...LIMIT_OPTIONS })
  const limits = resolveLimits(options.limits)
  const validQuery = parseQuery(query)
  const dataTable = createDataTable(resolveGrid(table, limits), options.locale)
  const execution = executeQuery(dataTable, validQuery, { titles: [options.title ?? ''] })
  const { columns, rows, notes } = execution
  return { columns, rows, text: serializeGridText(createResultGrid(execution, limits)), notes }
}

/** Returns the result as a grid, with a label row wherever the section changes. */
export function createResultGrid(
  { columns, rows, sections }: Pick<Execution, 'columns' | 'rows' | 'sections'>,
  limits: Limits,
): Grid {
  const gridRows: GridCell[][] = [columns.map((name) => createCell(name, true))]
  rows.forEach((row, index) => {
    const section = sections[index] ?? ''
    if (section !== (sections[index - 1] ?? ''))
      gridRows.push([createCell(section || '(no section)', false, 1, Math.min(columns.length, MAX_COLSPAN))])
    gridRows.push(row.map((cell) => createCell(String(cell ?? ''))))
  })
  return createGrid({ caption: undefined, rows: gridRows, headerRows: 1, footerRows: 0, limits })
}
