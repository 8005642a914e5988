// The strict parser for cell values. A wrong number is worse than none, so ambiguous input remains text.

import { checkInput, LIMIT_OPTIONS, type LimitOptions, resolveLimits } from '../util/limits'
import { checkArgument, checkOptions, stringValidator } from '../util/validation'
import { readDate } from './date'
import { getLocaleFormat, type LocaleFormat, localeValidator } from './locale'
import { readQuantity } from './quantity'

/** `text` is the unmodified input. */
export type NormalizedValue =
  | { kind: 'number'; value: number; unit?: string; text: string }
  | { kind: 'date' | 'text'; value: string; unit?: undefined; text: string }
  | { kind: 'empty'; value: null; unit?: undefined; text: string }

export type ValueKind = NormalizedValue['kind']

export interface ValueOptions extends LimitOptions {
  /** A BCP 47 tag such as `de-DE`. It determines the decimal separator and the order of day and month. */
  locale?: string
}

/** No number or date is longer, and the limit bounds the running time of every pattern. */
const MAX_VALUE_LENGTH = 64
const INVISIBLE = /[\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069]/g
const FULL_WIDTH = /[\uff01-\uff5e\uffe0-\uffe6]/g
const EMPTY = /^(?:\p{Sc}? ?[-‐‑‒–—―−]{1,3} ?%?|n\/a|n\.a\.?|\.{2,3}|…{1,2}|\/|)$/iu
/**
 * Asterisks, daggers and citations such as [12]. A superscript number may be an exponent, so it is excluded.
 */
const FOOTNOTES = /(?: ?(?:[*†‡]|\[\d{1,3}\]|\^\{(?:[*†‡]+|(?:\[\d{1,3}\])+)\}))+$/
const PLAIN_NUMBER = /^[1-9]\d{0,14}$/
/** A fast path for `1,250.50` and `$3`. */
const PLAIN_AMOUNT = /^([$€£])?((?:0|[1-9]\d{0,11}|[1-9]\d{0,2}(?:,\d{3}){1,3})(?:\.\d{1,12})?)$/
const NUMERAL = /[\p{Nd}\p{Script=Han}]/u

/**
 * Parses the text of a cell as a number, a date (ISO 8601 text), an empty value or text.
 *
 * @param text - The cell text.
 * @param options - The locale and the limits.
 * @returns The kind, the parsed value, the unit if any, and the input text.
 * @throws `TablefoldError` with code `INVALID_ARGUMENT` or `LIMIT_EXCEEDED`.
 *
 * @example
 * normalizeValue('($1,250)') // { kind: 'number', value: -1250, unit: '$', text: '($1,250)' }
 * normalizeValue('1.250', { locale: 'de' }).value // 1250
 * normalizeValue('6061-T6').kind // 'text'
 */
export function normalizeValue(text: string, options?: ValueOptions): NormalizedValue {
  if (options === undefined) checkArgument('The text', text, stringValidator)
  else {
    checkOptions(options, { locale: localeValidator, ...LIMIT_OPTIONS })
    checkInput('The text', text, resolveLimits(options.limits))
  }
  return readValue(text, options?.locale)
}

/** `normalizeValue` without argument validation. */
export function readValue(text: string, locale?: string): NormalizedValue {
  return PLAIN_NUMBER.test(text)
    ? { kind: 'number', value: Number(text), text }
    : readValueInFormat(text, getLocaleFormat(locale))
}

export function readValueInFormat(text: string, localeFormat: LocaleFormat): NormalizedValue {
  if (PLAIN_NUMBER.test(text)) return { kind: 'number', value: Number(text), text }
  const amount = localeFormat.separators ? null : PLAIN_AMOUNT.exec(text)
  if (amount) {
    const [, unit, digits] = amount
    const value = Number(digits!.replaceAll(',', ''))
    return unit ? { kind: 'number', value, unit, text } : { kind: 'number', value, text }
  }
  const visibleText = text.replace(INVISIBLE, '').trim()
  if (visibleText.length > MAX_VALUE_LENGTH) return { kind: 'text', value: visibleText, text }

  // NFKC on the whole text would turn 10³ into 103. Line breaks are kept, because they may separate two
  // numbers.
  const normalizedText = visibleText
    .replace(FULL_WIDTH, (character) => character.normalize('NFKC'))
    .replace(/[^\S\n\t]+/g, ' ')
  if (EMPTY.test(normalizedText)) return { kind: 'empty', value: null, text }
  if (NUMERAL.test(normalizedText)) {
    const latinText = localeFormat.toLatinDigits(normalizedText).replace(FOOTNOTES, '')
    const date = readDate(latinText, localeFormat)
    if (date) return { kind: 'date', value: date, text }
    const quantity = readQuantity(latinText, localeFormat)
    if (quantity) return { kind: 'number', ...quantity, text }
  }
  return { kind: 'text', value: visibleText, text }
}
