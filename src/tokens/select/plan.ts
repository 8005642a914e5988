// Plans which rows and columns to keep. Fewer columns leave capacity for more rows, so several widths are
// compared by their probability of containing the answer. Sizes are estimates, because counting tokens for
// every plan would be slow.

import type { TableView } from '../../values/table-view'
import type { Relevance } from './relevance'

export interface SelectionPlan {
  columns: number[]
  /** The rows that are estimated to fit, by descending probability per size. */
  rows: number[]
  /** The probability that the rows and columns contain what the question needs. */
  probability: number
}

/** From this many optional columns, only powers of two and the full width are tried. */
const MAX_EXHAUSTIVE_WIDTH = 12
/** Added for the row that the question names, whose probability is diluted in a long table. */
const KEY_ROW_BONUS = 0.3
/** Scales the probability of a plan that lacks a named column, or has no column besides the key cell's. */
const MISSING_COLUMN_FACTOR = 0.01

/**
 * Estimates the tokens of a cell and its separator: a word, three digits or any other character counts as 1.
 */
export const estimateSize = (text: string): number =>
  1 + (text.match(/[a-z]{1,7}|\d{1,3}|\S|\n/gi)?.length ?? 0)

/** Returns all row indexes: the key row first, then by descending probability per size. */
export function rankRows({ rows, key }: Relevance, sizes?: number[]): number[] {
  const order = argsortDescending(rows.map((probability, y) => probability / (sizes?.[y] ?? 1)))
  return key ? [key.row, ...excludeIndexes(order, [key.row])] : order
}

/**
 * Returns the plans from narrowest to widest. `getRowCapacity` returns the size that the columns leave for
 * rows.
 */
export function createPlans(
  view: TableView,
  relevance: Relevance,
  getRowCapacity: (columns: number[]) => number,
): SelectionPlan[] {
  const sizes = view.rows.map((row, y) =>
    row.map((text, x) => (x > 0 && view.cells[y]![x] === view.cells[y]![x - 1] ? 2 : estimateSize(text))),
  )
  const columnScores = relevance.columns.map(
    (probability, x) => probability / sizes.reduce((total, row) => total + row[x]!, 1),
  )
  const requiredColumns = [
    ...Array(countKeyColumns(view)).keys(),
    ...(relevance.key ? [relevance.key.column] : []),
  ]
  const namedColumns = excludeIndexes(relevance.namedColumns, requiredColumns)
  const optionalColumns = [
    ...namedColumns,
    ...excludeIndexes(argsortDescending(columnScores), [...requiredColumns, ...namedColumns]),
  ]
  const minWidth = Math.max(namedColumns.length, relevance.key ? 1 : 0)

  const widths = [...Array(optionalColumns.length + 1).keys()]
    .filter(
      (width) =>
        width < MAX_EXHAUSTIVE_WIDTH ||
        width === optionalColumns.length ||
        Number.isInteger(Math.log2(width)),
    )
    .filter((width) => requiredColumns.length + width > 0)
  return widths.map((width) => {
    const columns = sortUnique([...requiredColumns, ...optionalColumns.slice(0, width)])
    let remainingSize = getRowCapacity(columns)
    const rowSizes = sizes.map((row) => sumAtIndexes(row, columns))
    const rows = rankRows(relevance, rowSizes).filter((y) => {
      const size = rowSizes[y]!
      if (size > remainingSize) return false
      remainingSize -= size
      return true
    })
    const rowProbability =
      sumAtIndexes(relevance.rows, rows) +
      (relevance.key && rows[0] === relevance.key.row ? KEY_ROW_BONUS : 0)
    const probability = rowProbability * sumAtIndexes(relevance.columns, columns)
    return {
      columns,
      rows,
      probability: width < minWidth ? probability * MISSING_COLUMN_FACTOR : probability,
    }
  })
}

/** Returns the minimum number of label columns that identify every row uniquely and mostly with words. */
function countKeyColumns({ rows, labelColumnCount }: TableView): number {
  for (let count = 1; count < labelColumnCount; count++) {
    const names = rows.map((row) => row.slice(0, count).join('\n'))
    const textualNames = names.filter((name) => /\p{L}/u.test(name))
    if (textualNames.length * 2 > names.length && new Set(names).size === names.length) return count
  }
  return labelColumnCount
}

const sumAtIndexes = (values: number[], indexes: number[]): number =>
  indexes.reduce((total, index) => total + values[index]!, 0)
export const argsortDescending = (values: number[]): number[] =>
  [...values.keys()].sort((a, b) => values[b]! - values[a]!)

export const sortUnique = (indexes: number[]): number[] => [...new Set(indexes)].sort((a, b) => a - b)

export function excludeIndexes(indexes: number[], excluded: number[]): number[] {
  const excludedSet = new Set(excluded)
  return indexes.filter((index) => !excludedSet.has(index))
}
