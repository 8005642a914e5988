// The options of the functions that fit a document to a budget, and the two forms in which `fit` writes one. Blocks
// written by `shrink` count as tables.

import { inferBlockContext, serializeBlock } from '../document/block'
import { isTableMatch } from '../document/matches'
import { DOCUMENT_OPTIONS, type DocumentOptions } from '../document/options'
import { findTablesAndBlocks } from '../document/scan'
import { resolveReadOptions } from '../formats/html/options'
import { LOSSLESS_FORMATS, type LosslessFormat, serializeGrid } from '../formats/index'
import { readDocumentBlocks } from '../markdown/blocks'
import { readBlockGrid } from '../markdown/existing-block'
import { removeEmbeddedImages } from '../markdown/markdown-blocks'
import { detectProseSyntax } from '../markdown/prose-syntax'
import { joinBlocks } from '../markdown/to-markdown'
import type { Grid } from '../model/grid'
import { checkInput } from '../util/limits'
import { applyTextEdits } from '../util/text-edits'
import { booleanValidator, createEnumValidator } from '../util/validation'
import { BUDGET_OPTIONS, type BudgetOptions } from './count'

export interface DocumentBudgetOptions extends BudgetOptions, DocumentOptions {
  /** The format of each table. The default is `'grid'`. */
  format?: LosslessFormat
  /** Removes spacer rows and columns. The default is true. */
  tidy?: boolean
}

export const DOCUMENT_BUDGET_OPTIONS = {
  ...BUDGET_OPTIONS,
  format: createEnumValidator(...LOSSLESS_FORMATS),
  tidy: booleanValidator,
  ...DOCUMENT_OPTIONS,
}

/** A document whose tables can be replaced. */
export interface DocumentTemplate {
  /** `index` counts the tables of the source, `start` and `end` are offsets in it, and `grid` is not tidied. */
  tables: { index: number; start: number; end: number; grid: Grid }[]
  /** Writes the document with one of `grids` for each of `tables`. */
  serialize(grids: Grid[]): string
}

/** Keeps the prose as it is. A block that cannot be parsed is prose, so that its content is not lost. */
export function createSourceTemplate(document: string, options: DocumentBudgetOptions): DocumentTemplate {
  const { format = 'grid', syntax } = options
  const settings = resolveReadOptions(options)
  checkInput('The document', document, settings.limits)
  const matches = findTablesAndBlocks(document, settings, syntax).flatMap((match) => {
    if (isTableMatch(match)) return [match]
    const { start, end } = match
    const grid = readBlockGrid(match, settings.limits)
    if (!grid) return []
    return [
      {
        start,
        end,
        grid,
        fosterParentedHtml: '',
        blockContext: inferBlockContext(document.slice(start, end)),
      },
    ]
  })
  const serialize = (grids: Grid[]) =>
    applyTextEdits(
      document,
      matches.map(({ start, end, fosterParentedHtml, blockContext }, index) => ({
        from: start,
        to: end,
        text: fosterParentedHtml + serializeBlock(serializeGrid(grids[index]!, format), blockContext),
      })),
    )
  return { tables: matches.map(({ start, end, grid }, index) => ({ index, start, end, grid })), serialize }
}

/** Writes the prose as `toMarkdown` does. Returns undefined if that would not change it. */
export function createMarkdownTemplate(
  document: string,
  options: DocumentBudgetOptions,
  source: DocumentTemplate,
): DocumentTemplate | undefined {
  const { format = 'grid', syntax = detectProseSyntax(document) } = options
  if (syntax === 'markdown') {
    if (removeEmbeddedImages(document) === document) return undefined
    return { tables: source.tables, serialize: (grids) => removeEmbeddedImages(source.serialize(grids)) }
  }
  const prose = applyTextEdits(
    document,
    source.tables.map(({ start, end }) => ({ from: start, to: end, text: '' })),
  )
  if (prose.trim() === '') return undefined
  const readSettings = resolveReadOptions(options)
  const blocks = readDocumentBlocks(document, { readSettings, syntax })
  // A hidden table has no block, but keeps its index.
  const indexByEnd = new Map(source.tables.map(({ index, end }) => [end, index]))
  const tables = blocks
    .filter((block) => block.kind === 'table')
    .map(({ start, end, grid }, position) => ({ index: indexByEnd.get(end) ?? position, start, end, grid }))
  const serialize = (grids: Grid[]) => {
    let position = 0
    const replaced = blocks.map((block) =>
      block.kind === 'table' ? { ...block, grid: grids[position++]! } : block,
    )
    return joinBlocks(document, replaced, { readSettings, syntax, format, tidy: false })
  }
  return { tables, serialize }
}
