import { expect, test } from 'vitest'
import { readSource } from '../../playground/source'
import { parseTableText, serializeGrid } from '../../src/formats/index'
import { DEFAULT_LIMITS } from '../../src/util/limits'

const readInput = (text) => readSource(text, undefined, { links: false, emphasis: false, tidy: true })

test.each([
  'ls | grep x',
  'ls|grep x',
  'ls | grep x\nps | wc -l',
  'Dear customer,\n\tYour order has shipped.',
  'Name:\tA customer',
  'Hello, world\nGoodbye, then',
  'a = 1;\nb = 2;',
  '\tone\n\ttwo\n',
  'First paragraph.\n\n---\n\nSecond paragraph.',
  '---\ntitle: Notes\n---\n\nText.',
  'It costs 1,200 now.\nThat is all.',
  '<div>\n\t<p>a</p>\t<p>b</p>\n\t<p>c</p>\t<p>d</p>\n</div>',
  '# Notes\n\n```html\n<table><tr><th>a<tr><td>1</table>\n```',
])('finds no table in %j', (text) => {
  expect(readInput(text).tables).toEqual([])
})

test.each([
  ['Port\n---\nNorth', 'grid text', ['Port\n---\nNorth']],
  ['<5|4\n5 to 9|1', 'grid text', ['<5|4\n5 to 9|1']],
  ['<b>Net</b> mass|4\nTare|1', 'grid text', ['<b>Net</b> mass|4\nTare|1']],
  ['a | b\n---\n1 | 2\n', 'grid text', ['a|b\n---\n1|2']],
  ['[table 1]\n[table 1]:\na', 'grid text', ['[table 1]\n[table 1]:\na']],
  ['a|<\n\nb\n---\n1', 'grid text', ['a|<', 'b\n---\n1']],
  ['```json\n{"headers":[],"body":[["a"]]}\n```', 'JSON', ['a']],
  ['Metal,Tons\nTin,4\n', 'CSV', ['Metal|Tons\n---\nTin|4']],
  ['Metal,Tons\n\nTin,4\n  \n', 'CSV', ['Metal|Tons\n---\nTin|4']],
  ['Metal;Tons\nTin;4,5', 'CSV', ['Metal|Tons\n---\nTin|4,5']],
  ['Stock\n---\n<table><tr><th>a<th>b<tr><td>1<td>2</table>', 'Markdown', ['a|b\n---\n1|2']],
  ['# Stock\n\n```tablefold\na|b\n---\n1|2\n```', 'Markdown', ['a|b\n---\n1|2']],
  ['<table><td>one cell</table>', 'HTML', ['one cell']],
])('reads %j as %s', (text, formatName, gridTexts) => {
  const source = readInput(text)
  expect([source.formatName, source.tables.map(({ grid }) => serializeGrid(grid, 'grid'))]).toEqual([
    formatName,
    gridTexts,
  ])
})

test.each([
  [
    'Text.\n\n| a | b |\n|---|---|\n| *1* | 2 |\n',
    'Text.\n\n| a | b |\n|---|---|\n| *1* | 3 |\n',
    'markdown',
  ],
  [
    '> ```tablefold\n> a|b\n> ---\n> 1|2\n> ```\n',
    '> ```tablefold\n> a|b\n> ---\n> 1|3\n> ```\n',
    'markdown',
  ],
  ['a|b\n---\n1|2\n\nc|<', 'a|b\n---\n1|3\n\nc|<', 'compact'],
  [
    'a,b\n1,2',
    '<table><thead><tr><th>a</th><th>b</th></tr></thead><tbody><tr><td>1</td><td>3</td></tr></tbody></table>',
    'html',
  ],
])('writes an edit back into %j', (input, text, format) => {
  const edited = parseTableText('a|b\n---\n1|3', DEFAULT_LIMITS)
  expect(readInput(input).tables[0].writeBack(edited)).toEqual({ text, format })
})
