import { expect, test } from 'vitest'
import { stringify } from '../../src/index'

test('quotes fields as in RFC 4180 and escapes formulas', () => {
  const body = [['a,b', 'say "c"', 'd\ne', '=1+1', '@x', '-2+3', ' =1', '-5', '+3.2%', '-']]
  expect(stringify({ headers: [['h']], body }, { format: 'csv' }).split('\r\n')[1]).toBe(
    `"a,b","say ""c""","d\ne",'=1+1,'@x,'-2+3,' =1,-5,+3.2%,-`,
  )
})

test.each([
  ['-1.234,5', '"-1.234,5"'],
  ['-1 234,5 €', '"-1 234,5 €"'],
  ["-1'234.5", "-1'234.5"],
  ['-1+2', "'-1+2"],
  ['-1 A1', "'-1 A1"],
])('writes the signed value %s as %s', (value, expected) => {
  expect(stringify(`a|${value}`, { format: 'csv' })).toBe(`a,${expected}`)
})
