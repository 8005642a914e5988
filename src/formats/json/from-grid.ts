// Converts a grid to the JSON format. Tags are declared per table where that is shorter than per cell.

import type { Grid, GridCell } from '../../model/grid'
import { hasTable, mapTables, type Value } from '../../model/value'
import type { Cell, CellObject, Table } from './table'

/** The tags of cells that have no explicit tag. */
export interface TagDefaults {
  headerTh: boolean
  thColumns: number
}

export function isHeaderCellByPosition(
  cell: GridCell,
  headerRows: number,
  { headerTh, thColumns }: TagDefaults,
): boolean {
  return cell.y < headerRows ? headerTh : cell.x < thColumns
}

/** Returns the defaults that minimize the number of cells with an explicit tag. */
export function chooseTagDefaults({ rows, headerRows }: Grid): TagDefaults {
  let headerVotes = 0
  let lastThColumn = -1
  for (let y = 0; y < rows.length; y++) {
    for (const cell of rows[y]!) {
      if (y < headerRows) headerVotes += cell.th ? 1 : -1
      else if (cell.th && cell.x > lastThColumn) lastThColumn = cell.x
    }
  }
  return {
    headerTh: headerVotes >= 0,
    thColumns: lastThColumn < 0 ? 0 : chooseThColumnCount(rows, headerRows, lastThColumn),
  }
}

function chooseThColumnCount(rows: GridCell[][], headerRows: number, lastThColumn: number): number {
  const votes = new Map<number, number>()
  for (let y = headerRows; y < rows.length; y++) {
    for (const cell of rows[y]!) {
      if (cell.x > lastThColumn) break
      votes.set(cell.x, (votes.get(cell.x) ?? 0) + (cell.th ? 1 : -1))
    }
  }
  let bestCount = 0
  // Declaring `th_columns` costs about as many tokens as two explicit tags.
  let bestGain = 1
  let gain = 0
  for (const x of [...votes.keys()].sort((a, b) => a - b)) {
    gain += votes.get(x)!
    if (gain > bestGain) [bestCount, bestGain] = [x + 1, gain]
  }
  return bestCount
}

export function toTable(grid: Grid): Table {
  const { headerRows, footerRows, caption } = grid
  const tagDefaults = chooseTagDefaults(grid)
  const { rows } = grid
  const footerStart = rows.length - footerRows
  const table = {
    metadata: { total_rows: rows.length, total_cols: grid.width, header_row_count: headerRows },
  } as Table
  if (caption !== undefined) table.caption = toJsonValue(caption)
  if (!tagDefaults.headerTh) table.header_tag = 'td'
  if (tagDefaults.thColumns > 0) table.th_columns = tagDefaults.thColumns
  table.headers = toRows(grid, 0, headerRows, tagDefaults)
  table.body = toRows(grid, headerRows, footerStart, tagDefaults)
  if (footerRows > 0) table.footer = toRows(grid, footerStart, rows.length, tagDefaults)
  return table
}

function toRows({ rows, headerRows }: Grid, from: number, to: number, tagDefaults: TagDefaults): Cell[][] {
  const output: Cell[][] = []
  for (let y = from; y < to; y++) {
    const row = rows[y]!
    const cells = new Array<Cell>(row.length)
    for (let index = 0; index < row.length; index++)
      cells[index] = toCell(row[index]!, isHeaderCellByPosition(row[index]!, headerRows, tagDefaults))
    output.push(cells)
  }
  return output
}

/** Only the outermost table carries `metadata`. */
function toNestedTable(grid: Grid): Table {
  const { metadata: _, ...table } = toTable(grid)
  return table
}

function toJsonValue(value: Value): Value<Table> {
  return hasTable(value) ? mapTables(value, toNestedTable) : (value as Value<never>)
}

function toCell({ value, rowspan, colspan, th, indent }: GridCell, isThByDefault: boolean): Cell {
  if (typeof value === 'string' && rowspan === 1 && colspan === 1 && th === isThByDefault && indent === 0) {
    return value
  }
  const cell: CellObject = { value: toJsonValue(value) }
  if (rowspan > 1) cell.rowspan = rowspan
  if (colspan > 1) cell.colspan = colspan
  if (th !== isThByDefault) cell.tag = th ? 'th' : 'td'
  if (indent > 0) cell.indent = indent
  return cell
}
