import { expect, test } from 'vitest'
import { compress } from '../../../src/index'
import { compareParsers } from '../../support/compare-parsers'

test.each([
  [
    '<annotation-xml encoding="MathML-Content"><apply><ci>x</ci></apply></annotation-xml>',
    { fast: 1, fallback: 0 },
  ],
  ['<annotation-xml><ci/></annotation-xml>', { fast: 1, fallback: 0 }],
  ['<annotation-xml encoding="TEXT/HTML"><ci/></annotation-xml>', { fast: 0, fallback: 1 }],
  ['<annotation-xml encoding="application/xhtml+xml"><ci/></annotation-xml>', { fast: 0, fallback: 1 }],
])('uses the fallback for %s only if its content is HTML', (annotation, expected) => {
  const html = `<table><tr><td><math><semantics><mi>x</mi>${annotation}</semantics></math></table>`
  expect(compareParsers(html)).toEqual(expected)
})

test.each([
  ['<button type=button><span>hide</span></button>Title', 'fast'],
  ['<select> <option>a<option selected>b</select>', 'fast'],
  ['<select><optgroup label=g><option>a</option></optgroup></select>', 'fast'],
  ['<p>a<form><input value=b></form><form>c</form>', 'fast'],
  ['<ruby>漢<rp>(</rp><rt>kan</rt><rp>)</rp></ruby>', 'fast'],
  ['<p>a<button><div>b</div></button>c', 'fallback'],
  ['<button>a<button>b', 'fallback'],
  ['<select><b>a</b></select>', 'fallback'],
  ['<select><option>a<td>b', 'fallback'],
  ['<form>a<td><form>b</form>c', 'fallback'],
  ['<ruby>a<rt>b<rt>c</ruby>', 'fallback'],
])('reads %s with the %s parser', (content, parser) => {
  expect(compareParsers(`<table><tr><td>${content}</table>`)).toEqual({ fast: 0, fallback: 0, [parser]: 1 })
})

test.each([' a\n', ' ', 'a  b'])('agrees on a cell with %j under each white-space mode', (text) => {
  const cells = ['normal', 'pre', 'pre-line'].map((mode) => `<td style="white-space:${mode}">${text}`)
  expect(compareParsers(`<table><tr>${cells.join('')}</tr></table>`)).toEqual({ fast: 1, fallback: 0 })
})

test('agrees wherever a window of the source ends', () => {
  const row = `<tr><td colspan='2' title=t>é 漢😀 a\u00a0b \n<a href="/é">x&amp;y</a><th> one two </th ><td/>`
  // The first window of a long source has 2,048 code units.
  for (let padding = 1800; padding < 2048; padding++) {
    const html = `<table>${' '.repeat(padding)}${row}${row}</table>${' '.repeat(40_000)}`
    expect(compareParsers(html)).toEqual({ fast: 1, fallback: 0 })
  }
})

test('reads a tag and a text that are longer than a window', () => {
  const long = 'é漢 a'.repeat(20_000)
  const html = `<table><tr><td data-x="${long}" colspan=2>${long}<td>b</table>`
  expect(compareParsers(html)).toEqual({ fast: 1, fallback: 0 })
})

test('distinguishes attribute values that differ only outside ASCII', () => {
  const cells = ['é', 'è', 'é'].map((value) => `<td><input value="${value}">`)
  expect(compress(`<table><tr>${cells.join('')}</table>`, { headerRows: 0 }).body).toEqual([['é', 'è', 'é']])
})

test.each([
  ['a quoted ">"', '<input title="a>b" value=1>', '<input title="a>b" value=2>', ['1', '2']],
  ['a slash that ends an unquoted value', '<input value=a/>', '<input value=a/>', ['a/', 'a/']],
  [
    'a self-closing tag',
    '<svg><desc x="1"/><text>a</text></svg>',
    '<svg><desc x="1"/><text>b</text></svg>',
    ['a', 'b'],
  ],
  ['names that differ only outside ASCII', '<xé hidden>a</xè>b</xé>c', '<xè>d</xè>', ['c', 'd']],
  [
    'references',
    'a&amp;b&#160;c&zwj;d&#32; e&notit;&#150;',
    'a&amp;b&#160;c&#xAD;d',
    ['a&b cd e¬it;–', 'a&b cd'],
  ],
])('reads recurring markup with %s', (_, first, second, expected) => {
  expect(compress(`<table><tr><td>${first}<td>${second}</table>`, { headerRows: 0 }).body).toEqual([expected])
})

test('renders equal cells by their own row, row group and table', () => {
  const [row, hiddenStyle] = ['<tr><td>a<td>b', 'style="visibility:hidden"']
  const html = `<table>${row}<tr ${hiddenStyle}><td>a<td>b${row}<tbody ${hiddenStyle}>${row}</table>`
  expect(compress(html, { headerRows: 0 }).body).toEqual([
    ['a', 'b'],
    ['', ''],
    ['a', 'b'],
    ['', ''],
  ])
  const nested = compress('<table><tr><td>a<td><s><table><tr><td>a</table></s><td>a</table>', {
    headerRows: 0,
  })
  expect(nested.body).toEqual([
    ['a', { value: [{ table: { headers: [], body: [[{ value: [{ del: 'a' }] }]] } }] }, 'a'],
  ])
})
