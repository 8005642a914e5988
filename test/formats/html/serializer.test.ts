import { describe, expect, test } from 'vitest'
import { restore } from '../../../src/index'
import { matchError } from '../../support/build'

describe('restore', () => {
  test('writes row groups, or a single tbody if a span crosses the end of the header', () => {
    expect(restore('a\n---\nb\n===\nc')).toBe(
      '<table><thead><tr><th>a</th></tr></thead><tbody><tr><td>b</td></tr></tbody><tfoot><tr><td>c</td></tr></tfoot></table>',
    )
    expect(restore('a\n---\n^')).toBe(
      '<table><tbody><tr><th rowspan="2">a</th></tr><tr></tr></tbody></table>',
    )
  })

  test.each([
    ['</td><script>', '&lt;/td&gt;&lt;script&gt;'],
    [[{ a: 'x', href: ' \u0001jaVa\tscript:alert(1)' }], 'x'],
    [[{ a: 'x', href: 'data:text/html,<script>' }], 'x'],
    [[{ a: 'x', href: '/" onclick="a<b' }], '<a href="/&quot; onclick=&quot;a&lt;b">x</a>'],
  ])('escapes or removes the unsafe content of %j', (value, content) => {
    expect(restore({ body: [[{ value }]] })).toBe(
      `<table><tbody><tr><td>${content}</td></tr></tbody></table>`,
    )
  })

  test('reports the row and cell of an invalid value', () => {
    expect(() => restore({ body: [['a'], ['b', { value: [{ script: 'x' }] }]] })).toThrow(
      matchError('INVALID_TABLE', /body row 2, cell 2: unknown key "script"/),
    )
  })
})
