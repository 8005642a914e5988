// Extracts a subset of rows and columns as a new grid, in which each cell stays under its header cells.

import { createCell, createGrid, type Grid, type GridCell } from './grid'
import { getSlotMap, type SlotMap } from './slot-map'

/**
 * Returns a grid of `keptRows` and `keptColumns` (ascending indexes into the slot map). A merged cell is anchored
 * at the first kept slot that it covers, with its spans reduced to the kept slots. All cells are copies, and
 * `onCopy` receives each copy with its source cell. `slots` overrides the slot map of `grid`.
 */
export function cropGrid(
  grid: Grid,
  keptRows: readonly number[],
  keptColumns: readonly number[],
  onCopy?: (copy: GridCell, cell: GridCell) => void,
  slots: SlotMap['slots'] = getSlotMap(grid).slots,
): Grid {
  const getCell = (row: number, column: number) => slots[keptRows[row]!]![keptColumns[column]!]
  const coveredUntilRow = keptColumns.map(() => 0)
  const hasOverlaps = grid.overlapping.size > 0
  const copiedOverlaps = new Set<GridCell>()

  const rows = keptRows.map((_, y) => {
    const row: GridCell[] = []
    const slotRow = slots[keptRows[y]!]!
    let absentCount = 0
    for (let x = 0; x < keptColumns.length; x++) {
      if (coveredUntilRow[x]! > y) continue
      const cell = slotRow[keptColumns[x]!]
      // Slots of an overlapping cell outside its first rectangle also count as absent.
      if (!cell || (hasOverlaps && copiedOverlaps.has(cell))) {
        absentCount++
        continue
      }
      if (hasOverlaps && grid.overlapping.has(cell)) copiedOverlaps.add(cell)
      // HTML cannot skip a slot, so an absent slot before a cell becomes an empty cell.
      for (; absentCount > 0; absentCount--) row.push(createCell('', cell.th))

      let right = x + 1
      while (right < keptColumns.length && slotRow[keptColumns[right]!] === cell) right++
      let bottom = y + 1
      while (bottom < keptRows.length && coversRange(cell, bottom, x, right)) bottom++
      if (bottom > y + 1) coveredUntilRow.fill(bottom, x, right)

      const copy = createCell(cell.value, cell.th, bottom - y, right - x, cell.indent)
      onCopy?.(copy, cell)
      row.push(copy)
      x = right - 1
    }
    return row
  })

  function coversRange(cell: GridCell, y: number, from: number, to: number): boolean {
    for (let x = from; x < to; x++) if (getCell(y, x) !== cell) return false
    return true
  }

  const footerStart = grid.rows.length - grid.footerRows
  return createGrid({
    caption: grid.caption,
    rows,
    headerRows: keptRows.filter((y) => y < grid.headerRows).length,
    footerRows: keptRows.filter((y) => y >= footerStart).length,
    limits: grid.limits,
  })
}
