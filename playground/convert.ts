// Answers one request of the page. It runs in the worker, so it never touches the DOM.

import { decodeBytes, isOfficeFile } from '../src/formats/decoding'
import { CSV_EXTENSIONS, hasExtension, MARKDOWN_EXTENSIONS } from '../src/formats/file-types'
import { serializeHtml } from '../src/formats/html/serializer'
import { parseTableText, serializeGrid } from '../src/formats/index'
import { shrink, TablefoldError } from '../src/index'
import { toMarkdown } from '../src/markdown/index'
import { clampRowspans, cloneCell, createGrid, type Grid } from '../src/model/grid'
import { getValueText } from '../src/model/value-text'
import { chunkDocument, countTokens } from '../src/tokens/index'
import { diffGrids } from '../src/transform/diff'
import { createLimitError, DEFAULT_LIMITS } from '../src/util/limits'
import { formatCount } from '../src/util/pluralize'
import type { ConversionRequest, ConversionResult, DocumentResult, TableResult, TokenCount } from './messages'
import { readSource, type Source, type SourceTable } from './source'
import { splitGridText, splitJsonText } from './spans'

/** Above these sizes, an element for each cell would block the page. The texts and token counts stay complete. */
const MAX_RENDERED_CELLS = 4000
const MAX_RENDERED_LENGTH = 100_000
const MAX_PREVIEW_ROWS = 50
const MAX_TITLE_LENGTH = 70
const MAX_FILE_BYTES = 4 * DEFAULT_LIMITS.inputLength
/** In these files, `<meta charset>` is only quoted text. */
const QUOTING_EXTENSIONS = [...MARKDOWN_EXTENSIONS, ...CSV_EXTENSIONS, '.json', '.txt']
const NO_TABLE_MESSAGE =
  'No table was found. Copy cells from a spreadsheet or a web page, or choose the format under “Read as”. For prose, use “Whole document”.'

/** Choosing a table and typing in its grid text reuse the parsed input. */
let cache: { text: string; key: string; source: Source; tableLabels: string[] } | undefined

export async function convertInput(request: ConversionRequest): Promise<ConversionResult> {
  const { input, format, options, editedGridText } = request
  const result: ConversionResult = {}
  try {
    const text = typeof input === 'string' ? input : await decodeFile(input, request.encoding)
    if (text !== input) result.text = text
    if (text.trim() === '') return result
    const key = JSON.stringify([format, options])
    if (cache?.text !== text || cache.key !== key) {
      const source = readSource(text, format, options)
      cache = { text, key, source, tableLabels: source.tables.map(formatTableLabel) }
    }
    const { source, tableLabels } = cache
    const tableIndex = Math.max(Math.min(request.tableIndex, tableLabels.length - 1), 0)
    const summary = `Read as ${source.formatName}: ${formatCount(tableLabels.length, 'table')}`
    Object.assign(result, { tableLabels, tableIndex, isDocument: source.syntax !== undefined })
    if (request.view === 'document')
      return { ...result, summary: `${summary}.`, document: convertDocument(text, source, request) }

    const table = source.tables[tableIndex]
    if (!table) return { ...result, error: NO_TABLE_MESSAGE }
    if (editedGridText === undefined) {
      const suffix = source.hasProse ? ', and other text, which “Whole document” shows.' : '.'
      return { ...result, summary: summary + suffix, table: convertTable(table, request) }
    }
    const grid = parseTableText(editedGridText, DEFAULT_LIMITS)
    const edited = table.writeBack(grid)
    const original = table.original && {
      ...table.original,
      text: sliceEditedTable(text, edited.text, table.original),
    }
    return {
      ...result,
      text: edited.text,
      editedFormat: edited.format,
      summary:
        source.formatName === 'CSV'
          ? 'The edited CSV is now an HTML table, which can hold merged cells.'
          : `The edit is written back into the ${source.formatName}.`,
      table: convertTable({ ...table, grid, untidiedGrid: grid, original }, request),
    }
  } catch (error) {
    return { ...result, error: (error as Error).message }
  }
}

/** An edit changes only the text of its table, so the table's end moves by the change in length. */
function sliceEditedTable(before: string, after: string, table: { text: string; start: number }): string {
  return after.slice(table.start, table.start + table.text.length + after.length - before.length)
}

async function decodeFile(file: File, encoding: string | undefined): Promise<string> {
  if (file.size > MAX_FILE_BYTES) throw createLimitError('inputLength', DEFAULT_LIMITS)
  const bytes = await file.bytes()
  if (isOfficeFile(bytes))
    throw new Error(
      `${file.name} is an Office file or an archive. Open it, copy the cells and paste them here.`,
    )
  try {
    const quotesMarkup = hasExtension(file.name, QUOTING_EXTENSIONS)
    return decodeBytes(bytes, { encoding, flag: 'the “Encoding” menu', quotesMarkup })
  } catch (error) {
    throw new Error(`${file.name}: ${(error as Error).message}`)
  }
}

function formatTableLabel({ grid, title }: SourceTable, index: number): string {
  const firstRow = grid.rows.find((row) => row.some(({ value }) => value !== '')) ?? []
  const firstRowText = firstRow.flatMap(({ value }) => getValueText(value) || []).join(', ')
  const name = (getValueText(grid.caption ?? '') || title || firstRowText).replace(/\s+/g, ' ')
  const shortName = name.length > MAX_TITLE_LENGTH ? `${name.slice(0, MAX_TITLE_LENGTH - 1)}…` : name
  return `${index + 1}. ${shortName} (${grid.rows.length} × ${grid.width})`
}

function countTexts(texts: [name: string, text: string][]): TokenCount[] {
  return texts.map(([name, text]) => [name, countTokens(text)])
}

function convertTable(
  { grid, untidiedGrid, original }: SourceTable,
  request: ConversionRequest,
): TableResult {
  const gridText = request.editedGridText ?? serializeGrid(grid, 'grid')
  const [longJson, shortJson] = [serializeGrid(grid, 'json'), serializeGrid(grid, 'json-short')]
  const json = request.useShortKeys ? shortJson : longJson
  const restored = parseTableText(gridText, DEFAULT_LIMITS)
  const [difference] = diffGrids([grid], [restored])
  const cellCount = restored.rows.reduce((total, row) => total + row.length, 0)
  const isLarge = cellCount > MAX_RENDERED_CELLS || gridText.length > MAX_RENDERED_LENGTH
  const shown = isLarge ? cropPreview(restored) : restored

  let status = '✓ The same table'
  if (request.editedGridText !== undefined) status = '✓ Edited'
  else if (untidiedGrid !== grid && serializeGrid(untidiedGrid, 'grid') !== gridText)
    status = '✓ Tidied: spacer layout is removed'
  if (isLarge) status += `. First ${shown.rows.length} of ${grid.rows.length.toLocaleString('en-US')} rows`
  return {
    tokenCounts: countTexts([
      original ? [original.name, original.text] : ['HTML', serializeHtml(grid)],
      ['JSON', longJson],
      ['JSON, short keys', shortJson],
      ['Grid text', gridText],
    ]),
    gridText,
    json,
    html: serializeHtml(shown),
    headerRows: restored.headerRows,
    status: difference?.message ?? status,
    isLossless: !difference,
    cells: isLarge
      ? undefined
      : {
          grid: restored,
          gridSpans: splitGridText(gridText, restored),
          jsonSpans: splitJsonText(json, restored),
        },
  }
}

/** Returns the first rows of `grid` that are within the rendering limits. */
function cropPreview(grid: Grid): Grid {
  const rows: Grid['rows'] = []
  let [cellCount, length] = [0, 0]
  for (const row of grid.rows.slice(0, MAX_PREVIEW_ROWS)) {
    cellCount += row.length
    for (const { value } of row) length += getValueText(value).length
    if (cellCount > MAX_RENDERED_CELLS || length > MAX_RENDERED_LENGTH) break
    rows.push(row.map((cell) => cloneCell(cell, cell.value)))
  }
  clampRowspans(rows, 0, rows.length)
  const headerRows = Math.min(grid.headerRows, rows.length)
  return createGrid({ caption: grid.caption, rows, headerRows, footerRows: 0, limits: grid.limits })
}

function convertDocument(text: string, source: Source, request: ConversionRequest): DocumentResult {
  // As in the command, CSV and compact text become a document of HTML tables.
  const document = source.syntax ? text : source.tables.map(({ grid }) => serializeHtml(grid)).join('\n\n')
  const options = source.syntax
    ? { ...request.options, syntax: source.syntax }
    : ({ links: true, emphasis: true, tidy: false, syntax: 'markdown' } as const)
  const markdown = toMarkdown(document, options)
  const tokenCounts = countTexts([
    ['Input', text],
    ['shrink', shrink(document, options)],
    ['toMarkdown', markdown],
  ])
  try {
    const chunks = chunkDocument(document, { ...options, maxTokens: request.maxTokens }).map((chunk) => ({
      text: chunk.text,
      tokens: chunk.tokens,
      headings: chunk.headings,
      isTable: chunk.rows !== undefined,
    }))
    return { tokenCounts, markdown, chunks }
  } catch (error) {
    if (!(error instanceof TablefoldError)) throw error
    return { tokenCounts, markdown, chunks: [], chunkError: error.message }
  }
}
