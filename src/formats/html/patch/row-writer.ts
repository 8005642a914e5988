// Converts the plan of a table to edits of its markup: rows and cells are kept, moved, copied or removed.

import type { Grid, GridCell } from '../../../model/grid'
import type { SourceLine } from '../../../transform/write-back/lines'
import type { PlannedRow, TablePlan } from '../../../transform/write-back/plan'
import type { PlannedCell } from '../../../transform/write-back/planned-cells'
import { applyTextEdits, type TextEdit } from '../../../util/text-edits'
import { getChildElements, type SourceElement } from '../reader/source-tree'
import { editSequence, type SequenceItem, type SourceRange } from './sequence'
import type { TableSource } from './table-source'
import { copyStartTag, readAttributes, setAttribute } from './tags'

/** Returns the edit that replaces `before`, which is at `offset`, with `after`. It leaves their common ends alone. */
export function createMinimalEdits(offset: number, before: string, after: string): TextEdit[] {
  if (before === after) return []
  const [oldParts, newParts] = [before, after].map(
    (html): string[] => html.match(/<[^<>]*>?|[^<]+/g) ?? [],
  ) as [string[], string[]]
  let [from, to, index] = [offset, offset + before.length, 0]
  for (; index < oldParts.length && oldParts[index] === newParts[index]; index++)
    from += oldParts[index]!.length
  while (oldParts.length > index && newParts.length > index && oldParts.at(-1) === newParts.at(-1)) {
    to -= oldParts.pop()!.length
    newParts.pop()
  }
  return [{ from, to, text: newParts.slice(index).join('') }]
}

export class RowWriter {
  private readonly table: SourceElement
  private readonly rowNodes: SourceElement[]
  private readonly isAria: boolean
  private changesRows = false

  /** `contents` has the new content of each copy and of each changed cell. */
  constructor(
    private readonly source: TableSource,
    private readonly grid: Grid,
    private readonly contents: Map<PlannedCell, string>,
  ) {
    this.table = source.getTable(grid)
    this.rowNodes = source.getRows(grid)
    this.isAria = source.isAria(this.table)
  }

  writePlan({ rows, columns, keepsShape }: TablePlan): TextEdit[] {
    if (keepsShape) return [...this.contents.keys()].flatMap((cell) => this.editCell(cell, false))
    const { source, rowNodes, table } = this
    this.changesRows = rows.some((row, y) => row.isCopy || row.sourceIndex !== y)
    const createItem = (row: PlannedRow, y: number): SequenceItem => {
      const node = rowNodes[row.sourceIndex]
      const range = node && getRowRange(node)
      const edits = row.isCopy ? [] : this.editRow(row, y, columns !== undefined)
      const getMarkup = (): string => {
        const startTag = node ? source.getStartTag(node) : ''
        if (!row.isCopy)
          return (
            (startTag ? '' : '<tr>') +
            applyTextEdits(source.markup.slice(range!.start, range!.end), edits, range!.start)
          )
        const cells = this.grid.rows[row.sourceIndex]?.map((cell) => source.getCell(cell)) ?? []
        const getSpace = (from = 0, to = 0): string =>
          /\s*$/.exec(source.markup.slice(Math.max(from, to - 200, 0), Math.max(to, 0)))![0]
        const indentation = getSpace(node?.contentStart, cells[0]?.start)
        const content = row.cells
          .map((cell) => indentation + this.serializeCell(cell, row.startsBody))
          .join('')
        return (
          copyStartTag(startTag || '<tr>') +
          content +
          getSpace(cells.at(-1)?.end, node?.contentEnd) +
          (node ? source.getEndTag(node) : '</tr>')
        )
      }
      return {
        rangeIndex: row.isCopy ? undefined : row.sourceIndex,
        edits,
        getMarkup,
        precedesNext: row.precedesNext,
      }
    }
    const items = rows.map(createItem)
    const edits: TextEdit[] = []
    // A row that follows the only row group, a `thead`, needs a `tbody`.
    const head = rowNodes.at(-1)?.parent
    const bodyStart =
      head?.element.name === 'thead' && !this.isAria
        ? rows.findLastIndex((row) => !row.startsBody) + 1
        : rows.length
    if (bodyStart < rows.length) {
      const text = `<tbody>${items
        .splice(bodyStart)
        .map((item) => item.getMarkup())
        .join('')}</tbody>`
      edits.push({ from: head!.end, to: head!.end, text })
    }
    const ranges = rowNodes.map(getRowRange)
    return [
      ...editSequence(source.markup, ranges, items, ranges[0]?.start ?? table.contentEnd),
      ...edits,
      ...(columns ? this.editColumns(columns) : []),
    ]
  }

  private editRow(row: PlannedRow, y: number, hasNewColumns: boolean): TextEdit[] {
    const { source } = this
    const oldCells = this.grid.rows[row.sourceIndex]!
    const node = this.rowNodes[row.sourceIndex]!
    const indexes = new Map<GridCell | undefined, number>(oldCells.map((cell, index) => [cell, index]))
    const items = row.cells.map((cell): SequenceItem => {
      const rangeIndex = cell.isCopy ? undefined : indexes.get(cell.source)
      const edits = rangeIndex === undefined ? [] : this.editCell(cell, hasNewColumns)
      return { rangeIndex, edits, getMarkup: () => this.serializeCell(cell, false) }
    })
    const ranges = oldCells.map((cell) => source.getCell(cell))
    const edits = editSequence(source.markup, ranges, items, getRowRange(node).contentEnd)
    const startTag = source.getStartTag(node)
    const rowIndex =
      this.isAria && y !== row.sourceIndex ? Number(readAttributes(startTag).get('aria-rowindex')) : 0
    return rowIndex > 0
      ? [
          ...createMinimalEdits(
            node.start,
            startTag,
            setAttribute(startTag, 'aria-rowindex', String(rowIndex + y - row.sourceIndex)),
          ),
          ...edits,
        ]
      : edits
  }

  private editCell(cell: PlannedCell, hasNewColumns: boolean): TextEdit[] {
    const node = this.source.getCell(cell.source!)
    const content = this.contents.get(cell)
    const oldTag = this.source.getStartTag(node)
    // Without `aria-colindex`, the cells of a row are numbered in order.
    const tag = this.setSpans(
      this.isAria && hasNewColumns ? setAttribute(oldTag, 'aria-colindex', false) : oldTag,
      cell,
    )
    return [
      ...createMinimalEdits(node.start, oldTag, tag),
      ...(content === undefined
        ? []
        : createMinimalEdits(node.contentStart, this.source.getContent(node), content)),
    ]
  }

  private serializeCell(cell: PlannedCell, isInBody: boolean): string {
    const { source } = this
    const node = cell.source && source.getCell(cell.source)
    let [startTag, endTag] = node ? [source.getStartTag(node), source.getEndTag(node)] : ['<td>', '</td>']
    if (isInBody && cell.source?.th) {
      startTag = this.isAria
        ? setAttribute(startTag, 'role', 'cell')
        : setAttribute(startTag.replace(/^<th/i, '<td'), 'scope', false)
      endTag = endTag.replace(/^<\/th/i, '</td')
    }
    startTag = cell.isCopy ? copyStartTag(startTag) : setAttribute(startTag, 'aria-colindex', false)
    return (
      this.setSpans(startTag, cell) +
      (this.contents.get(cell) ?? (cell.isCopy ? '' : source.getContent(node!))) +
      endTag
    )
  }

  private setSpans(startTag: string, cell: PlannedCell): string {
    let tag = startTag
    // The attribute is compared, because a rowspan that the end of its row group clamps would reach a new row.
    const attributes = cell.source && this.source.getCell(cell.source).attributes
    for (const name of ['rowspan', 'colspan'] as const) {
      const isUnchanged =
        cell[name] === (attributes?.[name] ?? 1) || (cell[name] === cell.source?.[name] && !this.changesRows)
      if (!isUnchanged)
        tag = setAttribute(tag, this.isAria ? `aria-${name}` : name, cell[name] > 1 && String(cell[name]))
    }
    return tag
  }

  /** Keeps the `col` elements in step with the columns, if they describe each column. */
  private editColumns(columns: SourceLine[]): TextEdit[] {
    const { source } = this
    // The fast parser emits no event for a `col`, so the tags are found in the source before the first row.
    const { contentStart } = this.table
    const firstRowStart = this.rowNodes.reduce(
      (start, node) => Math.min(start, getRowRange(node).start),
      this.table.end,
    )
    const matches = [...source.markup.slice(contentStart, firstRowStart).matchAll(/<col(?:[\s/][^<>]*)?>/gi)]
    const nodes = matches.map(({ 0: tag, index }) => ({
      start: contentStart + index,
      end: contentStart + index + tag.length,
    }))
    const tags = matches.map(([tag]) => tag)
    const nodeIndexes = tags.flatMap((tag, index) =>
      Array.from({ length: Math.min(Number(readAttributes(tag).get('span')) || 1, 1000) }, () => index),
    )
    if (nodeIndexes.length !== this.grid.width) return []
    const runs: { nodeIndex: number; span: number }[] = []
    for (const { sourceIndex } of columns) {
      const nodeIndex = nodeIndexes[sourceIndex]!
      if (runs.at(-1)?.nodeIndex === nodeIndex && readAttributes(tags[nodeIndex]!).has('span'))
        runs.at(-1)!.span++
      else runs.push({ nodeIndex, span: 1 })
    }
    const usedIndexes = new Set<number>()
    const items = runs.map(({ nodeIndex, span }): SequenceItem => {
      const isCopy = usedIndexes.has(nodeIndex)
      usedIndexes.add(nodeIndex)
      const oldTag = tags[nodeIndex]!
      const tag = readAttributes(oldTag).has('span') ? setAttribute(oldTag, 'span', String(span)) : oldTag
      const edits = createMinimalEdits(nodes[nodeIndex]!.start, oldTag, tag)
      return {
        rangeIndex: isCopy ? undefined : nodeIndex,
        edits,
        getMarkup: () => (isCopy ? copyStartTag(tag) : tag),
      }
    })
    return editSequence(source.markup, nodes, items, 0)
  }
}

/** A row whose start tag is omitted has the range of its cells. */
function getRowRange(node: SourceElement): SourceRange & { contentEnd: number } {
  const cells = node.start < 0 ? getChildElements(node) : []
  const end = cells.at(-1)?.end
  return { start: cells[0]?.start ?? node.start, contentEnd: end ?? node.contentEnd, end: end ?? node.end }
}
