// Fits a document into a token budget with the fewest changes. Prose may be converted, but is never truncated.

import { tidyGrid } from '../transform/tidy/index'
import { checkOptions } from '../util/validation'
import { countUpTo, createBudgetError, resolveBudget } from './count'
import {
  createMarkdownTemplate,
  createSourceTemplate,
  DOCUMENT_BUDGET_OPTIONS,
  type DocumentBudgetOptions,
  type DocumentTemplate,
} from './document'
import { type OmittedRows, RowTruncator } from './row-truncator'
import { findMaxFittingSize } from './size-search'

export type FitOptions = DocumentBudgetOptions

export interface Omission extends OmittedRows {
  /** The table's zero-based index in the document. `start` and `end` are its offsets. */
  table: number
  start: number
  end: number
}

export interface FitResult {
  text: string
  tokens: number
  /** Empty if no row was omitted. Row indexes refer to the tidied table, unless `tidy` is false. */
  omitted: Omission[]
  /** Present if `text` has the prose as `toMarkdown` writes it: without HTML markup or embedded image data. */
  converted?: true
}

/**
 * Returns the first of these that is within `maxTokens`: the unchanged document, the document shrunk without
 * tidying, shrunk and tidied, the same with the prose of `toMarkdown`, and that without the last rows of its
 * longest tables.
 *
 * @param document - HTML or Markdown, shrunk or not.
 * @param options - `maxTokens` is required.
 * @returns The text, its token count and the omitted rows.
 * @throws `TablefoldError` with code `INVALID_ARGUMENT`, `LIMIT_EXCEEDED` or `BUDGET_TOO_SMALL`.
 *
 * @example
 * fit(`<table><th>n${'<tr><td>1'.repeat(50)}</table>`, { maxTokens: 20, syntax: 'markdown' }).text
 * // '```tablefold\nn\n---\n1\n1\n1\n[47 rows omitted]\n```'
 */
export function fit(document: string, options: FitOptions): FitResult {
  checkOptions(options ?? {}, DOCUMENT_BUDGET_OPTIONS)
  const { maxTokens, count } = resolveBudget(options ?? {})
  const { tidy = true } = options
  let template: DocumentTemplate = createSourceTemplate(document, options)
  let grids = template.tables.map((table) => table.grid)
  let conversion: Pick<FitResult, 'converted'> = {}

  function* generateTexts(): Generator<string> {
    yield document
    yield template.serialize(grids)
    if (tidy) {
      grids = grids.map((grid) => tidyGrid(grid))
      yield template.serialize(grids)
    }
    const markdownTemplate = createMarkdownTemplate(document, options, template)
    if (!markdownTemplate) return
    template = markdownTemplate
    conversion = { converted: true }
    grids = template.tables.map(({ grid }) => (tidy ? tidyGrid(grid) : grid))
    yield template.serialize(grids)
  }
  const oversizedResults: { text: string; tokens: number }[] = []
  for (const text of generateTexts()) {
    const tokens = countUpTo(text, maxTokens, count)
    if (tokens <= maxTokens) return { text, tokens, omitted: [], ...conversion }
    oversizedResults.push({ text, tokens })
  }

  const { tables } = template
  const ranks: number[] = []
  const truncators = grids.map((grid) => new RowTruncator(grid, ranks))
  ranks.sort((a, b) => a - b)
  /** Keeps the rows of the lowest `rankCount` ranks. The size search passes no `omitted` list to fill. */
  const truncateDocument = (rankCount: number, omitted?: Omission[]): FitResult => {
    const truncatedGrids = truncators.map((truncator, position) => {
      const { start, end, index: table } = tables[position]!
      return truncator.truncate(
        ranks[rankCount - 1] ?? 0,
        omitted && ((rows) => omitted.push({ table, start, end, ...rows })),
      )
    })
    const text = template.serialize(truncatedGrids)
    return { text, tokens: count(text), omitted: omitted ?? [], ...conversion }
  }

  const baseTokens = truncateDocument(0).tokens
  if (baseTokens > maxTokens) {
    const subject = tables.length > 0 ? 'the prose and a note for each table' : 'the prose'
    // A small table may have fewer tokens than its omission note.
    const minTokens = Math.min(
      baseTokens,
      ...oversizedResults.map(({ text }) => countUpTo(text, baseTokens, count)),
    )
    throw createBudgetError(`${subject}. fit never splits prose; chunkDocument does`, maxTokens, minTokens)
  }
  const initialRankCount =
    (ranks.length * (maxTokens - baseTokens)) / (oversizedResults.at(-1)!.tokens - baseTokens)
  const rankCount = findMaxFittingSize(
    ranks.length,
    initialRankCount,
    maxTokens,
    (rankCount) => truncateDocument(rankCount).tokens,
    baseTokens,
  )
  return truncateDocument(rankCount, [])
}
