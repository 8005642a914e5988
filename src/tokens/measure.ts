// Measures the token count of a whole document, and of its tables as HTML and in each output format.

import { shrink } from '../api/document'
import { DOCUMENT_OPTIONS, type DocumentOptions } from '../document/options'
import { findTables } from '../document/scan'
import { resolveReadOptions } from '../formats/html/options'
import { FORMATS, serializeGrid } from '../formats/index'
import { toMarkdown } from '../markdown/to-markdown'
import { getSlotMap } from '../model/slot-map'
import { tidyGrid } from '../transform/tidy/index'
import { checkInput } from '../util/limits'
import { checkOptions } from '../util/validation'
import { COUNT_OPTIONS, type CountOptions, resolveCount } from './count'

/** `'tidy'` is grid text after `tidy`, which is what `shrink` writes. */
export const MEASURED_FORMATS = ['tidy', ...FORMATS] as const
export type MeasuredFormat = (typeof MEASURED_FORMATS)[number]

export interface MeasureOptions extends CountOptions, DocumentOptions {}

export interface Cost {
  /** `html` is the source markup. The other formats are counted without an enclosing block. */
  tokens: Record<'html' | MeasuredFormat, number>
  /**
   * The fraction of the HTML's tokens that each format saves. It is negative if the format has more tokens.
   */
  saving: Record<MeasuredFormat, number>
}

export interface TableCost extends Cost {
  start: number
  end: number
  rows: number
  columns: number
}

/** The token counts of a whole document: as it is, and after `shrink` and `toMarkdown`. */
export type DocumentCost = Record<'source' | 'shrink' | 'markdown', number>

export interface Measurement {
  document: DocumentCost
  tables: TableCost[]
  total: Cost
}

/**
 * Counts the tokens of a document and of each table in it.
 *
 * @param document - HTML or Markdown.
 * @param options - The counter and the options for reading the document.
 * @returns The token counts and savings per table and in total, and the counts of the whole document.
 * @throws `TablefoldError` with code `INVALID_ARGUMENT` or `LIMIT_EXCEEDED`.
 *
 * @example
 * const { tokens } = measure('<table><tr><td>a</td><td>b</td></tr></table>').total
 * tokens.html // 18
 * tokens.grid // 3
 */
export function measure(document: string, options: MeasureOptions = {}): Measurement {
  checkOptions(options, { ...COUNT_OPTIONS, ...DOCUMENT_OPTIONS })
  const count = resolveCount(options)
  const settings = resolveReadOptions(options)
  checkInput('The document', document, settings.limits)

  const tables = findTables(document, settings, options.syntax).map(({ start, end, grid }) => {
    const serializeAs = (format: MeasuredFormat) =>
      format === 'tidy' ? serializeGrid(tidyGrid(grid), 'grid') : serializeGrid(grid, format)
    const cost = computeCost((format) =>
      count(format === 'html' ? document.slice(start, end) : serializeAs(format)),
    )
    return { start, end, rows: grid.rows.length, columns: getSlotMap(grid).columns.length, ...cost }
  })
  const { count: _, ...documentOptions } = options
  const documentCost = {
    source: count(document),
    shrink: count(shrink(document, documentOptions)),
    markdown: count(toMarkdown(document, documentOptions)),
  }
  return { tables, total: sumCosts(tables), document: documentCost }
}

export function sumCosts(costs: readonly Cost[]): Cost {
  return computeCost((format) => costs.reduce((sum, { tokens }) => sum + tokens[format], 0))
}

function computeCost(countFormatTokens: (format: 'html' | MeasuredFormat) => number): Cost {
  const htmlTokens = countFormatTokens('html')
  const cost = { tokens: { html: htmlTokens }, saving: {} } as Cost
  for (const format of MEASURED_FORMATS) {
    cost.tokens[format] = countFormatTokens(format)
    cost.saving[format] = htmlTokens === 0 ? 0 : 1 - cost.tokens[format] / htmlTokens
  }
  return cost
}
