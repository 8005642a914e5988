// The block that contains a table's text inside a document: a code fence, or an escaped `pre` element.
// Cell text can neither close its block nor become markup, whether the document is parsed as HTML or as Markdown.

import { decodeHTML } from 'entities/decode'
import { escapeText } from 'entities/escape'
import { isPipeTableStart } from '../formats/gfm/pipe-row'
import { wrapInCodeFence } from '../util/code-fence'

export const BLOCK_LANGUAGE = 'tablefold'

/** The text around a pipe table that makes it a Markdown block. `lineStart` precedes each line after the first. */
export interface PipeTableMargins {
  before: string
  lineStart: string
  after: string
}

/** Markdown parses the text between inline tags, and in a `'row'` also splits it at pipes. */
export type InlineContext = false | 'paragraph' | 'row'

/** The syntactic context of a table, which determines the kind of block that can replace it. */
export type BlockContext = {
  /** Defined if a pipe table would render in this context. */
  margins?: PipeTableMargins | undefined
} & (
  | {
      block: 'fence'
      /** Precedes each continuation line: a line break, and the margin of any list or block quote. */
      lineStart: string
    }
  | {
      block: 'pre'
      /** True if a line break would end the enclosing list item, block quote, heading or table row. */
      oneLine: boolean
      inline: InlineContext
    }
)

export const HTML_BLOCK_CONTEXT: BlockContext = { block: 'pre', oneLine: false, inline: false }

/** A block found in a document. `text` is undefined if the block is never closed. */
export interface BlockMatch {
  start: number
  end: number
  text: string | undefined
  inline?: InlineContext
  /** What must follow an HTML table that replaces the block, so that the next line remains Markdown. */
  tableSuffix?: string
}

const PRE_START =
  /<pre(?:\s[^<>]*)?>\s*<code\s[^<>]*\blanguage-tablefold[\s"'][^<>]*>|<pre><code class=language-tablefold>/iy
const PRE_END = /<\/code>\s*<\/pre>|(<pre[\s>])/gi
const MARKDOWN_INLINE = /[\\*_[\]`~]/g
/** A line break before a line that could start a Markdown block or lose its indentation. */
const UNSAFE_LINE_BREAK = /\n(?![\p{L}^]|\d+(?![\d.)]))/gu

export function serializeBlock(
  text: string,
  context: BlockContext,
  language: string = BLOCK_LANGUAGE,
): string {
  if (language === 'markdown' && context.margins) return serializePipeTable(text, context.margins)
  // `join` returns a flat string, while `replace` keeps a node for each line until the result is read.
  if (context.block === 'fence') return wrapInCodeFence(text, language).split(/\r?\n/).join(context.lineStart)
  let html = escapeText(text.includes('\r') ? text.replaceAll('\r\n', '\n') : text)
  html = escapeInlineMarkdown(html, context.inline)
  // A blank line ends an HTML block in Markdown.
  html = html.replace(
    context.oneLine ? /\n/g : context.inline ? UNSAFE_LINE_BREAK : /\n(?=[ \t]*\n)/g,
    toCharacterReference,
  )
  if (isPipeTable(html)) html = html.replace(/(\n[^-]*)-/, '$1&#45;')
  return `<pre><code class="language-${language}">${html}</code></pre>`
}

/** Returns the text that replaces `block` with the single-line table `html`, whose cell text stays text. */
export function embedHtmlTable(html: string, { inline = false, tableSuffix = '' }: BlockMatch): string {
  return escapeInlineMarkdown(html, inline) + tableSuffix
}

/** Replaces the characters of `html` that would be Markdown syntax in `context` with character references. */
export function escapeInlineMarkdown(html: string, context: InlineContext): string {
  const escaped = context ? html.replace(MARKDOWN_INLINE, toCharacterReference) : html
  return context === 'row' ? escaped.replaceAll('|', toCharacterReference) : escaped
}

function serializePipeTable(text: string, { before, lineStart, after }: PipeTableMargins): string {
  // A backslash does not escape `<` if the document turns out to be HTML.
  const escaped = text.replace(/\\./g, (sequence) => (sequence === '\\<' ? '&lt;' : sequence))
  return before + escaped.replaceAll('\n', lineStart) + after
}

/** Infers the context of a serialized `block` from its line prefix and its escapes. */
export function inferBlockContext(block: string): BlockContext {
  if (!block.startsWith('<')) {
    const lastBreak = Math.max(block.lastIndexOf('\n'), block.lastIndexOf('\r'))
    const lastLine = block.slice(block.startsWith('\r\n', lastBreak - 1) ? lastBreak - 1 : lastBreak)
    return { block: 'fence', lineStart: lastLine.replace(/[`~]+$/, '') }
  }
  const inline = block.includes('&#124;') ? 'row' : block.includes('&#') && 'paragraph'
  return { block: 'pre', oneLine: !block.includes('\n'), inline }
}

/** Parses the `pre` element at offset `start`. Returns undefined unless it is a `tablefold` block. */
export function readPreBlock(document: string, start: number): BlockMatch | undefined {
  PRE_START.lastIndex = start
  if (!PRE_START.test(document)) return undefined
  PRE_END.lastIndex = PRE_START.lastIndex
  const closingTag = PRE_END.exec(document)
  if (!closingTag || closingTag[1]) return { start, end: PRE_START.lastIndex, text: undefined }
  return {
    start,
    end: PRE_END.lastIndex,
    text: decodeHTML(document.slice(PRE_START.lastIndex, closingTag.index)),
  }
}

/** Some Markdown parsers match a pipe table (a row, then a delimiter row of equal cell count) before HTML. */
function isPipeTable(html: string): boolean {
  const [firstLine = '', secondLine = ''] = html.split('\n', 2)
  return secondLine.includes('-') && isPipeTableStart(`>${firstLine}`, secondLine.trim())
}

function toCharacterReference(character: string): string {
  return `&#${character.charCodeAt(0)};`
}

/** Whether `html` has the start tag of a block as `serializeBlock` writes it. */
export const containsBlock = (html: string): boolean =>
  html.includes(`<code class="language-${BLOCK_LANGUAGE}">`)
