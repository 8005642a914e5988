// Converts source text to the characters that a browser renders: decodes symbol fonts, removes zero-width
// characters and replaces control characters.

import { codePoint as findDingbat } from 'dingbat-to-unicode'
import { decodeHTML } from 'entities/decode'
import { createAsciiSet } from '../../../util/character-codes'
import { CONTROL_RANGES, REPLACEMENT_CHARACTER } from '../../../util/control-characters'
import { getCharCode } from '../../../util/strings'

const SYMBOL_FONT = /^(?:symbol(?: ?mt)?|webdings|wingdings(?: ?[23])?)$/
const SYMBOL_FONT_INITIALS = createAsciiSet('sw')
/** Windows also exposes the 256 codes of a symbol font in the Private Use Area, from this code point. */
const PRIVATE_USE_BASE = 0xf000
/** Pairs of a rare dingbat, which few fonts and tokenizers cover, and the common character of the same shape. */
const COMMON_DINGBATS = new Map(
  '🗹☑ 🗷☒ 🗵☒ 🞎☐ 🞏☐ 🞐☐ 🗸✓ 🗶✗ 🗴✗ 🔾○ ⚫● 🡨← 🡪→ 🡩↑ 🡫↓ 🡸← 🡺→ 🡹↑ 🡻↓'
    .split(' ')
    .map((pair) => [...pair] as [string, string]),
)
let windows1252Codes: Map<string, number> | undefined

/** Returns the name of the symbol font that `family` refers to, or `undefined` for a text font. */
export function findSymbolFont(family: string): string | undefined {
  if (!mayBeSymbolFont(family) || !SYMBOL_FONT.test(family)) return undefined
  return family.startsWith('symbol') ? 'symbol' : family.replace(/s(?=\d)/, 's ')
}

/** Fast path: every styled element of a filing names its font. */
function mayBeSymbolFont(family: string): boolean {
  return family !== '' && SYMBOL_FONT_INITIALS[getCharCode(family, 0)] === 1
}

/** `findSymbolFont` for the value of a `face` attribute, which lists families. */
export function findSymbolFontOfFace(face: string): string | undefined {
  if (!/^[\s"']*[sw]/i.test(face)) return undefined
  return findSymbolFont(face.split(',', 1)[0]!.replace(/["']/g, '').trim().toLowerCase())
}

/** Keeps whitespace, and characters outside the font, for which a browser uses a fallback font. */
export function decodeSymbolText(text: string, symbolFont: string): string {
  // HTML decodes the references 128 to 159 as Windows-1252, so `&#149;` arrives as U+2022.
  windows1252Codes ??= new Map(
    Array.from({ length: 32 }, (_, index) => [decodeHTML(`&#${128 + index};`), 128 + index]),
  )
  return text.replace(/\S/g, (character) => {
    const code = windows1252Codes!.get(character) ?? character.charCodeAt(0)
    const dingbat = findDingbat(symbolFont, code >= PRIVATE_USE_BASE ? code - PRIVATE_USE_BASE : code)?.string
    return dingbat === undefined ? character : (COMMON_DINGBATS.get(dingbat) ?? dingbat)
  })
}

const ZERO_WIDTH_RANGES = String.raw`\xad\u200b\u2060\ufeff`
const JOINER_RANGE = String.raw`\u200c-\u200d`
const SPECIAL_CHARACTER = new RegExp(`[${JOINER_RANGE}${CONTROL_RANGES}${ZERO_WIDTH_RANGES}]`)
const ZERO_WIDTH_CHARACTERS = new RegExp(`[${ZERO_WIDTH_RANGES}]`, 'g')
const CONTROL_CHARACTERS = new RegExp(`[${CONTROL_RANGES}]`, 'g')
const JOINERS = new RegExp(`[${JOINER_RANGE}]+`, 'g')
/** A joiner changes the shape of emoji, and of the scripts from Hebrew to Mongolian and the later Brahmic ones. */
const JOINING_CHARACTER = /[\u0590-\u1cff\u2190-\u2bff\ua800-\uabff\ud800-\udfff\ufb1d-\ufefc]/

/**
 * Removes soft hyphens, zero-width spaces and joiners that have no effect. A control character, which a browser
 * renders as a missing glyph, becomes U+FFFD. `precedingText` is the text directly before `text`.
 */
export function filterCharacters(text: string, precedingText: string): string {
  if (!SPECIAL_CHARACTER.test(text)) return text
  return text
    .replace(ZERO_WIDTH_CHARACTERS, '')
    .replace(CONTROL_CHARACTERS, (character) => (/\s/.test(character) ? ' ' : REPLACEMENT_CHARACTER))
    .replace(JOINERS, (joiners, offset: number, source: string) => {
      const neighbors =
        (source[offset - 1] ?? precedingText.slice(-1)) + source.charAt(offset + joiners.length)
      return JOINING_CHARACTER.test(neighbors) ? joiners : ''
    })
}
