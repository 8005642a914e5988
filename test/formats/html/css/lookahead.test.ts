import { expect, test } from 'vitest'
import { compressAll } from '../../../../src/index'
import { toMarkdown } from '../../../../src/markdown/index'
import { createPage, readCell, readRows } from './read-rows'

test.each([
  ['td>:last-child', 'abc'],
  ['td>:not(:last-child)', 'd'],
  ['u:last-of-type', 'abd'],
  ['td>:nth-last-child(2n)', 'bd'],
  ['u:nth-last-of-type(2)', 'bcd'],
  ['td>:only-of-type', 'ac'],
  ['b>:only-child', 'acd'],
  ['u:only-child', 'abcd'],
])('%s hides the elements that it selects', (selector, expected) => {
  expect(readCell(`${selector}{display:none}`, '<u>a</u><b><i>b</i></b><u>c</u><span>d</span>')).toBe(
    expected,
  )
})

test.each([
  ['td:last-child', [['a'], ['c']]],
  ['tr:last-child', [['a', 'b']]],
  ['tbody:last-child td:first-child', [['b'], ['d']]],
  ['body>table:only-of-type td+td', [['a'], ['c']]],
])('%s counts implied elements', (selector, expected) => {
  const table = '<table><col><td>a<td>b<tr><td>c<td>d</table>'
  expect(readRows(createPage(`${selector}{display:none}`, `<body>${table}`))).toEqual(expected)
})

test('reads ahead without disturbing the parser of a long table', () => {
  const rows = Array.from({ length: 3000 }, (_, index) => [`é${index}`, 'x'])
  const table = `<table>${rows.map(([label]) => `<tr><td>${label}</td><td>x</td><td>y</td></tr>`).join('')}</table>`
  expect(readRows(createPage('td:last-child{display:none}', table))).toEqual(rows)
})

test.each(['<body>', ''])('finds the last of many tables after "%s"', (bodyTag) => {
  const tables = '<table><tr><td>1<b>2</b></table>'.repeat(3)
  const html = createPage('table:last-child b{display:none}', bodyTag + tables)
  expect(compressAll(html, { headerRows: 0 }).map(({ body }) => body[0]![0])).toEqual(['12', '12', '1'])
})

test('applies to prose', () => {
  expect(toMarkdown(createPage('li:last-child{display:none}', '<div><ul><li>a<li>b</div><p>c')).trim()).toBe(
    '- a\n\nc',
  )
})

test('does not evaluate the position of an element that error recovery moves', () => {
  expect(
    readRows(createPage('td:not(:last-child){display:none}', '<table><tr><td>a</td><div></div></table>')),
  ).toEqual([['a']])
})

test('selects empty cells', () => {
  const table = '<table><tr><td></td><td> </td><td><b></b><td>1<td><!---->2<td><tr><td><!-- --></table>'
  expect(readRows(createPage('td:empty::before{content:"–"}', table))).toEqual([
    ['–', '', '', '1', '2', '–'],
    ['–'],
  ])
})

test('reads the content of nested elements ahead only once', () => {
  const closeLevel = '<div class=z><table><tr><td>1<b>2</b></table></div></div>'
  const body = `<body>${'<div>'.repeat(100)}${'<hr>'.repeat(2000)}${closeLevel.repeat(100)}`
  const options = { headerRows: 0, limits: { styleSteps: 3 } }
  const tables = compressAll(createPage('.z:last-child b{display:none}', body), options)
  expect(tables.map((table) => table.body)).toEqual(Array(100).fill([['1']]))
})
