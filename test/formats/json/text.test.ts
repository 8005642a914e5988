import { expect, test } from 'vitest'
import { parse } from '../../../src/index'

test('preserves the source text of numbers, and leaves strings unchanged', () => {
  const { body } = parse('{"body":[[2.50,1e3,-0,12345678901234567890,7,"\\":1.0,",{"v":1.10,"c":2.0}]]}')
  expect(body).toEqual([
    ['2.50', '1e3', '-0', '12345678901234567890', '7', '":1.0,', { value: '1.10', colspan: 2 }],
  ])
})

test('throws LIMIT_EXCEEDED if nesting around an inexact number overflows the stack', () => {
  const text = `{"body":${'['.repeat(100_000)}2.50${']'.repeat(100_000)}}`
  expect(() => parse(text)).toThrow(expect.objectContaining({ code: 'LIMIT_EXCEEDED' }))
})
