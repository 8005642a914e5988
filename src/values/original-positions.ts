// Translates positions in a tidied table back to the table that the caller passed.

import type { Grid, GridCell } from '../model/grid'
import { getSlotMap } from '../model/slot-map'
import type { CellOrigins } from '../transform/tidy/filled-slots'

/** Maps each row and column of `tidiedGrid` to its index in `inputGrid`: the maximum over its cells' anchors. */
export function findOriginalPositions(
  tidiedGrid: Grid,
  inputGrid: Grid,
  origins: CellOrigins,
): { rows: number[]; columns: number[] } {
  const columnIndexByX = new Map(getSlotMap(inputGrid).columns.map((x, columnIndex) => [x, columnIndex]))
  const { slots, columns } = getSlotMap(tidiedGrid)
  const mapIndexes = (lines: (GridCell | undefined)[][], getIndex: (cell: GridCell) => number): number[] => {
    let lastIndex = -1
    return lines.map((cells) => {
      lastIndex++
      for (const cell of cells) {
        const origin = cell && cell.value !== '' && origins.get(cell)
        if (origin) lastIndex = Math.max(lastIndex, getIndex(origin.cell))
      }
      return lastIndex
    })
  }
  return {
    rows: mapIndexes(slots, ({ y }) => y),
    columns: mapIndexes(
      columns.map((_, x) => slots.map((row) => row[x])),
      ({ x }) => columnIndexByX.get(x)!,
    ),
  }
}
