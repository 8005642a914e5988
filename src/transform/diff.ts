// Lists the visible differences between tables. It compares grids, so the result is independent of any text
// format. The header row count is an annotation and is not compared.

import type { Grid, GridCell } from '../model/grid'
import { getParts, type InlineNode, unwrapMark, type Value } from '../model/value'
import { getValueText } from '../model/value-text'
import { formatCount } from '../util/pluralize'
import { describeValue } from '../util/validation'

export interface Difference {
  kind: 'tables' | 'caption' | 'rows' | 'row-order' | 'footer' | 'cells' | 'text' | 'span' | 'tag' | 'indent'
  /** A human-readable description of the difference and its position. */
  message: string
  /** One-based. For a nested table, `row` and `column` (the slot coordinate) refer to the cell that contains it. */
  table?: number
  row?: number
  column?: number
}

type DifferenceCallback = (
  kind: Difference['kind'],
  description: string,
  row?: number,
  column?: number,
) => void

export function diffGrids(first: Grid[], second: Grid[]): Difference[] {
  const differences: Difference[] = []
  if (first.length !== second.length) {
    const message = `The first HTML has ${formatCount(first.length, 'table')}, the second ${second.length}.`
    differences.push({ kind: 'tables', message })
  }
  first.slice(0, second.length).forEach((grid, index) => {
    compareGrids(grid, second[index]!, (kind, description, row, column) => {
      const location = `Table ${index + 1}${formatPosition(row, column)}`
      differences.push({
        kind,
        message: `${location}: ${description}.`,
        table: index + 1,
        ...(row && { row }),
        ...(column && { column }),
      })
    })
  })
  return differences
}

function compareGrids(a: Grid, b: Grid, reportDifference: DifferenceCallback): void {
  compareValues(a.caption ?? '', b.caption ?? '', 'caption', reportDifference)
  if (a.rows.length !== b.rows.length)
    reportDifference('rows', `${formatCount(a.rows.length, 'row')} against ${b.rows.length}`)
  if (a.footerRows !== b.footerRows)
    reportDifference('footer', `${formatCount(a.footerRows, 'footer row')} against ${b.footerRows}`)

  let rowsByText: Map<string, number> | undefined
  a.rows.slice(0, b.rows.length).forEach((row, y) => {
    const rowDifferences: Parameters<DifferenceCallback>[] = []
    compareRows(row, b.rows[y]!, y + 1, (...difference) => rowDifferences.push(difference))
    if (rowDifferences.length === 0) return
    rowsByText ??= new Map(b.rows.map((other, index) => [getRowText(other), index]))
    const text = getRowText(row)
    const movedIndex = text === getRowText(b.rows[y]!) ? undefined : rowsByText.get(text)
    // If the first table has the same text at `movedIndex`, the row is a duplicate and has not moved.
    if (movedIndex !== undefined && getRowText(a.rows[movedIndex] ?? []) !== text) {
      reportDifference(
        'row-order',
        `${describeValue(text)} is row ${movedIndex + 1} of the second table`,
        y + 1,
      )
    } else {
      for (const difference of rowDifferences) reportDifference(...difference)
    }
  })
}

function compareRows(a: GridCell[], b: GridCell[], row: number, reportDifference: DifferenceCallback): void {
  if (a.length !== b.length)
    reportDifference('cells', `${formatCount(a.length, 'cell')} against ${b.length}`, row)
  a.slice(0, b.length).forEach((cell, index) => {
    const other = b[index]!
    const reportCellDifference: DifferenceCallback = (kind, description) =>
      reportDifference(kind, description, row, cell.x + 1)
    compareValues(cell.value, other.value, 'text', reportCellDifference)
    if (cell.rowspan !== other.rowspan)
      reportCellDifference('span', `rowspan ${cell.rowspan} against ${other.rowspan}`)
    if (cell.colspan !== other.colspan)
      reportCellDifference('span', `colspan ${cell.colspan} against ${other.colspan}`)
    if (cell.th !== other.th) reportCellDifference('tag', cell.th ? 'th against td' : 'td against th')
    if (cell.indent !== other.indent)
      reportCellDifference('indent', `indentation level ${cell.indent} against ${other.indent}`)
  })
}

function compareValues(
  a: Value,
  b: Value,
  kind: 'text' | 'caption',
  reportDifference: DifferenceCallback,
): void {
  if (a === b) return
  const [tablesA, tablesB]: [Grid[], Grid[]] = [[], []]
  const [textA, textB] = [serializeForDiff(a, tablesA), serializeForDiff(b, tablesB)]
  if (textA !== textB) {
    let prefixLength = 0
    while (textA[prefixLength] === textB[prefixLength]) prefixLength++
    const excerptStart = prefixLength > 30 ? prefixLength - 15 : 0
    const formatExcerpt = (text: string): string =>
      describeValue((excerptStart ? '…' : '') + text.slice(excerptStart).replaceAll('\0', ''))
    reportDifference(kind, `${kind} ${formatExcerpt(textA)} against ${formatExcerpt(textB)}`)
    return
  }
  tablesA.forEach((table, index) => {
    compareGrids(table, tablesB[index]!, (innerKind, description, row, column) =>
      reportDifference(
        innerKind,
        `in nested table ${index + 1}${formatPosition(row, column)}, ${description}`,
      ),
    )
  })
}

/** Serializes text and marks, and appends nested tables to `tables`. NUL is the delimiter: HTML text has none. */
export function serializeForDiff(value: Value, tables: Grid[] = []): string {
  const serializePart = (part: string | InlineNode): string => {
    if (typeof part === 'string') return part
    if ('table' in part) return `\0<table ${tables.push(part.table)}>`
    const { kind, href, value: inner } = unwrapMark(part)
    return `\0<${kind}${href === undefined ? '' : ` ${href}`}>\0${serializeForDiff(inner, tables)}\0</${kind}>`
  }
  return getParts(value).map(serializePart).join('')
}

const getRowText = (row: GridCell[]): string => row.map((cell) => getValueText(cell.value)).join(' | ')
const formatPosition = (row?: number, column?: number): string =>
  (row ? `, row ${row}` : '') + (column ? `, column ${column}` : '')
