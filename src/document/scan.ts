// Finds the data tables and blocks of a document, in order. Every document function builds on this scan.

import type { ReadSettings } from '../formats/html/options'
import { isAriaTable } from '../formats/html/parser/aria-tree'
import { ScanCache } from '../formats/html/parser/attribute-scanner'
import { Attribute } from '../formats/html/parser/attributes'
import { ELEMENTS, Parsing } from '../formats/html/parser/elements'
import { Scanner } from '../formats/html/parser/scanner'
import { seekNextContentTag, TableReader } from '../formats/html/reader/table-reader'
import { type BlockMatch, readPreBlock } from './block'
import { DataTableReader } from './data-tables'
import { MarkdownScanner } from './markdown-scanner'
import { type DocumentMatch, isTableMatch, type TableMatch } from './matches'
import { type DetectedSyntax, detectSyntax } from './syntax'

const PRE = ELEMENTS.get('pre')

/**
 * Reads each table only when it is requested, so a caller that drops it needs memory for one table. If `settings` is
 * undefined, tables are not parsed, and blocks inside a table are also returned.
 */
export function iterateMatches(
  document: string,
  settings: ReadSettings | undefined,
  syntax = detectSyntax(document),
): Generator<DocumentMatch> {
  return syntax === 'html'
    ? scanHtml(document, settings)
    : new MarkdownScanner(document, settings, syntax === 'markdown').scan()
}

export function findTablesAndBlocks(
  document: string,
  settings: ReadSettings | undefined,
  syntax?: DetectedSyntax,
): DocumentMatch[] {
  return [...iterateMatches(document, settings, syntax)]
}

export function findTables(document: string, settings: ReadSettings, syntax?: DetectedSyntax): TableMatch[] {
  return findTablesAndBlocks(document, settings, syntax).filter(isTableMatch)
}

export function findBlocks(document: string, syntax?: DetectedSyntax): BlockMatch[] {
  return findTablesAndBlocks(document, undefined, syntax) as BlockMatch[]
}

function* scanHtml(document: string, settings: ReadSettings | undefined): Generator<DocumentMatch> {
  const scanCache = new ScanCache()
  const reader = settings && new DataTableReader(new TableReader(document, settings, scanCache))
  const scanner = new Scanner(document, Attribute.Role, scanCache)
  for (let offset = 0; seekNextContentTag(scanner, offset);) {
    let match: DocumentMatch | undefined
    if (
      reader &&
      (scanner.element.parsing === Parsing.Table || isAriaTable(scanner.element, scanner.attributes))
    ) {
      match = reader.readDataTableAt(scanner.start)
    } else if (scanner.element === PRE) {
      match = readPreBlock(document, scanner.start)
    }
    if (match) yield match
    offset = (match ?? scanner).end
  }
}
