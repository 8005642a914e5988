// Splits a table into chunks within a token budget. Each chunk is a self-contained table.

import { LOSSLESS_FORMATS, type LosslessFormat, resolveGrid } from '../formats/index'
import type { TableInput } from '../formats/json/table-input'
import { booleanValidator, checkOptions, createEnumValidator, stringValidator } from '../util/validation'
import { runWithinBudget } from './budget-error'
import { chunkGrid, type TableChunk } from './chunk-grid'
import { BUDGET_OPTIONS, type BudgetOptions, resolveBudget } from './count'

export interface ChunkOptions extends BudgetOptions {
  /**
   * Text for every chunk, such as the table's title. It is prepended to the caption and counts towards the
   * budget.
   */
  context?: string
  /** The format of each chunk's text. The default is `'grid'`. */
  format?: LosslessFormat
  /**
   * Whether a caption or header that leaves too few tokens for data is output once in full and truncated
   * afterwards. If false, that case throws. The default is true from 512 tokens, a budget that often cannot
   * be raised.
   */
  shorten?: boolean
}

const OPTIONS = {
  ...BUDGET_OPTIONS,
  context: stringValidator,
  format: createEnumValidator(...LOSSLESS_FORMATS),
  shorten: booleanValidator,
}

const MIN_AUTO_SHORTEN_TOKENS = 512
const CHARACTERS_PER_CELL = 10

/**
 * Splits a table into chunks of at most `maxTokens`. Each chunk repeats the caption, the header and the
 * applicable section labels.
 *
 * @param table - A table or its compact text.
 * @param options - `maxTokens` is required.
 * @returns The chunks in table order.
 * @throws `TablefoldError` with code `INVALID_ARGUMENT`, `INVALID_TABLE`, `LIMIT_EXCEEDED` or
 * `BUDGET_TOO_SMALL`.
 *
 * @example
 * chunk('Well|Level\n---\nW1|30\nW2|31', { maxTokens: 10 }).map(({ text }) => text)
 * // ['Well|Level\n---\nW1|30', 'Well|Level\n---\nW2|31']
 */
export function chunk(table: TableInput | string, options: ChunkOptions): TableChunk[] {
  checkOptions(options ?? {}, OPTIONS)
  const budget = resolveBudget(options ?? {})
  const { context = '', format = 'grid', shorten } = options
  const grid = resolveGrid(table, budget.limits)
  const repeatedContent = context ? 'the context, the caption, the header' : 'the caption, the header'
  const inputLength = grid.rows.reduce((sum, row) => sum + row.length * CHARACTERS_PER_CELL, 0)
  return runWithinBudget(
    `${repeatedContent} and the smallest fragment of a row`,
    budget.maxTokens,
    inputLength,
    (maxTokens) => {
      const settings = { ...budget, maxTokens, contexts: [context], format }
      return chunkGrid(grid, { ...settings, shorten: shorten ?? maxTokens >= MIN_AUTO_SHORTEN_TOKENS })
    },
  )
}
