// The public function that applies a model's list of edits, and the text that tells a model how to write one.

import { DOCUMENT_OPTIONS, type DocumentOptions } from '../document/options'
import { applyEditList } from '../document/write-back/apply-edits'
import { checkEdits, type Edit } from '../transform/write-back/operations'
import { booleanValidator, checkOptions } from '../util/validation'
import { readOriginal } from './table-list'

export interface ApplyEditsOptions extends Omit<DocumentOptions, 'links' | 'emphasis'> {
  /** As passed to `shrink`, since positions refer to the table as it was shown. Defaults to `true`. */
  tidy?: boolean
}

const { links: _links, emphasis: _emphasis, ...READING_OPTIONS } = DOCUMENT_OPTIONS
const APPLY_EDITS_OPTIONS = { ...READING_OPTIONS, tidy: booleanValidator }

/** Tells a model the notation of `shrink`, and the two forms of reply: edits for `applyEdits`, or blocks for `expand`. */
export const editInstructions = `Each tablefold block is a table: one row per line, | between cells, --- after the header. < is a cell merged with the one to its left, ^ with the one above. \\n is a line break, ^{x} a superscript. [words](1) marks a link, image or style: keep each number exactly once, in its cell, around the matching words.

To change a few cells, rows or columns, reply with only a JSON array of edits:
{"op":"set","row":R,"column":C,"value":"new","expected":"old"}
{"op":"insertRow","after":R,"values":[a string per column]}
{"op":"deleteRow","row":R}
{"op":"insertColumn","after":C,"header":"name","values":[a string per row below the header]}
{"op":"deleteColumn","column":C}
R is the row's label or its index from 0, counting header rows. C is the column's header or its index from 0. Both refer to the table before any edit. If there are several tables, add "table": its index from 0.

To translate or sort, reply with each changed table in full, in a tablefold code fence. Keep "Caption:" and the marks as they are.`

/**
 * Applies edits to the tables of a document, and leaves all other markup unchanged. All edits apply, or none does.
 *
 * @param document - HTML or Markdown.
 * @param edits - The edits, which may be untrusted. Positions refer to the tables as `shrink` shows them.
 * @param options - The options that were passed to `shrink`: `syntax`, `css`, `headerRows`, `tidy` and the limits.
 * @returns `document` with the edits applied.
 * @throws {TablefoldError} `INVALID_EDIT`, `MARKUP_LOST` or `SHAPE_CHANGED`, with a message for the model; `NO_TABLE`,
 * `INVALID_ARGUMENT` or `LIMIT_EXCEEDED`.
 * @example
 * applyEdits('<table><tr><th>Metal<th>Tons<tr><td>Tin<td>4</table>', [{ op: 'set', row: 'Tin', column: 'Tons', value: '5' }]) // '<table><tr><th>Metal<th>Tons<tr><td>Tin<td>5</table>'
 */
export function applyEdits(document: string, edits: Edit[], options: ApplyEditsOptions = {}): string {
  checkOptions(options, APPLY_EDITS_OPTIONS)
  checkEdits(edits)
  return applyEditList(readOriginal('The document', document, options), edits, options.tidy ?? true)
}
