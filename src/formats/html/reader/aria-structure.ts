// Finds the rows and cells of an ARIA table in its tree, and the content that is in no cell.
// https://www.w3.org/TR/wai-aria-1.2/#table

import { MAX_COLSPAN } from '../../../model/grid'
import { type ElementNode, isAriaTable, type TreeNode } from '../parser/aria-tree'
import { Attribute } from '../parser/attributes'
import { Parsing, Role } from '../parser/elements'
import type { FallbackResult } from '../parser/parse5-fallback'
import { Display } from '../parser/style'

export interface AriaRow {
  node: ElementNode
  /** The nearest ancestor with the role `rowgroup`, or the table. */
  group: ElementNode
  cells: ElementNode[]
}

export interface AriaStructure {
  rows: AriaRow[]
  captions: ElementNode[]
  /** Runs of sibling nodes that are rendered but are in no cell or caption, in source order. */
  otherContent: TreeNode[][]
}

export const CELL_ROLES = new Set(['cell', 'gridcell', 'columnheader', 'rowheader'])

/**
 * Returns undefined if `table` has no cells, or has another table outside its cells. Grid widgets put their role on a
 * wrapper around `table` elements.
 */
export function findAriaStructure(table: ElementNode): AriaStructure | undefined {
  const structure: AriaStructure = { rows: [], captions: [], otherContent: [] }
  const { rows, captions, otherContent } = structure
  let partCount = 0
  let hasOtherTable = false

  const visitChildren = (parent: ElementNode, group: ElementNode, row: AriaRow | undefined): void => {
    let run: TreeNode[] = []
    for (const node of parent.children) {
      const runIndex = otherContent.length
      const previousPartCount = partCount
      if ('element' in node) visitElement(node, group, row)
      if (partCount === previousPartCount) {
        // The node replaces the runs of its descendants.
        const isRendered = otherContent.splice(runIndex).length > 0 || isRenderedLeaf(node)
        if (run.length === 0 && isRendered) otherContent.push(run)
        if (run.length > 0 || isRendered) run.push(node)
      } else if (run.length > 0) run = []
    }
  }

  const visitElement = (node: ElementNode, group: ElementNode, row: AriaRow | undefined): void => {
    const { element, attributes, role } = node
    if (isHidden(node)) return
    if (row && CELL_ROLES.has(role)) {
      partCount++
      row.cells.push(node)
    } else if (element.parsing === Parsing.Table || isAriaTable(element, attributes)) {
      hasOtherTable = true
    } else if (role === 'caption') {
      partCount++
      captions.push(node)
    } else if (role === 'row') {
      partCount++
      visitRow({ node, group, cells: [] })
    } else {
      visitChildren(node, role === 'rowgroup' ? node : group, row)
    }
  }

  const visitRow = (row: AriaRow): void => {
    const [runIndex, previousPartCount] = [otherContent.length, partCount]
    rows.push(row)
    visitChildren(row.node, row.group, row)
    if (partCount > previousPartCount) return
    // Authors often omit the cell roles. The cells are then the children, or the row itself if it has text.
    otherContent.length = runIndex
    const { children } = row.node
    row.cells = children.some((node) => 'text' in node && isRenderedLeaf(node))
      ? [row.node]
      : children.filter((node): node is ElementNode => 'element' in node && !isHidden(node))
  }

  visitChildren(table, table, undefined)
  if (hasOtherTable || !rows.some(({ cells }) => cells.length > 0)) return undefined
  structure.rows = orderRows(rows.filter(({ cells }) => cells.length > 0))
  return structure
}

/**
 * Returns the end offset of `table`, and the markup that is in none of its cells. A table with no end tag ends with
 * its last row, because its extent in a browser depends on its ancestors.
 */
export function getAriaExtent(
  source: string,
  table: ElementNode,
  { rows, captions, otherContent }: AriaStructure,
): FallbackResult {
  const end =
    table.end > table.contentEnd
      ? table.end
      : [...captions, ...rows.flatMap(({ node, cells }) => [node, ...cells])].reduce(
          (offset, node) => Math.max(offset, node.end),
          0,
        )
  const fosterParentedHtml = otherContent
    .filter(([first]) => first!.start < end)
    .map((run) => `<div>${source.slice(run[0]!.start, run.at(-1)!.end).trim()}</div>`)
    .join('')
  return { end, fosterParentedHtml }
}

function isHidden({ element, attributes: { mask, style } }: ElementNode): boolean {
  if (element.role === Role.Hidden || style.display === Display.None) return true
  return (mask & Attribute.Hidden) !== 0 && style.display === Display.Unset
}

function isRenderedLeaf(node: TreeNode): boolean {
  if ('text' in node) return node.text.trim() !== ''
  return (node.element.role === Role.Image || node.element.role === Role.Input) && !isHidden(node)
}

/** Returns the value of an attribute such as `aria-rowindex`, or 0 if it is absent or not a positive integer. */
export function getPositiveInteger({ attributes }: ElementNode, name: string): number {
  const value = Number(attributes.getValueByName(name))
  return Number.isInteger(value) && value > 0 ? value : 0
}

/** Returns the one-based `aria-colindex` of each cell, or undefined unless every cell has a valid one. */
export function getColumnIndexes(cells: ElementNode[]): Map<ElementNode, number> | undefined {
  const indexes = new Map<ElementNode, number>()
  for (const cell of cells) {
    const index = getPositiveInteger(cell, 'aria-colindex')
    if (index === 0 || index > MAX_COLSPAN) return undefined
    indexes.set(cell, index)
  }
  return indexes
}

/**
 * A virtualized grid has its rows in any source order, and splits a row with pinned columns into several elements.
 * Both apply only if `aria-rowindex` and `aria-colindex` give every cell its own position.
 */
function orderRows(rows: AriaRow[]): AriaRow[] {
  const rowsByIndex = Map.groupBy(rows, ({ node }) => getPositiveInteger(node, 'aria-rowindex'))
  if (rowsByIndex.has(0)) return rows
  const orderedRows: AriaRow[] = []
  for (const [, parts] of [...rowsByIndex].sort(([a], [b]) => a - b)) {
    const cells = parts.flatMap((part) => part.cells)
    if (parts.length > 1 && new Set(getColumnIndexes(cells)?.values()).size < cells.length) return rows
    orderedRows.push({ ...parts[0]!, cells })
  }
  return orderedRows
}
