// Converts the Markdown, MDX and TeX inside an HTML table to HTML. In CommonMark a blank line ends an HTML block,
// so Markdown resumes inside the cell. https://spec.commonmark.org/0.31.2/#example-148

import { escapeText } from 'entities/escape'
import { findMatchEnd } from '../../util/forward-search'
import type { Limits } from '../../util/limits'
import type { TextEdit } from '../../util/text-edits'
import type { MarkdownBlock } from './block-parser'
import { findFormulaEnd } from './formula'
import { LENIENT_TAG, TABLE_TAG } from './html-syntax'
import { parseInline, renderInline } from './inline'
import type { Container } from './line-cursor'
import { parseDefinitions } from './links'
import type { MarkdownSource } from './markdown-source'
import { readPipeTable, renderPipeTable } from './pipe-table'

/** Replaces a range of the document with HTML. */
export interface Rewrite extends TextEdit {
  /** Set if the range is the content of `block`, or a part of it. Other ranges are markers and blank lines. */
  block?: MarkdownBlock
}

const JSX_SPAN = /(?<=span=)\{\s*["'`]?(\d+)["'`]?\s*\}/gi
const FORMULA_START = /\$(?=[^$\n<]{0,2000}<(?!\/))|\\\(/g

export class TableRewriter {
  /** In ascending order. */
  readonly rewrites: Rewrite[] = []
  /** The block quotes and list items that are open inside the current table, outermost first. */
  private containers: Container[] = []

  /** If `isStrict` is false, the document may be HTML, so only blocks that start inside a table are converted. */
  constructor(
    private readonly source: MarkdownSource,
    readonly isStrict: boolean,
    private readonly limits: Limits,
  ) {}

  addPipeTable(block: MarkdownBlock): void {
    this.rewrites.push(this.convertPipeTable(block))
  }

  convertPipeTable(block: MarkdownBlock): Rewrite {
    const text = renderPipeTable(readPipeTable(this.source, block, this.limits))
    return { from: block.start, to: block.end, text, block }
  }

  /** Converts the HTML table from `start` to `end`, which starts in the block at `blockIndex`. */
  addHtmlTable(start: number, end: number, blockIndex: number): void {
    const { blocks } = this.source
    const firstBlock = blocks[blockIndex]!
    // A start tag with a blank line in it extends over several blocks, which are not Markdown.
    const tagEnd = findMatchEnd(LENIENT_TAG, this.source.text, start)
    let index = blockIndex + 1
    while (index < blocks.length && blocks[index]!.start < tagEnd) index++
    let offset = Math.min(blocks[index - 1]!.end, end)
    if (firstBlock.kind === 'html' || !this.isStrict) this.addHtml(start, offset)
    else this.addInline(firstBlock, start, offset)

    this.containers = []
    let endTags = ''
    for (; index < blocks.length && blocks[index]!.start < end; index++) {
      const block = blocks[index]!
      const [from, to] = this.getContentRange(block, end)
      const containerTags = this.enterContainers(block.container, start, offset)
      const tagName = getTagName(block)
      const tags = endTags + containerTags + (tagName && `<${tagName}>`)
      if (tags !== '' || blocks[index - 1]!.kind === 'table')
        this.rewrites.push({ from: offset, to: from, text: tags })
      const isClosed = this.addContent(block, from, to)
      endTags = isClosed && tagName !== '' && block.kind !== 'break' ? `</${tagName}>` : ''
      offset = to
    }
  }

  private getContentRange(block: MarkdownBlock, tableEnd: number): [from: number, to: number] {
    const { kind, start, end, contentStart, contentEnd } = block
    if (kind !== 'paragraph' && kind !== 'heading') return [start, Math.min(end, tableEnd)]
    const to = Math.min(contentEnd, tableEnd)
    const definitionsLength = start === contentStart ? parseDefinitions(this.source.text.slice(start, to)) : 0
    return [contentStart + definitionsLength, to]
  }

  /** Returns false if a table tag in the content has closed the element of `block`. */
  private addContent(block: MarkdownBlock, from: number, to: number): boolean {
    const { kind, lines } = block
    if (kind === 'paragraph' || kind === 'heading') return this.addInline(block, from, to)
    if (kind === 'html') {
      this.addHtml(from, to)
    } else if (kind === 'table') {
      this.addPipeTable(block)
    } else {
      const code = lines
        .filter((line) => line.end <= to)
        .map((line) => this.source.text.slice(line.start, line.end))
      this.rewrites.push({ from, to, text: escapeText(code.join('\n')), block })
    }
    return true
  }

  /** Converts the text between the table tags separately. Returns false if there is such a tag. */
  private addInline(block: MarkdownBlock, from: number, to: number): boolean {
    const { text, getReferences } = this.source
    const options = { getReferences, isPipeCell: false }
    const content = text.slice(from, to)
    let offset = from
    const addText = (end: number): void => {
      const html = renderInline(text.slice(offset, end), {
        getReferences,
        isPipeCell: block.kind === 'table',
      })
      this.rewrites.push({ from: offset, to: end, text: html, block })
    }
    for (const tagOffset of content.includes('<') ? parseInline(content, options).tagOffsets : []) {
      const tagStart = from + tagOffset
      if (findMatchEnd(TABLE_TAG, text, tagStart) < 0) continue
      if (tagStart > offset) addText(tagStart)
      offset = findMatchEnd(LENIENT_TAG, text, tagStart)
      this.addHtml(tagStart, offset)
    }
    if (to > offset) addText(to)
    return offset === from
  }

  /** Converts MDX's `rowSpan={2}`, and each `<` in a formula. */
  private addHtml(from: number, to: number): void {
    const html = this.source.text.slice(from, to)
    const edits: TextEdit[] = []
    if (html.includes('={')) {
      for (const { 0: value, 1: digits, index } of html.matchAll(JSX_SPAN))
        edits.push({ from: from + index, to: from + index + value.length, text: `"${digits}"` })
    }
    let formulaEnd = 0
    for (const { index } of html.includes('$') || html.includes('\\(') ? html.matchAll(FORMULA_START) : []) {
      if (index < formulaEnd) continue
      formulaEnd = findFormulaEnd(html, index)
      for (let offset = index; offset < formulaEnd; offset++)
        if (html[offset] === '<') edits.push({ from: from + offset, to: from + offset + 1, text: '&lt;' })
    }
    for (const edit of edits.sort((a, b) => a.from - b.from)) this.rewrites.push(edit)
  }

  /** Returns the tags that close and open containers to reach `innermost`. Those around the table are ignored. */
  private enterContainers(innermost: Container | undefined, tableStart: number, previousEnd: number): string {
    const previous = this.containers
    const next: Container[] = []
    for (let container = innermost; container && container.start > tableStart; container = container.parent)
      next.unshift(container)
    this.containers = next
    let depth = 0
    while (depth < next.length && next[depth] === previous[depth]) depth++
    const [closed, opened] = [previous.slice(depth), next.slice(depth)]
    const endTags: string[] = closed.map(({ marker }) =>
      marker === '>' ? '</blockquote>' : marker.length > 1 ? '</li></ol>' : '</li></ul>',
    )
    const startTags = opened.map(({ marker }) =>
      marker === '>'
        ? '<blockquote>'
        : marker.length > 1
          ? `<ol start="${parseInt(marker, 10)}"><li>`
          : '<ul><li>',
    )
    const delimiter = closed[0]?.marker.at(-1) ?? '>'
    const isSameList = delimiter !== '>' && delimiter === opened[0]?.marker.at(-1)
    if (isSameList) {
      // An empty item has no block, but it has a number.
      const emptyItemCount =
        this.source.text.slice(previousEnd, opened[0]!.start).match(/\d[.)]/g)?.length ?? 0
      endTags[0] = '</li>'
      startTags[0] = `${'<li></li>'.repeat(emptyItemCount)}<li>`
    }
    return endTags.reverse().join('') + startTags.join('')
  }
}

function getTagName({ kind, level }: MarkdownBlock): string {
  if (kind === 'heading') return `h${level}`
  return { paragraph: 'p', code: 'pre', fence: 'pre', break: 'hr', html: '', table: '' }[kind]
}
