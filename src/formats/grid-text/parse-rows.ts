// Parses fields into rows of cells. Each `<` or `^` extends the colspan or rowspan of the cell that it points to.

import { MAX_INDENT } from '../../analysis/row-labels'
import { createCell, type GridCell, MAX_COLSPAN, MAX_ROWSPAN } from '../../model/grid'
import { createLimitError } from '../../util/limits'
import { parseField, type ValueContext } from './parse-value'
import {
  ABSENT_SLOT,
  CELL_PREFIX,
  EMPTY_ROW,
  INDENT,
  MERGE_ABOVE,
  MERGE_LEFT,
  SLOT_FIELD,
  TH,
} from './syntax'

export interface RowContext extends ValueContext {
  throwParseError(cause: string, fieldNumber?: number): never
  countCells(cells: number): void
}

/** Adjacent slots of one row that belong to one cell. `cell` is `undefined` for cells with explicit spans. */
interface SlotRange {
  cell: GridCell | undefined
  from: number
  to: number
}

export class RowParser {
  readonly rows: GridCell[][] = []
  /** The cells that have a tag prefix. */
  readonly explicitlyTagged = new Set<GridCell>()
  private previousRanges: SlotRange[] = []
  private currentRanges: SlotRange[] = []
  private aboveIndex = 0
  private x = 0
  private fieldNumber = 0
  private slotCount = 0

  constructor(
    private readonly context: RowContext,
    private readonly width: number,
  ) {}

  /** Prevents cells of the parsed rows from spanning into later rows. */
  endRowGroup(): void {
    this.currentRanges = []
  }

  parseRow(fields: string[]): void {
    const row: GridCell[] = []
    this.previousRanges = this.currentRanges
    this.currentRanges = []
    this.aboveIndex = this.x = this.fieldNumber = 0
    let marker: string | undefined
    for (const rawField of fields) {
      this.fieldNumber++
      const field = rawField.trim()
      const slot = matchSlotField(field)
      marker = slot?.[1]
      if (!slot) {
        row.push(this.parseCell(field, rawField))
        continue
      }
      if (slot[2] === '' && this.fieldNumber < fields.length)
        this.context.throwParseError(`"${field}" must end its line`, this.fieldNumber)
      const count = slot[2] === '' ? this.width - this.x : Number(slot[2] ?? 1)
      if (marker === MERGE_LEFT) this.mergeLeft(count)
      else if (marker === MERGE_ABOVE) this.mergeAbove(count)
      else this.x += count
    }
    const paddingCount = marker === ABSENT_SLOT ? 0 : this.width - this.x
    this.context.countCells(row.length + paddingCount + 1)
    for (let index = 0; index < paddingCount; index++) row.push(this.parseCell('', ''))
    for (const { cell, to } of this.currentRanges) {
      if (cell && to !== cell.x + cell.colspan) this.throwShapeError(cell.x + 1)
    }
    this.rows.push(row)
  }

  private parseCell(field: string, rawField: string): GridCell {
    const cell = createCell('')
    let text = field
    let hasImplicitSpans = true
    if (field[0] === TH || field[0] === '{') {
      const [prefix, tag, rowspan, colspan] = CELL_PREFIX.exec(field)!
      text = field.slice(prefix.length)
      cell.th = tag === TH
      if (tag) this.explicitlyTagged.add(cell)
      if (rowspan) {
        hasImplicitSpans = false
        cell.rowspan = this.checkSpan(Number(rowspan), MAX_ROWSPAN, 'rows')
        cell.colspan = this.checkSpan(Number(colspan), MAX_COLSPAN, 'columns')
      }
    }
    // A single leading space is padding, which models often add.
    if (rawField[0] === ' ' && text !== '') {
      cell.indent = Math.min(Math.floor(rawField.search(/[^ ]/) / INDENT.length), MAX_INDENT)
    }
    cell.value = parseField(text, this.context)
    cell.x = this.x++
    cell.y = this.rows.length
    this.currentRanges.push({ cell: hasImplicitSpans ? cell : undefined, from: cell.x, to: this.x })
    return cell
  }

  private mergeLeft(count: number): void {
    const left = this.currentRanges.at(-1)
    if (left?.to !== this.x) this.throwMergeError(MERGE_LEFT, 'to its left')
    left.to = this.x += count
    if (left.cell?.y === this.rows.length)
      left.cell.colspan = this.checkSpan(left.to - left.from, MAX_COLSPAN, 'columns')
  }

  private mergeAbove(count: number): void {
    const { previousRanges, currentRanges } = this
    for (const end = this.x + count; this.x < end;) {
      while (this.aboveIndex < previousRanges.length && previousRanges[this.aboveIndex]!.to <= this.x)
        this.aboveIndex++
      const above = previousRanges[this.aboveIndex]
      if (!above || above.from > this.x) this.throwMergeError(MERGE_ABOVE, 'above it')
      const { cell } = above
      const to = Math.min(end, above.to)
      const left = currentRanges.at(-1)
      if (left?.to === this.x && left.cell === cell) left.to = to
      else if (cell && this.x !== cell.x) this.throwShapeError(this.fieldNumber)
      else {
        if (cell) cell.rowspan = this.checkSpan(cell.rowspan + 1, MAX_ROWSPAN, 'rows')
        currentRanges.push({ cell, from: this.x, to })
        this.countSlot()
      }
      this.x = to
    }
  }

  /** Enforces `limits.slots`: a field as short as `^*1000` can extend a thousand cells. */
  private countSlot(): void {
    const { limits } = this.context
    if (++this.slotCount > limits.slots) throw createLimitError('slots', limits)
  }

  private checkSpan(span: number, max: number, unit: string): number {
    if (span >= 1 && span <= max) return span
    return this.context.throwParseError(
      `a cell covers from 1 to ${max} ${unit}, not ${span}`,
      this.fieldNumber,
    )
  }

  private throwMergeError(marker: string, direction: string): never {
    return this.context.throwParseError(
      `"${marker}" has no cell ${direction} to merge with. For the text, write \\${marker}`,
      this.fieldNumber,
    )
  }

  private throwShapeError(fieldNumber: number): never {
    const cause = 'a merged cell must be a rectangle. Write ^ in each of its columns, and only there'
    return this.context.throwParseError(cause, fieldNumber)
  }
}

function matchSlotField(field: string): RegExpExecArray | null {
  return field[0] === MERGE_LEFT || field[0] === MERGE_ABOVE || field[0] === ABSENT_SLOT
    ? SLOT_FIELD.exec(field)
    : null
}

/** Returns the number of columns that `fields` cover, excluding trailing absent slots. */
export function getRowWidth(fields: string[]): number {
  let [x, width] = [0, 0]
  for (const field of fields) {
    const slot = matchSlotField(field.trim())
    x += Number(slot?.[2] || 1)
    if (slot?.[1] !== ABSENT_SLOT) width = x
  }
  return width
}

/** Splits `line` at unescaped pipes into at most `maxFields + 1` fields. */
export function splitFields(line: string, maxFields: number): string[] {
  if (line.trim() === EMPTY_ROW) return ['']
  if (!line.includes('\\')) return line.split('|', Math.min(maxFields + 1, 2 ** 32 - 1))
  const fields: string[] = []
  let start = 0
  for (let offset = 0; offset < line.length && fields.length < maxFields; offset++) {
    if (line[offset] === '\\') offset++
    else if (line[offset] === '|') {
      fields.push(line.slice(start, offset))
      start = offset + 1
    }
  }
  fields.push(line.slice(start))
  return fields
}
