// A grid as plain text by row and column, used to index, prune and aggregate tables.

import { countLabelColumns } from '../analysis/row-labels'
import { createColumnNames, flattenGrid } from '../model/flatten'
import type { Grid, GridCell } from '../model/grid'
import { getSlotMap } from '../model/slot-map'
import { readValue, type ValueKind } from './normalize'
import { foldText } from './terms'

export interface TableView {
  /** The table's grid. If it has only header rows, they are treated as body rows. */
  grid: Grid
  /** The header path of each column. */
  headerPaths: string[][]
  /** A unique single-line name for each column. */
  columnNames: string[]
  /** The number of leading columns that label the rows. */
  labelColumnCount: number
  /** The rows below the header, with the text of a merged cell repeated in each slot. */
  rows: string[][]
  /** The cell that covers each slot of `rows`. */
  cells: (GridCell | undefined)[][]
}

const MAX_SAMPLE_SIZE = 30

/** With `allowEmptyBody`, a table that has only header rows keeps them as its header. */
export function createTableView(table: Grid, allowEmptyBody = false): TableView {
  const grid = table.headerRows === table.rows.length && !allowEmptyBody ? { ...table, headerRows: 0 } : table
  const { columns: paths, rows } = flattenGrid(grid)
  return {
    grid,
    headerPaths: paths,
    columnNames: createColumnNames(paths.map((path) => path.map(collapseWhitespace))),
    labelColumnCount: countLabelColumns(grid),
    rows,
    cells: getSlotMap(grid).slots.slice(grid.headerRows),
  }
}

/** Returns the majority kind among the first non-empty values of a column. */
export function inferColumnKind({ rows }: TableView, columnIndex: number): ValueKind {
  const kindCounts = { text: 0, number: 0, date: 0 }
  let sampleSize = 0
  for (let y = 0; y < rows.length && sampleSize < MAX_SAMPLE_SIZE; y++) {
    const { kind } = readValue(rows[y]![columnIndex]!)
    if (kind === 'empty') continue
    kindCounts[kind]++
    sampleSize++
  }
  if (sampleSize === 0) return 'empty'
  return kindCounts.number * 2 > sampleSize ? 'number' : kindCounts.date * 2 > sampleSize ? 'date' : 'text'
}

export const collapseWhitespace = (text: string): string => text.replace(/[\s\x85]+/g, ' ').trim()

/** Returns the form in which two texts are compared: without differences of case, accents or whitespace. */
export const normalizeText = (text: string): string => foldText(collapseWhitespace(text))
