import { expect, test } from 'vitest'
import { labelCells, preservesColumns } from './columns'

const table = labelCells(
  '<table><tr><th>a<th>b<tr><td rowspan=0><b>c</b><td hidden>no<td>d<tr><td>e<tfoot><tr><td>&nbsp;<td>f</table>',
)

test('labelCells labels non-blank cells and records their grid columns', () => {
  expect([...table.cells].map(([label, { x }]) => `${label} ${x}`)).toEqual([
    'Q0Z 0',
    'Q1Z 1',
    'Q2Z 0',
    'Q3Z 1',
    'Q4Z 1',
    'Q6Z 1',
  ])
  expect(table.html).not.toContain('no')
})

test('labelCells returns undefined if every rowspan is clamped to one row', () => {
  expect(labelCells('<table><tr><td rowspan=2>a</table>')).toBeUndefined()
})

const createMarkdown = (row) => `| Q0Z | Q1Z |\n| --- | --- |\n| Q2Z | Q3Z |\n${row}\n| | Q6Z |`
const createRecords = (record) => [[{ Q0Z: 'Q2Z', Q1Z: 'Q3Z' }, record, { 1: 'Q6Z' }]]

test.each([
  ['a blank field below a merged cell', createMarkdown('| | Q4Z |'), true],
  ['a repeated value', createMarkdown('| Q2Z | Q4Z |'), true],
  ['a shifted cell', createMarkdown('| Q4Z |'), false],
  ['a missing cell', createMarkdown('| | |'), false],
  ['the same HTML', table.html, true],
  ['HTML without the span', table.html.replace(' rowspan="0"', ''), false],
  ['a record under the correct header', createRecords({ Q1Z: 'Q4Z' }), true],
  ['a record under the incorrect header', createRecords({ Q0Z: 'Q4Z' }), false],
])('preservesColumns checks %s', (_, output, expected) => {
  expect(preservesColumns(table, output)).toBe(expected)
})
