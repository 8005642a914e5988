// The interfaces of the caller's embedder and vector store. Vectors are keyed by their input text, so an unchanged
// text is never embedded again.

import type { Table } from '../formats/json/table'
import { type CallOptions, createReplyError, invokeCallback } from '../llm/callback'
import { describeValue } from '../util/validation'
import type { TableDetails } from './entry'

export interface EmbedOptions extends CallOptions {
  /** For models that embed questions and documents differently. */
  kind: 'query' | 'document'
}

/** Returns one vector for each text. */
export type Embed = (
  texts: string[],
  options: EmbedOptions,
) => ArrayLike<number>[] | Promise<ArrayLike<number>[]>

export type VectorsByText = Map<string, Float32Array>

export interface StoredTable {
  id: string
  table: Table
  details: TableDetails
  /** One for each passage of the table. A vector has norm 1, or is all zeros. */
  vectors: { text: string; vector: number[] }[]
}

export interface VectorMatch {
  /** The table's id. */
  id: string
  /** The cosine similarity of the two vectors. */
  score: number
}

/** An external database of tables and their vectors, which several indexes may share. */
export interface Store {
  /** Atomically replaces `tables` and all their vectors. */
  put(tables: StoredTable[]): unknown
  /** Returns the stored tables for `ids`, omitting unknown ids. */
  get(ids: string[]): StoredTable[] | Promise<StoredTable[]>
  delete(id: string): unknown
  /** Returns the `k` nearest vectors, by descending score. */
  query(vector: number[], k: number): VectorMatch[] | Promise<VectorMatch[]>
}

/** Embeds one batch and normalizes the vectors. `dimensions` is the length of the existing vectors, if any. */
export async function embedTexts(
  embed: Embed,
  texts: string[],
  options: EmbedOptions,
  dimensions: number | undefined,
): Promise<Float32Array[]> {
  const reply: unknown = await invokeCallback('embed', () => embed([...texts], options), options.signal)
  if (!Array.isArray(reply) || reply.length !== texts.length) {
    const actual = Array.isArray(reply) ? String(reply.length) : describeValue(reply)
    throw createReplyError('embed', `an array with a vector for each of the ${texts.length} texts`, actual)
  }
  return reply.map((vector) => {
    const values = Array.isArray(vector) || ArrayBuffer.isView(vector) ? Array.from(vector as number[]) : []
    if (values.length === 0 || !values.every(Number.isFinite)) {
      throw createReplyError(
        'embed',
        'vectors of finite numbers',
        describeValue(values.find((value) => !Number.isFinite(value))),
      )
    }
    dimensions ??= values.length
    if (values.length !== dimensions) {
      const actual = `${values.length}. If the model changed, set a new "embedName"`
      throw createReplyError('embed', `vectors of ${dimensions} dimensions`, actual)
    }
    const norm = Math.sqrt(computeDotProduct(values, values)) || 1
    return Float32Array.from(values, (value) => value / norm)
  })
}

export function computeDotProduct(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0
  for (let index = 0; index < a.length; index++) sum += a[index]! * b[index]!
  return sum
}
