import { expect, test } from 'vitest'
import { compressAll } from '../../../../src/index'
import { createPage, readCell, readRows } from './read-rows'

const CONTENT = '<span class=k>0042</span>42'
const createChain = (length, createValue) =>
  Array.from({ length }, (_, index) => `--v${index + 1}:${createValue(`var(--v${index})`)};`).join('')

test.each([
  ':root{--d:none}.k{display:var(--d)}',
  'body{--d:none}.k{display:VAR(--d, inline)}',
  '.k{--d:none;display:var(--d)}',
  '.k{display:var(--d,none)}',
  '.k{display:var(--d,var(--e,none))}',
  'html{--D:inline;--e:var(--d)}.k{display:var(--e,none)}',
  'html{--d:none;--e:var(--d)}td{--d:inline}.k{display:var(--e)}',
  'html{--d:none}td{--d:inherit}.k{display:var(--d)}',
  'html{--d:inline}td{--d:initial}.k{display:var(--d,none)}',
  'td{--d:none!important}tr td{--d:inline}.k{display:var(--d)}',
  'html{--d:none}@media print{html{--d:inline}}.k{display:var(--d)}',
  'html{--x:-9999px}.k{position:absolute;left:calc(var(--x) * 2)}',
])('%s hides the sort key', (css) => {
  expect(readCell(css, CONTENT)).toBe('42')
})

test.each([
  'html{--d:inline}.k{display:var(--d,none)}',
  'html{--d:inline}.k{display:var( --d,none)}',
  'html{--d:nonsense}.k{display:none;display:var(--d,none)}',
  'html{--d:none}td:has(span){--d:inline}.k{display:var(--d)}',
  'html{--d:var(--e);--e:var(--d)}.k{display:var(--d)}',
  '@property --d{syntax:"*";inherits:false}html{--d:none}.k{display:var(--d)}',
  'html{--n:0}.k{font-size:var(--n)px}',
  `html{--v0:none;${createChain(40, (previous) => `${previous} ${previous}`)}}.k{display:var(--v40)}`,
  `html{--v0:none;${createChain(20_000, (previous) => previous)}}.k{display:var(--v20000)}`,
])('case %# leaves the sort key', (css) => {
  expect(readCell(css, CONTENT)).toBe('004242')
})

test('resolves an inline reference on a page without a sheet', () => {
  const cell = '<td>10<span style="vertical-align:var(--shift)">6</span>'
  expect(readRows(`<div style="--shift:super"><table><tr>${cell}</table></div>`)).toEqual([
    [{ value: ['10', { sup: '6' }] }],
  ])
})

test('resolves one rule differently under each ancestor', () => {
  const table = `<table><tr><td>${CONTENT}<tr style="--d:inline"><td>${CONTENT}</table>`
  const html = createPage('.a{--d:none}.k{display:var(--d,inline)}', `<div class=a>${table}</div>${table}`)
  expect(compressAll(html, { headerRows: 0 }).map(({ body }) => body.flat())).toEqual([
    ['42', '004242'],
    ['004242', '004242'],
  ])
})

test('names a color whose channels are in a variable', () => {
  const css = ':root{--red:220, 53, 69}.bad{--alpha:1;background-color:rgba(var(--red),var(--alpha))}'
  const table = '<table><tr><td>a<td class=bad><tr><td>b<td>ok</table>'
  expect(readRows(createPage(css, table))).toEqual([
    ['a', '[red]'],
    ['b', 'ok'],
  ])
})
