// Decides whether a start tag begins a data table. A table is classified with its nested tables emptied, so each
// character is read a constant number of times at any nesting depth.

import { isLayoutTable, type LayoutHints } from '../analysis/layout/index'
import { Scanner } from '../formats/html/parser/scanner'
import { createHintScanner, readLayoutHints } from '../formats/html/reader/layout-hints'
import { addTableOutlines, type TableOutline } from '../formats/html/reader/table-outline'
import { TableReader, type TableReadResult } from '../formats/html/reader/table-reader'
import type { Grid } from '../model/grid'
import { isBlank } from '../model/value-text'
import { applyTextEdits } from '../util/text-edits'
import { containsBlock, HTML_BLOCK_CONTEXT } from './block'
import type { TableMatch } from './matches'

const TABLE_START_TAG = /<table[\t\n\f\r />]/iy
const NESTED_TABLE_PLACEHOLDER = '<table><td>.</table>'

/** Only a layout table has its nested tables replaced by blocks, and it must stay one in the shrunk document. */
function isLayout(grid: Grid, markup: string, getHints: () => LayoutHints): boolean {
  return isLayoutTable(grid, getHints) || containsBlock(markup)
}

/** Use one instance per source, and call it in ascending order of `start`. */
export class DataTableReader {
  private readonly outlines = new Map<number, TableOutline>()
  private scanner: Scanner | undefined = undefined
  private hintScanner: Scanner | undefined = undefined
  private readonly source: string

  /** The source of `reader` is ignored after `sourceEnd`, which cuts off an unclosed table. */
  constructor(
    private readonly reader: TableReader,
    sourceEnd = reader.source.length,
  ) {
    this.source = reader.source.slice(0, sourceEnd)
  }

  /**
   * Reads the `table` element or ARIA table at `start`. Returns undefined for a layout table or an element with
   * no cells: the caller then continues after the start tag, and so reaches the tables nested in it.
   */
  readDataTableAt(start: number): TableMatch | undefined {
    const { source } = this
    TABLE_START_TAG.lastIndex = start
    if (!TABLE_START_TAG.test(source)) {
      const table = this.reader.readAriaTableAt(start, source.length)
      return table?.grid.rows.some((row) => row.some(({ value }) => !isBlank(value)))
        ? this.createMatch(table, 'aria')
        : undefined
    }
    // Most tables have no nested table, and need no outline.
    const table = this.outlines.has(start) ? undefined : this.reader.readFlatTableAt(start, source.length)
    return table ? this.matchIfData(table) : this.readOutlinedTable(this.getOutline(start))
  }

  /** Returns the range of the table at `start` without reading its cells. All calls together take linear time. */
  getOutline(start: number): TableOutline {
    this.scanner ??= new Scanner(this.source, 0, this.reader.scanCache)
    if (!this.outlines.has(start)) addTableOutlines(this.scanner, start, this.outlines)
    return this.outlines.get(start)!
  }

  private readOutlinedTable({ start, end, children }: TableOutline): TableMatch | undefined {
    const { reader } = this
    if (children.length === 0) return this.matchIfData(reader.readTableAt(start, end))
    const ownMarkup = applyTextEdits(
      reader.source.slice(start, end),
      children.map((child) => ({
        from: child.start - start,
        to: child.end - start,
        text: NESTED_TABLE_PLACEHOLDER,
      })),
    )
    const settings = { ...reader.settings, styles: undefined }
    const { grid } = new TableReader(ownMarkup, settings, reader.scanCache).readTableAt(0)
    const getHints = (): LayoutHints =>
      readLayoutHints(createHintScanner(ownMarkup, reader.scanCache), 0, ownMarkup.length)
    return isLayout(grid, ownMarkup, getHints) ? undefined : this.createMatch(reader.readTableAt(start, end))
  }

  private matchIfData(table: TableReadResult): TableMatch | undefined {
    const match = this.createMatch(table)
    const getHints = (): LayoutHints => {
      this.hintScanner ??= createHintScanner(this.source, this.reader.scanCache)
      return readLayoutHints(this.hintScanner, table.start, table.end)
    }
    return isLayout(match.grid, match.markup, getHints) ? undefined : match
  }

  private createMatch(
    { start, end, grid, fosterParentedHtml }: TableReadResult,
    kind: TableMatch['kind'] = 'html',
  ): TableMatch {
    const markup = this.reader.source.slice(start, end)
    return { kind, start, end, grid, markup, fosterParentedHtml, blockContext: HTML_BLOCK_CONTEXT }
  }
}
