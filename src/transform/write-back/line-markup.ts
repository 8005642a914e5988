// The markup that belongs to one row or column, such as link targets, and that would be wrong on any other.

import type { GridCell } from '../../model/grid'
import { getSlotMap, type SlotMap } from '../../model/slot-map'
import type { TableView } from './view'

export interface OwnMarkupReader {
  /** Returns the links, images, controls and ids of a source cell as a key for comparison, or `''` if it has none. */
  getCellMarkup: (cell: GridCell) => string
  /** The same for the start tag of the row that contains a source cell. */
  getRowTagMarkup: (cell: GridCell) => string
}

/** Includes the cells that `tidy` removed, such as an image without text, since they move with their row. */
export function getRowMarkup({ source, rowIndexes }: TableView, y: number, reader: OwnMarkupReader): string {
  const sourceIndex = rowIndexes[y]!
  const firstCell = source.rows[sourceIndex]![0]
  const markups = getSlotMap(source).slots[sourceIndex]!.map((cell) =>
    cell ? reader.getCellMarkup(cell) : '',
  )
  return (firstCell ? reader.getRowTagMarkup(firstCell) : '') + markups.join('')
}

/** Returns the cells of the column `x`, except those that span other columns. */
export function listOwnCells(slots: SlotMap['slots'], x: number): GridCell[] {
  const isOwn = (row: SlotMap['slots'][number]): boolean => row[x] !== row[x - 1] && row[x] !== row[x + 1]
  return [...new Set(slots.flatMap((row) => (isOwn(row) && row[x]) || []))]
}

/** Returns the source cells behind the own cells of the column `x` of the view. */
export function listColumnCells({ grid, getOrigin }: TableView, x: number): GridCell[] {
  return listOwnCells(getSlotMap(grid).slots, x).flatMap((cell) => getOrigin(cell)?.cell ?? [])
}

export function getColumnMarkup(view: TableView, x: number, reader: OwnMarkupReader): string {
  return listColumnCells(view, x).map(reader.getCellMarkup).join('')
}
