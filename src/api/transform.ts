// The public functions that derive a simpler view of a table or a cell. None mutates its argument.

import { resolveGrid } from '../formats/index'
import { toTable } from '../formats/json/from-grid'
import type { Table } from '../formats/json/table'
import type { CellInput, TableInput } from '../formats/json/table-input'
import { readCellValue } from '../formats/json/to-grid'
import { type FlatTable, flattenGrid } from '../model/flatten'
import { getValueText } from '../model/value-text'
import { tidyGrid } from '../transform/tidy/index'
import { DEFAULT_LIMITS, type LimitOptions } from '../util/limits'
import { resolveLimitOptions } from './arguments'

/**
 * Converts a cell to plain text. A mark is written only where omitting it would change the meaning.
 *
 * @param cell - Any cell of a `Table`.
 * @returns The text of `cell`.
 * @throws {TablefoldError} `INVALID_TABLE` if `cell` is malformed, or `LIMIT_EXCEEDED`.
 * @example
 * cellText({ value: ['km', { sup: '2' }] }) // 'km2'
 * cellText({ value: ['10', { sup: '3' }] }) // '10^{3}'
 */
export function cellText(cell: CellInput): string {
  return getValueText(typeof cell === 'string' ? cell : readCellValue(cell, DEFAULT_LIMITS))
}

/**
 * Removes spacer rows and columns, and joins signs to their numbers.
 *
 * @param table - A table object, or its grid text or JSON.
 * @param options - The limits.
 * @returns A new table.
 * @throws {TablefoldError} `INVALID_TABLE`, `INVALID_ARGUMENT` or `LIMIT_EXCEEDED`.
 * @example
 * stringify(tidy('Sales||$|(12|)')) // 'Sales|$(12)'
 */
export function tidy(table: TableInput | string, options: LimitOptions = {}): Table {
  return toTable(tidyGrid(resolveGrid(table, resolveLimitOptions(options))))
}

/**
 * Converts a table to a rectangle of plain text, repeating a merged cell in each slot that it covers.
 *
 * @param table - A table object, or its grid text or JSON.
 * @param options - The limits.
 * @returns The header path of each column, and the rows.
 * @throws {TablefoldError} `INVALID_TABLE`, `INVALID_ARGUMENT` or `LIMIT_EXCEEDED`.
 * @example
 * flatten('Rain|<\nMean|Peak\n---\n3|<') // { columns: [['Rain', 'Mean'], ['Rain', 'Peak']], rows: [['3', '3']] }
 */
export function flatten(table: TableInput | string, options: LimitOptions = {}): FlatTable {
  return flattenGrid(resolveGrid(table, resolveLimitOptions(options)))
}
