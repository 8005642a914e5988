// Converts a list of edits to a changed table. Every position refers to the view before any edit.

import { cloneCell, createCell, type GridCell } from '../../model/grid'
import { getSlotMap } from '../../model/slot-map'
import type { Value } from '../../model/value'
import { getValueText, isBlank } from '../../model/value-text'
import { createLimitError } from '../../util/limits'
import { formatCount } from '../../util/pluralize'
import { describeValue } from '../../util/validation'
import { collapseSpaces, indexColumns, indexRows, type LabelIndex, type SpellValue } from './labels'
import { findNeighbors } from './lines'
import { createEditError, type Edit } from './operations'
import type { TableChange, TableView } from './view'

/** How the text of edits is read. The notation belongs to a later layer. */
export interface Notation {
  spellValue: SpellValue
  /** Returns the other spellings of a cell of the view, such as the one with placeholders. */
  spellCell: (cell: GridCell) => string[]
  parseValue: (text: string, oldCell: GridCell) => Value
}

type Insertion = Extract<Edit, { values: string[] }> & { editIndex: number }
/** An index of the view, or an insertion. */
type Line = number | Insertion

const MAX_LISTED_MATCHES = 8

/** `edits` has each edit of this table with its index in the whole list. */
export function createEditChange(view: TableView, edits: [number, Edit][], notation: Notation): TableChange {
  return new EditApplier(view, notation).applyEdits(edits)
}

class EditApplier {
  private readonly slots: (GridCell | undefined)[][]
  private readonly width: number
  private readonly rowIndex: LabelIndex
  private readonly columnIndex: LabelIndex
  /** The edited copy of each cell that is set. The key of an absent slot is `row,column`. */
  private readonly setCells = new Map<GridCell | string, { cell: GridCell; editIndex: number }>()

  constructor(
    private readonly view: TableView,
    private readonly notation: Notation,
  ) {
    const { slots, columns } = getSlotMap(view.grid)
    this.slots = slots
    this.width = columns.length
    this.rowIndex = indexRows(view.grid, notation.spellValue)
    this.columnIndex = indexColumns(view.grid, notation.spellValue)
  }

  applyEdits(edits: [number, Edit][]): TableChange {
    const { view } = this
    const { grid } = view
    const [deletedRows, deletedColumns] = [new Set<number>(), new Set<number>()]
    const [newRows, newColumns] = [new Map<number, Insertion[]>(), new Map<number, Insertion[]>()]
    for (const [editIndex, edit] of edits) {
      const resolve = (index: LabelIndex, label: number | string): number => {
        const result = index.resolve(label)
        if (typeof result === 'string') throw createEditError(editIndex, result)
        return result
      }
      if (edit.op === 'set')
        this.setCell(
          resolve(this.rowIndex, edit.row),
          resolve(this.columnIndex, edit.column),
          edit,
          editIndex,
        )
      else if (edit.op === 'deleteRow') deletedRows.add(resolve(this.rowIndex, edit.row))
      else if (edit.op === 'deleteColumn') deletedColumns.add(resolve(this.columnIndex, edit.column))
      else if (edit.op === 'insertRow')
        newRows.getOrInsert(resolve(this.rowIndex, edit.after), []).push({ ...edit, editIndex })
      else newColumns.getOrInsert(resolve(this.columnIndex, edit.after), []).push({ ...edit, editIndex })
    }
    const listLines = (count: number, deleted: Set<number>, inserted: Map<number, Insertion[]>): Line[] =>
      Array.from({ length: count + 1 }, (_, index) => index - 1).flatMap((index) => [
        ...(index < 0 || deleted.has(index) ? [] : [index]),
        ...(inserted.get(index) ?? []),
      ])
    const rows = listLines(this.slots.length, deletedRows, newRows)
    const columns = listLines(this.width, deletedColumns, newColumns)
    if (rows.length === 0 || columns.length === 0)
      throw createEditError(edits.at(-1)![0], 'the edits would delete the whole table.')
    if (rows.length * columns.length > grid.limits.slots) throw createLimitError('slots', grid.limits)

    const [rowSources, columnSources] = [rows, columns].map((lines) =>
      lines.map((line) => (typeof line === 'number' ? line : undefined)),
    )
    const slots = this.fillSlots(rows, columns)
    const remainingCells = new Set(slots.flat())
    for (const { cell, editIndex } of this.setCells.values())
      if (!remainingCells.has(cell))
        throw createEditError(editIndex, 'it sets a cell whose row or column another edit deletes.')
    const headerRows = rowSources!.findLastIndex((y) => y !== undefined && y < grid.headerRows) + 1
    const footerStart = rowSources!.findIndex(
      (y) => y !== undefined && y >= grid.rows.length - grid.footerRows,
    )
    const footerRows = footerStart < 0 ? 0 : rows.length - footerStart
    return {
      view,
      slots,
      caption: grid.caption,
      headerRows,
      footerRows,
      rowSources: rowSources!,
      columnSources: columnSources!,
    }
  }

  private setCell(
    y: number,
    x: number,
    { value, expected }: Extract<Edit, { op: 'set' }>,
    editIndex: number,
  ): void {
    const { notation } = this
    const oldCell = this.slots[y]![x] ?? createCell('')
    const isExpected = (cell: GridCell | undefined): boolean =>
      (cell ? [...notation.spellValue(cell.value), ...notation.spellCell(cell)] : ['']).some(
        (text) => collapseSpaces(text) === collapseSpaces(expected!),
      )
    if (typeof expected === 'string' && !isExpected(this.slots[y]![x])) {
      const matches = this.view.grid.rows.flat().filter(isExpected).slice(0, MAX_LISTED_MATCHES)
      const positions = matches
        .map((cell) => `row ${cell.y}, column ${this.slots[cell.y]!.indexOf(cell)}`)
        .join('; ')
      const hint = matches.length > 0 ? `That text is at: ${positions}.` : 'No cell has that text.'
      throw createEditError(
        editIndex,
        `row ${y}, column ${x} is ${JSON.stringify(getValueText(oldCell.value).slice(0, 200))}, not ${describeValue(expected)}. ${hint}`,
      )
    }
    this.setCells.set(this.slots[y]![x] ?? `${y},${x}`, {
      cell: cloneCell(oldCell, notation.parseValue(value, oldCell)),
      editIndex,
    })
  }

  private getCell(y: Line | undefined, x: Line | undefined): GridCell | undefined {
    if (typeof y !== 'number' || typeof x !== 'number') return undefined
    const cell = this.slots[y]![x]
    return this.setCells.get(cell ?? `${y},${x}`)?.cell ?? cell
  }

  /** A merged cell that continues on both sides of a new row or column extends over it. */
  private fillSlots(rows: Line[], columns: Line[]): TableChange['slots'] {
    const [rowNeighbors, columnNeighbors] = [rows, columns].map((lines) =>
      findNeighbors(lines.map((line) => (typeof line === 'number' ? line : undefined))),
    )
    const [[above, below], [left, right]] = [rowNeighbors!, columnNeighbors!]
    const headerCells = new Map<Insertion, GridCell>()
    const slots = rows.map((row, y) =>
      columns.map((column, x) => {
        if (typeof row === 'number' && typeof column === 'number') return this.getCell(row, column)
        const [top, bottom] = typeof row === 'number' ? [row, row] : [above[y], below[y]]
        const [first, last] = typeof column === 'number' ? [column, column] : [left[x], right[x]]
        const corner = this.getCell(top, first)
        const mergedCell = corner === this.getCell(bottom, last) ? corner : undefined
        const insertion = (typeof row === 'number' ? column : row) as Insertion
        const text =
          typeof row === 'number'
            ? this.getColumnText(insertion, row)
            : this.getRowText(insertion, column, x, columns.length)
        if (insertion.op === 'insertColumn' && (row as number) < this.view.grid.headerRows)
          return mergedCell ?? headerCells.getOrInsertComputed(insertion, () => createCell(text, true))
        if (!mergedCell) return createCell(text)
        if (!isBlank(text) && collapseSpaces(text) !== collapseSpaces(getValueText(mergedCell.value)))
          throw createEditError(
            insertion.editIndex,
            `the value ${describeValue(text)} falls inside the merged cell ${describeValue(getValueText(mergedCell.value))}. Use "" there, or insert elsewhere.`,
          )
        return mergedCell
      }),
    )
    const hasHeader = rows.some((row) => typeof row === 'number' && row < this.view.grid.headerRows)
    for (const column of columns) {
      if (
        typeof column === 'number' ||
        column.op !== 'insertColumn' ||
        !hasHeader ||
        headerCells.has(column) ||
        isBlank(column.header)
      )
        continue
      throw createEditError(
        column.editIndex,
        'the column would be inside a merged header cell, with no slot for its header. Insert it after the last column of that cell.',
      )
    }
    return slots
  }

  private getRowText({ values, editIndex }: Insertion, column: Line, x: number, finalWidth: number): string {
    if (values.length === this.width) return typeof column === 'number' ? values[column]! : ''
    if (values.length === finalWidth) return values[x]!
    throw createEditError(
      editIndex,
      `"values" has ${formatCount(values.length, 'item')}, but the table has ${formatCount(this.width, 'column')}. Give one for each, with "" for an empty cell.`,
    )
  }

  private getColumnText(insertion: Insertion, y: number): string {
    const { values, editIndex, header } = insertion as Insertion & { header: string }
    const rowCount = this.slots.length
    // If no header was inferred, the first row takes the header.
    const headerRows = this.view.grid.headerRows || (header === '' && values.length === rowCount ? 0 : 1)
    if (values.length !== rowCount - headerRows)
      throw createEditError(
        editIndex,
        `"values" has ${formatCount(values.length, 'item')}, but the table has ${formatCount(rowCount - headerRows, 'row')} below its header. Give one for each, with "" for an empty cell.`,
      )
    return y < headerRows ? header : values[y - headerRows]!
  }
}
