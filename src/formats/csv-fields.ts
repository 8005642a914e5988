// Splits delimited text into rows of fields. Papa Parse reads the syntax. The delimiter is chosen here, because its
// own detection takes the decimal commas of `1,5;2,5` for delimiters and is misled by title rows.

import Papa from 'papaparse'
import { TablefoldError } from '../util/error'
import { createLimitError, type Limits } from '../util/limits'

/** In order of preference: a tab or a semicolon in every row is rarely data, but a comma often is. */
const DELIMITERS = ['\t', ';', ',', '|']
const MAX_SAMPLED_ROWS = 100
const MAX_SAMPLE_LENGTH = 200_000
/** Excel reads the delimiter from such a first line. */
const DELIMITER_DECLARATION = /^"?sep=([^\n"])"?[^\n\w]*\n/i
const DECIMAL_COMMA_NUMBER = /^[-+]?[\d.]+,\d+$/

export function parseCsvFields(input: string, delimiter: string | undefined, limits: Limits): string[][] {
  // 0x1A is the end-of-file mark of DOS exports.
  const normalized = input.replace(/^\ufeff|\cZ$/g, '').replace(/\r\n?/g, '\n')
  const declaration = DELIMITER_DECLARATION.exec(normalized)
  const text = normalized.slice(declaration?.[0].length)
  const chosenDelimiter = delimiter ?? declaration?.[1] ?? detectDelimiter(text.slice(0, MAX_SAMPLE_LENGTH))
  // Quoted delimiters are counted too, so the bound is doubled. The exact count is checked on the grid.
  if (countFields(text, chosenDelimiter) > 2 * limits.cells) throw createLimitError('cells', limits)

  const { data, errors } = splitRows(text, chosenDelimiter)
  if (errors.length === 0) return data
  const rowIndex = errors[0]!.row ?? 0
  const line = data.slice(0, rowIndex).flat().join('').split('\n').length + rowIndex + (declaration ? 1 : 0)
  const cause = 'a quoted field has no closing quote at its end. Inside a quoted field, write each " as ""'
  throw new TablefoldError('INVALID_TABLE', `Cannot read the CSV at line ${line}: ${cause}.`, {
    position: { line },
  })
}

function countFields(text: string, delimiter: string): number {
  let fieldCount = 0
  for (const separator of [delimiter, '\n']) {
    for (let offset = text.indexOf(separator); offset >= 0; offset = text.indexOf(separator, offset + 1))
      fieldCount++
  }
  return fieldCount
}

function splitRows(text: string, delimiter: string, maxRows = 0): Papa.ParseResult<string[]> {
  const options = { delimiter, newline: '\n', preview: maxRows } as const
  const result = Papa.parse<string[]>(removeQuotePadding(text, delimiter), options)
  // Databases write tab-separated text without quoting, so there a field may start with a literal quote.
  const isUnquoted = delimiter === '\t' && result.errors.length > 0 && !/(?:^|\t)"[^"]*"(?:\t|$)/m.test(text)
  return isUnquoted ? Papa.parse<string[]>(text, { ...options, fastMode: true }) : result
}

/** Removes the spaces before a quoted field, as in `a, "b, c"`, which would make its quotes literal text. */
function removeQuotePadding(text: string, delimiter: string): string {
  if (!text.includes(`${delimiter} `) || !text.includes(' "')) return text
  const boundary = `[\\n${RegExp.escape(delimiter)}]`
  return text.replace(new RegExp(`(?<=^|${boundary}) *("[^"]*(?:""[^"]*)*") *(?=${boundary}|$)`, 'g'), '$1')
}

/** Returns the delimiter that splits the most rows into the same number of fields. */
function detectDelimiter(sample: string): string {
  let best = { delimiter: ',', score: 0, rows: [] as string[][] }
  for (const delimiter of DELIMITERS.filter((candidate) => sample.includes(candidate))) {
    const { data, errors } = splitRows(sample, delimiter, MAX_SAMPLED_ROWS)
    const rows = data.filter((row) => row.length > 1 || row[0]!.trim() !== '')
    const splitRowCounts = Map.groupBy(
      rows.filter((row) => row.length > 1),
      (row) => row.length,
    )
    const counts = Array.from(splitRowCounts.values(), (group) => group.length)
    const splitShare = counts.reduce((total, count) => total + count, 0) / rows.length
    // Title rows and notes have no delimiter, but neither do most rows of a single column with an occasional `;`.
    if (delimiter !== ',' && splitShare <= 1 / 2 && Math.max(...splitRowCounts.keys()) < 3) continue
    const score = (splitShare + Math.max(0, ...counts) / rows.length) / (errors.length > 0 ? 2 : 1)
    if (score > best.score) best = { delimiter, score, rows }
  }
  const [first, ...rest] = best.rows
  if (best.delimiter === ',' && first?.length === 1 && rest.some((row) => row.length === 2)) {
    if (
      rest.every((row) => DECIMAL_COMMA_NUMBER.test(row.join(',')) || /^[-+]?[\d.]+$/.test(row.join(',')))
    ) {
      const example = rest.find((row) => row.length === 2)!.join(',')
      throw new TablefoldError(
        'INVALID_TABLE',
        `The CSV is ambiguous: ${example} may be two fields or one number. Set delimiter to "," for two fields, or to ";" for one.`,
        { option: 'delimiter' },
      )
    }
  }
  return best.delimiter
}
