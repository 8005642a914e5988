// The public index: keyword search, and vector search if the caller supplies `embed`. A mutation runs every step that
// can fail, writes to the store once, and only then updates the index, so a failed call changes nothing.

import type { TableInput } from '../formats/json/table-input'
import { type CallOptions, invokeCallback, signalValidator } from '../llm/callback'
import { TaskQueue } from '../llm/task-queue'
import { runWithErrorContext, TablefoldError } from '../util/error'
import { checkInput, LIMIT_OPTIONS, type LimitOptions, type Limits, resolveLimits } from '../util/limits'
import {
  checkArgument,
  checkOptions,
  createIntegerValidator,
  functionValidator,
  objectValidator,
  stringValidator,
} from '../util/validation'
import { createDocumentEntries, type DocumentDetails } from './document-entries'
import { createEntry, type Hit, type IndexEntry, idValidator, type TableDetails, toHit } from './entry'
import { EntryMap } from './entry-map'
import { createEntryPredicate, filterValidator, type TableFilter } from './filter'
import { KeywordIndex } from './keyword-index'
import { createKeywordChunks, createPassages, createRerankPassage, createSearchableTable } from './passages'
import { type Synonyms, synonymsValidator } from './query-terms'
import { fuseScores, type Rerank, rerankCandidates, type ScoredTable } from './rank'
import { parseSavedIndex, type SavedIndex, serializeIndex } from './saved-index'
import { storeValidator, VectorIndex, type VectorIndexOptions } from './vector-index'

export interface IndexOptions extends LimitOptions, Partial<VectorIndexOptions> {
  /** Identifies the embedder in a saved index. Loading with a different name recomputes the vectors. */
  embedName?: string
  rerank?: Rerank
  /** The number of top results passed to `rerank`, or `k` if that is greater. The default is 10. */
  rerankDepth?: number
  /** Groups of words or phrases that match each other, such as `[['revenue', 'net sales']]`. */
  synonyms?: Synonyms
}

export interface NewTable extends TableDetails {
  id: string
  /** The HTML of one table, a `Table`, or its compact text. */
  table: TableInput | string
}

export interface SearchOptions extends CallOptions {
  /** The maximum number of hits. The default is 5. */
  k?: number
  /** A predicate on each table's id and details, or an object of required values. */
  filter?: TableFilter
}

const INDEX_OPTIONS = {
  embed: functionValidator,
  embedName: stringValidator,
  batchSize: createIntegerValidator(1),
  store: storeValidator,
  rerank: functionValidator,
  rerankDepth: createIntegerValidator(1),
  synonyms: synonymsValidator,
  ...LIMIT_OPTIONS,
}

export const SEARCH_OPTIONS = {
  k: createIntegerValidator(1),
  filter: filterValidator,
  signal: signalValidator,
}

/**
 * A searchable collection of tables.
 *
 * @example
 * const index = new TableIndex()
 * await index.add('alloys', 'Alloy|Yield\n---\nAlMg3|130 MPa', { source: 'handbook.html' })
 * const [hit] = await index.search('What is the yield strength of AlMg3?')
 * hit.source // 'handbook.html'
 */
export class TableIndex {
  readonly #options: IndexOptions
  readonly #limits: Limits
  readonly #entries = new EntryMap()
  readonly #keywordIndex: KeywordIndex
  readonly #vectorIndex: VectorIndex | undefined
  /** Loaded entries without vectors. The first search embeds them. */
  #unembeddedEntries = new Set<IndexEntry>()
  /** Applies mutations in call order, regardless of the latency of `embed`. */
  readonly #mutations = new TaskQueue()

  /**
   * @param options The embedder, store, reranker and limits.
   * @throws {TablefoldError} `INVALID_ARGUMENT` if an option is invalid, or `store` is set without `embed`.
   */
  constructor(options: IndexOptions = {}) {
    checkOptions(options, INDEX_OPTIONS)
    const { embed, store, batchSize } = options
    if (store && !embed)
      throw new TablefoldError('INVALID_ARGUMENT', 'The option "store" requires the option "embed".')
    this.#options = { ...options }
    this.#limits = resolveLimits(options.limits)
    this.#keywordIndex = new KeywordIndex(options.synonyms)
    this.#vectorIndex = embed && new VectorIndex({ embed, store, batchSize }, this.#entries)
  }

  /**
   * Loads a saved index.
   *
   * @param saved The result of `toJSON`, or its JSON text.
   * @param options As for the constructor. Callbacks are not saved, so pass them again.
   * @returns A new index.
   * @throws {TablefoldError} `INVALID_INDEX`, `LIMIT_EXCEEDED` or `INVALID_ARGUMENT`.
   */
  static fromJSON(saved: SavedIndex | string, options: IndexOptions = {}): TableIndex {
    const index = new TableIndex(options)
    const { entries, embedName } = parseSavedIndex(saved, index.#limits)
    index.#options.embedName ??= embedName
    for (const entry of entries) {
      if (index.#options.embedName !== embedName) Object.assign(entry, { vectors: new Map(), stored: false })
      const table = createSearchableTable(entry, index.#limits)
      index.#entries.addEntry(entry)
      index.#keywordIndex.addTable(entry.id, createKeywordChunks(table))
      if (!options.embed || (options.store && entry.stored)) continue
      if (options.store || !createPassages(table).every((text) => entry.vectors.has(text)))
        index.#unembeddedEntries.add(entry)
    }
    return index
  }

  /** @returns The saved index, which `fromJSON` loads. */
  toJSON(): SavedIndex {
    return serializeIndex(this.#entries.values(), this.#options.embedName)
  }

  /** The number of tables. */
  get size(): number {
    return this.#entries.size
  }

  /**
   * Adds a table, or replaces the one with the same `id`.
   *
   * @param id A non-empty string.
   * @param table The HTML of one table, a `Table`, or its grid text or JSON.
   * @param details Metadata of the table, and HTML read options.
   * @param options An abort `signal`.
   * @throws {TablefoldError} If an argument is invalid or a callback fails. The index is then unchanged.
   */
  async add(
    id: string,
    table: TableInput | string,
    details: TableDetails = {},
    options: CallOptions = {},
  ): Promise<void> {
    checkOptions(options, { signal: signalValidator })
    const entry = createEntry(id, table, details, this.#limits)
    return this.#mutations.enqueueTask(() => this.#putEntries([entry], options))
  }

  /**
   * Adds tables atomically. Their passages share the batches of `embed`.
   *
   * @param tables The `id`, `table` and details of each table.
   * @param options An abort `signal`.
   * @throws {TablefoldError} If any item is invalid or a callback fails. The index is then unchanged.
   */
  async addAll(tables: Iterable<NewTable>, options: CallOptions = {}): Promise<void> {
    checkOptions(options, { signal: signalValidator })
    checkArgument('The tables', tables, {
      description: 'an iterable of { id, table }',
      test: (value) => typeof value === 'object' && Symbol.iterator in Object(value),
    })
    const entries = Array.from(tables, (item, index) => {
      const itemName = `Item ${index + 1} of the tables`
      checkArgument(itemName, item, objectValidator)
      const { id, table, ...details } = item
      return runWithErrorContext(itemName, () => createEntry(id, table, details, this.#limits))
    })
    return this.#mutations.enqueueTask(() =>
      this.#putEntries([...new Map(entries.map((entry) => [entry.id, entry])).values()], options),
    )
  }

  /**
   * Adds each data table of a document as `id#1`, `id#2` and so on, with its headings, title, unit and offsets.
   * They replace the tables of an earlier document with the same `id`.
   *
   * @param id A non-empty string.
   * @param document HTML or Markdown.
   * @param details Metadata for every table, and the read options of `shrink`.
   * @param options An abort `signal`.
   * @returns The ids of the tables, in document order.
   * @throws {TablefoldError} If an argument is invalid or a callback fails. The index is then unchanged.
   * @example
   * const index = new TableIndex()
   * await index.addDocument('report', '# Stock\n\n| Metal | Tons |\n| - | - |\n| Tin | 4 |')
   * const [hit] = await index.search('tin')
   * hit.headings // ['Stock']
   */
  async addDocument(
    id: string,
    document: string,
    details: DocumentDetails = {},
    options: CallOptions = {},
  ): Promise<string[]> {
    checkOptions(options, { signal: signalValidator })
    const entries = createDocumentEntries(id, document, details, this.#limits)
    const ids = entries.map((entry) => entry.id)
    await this.#mutations.enqueueTask(async () => {
      const previousIds = await this.#listDocumentTables(id, options.signal)
      await this.#putEntries(entries, options, [...previousIds.difference(new Set(ids))])
    })
    return ids
  }

  /**
   * Removes a table, or all tables of a document. Without an external store, the removal takes effect synchronously.
   *
   * @param id The id of the table or document.
   * @returns Whether this index contained such a table.
   * @throws {TablefoldError} `CALL_FAILED` if the store throws, or `INVALID_ARGUMENT`.
   */
  async remove(id: string): Promise<boolean> {
    checkArgument('The id', id, idValidator)
    const { store } = this.#options
    const deleteLocally = () =>
      [id, ...this.#entries.listDocumentTables(id)].filter((tableId) => this.#deleteEntry(tableId)).length > 0
    const wasDeleted = !store && deleteLocally()
    return this.#mutations.enqueueTask(async () => {
      if (store) {
        const tableIds = await this.#listDocumentTables(id)
        if (tableIds.size === 0) await invokeCallback('store.delete', () => store.delete(id))
        else await this.#vectorIndex!.embedTables([], [], [id, ...tableIds])
      }
      return deleteLocally() || wasDeleted
    })
  }

  /**
   * Finds the tables most relevant to a question.
   *
   * @param question The query text.
   * @param options `k`, `filter` and an abort `signal`.
   * @returns Up to `k` hits, by descending score.
   * @throws {TablefoldError} `CALL_FAILED` or `INVALID_REPLY` if a callback fails, `LIMIT_EXCEEDED` or
   * `INVALID_ARGUMENT`.
   */
  async search(question: string, options: SearchOptions = {}): Promise<Hit[]> {
    checkInput('The question', question, this.#limits)
    checkOptions(options, SEARCH_OPTIONS)
    const { k = 5, filter, signal } = options
    const { rerank, rerankDepth = 10 } = this.#options
    signal?.throwIfAborted()
    if (question.trim() === '') return []
    if (this.#unembeddedEntries.size > 0)
      await this.#mutations.enqueueTask(() => this.#putEntries([...this.#unembeddedEntries], { signal }))

    const candidateCount = rerank ? Math.max(k, rerankDepth) : k
    const isIncluded = createEntryPredicate(filter)
    const vectorResult = await this.#vectorIndex?.findNearest(question, candidateCount, isIncluded, signal)
    const vectorEntries = new Map(vectorResult?.matches.map(({ id, entry }) => [id, entry]))
    const keywordMatches = this.#keywordIndex.search(question, {
      count: candidateCount,
      isIncluded: (id) => isIncluded(this.#entries.get(id)!),
      extraIds: new Set(vectorEntries.keys()),
    })
    let candidates: ScoredTable[] = (
      vectorResult
        ? fuseScores(keywordMatches, vectorResult.matches, vectorResult.baselineScore)
        : keywordMatches
    ).slice(0, candidateCount)
    // Capture the entries now, because the index may change while `rerank` is pending.
    const entries = new Map(candidates.map(({ id }) => [id, vectorEntries.get(id) ?? this.#entries.get(id)!]))
    if (rerank && candidates.length > 1) {
      const texts = [...entries.values()].map((entry) =>
        createRerankPassage(createSearchableTable(entry, this.#limits), question),
      )
      candidates = await rerankCandidates(rerank, question, candidates, texts, { signal })
    }
    return candidates.slice(0, k).map(({ id, score }) => toHit(entries.get(id)!, score))
  }

  /**
   * Returns the entry of the table `id` from this index or its store, unless `filter` excludes it.
   *
   * @internal For `createTableTools`.
   */
  async findEntry(
    id: string,
    { filter, signal }: SearchOptions,
  ): Promise<{ entry: IndexEntry; limits: Limits } | undefined> {
    const entry = this.#entries.get(id) ?? (await this.#vectorIndex?.fetchEntries([id], signal))?.[0]
    return entry && createEntryPredicate(filter)(entry) ? { entry, limits: this.#limits } : undefined
  }

  /** Includes the tables that only the store holds. */
  async #listDocumentTables(documentId: string, signal?: AbortSignal): Promise<Set<string>> {
    const storedIds = (await this.#vectorIndex?.listDocumentTables(documentId, signal)) ?? []
    return new Set([...this.#entries.listDocumentTables(documentId), ...storedIds])
  }

  async #putEntries(
    entries: IndexEntry[],
    { signal }: CallOptions,
    deletedIds: string[] = [],
  ): Promise<void> {
    signal?.throwIfAborted()
    const texts: string[][] = []
    const chunks = entries.map((entry) => {
      const table = createSearchableTable(entry, this.#limits)
      if (this.#vectorIndex) texts.push(createPassages(table))
      return createKeywordChunks(table)
    })
    const preparedEntries = this.#vectorIndex
      ? await this.#vectorIndex.embedTables(entries, texts, deletedIds, signal)
      : entries
    for (const id of deletedIds) this.#deleteEntry(id)
    preparedEntries.forEach((entry, index) => {
      this.#deleteEntry(entry.id)
      this.#entries.addEntry(entry)
      this.#keywordIndex.addTable(entry.id, chunks[index]!)
    })
  }

  #deleteEntry(id: string): boolean {
    const entry = this.#entries.get(id)
    if (!entry) return false
    this.#keywordIndex.removeTable(id)
    this.#unembeddedEntries.delete(entry)
    this.#entries.deleteEntry(entry)
    return true
  }
}
