// Parses dates to ISO 8601 text. The year must have four digits, and an ambiguous order of day and month
// requires a locale.

import { type LocaleFormat, normalizeWord } from './locale'

const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th|er|\.)?`
const MONTH_NAME = String.raw`(?<name>[\p{L}\p{M}]+\.?)`
const YEAR = String.raw`(?<year>[12]\d{3})`
const TIME = String.raw`(?:[T ](?<time>(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?))?`
const DATE_PATTERNS = [
  String.raw`${YEAR}(?<separator>[-/.])(?<month>\d\d?)\k<separator>(?<day>\d\d?)${TIME}`,
  String.raw`${YEAR} ?[年년](?: ?(?<month>\d\d?) ?[月월](?: ?(?<day>\d\d?) ?[日号일])?)?`,
  String.raw`(?<first>\d\d?)(?<separator>[-/.])(?<second>\d\d?)\k<separator>${YEAR}`,
  String.raw`(?:${DAY}[\s-](?:de )?)?${MONTH_NAME},?[\s-](?:de )?${YEAR}`,
  `${YEAR}[ -]${MONTH_NAME}[ -]${DAY}`,
  String.raw`${MONTH_NAME}\s${DAY}(?:,\s?|\s)${YEAR}`,
].map((pattern) => new RegExp(`^${pattern}$`, 'u'))

export function readDate(text: string, { months, dayFirst }: LocaleFormat): string | undefined {
  if (!/[12]\d{3}/.test(text)) return undefined
  for (const pattern of DATE_PATTERNS) {
    const groups = pattern.exec(text)?.groups
    if (!groups) continue
    let { year, month, day, name, first, second, time } = groups
    if (name) month = String(months.get(normalizeWord(name)) ?? 0)
    if (first) {
      const [a, b] = [Number(first), Number(second)]
      const isDayFirst = a > 12 || a === b ? true : b > 12 ? false : dayFirst
      if (isDayFirst === undefined) return undefined
      ;[day, month] = isDayFirst ? [first, second] : [second, first]
    }
    const date = new Date(Date.UTC(Number(year), Number(month ?? 1) - 1, Number(day ?? 1)))
    if (date.getUTCMonth() + 1 !== Number(month ?? 1)) return undefined
    return date.toISOString().slice(0, day ? 10 : month ? 7 : 4) + (time ? `T${time}` : '')
  }
  return undefined
}
