// The public functions that build a table from input other than HTML.

import { parseCsv } from '../formats/csv-parser'
import { parsePipeTable } from '../formats/gfm/pipe-table'
import { resolveReadOptions } from '../formats/html/options'
import { parseTableText } from '../formats/index'
import { toTable } from '../formats/json/from-grid'
import type { Table } from '../formats/json/table'
import { createGridFromRows, type Merge, type RowValue } from '../formats/rows'
import { TablefoldError } from '../util/error'
import { checkInput, LIMIT_OPTIONS, type LimitOptions, resolveLimits } from '../util/limits'
import {
  checkArgument,
  checkOptions,
  createEnumValidator,
  createIntegerValidator,
  delimiterValidator,
  objectValidator,
  type Validator,
} from '../util/validation'

export interface ParseOptions extends LimitOptions {
  /** `'csv'` also reads TSV, and `'markdown'` reads one pipe table. Without `format`, the text is grid text or JSON. */
  format?: 'csv' | 'markdown'
  /** With `format: 'csv'`: the field delimiter. The default is detected among comma, semicolon, tab and `|`. */
  delimiter?: string
  /** With `format`: the number of header rows. The default is inferred. */
  headerRows?: number
}

export interface FromRowsOptions extends LimitOptions {
  merges?: readonly Merge[]
  /** The number of header rows. The default is inferred. */
  headerRows?: number
}

const arrayValidator: Validator = { description: 'an array', test: Array.isArray }
const indexValidator = createIntegerValidator(0)
const spanValidator = createIntegerValidator(1)

const PARSE_OPTIONS = {
  format: createEnumValidator('csv', 'markdown'),
  delimiter: delimiterValidator,
  headerRows: indexValidator,
  ...LIMIT_OPTIONS,
}
const FROM_ROWS_OPTIONS = { merges: arrayValidator, headerRows: indexValidator, ...LIMIT_OPTIONS }
const MERGE_FIELDS = {
  row: indexValidator,
  column: indexValidator,
  rowspan: spanValidator,
  colspan: spanValidator,
}

/**
 * Parses grid text or either JSON format, or with `format` CSV, TSV or a Markdown pipe table.
 *
 * @param text - The text of one table. Grid text and JSON may be inside a code fence.
 * @param options - The input `format`, the CSV options and the limits.
 * @returns The table as a JSON-serializable object.
 * @throws {TablefoldError} `INVALID_TABLE`, `INVALID_ARGUMENT` or `LIMIT_EXCEEDED`; for Markdown, also
 * `NO_TABLE` or `SEVERAL_TABLES`.
 * @example
 * parse('| a |\n| - |\n| *b* |', { format: 'markdown' }).body // [['b']]
 * parse('a|b\n---\nc|<').body // [[{ value: 'c', colspan: 2 }]]
 * parse('Metal;Tons\nTin;4,5', { format: 'csv' }).body // [['Tin', '4,5']]
 */
export function parse(text: string, options: ParseOptions = {}): Table {
  checkOptions(options, PARSE_OPTIONS)
  const { format, delimiter, headerRows } = options
  const limits = resolveLimits(options.limits)
  checkInput('The text', text, limits)
  if (format === 'csv') return toTable(parseCsv(text, { delimiter, headerRows, limits }))
  if (delimiter !== undefined)
    throw new TablefoldError('INVALID_ARGUMENT', `The option "delimiter" needs format: 'csv'.`)
  if (format === 'markdown') return toTable(parsePipeTable(text, resolveReadOptions({ headerRows, limits })))
  if (headerRows !== undefined)
    throw new TablefoldError('INVALID_ARGUMENT', 'The option "headerRows" needs the option "format".')
  return toTable(parseTableText(text, limits))
}

/**
 * Builds a table from rows of values, such as a worksheet or a query result.
 *
 * @param rows - One array of values for each row, with an entry for each column, including those that a merge covers.
 * @param options - The merged ranges, the header row count and the limits.
 * @returns The table as a JSON-serializable object.
 * @throws {TablefoldError} `INVALID_ARGUMENT`, also if a merge covers two different values, or `LIMIT_EXCEEDED`.
 * @example
 * fromRows([['a', null], [1, 2]], { merges: [{ row: 0, column: 0, colspan: 2 }], headerRows: 1 }).headers // [[{ value: 'a', colspan: 2 }]]
 */
export function fromRows(rows: readonly (readonly RowValue[])[], options: FromRowsOptions = {}): Table {
  checkArgument('The rows', rows, arrayValidator)
  checkOptions(options, FROM_ROWS_OPTIONS)
  const { merges = [], headerRows } = options
  for (const [index, merge] of merges.entries()) {
    checkArgument(`merges[${index}]`, merge, objectValidator)
    checkOptions(merge, MERGE_FIELDS, 'merge field')
    checkArgument(`merges[${index}].row`, merge.row, indexValidator)
    checkArgument(`merges[${index}].column`, merge.column, indexValidator)
  }
  return toTable(createGridFromRows(rows, { merges, headerRows, limits: resolveLimits(options.limits) }))
}
