// Compares the table that is read from patched markup with the one that was asked for. Misnested markup, a style sheet
// or generated text can make them differ, and that is an error instead of a wrong cell.

import type { Grid } from '../../../model/grid'
import type { MarkKind, Value } from '../../../model/value'
import { getValueText } from '../../../model/value-text'
import {
  type CellPosition,
  createPatchError,
  namePart,
  type TableName,
} from '../../../transform/write-back/errors'
import type { PlannedCell } from '../../../transform/write-back/planned-cells'
import { describeValue } from '../../../util/validation'
import {
  DEFAULT_KINDS,
  getSignature,
  getTokensText,
  isWhitespace,
  keepMarks,
  type Token,
  tokenizeValue,
} from './tokens'

export interface ExpectedContent {
  /** Undefined if only the nested tables changed. */
  tokens: Token[] | undefined
  ignoredKinds?: MarkKind[]
  tables: ExpectedTable[]
  position: CellPosition
}

export interface ExpectedTable {
  name: TableName
  rows: PlannedCell[][]
  /** A cell has no entry if its content is unchanged. */
  contents: ReadonlyMap<PlannedCell, ExpectedContent>
  caption: ExpectedContent | undefined
}

/** The characters that reading drops or replaces. */
const UNREADABLE = /[\p{Cc}\p{Cf}\ufffd]/gu
/** The name of a picture or color in a cell without text. */
const GENERATED_NAME = /^(?:\[[^\]]*\]\s*)*$/

export function verifyTable(
  { name, rows, contents, caption }: ExpectedTable,
  actual: Grid | undefined,
): void {
  const throwShapeError = (position: CellPosition = {}): never => {
    const description =
      'the row groups or merged cells of the original do not allow this shape. Move rows only within their group.'
    throw createPatchError('SHAPE_CHANGED', name, position, description)
  }
  if (actual?.rows.length !== rows.length) throwShapeError()
  rows.forEach((row, y) => {
    const actualRow = actual!.rows[y]!
    row.forEach((planned, index) => {
      const { rowspan, colspan, position, value } = planned
      const content = value === undefined ? undefined : contents.get(planned)
      const cell = actualRow[index]
      if (actualRow.length !== row.length || cell!.rowspan !== rowspan || cell!.colspan !== colspan)
        throwShapeError(position)
      if (content) verifyContent(content, cell!.value, name)
    })
  })
  if (caption) verifyContent(caption, actual!.caption ?? '', namePart(name, {}, 'caption'))
}

function verifyContent(
  { tokens, ignoredKinds = [], tables, position }: ExpectedContent,
  value: Value,
  name: TableName,
): void {
  const actualTokens = tokenizeValue(value)
  const kinds = DEFAULT_KINDS.difference(new Set(ignoredKinds))
  const normalize = (list: Token[]): string =>
    getSignature(
      list
        .filter((token) => !isWhitespace(token))
        .map(({ text, marks }) => keepMarks({ text: text.replace(UNREADABLE, ''), marks }, kinds))
        .filter((token) => !isWhitespace(token)),
    )
  const isBlankCell = tokens?.every(isWhitespace) && GENERATED_NAME.test(getTokensText(actualTokens))
  if (tokens && !isBlankCell && normalize(tokens) !== normalize(actualTokens)) {
    const description = `the cell would read ${describeValue(getValueText(value))} instead of ${describeValue(getTokensText(tokens))}. Keep the text that its markup generates, such as list numbers, quotation marks and formulas.`
    throw createPatchError('MARKUP_LOST', name, position, description)
  }
  const actualTables = actualTokens.filter(({ table }) => table).map(({ table }) => table)
  for (const [index, table] of tables.entries()) verifyTable(table, actualTables[index])
}
