// The errors of write-back. Each names a position in the edited table.

import { type ErrorCode, TablefoldError } from '../../util/error'

export interface TableName {
  text: string
  /** The number of the first row and column in messages: 0 for edits, whose indexes start there, and otherwise 1. */
  firstIndex: 0 | 1
}

/** Counted from 1. */
export interface CellPosition {
  row?: number
  cell?: number
}

function formatLocation({ text, firstIndex }: TableName, { row, cell }: CellPosition): string {
  return (
    text + (row ? `, row ${row - 1 + firstIndex}` : '') + (cell ? `, column ${cell - 1 + firstIndex}` : '')
  )
}

/** Names a part of a table, such as its caption. */
export function namePart(name: TableName, position: CellPosition, part: string): TableName {
  return { ...name, text: `${formatLocation(name, position)}, ${part}` }
}

export function createPatchError(
  code: ErrorCode,
  tableName: TableName,
  position: CellPosition,
  description: string,
): TablefoldError {
  return new TablefoldError(code, `${formatLocation(tableName, position)}: ${description}`, { position })
}
