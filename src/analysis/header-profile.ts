// Compares body rows with the header in force. Most rows are rejected by their texts alone, so everything else is
// computed on first use.

import type { Grid, GridCell } from '../model/grid'
import { getSlotMap } from '../model/slot-map'
import { getRawText, isBlank } from '../model/value-text'
import { getLength } from '../util/strings'
import { classifyText, isUnitNote, MAX_NAME_LENGTH, removeContinuedMarker } from './cell-kind'
import { type CellRun, type FilledSlots, findRuns, removeBlankCells } from './cell-runs'

/** Only the last rows of a longer header are compared with the body. */
export const MAX_COMPARED_HEADER_ROWS = 16

/** Reads the rows of a grid as texts to compare. */
export class RowReader {
  readonly slots: FilledSlots
  private readonly texts = new Map<GridCell, string>()

  constructor(readonly grid: Grid) {
    this.slots = getSlotMap(grid).slots
  }

  /** Cached for long merged cells, which are visited once per slot. */
  getText(cell: GridCell | undefined): string {
    if (!cell || cell.value === '') return ''
    const isShort = typeof cell.value === 'string' && getLength(cell.value) <= MAX_NAME_LENGTH
    if (isShort || (cell.colspan === 1 && cell.rowspan === 1)) return getComparableText(cell)
    return this.texts.getOrInsertComputed(cell, getComparableText)
  }

  getFilledCells(y: number): GridCell[] {
    return this.grid.rows[y]!.filter((cell) => !isBlank(cell.value))
  }

  isBlankRow(y: number): boolean {
    return this.slots[y]!.every((cell) => !cell || isBlank(cell.value))
  }

  isSpannedFromAbove(y: number): boolean {
    return this.slots[y]!.some((cell) => cell && cell.y < y && !isBlank(cell.value))
  }

  /** Two rows have the same key if the same texts start in the same columns. */
  getRowKey(y: number): string {
    return JSON.stringify(this.getFilledCells(y).map((cell) => [cell.x, this.getText(cell)]))
  }

  /** Returns the non-blank cells of a row that start after the first column. */
  getValueRuns(y: number): CellRun[] {
    return findRuns(removeBlankCells(this.slots[y]!)).filter(({ from }) => from > 0)
  }

  /** Classifies a row of one cell. A title with a year describes only the rows directly below it. */
  classifyNoteRow(y: number): 'unit' | 'title' | undefined {
    const [cell, second] = this.getFilledCells(y)
    if (cell?.rowspan !== 1 || second) return undefined
    const text = this.getText(cell)
    if (text.length <= MAX_NAME_LENGTH && isUnitNote(text)) return 'unit'
    return cell.x === 0 && !/\d{4}/.test(text) ? 'title' : undefined
  }
}

function getComparableText({ value }: GridCell): string {
  return isBlank(value) ? '' : removeContinuedMarker(getRawText(value))
}

export class HeaderProfile {
  readonly rows: number[]
  /** The header texts of each column. */
  private readonly columnTexts: string[][]
  private cachedRowKeys: Set<string> | undefined
  private cachedHasPeriods: boolean | undefined
  private cachedNameRow: FilledSlots[number] | undefined

  constructor(
    private readonly reader: RowReader,
    headerRows: number[],
  ) {
    this.rows = headerRows.slice(-MAX_COMPARED_HEADER_ROWS).filter((y) => !reader.isBlankRow(y))
    this.columnTexts = (reader.slots[0] ?? []).map((_, columnIndex) =>
      this.rows.map((y) => reader.getText(reader.slots[y]![columnIndex])),
    )
  }

  get hasPeriods(): boolean {
    const { reader } = this
    this.cachedHasPeriods ??= this.rows.some((y) =>
      reader.grid.rows[y]!.some((cell) => classifyText(reader.getText(cell)) === 'period'),
    )
    return this.cachedHasPeriods
  }

  get hasTitle(): boolean {
    return this.rows.length > 1 && this.reader.getFilledCells(this.rows[0]!).length === 1
  }

  /** The slots of the last row with the most cells, which names single columns. Empty if no row has two cells. */
  get nameRow(): FilledSlots[number] {
    if (this.cachedNameRow) return this.cachedNameRow
    const cellCounts = this.rows.map((y) => this.reader.getFilledCells(y).length)
    const y = this.rows[cellCounts.lastIndexOf(Math.max(2, ...cellCounts))]
    this.cachedNameRow = y === undefined ? [] : removeBlankCells(this.reader.slots[y]!)
    return this.cachedNameRow
  }

  /** Returns whether at least half of the non-blank slots of row `y` have the text of a header cell above them. */
  sharesTexts(y: number): boolean {
    const row = this.reader.slots[y]!
    let sharedCount = 0
    let otherCount = 0
    let cell: GridCell | undefined
    let text = ''
    for (let columnIndex = 0; columnIndex < row.length && 2 * otherCount <= row.length; columnIndex++) {
      if (row[columnIndex] !== cell) {
        cell = row[columnIndex]
        text = this.reader.getText(cell)
      }
      if (text === '') continue
      if (this.columnTexts[columnIndex]!.includes(text)) sharedCount++
      else otherCount++
    }
    return sharedCount > 0 && sharedCount >= otherCount
  }

  /** Returns whether row `y` is an exact copy of a header row. */
  isRepeatedBy(y: number): boolean {
    if (!this.sharesTexts(y)) return false
    this.cachedRowKeys ??= new Set(this.rows.map((row) => this.reader.getRowKey(row)))
    return this.cachedRowKeys.has(this.reader.getRowKey(y))
  }

  /** Returns whether each cell of row `y` spans several named columns. */
  isGroupedBy(y: number): boolean {
    return this.reader
      .getValueRuns(y)
      .every(({ from, to }) => findRuns(this.nameRow.slice(from, to)).length > 1)
  }

  /** Returns the last header row whose cells span the same columns as those of row `y`. */
  findRowWithSpansOf(y: number): number | undefined {
    const getSpanKey = (row: number) =>
      this.reader
        .getValueRuns(row)
        .map(({ from, to }) => `${from}-${to}`)
        .join()
    const spanKey = getSpanKey(y)
    return this.rows.findLast((row) => getSpanKey(row) === spanKey)
  }
}
