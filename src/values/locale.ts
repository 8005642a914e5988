// The number and date formats of a locale, derived from the runtime's Intl data instead of a bundled table.

import type { Validator } from '../util/validation'

export interface LocaleFormat {
  /** Absent if no locale was specified. The separators are then inferred from the text. */
  separators?: { decimal: string; group: string; lakh: boolean }
  /** Whether the day precedes the month in a numeric date that ends with the year. */
  dayFirst?: boolean
  /** Maps lower-case month names without a trailing period to 1–12. */
  months: Map<string, number>
  /** Maps lower-case scale words without a trailing period to their power of ten. */
  scales: Map<string, number>
  toLatinDigits(text: string): string
}

const SCALES = Object.entries({
  ...{ thousand: 3, million: 6, billion: 9, trillion: 12, mn: 6, mln: 6, bn: 9, tn: 12, lakh: 5, crore: 7 },
  ...{ 千: 3, 万: 4, 萬: 4, 百万: 6, 百萬: 6, 千万: 7, 千萬: 7, 亿: 8, 億: 8, 十亿: 9, 万亿: 12, 萬億: 12 },
})
const MAX_CACHE_SIZE = 100
const formatCache = new Map<string | undefined, LocaleFormat>()

export const localeValidator: Validator = {
  description: "a language tag that this runtime supports, such as 'de-DE'",
  test(value) {
    try {
      return (
        typeof value === 'string' &&
        (formatCache.has(value) || Intl.NumberFormat.supportedLocalesOf(value).length > 0)
      )
    } catch {
      return false
    }
  },
}

export const normalizeWord = (word: string): string => word.toLowerCase().replace(/\.$/, '')

export function getLocaleFormat(locale: string | undefined): LocaleFormat {
  let localeFormat = formatCache.get(locale)
  if (!localeFormat) {
    localeFormat = locale === undefined ? createNeutralFormat() : loadLocaleFormat(locale)
    if (formatCache.size >= MAX_CACHE_SIZE) formatCache.clear()
    formatCache.set(locale, localeFormat)
  }
  return localeFormat
}

function createNeutralFormat(): LocaleFormat {
  const months = new Map([...listMonthNames('en'), ['sept', 9]])
  return { months, scales: new Map(SCALES), toLatinDigits: (text) => text }
}

function loadLocaleFormat(locale: string): LocaleFormat {
  const format = new Intl.NumberFormat(locale)
  const parts = format.formatToParts(123456789.5)
  const getPartValue = (type: string) => parts.find((part) => part.type === type)?.value ?? ''
  const digits = Array.from({ length: 10 }, (_, digit) => format.format(digit))
  const dateParts = new Intl.DateTimeFormat(locale).formatToParts(0).filter(({ type }) => type !== 'literal')
  const { months, scales } = getLocaleFormat(undefined)
  return {
    separators: {
      decimal: getPartValue('decimal'),
      group: getPartValue('group').replace(/\s/, ' '),
      lakh: parts.filter(({ type }) => type === 'integer').length > 3,
    },
    dayFirst: dateParts[0]!.type === 'year' ? undefined : dateParts[0]!.type === 'day',
    months: new Map([...months, ...listMonthNames(locale)]),
    scales: new Map([...scales, ...listScaleWords(locale)]),
    toLatinDigits: (text) =>
      digits[0] === '0'
        ? text
        : text.replace(/\p{Nd}/gu, (digit) =>
            digits.includes(digit) ? String(digits.indexOf(digit)) : digit,
          ),
  }
}

function* listMonthNames(locale: string): Generator<[string, number]> {
  for (const month of ['long', 'short'] as const) {
    // Some languages inflect the month name when the date includes a day.
    for (const day of [undefined, 'numeric'] as const) {
      const format = new Intl.DateTimeFormat(locale, { month, day, timeZone: 'UTC', calendar: 'gregory' })
      for (let index = 0; index < 12; index++) {
        const name = format.formatToParts(Date.UTC(2001, index, 15)).find(({ type }) => type === 'month')
        if (name) yield [normalizeWord(name.value), index + 1]
      }
    }
  }
}

function* listScaleWords(locale: string): Generator<[string, number]> {
  for (const compactDisplay of ['long', 'short'] as const) {
    const format = new Intl.NumberFormat(locale, {
      notation: 'compact',
      compactDisplay,
      numberingSystem: 'latn',
    })
    for (let power = 3; power <= 12; power++) {
      // These three digits cover the plural categories.
      for (const digit of [1, 2, 5]) {
        const parts = format.formatToParts(digit * 10 ** power)
        const words = parts.filter(({ type }) => type === 'compact')
        const integerParts = parts.filter(({ type }) => type === 'integer').map(({ value }) => value)
        // A single letter is as likely to be a unit: 300 K, 2 M.
        if (
          words.length === 1 &&
          integerParts.join('') === String(digit) &&
          !/^[a-z]$/i.test(words[0]!.value)
        ) {
          yield [normalizeWord(words[0]!.value), power]
        }
      }
    }
  }
}
