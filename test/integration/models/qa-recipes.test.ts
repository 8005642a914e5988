// The recipes in examples/retrieval, with the real embedder, reranker and database.

import { spawnSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import {
  importRecipe,
  RECIPES_DIRECTORY,
  startEmbedder,
  startReranker,
} from '../../../harness/models/retrieval'
import { type Embed, TableIndex } from '../../../src/qa/index'
import { createErrorMatcher, createLongTable, createSampleIndex, getIds, TABLES } from '../../qa/fixtures'
import { startPostgres } from './qa-postgres'

const SEMANTIC_QUERY = 'How expensive is an automobile?'

let embed: Embed
beforeAll(async () => {
  embed = await startEmbedder()
})

test('the recipes pass the type checker', () => {
  expect(spawnSync('npx', ['tsc', '-p', RECIPES_DIRECTORY], { encoding: 'utf8' })).toMatchObject({
    status: 0,
    stdout: '',
  })
})

test('the embedder finds a table that shares no word with the question, also after serialization', async () => {
  expect(await (await createSampleIndex()).search(SEMANTIC_QUERY)).toEqual([])
  const index = await createSampleIndex({ embed })
  const hits = await index.search(SEMANTIC_QUERY)
  expect(hits[0].id).toBe('cars')
  expect(await TableIndex.fromJSON(JSON.stringify(index), { embed }).search(SEMANTIC_QUERY)).toEqual(hits)
})

test('the reranker ranks the relevant table above the one with more matching terms', async () => {
  const { rerank, stop } = await startReranker()
  onTestFinished(stop)
  const tables = [
    { id: 'library', table: 'Title|Shelf\n---\nPeople|4\nLive|7\nBerlin|9' },
    { id: 'cities', table: 'City|Population\n---\nBerlin|3,700,000\nHamburg|1,900,000' },
  ]
  const getRankedIds = async (index) => {
    await index.addAll(tables)
    return getIds(await index.search('How many people live in Berlin?'))
  }
  expect(await getRankedIds(new TableIndex())).toEqual(['library', 'cities'])
  expect(await getRankedIds(new TableIndex({ rerank }))).toEqual(['cities', 'library'])
})

describe('pgvector', () => {
  let postgres: ReturnType<typeof startPostgres>
  beforeAll(() => {
    postgres = startPostgres()
  })
  afterAll(() => postgres?.stop())

  async function connectStore() {
    const store = await (await importRecipe('pgvector')).openPgStore(postgres.config, 384)
    onTestFinished(() => store.close())
    return store
  }

  test('matches the in-memory ranking, and serves an index with no local tables', async () => {
    const [first, second] = await Promise.all([connectStore(), connectStore()])
    const writer = await createSampleIndex({ embed, store: first })
    const inMemory = await (await createSampleIndex({ embed })).search(SEMANTIC_QUERY)
    const expected = inMemory.map((hit) => ({ ...hit, score: expect.closeTo(hit.score, 4) }))
    const embedSpy = vi.fn(embed)
    const reader = new TableIndex({ embed: embedSpy, store: second })
    expect(await writer.search(SEMANTIC_QUERY)).toEqual(expected)
    expect(await reader.search(SEMANTIC_QUERY)).toEqual(expected)

    await writer.remove('cars')
    expect(getIds(await reader.search(SEMANTIC_QUERY))).not.toContain('cars')
    embedSpy.mockClear()
    await reader.add('mayors', TABLES.mayors)
    expect(embedSpy).not.toHaveBeenCalled()
  })

  test.each([384, 3072, 4096])(
    'returns 100 results at %i dimensions despite connection options',
    async (dimensions) => {
      const { openPgStore } = await importRecipe('pgvector')
      const { Pool } = createRequire(join(RECIPES_DIRECTORY, 'package.json'))('pg')
      const database = `dimensions_${dimensions}`
      const pool = new Pool(postgres.config)
      await pool.query(`CREATE DATABASE ${database}`)
      await pool.end()
      // On so few rows, the planner would otherwise not use the HNSW index.
      const config = { ...postgres.config, database, options: '-c enable_seqscan=off -c enable_sort=off' }
      const store = await openPgStore(config, dimensions)
      onTestFinished(() => store.close())
      const createVector = (seed) =>
        Array.from({ length: dimensions }, (_, index) => Math.fround(Math.sin(seed * (index + 1))))
      const tables = Array.from({ length: 300 }, (_, index) => ({
        id: String(index),
        table: { body: [['a']] },
        details: {},
        vectors: [{ text: 'a', vector: createVector(1 + index / dimensions / 100) }],
      }))
      await store.put(tables)

      const matches = await store.query(createVector(1), 100)
      expect(matches).toHaveLength(100)
      expect(matches[0]).toEqual({ id: '0', score: expect.closeTo(1, 5) })
      expect((await store.get(['0']))[0].vectors[0].vector.map(Math.fround)).toEqual(createVector(1))
    },
  )

  test('stores SQL syntax and special characters verbatim', async () => {
    const store = await connectStore()
    const id = "x'); DROP TABLE tablefold_tables; --"
    const table = { headers: [['Bird']], body: [['a "robin" \\ {1,2} \0 \ud800']] }
    await new TableIndex({ embed, store }).add(id, table)
    expect(await new TableIndex({ embed, store }).search('robin', { k: 1 })).toMatchObject([{ id, table }])
  })

  test('writes nothing if one table of a call fails', async () => {
    const store = await connectStore()
    const index = new TableIndex({ embed, store })
    await index.add('a', TABLES.cars)
    const before = await store.get(['a'])
    const tables = ['a', 'b\0'].map((id) => ({
      id,
      table: index.toJSON().tables[0].table,
      details: {},
      vectors: [],
    }))
    await expect(store.put(tables)).rejects.toThrow(/0x00/)
    expect(await store.get(['a'])).toEqual(before)

    const twoDimensionalIndex = new TableIndex({ embed: (texts) => texts.map(() => [1, 2]), store })
    await expect(twoDimensionalIndex.add('c', TABLES.cars)).rejects.toMatchObject(
      createErrorMatcher('CALL_FAILED', /384 dimensions/),
    )
    expect([twoDimensionalIndex.size, await store.get(['c'])]).toEqual([0, []])
  })

  test('a filter finds matches beyond the nearest vectors', async () => {
    const store = await connectStore()
    const [queryVector] = await embed([SEMANTIC_QUERY], {})
    const embedWithJitter = (texts) =>
      texts.map((text) => queryVector.map((value, index) => value + (index === text.length % 384 ? 0.1 : 0)))
    await new TableIndex({ embed: embedWithJitter, store }).add(
      'crowd',
      createLongTable('Part|Note', 3000, (index) => `${index}|${'x'.repeat(index % 90)}`),
    )
    await new TableIndex({ embed, store }).add('mine', TABLES.cars, { owner: 'me' })
    expect(
      getIds(await new TableIndex({ embed, store }).search(SEMANTIC_QUERY, { filter: { owner: 'me' } })),
    ).toEqual(['mine'])
  })
})
