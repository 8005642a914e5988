import { expect, test } from 'vitest'
import { readCodeFence, readLeadingCodeFence, wrapInCodeFence } from '../../src/util/code-fence'

test.each([
  ['```csv extra\na\n```', { end: 18, language: 'csv', text: 'a' }],
  ['~~~\n```\n~~~~\nb', { end: 12, language: '', text: '```' }],
  ['```\n```', { end: 7, language: '', text: '' }],
  ['````\na\n```', { end: 10, language: '', text: undefined }],
])('parses the fence %j', (document, expected) => {
  expect(readCodeFence(document, 0)).toEqual({ start: 0, ...expected })
})

test('a backtick in the info string does not open a fence', () => {
  expect(readCodeFence('```a```', 0)).toBeUndefined()
})

test('a fence in a block quote has a margin, and ends with the block quote', () => {
  expect(readCodeFence('> ```\n> a\n>  b\n> ```', 2, '> ').text).toBe('> a\n>  b')
  expect(readCodeFence('> ```\n> a\nb\n```', 2, '> ')).toEqual({
    start: 2,
    end: 9,
    language: '',
    text: undefined,
  })
})

test('a leading fence may be indented', () => {
  expect(readLeadingCodeFence('\n    ```\na\n    ```')).toEqual({
    start: 5,
    end: 18,
    language: '',
    text: 'a',
  })
})

test('wrapped text cannot close its fence', () => {
  expect(wrapInCodeFence('a\n````', 'csv')).toBe('`````csv\na\n````\n`````')
})
