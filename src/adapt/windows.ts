// Divides an adapted table into windows that fit the model's input. The algorithms of `select` and `chunk`
// choose the rows and columns. Texts always come from the adapted table, so a coordinate in a window maps to
// one of its slots.

import { createColumnNames } from '../model/flatten'
import { createCell, createGrid, type Grid } from '../model/grid'
import { getValueText } from '../model/value-text'
import { type Budget, type Counter, createBudgetError } from '../tokens/budget'
import { BudgetExceededError } from '../tokens/budget-error'
import { pruneGrid } from '../tokens/select/select-grid'
import { findMaxFittingSize } from '../tokens/size-search'
import { splitTable } from '../tokens/split-table'
import { TablefoldError } from '../util/error'
import type { AdaptedTable } from './rectangle'

/** Row and column indexes in the adapted table. */
export interface TableWindow {
  rows: number[]
  columns: number[]
}

/**
 * TAPAS indexes 64 rows and 32 columns, including the header and the question, and merges any others into the
 * last.
 */
const MAX_ROWS = 63
const MAX_COLUMNS = 31
/** [CLS] and [SEP]. */
const SPECIAL_TOKEN_COUNT = 2
/** In a table that does not fit, a cell or column name is truncated to this fraction of the model's input. */
const MAX_CELL_RATIO = 1 / 8

/**
 * Overestimates, because a pipeline silently truncates excess input. An integration test compares it with the
 * real tokenizer.
 */
export const estimateWordPieces: Counter = (text) =>
  text.normalize('NFD').match(/N\/A|[A-Z][a-z]?|[a-z]{1,3}|\d(?=\d{4})|\d{1,2}|\S/gu)?.length ?? 0

interface WindowPlan {
  /** The windows to send to the model. */
  windows: TableWindow[]
  /** The union of the windows. */
  visibleWindow: TableWindow
  notes: string[]
}

export class WindowPlanner {
  /** The texts that are sent to the model. */
  texts: { columns: string[]; rows: string[][] }
  private readonly fullWindow: TableWindow
  private readonly capacity: number

  constructor(
    private readonly adapted: AdaptedTable,
    private readonly budget: Budget & { maxPieces: number },
  ) {
    const { columns, entries, question } = adapted
    this.texts = { columns, rows: entries.map((row) => row.map(({ modelText: shown }) => shown)) }
    this.fullWindow = { rows: [...entries.keys()], columns: [...columns.keys()] }
    this.capacity = budget.maxTokens - budget.count(question!) - SPECIAL_TOKEN_COUNT
  }

  planWindows(needsEveryRow: boolean): WindowPlan {
    const { fullWindow } = this
    if (this.isWithinLimits(fullWindow))
      return { visibleWindow: fullWindow, windows: [fullWindow], notes: [] }
    const notes = this.truncateCells()
    if (this.isWithinLimits(fullWindow)) return { visibleWindow: fullWindow, windows: [fullWindow], notes }
    if (needsEveryRow) {
      const windows = this.splitRows(fullWindow.rows)
      notes.push(`The table was split into ${windows.length} pieces.`)
      return { visibleWindow: fullWindow, windows: windows, notes }
    }
    const countTokens = (_text: string, grid: Grid) => this.countGridTokens(grid)
    const { rows, columns } = this.runWithinCapacity(() =>
      pruneGrid(this.toGrid(fullWindow.rows), this.adapted.question!, this.capacity, countTokens, 'en'),
    )
    const selection = { rows: rows.slice(1).map((y) => y - 1), columns }
    const formatRatio = (axis: keyof TableWindow) =>
      `${selection[axis].length} of ${fullWindow[axis].length} ${axis}`
    notes.push(`The model saw ${formatRatio('rows')} and ${formatRatio('columns')}.`)
    return { visibleWindow: selection, windows: [selection], notes }
  }

  splitRows(rows: number[]): TableWindow[] {
    const { maxPieces } = this.budget
    const createWindowLimitError = () => {
      const message = `The question needs every row, and the table would be split into more than ${maxPieces} pieces. Filter the table first, or raise maxPieces.`
      return new TablefoldError('LIMIT_EXCEEDED', message, { option: 'maxPieces' })
    }
    if (rows.length > maxPieces * MAX_ROWS) throw createWindowLimitError()
    const windows = this.runWithinCapacity(() => {
      const countTokens = (grid: Grid) => this.countGridTokens(grid)
      const constraints = { maxTokens: this.capacity, countTokens, shorten: false, minFragmentTokens: 0 }
      return Array.from(splitTable(this.toGrid(rows), constraints), ({ position }) => {
        // A window addresses whole cells, so it cannot hold a fragment.
        if (position.part) throw new BudgetExceededError(this.capacity)
        return {
          rows: [...position.repeatedRows, ...position.rows].flatMap((y) => rows[y - 1] ?? []),
          columns: position.columns,
        }
      })
    })
    if (windows.length > maxPieces) throw createWindowLimitError()
    return windows
  }

  private isWithinLimits({ rows, columns }: TableWindow): boolean {
    if (rows.length > MAX_ROWS || columns.length > MAX_COLUMNS) return false
    return this.budget.count([this.texts.columns, ...this.texts.rows].flat().join(' ')) <= this.capacity
  }

  /** Returns the tokens of the cell texts, or more if the grid is closer to `MAX_ROWS` or `MAX_COLUMNS` than to the token limit. */
  private countGridTokens({ rows }: Grid): number {
    const fillRatio = Math.max((rows.length - 1) / MAX_ROWS, (rows[0]?.length ?? 0) / MAX_COLUMNS)
    const text = rows.flatMap((row) => row.map((cell) => getValueText(cell.value))).join(' ')
    return Math.max(this.budget.count(text), fillRatio * this.capacity)
  }

  private toGrid(rows: number[]): Grid {
    const header = this.texts.columns.map((name) => ({ ...createCell(name), th: true }))
    const body = rows.map((y) => this.texts.rows[y]!.map((text) => createCell(text)))
    return createGrid({
      caption: undefined,
      rows: [header, ...body],
      headerRows: 1,
      footerRows: 0,
      limits: this.budget.limits,
    })
  }

  private truncateCells(): string[] {
    const { count, maxTokens } = this.budget
    const maxCellTokens = Math.max(maxTokens * MAX_CELL_RATIO, 16)
    let truncatedCount = 0
    const truncateText = (text: string) => {
      if (text.length <= maxCellTokens / 4 || count(text) <= maxCellTokens) return text
      truncatedCount++
      const characters = [...text]
      const getPrefix = (length: number) => characters.slice(0, length).join('')
      return getPrefix(
        findMaxFittingSize(characters.length, maxCellTokens, maxCellTokens, (length) =>
          count(getPrefix(length)),
        ),
      )
    }
    this.texts = {
      columns: createColumnNames(this.texts.columns.map((name) => [truncateText(name)])),
      rows: this.texts.rows.map((row) => row.map(truncateText)),
    }
    return truncatedCount > 0
      ? [`The model saw only the start of ${truncatedCount} long cells or column names.`]
      : []
  }

  /**
   * Converts `BudgetExceededError` to `BUDGET_TOO_SMALL`. `minTokens` is the size of the whole table, which
   * needs no split.
   */
  private runWithinCapacity<Result>(runSplit: () => Result): Result {
    try {
      if (this.capacity > 0) return runSplit()
    } catch (error) {
      if (!(error instanceof BudgetExceededError)) throw error
    }
    const { count, maxTokens } = this.budget
    const { columns, entries } = this.adapted
    const tableTokens = count([...columns, ...entries.flat().map(({ modelText: shown }) => shown)].join(' '))
    throw createBudgetError(
      'the question, the header and one row',
      maxTokens,
      maxTokens - this.capacity + tableTokens,
    )
  }
}
