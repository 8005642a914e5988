// Finds the source range of a table and of every table nested in it, in one pass with no recursion and no grids.
// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-incell

import { scanContentTag } from '../parser/content-tags'
import { type Element, isTablePart, Parsing } from '../parser/elements'
import { type Scanner, TokenType } from '../parser/scanner'

export interface TableOutline {
  start: number
  /** A table that is still open at the end of the source ends at the first table in its last cell, if any. */
  end: number
  hasEndTag: boolean
  /** The tables nested directly in this one. */
  children: TableOutline[]
}

interface OpenTable {
  outline: TableOutline
  /** The open cell or caption. */
  cell: Element | undefined
  /** The number of children before `cell`. */
  previousChildCount: number
}

/** Matches text and the common tags that cannot affect an outline, which the scanner would skip more slowly. */
const CELL_CONTENT =
  /(?:[^<]*<\/?(?:a|span|div|[bipu]|br|li|ul|img|sup|font|small|abbr)(?: [a-zA-Z\d:-]+="[^"]*"){0,30} ?\/?>){1,500}/y

/** Adds the table at `start` and its descendants to `outlines`, keyed by start offset. */
export function addTableOutlines(scanner: Scanner, start: number, outlines: Map<number, TableOutline>): void {
  const openTables: OpenTable[] = []
  let offset = start
  do {
    const token = scanContentTag(scanner, offset, CELL_CONTENT)
    if (token === TokenType.EndOfInput) break
    offset = scanner.end
    const { element } = scanner
    const table = openTables.at(-1)
    if (element.parsing !== Parsing.Table) {
      if (table && isTablePart(element.parsing)) updateOpenCell(table, element, token)
      continue
    }
    // A start tag outside every cell closes the current table.
    if (table && (token === TokenType.EndTag || !table.cell)) {
      table.outline.hasEndTag = token === TokenType.EndTag
      table.outline.end = table.outline.hasEndTag ? scanner.end : scanner.start
      openTables.pop()
      if (openTables.length === 0) return
    }
    if (token === TokenType.StartTag) {
      const outline: TableOutline = {
        start: scanner.start,
        end: scanner.length,
        hasEndTag: false,
        children: [],
      }
      outlines.set(outline.start, outline)
      openTables.at(-1)?.outline.children.push(outline)
      openTables.push({ outline, cell: undefined, previousChildCount: 0 })
    }
  } while (openTables.length > 0)

  for (const { outline, cell, previousChildCount } of openTables) {
    if (cell) outline.end = outline.children.splice(previousChildCount)[0]?.start ?? outline.end
  }
}

function updateOpenCell(table: OpenTable, element: Element, token: TokenType): void {
  const { parsing } = element
  if (token === TokenType.StartTag) {
    table.cell = parsing === Parsing.Cell || parsing === Parsing.Caption ? element : undefined
    table.previousChildCount = table.outline.children.length
  } else if (element === table.cell || parsing === Parsing.Row || parsing === Parsing.RowGroup) {
    table.cell = undefined
  }
}
