// If linked cells exchange their text, as when one column is sorted, the links go with the text.

import type { GridCell } from '../../../model/grid'
import type { PlannedCell } from '../../../transform/write-back/planned-cells'
import { listMarks } from './inspector'
import type { TableSource } from './table-source'

/** Returns the source cell whose content each swapped cell takes. */
export function findSwappedCells(tableSource: TableSource, cells: PlannedCell[]): Map<PlannedCell, GridCell> {
  const hasLink = (cell: GridCell): boolean =>
    listMarks(tableSource.contents.get(cell)!.value).some(({ kind }) => kind === 'a')
  const changedCells = cells.filter(
    ({ source, isCopy, value }) =>
      !isCopy && typeof value === 'string' && typeof source!.value === 'string' && value !== source!.value,
  )
  const donors = new Map<PlannedCell, GridCell>()
  if (!changedCells.some(({ source }) => hasLink(source!))) return donors
  for (const column of Map.groupBy(changedCells, ({ source }) => source!.x).values()) {
    const byOldText = Map.groupBy(column, ({ source }) => source!.value)
    const donorCells = new Map(column.map((cell) => [cell, byOldText.get(cell.value!)?.shift()]))
    // Only a closed cycle moves, so that no link is lost or doubled.
    const visitedCells = new Set<PlannedCell>()
    for (const first of column) {
      const cycle: PlannedCell[] = []
      let cell: PlannedCell | undefined = first
      for (; cell && !visitedCells.has(cell); cell = donorCells.get(cell)) {
        visitedCells.add(cell)
        cycle.push(cell)
      }
      if (cell === first && cycle.some(({ source }) => hasLink(source!)))
        for (const member of cycle) donors.set(member, donorCells.get(member)!.source!)
    }
  }
  return donors
}
