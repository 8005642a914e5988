// The prose chunks of `chunkDocument`, and its options.

import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { chunkDocument } from '../../src/tokens/index'
import { COUNTERS, captureError, createArray, createSentences } from './tables'

const TABLE = '<table><tr><th>Item<th>2024<tr><td>Tablets<td>201</table>'
const countCharacters = (text) => text.length
const chunkTexts = (document, options = {}) =>
  chunkDocument(document, { maxTokens: 512, ...options }).map(({ text }) => text)

test('converts HTML prose to Markdown, with its source offsets and headings', () => {
  const page =
    '<!doctype html><style>p{margin:0}</style><script>let x = 1</script><h1>Stock</h1><p class=lead>Counted in <b>May</b>.</p><h2>Tin</h2><ul><li>Bars<li>Ore</ul>'
  const chunks = chunkDocument(page, { maxTokens: 512 })
  expect(chunks.map(({ text, headings }) => [text, headings])).toEqual([
    ['# Stock\n\nCounted in May.', ['Stock']],
    ['## Tin\n\n- Bars\n- Ore', ['Stock', 'Tin']],
  ])
  expect(chunks.map(({ start, end }) => page.slice(start, end))).toEqual([
    expect.stringMatching(/^(<h1>)?Stock.*May<\/b>\.(<\/p>)?$/),
    expect.stringMatching(/^(<h2>)?Tin.*Ore(<\/ul>)?$/),
  ])
})

test('omits hidden prose and embedded image data', () => {
  expect(chunkTexts(`<p hidden>Secret note.</p>${TABLE}`)).toEqual(['Item|2024\n---\nTablets|201'])
  const document = '# Map\n\nSee ![the pit](data:image/png;base64,AAAA) here.\n\n[a]: /b\n'
  expect(chunkDocument(document, { maxTokens: 50 })).toMatchObject([
    { text: '# Map\n\nSee the pit here.\n\n[a]: /b\n', start: 0, end: document.length },
  ])
})

test('keeps consecutive headings with the start of a paragraph that exceeds the budget', () => {
  const options = { maxTokens: 40, count: countCharacters }
  expect(chunkTexts('# A\n\n## B\n\nOne is here. Two is here. Three is here. Four too.', options)).toEqual([
    '# A\n\n## B\n\nOne is here. Two is here. ',
    'Three is here. Four too.',
  ])
})

test('makes no chunk of a heading, an introduction, a page number or a running footer', () => {
  const pages = createArray(
    3,
    (index) =>
      `<h2>Part ${'ABC'[index]}</h2><p>Sales were:</p>${TABLE}<p>Annual report | ${index + 7}</p><hr>`,
  )
  expect(chunkTexts(pages.join(''))).toEqual(
    [...'ABC'].map((name) => `Caption: Part ${name}\\nSales were:\nItem|2024\n---\nTablets|201`),
  )
})

test('keeps a line before a rule if its number is not that of the page', () => {
  const texts = [12, 40, 7].map((count) => `Items in stock ${count}`)
  const chunks = chunkTexts(texts.map((text) => `${TABLE}<p>${text}</p><hr>`).join(''))
  expect(chunks.filter((text) => text.startsWith('Items'))).toEqual(texts)
})

test('joins a short section to the next in long prose, under their common headings', () => {
  const document = `# Report\n\n## Mines\n\nNone.\n\n## Buoys\n\n${createSentences(9)}\n\n## Rest\n\n${createSentences(20)}`
  const [first] = chunkDocument(document, { maxTokens: 200 })
  expect([first.text, first.headings]).toEqual([document.slice(0, document.indexOf('## Rest')), ['Report']])
})

test('chunks forty unclosed tables as prose', () => {
  const posts = createArray(
    40,
    (index) => `This is post number ${index} of the thread, and it has a sentence.`,
  )
  const text = chunkTexts(
    `<!doctype html>${posts.map((post) => `<table><tr><td>User<td>${post}`).join('\n')}`,
  ).join()
  expect(posts.filter((post) => !text.includes(post))).toEqual([])
})

test.each([
  ['grid', 'Caption: a.html\\nStock\nItem|2024\n---\nTablets|201'],
  ['markdown', 'Caption: a.html\nStock\n\n| Item | 2024 |\n| --- | --- |\n| Tablets | 201 |'],
  ['records', 'a.html\nStock\n[{"Item":"Tablets","2024":"201"}]'],
])('starts every chunk with the context in format %s', (format, tableText) => {
  expect(chunkTexts(`<h1>Stock</h1>${TABLE}<p>All sold.</p>`, { context: 'a.html', format })).toEqual([
    tableText,
    'a.html\n\nAll sold.',
  ])
})

test('repeats whole sentences or words as overlap, within one section', () => {
  const options = { maxTokens: 30, overlap: 14, count: countCharacters }
  expect(chunkTexts('One is here. Two is here. Three is here.\n\n# B\n\nFour.', options)).toEqual([
    'One is here. Two is here. ',
    'Two is here. Three is here.\n\n',
    '# B\n\nFour.',
  ])
  expect(chunkTexts('aaaa bbbb cccc dddd eeee ffff gggg hhhh', options)).toEqual([
    'aaaa bbbb cccc dddd eeee ffff ',
    'eeee ffff gggg hhhh',
  ])
})

test.each([
  [{ overlap: 50 }, 'INVALID_ARGUMENT'],
  [{ overlap: 5, splitProse: (text) => [text] }, 'INVALID_ARGUMENT'],
  [{ format: 'csv' }, 'INVALID_ARGUMENT'],
  [{ context: 'word '.repeat(60) }, 'BUDGET_TOO_SMALL'],
])('rejects %o', (options, code) => {
  expect(captureError(() => chunkDocument('Text.', { maxTokens: 50, ...options })).code).toBe(code)
})

test('covers any Markdown prose with slices within the budget, at any overlap', async () => {
  const block = fc.constantFrom(
    '# A',
    '## Bb',
    'Short.',
    createSentences(7),
    '强度。'.repeat(40),
    '- x\n- y',
    '> q\n>\n> r',
    'z'.repeat(300),
  )
  const count = fc.constantFrom(countCharacters, ...Object.values(COUNTERS))
  await fc.assert(
    fc.property(
      fc.array(block),
      fc.integer({ min: 40, max: 400 }),
      fc.nat(39),
      count,
      (blocks, maxTokens, overlap, count) => {
        const document = blocks.join('\n\n')
        let coveredEnd = 0
        for (const { text, start, end } of chunkDocument(document, {
          maxTokens,
          overlap,
          count,
          context: 'c',
          syntax: 'markdown',
        })) {
          expect(text).toBe(`c\n\n${document.slice(start, end)}`)
          expect(count(text)).toBeLessThanOrEqual(maxTokens)
          expect(document.slice(coveredEnd, start)).toMatch(/^[\s>]*$/)
          coveredEnd = end
        }
        expect(document.slice(coveredEnd).trim()).toBe('')
      },
    ),
    { seed: Number(process.env.SEED ?? 4), numRuns: 150 * Number(process.env.RUNS ?? 1) },
  )
})
