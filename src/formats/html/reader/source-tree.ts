// Records the element tree of a table, with source offsets and the text that each node contributed to its cell.
// It observes the reader and knows none of its rules. Only write-back uses it.

import type { Grid, GridCell } from '../../../model/grid'
import type { Mark } from '../../../model/value'
import { GENERATED_ELEMENT } from '../css/generated-content'
import type { Attributes } from '../parser/attributes'
import { type Element, Role } from '../parser/elements'
import { type ElementContext, WhitespaceMode } from './element-context'

export interface SourceText {
  parent: SourceElement
  /** The text, with its character references decoded. */
  text: string
}

export interface SourceElement {
  parent: SourceElement | undefined
  children: (SourceElement | SourceText)[]
  element: Element
  attributes: Attributes
  /** The offsets of the start tag and the end tag. A tag that the source omits is empty or has offset -1. */
  start: number
  contentStart: number
  contentEnd: number
  end: number
  /** The role after any override by `display`. `Role.Hidden` if the element is not rendered. */
  role: Role
  /** The marks in force in the content. */
  marks: readonly Mark[]
  isPreformatted: boolean
  /** The text written to the enclosing cell or caption, in order. A cell shares this array with its descendants. */
  writes: SourceWrite[]
  /** The grid of a table element. */
  grid?: Grid
  /** The grid cell of a cell element. */
  cell?: GridCell
}

export interface SourceWrite {
  node: SourceElement | SourceText
  text: string
}

/** The table element of each grid that was read, keyed by `grid.rows`, which shallow copies of a grid share. */
export type SourceTrees = Map<Grid['rows'], SourceElement>

export class SourceRecorder {
  private openNode: SourceElement | undefined = undefined
  /** The node of the latest event, to which written text is attributed. */
  private lastNode!: SourceElement | SourceText

  constructor(private readonly trees: SourceTrees) {}

  openElement(element: Element, attributes: Attributes, start: number, contentStart: number): void {
    const parent = this.openNode
    const isContent = element.role === Role.Cell || element.role === Role.Caption
    this.lastNode = this.openNode = {
      parent,
      children: [],
      element,
      attributes,
      start: element === GENERATED_ELEMENT ? -1 : start,
      contentStart,
      contentEnd: contentStart,
      end: contentStart,
      role: Role.Hidden,
      marks: [],
      isPreformatted: false,
      writes: isContent || !parent ? [] : parent.writes,
    }
    parent?.children.push(this.openNode)
  }

  /** Marks the element that was just opened as rendered. */
  setContext({ role, marks, whitespaceMode }: ElementContext): void {
    const node = this.openNode!
    node.role = role
    node.marks = marks
    node.isPreformatted = whitespaceMode === WhitespaceMode.Preformatted
  }

  addText(text: string): void {
    const parent = this.openNode!
    // Generated text has no source, so it is attributed to its element.
    if (parent.element === GENERATED_ELEMENT) return
    this.lastNode = { parent, text }
    parent.children.push(this.lastNode)
  }

  readonly addWrite = (text: string): void => {
    const node = this.lastNode
    const { writes } = 'text' in node ? node.parent : node
    writes.push({ node, text })
  }

  closeElement(contentEnd: number, end: number): void {
    const node = this.openNode!
    node.contentEnd = contentEnd
    node.end = end
    this.lastNode = node
    this.openNode = node.parent
  }

  /** Associates `cell` with the element that was just closed. */
  setCell(cell: GridCell): void {
    ;(this.lastNode as SourceElement).cell = cell
  }

  /** Associates `grid` with the element that was just closed. */
  setGrid(grid: Grid): void {
    const node = this.lastNode as SourceElement
    node.grid = grid
    this.trees.set(grid.rows, node)
  }
}

export function getChildElements({ children }: SourceElement): SourceElement[] {
  return children.filter((child) => 'children' in child)
}
