import { expect, test } from 'vitest'
import { shrink } from '../../../../src/index'
import { toMarkdown } from '../../../../src/markdown/index'
import { createPage, readCell, readRows } from './read-rows'

const CONTENT = '<span class=p data-unit="K&amp;g">12</span>'

test.each([
  ['.p::before{content:"$"}', '$12'],
  ['td:before{content:"("}td:AFTER{content:")"}', '(12)'],
  [String.raw`.p::after{content:"\a0\20AC"}`, '12 €'],
  ['.p::after{content:" " attr(DATA-unit) attr(title,"!")}', '12 K&g!'],
  ['.p::after{content:"a";vertical-align:super}', { value: ['12', { sup: 'a' }] }],
  ['.p::after{content:"kg";margin-left:4px}', '12 kg'],
  ['.p::before{content:"Net";display:block}', 'Net\n12'],
  ['.p::before{content:"m";font-family:Symbol}', 'μ12'],
  ['.p::before{content:"$"}td .p::before{content:"£"}', '£12'],
  ['.p::before{content:"$"!important}td .p::before{content:none}', '$12'],
  ['.p{&::before{content:"$"}}', '$12'],
  [':root{--sign:"¥"}.p::before{content:var(--sign)}', '¥12'],
  ['.p::before{--text:"¥";content:var(--text)}', '¥12'],
  [String.raw`.p::before{content:"\f00c" / "Yes "}`, 'Yes 12'],
  ['.p{font-size:0}.p::before{content:"✓";font-size:1rem}', '✓'],
  ['.p::before{content:"$"}.p:has(b)::before{content:none}', '$12'],
])('reads %s', (css, expected) => {
  expect(readCell(css, CONTENT)).toEqual(expected)
})

test.each([
  '.p{content:"$"}',
  '.p::before{content:"$"}.p::before{content:none}',
  '.p::before{content:"$";display:none}',
  '.p:hover::after{content:"$"}',
  '.p::after{content:attr(data-unit);opacity:0}.p:hover::after{opacity:1}',
  '.p::after{content:".";display:block;height:0;visibility:hidden}',
  '.p::before{content:counter(n) ". "}',
  '.p::before{content:"▶" / ""}',
  String.raw`.p::before{content:"\f00c"}.p::after{content:"\f0001"}`,
  '.p::before{content:"check";font-family:"Material Icons"}',
  '.p{font-family:icomoon}.p::before{content:"a"}',
  '@media (max-width:600px){.p::before{content:attr(data-unit)}}',
  '.p::before{content:attr(data-unit)}@media (min-width:600px){.p::before{content:none}}',
  '.p::before{content:attr(data-unit)}@container (width>600px){.p::before{display:none}}',
  'tr::before,table::after{content:"x"}',
  '.p::first-letter,.p::before:hover{content:"x"}',
])('adds nothing for %s', (css) => {
  expect(readCell(css, CONTENT)).toBe('12')
})

test('reads the marks of cells that have no text, but not the sort arrow of a header', () => {
  const css = 'th::after{content:" ▲"}th.kg::after{content:" (kg)"}.yes::before{content:"✓"}'
  const table = '<table><tr><th>Plan<th class=kg>Mass<tr><td class=yes></td><td></td></table>'
  expect(
    readRows(createPage(css, table))
      .flat()
      .map((cell) => cell.value ?? cell),
  ).toEqual(['Plan', 'Mass (kg)', '✓', ''])
})

test('reads an ARIA table', () => {
  const createRow = (role, label, value) =>
    `<div role=row><span role=${role}>${label}</span><span class=${role} role=${role}>${value}</span></div>`
  const table = `<div role=table>${createRow('columnheader', 'Item', 'Price')}${createRow('cell', 'Tea', 4)}</div>`
  const css = '.cell+.cell::before,.cell::before{content:"$"}div::after{content:"|"}'
  expect(shrink(createPage(css, table))).toBe(
    createPage(css, '<pre><code class="language-tablefold">Item|Price\n---\nTea|$4</code></pre>'),
  )
})

test('reads prose', () => {
  const css = '.note::before{content:"Note: "}code::before,a::after{content:"`"}'
  expect(toMarkdown(createPage(css, '<p class=note>Run <code>ls</code> <a href=x>now</a></p>')).trim()).toBe(
    'Note: Run `ls` now',
  )
})

test('refuses a rule that multiplies a long attribute', () => {
  const html = createPage(
    `td::before{content:${'attr(a)'.repeat(200)}}`,
    `<table><td a=${'x'.repeat(100_000)}></table>`,
  )
  expect(() => shrink(html)).toThrow(
    expect.objectContaining({ code: 'LIMIT_EXCEEDED', option: 'limits.styleSteps' }),
  )
})

test('leaves line numbers out of code', () => {
  const css = 'pre::before{content:"js"}span::before{content:attr(data-line)}'
  expect(readCell(css, '<pre><span data-line=1>a=1</span></pre>')).toBe('a=1')
})
