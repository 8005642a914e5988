// Decides whether text with no file name is a table. The library's parsers accept almost any text as grid text or
// CSV, because their callers name the format, so each guess here needs evidence in the parsed result.

import { parseTableList } from '../src/api/table-list'
import { parseCsvFields } from '../src/formats/csv-fields'
import { detectFormat, FORMAT_REGISTRY, serializeGrid } from '../src/formats/index'
import type { Grid, GridCell } from '../src/model/grid'
import { readLeadingCodeFence } from '../src/util/code-fence'
import { TablefoldError } from '../src/util/error'
import { DEFAULT_LIMITS } from '../src/util/limits'
import { normalizeLineEndings } from '../src/util/lines'

/** A comma or a semicolon before a space is punctuation. */
const DELIMITERS = [
  { delimiter: '\t', pattern: /\t/ },
  { delimiter: ';', pattern: /;\S/ },
  { delimiter: ',', pattern: /,\S/ },
]

export function isJson(text: string): boolean {
  return detectFormat(readLeadingCodeFence(text)?.text ?? text) === 'json'
}

/** Returns undefined if `parse` reports invalid input. */
function tryParse<Result>(parse: () => Result): Result | undefined {
  try {
    return parse()
  } catch (error) {
    if (error instanceof TablefoldError && error.code === 'INVALID_TABLE') return undefined
    throw error
  }
}

const hasRule = ({ headerRows, footerRows }: Grid): boolean => headerRows + footerRows > 0

function hasGridNotation({ rowspan, colspan, value }: GridCell): boolean {
  const hasNestedTable =
    Array.isArray(value) && value.some((part) => typeof part !== 'string' && 'table' in part)
  return rowspan * colspan > 1 || hasNestedTable
}

function hasTableStructure(grid: Grid): boolean {
  const { rows, caption } = grid
  if (hasRule(grid) || caption !== undefined) return true
  if (rows.some((row) => row.some(hasGridNotation))) return true
  const splitRowCount = rows.filter((row) => row.slice(1).some(({ value }) => value !== '')).length
  return splitRowCount > 1 && 2 * splitRowCount >= rows.length
}

/**
 * Returns `'certain'` for a table exactly as `stringify` writes it. Other text with a header rule, or with
 * table markup, is `'possible'`, because it may also be Markdown that contains tables.
 */
export function classifyGridText(text: string): 'certain' | 'possible' | undefined {
  if (detectFormat(text) !== 'grid') return undefined
  const grids = tryParse(() => parseTableList(text, DEFAULT_LIMITS))
  if (!grids) return undefined
  const serialized = grids.map((grid) => serializeGrid(grid, 'grid')).join(FORMAT_REGISTRY.grid.separator)
  if (serialized.trim() === normalizeLineEndings(text).trim() && grids.every(hasTableStructure))
    return /<\/table>/i.test(text) ? 'possible' : 'certain'
  return grids.every(hasRule) ? 'possible' : undefined
}

const countValues = (row: string[]): number => row.filter((field) => field.trim() !== '').length

/** Returns the delimiter that splits every filled line of `text` into the same number of fields, if there is one. */
export function detectCsvDelimiter(text: string): string | undefined {
  if (detectFormat(text) !== 'grid') return undefined
  return DELIMITERS.find(({ pattern, delimiter }) => {
    if (!pattern.test(text)) return false
    const allRows = tryParse(() => parseCsvFields(text, delimiter, DEFAULT_LIMITS)) ?? []
    const rows = allRows.filter((row) => countValues(row) > 0)
    const valueCounts = rows.map(countValues)
    if (rows.length === 1) return delimiter === '\t' && valueCounts[0]! > 2
    return (
      rows.every((row) => row.length === rows[0]!.length) &&
      2 * valueCounts.filter((count) => count > 1).length > rows.length
    )
  })?.delimiter
}
