// Splits a table that exceeds its budget. It splits between rows first, between columns only if a row does
// not fit, and inside a cell only if the cell does not fit by itself. Nested tables are split recursively.

import { analyzeRows } from '../analysis/sections'
import type { StackedPart } from '../analysis/stacked-tables'
import { cropGrid } from '../model/crop'
import type { Grid, GridCell } from '../model/grid'
import { getSlotMap } from '../model/slot-map'
import { mapTables, type Value } from '../model/value'
import { createRange } from '../util/range'
import { SENTENCE_END } from '../util/sentences'
import { BudgetExceededError } from './budget-error'
import {
  ChunkLayout,
  type GridChunk,
  type RepeatedContent,
  type SplitConstraints,
  type ValueFragment,
} from './chunk-layout'
import { findMaxFittingSize } from './size-search'
import { createSliceableValue, truncateValue } from './slice-value'
import { ColumnSplitter } from './split-columns'
import { findFragmentEnd, findMinFragmentEnd, LINE_END, type TextSplitOptions } from './split-text'

/** A cell is split at a line or sentence end if the fragment is then still nearly full. */
const CELL_BREAKS = { breaks: [LINE_END, SENTENCE_END], minBreakRatio: 0.8, allowLeadingSpace: false }
/** The maximum lengths of a header cell to try, in order, when the header must be shortened. */
const HEADER_LENGTH_LIMITS = [160, 80, 20]

export function* splitTable(grid: Grid, constraints: SplitConstraints): Generator<GridChunk> {
  const { maxTokens, shorten } = constraints
  const hasBody = grid.headerRows < grid.rows.length
  const { parts, labelRows } = analyzeRows(grid)
  let repeated: RepeatedContent = { caption: grid.caption, headerRows: [] }
  const { capacity } = createLayout(grid, constraints, repeated)

  const captionTokens = constraints.countTokens(createCaptionGrid(grid, grid.caption))
  if (shorten && grid.caption && captionTokens > maxTokens - (3 / 4) * capacity) {
    yield* splitCaption(grid, constraints, grid.caption)
    repeated = { ...repeated, caption: shortenCaption(grid, constraints, capacity / 8), shortened: true }
  } else if (grid.rows.length === 0) throw new BudgetExceededError(captionTokens)

  const headerlessLayout = createLayout(grid, constraints, repeated)
  if (!hasBody) yield* splitRows(headerlessLayout, 0, grid.rows.length, () => [])
  else for (const part of parts) yield* splitPart(headerlessLayout, part, labelRows)
}

function createLayout(grid: Grid, constraints: SplitConstraints, repeated: RepeatedContent): ChunkLayout {
  return new ChunkLayout(grid, constraints, repeated, (value, countTokens) =>
    splitValue(constraints, value, countTokens),
  )
}

/** Splits one of the stacked tables of a grid under its own header. */
function* splitPart(
  headerlessLayout: ChunkLayout,
  { headerRows, start, bodyStart, end }: StackedPart,
  labelRows: (readonly number[])[],
): Generator<GridChunk> {
  const { grid, constraints, repeated } = headerlessLayout
  const extendLayout = (content: Partial<RepeatedContent>) =>
    createLayout(grid, constraints, { ...repeated, ...content })
  let layout = extendLayout({ headerRows, ...(start > 0 && { bodyHeader: { start, end: bodyStart } }) })
  if (constraints.shorten && headerRows.length > 0 && !hasCapacityBelowHeader(1 / 2, layout)) {
    yield* splitRows(headerlessLayout, start, bodyStart, () => [])
    const truncatedLayouts = HEADER_LENGTH_LIMITS.map((maxHeaderLength) =>
      extendLayout({ headerRows, maxHeaderLength, shortened: true }),
    )
    const findLayout = (ratio: number) =>
      truncatedLayouts.find((layout) => hasCapacityBelowHeader(ratio, layout))
    layout = findLayout(1 / 2) ?? findLayout(1 / 4) ?? extendLayout({ shortened: true })
  }
  yield* splitRows(layout, bodyStart, end, (y) =>
    y < end ? labelRows[y]!.filter((row) => row >= bodyStart) : [],
  )
}

function* splitRows(
  layout: ChunkLayout,
  start: number,
  end: number,
  getSectionRows: (y: number) => readonly number[],
): Generator<GridChunk> {
  const { slots, columns: gridColumns } = getSlotMap(layout.grid)
  const allColumns = createRange(0, gridColumns.length)
  const columnSplitter = new ColumnSplitter(layout, getSectionRows)
  let rowCount = 1

  for (let from = start; from < end;) {
    // A split cell is too long to repeat, so its columns are skipped until its `rowspan` ends.
    const isSplitCell = (cell: GridCell | undefined): cell is GridCell =>
      cell !== undefined && columnSplitter.splitCells.has(cell)
    const columns = allColumns.filter((column) => !isSplitCell(slots[from]![column]))
    const maxEnd = slots[from]!.filter(isSplitCell).reduce(
      (y, cell) => Math.min(y, cell.y + cell.rowspan),
      end,
    )
    if (columns.length === 0 && gridColumns.length > 0) {
      from = maxEnd
      continue
    }

    const selectRows = (to: number) => ({ sections: getSectionRows(from), from, to, columns })
    const { maxTokens } = layout.constraints
    rowCount = findMaxFittingSize(maxEnd - from, rowCount, maxTokens, (rows) =>
      rows > 1
        ? layout.countTokensWithNotes(selectRows(from + rows))
        : layout.countTokens(selectRows(from + 1)),
    )
    let to = columnSplitter.trimTrailingSectionLabels(from, from + rowCount)
    if (to > from && to < from + rowCount && layout.countTokens(selectRows(to)) > maxTokens)
      to = from + rowCount
    if (to > from) yield layout.createChunk(selectRows(to))
    else to = yield* columnSplitter.splitNextRows(from, maxEnd, columns)
    from = to
  }
}

function hasCapacityBelowHeader(ratio: number, layout: ChunkLayout): boolean {
  const { columns } = getSlotMap(layout.grid)
  return columns.every((_, column) =>
    layout.hasFreeCapacity(ratio, { sections: [], from: 0, to: 0, columns: [column] }),
  )
}

function createCaptionGrid(grid: Grid, caption: Value | undefined): Grid {
  return { ...cropGrid(grid, [], []), caption: caption || undefined }
}

function* splitCaption(grid: Grid, constraints: SplitConstraints, caption: Value): Generator<GridChunk> {
  let index = 0
  const countTokens = (value: Value) => constraints.countTokens(createCaptionGrid(grid, value))
  for (const { value, nested } of splitValue(constraints, caption, countTokens)) {
    const part = { index: index++, ...(nested && { nested }) }
    yield {
      grid: createCaptionGrid(grid, value),
      position: { rows: [], repeatedRows: [], columns: [], part },
    }
  }
}

function shortenCaption(grid: Grid, constraints: SplitConstraints, maxTokens: number): Value | undefined {
  const caption = grid.caption!
  const countTokens = (length: number) =>
    constraints.countTokens(createCaptionGrid(grid, truncateValue(caption, length)))
  const budget = constraints.countTokens(createCaptionGrid(grid, undefined)) + maxTokens
  const length = findMaxFittingSize(createSliceableValue(caption).text.length, maxTokens, budget, countTokens)
  return length > 0 ? truncateValue(caption, length) : undefined
}

function* splitValue(
  constraints: SplitConstraints,
  value: Value,
  countTokens: (fragment: Value) => number,
): Generator<ValueFragment> {
  const { text, tables, slice } = createSliceableValue(value)
  const { maxTokens, shorten } = constraints
  const countRangeTokens = (from: number, to: number) => countTokens(slice(from, to))
  const options: TextSplitOptions = {
    ...CELL_BREAKS,
    maxTokens,
    countTokens: countRangeTokens,
    breakWords: shorten,
  }
  const baseTokens = countTokens('')
  if (text === '' || baseTokens + constraints.minFragmentTokens > maxTokens)
    throw new BudgetExceededError(baseTokens + constraints.minFragmentTokens)

  for (let from = 0, length = 0; from < text.length; from += length) {
    length = findFragmentEnd(text, from, length, options) - from
    const nested = tables.get(from)
    if (length > 0) yield { value: slice(from, from + length) }
    else if (!nested)
      throw new BudgetExceededError(countRangeTokens(from, findMinFragmentEnd(text, from, shorten)))
    else {
      length = 1
      const wrapper = slice(from, from + 1)
      const wrapTable = (subgrid: Grid) => mapTables(wrapper, () => subgrid)
      const nestedConstraints: SplitConstraints = {
        ...constraints,
        countTokens: (subgrid) => countTokens(wrapTable(subgrid)),
        countTokensWithNotes: undefined,
      }
      for (const chunk of splitTable(nested.table, nestedConstraints)) {
        yield { value: wrapTable(chunk.grid), nested: { table: nested.index, ...chunk.position } }
      }
    }
  }
}
