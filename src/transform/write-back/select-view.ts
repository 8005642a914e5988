// An edited table does not record whether it was tidied. This module selects the view that it was made from.

import type { Grid } from '../../model/grid'
import { getSlotMap } from '../../model/slot-map'
import { isBlank } from '../../model/value-text'
import { countCommon } from './align'
import { getCellKey } from './comparison'
import { createView, type TableView } from './view'

/** `tidy` may remove this many header rows, so the count in an edited table is only a lower bound. */
const MAX_DROPPED_HEADER_ROWS = 6

const countColumns = (grid: Grid): number => getSlotMap(grid).columns.length

export function hasSameSize(first: Grid, second: Grid): boolean {
  return first.rows.length === second.rows.length && countColumns(first) === countColumns(second)
}

export function hasSameCells(first: Grid, second: Grid): boolean {
  return hasSameSize(first, second) && first.rows.every((row, y) => row.length === second.rows[y]!.length)
}

/** Counts the slots whose text is equal in two grids of the same size. */
function countEqualSlots(first: Grid, second: Grid): number {
  const otherSlots = getSlotMap(second).slots.flat()
  return getSlotMap(first)
    .slots.flat()
    .filter((cell, index) => getCellKey(cell) === getCellKey(otherSlots[index])).length
}

/** Counts the rows and columns in which no cell has text. */
function countBlankLines(grid: Grid): number {
  const filledCells = grid.rows.flat().filter((cell) => !isBlank(cell.value))
  const filledCount =
    new Set(filledCells.map(({ x }) => x)).size + new Set(filledCells.map(({ y }) => y)).size
  return grid.rows.length + countColumns(grid) - filledCount
}

/** `prefersTidied` is true if tidying is the default of the function that produced the text. */
export function selectView(source: Grid, edited: Grid, prefersTidied: boolean): TableView {
  const [untidied, tidied] = [createView(source, false), createView(source, true)]
  if (tidied.grid === source && source.headerRows === edited.headerRows && hasSameCells(source, edited))
    return untidied
  // The output of `tidy` depends on the header row count, which an option or another release may set differently.
  const tidiedViews = [tidied]
  const maxHeaderRows = Math.min(
    edited.headerRows + MAX_DROPPED_HEADER_ROWS,
    source.rows.length - source.footerRows,
  )
  for (let headerRows = edited.headerRows; headerRows <= maxHeaderRows; headerRows++) {
    const { grid } = tidiedViews.at(-1)!
    const hasSameHeader = grid.headerRows === edited.headerRows
    const dropsRows = tidiedViews.some((other) => other.grid.rows.length < source.rows.length)
    if (hasSameHeader && (hasSameCells(grid, edited) || !dropsRows)) break
    const view = createView({ ...source, headerRows }, true)
    // Once the count fits, another view needs more evidence than its size, which an added row could also give.
    const isIdentical =
      hasSameCells(view.grid, edited) &&
      countEqualSlots(view.grid, edited) === getSlotMap(edited).slots.flat().length
    if (isIdentical) return view
    if (!hasSameHeader) tidiedViews.push(view)
  }
  // A reply to a tidied table that adds a column can have the size of the untidied one, but has no blank column.
  const isUntidiedPlausible = !prefersTidied || 2 * countBlankLines(edited) >= countBlankLines(source)
  const views = prefersTidied
    ? [...tidiedViews, ...(isUntidiedPlausible ? [untidied] : [])]
    : [untidied, ...tidiedViews]
  if (edited.width > 0 && tidied.grid.width === 0) return untidied
  const findBest = (candidates: TableView[], getScore: (grid: Grid) => number): TableView | undefined => {
    const scores = candidates.length > 1 ? candidates.map(({ grid }) => getScore(grid)) : [0]
    return candidates[scores.indexOf(Math.max(...scores))]
  }
  const listKeys = (grid: Grid): string[] => grid.rows.flat().map(getCellKey)
  const editedKeys = listKeys(edited)
  // The blank cells and separate signs of an untidied table count against a view that lacks them, and vice versa.
  const getOverlap = (grid: Grid): number => {
    const keys = listKeys(grid)
    return countCommon(keys, editedKeys) / Math.max(keys.length + editedKeys.length, 1)
  }
  return (
    findBest(
      views.filter(({ grid }) => hasSameSize(grid, edited)),
      (grid) => countEqualSlots(grid, edited),
    ) ?? findBest(views, getOverlap)!
  )
}
