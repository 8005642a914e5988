import { describe, expect, it } from 'vitest'
import { resolveReadOptions } from '../../src/formats/html/options'
import { readDocumentBlocks } from '../../src/markdown/blocks'
import { toMarkdown } from '../../src/markdown/index'

const TABLE = '<table><tr><th>Item<th>2024<tr><td>Tablets<td>201</table>'
const PROSE = '<p>Sales were higher than in the year before.</p>'

const readBlocks = (document: string) =>
  readDocumentBlocks(document, { readSettings: resolveReadOptions({}), syntax: undefined })
const describeBlocks = (document: string) =>
  readBlocks(document).map((block) => [
    block.kind,
    document.slice(block.start, block.end),
    'text' in block ? block.text : '',
  ])
const listHeadings = (...paragraphs: string[]) =>
  readBlocks(paragraphs.join(PROSE) + PROSE).flatMap((block) =>
    block.kind === 'heading' ? block.markdown : [],
  )

describe('readDocumentBlocks', () => {
  it('returns the source range and the text of each HTML block', () => {
    expect(describeBlocks(`<h1>A</h1>\n<p>*b*<hr>${TABLE}<pre>c</pre>`)).toEqual([
      ['heading', '<h1>A</h1>', 'A'],
      ['prose', '<p>*b*', '*b*'],
      ['break', '', ''],
      ['table', TABLE, ''],
      ['code', '<pre>c</pre>', 'c'],
    ])
  })

  it('returns the source range and the text of each Markdown block', () => {
    expect(
      describeBlocks(`# A\n\n> - *b* &amp; c\n\n---\n\nd ${TABLE}\n\n\`\`\`\ne\n\`\`\`\n\n**F and G**`),
    ).toEqual([
      ['heading', '# A', 'A'],
      ['prose', '> - *b* &amp; c', 'b & c'],
      ['break', '---', ''],
      ['prose', 'd ', 'd'],
      ['table', TABLE, ''],
      ['code', '```\ne\n```', 'e'],
      ['heading', '**F and G**', 'F and G'],
    ])
  })

  it('reads the output of toMarkdown as the blocks of its source', () => {
    const html = `<p><b>Sales</b><ul><li>1. a_*b*<li>c</ul><div style="page-break-after:always"></div>${TABLE}`
    const removeRanges = (document: string) => describeBlocks(document).map(([kind, , text]) => [kind, text])
    expect(removeRanges(toMarkdown(html))).toEqual(removeRanges(html))
  })
})

describe('headings that only a style marks', () => {
  it('have levels in the order of their prominence', () => {
    expect(
      listHeadings(
        '<p><font size=5>Report</font>',
        '<p><b>Sales</b>',
        '<p><i>Europe</i>',
        '<p style="font-weight:700">Costs',
        '<p>WAGES',
      ),
    ).toEqual(['# Report', '## Sales', '### Europe', '## Costs', '### WAGES'])
  })

  it('rank the numbered divisions of a filing above any style', () => {
    expect(
      listHeadings(
        '<p style="font-size:30px">Annual report',
        '<p><b>PART II</b>',
        '<table><tr><td><b>Item 8.</b><td><b>Statements</b></table>',
        '<p><b>Note 2 – Revenue</b>',
        '<p align=center><b>Products</b>',
      ),
    ).toEqual([
      '# Annual report',
      '# PART II',
      '## Item 8. Statements',
      '### Note 2 – Revenue',
      '#### Products',
    ])
  })

  it('are below the enclosing heading element', () => {
    expect(listHeadings('<h2>Sales</h2>', '<p><b>Europe</b>')).toEqual(['## Sales', '### Europe'])
  })

  it('exclude running headers', () => {
    expect(
      listHeadings('<hr><p><b>Notes</b>', '<hr><p><b>Notes</b>', '<hr><p><b>Notes (continued)</b>'),
    ).toEqual(['# Notes'])
  })

  it.each([
    '<p><b>(In millions)</b>',
    '<p><b>We may not be able to sell all that we make.</b>',
    '<p><b>Sales</b> rose',
    '<p><b><a href=#top>Contents</a></b>',
    '<ul><li><b>Sales</b></ul>',
    '<p><b>12</b>',
  ])('exclude %s', (html) => {
    expect(listHeadings(html)).toEqual([])
  })
})
