// Emits an ARIA table as the parser events of the equivalent HTML table, with the offsets of its own elements.

import { createCell, type GridCell, RowspanTracker } from '../../../model/grid'
import type { Limits } from '../../../util/limits'
import { type ElementNode, isAriaTable, type TreeNode } from '../parser/aria-tree'
import { type Attributes, createAttributes, NO_ATTRIBUTES } from '../parser/attributes'
import { ELEMENTS, type Element, isTablePart, Parsing } from '../parser/elements'
import type { ParserListener } from '../parser/events'
import {
  type AriaRow,
  type AriaStructure,
  findAriaStructure,
  getColumnIndexes,
  getPositiveInteger,
} from './aria-structure'

/** The offset of an element that is not in the source. */
const IMPLIED_OFFSET = -1
/** The indentation of each `aria-level` in a tree grid, in pixels. */
const LEVEL_WIDTH = 16

const getElement = (name: string): Element => ELEMENTS.get(name)!
const [TABLE, CAPTION, DIV] = [getElement('table'), getElement('caption'), getElement('div')]
const [THEAD, TBODY] = [getElement('thead'), getElement('tbody')]
const [TR, TH, TD] = [getElement('tr'), getElement('th'), getElement('td')]

export class AriaTableEmitter {
  constructor(
    private readonly listener: ParserListener,
    private readonly limits: Limits,
  ) {}

  /** The caller is responsible for `otherContent`. */
  emitTable(table: ElementNode, { rows, captions }: AriaStructure): void {
    const { listener } = this
    listener.onStartTag(TABLE, table.attributes, table.start, table.contentStart)
    for (const caption of captions) this.emitElement(caption, CAPTION)
    const headerRowCount = countColumnHeaderRows(rows)
    const cells = rows.flatMap((row) => row.cells)
    const columnIndexes = getColumnIndexes(cells)
    const firstIndex = columnIndexes?.values().reduce((a, b) => Math.min(a, b)) ?? 1
    let rowspans = new RowspanTracker(this.limits)
    rows.forEach((row, y) => {
      if (y === 0 || y === headerRowCount || (y > headerRowCount && row.group !== rows[y - 1]!.group)) {
        if (y > 0) this.closeImplied()
        this.openImplied(y < headerRowCount ? THEAD : TBODY)
        rowspans = new RowspanTracker(this.limits)
      }
      const spanningCells = this.emitRow(row, y, columnIndexes, firstIndex, rowspans.cellsFromAbove)
      if (columnIndexes) rowspans.advance(spanningCells, y)
    })
    this.closeImplied()
    listener.onEndTag(table.contentEnd, table.end)
  }

  /** Fills each gap in `aria-colindex` that `cellsFromAbove` do not cover. Returns the row's cells with a rowspan. */
  private emitRow(
    { node, cells }: AriaRow,
    y: number,
    columnIndexes: Map<ElementNode, number> | undefined,
    firstIndex: number,
    cellsFromAbove: readonly GridCell[],
  ): GridCell[] {
    this.listener.onStartTag(TR, node.attributes, node.start, node.contentStart)
    const level = getPositiveInteger(node, 'aria-level')
    const spanningCells: GridCell[] = []
    let nextIndex = firstIndex
    let aboveIndex = 0
    if (columnIndexes) cells.sort((a, b) => columnIndexes.get(a)! - columnIndexes.get(b)!)
    for (const cell of cells) {
      for (; ; nextIndex++) {
        for (
          let above = cellsFromAbove[aboveIndex];
          above && above.x <= nextIndex;
          above = cellsFromAbove[++aboveIndex]
        )
          nextIndex = Math.max(nextIndex, above.x + above.colspan)
        if (nextIndex >= (columnIndexes?.get(cell) ?? 0)) break
        this.openImplied(TD)
        this.closeImplied()
      }
      let { attributes } = cell
      const { rowspan, colspan } = getSpans(cell)
      if (rowspan !== attributes.rowspan || colspan !== attributes.colspan)
        attributes = override(attributes, { rowspan, colspan })
      if (level > 1 && cell === cells[0])
        attributes = override(attributes, {
          style: override(attributes.style, {
            paddingLeft: attributes.style.paddingLeft + (level - 1) * LEVEL_WIDTH,
          }),
        })
      this.emitElement(cell, cell.role.endsWith('header') ? TH : TD, attributes)
      if (rowspan > 1) spanningCells.push({ ...createCell('', false, rowspan, colspan), x: nextIndex, y })
      nextIndex += colspan
    }
    this.listener.onEndTag(node.contentEnd, node.end)
    return spanningCells
  }

  private emitElement(node: ElementNode, element = node.element, attributes = node.attributes): void {
    this.listener.onStartTag(element, attributes, node.start, node.contentStart)
    for (const child of node.children) this.emitContent(child)
    this.listener.onEndTag(node.contentEnd, node.end)
  }

  /** The content of a nested table that is in none of its cells precedes that table. */
  private emitContent(node: TreeNode): void {
    if ('text' in node) {
      this.listener.onText(node.text)
      return
    }
    const structure = isAriaTable(node.element, node.attributes) ? findAriaStructure(node) : undefined
    const otherContent =
      node.element.parsing === Parsing.Table ? [removeMisplacedNodes(node)] : structure?.otherContent
    for (const run of otherContent ?? []) {
      this.openImplied(DIV)
      for (const sibling of run) this.emitContent(sibling)
      this.closeImplied()
    }
    if (structure) this.emitTable(node, structure)
    else this.emitElement(node)
  }

  private openImplied(element: Element): void {
    this.listener.onStartTag(element, NO_ATTRIBUTES, IMPLIED_OFFSET, IMPLIED_OFFSET)
  }

  private closeImplied(): void {
    this.listener.onEndTag(IMPLIED_OFFSET, IMPLIED_OFFSET)
  }
}

/** Parsed attributes and styles are shared between elements, so they are never mutated. */
function override<T extends object>(base: T, properties: Partial<T>): T {
  return Object.assign(Object.create(base), properties)
}

function getSpans({ attributes }: ElementNode): Pick<Attributes, 'rowspan' | 'colspan'> {
  const spans = new Map<string, string>()
  for (const name of ['rowspan', 'colspan']) {
    const value = attributes.getValueByName(`aria-${name}`)
    if (value) spans.set(name, value)
  }
  return spans.size > 0 ? createAttributes(spans) : NO_ATTRIBUTES
}

/** Counts the leading rows of column headers. Returns 0 if one spans into the body, since `thead` would clamp it. */
function countColumnHeaderRows(rows: AriaRow[]): number {
  const isHeaderRow = ({ cells }: AriaRow): boolean =>
    cells.some(({ role }) => role === 'columnheader') &&
    cells.slice(1).every(({ role }) => role === 'columnheader')
  const firstBodyIndex = rows.findIndex((row) => !isHeaderRow(row))
  if (firstBodyIndex < 0) return rows.length
  const spansIntoBody = rows
    .slice(0, firstBodyIndex)
    .some(({ cells }, y) => cells.some((cell) => y + getSpans(cell).rowspan > firstBodyIndex))
  return spansIntoBody ? 0 : firstBodyIndex
}

/** Removes and returns the nodes of a `table` element that are outside its cells and captions. */
function removeMisplacedNodes(parent: ElementNode): TreeNode[] {
  const isPart = (node: TreeNode): node is ElementNode =>
    'element' in node && isTablePart(node.element.parsing)
  const misplacedNodes = parent.children.flatMap((node) => {
    if (!isPart(node)) return [node]
    const { parsing } = node.element
    return parsing === Parsing.Cell || parsing === Parsing.Caption ? [] : removeMisplacedNodes(node)
  })
  parent.children = parent.children.filter(isPart)
  return misplacedNodes
}
