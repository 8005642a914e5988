// Skips the content of paragraphs, headings and list items in the passes that need only a document's structure. A
// pattern does so faster than the parser.

import type { DocumentParser } from '../parser/document-parser'
import { type Element, Parsing } from '../parser/elements'

const MAX_DEPTH = 5
/** Bounds the backtracking stack of the pattern. */
const MAX_CONTENT_LENGTH = 20_000
/** The most common syntax of attributes, without `role`, which can make any element a table. */
const ATTRIBUTES = String.raw`(?: (?![Rr][Oo][Ll])[a-zA-Z\d:-]+="[^"]*"){0,30} ?`
const INLINE_NAMES = 'span|a|b|i|su[pb]|em|strong|code|cite|small|abbr|bdi|font'

/** Returns a pattern for text and properly nested inline elements. Its groups are numbered from `depth`. */
function createInlinePattern(depth: number): string {
  if (depth > MAX_DEPTH) return '[^<]*'
  const element = `(${INLINE_NAMES})${ATTRIBUTES}>${createInlinePattern(depth + 1)}</\\${depth}>`
  return `[^<]*(?:<(?:${element}|(?:br|img|link)${ATTRIBUTES}/?>)[^<]*)*`
}

/** Content that has no table and leaves the open elements as they are. */
const INLINE_CONTENT = new RegExp(createInlinePattern(1), 'y')

/**
 * Call during the start tag event of `element`, which ends at `contentStart`. If it is a block with only inline
 * content and an end tag, makes `parser` skip that content and returns true.
 */
export function skipInlineContent(
  parser: DocumentParser,
  { parsing, name }: Element,
  contentStart: number,
): boolean {
  if (parsing < Parsing.Block || parsing > Parsing.ListItem) return false
  const content = parser.scanner.source.slice(contentStart, contentStart + MAX_CONTENT_LENGTH)
  const endTag = `</${name}>`
  INLINE_CONTENT.lastIndex = 0
  INLINE_CONTENT.test(content)
  if (!content.startsWith(endTag, INLINE_CONTENT.lastIndex)) return false
  parser.skipElement(contentStart + INLINE_CONTENT.lastIndex + endTag.length)
  return true
}
