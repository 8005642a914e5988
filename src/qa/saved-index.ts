// Serializes and parses the saved index format of docs/qa.md. It contains the tables and their embeddings but no
// keyword index, so a later release can change the search and still load it.

import * as v from 'valibot'
import type { Table } from '../formats/json/table'
import { toGrid } from '../formats/json/to-grid'
import { TablefoldError } from '../util/error'
import type { Limits } from '../util/limits'
import { describeValue, isObject } from '../util/validation'
import { copyDetails, type IndexEntry, type TableDetails } from './entry'
import { computeDotProduct } from './vectors'

const FORMAT = 'tablefold-index'
const VERSION = 1

export interface SavedIndex {
  format: typeof FORMAT
  version: typeof VERSION
  embed_name?: string
  tables: {
    id: string
    table: Table
    details?: TableDetails
    /** Each vector is base64 of little-endian 32-bit floats. */
    vectors?: { text: string; vector: string }[]
    /** The vectors are in an external store. */
    stored?: true
  }[]
}

const SAVED_INDEX_SCHEMA = v.strictObject({
  format: v.literal(FORMAT),
  version: v.literal(VERSION),
  embed_name: v.optional(v.string()),
  tables: v.array(
    v.strictObject({
      id: v.pipe(v.string(), v.nonEmpty()),
      table: v.unknown(),
      details: v.optional(v.unknown()),
      vectors: v.optional(v.array(v.strictObject({ text: v.string(), vector: v.string() }))),
      stored: v.optional(v.literal(true)),
    }),
  ),
})

export function serializeIndex(entries: Iterable<IndexEntry>, embedName: string | undefined): SavedIndex {
  const tables = Array.from(entries, ({ id, json, details, vectors, stored }) => ({
    id,
    table: JSON.parse(json),
    ...(Object.keys(details).length > 0 && { details: structuredClone(details) }),
    ...(vectors.size > 0 && {
      vectors: [...vectors].map(([text, vector]) => ({ text, vector: encodeVector(vector) })),
    }),
    ...(stored && { stored }),
  }))
  return {
    format: FORMAT,
    version: VERSION,
    ...(embedName !== undefined && { embed_name: embedName }),
    tables,
  }
}

export function parseSavedIndex(
  input: unknown,
  limits: Limits,
): { entries: IndexEntry[]; embedName: string | undefined } {
  const saved: unknown =
    typeof input === 'string' ? parseIndexPart('its JSON', () => JSON.parse(input)) : input
  if (!isObject(saved) || saved.format !== FORMAT) {
    const actual = isObject(saved) && !(saved instanceof Promise) ? 'other data' : describeValue(saved)
    throw new TablefoldError(
      'INVALID_INDEX',
      `Expected a saved index, as returned by index.toJSON(), not ${actual}.`,
    )
  }
  if (typeof saved.version === 'number' && saved.version > VERSION) {
    const message = `The saved index has version ${saved.version}, and this release reads version ${VERSION}. Upgrade tablefold.`
    throw new TablefoldError('INVALID_INDEX', message)
  }
  const { success, output, issues } = v.safeParse(SAVED_INDEX_SCHEMA, saved, { abortEarly: true })
  if (!success) throw createIndexError(v.getDotPath(issues[0]) ?? 'the root', issues[0].message.slice(0, 200))

  const ids = new Set<string>()
  let dimensions: number | undefined
  const entries = output.tables.map(({ id, table, details = {}, vectors = [], stored = false }) =>
    parseIndexPart(`the table ${describeValue(id)}`, () => {
      if (ids.has(id)) throw new Error('Duplicate id')
      ids.add(id)
      toGrid(table, limits)
      const decoded = new Map(vectors.map(({ text, vector }) => [text, decodeVector(vector)]))
      for (const { length } of decoded.values()) {
        dimensions ??= length
        if (length !== dimensions)
          throw new Error(`A vector has ${length} dimensions, expected ${dimensions}`)
      }
      return {
        id,
        json: JSON.stringify(table),
        details: copyDetails(details as TableDetails),
        vectors: decoded,
        stored,
      }
    }),
  )
  return { entries, embedName: output.embed_name }
}

function createIndexError(location: string, reason: string, cause?: unknown): TablefoldError {
  const message = `The saved index is invalid at ${location}: ${reason.replace(/\.$/, '')}. Rebuild it from the tables.`
  return new TablefoldError('INVALID_INDEX', message, { cause })
}

function parseIndexPart<Result>(location: string, callback: () => Result): Result {
  try {
    return callback()
  } catch (cause) {
    if (cause instanceof TablefoldError && cause.code === 'LIMIT_EXCEEDED') throw cause
    throw createIndexError(location, (cause as Error).message, cause)
  }
}

function encodeVector(vector: Float32Array): string {
  const bytes = new DataView(new ArrayBuffer(vector.length * 4))
  for (let index = 0; index < vector.length; index++) bytes.setFloat32(index * 4, vector[index]!, true)
  return new Uint8Array(bytes.buffer).toBase64()
}

function decodeVector(base64: string): Float32Array {
  const bytes = new DataView(Uint8Array.fromBase64(base64).buffer)
  const vector = new Float32Array(bytes.byteLength >> 2).map((_, index) => bytes.getFloat32(index * 4, true))
  const norm = Math.sqrt(computeDotProduct(vector, vector))
  if (vector.length === 0 || bytes.byteLength % 4 !== 0 || !(norm === 0 || Math.abs(norm - 1) < 1e-3)) {
    throw new Error('A vector is truncated or not normalized')
  }
  return vector
}
