import { expect, test } from 'vitest'
import { countReferenceTokens } from '../../harness/audit/chunks'
import { shrink, stringify } from '../../src/index'
import { chunk, chunkDocument, countTokens, fit, measure } from '../../src/tokens/index'
import { captureError } from './tables'

const HTML = '<table><tr><td>a</td><td>b</td></tr></table>'

test('counts o200k tokens, including as a callback of map', () => {
  expect(['', 'hello world', 'Alloy|Tensile'].map(countTokens)).toEqual([0, 2, 6])
  expect(countTokens('four', { count: (text) => text.length })).toBe(4)
})

test('counts a special token as ordinary text', () => {
  expect(countTokens('<|endoftext|>')).toBe(7)
})

test('counts a long run exactly, and an oversized run without a stack overflow', () => {
  expect(countTokens('.'.repeat(20_001))).toBe(countReferenceTokens('.'.repeat(20_001)))
  expect(countTokens('中'.repeat(10_000_000))).toBe(10_000_000)
})

test.each([
  [() => countTokens(7), 'The text must be a string, not 7.'],
  [() => chunk('a'), 'The option "maxTokens" must be an integer, 1 or more, not undefined.'],
  [() => chunk('a', 512), 'The options must be an object, not 512.'],
  [() => fit('a', { maxTokens: 0 }), 'The option "maxTokens" must be an integer, 1 or more, not 0.'],
  [() => chunkDocument('a', { maxToken: 9 }), 'Unknown option "maxToken".'],
  [() => chunkDocument(null, { maxTokens: 9 }), 'The document must be a string'],
  [() => chunk('a', { maxTokens: 9, format: 'csv' }), `must be one of 'grid', 'json', 'json-short'`],
  [() => chunk('a', { maxTokens: 9, count: (text) => [...text] }), 'not an array. Return its length.'],
  [() => fit('a', { maxTokens: 9, count: async () => 1 }), 'must return a number of tokens, not a promise'],
  [() => measure(HTML, { count: () => Number.NaN }), 'must return a number of tokens, not NaN'],
  [() => chunkDocument('a', { maxTokens: 9, splitProse: (text) => text }), 'must return an array of strings'],
])('describes the invalid argument: %#', (call, message) => {
  expect(captureError(call)).toMatchObject({
    code: 'INVALID_ARGUMENT',
    message: expect.stringContaining(message),
  })
})

test('measure returns token counts per table and format, and their total', () => {
  const tableWithSpacer = '<table><tr><td>Sales<td><td>$<td>12</table>'
  const page = `<p>Prose is not counted.</p>${HTML}${tableWithSpacer}`
  const { tables, total } = measure(page, { count: (text) => text.length })
  expect(tables.map(({ start, end, rows, columns }) => [page.slice(start, end), rows, columns])).toEqual([
    [HTML, 1, 2],
    [tableWithSpacer, 1, 4],
  ])
  expect(tables[1].tokens).toMatchObject({
    html: tableWithSpacer.length,
    grid: 'Sales||$|12'.length,
    tidy: 'Sales|$12'.length,
    json: stringify('Sales||$|12', { format: 'json' }).length,
  })
  expect(total.tokens.tidy).toBe('a|bSales|$12'.length)
  expect(total.saving.tidy).toBe(1 - 12 / (HTML.length + tableWithSpacer.length))
})

test('measure returns zero counts for a document without HTML tables', () => {
  expect(measure(shrink(HTML))).toMatchObject({
    tables: [],
    total: { tokens: { html: 0 }, saving: { grid: 0 } },
  })
})
