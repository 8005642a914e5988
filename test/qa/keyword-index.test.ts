import { expect, test } from 'vitest'
import { TableIndex } from '../../src/qa/index'
import { createErrorMatcher, getIds } from './fixtures'

/** Searches one table for each of `labels`, and returns the labels of the hits. */
async function searchLabels(question, labels, options) {
  const index = new TableIndex(options)
  const toRows = (id) => id.split(';').map((label) => [label, '31'])
  await index.addAll(labels.map((id) => ({ id, table: { headers: [['Item', '2024']], body: toRows(id) } })))
  return getIds(await index.search(question))
}

const DISTRACTORS = ['Andrew R. Jassy', 'D. Stone', 'Unpaid kiosks', 'Other']

test.each([
  ['R&D', 'Research and development'],
  ['r&d', 'Capitalized research & development costs'],
  ['SG&A', 'Selling, general and administrative'],
  ['EPS', 'Diluted earnings per share'],
  ['COGS', 'Cost of goods sold'],
  ['SEC', 'Securities and Exchange Commission'],
  ['AFS', 'Available-for-sale'],
  ['RSUs', 'Restricted stock units'],
  ['UK', 'United Kingdom'],
  ['U.K.', 'United Kingdom'],
])('%s and %s match each other', async (acronym, phrase) => {
  expect(await searchLabels(`What about ${acronym}?`, [phrase, ...DISTRACTORS])).toEqual([phrase])
  const label = acronym.replace('r&d', 'R&D')
  expect(await searchLabels(`What about ${phrase}?`, [label, ...DISTRACTORS])).toEqual([label])
})

test.each([
  ['EPS', 'Earnings (per share)'],
  ['EPS', 'Earnings;Per share'],
  ['R&D', 'Rent due'],
  ['eps', 'Earnings per share'],
  ['cars at sea', 'cas'],
])('%s does not match %s', async (question, label) => {
  expect(await searchLabels(question, [label])).toEqual([])
})

test('ranks an acronym above its phrase, and a whole label above a part of one', async () => {
  const labels = ['FCF', 'Free cash flow', 'Adjusted free cash flow']
  expect(await searchLabels('FCF', labels)).toEqual(labels)
})

test('ranks words in one row label above the same words in separate labels, in any order', async () => {
  const labels = ['Tax on foreign income;Rent', 'Foreign rent;Tax;Income']
  expect(await searchLabels('income, foreign, tax', labels)).toEqual(labels)
})

test.each([
  ['a transposition', 'Amstredam', 'Amsterdam'],
  ['a letter outside ASCII', 'Tromso', 'Tromsø'],
  ['a compound', 'air time', 'Airtime'],
  ['a related word', 'movies', 'Film'],
  ['soft hyphens', 'Grundsteuerbescheid', 'Grund\xadsteuer\xadbe\xadscheid'],
  ['soft hyphens in the question', 'Grund\xadsteuer', 'Grundsteuer'],
  ['a zero-width space', 'database', 'data\u200bbase'],
])('matches %s', async (_, question, label) => {
  expect(await searchLabels(question, [label, ...DISTRACTORS])).toEqual([label])
})

test('matches a word with soft hyphens in HTML', async () => {
  const index = new TableIndex()
  await index.add(
    't',
    '<table><tr><th>Posten<th>Euro<tr><td>Grund&shy;steuer&shy;be&shy;scheid<td>310</table>',
  )
  expect(getIds(await index.search('Grundsteuerbescheid'))).toEqual(['t'])
})

test('matches a truncated column name, but no truncated cell', async () => {
  const index = new TableIndex()
  await index.add('header', 'Week|Att\n---\n1|500')
  await index.add('cell', 'Week|Note\n---\n1|Att')
  expect(getIds(await index.search('attendance'))).toEqual(['header'])
})

test("matches the caller's synonyms as whole phrases, in both directions", async () => {
  const options = {
    synonyms: [
      ['capex', 'purchases of property'],
      ['营收', '营业收入'],
      ['the', ''],
    ],
  }
  const labels = ['Purchases of property', 'Property;Purchases', '营业收入']
  expect(await searchLabels('Capex', labels, options)).toEqual(['Purchases of property'])
  expect(await searchLabels('营收', labels, options)).toEqual(['营业收入'])
  expect(await searchLabels('purchase of property', ['Capex'], options)).toEqual(['Capex'])
  expect(await searchLabels('property', ['Capex'], options)).toEqual([])
})

test.each([[{ a: ['b'] }], [['a', 'b']], [[[1]]]])('rejects the synonyms %j', (synonyms) => {
  expect(() => new TableIndex({ synonyms })).toThrow(
    expect.objectContaining(createErrorMatcher('INVALID_ARGUMENT', /synonyms/)),
  )
})

test('ranks as a new index does after many replacements, for any k', async () => {
  const createTable = (number) => ({
    id: `t${number}`,
    table: `Part|Price\n---\n${Array.from({ length: 1 + (number % 17) }, (_, y) => `bolt ${y}|${number}`).join('\n')}`,
  })
  const tables = Array.from({ length: 300 }, (_, number) => createTable(number))
  const [newIndex, mutatedIndex] = [new TableIndex(), new TableIndex()]
  await newIndex.addAll(tables)
  for (let round = 0; round < 3; round++) await mutatedIndex.addAll(tables.slice(round * 50).toReversed())
  const allHits = await newIndex.search('price of bolt 7', { k: 300 })
  expect(allHits).toHaveLength(300)
  for (const k of [1, 60, 300])
    expect(await mutatedIndex.search('price of bolt 7', { k })).toEqual(allHits.slice(0, k))
})
