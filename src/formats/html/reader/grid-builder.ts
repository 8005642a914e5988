// Builds a grid from the events of either parser, omitting content that a browser would not render.

import type { Grid, GridCell } from '../../../model/grid'
import { createLimitError } from '../../../util/limits'
import type { ReadSettings } from '../options'
import type { Attributes } from '../parser/attributes'
import { ELEMENTS, type Element, isContentRole, Role } from '../parser/elements'
import type { ParserListener } from '../parser/events'
import { CellColors, getBackgroundColor } from './cell-colors'
import { ElementContext, NO_MARKS, WhitespaceMode } from './element-context'
import { SourceRecorder } from './source-tree'
import { TableBuilder } from './table-builder'
import { getTextOffset } from './text-writer'
import { isRendered } from './visibility'

const TH = ELEMENTS.get('th')
const MAX_CACHED_CELLS = 64

/** The rendering of a cell that contains only words, which depends only on its attributes and on its row. */
interface PlainCell {
  textOffset: number
  isBold: boolean
  hasColor: boolean
}

export class GridBuilder implements ParserListener {
  /** Set when the table closes. */
  grid: Grid | undefined = undefined
  /** Whether the table has an explicit end tag. */
  hasEndTag = false

  /** The context of the innermost open element that has an effect. The root context represents the enclosing page. */
  private context = new ElementContext(undefined)
  /** `depth` counts the open elements; `hiddenDepth` counts those from the outermost unrendered one inward. */
  private depth = 0
  private hiddenDepth = 0
  private tableBuilder!: TableBuilder
  private colors: CellColors | undefined = undefined
  private readonly outerTables: { builder: TableBuilder; colors: CellColors | undefined }[] = []
  private cellCount = 0
  /** The rendering of the plain cells of the current row, and of earlier rows with the same `plainRowAttributes`. */
  private readonly plainCells = new Map<Attributes, PlainCell>()
  private plainRowAttributes: Attributes | undefined = undefined
  private readonly recorder: SourceRecorder | undefined

  constructor(private readonly settings: ReadSettings) {
    this.recorder = settings.sources && new SourceRecorder(settings.sources)
  }

  onStartTag(element: Element, attributes: Attributes, start: number, end: number): void {
    const { settings, context: parent } = this
    if (++this.depth > settings.limits.depth)
      throw createLimitError('depth', settings.limits, { offset: start })
    this.recorder?.openElement(element, attributes, start, end)
    if (this.hiddenDepth > 0) {
      this.hiddenDepth++
      return
    }
    const reader = this.depth > 1 && this.tableBuilder.isInContent ? this.tableBuilder.reader : undefined
    if (this.depth > 1 && !isRendered(element, attributes, parent, reader)) {
      this.hiddenDepth = 1
      return
    }
    if (!this.recorder && reader?.skipElement(element, attributes, parent, settings)) {
      parent.inertDepth++
      return
    }
    const context = parent.enterChild(element, attributes, settings)
    this.context = context
    this.recorder?.setContext(context)

    if (isContentRole(element.role)) {
      reader!.openElement(context, parent, attributes)
      context.initialWriteCount = reader!.writeCount
    } else {
      this.openTablePart(context, start)
      if (this.recorder) this.tableBuilder.reader.observeWrites(this.recorder.addWrite)
    }
  }

  get preservesLineBreaks(): boolean {
    return this.context.whitespaceMode !== WhitespaceMode.Collapsed
  }

  onText(text: string): void {
    this.recorder?.addText(text)
    if (this.hiddenDepth === 0 && this.tableBuilder.isInContent)
      this.tableBuilder.reader.addText(text, this.context)
  }

  onWhitespace(): void {
    if (this.hiddenDepth === 0) this.tableBuilder.reader.addWhitespace(this.context)
  }

  onWords(words: string): void {
    this.recorder?.addText(words)
    if (this.hiddenDepth === 0) this.tableBuilder.reader.addWords(words, this.context)
  }

  onPlainCell(element: Element, attributes: Attributes, words: string): boolean {
    const { settings, context: rowContext } = this
    const canUseFastPath = this.hiddenDepth === 0 && !this.recorder && this.depth < settings.limits.depth
    if (!canUseFastPath || this.cellCount === settings.limits.cells) return false
    const plainCell =
      (rowContext.attributes === this.plainRowAttributes && this.plainCells.get(attributes)) ||
      this.renderPlainCell(element, attributes)
    if (plainCell === undefined) return false
    this.cellCount++
    const { textOffset, isBold, hasColor } = plainCell
    const cell = this.tableBuilder.addCell(
      element === TH,
      attributes,
      words,
      textOffset,
      isBold && words !== '',
    )
    if (hasColor) this.recordColor(cell, attributes, rowContext)
    return true
  }

  /** Returns undefined unless the cell renders its words as they are. */
  private renderPlainCell(element: Element, attributes: Attributes): PlainCell | undefined {
    const { context: rowContext, plainCells } = this
    if (!isRendered(element, attributes, rowContext, undefined)) return undefined
    const context = rowContext.enterChild(element, attributes, this.settings)
    if (
      !context.hasPlainText ||
      context.marks !== NO_MARKS ||
      context.whitespaceMode !== WhitespaceMode.Collapsed
    )
      return undefined
    const isStale = rowContext.attributes !== this.plainRowAttributes || plainCells.size === MAX_CACHED_CELLS
    if (isStale && plainCells.size > 0) plainCells.clear()
    this.plainRowAttributes = rowContext.attributes
    const hasColor =
      (getBackgroundColor(attributes) ?? getBackgroundColor(rowContext.attributes)) !== undefined
    const plainCell = { textOffset: getTextOffset(context), isBold: context.isBold, hasColor }
    plainCells.set(attributes, plainCell)
    return plainCell
  }

  onEndTag(start: number, end: number): void {
    const { tableBuilder, context } = this
    this.depth--
    this.recorder?.closeElement(start, end)
    if (this.hiddenDepth > 0) {
      this.hiddenDepth--
      return
    }
    if (context.inertDepth > 0) {
      context.inertDepth--
      return
    }
    this.context = context.parent!
    const { role } = context.element
    if (isContentRole(role)) {
      tableBuilder.reader.closeElement(context)
    } else if (role === Role.Cell) {
      const boxAttributes = tableBuilder.reader.closeCell(context)
      const cell = tableBuilder.closeCell(context.element === TH, context.attributes)
      if (!context.isInvisible) this.recordColor(cell, boxAttributes ?? context.attributes, context.parent!)
      this.recorder?.setCell(cell)
    } else if (role === Role.RowGroup) {
      tableBuilder.closeRowGroup()
    } else if (role === Role.Caption) {
      tableBuilder.closeCaption()
    } else if (role === Role.Table) {
      this.closeTable()
      this.hasEndTag = end > start
    }
  }

  /** `attributes` are those of `cell`, or of a colored box that is its only content. */
  private recordColor(cell: GridCell, attributes: Attributes, rowContext: ElementContext): void {
    const ownColor = getBackgroundColor(attributes)
    const color = ownColor ?? getBackgroundColor(rowContext.attributes)
    if (color === undefined) return
    this.colors ??= new CellColors()
    this.colors.addCell(cell, color, ownColor === undefined ? undefined : attributes)
  }

  private openTablePart(context: ElementContext, start: number): void {
    const { tableBuilder } = this
    const { element } = context
    const { limits } = this.settings
    if (++this.cellCount > limits.cells) throw createLimitError('cells', limits, { offset: start })
    if (element.role === Role.Cell) {
      tableBuilder.openCell()
    } else if (element.role === Role.Row) {
      tableBuilder.openRow()
    } else if (element.role === Role.RowGroup) {
      this.plainRowAttributes = undefined
      tableBuilder.openRowGroup(element.name)
    } else if (element.role === Role.Caption) {
      tableBuilder.openCaption()
    } else {
      // A top-level table is read even if it is hidden, as in a tab or a pop-up.
      if (this.depth === 1) context.isInvisible = context.isOffScreen = false
      else this.outerTables.push({ builder: tableBuilder, colors: this.colors })
      this.colors = undefined
      this.tableBuilder = new TableBuilder(start)
    }
  }

  private closeTable(): void {
    const { tableBuilder, settings } = this
    const outerTable = this.outerTables.pop()
    this.plainRowAttributes = undefined
    const grid = tableBuilder.buildGrid(settings, outerTable !== undefined)
    this.colors?.writeColorNames(grid)
    this.recorder?.setGrid(grid)
    if (outerTable) {
      this.tableBuilder = outerTable.builder
      this.colors = outerTable.colors
      this.tableBuilder.reader.addTable(grid, this.context)
    } else {
      this.grid = grid
    }
  }
}
