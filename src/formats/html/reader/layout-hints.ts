// Collects the evidence for the layout classifier from the tags of one table.

import type { LayoutHints } from '../../../analysis/layout/index'
import { getAriaRole, hasTableRole } from '../parser/aria-tree'
import type { ScanCache } from '../parser/attribute-scanner'
import { Attribute, type Attributes } from '../parser/attributes'
import { scanContentTag } from '../parser/content-tags'
import { isTablePart, Parsing } from '../parser/elements'
import { Scanner, TokenType } from '../parser/scanner'
import { CELL_ROLES } from './aria-structure'

/** Bounds the cost for a large table, whose first cells are enough evidence. */
const MAX_SCANNED_CELLS = 200
const LAYOUT_ROLES = new Set(['presentation', 'none'])
/** The class names of Pygments, Rouge, GitHub, GitLab, Gitea, highlight.js and similar highlighters. */
const GUTTER_CLASS = /\b(?:linenos?|rouge-gutter|blob-num|hljs-ln-numbers|lines?-num(?:bers?)?)\b/
const WIDGETS = new Set(['img', 'input', 'button', 'select'])
const BLOCKS = new Set(['p', 'li', 'blockquote'])

export function hasGutterClass(attributes: Attributes): boolean {
  return GUTTER_CLASS.test(attributes.getValue(Attribute.Class) ?? '')
}

export function createHintScanner(source: string, cache: ScanCache): Scanner {
  return new Scanner(source, Attribute.Role | Attribute.Class | Attribute.Href, cache)
}

/** Reads the table from offset `start` to `end`, whose nested tables are emptied. */
export function readLayoutHints(scanner: Scanner, start: number, end: number): LayoutHints {
  scanner.scanToken(start)
  const hints: LayoutHints = {
    declaredKind: hasTableRole(scanner.attributes) ? 'data' : undefined,
    hasNestedTable: false,
    hasCode: false,
    hasGutterClass: false,
    hasMarkup: false,
    hasHeading: false,
    hasSection: false,
    widgetCellCount: 0,
    maxBlockCount: 0,
  }
  if (LAYOUT_ROLES.has(getAriaRole(scanner.attributes))) hints.declaredKind = 'layout'
  let cellCount = 0
  let cell = createCellState()
  while (cellCount <= MAX_SCANNED_CELLS && scanner.end < end) {
    const token = scanContentTag(scanner, scanner.end)
    if (token === TokenType.EndOfInput || scanner.start >= end) break
    if (token === TokenType.EndTag) continue
    const {
      element: { parsing, name },
      attributes,
    } = scanner
    if (parsing === Parsing.Cell) {
      if (++cellCount === 1) hints.hasGutterClass = hasGutterClass(attributes)
      // A grid widget gives its `table` the role `presentation`, and its cells their own roles.
      if (CELL_ROLES.has(getAriaRole(attributes))) hints.declaredKind = 'data'
      cell = createCellState()
    }
    if (isTablePart(parsing) || cellCount === 0) continue
    hints.hasMarkup = true
    if (parsing === Parsing.Table || hasTableRole(attributes)) {
      hints.hasNestedTable = true
    } else if (parsing === Parsing.Heading) {
      hints.hasHeading = cell.hasHeading = true
    } else if (name === 'pre' || name === 'code') {
      hints.hasCode = true
    } else if (WIDGETS.has(name) || (name === 'a' && attributes.mask & Attribute.Href)) {
      if (!cell.hasWidget) hints.widgetCellCount++
      cell.hasWidget = true
    } else if (name === 'br' || BLOCKS.has(name)) {
      hints.maxBlockCount = Math.max(hints.maxBlockCount, ++cell.blockCount)
      if (cell.hasHeading && name !== 'br') hints.hasSection = true
    }
  }
  return hints
}

function createCellState(): { hasHeading: boolean; hasWidget: boolean; blockCount: number } {
  return { hasHeading: false, hasWidget: false, blockCount: 0 }
}
