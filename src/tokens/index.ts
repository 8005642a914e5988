// The entry point `tablefold/tokens`: token counting and the functions that enforce a token budget.

export type { LosslessFormat } from '../formats/index'
export { type ChunkOptions, chunk } from './chunk'
export { type ChunkDocumentOptions, chunkDocument, type DocumentChunk } from './chunk-document'
export type { ChunkFormat, TableChunk } from './chunk-grid'
export type { CellFragment, ChunkPosition } from './chunk-layout'
export { type BudgetOptions, type Counter, type CountOptions, countTokens } from './count'
export { type FitOptions, type FitResult, fit, type Omission } from './fit'
export {
  type Cost,
  type DocumentCost,
  type MeasuredFormat,
  type Measurement,
  type MeasureOptions,
  measure,
  type TableCost,
} from './measure'
