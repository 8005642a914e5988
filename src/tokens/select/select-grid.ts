// Prunes a grid for one question. Every kept cell stays under its header and beside its row labels, and a
// final line reports the omissions. This module loads no tokenizer.

import { analyzeRows } from '../../analysis/sections'
import { serializeGridText } from '../../formats/grid-text/serialize'
import { detectLanguage, type Language, PHRASES } from '../../llm/phrases'
import { cropGrid } from '../../model/crop'
import { createColumnNames } from '../../model/flatten'
import type { Grid } from '../../model/grid'
import { getSlotMap } from '../../model/slot-map'
import { getValueText } from '../../model/value-text'
import { collapseWhitespace, createTableView } from '../../values/table-view'
import { BudgetExceededError, runWithinBudget } from '../budget-error'
import { findMaxFittingSize } from '../size-search'
import { argsortDescending, createPlans, estimateSize, excludeIndexes, rankRows, sortUnique } from './plan'
import { computeRelevance } from './relevance'

/** Zero-based indexes in the input table. Rows include the header, and columns are those of `flatten`. */
export interface GridIndexes {
  rows: number[]
  columns: number[]
}

/** `rows` and `columns` are the indexes that were kept. */
export interface Selection extends GridIndexes {
  /** Grid text, followed by a line in square brackets if anything was omitted. */
  text: string
  tokens: number
  omitted: GridIndexes
}

export interface GridSelection extends Selection {
  grid: Grid
}

/** Returns the token count of a selection from its serialized `text` or from its `grid`. */
type SelectionCounter = (text: string, grid: Grid) => number

/** Omitted columns are listed by name if the budget has this many tokens per character of the list. */
const TOKENS_PER_NAME_CHARACTER = 8
/**
 * The number of extra rows, and then columns, to try in the remaining tokens. Each attempt counts the text
 * once.
 */
const MAX_FILL_ATTEMPTS = 4

/** `select` without argument validation and tidying. Throws `BUDGET_TOO_SMALL`. */
export function selectGrid(
  grid: Grid,
  question: string,
  maxTokens: number,
  count: SelectionCounter,
  language = detectLanguage(question),
): GridSelection {
  return runWithinBudget("the table's header and one row", maxTokens, 0, (budget) =>
    pruneGrid(grid, question, budget, count, language),
  )
}

/** Like `selectGrid`, but throws `BudgetExceededError`, for a caller that has its own budget. */
export function pruneGrid(
  grid: Grid,
  question: string,
  maxTokens: number,
  count: SelectionCounter,
  language: Language,
): GridSelection {
  const wholeSelection = selectWholeGrid(grid, count)
  if (wholeSelection.tokens <= maxTokens) return wholeSelection
  const view = createTableView(grid)
  const headerRowCount = view.grid.headerRows
  const { labelRows, parts } = analyzeRows(view.grid)
  const { slots } = getSlotMap(view.grid)
  const sections = labelRows.slice(headerRowCount).map((rows) => rows.map((y) => y - headerRowCount))
  const partsByRow = parts.flatMap((part) => new Array<typeof part>(part.end - part.start).fill(part))
  const getHeaderTexts = (rows: number[], x: number) =>
    [...new Set(rows.map((y) => slots[y]![x]))].map((cell) => getValueText(cell?.value ?? '')).filter(Boolean)
  const stackedRows = parts.slice(1).flatMap(({ headerRows }) => headerRows)
  const headerPaths = view.headerPaths.map((path, x) => [...getHeaderTexts(stackedRows, x), ...path])
  // Like a second header, the first one distinguishes its rows from those of the other tables.
  const firstHeader = {
    texts: parts.length > 1 ? view.headerPaths.flat() : [],
    rowCount: parts[0]!.end - headerRowCount,
  }
  const relevance = computeRelevance({ ...view, headerPaths }, question, sections, firstHeader)

  const createSelection = (bodyRows: number[], columns: number[]): GridSelection => {
    const dataRows = sortUnique(bodyRows).map((y) => y + headerRowCount)
    const keptParts =
      dataRows.length > 0 ? [...new Set(dataRows.map((y) => partsByRow[y]!))] : parts.slice(0, 1)
    const { headerRows } = keptParts[0]!
    const rows = sortUnique([
      ...keptParts.flatMap((part) => part.headerRows),
      ...dataRows.flatMap((y) => [y, ...labelRows[y]!]),
    ])
    const omitted = {
      rows: excludeIndexes(wholeSelection.rows, rows),
      columns: excludeIndexes(wholeSelection.columns, columns),
    }
    const croppedGrid = {
      ...cropGrid(view.grid, rows, columns),
      headerRows: rows.indexOf(headerRows.at(-1)!) + 1,
    }
    const columnNames = createColumnNames(wholeSelection.columns.map((x) => getHeaderTexts(headerRows, x)))
    const omittedNames = collapseWhitespace(omitted.columns.map((x) => columnNames[x]).join(', '))
    const omissionNote = PHRASES[language].formatOmission(
      omitted.rows.length,
      omitted.columns.length,
      omittedNames.length * TOKENS_PER_NAME_CHARACTER <= maxTokens ? omittedNames : '',
    )
    const text =
      serializeGridText(croppedGrid) +
      (omitted.rows.length + omitted.columns.length > 0 ? `\n${omissionNote}` : '')
    return { text, tokens: count(text, croppedGrid), grid: croppedGrid, rows, columns, omitted }
  }

  /** When the next row is too long, a shorter row or a narrow column may still fit. */
  const fillRemainingTokens = (
    bodyRows: number[],
    columns: number[],
    candidateRows: number[],
  ): GridSelection => {
    let best = createSelection(bodyRows, columns)
    const trySelection = (rows: number[], candidateColumns: number[]) => {
      const candidate = createSelection(rows, candidateColumns)
      if (candidate.tokens <= maxTokens) [best, bodyRows] = [candidate, rows]
    }
    for (const y of candidateRows.slice(0, MAX_FILL_ATTEMPTS)) trySelection([...bodyRows, y], columns)
    for (const x of excludeIndexes(argsortDescending(relevance.columns), columns).slice(0, MAX_FILL_ATTEMPTS))
      trySelection(bodyRows, sortUnique([...best.columns, x]))
    return best
  }

  const sizePerToken = estimateSize(wholeSelection.text) / wholeSelection.tokens
  const plans = createPlans(
    view,
    relevance,
    (columns) => (maxTokens - createSelection([], columns).tokens) * sizePerToken,
  )
  const rankedRows = rankRows(relevance)
  // A shorter row must not replace the one that the question names, because it would be read as the answer. A cell
  // that alone exceeds the budget is prose that mentions the question's words, not a name.
  const { key } = relevance
  const keyRows =
    key && estimateSize(view.rows[key.row]![key.column]!) <= maxTokens * sizePerToken ? [key.row] : []
  for (const { columns, rows } of plans.toSorted((a, b) => b.probability - a.probability)) {
    if (rows.length === 0) continue
    const candidateRows = [...new Set([...keyRows, ...rows, ...rankedRows])]
    const fittingCount = findMaxFittingSize(
      candidateRows.length,
      rows.length,
      maxTokens,
      (rowCount) => createSelection(candidateRows.slice(0, rowCount), columns).tokens,
    )
    if (fittingCount > 0)
      return fillRemainingTokens(
        candidateRows.slice(0, fittingCount),
        columns,
        candidateRows.slice(fittingCount + 1),
      )
  }
  const minSelection = createSelection(rankedRows.slice(0, 1), plans[0]?.columns ?? [])
  if (minSelection.tokens <= maxTokens) return minSelection
  throw new BudgetExceededError(Math.min(minSelection.tokens, wholeSelection.tokens))
}

export function selectWholeGrid(grid: Grid, count: SelectionCounter): GridSelection {
  const text = serializeGridText(grid)
  const [rows, columns] = [[...grid.rows.keys()], [...getSlotMap(grid).columns.keys()]]
  return { text, tokens: count(text, grid), grid, rows, columns, omitted: { rows: [], columns: [] } }
}
