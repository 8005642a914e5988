import { expect, test } from 'vitest'
import { fromRows, stringify } from '../../src/index'
import { matchError } from '../support/build'

test('applies merges and infers a layered header', () => {
  const rows = [
    ['Alloy', 'Strength', null],
    ['Alloy', 'Tensile', 'Yield'],
    ['AlMg3', 220, 130],
    [undefined, 240],
  ]
  const merges = [
    { row: 0, column: 0, rowspan: 2, colspan: 1 },
    { row: 0, column: 1, colspan: 2 },
    { row: 2, column: 0, rowspan: 2 },
  ]
  expect(stringify(fromRows(rows, { merges }))).toBe(
    'Alloy|Strength|<\n^|Tensile|Yield\n---\nAlMg3|220|130\n^|240',
  )
})

test('converts each type of value to text, and keeps markup as text', () => {
  const row = [1.5, 10n ** 20n, true, new Date('2031-03-01'), new Date('2031-03-01T08:30Z'), ' <b>a\r\nb ']
  expect(fromRows([row], { headerRows: 0 }).body).toEqual([
    ['1.5', '100000000000000000000', 'true', '2031-03-01', '2031-03-01T08:30:00Z', '<b>a\nb'],
  ])
})

test('extends the table to a merge that reaches beyond the values', () => {
  const merges = [{ row: 0, column: 0, rowspan: 2, colspan: 2 }]
  expect(fromRows([['a']], { merges, headerRows: 0 }).body).toEqual([
    [{ value: 'a', rowspan: 2, colspan: 2 }],
    [],
  ])
})

test.each([
  [[['a', 'b']], [{ row: 0, column: 0, colspan: 2 }], /two different values: "a" and rows\[0\]\[1\], "b"/],
  [
    [['a']],
    [
      { row: 0, column: 0, colspan: 2 },
      { row: 0, column: 1, rowspan: 2 },
    ],
    /merges\[1\] overlaps/,
  ],
  [[['a']], [{ row: 1, column: 0 }], /merges\[0\].row is 1/],
  [[['a']], [{ row: 0 }], /merges\[0\].column must be an integer/],
  [[{ a: 1 }], [], /rows\[0\] must be an array/],
  [[[Number.NaN]], [], /rows\[0\]\[0\] must be a string/],
])('rejects the rows %j with the merges %j', (rows, merges, message) => {
  expect(() => fromRows(rows, { merges })).toThrow(matchError('INVALID_ARGUMENT', message))
})
