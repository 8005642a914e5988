// Splits rows that do not fit at full width between columns, repeating the row labels in every chunk. A cell
// that does not fit by itself is split into fragments.

import { countLabelColumns } from '../analysis/row-labels'
import type { GridCell } from '../model/grid'
import { getSlotMap, type SlotMap } from '../model/slot-map'
import type { Value } from '../model/value'
import { BudgetExceededError } from './budget-error'
import type { ChunkLayout, ChunkSelection, GridChunk } from './chunk-layout'
import { findMaxFittingSize } from './size-search'

/** A longer cell is prose. As a row label, it is repeated only if it leaves enough capacity. */
const MAX_LABEL_LENGTH = 80
/**
 * Rows are added until one column uses this fraction of the capacity, so that whole columns fill a chunk
 * closely.
 */
const MAX_COLUMN_RATIO = 1 / 6

/** A range of rows, with the columns that all of its chunks repeat and the columns to partition. */
interface RowRange extends Omit<ChunkSelection, 'columns'> {
  labelColumns: readonly number[]
  dataColumns: readonly number[]
}

const mergeSorted = (...lists: (readonly number[])[]): number[] => lists.flat().sort((a, b) => a - b)

export class ColumnSplitter {
  /** The cells that were split into fragments. */
  readonly splitCells = new Set<GridCell>()
  private readonly slots: SlotMap['slots']
  private labelColumnCount: number | undefined
  private lastHeight = 1
  private lastWidth = 1

  constructor(
    private readonly layout: ChunkLayout,
    private readonly getSectionRows: (y: number) => readonly number[],
  ) {
    this.slots = getSlotMap(layout.grid).slots
  }

  /**
   * Returns `to` moved back past trailing section labels, so that a label stays with the rows of its section.
   */
  trimTrailingSectionLabels(from: number, to: number): number {
    const sectionRows = this.getSectionRows(to)
    let end = to
    while (end > from && sectionRows.includes(end - 1)) end--
    return end
  }

  /**
   * Splits the rows from `from` through the first that is not a section label, and possibly more up to
   * `maxEnd`. Returns the exclusive end of the rows that it consumed.
   */
  *splitNextRows(from: number, maxEnd: number, columns: readonly number[]): Generator<GridChunk, number> {
    let to = from + 1
    while (to < maxEnd && this.trimTrailingSectionLabels(from, to) === from) to++
    this.labelColumnCount ??= Math.max(1, countLabelColumns(this.layout.grid))
    const labelColumns = columns.slice(0, -1).filter((column) => column < this.labelColumnCount!)
    const dataColumns = columns.slice(labelColumns.length)
    const row = { sections: this.getSectionRows(from), from, to, labelColumns, dataColumns }

    const extended = this.extendRowRange(row, maxEnd)
    const chunks = extended && this.partitionColumns(extended)
    if (chunks) {
      yield* chunks
      return extended.to
    }
    const range = this.reduceRepeatedLabels(row, columns)
    if (range.sections !== row.sections && to > from + 1) {
      // The section labels were dropped, so each row is split separately.
      for (let y = from; y < to; y++)
        yield* this.splitRow(this.reduceRepeatedLabels({ ...row, sections: [], from: y, to: y + 1 }, columns))
    } else yield* this.splitRow(range)
    return to
  }

  private selectColumns(range: RowRange, dataColumns: readonly number[]): ChunkSelection {
    return { ...range, columns: mergeSorted(range.labelColumns, dataColumns) }
  }

  private countTokens(range: RowRange, dataColumns: readonly number[]): number {
    return this.layout.countTokens(this.selectColumns(range, dataColumns))
  }

  /** Returns `range` extended by further rows if their cells are short, so that they share one header. */
  private extendRowRange(range: RowRange, maxEnd: number): RowRange | undefined {
    const { layout, slots } = this
    if (range.to === maxEnd || range.dataColumns.length < 2) return undefined
    const countTokens = (extraRowCount: number) => {
      const to = range.to + extraRowCount
      const rows = slots.slice(range.from, to)
      const lengths = range.dataColumns.map((x) =>
        rows.reduce((sum, row) => sum + layout.getCellLength(row[x]), 0),
      )
      const longest = lengths.reduce((best, length, index) => (length > lengths[best]! ? index : best), 0)
      return this.countTokens({ ...range, to }, [range.dataColumns[longest]!])
    }
    const fixedTokens = this.countTokens({ ...range, to: range.from }, [])
    const budget = fixedTokens + MAX_COLUMN_RATIO * (layout.constraints.maxTokens - fixedTokens)
    this.lastHeight = findMaxFittingSize(maxEnd - range.to, this.lastHeight, budget, countTokens)
    const to = this.trimTrailingSectionLabels(range.from, range.to + this.lastHeight)
    return to > range.to ? { ...range, to } : undefined
  }

  /** Partitions `range` into chunks of whole cells. Returns `undefined` if a single column does not fit. */
  private partitionColumns(range: RowRange): GridChunk[] | undefined {
    const { maxTokens } = this.layout.constraints
    const { dataColumns } = range
    const chunks: GridChunk[] = []
    for (let start = 0; start < dataColumns.length; start += this.lastWidth) {
      const takeColumns = (width: number) => dataColumns.slice(start, start + width)
      const countTokens = (width: number) => this.countTokens(range, takeColumns(width))
      this.lastWidth = findMaxFittingSize(dataColumns.length - start, this.lastWidth, maxTokens, countTokens)
      if (this.lastWidth === 0) return undefined
      chunks.push(this.layout.createChunk(this.selectColumns(range, takeColumns(this.lastWidth))))
    }
    return chunks
  }

  /**
   * Drops repeated labels from `row` until it has enough capacity. Short labels are dropped only with
   * `shorten`.
   */
  private reduceRepeatedLabels(row: RowRange, columns: readonly number[]): RowRange {
    const keepLabels = (labelColumns: readonly number[], range = row): RowRange => {
      const dataColumns = columns.filter((column) => !labelColumns.includes(column))
      return { ...range, labelColumns, dataColumns }
    }
    const shortColumns = row.labelColumns.filter((column) => this.isShortCell(row, column))
    const candidates = shortColumns.length < row.labelColumns.length ? [row, keepLabels(shortColumns)] : [row]
    if (this.layout.constraints.shorten)
      candidates.push(keepLabels([]), keepLabels([], { ...row, sections: [] }))
    return candidates.find((range, index) => index === candidates.length - 1 || this.hasCapacity(range))!
  }

  private hasCapacity(range: RowRange): boolean {
    const hasMinCapacity = (selection: ChunkSelection) => this.layout.hasFreeCapacity(1 / 4, selection)
    if (!hasMinCapacity(this.selectColumns(range, []))) return false
    return range.dataColumns.every((column) => {
      const selection = this.selectColumns(range, [column])
      return (
        this.layout.hasFreeCapacity(0, selection) ||
        hasMinCapacity(this.replaceCellValue(selection, column, ''))
      )
    })
  }

  private isShortCell({ to }: RowRange, column: number): boolean {
    return this.layout.getCellLength(this.slots[to - 1]![column]) <= MAX_LABEL_LENGTH
  }

  /** Returns the cell at `column` in the last row of the range, unless it is a header cell. */
  private getBodyCell({ to }: { to: number }, column: number): GridCell | undefined {
    const cell = this.slots[to - 1]![column]
    return cell && !this.layout.repeated.headerRows.includes(cell.y) ? cell : undefined
  }

  private replaceCellValue(selection: ChunkSelection, column: number, value: Value): ChunkSelection {
    const cell = this.getBodyCell(selection, column)
    return cell ? { ...selection, replacement: { cell, value } } : selection
  }

  private *splitRow(range: RowRange): Generator<GridChunk> {
    const { layout } = this
    const { labelColumns, dataColumns } = range
    if (dataColumns.length === 0) throw new BudgetExceededError(this.countTokens(range, []))
    const oversized = new Set(
      dataColumns.filter((x) => this.countTokens(range, [x]) > layout.constraints.maxTokens),
    )
    // The short cells of a row identify its long cells, so they are repeated with each fragment if they fit.
    const shortColumns = dataColumns.filter((x) => !oversized.has(x) && this.isShortCell(range, x))
    const labelledRange = { ...range, labelColumns: mergeSorted(labelColumns, shortColumns) }
    const hasFragmentCapacity = (x: number) =>
      layout.hasFreeCapacity(1 / 2, this.replaceCellValue(this.selectColumns(labelledRange, [x]), x, ''))
    const repeatsShortCells = oversized.size > 0 && oversized.values().every(hasFragmentCapacity)
    const fragmentRange = repeatsShortCells ? labelledRange : range
    const columns = repeatsShortCells ? dataColumns.filter((x) => !shortColumns.includes(x)) : dataColumns

    for (let start = 0, end = 1; start < columns.length; start = end++) {
      if (oversized.has(columns[start]!)) {
        const cell = this.getBodyCell(range, columns[start]!)
        while (oversized.has(columns[end]!) && this.getBodyCell(range, columns[end]!) === cell) end++
        yield* this.splitCell({ ...fragmentRange, dataColumns: columns.slice(start, end) })
      } else {
        while (end < columns.length && !oversized.has(columns[end]!)) end++
        const fittingColumns = columns.slice(start, end)
        yield* this.partitionColumns({ ...range, dataColumns: fittingColumns }) ??
          fittingColumns.map((x) => layout.createChunk(this.selectColumns(range, [x])))
      }
    }
  }

  /**
   * Splits the single cell that spans the data columns, under as many of its column headers at a time as fit.
   */
  private *splitCell(range: RowRange): Generator<GridChunk> {
    const { layout } = this
    const { dataColumns } = range
    const firstColumn = dataColumns[0]!
    const cell = this.getBodyCell(range, firstColumn)
    if (!cell) throw new BudgetExceededError(this.countTokens(range, [firstColumn]))
    this.splitCells.add(cell)

    for (let start = 0, width = 1; start < dataColumns.length; start += width) {
      const selectFragment = (width: number, value: Value) =>
        this.replaceCellValue(
          this.selectColumns(range, dataColumns.slice(start, start + width)),
          firstColumn,
          value,
        )
      const countTokens = (width: number, value: Value = '') =>
        layout.countTokens(selectFragment(width, value))
      const budget = (countTokens(1) + layout.constraints.maxTokens) / 2
      width = findMaxFittingSize(dataColumns.length - start, width, budget, countTokens) || 1
      const row = range.to - 1
      const column = selectFragment(width, '').columns.find((x) => this.slots[row]![x] === cell)!
      let index = 0
      for (const { value, nested } of layout.splitValue(cell.value, (value) => countTokens(width, value))) {
        const fragment = { row, column, index: index++, ...(nested && { nested }) }
        yield layout.createChunk(selectFragment(width, value), fragment)
      }
    }
  }
}
