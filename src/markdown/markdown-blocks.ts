// Reads the blocks of a Markdown document. Their `markdown` is the source text, apart from embedded image data.

import type { DocumentBlock, TableBlock } from '../document/blocks'
import { isTableMatch } from '../document/matches'
import { findTablesAndBlocks } from '../document/scan'
import type { MarkdownBlock } from '../formats/gfm/block-parser'
import { renderInline } from '../formats/gfm/inline'
import { type MarkdownSource, parseMarkdown } from '../formats/gfm/markdown-source'
import type { ReadSettings } from '../formats/html/options'
import { applyTextEdits } from '../util/text-edits'
import { readBlockGrid } from './existing-block'
import { hasHeadingText, MAX_HEADING_LEVEL } from './html/headings'
import { readProseItems } from './html/prose-reader'

/** An image whose source is a data URL. One such picture can cost more tokens than the whole document. */
const EMBEDDED_IMAGE =
  /!\[([^[\]\n]*)\]\(<?data:[^\s()]*(?: "[^"\n]{0,999}")?\)|\ssrc=["']data:[^\s"']*["']|^\[[^[\]\n]+\]: <?data:image\/\S*/gm
/** YAML front matter, which CommonMark would read as a rule and a heading. */
const FRONT_MATTER = /^---\r?\n([\w-]+:(?:[^\n]|\n(?!---)){0,9999})\n---(?![^\r\n])/
const BOLD_LINE = /^\*\*[^*\n]+\*\*$/

const isCode = ({ kind }: MarkdownBlock): boolean => kind === 'code' || kind === 'fence'
const removeImageData = (prose: string): string => prose.replace(EMBEDDED_IMAGE, '$1')

/** Replaces each embedded image outside code with its alt text. */
export function removeEmbeddedImages(document: string): string {
  if (document.search(EMBEDDED_IMAGE) < 0) return document
  const edits = parseMarkdown(document, true)
    .blocks.filter((block) => !isCode(block))
    .map(({ start, end }) => ({ from: start, to: end, text: removeImageData(document.slice(start, end)) }))
  return applyTextEdits(document, edits)
}

function findTableBlocks(document: string, settings: ReadSettings): TableBlock[] {
  return findTablesAndBlocks(document, settings, 'markdown').flatMap((found): TableBlock | [] => {
    const match = isTableMatch(found) ? found : undefined
    const grid = isTableMatch(found) ? found.grid : readBlockGrid(found, settings.limits)
    return grid ? { kind: 'table', start: found.start, end: found.end, grid, match } : []
  })
}

class MarkdownBlockReader {
  private readonly blocks: DocumentBlock[] = []
  private readonly source: MarkdownSource
  /** The end offset of the last block. */
  private offset = 0
  private headingLevel = 0

  constructor(
    private readonly document: string,
    private readonly settings: ReadSettings,
  ) {
    this.source = parseMarkdown(document, true, settings.limits)
  }

  /** An HTML table can start inside one leaf block and end inside another. */
  readBlocks(): DocumentBlock[] {
    const tables = findTableBlocks(this.document, this.settings)
    this.addFrontMatter(tables[0]?.start ?? Number.POSITIVE_INFINITY)
    let tableIndex = 0
    for (const leaf of this.source.blocks) {
      for (; tableIndex < tables.length && tables[tableIndex]!.start < leaf.end; tableIndex++) {
        const table = tables[tableIndex]!
        this.addLeaf(leaf, table.start)
        this.blocks.push(table)
        this.offset = table.end
      }
      this.addLeaf(leaf, leaf.end)
    }
    return this.blocks
  }

  private addFrontMatter(maxEnd: number): void {
    const [markdown = '', text = ''] = FRONT_MATTER.exec(this.document) ?? []
    if (markdown === '' || markdown.length > maxEnd) return
    this.offset = markdown.length
    this.blocks.push({ kind: 'code', start: 0, end: this.offset, separator: '\n\n', markdown, text })
  }

  /** Adds the part of `leaf` from the last block to `end`. */
  private addLeaf(leaf: MarkdownBlock, end: number): void {
    const { document, source, offset } = this
    const contentStart = Math.max(leaf.start, offset)
    const content = source.text.slice(contentStart, end)
    if (content.trim() === '') return
    const start = offset + source.text.slice(offset, contentStart).lastIndexOf('\n') + 1
    this.offset = end
    if (leaf.kind === 'break') {
      this.blocks.push({ kind: 'break', start, end })
      return
    }
    const gap = document.slice(offset, start)
    const range = { start, end, separator: gap.includes('\n') ? gap : '\n\n' }
    if (isCode(leaf)) {
      const text = leaf.lines.map((line) => document.slice(line.start, line.end)).join('\n')
      this.blocks.push({ kind: 'code', ...range, markdown: document.slice(start, end), text })
      return
    }
    const markdown = removeImageData(document.slice(start, end))
    const { text, level } = this.readContent(leaf, contentStart, end)
    const isBoldTitle = !leaf.container && BOLD_LINE.test(content) && hasHeadingText(text, false)
    if (level > 0) this.headingLevel = level
    const headingLevel = level || (isBoldTitle ? Math.min(this.headingLevel + 1, MAX_HEADING_LEVEL) : 0)
    if (headingLevel === 0 || text === '') this.blocks.push({ kind: 'prose', ...range, markdown, text })
    else
      this.blocks.push({
        kind: 'heading',
        ...range,
        markdown,
        text: text.replaceAll('\n', ' '),
        level: headingLevel,
      })
  }

  /** Returns the visible text of `leaf` between `start` and `end`, and its heading level or 0. */
  private readContent(leaf: MarkdownBlock, start: number, end: number): { text: string; level: number } {
    const { text: source, getReferences } = this.source
    const inline = source.slice(Math.max(start, leaf.contentStart), Math.min(end, leaf.contentEnd))
    const html =
      leaf.kind === 'html'
        ? source.slice(start, end)
        : renderInline(inline, { getReferences, isPipeCell: false })
    if (!/[<&]/.test(html)) return { text: html.replace(/\s+/g, ' ').trim(), level: leaf.level }
    const paragraphs = readProseItems(html, { ...this.settings, styles: undefined, images: false }).filter(
      (item) => item.kind === 'paragraph',
    )
    const elementLevel = paragraphs.length === 1 ? paragraphs[0]!.headingLevel : 0
    return { text: paragraphs.map(({ text }) => text).join('\n'), level: leaf.level || elementLevel }
  }
}

export function readMarkdownBlocks(document: string, settings: ReadSettings): DocumentBlock[] {
  return new MarkdownBlockReader(document, settings).readBlocks()
}
