// The index's representation of one table. The table is stored as JSON text, which is compact and parses to an
// independent copy for each hit.

import { compress } from '../api/table'
import type { ReadOptions } from '../formats/html/options'
import { detectFormat, resolveGrid } from '../formats/index'
import { toTable } from '../formats/json/from-grid'
import type { Table } from '../formats/json/table'
import type { TableInput } from '../formats/json/table-input'
import { TablefoldError } from '../util/error'
import type { Limits } from '../util/limits'
import {
  checkArgument,
  describeValue,
  isObject,
  objectValidator,
  stringValidator,
  type Validator,
} from '../util/validation'
import type { StoredTable, VectorsByText } from './vectors'

/** Metadata of a table. Additional JSON properties are passed to `filter` and returned with each hit. */
export interface TableDetails {
  /** Searched, and shown in a prompt. */
  title?: string
  /** Shown in a prompt, and returned with a citation. */
  source?: string
  /** Text that belongs with the table, such as the sentence before it. Searched, and shown in a prompt. */
  context?: string
  [key: string]: unknown
}

/** The details that `addDocument` adds to each table, besides `title` and `context`. */
export interface DocumentTableDetails {
  /** The id of the document. */
  document: string
  /** The headings of the sections that hold the table, outermost first. */
  headings: string[]
  /** A unit or scale that the text before the table states, such as "in millions". */
  unit?: string
  /** The offsets of the table in the document. */
  start: number
  end: number
  /** The id of the first part, if this table continues another. */
  continues?: string
}

export interface Hit extends TableDetails {
  id: string
  /** The relevance score. It is comparable only within one search. */
  score: number
  table: Table
}

export interface IndexEntry {
  id: string
  json: string
  details: TableDetails
  /** Empty if `stored` is true, which means that the external store holds the vectors. */
  vectors: VectorsByText
  stored: boolean
}

export const idValidator: Validator = {
  description: 'a non-empty string',
  test: (id) => typeof id === 'string' && id !== '',
}

const RESERVED_KEYS = ['id', 'score', 'table']
const MAX_DETAIL_DEPTH = 32

/** Whether `value` survives a JSON round trip, so that `filter` behaves the same after saving and loading. */
function isJsonValue(value: unknown, depth: number): boolean {
  if (depth > MAX_DETAIL_DEPTH) return false
  if (Array.isArray(value)) return value.every((item) => isJsonValue(item, depth + 1))
  if (!isObject(value))
    return value === null || ['string', 'boolean'].includes(typeof value) || Number.isFinite(value)
  const isPlain = Object.prototype.toString.call(value) === '[object Object]' && !('toJSON' in value)
  return isPlain && Object.values(value).every((item) => item === undefined || isJsonValue(item, depth + 1))
}

/** The details `links`, `emphasis` and `headerRows` are HTML read options, as in `compress`, and are not stored. */
export function createEntry(
  id: string,
  input: TableInput | string,
  detailsAndOptions: TableDetails,
  limits: Limits,
): IndexEntry {
  checkArgument('The id', id, idValidator)
  checkArgument('The details', detailsAndOptions, objectValidator)
  const { links, emphasis, headerRows, ...details } = detailsAndOptions
  const readOptions = { links, emphasis, headerRows, limits } as ReadOptions
  const isHtml = typeof input === 'string' && detectFormat(input, 'html') === 'html'
  if (!isHtml && (links ?? emphasis ?? headerRows) !== undefined) {
    throw new TablefoldError('INVALID_ARGUMENT', '"links", "emphasis" and "headerRows" apply only to HTML.')
  }
  const table = isHtml ? compress(input, readOptions) : toTable(resolveGrid(input, limits))
  return { id, json: JSON.stringify(table), details: copyDetails(details), vectors: new Map(), stored: false }
}

export function copyDetails(details: TableDetails): TableDetails {
  checkArgument('The details', details, objectValidator)
  for (const [key, value] of Object.entries(details)) {
    if (value === undefined) continue
    if (['title', 'source', 'context'].includes(key))
      checkArgument(`The detail "${key}"`, value, stringValidator)
    const reason = RESERVED_KEYS.includes(key)
      ? 'conflicts with a field of a search hit. Rename it'
      : !isJsonValue(value, 0) &&
        `must contain only plain JSON data, but is ${describeValue(value)} that does not. Convert dates to strings`
    if (reason) throw new TablefoldError('INVALID_ARGUMENT', `The detail "${key}" ${reason}.`)
  }
  return JSON.parse(JSON.stringify(details))
}

/** Returns the details that describe the table's content, and may state its scale. */
export function listTitles({ unit, title, context }: TableDetails): string[] {
  return [unit, title, context].filter((text) => typeof text === 'string')
}

/** Whether `details` are those of `addDocument`. Otherwise `headings` and `unit` are the caller's private data. */
export const hasDocumentDetails = (details: TableDetails): details is TableDetails & DocumentTableDetails =>
  typeof details.document === 'string' && Array.isArray(details.headings)

/** Returns the `title` under its headings, and the `context` after a unit that neither states. */
export function getTitleAndContext(details: TableDetails): {
  title: string | undefined
  context: string | undefined
} {
  const { title, context } = details
  if (!hasDocumentDetails(details)) return { title, context }
  const { headings, unit = '' } = details
  return {
    title: [...headings, title].filter(Boolean).join(' > '),
    context: `${title}\n${context}`.includes(unit) ? context : [unit, context].filter(Boolean).join('\n'),
  }
}

export function toHit({ id, json, details }: IndexEntry, score: number): Hit {
  return { id, score, ...structuredClone(details), table: JSON.parse(json) }
}

export function toStoredTable({ id, json, details, vectors }: IndexEntry): StoredTable {
  const vectorList = [...vectors].map(([text, vector]) => ({ text, vector: Array.from(vector) }))
  return { id, table: JSON.parse(json), details: structuredClone(details), vectors: vectorList }
}

export function fromStoredTable({ id, table, details, vectors }: StoredTable): IndexEntry {
  const vectorsByText = new Map(vectors.map(({ text, vector }) => [text, Float32Array.from(vector)]))
  return { id, json: JSON.stringify(table), details, vectors: vectorsByText, stored: true }
}
