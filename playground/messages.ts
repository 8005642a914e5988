// The messages between the page and its worker. A request holds the whole state, so a new worker can answer any.

import type { Grid } from '../src/model/grid'
import type { TextSpan } from './spans'

/** `'compact'` is grid text or JSON. */
export type InputFormat = 'html' | 'markdown' | 'csv' | 'compact'

export interface ConversionOptions {
  links: boolean
  emphasis: boolean
  tidy: boolean
}

export interface ConversionRequest {
  input: string | File
  /** The encoding of a file. Detected if undefined. */
  encoding: string | undefined
  /** Detected if undefined. */
  format: InputFormat | undefined
  options: ConversionOptions
  view: 'table' | 'document'
  tableIndex: number
  /** Grid text that replaces table `tableIndex` of `input`. */
  editedGridText: string | undefined
  useShortKeys: boolean
  maxTokens: number
}

export type TokenCount = [name: string, tokens: number]

export interface TableResult {
  tokenCounts: TokenCount[]
  gridText: string
  json: string
  /** The restored table, or its first rows if `cells` is undefined. */
  html: string
  headerRows: number
  status: string
  isLossless: boolean
  /** Undefined if the table is too large for an element per cell. */
  cells: { grid: Grid; gridSpans: TextSpan[]; jsonSpans: TextSpan[] } | undefined
}

export interface DocumentResult {
  tokenCounts: TokenCount[]
  markdown: string
  chunks: { text: string; tokens: number; headings: string[]; isTable: boolean }[]
  /** Why there are no chunks. */
  chunkError?: string
}

export interface ConversionResult {
  /** The decoded file, or the input with the edit applied. */
  text?: string
  /** The format of `text` after an edit. */
  editedFormat?: InputFormat
  summary?: string
  tableLabels?: string[]
  tableIndex?: number
  /** Whether the reading options apply to the input. */
  isDocument?: boolean
  table?: TableResult
  document?: DocumentResult
  error?: string
}
