// Detects whether a document is HTML or Markdown, which determines what is code and which kind of block is safe.

import { DELIMITER_LINE, isPipeTableStart } from '../formats/gfm/pipe-row'
import { findMatchEnd } from '../util/forward-search'
import { normalizeLineEndings } from '../util/lines'

export const SYNTAXES = ['html', 'markdown'] as const
export type Syntax = (typeof SYNTAXES)[number]

/** PDF converters wrap each table of their Markdown in `<html><body>`, so those tags alone do not indicate a page. */
const HTML_PAGE_START = /^\s*<(?:\?xml|!doctype|head[\s>]|html[^<>]*>\s*<(?:head|meta|title)[\s>])/i
const MARKDOWN_LINE = /#{1,6} |[ \t>]*(?:```|~~~)|(?:[-*+>]|\d+\.) /y
/** A code span that quotes a table tag, or that follows a blank line at the start of a cell. */
const TABLE_WITH_CODE = /`<\/?table|<t[dh](?: [^<>]*)?>\r?\n\r?\n[^<`\n]*`/i
const LINE_PREFIX = /^[ \t>]*/
const PRE_BLOCK_TEXT = /(?<=<pre><code class="language-tablefold">)[^<]*/g
const TABLE_FENCE = /(?:```|~~~)[ \t]*tablefold\s/
const HTML_PROSE = /<\/(?:p|div|body)>/i

/** With `'either'`, code is skipped as in Markdown, and blocks are written to be safe in both syntaxes. */
export type DetectedSyntax = Syntax | 'either'

export function detectSyntax(document: string): DetectedSyntax {
  if (HTML_PAGE_START.test(document)) return document.includes('```tablefold') ? 'either' : 'html'
  const hasMarkdown = hasMarkdownSyntax(normalizeLineEndings(document))
  if (/^\s*</.test(document)) return hasMarkdown ? 'either' : 'html'
  return hasMarkdown && !HTML_PROSE.test(document) ? 'markdown' : 'either'
}

/**
 * `shrink` wrote the blocks for `originalSyntax`, and the signs of that syntax may have been inside the tables, so a
 * `reply` inherits it. Only a model that answers HTML in Markdown changes it.
 */
export function detectReplySyntax(reply: string, originalSyntax: DetectedSyntax): DetectedSyntax {
  if (originalSyntax !== 'html') return originalSyntax
  const hasOnlyPreBlocks = reply.includes('language-tablefold') && !TABLE_FENCE.test(reply)
  return hasOnlyPreBlocks || detectSyntax(reply) === 'html' ? 'html' : 'either'
}

/** Lines of `text` must end with LF or CRLF. The content of a `pre` block is no sign of Markdown. */
export function hasMarkdownSyntax(text: string): boolean {
  const document = text.includes('"language-tablefold"') ? text.replace(PRE_BLOCK_TEXT, '') : text
  const hasPipe = document.includes('|')
  let previousOffset = 0
  let offset = document.startsWith('\ufeff') ? 1 : 0
  do {
    const isTag = document[offset] === '<'
    if (!isTag && findMatchEnd(MARKDOWN_LINE, document, offset) >= 0) return true
    const delimiterEnd = isTag || !hasPipe ? -1 : findMatchEnd(DELIMITER_LINE, document, offset)
    if (delimiterEnd >= 0) {
      const header = document.slice(previousOffset, offset).replace(LINE_PREFIX, '')
      if (isPipeTableStart(header, document.slice(offset, delimiterEnd).replace(LINE_PREFIX, ''))) return true
    }
    previousOffset = offset
    offset = document.indexOf('\n', offset) + 1
  } while (offset > 0)
  return document.includes('`') && TABLE_WITH_CODE.test(document)
}
