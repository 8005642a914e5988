// Serializes a value as one field of grid text. Text is escaped only where the parser would treat it as syntax.

import type { Grid } from '../../model/grid'
import { type InlineNode, type MarkKind, unwrapMark, type Value } from '../../model/value'
import { CharCode, createAsciiSet, isSpace } from '../../util/character-codes'
import { CONTROL_RANGES, toUnicodeEscape } from '../../util/control-characters'
import { getCharCode, getLastCharCode, getLength } from '../../util/strings'
import {
  BARE_SUPERSCRIPT,
  CELL_PREFIX,
  CLOSING_DELIMITERS,
  ESCAPE_SEQUENCE,
  formatTableReference,
  OPENING_DELIMITERS,
  SLOT_FIELD,
} from './syntax'

const NEEDS_ESCAPE = new RegExp(
  String.raw`\\(?=${ESCAPE_SEQUENCE}|[\n\r${CONTROL_RANGES}]|\s?$)|[|\n\r${CONTROL_RANGES}]|_(?=\{)|\^(?=\{|${BARE_SUPERSCRIPT})|~(?=~)|<(?=/?[bi]>)|\](?=\()|\[(?=table \d+\])`,
  'g',
)
/** `NEEDS_ESCAPE` for text next to or inside a node, where more characters are syntax, depending on the node. */
const NEEDS_ESCAPE_IN_PARTS = new RegExp(`(${NEEDS_ESCAPE.source}|^~|[~^]$)|[}[\\]]`, 'g')

const BARE_SUPERSCRIPT_TEXT = new RegExp(`^(?:${BARE_SUPERSCRIPT})$`)

/** Text without these characters needs no escape inside a field. */
const SPECIAL_CHARACTER = new RegExp(String.raw`[\\|\n\r~{}<[\]^${CONTROL_RANGES}]`)
const SPECIAL_START = createAsciiSet('!{<^~')
/** The bits of a character's class in a field. */
enum FieldClass {
  Special = 1,
  SpecialAtEdge = 2,
}
const ASCII_CLASSES = Uint8Array.from({ length: CharCode.MaxAscii + 1 }, (_, code) => {
  if (SPECIAL_CHARACTER.test(String.fromCharCode(code))) return FieldClass.Special
  return isSpace(code) || code === CharCode.ExclamationMark ? FieldClass.SpecialAtEdge : 0
})
/** Up to this length, a loop is faster than a call of a regular expression. */
const MAX_SHORT_FIELD_LENGTH = 12
const NEEDS_ESCAPE_IN_HREF = new RegExp(String.raw`[\\|)\n\r${CONTROL_RANGES}]`, 'g')

/** Appends nested tables to `nestedTables`. The returned field references them by number. */
export function serializeField(value: Value, nestedTables: Grid[]): string {
  if (typeof value === 'string' && (value === '' || isPlainField(value))) return value
  const field =
    typeof value === 'string'
      ? value.replace(NEEDS_ESCAPE, escapeCharacter)
      : serializeParts(value, nestedTables)
  return field === '' ? field : escapeEdges(field)
}

/** Fast path: a field that needs no escape at any position, which applies to nearly every cell. */
function isPlainField(text: string): boolean {
  const lastIndex = getLength(text) - 1
  const firstCode = getCharCode(text, 0)
  const lastCode = getCharCode(text, lastIndex)
  let allCodes = firstCode | lastCode
  if (allCodes > CharCode.MaxAscii) {
    if (
      firstCode === CharCode.ExclamationMark ||
      isTrimmedCharacter(firstCode) ||
      isTrimmedCharacter(lastCode)
    )
      return false
  } else if ((ASCII_CLASSES[firstCode]! | ASCII_CLASSES[lastCode]!) !== 0) {
    return false
  } else if (lastIndex < MAX_SHORT_FIELD_LENGTH) {
    let classes = 0
    for (let index = 1; index < lastIndex; index++) {
      const code = getCharCode(text, index)
      allCodes |= code
      classes |= ASCII_CLASSES[code & CharCode.MaxAscii]!
    }
    if (allCodes <= CharCode.MaxAscii) return (classes & FieldClass.Special) === 0
  }
  return !SPECIAL_CHARACTER.test(text)
}

/** Escapes a start that is a slot marker or a cell prefix, and whitespace that the parser would trim. */
function escapeEdges(text: string): string {
  const firstCode = getCharCode(text, 0)
  const hasSpecialStart = firstCode <= CharCode.MaxAscii && SPECIAL_START[firstCode] === 1
  const field =
    hasSpecialStart && (SLOT_FIELD.test(text) || CELL_PREFIX.exec(text)![0] !== '') ? `\\${text}` : text
  return isTrimmedCharacter(firstCode) || isTrimmedCharacter(getLastCharCode(text))
    ? field.replace(/^\s|\s$/g, toUnicodeEscape)
    : field
}

function isTrimmedCharacter(code: number): boolean {
  return isSpace(code) || code === CharCode.ByteOrderMark
}

function serializeParts(value: Value, nestedTables: Grid[], parentKind?: MarkKind, isInLink = false): string {
  if (typeof value === 'string') {
    if (!SPECIAL_CHARACTER.test(value)) return value
    return value.replace(NEEDS_ESCAPE_IN_PARTS, (character, unconditionalMatch) => {
      const isDelimiter = character === '}' ? parentKind === 'sup' || parentKind === 'sub' : isInLink
      return unconditionalMatch || isDelimiter ? escapeCharacter(character) : character
    })
  }
  let field = ''
  let isAfterTable = false
  for (let index = 0; index < value.length; index++) {
    const part = value[index]!
    if (typeof part === 'string') {
      const text = serializeParts(part, nestedTables, parentKind, isInLink)
      field += isAfterTable ? text.replace(/^[(:]/, toUnicodeEscape) : text
    } else if ('table' in part) {
      field += formatTableReference(nestedTables.push(part.table))
    } else if (
      'sup' in part &&
      !parentKind &&
      !isInLink &&
      field !== '' &&
      canOmitBraces(part.sup, value[index + 1])
    ) {
      field += `^${part.sup}`
    } else {
      const { kind, href, value: inner } = unwrapMark(part)
      // The parser recognizes a link only at its end, so inside a link `parentKind` remains the enclosing mark.
      const text = serializeParts(
        inner,
        nestedTables,
        kind === 'a' ? parentKind : kind,
        isInLink || kind === 'a',
      )
      // Strike-through has identical opening and closing delimiters, so it cannot be nested directly in itself.
      field +=
        kind === 'del' && parentKind === 'del'
          ? text
          : OPENING_DELIMITERS[kind] + text + CLOSING_DELIMITERS[kind]
      if (href !== undefined) field += `${href.replace(NEEDS_ESCAPE_IN_HREF, escapeCharacter)})`
    }
    isAfterTable = typeof part !== 'string' && 'table' in part
  }
  return field
}

/** A superscript without braces must be followed by optional punctuation, then a space or the end of the field. */
function canOmitBraces(script: Value, next: string | InlineNode = ''): boolean {
  return (
    typeof script === 'string' &&
    BARE_SUPERSCRIPT_TEXT.test(script) &&
    typeof next === 'string' &&
    /^[.,;:)]?(?:\s|$)/.test(next)
  )
}

function escapeCharacter(character: string): string {
  if (character === '\n') return '\\n'
  return character < ' ' || character > '~' ? toUnicodeEscape(character) : `\\${character}`
}
