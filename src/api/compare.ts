// The public function that compares the tables of two HTML strings.

import { READ_OPTIONS, type ReadOptions, type ReadSettings } from '../formats/html/options'
import { TableReader } from '../formats/html/reader/table-reader'
import type { Grid } from '../model/grid'
import { type Difference, diffGrids } from '../transform/diff'
import { TablefoldError } from '../util/error'
import { checkInput } from '../util/limits'
import { checkOptions } from '../util/validation'
import { resolveInputSettings } from './arguments'

/** Up to this input length, the time and memory for a parse5 tree are small. */
const MAX_PARSE5_INPUT_LENGTH = 1_000_000

/**
 * Lists the visible differences between the tables of two HTML strings.
 *
 * @param htmlA - The first HTML string.
 * @param htmlB - The second HTML string. Tables are paired in document order.
 * @param options - The cell markup to compare, the header row count and the limits.
 * @returns The differences, or an empty array if the tables are equivalent.
 * @throws {TablefoldError} `NO_TABLE` if neither string has a table, `INVALID_ARGUMENT` or `LIMIT_EXCEEDED`.
 * @example
 * compare('<table><td>a</table>', '<table><td>b</table>')[0].message // 'Table 1, row 1, column 1: text "a" against "b".'
 */
export function compare(htmlA: string, htmlB: string, options: ReadOptions = {}): Difference[] {
  checkOptions(options, READ_OPTIONS)
  const settings = resolveInputSettings('The first HTML', htmlA, options)
  checkInput('The second HTML', htmlB, settings.limits)
  const [gridsA, gridsB] = [readGrids(htmlA, settings), readGrids(htmlB, settings)]
  if (gridsA.length + gridsB.length === 0)
    throw new TablefoldError('NO_TABLE', 'Neither HTML has a <table> element.')
  return diffGrids(gridsA, gridsB)
}

/** Prefers the parse5 fallback, so that a bug in the fast parser of `compress` appears as a difference. */
export function readGrids(html: string, settings: ReadSettings): Grid[] {
  const reader = new TableReader(html, settings)
  const tables =
    html.length > MAX_PARSE5_INPUT_LENGTH
      ? reader.readTables()
      : reader.readTables((start) => reader.readWithParse5(start))
  return tables.map(({ grid }) => grid)
}
