// Selects the cells that get a placeholder only to identify their row or column. A translation keeps nothing but
// numbers and placeholders, and write-back refuses lines with different links that neither tells apart.

import type { Grid, GridCell } from '../../../model/grid'
import { getSlotMap } from '../../../model/slot-map'
import { getValueText, isBlank } from '../../../model/value-text'
import { listNumbers } from '../../../transform/write-back/line-evidence'
import {
  getColumnMarkup,
  getRowMarkup,
  listColumnCells,
  type OwnMarkupReader,
} from '../../../transform/write-back/line-markup'
import { createView } from '../../../transform/write-back/view'
import { listCellTree } from './tokens'

/** Adds the cells of `grid` to `keyCells`. `hasRuns` returns whether a source cell has a placeholder, with `isKey` if it is selected. */
export function addKeyCells(
  grid: Grid,
  keyCells: Set<GridCell>,
  reader: OwnMarkupReader,
  hasRuns: (cell: GridCell, isKey: boolean) => boolean,
): void {
  const hasMarkup = (cell: GridCell): boolean => reader.getCellMarkup(cell) !== ''
  if (!grid.rows.some((row) => row.some(hasMarkup) || (row[0] && reader.getRowTagMarkup(row[0])))) return
  /** Returns false if none of `cells` can have a placeholder. */
  const addKey = (cells: GridCell[]): boolean => {
    const filledCells = cells.flatMap(listCellTree).filter(({ value }) => !isBlank(value))
    if (filledCells.some((cell) => keyCells.has(cell) || hasRuns(cell, false))) return true
    const cell = [...filledCells.filter(hasMarkup), ...filledCells].find((other) => hasRuns(other, true))
    if (cell) keyCells.add(cell)
    return cell !== undefined
  }
  const view = createView(grid, true)
  const { slots, columns } = getSlotMap(view.grid)
  const listSourceCells = (cells: (GridCell | undefined)[]): GridCell[] =>
    cells.flatMap((cell) => (cell && view.getOrigin(cell)?.cell) ?? [])

  const visitedCells = new Set<GridCell>()
  const bodyRows = [...slots.keys()].slice(view.grid.headerRows)
  const joinNumbers = (y: number): string =>
    slots[y]!.flatMap((cell, x) =>
      [...new Set(listNumbers(getValueText(cell?.value ?? '')))].sort().map((number) => `${x}:${number}`),
    ).join()
  for (const [numbers, rows] of bodyRows.length > 1 ? Map.groupBy(bodyRows, joinNumbers) : []) {
    for (const y of numbers === '' || rows.length > 1 ? rows : []) {
      if (getRowMarkup(view, y, reader) === '') continue
      const ownCells = slots[y]!.filter((cell) => cell?.rowspan === 1)
      if (addKey(listSourceCells(ownCells))) continue
      for (const cell of listSourceCells(slots[y]!)) {
        if (!visitedCells.has(cell)) addKey([cell])
        visitedCells.add(cell)
      }
    }
  }

  const markedColumns = [...columns.keys()].filter((x) => getColumnMarkup(view, x, reader) !== '')
  if (markedColumns.length > 1) for (const x of markedColumns) addKey(listColumnCells(view, x))
}
