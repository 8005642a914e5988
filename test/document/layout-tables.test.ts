import { describe, expect, test } from 'vitest'
import { compress, expand, segments, shrink } from '../../src/index'
import { chunkDocument, fit } from '../../src/tokens/index'

const createTable = (rows, attributes = '') =>
  `<table${attributes}>${rows.map((row) => `<tr>${row.map((cell) => `<td>${cell}</td>`).join('')}</tr>`).join('')}</table>`
const createBlock = (text) => `<pre><code class="language-tablefold">${text}</code></pre>`
const findTableSources = (document) =>
  segments(document, { syntax: 'html' }).flatMap(({ start, end, table }) =>
    table ? [document.slice(start, end)] : [],
  )

const PRESENTATION = ' role="presentation"'
const SENTENCE = 'The harvest was late, so all orders ship on Friday.'
const ARTICLE = `<p>${SENTENCE}</p>`.repeat(25)
const LINK = '<a href="/a">Home</a>'
const DATA = '<table><tr><th>Seed<th>Grams<tr><td>Leek<td>20</table>'
const DATA_BLOCK = createBlock('Seed|Grams\n---\nLeek|20')
const EMAIL = createTable(
  [
    [
      createTable(
        [['<h1>Seed order</h1><p>Please <a href="https://shop.example/confirm">confirm it</a>.</p>']],
        PRESENTATION,
      ),
    ],
  ],
  PRESENTATION,
)

describe('layout tables', () => {
  test.each(
    Object.entries({
      'an email': EMAIL,
      'a presentation role': createTable([['a', 'b']], ' role=none'),
      'email columns made of th': `<table><tr><th>${createTable([[LINK]])}<th>${createTable([[LINK]])}</table>`,
      'a page frame': createTable([['Site'], [LINK, ARTICLE], ['Footer']]),
      'a page frame with counters': createTable([
        ['Posts', '12'],
        ['Members', '7'],
        [`<h1>News</h1>${ARTICLE}`],
      ]),
      'rows of cards': createTable(
        Array(3).fill(['<img alt="Leek" src="a.png">', `<h2>Leek</h2><p>${SENTENCE}</p>`]),
      ),
      'a box with one paragraph': createTable([[SENTENCE]]),
      'a titled box': `<table><tr><th>Topics<tr><td><ul>${`<li>${LINK}`.repeat(4)}</ul></table>`,
      'a title block': createTable([['<b>Acme Ltd.</b>'], ['Notes to the accounts']]),
      'an item heading': createTable([['', 'Item&nbsp;7.', 'Risk Factors']]),
      'a lettered item heading': createTable([['ITEM 16.A.', 'Audit Committee']]),
      'a Chinese section heading': createTable([['第三节', '公司业务']]),
      bullets: createTable([
        ['•', 'Beans'],
        ['•', 'Leeks'],
      ]),
      footnotes: createTable([
        ['(1)', SENTENCE],
        ['†', SENTENCE],
      ]),
      'a check box': createTable([['[X]', 'Annual report']]),
      signatures: createTable([
        ['By:', '/s/ Secretary'],
        ['Title:', 'Secretary'],
      ]),
      'fields with captions': createTable([
        ['Ohio', 'Acme'],
        ['(State)', '(Company)'],
        ['Akron', 'None'],
        ['(City)', '(Former name)'],
      ]),
      'a menu': createTable([
        [LINK, LINK, LINK],
        [LINK, LINK, LINK],
      ]),
      'a code gutter': createTable([['<pre>1\n2\n3</pre>', '<pre><code>if r:\n    a\n    b</code></pre>']]),
      'a gutter cell on each line':
        '<table><tr><td class="blob-num">1<td>if r:<tr><td class="blob-num">2<td>a</table>',
      'a spacer': createTable([['&nbsp;', '<img src="a.gif">']]),
      'row and cell elements': '<table><row><cell>Skarv</cell><cell>4</cell></row></table>',
      'no content': '<table></table>',
    }),
  )('leaves %s unchanged', (_, table) => expect(shrink(table)).toBe(table))

  test.each(
    Object.entries({
      'one bare value': createTable([['a']]),
      'one row of short values': createTable([['a', 'b']]),
      'one row with a figure': createTable([[SENTENCE, '12']]),
      'keys and values': createTable([
        ['Name:', 'Leek'],
        ['Notes:', ARTICLE],
      ]),
      'keys and links': createTable([
        [LINK, LINK],
        [LINK, LINK],
      ]),
      'a column of figures': createTable([['<b>1.5</b>'], ['2.5']]),
      'a long column of names': createTable(Array(6).fill(['<p>Leek</p>'])),
      'a header only': '<table><tr><th>Seed<th>Grams</table>',
      'a caption': `<table><caption>Notes</caption><tr><td>${SENTENCE}</table>`,
      'a table role': createTable([[SENTENCE]], ' role="table"'),
      'an invoice with a presentation role': createTable(
        [
          ['<h3>Leeks</h3>', '$ 9.99'],
          ['Total', '$ 9.99'],
        ],
        PRESENTATION,
      ),
      'one record with a presentation role': createTable(
        [
          ['Seed', 'Grams'],
          ['Leek', '20'],
        ],
        PRESENTATION,
      ),
      'a numbered list of figures': createTable([
        ['1.', '12.5'],
        ['2.', '14.0'],
      ]),
      'a table of contents': createTable([
        ['Item 1.', 'Business', '3'],
        ['Item 2.', 'Properties', '18'],
      ]),
      'headings as column names': createTable([
        ['<h4>Seed</h4>', '<h4>Soil</h4>'],
        ['<p>Leek</p>', '<p>Clay</p>'],
      ]),
      'numbered code samples': createTable([
        ['1', '<code>a</code>'],
        ['2', '<code>b</code>'],
      ]),
      'a list of signers': createTable([
        ['Signature', 'Title', 'Date'],
        ['/s/ Secretary', 'Secretary', 'May 2'],
      ]),
      'records with a nested table': createTable([
        ['Seed', 'Leek'],
        ['Soil', 'Clay'],
        ['Sizes', DATA],
      ]),
    }),
  )('treats %s as data', (_, table) => expect(findTableSources(table)).toEqual([table]))

  test('replaces the data tables inside a layout table, and restores them', () => {
    const createPage = (table) => createTable([[`<h1>Seeds</h1>${table}`, createTable([[table]])]])
    const original = createPage(DATA)
    expect(shrink(original)).toBe(createPage(DATA_BLOCK))
    expect(expand(shrink(original), { original })).toBe(original)
  })

  test('ignores table tags in comments and scripts', () => {
    const content = '<h1>Seeds</h1><!-- </table> --><script>"<table>"</script>'
    expect(shrink(createTable([[content + DATA]]))).toBe(createTable([[content + DATA_BLOCK]]))
  })

  test('ends a table at a table start tag between its rows', () => {
    const first = '<table><tr><td>a</td><td>b</td></tr>'
    expect(findTableSources(first + DATA)).toEqual([first, DATA])
  })

  test('compress reads a layout table', () => {
    expect(compress(createTable([['•', 'Beans']])).body).toEqual([['•', 'Beans']])
  })

  test('fit does not omit an email as a table', () => {
    expect(fit(EMAIL, { maxTokens: 200 }).text).toBe(EMAIL)
  })

  test('finds a table under 5,000 layout tables', () => {
    const [open, close] = ['<table><tr><td>'.repeat(5000), '</table>'.repeat(5000)]
    expect(shrink(open + DATA + close)).toBe(open + DATA_BLOCK + close)
  })

  test('reads each of 1,000 unclosed data tables', () => {
    expect(shrink(DATA.replace('</table>', '').repeat(1000))).toBe(DATA_BLOCK.repeat(1000))
  })

  test.each([40, 1000])('keeps each of %i unclosed forum posts', (postCount) => {
    const posts = Array.from({ length: postCount }, (_, index) => `Post ${index}`)
    const page = `<!doctype html>${posts.map((post) => `<table><tr><td>User<td>${post} says: ${SENTENCE}\n`).join('')}`
    expect(shrink(page)).toBe(page)
    const text = chunkDocument(page, { maxTokens: 512 })
      .map((chunk) => chunk.text)
      .join(' ')
    expect(text.match(/Post \d+/g)).toEqual(posts)
  })
})
