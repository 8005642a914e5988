// Evaluates the conditions of a query. Numbers and dates are compared by value, and text without regard to case.

import { isYear } from '../../analysis/cell-kind'
import { type NormalizedValue, readValue, readValueInFormat } from '../normalize'
import { normalizeText } from '../table-view'
import { classifyLabel } from '../totals'
import type { DataColumn } from './data-column'
import type { DataTable } from './data-table'
import { createQueryError, formatList, type QueryNotes, quoteText } from './messages'
import { checkComparableUnits, compareDates, compareScalars } from './ordering'
import type { Condition } from './schema'

export type ResolvedCondition = Omit<Condition, 'column'> & { column: DataColumn }
type RowPredicate = (y: number) => boolean

const MAX_LISTED_VALUES = 20
const ORDER_TESTS: Partial<Record<Condition['op'], (order: number) => boolean>> = {
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
  '>': (order) => order > 0,
  '>=': (order) => order >= 0,
}

/** Returns the data rows that satisfy all `conditions`. Totals are omitted unless a condition names their label. */
export function filterRows(
  table: DataTable,
  conditions: ResolvedCondition[],
  isAggregated: boolean,
  notes: QueryNotes,
): number[] {
  let rows = table.dataRows
  // Ranges come last, so that other conditions can exclude the cells that they could not compare.
  const isRange = ({ op }: ResolvedCondition) => Number(op in ORDER_TESTS)
  for (const condition of conditions.toSorted((a, b) => isRange(a) - isRange(b))) {
    const { column, op, value } = condition
    rows = rows.filter((y) => column.getText(y) !== undefined)
    if (isRange(condition)) rows = rows.filter(createRangePredicate(table, condition, rows, notes))
    else if (op === 'contains') rows = rows.filter(createContainsPredicate(column, value))
    else {
      const isEqual = createEqualityPredicate(
        table,
        column,
        op === 'in' ? (value as unknown[]) : [value],
        notes,
      )
      rows = rows.filter((y) => isEqual(y) !== (op === '!='))
    }
  }

  const isNamedBy = (y: number, operators: Condition['op'][]) =>
    conditions.some(({ column, op }) => {
      const text = column.getText(y)!
      if (!operators.includes(op) || column === table.sectionColumn) return false
      const row = table.view.rows[y]!
      return classifyLabel(text) !== undefined || (text === row.find(Boolean) && !row.some(classifyLabel))
    })
  const totalRows = rows.filter((y) => table.totals.has(y))
  const hasOnlyTotals = totalRows.length === rows.length
  const omittedRows = new Set(
    totalRows.filter(
      (y) => !isNamedBy(y, hasOnlyTotals ? ['=', 'in', 'contains'] : isAggregated ? [] : ['=', 'in']),
    ),
  )
  notes.addRows('Left out as totals or footers', [...omittedRows])
  return omittedRows.size > 0 ? rows.filter((y) => !omittedRows.has(y)) : rows
}

/** A string is read in the column's convention, so that it can be copied from a cell, or else as in JavaScript. */
function readOperand(column: DataColumn, operand: unknown): NormalizedValue {
  if (typeof operand === 'number') return { kind: 'number', value: operand, text: String(operand) }
  const text = operand instanceof Date ? operand.toISOString() : String(operand ?? '')
  const parsed = readValueInFormat(text, column.convention.format)
  return parsed.kind === 'text' ? readValue(text) : parsed
}

/** Returns `operand` as an ISO date, or as the prefix of one if it is a year or a month. */
function toDatePrefix({ kind, value, text }: NormalizedValue): string | undefined {
  if (kind === 'date') return value
  return isYear(text) || /^\d{4}-(?:0[1-9]|1[0-2])$/.test(text) ? text : undefined
}

function createContainsPredicate(column: DataColumn, operand: unknown): RowPredicate {
  const expected = normalizeText(String(operand ?? ''))
  const cache = new Map<string, boolean>()
  const containsOperand = (text: string) => normalizeText(text).includes(expected)
  return (y) => cache.getOrInsertComputed(column.getText(y)!, containsOperand)
}

/** Returns the keys under which a cell equals an operand. Units are compared only if both sides have one. */
function listCellKeys(parsed: NormalizedValue): string[] {
  const keys = [`text ${normalizeText(parsed.text)}`]
  if (parsed.kind === 'empty') keys.push('text ')
  if (parsed.kind === 'number')
    keys.push(`number ${parsed.value}`, `number ${parsed.value} ${parsed.unit ?? ''}`)
  if (parsed.kind === 'date')
    keys.push(...[4, 7, 10, undefined].map((end) => toDateKey(parsed.value.slice(0, end))))
  return keys
}

function listOperandKeys(operand: NormalizedValue, isString: boolean): string[] {
  const keys = isString ? [`text ${normalizeText(operand.text)}`] : []
  const datePrefix = toDatePrefix(operand)
  if (datePrefix) keys.push(toDateKey(datePrefix), toDateKey(datePrefix.replace('T00:00:00.000Z', '')))
  if (operand.kind !== 'number') return keys
  const numberKey = `number ${operand.value}`
  return [...keys, ...(operand.unit ? [`${numberKey} ${operand.unit}`, `${numberKey} `] : [numberKey])]
}

const toDateKey = (date: string): string => `date ${date.replace(/(T\d\d:\d\d)(?::00(?:\.0+)?)?Z?$/, '$1')}`

function createEqualityPredicate(
  table: DataTable,
  column: DataColumn,
  inputs: unknown[],
  notes: QueryNotes,
): RowPredicate {
  const operands = inputs.map((input) => {
    const parsed = readOperand(column, input)
    return { ...parsed, keys: listOperandKeys(parsed, typeof input !== 'number') }
  })
  const expectedKeys = new Set(operands.flatMap(({ keys }) => keys))
  const foundKeys = new Set<string>()
  const testKeys = (keys: string[]): boolean => {
    const matchingKeys = keys.filter((key) => expectedKeys.has(key))
    for (const key of matchingKeys) foundKeys.add(key)
    return matchingKeys.length > 0
  }
  const listUnmatched = () => operands.filter(({ keys }) => !keys.some((key) => foundKeys.has(key)))

  const { values } = column
  const matchByText = new Map<string, boolean>()
  for (const y of table.dataRows) {
    const parsed = values[y]
    if (parsed && !matchByText.has(parsed.text)) matchByText.set(parsed.text, testKeys(listCellKeys(parsed)))
  }
  // A section label stands in the first column, so a condition on that column can name it.
  const matchingSections = new Set<string>()
  if (column === table.sectionColumn || (table.sectionColumn && column === table.columns[0])) {
    const sectionKeys = new Set(
      (column === table.sectionColumn ? operands : listUnmatched()).flatMap(({ keys }) => keys),
    )
    for (const label of new Set(table.dataRows.flatMap(table.getSections))) {
      const keys = [...listCellKeys(readValue(label)), `text ${normalizeText(label).replace(/ ?:$/, '')}`]
      if (testKeys(keys.filter((key) => sectionKeys.has(key)))) matchingSections.add(label)
    }
  }
  const isMatch = (y: number) =>
    matchByText.get(column.getText(y)!) ||
    (matchingSections.size > 0 && table.getSections(y).some((label) => matchingSections.has(label)))

  const name = quoteText(column.name)
  const unmatchedOperands = listUnmatched().filter(({ text }) => text !== '')
  if (unmatchedOperands.length > 0) {
    // The cause may be a convention that is unknown, which is an error.
    if (unmatchedOperands.some(({ kind }) => kind === 'date' || kind === 'number'))
      column.readValues(table.dataRows, notes)
    const texts = formatList([...matchByText.keys()], MAX_LISTED_VALUES)
    notes.addWarning(
      `No cell of ${name} is ${formatList(unmatchedOperands.map(({ text }) => text))}. It has: ${texts}.`,
    )
  }
  noteNearMatches(
    operands.filter(({ kind }) => kind === 'text').map(({ text }) => text),
    matchByText,
    notes,
  )
  const isImplicitRepeat = (y: number) =>
    column.getText(y) === '' &&
    column.getColumnIndex(y)! < table.view.labelColumnCount &&
    y > 0 &&
    !isMatch(y) &&
    isMatch(y - 1) &&
    !table.totals.has(y)
  if (table.dataRows.some(isImplicitRepeat))
    notes.addWarning(`${name} is blank below a matching row, which may mean "the same". Use another column.`)
  return isMatch
}

/** Reports cells such as "East*" and "East (new)" that did not match "East". */
function noteNearMatches(operands: string[], matchByText: Map<string, boolean>, notes: QueryNotes): void {
  if (operands.length === 0) return
  const prefixes = new Set(operands.map(normalizeText))
  const nearMatches = [...matchByText].flatMap(([text, isMatch]) => {
    const prefix = isMatch ? undefined : /^(.+?) ?(?:[*†‡]|[([^])/.exec(normalizeText(text))?.[1]
    return prefix && prefixes.has(prefix) ? text : []
  })
  if (nearMatches.length > 0)
    notes.add(`Not taken to be ${formatList(operands)}: ${formatList(nearMatches)}.`)
}

function createRangePredicate(
  { totals }: DataTable,
  { column, op, value }: ResolvedCondition,
  rows: number[],
  notes: QueryNotes,
): RowPredicate {
  const values = column.readValues(rows, notes)
  const operand = readOperand(column, value)
  const datePrefix = toDatePrefix(operand)
  const operandText = normalizeText(operand.text)
  const filledRows = rows.filter((y) => values[y]!.kind !== 'empty')
  const isTextColumn = filledRows.filter((y) => values[y]!.kind === 'text').length * 2 > filledRows.length
  const compareToOperand = (parsed: NormalizedValue): number | undefined => {
    if (parsed.kind === 'empty') return undefined
    if (operand.kind === 'text' && isTextColumn)
      return compareScalars(normalizeText(parsed.text), operandText)
    if (parsed.kind === 'date') return datePrefix ? compareDates(parsed.value, datePrefix) : undefined
    if (parsed.kind !== 'number' || operand.kind !== 'number') return undefined
    return parsed.unit && operand.unit && parsed.unit !== operand.unit
      ? undefined
      : parsed.value - operand.value
  }
  if (operand.kind === 'number' && !operand.unit) checkComparableUnits(column, values, rows)

  const skippedRows = filledRows.filter((y) => compareToOperand(values[y]!) === undefined)
  const reportedTexts = column.listTexts(skippedRows.filter((y) => !totals.has(y)))
  if (reportedTexts.length > 0) {
    const message = `cells of ${quoteText(column.name)} cannot be compared with ${quoteText(operand.text)}: ${formatList(reportedTexts)}.`
    if (skippedRows.length === filledRows.length) throw createQueryError(`The ${message}`)
    notes.add(`Left out, because these ${message}`)
  }
  const testOrder = ORDER_TESTS[op]!
  return (y) => {
    const order = compareToOperand(values[y]!)
    return order !== undefined && testOrder(order)
  }
}
