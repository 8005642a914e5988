// Projects an edited view onto the rows and cells of the source. It fills a matrix of source slots, and cuts that
// into rectangles, so spans, spacer cells and split signs follow from one rule for every kind of edit.

import type { GridCell } from '../../model/grid'
import { getSlotMap } from '../../model/slot-map'
import { isBlank } from '../../model/value-text'
import type { TablefoldError } from '../../util/error'
import { type CellPosition, createPatchError, type TableName } from './errors'
import { listSourceColumns, listSourceRows, type SourceLine } from './lines'
import { createPlannedCell, cutRectangles, type PlannedCell } from './planned-cells'
import { splitSigns } from './signs'
import { type LineSources, listOriginCells, type TableChange } from './view'

export interface PlannedRow extends SourceLine {
  cells: PlannedCell[]
  /** True for a body row that copies a header row, because the table has no other. */
  startsBody: boolean
}

export interface TablePlan {
  rows: PlannedRow[]
  /** Undefined if the columns are unchanged. */
  columns: SourceLine[] | undefined
  /** If true, only the content of cells changes. */
  keepsShape: boolean
}

/** With `checksEqualValues`, a cell gets its value even if that is unchanged, since it may lack a placeholder or emphasis. */
export function planTable(change: TableChange, tableName: TableName, checksEqualValues: boolean): TablePlan {
  return new TablePlanner(change, tableName, checksEqualValues).createPlan()
}

class TablePlanner {
  private readonly existingCells = new Map<GridCell, PlannedCell>()
  /** The view cell that each edited cell continues. An edited cell without one is new. */
  private readonly viewCells = new Map<GridCell, GridCell>()
  /** The copies that make up each new edited cell, by template. The key `undefined` has the one with the value. */
  private readonly copies = new Map<GridCell, Map<GridCell | undefined, PlannedCell>>()

  constructor(
    private readonly change: TableChange,
    private readonly tableName: TableName,
    private readonly checksEqualValues: boolean,
  ) {}

  createPlan(): TablePlan {
    const { view, headerRows } = this.change
    if (view.grid.width === 0 && this.change.columnSources.length > 0)
      throw this.createShapeError({}, 'the original has no cell that a new one could copy.')
    const textPlan = this.planTextChanges()
    if (textPlan) return textPlan
    const [rows, columns] = [listSourceRows(this.change), listSourceColumns(this.change)]
    const { columns: gridColumns } = getSlotMap(view.source)
    const isUnchanged = (lines: SourceLine[], count: number): boolean =>
      lines.length === count && lines.every((line, index) => !line.isCopy && line.sourceIndex === index)
    const hasSameColumns = isUnchanged(columns, gridColumns.length)
    const requiredCells = this.assignValues()

    let cellsByRow: PlannedCell[][]
    if (view.source.overlapping.size > 0) {
      if (!hasSameColumns || !isUnchanged(rows, view.source.rows.length))
        throw this.createShapeError(
          {},
          'its cells overlap, so rows and columns cannot be added, moved or removed.',
        )
      cellsByRow = view.source.rows.map((row) => row.map((cell) => this.getExistingCell(cell)))
    } else {
      const matrix = rows.map((row) => columns.map((column) => this.resolveSlot(row, column)))
      cellsByRow = cutRectangles(matrix, hasSameColumns ? view.source : undefined)
    }
    const plannedCells = new Set(cellsByRow.flat())
    for (const copies of this.copies.values()) requiredCells.push(...copies.values())
    const lostCell = requiredCells.find(
      (cell) => !plannedCells.has(cell) && !isBlank(cell.value ?? cell.source!.value),
    )
    if (lostCell)
      throw this.createShapeError(
        lostCell.position,
        'the merged and spacer cells of the original leave no slot for it.',
      )
    return {
      rows: rows.map((row, y) => ({
        ...row,
        cells: cellsByRow[y]!,
        startsBody: row.isCopy && row.editedIndex! >= headerRows && row.viewIndex! < view.grid.headerRows,
      })),
      columns: hasSameColumns ? undefined : columns,
      keepsShape: false,
    }
  }

  /** Plans a change that keeps every cell in its slots without visiting the source slots. Returns undefined for any other. */
  private planTextChanges(): TablePlan | undefined {
    const { view, slots, rowSources, columnSources } = this.change
    const { columns, slots: viewSlots } = getSlotMap(view.grid)
    const isIdentity = (sources: LineSources, count: number): boolean =>
      sources.length === count && sources.every((source, index) => source === index)
    if (!isIdentity(rowSources, viewSlots.length) || !isIdentity(columnSources, columns.length))
      return undefined
    const changes: [cell: GridCell, viewCell: GridCell, position: CellPosition][] = []
    for (const [y, row] of slots.entries()) {
      const viewRow = viewSlots[y]!
      for (let x = 0; x < row.length; x++) {
        const cell = row[x]
        const viewCell = viewRow[x]
        if (!cell || !viewCell) {
          if (cell === viewCell) continue
          return undefined
        }
        const continuesLeft = viewCell === viewRow[x - 1]
        const continuesAbove = viewCell === viewSlots[y - 1]?.[x]
        if (continuesLeft !== (cell === row[x - 1]) || continuesAbove !== (cell === slots[y - 1]?.[x]))
          return undefined
        if (continuesLeft || continuesAbove || cell === viewCell) continue
        if (cell.value === viewCell.value && !this.checksEqualValues) continue
        // A blank cell of the view may have no source cell of its own.
        if (!isBlank(viewCell.value)) changes.push([cell, viewCell, { row: y + 1, cell: x + 1 }])
        else if (!isBlank(cell.value)) return undefined
      }
    }
    for (const [cell, viewCell, position] of changes) this.assignValue(cell, viewCell, position)
    const rows = view.source.rows.map((row, sourceIndex) => ({
      sourceIndex,
      isCopy: false,
      startsBody: false,
      cells: row.map((cell) => this.existingCells.get(cell) ?? createPlannedCell(cell, false)),
    }))
    return { rows, columns: undefined, keepsShape: true }
  }

  /** Writes the value of `cell` into the source cells of `viewCell`, and returns those. */
  private assignValue(cell: GridCell, viewCell: GridCell, position: CellPosition): PlannedCell[] {
    const origin = this.change.view.getOrigin(viewCell)!
    const parts = listOriginCells(origin).map((part) => this.getExistingCell(part))
    for (const part of parts) part.position = position
    if (cell === viewCell || (isBlank(cell.value) && isBlank(viewCell.value))) return parts
    const [value, keptSigns] = splitSigns(cell.value, origin)
    for (const part of parts) {
      if (part.source === origin.cell) part.value = value
      else if (!keptSigns.has(part.source!)) part.value = ''
    }
    return parts
  }

  /** Pairs the edited cells with view cells, and returns the source cells that must remain. */
  private assignValues(): PlannedCell[] {
    const { view, slots, rowSources, columnSources } = this.change
    const viewSlots = getSlotMap(view.grid).slots
    const claimedCells = new Set<GridCell>()
    const requiredCells: PlannedCell[] = []
    slots.forEach((row, y) => {
      row.forEach((cell, columnIndex) => {
        const viewCell = viewSlots[rowSources[y] ?? -1]?.[columnSources[columnIndex] ?? -1]
        if (!cell || !viewCell || this.viewCells.get(cell) === viewCell) return
        const position = { row: y + 1, cell: columnIndex + 1 }
        if (this.viewCells.has(cell) && !isBlank(viewCell.value))
          throw this.createShapeError(
            position,
            'it is merged with another cell, which would lose its content.',
          )
        const origin = view.getOrigin(viewCell)
        if (!origin || claimedCells.has(viewCell) || this.viewCells.has(cell)) return
        // `tidy` splits a blank merged cell into its slots. A value in one of them needs a cell of its own.
        const isSplit =
          origin.cell.rowspan * origin.cell.colspan > 1 && viewCell.rowspan * viewCell.colspan === 1
        if (isSplit && isBlank(origin.cell.value) && !isBlank(cell.value)) return
        claimedCells.add(viewCell)
        this.viewCells.set(cell, viewCell)
        requiredCells.push(...this.assignValue(cell, viewCell, position))
      })
    })
    // A removed cell can keep a slot in a neighbouring band.
    for (const viewCell of view.grid.rows.flat()) {
      const origin =
        claimedCells.has(viewCell) || isBlank(viewCell.value) ? undefined : view.getOrigin(viewCell)
      if (origin && view.source.overlapping.size === 0)
        for (const part of listOriginCells(origin)) this.getExistingCell(part).value = ''
    }
    return requiredCells
  }

  private resolveSlot(row: SourceLine, column: SourceLine): PlannedCell | undefined {
    const { view, slots } = this.change
    const sourceSlots = getSlotMap(view.source).slots
    const sourceCell = sourceSlots[row.sourceIndex]![column.sourceIndex]
    const isNewSlot = row.isCopy || column.isCopy
    const cell = slots[row.editedIndex ?? -1]?.[column.editedIndex!]
    const keepSlot = (): PlannedCell | undefined =>
      sourceCell && (isNewSlot ? createPlannedCell(sourceCell, true) : this.getExistingCell(sourceCell))
    // The rule of a spacer row extends over a new column.
    if (!cell)
      return sourceCell && !row.isCopy && sourceCell.colspan > 1
        ? this.getExistingCell(sourceCell)
        : keepSlot()

    const viewCell = this.viewCells.get(cell)
    if (viewCell) {
      const main = view.getOrigin(viewCell)!.cell
      const isMergedOver = cell.rowspan * cell.colspan > viewCell.rowspan * viewCell.colspan
      if (!isNewSlot)
        return isMergedOver && isBlank(sourceCell?.value ?? '') ? this.getExistingCell(main) : keepSlot()
      const coversSlot = column.isCopy || sourceSlots[main.y]![column.sourceIndex] === main
      return coversSlot ? this.getExistingCell(main) : keepSlot()
    }

    const templateCell = getSlotMap(view.grid).slots[row.viewIndex!]![column.viewIndex!]
    const origin = templateCell && view.getOrigin(templateCell)
    // An empty slot of the view can be absent, part of a blank merged cell, or the cell of a joined sign.
    if (!isNewSlot && isBlank(cell.value) && isBlank(templateCell?.value ?? '')) return keepSlot()
    const isMainSlot =
      cell.rowspan * cell.colspan > 1 ||
      (origin
        ? sourceCell === origin.cell
        : row.sourceIndex === view.rowIndexes[row.viewIndex!] &&
          column.sourceIndex === view.columnIndexes[column.viewIndex!])
    if (!isMainSlot && !(isNewSlot && sourceCell)) return keepSlot()
    const template = isMainSlot ? undefined : sourceCell
    const planned = this.copies
      .getOrInsertComputed(cell, () => new Map())
      .getOrInsertComputed(template, () => {
        const copy = createPlannedCell(
          template ?? origin?.cell ?? view.source.rows[row.sourceIndex]!.at(-1),
          true,
        )
        const [value, keptSigns] =
          origin && isNewSlot ? splitSigns(cell.value, origin) : [cell.value, undefined]
        copy.value = !template ? value : keptSigns?.has(template) ? template.value : ''
        copy.position = { row: row.editedIndex! + 1, cell: column.editedIndex! + 1 }
        return copy
      })
    // A header that spans several rows looks like the lowest one, and not like a title above it.
    if (isMainSlot && origin && column.isCopy && row.editedIndex! < this.change.headerRows)
      planned.source = origin.cell
    return planned
  }

  private getExistingCell(cell: GridCell): PlannedCell {
    return this.existingCells.getOrInsertComputed(cell, () => createPlannedCell(cell, false))
  }

  private createShapeError(position: CellPosition, description: string): TablefoldError {
    return createPatchError('SHAPE_CHANGED', this.tableName, position, description)
  }
}
