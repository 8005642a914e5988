// A table as a model saw it, with the source rows and columns behind each of its own. With `tidy`, one column of the
// view stands for a band of source columns:
//
//   source   Sales | (spacer) | $ | (12 | )
//   view     Sales | $(12)

import type { Grid, GridCell } from '../../model/grid'
import { getSlotMap, type SlotMap } from '../../model/slot-map'
import type { Value } from '../../model/value'
import { isBlank } from '../../model/value-text'
import type { CellOrigin, CellOrigins } from '../tidy/filled-slots'
import { tidyGrid } from '../tidy/index'

export interface TableView {
  source: Grid
  grid: Grid
  /** The index in the slot map of `source` of each row and column of `grid`. */
  rowIndexes: number[]
  columnIndexes: number[]
  /** Returns undefined for an empty cell that fills an absent slot. */
  getOrigin: (cell: GridCell) => CellOrigin | undefined
}

/** For each row or column of an edited table, its index in the view, or undefined if it is new. */
export type LineSources = (number | undefined)[]

/** The input of the patch mechanism. A reply and a list of edits are both converted to it. */
export interface TableChange {
  view: TableView
  /** The edited table. A cell of `view.grid` that occurs here is unchanged. */
  slots: SlotMap['slots']
  caption: Value | undefined
  headerRows: number
  footerRows: number
  rowSources: LineSources
  columnSources: LineSources
}

const tidiedGrids = new WeakMap<Grid, Grid>()

/** `tidyGrid`, cached for the steps of write-back, which all compare with the table that the model saw. */
export function getTidiedGrid(grid: Grid): Grid {
  return tidiedGrids.getOrInsertComputed(grid, () => tidyGrid(grid))
}

export function createView(source: Grid, isTidied: boolean): TableView {
  let rowIndexes = [...source.rows.keys()]
  let columnIndexes = [...getSlotMap(source).columns.keys()]
  // Recording origins costs more than tidying, and many tables are tidy already.
  if (!isTidied || getTidiedGrid(source) === source) {
    const getOrigin = (cell: GridCell): CellOrigin => ({ cell, before: [], after: [] })
    return { source, grid: source, rowIndexes, columnIndexes, getOrigin }
  }
  const origins: CellOrigins = new Map()
  const grid = tidyGrid(source, origins, (keptRows, keptColumns) => {
    rowIndexes = keptRows.map((y) => rowIndexes[y]!)
    columnIndexes = keptColumns.map((columnIndex) => columnIndexes[columnIndex]!)
  })
  return { source, grid, rowIndexes, columnIndexes, getOrigin: (cell) => origins.get(cell) }
}

export function listOriginCells({ before, cell, after }: CellOrigin): GridCell[] {
  return [...before, cell, ...after]
}

/** Returns the source columns of each view column. A spacer column belongs to the column after it. */
export function getColumnBands({ source, grid, columnIndexes, getOrigin }: TableView): number[][] {
  const { columns, slots } = getSlotMap(source)
  const ranges = new Map<GridCell | undefined, { first: number; last: number }>()
  for (const row of slots) {
    row.forEach((cell, index) => {
      ranges.getOrInsertComputed(cell, () => ({ first: index, last: index })).last = index
    })
  }
  // A band preferably ends where its cells end, but must leave a slot to each cell of the next band.
  const preferredEnds = columnIndexes.map((index) => index + 1)
  const maxEnds = columnIndexes.map((_, index) => columnIndexes[index + 1] ?? columns.length)
  for (const cell of grid.rows.flat()) {
    const origin = isBlank(cell.value) ? undefined : getOrigin(cell)
    if (!origin || columnIndexes.length === columns.length) continue
    const lastIndex = cell.x + cell.colspan - 1
    for (const part of listOriginCells(origin)) {
      const { last } = ranges.get(part)!
      preferredEnds[lastIndex] = Math.max(preferredEnds[lastIndex]!, last + 1)
      if (cell.x > 0 && last > columnIndexes[cell.x - 1]!)
        maxEnds[cell.x - 1] = Math.min(maxEnds[cell.x - 1]!, last)
    }
  }
  let start = 0
  return columnIndexes.map((_, index) => {
    const isLast = index === columnIndexes.length - 1
    const end = isLast ? columns.length : Math.min(preferredEnds[index]!, maxEnds[index]!)
    return Array.from({ length: end - start }, () => start++)
  })
}

/** Returns the source rows of each view row. A spacer row belongs to none, and keeps its position. */
export function getRowBands({ source, rowIndexes }: TableView): number[][] {
  const bands = rowIndexes.map((): number[] => [])
  let nextIndex = 0
  getSlotMap(source).slots.forEach((row, y) => {
    if (y === rowIndexes[nextIndex]) {
      bands[nextIndex++]!.push(y)
      return
    }
    const filledCells = row.filter((cell) => cell && !isBlank(cell.value)) as GridCell[]
    if (filledCells.length === 0) return
    const previousRow = rowIndexes[nextIndex - 1] ?? -1
    const belongsToPrevious = filledCells.every((cell) => cell.y <= previousRow)
    ;(bands[belongsToPrevious ? nextIndex - 1 : nextIndex] ?? bands.at(-1))?.push(y)
  })
  return bands
}
