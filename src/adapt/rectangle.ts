// Builds the rectangular table that a table-QA model receives. Each of its cells maps to exactly one original cell.

import { analyzeRows } from '../analysis/sections'
import type { TableInput } from '../formats/json/table-input'
import { createColumnNames } from '../model/flatten'
import { LIMIT_OPTIONS, type LimitOptions } from '../util/limits'
import { booleanValidator, checkOptions, stringValidator, type Validator } from '../util/validation'
import { localeValidator } from '../values/locale'
import { readValue } from '../values/normalize'
import type { TableView } from '../values/table-view'
import { type Problem, validateRules } from './check'
import { type AdaptedCell, adaptColumn, EMPTY_PLACEHOLDER } from './column'
import { containsPhrase, detectIntent, rewriteQuestion } from './question'
import {
  type Intent,
  listRules,
  parseWithSchema,
  RULES_SCHEMA,
  type Rule,
  type Rules,
  selectRulesForIntent,
  toRules,
} from './rules'
import { getRowLabels, readTableView } from './schema'

/** The zero-based anchor slot of a cell, including header rows. `column` is the grid column. */
export interface CellPosition {
  row: number
  column: number
}

export interface Rectangle {
  /** Unique column names. */
  columns: string[]
  rows: string[][]
  /** For each cell of `rows`, the original cell, or null where the table has none. */
  origins: (CellPosition | null)[][]
  /** The rewritten question, if `question` was passed. */
  question?: string
  intent?: Intent
  /** The applied rules, with the overrides for `intent` resolved. */
  rules: Rules
  /** The rules that failed validation against this table and were skipped. */
  problems: Problem[]
}

export interface ApplyOptions extends LimitOptions {
  question?: string
  /** The UTC date against which "last year" is resolved. The default is the current date. */
  now?: Date | string
  /** The known locale of the table's numbers and dates. */
  locale?: string
  /** Converts section labels to leading columns, and omits blank rows and columns. */
  sections?: boolean
}

export interface AdaptedTable extends Omit<Rectangle, 'rows' | 'origins'> {
  entries: AdaptedCell[][]
  /** The number of leading columns that contain section labels. */
  sectionColumnCount: number
}

const MAX_SECTION_DEPTH = 3

export const dateValidator: Validator = {
  description: "a Date or an ISO date such as '2025-03-31'",
  test: (value) =>
    (value instanceof Date || (typeof value === 'string' && /^\d{4}-/.test(value))) &&
    !Number.isNaN(new Date(value).getTime()),
}

/**
 * Expands merged cells, flattens the header, normalizes numbers, replaces empty cells with `N/A` and applies `rules`.
 *
 * @param table A `Table`, or its grid text or JSON.
 * @param rules The rules to apply. Rules that fail validation are skipped and listed in `problems`.
 * @param options `question`, `now`, `locale`, `sections` and `limits`.
 * @returns The rectangular table, with the original position of each cell.
 * @throws {TablefoldError} `INVALID_RULES` if `rules` is malformed, `INVALID_TABLE`, `LIMIT_EXCEEDED` or
 * `INVALID_ARGUMENT`.
 * @example
 * const { columns, rows } = applyRules('地区|销售额\n---\n华东|235万元', { columns: { 销售额: 'sales' } })
 * columns // ['地区', 'sales']
 * rows // [['华东', '2350000']]
 */
export function applyRules(
  table: TableInput | string,
  rules: Rules = {},
  options: ApplyOptions = {},
): Rectangle {
  checkOptions(options, {
    question: stringValidator,
    now: dateValidator,
    locale: localeValidator,
    sections: booleanValidator,
    ...LIMIT_OPTIONS,
  })
  const view = readTableView(table, options)
  const {
    columns,
    entries,
    sectionColumnCount: _,
    ...rest
  } = adaptTable(view, listRules(parseWithSchema(RULES_SCHEMA, rules, 'The rules')), options)
  return {
    columns,
    rows: entries.map((row) => row.map(({ modelText }) => modelText)),
    origins: entries.map((row) => row.map(({ cell }) => (cell ? { row: cell.y, column: cell.x } : null))),
    ...rest,
  }
}

export function adaptTable(
  view: TableView,
  inputRules: readonly Rule[],
  options: ApplyOptions,
): AdaptedTable {
  const { question, locale, sections } = options
  const { validRules, problems } = validateRules(view, inputRules, locale)
  const intent = question === undefined ? undefined : detectIntent(question)
  const rules = selectRulesForIntent(validRules, intent)
  const getRuleMap = (kind: Rule['kind'], columnName?: string) =>
    new Map(
      rules
        .filter((rule) => rule.kind === kind && rule.column === columnName)
        .map(({ from, to }) => [from, to]),
    )

  const [columnRenames, formats, summaryActions] = [
    getRuleMap('columns'),
    getRuleMap('numbers'),
    getRuleMap('summaryRows'),
  ]
  const modelNames = view.columnNames.map((name) => columnRenames.get(name) ?? name)
  const cellsByColumn = view.columnNames.map((name, columnIndex) =>
    adaptColumn(view, columnIndex, formats.get(name), locale, getRuleMap('values', name)),
  )
  const cellsByRow = view.rows.map((_, y) => cellsByColumn.map((entries) => entries[y]!))

  let modelQuestion: string | undefined
  if (question !== undefined) {
    const now = new Date(options.now ?? Date.now())
    const replacements = createReplacements(view, modelNames, cellsByRow)
    const protectedTexts = new Map([...replacements.values()].map((text) => [text, text]))
    // A rule may turn 去年 into "last year", which is still to be resolved.
    for (const [from, to] of getRuleMap('phrases')) {
      if (containsPhrase(question, from)) replacements.set(from, rewriteQuestion(to, protectedTexts, now))
    }
    modelQuestion = rewriteQuestion(question, replacements, now)
  }
  // Keep a summary row that the question references.
  const isRowIncluded = (y: number) =>
    getRowLabels(view, y).every(
      (label) => summaryActions.get(label) !== 'omit' || isSummaryRequested(label, question, intent),
    )
  const layout = sections
    ? addSectionColumns(view, modelNames, cellsByRow, isRowIncluded)
    : { columns: modelNames, sectionColumnCount: 0, entries: cellsByRow.filter((_, y) => isRowIncluded(y)) }
  return {
    ...layout,
    ...(modelQuestion !== undefined && { question: modelQuestion }),
    ...(intent && { intent }),
    rules: toRules(rules),
    problems,
  }
}

/** In "the highest total", "total" names a measure, and the summary row would incorrectly rank first. */
function isSummaryRequested(label: string, question = '', intent: Intent | undefined): boolean {
  return intent !== 'ranking' && containsPhrase(question, label)
}

/** Maps each column name and text value to its model text. A text with conflicting mappings maps to itself. */
function createReplacements(
  view: TableView,
  modelNames: string[],
  cellsByRow: AdaptedCell[][],
): Map<string, string> {
  const replacements = new Map<string, string>()
  const addReplacement = (from: string, to: string) =>
    replacements.set(from, (replacements.get(from) ?? to) === to ? to : from)
  for (const [columnIndex, name] of view.columnNames.entries()) addReplacement(name, modelNames[columnIndex]!)
  for (const row of cellsByRow)
    for (const { parsed, modelText } of row)
      if (parsed.kind === 'text') addReplacement(parsed.text, modelText)
  for (const part of view.headerPaths.flat()) if (!replacements.has(part)) replacements.set(part, part)
  return replacements
}

/** Adds section labels to each row, because the model receives no indentation and a chunk may lack the label row. */
function addSectionColumns(
  view: TableView,
  modelNames: string[],
  cellsByRow: AdaptedCell[][],
  isRowIncluded: (y: number) => boolean,
) {
  const { headerRows } = view.grid
  const getNonEmptyCells = (y: number) => cellsByRow[y]!.filter(({ parsed }) => parsed.text !== '')
  const { roles, labelRows } = analyzeRows(view.grid)
  // A header row inside the body labels the columns, not the rows.
  const isHeaderRow = (y: number) => roles[y + headerRows] === 'bodyHeader'
  const sectionsByRow = labelRows.slice(headerRows).map((rows) =>
    rows
      .map((y) => y - headerRows)
      .filter((y) => !isHeaderRow(y))
      .slice(-MAX_SECTION_DEPTH),
  )
  // A section label that labels no row, such as a note in the last row, has no section column to move to.
  const sectionRows = new Set(sectionsByRow.flat())
  const isMoved = (y: number) => roles[y + headerRows] === 'sectionLabel' && sectionRows.has(y)
  const rows = [...cellsByRow.keys()].filter(
    (y) => isRowIncluded(y) && roles[y + headerRows] !== 'blank' && !isMoved(y),
  )
  const columns = [...modelNames.keys()].filter((columnIndex) =>
    rows.some((y) => cellsByRow[y]![columnIndex]!.parsed.text !== ''),
  )

  const depth = rows.reduce((maxDepth, y) => Math.max(maxDepth, sectionsByRow[y]!.length), 0)
  const levelNames = Array.from({ length: depth }, (_, level) => `${'sub'.repeat(level)}section`)
  const uniqueNames = createColumnNames(
    [...columns.map((columnIndex) => modelNames[columnIndex]!), ...levelNames].map((name) => [name]),
  )
  const getSectionCell = (y: number, level: number): AdaptedCell =>
    level < sectionsByRow[y]!.length
      ? getNonEmptyCells(sectionsByRow[y]![level]!)[0]!
      : { modelText: EMPTY_PLACEHOLDER, parsed: readValue(''), cell: undefined, y, columnIndex: 0 }
  return {
    sectionColumnCount: depth,
    columns: [...uniqueNames.slice(columns.length), ...uniqueNames.slice(0, columns.length)],
    entries: rows.map((y) => [
      ...levelNames.map((_, level) => getSectionCell(y, level)),
      ...columns.map((columnIndex) => cellsByRow[y]![columnIndex]!),
    ]),
  }
}
