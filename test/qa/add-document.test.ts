import { describe, expect, test } from 'vitest'
import { restore } from '../../src/index'
import { buildPrompt, TableIndex } from '../../src/qa/index'
import { createErrorMatcher, createMockEmbedder, createMockStore, getIds, TABLES } from './fixtures'

const createDocument = (...tables) =>
  tables.map((table, index) => `<h2>Part ${index}</h2>${restore(table)}`).join('')
const listIds = (index) => getIds(index.toJSON().tables)
const THREE_TABLES = createDocument(TABLES.cars, TABLES.plants, TABLES.mayors)

test('indexes a table with its headings, introduction, unit and offsets', async () => {
  const table = restore('Region|2024\n---\nNorth|12\nSouth|30')
  const introduction = 'Sales by region were as follows (in millions):'
  const document = `<h1>Report</h1><h2>Turnover</h2><p>${introduction}</p>${table}<p>End</p>`
  const index = new TableIndex()
  expect(await index.addDocument('r', document, { source: 'r.html', year: 2024 })).toEqual(['r#1'])
  const start = document.indexOf(table)
  expect(await index.search('report', { filter: { source: 'r.html' } })).toEqual([
    {
      id: 'r#1',
      score: expect.any(Number),
      source: 'r.html',
      year: 2024,
      document: 'r',
      headings: ['Report', 'Turnover'],
      context: introduction,
      unit: '(in millions)',
      start,
      end: start + table.length,
      table: expect.objectContaining({
        headers: [['Region', '2024']],
        body: [
          ['North', '12'],
          ['South', '30'],
        ],
      }),
    },
  ])
})

test("keeps the caller's title, and shows the headings, both titles and the unit in a prompt", async () => {
  const index = new TableIndex()
  const document = '# Stock\n\nTable 1: Metals\n\n(in tons)\n\n| Metal | Mass |\n| - | - |\n| Tin | 4 |\n'
  await index.addDocument('s', document, { title: 'Handbook', syntax: 'markdown' })
  const hits = await index.search('tin', { filter: { title: 'Handbook' } })
  expect(buildPrompt('tin', hits).match(/^(?:Title|Context):.*/gm)).toEqual([
    'Title: "Stock > Handbook"',
    'Context: "(in tons) Table 1: Metals"',
  ])
})

test("does not search or show a caller's own `headings` and `unit`", async () => {
  const index = new TableIndex()
  await index.add('a', TABLES.cars, { headings: ['walrus'], unit: 'walrus' })
  expect(await index.search('walrus')).toEqual([])
  expect(buildPrompt('sedan', await index.search('sedan'))).not.toContain('walrus')
})

test('indexes a continued part under the header and headings of its first part', async () => {
  const document = `<h2>Stock</h2>${restore('Metal|Tons|Price\n---\nTin|4|$31\nZinc|7|$3')}<hr>
    <table><tr><td>Lead<td>9<td>$2<tr><td>Iron<td>5<td>$1</table>`
  const index = new TableIndex()
  await index.addDocument('d', document)
  const [{ id, continues, headings, table }] = await index.search('lead')
  expect([id, continues, headings, table.headers, table.body]).toEqual([
    'd#2',
    'd#1',
    ['Stock'],
    [['Metal', 'Tons', 'Price']],
    [
      ['Lead', '9', '$2'],
      ['Iron', '5', '$1'],
    ],
  ])
})

test.each([
  ['', 'x', {}, /The id/],
  ['d', 5, {}, /The document/],
  ['d', 'x', null, /The details/],
  ['d', 'x', { syntax: 'pdf' }, /syntax/],
  ['d', 'x', { start: 1 }, /"start" is set by addDocument/],
  ['d', 'x', { score: 1 }, /"score" conflicts/],
])('rejects %j, %j, %j', async (id, document, details, message) => {
  await expect(new TableIndex().addDocument(id, document, details)).rejects.toMatchObject(
    createErrorMatcher('INVALID_ARGUMENT', message),
  )
})

describe.each([
  ['without an embedder', () => ({})],
  ['with an embedder', () => ({ embed: createMockEmbedder() })],
  ['with a store', () => ({ embed: createMockEmbedder(), store: createMockStore() })],
])('%s', (_, createOptions) => {
  test('replaces and removes the tables of a document after loading, and no others', async () => {
    const options = createOptions()
    const original = new TableIndex(options)
    await original.addDocument('d', THREE_TABLES)
    await original.addDocument('d#1', createDocument(TABLES.alloys))
    await original.add('d#9', TABLES.cars)
    const index = TableIndex.fromJSON(JSON.stringify(original), options)
    await index.addDocument('d', createDocument(TABLES.mayors))
    expect(listIds(index)).toEqual(['d#1#1', 'd#9', 'd#1'])
    expect(getIds(await index.search('mayor', { k: 1 }))).toEqual(['d#1'])
    expect([await index.remove('d'), await index.remove('d'), listIds(index)]).toEqual([
      true,
      false,
      ['d#1#1', 'd#9'],
    ])
    expect(await index.addDocument('d#1', '<p>No table.</p>')).toEqual([])
    expect(listIds(index)).toEqual(['d#9'])
    if (options.store) expect([...options.store.tables.keys()]).toEqual(['d#9'])
  })

  test('applies a removal that follows a pending addition', async () => {
    const index = new TableIndex(createOptions())
    await Promise.all([index.addDocument('d', THREE_TABLES), index.remove('d')])
    expect(listIds(index)).toEqual([])
  })
})

describe('a shared store', () => {
  async function createSharedStore(document = THREE_TABLES) {
    const options = { embed: createMockEmbedder(), store: createMockStore() }
    const index = new TableIndex(options)
    await index.addDocument('d', document)
    return { ...options, index, otherIndex: new TableIndex(options) }
  }

  test('loses the tables that another index added', async () => {
    const { store, otherIndex } = await createSharedStore(createDocument(...Array(130).fill(TABLES.cars)))
    await otherIndex.remove('d#2')
    await otherIndex.addDocument('d', createDocument(TABLES.mayors))
    expect([...store.tables.keys()]).toEqual(['d#1'])
  })

  test.each([
    ['addDocument', 'get'],
    ['addDocument', 'put'],
    ['remove', 'put'],
  ])('is unchanged if %s fails in store.%s', async (call, method) => {
    const { store, index } = await createSharedStore()
    const getState = () => structuredClone([store.tables, index.toJSON()])
    const state = getState()
    store[method].mockRejectedValueOnce(new Error('down'))
    await expect(index[call]('d', createDocument(TABLES.alloys))).rejects.toMatchObject(
      createErrorMatcher('CALL_FAILED'),
    )
    expect(getState()).toEqual(state)
  })

  test('returns no replaced table even if store.delete fails', async () => {
    const { store, index, otherIndex } = await createSharedStore()
    store.delete.mockRejectedValue(new Error('down'))
    await index.addDocument('d', createDocument(TABLES.alloys))
    expect(getIds(await otherIndex.search('politician'))).toEqual(['d#1'])
    expect(await otherIndex.findEntry('d#3', {})).toBeUndefined()
  })
})
