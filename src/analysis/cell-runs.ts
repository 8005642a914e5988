// Groups the slots of a row by the cell that covers them.

import type { GridCell } from '../model/grid'
import { isBlank } from '../model/value-text'

/** The range of column indexes that one cell covers in a row. `to` is exclusive. */
export interface CellRun {
  cell: GridCell
  from: number
  to: number
}

/** Returns the index of the first slot after `from` that has another cell. */
export function findRunEnd(row: readonly (GridCell | undefined)[], from: number): number {
  let to = from + 1
  while (to < row.length && row[to] === row[from]) to++
  return to
}

export function findRuns(row: readonly (GridCell | undefined)[]): CellRun[] {
  const runs: CellRun[] = []
  for (let from = 0, to = 0; from < row.length; from = to) {
    const cell = row[from]
    to = findRunEnd(row, from)
    if (cell) runs.push({ cell, from, to })
  }
  return runs
}

/** The slot map with blank cells removed. */
export type FilledSlots = (GridCell | undefined)[][]

export function removeBlankCells(row: FilledSlots[number]): FilledSlots[number] {
  return row.map((cell) => (cell && !isBlank(cell.value) ? cell : undefined))
}

export function isFilledRow(row: FilledSlots[number] | undefined): boolean {
  if (row === undefined) return false
  for (let columnIndex = 0; columnIndex < row.length; columnIndex++)
    if (row[columnIndex] !== undefined) return true
  return false
}
