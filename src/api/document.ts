// The public functions that operate on a whole HTML or Markdown document.

import { expandBlocks, expandReply, PROSE_SOURCES, type ProseSource } from '../document/expand'
import { DOCUMENT_OPTIONS, type DocumentOptions } from '../document/options'
import { findTables } from '../document/scan'
import { shrinkDocument } from '../document/shrink'
import { toTable } from '../formats/json/from-grid'
import type { Table } from '../formats/json/table'
import { TablefoldError } from '../util/error'
import { checkInput, type LimitOptions } from '../util/limits'
import { booleanValidator, checkOptions, createEnumValidator } from '../util/validation'
import { resolveInputSettings } from './arguments'
import { RESTORE_OPTIONS, STRINGIFY_OPTIONS, type StringifyOptions } from './table'

export interface ShrinkOptions extends DocumentOptions, StringifyOptions {
  /** Removes spacer rows and columns. Defaults to `true`. */
  tidy?: boolean
  /** Marks each link, image and styled run that covers part of a cell with a numbered placeholder, for `expand`. */
  editable?: boolean
}

export interface ExpandOptions extends LimitOptions, Pick<DocumentOptions, 'syntax' | 'css'> {
  /** The document before `shrink`. Each block is replaced by its original table, with the changes applied. */
  original?: string
  /** With `original`: whose text surrounds the tables in the result. Defaults to `'reply'`. */
  prose?: ProseSource
  /** With `original`: requires the placeholders of `editable`. Detected if the reply has at least one. */
  editable?: boolean
}

/** A range of a document, as string offsets. A prose segment has no `table`. */
export interface Segment {
  start: number
  end: number
  table?: Table
}

export const SHRINK_OPTIONS = {
  ...STRINGIFY_OPTIONS,
  tidy: booleanValidator,
  editable: booleanValidator,
  ...DOCUMENT_OPTIONS,
}
const EXPAND_OPTIONS = {
  ...RESTORE_OPTIONS,
  syntax: DOCUMENT_OPTIONS.syntax,
  prose: createEnumValidator(...PROSE_SOURCES),
  editable: booleanValidator,
}

/**
 * Splits a document into prose and tables.
 *
 * @param document - HTML or Markdown.
 * @param options - The `syntax` of `document`, and the options of `compress`.
 * @returns Contiguous segments that cover all of `document`, in order.
 * @throws {TablefoldError} `INVALID_ARGUMENT` or `LIMIT_EXCEEDED`.
 * @example
 * segments('See: <table><td>a</table>').map(({ start, end }) => [start, end]) // [[0, 5], [5, 25]]
 */
export function segments(document: string, options: DocumentOptions = {}): Segment[] {
  checkOptions(options, DOCUMENT_OPTIONS)
  const settings = resolveInputSettings('The document', document, options)
  const result: Segment[] = []
  let offset = 0
  for (const { start, end, grid } of findTables(document, settings, options.syntax)) {
    if (start > offset) result.push({ start: offset, end: start })
    result.push({ start, end, table: toTable(grid) })
    offset = end
  }
  if (offset < document.length) result.push({ start: offset, end: document.length })
  return result
}

/**
 * Replaces each table in a document with a block of compact text.
 *
 * @param document - HTML or Markdown.
 * @param options - The output `format`, `tidy`, `editable`, and the options of `segments`.
 * @returns `document` with its tables replaced and all other text unchanged.
 * @throws {TablefoldError} `INVALID_ARGUMENT` or `LIMIT_EXCEEDED`.
 * @example
 * shrink('# Stock\n\n<table><tr><th>a<tr><td>1</table>') // '# Stock\n\n```tablefold\na\n---\n1\n```'
 */
export function shrink(document: string, options: ShrinkOptions = {}): string {
  checkOptions(options, SHRINK_OPTIONS)
  const { format = 'grid', tidy = true, editable = false, syntax } = options
  const readSettings = resolveInputSettings('The document', document, options)
  return shrinkDocument(document, { readSettings, format, tidy, editable, syntax })
}

/**
 * Replaces each `tablefold` block in a document with an HTML table.
 *
 * @param document - The output of `shrink`, or a model's reply.
 * @param options - The `original` document to patch, `prose`, `editable`, `css`, the `syntax` and the limits.
 * @returns `document` with its blocks replaced and all other text unchanged.
 * @throws {TablefoldError} `INVALID_TABLE`, `INVALID_ARGUMENT` or `LIMIT_EXCEEDED`; with `original`, also
 * `SHAPE_CHANGED` or `MARKUP_LOST`.
 * @example
 * expand('Done:\n```tablefold\na\n```') // 'Done:\n<table><tbody><tr><td>a</td></tr></tbody></table>'
 */
export function expand(document: string, options: ExpandOptions = {}): string {
  checkOptions(options, EXPAND_OPTIONS)
  const { original, syntax, prose = 'reply', editable = false } = options
  const readSettings = resolveInputSettings('The document', document, options)
  const settings = { readSettings, syntax, prose, editable }
  if (original === undefined) {
    if (prose === 'reply' && !editable) return expandBlocks(document, settings)
    throw new TablefoldError(
      'INVALID_ARGUMENT',
      'The options "prose" and "editable" need the option "original".',
      { option: 'original' },
    )
  }
  checkInput('The original', original, readSettings.limits)
  return expandReply(document, original, settings)
}
