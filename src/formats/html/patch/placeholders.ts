// The placeholders of `editable`. Each run is written as a link whose target is its number in the table:
//
//   <img alt="Spain"> <a href="/m">Madrid</a> town      [Spain](1) [Madrid](2) town

import { cloneCell, createGrid, type Grid, type GridCell } from '../../../model/grid'
import { getParts, joinParts, type Mark, mapTables, type Value } from '../../../model/value'
import { isBlank } from '../../../model/value-text'
import { createView, listOriginCells } from '../../../transform/write-back/view'
import { getChildElements } from '../reader/source-tree'
import { readCellSource, type SourceToken } from './cell-source'
import { addKeyCells } from './key-cells'
import { createOwnMarkupReader } from './own-markup'
import { findRuns } from './runs'
import type { ContentKey, TableSource } from './table-source'
import { DEFAULT_KINDS, isWhitespace, joinTokens, keepMarks } from './tokens'

export interface EditableContent {
  value: Value
  /** The number of the first placeholder. The others follow it. */
  firstNumber: number
  count: number
  /** Whether the placeholder covers the whole cell or its first line, and only identifies its row or column. */
  isKey?: boolean
}

export type EditableContents = Map<ContentKey, EditableContent>

export const isPlaceholder = ({ href }: Mark): boolean => href !== undefined && /^[1-9]\d{0,8}$/.test(href)

/** Numbers the runs of a table and of the tables nested in it. A cell without runs has no entry. */
export function createPlaceholders(source: TableSource): EditableContents {
  const contents: EditableContents = new Map()
  let nextNumber = 1
  const keyCells = new Set<GridCell>()
  const reader = createOwnMarkupReader(source)
  const readTokens = (key: ContentKey, isKey: boolean): SourceToken[] => {
    const content = source.contents.get(key)
    if (!content || content.value === '' || (!isKey && getChildElements(content.node).length === 0)) return []
    const { tokens } = readCellSource(source.markup, content.node, content.value, true)
    return tokens.map((token) => keepMarks(token, DEFAULT_KINDS))
  }
  const visitContent = (key: ContentKey, isKey = false): void => {
    const tokens = readTokens(key, isKey)
    const runs = findRuns(tokens, DEFAULT_KINDS, true, isKey)
    const firstNumber = nextNumber
    for (const { start, end } of runs) {
      const mark: Mark = { kind: 'a', href: String(nextNumber++) }
      for (const token of tokens.slice(start, end)) token.marks = [mark, ...token.marks]
    }
    // Whitespace has a mark only if the words on both sides have it.
    tokens.forEach((token, index) => {
      if (
        isWhitespace(token) &&
        token.marks.length > 0 &&
        !isPlaceholder(token.marks[0]!) &&
        [index - 1, index + 1].some((other) => tokens[other]?.marks.some(isPlaceholder))
      )
        token.marks = []
    })
    if (runs.length > 0)
      contents.set(key, { value: joinTokens(tokens), firstNumber, count: runs.length, isKey })
    for (const { table } of tokens) if (table) visitTable(table)
  }
  const visitTable = (grid: Grid): void => {
    visitContent(grid)
    addKeyCells(
      grid,
      keyCells,
      reader,
      (cell, isKey) => findRuns(readTokens(cell, isKey), DEFAULT_KINDS, true, isKey).length > 0,
    )
    for (const row of grid.rows) for (const cell of row) visitContent(cell, keyCells.has(cell))
  }
  visitTable(source.grid)
  return contents
}

/** Returns `grid` as `shrink` shows it with `editable`. Tidying comes first, so placeholders do not change the shape. */
export function createEditableGrid(grid: Grid, contents: EditableContents, isTidied: boolean): Grid {
  const view = createView(grid, isTidied)
  const getValue = (key: ContentKey, value: Value): Value =>
    mapTables(contents.get(key)?.value ?? value, (table) => createEditableGrid(table, contents, isTidied))
  const convertCell = (cell: GridCell): GridCell => {
    const origin = isBlank(cell.value) ? undefined : view.getOrigin(cell)
    if (!origin) return cloneCell(cell, cell.value)
    const values = listOriginCells(origin).map((part) =>
      part === origin.cell ? getValue(part, part.value) : part.value,
    )
    return cloneCell(cell, joinParts(values.flatMap(getParts)))
  }
  const rows = view.grid.rows.map((row) => row.map(convertCell))
  return createGrid({ ...view.grid, rows, caption: grid.caption && getValue(grid, grid.caption) })
}
