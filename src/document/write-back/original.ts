// The document that edits are written into. Its tables are read as `shrink` reads them, and a second time with their
// source only if one is edited.

import type { ReadSettings } from '../../formats/html/options'
import { createPlaceholders, type EditableContents } from '../../formats/html/patch/placeholders'
import type { TablePatch } from '../../formats/html/patch/table-patch'
import { TableSource } from '../../formats/html/patch/table-source'
import { verifyTable } from '../../formats/html/patch/verify'
import type { SourceTrees } from '../../formats/html/reader/source-tree'
import { TableReader, type TableReadResult } from '../../formats/html/reader/table-reader'
import { applyTextEdits, type TextEdit } from '../../util/text-edits'
import { HTML_BLOCK_CONTEXT } from '../block'
import { applyMarkupEdits } from '../markdown-patch'
import type { TableMatch } from '../matches'

export type TableFinder = (document: string, settings: ReadSettings) => TableMatch[]

/** Converts a top-level table of the HTML `document`, which may be a layout table. */
export function toTableMatch(
  document: string,
  { start, end, grid, fosterParentedHtml }: TableReadResult,
): TableMatch {
  return {
    start,
    end,
    grid,
    markup: document.slice(start, end),
    fosterParentedHtml,
    blockContext: HTML_BLOCK_CONTEXT,
  }
}

/** Finds every top-level table of an HTML document that has a cell, whether it holds data or layout. */
export const findTopLevelTables: TableFinder = (document, settings) =>
  new TableReader(document, settings)
    .readTables()
    .filter(({ grid }) => grid.width > 0)
    .map((table) => toTableMatch(document, table))

export class OriginalDocument {
  private readonly trees: SourceTrees = new Map()
  private trackedTables: Map<number, TableMatch> | undefined = undefined
  private readonly sources = new Map<number, TableSource>()
  private readonly placeholders = new Map<number, EditableContents>()

  /** `tables` is the result of `findTables` for `text` and `settings`. */
  constructor(
    readonly text: string,
    readonly settings: ReadSettings,
    private readonly findTables: TableFinder,
    readonly tables = findTables(text, settings),
  ) {}

  getSource(index: number): TableSource {
    return this.sources.getOrInsertComputed(index, () => {
      const { text, settings, trees } = this
      this.trackedTables ??= indexByStart(
        this.findTables(text, { ...settings, links: true, emphasis: true, sources: trees }),
      )
      const table = this.tables[index]!
      const { markup, grid } = this.trackedTables.get(table.start)!
      grid.headerRows = table.grid.headerRows
      return new TableSource(markup, grid, trees)
    })
  }

  getPlaceholders(index: number): EditableContents {
    return this.placeholders.getOrInsertComputed(index, () => createPlaceholders(this.getSource(index)))
  }

  /** Returns the edit of `text` for each table that changes. Throws unless the result reads as each patch expects. */
  applyPatches(patches: Map<number, TablePatch>): Map<number, TextEdit> {
    const edits = new Map<number, TextEdit>()
    this.tables.forEach((table, index) => {
      const markupEdits = patches.get(index)?.edits ?? []
      if (markupEdits.length > 0)
        edits.set(index, {
          from: table.start,
          to: table.end,
          text: applyMarkupEdits(this.text, table, markupEdits),
        })
    })
    if (edits.size === 0) return edits
    // The whole document is read, because its style sheets and the table's ancestors decide what is visible.
    const patchedTables = indexByStart(
      this.findTables(applyTextEdits(this.text, [...edits.values()]), this.settings),
    )
    let shift = 0
    for (const [index, { from, to, text }] of edits) {
      const patch = patches.get(index)!
      // An edit can turn a data table into one that is classified as layout.
      const table =
        patchedTables.get(from + shift) ??
        new TableReader(
          applyTextEdits(this.tables[index]!.markup, patch.edits),
          this.settings,
        ).readTables()[0]
      verifyTable(patch.expected, table?.grid)
      shift += text.length - (to - from)
    }
    return edits
  }
}

function indexByStart(tables: TableMatch[]): Map<number, TableMatch> {
  return new Map(tables.map((table) => [table.start, table]))
}
