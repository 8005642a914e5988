// Tracks the source cells of each filled slot while `tidy` joins and moves cells.

import type { GridCell } from '../../model/grid'

/** The source cells from which a tidied cell was built. */
export interface CellOrigin {
  cell: GridCell
  /** The sign cells joined before and after `cell`, in reading order. */
  before: GridCell[]
  after: GridCell[]
}

export type CellOrigins = Map<GridCell, CellOrigin>

export function copyOrigin(origins: CellOrigins | undefined, copy: GridCell, cell: GridCell): void {
  const origin = origins?.get(cell)
  if (origin) origins!.set(copy, origin)
}
