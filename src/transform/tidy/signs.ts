// Joins signs that filings put in separate cells to their numbers. The numeric cell keeps its position:
//
//   $ | (1,234 | )    →       | $(1,234) |

import { isNumericText, isYear, MAX_NAME_LENGTH } from '../../analysis/cell-kind'
import { type CellRun, type FilledSlots, findRunEnd, findRuns } from '../../analysis/cell-runs'
import { MAX_COMPARED_HEADER_ROWS } from '../../analysis/header-profile'
import { findStackedParts } from '../../analysis/stacked-tables'
import { cloneCell, type Grid, type GridCell } from '../../model/grid'
import { concatValues, hasTable, type Value } from '../../model/value'
import { getRawText } from '../../model/value-text'
import { CharCode } from '../../util/character-codes'
import { getCharCode, getLastCharCode, getLength } from '../../util/strings'
import type { CellOrigins } from './filled-slots'

const CURRENCY = /^[A-Z]{0,3}\p{Sc}$/u
/** Symbols that precede their number by convention. Others, such as `€`, also follow it. */
const LEADING_CURRENCY = /[$£¥￥₹₩₱]$/
/** `007`, `#12`, `12A`, `2023/24`, `1.2.3` or `555-01-99`. A magnitude, as in `12M`, is part of an amount. */
const IDENTIFIER =
  /^(?:0\d|#|\d+(?![KMBT])[A-Z]$|(?:19|20)\d\d(?:[-–/]\d|年| ?[QH]\d)|\d+[-/]\d+[-/]\d|\d+\.\d{1,2}\.\d)/
const IDENTIFIER_NAME = /(?:^| )(?:id|no\.|code|#)$|^(?:year|rank)$|(?:编号|序号|代码|年份)$/i
const OPENING_SIGN = /^(?:[A-Z]{0,3}\p{Sc} ?)?\($/u
const CLOSING_SIGN = /^(?:% ?\)|\) ?%?)$/
const MAX_SIGN_LENGTH = 6
const FOOTNOTE = /^\(\d\)$/

function getSignText({ value, th }: GridCell): string | undefined {
  if (th) return undefined
  if (
    typeof value === 'string'
      ? !mayBeSign(value)
      : value.length > MAX_SIGN_LENGTH || hasWord(value) || hasTable(value)
  )
    return undefined
  const text = getRawText(value)
  if (text === '$' || text === '%' || text === ')') return text
  return mayEndSign(text) && (CURRENCY.test(text) || OPENING_SIGN.test(text) || CLOSING_SIGN.test(text))
    ? text
    : undefined
}

/** Fast path that rejects a text with a footnote marker, whose conversion to plain text is slow. */
function hasWord(parts: Exclude<Value, string>): boolean {
  return typeof parts[0] === 'string' && /[a-z\d]/.test(parts[0])
}

function mayBeSign(text: string): boolean {
  if (getLength(text) > MAX_SIGN_LENGTH || !mayEndSign(text)) return false
  const firstCode = getCharCode(text, 0)
  return firstCode < CharCode.Digit0 || firstCode > CharCode.Digit9
}

/** Every sign ends in `$`, `%`, a parenthesis or a non-ASCII currency symbol. */
function mayEndSign(text: string): boolean {
  if (text === '') return false
  const lastCode = getLastCharCode(text)
  return lastCode <= CharCode.RightParenthesis || lastCode > CharCode.MaxAscii
}

function hasSign(row: FilledSlots[number]): boolean {
  for (let columnIndex = 0; columnIndex < row.length; columnIndex++) {
    const cell = row[columnIndex]
    if (cell !== undefined && getSignText(cell) !== undefined) return true
  }
  return false
}

/** Mutates `filledSlots`, which are those of `grid`, and returns whether any sign was joined. */
export function joinSigns(filledSlots: FilledSlots, grid: Grid, origins: CellOrigins | undefined): boolean {
  if (!filledSlots.some((row, y) => y >= grid.headerRows && hasSign(row))) return false
  const columnEnds = findColumnEnds(filledSlots, grid.headerRows)
  let hasChanged = false
  for (const { headerRows, bodyStart, end } of findStackedParts(grid)) {
    const header = headerRows.slice(-MAX_COMPARED_HEADER_ROWS).map((y) => filledSlots[y]!)
    for (const row of filledSlots.slice(bodyStart, end)) {
      if (hasSign(row) && joinSignsInRow(row, header, columnEnds, origins)) hasChanged = true
    }
  }
  return hasChanged
}

function joinSignsInRow(
  row: FilledSlots[number],
  header: FilledSlots,
  columnEnds: number[],
  origins: CellOrigins | undefined,
): boolean {
  const runs = findRuns(row)
  const isJoined = runs.map(() => false)

  const joinSign = (signIndex: number, step: 1 | -1): void => {
    const sign = runs[signIndex]!
    let numberIndex = signIndex + step
    while (isJoined[numberIndex]) numberIndex += step
    const number = runs[numberIndex]
    if (!number || number.cell.rowspan > 1 || sign.cell.rowspan > 1 || hasTable(number.cell.value)) return
    const signText = getSignText(sign.cell)!
    const text = getRawText(number.cell.value)
    if (!isNumericText(text) || !canJoinSign(signText, text) || isYearOrIdentifier(text)) return
    const from = step === 1 ? sign.from : number.to
    const to = step === 1 ? number.from : sign.to
    // A parenthesis is never a value or a header.
    if (!hasParenthesis(signText)) {
      for (let columnIndex = from; columnIndex < to; columnIndex++) if (columnEnds[columnIndex]! <= to) return
      if (leavesHeader(header, sign, number) || isUnderIdentifierName(header, number)) return
      // In `101 | % | 45`, the first number labels the row and the sign is the unit of the values after it.
      if (step === -1 && number === runs[0] && !getSignText(runs.at(-1)!.cell)) return
    }

    number.cell = createSignedCell(number.cell, sign.cell, step === 1, origins)
    fillRun(row, number, number.cell)
    fillRun(row, sign, undefined)
    isJoined[signIndex] = true
  }

  const firstCurrencyIndex = runs.findIndex(isCurrencyRun)
  const isCurrencyLeading = firstCurrencyIndex <= 0 || !isNumericRun(runs[firstCurrencyIndex - 1])
  const isCurrencyTrailing = hasTrailingCurrency(runs)
  /** Returns the direction of the sign's number, or 0 if the cell is no sign or the direction is unknown. */
  const getStep = (run: CellRun, index: number): 1 | -1 | 0 => {
    const sign = getSignText(run.cell)
    if (!sign) return 0
    if (!isCurrency(sign)) return OPENING_SIGN.test(sign) ? 1 : -1
    const [before, after] = [runs[index - 1], runs[index + 1]]
    if (!before || !after || !isNumericRun(before) || !isNumericRun(after)) return isCurrencyTrailing ? -1 : 1
    const leavesBefore = leavesHeader(header, run, before)
    if (leavesBefore !== leavesHeader(header, run, after)) return leavesBefore ? 1 : -1
    if (isCurrencyTrailing) return -1
    return LEADING_CURRENCY.test(sign) || isCurrencyLeading ? 1 : 0
  }
  const steps = runs.map(getStep)
  for (let index = runs.length - 1; index >= 0; index--) if (steps[index] === 1) joinSign(index, 1)
  for (let index = 0; index < runs.length; index++) if (steps[index] === -1) joinSign(index, -1)
  return isJoined.includes(true)
}

function fillRun(row: FilledSlots[number], { from, to }: CellRun, cell: GridCell | undefined): void {
  for (let columnIndex = from; columnIndex < to; columnIndex++) row[columnIndex] = cell
}

function isCurrencyRun({ cell }: CellRun): boolean {
  return isCurrency(getSignText(cell) ?? '')
}

function isCurrency(text: string): boolean {
  return text === '$' || (mayBeSign(text) && CURRENCY.test(text))
}

const isNumericRun = (run: CellRun | undefined): boolean =>
  run !== undefined && isNumericText(getRawText(run.cell.value))

/** Returns whether a header cell above `sign` is not above `number`. */
function leavesHeader(header: FilledSlots, sign: CellRun, number: CellRun): boolean {
  const nearestColumn = number.from > sign.from ? number.from : number.to - 1
  return header.some((row) => row[sign.from] !== undefined && row[sign.from] !== row[nearestColumn])
}

function isUnderIdentifierName(header: FilledSlots, number: CellRun): boolean {
  const value = header.at(-1)?.[number.from]?.value
  return typeof value === 'string' && value.length <= MAX_NAME_LENGTH && IDENTIFIER_NAME.test(value)
}

const isYearOrIdentifier = (text: string): boolean => IDENTIFIER.test(text) || isYear(text)

/**
 * Returns, for each column, the smallest end index of a header or numeric cell that starts in it. A sign in
 * columns that contain such a cell is a value or a header itself, and is not joined: `12 | %` under `Amount |
 * Unit`.
 */
function findColumnEnds(filledSlots: FilledSlots, headerRows: number): number[] {
  const columnCount = filledSlots[0]!.length
  const columnEnds = filledSlots[0]!.map(() => columnCount + 1)
  for (let y = 0; y < filledSlots.length; y++) {
    const row = filledSlots[y]!
    for (let from = 0, to = 0; from < row.length; from = to) {
      const cell = row[from]
      to = findRunEnd(row, from)
      if (cell && to < columnEnds[from]! && (y < headerRows || isFigure(cell.value))) columnEnds[from] = to
    }
  }
  return columnEnds
}

function isFigure(value: Value): boolean {
  if (!isNumericText(getRawText(value))) return false
  const isFootnote =
    typeof value === 'string' ? FOOTNOTE.test(value) : value.length === 1 && 'sup' in Object(value[0])
  return !isFootnote
}

/** Detects `5 | € | 7 | €`: the first currency symbol follows a number, and no number follows the last. */
function hasTrailingCurrency(runs: CellRun[]): boolean {
  const hasCurrency = ({ cell: { value } }: CellRun) => isCurrency(getRawText(value))
  const first = runs.findIndex(hasCurrency)
  if (first <= 0 || !isNumericRun(runs[first - 1])) return false
  const afterLast = getRawText(runs[runs.findLastIndex(hasCurrency) + 1]?.cell.value ?? '')
  return !isNumericText(afterLast) && afterLast !== '('
}

/** A number accepts each kind of sign once, and a closing parenthesis only after an unmatched opening one. */
function canJoinSign(sign: string, number: string): boolean {
  if (!hasParenthesis(sign)) return !hasUnitSign(number)
  if (sign.includes(')') && number.lastIndexOf('(') <= number.lastIndexOf(')')) return false
  if (sign.includes('(') && number.startsWith('(')) return false
  return !(hasUnitSign(sign) && hasUnitSign(number))
}

function hasParenthesis(sign: string): boolean {
  return sign !== '$' && /[()]/.test(sign)
}

function hasUnitSign(text: string): boolean {
  return /[$%\x80-\uffff]/.test(text) && /[%\p{Sc}]/u.test(text)
}

function createSignedCell(
  number: GridCell,
  sign: GridCell,
  isPrefix: boolean,
  origins: CellOrigins | undefined,
): GridCell {
  const value = isPrefix ? concatValues(sign.value, number.value) : concatValues(number.value, sign.value)
  const cell = cloneCell(number, value)
  const origin = origins?.get(number)
  const source = origins?.get(sign)?.cell
  if (origin && source) {
    const { before, after } = origin
    origins!.set(
      cell,
      isPrefix ? { ...origin, before: [source, ...before] } : { ...origin, after: [...after, source] },
    )
  }
  return cell
}
