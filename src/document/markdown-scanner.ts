// Finds the tables and the blocks of a Markdown document. Pipe tables and the Markdown inside HTML tables are
// converted to HTML in a copy of the document, from which the tables are read. A pipe table that depends on nothing
// around it is converted only when it is read, so that memory follows the largest table.

import { TABLE_TAG } from '../formats/gfm/html-syntax'
import { type MarkdownSource, parseMarkdown } from '../formats/gfm/markdown-source'
import { type Rewrite, TableRewriter } from '../formats/gfm/table-rewrites'
import { readDocumentStyles } from '../formats/html/css/document-styles'
import type { ReadSettings } from '../formats/html/options'
import { TableReader } from '../formats/html/reader/table-reader'
import { findMatchEnd } from '../util/forward-search'
import { OffsetMap } from '../util/offset-map'
import { applyTextEdits } from '../util/text-edits'
import { HTML_BLOCK_CONTEXT } from './block'
import { DataTableReader } from './data-tables'
import { ContextResolver } from './markdown-context'
import { type MarkdownMark, MarkFinder } from './markdown-marks'
import type { DocumentMatch, TableMatch } from './matches'

/** A table of a Markdown document. Its `markup` is the converted HTML, which write-back converts back. */
export interface MarkdownTableMatch extends TableMatch {
  source: MarkdownSource
  /** The rewrites that produce `markup`, which may include those of other tables. */
  offsets: OffsetMap<Rewrite>
  /** The line ending and the margin of the table's lines. */
  lineStart: string
}

/** A document with no pipe and no match has no table and no block, so it is not parsed. */
const TABLE_OR_BLOCK = /<table|tablefold|role\s*=/i

export class MarkdownScanner {
  private parsedSource: MarkdownSource | undefined = undefined

  /** If `settings` is undefined, only blocks are found. If `isStrict` is false, the document may be HTML. */
  constructor(
    private readonly document: string,
    private readonly settings: ReadSettings | undefined,
    private readonly isStrict: boolean,
  ) {}

  get source(): MarkdownSource {
    this.parsedSource ??= parseMarkdown(this.document, this.isStrict, this.settings?.limits)
    return this.parsedSource
  }

  *scan(): Generator<DocumentMatch> {
    if (!this.document.includes('|') && !TABLE_OR_BLOCK.test(this.document)) return
    const marks = new MarkFinder(this.document, this.source).findMarks()
    yield* this.settings && marks.some(({ match }) => !match)
      ? this.readMatches(marks, this.settings)
      : marks.flatMap(({ match }) => match ?? [])
  }

  private *readMatches(marks: MarkdownMark[], settings: ReadSettings): Generator<DocumentMatch> {
    const { source, isStrict } = this
    const rewriter = new TableRewriter(source, isStrict, settings.limits)
    const hasSheet = Boolean(settings.css) || /<style/i.test(source.text)
    // A selector can test the ancestors of a pipe table, and an ARIA table can extend over one.
    const isolatesPipeTables = !hasSheet && !marks.some(({ kind }) => kind === 'aria')
    const regionEnds = rewriteTables(marks, source, rewriter, isolatesPipeTables)
    const offsets = new OffsetMap(rewriter.rewrites)
    const styles = hasSheet
      ? readDocumentStyles(
          applyTextEdits(maskMarkdown(source, regionEnds), rewriter.rewrites),
          settings,
          isStrict,
        )
      : undefined
    const reader = new TableReader(applyTextEdits(source.text, rewriter.rewrites), { ...settings, styles })
    const contexts = new ContextResolver(this.document, source, isStrict)
    const createMatch = (
      mark: MarkdownMark,
      table: TableMatch,
      end: number,
      tableOffsets: OffsetMap<Rewrite>,
    ): MarkdownTableMatch =>
      Object.assign(table, {
        start: mark.start,
        end,
        blockContext: contexts.resolveContext(mark, end, table.fosterParentedHtml !== ''),
        source,
        offsets: tableOffsets,
        lineStart: contexts.getLineStart(source.blocks[mark.blockIndex]!),
      })
    const documentTables = new DataTableReader(reader)
    let regionTables = documentTables
    let regionEnd = 0
    let offset = 0
    for (const mark of marks) {
      const { kind, start } = mark
      if (regionEnds.has(mark)) {
        regionEnd = regionEnds.get(mark)!
        regionTables = new DataTableReader(reader, offsets.toOutput(regionEnd))
      }
      if (start < offset) continue
      if (mark.match) {
        yield mark.match
        offset = mark.end
      }
      if (kind === 'pipe' && isolatesPipeTables && start >= regionEnd) {
        const rewrite = rewriter.convertPipeTable(source.blocks[mark.blockIndex]!)
        const table = readPipeMarkup(new TableReader(rewrite.text, reader.settings, reader.scanCache), 0)
        offset = mark.end
        yield createMatch(mark, table, offset, new OffsetMap([rewrite]))
        continue
      }
      if (kind === 'block' || (kind !== 'aria' && start >= regionEnd)) continue
      const markupStart = offsets.toOutput(start)
      // In a pipe table inside an HTML table, table tags were converted to text.
      if (offsets.toInput(markupStart) !== start) continue
      // A nested start tag that extends over Markdown blocks was converted with them.
      if (kind === 'html' && findMatchEnd(TABLE_TAG, reader.source, markupStart) < 0) continue
      const table =
        kind === 'pipe'
          ? readPipeMarkup(reader, markupStart)
          : (start < regionEnd ? regionTables : documentTables).readDataTableAt(markupStart)
      if (!table) continue
      offset = offsets.toInput(table.end)
      yield createMatch(mark, table, offset, offsets)
    }
  }
}

/** Converts each outermost table, and returns the end offset of each. With `skipsPipeTables`, only HTML tables. */
function rewriteTables(
  marks: MarkdownMark[],
  { blocks }: MarkdownSource,
  rewriter: TableRewriter,
  skipsPipeTables: boolean,
): Map<MarkdownMark, number> {
  const regionEnds = new Map<MarkdownMark, number>()
  let offset = 0
  marks.forEach((mark, index) => {
    const { kind, start, blockIndex } = mark
    const block = blocks[blockIndex]!
    // An unclosed tag in prose only mentions the element.
    if (start < offset || kind === 'block' || (mark.end < 0 && block.kind !== 'html')) return
    if (kind === 'pipe' && skipsPipeTables) return
    // In HTML, an ARIA table may contain blank lines.
    if (kind === 'aria' && !rewriter.isStrict) return
    offset = mark.end < 0 ? findUnclosedEnd(marks, index, block.end) : mark.end
    if (kind === 'pipe') rewriter.addPipeTable(block)
    else rewriter.addHtmlTable(start, offset, blockIndex)
    regionEnds.set(mark, offset)
  })
  return regionEnds
}

/** A table with no end tag ends with its HTML block, or before a table that extends beyond that block. */
function findUnclosedEnd(marks: MarkdownMark[], markIndex: number, blockEnd: number): number {
  for (let index = markIndex + 1; index < marks.length && marks[index]!.start < blockEnd; index++) {
    const { start, end, kind } = marks[index]!
    if (end > blockEnd || kind === 'block') return start
  }
  return blockEnd
}

/** Blanks the tags outside HTML blocks and tables, so that a style sheet or an ancestor in code has no effect. */
function maskMarkdown({ text, blocks }: MarkdownSource, regionEnds: Map<MarkdownMark, number>): string {
  const regions = [...regionEnds]
  let regionIndex = 0
  const edits = blocks.flatMap(({ kind, start, end }) => {
    while ((regions[regionIndex]?.[1] ?? Infinity) <= start) regionIndex++
    const to = Math.min(end, regions[regionIndex]?.[0].start ?? end)
    const isMasked = start < to && kind !== 'html'
    return isMasked ? [{ from: start, to, text: text.slice(start, to).replaceAll('<', ' ') }] : []
  })
  return applyTextEdits(text, edits)
}

/** A pipe table is never a layout table. */
function readPipeMarkup(reader: TableReader, start: number): TableMatch {
  const { end, grid } = reader.readTableAt(start)
  const markup = reader.source.slice(start, end)
  return { kind: 'pipe', start, end, grid, markup, fosterParentedHtml: '', blockContext: HTML_BLOCK_CONTEXT }
}
