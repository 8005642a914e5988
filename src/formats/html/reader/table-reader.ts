// Reads the top-level tables of one document with the fast parser, or with the parse5 fallback if a table needs
// error recovery.

import type { Grid } from '../../../model/grid'
import { TablefoldError } from '../../../util/error'
import { type DocumentStyles, getDocumentStyles } from '../css/document-styles'
import type { ReadSettings } from '../options'
import { addAriaTrees, type ElementNode, isAriaTable } from '../parser/aria-tree'
import { ScanCache } from '../parser/attribute-scanner'
import { Attribute } from '../parser/attributes'
import { scanContentTag } from '../parser/content-tags'
import { Parsing } from '../parser/elements'
import { FastTableParser, NEEDS_FALLBACK } from '../parser/fast-parser'
import { type FallbackResult, parseWithParse5 } from '../parser/parse5-fallback'
import { Scanner, TokenType } from '../parser/scanner'
import { findAriaStructure, getAriaExtent } from './aria-structure'
import { AriaTableEmitter } from './aria-table'
import { GridBuilder } from './grid-builder'

export interface TableReadResult extends FallbackResult {
  start: number
  grid: Grid
  /** Whether the table has an explicit end tag. */
  hasEndTag: boolean
}

export class TableReader {
  private readonly fastParser: FastTableParser
  private readonly styles: DocumentStyles | undefined
  private ariaTrees: Map<number, ElementNode> | undefined = undefined

  constructor(
    readonly source: string,
    readonly settings: ReadSettings,
    readonly scanCache = new ScanCache(),
  ) {
    this.styles = getDocumentStyles(source, settings)
    this.fastParser = this.createFastParser(source)
  }

  /**
   * Reads the table whose start tag is at `start`, and ignores the source after `end`. Calls must be in ascending
   * order of `start`.
   */
  readTableAt(start: number, end = this.source.length): TableReadResult {
    return this.recordEnd(this.readWithFastParser(start, end) ?? this.readWithParse5(start, end))
  }

  /** `readTableAt` that stops and returns undefined at a nested table, or at markup that needs error recovery. */
  readFlatTableAt(start: number, end: number): TableReadResult | undefined {
    const table = this.readWithFastParser(start, end, false)
    return table && this.recordEnd(table)
  }

  private recordEnd(table: TableReadResult): TableReadResult {
    if (table.hasEndTag) this.styles?.setTableEnd(table.start, table.end)
    return table
  }

  readWithFastParser(
    start: number,
    sourceEnd = this.source.length,
    allowsNesting = true,
  ): TableReadResult | undefined {
    const builder = new GridBuilder(this.settings)
    const parser =
      sourceEnd === this.source.length
        ? this.fastParser
        : this.createFastParser(this.source.slice(0, sourceEnd))
    const end = parser.parseTable(start, this.styles?.createCascade(builder, start) ?? builder, allowsNesting)
    return end === NEEDS_FALLBACK
      ? undefined
      : { start, end, fosterParentedHtml: '', grid: builder.grid!, hasEndTag: builder.hasEndTag }
  }

  private createFastParser(source: string): FastTableParser {
    return new FastTableParser(source, this.settings.links, this.styles?.attributeMask, this.scanCache)
  }

  readWithParse5(start: number, sourceEnd = this.source.length): TableReadResult {
    const builder = new GridBuilder(this.settings)
    const { end, fosterParentedHtml } = parseWithParse5(
      this.source.slice(0, sourceEnd),
      start,
      this.styles?.createCascade(builder, start) ?? builder,
      this.settings.limits,
    )
    return { start, end, fosterParentedHtml, grid: builder.grid!, hasEndTag: builder.hasEndTag }
  }

  /** Reads the ARIA table whose start tag is at `start`. Returns undefined if it has no cells of its own. */
  readAriaTableAt(start: number, sourceEnd = this.source.length): TableReadResult | undefined {
    this.ariaTrees ??= new Map()
    if (!this.ariaTrees.has(start))
      addAriaTrees(this.source.slice(0, sourceEnd), start, this.ariaTrees, this.styles)
    const table = this.ariaTrees.get(start)
    const structure = table && findAriaStructure(table)
    this.ariaTrees.delete(start)
    if (!structure) return undefined
    const builder = new GridBuilder(this.settings)
    const { end, fosterParentedHtml } = getAriaExtent(this.source, table, structure)
    new AriaTableEmitter(builder, this.settings.limits).emitTable(
      { ...table, contentEnd: Math.min(table.contentEnd, end), end },
      structure,
    )
    return { start, end, fosterParentedHtml, grid: builder.grid!, hasEndTag: builder.hasEndTag }
  }

  /** Scans the source as HTML for top-level tables. Calls `readTable` with the offset of each `table` element. */
  readTables(readTable = (start: number): TableReadResult => this.readTableAt(start)): TableReadResult[] {
    const scanner = new Scanner(this.source, Attribute.Role, this.scanCache)
    const tables: TableReadResult[] = []
    for (let offset = 0; seekNextContentTag(scanner, offset); offset = scanner.end) {
      const { element, attributes, start } = scanner
      const table =
        element.parsing === Parsing.Table
          ? readTable(start)
          : isAriaTable(element, attributes) && this.readAriaTableAt(start)
      if (!table) continue
      tables.push(table)
      scanner.end = table.end
    }
    return tables
  }
}

/**
 * Reads the only table of `html`, or throws `NO_TABLE` or `SEVERAL_TABLES`. `name` identifies `html` in the
 * message.
 */
export function readSingleTable(html: string, settings: ReadSettings, name: string): TableReadResult {
  const [table, secondTable, ...otherTables] = new TableReader(html, settings).readTables()
  if (!table) {
    const hint = /<t[rdh][\s>]/i.test(html)
      ? 'Wrap the rows and cells in a <table> element.'
      : 'Pass HTML markup, not a file path or URL.'
    throw new TablefoldError(
      'NO_TABLE',
      html === '' ? `${name} is empty.` : `${name} has no <table> element. ${hint}`,
    )
  }
  if (secondTable) {
    const hint = 'Use compressAll to read all of them, or shrink and expand to process the whole document.'
    const message = `${name} has ${otherTables.length + 2} tables where one is expected. ${hint}`
    throw new TablefoldError('SEVERAL_TABLES', message, { position: { offset: secondTable.start } })
  }
  return table
}

/**
 * Matches text and irrelevant tags in the most common syntax, which a regular expression skips much faster than
 * the scanner.
 */
const SKIPPABLE_MARKUP =
  /(?:[^<]*<\/?(?!t(?:able|e|itle)|s(?:cript|tyle)|p(?:re|l)|iframe|no|xmp)[a-z][a-z\d:]*(?: (?![Rr][Oo][Ll])[a-zA-Z\d:-]+="[^"]*"){0,30} ?\/?>){1,500}/y

/**
 * Advances `scanner` to the next start tag at or after `start` that may be `table`, `pre` or an ARIA table. Skips
 * comments, raw text elements and templates. Returns false if there is none.
 */
export function seekNextContentTag(scanner: Scanner, start: number): boolean {
  let token = scanContentTag(scanner, start, SKIPPABLE_MARKUP)
  while (token === TokenType.EndTag) token = scanContentTag(scanner, scanner.end, SKIPPABLE_MARKUP)
  return token === TokenType.StartTag
}
