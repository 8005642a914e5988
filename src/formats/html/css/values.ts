// The value grammars of the properties that affect the rendered content. A parser returns `undefined` if Chromium
// would reject the declaration. Parsers of keywords and lengths read a range in place. The others receive lowercase
// text with single spaces.

import { CharCode } from '../../../util/character-codes'
import { getCharCode } from '../../../util/strings'
import { KeywordTrie } from './keywords'
import { FONT_UNITS, isUnitless, parseLength, parseLengthText, ROOT_FONT_SIZE } from './lengths'
import { findDelimiter, isQuoted, sliceValue, splitList, unquote } from './syntax'

/** `null` is a value that wins the cascade but has no effect of its own, such as `inherit` or `auto`. */
export type CssValue = string | number | boolean | null
/** The range is not empty, and has no white space at either end. */
export type ValueParser<Result = CssValue> = (css: string, start: number, end: number) => Result | undefined

/** Returns a parser for keywords. Each key of `groups` lists the keywords that have its value. */
export function createKeywordParser(groups: Record<string, CssValue>): ValueParser {
  const trie = new KeywordTrie(
    Object.entries(groups).flatMap(([keywords, value]) =>
      keywords.split(' ').map((keyword): [string, CssValue] => [keyword, value]),
    ),
  )
  return (css, start, end) => trie.findEntry(css, start, end)
}

export function createTextParser<Result>(parse: (text: string) => Result | undefined): ValueParser<Result> {
  return (css, start, end) => parse(sliceValue(css, start, end))
}

function parseText(parse: ValueParser, text: string): CssValue | undefined {
  return parse(text, 0, text.length)
}

function endsWithFunction(css: string, end: number): boolean {
  return getCharCode(css, end - 1) === CharCode.RightParenthesis
}

function splitComponents(text: string): string[] {
  return text.includes(' ') ? splitList(text, ' ') : [text]
}

const parseDisplayKeyword = createKeywordParser({
  none: 'none',
  'inline contents ruby ruby-text math': 'inline',
  'inline-block -webkit-inline-box': 'inline-block',
  'block flow flow-root -webkit-box table table-row table-row-group table-header-group table-footer-group':
    'block',
  'table-caption table-column table-column-group': 'block',
  'list-item': 'list-item',
  'table-cell': 'table-cell',
  'inline-table': 'inline-table',
  'flex -webkit-flex': 'flex',
  'inline-flex -webkit-inline-flex': 'inline-flex',
  grid: 'grid',
  'inline-grid': 'inline-grid',
})

export function parseDisplay(css: string, start: number, end: number): CssValue | undefined {
  return parseDisplayKeyword(css, start, end) ?? parseDisplayKeywords(sliceValue(css, start, end).split(' '))
}

function parseDisplayKeywords(keywords: string[]): CssValue | undefined {
  const outer = keywords.find((keyword) => keyword === 'block' || keyword === 'inline')
  const inner = keywords.find((keyword) => /^(?:flow|flow-root|table|flex|grid|ruby|math)$/.test(keyword))
  const isListItem = keywords.includes('list-item') && (inner ?? 'flow').startsWith('flow')
  if (keywords.length !== [outer, inner, isListItem].filter(Boolean).length) return undefined
  if (outer !== 'inline')
    return isListItem ? 'list-item' : inner === 'flex' || inner === 'grid' ? inner : 'block'
  return inner === 'flow-root'
    ? 'inline-block'
    : (parseText(parseDisplayKeyword, `inline-${inner}`) ?? 'inline')
}

const parseWeightKeyword = createKeywordParser({ 'bold bolder': true, 'normal lighter': false })
const MIN_BOLD_WEIGHT = 600

export function parseIsBold(css: string, start: number, end: number): CssValue | undefined {
  const isBold = parseWeightKeyword(css, start, end)
  if (isBold !== undefined) return isBold
  const weight = parseLength(css, start, end)
  if (weight !== undefined && endsWithFunction(css, end)) return null
  const isValid = weight && weight >= 1 && weight <= 1000 && getCharCode(css, end - 1) <= CharCode.Digit9
  return isValid && css[end - 1] !== '%' ? weight >= MIN_BOLD_WEIGHT : undefined
}

const parseStyleKeyword = createKeywordParser({ normal: false, 'italic oblique': true })

export function parseIsItalic(css: string, start: number, end: number): CssValue | undefined {
  return (
    parseStyleKeyword(css, start, end) ??
    (/^oblique -?[\d.]+deg$/.test(sliceValue(css, start, end)) || undefined)
  )
}

const parseSizeKeyword = createKeywordParser({
  'xx-small': 9,
  'x-small': 10,
  small: 13,
  medium: ROOT_FONT_SIZE,
  large: 18,
  'x-large': 24,
  'xx-large': 32,
  'xxx-large -webkit-xxx-large': 48,
  smaller: -ROOT_FONT_SIZE / 1.2,
  larger: -ROOT_FONT_SIZE * 1.2,
  math: -ROOT_FONT_SIZE,
})

const SIGNED_FONT_UNITS = { em: -FONT_UNITS.em, percent: -FONT_UNITS.percent }

/** Returns pixels, negated if the size is relative to the inherited one. */
export function parseFontSize(css: string, start: number, end: number): CssValue | undefined {
  const pixels = parseLength(css, start, end, SIGNED_FONT_UNITS)
  if (pixels === undefined) return parseSizeKeyword(css, start, end)
  if (!endsWithFunction(css, end))
    return pixels && css[start] === '-' ? undefined : (pixels ?? ROOT_FONT_SIZE)
  const result = parseLength(css, start, end, FONT_UNITS) ?? -1
  return result < 0 ? ROOT_FONT_SIZE : result
}

/** Returns the first family. */
export function parseFontFamily(text: string): string | undefined {
  const family = text.slice(0, findDelimiter(text, 0, ',')).trimEnd()
  return isQuoted(family) || /^(?!\d)[\w\x80-\uffff \\-]+$/.test(family) ? unquote(family) : undefined
}

const FONT_PREFIX =
  /^(?:normal|italic|oblique|-?[\d.]+deg|small-caps|bold|bolder|lighter|[1-9]\d*|[a-z-]*(?:condensed|expanded))$/
const SYSTEM_FONT = /^(?:caption|icon|menu|message-box|small-caption|status-bar)$/

/** Returns whether the font is bold, whether it is italic, its size and its family. */
export function parseFont(text: string): CssValue[] | undefined {
  if (SYSTEM_FONT.test(text)) return [false, false, ROOT_FONT_SIZE, text]
  const components = splitComponents(text.includes('/') ? text.replace(/ ?\/ ?/, '/') : text)
  const sizeIndex = components.findIndex((component) => !FONT_PREFIX.test(component))
  if (sizeIndex < 0) return undefined
  const prefixes = components.slice(0, sizeIndex)
  const size = parseText(parseFontSize, splitList(components[sizeIndex]!, '/')[0]!)
  const family = parseFontFamily(components.slice(sizeIndex + 1).join(' '))
  if (size === undefined || family === undefined) return undefined
  const hasPrefix = (parse: ValueParser): boolean => prefixes.some((prefix) => parseText(parse, prefix))
  return [hasPrefix(parseIsBold), hasPrefix(parseIsItalic), size, family]
}

const COLOR =
  /^(?:[a-z]+|#(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})|(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color(?:-mix)?|light-dark)\(.*)$/
const BACKGROUND_KEYWORD =
  /^(?:none|repeat|space|round|scroll|fixed|local|left|right|top|bottom|center|auto|cover|contain|text)$/

/** Accepts any name: the reader that uses a color looks the name up. */
export function parseColor(text: string): string | undefined {
  return COLOR.test(text) && text !== 'none' ? text : undefined
}

const parseColorKeyword = createKeywordParser({ transparent: true, currentcolor: null })
/** A zero alpha, in hexadecimal digits, after a slash, or as the fourth argument. */
const TRANSPARENT_COLOR =
  /#(?:[\da-f]{3}0|[\da-f]{6}00)|[a-z]+\((?:[^()/,]*\/|(?:[^()/,]*,){3}) *(?:0*\.)?0+%? *\)/iy
const [SHORT_HEX_LENGTH, LONG_HEX_LENGTH] = ['#rgb'.length, '#rrggbb'.length]

/** Any other value is presumed to be a valid, visible color. */
export function parseIsColorTransparent(css: string, start: number, end: number): CssValue {
  const keywordValue = parseColorKeyword(css, start, end)
  if (keywordValue !== undefined) return keywordValue
  if (end - start === SHORT_HEX_LENGTH || end - start === LONG_HEX_LENGTH) return false
  TRANSPARENT_COLOR.lastIndex = start
  return TRANSPARENT_COLOR.test(css) && TRANSPARENT_COLOR.lastIndex === end
}

export function parseHasImage(text: string): boolean {
  return text.includes('url(')
}

/** Returns the color, and whether there is an image. */
export function parseBackground(text: string): CssValue[] {
  const color = splitComponents(text).findLast((part) => COLOR.test(part) && !BACKGROUND_KEYWORD.test(part))
  return [color ?? 'transparent', parseHasImage(text)]
}

const DECORATION_LINES =
  /^(?:none|(?:(?:underline|overline|line-through|blink|(?:spelling|grammar)-error)(?: |$)){1,6})$/

export function parseDecorationLine(text: string): string | undefined {
  return DECORATION_LINES.test(text) ? text : undefined
}

export function parseDecoration(text: string): string | undefined {
  let lines = ''
  for (const part of splitComponents(text)) {
    if (DECORATION_LINES.test(part)) lines = lines === '' ? part : `${lines} ${part}`
    else if (!COLOR.test(part) && part !== 'from-font' && parseLengthText(part) === undefined)
      return undefined
  }
  return parseDecorationLine(lines || 'none')
}

/** Returns whether line breaks are preserved. */
export const parseWhiteSpaceCollapse = createKeywordParser({
  collapse: false,
  'preserve preserve-breaks break-spaces': true,
})
const parseWhiteSpaceKeyword = createKeywordParser({
  'normal nowrap wrap': false,
  'pre pre-wrap pre-line': true,
})

export function parseWhiteSpace(css: string, start: number, end: number): CssValue | undefined {
  return (
    parseWhiteSpaceKeyword(css, start, end) ??
    parseText(parseWhiteSpaceCollapse, sliceValue(css, start, end).replace(/^(?:no)?wrap | (?:no)?wrap$/, ''))
  )
}

const parseAlignKeyword = createKeywordParser({
  super: ROOT_FONT_SIZE,
  sub: -ROOT_FONT_SIZE,
  'baseline top middle bottom text-top text-bottom -webkit-baseline-middle': 0,
})
/** A percentage refers to the line height. */
const LINE_UNITS = { em: 14, percent: 0.17 }

/** Returns the shift above the baseline, in pixels. */
export function parseVerticalAlign(css: string, start: number, end: number): CssValue | undefined {
  return parseAlignKeyword(css, start, end) ?? parseLength(css, start, end, LINE_UNITS)
}

const parseAuto = createKeywordParser({ auto: null })

export function parseMargin(css: string, start: number, end: number): CssValue | undefined {
  const pixels = parseLength(css, start, end)
  return pixels === undefined ? parseAuto(css, start, end) : pixels
}

/** Parses `top`, `right`, `bottom` or `left`. */
export function parseInset(css: string, start: number, end: number): CssValue | undefined {
  return isUnitless(css, start, end) ? undefined : parseMargin(css, start, end)
}

export function parsePadding(css: string, start: number, end: number): CssValue | undefined {
  const pixels = parseLength(css, start, end)
  if (!pixels || pixels > 0) return pixels
  return endsWithFunction(css, end) ? 0 : undefined
}

const parseIntrinsicSize = createKeywordParser({
  'auto none stretch min-content max-content fit-content fill-available': null,
  '-webkit-min-content -webkit-max-content -webkit-fit-content -webkit-fill-available': null,
})

export function parseSize(css: string, start: number, end: number): CssValue | undefined {
  const pixels = parsePadding(css, start, end)
  return pixels === undefined ? parseIntrinsicSize(css, start, end) : pixels
}

export function parseTextIndent(css: string, start: number, end: number): CssValue | undefined {
  return (
    parseLength(css, start, end) ??
    parseLengthText(sliceValue(css, start, end).replace(/ (?:hanging|each-line)/g, ''))
  )
}

export function parseIsTransparent(text: string): boolean | undefined {
  return parseLengthText(text) === undefined ? undefined : Number(text.replace('%', '')) <= 0
}

/** Parses `clip`. Returns whether the rectangle is at most one pixel wide or high. */
export function parseIsClipEmpty(text: string): boolean | undefined {
  if (!text.startsWith('rect(')) return text === 'auto' ? false : undefined
  const [top, right, bottom, left] = text
    .slice('rect('.length, -1)
    .trim()
    .split(/[ ,]+/)
    .map((side) => parseLengthText(side) ?? Number.NaN)
  return right! - left! <= 1 || bottom! - top! <= 1
}

export function parseIsClipPathEmpty(text: string): boolean {
  return /^(?:inset\( ?(?:[5-9]\d|100)% ?\)|circle\( ?0(?:px|%)? ?\))$/.test(text)
}

export function parseListStyleType(text: string): string | undefined {
  return isQuoted(text) || /^[a-z-][\w-]*$/.test(text) ? text : undefined
}

export function parseListStyle(text: string): string | undefined {
  const types = splitComponents(text).filter((part) => !/^(?:inside$|outside$|[a-z-]+\()/.test(part))
  return parseListStyleType(types.find((type) => type !== 'none') ?? types[0] ?? 'disc')
}

/** A list marker can be a string, which is case-sensitive. */
export function createMarkerParser(parse: (text: string) => string | undefined): ValueParser {
  return (css, start, end) => parse(sliceValue(css, start, end, isQuoted(css[start]!)))
}
