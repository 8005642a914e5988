// Recognizes header rows inside the body. A data row that is mistaken for one is no longer a record, so a row of
// `td` needs evidence from both its own text and its surroundings.

import type { Grid, GridCell } from '../model/grid'
import { isBlank } from '../model/value-text'
import { createRange } from '../util/range'
import { classifyText, isUnitNote } from './cell-kind'
import { type FilledSlots, removeBlankCells } from './cell-runs'
import { createRowSampler, type RowSampler, type SampleRow } from './header/sample'
import { countUnmarkedHeaderRows, MAX_NAME_ROWS } from './header/unmarked'
import { HeaderProfile, RowReader } from './header-profile'
import { isTableSeparatorRow } from './separator-rows'
import { classifyTotalLabel } from './totals'

const MAX_TITLE_ROWS = 3
const UNIT_NAME = /^(?:per ?cent(?:age)?|dollars|thousands|[mb]illions|number)$/i

export interface BodyHeader {
  /**
   * - `stacked`: the header of another table, which replaces the header in force.
   * - `repeat`: the header in force, printed again.
   * - `qualifier`: units or column groups, which apply in addition to the header in force.
   */
  kind: 'stacked' | 'repeat' | 'qualifier'
  /** The range of rows, titles included. `end` is exclusive. */
  start: number
  end: number
  /** The rows of the earlier header that stay in force above a `stacked` one. */
  inheritedRows?: number[]
}

/** Returns the headers below the grid's own header, from top to bottom. */
export function findBodyHeaders(grid: Grid): BodyHeader[] {
  return new BodyHeaderScanner(grid).scan()
}

export class BodyHeaderScanner {
  private readonly reader: RowReader
  private filledSlots: FilledSlots | undefined
  private profile: HeaderProfile
  /** The first row below the last header that was found. */
  private bodyStart: number

  constructor(private readonly grid: Grid) {
    this.reader = new RowReader(grid)
    this.bodyStart = grid.headerRows
    this.profile = new HeaderProfile(this.reader, createRange(0, grid.headerRows))
  }

  scan(): BodyHeader[] {
    const headers: BodyHeader[] = []
    let lastBlankRow = Number.NEGATIVE_INFINITY
    for (let y = this.bodyStart; y < this.grid.rows.length; y++) {
      if (this.reader.isBlankRow(y)) lastBlankRow = y
      if (lastBlankRow === y || !this.isCandidate(y, y - lastBlankRow <= MAX_TITLE_ROWS + 1)) continue
      const header = this.findRepeatAt(y) ?? this.findNewHeaderAt(y)
      if (!header) continue
      headers.push(header)
      const { kind, start, end, inheritedRows = [] } = header
      if (kind === 'stacked')
        this.profile = new HeaderProfile(this.reader, [...inheritedRows, ...createRange(start, end)])
      this.bodyStart = end
      y = end - 1
    }
    return headers
  }

  /** The fast path, which rejects nearly every record. */
  private isCandidate(y: number, isNearBlankRow: boolean): boolean {
    const lastCell = this.grid.rows[y]!.findLast((cell) => !isBlank(cell.value))
    if (!lastCell) return false
    if (lastCell.th || this.profile.sharesTexts(y)) return true
    if (!isNearBlankRow && !this.profile.hasPeriods) return false
    const kind = this.classifyCell(lastCell)
    return isNearBlankRow ? kind !== 'number' : kind === 'period'
  }

  private classifyCell(cell: GridCell) {
    return classifyText(this.reader.getText(cell))
  }

  private findRepeatAt(start: number): BodyHeader | undefined {
    const { profile } = this
    const maxEnd = Math.min(this.grid.rows.length, start + profile.rows.length)
    let end = start
    while (end < maxEnd && profile.isRepeatedBy(end)) end++
    // A data row can equal a header row of numbers, of signs or of one cell by coincidence.
    const isNameRow = (y: number) => {
      const cells = this.reader.getFilledCells(y)
      const hasName = cells.some((cell) => ['text', 'period'].includes(this.classifyCell(cell)))
      return cells.every((cell) => cell.th) || (cells.length > 1 && hasName)
    }
    if (!createRange(start, end).some(isNameRow)) return undefined
    if (end - start < profile.rows.length) {
      // A repeated title or column group above new names starts a new header.
      const header = this.findNewHeaderAt(end, start)
      if (header) return header
      // So does a new title above repeated names.
      const titleStart = profile.hasTitle ? this.findTitleStart(start, true) : start
      if (titleStart < start && titleStart > this.bodyStart && this.isBodyRow(end))
        return this.createStackedHeader(titleStart, end)
    }
    return { kind: 'repeat', start, end }
  }

  private isBodyRow(y: number): boolean {
    return y < this.grid.rows.length - this.grid.footerRows
  }

  /** `y` is the first row with new column names, and `repeatStart` that of any repeated rows directly above it. */
  private findNewHeaderAt(y: number, repeatStart = y): BodyHeader | undefined {
    const { profile, reader } = this
    if (!this.isBodyRow(y + 1)) return undefined
    const cells = reader.getFilledCells(y)
    if (cells.length < 2) return undefined
    const isMarked = cells.every((cell) => cell.th)
    if (!isMarked && cells.some((cell) => this.classifyCell(cell) === 'number')) return undefined
    const getRow = createRowSampler(this.grid, () => false, y)
    if (getRow(0)?.y !== y) return undefined
    const start = this.findTitleStart(repeatStart)
    const rowCount = isMarked
      ? this.countMarkedRows(getRow)
      : countUnmarkedHeaderRows(getRow, {
          isSeparated: this.isBelowSeparator(start),
          sharesTexts: profile.sharesTexts(y),
          followsHeader: profile.nameRow.length > 0,
          followsPeriods: profile.hasPeriods,
        })
    if (rowCount === 0) return undefined
    const lastRow = getRow(rowCount - 1)!
    const end = lastRow.y + 1
    // A header with no rows below it is extended, not replaced.
    if (start > this.bodyStart && !reader.isSpannedFromAbove(y) && (rowCount > 1 || !statesUnits(lastRow))) {
      if (rowCount > 1 || !profile.isGroupedBy(y)) return this.createStackedHeader(start, end)
      // New column groups replace only the header row that has the same spans.
      const replacedRow = profile.findRowWithSpansOf(y)
      if (replacedRow !== undefined)
        return {
          kind: 'stacked',
          start: y,
          end,
          inheritedRows: profile.rows.filter((row) => row !== replacedRow),
        }
    }
    return isMarked ? { kind: 'qualifier', start: repeatStart, end } : undefined
  }

  /**
   * A unit note stays in force unless the new header has its own. So does a title, if the new header has none and
   * shares names with the old one, as the same statement for another period does.
   */
  private createStackedHeader(start: number, end: number): BodyHeader {
    const { profile, reader } = this
    const ownRows = createRange(start, end)
    const keeps = {
      unit: !ownRows.some((y) => reader.classifyNoteRow(y) === 'unit'),
      title: reader.getFilledCells(start).length > 1 && ownRows.some((y) => profile.sharesTexts(y)),
    }
    const inheritedRows = profile.rows.filter((y) => {
      const kind = reader.classifyNoteRow(y)
      return kind !== undefined && keeps[kind]
    })
    return { kind: 'stacked', start, end, inheritedRows }
  }

  /** Returns 0 for a longer run of `th` rows, which is styling. */
  private countMarkedRows(getRow: RowSampler): number {
    const isThRow = (cells: GridCell[]) => cells.length > 1 && cells.every((cell) => cell.th)
    const isNameRow = (row: SampleRow | undefined) =>
      isThRow(row?.cells.map(({ gridCell }) => gridCell) ?? [])
    const { y } = getRow(0)!
    const continuesRun =
      y > this.bodyStart && isThRow(this.reader.getFilledCells(y - 1)) && !this.isTotalsRow(y - 1)
    if (continuesRun || this.isTotalsRow(y)) return 0
    let rowCount = 1
    while (rowCount < MAX_NAME_ROWS && isNameRow(getRow(rowCount))) rowCount++
    return getRow(rowCount) && !isNameRow(getRow(rowCount)) ? rowCount : 0
  }

  /** Detects a row of `th` that holds emphasized figures rather than names. */
  private isTotalsRow(y: number): boolean {
    if (this.profile.sharesTexts(y)) return false
    const [label, ...values] = this.reader.getFilledCells(y)
    const kinds = values.map((cell) => this.classifyCell(cell)).filter((kind) => kind !== 'placeholder')
    const numberCount = kinds.filter((kind) => kind === 'number').length
    if (numberCount === 0) return false
    return 2 * numberCount >= kinds.length || classifyTotalLabel(this.reader.getText(label)) !== undefined
  }

  private isBelowSeparator(start: number): boolean {
    let previousFilledRow = start - 1
    while (previousFilledRow >= this.bodyStart && this.reader.isBlankRow(previousFilledRow))
      previousFilledRow--
    if (previousFilledRow < this.bodyStart || previousFilledRow === start - 1) return false
    this.filledSlots ??= this.reader.slots.map(removeBlankCells)
    return isTableSeparatorRow(this.filledSlots, start - 1, previousFilledRow)
  }

  /**
   * Returns the first of the one-cell rows above row `y` that are its titles. A plain cell directly below data may
   * be a record with missing values, so it counts only after a blank row or with `expectsTitle`.
   */
  private findTitleStart(y: number, expectsTitle = false): number {
    const { reader } = this
    let start = y
    for (let above = y - 1; above >= this.bodyStart && y - above <= MAX_TITLE_ROWS + 1; above--) {
      if (reader.isBlankRow(above)) return above + 1
      const [cell, second] = reader.getFilledCells(above)
      if (!cell || second || reader.isSpannedFromAbove(above)) break
      if (['prose', 'number'].includes(this.classifyCell(cell))) break
      const isTitle =
        (expectsTitle && start === y) || cell.th || cell.colspan > 1 || isUnitNote(reader.getText(cell))
      if (isTitle && start === above + 1) start = above
    }
    return start
  }
}

function statesUnits({ cells }: SampleRow): boolean {
  return cells.every(
    ({ gridCell, text, kind }) =>
      gridCell.x === 0 || kind === 'placeholder' || isUnitNote(text) || UNIT_NAME.test(text),
  )
}
