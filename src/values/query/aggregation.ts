// Computes one aggregate for each group of rows. Values that cannot be aggregated are an error, and each doubt about
// the meaning of the result is a note.

import { isYear } from '../../analysis/cell-kind'
import type { GridCell } from '../../model/grid'
import { aggregateValues, listUnits, type NumericOperation } from '../aggregate'
import { type NormalizedValue, readValue } from '../normalize'
import { normalizeText } from '../table-view'
import { findSumRows } from '../totals'
import type { DataColumn } from './data-column'
import type { DataTable } from './data-table'
import { createQueryError, formatList, type QueryNotes, quoteText } from './messages'
import { compareDates, createUnitError } from './ordering'
import type { Aggregate } from './schema'

export interface AggregateValue {
  /** A number, the cell text for the `min` or `max` of dates, or `null` if the group has no value. */
  value: number | string | null
  /** The ISO form of a date `value`. */
  date?: string
  unit?: string
  /** The number of aggregated values. */
  count: number
}

const UNIT_HEADER_PATTERN = /^(?:units?|unit of measure|uom|currency|(?:计量)?单位|币种)$/
const RATE_PATTERN = /%|\b(?:percent(?:age)?|rate|ratio|margin|per)\b|率|占比/i

export function aggregateGroups(
  table: DataTable,
  op: Aggregate['op'],
  column: DataColumn | undefined,
  groups: number[][],
  notes: QueryNotes,
): AggregateValue[] {
  if (!column) return groups.map(({ length }) => ({ value: length, count: length }))
  const allRows = groups.flat()
  const values = op === 'count' ? column.values : column.readValues(allRows, notes)
  notes.addRows(
    'Left out as empty',
    allRows.filter((y) => values[y]?.kind === 'empty'),
  )
  const filledGroups = groups.map((rows) => rows.filter((y) => values[y] && values[y].kind !== 'empty'))
  const combinedGroups = filledGroups.filter((rows) => rows.length > 1)
  if (combinedGroups.length > 0) {
    const sumRows = findSumRows(table.dataRows, values, table.totals)
    const mayBeTotal = (y: number) => sumRows.has(y) || table.ambiguous.has(y) || table.totals.has(y)
    notes.addRows('Included, but may be totals of other rows', combinedGroups.flat().filter(mayBeTotal))
    noteStructure(table, column, combinedGroups, notes)
  }

  const getCell = (y: number, offset = 0) => table.view.cells[y]![column.getColumnIndex(y)! + offset]
  const distinctGroups = filledGroups.map((rows) => {
    const mergedCells = new Set<GridCell>()
    return rows.filter((y) => {
      const cell = getCell(y)
      return !cell || cell.rowspan === 1 || mergedCells.size < mergedCells.add(cell).size
    })
  })
  const distinctRows = distinctGroups.flat()
  const mergedRows = distinctRows.filter((y) => (getCell(y)?.rowspan ?? 1) > 1)
  if (op === 'count') {
    notes.addRows('A merged cell is counted once for each of its rows', mergedRows)
    return filledGroups.map(({ length }) => ({ value: length, count: length }))
  }
  notes.addRows('A value that several rows share is taken once', mergedRows)
  notes.addRows(
    'Included, but merged with another column',
    distinctRows.filter((y) => getCell(y) && (getCell(y, -1) === getCell(y) || getCell(y, 1) === getCell(y))),
  )
  checkUnitColumns(table, column, distinctGroups, notes)
  noteScaleWords(
    distinctRows.map((y) => values[y]!),
    notes,
  )
  return distinctGroups.map((rows) =>
    aggregateCells(
      op,
      column,
      rows.map((y) => values[y]!),
      notes,
    ),
  )
}

function aggregateCells(
  op: NumericOperation,
  column: DataColumn,
  values: NormalizedValue[],
  notes: QueryNotes,
): AggregateValue {
  const count = values.length
  if (count === 0) return { value: null, count }
  if ((op === 'min' || op === 'max') && values.every((value) => value.kind === 'date')) {
    const sign = op === 'min' ? -1 : 1
    const { text, value } = values.reduce((a, b) =>
      sign * compareDates(String(b.value), String(a.value)) > 0 ? b : a,
    )
    return { value: text, date: String(value), count }
  }
  const result = aggregateValues(op, values)
  if (result.failure === 'mixedUnits') throw createUnitError(column, listUnits(values))
  if (result.failure === 'tooLarge') throw createQueryError('The sum is too large to be exact.')
  if (result.failure) {
    const texts = new Set(values.filter(({ kind }) => kind !== 'number').map(({ text }) => text))
    throw createQueryError(
      `These cells of ${quoteText(column.name)} are not numbers: ${formatList([...texts])}. Exclude them with a condition, if that is right.`,
    )
  }
  if (values.some(({ unit }) => unit !== result.unit))
    notes.add(`Values without a unit were taken to be in ${result.unit}.`)
  return { ...result, count }
}

function noteStructure(table: DataTable, column: DataColumn, groups: number[][], notes: QueryNotes): void {
  const { rows: texts, labelColumnCount } = table.view
  const getSection = (y: number) => table.getSections(y).at(-1)
  const mixedRows = groups.filter((rows) => rows.some((y) => getSection(y) !== getSection(rows[0]!))).flat()
  if (mixedRows.length > 0) {
    const labels = [...new Set(mixedRows.flatMap((y) => getSection(y) ?? []))]
    notes.add(
      `The rows stand under different headings, and may overlap or measure different things: ${formatList(labels)}.`,
    )
  }
  const isRate = (y: number) =>
    texts[y]!.some((text, x) => x < Math.max(1, labelColumnCount) && RATE_PATTERN.test(text))
  notes.addRows(
    'Included, but may be rates',
    groups.flatMap((rows) => (rows.every(isRate) ? [] : rows.filter(isRate))),
  )

  const headerText = column.headerPath.at(-1)
  if (headerText === undefined)
    notes.add(`The column has no heading. Its first value is ${quoteText(column.getText(groups[0]![0]!)!)}.`)
  else if (readValue(headerText).kind === 'number' && !isYear(headerText))
    notes.add(`Taken as the heading, though it may be a value: ${quoteText(headerText)}.`)
}

/** Throws if a column such as "Currency" differs within a group. */
function checkUnitColumns(table: DataTable, column: DataColumn, groups: number[][], notes: QueryNotes): void {
  for (const unitColumn of table.columns) {
    if (!UNIT_HEADER_PATTERN.test(normalizeText(unitColumn.headerPath.at(-1) ?? ''))) continue
    // "Units" may also hold the quantity sold.
    if (unitColumn.values.some((value) => value?.kind === 'number')) continue
    for (const rows of groups) {
      const units = unitColumn.listTexts(rows)
      if (units.length < 2) continue
      // The Chinese header 单位 also means "organization", and organization names are longer than units.
      if (!units.some((text) => /\p{sc=Han}{4}/u.test(text))) throw createUnitError(column, units)
      notes.add(`The rows differ in ${quoteText(unitColumn.name)}: ${formatList(units)}.`)
      break
    }
  }
}

function noteScaleWords(values: NormalizedValue[], notes: QueryNotes): void {
  const scaledTexts = values
    .filter(
      ({ kind, text, unit }) => kind === 'number' && /\p{L}/u.test(unit ? text.replace(unit, '') : text),
    )
    .map(({ text }) => text)
  if (scaledTexts.length > 0 && scaledTexts.length < values.length)
    notes.add(
      `Only some values have a scale word, and the others were taken as written: ${formatList(scaledTexts)}.`,
    )
}
