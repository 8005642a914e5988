// Converts a pipe table to HTML, so that its cells are read by the same rules as those of any other table.

import type { Grid } from '../../model/grid'
import { TablefoldError } from '../../util/error'
import { createLimitError, type Limits } from '../../util/limits'
import type { ReadSettings } from '../html/options'
import { TableReader } from '../html/reader/table-reader'
import type { MarkdownBlock } from './block-parser'
import { renderInline } from './inline'
import { isOnlyDefinitions } from './links'
import { type MarkdownSource, parseMarkdown } from './markdown-source'
import { listTableLines, type PipeRow, type SourceRange, splitPipeRow } from './pipe-row'

const CAPTION_PREFIX = 'Caption:'

export interface PipeTable {
  /** The header row, the delimiter row and the body rows. */
  rows: PipeRow[]
  /** The HTML of each cell, for the header row unless it is empty, and for each body row. */
  cells: string[][]
  /** Markdown has no table without a header row, so an empty one means that there is none. */
  hasHeader: boolean
}

export function readPipeTable(
  { text, getReferences }: MarkdownSource,
  block: MarkdownBlock,
  limits: Limits,
): PipeTable {
  const options = { getReferences, isPipeCell: true }
  const rows = listTableLines(text, block).map((line) => splitPipeRow(text, line.start, line.end))
  // GFM drops the cells beyond the header. They are kept, in columns with no name.
  const width = rows.reduce((width, row) => Math.max(width, row.cells.findLastIndex(hasText) + 1), 0)
  if (rows.length * width > limits.cells) throw createLimitError('cells', limits, { offset: block.start })
  const hasHeader = rows.length === 2 || rows[0]!.cells.some(hasText)
  const cells = rows.toSpliced(hasHeader ? 1 : 0, hasHeader ? 1 : 2).map((row) => {
    const htmlCells: string[] = []
    for (let x = 0; x < width; x++) {
      const cell = row.cells[x]
      htmlCells.push(cell ? renderInline(text.slice(cell.start, cell.end), options) : '')
    }
    return htmlCells
  })
  return { rows, cells, hasHeader }
}

function hasText({ start, end }: SourceRange): boolean {
  return start < end
}

export function renderPipeTable({ cells, hasHeader }: PipeTable): string {
  const head = hasHeader ? `<thead><tr><th>${cells[0]!.join('</th><th>')}</th></tr></thead>` : ''
  const body = cells.slice(hasHeader ? 1 : 0).map((row) => `<tr><td>${row.join('</td><td>')}</td></tr>`)
  return `<table>${head}${body.length > 0 ? `<tbody>${body.join('')}</tbody>` : ''}</table>`
}

/**
 * Parses `markdown`, which holds one pipe table. It may also hold link reference definitions, and before the table
 * the `Caption:` line that the `markdown` format writes. Any other text is an error, so that none is dropped.
 */
export function parsePipeTable(markdown: string, settings: ReadSettings): Grid {
  const source = parseMarkdown(markdown, false, settings.limits)
  const { text, blocks, getReferences } = source
  const tables = blocks.filter(({ kind }) => kind === 'table')
  const [table, secondTable] = tables
  if (!table) {
    const hint = 'It needs a header row, then a delimiter row with as many cells, such as "| --- | --- |".'
    throw new TablefoldError('NO_TABLE', `The text has no pipe table. ${hint}`)
  }
  const documentHint = 'Use segments or shrink to read a whole document.'
  if (secondTable) {
    const message = `The text has ${tables.length} pipe tables where one is expected. ${documentHint}`
    throw new TablefoldError('SEVERAL_TABLES', message, { position: { offset: secondTable.start } })
  }
  let caption = ''
  for (const block of blocks) {
    const content = text.slice(block.start, block.end)
    if (block === table || isOnlyDefinitions(content)) continue
    if (block !== blocks[0] || block.start > table.start || !content.startsWith(CAPTION_PREFIX)) {
      const line = text.slice(0, block.start).split('\n').length
      const message = `Line ${line} is not part of the pipe table. ${documentHint}`
      throw new TablefoldError('INVALID_TABLE', message, { position: { offset: block.start, line } })
    }
    caption = `<caption>${renderInline(content.slice(CAPTION_PREFIX.length), { getReferences, isPipeCell: true })}</caption>`
  }
  const html = renderPipeTable(readPipeTable(source, table, settings.limits))
  return new TableReader(
    html.replace('>', () => `>${caption}`),
    settings,
  ).readTableAt(0).grid
}
