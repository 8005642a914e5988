// The syntax of link destinations and link reference definitions. https://spec.commonmark.org/0.31.2/#links

import { decodeHTMLStrict } from 'entities/decode'
import { findMatchEnd, matchAt } from '../../util/forward-search'
import { createLimitError, DEFAULT_LIMITS, type Limits } from '../../util/limits'

/** The link definitions of a document. Each use copies its destination, which counts toward `limits.inputLength`. */
export class References {
  /** Maps a normalized link label to its destination. */
  readonly destinations = new Map<string, string>()
  private expandedLength = 0

  constructor(private readonly limits: Limits = DEFAULT_LIMITS) {}

  resolveLabel(label: string): string | undefined {
    const destination = this.destinations.get(normalizeLabel(label))
    this.expandedLength += destination?.length ?? 0
    if (this.expandedLength > this.limits.inputLength) throw createLimitError('inputLength', this.limits)
    return destination
  }
}

export interface LinkTarget {
  href: string
  /** The offset after the link. */
  end: number
}

const MAX_PARENTHESIS_DEPTH = 32
const MAX_LABEL_LENGTH = 999
const LABEL = /\[((?:[^\\[\]]|\\[\s\S]){0,999})\]/y
const ANGLE_DESTINATION = /<((?:[^\n<>\\]|\\.){0,9999})>/y
const DESTINATION_TOKEN = /\\[()\\]|[()]|[^!-~\x80-\uffff]|$/g
const TITLE =
  /[ \t\r\n]+(?:"(?:[^"\\]|\\[\s\S]){0,9999}"|'(?:[^'\\]|\\[\s\S]){0,9999}'|\((?:[^()\\]|\\[\s\S]){0,9999}\))/y
const WHITESPACE = /[ \t\r\n]*/y
const LINE_END = /[ \t\r]*(?:\n[ \t]*|$)/y
const ESCAPE_OR_REFERENCE = /\\([!-/:-@[-`{-~])|&#?\w{1,32};/g

/** Parses the destination or the reference after the link text that spans `textStart` to the `]` at `textEnd`. */
export function parseLinkTarget(
  text: string,
  textStart: number,
  textEnd: number,
  getReferences: () => References,
): LinkTarget | undefined {
  if (text[textEnd + 1] === '(') {
    const destination = parseDestination(text, findMatchEnd(WHITESPACE, text, textEnd + 2))
    if (destination) {
      const titleEnd = Math.max(destination.end, findMatchEnd(TITLE, text, destination.end))
      const end = findMatchEnd(WHITESPACE, text, titleEnd)
      if (text[end] === ')') return { href: destination.href, end: end + 1 }
    }
  }
  const references = getReferences()
  if (references.destinations.size === 0) return undefined
  const explicitLabel = matchAt(LABEL, text, textEnd + 1)
  const label = explicitLabel?.[1] || text.slice(textStart, textEnd)
  const href = label.length > MAX_LABEL_LENGTH ? undefined : references.resolveLabel(label)
  return href === undefined ? undefined : { href, end: textEnd + 1 + (explicitLabel?.[0].length ?? 0) }
}

/** Adds the definitions at the start of `paragraph` to `references`, and returns their total length. */
export function parseDefinitions(paragraph: string, references?: References): number {
  for (let offset = 0; ;) {
    const label = matchAt(LABEL, paragraph, offset)
    // In GFM, `[^1]:` defines a footnote.
    if (!label || paragraph[LABEL.lastIndex] !== ':' || /^(?:\^|\s*$)/.test(label[1]!)) return offset
    const start = findMatchEnd(WHITESPACE, paragraph, LABEL.lastIndex + 1)
    const destination = parseDestination(paragraph, start)
    if (!destination || destination.end === start) return offset
    const titleEnd = findMatchEnd(TITLE, paragraph, destination.end)
    const end = Math.max(
      titleEnd < 0 ? -1 : findMatchEnd(LINE_END, paragraph, titleEnd),
      findMatchEnd(LINE_END, paragraph, destination.end),
    )
    if (end < 0) return offset
    references?.destinations.getOrInsert(normalizeLabel(label[1]!), destination.href)
    offset = end
  }
}

export function isOnlyDefinitions(paragraph: string): boolean {
  return parseDefinitions(paragraph) === paragraph.length
}

function parseDestination(text: string, start: number): LinkTarget | undefined {
  if (text[start] === '<') {
    const match = matchAt(ANGLE_DESTINATION, text, start)
    return match ? { href: unescapeText(match[1]!), end: start + match[0].length } : undefined
  }
  let depth = 0
  for (let offset = start; depth <= MAX_PARENTHESIS_DEPTH; offset = DESTINATION_TOKEN.lastIndex) {
    const { 0: token, index: end } = matchAt(DESTINATION_TOKEN, text, offset)!
    if (token === '(') depth++
    else if (token === ')' && depth > 0) depth--
    else if (token.length < 2)
      return depth === 0 ? { href: unescapeText(text.slice(start, end)), end } : undefined
  }
  return undefined
}

function unescapeText(text: string): string {
  return text.replace(
    ESCAPE_OR_REFERENCE,
    (match, character?: string) => character ?? decodeHTMLStrict(match),
  )
}

/** Converting to lower case and then to upper case approximates Unicode case folding. */
function normalizeLabel(label: string): string {
  return label.trim().replace(/\s+/g, ' ').toLowerCase().toUpperCase()
}
