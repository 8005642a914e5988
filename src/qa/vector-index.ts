// Vector search. Vectors are held in memory with the entries, or in the caller's store, which also supplies tables
// added by other indexes.

import { createReplyError, invokeCallback } from '../llm/callback'
import { describeValue, functionValidator, isObject, type Validator } from '../util/validation'
import { fromStoredTable, type IndexEntry, toStoredTable } from './entry'
import { getDocumentId, getTableId } from './entry-map'
import { compareByScore } from './rank'
import {
  computeDotProduct,
  type Embed,
  embedTexts,
  type Store,
  type StoredTable,
  type VectorMatch,
  type VectorsByText,
} from './vectors'

export interface VectorIndexOptions {
  embed: Embed
  /** The maximum number of texts per call of `embed`. The default is 32. */
  batchSize: number | undefined
  /** External storage for tables and vectors. By default they are held in memory. */
  store: Store | undefined
}

export interface VectorSearchResult {
  /** Each table with the score of its nearest passage, by descending score. */
  matches: (VectorMatch & { entry: IndexEntry })[]
  /** The cosine similarity of the first table excluded from `matches`. */
  baselineScore: number
}

export const storeValidator: Validator = {
  description: 'an object with the methods put, get, delete and query',
  test: (store) =>
    isObject(store) && ['put', 'get', 'delete', 'query'].every((name) => functionValidator.test(store[name])),
}

/** The minimum number of tables requested for score fusion. */
const MIN_CANDIDATE_COUNT = 50
/** `store.query` counts vectors and has no filter, so `k` grows by this factor until enough tables pass. */
const QUERY_GROWTH_FACTOR = 4

/** A store cannot list ids, so the tables of a document are requested in batches until one is empty. */
const DOCUMENT_BATCH_SIZE = 100

/** A record that no query returns. It lets one atomic `store.put` both replace and delete tables. */
const createTombstone = (id: string): StoredTable => ({
  id,
  table: { headers: [], body: [] },
  details: { deleted: true },
  vectors: [],
})

const isTombstone = ({ details, vectors }: StoredTable): boolean =>
  vectors.length === 0 && details.deleted === true

export class VectorIndex {
  constructor(
    private readonly options: VectorIndexOptions,
    private readonly entries: ReadonlyMap<string, IndexEntry>,
  ) {}

  /**
   * Returns copies of `entries` with a vector for each of their `texts`. The store, if any, receives them and loses
   * `deletedIds` in one write.
   */
  async embedTables(
    entries: IndexEntry[],
    texts: string[][],
    deletedIds: string[],
    signal?: AbortSignal,
  ): Promise<IndexEntry[]> {
    const { embed, store, batchSize = 32 } = this.options
    if (entries.length + deletedIds.length === 0) return []
    const ids = entries.length > 0 ? [...entries.map(({ id }) => id), ...deletedIds] : []
    const existingEntries = [
      ...ids.flatMap((id) => this.entries.get(id) ?? []),
      ...(await this.fetchEntries(ids, signal)),
    ]
    const vectorsByText: VectorsByText = new Map(existingEntries.flatMap(({ vectors }) => [...vectors]))
    const missingTexts = [...new Set(texts.flat())].filter((text) => !vectorsByText.has(text))
    for (let start = 0; start < missingTexts.length; start += batchSize) {
      const batch = missingTexts.slice(start, start + batchSize)
      const dimensions = vectorsByText.values().next().value?.length ?? this.getDimensions()
      const vectors = await embedTexts(embed, batch, { kind: 'document', signal }, dimensions)
      for (const [index, text] of batch.entries()) vectorsByText.set(text, vectors[index]!)
    }
    const embeddedEntries = entries.map((entry, index) => ({
      ...entry,
      vectors: new Map(texts[index]!.map((text) => [text, vectorsByText.get(text)!])),
      stored: false,
    }))
    if (!store) return embeddedEntries
    signal?.throwIfAborted()
    // The write is not abortable, because the store could otherwise hold tables that this index lacks.
    const records = [...embeddedEntries.map(toStoredTable), ...deletedIds.map(createTombstone)]
    await invokeCallback('store.put', () => store.put(records))
    // The change is committed. A tombstone that cannot be deleted has no effect, so the call must not fail.
    await Promise.allSettled(deletedIds.map(async (id) => store.delete(id)))
    return embeddedEntries.map((entry) => ({ ...entry, vectors: new Map(), stored: true }))
  }

  /** Returns the ids of the document's tables in the store. */
  async listDocumentTables(documentId: string, signal?: AbortSignal): Promise<string[]> {
    const tableIds: string[] = []
    for (let start = 1; ; start += DOCUMENT_BATCH_SIZE) {
      const ids = Array.from({ length: DOCUMENT_BATCH_SIZE }, (_, index) =>
        getTableId(documentId, start + index),
      )
      const entries = (await this.fetchEntries(ids, signal)).filter(
        (entry) => getDocumentId(entry) === documentId && ids.includes(entry.id),
      )
      if (entries.length === 0) return tableIds
      tableIds.push(...entries.map(({ id }) => id))
    }
  }

  async findNearest(
    question: string,
    minCount: number,
    isIncluded: (entry: IndexEntry) => boolean,
    signal?: AbortSignal,
  ): Promise<VectorSearchResult> {
    const { embed, store } = this.options
    const candidateCount = Math.max(minCount, MIN_CANDIDATE_COUNT)
    const [vector] = await embedTexts(embed, [question], { kind: 'query', signal }, this.getDimensions())
    const fetchedEntries = new Map<string, IndexEntry>()
    for (let k = candidateCount * QUERY_GROWTH_FACTOR; ; k *= QUERY_GROWTH_FACTOR) {
      const reply = store ? await this.queryStore(store, vector!, k, signal) : this.scanEntries(vector!)
      const scores = new Map<string, number>()
      for (const { id, score } of reply) if (score > (scores.get(id) ?? 0)) scores.set(id, score)
      const unknownIds = [...scores.keys()].filter((id) => !this.entries.has(id) && !fetchedEntries.has(id))
      for (const entry of await this.fetchEntries(unknownIds, signal)) fetchedEntries.set(entry.id, entry)

      const matches = [...scores].flatMap(([id, score]) => {
        const entry = this.entries.get(id) ?? fetchedEntries.get(id)
        return entry && isIncluded(entry) ? { id, score, entry } : []
      })
      if (!store || reply.length < k || matches.length > candidateCount) {
        return {
          matches: matches.sort(compareByScore).slice(0, candidateCount),
          baselineScore: matches[candidateCount]?.score ?? 0,
        }
      }
    }
  }

  private getDimensions(): number | undefined {
    if (this.options.store) return undefined
    for (const { vectors } of this.entries.values()) for (const { length } of vectors.values()) return length
    return undefined
  }

  private scanEntries(queryVector: Float32Array): VectorMatch[] {
    return Array.from(this.entries.values(), ({ id, vectors }) => {
      let score = 0
      for (const vector of vectors.values()) score = Math.max(score, computeDotProduct(queryVector, vector))
      return { id, score }
    })
  }

  private async queryStore(
    store: Store,
    vector: Float32Array,
    k: number,
    signal?: AbortSignal,
  ): Promise<VectorMatch[]> {
    const reply = await invokeCallback('store.query', () => store.query(Array.from(vector), k), signal)
    const isMatch = (match: VectorMatch) => typeof match?.id === 'string' && typeof match.score === 'number'
    return validateArrayReply('store.query', '{ id, score }', reply, isMatch)
  }

  async fetchEntries(ids: string[], signal?: AbortSignal): Promise<IndexEntry[]> {
    const { store } = this.options
    if (!store || ids.length === 0) return []
    const reply = await invokeCallback('store.get', () => store.get(ids), signal)
    const tables = validateArrayReply(
      'store.get',
      'tables as passed to store.put',
      reply,
      (stored) =>
        isObject(stored?.table) &&
        isObject(stored.details) &&
        Array.isArray(stored.vectors) &&
        stored.vectors.every((item) => Array.isArray(item?.vector)),
    )
    return tables.filter((table) => !isTombstone(table)).map(fromStoredTable)
  }
}

function validateArrayReply<Item>(
  name: string,
  itemDescription: string,
  reply: Item[],
  isValidItem: (item: Item) => boolean,
): Item[] {
  if (Array.isArray(reply) && reply.every(isValidItem)) return [...reply]
  throw createReplyError(
    name,
    `an array of ${itemDescription}`,
    Array.isArray(reply) ? 'an array of other values' : describeValue(reply),
  )
}
