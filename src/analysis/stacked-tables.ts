// Splits a grid that holds several tables, one below the other, so that each row is read under its own header.

import { cropGrid } from '../model/crop'
import type { Grid } from '../model/grid'
import { getSlotMap } from '../model/slot-map'
import { isBlank } from '../model/value-text'
import { createRange } from '../util/range'
import { type BodyHeader, findBodyHeaders } from './body-headers'

/** The rows of one table in a grid. The parts of a grid cover all of its rows. */
export interface StackedPart {
  /** The header in force. That of a later part starts with the earlier rows that still apply, such as a unit note. */
  headerRows: number[]
  /** The first row of the part, which is the first row of its own header. */
  start: number
  bodyStart: number
  /** Exclusive. */
  end: number
}

/** One table of a grid, as a grid with its own header. */
export interface StackedTable {
  grid: Grid
  /** The source row of each row. */
  rows: number[]
  /** The source column index of each column of the slot map. */
  columns: number[]
}

/** Returns the parts from top to bottom. A grid without a second header has one. */
export function findStackedParts(
  grid: Grid,
  bodyHeaders: BodyHeader[] = findBodyHeaders(grid),
): StackedPart[] {
  const { headerRows, rows } = grid
  const parts = [
    { headerRows: createRange(0, headerRows), start: 0, bodyStart: headerRows, end: rows.length },
  ]
  for (const { kind, start, end, inheritedRows = [] } of bodyHeaders) {
    if (kind !== 'stacked') continue
    parts.at(-1)!.end = start
    parts.push({
      headerRows: [...inheritedRows, ...createRange(start, end)],
      start,
      bodyStart: end,
      end: rows.length,
    })
  }
  return parts
}

/**
 * Returns each table of `grid` without the repeats of its header. If there are several, each also loses its trailing
 * blank rows and the columns that only the others use. A grid with no header in its body is returned as it is.
 */
export function splitStackedTables(grid: Grid): StackedTable[] {
  const { columns, slots } = getSlotMap(grid)
  const allColumns = createRange(0, columns.length)
  const bodyHeaders = findBodyHeaders(grid)
  if (bodyHeaders.every(({ kind }) => kind === 'qualifier'))
    return [{ grid, rows: createRange(0, slots.length), columns: allColumns }]

  const repeatedRows = new Set(
    bodyHeaders.flatMap(({ kind, start, end }) => (kind === 'repeat' ? createRange(start, end) : [])),
  )
  const isFilledSlot = (y: number, columnIndex: number) => !isBlank(slots[y]![columnIndex]?.value ?? '')
  const parts = findStackedParts(grid, bodyHeaders)
  return parts.map(({ headerRows, bodyStart, end }) => {
    const bodyRows = createRange(bodyStart, end).filter((y) => !repeatedRows.has(y))
    let keptColumns = allColumns
    if (parts.length > 1) {
      bodyRows.length = bodyRows.findLastIndex((y) => allColumns.some((index) => isFilledSlot(y, index))) + 1
      const ownRows = [...headerRows, ...bodyRows]
      keptColumns = allColumns.filter((index) => ownRows.some((y) => isFilledSlot(y, index)))
    }
    const rows = [...headerRows, ...bodyRows]
    const table = { ...cropGrid(grid, rows, keptColumns), headerRows: headerRows.length }
    return { grid: table, rows, columns: getSlotMap(table).columns.map((x) => keptColumns[x]!) }
  })
}
