// Orders cell values: numbers and dates by value, and text by code unit without regard to case or accents.

import type { NormalizedValue } from '../normalize'
import { normalizeText } from '../table-view'
import type { ColumnValues, DataColumn } from './data-column'
import { createQueryError, formatList, type QueryNotes, quoteText } from './messages'

/** `rank` separates kinds of value, which sort in the same order in both directions. */
export interface SortKey {
  rank: number
  value: number | string
}

const KIND_RANKS = { number: 0, date: 1, text: 2, empty: 3 }
const DATE_LENGTH = 'YYYY-MM-DD'.length

export const compareScalars = <Scalar>(a: Scalar, b: Scalar): number => (a < b ? -1 : a > b ? 1 : 0)

/** A time without an offset is taken as UTC, so that the result does not depend on the machine. */
const toTimestamp = (date: string): number =>
  Date.parse(date.length > DATE_LENGTH && !/(?:Z|[+-]\d\d:\d\d)$/.test(date) ? `${date}Z` : date)

/** Compares ISO dates at the precision of the coarser one, so `2024-03-15` equals `2024-03`. */
export function compareDates(a: string, b: string): number {
  const length = Math.min(a.length, b.length)
  return length > DATE_LENGTH
    ? toTimestamp(a) - toTimestamp(b)
    : compareScalars(a.slice(0, length), b.slice(0, length))
}

export function createSortKey(parsed: NormalizedValue | undefined): SortKey {
  if (!parsed || parsed.kind === 'empty') return { rank: KIND_RANKS.empty, value: 0 }
  const rank = KIND_RANKS[parsed.kind]
  if (parsed.kind === 'number') return { rank, value: parsed.value }
  return { rank, value: parsed.kind === 'date' ? toTimestamp(parsed.value) : normalizeText(parsed.value) }
}

/** Sorts `items` stably. `getKey` is called once for each item and criterion. */
export function sortItems<Item>(
  items: Item[],
  criteria: { getKey: (item: Item) => SortKey; isDescending: boolean }[],
): Item[] {
  if (criteria.length === 0) return items
  const keyLists = criteria.map(({ getKey }) => items.map(getKey))
  const compareItems = (a: number, b: number): number => {
    for (let index = 0; index < criteria.length; index++) {
      const keyA = keyLists[index]![a]!
      const keyB = keyLists[index]![b]!
      if (keyA.rank !== keyB.rank) return keyA.rank - keyB.rank
      const order = compareScalars(keyA.value, keyB.value)
      if (order !== 0) return criteria[index]!.isDescending ? -order : order
    }
    return 0
  }
  return [...items.keys()].sort(compareItems).map((index) => items[index]!)
}

export const createUnitError = (column: DataColumn, units: (string | undefined)[]) =>
  createQueryError(
    `The values of ${quoteText(column.name)} have different units: ${formatList(units.map((unit) => unit ?? 'none').sort())}. Choose rows of one unit with "where".`,
  )

/** Throws if `rows` have several units, because 700 g is not more than 5 kg. */
export function checkComparableUnits(
  column: DataColumn,
  values: ColumnValues,
  rows: readonly number[],
): void {
  const units = new Set<string | undefined>()
  for (const y of rows) units.add(values[y]?.unit)
  units.delete(undefined)
  if (units.size > 1) throw createUnitError(column, [...units])
}

/** Returns the sort key function for the cells of `column` in `rows`. */
export function createCellKeyGetter(
  column: DataColumn,
  rows: number[],
  notes: QueryNotes,
): (y: number) => SortKey {
  const values = column.readValues(rows, notes)
  const textRows = rows.filter((y) => values[y]?.kind === 'text')
  const valueCount = rows.filter((y) => values[y]?.kind === 'number' || values[y]?.kind === 'date').length
  if (valueCount >= textRows.length) {
    checkComparableUnits(column, values, rows)
    if (textRows.length > 0)
      notes.add(`Sorted last, because they are text: ${formatList(column.listTexts(textRows))}.`)
  }
  return (y) => createSortKey(values[y])
}
