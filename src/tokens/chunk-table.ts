// Splits one table of a document into chunks, each with the table's context and the notes that it refers to.

import { type ContextualTable, getContextLines } from '../document/table-context'
import { findUnitPhrase } from '../document/table-lead'
import { type ChunkFormat, chunkGrid, type TableChunk } from './chunk-grid'
import type { Budget } from './count'
import type { ProseChunk } from './split-prose'

export interface DocumentTableChunk extends ProseChunk, TableChunk {
  /** The `start` of the first part, if the table continues another. Rows of an inherited header are below 0. */
  continues?: number
}

export interface TableSettings extends Budget {
  context: string
  format: ChunkFormat
  shorten: boolean
}

/** A table's context that exceeds this fraction of the budget is replaced by a shorter one. */
const MAX_CONTEXT_RATIO = 1 / 2

/** Returns the candidate contexts from the longest to the shortest. The unit is the last text to be dropped. */
function listContexts(table: ContextualTable, { context, count, maxTokens }: TableSettings): string[] {
  const { titleHeadings, title, introduction = '' } = table
  const name = title ?? titleHeadings.at(-1)
  const unit = table.unit ?? findUnitPhrase(introduction)
  const availableTokens = MAX_CONTEXT_RATIO * (maxTokens - (context ? count(context) : 0))
  const candidates = [getContextLines(table), [name, introduction, table.unit], [name, unit], [unit ?? name]]
    .map((lines) => lines.filter(Boolean).join('\n'))
    .filter(
      (text, index, texts) => texts.indexOf(text) === index && text !== '' && count(text) <= availableTokens,
    )
  return [...candidates, ''].map((text) => [context, text].filter(Boolean).join('\n'))
}

export function chunkTable(
  tables: ContextualTable[],
  index: number,
  settings: TableSettings,
): DocumentTableChunk[] {
  const table = tables[index]!
  const { start, end, grid, rowOffset, footnotes, headings } = table
  // Financial filings use empty tables as horizontal rules.
  if (grid.rows.length === 0 && grid.caption === undefined) return []
  const isHeaderOfNext =
    tables[index + 1]?.continues !== undefined && grid.rows.length <= Math.max(1, grid.headerRows)
  if (isHeaderOfNext) return []

  const toElementRow = (y: number) => y - rowOffset
  const chunks = chunkGrid(grid, { ...settings, contexts: listContexts(table, settings), footnotes })
  return chunks.map(({ text, tokens, ...fields }) => {
    const chunk = { text, tokens, start, end, headings: [...headings], ...fields }
    if (table.continues === undefined) return chunk
    const { rows, repeatedRows, part } = chunk
    return {
      ...chunk,
      rows: rows.map(toElementRow),
      repeatedRows: repeatedRows.map(toElementRow),
      ...(part?.row !== undefined && { part: { ...part, row: toElementRow(part.row) } }),
      continues: tables[table.continues]!.start,
    }
  })
}
