import { expect, test } from 'vitest'
import { TableIndex } from '../../src/qa/index'
import {
  captureError,
  createErrorMatcher,
  createMockEmbedder,
  createMockStore,
  createSampleIndex,
  getIds,
} from './fixtures'

const QUESTIONS = ['output in Tromsø', 'automobile', 'yield strength of a metal']
const searchAll = (index) => Promise.all(QUESTIONS.map((question) => index.search(question)))
const getEmbeddedDocuments = (embed) =>
  embed.mock.calls.flatMap(([texts, { kind }]) => (kind === 'document' ? texts : []))

test('a loaded index returns the same hits and scores', async () => {
  const index = await createSampleIndex()
  index.remove('cars')
  expect(await searchAll(TableIndex.fromJSON(JSON.stringify(index)))).toEqual(await searchAll(index))
  expect(TableIndex.fromJSON(index.toJSON()).toJSON()).toEqual(index.toJSON())
})

test.each([
  ['in memory', undefined],
  ['in a store', createMockStore()],
])('a loaded index with vectors %s returns the same hits without embedding any table', async (_, store) => {
  const index = await createSampleIndex({ embed: createMockEmbedder(), store, embedName: 'mock' })
  const embed = createMockEmbedder()
  expect(await searchAll(TableIndex.fromJSON(JSON.stringify(index), { embed, store }))).toEqual(
    await searchAll(index),
  )
  expect(getEmbeddedDocuments(embed)).toEqual([])
})

test.each([
  ['saved without vectors', {}],
  ['saved under another name', { embed: (texts) => texts.map(() => [1, 2]), embedName: 'old' }],
  ['loaded without its store', { embed: createMockEmbedder(), embedName: 'mock', store: createMockStore() }],
])('an index %s is embedded by its first search', async (_, options) => {
  const embed = createMockEmbedder()
  const loaded = TableIndex.fromJSON(JSON.stringify(await createSampleIndex(options)), {
    embed,
    embedName: 'mock',
  })
  expect(await searchAll(loaded)).toEqual(
    await searchAll(await createSampleIndex({ embed: createMockEmbedder() })),
  )
  expect(getEmbeddedDocuments(embed)).toHaveLength(4)
})

test('saved vectors move into a store', async () => {
  const [embed, store] = [createMockEmbedder(), createMockStore()]
  const loaded = TableIndex.fromJSON(
    JSON.stringify(await createSampleIndex({ embed: createMockEmbedder() })),
    {
      embed,
      store,
    },
  )
  expect(getIds(await loaded.search('automobile', { k: 1 }))).toEqual(['cars'])
  expect([store.tables.size, getEmbeddedDocuments(embed)]).toEqual([4, []])
})

const VERSION_1 = {
  format: 'tablefold-index',
  version: 1,
  embed_name: 'mock',
  tables: [
    {
      id: 'a',
      table: { headers: [['Metal']], body: [['Tin']] },
      details: { title: 'Stock', year: 2024 },
      vectors: [{ text: 'Stock\nColumns: Metal (text)\nTin', vector: 'AAAAAAAAgD8=' }],
    },
    { id: 'b', table: { headers: [], body: [['Zinc']] }, stored: true },
  ],
}

test('version 1 is read and written as specified', async () => {
  expect(TableIndex.fromJSON(VERSION_1).toJSON()).toEqual(VERSION_1)
  const index = new TableIndex({ embed: () => [[0, 7]] })
  await index.add('a', VERSION_1.tables[0].table, VERSION_1.tables[0].details)
  expect(index.toJSON().tables[0].vectors).toEqual(VERSION_1.tables[0].vectors)
})

const SAVED_JSON = JSON.stringify(VERSION_1)

test.each([
  ['truncated', SAVED_JSON.slice(0, -9), /invalid at its JSON/],
  ['empty', '', /invalid at its JSON/],
  ['unrelated JSON', '{"a":1}', /Expected a saved index/],
  ['null', 'null', /Expected a saved index/],
  ['bytes', new Uint8Array(2), /decode them first/],
  ['a newer version', SAVED_JSON.replace('"version":1', '"version":2'), /version 2.*Upgrade/],
  ['no tables key', SAVED_JSON.replace('"tables"', '"tablez"'), /invalid at table/],
  [
    'an entry without a table',
    JSON.stringify({ ...VERSION_1, tables: [{ id: 'a' }] }),
    /invalid at tables\.0\.table/,
  ],
  ['an invalid table', SAVED_JSON.replace('[["Tin"]]', '["Tin"]'), /the table "a".*row 1/],
  ['an invalid title', SAVED_JSON.replace('"Stock",', '7,'), /the table "a".*"title"/],
  ['a duplicate id', SAVED_JSON.replace('"id":"b"', '"id":"a"'), /Duplicate id/],
  ['a truncated vector', SAVED_JSON.replace('gD8=', 'gA=='), /vector is truncated or not normalized/],
  ['a corrupted vector', SAVED_JSON.replace('gD8=', 'gE8='), /vector is truncated or not normalized/],
  ['a vector that is not base64', SAVED_JSON.replace('gD8=', '????'), /invalid at the table "a"/],
  [
    'vectors of different dimensions',
    SAVED_JSON.replace('"stored":true', '"vectors":[{"text":"","vector":"AACAPw=="}]'),
    /1 dimensions, expected 2/,
  ],
])('rejects an invalid saved index: %s', (_, saved, message) => {
  expect(captureError(() => TableIndex.fromJSON(saved))).toMatchObject(
    createErrorMatcher('INVALID_INDEX', message),
  )
})
