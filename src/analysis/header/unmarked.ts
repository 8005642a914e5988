// Decides whether rows of `td` inside the body are a second header. Its cells must differ in kind from the figures
// below them, and its surroundings must set it apart from a record that has words in place of figures.

import { UnicodePattern } from '../../util/unicode-pattern'
import { getCellsBelow, getRowsBelow, hasEmptyCorner, hasMajorityKind } from './heuristics'
import { isHeaderContinuation } from './infer'
import type { RowSampler, SampleCell, SampleRow } from './sample'

/** The maximum number of rows of column names in a header inside the body. */
export const MAX_NAME_ROWS = 3

export interface Surroundings {
  /** Whether a blank row precedes the row and its titles. */
  isSeparated: boolean
  /** Whether at least half of the row repeats the header in force. */
  sharesTexts: boolean
  /** Whether the header in force has column names, and whether it has years or dates. */
  followsHeader: boolean
  followsPeriods: boolean
}

const FOUR_DIGITS = /^\d{4}$/

const VALUE_IN_WORDS = new UnicodePattern(
  String.raw`^(?:[^\p{L}\d]*\d|(?:yes|no|nil|n\/?m|tb[acd]|unknown|not \w+|是|否)$)`,
  'i',
)

/** Detects `5 years`, `Nil` or `not available`, which a record has in place of a figure. */
const isValueInWords = ({ kind, text }: SampleCell): boolean => kind === 'text' && VALUE_IN_WORDS.test(text)

/** Counts the header rows from the first row of `getRow`, which has no number. Returns 0 if it is a record. */
export function countUnmarkedHeaderRows(getRow: RowSampler, surroundings: Surroundings): number {
  const { isSeparated, sharesTexts, followsHeader, followsPeriods } = surroundings
  if (!isSeparated && !sharesTexts && !followsPeriods) return 0
  const row = getRow(0)!
  let rowCount = 1
  while (rowCount < MAX_NAME_ROWS && isHeaderContinuation(getRow, rowCount)) rowCount++
  const rowsBelow = getRowsBelow(getRow, rowCount - 1).filter(({ cells }) => cells.length > 1)
  if (rowsBelow.length === 0 || hasMajorityKind(row.cells, 'prose')) return 0
  const isCornerEmpty = hasEmptyCorner(row, rowsBelow)
  const names = isCornerEmpty ? row.cells : row.cells.slice(1)
  if (names.length === 0 || hasMajorityKind(names, 'placeholder')) return 0
  if (isSeparated && sharesTexts) return rowCount

  const figureNames = names.filter((cell) => isAboveFigures(cell, rowsBelow))
  if (figureNames.length === 0 || figureNames.some(isValueInWords)) return 0
  if (sharesTexts) return rowCount
  // "Expires | 2030 | 2035" is a record, unless the columns were periods before.
  const hasPeriods = figureNames.every(({ kind }) => kind === 'period')
  if (!isSeparated) {
    const hasBareYears = figureNames.every(({ text }) => FOUR_DIGITS.test(text))
    const isPeriodRow = hasBareYears ? isYearSequence(figureNames) : hasPeriods && isCornerEmpty
    return isPeriodRow && figureNames.length > 1 ? rowCount : 0
  }
  if (isCornerEmpty || rowCount > 1) return rowCount
  if (hasPeriods) return followsPeriods ? rowCount : 0
  // So is "Bob | absent | absent", and a line of a form.
  if (names.length > 1) return names.some(({ text }) => text !== names[0]!.text) ? rowCount : 0
  return rowsBelow.length > 1 && followsHeader ? rowCount : 0
}

/** Four digits are a figure below a word. Below four digits, they suggest that both are figures. */
function isAboveFigures(cell: SampleCell, rowsBelow: SampleRow[]): boolean {
  const cellsBelow = getCellsBelow(cell, rowsBelow)
  const isFigure = ({ kind, text }: SampleCell) =>
    FOUR_DIGITS.test(text) ? kind === 'number' || !FOUR_DIGITS.test(cell.text) : kind === 'number'
  return cell.kind !== 'placeholder' && cellsBelow.length > 0 && cellsBelow.every(isFigure)
}

function isYearSequence(cells: SampleCell[]): boolean {
  return cells.every(
    ({ text }, index) => index === 0 || Math.abs(Number(text) - Number(cells[index - 1]!.text)) === 1,
  )
}
