// Splits a table into searchable chunks of rows, each with the caption and header. A chunk contains no position, and
// passage boundaries are content-defined, so an edit changes only the nearby passages.

import { toGrid } from '../formats/json/to-grid'
import { getValueText } from '../model/value-text'
import { tidyGrid } from '../transform/tidy/index'
import type { Limits } from '../util/limits'
import { collapseWhitespace, createTableView, inferColumnKind, type TableView } from '../values/table-view'
import { extractTerms, weighTerms } from '../values/terms'
import { getTitleAndContext, type IndexEntry } from './entry'

export const FIELDS = ['caption', 'headers', 'labels', 'cells'] as const
export type Field = (typeof FIELDS)[number]
export type Fields<Text = string> = Record<Field, Text>

interface SearchableRow {
  /** The label cells anchored in this row. */
  labels: string[]
  cells: string[]
  /** The text of all cells that cover this row. */
  line: string
}

export interface SearchableTable {
  view: TableView
  /** The title, the caption and the context. */
  caption: string[]
  rows: SearchableRow[]
}

/** Characters of row text. With its preamble, a passage is about 256 tokens, the input size of a small model. */
const TARGET_PASSAGE_LENGTH = 600
/** Embedding services reject input above the model's limit. Keyword search still indexes all of a longer row. */
const MAX_PASSAGE_LENGTH = 4000
const KEYWORD_CHUNK_LENGTH = 6000
/** Text that repeats in each passage or row is truncated, so that a long cell is not embedded many times. */
const MAX_PREAMBLE_PART_LENGTH = 600
const MAX_REPEATED_CELL_LENGTH = 60

export function createSearchableTable(
  { json, details }: Pick<IndexEntry, 'json' | 'details'>,
  limits: Limits,
): SearchableTable {
  const view = createTableView(tidyGrid(toGrid(JSON.parse(json), limits)))
  const { grid, cells, labelColumnCount } = view
  const { title = '', context = '' } = getTitleAndContext(details)
  const captions = [title, getValueText(grid.caption ?? ''), context]
  const rows = view.rows.flatMap((texts, y) => {
    const row: SearchableRow = { labels: [], cells: [], line: '' }
    const lineParts: string[] = []
    texts.forEach((text, columnIndex) => {
      const cell = cells[y]![columnIndex]
      if (text === '' || cell === cells[y]![columnIndex - 1]) return
      const isAnchoredAbove = cell!.y < y + grid.headerRows
      lineParts.push(isAnchoredAbove ? truncateText(text, MAX_REPEATED_CELL_LENGTH) : text)
      if (!isAnchoredAbove) row[columnIndex < labelColumnCount ? 'labels' : 'cells'].push(text)
    })
    row.line = collapseWhitespace(lineParts.join(', '))
    return row.line === '' ? [] : row
  })
  return { view, caption: [...new Set(captions.map(collapseWhitespace))].filter(Boolean), rows }
}

/** Returns the texts of each field, for each chunk of the keyword index. */
export function createKeywordChunks({ view: { grid }, caption, rows }: SearchableTable): Fields<string[]>[] {
  const headers = grid.rows
    .slice(0, grid.headerRows)
    .flatMap((row) => row.map(({ value }) => getValueText(value)))
  const length = Math.max(KEYWORD_CHUNK_LENGTH, [...caption, ...headers].join('').length)
  return splitRows(rows, length, () => false).map((chunk) => ({
    caption,
    headers,
    labels: chunk.flatMap((row) => row.labels),
    cells: chunk.flatMap((row) => row.cells),
  }))
}

/** Returns the input texts for `embed`. */
export function createPassages(table: SearchableTable): string[] {
  const preamble = createPreamble(table)
  const texts = splitRows(table.rows, TARGET_PASSAGE_LENGTH, isChunkBoundary).map((rows) =>
    formatPassage(preamble, rows),
  )
  return texts.filter((text) => text !== '')
}

/** Returns the input text for `rerank`: the preamble, then the rows that best match `question`. */
export function createRerankPassage(table: SearchableTable, question: string): string {
  const weights = weighTerms(extractTerms(question))
  const termsByRow = table.rows.map(({ line }) =>
    [...new Set(extractTerms(line))].filter((term) => weights.has(term)),
  )
  const rowCountByTerm = new Map<string, number>()
  for (const term of termsByRow.flat()) rowCountByTerm.set(term, (rowCountByTerm.get(term) ?? 0) + 1)
  const scores = termsByRow.map((terms) =>
    terms.reduce((sum, term) => sum + weights.get(term)! / rowCountByTerm.get(term)!, 0),
  )
  const rankedRows = [...scores.keys()].sort((a, b) => scores[b]! - scores[a]!)
  const [topRows] = splitRows(
    rankedRows.map((index) => table.rows[index]!),
    TARGET_PASSAGE_LENGTH / 2,
    () => false,
  )
  return formatPassage(createPreamble(table), topRows!)
}

function formatPassage(preamble: string[], rows: SearchableRow[]): string {
  return truncateText([...preamble, ...rows.map(({ line }) => line)].join('\n'), MAX_PASSAGE_LENGTH)
}

function createPreamble({ view, caption }: SearchableTable): string[] {
  const columns = view.headerPaths.map(
    (path, columnIndex) => `${collapseWhitespace(path.join(' > '))} (${inferColumnKind(view, columnIndex)})`,
  )
  const preamble = [caption.join('\n'), view.grid.headerRows > 0 ? `Columns: ${columns.join(', ')}` : '']
  return preamble.filter(Boolean).map((text) => truncateText(text, MAX_PREAMBLE_PART_LENGTH))
}

/** Never splits a surrogate pair, because servers reject lone surrogates. */
const truncateText = (text: string, maxLength: number): string =>
  text.length > maxLength ? text.slice(0, maxLength).replace(/[\ud800-\udbff]$/, '') : text

/**
 * Ends a chunk at `targetLength` characters, or from half of that where `isBoundary` is true. Returns at least one
 * chunk.
 */
function splitRows(
  rows: SearchableRow[],
  targetLength: number,
  isBoundary: (line: string) => boolean,
): SearchableRow[][] {
  const chunks: SearchableRow[][] = [[]]
  let length = 0
  for (const row of rows) {
    if (length >= targetLength || (length >= targetLength / 2 && isBoundary(row.line))) {
      chunks.push([])
      length = 0
    }
    chunks.at(-1)!.push(row)
    length += row.line.length
  }
  return chunks
}

/** Content-defined chunk boundary: it depends only on `line`, and is more likely for a longer one. */
function isChunkBoundary(line: string): boolean {
  let hash = 0
  for (let index = 0; index < line.length; index++)
    hash = (Math.imul(hash, 31) + line.charCodeAt(index)) >>> 0
  return hash % 199 < line.length
}
