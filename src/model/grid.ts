// The position grid: the only module that resolves spans to positions, following the HTML standard's table model.
// https://html.spec.whatwg.org/multipage/tables.html#forming-a-table
//
// Only cells are stored, so memory use is independent of span size. `slot-map.ts` indexes them by slot.

import { createLimitError, type Limits } from '../util/limits'
import type { SlotMap } from './slot-map'
import type { Value } from './value'

export const MAX_COLSPAN = 1000
export const MAX_ROWSPAN = 65534

export interface GridCell {
  value: Value
  th: boolean
  /** The indentation level of a row label, or 0. */
  indent: number
  /** The zero-based coordinates of the anchor, which is the cell's top left slot. */
  x: number
  y: number
  /** The number of rows covered, after clamping to the row group. */
  rowspan: number
  colspan: number
}

export interface Grid {
  caption: Value | undefined
  /** Header, body and footer rows in rendering order. Each lists the cells anchored in it, left to right. */
  rows: GridCell[][]
  headerRows: number
  footerRows: number
  width: number
  /** The cells that share a slot with another cell. Usually empty. */
  overlapping: ReadonlySet<GridCell>
  limits: Limits
  /** The cache of `getSlotMap`, with the `rows` array that it was built from. */
  cachedSlotMap: (SlotMap & { rows: GridCell[][] }) | undefined
}

export type GridInit = Omit<Grid, 'width' | 'overlapping' | 'cachedSlotMap'>

export function createCell(value: Value, th = false, rowspan = 1, colspan = 1, indent = 0): GridCell {
  return { value, th, indent, x: 0, y: 0, rowspan, colspan }
}

/** Copies `cell` with its anchor. Object spread would create another hidden class and slow every loop over cells. */
export function cloneCell(cell: GridCell, value: Value, indent = cell.indent): GridCell {
  const copy = createCell(value, cell.th, cell.rowspan, cell.colspan, indent)
  copy.x = cell.x
  copy.y = cell.y
  return copy
}

/** Clamps each rowspan in rows `from` to `to` (exclusive) to that range, as a browser does for a row group. */
export function clampRowspans(rows: GridCell[][], from: number, to: number): void {
  for (let y = from; y < to; y++) {
    for (const cell of rows[y]!) if (cell.rowspan > to - y) cell.rowspan = to - y
  }
}

const NO_CELLS: ReadonlySet<GridCell> = new Set()

/** Anchors each cell at the next slot of its row that no earlier row covers. Rowspans must already be clamped. */
export function createGrid({ caption, rows, headerRows, footerRows, limits }: GridInit): Grid {
  let width = 0
  let overlapping: Set<GridCell> | undefined
  const tracker = new RowspanTracker(limits)
  for (let y = 0; y < rows.length; y++) {
    const row = rows[y]!
    const { cellsFromAbove } = tracker
    let x = 0
    let aboveIndex = 0
    let hasRowspans = cellsFromAbove.length > 0
    for (let index = 0; index < row.length; index++) {
      const cell = row[index]!
      for (; aboveIndex < cellsFromAbove.length && cellsFromAbove[aboveIndex]!.x <= x; aboveIndex++) {
        x = Math.max(x, cellsFromAbove[aboveIndex]!.x + cellsFromAbove[aboveIndex]!.colspan)
      }
      cell.x = x
      cell.y = y
      x += cell.colspan
      if (cell.rowspan > 1) hasRowspans = true
      for (
        let overlapIndex = aboveIndex;
        overlapIndex < cellsFromAbove.length && cellsFromAbove[overlapIndex]!.x < x;
        overlapIndex++
      ) {
        overlapping ??= new Set()
        overlapping.add(cell).add(cellsFromAbove[overlapIndex]!)
      }
    }
    if (x > width) width = x
    if (hasRowspans) tracker.advance(row, y)
  }
  return {
    caption,
    rows,
    headerRows,
    footerRows,
    width,
    overlapping: overlapping ?? NO_CELLS,
    limits,
    cachedSlotMap: undefined,
  }
}

/** Follows the rowspans of a grid from its first row to its last. */
export class RowspanTracker {
  /** The cells of earlier rows that span into the current row, sorted by `x`. */
  readonly cellsFromAbove: GridCell[] = []
  private stepCount = 0

  constructor(private readonly limits: Limits) {}

  /** Moves from `row`, whose index is `y` and whose cells are anchored, to the next row. */
  advance(row: readonly GridCell[], y: number): void {
    const cells = this.cellsFromAbove
    const carriedCount = cells.length === 0 ? 0 : this.removeEndedCells(y)
    for (let index = 0; index < row.length; index++) if (row[index]!.rowspan > 1) cells.push(row[index]!)
    if (
      carriedCount > 0 &&
      cells.length > carriedCount &&
      cells[carriedCount - 1]!.x > cells[carriedCount]!.x
    )
      cells.sort((a, b) => a.x - b.x)
  }

  /** Removes the cells whose last row is `y`, and returns the number that remain. */
  private removeEndedCells(y: number): number {
    const cells = this.cellsFromAbove
    this.stepCount += cells.length
    if (this.stepCount > this.limits.slots) throw createLimitError('slots', this.limits)
    let count = 0
    for (const cell of cells) if (cell.y + cell.rowspan > y + 1) cells[count++] = cell
    while (cells.length > count) cells.pop()
    return count
  }
}
