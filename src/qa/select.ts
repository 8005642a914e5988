// Implements `select`: fits a table to a token budget for one question. Tidying is tried before pruning, because it
// removes no data.

import { resolveGrid } from '../formats/index'
import { toTable } from '../formats/json/from-grid'
import type { Table } from '../formats/json/table'
import type { TableInput } from '../formats/json/table-input'
import { LANGUAGES, type Language } from '../llm/phrases'
import { BUDGET_OPTIONS, type BudgetOptions } from '../tokens/budget'
import { resolveBudget } from '../tokens/count'
import { type GridIndexes, type Selection, selectGrid, selectWholeGrid } from '../tokens/select/select-grid'
import type { CellOrigins } from '../transform/tidy/filled-slots'
import { tidyGrid } from '../transform/tidy/index'
import { checkInput } from '../util/limits'
import { checkOptions, createEnumValidator } from '../util/validation'
import { findOriginalPositions } from '../values/original-positions'

export interface SelectOptions extends BudgetOptions {
  /** The language of the omission notice. The default is Chinese for a Chinese question, otherwise English. */
  language?: Language
}

export interface SelectResult extends Selection {
  table: Table
}

export const SELECT_OPTIONS = { ...BUDGET_OPTIONS, language: createEnumValidator(...LANGUAGES) }

/**
 * Returns the whole table if it fits, else the tidied table, else the rows and columns most relevant to `question`.
 *
 * @param table A `Table`, or its grid text or JSON.
 * @param question The question that determines relevance.
 * @param options The required `maxTokens`, and `count`, `language` and `limits`.
 * @returns The selection as text and as a `Table`, with the indexes of the kept and omitted rows and columns.
 * @throws {TablefoldError} `BUDGET_TOO_SMALL` if the header and one row exceed `maxTokens`, `INVALID_TABLE`,
 * `LIMIT_EXCEEDED` or `INVALID_ARGUMENT`.
 * @example
 * const body = Array.from({ length: 500 }, (_, index) => [`Part ${index}`, `$${index * 3}`])
 * const { text } = select({ headers: [['Part', 'Price']], body }, 'Price of part 420?', { maxTokens: 20 })
 * text // 'Part|Price\n---\nPart 420|$1260\n[499 rows omitted]'
 */
export function select(table: TableInput | string, question: string, options: SelectOptions): SelectResult {
  checkOptions(options ?? {}, SELECT_OPTIONS)
  const { maxTokens, count, limits } = resolveBudget(options ?? {})
  checkInput('The question', question, limits)
  const inputGrid = resolveGrid(table, limits)
  const origins: CellOrigins = new Map()
  const fullSelection = selectWholeGrid(inputGrid, count)
  const tidiedGrid = fullSelection.tokens > maxTokens ? tidyGrid(inputGrid, origins) : inputGrid
  const { grid, ...selection } =
    fullSelection.tokens > maxTokens
      ? selectGrid(tidiedGrid, question, maxTokens, count, options.language)
      : fullSelection
  if (tidiedGrid === inputGrid) return { ...selection, table: toTable(grid) }

  const original = findOriginalPositions(tidiedGrid, inputGrid, origins)
  const toOriginalPositions = ({ rows, columns }: GridIndexes): GridIndexes => ({
    rows: rows.map((y) => original.rows[y]!),
    columns: columns.map((x) => original.columns[x]!),
  })
  return {
    ...selection,
    ...toOriginalPositions(selection),
    table: toTable(grid),
    omitted: toOriginalPositions(selection.omitted),
  }
}
