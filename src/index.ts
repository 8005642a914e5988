// The core entry point. It only re-exports; the functions are in `api/`.

export { compare } from './api/compare'
export {
  type ExpandOptions,
  expand,
  type Segment,
  type ShrinkOptions,
  segments,
  shrink,
} from './api/document'
export { type ApplyEditsOptions, applyEdits, editInstructions } from './api/edit'
export { type FromRowsOptions, fromRows, type ParseOptions, parse } from './api/parse'
export {
  compress,
  compressAll,
  type RestoreOptions,
  restore,
  type StringifyOptions,
  stringify,
} from './api/table'
export { cellText, flatten, tidy } from './api/transform'
export type { DocumentOptions } from './document/options'
export type { Syntax } from './document/syntax'
export { legend } from './formats/grid-text/syntax'
export type { ReadOptions } from './formats/html/options'
export type { Format } from './formats/index'
export type { Cell, CellObject, InlineNode, Table, Value } from './formats/json/table'
export type { CellInput, TableInput } from './formats/json/table-input'
export type { Merge, RowValue } from './formats/rows'
export type { FlatTable } from './model/flatten'
export type { Difference } from './transform/diff'
export type { Edit } from './transform/write-back/operations'
export { type ErrorCode, type Position, TablefoldError } from './util/error'
export type { LimitOptions, Limits } from './util/limits'
