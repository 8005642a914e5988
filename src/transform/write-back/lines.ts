// Orders the source rows and columns of an edited table, and selects the neighbour that each new one copies.

import { getSlotMap } from '../../model/slot-map'
import { getColumnBands, getRowBands, type LineSources, type TableChange } from './view'

/** A row or column of the patched source. */
export interface SourceLine {
  /** The index in the source slot map of this line, or of the line that it copies. */
  sourceIndex: number
  isCopy: boolean
  /** The index in the edited table and in the view. Both are undefined for a spacer row. */
  editedIndex?: number
  viewIndex?: number
  /** Whether a copy is inserted before the next existing line, as opposed to after the previous one. */
  precedesNext?: boolean
}

/** Returns, for each line, the index of the nearest existing line before it and after it. */
export function findNeighbors(sources: LineSources): [previous: LineSources, next: LineSources] {
  let nearest: number | undefined
  const carryNearest = (source: number | undefined): number | undefined => {
    nearest = source ?? nearest
    return nearest
  }
  const previous = sources.map(carryNearest)
  nearest = undefined
  return [previous, sources.toReversed().map(carryNearest).reverse()]
}

export function listSourceColumns({ view, columnSources }: TableChange): SourceLine[] {
  // A table without text is tidied to nothing, and all its columns remain.
  if (view.columnIndexes.length === 0)
    return getSlotMap(view.source).columns.map((_, sourceIndex) => ({ sourceIndex, isCopy: false }))
  const bands = getColumnBands(view)
  const [previous, next] = findNeighbors(columnSources)
  return columnSources.flatMap((source, editedIndex) => {
    // The first column holds the row labels, so the second is a better template for a data column.
    const viewIndex = source ?? (previous[editedIndex] || (next[editedIndex] ?? 0))
    const isCopy = source === undefined
    return bands[viewIndex]!.map((sourceIndex) => ({ sourceIndex, isCopy, editedIndex, viewIndex }))
  })
}

export function listSourceRows(change: TableChange): SourceLine[] {
  const { view, rowSources, headerRows, footerRows } = change
  const { grid, source, rowIndexes } = view
  const bands = getRowBands(view)
  const bandedRows = new Set(bands.flat())
  // The existing rows fill the positions of those that remain, so spacer rows do not move.
  const positions = rowSources.filter((index) => index !== undefined).sort((a, b) => a - b)
  const [previous, next] = findNeighbors(rowSources)
  const { slots } = getSlotMap(grid)
  const lines: SourceLine[] = []
  let [spacerIndex, positionIndex] = [0, 0]
  const appendSpacers = (end = source.rows.length): void => {
    for (; spacerIndex < end; spacerIndex++)
      if (!bandedRows.has(spacerIndex)) lines.push({ sourceIndex: spacerIndex, isCopy: false })
  }
  const getSection = (y: number, headerCount: number, footerStart: number): number =>
    y < headerCount ? 0 : y < footerStart ? 1 : 2

  rowSources.forEach((viewIndex, editedIndex) => {
    if (viewIndex !== undefined) {
      appendSpacers(rowIndexes[positions[positionIndex++]!])
      for (const sourceIndex of bands[viewIndex]!)
        lines.push({ sourceIndex, isCopy: false, editedIndex, viewIndex })
      return
    }
    const section = getSection(editedIndex, headerRows, rowSources.length - footerRows)
    const cellCount = new Set(change.slots[editedIndex]).size
    const isInSection = (y: number | undefined): boolean =>
      y !== undefined && getSection(y, grid.headerRows, grid.rows.length - grid.footerRows) === section
    const [above, below] = [previous[editedIndex], next[editedIndex]]
    const precedesNext =
      below !== undefined && (above === undefined || (!isInSection(above) && isInSection(below)))
    if (precedesNext) appendSpacers(rowIndexes[positions[positionIndex]!])
    // A section label that spans the table is a poor template for a data row.
    const hasSameCells = (y: number | undefined): boolean =>
      isInSection(y) && new Set(slots[y!]).size === cellCount
    const candidates = [above, below, above === undefined ? undefined : above + 1].filter(
      (y) => y !== undefined && y < slots.length,
    )
    const template = candidates.find(hasSameCells) ?? candidates.find(isInSection) ?? candidates[0] ?? 0
    lines.push({
      sourceIndex: rowIndexes[template]!,
      isCopy: true,
      editedIndex,
      viewIndex: template,
      precedesNext,
    })
  })
  appendSpacers()
  return lines
}
