// Parses a list of CSS declarations into the longhands that affect the rendered content. Invalid declarations are
// dropped, so that an earlier one stays in force. Names, keywords and lengths are read in place, without substrings.

import { CharCode } from '../../../util/character-codes'
import { getCharCode, getLength, sliceText } from '../../../util/strings'
import { KeywordTrie, State } from './keywords'
import {
  INHERITED_LONGHANDS,
  INITIAL_VALUES,
  LONGHAND_COUNT,
  Longhand,
  PROPERTIES,
  type Property,
} from './properties'
import {
  BACKSLASH,
  decodeEscapes,
  findDelimiter,
  isQuoted,
  removeComments,
  skipSpace,
  splitImportance,
} from './syntax'
import type { CssValue } from './values'
import type { Variables } from './variables'

export interface Declaration {
  longhand: Longhand
  value: CssValue
  isImportant: boolean
}

/** Among the declarations of one longhand, keeps the last important one, or else the last one. */
export class DeclarationBlock {
  /** By `Longhand`. Both an undeclared value and `null` are `undefined`. */
  readonly values: (CssValue | undefined)[] = Array.from({ length: LONGHAND_COUNT }, () => undefined)
  /** The number of declared longhands. */
  size = 0
  /** Whether a longhand before `Longhand.Color` is declared. */
  affectsLayout = false
  /** Whether a value depends on custom properties. */
  usesVariables = false
  private readonly longhands = new Uint8Array(LONGHAND_COUNT)
  private readonly priorities = new Uint8Array(LONGHAND_COUNT)

  add(longhand: Longhand, value: CssValue, isImportant: boolean): void {
    const priority = this.priorities[longhand]
    if (priority === Priority.Undeclared) this.longhands[this.size++] = longhand
    else if (priority === Priority.Important && !isImportant) return
    this.priorities[longhand] = isImportant ? Priority.Important : Priority.Normal
    this.values[longhand] = value ?? undefined
    if (longhand < Longhand.Color) this.affectsLayout = true
  }

  clear(): void {
    this.affectsLayout = this.usesVariables = false
    while (this.size > 0) {
      const longhand = this.longhands[--this.size]!
      this.priorities[longhand] = Priority.Undeclared
      this.values[longhand] = undefined
    }
  }

  toArray(): Declaration[] {
    const declarations: Declaration[] = []
    for (let index = 0; index < this.size; index++) {
      const longhand = this.longhands[index]!
      const isImportant = this.priorities[longhand] === Priority.Important
      declarations.push({ longhand, value: this.values[longhand] ?? null, isImportant })
    }
    return declarations
  }
}

enum Priority {
  Undeclared,
  Normal,
  Important,
}

const PROPERTY_NAMES = new KeywordTrie([...PROPERTIES])
/** Up to a match, every semicolon ends a declaration, and values need no decoding. `rgb(0, 0, 0)` has no match. */
const COMPLEX_SYNTAX = /["'[{\\/!]|\((?![\d ,.%]*\))/g
/** A value with one of these functions is valid, whatever else it contains. */
const SUBSTITUTION_FUNCTION = /(?<![\w-])(?:var|env|attr|if)\(/i
const VARIABLE_REFERENCE = /(?<![\w-])var\(/i
/** A value that cannot be evaluated is treated like this keyword, whose result is not computed either. */
const UNKNOWN = 'revert-layer'
/** A font size that is presumed not to be zero. */
const UNKNOWN_FONT_SIZE = 'unknown'
const WIDE_KEYWORDS = new KeywordTrie(
  ['inherit', 'initial', 'unset', 'revert', UNKNOWN].map((keyword) => [keyword, keyword]),
)

const sharedBlock = new DeclarationBlock()

export function parseDeclarations(css: string, variables?: Variables): Declaration[] {
  return parseBlock(css, variables).toArray()
}

/** The next call overwrites the result. Without `variables`, a value with `var()` is unknown. */
export function parseBlock(text: string, variables?: Variables): DeclarationBlock {
  sharedBlock.clear()
  let css = text
  let complexOffset = findComplexSyntax(css, 0)
  if (complexOffset < getLength(css)) {
    css = removeComments(text)
    if (css !== text) complexOffset = -1
  }
  const length = getLength(css)
  for (let start = 0, end = 0; start < length; start = end + 1) {
    if (complexOffset < start) complexOffset = findComplexSyntax(css, start)
    let offset = start
    let code = getCharCode(css, offset)
    while (code <= CharCode.Space && ++offset < length) code = getCharCode(css, offset)
    // The trie rejects most other properties within two characters.
    let state: number = State.Start
    while (code > CharCode.Space && code !== CharCode.Colon) {
      state = PROPERTY_NAMES.getNextState(state, code)
      if (state === State.Dead || ++offset === length) break
      code = getCharCode(css, offset)
    }
    end = String.prototype.indexOf.call(css, ';', offset)
    if (end < 0) end = length
    const isComplex = complexOffset < end
    if (isComplex) end = findDelimiter(css, complexOffset, ';')
    let property = PROPERTY_NAMES.entries[state]
    if (code === BACKSLASH) {
      const name = css.slice(start, end).split(':', 1)[0]!
      property = PROPERTIES.get(decodeEscapes(name).trim().toLowerCase())
      offset = start + name.length
    }
    if (property === undefined) continue
    if (code !== CharCode.Colon) {
      offset = skipSpace(css, offset, end)
      if (offset === end || getCharCode(css, offset) !== CharCode.Colon) continue
    }
    if (isComplex) addComplexValue(property, sliceText(css, offset + 1, end), variables)
    else addValue(property, css, offset + 1, end, false)
  }
  return sharedBlock
}

function findComplexSyntax(css: string, start: number): number {
  COMPLEX_SYNTAX.lastIndex = start
  return COMPLEX_SYNTAX.test(css) ? COMPLEX_SYNTAX.lastIndex - 1 : getLength(css)
}

function addComplexValue(property: Property, rawValue: string, variables: Variables | undefined): void {
  const parts = splitImportance(rawValue)
  if (parts === undefined) return
  const { value, isImportant } = parts
  const longhand = property.longhands[0]
  // The strings and functions of `content` are parsed when it is used.
  const isContent = longhand === Longhand.Content
  let text = isContent || isQuoted(value) ? value : decodeEscapes(value)
  // Many sheets set every color with `var()`, and few set a transparent one.
  const hasReference = longhand !== Longhand.Color && text.includes('(') && VARIABLE_REFERENCE.test(text)
  if (hasReference) {
    sharedBlock.usesVariables = true
    // A sheet that was not fetched may define a missing variable.
    text = variables?.substitute(text) ?? UNKNOWN
  }
  if (!isContent && text.includes('(') && SUBSTITUTION_FUNCTION.test(text)) text = UNKNOWN
  if (!addValue(property, text, 0, text.length, isImportant) && hasReference)
    addWideKeyword(property, 'unset', isImportant)
}

function addWideKeyword({ longhands }: Property, keyword: string, isImportant: boolean): void {
  for (const longhand of longhands)
    sharedBlock.add(longhand, resolveWideKeyword(longhand, keyword), isImportant)
}

/** Returns false if the value is invalid. */
function addValue(
  property: Property,
  css: string,
  valueStart: number,
  valueEnd: number,
  isImportant: boolean,
): boolean {
  const start = skipSpace(css, valueStart, valueEnd)
  if (start === valueEnd) return false
  let end = valueEnd
  while (getCharCode(css, end - 1) <= CharCode.Space) end--
  const keyword = WIDE_KEYWORDS.findEntry(css, start, end)
  if (keyword !== undefined) {
    addWideKeyword(property, keyword, isImportant)
    return true
  }
  const { longhands, parse } = property
  const values = parse(css, start, end)
  if (values === undefined) return false
  const isList = typeof values === 'object' && values !== null
  for (let index = 0; index < longhands.length; index++)
    sharedBlock.add(longhands[index]!, isList ? values[index]! : values, isImportant)
  return true
}

function resolveWideKeyword(longhand: Longhand, keyword: string): CssValue {
  // An unknown value may override an inherited value that hides the text.
  const mayShowText = keyword === UNKNOWN && (longhand === Longhand.Visibility || longhand === Longhand.Color)
  if (keyword === 'initial' || mayShowText)
    return INHERITED_LONGHANDS.get(longhand) ?? INITIAL_VALUES.get(longhand) ?? null
  if (keyword === UNKNOWN && longhand === Longhand.FontSize) return UNKNOWN_FONT_SIZE
  if (keyword === UNKNOWN && longhand >= Longhand.Animation && longhand < Longhand.Content) return true
  return keyword === 'unset' ? (INITIAL_VALUES.get(longhand) ?? null) : null
}
