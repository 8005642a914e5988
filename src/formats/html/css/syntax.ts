// Splits CSS text at delimiters outside strings, comments, escapes and brackets, without creating tokens.
// https://www.w3.org/TR/css-syntax-3/
//
// Libraries were measured on 374 kB of real sheets with Node 26. The parsers of css-tree 3.2 and postcss 8.5 read
// under 5 MB/s, take 53 and 26 ms to import, and add 13 kB gzipped each. The tokenizers of css-tree and csstools
// read 26 and 12 MB/s and leave the grammar to the caller. Inline styles are most of a Word or EDGAR table, so any
// of them would dominate the time to read it.

import { CharCode, createAsciiSet } from '../../../util/character-codes'
import { getCharCode, getLength, sliceText } from '../../../util/strings'

const IDENTIFIER_ESCAPE = String.raw`\\(?:[\da-fA-F]{6}[ \t\n]?|[\da-fA-F]{1,5}(?:[ \t\n]|(?![\da-fA-F \t\n]))|[^\n\da-fA-F])`
/** The source of a pattern for a CSS identifier. The bound on its length bounds the backtracking stack. */
export const IDENTIFIER = String.raw`(?:--|-?(?:[a-zA-Z_\x80-\uffff]|${IDENTIFIER_ESCAPE}))(?:[\w\x80-\uffff-]|${IDENTIFIER_ESCAPE}){0,1000}`

const ESCAPE_SEQUENCE = /\\(?:([\da-f]{1,6})[ \t\n]?|\n|(.))/gis
const NEEDS_NORMALIZATION = /[A-Z\t\n\f\r]| {2}/
const HAS_COLLAPSIBLE_SPACE = /[\t\n\f\r]| {2}/
const LEFT_PARENTHESIS = 0x28
export const BACKSLASH = 0x5c
const IMPORTANT = /^![\t\n\f\r ]*important[\t\n\f\r ]*$/i
const MAX_CODE_POINT = 0x10ffff
const CLOSING_BRACKETS: Record<string, string> = { '(': ')', '[': ']', '{': '}' }
const UNQUOTED_URL = /(?<=(?<![\w-])url)\((?![ \t\n\r\f]*["'])/iy

/** Has 1 for each character that can be a delimiter, or can open or close a token that contains delimiters. */
const IS_SIGNIFICANT = createAsciiSet(' !,;"\'\\/()[]{}')
/** For each terminator, the characters that end or escape the content of its literal. */
const LITERAL_ENDS = new Map([
  ['"', /["\\\n\r]/g],
  ["'", /['\\\n\r]/g],
  [')', /[)\\]/g],
])
const PLAIN_STRING = String.raw`"[^"\\\n\r]*"|'[^'\\\n\r]*'`
/** Brackets without nesting. In `url(a"b)` the quote starts no string, so a string must be first in parentheses. */
const PLAIN_GROUP = String.raw`\((?:${PLAIN_STRING})?[^"'\\()[\]{}]*\)|\[[^"'\\()[\]{}]*(?:${PLAIN_STRING})?\]`
/** Returns a pattern for a run of tokens that cannot end a prelude or a block. It always matches, and never backtracks. */
const createSkipPattern = (delimiters: string): RegExp =>
  new RegExp(String.raw`(?:[^"'\\()[\]{}${delimiters}]+|${PLAIN_STRING}|${PLAIN_GROUP}){0,100}`, 'y')
const SKIPPABLE_IN_BLOCK = createSkipPattern('')
const SKIPPABLE_IN_PRELUDE = createSkipPattern(';')
const SKIPPABLE_IN_LIST = createSkipPattern(',')
/** Has no comment, and ends outside strings and URLs. */
const SKIPPABLE_BEFORE_COMMENT = new RegExp(
  String.raw`(?:[^"'\\/(]+|${PLAIN_STRING}|\([^"'\\/()]*\)|/(?!\*)){0,100}`,
  'y',
)

/** Returns the offset of the first character from `start` that is not white space, or `end`. */
export function skipSpace(css: string, start: number, end: number): number {
  let offset = start
  while (offset < end && getCharCode(css, offset) <= CharCode.Space) offset++
  return offset
}

/** Returns the end of the component of a value that is at `start`: the next white space outside parentheses. */
export function findComponentEnd(css: string, start: number, end: number): number {
  let depth = 0
  for (let offset = start; offset < end; offset++) {
    const code = getCharCode(css, offset)
    if (code > CharCode.RightParenthesis) continue
    if (code === LEFT_PARENTHESIS) depth++
    else if (code === CharCode.RightParenthesis) depth--
    else if (code <= CharCode.Space && depth <= 0) return offset
  }
  return end
}

/** Returns a range of `css` with single spaces, and in lowercase unless `keepsCase`. */
export function sliceValue(css: string, start: number, end: number, keepsCase = false): string {
  const text = sliceText(css, start, end)
  if (!NEEDS_NORMALIZATION.test(text)) return text
  const folded = keepsCase ? text : text.toLowerCase()
  return HAS_COLLAPSIBLE_SPACE.test(folded) ? folded.replace(/[\t\n\f\r ]+/g, ' ') : folded
}

/** Returns the offset after the first unescaped `terminator` from `start`. A line break also ends a string. */
function skipLiteral(css: string, start: number, terminator: string): number {
  const pattern = LITERAL_ENDS.get(terminator)!
  for (pattern.lastIndex = start; pattern.test(css);) {
    const end = pattern.lastIndex
    if (getCharCode(css, end - 1) !== BACKSLASH) return css.startsWith(terminator, end - 1) ? end : end - 1
    pattern.lastIndex += css.startsWith('\r\n', end) ? 2 : 1
  }
  return css.length
}

/** Returns the end of the string, comment, escape or unquoted URL at `start`, or `start` if there is none. */
function skipOpaqueToken(css: string, start: number): number {
  const code = getCharCode(css, start)
  if (code === CharCode.DoubleQuote) return skipLiteral(css, start + 1, '"')
  if (code === CharCode.SingleQuote) return skipLiteral(css, start + 1, "'")
  if (code === BACKSLASH) return start + 2
  if (code === CharCode.Slash && css.startsWith('*', start + 1)) {
    const end = css.indexOf('*/', start + 2)
    return end < 0 ? css.length : end + 2
  }
  if (code !== LEFT_PARENTHESIS) return start
  UNQUOTED_URL.lastIndex = start
  return UNQUOTED_URL.test(css) ? skipLiteral(css, start + 1, ')') : start
}

/**
 * Returns the offset of the first of one or two `delimiters` at or after `start` that is outside every string, comment and
 * bracket, or the length of `css`. For long text, pass a `skipPattern` from `createSkipPattern`.
 */
export function findDelimiter(css: string, start: number, delimiters: string, skipPattern?: RegExp): number {
  let expectedBrackets: string[] | undefined
  const length = getLength(css)
  const firstDelimiter = getCharCode(delimiters, 0)
  const lastDelimiter = getCharCode(delimiters, getLength(delimiters) - 1)
  for (let offset = start; offset < length; offset++) {
    if (skipPattern !== undefined) {
      skipPattern.lastIndex = offset
      skipPattern.test(css)
      offset = skipPattern.lastIndex
      if (offset === length) break
    }
    const code = getCharCode(css, offset)
    if (code > CharCode.MaxAscii || IS_SIGNIFICANT[code] === 0) continue
    if ((code === firstDelimiter || code === lastDelimiter) && !expectedBrackets?.length) return offset
    if (code === CharCode.Space || code === CharCode.Semicolon) continue
    const character = String.fromCharCode(code)
    const end = skipOpaqueToken(css, offset)
    if (end > offset) offset = end - 1
    else if (character === '(' || character === '[' || character === '{') {
      expectedBrackets ??= []
      expectedBrackets.push(CLOSING_BRACKETS[character]!)
    } else if (character === expectedBrackets?.at(-1)) expectedBrackets.pop()
  }
  return length
}

/** Returns the offset of the `;` or `{` that ends the prelude of a rule. */
export function findPreludeEnd(css: string, start: number): number {
  return findDelimiter(css, start, ';{', SKIPPABLE_IN_PRELUDE)
}

/** Returns the offset of the `}` that ends the block whose content is at `start`. */
export function findBlockEnd(css: string, start: number): number {
  return findDelimiter(css, start, '}', SKIPPABLE_IN_BLOCK)
}

/** Returns the offset of the `,` that ends the selector at `start`. */
export function findSelectorEnd(css: string, start: number): number {
  return findDelimiter(css, start, ',', SKIPPABLE_IN_LIST)
}

/** Splits `css` at each top-level `delimiter`, and trims the parts. */
export function splitList(css: string, delimiter: ',' | ' ' | '/'): string[] {
  const parts: string[] = []
  for (let start = 0, end = 0; start <= css.length; start = end + 1) {
    end = findDelimiter(css, start, delimiter)
    parts.push(css.slice(start, end).trim())
  }
  return parts
}

/** Removes comments. One between two names becomes a space, so that the names stay separate. */
export function removeComments(css: string): string {
  let result = ''
  let copiedEnd = 0
  let commentStart = String.prototype.indexOf.call(css, '/*')
  for (let offset = 0; commentStart >= 0;) {
    SKIPPABLE_BEFORE_COMMENT.lastIndex = offset
    SKIPPABLE_BEFORE_COMMENT.test(css)
    offset = SKIPPABLE_BEFORE_COMMENT.lastIndex
    if (offset === css.length) break
    const end = skipOpaqueToken(css, offset)
    if (end > offset && css[offset] === '/') {
      const separatesNames = /^[\w%-]{2}$/.test(css.charAt(offset - 1) + css.charAt(end))
      result += css.slice(copiedEnd, offset) + (separatesNames ? ' ' : '')
      copiedEnd = end
    }
    offset = Math.max(end, offset + 1)
    if (offset > commentStart) commentStart = css.indexOf('/*', offset)
  }
  return copiedEnd === 0 ? css : result + css.slice(copiedEnd)
}

export function decodeEscapes(text: string): string {
  if (!text.includes('\\')) return text
  return text.replace(ESCAPE_SEQUENCE, (_, hexDigits: string | undefined, character = '') => {
    if (hexDigits === undefined) return character
    const codePoint = Number.parseInt(hexDigits, 16)
    return codePoint === 0 || codePoint > MAX_CODE_POINT ? '\ufffd' : String.fromCodePoint(codePoint)
  })
}

export function isQuoted(value: string): boolean {
  const code = value === '' ? CharCode.Null : getCharCode(value, 0)
  return code === CharCode.DoubleQuote || code === CharCode.SingleQuote
}

/** Returns the value of a CSS string or identifier. */
export function unquote(text: string): string {
  return decodeEscapes(isQuoted(text) ? text.slice(1, text.endsWith(text[0]!) ? -1 : undefined) : text)
}

/** Separates `!important` from the text after a colon. Returns undefined if that has any other `!`. */
export function splitImportance(text: string): { value: string; isImportant: boolean } | undefined {
  const end = text.includes('!') ? findDelimiter(text, 0, '!') : text.length
  const isImportant = end < text.length
  if (isImportant && !IMPORTANT.test(text.slice(end))) return undefined
  return { value: text.slice(0, end).trim(), isImportant }
}
