import { describe, expect, test } from 'vitest'
import { buildTableHtml } from '../../../support/build'
import { readCell, readGridText } from './read-cell'

const span = (style, content = '') => `<span style="${style}">${content}</span>`

describe('gaps between inline boxes', () => {
  const box = (content, style = '') => span(`display:inline-block;width:60px;${style}`, content)
  test.each([
    [[7, 15, 23].map((stop) => span('display:inline-block;margin-right:12px', stop)).join(''), '7 15 23'],
    [`${span('margin-right:20px', 12)}<span>34</span>`, '12 34'],
    [`12${span('padding-left:.5em', 34)}`, '12 34'],
    [span('margin:0 2px', 12) + span('margin:0 2px', 34), '12 34'],
    [`12${span('margin-left:1px', 34)}`, '1234'],
    [span('margin-right:8px', 12) + span('margin-left:-8px', 34), '1234'],
    [box(12) + box(34), '12 34'],
    [`${box(12, 'text-align:center')}34`, '12 34'],
    [`12${box(34, 'text-align:right')}`, '12 34'],
    [box(12, 'text-align:right') + box('.5'), '12.5'],
    [`${span('width:60px', 12)}34`, '1234'],
    [[1, 2].map((digit) => span('display:inline-block;width:1ch', digit)).join(''), '12'],
    [`12${span('display:inline-block;width:8px')}34`, '12 34'],
    [span('position:absolute;left:10px', 12) + span('position:absolute;left:90px', 34), '12 34'],
    ['12<img src="arrow.png" alt="">34<img src="s.gif" width=1>5', '12 345'],
    [`(${span('padding:0 5px', 'x')}), y`, '(x), y'],
    [`12${span('margin-left:5px', '.5')}`, '12 .5'],
    ['58<sup style="padding-left:4px">1</sup>', '58^1'],
    ['12<mark style="padding:3px">3</mark>4', '1234'],
    [`<pre>a ${span('margin-left:20px', 'b')}</pre>`, 'a b'],
  ])('%s', (content, expected) => expect(readCell(content)).toBe(expected))

  test('an empty box before a label indents it, unless it is a color key', () => {
    const html = buildTableHtml('a|1', `${box('')}b|2`, `${box('', 'background:red')}c|3`)
    expect(readGridText(html, { headerRows: 0 })).toBe('a|1\n  b|2\nc|3')
  })
})

describe('off-screen and zero-size text', () => {
  const styles = [
    'position:absolute;left:-9999px',
    'position:absolute;clip:rect(0,0,0,0)',
    'position:absolute;width:1px;height:1px;overflow:hidden',
    'display:inline-block;text-indent:-9999px',
    'font-size:0',
    'opacity:0',
  ]
  test.each(styles)('%s is dropped beside visible text', (style) => {
    expect(readCell(`${span(style, '00<b>04</b>')}120${span(style, 9)}`)).toBe('120')
  })

  test.each(styles)('%s is read if the cell has nothing else', (style) => {
    expect(readCell(`<img src="a.png">${span(style, '10<sup>3</sup>')}`)).toBe('10^3')
  })

  test.each([
    [`<div style="font-size:0">9${span('font-size:12px', 1)} ${span('font-size:12px', 2)}</div>`, '1 2'],
    [span('font-size:0', span('font-size:2em', 9)).concat(1), '1'],
    ['a<div style="height:0;overflow:hidden"><ol><li>b<table><td>c</table></ol></div>', 'a'],
    [`1${span(styles[1], '+')}<sup>1</sup>${span(styles[1], '/')}<sub>2</sub>`, '1+^{1}/_{2}'],
  ])('%s', (content, expected) => expect(readCell(content)).toBe(expected))

  test('does not carry over to the next cell', () => {
    expect(readGridText(buildTableHtml(`${span('font-size:0', 9)}1||2`), { headerRows: 0 })).toBe('1||2')
  })

  test('an off-screen table is read like a visible one', () => {
    const html = `<table style="${styles[0]}"><caption>Sales</caption><td>${span('font-size:0', 9)}1</table>`
    expect(readGridText(html, { headerRows: 0 })).toBe('Caption: Sales\n1')
  })
})

describe('zero-width characters', () => {
  test.each([
    ['Grund&shy;steuer\u00adbe&shy;scheid', 'Grundsteuerbescheid'],
    ['1\u200b000\u2060 \ufeff kg', '1000 kg'],
    ['a<p>&#8203;</p><p>&zwnj;&nbsp;</p>b', 'a\\nb'],
    ['Auf\u200clage', 'Auflage'],
    ['می\u200cخواهم', 'می\u200cخواهم'],
    ['क्<span>&zwj;</span>ष', 'क्\u200dष'],
    ['👩\u200d🔬', '👩\u200d🔬'],
    ['<pre>a\u200b  b</pre>', 'a  b'],
  ])('%j', (content, expected) => expect(readCell(content)).toBe(expected))
})

describe('symbol fonts', () => {
  test.each([
    [span('font-family:Wingdings', '&#254;&#168;&#252;&#251;'), '☑☐✓✗'],
    [`50 ${span('font-family:Symbol', 'm')}g`, '50 μg'],
    ['<font face="Symbol, serif">&#179;&nbsp;<b>5</b><font face=Arial>m</font></font>', '≥ 5m'],
    [span("font:10pt 'Wingdings 2'", 'P R'), '✓ ☑'],
    [span('font-family:Symbol', '\uf061\uf0b1 β'), 'α± β'],
    [span('font-family:Symbol', '&#173;'), '↑'],
    [span('font-family:Wingdings', '&#159;'), '•'],
    [span('font-family:Arial,Symbol', 'm') + span("font-family:'Segoe UI Symbol'", 'm'), 'mm'],
  ])('%s', (content, expected) => expect(readCell(content)).toBe(expected))

  test('applies to a cell that has only text', () => {
    expect(
      readGridText('<table><tr><td style="font-family:Symbol">a</td><td>a</td></table>', { headerRows: 0 }),
    ).toBe('α|a')
  })
})

describe('nested lists', () => {
  test.each([
    [
      '<ul><li>Tent<ul><li>Poles</li><li>Pegs</li></ul></li><li>Stove</li></ul>',
      'Tent\\n  Poles\\n  Pegs\\nStove',
    ],
    [
      '<ol><li>a<ul><li>b<br>c<ol><li>d<sup>2</sup></ol></ul>e</ol>f',
      '1. a\\n  b\\n  c\\n    1. d^2\\ne\\nf',
    ],
    ['<ul><li>a</li><ul><li>b</li></ul></ul>', 'a\\n  b'],
    ['<ul><ul><li>a<li>b</ul></ul>', 'a\\nb'],
    ['<ol><li><ol type=a><li>x</ol></ol>', '1.\\n  a. x'],
  ])('%s', (content, expected) => expect(readCell(content)).toBe(expected))
})
