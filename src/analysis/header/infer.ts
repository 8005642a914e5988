// Infers the header of a table with no header markup. From top to bottom, a header consists of:
//
//   Sales by region|<|<      titles and unit notes, each the only cell of its row
//   Region|2030|<            a row that names the columns
//   ^|Q1|Q2                  rows that subdivide or qualify those names

import { isColumnName, isFormKey, isKeyColumnName, isListMarker, isUnitNote } from '../cell-kind'
import {
  countTypeMismatches,
  getRowsBelow,
  hasEmptyCorner,
  hasMajorityKind,
  hasRepeatedValues,
  hasUngroupedNumber,
  isColumnNumberRow,
  isEmphasizedRow,
  isLeftOf,
  isShortColumnLabel,
  isSpannedFromAbove,
  namesLabelColumns,
  subdividesHeaderRow,
} from './heuristics'
import { breaksColumnPattern, hasRecurringNames, isScaleRow, subdividesCopiedCell } from './patterns'
import type { RowSampler, SampleRow } from './sample'

const MAX_TITLE_ROWS = 4
/** A sheet may open with more lines than that, some of which have two cells, such as `Period|2030`. */
const MAX_PREAMBLE_ROWS = 8
const MAX_PREAMBLE_PAIRS = 3
const MAX_SHORT_NAME_LENGTH = 24

export function inferHeaderRows(getRow: RowSampler): number {
  let lastIndex = findRowBelowPreamble(getRow) ?? findFirstNameRow(getRow)
  if (lastIndex === undefined) return 0
  while (isHeaderContinuation(getRow, lastIndex + 1)) lastIndex++
  return getRow(lastIndex)!.y + 1
}

function findFirstNameRow(getRow: RowSampler): number | undefined {
  let index = 0
  while (index < MAX_TITLE_ROWS && isTitleRow(getRow(index))) index++
  if (isColumnNameRow(getRow, index)) return index
  return index > 0 && isSingleCellHeader(getRow) ? 0 : undefined
}

/** Returns the index of the first row with three or more cells, if it has names above figures and titles above it. */
function findRowBelowPreamble(getRow: RowSampler): number | undefined {
  let pairCount = 0
  for (let index = 0; index <= MAX_PREAMBLE_ROWS && pairCount <= MAX_PREAMBLE_PAIRS; index++) {
    const row = getRow(index)
    if (!row) break
    if (row.cells.length === 2) pairCount++
    if (row.cells.length > 2 || (pairCount > 1 && hasEmptyCorner(row, getRowsBelow(getRow, index)))) {
      if (index === 0 || row.cells.some(({ kind }) => kind === 'number')) break
      const rowsBelow = getRowsBelow(getRow, index)
      const { mismatchCount, matchCount } = countTypeMismatches(row, rowsBelow)
      const isAboveFigures = matchCount === 0 && mismatchCount > (rowsBelow.length > 1 ? 0 : 1)
      return isAboveFigures && isColumnNameRow(getRow, index) ? index : undefined
    }
    if (row.cells[1]?.kind === 'number' && !isFormKey(row.cells[0]!.text)) break
  }
  return undefined
}

function isTitleRow(row: SampleRow | undefined): boolean {
  return row?.cells.length === 1 && (row.cells[0]!.kind !== 'prose' || row.cells[0]!.gridCell.colspan > 1)
}

/** Returns whether a first row of one cell is the whole header: a spanning title, or the name of one column. */
function isSingleCellHeader(getRow: RowSampler): boolean {
  const row = getRow(0)!
  const cell = row.cells[0]!
  const rowsBelow = getRowsBelow(getRow, 0)
  if (rowsBelow.length === 0 || cell.kind === 'prose' || cell.kind === 'placeholder') return false
  if (hasEmptyCorner(row, rowsBelow) || isEmphasizedRow(row, rowsBelow)) return true
  if (isFormKey(cell.text)) return false
  return (
    rowsBelow.some((other) => subdividesHeaderRow(other, row)) ||
    countTypeMismatches(row, rowsBelow).mismatchCount > 0
  )
}

function isColumnNameRow(getRow: RowSampler, index: number): boolean {
  const row = getRow(index)
  const rowsBelow = getRowsBelow(getRow, index)
  if (!row || row.cells.length < 2 || rowsBelow.length === 0) return false
  const { cells } = row
  const valueCells = cells.slice(1)
  if (isEmphasizedRow(row, rowsBelow) && !hasMajorityKind(valueCells, 'number')) return true
  if (hasMajorityKind(cells, 'prose') || isListOrFormItem(row, rowsBelow[0]!)) return false
  if (hasEmptyCorner(row, rowsBelow) || isColumnNumberRow(row, rowsBelow)) return true
  if (isScaleRow(row, rowsBelow) || opensLayeredHeader(row, rowsBelow)) return true
  const { mismatchCount, matchCount } = countTypeMismatches(row, rowsBelow)
  if (mismatchCount > 0 || matchCount > 0) return mismatchCount > Math.min(matchCount, 1)

  // Text above text. Two such columns are treated as key-value pairs unless another heuristic applies.
  if (
    hasMajorityKind(valueCells, 'placeholder') ||
    hasMajorityKind(valueCells, 'number') ||
    hasRepeatedValues(row, rowsBelow)
  )
    return false
  if (cells.length > 2 || isColumnName(valueCells[0]!.text) || isShortColumnLabel(valueCells[0]!, rowsBelow))
    return true
  const hasShortNames = cells.every(
    ({ kind, text }) => kind === 'text' && text.length <= MAX_SHORT_NAME_LENGTH,
  )
  if (
    hasShortNames &&
    (isKeyColumnName(cells[0]!.text) || cells.some((cell) => breaksColumnPattern(cell, rowsBelow)))
  )
    return true
  return subdividesHeaderRow(rowsBelow[0]!, row) && isHeaderContinuation(getRow, index + 1)
}

/** Returns whether `row` has column groups beside a rowspan, and the rows below the groups have none. */
function opensLayeredHeader(row: SampleRow, rowsBelow: SampleRow[]): boolean {
  const next = rowsBelow[0]!
  return (
    rowsBelow.length > 1 &&
    isSpannedFromAbove(next, row) &&
    subdividesHeaderRow(next, row) &&
    subdividesHeaderRow(rowsBelow.at(-1)!, row) &&
    !hasUngroupedNumber(next, row)
  )
}

/** Returns whether two consecutive rows are list items or key-value pairs. */
function isListOrFormItem({ cells: [first, second] }: SampleRow, { cells: [next] }: SampleRow): boolean {
  if (isListMarker(first!.text) && (isListMarker(next!.text) || isLeftOf(first!, next!))) return true
  if (isFormKey(first!.text) && !isFormKey(second!.text) && isFormKey(next!.text)) return true
  return first!.gridCell.th && !second!.gridCell.th && next!.gridCell.th
}

export function isHeaderContinuation(getRow: RowSampler, index: number): boolean {
  const row = getRow(index)
  const rowsBelow = getRowsBelow(getRow, index)
  if (!row || rowsBelow.length === 0) return false
  const { cells } = row
  const rowAbove = getRow(index - 1)!
  const isCornerEmpty = hasEmptyCorner(row, rowsBelow)
  // A single cell, such as "percent" spanning the values, is a section label unless more header rows follow.
  if (cells.length === 1) {
    const cell = cells[0]!
    if (isUnitNote(cell.text)) return true
    return isCornerEmpty && isHeaderContinuation(getRow, index + 1)
  }
  if (hasMajorityKind(cells, 'prose')) return false

  const isSubdivided = subdividesHeaderRow(row, rowAbove) || subdividesCopiedCell(row, rowAbove)
  const isSpanned = isSpannedFromAbove(row, rowAbove)
  const hasNoLabel = isCornerEmpty || isUnitNote(cells[0]!.text) || cells[0]!.text === rowAbove.cells[0]!.text
  if ((hasNoLabel || isSpanned) && isSubdivided && !hasUngroupedNumber(row, rowAbove)) return true
  if (isSubdivided && hasRecurringNames(row) && !rowsBelow.some(hasRecurringNames)) return true
  if (namesLabelColumns(row, rowAbove, rowsBelow)) return true
  const nameCells = isCornerEmpty ? cells : cells.slice(1)
  if (nameCells.every(({ text }) => isUnitNote(text))) return true
  const { mismatchCount, matchCount } = countTypeMismatches(row, rowsBelow)
  if (matchCount > 0 || hasRepeatedValues(row, rowsBelow)) return false
  if (hasMajorityKind(nameCells, 'number'))
    return (isSubdivided || isCornerEmpty) && mismatchCount >= nameCells.length

  const isCornerAboveEmpty = hasEmptyCorner(rowAbove, rowsBelow)
  if ((isCornerEmpty && isSpanned) || (isCornerAboveEmpty && (isCornerEmpty || isSubdivided))) return true
  const hasHeaderStructure = isCornerEmpty || isCornerAboveEmpty || isSubdivided || isSpanned
  if (isEmphasizedRow(row, rowsBelow) && (hasHeaderStructure || isEmphasizedRow(rowAbove, rowsBelow)))
    return true
  // A sheet without merged cells leaves gaps after each group name.
  const fillsGaps = cells.length > rowAbove.cells.length && rowsBelow.length > 1
  return (hasHeaderStructure || fillsGaps) && 2 * mismatchCount >= nameCells.length
}
