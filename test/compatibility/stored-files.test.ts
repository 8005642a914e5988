// Files as release 0.1.0 wrote them, which every later release must load without loss. They are never regenerated:
// if one of these tests fails, it is the code that must change.

import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { folderStore } from '../../examples/rule-store/folder-store.mjs'
import { TableAdapter } from '../../src/adapt/index'
import { compare, expand, flatten, parse, restore, segments } from '../../src/index'
import { TableIndex } from '../../src/qa/index'

const V1_DIRECTORY = join(import.meta.dirname, 'v1')
const readFixture = (name) => readFileSync(join(V1_DIRECTORY, name), 'utf8')
const table = JSON.parse(readFixture('table.json'))

test('the version 1 files are unmodified', () => {
  const files = readdirSync(V1_DIRECTORY, { recursive: true }).filter((name) => name.includes('.'))
  const hash = createHash('sha256').update(files.sort().map(readFixture).join(''))
  expect(hash.digest('hex')).toBe('17d544f72cde36ed756f370ae51e9052fb3347316502b6fa828e34aa4094a25b')
})

test.each(['table.json', 'table.short.json', 'table.grid.txt'])('parses and restores %s', (name) => {
  expect(parse(readFixture(name))).toEqual(table)
  expect(
    compare(readFixture('table.html'), restore(readFixture(name)), { links: true, emphasis: true }),
  ).toEqual([])
})

test.each([
  ['md', 3],
  ['html', 2],
])('expands a shrunk .%s document', (extension, tableCount) => {
  const [original, shrunk] = [
    readFixture(`document.${extension}`),
    readFixture(`document.shrunk.${extension}`),
  ]
  expect(expand(shrunk, { original })).toBe(original)
  const tables = segments(expand(shrunk)).flatMap((segment) => segment.table ?? [])
  expect(tables).toHaveLength(tableCount)
  expect(flatten(tables[0]).rows).toEqual([
    ['Net *sales*', '$(12)'],
    ['Tax', '3'],
  ])
})

test('loads a saved index', async () => {
  const embed = (texts) => texts.map((text) => [Number(/kiln/i.test(text)), Number(/tin/i.test(text)), 0.5])
  const index = TableIndex.fromJSON(readFixture('index.json'), { embed, embedName: 'frozen' })
  expect(index.toJSON()).toEqual(JSON.parse(readFixture('index.json')))
  const [hit] = await index.search('peak of the north kiln')
  expect(hit).toMatchObject({ id: 'kilns', title: 'Kilns', source: 'log.html', year: 2031, table })
})

test('loads a rules file by its schema hash', async () => {
  const llm = vi.fn()
  const model = vi.fn(() => ({ answer: '华北', coordinates: [[1, 0]], confidence: 1 }))
  const adapter = new TableAdapter({ llm, model, store: folderStore(join(V1_DIRECTORY, 'rules')) })
  const { answer, schema, rules } = await adapter.answer(readFixture('sales.grid.txt'), '哪个地区卖得最好？')
  expect(llm).not.toHaveBeenCalled()
  expect(answer).toBe('华北')
  // The question has no intent with rules of its own, so the general rules apply.
  expect(rules).toEqual({ ...JSON.parse(readFixture(`rules/${schema}.json`)).rules, intents: undefined })
  expect(model.mock.calls[0][0].inputs.table).toEqual({
    region: ['East China', '华北'],
    型号: ['1,100', '1,200'],
    sales: ['2350000', '5000000'],
  })
})
