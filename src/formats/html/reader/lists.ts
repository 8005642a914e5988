// The markers that a browser renders before the items of an ordered list.
// https://html.spec.whatwg.org/multipage/grouping-content.html#ordinal-value

import { Attribute, type Attributes } from '../parser/attributes'
import type { Element } from '../parser/elements'
import { isQuoted } from '../parser/style'

export interface ListCounter {
  style: string
  nextOrdinal: number
  step: number
}

/** Maps HTML `type` and JATS `list-type` values to CSS list styles. */
const LIST_STYLES = new Map([
  ['1', 'decimal'],
  ['a', 'lower-alpha'],
  ['A', 'upper-alpha'],
  ['i', 'lower-roman'],
  ['I', 'upper-roman'],
  ['order', 'decimal'],
  ['alpha-lower', 'lower-alpha'],
  ['alpha-upper', 'upper-alpha'],
  ['roman-lower', 'lower-roman'],
  ['roman-upper', 'upper-roman'],
])
const ROMAN_NUMERALS = ['m', 'cm', 'd', 'cd', 'c', 'xc', 'l', 'xl', 'x', 'ix', 'v', 'iv', 'i']
const ROMAN_VALUES = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1]

export function createListCounter(element: Element, attributes: Attributes): ListCounter {
  const isOrdered = element.name === 'ol'
  const type = attributes.getValue(isOrdered ? Attribute.Type : Attribute.ListType) ?? ''
  return {
    style: attributes.style.listStyle ?? LIST_STYLES.get(type) ?? (isOrdered ? 'decimal' : 'none'),
    nextOrdinal: (isOrdered ? parseInteger(attributes.getValue(Attribute.Start)) : undefined) ?? 1,
    step: isOrdered && attributes.mask & Attribute.Reversed ? -1 : 1,
  }
}

/**
 * Advances `list` and returns the marker of the item. Returns '' for a bullet, which adds nothing to the line
 * break.
 */
export function takeNextMarker(list: ListCounter, attributes: Attributes): string {
  const ordinal = parseInteger(attributes.getValue(Attribute.Value)) ?? list.nextOrdinal
  list.nextOrdinal = ordinal + list.step
  const listStyle = attributes.style.listStyle ?? list.style
  if (listStyle === 'none') return ''
  if (isQuoted(listStyle))
    return /[\p{L}\p{N}]/u.test(listStyle) ? listStyle.slice(1, -1).replace(/\s+/g, ' ').trim() : ''
  if (ordinal > 0 && ordinal < 100 && /^cjk-ideographic|chinese-informal$/.test(listStyle))
    return `${formatChinese(ordinal)}、`
  if (!/^(?:decimal|lower-|upper-|cjk-)|chinese/.test(listStyle)) return ''
  let marker = String(ordinal).padStart(listStyle.endsWith('leading-zero') ? 2 : 1, '0')
  if (ordinal > 0 && ordinal < 4000 && listStyle.endsWith('roman')) marker = formatRoman(ordinal)
  else if (ordinal > 0 && listStyle.endsWith('greek'))
    marker = formatAlphabetic(ordinal, 'αβγδεζηθικλμνξοπρστυφχψω')
  else if (ordinal > 0 && /alpha$|latin$/.test(listStyle))
    marker = formatAlphabetic(ordinal, 'abcdefghijklmnopqrstuvwxyz')
  return `${listStyle.startsWith('upper') ? marker.toUpperCase() : marker}.`
}

function parseInteger(text: string | undefined): number | undefined {
  if (text === undefined) return undefined
  const ordinal = Number.parseInt(text, 10)
  return Math.abs(ordinal) < 2 ** 31 ? ordinal : undefined
}

function formatAlphabetic(ordinal: number, letters: string): string {
  if (ordinal === 0) return ''
  return (
    formatAlphabetic(Math.floor((ordinal - 1) / letters.length), letters) +
    letters[(ordinal - 1) % letters.length]
  )
}

function formatChinese(ordinal: number): string {
  const formatDigit = (value: number): string => '一二三四五六七八九'[value - 1] ?? ''
  const tens = Math.floor(ordinal / 10)
  return (tens > 1 ? formatDigit(tens) : '') + (tens > 0 ? '十' : '') + formatDigit(ordinal % 10)
}

function formatRoman(ordinal: number): string {
  const index = ROMAN_VALUES.findIndex((value) => value <= ordinal)
  return index < 0 ? '' : ROMAN_NUMERALS[index] + formatRoman(ordinal - ROMAN_VALUES[index]!)
}
