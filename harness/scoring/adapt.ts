// The baseline of the adapter benchmark, and the criterion for a correct answer.

import type { ModelReply } from '../../src/adapt/index'
import { normalizeValue } from '../../src/adapt/index'
import { cellText, type Table } from '../../src/index'
import { createColumnNames } from '../../src/model/flatten'
import { sumValues } from '../statistics'

/** Converts a table as a loop over `tr` and `td` would: the first row is the header, and spans are ignored. */
export function createBaselineTable({ headers, body, footer = [] }: Table): Record<string, string[]> {
  const [first = [], ...rows] = [...headers, ...body, ...footer].map((row) =>
    row.map((cell) => cellText(cell)),
  )
  const columnCount = Math.max(first.length, ...rows.map((row) => row.length))
  const names = createColumnNames(Array.from({ length: columnCount }, (_, x) => (first[x] ? [first[x]] : [])))
  return Object.fromEntries(names.map((name, x) => [name, rows.map((row) => row[x] ?? '')]))
}

/** Computes the aggregate for the baseline too, so that only the table differs from the adapter's run. */
export function computeBaselineAnswer({ cells = [], aggregator = 'NONE' }: ModelReply): string[] {
  if (aggregator === 'COUNT') return [String(cells.length)]
  if (aggregator === 'NONE' || cells.length < 2) return cells
  const total = sumValues(cells.map((cell) => Number(normalizeValue(cell).value)))
  return [String(aggregator === 'SUM' ? total : total / cells.length)]
}

/**
 * Returns a comparison key: numbers match to nine significant digits in any format, and text is case-insensitive.
 */
export function toAnswerKey(text: string): string {
  const { kind, value } = normalizeValue(text)
  return kind === 'number' ? value.toPrecision(9) : String(value).toLowerCase().replace(/\s+/g, ' ')
}

export function isCorrectAnswer(actual: string[], expected: string[]): boolean {
  const serializeKeys = (texts: string[]) => [...new Set(texts.map(toAnswerKey))].sort().join('\n')
  return serializeKeys(actual) === serializeKeys(expected)
}
