// Splits a cell value into the units that are compared: words, single symbols, whitespace and nested tables.

import type { Grid, GridCell } from '../../../model/grid'
import {
  createMarkNode,
  getParts,
  hasTable,
  type InlineNode,
  joinParts,
  type Mark,
  type MarkKind,
  unwrapMark,
  type Value,
} from '../../../model/value'
import { CharCode } from '../../../util/character-codes'

export interface Token {
  text: string
  /** Outermost first. */
  marks: readonly Mark[]
  table?: Grid
}

/** The marks that compact text shows under every option. */
export const DEFAULT_KINDS: ReadonlySet<MarkKind> = new Set(['sup', 'sub', 'del'])
/** The text of the token of a nested table. */
const OBJECT_REPLACEMENT = '\ufffc'
const FIRST_NON_ASCII_CODE = 0x80
let tokenPattern: RegExp | undefined

/** Scripts that are written without spaces have one token for each character. */
function getTokenPattern(): RegExp {
  tokenPattern ??= /\s+|[[\p{L}\p{N}\p{M}]--[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]]+|./gv
  return tokenPattern
}

export function tokenizeValue(value: Value, marks: readonly Mark[] = [], tokens: Token[] = []): Token[] {
  for (const part of getParts(value)) {
    if (typeof part === 'string') {
      for (const text of part.match(getTokenPattern()) ?? []) tokens.push({ text, marks })
    } else if ('table' in part) {
      tokens.push({ text: OBJECT_REPLACEMENT, marks: [], table: part.table })
    } else {
      const { value: inner, ...mark } = unwrapMark(part)
      tokenizeValue(inner, [...marks, mark], tokens)
    }
  }
  return tokens
}

/** Returns `cell` and the cells of the tables nested in it. */
export function listCellTree(cell: GridCell): GridCell[] {
  if (!hasTable(cell.value)) return [cell]
  return [
    cell,
    ...tokenizeValue(cell.value).flatMap(({ table }) => table?.rows.flat().flatMap(listCellTree) ?? []),
  ]
}

/** The inverse of `tokenizeValue`. */
export function joinTokens(tokens: readonly Token[], depth = 0): Value {
  const parts: (string | InlineNode)[] = []
  for (let start = 0, end = 1; start < tokens.length; start = end++) {
    const { text, marks, table } = tokens[start]!
    const mark = marks[depth]
    if (!mark) {
      parts.push(table ? { table } : text)
      continue
    }
    while (tokens[end]?.marks[depth]?.kind === mark.kind && tokens[end]!.marks[depth]!.href === mark.href)
      end++
    parts.push(createMarkNode(mark, joinTokens(tokens.slice(start, end), depth + 1)))
  }
  return joinParts(parts)
}

export function isWhitespace({ text }: Token): boolean {
  const code = text.charCodeAt(0)
  return !(code > CharCode.Space && code < FIRST_NON_ASCII_CODE) && (text === ' ' || text.trim() === '')
}

export const isLineBreak = ({ text }: Token): boolean => text.includes('\n')
export const getTokensText = (tokens: readonly Token[]): string => tokens.map(({ text }) => text).join('')

/** Identifies a set of marks, whatever their order. */
export function getMarksKey(marks: readonly Mark[]): string {
  if (marks.length === 0) return ''
  return marks
    .map(({ kind, href = '' }) => kind + href)
    .sort()
    .join('\0')
}

/** Serializes `tokens` for comparison. It is independent of where words are split, and of the marks on whitespace. */
export function getSignature(tokens: readonly Token[]): string {
  let [signature, previousKey] = ['', '']
  for (const token of tokens) {
    const key = isWhitespace(token) ? previousKey : getMarksKey(token.marks)
    signature += key === previousKey ? token.text : `\0${key}\0${token.text}`
    previousKey = key
  }
  return signature
}

export function keepMarks<Item extends Token>(token: Item, kinds: ReadonlySet<MarkKind>): Item {
  return token.marks.length === 0 || token.marks.every(({ kind }) => kinds.has(kind))
    ? token
    : { ...token, marks: token.marks.filter(({ kind }) => kinds.has(kind)) }
}
