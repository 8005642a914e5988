import { describe, expect, test } from 'vitest'
import { readOracleTables, readOwnTables } from '../../../harness/markdown-oracle'
import { parsePipeTable } from '../../../src/formats/gfm/pipe-table'
import { serializeGridText } from '../../../src/formats/grid-text/serialize'
import { resolveReadOptions } from '../../../src/formats/html/options'
import { compress, segments, shrink, stringify } from '../../../src/index'
import { matchError } from '../../support/build'

const parseToGridText = (text, options = {}) =>
  serializeGridText(parsePipeTable(text, resolveReadOptions(options)))
const readCell = (cell) => segments(`h|k\n-|-\n| ${cell} | z |`)[0].table.body[0][0]

test.each([
  ['outer pipes', '| a | b |\n| --- | --- |\n| 1 | 2 |', 1],
  ['alignment and no outer pipes', '| a | b |\n:-: | ---:\n1 | 2', 1],
  ['escaped pipes', '| a\\|b |\n| --- |\n| 1 `\\|` 2 |\n| **\\|** \\\\| |', 1],
  ['a block quote after it', 'a|b\n-|-\n1|2\n> 3|4', 1],
  ['a row with no pipe', 'a|b\n-|-\n1|2\n3\n\n4', 1],
  ['no body', '| a | b |\n| --- | --- |', 1],
  ['a paragraph before it', 'text\na|b\n-|-\n1|2', 1],
  ['a number sign as a column name', '# | b\n--|--\n1 | 2', 1],
  ['a list in a quote', '> 1. | a | b |\n>    |-|-|\n>    |1|2|\n> 2. x', 1],
  ['CRLF', 'a|b\r\n-|-\r\n1|2\r\n\r\nc|d\r\n-|-\r\n', 2],
  ['a delimiter row of another width', '| a | b |\n| --- |\n| 1 |', 0],
  ['a list marker as the delimiter', 'a | b\n- | -\n1 | 2', 0],
  ['indented code', '- x\n\n      a|b\n      -|-', 0],
  ['an HTML block', '<div>\na|b\n-|-\n</div>', 0],
  ['a lazy continuation', '> x\na|b\n-|-', 0],
])('agrees with markdown-it on %s', (_, text, tableCount) => {
  expect(readOwnTables(text)).toEqual(readOracleTables(text))
  expect(readOwnTables(text)).toHaveLength(tableCount)
})

test.each([
  ['one<br>two', 'one\ntwo'],
  ['`Vec<String>` and Vec<String>', 'Vec<String> and Vec<String>'],
  ['List<S> of <path>', 'List<S> of <path>'],
  ['<table> </td> <script> x', '<table> </td> <script> x'],
  ['<b>unclosed <!-- c --><span class="a">text', 'unclosed text'],
  ['5~10, 15~20 &amp; a_b_c \\*', '5~10, 15~20 & a_b_c *'],
  ['$a_{1} * b_{2} * \\{c\\}$', '$a_{1} * b_{2} * \\{c\\}$'],
  ['$0<x<y>1$', '$0<x<y>1$'],
  ['$5 **or** $6', '$5 or $6'],
  ['![logo](a.png) [^1]', 'logo [^1]'],
])('reads the cell %j', (cell, expected) => {
  expect(readCell(cell)).toBe(expected)
})

test('keeps the cells beyond the header', () => {
  expect(shrink('a|b\n-|-\n1|2|3||\n4')).toBe('```tablefold\na|b\n---\n1|2|3\n4\n```')
})

test('infers the header below an empty header row', () => {
  const [{ table }] = segments('| | |\n|-|-|\n|Name|Qty|\n|tin|1|\n|lead|2|')
  expect([table.metadata.header_row_count, table.body.length]).toEqual([1, 2])
})

test('refuses short rows that would be padded past limits.cells', () => {
  const text = `${'|a'.repeat(2000)}\n${'|-'.repeat(2000)}\n${'x\n'.repeat(2000)}`
  expect(() => shrink(text)).toThrow(matchError('LIMIT_EXCEEDED', /limits\.cells/))
})

describe('parsePipeTable', () => {
  test('resolves reference links', () => {
    expect(parseToGridText('a|b\n-|-\n[x][R]|2\n\n[r]: /u "t"\n', { links: true })).toBe(
      'a|b\n---\n[x](/u)|2',
    )
  })

  test('reads the output of the markdown format', () => {
    const table = compress(
      '<table><caption>C *</caption><tr><th>a|<th>b<tr><td>$\\alpha$ &lt;i><td>1<br>_2_</table>',
    )
    expect(parseToGridText(stringify(table, { format: 'markdown' }))).toBe(stringify(table))
  })

  test.each([
    ['a|b\n1|2', 'NO_TABLE', /delimiter row/],
    ['a|b\n-|-\n\nc|d\n-|-', 'SEVERAL_TABLES', /2 pipe tables/],
    ['a|b\n-|-\n1|2\n\n3|4', 'INVALID_TABLE', /Line 5/],
  ])('refuses %j', (text, code, message) => {
    expect(() => parseToGridText(text)).toThrow(matchError(code, message))
  })
})
