// The table schema that rules refer to: uniquely named columns of single-line texts, and the hash of that schema.

import { resolveGrid } from '../formats/index'
import type { TableInput } from '../formats/json/table-input'
import { isBlank } from '../model/value-text'
import { LIMIT_OPTIONS, type LimitOptions, resolveLimits } from '../util/limits'
import { checkOptions } from '../util/validation'
import { collapseWhitespace, createTableView, inferColumnKind, type TableView } from '../values/table-view'

export function readTableView(table: TableInput | string, { limits }: LimitOptions): TableView {
  const view = createTableView(resolveGrid(table, resolveLimits(limits)))
  return {
    ...view,
    rows: view.rows.map((row) => row.map((text) => (isBlank(text) ? '' : collapseWhitespace(text)))),
  }
}

export const getDistinctTexts = ({ rows }: TableView, columnIndex: number): Set<string> =>
  new Set(rows.map((row) => row[columnIndex]!))

/** Returns the labels by which a rule or a question can reference body row `y`. */
export const getRowLabels = ({ rows, labelColumnCount }: TableView, y: number): string[] =>
  rows[y]!.slice(0, Math.max(1, labelColumnCount)).filter(Boolean)

/**
 * Hashes the header paths, in order, and the value kind of each column.
 *
 * @param table A `Table`, or its grid text or JSON.
 * @param options `limits`.
 * @returns 16 hexadecimal digits: the key of the table's rules in a `RuleStore`.
 * @throws {TablefoldError} `INVALID_TABLE`, `LIMIT_EXCEEDED` or `INVALID_ARGUMENT`.
 * @example
 * schemaHash('Region|Sales\n---\nEast|12') === schemaHash('Region|Sales\n---\nWest|1,300') // true
 */
export function schemaHash(table: TableInput | string, options: LimitOptions = {}): string {
  checkOptions(options, LIMIT_OPTIONS)
  return computeSchemaHash(readTableView(table, options))
}

/** 64-bit FNV-1a. It is the key of stored rules, so it must not change. */
export function computeSchemaHash(view: TableView): string {
  const schema = view.headerPaths.map((path, columnIndex) => [
    path.map(collapseWhitespace),
    inferColumnKind(view, columnIndex),
  ])
  let hash = 0xcbf29ce484222325n
  for (const byte of new TextEncoder().encode(JSON.stringify(schema))) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n)
  }
  return hash.toString(16).padStart(16, '0')
}
