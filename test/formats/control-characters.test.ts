import { describe, expect, test } from 'vitest'
import { cellText, compress, parse, restore, stringify } from '../../src/index'

describe('control characters', () => {
  test.each([
    '&#27;[31mRED&#7;',
    '\x1b[31mRED\x9b',
    '<img alt="&#27;[31mRED\x7f">',
    '<pre>\x1b[31mRED\x07</pre>',
  ])('in the HTML %j become U+FFFD', (content) => {
    expect(compress(`<table><tr><td>${content}</td></tr></table>`).body).toEqual([['\ufffd[31mRED\ufffd']])
  })

  const table = { headers: [['h\x07']], body: [['\\\x1b[0m'], [{ value: [{ a: '\x9b\0', href: '/\x7f' }] }]] }

  test.each([
    ['grid', String.raw`h\u0007${'\n---\n'}\\\u001b[0m${'\n'}[\u009b\u0000](/\u007f)`],
    [
      'json-short',
      String.raw`{"headers":[["h\u0007"]],"body":[["\\\u001b[0m"],[{"v":[{"a":"\u009b\u0000","href":"/\u007f"}]}]]}`,
    ],
  ])('are escaped without loss in the format %s', (format, expected) => {
    expect(stringify(table, { format })).toBe(expected)
    expect(parse(expected)).toMatchObject(table)
  })

  test.each([
    ['csv', 'h\ufffd\r\n\\\ufffd[0m\r\n\ufffd\ufffd'],
    ['markdown', '| h\ufffd |\n| --- |\n| \\\\\ufffd[0m |\n| \ufffd\ufffd |'],
    ['records', '[{"h\ufffd":"\\\\\ufffd[0m"},{"h\ufffd":"\ufffd\ufffd"}]'],
  ])('become U+FFFD in the format %s', (format, expected) => {
    expect(stringify(table, { format })).toBe(expected)
  })

  test('become U+FFFD in cellText, where a carriage return ends a line', () => {
    expect(cellText('a\x1b\rb')).toBe('a\ufffd\nb')
  })

  test('are character references in restored HTML, which has none for C1 controls', () => {
    expect(restore(table)).toBe(
      '<table><thead><tr><th>h&#7;</th></tr></thead><tbody><tr><td>\\&#27;[0m</td></tr>' +
        '<tr><td><a href="/&#127;">\ufffd&#0;</a></td></tr></tbody></table>',
    )
  })
})
