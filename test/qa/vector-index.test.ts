import { describe, expect, test, vi } from 'vitest'
import { TableIndex } from '../../src/qa/index'
import {
  createErrorMatcher,
  createLongTable,
  createMockEmbedder,
  createMockStore,
  createSampleIndex,
  getIds,
  TABLES,
} from './fixtures'

const getEmbeddedTexts = (embed) => embed.mock.calls.flatMap(([texts]) => texts)

describe.each([
  ['in memory', () => undefined],
  ['in a store', createMockStore],
])('vectors %s', (_, createStore) => {
  test('add semantic matches to keyword matches', async () => {
    const index = await createSampleIndex({ embed: createMockEmbedder(), store: createStore() })
    expect(getIds(await index.search('automobile', { k: 1 }))).toEqual(['cars'])
    expect(getIds(await index.search('Molde', { k: 1 }))).toEqual(['mayors'])
    expect(getIds(await index.search('a politician in Tromsø', { k: 2 }))).toEqual(['mayors', 'plants'])
    await index.remove('cars')
    expect(getIds(await index.search('automobile'))).not.toContain('cars')
  })

  test('are recomputed only for changed passages', async () => {
    const embed = createMockEmbedder()
    const index = new TableIndex({ embed, store: createStore() })
    const table = createLongTable('Part|Price', 600, (rowIndex) => `bolt number ${rowIndex}|${rowIndex * 7}`)
    await index.add('a', table)
    expect(getEmbeddedTexts(embed).length).toBeGreaterThan(20)
    embed.mockClear()
    await index.add('a', table, { source: 'moved.html' })
    expect(embed).not.toHaveBeenCalled()
    await index.add('a', table.replace('bolt number 3|', 'a new row|1\nbolt number 3|'))
    expect(getEmbeddedTexts(embed)[0]).toContain('a new row')
    expect(getEmbeddedTexts(embed).length).toBeLessThanOrEqual(3)
  })

  test('match a table that ranks below 300 tables excluded by the filter', async () => {
    const index = new TableIndex({ embed: createMockEmbedder(), store: createStore() })
    await index.addAll(
      Array.from({ length: 300 }, (_, tableIndex) => ({ id: `t${tableIndex}`, table: TABLES.cars })),
    )
    await index.add('mine', TABLES.mayors, { title: 'By car', owner: 'me' })
    expect(getIds(await index.search('automobile', { filter: { owner: 'me' } }))).toEqual(['mine'])
  })

  test.each([
    ['throws', () => Promise.reject(new Error('quota')), 'CALL_FAILED', /embed failed: quota/],
    ['returns too few vectors', () => [], 'INVALID_REPLY', /each of the 1 texts, not 0/],
    ['returns NaN', () => [[1, 0, 0, 0, Number.NaN]], 'INVALID_REPLY', /finite numbers, not NaN/],
    ['returns a flat array', () => [1], 'INVALID_REPLY', /finite numbers/],
    ['changes dimensions', () => [[1, 2]], 'INVALID_REPLY', /vectors of 5 dimensions/],
  ])('are unchanged if the embedder %s in a later batch', async (_, reply, code, message) => {
    const embed = createMockEmbedder()
    const index = await createSampleIndex({ embed, store: createStore(), batchSize: 1 })
    const before = await index.search('automobile or metal')
    embed.mockImplementationOnce(createMockEmbedder()).mockImplementationOnce(reply)
    const tables = ['cars', 'new'].map((id) => ({ id, table: `Metal|${id}\n---\nTin|1` }))
    await expect(index.addAll(tables)).rejects.toMatchObject(createErrorMatcher(code, message))
    expect(await index.search('automobile or metal')).toEqual(before)
    expect(index.size).toBe(4)
  })

  test('are updated in call order, regardless of embedder latency', async () => {
    const embed = createMockEmbedder()
    const index = new TableIndex({ embed, store: createStore() })
    embed.mockImplementationOnce(
      (texts) => new Promise((resolve) => setTimeout(resolve, 5, createMockEmbedder()(texts))),
    )
    await Promise.all([
      index.add('a', TABLES.cars),
      index.add('a', TABLES.mayors),
      index.add('b', TABLES.cars),
      index.remove('b'),
    ])
    expect(await index.search('sedan mayor')).toMatchObject([
      { id: 'a', table: { headers: [['Town', 'Mayor']] } },
    ])
  })
})

test('the embedder receives batches with the header path and kind of each column', async () => {
  const embed = createMockEmbedder()
  const index = await createSampleIndex({ embed, batchSize: 3 })
  await index.search('metal')
  expect(embed.mock.calls.map(([texts, { kind }]) => [texts.length, kind])).toEqual([
    [3, 'document'],
    [1, 'document'],
    [1, 'query'],
  ])
  expect(getEmbeddedTexts(embed)[0]).toBe(
    'Aluminium alloys\nColumns: Alloy (text), Strength > Tensile (number), Strength > Yield (number)\n' +
      'AlMg3, 220 MPa, 130 MPa\nAlSi7, 290 MPa, 210 MPa',
  )
})

test('an abort rejects an add whose embedder hangs, and later adds succeed', async () => {
  const embed = createMockEmbedder()
  const index = await createSampleIndex({ embed })
  const controller = new AbortController()
  embed.mockImplementationOnce(() => new Promise(() => controller.abort()))
  await expect(index.add('a', 'x|y', {}, { signal: controller.signal })).rejects.toMatchObject({
    name: 'AbortError',
  })
  await index.add('b', 'x|y')
  expect(index.size).toBe(5)
})

describe('a store', () => {
  test('shares tables and their vectors with a second index', async () => {
    const store = createMockStore()
    await createSampleIndex({ embed: createMockEmbedder(), store })
    const embed = createMockEmbedder()
    const secondIndex = new TableIndex({ embed, store })
    expect(await secondIndex.search('automobile', { k: 1 })).toMatchObject([
      { id: 'cars', source: 'cars.html', table: { headers: [['Car', 'Price']] } },
    ])
    await secondIndex.add('cars', TABLES.cars)
    expect(getEmbeddedTexts(embed)).toEqual(['automobile'])
  })

  test.each([
    ['put', (index) => index.add('cars', TABLES.mayors)],
    ['get', (index) => index.add('cars', TABLES.mayors)],
    ['delete', (index) => index.remove('cars')],
    ['query', (index) => index.search('sedan')],
  ])('whose %s fails leaves the index unchanged', async (method, runOperation) => {
    const store = createMockStore()
    const index = await createSampleIndex({ embed: createMockEmbedder(), store })
    const before = await index.search('sedan')
    store[method].mockRejectedValueOnce(new Error('down'))
    await expect(runOperation(index)).rejects.toMatchObject(
      createErrorMatcher('CALL_FAILED', `store.${method} failed: down`),
    )
    expect(await index.search('sedan')).toEqual(before)
  })

  test('requires an embedder', () => {
    expect(() => new TableIndex({ store: createMockStore() })).toThrow(/requires the option "embed"/)
  })
})

describe('a reranker', () => {
  test('reorders more than k candidates', async () => {
    const rerank = (_, texts) => texts.map((text) => (text.includes('Mayor') ? -2 : -9))
    expect(getIds(await (await createSampleIndex()).search('output of Tromsø', { k: 1 }))).toEqual(['plants'])
    expect(getIds(await (await createSampleIndex({ rerank })).search('output of Tromsø', { k: 1 }))).toEqual([
      'mayors',
    ])
  })

  test('receives the header and a matching row near the end of a long table', async () => {
    const rerank = vi.fn((_, texts) => texts.map(() => 0))
    const index = await createSampleIndex({ rerank })
    await index.add(
      'long',
      createLongTable(
        'Part|Price',
        900,
        (rowIndex) => `${rowIndex === 800 ? 'flywheel' : 'bolt'}|${rowIndex}`,
      ),
    )
    expect(getIds(await index.search('flywheel price'))).toEqual(['long', 'cars'])
    expect(rerank.mock.calls[0][1][0]).toMatch(/^Columns: Part \(text\), Price \(number\)\nflywheel, 800\n/)
  })

  test.each([[[1]], [[1, undefined]], [[{ score: 1 }, { score: 2 }]], [undefined]])(
    'causes INVALID_REPLY by returning %j',
    async (reply) => {
      const index = await createSampleIndex({ rerank: () => reply })
      await expect(index.search('Tromsø')).rejects.toMatchObject(
        createErrorMatcher('INVALID_REPLY', /^rerank must return/),
      )
    },
  )
})
