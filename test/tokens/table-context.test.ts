// The title, unit, footnotes and inherited header of the table chunks of a document.

import { describe, expect, test } from 'vitest'
import { toMarkdown } from '../../src/markdown/index'
import { chunkDocument } from '../../src/tokens/index'
import { createArray } from './tables'

const createTable = (...rows) =>
  `<table>${rows.map((row) => `<tr><td>${row.split('|').join('<td>')}`).join('')}</table>`
const joinBlocks = (...blocks) => blocks.join('\n\n')
const chunkTables = (document, maxTokens = 512) =>
  chunkDocument(document, { maxTokens }).filter(({ table }) => table)
const getContexts = (document) => chunkTables(document).map(({ context }) => context)

const PARTS = createTable('Part|2023|2024', 'Bolt|0.40|0.42', 'Nut|0.20|0.21')
const MORE_PARTS = createTable('Washer|0.10|0.12', 'Pin|0.05|0.06')
const STAFF = createTable('Site|Staff', 'North|40', 'South|55')
const SIBLING = createTable('Part|2021|2022', 'Bolt|0.30|0.32', 'Nut|0.10|0.11')

describe('title and unit', () => {
  test('uses a styled heading, also after conversion', () => {
    const page = `<div>CASH FLOWS</div><div>Some text here.</div><div><b>Note 2 – Revenue</b></div><div>Sales were:</div>${PARTS}`
    for (const document of [page, toMarkdown(page)])
      expect(getContexts(document)).toEqual(['Note 2 – Revenue\nSales were:'])
  })

  test.each([
    [
      'captions above',
      ['Table 1: Parts', PARTS, 'Table 2: Staff', STAFF],
      ['Table 1: Parts', 'Table 2: Staff'],
    ],
    [
      'captions below',
      [PARTS, 'Table 1: Parts', STAFF, 'Table 2: Staff'],
      ['Table 1: Parts', 'Table 2: Staff'],
    ],
    ['the heading of one table', ['## Table 1: Parts', PARTS, STAFF], ['Table 1: Parts', undefined]],
    ['a unit of one table', ['# A', '(In millions)', PARTS, STAFF], ['A\n(In millions)', 'A']],
    [
      'a sibling',
      ['Sales were (in millions):', PARTS, SIBLING],
      ['Sales were (in millions):', 'Sales were (in millions):'],
    ],
    [
      'a sibling of a dated table',
      ['Sales to 2024 were (in millions):', PARTS, SIBLING],
      ['Sales to 2024 were (in millions):', '(in millions)'],
    ],
    [
      'a sibling with its own unit',
      ['Sales were (in millions):', PARTS, '(In thousands)', SIBLING],
      ['Sales were (in millions):', '(In thousands)'],
    ],
    [
      'a comment on the previous table',
      [PARTS, 'The table above is in tons.', STAFF],
      [undefined, undefined],
    ],
    ['an introduction on the previous page', ['Staff were:', '7', '---', STAFF], ['Staff were:']],
    [
      'a unit in an earlier sentence',
      ['Amounts are in euros. It rained. Sales were:', PARTS],
      ['Sales were:\nAmounts are in euros.'],
    ],
    [
      'the label of a form field',
      ['## Date:', 'May 3.', 'One.', 'Two.', 'Staff were:', STAFF],
      ['Staff were:'],
    ],
    ['a year as a heading', ['# Europe', 'Text.', '## 2024', STAFF], ['Europe\n2024']],
  ])('handles %s', (_, blocks, contexts) => {
    expect(getContexts(joinBlocks(...blocks))).toEqual(contexts)
  })

  test('drops the unit last from a context that is too long', () => {
    const document = joinBlocks('# Parts', `${'Very '.repeat(60)}long (in millions):`, PARTS)
    expect(chunkTables(document, 60).map(({ context }) => context)).toEqual(['Parts\n(in millions)'])
  })
})

describe('one table in several elements', () => {
  const createDocument = (...between) =>
    joinBlocks('# Parts', 'Prices in EUR.', PARTS, ...between, MORE_PARTS)

  test.each([
    [[]],
    [['Page 3 of 9']],
    [['12', '---']],
    [['(continued)']],
    [['- 3 -', '## Parts (continued)']],
    [['Continued on next page']],
  ])('passes the header and context across %j', (between) => {
    const document = createDocument(...between)
    const chunks = chunkDocument(document, { maxTokens: 512 })
    expect(chunks.length).toBe(3)
    expect(chunks[2]).toMatchObject({
      text: 'Caption: Parts\\nPrices in EUR.\nPart|2023|2024\n----\nWasher|0.10|0.12\nPin|0.05|0.06',
      headings: ['Parts'],
      continues: document.indexOf('<table>'),
      rows: [0, 1],
      repeatedRows: [-1],
    })
  })

  test.each(['# Tools', 'These were returned.'])('passes nothing across %j', (between) => {
    expect(chunkTables(createDocument(between))[1].text).not.toMatch(/2023|EUR/)
  })

  test('passes the header across running headers', () => {
    const parts = [PARTS, MORE_PARTS, createTable('Rivet|0.30|0.31', 'Clip|0.07|0.08')]
    const page = parts.map((part, index) => `<p>Spare parts list</p>${part}<p>${index + 1}</p>`).join('<hr>')
    const chunks = chunkDocument(page, { maxTokens: 512 })
    expect(chunks.map(({ table }) => table.headers)).toEqual(createArray(3, () => [['Part', '2023', '2024']]))
  })

  test('joins a header-only table to its body', () => {
    const page = `<div><table><thead><tr><th>Place<th>Pallets</table></div><div>${createTable('Bay 1|310', 'Bay 2|317')}</div>`
    expect(chunkTables(page).map(({ text }) => text)).toEqual(['Place|Pallets\n---\nBay 1|310\nBay 2|317'])
  })
})

describe('the header of every chunk', () => {
  const createRows = (base) => createArray(60, (index) => `Zone ${index}|${base + index}`)
  const getLastHeaders = (document) => chunkTables(document, 100).at(-1).table.headers

  test('in a pipe table', () => {
    expect(getLastHeaders(['Field|Yield', '---|---', ...createRows(100)].join('\n'))).toEqual([
      ['Field', 'Yield'],
    ])
  })

  test('in stacked tables', () => {
    const [first, second] = [1000, 7000].map((base) => createTable(...createRows(base)).slice(7, -8))
    const page = `<table><tr><th>H1 2023<th>Sales${first}<tr><th>H1 2022<th>Sales${second}</table>`
    expect(getLastHeaders(page)).toEqual([['H1 2022', 'Sales']])
  })

  test('below title rows', () => {
    const rows = createRows(100).map((row) => `${row}|10`)
    const page = createTable('Half-year analysis||', '||', 'In millions||2023', '|Sales|Profit', ...rows)
    expect(getLastHeaders(page).at(-1)).toEqual(['', 'Sales', 'Profit'])
  })
})

describe('footnotes', () => {
  test.each([
    ['40*', '\\* Without delivery.', ['* Without delivery.']],
    ['40*', '* Without delivery.', ['* Without delivery.']],
    ['40 (1)', '(1) Net.\n(2) Gross.', ['(1) Net.']],
    ['40<sup>a,b</sup>', '<sup>b</sup>Net.', ['[b] Net.']],
    ['40¹', '¹ Net.', ['¹ Net.']],
    ['40[^vat]', 'Text.\n\n[^vat]: Net of tax.', ['[vat] Net of tax.']],
    ['40', 'Source: the 2024 survey.', ['Source: the 2024 survey.']],
    ['(1)', '(1) Net.', undefined],
    ['40', '* A list item.', undefined],
  ])('attaches to the cell %s the notes in %j', (cell, notes, expected) => {
    const document = joinBlocks('# Prices', createTable('Load|Price', `Gravel|${cell}`, 'Sand|32'), notes)
    expect(chunkTables(document)[0].footnotes).toEqual(expected)
  })

  test.each([
    ['below the table', (table) => `${table}<p>* Without delivery.</p>`],
    [
      'in the footer',
      (table) => table.replace('</table>', '<tfoot><tr><td colspan=2>* Without delivery.</table>'),
    ],
  ])('repeats a note %s only in the chunks that have its mark', (_, addNote) => {
    const rows = createArray(90, (index) => `Load ${index}|${100 + index}${index % 40 === 3 ? '*' : ''}`)
    const chunks = chunkDocument(addNote(createTable('Load|Price', ...rows)), { maxTokens: 80 })
    const markedChunks = chunks.filter(({ text }) => /\d\*/.test(text))
    expect(markedChunks.map(({ text }) => text.split('Without delivery').length - 1)).toEqual([1, 1, 1])
    expect(chunks.filter((chunk) => chunk.footnotes && !markedChunks.includes(chunk))).toEqual([])
    expect(chunks.filter(({ table }) => !table)).toEqual([])
  })

  test('keeps a note that does not fit as prose', () => {
    const note = `† ${'Very '.repeat(45)}long.`
    const chunks = chunkDocument(
      joinBlocks('# A', createTable('Load|Price', 'Gravel|40†', 'Sand|32'), note),
      { maxTokens: 60 },
    )
    expect(chunks.map(({ text }) => text)).toEqual([
      'Caption: A\nLoad|Price\n----\nGravel|40†\nSand|32',
      note,
    ])
  })
})
