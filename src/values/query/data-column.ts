// One column of a queried table. Its texts and values are computed on first use, and kept for later queries.

import {
  type Convention,
  createValueReader,
  getAmbiguousSeparator,
  inferConvention,
  isNumericDate,
} from '../convention'
import type { NormalizedValue } from '../normalize'
import type { NamedColumn } from './column-lookup'
import { createQueryError, formatList, type QueryNotes, quoteText } from './messages'

export interface ColumnSource {
  /** The data rows of the table, as indexes into its body. */
  dataRows: number[]
  rowCount: number
  locale: string | undefined
  findDecimalCommaExample(): string | undefined
}

/** Indexed by body row. An item is `undefined` if the row is not data, or its header lacks the column. */
export type ColumnValues = (NormalizedValue | undefined)[]

export class DataColumn implements NamedColumn {
  name = ''
  index: number | undefined
  #convention: Convention | undefined
  #values: ColumnValues | undefined

  /**
   * @param getColumnIndex Returns the position of the column in row `y`, which differs under a stacked header.
   * @param getText Returns the cell text of row `y`, or `undefined` if the row's header lacks the column.
   */
  constructor(
    readonly source: ColumnSource,
    readonly headerPath: string[],
    readonly getColumnIndex: (y: number) => number | undefined,
    readonly getText: (y: number) => string | undefined,
  ) {}

  get convention(): Convention {
    const { dataRows, locale, findDecimalCommaExample } = this.source
    this.#convention ??= inferConvention(this.listTexts(dataRows), locale, findDecimalCommaExample)
    return this.#convention
  }

  /** The values in the column's convention. If cells contradict each other, each is read by itself. */
  get values(): ColumnValues {
    this.#values ??= this.#readRows(this.source.dataRows, this.convention)
    return this.#values
  }

  /** Returns the distinct texts of `rows`. */
  listTexts(rows: readonly number[]): string[] {
    const texts = new Set<string | undefined>()
    for (const y of rows) texts.add(this.getText(y))
    texts.delete(undefined)
    return [...texts] as string[]
  }

  /** Returns the values for arithmetic or ordering on `rows`. Throws if their convention cannot be determined. */
  readValues(rows: readonly number[], notes: QueryNotes): ColumnValues {
    const columnConflict = this.convention.conflict
    // A filter may have excluded the contradicting cell.
    const convention = columnConflict
      ? inferConvention(this.listTexts(rows), this.source.locale)
      : this.convention
    const findText = (predicate: (text: string) => unknown) =>
      rows
        .values()
        .map((y) => this.getText(y) ?? '')
        .find(predicate)
    const conflict =
      convention.conflict ??
      (columnConflict && !convention.isDetermined && findText(getAmbiguousSeparator)
        ? columnConflict
        : undefined)
    const name = quoteText(this.name)
    if (conflict) {
      throw createQueryError(
        `The cells of ${name} are written in different conventions: ${formatList(conflict)}. Exclude one kind with a condition, or set "locale".`,
      )
    }
    const values = columnConflict ? this.#readRows(rows, convention) : this.values
    if (convention.decimalCommaExample !== undefined) {
      notes.add(`${name} was read with a decimal comma, as in ${quoteText(convention.decimalCommaExample)}.`)
    } else if (!convention.isDetermined) {
      const text = findText((text) => text.includes('.') && getAmbiguousSeparator(text) === '.')
      if (text)
        notes.add(
          `${quoteText(text)} was read with a decimal point. If it separates thousands, set "locale".`,
        )
    }
    if (convention.format.dayFirst === undefined) {
      const row = rows.find((y) => values[y]?.kind === 'text' && isAmbiguousDate(values[y].text))
      if (row !== undefined) {
        throw createQueryError(
          `No cell of ${name} shows whether the day or the month comes first in ${quoteText(values[row]!.text)}. Set "locale".`,
        )
      }
    }
    return values
  }

  #readRows(rows: readonly number[], convention: Convention): ColumnValues {
    const readText = createValueReader(convention)
    const values: ColumnValues = new Array(this.source.rowCount).fill(undefined)
    for (const y of rows) {
      const text = this.getText(y)
      if (text !== undefined) values[y] = readText(text)
    }
    return values
  }
}

const isAmbiguousDate = (text: string): boolean => isNumericDate(text) && /^[\d\s./-]+$/.test(text)
