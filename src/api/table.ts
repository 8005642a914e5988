// The public functions that convert a table between HTML, the `Table` object and text.

import { READ_OPTIONS, type ReadOptions } from '../formats/html/options'
import { readSingleTable, TableReader } from '../formats/html/reader/table-reader'
import { serializeHtml } from '../formats/html/serializer'
import { FORMATS, type Format, resolveGrid, serializeGrid } from '../formats/index'
import { toTable } from '../formats/json/from-grid'
import type { Table } from '../formats/json/table'
import type { TableInput } from '../formats/json/table-input'
import { LIMIT_OPTIONS, type LimitOptions, resolveLimits } from '../util/limits'
import { checkOptions, createEnumValidator, stringValidator } from '../util/validation'
import { resolveInputSettings } from './arguments'
import { restoreIntoOriginal } from './table-list'

export interface StringifyOptions extends LimitOptions {
  /** Defaults to `'grid'`. `'markdown'`, `'csv'` and `'records'` cannot be restored. */
  format?: Format
}

export interface RestoreOptions extends LimitOptions {
  /** The source HTML of the table. It is returned with only the changes applied. */
  original?: string
  /** The external style sheet that the original was read with. */
  css?: string
}

export const STRINGIFY_OPTIONS = { format: createEnumValidator(...FORMATS), ...LIMIT_OPTIONS }
export const RESTORE_OPTIONS = { original: stringValidator, css: stringValidator, ...LIMIT_OPTIONS }

/**
 * Parses the single top-level table in `html`.
 *
 * @param html - HTML that contains exactly one top-level `<table>`.
 * @param options - The cell markup to keep, the header row count and the limits.
 * @returns The table as a JSON-serializable object.
 * @throws {TablefoldError} `NO_TABLE`, `SEVERAL_TABLES`, `INVALID_ARGUMENT` or `LIMIT_EXCEEDED`.
 * @example
 * compress('<table><tr><th>a<th>b<tr><td colspan=2>c</table>').body // [[{ value: 'c', colspan: 2 }]]
 */
export function compress(html: string, options: ReadOptions = {}): Table {
  checkOptions(options, READ_OPTIONS)
  return toTable(readSingleTable(html, resolveInputSettings('The HTML', html, options), 'The HTML').grid)
}

/**
 * Parses every top-level table in `html`.
 *
 * @param html - HTML that contains any number of tables.
 * @param options - The cell markup to keep, the header row count and the limits.
 * @returns The tables in document order, or an empty array.
 * @throws {TablefoldError} `INVALID_ARGUMENT` or `LIMIT_EXCEEDED`.
 * @example
 * compressAll('<table><td>a</table><p>and</p><table><td>b</table>').length // 2
 */
export function compressAll(html: string, options: ReadOptions = {}): Table[] {
  checkOptions(options, READ_OPTIONS)
  const reader = new TableReader(html, resolveInputSettings('The HTML', html, options))
  return reader.readTables().map(({ grid }) => toTable(grid))
}

/**
 * Serializes a table as HTML.
 *
 * @param table - A table object, or its grid text or JSON.
 * @param options - The `original` HTML to patch, and the limits.
 * @returns A new `<table>` element, or `original` with the changed cells rewritten.
 * @throws {TablefoldError} `INVALID_TABLE`, `INVALID_ARGUMENT` or `LIMIT_EXCEEDED`; with `original`, also
 * `SHAPE_CHANGED`, `MARKUP_LOST`, `NO_TABLE` or `SEVERAL_TABLES`.
 * @example
 * restore('a|<') // '<table><tbody><tr><td colspan="2">a</td></tr></tbody></table>'
 * restore('b', { original: '<table class=x><td><b>a</b></table>' }) // '<table class=x><td><b>b</b></table>'
 */
export function restore(table: TableInput | string, options: RestoreOptions = {}): string {
  checkOptions(options, RESTORE_OPTIONS)
  const grid = resolveGrid(table, resolveLimits(options.limits))
  if (options.original === undefined) return serializeHtml(grid)
  return restoreIntoOriginal(grid, options.original, options)
}

/**
 * Serializes a table as text.
 *
 * @param table - A table object, or its grid text or JSON.
 * @param options - The output `format` and the limits.
 * @returns The table in `format`.
 * @throws {TablefoldError} `INVALID_TABLE`, `INVALID_ARGUMENT` or `LIMIT_EXCEEDED`.
 * @example
 * stringify({ headers: [['a', 'b']], body: [[{ value: 'c', colspan: 2 }]] }) // 'a|b\n---\nc|<'
 */
export function stringify(table: TableInput | string, options: StringifyOptions = {}): string {
  checkOptions(options, STRINGIFY_OPTIONS)
  return serializeGrid(resolveGrid(table, resolveLimits(options.limits)), options.format ?? 'grid')
}
