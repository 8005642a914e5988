import { expect, test } from 'vitest'
import { parseRulesReply } from '../../src/adapt/prompts'
import { stripReasoning } from '../../src/llm/reply'
import { ask, TableIndex } from '../../src/qa/index'

test.each([
  ['<think>a</think>\n4', '4'],
  ['<think>a</think><think>b</think>4', '4'],
  ['<think>truncated', ''],
  ['reasoning</think>4', '4'],
  ['reasoning\n</think>\n', ''],
  ['I end with `</think>` after <think>.\n</think>\n\n4', '4'],
  ['{"search": "a"} is wrong.</think>{"search": "b"}', '{"search": "b"}'],
])('removes the reasoning of %j', (reply, expected) => {
  expect(stripReasoning(reply)).toBe(expected)
})

test.each([
  'The tag is `</think>` [1]',
  'It wraps text in <think>…</think> [1]',
  '{"search": "a </think> b"}',
])('keeps the tag in %j', (reply) => {
  expect(stripReasoning(reply)).toBe(reply)
})

test('a JSON object in reasoning without an opening tag is neither a request nor a rule', async () => {
  const index = new TableIndex()
  await index.add('t', 'Metal|Tons\n---\nTin|4')
  const reasoning = 'I could send {"search": "tin"} but no need.\n</think>\n\n'
  expect(await ask('tons of tin', { index, llm: () => `${reasoning}4 tons [1]` })).toMatchObject({
    answer: '4 tons [1]',
    steps: [],
  })
  expect(parseRulesReply(`${reasoning}{}`)).toEqual([])
})
