// Converts a document to index entries, one for each data table, with the table's context as details.

import { resolveInputSettings } from '../api/arguments'
import { DOCUMENT_OPTIONS, type DocumentOptions } from '../document/options'
import { readDocumentContext } from '../document/table-context'
import { findUnitPhrase } from '../document/table-lead'
import { toTable } from '../formats/json/from-grid'
import { readDocumentBlocks } from '../markdown/blocks'
import { TablefoldError } from '../util/error'
import type { Limits } from '../util/limits'
import { checkArgument, checkOptions, objectValidator } from '../util/validation'
import { copyDetails, type IndexEntry, idValidator, type TableDetails } from './entry'
import { getTableId } from './entry-map'

/** Metadata for every table of a document, and the options for reading it. */
export interface DocumentDetails extends TableDetails, Omit<DocumentOptions, 'limits'> {}

/** The details that `addDocument` sets on each table. */
const COMPUTED_KEYS = ['document', 'headings', 'unit', 'start', 'end', 'continues']

const joinLines = (...lines: (string | undefined)[]): string => lines.filter(Boolean).join('\n')

export function createDocumentEntries(
  id: string,
  document: string,
  detailsAndOptions: DocumentDetails,
  limits: Limits,
): IndexEntry[] {
  checkArgument('The id', id, idValidator)
  checkArgument('The details', detailsAndOptions, objectValidator)
  const { syntax, links, emphasis, headerRows, css, ...otherDetails } = detailsAndOptions
  const options = { syntax, links, emphasis, headerRows, css, limits }
  checkOptions(options, DOCUMENT_OPTIONS)
  const details = copyDetails(otherDetails)
  const computedKey = COMPUTED_KEYS.find((key) => key in details)
  if (computedKey)
    throw new TablefoldError(
      'INVALID_ARGUMENT',
      `The detail "${computedKey}" is set by addDocument. Rename it.`,
    )
  const readSettings = resolveInputSettings('The document', document, options)
  const { tables } = readDocumentContext(readDocumentBlocks(document, { readSettings, syntax }))
  return tables.map(({ grid, headings, title, introduction, unit, start, end, continues }, index) => ({
    id: getTableId(id, index + 1),
    json: JSON.stringify(toTable(grid)),
    // The copy drops undefined values, and releases the substrings that would keep `document` in memory.
    details: copyDetails({
      ...details,
      title: details.title || title,
      context: joinLines(details.context, details.title && title, introduction) || undefined,
      document: id,
      headings,
      unit: unit ?? findUnitPhrase(introduction ?? ''),
      start,
      end,
      continues: continues === undefined ? undefined : getTableId(id, continues + 1),
    }),
    vectors: new Map(),
    stored: false,
  }))
}
