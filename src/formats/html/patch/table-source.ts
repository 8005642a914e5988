// Indexes the source tree of one table by the parts of its grid. Offsets are relative to the table's markup.

import type { Grid, GridCell } from '../../../model/grid'
import type { Value } from '../../../model/value'
import { Role } from '../parser/elements'
import { getChildElements, type SourceElement, type SourceTrees } from '../reader/source-tree'
import { DEFAULT_KINDS, joinTokens, keepMarks, tokenizeValue } from './tokens'

/** A cell, or the grid whose caption is meant. */
export type ContentKey = GridCell | Grid

export interface SourceContent {
  node: SourceElement
  /** The value with its links, bold and italic. */
  value: Value
}

export class TableSource {
  readonly contents = new Map<ContentKey, SourceContent>()

  /**
   * `grid` must have been read from `markup` with `links`, `emphasis` and `trees` as the setting `sources`. Its
   * values are reduced to those of the default options.
   */
  constructor(
    readonly markup: string,
    readonly grid: Grid,
    private readonly trees: SourceTrees,
  ) {
    const root = this.getTable(grid)
    const baseOffset = root.start
    const reduceValue = (value: Value): Value =>
      typeof value === 'string'
        ? value
        : joinTokens(tokenizeValue(value).map((token) => keepMarks(token, DEFAULT_KINDS)))
    const visitElement = (node: SourceElement): void => {
      node.start = Math.max(node.start - baseOffset, -1)
      node.contentStart = Math.max(node.contentStart - baseOffset, -1)
      node.contentEnd = Math.max(node.contentEnd - baseOffset, -1)
      node.end = Math.max(node.end - baseOffset, -1)
      const children = getChildElements(node)
      const { cell, grid: table } = node
      if (cell) {
        this.contents.set(cell, { node, value: cell.value })
        cell.value = reduceValue(cell.value)
      }
      const caption = table && children.find(({ role }) => role === Role.Caption)
      if (caption) {
        this.contents.set(table, { node: caption, value: table.caption ?? '' })
        table.caption &&= reduceValue(table.caption)
      }
      children.forEach(visitElement)
    }
    visitElement(root)
  }

  getTable(grid: Grid): SourceElement {
    return this.trees.get(grid.rows)!
  }

  getCell(cell: GridCell): SourceElement {
    return this.contents.get(cell)!.node
  }

  /** Returns the element of each row of `grid`. The first `thead` is rendered first, and the first `tfoot` last. */
  getRows(grid: Grid): SourceElement[] {
    const groups = getChildElements(this.getTable(grid)).filter(({ role }) => role === Role.RowGroup)
    const [head, foot] = ['thead', 'tfoot'].map((name) => groups.find(({ element }) => element.name === name))
    return [head, ...groups.filter((group) => group !== head && group !== foot), foot]
      .flatMap((group) => (group ? getChildElements(group) : []))
      .filter(({ role }) => role === Role.Row)
  }

  /** Whether the table at `node` is made of elements with ARIA roles. */
  isAria(node: SourceElement): boolean {
    return !/^<table[\s/>]/i.test(this.getStartTag(node))
  }

  getStartTag({ start, contentStart }: SourceElement): string {
    return start < 0 ? '' : this.markup.slice(start, contentStart)
  }

  getEndTag({ start, contentEnd, end }: SourceElement): string {
    return start < 0 ? '' : this.markup.slice(contentEnd, end)
  }

  getContent({ contentStart, contentEnd }: SourceElement): string {
    return contentStart < 0 ? '' : this.markup.slice(contentStart, contentEnd)
  }
}
