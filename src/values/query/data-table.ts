// Prepares a grid for queries: which rows are data, and which named column each of their cells belongs to. The header
// of a stacked table contributes its own columns, so each value is aggregated under the header above it:
//
//   Item|2023         Item|2023|2022
//   a|1          →    a|1|
//   Item|2022         a||3
//   a|3

import { isFormKey, isUnitNote } from '../../analysis/cell-kind'
import { analyzeRows, type RowRole } from '../../analysis/sections'
import type { StackedPart } from '../../analysis/stacked-tables'
import { createColumnNames } from '../../model/flatten'
import type { Grid } from '../../model/grid'
import { getSlotMap } from '../../model/slot-map'
import { getValueText, isBlank } from '../../model/value-text'
import type { CellOrigins } from '../../transform/tidy/filled-slots'
import { tidyGrid } from '../../transform/tidy/index'
import { findDecimalCommaExample } from '../convention'
import { findOriginalPositions } from '../original-positions'
import { collapseWhitespace, createTableView, type TableView } from '../table-view'
import { findTotalRows, type TotalRows } from '../totals'
import { isColumnNumberRow } from './column-numbers'
import { type ColumnSource, DataColumn } from './data-column'

export interface DataTable extends TotalRows {
  /** The tidied table. Every row index `y` refers to `view.rows`. */
  view: TableView
  columns: DataColumn[]
  /** A virtual column with the section labels of each row, if the table has sections. */
  sectionColumn: DataColumn | undefined
  /** The data rows, including totals. */
  dataRows: number[]
  /** Header rows inside the body, and rows of column numbers. */
  headerRows: number[]
  sectionRows: number[]
  /** The `sectionRows` that could also be records without values. */
  unmarkedLabels: number[]
  /** Returns the header in force at row `y`, as indexes into the rows of `view.grid`. */
  getHeaderRows(y: number): number[]
  /** Returns the rows that label row `y`, outermost first: its stacked header, section labels and parent rows. */
  getLabelRows(y: number): number[]
  /** Returns the labels of the sections that contain row `y`, outermost first. */
  getSections(y: number): string[]
}

export function createDataTable(inputGrid: Grid, locale: string | undefined): DataTable {
  const view = createTableView(tidyGrid(inputGrid), inputGrid.rows.length === 1)
  const { roles, labelRows, parts } = analyzeRows(view.grid)
  const bodyStart = view.grid.headerRows
  const { records: sparseRecords, labels: unmarkedLabels } = classifyUnmarkedLabels(view, roles)
  const dataRows: number[] = []
  const headerRows: number[] = []
  const sectionRows: number[] = []
  const partIndexByRow = new Int32Array(view.rows.length)
  parts.forEach(({ start, end }, index) => {
    if (index > 0) partIndexByRow.fill(index, start - bodyStart, end - bodyStart)
  })
  let isBelowHeader = true
  for (const y of view.rows.keys()) {
    const role = sparseRecords.has(y) ? 'data' : roles[y + bodyStart]
    if (role === 'bodyHeader') {
      headerRows.push(y)
      isBelowHeader = true
    } else if (role === 'sectionLabel') sectionRows.push(y)
    else if (role === 'data') {
      ;(isBelowHeader && isColumnNumberRow(view, y) ? headerRows : dataRows).push(y)
      isBelowHeader = false
    }
  }

  let tableExample: { text: string | undefined } | undefined
  const source: ColumnSource = {
    dataRows,
    rowCount: view.rows.length,
    locale,
    findDecimalCommaExample() {
      tableExample ??= { text: findDecimalCommaExample(view.rows) }
      return tableExample.text
    },
  }
  const createColumn = (headerPath: string[], getColumnIndex: (y: number) => number | undefined) =>
    new DataColumn(source, headerPath, getColumnIndex, (y) => {
      const columnIndex = getColumnIndex(y)
      return columnIndex === undefined ? undefined : view.rows[y]![columnIndex]
    })
  const columns = mergeHeaders(view, parts).map(({ headerPath, positions }) =>
    createColumn(headerPath, (y) => positions.get(partIndexByRow[y]!)),
  )

  const getLabelRows = (y: number) =>
    labelRows[y + bodyStart]!.map((row) => row - bodyStart).filter((row) => !sparseRecords.has(row))
  const sectionCache = new Map<readonly number[], string[]>()
  const getSections = (y: number) =>
    sectionCache.getOrInsertComputed(labelRows[y + bodyStart]!, () =>
      getLabelRows(y)
        .filter((row) => row + bodyStart >= parts[partIndexByRow[y]!]!.bodyStart)
        .map((row) => collapseWhitespace(view.rows[row]!.find(Boolean) ?? '')),
    )
  const sectionColumn = dataRows.some((y) => getSections(y).length > 0)
    ? new DataColumn(
        source,
        [],
        () => undefined,
        (y) => getSections(y).join(' / '),
      )
    : undefined
  assignNames(columns, sectionColumn, listInputIndexes(inputGrid, view), getSlotMap(inputGrid).columns.length)

  const totalRows = findTotalRows(
    view,
    dataRows,
    (columnIndex) => (parts.length > 1 ? createColumn([], () => columnIndex) : columns[columnIndex]!).values,
  )
  return {
    view,
    columns,
    sectionColumn,
    dataRows,
    headerRows,
    sectionRows,
    unmarkedLabels,
    getHeaderRows: (y) => parts[partIndexByRow[y] ?? 0]!.headerRows,
    getLabelRows,
    getSections,
    ...totalRows,
  }
}

/**
 * Decides whether the rows that only have a plain first cell are section labels or records without values. Omitting a
 * record would change a count, so they are labels only in a statement, whose corner cell names no column, or if they
 * divide the whole body.
 */
function classifyUnmarkedLabels(
  { grid, rows, cells, headerPaths }: TableView,
  roles: RowRole[],
): { records: Set<number>; labels: number[] } {
  const labels = [...rows.keys()].filter((y) => {
    if (roles[y + grid.headerRows] !== 'sectionLabel') return false
    const columnIndex = rows[y]!.findIndex(Boolean)
    const { th, colspan, indent } = cells[y]![columnIndex]!
    const nextCell = cells[y + 1]?.[columnIndex]
    const isNextDeeper = nextCell && (nextCell.indent > indent || isBlank(nextCell.value))
    return colspan === 1 && !(th && !nextCell?.th) && !isNextDeeper && !isFormKey(rows[y]![columnIndex]!)
  })
  const isStatement = grid.headerRows > 0 && headerPaths[0]?.every(isUnitNote)
  const dividesBody =
    roles[grid.headerRows] === 'sectionLabel' && roles.lastIndexOf('sectionLabel') > grid.headerRows
  return isStatement || dividesBody
    ? { records: new Set(), labels }
    : { records: new Set(labels), labels: [] }
}

interface MergedColumn {
  headerPath: string[]
  /** Maps the index of each part whose header has this column to the column's position in it. */
  positions: Map<number, number>
}

/** Returns the columns of the table's header, followed by those that only the headers of later `parts` have. */
function mergeHeaders(
  { grid, headerPaths, labelColumnCount }: TableView,
  parts: StackedPart[],
): MergedColumn[] {
  const { slots } = getSlotMap(grid)
  const columns = headerPaths.map((headerPath, columnIndex) => ({
    headerPath,
    positions: new Map([[0, columnIndex]]),
  }))
  const toKeys = (paths: string[][]) => createColumnNames(paths.map((path) => path.map(collapseWhitespace)))
  const columnsByKey = new Map(toKeys(headerPaths).map((key, columnIndex) => [key, columns[columnIndex]!]))
  for (let partIndex = 1; partIndex < parts.length; partIndex++) {
    const paths = headerPaths.map((mainPath, columnIndex) => {
      const cells = new Set(parts[partIndex]!.headerRows.map((y) => slots[y]![columnIndex]))
      const path = [...cells].flatMap((cell) =>
        cell && !isBlank(cell.value) ? getValueText(cell.value) : [],
      )
      // The row labels continue under a blank corner cell.
      const isLabelColumn = columnIndex < Math.max(1, labelColumnCount)
      return isLabelColumn && path.every((text) => mainPath.includes(text)) ? mainPath : path
    })
    toKeys(paths).forEach((key, columnIndex) => {
      const column = columnsByKey.getOrInsertComputed(key, () => {
        columns.push({ headerPath: paths[columnIndex]!, positions: new Map() })
        return columns.at(-1)!
      })
      column.positions.set(partIndex, columnIndex)
    })
  }
  return columns
}

/** Returns the index in `inputGrid` of each column of `view`. They differ if tidying removed a column. */
function listInputIndexes(inputGrid: Grid, { headerPaths }: TableView): number[] {
  if (getSlotMap(inputGrid).columns.length === headerPaths.length) return [...headerPaths.keys()]
  const origins: CellOrigins = new Map()
  return findOriginalPositions(tidyGrid(inputGrid, origins), inputGrid, origins).columns
}

function assignNames(
  columns: DataColumn[],
  sectionColumn: DataColumn | undefined,
  inputIndexes: number[],
  inputWidth: number,
): void {
  const paths = columns.map((column, position) => {
    column.index = inputIndexes[position] ?? inputWidth + position - inputIndexes.length
    return column.headerPath.length > 0
      ? column.headerPath.map(collapseWhitespace)
      : [`column ${column.index + 1}`]
  })
  const names = createColumnNames([...paths, ['section']])
  for (const [position, column] of columns.entries()) column.name = names[position]!
  if (sectionColumn) sectionColumn.name = names.at(-1)!
}
