// The notes and errors of a query. Both quote cells, so that a model can correct its query or qualify its answer.

import { TablefoldError } from '../../util/error'
import { collapseWhitespace } from '../table-view'

const MAX_LISTED_TEXTS = 8
const MAX_QUOTED_LENGTH = 80
const MAX_LISTED_NAMES = 40
const MAX_NAME_LENGTH = 300

export const createQueryError = (message: string) => new TablefoldError('INVALID_ARGUMENT', message)

/** Whether `error` is one that the author of a query can correct. */
export const isQueryError = (error: unknown): error is TablefoldError =>
  error instanceof TablefoldError && error.code === 'INVALID_ARGUMENT'

export function quoteText(text: string, maxLength = MAX_QUOTED_LENGTH): string {
  const line = collapseWhitespace(text.slice(0, 4 * maxLength))
  return JSON.stringify(line.length > maxLength ? `${line.slice(0, maxLength)}…` : line)
}

export function formatList(
  texts: readonly string[],
  maxCount = MAX_LISTED_TEXTS,
  maxLength?: number,
): string {
  const list = texts
    .slice(0, maxCount)
    .map((text) => quoteText(text, maxLength))
    .join(', ')
  return texts.length > maxCount ? `${list} and ${texts.length - maxCount} more` : list
}

/** Lists column names. They are truncated only if very long, because a query must be able to copy them. */
export const formatNames = (names: readonly string[], maxCount = MAX_LISTED_NAMES): string =>
  formatList(names, maxCount, MAX_NAME_LENGTH)

export class QueryNotes {
  readonly #messages = new Set<string>()
  readonly #rows: readonly string[][]
  readonly isStrict: boolean

  /** `rows` are the texts of the table's body. `isStrict` turns each warning into an error. */
  constructor(rows: readonly string[][], isStrict: boolean) {
    this.#rows = rows
    this.isStrict = isStrict
  }

  add(message: string): void {
    this.#messages.add(message)
  }

  /** Adds `prefix` with the label of each of `rows`, unless there are none. */
  addRows(prefix: string, rows: readonly number[]): void {
    if (rows.length > 0)
      this.add(`${prefix}: ${formatList(rows.map((y) => this.#rows[y]!.find(Boolean) ?? ''))}.`)
  }

  /** Reports a condition that probably does not select the intended rows. */
  addWarning(message: string): void {
    if (this.isStrict) throw createQueryError(message)
    this.add(message)
  }

  toArray(): string[] {
    return [...this.#messages]
  }
}
