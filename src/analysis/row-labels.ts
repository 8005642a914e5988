// Finds the columns that hold row labels, and converts their pixel offsets to indentation levels.

import type { Grid, GridCell } from '../model/grid'
import { getSlotMap } from '../model/slot-map'
import type { Value } from '../model/value'
import { getRawText, isBlank } from '../model/value-text'
import { CharCode, isAsciiLetter } from '../util/character-codes'
import { getCharCode, getLength } from '../util/strings'
import { UnicodePattern } from '../util/unicode-pattern'

export const MAX_INDENT = 100
/** The offset of centred or right-aligned text, whose left edge does not indicate indentation. */
export const NO_OFFSET = -0x3fffffff
/** Offsets within this distance share a level, so a single no-break space is not indentation. */
const LEVEL_TOLERANCE_PIXELS = 4
const MAX_SAMPLED_ROWS = 64
const LETTER = new UnicodePattern(String.raw`[\p{L}]`)

/**
 * Returns the `x` of the first numeric column: the first one after the leading column in which most cells have no
 * letter. Returns the grid width if there is none. The result is independent of `headerRows`.
 */
function findFirstNumericColumn({ rows, width }: Grid): number {
  const votes: number[] = []
  for (let y = 0; y < rows.length && y < MAX_SAMPLED_ROWS; y++) {
    for (const { x, value } of rows[y]!) {
      if (!isBlank(value)) votes[x] = (votes[x] ?? 0) + (hasLetter(value) ? -1 : 1)
    }
  }
  const gridColumns = Object.keys(votes).map(Number)
  return gridColumns.find((x, index) => index > 0 && votes[x]! >= 0) ?? width
}

export function hasLetter(value: Value): boolean {
  const text = getRawText(value)
  for (let index = 0, length = getLength(text); index < length; index++) {
    const code = getCharCode(text, index)
    if (code > CharCode.MaxAscii) return LETTER.test(text)
    if (isAsciiLetter(code)) return true
  }
  return false
}

/**
 * Returns the indented row labels, each with its level: the rank of its offset within its column. `offsets` holds
 * the pixel offset of each cell's text (or `NO_OFFSET`), in the row-major order of `grid.rows`.
 */
export function rankIndentOffsets(grid: Grid, offsets: readonly number[]): [GridCell, number][] {
  const { rows } = grid
  // Skip header cells: their padding differs, which would make the whole column appear indented.
  const firstRow = rows.findIndex((row) => row.some((cell) => !cell.th && cell.value !== ''))
  // Indexed by `x`. Labels are collected only for the few columns whose offsets vary.
  const firstOffsets: number[] = []
  const labelsByColumn: { cell: GridCell; offset: number }[][] = []
  const forEachLabel = (callback: (cell: GridCell, offset: number) => void): void => {
    for (let y = 0, cellIndex = 0; y < rows.length; y++) {
      for (const cell of rows[y]!) {
        const offset = offsets[cellIndex++]!
        if (offset !== NO_OFFSET && y >= firstRow && !isBlank(cell.value)) callback(cell, offset)
      }
    }
  }
  forEachLabel(({ x }, offset) => {
    firstOffsets[x] ??= offset
    if (firstOffsets[x] !== offset) labelsByColumn[x] ??= []
  })
  if (labelsByColumn.length === 0) return []
  // The leading column always holds labels.
  if (labelsByColumn.length > 1)
    labelsByColumn.length = Math.min(labelsByColumn.length, Math.max(findFirstNumericColumn(grid), 1))
  forEachLabel((cell, offset) => labelsByColumn[cell.x]?.push({ cell, offset }))

  const levels: [GridCell, number][] = []
  for (const labels of Object.values(labelsByColumn)) {
    labels.sort((a, b) => a.offset - b.offset)
    let level = 0
    let levelStart = labels[0]!.offset
    for (const { cell, offset } of labels) {
      if (offset - levelStart > LEVEL_TOLERANCE_PIXELS && level < MAX_INDENT) {
        level++
        levelStart = offset
      }
      if (level > 0) levels.push([cell, level])
    }
  }
  return levels
}

const MAX_LABEL_COLUMNS = 3

/**
 * Counts the leading slot map columns that hold row labels: all before the first numeric column, if they are few;
 * otherwise the first non-blank column, plus the next if the first only groups or numbers the rows. At least one
 * column remains for data.
 */
export function countLabelColumns(grid: Grid): number {
  const { columns, slots } = getSlotMap(grid)
  const body = slots.slice(grid.headerRows, grid.headerRows + MAX_SAMPLED_ROWS)
  const getFilledCells = (columnIndex: number): GridCell[] =>
    body.flatMap((row) => {
      const cell = row[columnIndex]
      return cell && cell.x === columns[columnIndex] && !isBlank(cell.value) ? [cell] : []
    })
  const numericGridColumn = findFirstNumericColumn(grid)
  const numericColumnIndex =
    numericGridColumn < grid.width ? columns.indexOf(numericGridColumn) : Number.POSITIVE_INFINITY

  let count = 0
  for (
    let filledCount = 0;
    count < Math.min(columns.length - 1, numericColumnIndex) && filledCount < MAX_LABEL_COLUMNS;
  ) {
    const cells = getFilledCells(count++)
    if (cells.length === 0) continue
    filledCount++
    const isLabelColumn =
      cells.every((cell) => cell.rowspan === 1) && cells.some((cell) => hasLetter(cell.value))
    if (isLabelColumn && numericColumnIndex > count + MAX_LABEL_COLUMNS - filledCount) break
  }
  return count
}
