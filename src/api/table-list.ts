// Converts between a document and a table list: the text of several tables with no prose. A JSON list has one table
// per line. Grid texts are separated by a blank line, which a grid text never contains.

import type { TableMatch } from '../document/matches'
import type { DocumentOptions } from '../document/options'
import { findTables } from '../document/scan'
import { detectSyntax } from '../document/syntax'
import { writeEditedTables } from '../document/write-back/edited-tables'
import {
  findTopLevelTables,
  OriginalDocument,
  type TableFinder,
  toTableMatch,
} from '../document/write-back/original'
import type { ReadSettings } from '../formats/html/options'
import { readSingleTable } from '../formats/html/reader/table-reader'
import { serializeHtml } from '../formats/html/serializer'
import { detectFormat, FORMAT_REGISTRY, parseTableText, serializeGrid } from '../formats/index'
import type { Grid } from '../model/grid'
import { tidyGrid } from '../transform/tidy/index'
import { readLeadingCodeFence } from '../util/code-fence'
import { runWithErrorContext, TablefoldError } from '../util/error'
import { splitJsonObjects } from '../util/json-spans'
import { checkInput, type Limits, resolveLimits } from '../util/limits'
import { formatCount } from '../util/pluralize'
import { applyTextEdits } from '../util/text-edits'
import { resolveInputSettings } from './arguments'
import type { ExpandOptions, ShrinkOptions } from './document'

export function createNoTableError(): TablefoldError {
  const message =
    'No data table was found. The input must be HTML or Markdown with a <table>, an ARIA table or a pipe table.'
  return new TablefoldError('NO_TABLE', message)
}

/** Finds the data tables of `document`. If it has none, its layout tables count, as they do for `compress`. */
function createTableFinder(
  document: string,
  settings: ReadSettings,
  options: DocumentOptions,
): [TableFinder, TableMatch[]] {
  const syntax = options.syntax ?? detectSyntax(document)
  const findDataTables: TableFinder = (source, readSettings) => findTables(source, readSettings, syntax)

  const dataTables = findDataTables(document, settings)
  if (dataTables.length > 0) return [findDataTables, dataTables]
  const tables = syntax === 'html' ? findTopLevelTables(document, settings) : []
  if (tables.length === 0) throw createNoTableError()
  return [findTopLevelTables, tables]
}

function readTableList(document: string, options: DocumentOptions): OriginalDocument {
  const settings = resolveInputSettings('The document', document, options)
  return new OriginalDocument(document, settings, ...createTableFinder(document, settings, options))
}

/** Returns the tables of `document`, and throws `NO_TABLE` if there are none. */
export function requireTables(document: string, options: DocumentOptions): TableMatch[] {
  return readTableList(document, options).tables
}

/** Reads the tables that `shrink` replaces, and throws `NO_TABLE` if there are none. */
export function readOriginal(name: string, document: string, options: DocumentOptions): OriginalDocument {
  const settings = resolveInputSettings(name, document, options)
  const syntax = options.syntax ?? detectSyntax(document)
  const original = new OriginalDocument(document, settings, (source, readSettings) =>
    findTables(source, readSettings, syntax),
  )
  if (original.tables.length === 0) throw createNoTableError()
  return original
}

/** Returns `html` with its single table changed to `grid`. */
export function restoreIntoOriginal(grid: Grid, html: string, options: DocumentOptions): string {
  const findTable: TableFinder = (source, settings) => [
    toTableMatch(source, readSingleTable(source, settings, 'The original')),
  ]
  return writeTableList(
    new OriginalDocument(html, resolveInputSettings('The original', html, options), findTable),
    [grid],
  )
}

function writeTableList(original: OriginalDocument, grids: Grid[]): string {
  const editedTables = new Map(grids.map((grid, index) => [index, { grid }]))
  const edits = writeEditedTables(original, editedTables, { isShrunk: false, editable: false })
  return applyTextEdits(original.text, [...edits.values()])
}

/** Serializes the tables of `document` as a table list in `format`. Unlike in `shrink`, `tidy` is off by default. */
export function extractTableList(
  document: string,
  { format = 'grid', tidy, ...options }: ShrinkOptions,
): string {
  return requireTables(document, options)
    .map(({ grid }) => serializeGrid(tidy ? tidyGrid(grid) : grid, format))
    .join(FORMAT_REGISTRY[format].separator)
}

/** Converts a table list to HTML tables, or writes its changes into the tables of `original`, paired by index. */
export function restoreTableList(text: string, { original, ...options }: ExpandOptions): string {
  const grids = parseTableList(text, resolveLimits(options.limits))
  if (original === undefined) return grids.map((grid) => serializeHtml(grid)).join('\n\n')
  const document = runWithErrorContext('The original', () => readTableList(original, options))
  const { tables } = document
  if (tables.length !== grids.length) {
    const counts = `The input has ${formatCount(grids.length, 'table')} and the original has ${tables.length}`
    throw new TablefoldError('SHAPE_CHANGED', `${counts}. Pass one table for each original table, in order.`)
  }
  return writeTableList(document, grids)
}

/** Also accepts a JSON array of tables, as `compressAll` returns, multi-line JSON, and code fences. */
export function parseTableList(text: string, limits: Limits): Grid[] {
  checkInput('The text', text, limits)
  const tableTexts = unwrapCodeFences(text.replace(/\r\n?/g, '\n')).flatMap(splitTableList)
  if (tableTexts.length < 2) return [parseTableText(tableTexts[0] ?? '', limits)]
  return tableTexts.map((tableText, index) =>
    runWithErrorContext(`Table ${index + 1}`, () => parseTableText(tableText, limits)),
  )
}

/** Returns the content of each code fence if `text` consists only of closed fences, otherwise `[text]`. */
function unwrapCodeFences(text: string): string[] {
  const contents: string[] = []
  let offset = 0
  for (
    let fence = readLeadingCodeFence(text);
    fence?.text !== undefined;
    fence = readLeadingCodeFence(text, offset)
  ) {
    contents.push(fence.text)
    offset = fence.end
  }
  return text.slice(offset).trim() === '' ? contents : [text]
}

function splitTableList(text: string): string[] {
  const objects = detectFormat(text) === 'json' ? splitJsonObjects(text) : undefined
  return objects ?? text.split(/\n[ \t]*\n/).filter((part) => part.trim() !== '')
}
