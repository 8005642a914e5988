// The JSON format, as docs/format.md specifies it. It is plain data, and a string in it is never markup.

import type * as model from '../../model/value'

/** Inline markup whose meaning plain text would lose, or a nested table. */
export type InlineNode = model.InlineNode<Table>

/** The content of a cell or a caption: plain text with `\n` for a line break, or a list of text and nodes. */
export type Value = model.Value<Table>

export interface CellObject {
  value: Value
  rowspan?: number
  colspan?: number
  /** Present if the cell's tag differs from the default for its position. */
  tag?: 'th' | 'td'
  /** The one-based indentation level of a row label within its column. */
  indent?: number
}

export type Cell = string | CellObject

export interface Table {
  /** Informational only. It is ignored on input. */
  metadata?: { total_rows: number; total_cols: number; header_row_count: number }
  caption?: Value
  /** Present if header cells default to `td`. */
  header_tag?: 'td'
  /** Below the header, cells anchored in this many leading columns default to `th`. */
  th_columns?: number
  /** A row lists only the cells anchored in it, as in HTML. */
  headers: Cell[][]
  body: Cell[][]
  footer?: Cell[][]
}
