// Reads the input as a list of tables, and writes an edited table back into it.

import { resolveInputSettings } from '../src/api/arguments'
import { parseTableList } from '../src/api/table-list'
import { inferBlockContext, serializeBlock } from '../src/document/block'
import { findTables } from '../src/document/scan'
import type { Syntax } from '../src/document/syntax'
import { type ContextualTable, readDocumentContext } from '../src/document/table-context'
import { writeEditedTables } from '../src/document/write-back/edited-tables'
import { findTopLevelTables, OriginalDocument, type TableFinder } from '../src/document/write-back/original'
import { parseCsv } from '../src/formats/csv-parser'
import { serializeHtml } from '../src/formats/html/serializer'
import { FORMAT_REGISTRY, serializeGrid } from '../src/formats/index'
import { readDocumentBlocks } from '../src/markdown/blocks'
import { detectProseSyntax } from '../src/markdown/prose-syntax'
import type { Grid } from '../src/model/grid'
import { tidyGrid } from '../src/transform/tidy/index'
import { DEFAULT_LIMITS } from '../src/util/limits'
import { applyTextEdits } from '../src/util/text-edits'
import { classifyGridText, detectCsvDelimiter, isJson } from './detect'
import type { ConversionOptions, InputFormat } from './messages'

export interface SourceTable {
  /** Tidied, if the options ask for that. */
  grid: Grid
  untidiedGrid: Grid
  title?: string
  /** The table's text in a document, and the name of its format. */
  original?: { name: string; text: string; start: number }
  /** Returns the whole input with this table changed to `grid`. */
  writeBack: (grid: Grid) => { text: string; format: InputFormat }
}

export interface Source {
  formatName: string
  tables: SourceTable[]
  /** Defined if the input is a document. */
  syntax?: Syntax
  hasProse?: boolean
}

const SYNTAX_NAMES = { html: 'HTML', markdown: 'Markdown' }

export function readSource(
  text: string,
  format: InputFormat | undefined,
  options: ConversionOptions,
): Source {
  if (format === 'csv') return readCsv(text, undefined)
  if (format === 'compact') return readCompactText(text)
  if (format) return readDocument(text, format, options)
  if (isJson(text)) return readCompactText(text)
  const gridTextLikelihood = classifyGridText(text)
  if (gridTextLikelihood === 'certain') return readCompactText(text)
  const document = readDocument(text, detectProseSyntax(text), options)
  if (document.tables.length > 0) return document
  if (gridTextLikelihood) return readCompactText(text)
  const delimiter = detectCsvDelimiter(text)
  return delimiter ? readCsv(text, delimiter) : document
}

function readCompactText(text: string): Source {
  const grids = parseTableList(text, DEFAULT_LIMITS)
  const format = isJson(text) ? 'json' : 'grid'
  const tables = grids.map((grid, index): SourceTable => {
    const writeBack: SourceTable['writeBack'] = (edited) => {
      const texts = grids.with(index, edited).map((table) => serializeGrid(table, format))
      return { text: texts.join(FORMAT_REGISTRY[format].separator), format: 'compact' }
    }
    return { grid, untidiedGrid: grid, writeBack }
  })
  return { formatName: format === 'json' ? 'JSON' : 'grid text', tables }
}

function readCsv(text: string, delimiter: string | undefined): Source {
  const grid = parseCsv(text, { delimiter, headerRows: undefined, limits: DEFAULT_LIMITS })
  // CSV cannot hold the merged cells or marks that an edit may add.
  const writeBack: SourceTable['writeBack'] = (edited) => ({ text: serializeHtml(edited), format: 'html' })
  return { formatName: 'CSV', tables: [{ grid, untidiedGrid: grid, writeBack }] }
}

function getTitle({ title, titleHeadings, headings, introduction }: ContextualTable): string | undefined {
  return title ?? titleHeadings.at(-1) ?? headings.at(-1) ?? introduction
}

function readDocument(text: string, syntax: Syntax, { links, emphasis, tidy }: ConversionOptions): Source {
  const readSettings = resolveInputSettings('The input', text, { links, emphasis })
  const blocks = readDocumentBlocks(text, { readSettings, syntax })

  function createTable(range: { start: number; end: number }, grid: Grid, finder?: TableFinder): SourceTable {
    const { start, end } = range
    const markup = text.slice(start, end)
    let original: OriginalDocument | undefined
    const writeBack: SourceTable['writeBack'] = (edited) => {
      if (!finder) {
        const block = serializeBlock(serializeGrid(edited, 'grid'), inferBlockContext(markup))
        return { text: applyTextEdits(text, [{ from: start, to: end, text: block }]), format: syntax }
      }
      // Write-back detects `links` and `emphasis` from the edited table.
      original ??= new OriginalDocument(text, resolveInputSettings('The input', text, {}), finder)
      const index = original.tables.findIndex((table) => table.start === start)
      const writeOptions = { isShrunk: tidy, editable: false }
      const edits = writeEditedTables(original, new Map([[index, { grid: edited }]]), writeOptions)
      return { text: applyTextEdits(text, [...edits.values()]), format: syntax }
    }
    return {
      grid: tidy && finder ? tidyGrid(grid) : grid,
      untidiedGrid: grid,
      original: finder && {
        name: SYNTAX_NAMES[markup.startsWith('<') ? 'html' : 'markdown'],
        text: markup,
        start,
      },
      writeBack,
    }
  }

  const findDataTables: TableFinder = (document, settings) => findTables(document, settings, syntax)
  const tables = readDocumentContext(blocks).tables.map((table) => {
    const { match, grid } = table.block
    return { ...createTable(match ?? table.block, grid, match && findDataTables), title: getTitle(table) }
  })
  const formatName = SYNTAX_NAMES[syntax]
  if (tables.length > 0 || syntax !== 'html')
    return { formatName, syntax, tables, hasProse: blocks.some((block) => 'text' in block) }
  // As in `compress`: a few cells from a spreadsheet may have no sign of being data.
  const layoutTables = findTopLevelTables(text, readSettings).map((match) =>
    createTable(match, match.grid, findTopLevelTables),
  )
  return { formatName, syntax, tables: layoutTables }
}
