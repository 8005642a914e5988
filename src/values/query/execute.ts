// The query engine: filters, groups, sorts and projects the rows of a prepared table, in that order.

import { createLimitError } from '../../util/limits'
import { readValue } from '../normalize'
import { normalizeText } from '../table-view'
import { type AggregateValue, aggregateGroups } from './aggregation'
import { findColumn, type NamedColumn } from './column-lookup'
import type { DataColumn } from './data-column'
import type { DataTable } from './data-table'
import { filterRows } from './filter'
import { formatList, QueryNotes, quoteText } from './messages'
import { createCellKeyGetter, createSortKey, type SortKey, sortItems } from './ordering'
import { findScale } from './scale'
import type { Column, Query } from './schema'

export type ResultCell = string | number | null

export interface Execution {
  columns: string[]
  rows: ResultCell[][]
  /** The section path of each of `rows`. Empty for a grouped result, or a table without sections. */
  sections: string[]
  /** The number of rows before `offset` and `limit` were applied. */
  totalRowCount: number
  /** The values of each aggregate, for every group in order of first appearance. */
  aggregates: AggregateValue[][]
  notes: string[]
}

export interface ExecutionOptions {
  /** Texts that precede the table and may state its scale. */
  titles?: readonly string[]
  /** Throws if a condition names a value that no cell has, which would otherwise only reduce a sum. */
  isStrict?: boolean
}

/** A column of the result. An `item` is a row of the table, or the index of a group. */
interface ResultColumn extends NamedColumn {
  getCell(item: number): ResultCell
  createKeyGetter(items: number[]): (item: number) => SortKey
  /** The table's column that the cells or the aggregate come from. */
  source?: DataColumn
}

/** `query` must be validated. Throws `INVALID_ARGUMENT` if it does not suit the table. */
export function executeQuery(table: DataTable, query: Query, options: ExecutionOptions = {}): Execution {
  const notes = new QueryNotes(table.view.rows, options.isStrict ?? false)
  const tableColumns = [...table.columns, ...(table.sectionColumn ? [table.sectionColumn] : [])]
  const resolveColumn = (reference: Column) => findColumn(tableColumns, reference)
  const conditions = (query.where ?? []).map((condition) => ({
    ...condition,
    column: resolveColumn(condition.column),
  }))
  const keyColumns = (query.groupBy ?? []).map(resolveColumn)
  const aggregates = (query.aggregate ?? []).map(({ op, column }) => ({
    op,
    column: column === undefined ? undefined : resolveColumn(column),
  }))
  const isGrouped = keyColumns.length + aggregates.length > 0
  const selectedColumns =
    !isGrouped && query.columns?.length ? query.columns.map(resolveColumn) : table.columns
  const aggregatedColumns = aggregates.flatMap(({ column }) => column ?? [])
  const isScopedToAggregates = aggregates.length > 0 && aggregatedColumns.length === aggregates.length

  notes.addRows('Left out as headings', [
    ...table.headerRows,
    ...table.sectionRows.filter(
      (y) => isGrouped && readValue(table.view.rows[y]!.find(Boolean)!).kind === 'number',
    ),
  ])
  if (!isScopedToAggregates || aggregates.some(({ op }) => op === 'count'))
    notes.addRows('Taken as section labels, because they have no values', table.unmarkedLabels)
  let rows = filterRows(table, conditions, aggregates.length > 0, notes)
  if (isScopedToAggregates || (!isGrouped && selectedColumns !== table.columns)) {
    const requiredColumns = isGrouped ? aggregatedColumns : selectedColumns
    const hasColumn = (y: number) => requiredColumns.some((column) => column.getText(y) !== undefined)
    notes.addRows(
      'Left out, because they are under another header',
      rows.filter((y) => !hasColumn(y)),
    )
    rows = rows.filter(hasColumn)
  }

  const { limits } = table.view.grid
  const checkSize = (slotCount: number) => {
    if (slotCount > limits.slots) throw createLimitError('slots', limits)
  }
  const groups = isGrouped ? groupRows(rows, keyColumns, notes) : []
  checkSize(groups.length * aggregates.length)
  const aggregateValues = aggregates.map(({ op, column }) =>
    aggregateGroups(table, op, column, groups, notes),
  )
  const toResultColumn = (column: DataColumn, getRow = (item: number) => item): ResultColumn => ({
    name: column.name,
    headerPath: column.headerPath,
    source: column,
    getCell: (item) => column.getText(getRow(item)) ?? null,
    createKeyGetter(items) {
      const getKey = createCellKeyGetter(column, items.map(getRow), notes)
      return (item) => getKey(getRow(item))
    },
  })
  const groupColumns = [
    ...keyColumns.map((column) => toResultColumn(column, (group) => groups[group]![0]!)),
    ...aggregates.map(({ op, column }, index) =>
      createAggregateColumn(op, column, aggregateValues[index]!, notes),
    ),
  ].map((column, index) => ({ ...column, index }))
  const resolveResultColumn = (reference: Column): ResultColumn =>
    isGrouped ? findGroupColumn(groupColumns, reference) : toResultColumn(resolveColumn(reference))

  const items = isGrouped ? [...groups.keys()] : rows
  const criteria = (query.orderBy ?? []).map(({ column, direction }) => ({
    getKey: resolveResultColumn(column).createKeyGetter(items),
    isDescending: direction === 'desc',
  }))
  const { offset = 0, limit = items.length } = query
  const page = sortItems(items, criteria).slice(offset, offset + limit)
  const defaultColumns = isGrouped ? groupColumns : table.columns.map((column) => toResultColumn(column))
  const resultColumns = query.columns?.length ? query.columns.map(resolveResultColumn) : defaultColumns
  checkSize(page.length * resultColumns.length)

  const measuredColumns = new Set(aggregates.map(({ op, column }) => (op === 'count' ? undefined : column)))
  const shownColumns = isGrouped ? measuredColumns : resultColumns.map(({ source }) => source)
  noteScales(table, [...shownColumns, ...conditions.map(({ column }) => column)], options.titles ?? [], notes)
  return {
    columns: resultColumns.map(({ name }) => name),
    rows: page.map((item) => resultColumns.map(({ getCell }) => getCell(item))),
    sections: isGrouped || !table.sectionColumn ? [] : page.map((y) => table.sectionColumn!.getText(y)!),
    totalRowCount: items.length,
    aggregates: aggregateValues,
    notes: notes.toArray(),
  }
}

/** Groups by exact text, in order of first appearance. Without `keyColumns`, there is one group, even of no rows. */
function groupRows(rows: number[], keyColumns: DataColumn[], notes: QueryNotes): number[][] {
  let groups = [rows]
  for (const column of keyColumns) {
    groups = groups.flatMap((group) => [
      ...Map.groupBy(group, (y) => column.getText(y)?.normalize()).values(),
    ])
    const variants = [
      ...Map.groupBy(new Set(column.listTexts(rows).map((text) => text.normalize())), normalizeText).values(),
    ].filter(({ length }) => length > 1)
    if (variants.length > 0)
      notes.add(`Grouped separately, though spelled almost alike: ${formatList(variants.flat())}.`)
  }
  return groups.sort((a, b) => a[0]! - b[0]!)
}

/** `sum(2024)` also names the column `sum(Sales / 2024)`. */
function findGroupColumn(columns: ResultColumn[], reference: Column): ResultColumn {
  const [, op, argument] = /^(\w+)\((.*)\)$/s.exec(String(reference)) ?? []
  const candidates = columns.filter(({ name }) => name === op || name.startsWith(`${op}(`))
  if (candidates.length === 0 || columns.some(({ name }) => name === reference))
    return findColumn(columns, reference)
  return findColumn(candidates, argument === '*' || argument === '' ? op! : argument!)
}

/** The result column `sum(Price)` can also be named by its operation or by its source column. */
function createAggregateColumn(
  op: string,
  source: DataColumn | undefined,
  values: AggregateValue[],
  notes: QueryNotes,
): ResultColumn {
  const name = source ? `${op}(${source.name})` : op
  const units = [...new Set(values.flatMap(({ unit }) => unit ?? []))]
  if (units.length > 0 && !notes.isStrict) notes.add(`${quoteText(name)} is in ${formatList(units)}.`)
  return {
    name,
    headerPath: source ? [op, ...(source.headerPath.length > 0 ? source.headerPath : [source.name])] : [op],
    source,
    getCell: (group) => values[group]!.value,
    createKeyGetter: () => (group) => {
      const { value, date } = values[group]!
      if (typeof value === 'number') return createSortKey({ kind: 'number', value, text: '' })
      return createSortKey(date === undefined ? undefined : { kind: 'date', value: date, text: '' })
    },
  }
}

function noteScales(
  table: DataTable,
  columns: (DataColumn | undefined)[],
  titles: readonly string[],
  notes: QueryNotes,
): void {
  const scaledColumns = [...new Set(columns)].flatMap((column) => {
    const scale = column && findScale(table, column, titles)
    return scale ? { name: column.name, scale } : []
  })
  for (const [scale, group] of Map.groupBy(scaledColumns, ({ scale }) => scale)) {
    const names = group.map(({ name }) => name)
    const subject = names.every((name) => name === scale) ? '' : ` of ${formatList(names)}`
    notes.add(`The scale ${quoteText(scale)}${subject} was not applied: values are as written.`)
  }
}
