import { describe, expect, test } from 'vitest'
import { compare } from '../../src/index'
import { buildTableHtml } from '../support/build'

describe('compare', () => {
  const base = buildTableHtml('a|b', 'c|10<sup>3</sup>')
  test.each([
    [buildTableHtml('a|x', 'c|10<sup>3</sup>'), 'Table 1, row 1, column 2: text "b" against "x".'],
    [buildTableHtml('a|b', 'c|103'), 'Table 1, row 2, column 2: text "10<sup>3</sup>" against "103".'],
    [
      buildTableHtml('a|<td colspan=2>b', 'c|10<sup>3</sup>'),
      'Table 1, row 1, column 2: colspan 1 against 2.',
    ],
    [buildTableHtml('<th>a|b', 'c|10<sup>3</sup>'), 'Table 1, row 1, column 1: td against th.'],
    [buildTableHtml('c|10<sup>3</sup>', 'a|b'), 'Table 1, row 1: "a | b" is row 2 of the second table.'],
    [buildTableHtml('a|b'), 'Table 1: 2 rows against 1.'],
    [base + base, 'The first HTML has 1 table, the second 2.'],
  ])('reports %s', (other, message) => {
    expect(compare(base, other)[0].message).toBe(message)
  })

  test('compares nested tables, and ignores markup that is not rendered', () => {
    expect(
      compare(`<table><td>${buildTableHtml('a')}</table>`, `<table><td>${buildTableHtml('b')}</table>`)[0]
        .message,
    ).toContain('in nested table 1, row 1')
    expect(compare(base, buildTableHtml('<td class=x> a |<b>b</b>', '<!-- -->c|10<sup>3</sup>'))).toEqual([])
  })
})
