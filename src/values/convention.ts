// Infers how a column writes its numbers and dates. One cell is often ambiguous (1.250, 03/04/2024), but another cell
// of its column usually is not (2.500,50, 13/04/2024), and all cells of a column are read in the same convention.

import { getLocaleFormat, type LocaleFormat } from './locale'
import { type NormalizedValue, readValue, readValueInFormat } from './normalize'

export interface Convention {
  format: LocaleFormat
  /** A cell that can be read only with a decimal comma, if the column was inferred to have them. */
  decimalCommaExample?: string
  /** Whether a cell or the locale determines the decimal separator. */
  isDetermined: boolean
  /** Two cells that no single convention can read. */
  conflict?: [string, string]
}

/** Cheap necessary conditions for a number that is valid with only one of the two decimal separators. */
const DECIMAL_COMMA = /\d,(?:\d\d?|\d{4,})(?![\d,])|\.\d{3}[.,]\d|(?:\d{4}|(?<!\d)0|\d\s\d{3}),\d/
const DECIMAL_POINT = /\.(?:\d\d?|\d{4,})(?![\d.])|,\d{2,3}[.,]\d|(?:\d{4}|(?<!\d)0|\d\s\d{3})\.\d/
/** 1.250,5 or 1.250.000. In contrast, 1,5 may be a list, or a typo for 1,500. */
const GROUPING_PERIOD = /\d\.\d{3}[.,]\d/
const AMBIGUOUS_NUMBER = /(?<![\d.,])[1-9]\d{0,2}([.,])\d{3}(?![.,]?\d|[eE][-+\d]| ?[×x] ?10)/
const NUMERIC_DATE = /^\s*(\d\d?)([-/.])(\d\d?)\2[12]\d{3}(?!\d)/
const DECIMAL_COMMA_LOCALE = 'de'
const MONTH_COUNT = 12

const isDecimalComma = (text: string): boolean =>
  DECIMAL_COMMA.test(text) && readValue(text, DECIMAL_COMMA_LOCALE).kind === 'number'

export const isBareDecimalComma = (text: string): boolean => /^\d,\d$/.test(text)

const isDecimalPoint = (text: string): boolean =>
  DECIMAL_POINT.test(text) && readValue(text).kind === 'number' && !isDecimalComma(text)

/** Returns the separator of a number such as 1.250 or 1,250, whose value depends on the convention. */
export function getAmbiguousSeparator(text: string): string | undefined {
  const separator = AMBIGUOUS_NUMBER.exec(text)?.[1]
  return separator && readValue(text).kind === 'number' ? separator : undefined
}

/** Whether `text` has the form of a date in which day and month are both numbers, and precede the year. */
export const isNumericDate = (text: string): boolean => NUMERIC_DATE.test(text)

/**
 * Infers the convention of the column `texts`. `locale` overrides the inference. `findTableExample` is called if the
 * column has only ambiguous numbers, and returns a decimal comma from another column.
 */
export function inferConvention(
  texts: readonly string[],
  locale: string | undefined,
  findTableExample?: () => string | undefined,
): Convention {
  const localeFormat = getLocaleFormat(locale)
  const dates = localeFormat.dayFirst === undefined ? inferDateOrder(texts) : localeFormat
  const numbers =
    locale === undefined ? inferDecimalSeparator(texts, findTableExample) : { isDetermined: true }
  const { decimalCommaExample } = numbers as Convention
  const numberFormat = decimalCommaExample ? getLocaleFormat(DECIMAL_COMMA_LOCALE) : localeFormat
  return {
    ...('conflict' in dates && { conflict: dates.conflict }),
    ...numbers,
    format: { ...numberFormat, dayFirst: dates.dayFirst },
  }
}

function inferDecimalSeparator(
  texts: readonly string[],
  findTableExample?: () => string | undefined,
): Omit<Convention, 'format'> {
  const commaText = texts.find(isDecimalComma)
  const pointText = texts.find(isDecimalPoint)
  if (commaText === undefined) {
    const example =
      pointText === undefined && texts.some(getAmbiguousSeparator) ? findTableExample?.() : undefined
    return { decimalCommaExample: example, isDetermined: (pointText ?? example) !== undefined }
  }
  if (pointText !== undefined) return { isDetermined: false, conflict: [pointText, commaText] }
  const groupedText = texts.find((text) => GROUPING_PERIOD.test(text) && isDecimalComma(text))
  if (groupedText === undefined) {
    // One $1,23 among many $1,234 is a typo, and must not divide the others by 1,000.
    const thousandsTexts = texts.filter((text) => getAmbiguousSeparator(text) === ',')
    if (thousandsTexts.length > 0 && thousandsTexts.length >= texts.filter(isDecimalComma).length)
      return { isDetermined: false, conflict: [thousandsTexts[0]!, commaText] }
  }
  return { decimalCommaExample: groupedText ?? commaText, isDetermined: true }
}

/** Returns a cell of a table that shows decimal commas, unless another cell shows decimal points. */
export function findDecimalCommaExample(rows: readonly string[][]): string | undefined {
  // A bare 1,2 may be a list of footnotes, so it is no evidence for other columns.
  const isExample = (text: string) =>
    DECIMAL_COMMA.test(text) &&
    (GROUPING_PERIOD.test(text) || !isBareDecimalComma(text)) &&
    isDecimalComma(text)
  const examples = rows.flatMap((row) => row.filter(isExample))
  const isSufficient = examples.length > 1 || examples.some((text) => GROUPING_PERIOD.test(text))
  return isSufficient && !rows.some((row) => row.some(isDecimalPoint)) ? examples[0] : undefined
}

function inferDateOrder(texts: readonly string[]): { dayFirst?: boolean; conflict?: [string, string] } {
  let dayFirstText: string | undefined
  let monthFirstText: string | undefined
  for (const text of texts) {
    const match = NUMERIC_DATE.exec(text)
    if (!match) continue
    const isDayFirst = Number(match[1]) > MONTH_COUNT
    if (isDayFirst ? dayFirstText : monthFirstText || Number(match[3]) <= MONTH_COUNT) continue
    if (readValue(text).kind !== 'date') continue
    if (isDayFirst) dayFirstText = text
    else monthFirstText = text
  }
  if (dayFirstText && monthFirstText) return { conflict: [dayFirstText, monthFirstText] }
  return { dayFirst: dayFirstText ? true : monthFirstText ? false : undefined }
}

/** Returns a parser for the cells of a column with `convention`. It parses each distinct text once. */
export function createValueReader({ format }: Convention): (text: string) => NormalizedValue {
  const cache = new Map<string, NormalizedValue>()
  const parseText = (text: string) => readValueInFormat(text, format)
  return (text) => cache.getOrInsertComputed(text, parseText)
}
