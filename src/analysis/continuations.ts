// Decides whether one table continues another, as after a page break or below a table that holds only the header.
// It reads the two grids only: the caller checks what stands between them. A wrong header is worse than none, so
// any conflict between the columns means that the tables are unrelated.

import { cropGrid } from '../model/crop'
import { createCell, type Grid, type GridCell } from '../model/grid'
import { getSlotMap } from '../model/slot-map'
import { getValueText, isBlank } from '../model/value-text'
import { createRange } from '../util/range'
import { classifyText, isFormKey, removeContinuedMarker } from './cell-kind'
import { findRuns, removeBlankCells } from './cell-runs'
import { compareColumns, findValueColumns, readColumnTexts } from './column-profile'
import { splitStackedTables } from './stacked-tables'
import { classifyTotalLabel } from './totals'

/** The number of rows that are compared on each side of the break. */
const MAX_COMPARED_ROWS = 12

export interface Continuation {
  /**
   * - `body`: the earlier table has only a header.
   * - `headerless`: the later table starts with data, although it may be marked or inferred as a header.
   * - `repeatedHeader`: the later table repeats the column names, with or without the titles above them.
   */
  kind: 'body' | 'headerless' | 'repeatedHeader'
  /**
   * The later table under the earlier one's header, and with its caption if it has none. Its columns are unchanged.
   * Pass it as `previous` to test a third part.
   */
  grid: Grid
  /** Row `y` of the later table is row `y + rowOffset` of `grid`. */
  rowOffset: number
}

/** Returns `undefined` unless `next` continues `previous`. Both should be tidied, or neither. */
export function findContinuation(previous: Grid, next: Grid): Continuation | undefined {
  if (previous.rows.length === 0 || next.rows.length === 0 || previous.footerRows > 0) return undefined
  if (
    next.caption !== undefined &&
    !isSameTitle(getValueText(previous.caption ?? ''), getValueText(next.caption))
  )
    return undefined
  const first = splitStackedTables(previous).at(-1)!.grid
  const isSingleRow = first.rows.length === 1
  if (first.headerRows === first.rows.length || isSingleRow) return continueHeader(first, next)
  if (first.headerRows === 0) return undefined

  const repeatedRowCount = countRepeatedRows(first, next)
  const rowsAbove = createRange(
    Math.max(first.headerRows, first.rows.length - MAX_COMPARED_ROWS),
    first.rows.length,
  )
  const rowsBelow = getLeadingRows(next, repeatedRowCount)
  const firstColumns = findValueColumns(first, rowsAbove)
  const nextColumns = findValueColumns(next, rowsBelow)
  const columnMap = mapColumns(first, next, firstColumns, nextColumns)
  if (!columnMap || firstColumns.length === 0 || nextColumns.length === 0) return undefined
  const textsAbove = readColumnTexts(
    first,
    rowsAbove,
    nextColumns.map((index) => columnMap[index]!),
  )
  const textsBelow = readColumnTexts(next, rowsBelow, nextColumns)
  if (
    repeatsRowLabels(
      readColumnTexts(first, getLeadingRows(first, first.headerRows), firstColumns.slice(0, 1))[0]!,
      textsBelow[0]!,
    )
  )
    return undefined
  if (repeatedRowCount > 0)
    return createContinuation('repeatedHeader', first, next, repeatedRowCount, columnMap)

  if (classifyTotalLabel(textsAbove[0]!.at(-1) ?? '') === 'total') return undefined
  if (!compareColumns(textsAbove, textsBelow)) return undefined
  if (next.headerRows > 0 && resemblesHeader(first, next)) return undefined
  // Each row that the later table has as its header must itself be data like that above the break.
  for (const y of rowsBelow.slice(0, next.headerRows)) {
    const cells = next.rows[y]!.filter(({ value }) => !isBlank(value))
    const isSectionLabel = cells.length === 1 && cells[0]!.x === 0 && y + 1 < next.headerRows
    if (
      cells.length > 0 &&
      !isSectionLabel &&
      !compareColumns(textsAbove, readColumnTexts(next, [y], nextColumns))
    )
      return undefined
  }
  return createContinuation('headerless', first, next, countBlankHeaderRows(next), columnMap)
}

/** Handles a `header` grid without body rows. A single row of `td` counts if it has names above figures. */
function continueHeader(header: Grid, next: Grid): Continuation | undefined {
  const first = { ...header, headerRows: header.rows.length }
  const repeatedRowCount = countRepeatedRows(first, next)
  const rowsBelow = getLeadingRows(next, repeatedRowCount)
  const headerRows = getLeadingRows(first, 0)
  const firstColumns = findValueColumns(first, headerRows)
  const nextColumns = findValueColumns(next, rowsBelow)
  const names = readColumnTexts(first, headerRows, firstColumns).flat()
  // `tidy` removes the empty corner of a header that has no rows.
  const lacksCorner =
    names.every((name) => classifyText(name) === 'period') && firstColumns.length + 1 === nextColumns.length
  const columnMap = mapColumns(first, next, lacksCorner ? [-1, ...firstColumns] : firstColumns, nextColumns)
  if (!columnMap) return undefined

  const hasFigures = (rows: number[]) =>
    readColumnTexts(next, rows, nextColumns).some(
      (texts) => texts.length > 0 && texts.every((text) => classifyText(text) === 'number'),
    )
  const isName = (text: string) => ['text', 'period'].includes(classifyText(text)) && !isFormKey(text)
  if (header.headerRows === 0 && !(names.every(isName) && hasFigures(rowsBelow))) return undefined
  const skippedRowCount = repeatedRowCount || countBlankHeaderRows(next)
  if (skippedRowCount < next.headerRows) {
    // Only a header that is marked, or that stands above figures, is evidence of a separate table.
    const ownHeader = rowsBelow.filter((y) => y < next.headerRows)
    const isMarked = next.rows[0]!.every((cell) => cell.th)
    const isOwnHeader = isMarked || hasFigures(rowsBelow.filter((y) => y >= next.headerRows))
    if (isOwnHeader && !hasFigures(ownHeader)) return undefined
  }
  return createContinuation('body', first, next, skippedRowCount, columnMap)
}

const getLeadingRows = ({ rows }: Grid, start: number): number[] =>
  createRange(start, Math.min(rows.length, start + MAX_COMPARED_ROWS))

const normalizeTitle = (text: string): string =>
  removeContinuedMarker(text.trim()).replace(/\s+/g, ' ').toLowerCase()

function isSameTitle(title: string, laterTitle: string): boolean {
  const normalized = normalizeTitle(laterTitle)
  return normalized === '' || normalized === normalizeTitle(title)
}

/** Returns the texts of a row, whatever its spacer cells. A converter may have copied a merged cell to each slot. */
function getRowKey(grid: Grid, y: number): string {
  const texts = findRuns(removeBlankCells(getSlotMap(grid).slots[y]!)).map(({ cell }) =>
    normalizeTitle(getValueText(cell.value)),
  )
  return texts.filter((text, index) => text !== '' && text !== texts[index - 1]).join('\n')
}

/** Counts the leading rows of `next` that repeat header rows of `first`, if they include its column names. */
function countRepeatedRows(first: Grid, next: Grid): number {
  const headerKeys = createRange(0, first.headerRows).map((y) => getRowKey(first, y))
  const nameKey = headerKeys.findLast((key) => key.includes('\n'))
  const knownKeys = new Set(['', ...headerKeys])
  const keys = getLeadingRows(next, 0).map((y) => getRowKey(next, y))
  const newIndex = keys.findIndex((key) => !knownKeys.has(key))
  const repeatedKeys = newIndex < 0 ? keys : keys.slice(0, newIndex)
  return nameKey !== undefined && repeatedKeys.includes(nameKey) ? repeatedKeys.length : 0
}

/** Returns whether at least half of the first row of `next` has texts of the header of `first`, even if numbers. */
function resemblesHeader(first: Grid, next: Grid): boolean {
  const names = new Set(createRange(0, first.headerRows).flatMap((y) => getRowKey(first, y).split('\n')))
  const texts = getRowKey(next, 0).split('\n')
  return texts.length > 1 && 2 * texts.filter((text) => names.has(text)).length >= texts.length
}

/** A pipe table must have a header row, which some converters leave blank. */
function countBlankHeaderRows(grid: Grid): number {
  const isBlankHeader = grid.rows
    .slice(0, grid.headerRows)
    .every((row) => row.every(({ value }) => isBlank(value)))
  return isBlankHeader ? grid.headerRows : 0
}

/** Detects a sibling table, which starts with the same distinct row labels and has the figures of another subject. */
function repeatsRowLabels(labels: string[], laterLabels: string[]): boolean {
  return labels.length > 1 && new Set(labels).size === labels.length && labels[0] === laterLabels[0]
}

/**
 * Returns the column of `first` for each column of `next`, or -1 for none. Spacer and sign columns may differ
 * between the two, so each goes with the value column next to it. Returns `undefined` if the columns do not match.
 */
function mapColumns(
  first: Grid,
  next: Grid,
  firstColumns: number[],
  nextColumns: number[],
): number[] | undefined {
  const columnCount = getSlotMap(next).columns.length
  if (nextColumns.length < 2) return undefined
  const isAligned =
    firstColumns.length !== nextColumns.length ||
    firstColumns.every((index, position) => index === nextColumns[position])
  if (isAligned && columnCount === getSlotMap(first).columns.length) return createRange(0, columnCount)
  if (firstColumns.length !== nextColumns.length) return undefined
  const { slots } = getSlotMap(next)
  const sample = slots.slice(0, 2 * MAX_COMPARED_ROWS)
  let position = 0
  return createRange(0, columnCount).map((columnIndex) => {
    if (columnIndex > nextColumns[position]! && position + 1 < nextColumns.length) {
      const isSuffix = sample.some((row) => /^[%)]+$/.test(getValueText(row[columnIndex]?.value ?? '')))
      if (!isSuffix || columnIndex === nextColumns[position + 1]) position++
    }
    return firstColumns[position]!
  })
}

/** Replaces the first `skippedRowCount` rows of `next` with the header of `first`. */
function createContinuation(
  kind: Continuation['kind'],
  first: Grid,
  next: Grid,
  skippedRowCount: number,
  columnMap: number[],
): Continuation {
  const { headerRows } = first
  const headerSlots = getSlotMap(first)
    .slots.slice(0, headerRows)
    .map((row) => {
      // A title in a spacer column has no counterpart, and moves to the first column.
      const [title, second] = findRuns(removeBlankCells(row))
      const mapped = columnMap.map((columnIndex) => row[columnIndex] ?? createCell('', row[0]?.th))
      if (title && !second && !mapped.includes(title.cell) && isBlank(mapped[0]!.value))
        mapped[0] = title.cell
      return mapped
    })
  const slots = [...headerSlots, ...getSlotMap(next).slots.slice(skippedRowCount)]
  const headerCells = new Set<GridCell | undefined>(headerSlots.flat())
  const frame = { ...next, caption: first.caption ?? next.caption, headerRows, rows: slots.map(() => []) }
  const demoteHeaderCell = (copy: GridCell, cell: GridCell) => {
    if (!headerCells.has(cell) && cell.y < next.headerRows) copy.th = false
  }
  const grid = cropGrid(
    frame,
    createRange(0, slots.length),
    createRange(0, columnMap.length),
    demoteHeaderCell,
    slots,
  )
  return { kind, grid, rowOffset: headerRows - skippedRowCount }
}
