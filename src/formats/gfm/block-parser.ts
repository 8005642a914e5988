// Parses the block structure of CommonMark, with GFM's pipe tables, into leaf blocks with source offsets.
// https://spec.commonmark.org/0.31.2/#appendix-a-parsing-strategy
//
// It departs from the specification where that would break a table. Indented tags inside an HTML table are not
// code, a blank line does not end a `pre` element or a comment, and a `tablefold` fence interrupts an HTML block.

import { matchOpeningFence } from '../../util/code-fence'
import { ForwardSearch, findMatchEnd, matchAt } from '../../util/forward-search'
import {
  ANY_TABLE_TAG,
  type HtmlBlockEnd,
  matchHtmlBlock,
  NOT_TABLE_BLOCK_END,
  TABLE_BLOCK,
} from './html-syntax'
import { CODE_INDENT, type Container, LIST_MARKER, LineCursor } from './line-cursor'
import { isOnlyDefinitions } from './links'
import { DELIMITER_LINE, isPipeTableStart, type SourceRange } from './pipe-row'

export type BlockKind = 'paragraph' | 'heading' | 'code' | 'fence' | 'html' | 'table' | 'break'

/** A leaf block. Its range excludes the prefix of its first line and the line ending of its last. */
export interface MarkdownBlock extends SourceRange {
  kind: BlockKind
  /** The innermost block quote or list item. */
  container: Container | undefined
  /** The text of a heading or a paragraph. `contentEnd` is -1 in a fence that is never closed. */
  contentStart: number
  contentEnd: number
  /** The indentation of the first line inside its container, in columns. */
  indent: number
  /** The level of a heading, or 0. */
  level: number
  /** The content lines of code, without their margins. For a pipe table, see `listTableLines`. */
  lines: SourceRange[]
}

export interface BlockStructure {
  blocks: MarkdownBlock[]
  /** The offset of each block quote marker, in ascending order. */
  quoteMarkers: number[]
}

/** Deeper markers are text, which bounds the time per line. */
const MAX_CONTAINER_DEPTH = 50
const BLOCK_START = /[-*+_=#>`~<\d]/y
const ATX_HEADING = /(#{1,6})(?![^ \t\r\n])[ \t]*/y
const ATX_CLOSING = /(?:^|(?<![ \t])[ \t]+)#+$/
const SETEXT_UNDERLINE = /(?:=+|-+)[ \t]*(?![^\r\n])/y
const THEMATIC_BREAK = /(?:(?:-[ \t]*){3}[- \t]*|(?:\*[ \t]*){3}[* \t]*|(?:_[ \t]*){3}[_ \t]*)(?![^\r\n])/y
/** Only these list items can interrupt a paragraph. */
const INTERRUPTING_ITEM = /(?:[-*+]|0*1[.)])[ \t]+[^ \t\r\n]/y
const CLOSING_FENCE = /(`+|~+)[ \t]*(?![^\r\n])/y
const TABLE_FENCE = /(?:`{3,}|~{3,})[ \t]*tablefold\s/y
const STATEFUL_TAG = /<(?:!--|(\/?table|pre|script|style|textarea)[\s>])/gi
const TAG_START = /<\/?[a-z!]/iy
const TABLE_START = /<table/iy
const NO_LINES: SourceRange[] = []

/** Lines of `text` must end with LF or CRLF. If `isStrict` is false, indented lines are not code. */
export function parseBlocks(text: string, isStrict: boolean): BlockStructure {
  return new BlockParser(text, isStrict).parse()
}

export class BlockParser {
  private readonly blocks: MarkdownBlock[] = []
  private readonly quoteMarkers: number[] = []
  private readonly containers: Container[] = []
  private readonly line: LineCursor
  private readonly nextLine: LineCursor
  private readonly search: ForwardSearch
  /** The number of `containers` that the current line continues. */
  private depth = 0
  /** The block that the current line may continue. */
  private leaf: MarkdownBlock | undefined = undefined
  private fenceMarker = ''
  private fenceIndent = 0
  private htmlEnd: HtmlBlockEnd = 'blank'
  /** The end offset of the latest comment or `pre`, `script`, `style` or `textarea` element. */
  private rawEnd = 0
  /** The number of open HTML tables, and the indentation of the latest line of HTML. */
  private tableDepth = 0
  private htmlIndent = 0

  constructor(
    private readonly text: string,
    private readonly isStrict: boolean,
  ) {
    this.line = new LineCursor(text, this.quoteMarkers)
    this.nextLine = new LineCursor(text)
    this.search = new ForwardSearch(text)
  }

  parse(): BlockStructure {
    const { text, line, containers } = this
    for (let offset = text[0] === '\ufeff' ? 1 : 0; offset < text.length; offset = line.lineFeed + 1) {
      this.depth = line.startLine(offset, containers)
      if (this.leaf && this.depth === containers.length && this.continueLiteralBlock(this.leaf)) continue
      if (this.leaf?.kind !== 'paragraph' && this.leaf?.kind !== 'table') this.leaf = undefined
      while (!line.isBlank && this.parseBlockStart());
      if (line.isBlank) this.closeBlocks()
    }
    return { blocks: this.blocks, quoteMarkers: this.quoteMarkers }
  }

  /** Adds the line to `leaf` if that is code or HTML. Returns false if the line is not part of it. */
  private continueLiteralBlock(leaf: MarkdownBlock): boolean {
    const { text, line } = this
    if (leaf.kind === 'fence') {
      const maxIndent = this.fenceIndent < CODE_INDENT ? CODE_INDENT : this.fenceIndent + CODE_INDENT
      const closing = line.indent < maxIndent ? matchAt(CLOSING_FENCE, text, line.contentStart) : null
      if (closing?.[1]?.startsWith(this.fenceMarker)) {
        leaf.end = leaf.contentEnd = line.contentStart + closing[1]!.length
        this.leaf = undefined
      } else {
        this.addLine(leaf, this.fenceIndent)
      }
    } else if (leaf.kind === 'code') {
      const isCode = text[leaf.start] === '<' ? line.indent >= CODE_INDENT : this.isIndentedCode()
      if (!isCode && !line.isBlank) return false
      this.addLine(leaf, CODE_INDENT)
    } else if (leaf.kind === 'html') {
      const isInterrupted = line.isBlank ? this.htmlEnd === 'blank' : this.isAt(TABLE_FENCE)
      if (isInterrupted && line.offset >= this.rawEnd) return false
      this.addHtmlLine(leaf)
    } else {
      return false
    }
    return true
  }

  /** Parses the content at the cursor. Returns true if it opened a container, whose content follows. */
  private parseBlockStart(): boolean {
    const { text, line, leaf } = this
    const { contentStart: start } = line
    const isContinued = leaf !== undefined && this.depth === this.containers.length
    const isInParagraph = isContinued && leaf.kind === 'paragraph'
    const isInTable = isContinued && leaf.kind === 'table'

    // The line after the header row is the delimiter row.
    if (isInTable && leaf.end === leaf.contentEnd) return this.addTableLine(leaf)
    if (this.isIndentedCode()) {
      if (leaf?.kind === 'paragraph') return this.addParagraphLine()
      return this.addLine(this.openLeaf('code', []), CODE_INDENT)
    }
    const mayStartBlock = this.isAt(BLOCK_START)
    const canNest = this.depth < MAX_CONTAINER_DEPTH
    if (mayStartBlock) {
      if (text[start] === '>' && canNest) return this.openContainer()
      if (this.openFence() || this.openHtmlBlock(isInTable || leaf?.kind === 'paragraph')) return false
      if (
        isInParagraph &&
        this.isAt(SETEXT_UNDERLINE) &&
        !isOnlyDefinitions(text.slice(leaf.start, leaf.end))
      ) {
        Object.assign(leaf, { kind: 'heading', end: line.end, level: text[start] === '=' ? 1 : 2 })
        this.leaf = undefined
        return false
      }
    }
    if (!isInTable && this.isHeaderRow()) return this.addTableLine(this.openLeaf('table'))
    if (mayStartBlock) {
      if (this.parseSingleLineBlock()) return false
      if (canNest && this.isAt(LIST_MARKER) && (!isInParagraph || this.isAt(INTERRUPTING_ITEM)))
        return this.openContainer()
    }
    return isInTable && line.indent < CODE_INDENT ? this.addTableLine(leaf) : this.addParagraphLine()
  }

  private isIndentedCode(): boolean {
    const { line, search } = this
    if (line.indent < CODE_INDENT || !this.isStrict) return false
    if (this.depth > 0 && this.isAt(TABLE_FENCE)) return false
    if (this.tableDepth === 0 || search.findOffset('</table', line.offset) === Infinity) return true
    if (this.isAt(TABLE_START)) return this.blocks.at(-1)!.kind !== 'html'
    return (
      line.indent >= this.htmlIndent + CODE_INDENT &&
      !this.isAt(TAG_START) &&
      search.findOffset(ANY_TABLE_TAG, line.offset) > line.end
    )
  }

  private isHeaderRow(): boolean {
    const { text, line, nextLine, depth } = this
    if (line.indent >= CODE_INDENT || findMatchEnd(DELIMITER_LINE, text, line.lineFeed + 1) < 0) return false
    // A line that lacks the markers of its paragraph's containers continues that paragraph.
    if (this.leaf?.kind === 'paragraph' && depth < this.containers.length && !this.isAt(BLOCK_START))
      return false
    if (nextLine.startLine(line.lineFeed + 1, this.containers.slice(0, depth)) < depth) return false
    // An indented delimiter row belongs to the list item that starts on this line.
    if (nextLine.indent >= (this.isAt(LIST_MARKER) ? line.indent + 2 : CODE_INDENT)) return false
    return (
      nextLine.indent < CODE_INDENT &&
      isPipeTableStart(
        text.slice(line.contentStart, line.end),
        text.slice(nextLine.contentStart, nextLine.end),
      )
    )
  }

  private openFence(): boolean {
    const opening = matchOpeningFence(this.text, this.line.contentStart)
    if (!opening) return false
    this.fenceMarker = opening.marker
    this.fenceIndent = this.line.indent
    this.openLeaf('fence', []).contentEnd = -1
    return true
  }

  private openHtmlBlock(isInterrupting: boolean): boolean {
    const { text, line } = this
    if (text[line.contentStart] !== '<') return false
    const htmlEnd = matchHtmlBlock(text, line.contentStart, line.end, isInterrupting)
    if (!htmlEnd) return false
    this.htmlEnd = htmlEnd
    this.rawEnd = 0
    this.addHtmlLine(this.openLeaf('html'))
    return true
  }

  /** Parses an ATX heading or a thematic break. */
  private parseSingleLineBlock(): boolean {
    const { text, line } = this
    const opening = matchAt(ATX_HEADING, text, line.contentStart)
    if (!opening && !this.isAt(THEMATIC_BREAK)) return false
    const block = this.openLeaf(opening ? 'heading' : 'break')
    if (opening) {
      block.level = opening[1]!.length
      block.contentStart += opening[0].length
      const content = text.slice(block.contentStart, line.end).trimEnd()
      block.contentEnd =
        block.contentStart + (content.endsWith('#') ? content.replace(ATX_CLOSING, '') : content).length
    }
    this.leaf = undefined
    return true
  }

  private addHtmlLine(leaf: MarkdownBlock): void {
    const { line, search } = this
    leaf.end = line.end
    this.htmlIndent = line.indent
    let tag = search.findMatch(STATEFUL_TAG, Math.max(line.offset, this.rawEnd))
    while (tag && tag.index < line.end) {
      const name = tag[1]?.toLowerCase()
      if (name === 'table') {
        this.tableDepth++
      } else if (name === '/table') {
        this.tableDepth = Math.max(0, this.tableDepth - 1)
      } else {
        const suffix = findMatchEnd(TABLE_BLOCK, this.text, tag.index) < 0 ? NOT_TABLE_BLOCK_END : ''
        this.rawEnd = search.findMatch(name ? `</${name}${suffix}` : '-->', tag.index)?.index ?? 0
      }
      tag = search.findMatch(STATEFUL_TAG, Math.max(tag.index + 1, this.rawEnd))
    }
    if (this.htmlEnd !== 'blank' && search.findOffset(this.htmlEnd, line.offset) < line.end)
      this.leaf = undefined
  }

  private addLine(leaf: MarkdownBlock, indent: number): false {
    const { line } = this
    line.skipIndent(indent)
    leaf.lines.push({ start: line.offset, end: line.end })
    if (!line.isBlank || leaf.kind === 'fence') leaf.end = line.end
    return false
  }

  private addTableLine(leaf: MarkdownBlock): false {
    leaf.end = this.line.end
    return false
  }

  private addParagraphLine(): false {
    const leaf = this.leaf?.kind === 'paragraph' ? this.leaf : this.openLeaf('paragraph')
    leaf.end = leaf.contentEnd = this.line.end
    return false
  }

  private openContainer(): true {
    this.containers.push(this.line.openContainer(this.prepareParent()))
    this.depth++
    return true
  }

  private openLeaf(kind: BlockKind, lines = NO_LINES): MarkdownBlock {
    const { contentStart: start, end, indent } = this.line
    const container = this.prepareParent()
    this.leaf = { kind, start, end, container, contentStart: start, contentEnd: end, indent, level: 0, lines }
    this.blocks.push(this.leaf)
    return this.leaf
  }

  /** Closes the blocks that the line does not continue, and returns the container of a new block. */
  private prepareParent(): Container | undefined {
    this.closeBlocks()
    const parent = this.containers.at(-1)
    if (parent) parent.isEmpty = false
    return parent
  }

  private closeBlocks(): void {
    this.leaf = undefined
    if (this.containers.length > this.depth) this.containers.length = this.depth
  }

  private isAt(pattern: RegExp): boolean {
    return findMatchEnd(pattern, this.text, this.line.contentStart) >= 0
  }
}
