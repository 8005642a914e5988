// Parses a number with its affixes: sign, parentheses, currency, scale word and unit. In `(US$ 1,250.5
// million)`, `before` is `(US$ `, `digits` is `1,250.5` and `after` is ` million)`.

import { readChineseNumeral } from './chinese'
import { type LocaleFormat, normalizeWord } from './locale'
import { isCurrency, isPercent, isUnit } from './units'

export interface Quantity {
  value: number
  unit?: string
}

const QUANTITY_PARTS = /^(?<before>\D*?)(?<digits>\.?\d(?:[\d.,'’٫٬ ]*\d)?)(?<after>\D*)$/
const SCIENTIFIC = /^([-+]?\d(?:\.\d+)?)(?:[eE]([-+]?\d{1,3})| ?[×x] ?10\^\{([-+]?\d{1,3})\})$/
/** Years, not amounts: (2019), and the price basis "2014 dollars". */
const YEAR = /^(?:\((?:19|20)\d\d\)|(?:19|20)\d\d dollars)$/
/** These letters are scales only next to a currency. */
const SCALE_LETTERS = new Map(Object.entries({ k: 3, m: 6, mm: 6, b: 9, t: 12 }))

export function readQuantity(source: string, localeFormat: LocaleFormat): Quantity | undefined {
  const text = source.replace(/− ?|[‐‑‒–﹣]/g, '-').replace(/ ?٪| per ?cent$/, '%')
  if (!/\d/.test(text)) return readChineseNumeral(text)
  const parts = QUANTITY_PARTS.exec(text)?.groups as Record<'before' | 'digits' | 'after', string> | undefined
  if (!parts) return readScientific(text)
  if (YEAR.test(text)) return undefined

  // A hyphen followed by a space is a list marker, not a sign.
  const signs = parts.before.match(/[(+]|-(?! )/g) ?? []
  const isParenthesized = signs[0] === '('
  const prefix = parts.before.replace(/[(+]|-(?! )/, '').trim()
  // Financial filings put the closing parenthesis in a separate cell, so it may be missing.
  const suffix = readSuffix(
    isParenthesized ? parts.after.replace(')', '') : parts.after,
    prefix,
    localeFormat,
  )
  if (signs.length > 1 || !suffix) return undefined
  // USD-5 is a code, while $-5 is an amount.
  if (/\p{L}-$/u.test(parts.before) && !localeFormat.separators) return undefined
  if (prefix !== '' && (suffix.unit || !(isCurrency(prefix) || isPercent(prefix)))) return undefined

  const unit = prefix || suffix.unit
  // Parentheses around a measurement do not negate it: 5 ft (152 cm).
  if (isParenthesized && unit && !isCurrency(unit) && !isPercent(unit)) return undefined
  const digits = readDigits(parts.digits, localeFormat, unit !== undefined || suffix.power > 0)
  if (digits === undefined || Number(digits) > Number.MAX_SAFE_INTEGER) return undefined
  // Scaling in the exponent prevents 1.1 million from becoming 1100000.0000000002.
  const magnitude = Number(`${digits}e${suffix.power}`)
  const value = magnitude > 0 && (isParenthesized || signs[0] === '-') ? -magnitude : magnitude
  return unit ? { value, unit } : { value }
}

function readScientific(text: string): Quantity | undefined {
  const match = SCIENTIFIC.exec(text)
  // 2E4 is as likely to be a seat or part number.
  if (!match || /^\dE\d+$/.test(text)) return undefined
  const value = Number(`${match[1]}e${match[2] ?? match[3]}`)
  return Number.isFinite(value) && (value !== 0 || Number(match[1]) === 0) ? { value } : undefined
}

function readSuffix(after: string, prefix: string, { scales }: LocaleFormat) {
  const text = after.trim()
  if (text === '') return { power: 0 }
  if (prefix === '' && isUnit(text, after.startsWith(' '))) return { power: 0, unit: text }
  for (let end = text.length; end > 0; end--) {
    const word = normalizeWord(text.slice(0, end))
    const unit = text.slice(end).trim()
    const power = scales.get(word) ?? (isCurrency(prefix || unit) ? SCALE_LETTERS.get(word) : undefined)
    if (power && (unit === '' || isUnit(unit, text[end] === ' '))) return { power, unit: unit || undefined }
  }
  return undefined
}

/** Returns `digits` in JavaScript number syntax, or `undefined` if the separators do not form one number. */
function readDigits(digits: string, { separators }: LocaleFormat, hasUnit: boolean): string | undefined {
  const normalizedDigits = digits.replaceAll("'", '’')
  if (separators) {
    const parseWithGroup = (group: string) =>
      normalizeDigits(normalizedDigits, separators.decimal, group, separators.lakh)
    return parseWithGroup(separators.group.replace("'", '’')) ?? parseWithGroup(' ')
  }
  // Two adjacent numbers: 220 130.
  if (!hasUnit && /^\d{3} [1-9]\d\d$/.test(digits)) return undefined
  const englishDigits =
    normalizeDigits(digits, '.', ',', hasUnit) ??
    normalizeDigits(digits, '.', ' ') ??
    normalizeDigits(normalizedDigits, '.', '’')
  // Without a unit, 1,5 may be a list and 10.200.100.200 an IP address.
  if (englishDigits !== undefined || !(hasUnit || /[. ]\d{3},/.test(digits))) return englishDigits
  return normalizeDigits(digits, ',', '.') ?? normalizeDigits(digits, ',', ' ')
}

function normalizeDigits(digits: string, decimal: string, group: string, lakh = false): string | undefined {
  const [integerPart = '', fraction = '0', extra] = digits.split(decimal)
  if (extra !== undefined || !/^\d+$/.test(fraction)) return undefined
  const grouped = integerPart
    .split(group)
    .map((part) => (/^\d*$/.test(part) ? part : '?'))
    .join('_')
  const isValid =
    /^(?:0?|[1-9]\d*|[1-9]\d{0,2}(?:_\d{3})+)$/.test(grouped) ||
    (lakh && /^[1-9]\d?(?:_\d\d)+_\d{3}$/.test(grouped))
  return isValid ? `${grouped.replaceAll('_', '')}.${fraction}` : undefined
}
