import { expect, test } from 'vitest'
import { stringify } from '../../src/index'

test('escapes Markdown syntax and leaves the header row empty if there is no header', () => {
  expect(stringify({ headers: [], body: [['a|b', '<img> *c*\n[d](e)']] }, { format: 'markdown' })).toBe(
    '|  |  |\n| --- | --- |\n| a\\|b | \\<img> \\*c\\*<br>[d\\](e) |',
  )
})

test('escapes tildes, which GFM reads as strike-through', () => {
  expect(stringify('Range\n---\n5~10, 15~20', { format: 'markdown' })).toBe(
    '| Range |\n| --- |\n| 5\\~10, 15\\~20 |',
  )
})
