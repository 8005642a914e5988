// Serializes one row as a line of fields. A slot that two cells cover is attributed to the earlier cell.

import type { Grid, GridCell } from '../../model/grid'
import { isHeaderCellByPosition, type TagDefaults } from '../json/from-grid'
import { serializeField } from './serialize-value'
import { ABSENT_SLOT, INDENT, MERGE_ABOVE, MERGE_LEFT, TD, TH } from './syntax'

/** Shorter runs are written in full, so that a reader can locate a column by counting fields. */
const MIN_COUNTED_RUN_LENGTH = 9
/** No field follows a trailing run, so it is abbreviated as soon as that saves tokens. */
const MIN_TRAILING_RUN_LENGTH = 3

const SEPARATOR = '|'

export class RowSerializer {
  private readonly width: number
  private readonly hasOverlaps: boolean
  /** The fields of the finished runs of markers since the last non-empty cell. */
  private markerFields = ''
  /** The number of slots consumed. The last `runLength` of them are `marker` slots of the unfinished run. */
  private x = 0
  private marker = ''
  private runLength = 0
  private aboveIndex = 0

  constructor(
    private readonly grid: Grid,
    private readonly tagDefaults: TagDefaults,
    private readonly nestedTables: Grid[],
  ) {
    this.width = grid.width
    this.hasOverlaps = grid.overlapping.size > 0
  }

  /** Whether the last row reached the table's right edge. */
  get isFullWidth(): boolean {
    return this.x === this.width
  }

  /** `cellsFromAbove` span into `row`. If `canOmitTrailing` is true, trailing empty cells are omitted. */
  serializeRow(
    row: readonly GridCell[],
    cellsFromAbove: readonly GridCell[],
    canOmitTrailing: boolean,
  ): string {
    let line = ''
    this.x = this.aboveIndex = 0
    for (let index = 0; index < row.length; index++) {
      const cell = row[index]!
      if (this.aboveIndex < cellsFromAbove.length)
        this.appendCellsFromAbove(cellsFromAbove, cell.x, ABSENT_SLOT)
      const field = this.serializeCell(cell)
      if (field === '') {
        this.extendRun(cell.x + 1, '')
      } else {
        if (this.runLength > 0) line += this.takeMarkerFields(false)
        line = this.x++ === 0 ? field : line + (SEPARATOR + field)
      }
      if (cell.colspan > 1) {
        this.appendCellsFromAbove(cellsFromAbove, cell.x + cell.colspan, MERGE_LEFT)
        this.extendRun(cell.x + cell.colspan, MERGE_LEFT)
      }
    }
    this.appendCellsFromAbove(cellsFromAbove, this.width, ABSENT_SLOT)

    if (this.x === 0) return ABSENT_SLOT
    if (!this.isFullWidth) return `${line}${this.takeMarkerFields(false)}|${ABSENT_SLOT}`
    if (this.runLength === 0) return line
    if (canOmitTrailing && this.marker === '') {
      this.runLength = 0
      line += this.takeMarkerFields(false)
      return line === '' && this.width > 1 ? '|' : line
    }
    return line + this.takeMarkerFields(canOmitTrailing && this.runLength >= MIN_TRAILING_RUN_LENGTH)
  }

  private serializeCell(cell: GridCell): string {
    const { grid } = this
    let prefix = cell.indent > 0 && cell.value !== '' ? INDENT.repeat(cell.indent) : ''
    if (cell.th !== isHeaderCellByPosition(cell, grid.headerRows, this.tagDefaults))
      prefix += cell.th ? TH : TD
    if (this.hasOverlaps && grid.overlapping.has(cell)) prefix += `{${cell.rowspan}x${cell.colspan}}`
    const field = serializeField(cell.value, this.nestedTables)
    return prefix === '' ? field : prefix + field
  }

  /** Appends markers for the `cellsFromAbove` anchored before `end`, and `gapMarker` for the slots between them. */
  private appendCellsFromAbove(cellsFromAbove: readonly GridCell[], end: number, gapMarker: string): void {
    for (
      ;
      this.aboveIndex < cellsFromAbove.length && cellsFromAbove[this.aboveIndex]!.x < end;
      this.aboveIndex++
    ) {
      const { x, colspan } = cellsFromAbove[this.aboveIndex]!
      this.extendRun(x, gapMarker)
      this.extendRun(x + colspan, MERGE_ABOVE)
    }
  }

  private extendRun(end: number, marker: string): void {
    if (end <= this.x) return
    if (this.runLength > 0 && marker !== this.marker) this.finishRun(false)
    this.marker = marker
    this.runLength += end - this.x
    this.x = end
  }

  private takeMarkerFields(reachesRowEnd: boolean): string {
    if (this.runLength > 0) this.finishRun(reachesRowEnd)
    const { markerFields } = this
    this.markerFields = ''
    return markerFields
  }

  private finishRun(reachesRowEnd: boolean): void {
    const { marker, runLength } = this
    let fields = this.x === runLength ? marker : `|${marker}`
    if (reachesRowEnd) fields += '*'
    else if (runLength >= MIN_COUNTED_RUN_LENGTH && marker !== '') fields += `*${runLength}`
    else if (runLength > 1) fields += `|${marker}`.repeat(runLength - 1)
    this.markerFields += fields
    this.runLength = 0
  }
}
