// The cells of a patched table, and how a matrix of their slots is cut into rectangles.

import type { Grid, GridCell } from '../../model/grid'
import { getSlotMap } from '../../model/slot-map'
import type { Value } from '../../model/value'
import type { CellPosition } from './errors'

export interface PlannedCell {
  /** The cell itself, or the one whose attributes a copy takes. */
  source: GridCell | undefined
  isCopy: boolean
  /** Undefined if the content is unchanged. */
  value: Value | undefined
  rowspan: number
  colspan: number
  position: CellPosition
}

type Matrix = (PlannedCell | undefined)[][]

export function createPlannedCell(source: GridCell | undefined, isCopy: boolean): PlannedCell {
  const { rowspan = 1, colspan = 1 } = source ?? {}
  return { source, isCopy, value: isCopy ? '' : undefined, rowspan, colspan, position: {} }
}

/**
 * Returns the cells anchored in each row of `matrix`, with their spans. If the slots of a cell are not one rectangle,
 * empty copies cover the rest. If `source` is passed, the columns are its own, and keep their widths.
 */
export function cutRectangles(matrix: Matrix, source: Grid | undefined): PlannedCell[][] {
  const gridColumns = source && [...getSlotMap(source).columns, source.width]
  const anchoredCells = new Set<PlannedCell>()
  const coveredUntilRow = (matrix[0] ?? []).map(() => 0)
  return matrix.map((row, y) => {
    const cells: PlannedCell[] = []
    const end = row.findLastIndex((cell, x) => cell && coveredUntilRow[x]! <= y) + 1
    for (let x = 0, right = 1; x < end; x = right++) {
      if (coveredUntilRow[x]! > y) continue
      const slot = row[x]
      while (slot && row[right] === slot && coveredUntilRow[right]! <= y) right++
      let bottom = y + 1
      while (slot && matrix[bottom]?.slice(x, right).every((other) => other === slot)) bottom++
      coveredUntilRow.fill(bottom, x, right)
      // HTML cannot skip a slot, so an absent slot before a cell becomes an empty cell.
      const cell =
        slot && !anchoredCells.has(slot) ? slot : createPlannedCell((slot ?? row[end - 1])!.source, true)
      anchoredCells.add(cell)
      cell.rowspan = bottom - y
      if (!gridColumns) cell.colspan = right - x
      else {
        // A cell can end in a column with no anchored cell, which the slot map omits.
        const [minEnd, maxEnd] = [gridColumns[right - 1]! + 1, gridColumns[right]!]
        const cellEnd = gridColumns[x]! + cell.colspan
        if (right < end || cellEnd < minEnd || cellEnd > maxEnd) cell.colspan = maxEnd - gridColumns[x]!
      }
      cells.push(cell)
    }
    return cells
  })
}
