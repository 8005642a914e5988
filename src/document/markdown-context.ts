// Determines the kind of block that can replace a table in Markdown without changing how the text around it parses.

import type { MarkdownBlock } from '../formats/gfm/block-parser'
import { matchHtmlBlock } from '../formats/gfm/html-syntax'
import { CODE_INDENT } from '../formats/gfm/line-cursor'
import type { MarkdownSource } from '../formats/gfm/markdown-source'
import { toMargin } from '../util/code-fence'
import { findMatchEnd, matchAt } from '../util/forward-search'
import type { BlockContext, PipeTableMargins } from './block'
import type { MarkdownMark } from './markdown-marks'
import { hasMarkdownSyntax } from './syntax'

const LINE_END = /[ \t]*(?:\r?\n|$)/y
const BLANK_LINE_END = /[ \t]*(?:$|\r?\n[ \t]*(?:\r?\n|$))/y
const TABLE_ON_NEXT_LINE = /[ \t]*\r?\n[ \t]*(?=<table[\s>])/iy
/** Text that hides no table and starts none, whether it is parsed as HTML or as Markdown. */
const INERT_TEXT = /[^`~<|]*/y

/** Use one instance per document, and call it in document order. */
export class ContextResolver {
  /** The start offset of a table that directly follows a fenced one in the same HTML block. */
  private nextFenceStart = -1
  private previousTableEnd = -1
  private lastBlock: MarkdownBlock | undefined = undefined
  private lastLineStart = ''
  private rendersPipeTables: boolean | undefined = undefined

  /** If `isStrict` is false, the document may be HTML, so no HTML table gets a fence. */
  constructor(
    private readonly document: string,
    private readonly source: MarkdownSource,
    private readonly isStrict: boolean,
  ) {}

  /** Returns the context of the table that starts at `mark` and ends at `end`. */
  resolveContext(mark: MarkdownMark, end: number, hasLeadingContent: boolean): BlockContext {
    const { text, blocks } = this.source
    const block = blocks[mark.blockIndex]!
    const { kind, container } = block
    const lineStart = this.getLineStart(block)
    // A table that this one ended includes the line endings between them, so both blocks are on one line.
    const followsTable = mark.start === this.previousTableEnd
    this.previousTableEnd = end
    if (mark.kind === 'pipe' && !followsTable)
      return { block: 'fence', lineStart, margins: this.getMargins(mark, end, lineStart) }

    const startsBlock =
      kind === 'html' && !followsTable && (mark.start === block.start || mark.start === this.nextFenceStart)
    this.rendersPipeTables ??= this.isStrict || hasMarkdownSyntax(text)
    const canSplitBlock =
      this.rendersPipeTables && (kind === 'html' || kind === 'paragraph') && block.indent < CODE_INDENT
    const margins = canSplitBlock ? this.getMargins(mark, end, lineStart, hasLeadingContent) : undefined
    if (
      this.isStrict &&
      startsBlock &&
      canSplitBlock &&
      !hasLeadingContent &&
      this.canEndBlock(mark, end, lineStart)
    )
      return { block: 'fence', lineStart, margins }

    // An HTML block that starts with a comment or a script may end with the line.
    const isOneLineBlock =
      kind === 'html'
        ? matchHtmlBlock(text, block.start, block.end, true) instanceof RegExp
        : kind !== 'paragraph'
    const isInline = kind !== 'html' || (startsBlock && hasLeadingContent)
    return {
      block: 'pre',
      oneLine: container !== undefined || isOneLineBlock,
      inline: kind === 'table' ? 'row' : isInline && 'paragraph',
      margins,
    }
  }

  /** Returns the line ending and the margin that continue the containers of `block`. */
  getLineStart(block: MarkdownBlock): string {
    if (block === this.lastBlock) return this.lastLineStart
    const { document } = this
    const { text } = this.source
    const lineOffset = text.lastIndexOf('\n', block.start) + 1
    const nextLineFeed = text.indexOf('\n', block.start)
    const lineFeed = nextLineFeed < 0 ? lineOffset - 1 : nextLineFeed
    const lineEnding = text[lineFeed - 1] === '\r' ? '\r\n' : (document[lineFeed] ?? '\n')
    this.lastBlock = block
    this.lastLineStart = lineEnding + toMargin(document.slice(lineOffset, block.start).replace('\ufeff', ''))
    return this.lastLineStart
  }

  /** Whether the rest of the HTML block keeps its tables and blocks when a fence makes it Markdown. */
  private canEndBlock(mark: MarkdownMark, end: number, lineStart: string): boolean {
    const { text, blocks } = this.source
    if (findMatchEnd(LINE_END, text, end) < 0) return false
    const blockEnd = blocks[mark.endBlockIndex]!.end
    const gap = matchAt(TABLE_ON_NEXT_LINE, text, end)?.[0]
    if (gap === undefined || end + gap.length > blockEnd)
      return findMatchEnd(INERT_TEXT, text, end) >= blockEnd
    if (!this.document.endsWith(lineStart, end + gap.length)) return false
    this.nextFenceStart = end + gap.length
    return true
  }

  /** A pipe table needs a blank line on each side, unless it starts its container or replaces a pipe table. */
  private getMargins(
    mark: MarkdownMark,
    end: number,
    lineStart: string,
    hasLeadingContent = false,
  ): PipeTableMargins {
    const { text, blocks } = this.source
    if (mark.kind === 'pipe') return { before: '', lineStart, after: '' }
    const block = blocks[mark.blockIndex]!
    const previousEnd = blocks[mark.blockIndex - 1]?.end ?? -1
    const blankLine = lineStart.replace(/[ \t]+$/, '')
    let before = blankLine + lineStart
    if (mark.start === this.nextFenceStart && !hasLeadingContent) {
      before = ''
    } else if (mark.start === block.start && !hasLeadingContent) {
      const startsContainer = previousEnd <= (block.container?.start ?? -1)
      before = startsContainer || findMatchEnd(BLANK_LINE_END, text, previousEnd) >= 0 ? '' : lineStart
    }
    if (findMatchEnd(BLANK_LINE_END, text, end) >= 0) return { before, lineStart, after: '' }
    return {
      before,
      lineStart,
      after: findMatchEnd(LINE_END, text, end) >= 0 ? blankLine : blankLine + lineStart,
    }
  }
}
