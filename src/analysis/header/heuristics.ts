// Header heuristics, each computed from one sampled row and its neighbours. `infer.ts` combines them.

import type { CellKind } from '../cell-kind'
import type { RowSampler, SampleCell, SampleRow } from './sample'

/** The number of rows below a row that are used to determine the kinds of its columns. */
const LOOKAHEAD_ROWS = 4
/** In characters. */
const MIN_LONG_TEXT_LENGTH = 16

export function getRowsBelow(getRow: RowSampler, index: number): SampleRow[] {
  const rowsBelow: SampleRow[] = []
  while (rowsBelow.length < LOOKAHEAD_ROWS) {
    const row = getRow(index + 1 + rowsBelow.length)
    if (!row) break
    rowsBelow.push(row)
  }
  return rowsBelow
}

export function isLeftOf(a: SampleCell, b: SampleCell): boolean {
  return a.right <= b.left
}

function sharesColumn(a: SampleCell, b: SampleCell): boolean {
  return !isLeftOf(a, b) && !isLeftOf(b, a)
}

function countCellsOfKind(cells: SampleCell[], kind: CellKind): number {
  let count = 0
  for (const cell of cells) if (cell.kind === kind) count++
  return count
}

function countCellsUnder(parent: SampleCell, cells: SampleCell[]): number {
  let count = 0
  for (const cell of cells) if (sharesColumn(parent, cell)) count++
  return count
}

/** Returns whether at least half of `cells` are of `kind`. */
export function hasMajorityKind(cells: SampleCell[], kind: CellKind): boolean {
  return 2 * countCellsOfKind(cells, kind) >= cells.length
}

/** Returns whether `row` is blank in a leading column that one of `rowsBelow` fills. */
export function hasEmptyCorner(row: SampleRow, rowsBelow: SampleRow[]): boolean {
  return rowsBelow.some((other) => isLeftOf(other.cells[0]!, row.cells[0]!))
}

/** Returns whether all of `row` is emphasized and the last of `rowsBelow` is not. */
export function isEmphasizedRow(row: SampleRow, rowsBelow: SampleRow[]): boolean {
  return hasOnlyEmphasizedCells(row) && !hasOnlyEmphasizedCells(rowsBelow.at(-1)!)
}

function hasOnlyEmphasizedCells({ cells }: SampleRow): boolean {
  return (
    cells.every((cell) => cell.isEmphasized || cell.kind === 'placeholder') &&
    cells.some((cell) => cell.isEmphasized)
  )
}

/** Returns whether the row has several cells under one cell of `rowAbove`. */
export function subdividesHeaderRow({ cells }: SampleRow, rowAbove: SampleRow): boolean {
  if (rowAbove.cells.every(({ gridCell }) => gridCell.colspan === 1)) return false
  // In a row with numbers, `$` and `%` belong to a number. In other rows they are column names.
  const parts = cells.some(({ kind }) => kind === 'number')
    ? cells.filter(({ kind }) => kind !== 'placeholder')
    : cells
  return rowAbove.cells.some((group) => group.gridCell.colspan > 1 && countCellsUnder(group, parts) > 1)
}

/** Returns whether a cell of `rowAbove` spans into `row`. */
export function isSpannedFromAbove(row: SampleRow, rowAbove: SampleRow): boolean {
  return rowAbove.cells.some(({ gridCell }) => gridCell.y + gridCell.rowspan > row.y)
}

/** Returns whether `row` has several names, all in the label columns, which `rowAbove` leaves unnamed. */
export function namesLabelColumns(row: SampleRow, rowAbove: SampleRow, rowsBelow: SampleRow[]): boolean {
  const { cells } = row
  return (
    cells.every(({ kind }) => kind === 'text') &&
    isLeftOf(cells[0]!, rowAbove.cells[0]!) &&
    isLeftOf(cells.at(-1)!, rowAbove.cells[1] ?? rowAbove.cells[0]!) &&
    rowsBelow.every((other) => isLeftOf(cells.at(-1)!, other.cells.at(-1)!))
  )
}

/** Returns whether `row` numbers its columns (`1|2|3`, `0|1|...|9`) and the next row is not a sequence too. */
export function isColumnNumberRow(row: SampleRow, rowsBelow: SampleRow[]): boolean {
  return findSequenceStart(row) <= 1 && Number.isNaN(findSequenceStart(rowsBelow[0]!))
}

/** Returns the first number of the row if it has three or more consecutive integers, and otherwise NaN. */
function findSequenceStart({ cells }: SampleRow): number {
  if (countCellsOfKind(cells, 'number') <= 2) return Number.NaN
  const numbers = cells.filter(({ kind }) => kind === 'number').map(({ text }) => Number(text))
  const maxGapCount = cells.some(({ text }) => text === '...' || text === '…') ? 1 : 0
  const gaps = numbers.filter((number, index) => index > 0 && number !== numbers[index - 1]! + 1)
  return gaps.length <= maxGapCount ? numbers[0]! : Number.NaN
}

/** Returns whether at least half of the cells recur in their columns in `rowsBelow`, which indicates data. */
export function hasRepeatedValues({ cells }: SampleRow, rowsBelow: SampleRow[]): boolean {
  const isRepeated = (cell: SampleCell) =>
    rowsBelow.some((row) => row.cells.some((other) => sharesColumn(cell, other) && other.text === cell.text))
  return 2 * cells.filter(isRepeated).length >= cells.length
}

/** Returns whether a numeric cell is the only cell under a cell of `rowAbove`, so that it cannot be a subheader. */
export function hasUngroupedNumber({ cells }: SampleRow, rowAbove: SampleRow): boolean {
  const undividedCells = rowAbove.cells.filter((parent) => countCellsUnder(parent, cells) === 1)
  return cells.some(
    (cell) => cell.kind === 'number' && undividedCells.some((parent) => sharesColumn(parent, cell)),
  )
}

/** Returns whether `cell` is a short text above a column of much longer texts. */
export function isShortColumnLabel(cell: SampleCell, rowsBelow: SampleRow[]): boolean {
  const columnCells = getCellsBelow(cell, rowsBelow)
  const minLength = Math.max(3 * cell.text.length, MIN_LONG_TEXT_LENGTH)
  return columnCells.length > 2 && columnCells.every(({ text }) => text.length >= minLength)
}

export function getCellsBelow(cell: SampleCell, rowsBelow: SampleRow[]): SampleCell[] {
  const columnCells: SampleCell[] = []
  for (const { cells } of rowsBelow) {
    for (const other of cells) {
      if (isLeftOf(cell, other)) break
      if (!isLeftOf(other, cell) && other.kind !== 'placeholder') columnCells.push(other)
    }
  }
  return columnCells
}

/** Filings put `$` and `%` in the first row only, so they are not units. */
const NON_UNIT_CHARACTERS = /[\d\s.,$€£¥%()*†‡+−–-]/g

/** Returns the unit or the range sign of a quantity. */
function getUnit({ text }: SampleCell): string {
  // Fast path: most figures have none.
  if (/^[$(-]*[\d.,%)]*$/.test(text)) return ''
  return text.replace(/\d ?[-–~～] ?\d|[<>≤≥＜＞]/g, '~').replace(NON_UNIT_CHARACTERS, '')
}

/** Detects `100 m`, `20℃` or `15-24` above numbers that all have another unit, or none. */
function hasOtherUnit(cell: SampleCell, columnCells: SampleCell[]): boolean {
  const unit = getUnit(cell)
  if (unit === '') return false
  const units = new Set(columnCells.map(getUnit))
  return units.has('') ? units.size === 1 : units.size === 1 && !units.has(unit) && columnCells.length > 1
}

/** Counts the cells whose kind differs from the column below (a header), and those whose kind matches it (data). */
export function countTypeMismatches(
  { cells }: SampleRow,
  rowsBelow: SampleRow[],
): { mismatchCount: number; matchCount: number } {
  // A section label does not indicate the kinds of the columns that it spans.
  const sampleRows = cells.length > 1 ? rowsBelow.filter((row) => row.cells.length > 1) : rowsBelow
  // The values of a two-column key-value table have mixed kinds, so a partial mismatch is no evidence there.
  const mayBeKeyValue = cells.length <= 2
  const hasNumbers = cells.some(({ kind }) => kind === 'number')
  let mismatchCount = 0
  let matchCount = 0
  for (const cell of cells) {
    const { kind, text } = cell
    if (kind === 'placeholder' && (hasNumbers || (text !== '%' && text !== '#'))) continue
    const columnCells = getCellsBelow(cell, sampleRows)
    if (columnCells.length === 0) continue
    const textCount = countCellsOfKind(columnCells, 'text') + countCellsOfKind(columnCells, 'prose')
    if (kind !== 'number' && kind !== 'period') {
      if (mayBeKeyValue ? textCount === 0 : 2 * textCount < columnCells.length) mismatchCount++
    } else if (!hasMajorityKind(columnCells, kind)) {
      if (kind === 'period' && (!mayBeKeyValue || textCount === 0)) mismatchCount++
    } else if (kind === 'number' && !mayBeKeyValue && hasOtherUnit(cell, columnCells)) {
      mismatchCount++
    } else {
      matchCount++
    }
  }
  return { mismatchCount, matchCount }
}
