// The results of `searchTables` and `describeTable`: enough about a table to choose it and to write a query for it.

import { getValueText } from '../../model/value-text'
import type { Budget } from '../../tokens/budget'
import { formatCount } from '../../util/pluralize'
import type { NormalizedValue } from '../../values/normalize'
import type { DataColumn } from '../../values/query/data-column'
import type { DataTable } from '../../values/query/data-table'
import { formatList, formatNames, quoteText } from '../../values/query/messages'
import { compareScalars } from '../../values/query/ordering'
import { findScale } from '../../values/query/scale'
import { collapseWhitespace } from '../../values/table-view'
import { extractTerms } from '../../values/terms'
import { listTitles, type TableDetails } from '../entry'
import { fitItems } from './fit-result'

export interface ToolTable {
  id: string
  details: TableDetails
  data: DataTable
}

const MAX_DETAIL_LENGTH = 200
const MAX_SUMMARY_COLUMNS = 12
const MAX_MATCHING_LABELS = 3
const MAX_SCANNED_ROWS = 1000
/** A column with at most this many distinct texts is a category, and all of them are listed. */
const MAX_CATEGORY_COUNT = 12
const EXAMPLE_COUNT = 3

/** Texts from the document are quoted on one line, so that they cannot imitate the structure of a result. */
function formatHeading({ id, details, data }: ToolTable): string[] {
  const { title, headings, unit, source, context } = details
  const fields = {
    title,
    caption: getValueText(data.view.grid.caption ?? ''),
    headings: Array.isArray(headings) ? headings.join(' > ') : undefined,
    unit,
    context,
    source: typeof source === 'string' && id.startsWith(source) ? undefined : source,
  }
  const shownTexts: string[] = []
  const lines = Object.entries(fields).flatMap(([name, value]) => {
    const text = typeof value === 'string' ? collapseWhitespace(value) : ''
    if (text === '' || shownTexts.some((shown) => shown.includes(text))) return []
    shownTexts.push(text)
    return `${name}: ${JSON.stringify(text.length > MAX_DETAIL_LENGTH ? `${text.slice(0, MAX_DETAIL_LENGTH)}…` : text)}`
  })
  return [`id: ${JSON.stringify(id)} (${formatCount(data.view.rows.length, 'row')})`, ...lines]
}

/** Returns the row labels that share the most terms with `question`. Columns such as "2024" say little alone. */
function findMatchingLabels({ view, dataRows }: DataTable, question: string): string[] {
  const questionTerms = new Set(extractTerms(question))
  const labels = new Set(dataRows.slice(0, MAX_SCANNED_ROWS).map((y) => view.rows[y]!.find(Boolean) ?? ''))
  return [...labels]
    .map((label) => ({ label, score: new Set(extractTerms(label)).intersection(questionTerms).size }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_MATCHING_LABELS)
    .map(({ label }) => label)
}

export function formatHits(tables: ToolTable[], question: string, budget: Budget): string {
  const summaries = tables.map((table) => {
    const labels = findMatchingLabels(table.data, question)
    return [
      ...formatHeading(table),
      `columns: ${formatNames(
        table.data.columns.map(({ name }) => name),
        MAX_SUMMARY_COLUMNS,
      )}`,
      ...(labels.length > 0 ? [`matching rows: ${formatList(labels)}`] : []),
    ].join('\n')
  })
  const render = (count: number) => {
    const shown = summaries.slice(0, Math.max(1, count))
    const omittedCount = summaries.length - shown.length
    return [
      ...shown,
      ...(omittedCount > 0 ? [`[${formatCount(omittedCount, 'more table')} omitted]`] : []),
    ].join('\n\n')
  }
  return fitItems(summaries.length, render, budget)
}

function describeColumn({ data, details }: ToolTable, column: DataColumn): string {
  const { values, convention } = column
  const cells = data.dataRows.flatMap((y) => (data.totals.has(y) ? [] : (values[y] ?? [])))
  const { empty = [], number = [], date = [], text = [] } = Object.groupBy(cells, ({ kind }) => kind)
  const ordered = number.length >= date.length ? number : date
  const parts: string[] = []
  const listTexts = (items: NormalizedValue[]) => [...new Set(items.map((item) => item.text))]
  if (ordered.length > text.length) {
    const findExtreme = (sign: number) =>
      quoteText(ordered.reduce((a, b) => (sign * compareScalars(b.value, a.value) > 0 ? b : a)).text)
    parts.push(`${ordered[0]!.kind}, ${findExtreme(-1)} to ${findExtreme(1)}`)
    const scale = ordered === number && findScale(data, column, listTitles(details))
    if (scale && !column.name.includes(scale)) parts.push(`scale ${quoteText(scale)}`)
    if (text.length > 0) parts.push(`also ${formatList(listTexts(text), EXAMPLE_COUNT)}`)
  } else if (cells.length > empty.length) {
    const texts = listTexts(cells.filter(({ kind }) => kind !== 'empty'))
    parts.push(
      `text, ${formatList(texts, texts.length > MAX_CATEGORY_COUNT ? EXAMPLE_COUNT : MAX_CATEGORY_COUNT)}`,
    )
  }
  if (empty.length > 0) parts.push(`${empty.length} empty`)
  if (convention.conflict) parts.push(`mixed conventions ${formatList(convention.conflict)}`)
  return `${column.index ?? '-'} ${JSON.stringify(column.name)}: ${parts.join('; ')}`
}

/** Describes the columns from position `offset`. */
export function formatDescription(table: ToolTable, offset: number, budget: Budget): string {
  const { columns, sectionColumn, totals, view } = table.data
  const listedColumns = [...columns, ...(sectionColumn ? [sectionColumn] : [])].slice(offset)
  const totalLabels = [...totals].map((y) => view.rows[y]!.find(Boolean) ?? '')
  const heading = formatHeading(table)
  if (totals.size > 0)
    heading.push(`totals, which a query leaves out unless named: ${formatList(totalLabels, EXAMPLE_COUNT)}`)
  const lines: string[] = []
  const render = (count: number) => {
    const shownCount = Math.min(Math.max(1, count), listedColumns.length)
    while (lines.length < shownCount) lines.push(describeColumn(table, listedColumns[lines.length]!))
    const omittedCount = listedColumns.length - shownCount
    const notice = `[${formatCount(omittedCount, 'more column')}; continue with offset ${offset + shownCount}]`
    return [
      ...(offset === 0 ? heading : []),
      'columns:',
      ...lines.slice(0, shownCount),
      ...(omittedCount > 0 ? [notice] : []),
    ].join('\n')
  }
  return fitItems(listedColumns.length, render, budget)
}
