// Validates the results of `chunkDocument` and `fit` against the blocks of the document.

import { readDocumentContext } from '../../src/document/table-context'
import { resolveReadOptions } from '../../src/formats/html/options'
import { toTable } from '../../src/formats/json/from-grid'
import { type Cell, cellText, type Table, tidy } from '../../src/index'
import { readDocumentBlocks } from '../../src/markdown/blocks'
import { toMarkdown } from '../../src/markdown/index'
import type { DocumentChunk, FitResult, TableChunk } from '../../src/tokens/index'
import { auditTableChunks, countReferenceTokens } from './chunks'

const TABLE_BLOCK = /^(`{3,})tablefold\n.*?^\1$|<pre><code class="language-tablefold">.*?<\/pre>/gms
const keepWordCharacters = (text: string): string => text.replace(/[^\p{L}\p{N}]+/gu, '')
/** Each part of a split code block repeats the opening fence, with its language. */
const keepProse = (text: string): string => keepWordCharacters(text.replace(/(?:```|~~~)\S*$/gm, ''))
const readBlocks = (document: string, syntax?: 'markdown') =>
  readDocumentBlocks(document, { readSettings: resolveReadOptions({}), syntax })

/**
 * Returns no faults if every chunk is within `maxTokens`, each table passes `auditTableChunks`, and each block of
 * prose is in the prose chunks that cover its offsets, in the caption of a table chunk, or in a page margin.
 */
export function auditDocumentChunks(
  document: string,
  chunks: DocumentChunk[],
  maxTokens: number,
  countTextTokens = countReferenceTokens,
): string[] {
  const blocks = readBlocks(document)
  const { tables, margins } = readDocumentContext(blocks)
  const faults = chunks.flatMap(({ text, tokens, start }, index) => [
    ...(countTextTokens(text) === tokens && tokens <= maxTokens
      ? []
      : [`chunk ${index} has ${countTextTokens(text)} tokens`]),
    ...(start >= (chunks[index - 1]?.start ?? 0) ? [] : [`chunk ${index} is out of order`]),
  ])
  const proseChunks = chunks.filter(({ table }) => !table)
  const captions = keepWordCharacters(
    chunks.map(({ context, footnotes }) => `${context}${footnotes}`).join(''),
  )
  for (const block of blocks) {
    if (block.kind === 'table' || block.kind === 'break' || margins.has(block)) continue
    const texts = proseChunks
      .filter(({ start, end }) => start < block.end && end > block.start)
      .map(({ text }) => text)
    const isInProse = texts.map(keepProse).join('').includes(keepProse(block.markdown))
    if (!isInProse && !captions.includes(keepWordCharacters(block.text.replace(/\(continued\)$/i, ''))))
      faults.push(`the prose at ${block.start} is missing`)
  }
  const chunksByStart = Map.groupBy(
    chunks.filter(({ table }) => table),
    ({ start }) => start,
  )
  return faults.concat(
    tables.flatMap(({ start, grid, rowOffset }, index) => {
      const tableChunks = (chunksByStart.get(start) ?? []) as TableChunk[]
      if (grid.rows.length === 0 && !grid.caption)
        return tableChunks.map(() => `table at ${start}: an empty chunk`)
      // The header of the next part needs no chunk of its own.
      if (tables[index + 1]?.continues !== undefined && grid.rows.length <= Math.max(1, grid.headerRows))
        return []
      const shiftRow = (y: number) => y + rowOffset
      const shiftedChunks = tableChunks.map(({ rows, repeatedRows, part, ...chunk }) => ({
        ...chunk,
        rows: rows.map(shiftRow),
        repeatedRows: repeatedRows.map(shiftRow),
        part: part?.row === undefined ? part : { ...part, row: shiftRow(part.row) },
      }))
      return auditTableChunks(toTable(grid), shiftedChunks, maxTokens, countTextTokens).map(
        (fault) => `table at ${start}: ${fault}`,
      )
    }),
  )
}

/** Returns the prose of `document` as `toMarkdown` writes it, and its tables. */
function parseDocument(
  document: string,
  syntax?: 'markdown',
): { prose: string; tables: { start: number; table: Table }[] } {
  const blocks = readBlocks(document, syntax)
  return {
    prose: keepWordCharacters(toMarkdown(document, { syntax }).replace(TABLE_BLOCK, '')),
    tables: blocks.flatMap((block) =>
      block.kind === 'table' ? { start: block.start, table: toTable(block.grid) } : [],
    ),
  }
}

const getRows = ({ headers, body, footer = [] }: Table): Cell[][] => [...headers, ...body, ...footer]
const serializeRowTexts = (row: Cell[] = []): string => JSON.stringify(row.map(cellText).filter(Boolean))
const OMISSION_NOTE = /\[(?:table of )?(\d+) rows? omitted]/g

/**
 * Returns no faults if `text` is within `maxTokens`, has all the prose, and has every row except those that both
 * an omission note and `omitted` report.
 */
export function auditFit(
  document: string,
  { text, tokens, omitted, converted }: FitResult,
  maxTokens: number,
  countTextTokens = countReferenceTokens,
): string[] {
  const [before, after] = [parseDocument(document), parseDocument(text, converted && 'markdown')]
  const faults =
    countTextTokens(text) === tokens && tokens <= maxTokens
      ? []
      : [`the text has ${countTextTokens(text)} tokens`]
  if (after.prose !== before.prose) faults.push('the prose differs')
  if (after.tables.length !== before.tables.length) return [...faults, 'a table is missing']

  before.tables.forEach(({ start, table }, index) => {
    const omissions = omitted.filter((omission) => omission.start === start)
    const fittedTable = after.tables[index]!.table
    const noteRowCounts = [...JSON.stringify(fittedTable).matchAll(OMISSION_NOTE)].map(([, rows]) =>
      Number(rows),
    )
    if (`${noteRowCounts.sort()}` !== `${omissions.map(({ rows }) => rows.length).sort()}`) {
      faults.push(`table ${index}: the omission notes do not match the omitted field`)
    }
    const omittedRows = new Set(omissions.find(({ within }) => !within)?.rows)
    const rowsWithNestedOmissions = new Set(omissions.map(({ within }) => within?.[0]?.row))
    const rows = getRows(tidy(table))
    const retainedRows = getRows(omitted.length > 0 ? fittedTable : tidy(fittedTable))
    let nextRowIndex = 0
    rows.forEach((row, y) => {
      if (omittedRows.has(y)) nextRowIndex += omittedRows.has(y - 1) ? 0 : 1
      else if (
        serializeRowTexts(row) !== serializeRowTexts(retainedRows[nextRowIndex++]) &&
        !rowsWithNestedOmissions.has(y)
      ) {
        faults.push(`table ${index}: row ${y} is missing from both text and omitted`)
      }
    })
  })
  return faults
}
