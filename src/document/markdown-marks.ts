// Finds where the tables and `tablefold` blocks of a Markdown document start. Code, comments, raw text and
// attribute values are skipped. `table` tags are paired in one pass, so an unclosed table affects no other.

import type { MarkdownBlock } from '../formats/gfm/block-parser'
import { LENIENT_TAG } from '../formats/gfm/html-syntax'
import { parseInline } from '../formats/gfm/inline'
import type { MarkdownSource } from '../formats/gfm/markdown-source'
import { listTableLines } from '../formats/gfm/pipe-row'
import { matchOpeningFence } from '../util/code-fence'
import { ForwardSearch, findMatchEnd, matchAt } from '../util/forward-search'
import { BLOCK_LANGUAGE, type BlockMatch, readPreBlock } from './block'

export interface MarkdownMark {
  kind: 'html' | 'aria' | 'pipe' | 'block'
  start: number
  /** -1 for an HTML table with no end tag, and for an ARIA table. */
  end: number
  /** The indexes of the Markdown blocks that contain `start` and `end`. */
  blockIndex: number
  endBlockIndex: number
  match: BlockMatch | undefined
}

const TAG_NAMES = '(/?table|pre|script|style|textarea|template)(?=[\\t\\n\\f\\r />])'
const RELEVANT_TAG = new RegExp(`<${TAG_NAMES}`, 'iy')
const NEXT_RELEVANT_TAG = new RegExp(`<${TAG_NAMES}`, 'gi')
/** Also matches a comment, and a tag with `<` in an attribute value. */
const HTML_TOKEN = new RegExp(
  `<(?:${TAG_NAMES}|!--|[a-z][^<>"']*(?:(?:"[^"<]*"|'[^'<]*')[^<>"']*){0,64}(?:"[^"<]*|'[^'<]*)<)`,
  'gi',
)
/** A gap with exactly one line ending. */
const NEXT_LINE = /^[^\n]*\n[^\n]*$/
/** Such a line is no fence only because of a backtick in its table, which a block would escape. */
const TABLE_IN_INFO_STRING = /^[ \t]*`{3,}[^`\n]*<table/im
const ARIA_ROLE = /\srole\s*=\s*["']?(?:table|grid|treegrid)\b/gi

export class MarkFinder {
  private readonly marks: MarkdownMark[] = []
  private openTables: MarkdownMark[] = []
  private readonly search: ForwardSearch
  private blockIndex = 0
  /** The end offset of the latest construct, which may extend over several Markdown blocks. */
  private offset = 0

  constructor(
    private readonly document: string,
    private readonly source: MarkdownSource,
  ) {
    this.search = new ForwardSearch(source.text)
  }

  /** Returns the marks in ascending order. */
  findMarks(): MarkdownMark[] {
    for (const block of this.source.blocks) {
      if (block.kind === 'html') this.scanHtml(block)
      else if (block.start >= this.offset) this.scanMarkdown(block)
      this.blockIndex++
    }
    return this.marks.sort((a, b) => a.start - b.start)
  }

  private scanHtml({ start, end }: MarkdownBlock): void {
    const { search } = this
    for (let offset = Math.max(start, this.offset); offset < end; offset = this.offset) {
      const token = search.findMatch(HTML_TOKEN, offset)
      const roleOffset = search.findOffset(ARIA_ROLE, offset)
      if (roleOffset < Math.min(end, token?.index ?? end)) {
        const tagStart = offset + this.source.text.slice(offset, roleOffset).lastIndexOf('<')
        if (tagStart >= offset && findMatchEnd(LENIENT_TAG, this.source.text, tagStart) > roleOffset)
          this.addMark('aria', tagStart, -1)
        this.offset = roleOffset + 1
      } else if (!token || token.index >= end) {
        return
      } else if (token[0] === '<!--') {
        this.offset = search.findMatch('-->', token.index + 2)?.index ?? token.index + 1
      } else {
        this.offset = this.scanTag(token.index, token[1], Infinity)
      }
    }
  }

  private scanMarkdown(block: MarkdownBlock): void {
    const { kind, start, end } = block
    const { search, marks } = this
    if (kind === 'fence' && matchOpeningFence(this.source.text, start)!.language === BLOCK_LANGUAGE) {
      this.addMark('block', start, end).match = this.readFence(block)
      return
    }
    const markCount = marks.length
    const hasTag = search.findOffset(NEXT_RELEVANT_TAG, start) < end
    if (hasTag && (kind === 'paragraph' || kind === 'heading')) this.scanInline(start, end)
    if (kind === 'table') {
      // A pipe table that holds a table or a block is left alone, like a layout table.
      for (const line of hasTag ? listTableLines(this.source.text, block) : [])
        this.scanPipeRow(line.start, line.end)
      if (marks.length === markCount) this.addMark('pipe', start, end)
    }
  }

  private scanPipeRow(start: number, end: number): void {
    const { marks, openTables: outerTables } = this
    const line = this.source.text.slice(start, end)
    if (!/<t[dh][\s>]|language-tablefold/i.test(line)) return
    this.openTables = []
    const markCount = marks.length
    this.scanInline(start, end)
    const isReplaceable = ({ kind, start, end }: MarkdownMark): boolean =>
      kind === 'block' || (end >= 0 && this.search.findOffset('<t[dh][\\s>]', start) < end)
    for (const mark of marks.splice(markCount)) if (isReplaceable(mark)) marks.push(mark)
    this.openTables = outerTables
  }

  private scanInline(start: number, end: number): void {
    const { text, getReferences } = this.source
    const content = text.slice(start, end)
    if (TABLE_IN_INFO_STRING.test(content)) return
    for (const tagOffset of parseInline(content, { getReferences, isPipeCell: false }).tagOffsets) {
      const tagStart = start + tagOffset
      const name = tagStart < this.offset ? undefined : matchAt(RELEVANT_TAG, text, tagStart)?.[1]
      if (name) this.offset = this.scanTag(tagStart, name, end)
    }
  }

  /** Returns the end offset of the tag at `start`, or of its element if that is raw text and ends before `limit`. */
  private scanTag(start: number, tagName: string | undefined, limit: number): number {
    const { text } = this.source
    const end = findMatchEnd(LENIENT_TAG, text, start)
    const name = tagName?.toLowerCase()
    if (end < 0) return start + 1
    if (name === 'table') {
      this.openTables.push(this.addMark('html', start, -1))
    } else if (name === '/table') {
      const table = this.openTables.pop()
      if (table) Object.assign(table, { end, endBlockIndex: this.blockIndex })
    } else if (name === 'pre') {
      const match = readPreBlock(text, start)
      if (!match) return end
      const { kind } = this.source.blocks[this.blockIndex]!
      if (kind !== 'html') match.inline = kind === 'table' ? 'row' : 'paragraph'
      this.addMark('block', start, match.end).match = match
      return match.end
    } else if (name !== undefined) {
      const closingOffset = this.search.findOffset(`</${name}`, end)
      if (closingOffset < limit) return closingOffset
    }
    return end
  }

  private readFence({ start, end, contentEnd, lines }: MarkdownBlock): BlockMatch {
    const { document } = this
    if (contentEnd < 0) return { start, end, text: undefined }
    // The margin of a fence that directly follows `>` has no space, so a leading space is content.
    const hasTightMargin = document[start - 1] === '>'
    const content = lines.map((line) =>
      document.slice(
        hasTightMargin && document[line.start - 1] === ' ' ? line.start - 1 : line.start,
        line.end,
      ),
    )
    const match = { start, end, text: content.join('\n') }
    const { text, blocks } = this.source
    const nextBlock = blocks[this.blockIndex + 1]
    if (!nextBlock || nextBlock.kind === 'html' || !NEXT_LINE.test(text.slice(end, nextBlock.start)))
      return match
    // An HTML block continues to the next blank line.
    const lastLineFeed = text.lastIndexOf('\n', end - 1)
    const closingLine = document.slice(text[lastLineFeed - 1] === '\r' ? lastLineFeed - 1 : lastLineFeed, end)
    return { ...match, tableSuffix: closingLine.replace(/[ \t]*[`~]+$/, '') }
  }

  private addMark(kind: MarkdownMark['kind'], start: number, end: number): MarkdownMark {
    const { blockIndex } = this
    const mark = { kind, start, end, blockIndex, endBlockIndex: blockIndex, match: undefined }
    this.marks.push(mark)
    return mark
  }
}
