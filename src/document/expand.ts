// Replaces the blocks of a document with tables: new HTML tables, or those of the original with the edits applied.

import type { ReadSettings } from '../formats/html/options'

import { serializeHtml } from '../formats/html/serializer'
import { parseTableText } from '../formats/index'
import type { Grid } from '../model/grid'
import { TablefoldError } from '../util/error'
import { applyTextEdits, type TextEdit } from '../util/text-edits'
import { embedHtmlTable } from './block'
import { isTableMatch, type TableMatch } from './matches'
import { findBlocks, findTables, findTablesAndBlocks } from './scan'
import { detectReplySyntax, detectSyntax, type Syntax } from './syntax'
import { checkBlocksAreVisible, findAlignedBlocks } from './write-back/aligned-blocks'
import { type EditedTable, writeEditedTables } from './write-back/edited-tables'
import { checkOmittedTables } from './write-back/omitted-tables'
import { findTopLevelTables, OriginalDocument, type TableFinder } from './write-back/original'
import { pairTables } from './write-back/pairing'
import {
  findReplyTables,
  listOwnCode,
  parseBlock,
  type ReplyTable,
  readReplyBlocks,
  unwrapReply,
} from './write-back/reply-tables'

export const PROSE_SOURCES = ['reply', 'original'] as const
export type ProseSource = (typeof PROSE_SOURCES)[number]

export interface ExpandSettings {
  readSettings: ReadSettings
  syntax: Syntax | undefined
  prose: ProseSource
  editable: boolean
}

/** The notation of grid text that Markdown lacks. */
const GRID_NOTATION = /\^[{\d[(]|_\{|\\n/

export function expandBlocks(document: string, { readSettings, syntax }: ExpandSettings): string {
  const edits = findBlocks(document, syntax).map((block, index) => {
    const grid = parseBlock(document, block, index, (text) => parseTableText(text, readSettings.limits))
    return { from: block.start, to: block.end, text: embedHtmlTable(serializeHtml(grid), block) }
  })
  return applyTextEdits(document, edits)
}

export function expandReply(
  document: string,
  text: string,
  { readSettings, syntax, prose, editable }: ExpandSettings,
): string {
  const originalSyntax = syntax ?? detectSyntax(text)
  const matches = findTablesAndBlocks(text, readSettings, originalSyntax)
  const findDataTables: TableFinder = (source, settings) => findTables(source, settings, originalSyntax)
  let original = new OriginalDocument(text, readSettings, findDataTables, matches.filter(isTableMatch))
  const alignedBlocks = findAlignedBlocks(document, text, original.tables)
  const ownCode = alignedBlocks ? undefined : listOwnCode(text, matches)
  if (ownCode && prose === 'reply') checkBlocksAreVisible(text, original.tables, originalSyntax)
  // Backticks in an HTML page are text.
  const isPage = originalSyntax === 'html' && /```|~~~/.test(text) && !document.trimStart().startsWith('```')
  const reply = !ownCode || isPage ? document : unwrapReply(document, ownCode)
  const readTables = (tableCount: number): ReplyTable[] =>
    ownCode
      ? findReplyTables(
          reply,
          syntax ?? detectReplySyntax(reply, originalSyntax),
          readSettings,
          ownCode,
          tableCount,
        )
      : readReplyBlocks(reply, alignedBlocks!, readSettings.limits)
  const pairWith = (
    { tables }: OriginalDocument,
    getLayoutGrids: () => Grid[],
  ): Map<ReplyTable, number> | undefined =>
    pairTables(
      readTables(tables.length),
      tables.map(({ grid }) => grid),
      getLayoutGrids,
    )

  let pairs = pairWith(original, () => (alignedBlocks ? [] : readLayoutGrids(original)))
  if (!pairs && originalSyntax !== 'html') {
    const message =
      'The reply has a block for a layout table, as release 0.1 wrote it. Shrink the original again and repeat the edit.'
    throw new TablefoldError('SHAPE_CHANGED', message, { option: 'original' })
  }
  if (!pairs) original = new OriginalDocument(text, readSettings, findTopLevelTables)
  pairs ??= pairWith(original, () => [])!
  const { tables } = original
  checkOmittedTables(reply, original, pairs, prose === 'reply')

  const editedTables = new Map<number, EditedTable>()
  for (const [table, index] of pairs) {
    const { kind, start, end } = tables[index]!
    const source = reply.slice(table.start, table.end)
    // A table that the reply repeats, or writes as HTML, is complete as it is.
    if (source === text.slice(start, end) || (table.form === 'html' && prose === 'reply')) pairs.delete(table)
    else
      editedTables.set(
        index,
        kind === 'pipe' && table.markdownGrid && !GRID_NOTATION.test(source)
          ? { grid: table.markdownGrid }
          : table,
      )
  }
  const edits = writeEditedTables(original, editedTables, { isShrunk: true, editable })
  if (prose === 'original') return applyTextEdits(text, [...edits.values()])
  return applyTextEdits(
    reply,
    [...pairs].map(([table, index]) =>
      replaceReplyTable(reply, table, original, tables[index]!, edits.get(index)),
    ),
  )
}

function replaceReplyTable(
  reply: string,
  { start, end }: ReplyTable,
  { text }: OriginalDocument,
  table: TableMatch,
  edit: TextEdit | undefined,
): TextEdit {
  // `shrink` wrote the foster-parented content before the block, and the original table already contains it.
  const from = start - (reply.endsWith(table.fosterParentedHtml, start) ? table.fosterParentedHtml.length : 0)
  // A line that directly follows a pipe table would become its last row.
  const isFollowed = (document: string, offset: number): boolean =>
    /^[ \t]*\r?\n[ \t]*\S/.test(document.slice(offset, offset + 100))
  const separator =
    table.kind === 'pipe' && isFollowed(reply, end) && !isFollowed(text, table.end) ? '\n' : ''
  return { from, to: end, text: (edit?.text ?? text.slice(table.start, table.end)) + separator }
}

/** Returns the top-level HTML tables that are not data tables. */
function readLayoutGrids({ text, settings, tables }: OriginalDocument): Grid[] {
  const starts = new Set(tables.map(({ start }) => start))
  if ([...text.matchAll(/<table[\s>]/gi)].every(({ index }) => starts.has(index))) return []
  try {
    return findTopLevelTables(text, settings).flatMap(({ start, grid }) => (starts.has(start) ? [] : [grid]))
  } catch (error) {
    // Release 0.1 could not read such a document either.
    if (error instanceof TablefoldError && error.code === 'LIMIT_EXCEEDED') return []
    throw error
  }
}
