// Parses one field of grid text into a value. An opening delimiter that is never closed is literal text.

import type { Grid } from '../../model/grid'
import {
  createMarkNode,
  type InlineNode,
  joinParts,
  MARK_KINDS,
  type MarkKind,
  type Value,
} from '../../model/value'
import { createLimitError, type Limits } from '../../util/limits'
import { BARE_SUPERSCRIPT, CLOSING_DELIMITERS, ESCAPE_SEQUENCE, OPENING_DELIMITERS } from './syntax'

export interface ValueContext {
  limits: Limits
  /** The nesting depth of the table that contains the field. */
  depth: number
  parseNestedTable(tableNumber: number, depth: number): Grid
}

interface OpenMark {
  kind: MarkKind | undefined
  parts: (string | InlineNode)[]
  /** The index in `parts` of the last `[`, which may open a link, or -1. */
  bracketIndex: number
}

const MARKUP_CHARACTER = /[\\{~<\]^]/
const TOKEN = String.raw`\\(?:${ESCAPE_SEQUENCE})|[\^_]\{|\}|~~|</?[bi]>|\[table (\d+)\](?!\()|\[|\]\(|\^(${BARE_SUPERSCRIPT})`
const KIND_BY_DELIMITER = new Map<string, MarkKind>(
  MARK_KINDS.map((kind) => [OPENING_DELIMITERS[kind], kind]),
)
const tokenizerPool: RegExp[] = []

export function parseField(field: string, context: ValueContext): Value {
  if (!MARKUP_CHARACTER.test(field)) return field
  // Nested tables make this function re-entrant, so each call needs its own stateful regular expression.
  const tokenizer = tokenizerPool.pop() ?? new RegExp(TOKEN, 'g')
  const markStack: OpenMark[] = [{ kind: undefined, parts: [], bracketIndex: -1 }]
  let offset = 0
  let canCloseLink = true
  for (let match = tokenizer.exec(field); match; match = tokenizer.exec(field)) {
    const [token, tableNumber, superscript] = match
    const openMark = markStack.at(-1)!
    const { parts } = openMark
    parts.push(field.slice(offset, match.index))
    offset = tokenizer.lastIndex
    const openedKind = KIND_BY_DELIMITER.get(token)

    if (token[0] === '\\') {
      parts.push(decodeEscape(token))
    } else if (superscript !== undefined) {
      parts.push({ sup: superscript })
    } else if (tableNumber !== undefined) {
      parts.push({
        table: context.parseNestedTable(Number(tableNumber), context.depth + markStack.length - 1),
      })
    } else if (openMark.kind && token === CLOSING_DELIMITERS[openMark.kind]) {
      markStack.pop()
      const value = joinParts(parts)
      if (value !== '') markStack.at(-1)!.parts.push(createMarkNode({ kind: openMark.kind }, value))
    } else if (openedKind === 'a') {
      openMark.bracketIndex = parts.push(token) - 1
    } else if (openedKind) {
      if (context.depth + markStack.length > context.limits.depth)
        throw createLimitError('depth', context.limits)
      markStack.push({ kind: openedKind, parts: [], bracketIndex: -1 })
    } else if (token === CLOSING_DELIMITERS.a && openMark.bracketIndex >= 0 && canCloseLink) {
      const end = closeLink(openMark, field, offset)
      canCloseLink = end >= 0
      if (canCloseLink) offset = tokenizer.lastIndex = end
      else parts.push(token)
    } else {
      parts.push(token)
    }
  }
  tokenizerPool.push(tokenizer)
  const parts = markStack.flatMap(({ kind, parts }) => (kind ? [OPENING_DELIMITERS[kind], ...parts] : parts))
  return joinParts([...parts, field.slice(offset)])
}

/** Converts the parts after the last `[` to a link. Returns the offset after its `)`, or -1 if there is none. */
function closeLink(openMark: OpenMark, field: string, from: number): number {
  let end = from
  while (end < field.length && field[end] !== ')') end += field[end] === '\\' ? 2 : 1
  if (end >= field.length) return -1
  const href = field.slice(from, end).replace(/\\(?:u[\da-fA-F]{4}|[n\\|)])/g, decodeEscape)
  const value = joinParts(openMark.parts.splice(openMark.bracketIndex).slice(1))
  if (value !== '') openMark.parts.push(createMarkNode({ kind: 'a', href }, value))
  openMark.bracketIndex = -1
  return end + 1
}

function decodeEscape(token: string): string {
  if (token.length > 2) return String.fromCharCode(Number.parseInt(token.slice(2), 16))
  return token === '\\n' ? '\n' : token[1]!
}
