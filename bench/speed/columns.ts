// Checks whether a converter keeps every cell in its column. Each cell's text is first replaced by a unique
// label, so that the cell can be located in any output and only span handling is tested.

import { defaultTreeAdapter, serializeOuter } from 'parse5'
import {
  type Element,
  getAttribute,
  getRenderedChildren,
  getVisibleText,
  parseTable,
} from '../lib/visible-text'

interface PositionedCell {
  element: Element
  /** The cell covers the grid columns from `x` to `endX`, exclusive. */
  x: number
  endX: number
  rowspan: number
}

export interface LabelledTable {
  html: string
  cells: Map<string, PositionedCell>
}

/** A label and the column range in which it occurs in an output. */
type LabelOccurrence = [label: string, x: number, endX: number]

const LABEL_PATTERN = /Q\d+Z/g
const filterChildren = (parent: Element, pattern: RegExp) =>
  getRenderedChildren(parent).filter(({ tagName }) => pattern.test(tagName))

/** Implements the HTML table model independently of src/model, so that tablefold is not its own oracle. */
function positionCells(table: Element): PositionedCell[] {
  return filterChildren(table, /^t(head|body|foot)$/).flatMap((group) => {
    const rows = filterChildren(group, /^tr$/)
    const rowspanEnds: number[] = []
    return rows.flatMap((row, y) => {
      let x = 0
      return filterChildren(row, /^t[hd]$/).map((element) => {
        const parseSpan = (name: string) => Number.parseInt(getAttribute(element, name) ?? '', 10)
        const rowspan = Math.min(
          parseSpan('rowspan') === 0 ? Infinity : Math.max(parseSpan('rowspan') || 1, 1),
          rows.length - y,
        )
        const colspan = Math.min(Math.max(parseSpan('colspan') || 1, 1), 1000)
        while ((rowspanEnds[x] ?? 0) > y) x++
        const cell = { element, x, endX: x + colspan, rowspan }
        for (; x < cell.endX; x++) rowspanEnds[x] = Math.max(rowspanEnds[x] ?? 0, y + rowspan)
        return cell
      })
    })
  })
}

/**
 * Replaces cell texts with labels and removes hidden content. Returns undefined if no cell spans two rows.
 */
export function labelCells(html: string): LabelledTable | undefined {
  const table = parseTable(html)
  const positionedCells = positionCells(table)
  if (!positionedCells.some(({ rowspan }) => rowspan > 1)) return undefined
  const blankFlags = positionedCells.map(({ element }) => getVisibleText(element) === '')
  const removeContent = (element: Element): void => {
    element.childNodes = filterChildren(element, /^t(head|body|foot|r|h|d)$/)
    for (const child of getRenderedChildren(element)) removeContent(child)
  }
  removeContent(table)
  const cells = new Map<string, PositionedCell>()
  for (const [index, cell] of positionedCells.entries()) {
    if (blankFlags[index]) continue
    defaultTreeAdapter.insertText(cell.element, `Q${index}Z`)
    cells.set(`Q${index}Z`, cell)
  }
  return { html: serializeOuter(table), cells }
}

const findLabels = (text: string, x: number, endX = x + 1): LabelOccurrence[] =>
  (text.match(LABEL_PATTERN) ?? []).map((label) => [label, x, endX])

function findOccurrences(
  output: string | Record<string, string>[][],
  { cells }: LabelledTable,
): LabelOccurrence[] {
  if (typeof output !== 'string') {
    // A record's key is a column index, or the label of the value's header cell.
    return output.flat().flatMap((record) =>
      Object.entries(record).flatMap(([key, text]) => {
        const headerCell = cells.get(key.match(LABEL_PATTERN)?.[0] ?? '')
        return headerCell
          ? findLabels(`${key} ${text}`, headerCell.x, headerCell.endX)
          : findLabels(text, Number(key))
      }),
    )
  }
  if (isHtml(output))
    return positionCells(parseTable(output)).flatMap(({ element, x }) =>
      findLabels(getVisibleText(element), x),
    )
  return output.split('\n').flatMap((line) =>
    line
      .replace(/^\s*\|/, '')
      .split('|')
      .flatMap((field, x) => findLabels(field, x)),
  )
}

export const isHtml = (output: unknown): boolean => typeof output === 'string' && output.includes('<table')

/**
 * Returns whether `output` (Markdown, HTML or records) has each cell in one of the columns that it covers.
 */
export function preservesColumns(table: LabelledTable, output: string | Record<string, string>[][]): boolean {
  const correctLabels = new Set<string>()
  for (const [label, startX, endX] of findOccurrences(output, table)) {
    const cell = table.cells.get(label)!
    if (startX < cell.endX && endX > cell.x) correctLabels.add(label)
  }
  return correctLabels.size === table.cells.size
}
