// Detects rows that aggregate other rows. A label alone is insufficient ("Total Recall" is a film), and so is
// arithmetic alone (3 may equal 1 + 2 by chance), so a row with only one of the two is kept and reported as
// ambiguous.

import { classifyTotalLabel, type TotalLabelKind } from '../analysis/totals'
import type { NormalizedValue } from './normalize'
import { normalizeText, type TableView } from './table-view'

/** Below this, a value equals the sum of its neighbours too often by chance. */
const MIN_SUBTOTAL_MAGNITUDE = 10
/** The relative tolerance between a total of rounded numbers and their sum. */
const ROUNDING_TOLERANCE = 0.002
const FLOAT_TOLERANCE = 1e-9
const MAX_RUN_LENGTH = 200
const MAX_LABEL_LENGTH = 100
const LETTER = /\p{L}/u
const NOT_PRINTABLE_ASCII = /[^ -~]/

const isLabel = (text: string): boolean => text.length < MAX_LABEL_LENGTH && LETTER.test(text)

export const classifyLabel = (text: string): TotalLabelKind | undefined =>
  isLabel(text)
    ? classifyTotalLabel(NOT_PRINTABLE_ASCII.test(text) ? normalizeText(text) : text.trim())
    : undefined

/** Returns whether row `y` is a footer row, or its label is exactly a word such as "Total". */
export function isTotalRow({ rows, grid, labelColumnCount }: TableView, y: number): boolean {
  if (y >= rows.length - grid.footerRows) return true
  const row = rows[y]!
  // In later columns, "Average" is more likely to be a grade than a label.
  const labelEnd = Math.max(labelColumnCount, row.findIndex(isLabel) + 1)
  return row.slice(0, labelEnd).some((text, columnIndex) => {
    const kind = classifyLabel(text)
    if (kind !== 'statistic') return kind === 'total'
    // So is an "Average" beside a first cell that names this row alone.
    const [name] = row
    return columnIndex === 0 || name === '' || name === rows[y - 1]?.[0] || name === rows[y + 1]?.[0]
  })
}

export interface TotalRows {
  totals: Set<number>
  /** Rows with a label such as "Total Recall" that are not the sum of other rows. */
  ambiguous: Set<number>
}

/** Finds the totals among the data rows `rows`. `getValues` returns the values of a column, by row. */
export function findTotalRows(
  view: TableView,
  rows: number[],
  getValues: (columnIndex: number) => (NormalizedValue | undefined)[],
): TotalRows {
  const totals = new Set<number>()
  const rowsByLabel = new Map<string, number[]>()
  const kindCache = new Map<string, boolean>()
  const isTotalLabel = (text: string) =>
    isLabel(text) && kindCache.getOrInsertComputed(text, () => classifyLabel(text) !== undefined)
  for (const y of rows) {
    const label = view.rows[y]!.find(isTotalLabel)
    if (label === undefined && y < view.rows.length - view.grid.footerRows) continue
    if (isTotalRow(view, y)) totals.add(y)
    else rowsByLabel.getOrInsertComputed(label!, () => []).push(y)
  }
  if (totals.size === rows.length) totals.clear()
  if (rowsByLabel.size === 0) return { totals, ambiguous: new Set() }

  const columns = view.headerPaths.map((_, columnIndex) => {
    const values = getValues(columnIndex)
    return { values, isSum: createSumTest(rows, values, totals) }
  })
  const isSumRow = (y: number, tolerance: number): boolean => {
    const numericColumns = columns.filter(
      ({ values }) => values[y]?.kind === 'number' && values[y].value !== 0,
    )
    const sumColumns = numericColumns.filter(({ isSum }) => isSum(y, tolerance))
    return (
      sumColumns.some(({ values }) => Math.abs(values[y]!.value as number) >= MIN_SUBTOTAL_MAGNITUDE) ||
      sumColumns.length * 2 >= Math.max(1, numericColumns.length)
    )
  }
  const ambiguous = new Set<number>()
  // Each confirmed total is skipped in later sums, so "Total sales" is found after "Total east" and "Total west".
  for (const [label, labelledRows] of rowsByLabel) {
    const tolerance = classifyLabel(label) === 'qualifiedTotal' ? ROUNDING_TOLERANCE : FLOAT_TOLERANCE
    const sumRows = labelledRows.filter((y) => isSumRow(y, tolerance))
    // A recurring label that is rarely a sum is a category, such as "Net" among payment terms.
    if (sumRows.length * 2 >= labelledRows.length) for (const y of sumRows) totals.add(y)
    for (const y of labelledRows) if (!totals.has(y)) ambiguous.add(y)
  }
  return { totals, ambiguous }
}

/** Returns the `rows` whose value in one column is the sum of other rows, whatever their label. */
export function findSumRows(
  rows: number[],
  values: (NormalizedValue | undefined)[],
  totals: Set<number>,
): Set<number> {
  // In a long table, some value equals the sum of its neighbours by chance, so only a grand total is tested.
  const isSum = createSumTest(rows, values, totals, rows.length > MAX_RUN_LENGTH ? 0 : MAX_RUN_LENGTH)
  return new Set(
    rows.filter(
      (y) =>
        values[y]?.kind === 'number' &&
        Math.abs(values[y].value) >= MIN_SUBTOTAL_MAGNITUDE &&
        !totals.has(y) &&
        isSum(y, FLOAT_TOLERANCE),
    ),
  )
}

/** Returns a test of whether the number in row `y` is the sum of all others, or of two or more adjacent ones. */
function createSumTest(
  rows: number[],
  values: (NormalizedValue | undefined)[],
  totals: Set<number>,
  maxRunLength = MAX_RUN_LENGTH,
): (y: number, tolerance: number) => boolean {
  const numericRows = rows.filter((y) => values[y]?.kind === 'number')
  const numbers = numericRows.map((y) => values[y]!.value as number)
  const indexByRow = new Int32Array(values.length)
  let columnSum = 0
  numericRows.forEach((y, index) => {
    indexByRow[y] = index
    if (!totals.has(y)) columnSum += numbers[index]!
  })

  const isSumOfRun = (index: number, step: number, tolerance: number): boolean => {
    const value = numbers[index]!
    let [sum, addendCount] = [0, 0]
    for (let next = index + step; Math.abs(next - index) <= maxRunLength && next in numbers; next += step) {
      if (numbers[next] === 0 || totals.has(numericRows[next]!)) continue
      sum += numbers[next]!
      if (++addendCount > 1 && Math.abs(sum - value) <= Math.abs(value) * tolerance) return true
    }
    return false
  }
  return (y, tolerance) => {
    const index = indexByRow[y]!
    const value = numbers[index]!
    const isSumOfRest =
      numbers.length > 2 && Math.abs(columnSum - 2 * value) <= Math.abs(value) * ROUNDING_TOLERANCE
    return isSumOfRest || isSumOfRun(index, -1, tolerance) || isSumOfRun(index, 1, tolerance)
  }
}
