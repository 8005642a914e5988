// Serializes the subgrids of a split table as chunks. Each final text is counted again, independently of the
// size search.

import type { Footnote } from '../document/footnotes'
import { LOSSLESS_FORMATS, serializeGrid } from '../formats/index'
import { toTable } from '../formats/json/from-grid'
import type { Table } from '../formats/json/table'
import { escapeBlockSyntax } from '../markdown/escape'
import type { Grid } from '../model/grid'
import { getSlotMap } from '../model/slot-map'
import { getParts, joinParts } from '../model/value'
import { getValueText } from '../model/value-text'
import { createLimitError } from '../util/limits'
import { createRange } from '../util/range'
import { type Budget, countUpTo } from './budget'
import { BudgetExceededError } from './budget-error'
import type { ChunkPosition, GridChunk } from './chunk-layout'
import { NoteSelector } from './chunk-notes'
import { splitTable } from './split-table'

export const CHUNK_FORMATS = [...LOSSLESS_FORMATS, 'markdown', 'records'] as const
export type ChunkFormat = (typeof CHUNK_FORMATS)[number]

export interface TableChunk extends ChunkPosition {
  text: string
  tokens: number
  /** The result of `parse(text)`, or in a one-way format the table that `text` was written from. */
  table: Table
  /** The context prepended to the caption, if any. */
  context?: string
  /** The notes appended to the caption, if any. */
  footnotes?: string[]
}

export interface GridChunkOptions extends Budget {
  /** Candidate contexts. The first with which the table can be split is used. */
  contexts: string[]
  format: ChunkFormat
  footnotes?: readonly Footnote[]
  shorten: boolean
}

/** Repeated content is shortened before fragments fall below this fraction of the budget. */
const MIN_FRAGMENT_RATIO = 1 / 8

/**
 * Throws `BudgetExceededError` if the budget is too small. Shorter contexts are tried before any shortening.
 */
export function chunkGrid(grid: Grid, options: GridChunkOptions): TableChunk[] {
  const minFragmentTokens = options.shorten ? options.maxTokens * MIN_FRAGMENT_RATIO : 0
  const attempts = options.contexts.map((context) => ({ context, shorten: false, minFragmentTokens }))
  if (options.shorten)
    attempts.push(...attempts.map((attempt) => ({ ...attempt, shorten: true, minFragmentTokens: 0 })))
  for (const attempt of attempts.slice(0, -1)) {
    try {
      return createChunks(grid, { ...options, ...attempt })
    } catch (error) {
      if (!(error instanceof BudgetExceededError)) throw error
    }
  }
  return createChunks(grid, { ...options, ...attempts.at(-1)! })
}

/** The one-way formats have no multi-line caption, so its lines precede the table. */
function serializeChunkGrid(grid: Grid, format: ChunkFormat): string {
  if (format === 'records') {
    const headerRows = grid.headerRows < grid.rows.length ? grid.headerRows : 0
    const records = grid.rows.length > 0 ? serializeGrid({ ...grid, headerRows }, format) : ''
    return [getValueText(grid.caption ?? ''), records].filter(Boolean).join('\n')
  }
  const text = serializeGrid(grid, format)
  if (format !== 'markdown' || grid.caption === undefined) return text
  return text.replace(/^.*/, (caption) => escapeBlockSyntax(caption.replace(/(?<!\\)<br>/g, '\n')))
}

function createChunks(
  grid: Grid,
  attempt: GridChunkOptions & { context: string; minFragmentTokens: number },
): TableChunk[] {
  const { maxTokens, count, limits, context, format, shorten, minFragmentTokens, footnotes = [] } = attempt
  const noteSelector = new NoteSelector(footnotes, context, attempt)
  const extendCaption = (subgrid: Grid, notes: Footnote[]): Grid => {
    if (context === '' && notes.length === 0) return subgrid
    const lines = [context || undefined, subgrid.caption, ...notes.map(({ text }) => text)]
    const parts = lines.flatMap((line) => (line === undefined ? [] : ['\n', ...getParts(line)]))
    return { ...subgrid, caption: joinParts(parts.slice(1)) }
  }
  const countTokens = (subgrid: Grid, notes: Footnote[] = []) =>
    countUpTo(serializeChunkGrid(extendCaption(subgrid, notes), format), maxTokens, count)
  const countTokensWithNotes = (subgrid: Grid) =>
    countTokens(subgrid, noteSelector.findReservedNotes(subgrid))
  const createChunk = ({ grid: subgrid, position }: GridChunk): TableChunk => {
    const notes = noteSelector.findFittingNotes(subgrid, (notes) => countTokens(subgrid, notes) <= maxTokens)
    const extended = extendCaption(subgrid, notes)
    const text = serializeChunkGrid(extended, format)
    const tokens = countUpTo(text, maxTokens, count)
    if (tokens > maxTokens) throw new BudgetExceededError(tokens)
    const noteField = notes.length > 0 && { footnotes: notes.map((note) => note.text) }
    return { text, tokens, table: toTable(extended), ...(context && { context }), ...noteField, ...position }
  }

  if (countTokensWithNotes(grid) <= maxTokens)
    return [createChunk({ grid, position: getWholeGridPosition(grid) })]

  const chunks: TableChunk[] = []
  let outputLength = 0
  const constraints = { maxTokens, countTokens, countTokensWithNotes, shorten, minFragmentTokens }
  for (const gridChunk of splitTable(grid, constraints)) {
    const chunk = createChunk(gridChunk)
    outputLength += chunk.text.length
    if (outputLength > limits.outputLength) throw createLimitError('outputLength', limits)
    chunks.push(chunk)
  }
  return chunks
}

function getWholeGridPosition(grid: Grid): ChunkPosition {
  const headerRows = grid.headerRows < grid.rows.length ? grid.headerRows : 0
  return {
    rows: createRange(headerRows, grid.rows.length),
    repeatedRows: createRange(0, headerRows),
    columns: createRange(0, getSlotMap(grid).columns.length),
  }
}
