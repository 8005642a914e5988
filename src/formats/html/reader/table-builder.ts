// Accumulates one table during reading: its row groups, and the text offsets and bold state of its cells.

import { countHeaderRows, MAX_HINTED_CELLS, MAX_HINTED_ROWS } from '../../../analysis/header'
import { NO_OFFSET, rankIndentOffsets } from '../../../analysis/row-labels'
import { clampRowspans, createCell, createGrid, type Grid, type GridCell } from '../../../model/grid'
import type { Value } from '../../../model/value'
import type { ReadSettings } from '../options'
import type { Attributes } from '../parser/attributes'
import { CellReader } from './cell-reader'

interface RowGroup {
  rows: GridCell[][]
  /** The `leftOffset` of each cell, in row-major order. */
  offsets: number[]
}

const createRowGroup = (): RowGroup => ({ rows: [], offsets: [] })
const NO_ROWS = createRowGroup()

function concatGroups<Item>(head: Item[], body: Item[], foot: Item[]): Item[] {
  return head.length === 0 && foot.length === 0 ? body : head.concat(body, foot)
}

export class TableBuilder {
  /** Whether a cell or caption is open. */
  isInContent = false
  /** Reads the open cell or caption. */
  reader: CellReader
  private readonly cellReader = new CellReader()
  private captionReader: CellReader | undefined = undefined

  private head: RowGroup | undefined = undefined
  private foot: RowGroup | undefined = undefined
  private readonly body = createRowGroup()
  private rowGroup: RowGroup = this.body
  private rowGroupStart = 0
  private row: GridCell[] = []
  private hasRowspans = false

  private readonly boldCells: GridCell[] = []
  /** Whether any text has a non-zero offset from its cell's left edge. */
  private hasOffsets = false

  constructor(readonly start: number) {
    this.reader = this.cellReader
  }

  /** Only the first `thead` is rendered at the top, and only the first `tfoot` at the bottom. */
  openRowGroup(name: string): void {
    if (name === 'thead' && !this.head) this.rowGroup = this.head = createRowGroup()
    else if (name === 'tfoot' && !this.foot) this.rowGroup = this.foot = createRowGroup()
    else this.rowGroup = this.body
    this.rowGroupStart = this.rowGroup.rows.length
    this.hasRowspans = false
  }

  closeRowGroup(): void {
    if (this.hasRowspans) clampRowspans(this.rowGroup.rows, this.rowGroupStart, this.rowGroup.rows.length)
  }

  openRow(): void {
    this.row = []
    this.rowGroup.rows.push(this.row)
  }

  /** `leftOffset` is the offset of the text in pixels, or `NO_OFFSET`. `isBold` is true if all the text is bold. */
  addCell(
    th: boolean,
    { rowspan, colspan }: Attributes,
    value: Value,
    leftOffset: number,
    isBold: boolean,
  ): GridCell {
    const cell = createCell(value, th, rowspan, colspan)
    this.rowGroup.offsets.push(leftOffset)
    if (rowspan > 1) this.hasRowspans = true
    if (leftOffset !== 0 && leftOffset !== NO_OFFSET && value !== '') this.hasOffsets = true
    this.row.push(cell)
    if (isBold && this.rowGroup.rows.length <= MAX_HINTED_ROWS && this.row.length <= MAX_HINTED_CELLS)
      this.boldCells.push(cell)
    return cell
  }

  openCell(): void {
    this.reader = this.cellReader
    this.isInContent = true
  }

  closeCell(th: boolean, attributes: Attributes): GridCell {
    const { leftOffset, isAllBold, writeCount } = this.reader
    this.isInContent = false
    return this.addCell(th, attributes, this.reader.takeValue(), leftOffset, isAllBold && writeCount > 0)
  }

  /** Each additional caption is appended to the first on a new line. */
  openCaption(): void {
    this.captionReader ??= new CellReader()
    this.reader = this.captionReader
    this.reader.endLine()
    this.isInContent = true
  }

  closeCaption(): void {
    this.isInContent = false
  }

  buildGrid({ limits, headerRows: headerRowsOption }: ReadSettings, isNested: boolean): Grid {
    const { head = NO_ROWS, body, foot = NO_ROWS } = this
    // No option sets the header of a nested table, so its inference may use only what `restore` preserves.
    const headerRows = isNested ? undefined : headerRowsOption
    const rows = concatGroups(head.rows, body.rows, foot.rows)
    const caption: Value | undefined = this.captionReader?.takeValue() || undefined
    const grid = createGrid({ caption, rows, headerRows: 0, footerRows: foot.rows.length, limits })
    if (this.hasOffsets) {
      const offsets = concatGroups(head.offsets, body.offsets, foot.offsets)
      for (const [cell, level] of rankIndentOffsets(grid, offsets)) cell.indent = level
    }
    grid.headerRows =
      headerRows === undefined
        ? countHeaderRows(grid, {
            theadRows: head.rows.length,
            isBold: (cell) => !isNested && this.boldCells.includes(cell),
          })
        : Math.min(headerRows, rows.length - foot.rows.length)
    return grid
  }
}
