// The types that the JSON reader accepts, which are wider than the `Table` that the library returns.

import type { Table } from './table'

/** A number or a boolean is read as its text, and `null` as empty. */
type TextInput = string | number | boolean | null

type NodeInput =
  | { sup: ValueInput }
  | { sub: ValueInput }
  | { del: ValueInput }
  | { b: ValueInput }
  | { i: ValueInput }
  | { a: ValueInput; href: string }
  | { table: TableInput }

type ValueInput = TextInput | readonly (TextInput | NodeInput)[]

type CountInput = number | `${number}` | null

/** `v`, `r` and `c` are the keys of the short JSON format. */
type CellObjectInput = ({ value: ValueInput } | { v: ValueInput }) & {
  rowspan?: CountInput
  colspan?: CountInput
  r?: CountInput
  c?: CountInput
  tag?: 'th' | 'td'
  indent?: CountInput
}

export type CellInput = ValueInput | CellObjectInput

type RowsInput = readonly (readonly CellInput[])[]

/** A table as an argument. It needs `headers` or `body`. Every `Table` is one. */
export type TableInput = ({ headers: RowsInput } | { body: RowsInput }) & {
  version?: 1
  metadata?: Partial<Table['metadata']>
  caption?: ValueInput
  header_tag?: 'th' | 'td'
  th_columns?: CountInput
  headers?: RowsInput | null
  body?: RowsInput | null
  footer?: RowsInput | null
}
