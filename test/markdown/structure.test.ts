import { describe, expect, test } from 'vitest'
import { toMarkdown } from '../../src/markdown/index'
import { chunkDocument } from '../../src/tokens/index'

const createTable = (rows, attributes = '') =>
  `<table${attributes}>${rows.map((row) => `<tr><td>${row.join('<td>')}`).join('')}</table>`
const BODY = 'The company holds its cash at three banks and reviews their ratings. '.repeat(3).trim()

describe('code listings', () => {
  const createListing = (gutter, lines) =>
    `<table>${lines.map((line, index) => `<tr>\n${gutter(index + 1)}\n<td>${line}</td>\n</tr>`).join('')}</table>`
  const LINES = ['if a:', '    42', '\n', '    b()']

  test.each([
    ['generated', (number) => `<td class="blob-num" data-line-number=${number}></td>`],
    ['written', (number) => `<td class="lines-num">${number}</td>`],
  ])('one row for each line, with %s numbers, is one fence', (_, gutter) => {
    const listing = createListing(gutter, LINES)
    const fence = '```\nif a:\n    42\n\n    b()\n```'
    expect(toMarkdown(listing + listing, { syntax: 'html' })).toBe(`${fence}\n\n${fence}`)
  })

  test('a diff keeps its markers', () => {
    const createRow = (marker, code) =>
      `<tr><td class=blob-num>1<td class=blob-num>1<td>\n  <span class=blob-code-inner data-code-marker="${marker}">${code}</span>\n`
    const diff = `<table>${createRow(' ', 'if a:')}${createRow('-', '  b')}${createRow('+', '  c')}</table>`
    expect(toMarkdown(diff, { syntax: 'html' })).toBe('```\n if a:\n-  b\n+  c\n```')
  })

  test.each(['<td class=linenos>', '<td>'])('the gutter %s beside the whole code is omitted', (gutter) => {
    const listing = `<table><tr>${gutter}<pre>1\n2</pre><td><pre class=language-go>if a {\n  b }</pre></table>`
    expect(toMarkdown(listing)).toBe('```go\nif a {\n  b }\n```')
  })

  test('a gutter that holds other text is kept', () => {
    expect(toMarkdown('<table><tr><td class=linenos>Intro<td>a()</table>')).toBe('Intro\n\n```\na()\n```')
  })
})

describe('layout or data', () => {
  test('a labeled matrix of words is data despite its role', () => {
    const rows = [
      ['Feature', 'Free', 'Pro'],
      ['Audit', 'No', 'Yes'],
      ['Export', '', 'Yes'],
    ]
    expect(toMarkdown(createTable(rows, ' role=presentation'))).toBe(
      '```tablefold\nFeature|Free|Pro\n----\nAudit|No|Yes\nExport||Yes\n```',
    )
  })

  test('a table with a header is data despite a long section in a cell', () => {
    const text = BODY.repeat(6)
    expect(toMarkdown(`<table><tr><th>Area<th>Notes<tr><td>Cash<td><h4>Risks</h4><p>${text}</table>`)).toBe(
      `\`\`\`tablefold\nArea|Notes\n---\nCash|Risks\\n${text}\n\`\`\``,
    )
  })

  test('fields above their captions are prose, even if one is a number', () => {
    const rows = [
      ['Dover', '19901'],
      ['(Address)', '(Zip Code)'],
    ]
    expect(toMarkdown(createTable(rows))).toBe('Dover 19901\n\n(Address) (Zip Code)')
  })
})

describe('headings of filings', () => {
  const getOutline = (html) => toMarkdown(html).match(/^#.*/gm)
  const createSection = (title) => `<p><b>${title}</b><p>${BODY}`

  test('the statements are under neither the signatures nor a report', () => {
    const html = [
      ...['PART III', 'SIGNATURES'].map(createSection),
      `<hr><p style="font-size:24px">Management's Report<p>${BODY}`,
      ...['/s/ Chief Executive', 'CONSOLIDATED BALANCE SHEETS', 'Dover, Delaware 19901'].map(createSection),
    ].join('')
    expect(getOutline(html)).toEqual([
      '# PART III',
      '## SIGNATURES',
      "# Management's Report",
      '# CONSOLIDATED BALANCE SHEETS',
    ])
  })

  test('a lettered title without a style ends the previous subsection, and a lettered list does not', () => {
    const html = `${createSection('15. RISKS')}<p>a) Fair Value<p>${BODY}<p><i>Hierarchy</i><p>${BODY}
      <p>b) Capital Management<p>${BODY}<p>a) Shares<p>b) Options<p>End.`
    expect(getOutline(html)).toEqual([
      '# 15. RISKS',
      '## a) Fair Value',
      '### Hierarchy',
      '## b) Capital Management',
    ])
  })
})

test.each(['linenos', 'ln'])('line numbers of the class %s inside code are omitted', (name) => {
  const listing = `<pre><span class=${name}>1</span>x = 1\n<span class=${name}>2</span>42</pre>`
  expect(toMarkdown(listing)).toBe('```\nx = 1\n42\n```')
})

describe('the context of chunks', () => {
  const getTexts = (document) => chunkDocument(document, { maxTokens: 200 }).map(({ text }) => text)
  const createFigure = (content, caption) => `<figure>${content}<figcaption>${caption}</figcaption></figure>`
  const [OATS, RYE] = ['<table><tr><th>a<tr><td>1</table>', '<table><tr><th>b<tr><td>2</table>']

  test('a figcaption below a table is its title', () => {
    expect(getTexts(createFigure(OATS, 'Oats') + createFigure(RYE, 'Rye'))).toEqual([
      'Caption: Oats\na\n---\n1',
      'Caption: Rye\nb\n---\n2',
    ])
  })

  test('the figcaption of a picture is the title of neither adjacent table', () => {
    expect(getTexts(OATS + createFigure('<img src=a.png>', 'Map') + RYE)).toEqual([
      'a\n---\n1',
      'Map',
      'b\n---\n2',
    ])
  })

  test('front matter is no heading', () => {
    const document = '---\ntitle: Oats\ndraft: true\n---\n\nText.'
    expect(chunkDocument(document, { maxTokens: 200 })).toEqual([
      { text: document, tokens: expect.any(Number), start: 0, end: document.length, headings: [] },
    ])
  })
})
