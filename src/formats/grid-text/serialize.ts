// Serializes a grid as grid text: one line per row, one field per column. No line is blank, and nested tables
// follow the outer table.

import { type Grid, type GridCell, RowspanTracker } from '../../model/grid'
import { CharCode, createAsciiSet } from '../../util/character-codes'
import { StringBuilder } from '../../util/string-builder'
import { getCharCode } from '../../util/strings'
import { chooseTagDefaults } from '../json/from-grid'
import { RowSerializer } from './serialize-row'
import { serializeField } from './serialize-value'
import {
  CAPTION_PREFIX,
  EMPTY_ROW,
  FOOTER_RULE,
  FOOTER_RULE_LINE,
  formatTableReference,
  HEADER_RULE,
  HEADER_RULE_LINE,
  HTML_START,
  JSON_START,
  MARKDOWN_RULE_LINE,
  OTHER_FORMAT_LINE,
  TD_HEADER_RULE,
} from './syntax'

const SPECIAL_START = createAsciiSet('-=C"`{[<|')
const CAPTION_LABEL = CAPTION_PREFIX.trimEnd()
const PIPE_CODE = '|'.charCodeAt(0)
const CAPTION_CODE = CAPTION_PREFIX.charCodeAt(0)

export function serializeGridText(grid: Grid): string {
  const output = new StringBuilder(grid.limits, '\n')
  const nestedTables: Grid[] = []
  appendTable(grid, nestedTables, output)
  for (let index = 0; index < nestedTables.length; index++) {
    output.append(`${formatTableReference(index + 1)}:`)
    appendTable(nestedTables[index]!, nestedTables, output)
  }
  return output.build()
}

function appendTable(grid: Grid, nestedTables: Grid[], output: StringBuilder): void {
  const { rows, headerRows, caption, width } = grid
  const tagDefaults = chooseTagDefaults(grid)
  const { headerTh, thColumns } = tagDefaults
  const rule =
    (headerTh ? HEADER_RULE : TD_HEADER_RULE) + (thColumns > 1 ? ` th${thColumns}` : thColumns ? ' th' : '')

  // Trailing empty cells can be omitted only if some row establishes the table width.
  let hasFullWidthRow = rows.some((row) => {
    const lastCell = row.at(-1)
    return lastCell?.x === width - 1 && lastCell.value !== ''
  })
  const rowSerializer = new RowSerializer(grid, tagDefaults, nestedTables)
  const tracker = new RowspanTracker(grid.limits)

  if (caption !== undefined) output.append(CAPTION_PREFIX + serializeField(caption, nestedTables))
  if (headerRows === 0 && (thColumns > 0 || rows.length === 0)) output.append(rule)
  for (let y = 0; y < rows.length; y++) {
    const row = rows[y]!
    if (y === rows.length - grid.footerRows) output.append(FOOTER_RULE)
    const text = rowSerializer.serializeRow(row, tracker.cellsFromAbove, hasFullWidthRow)
    output.append(hasPlainStart(row, tracker.cellsFromAbove) ? text : escapeLine(text, y === 0))
    hasFullWidthRow ||= rowSerializer.isFullWidth
    if (y === headerRows - 1) output.append(rule)
    tracker.advance(row, y)
  }
}

/** Fast path that skips `escapeLine`, which would force V8 to flatten the concatenated string. */
function hasPlainStart(row: GridCell[], cellsFromAbove: readonly GridCell[]): boolean {
  if (cellsFromAbove.length > 0 && cellsFromAbove[0]!.x === 0) return true
  const value = row[0]?.value
  if (typeof value !== 'string' || value === '') return false
  const code = getCharCode(value, 0)
  if (code > CharCode.MaxAscii || SPECIAL_START[code] === 0) return true
  return code === CAPTION_CODE && !value.startsWith(CAPTION_LABEL)
}

/** Escapes a row that would be parsed as another kind of line, as another format, or as the end of a code fence. */
function escapeLine(line: string, isFirstRow: boolean): string {
  if (line === '') return EMPTY_ROW
  const text = line.trimStart()
  if (text === '') return line
  const code = getCharCode(text, 0)
  if (code > CharCode.MaxAscii || SPECIAL_START[code] === 0) return line
  if (code === PIPE_CODE) return MARKDOWN_RULE_LINE.test(text) ? line.replace('-', '\\-') : line
  const indent = line.slice(0, line.length - text.length)
  if (text.startsWith(CAPTION_PREFIX)) return indent + text.replace(':', '\\:')
  if (isFirstRow && JSON_START.test(text)) return indent + text.replace('{', '\\{')
  // A single `[` starts JSON if the next line starts with a brace.
  const startsOtherFormat = isFirstRow && (text === '[' || HTML_START.test(text))
  const isSpecial = startsOtherFormat || text === EMPTY_ROW || OTHER_FORMAT_LINE.test(text)
  return isSpecial || HEADER_RULE_LINE.test(text) || FOOTER_RULE_LINE.test(text) ? `${indent}\\${text}` : line
}
