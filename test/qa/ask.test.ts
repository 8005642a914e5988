// Tests `ask` over HTTP, against a scripted OpenAI-compatible server.

import { expect, onTestFinished, test } from 'vitest'
import { createChatReply, getChatPrompt, startScriptedServer } from '../../harness/models/scripted-server'
import { ask } from '../../src/qa/index'
import { countTokens } from '../../src/tokens/index'
import { createErrorMatcher, createLongTable, createSampleIndex, getIds, TABLES } from './fixtures'

async function startScriptedLlm(...script) {
  const server = await startScriptedServer(
    script.map((step) => (typeof step === 'string' ? createChatReply(step) : step)),
  )
  onTestFinished(() => server.close())
  async function requestCompletion(prompt, { signal }) {
    const body = JSON.stringify({ model: 'scripted', messages: [{ role: 'user', content: prompt }] })
    const response = await fetch(`${server.url}/v1/chat/completions`, { method: 'POST', body, signal })
    if (!response.ok) throw new Error(`status ${response.status}`)
    return (await response.json()).choices[0].message.content
  }
  return { llm: requestCompletion, server, getPrompts: () => server.requests.map(getChatPrompt) }
}

test('joins two tables with a follow-up search and cites both', async () => {
  const { llm, getPrompts } = await startScriptedLlm('{"search": "mayor"}', 'Ada Lind [2], of Tromsø [1].')
  const result = await ask('Who governs where the North plant is?', { index: await createSampleIndex(), llm })
  expect(
    getPrompts().map((prompt) => [prompt.includes(TABLES.plants), prompt.includes(TABLES.mayors)]),
  ).toEqual([
    [true, false],
    [true, true],
  ])
  expect(result).toMatchObject({
    answer: 'Ada Lind [2], of Tromsø [1].',
    citations: [
      { number: 2, id: 'mayors', source: 'mayors.html' },
      { number: 1, id: 'plants', source: 'plants.html' },
    ],
    steps: [{ request: { search: 'mayor' }, tables: [2] }],
  })
})

test('sums rows omitted from the prompt, excludes the total row and respects maxTokens', async () => {
  const index = await createSampleIndex()
  await index.add(
    'orders',
    `${createLongTable('Order|Amount', 1000, (index) => `No. ${index}|$${index + 1}.10`)}\nTotal|$1`,
  )
  const { llm, getPrompts } = await startScriptedLlm(
    'I need a sum.\n```json\n{"compute": "sum", "table": 1, "column": "amount"}\n```',
    (request) => createChatReply(`It is ${/"value":([\d.]+)/.exec(getChatPrompt(request))[1]} [1].`),
  )
  const { answer, steps } = await ask('What is the sum of all order amounts?', { index, llm, maxTokens: 500 })
  expect(answer).toBe('It is 500600 [1].')
  expect(steps).toMatchObject([
    { value: 500_600, unit: '$', count: 1000, notes: [expect.stringContaining('"Total"')] },
  ])
  for (const prompt of getPrompts())
    expect([prompt.includes('rows omitted]'), countTokens(prompt) <= 500]).toEqual([true, true])
})

test.each([
  ['{"compute": "sum", "table": 1', /not one valid JSON/],
  ["Let me try {search: 'x'}", /not one valid JSON/],
  ['{"tool": "search"}', /needs "search" or "compute"/],
  ['{"compute": "median", "table": 1, "column": "Output"}', /wrong at "compute"/],
  ['{"compute": "sum", "table": 1, "column": "Output", "only": "North"}', /wrong at "only"/],
  ['{"compute": "sum", "table": 9, "column": "Output"}', /no table 9/],
  ['{"compute": "sum", "table": 1, "column": "City"}', /not numbers/],
  [' ', /empty/],
])('returns a validation error to the LLM for the reply %j', async (reply, error) => {
  const { llm, getPrompts } = await startScriptedLlm(reply, '2,000 [1]')
  const { answer, steps } = await ask('Output?', { index: await createSampleIndex(), llm })
  expect({ answer, steps }).toMatchObject({
    answer: '2,000 [1]',
    steps: [{ error: expect.stringMatching(error) }],
  })
  expect(getPrompts()[1]).toContain(JSON.stringify(steps[0].error))
})

test.each(['{"search": "mayor"}', '{"search": '])(
  'rejects after maxSteps if the LLM always returns %j',
  async (reply) => {
    const { llm, getPrompts } = await startScriptedLlm(...Array(9).fill(reply))
    await expect(
      ask('Output?', { index: await createSampleIndex(), llm, maxSteps: 2 }),
    ).rejects.toMatchObject(createErrorMatcher('INVALID_REPLY', /no answer after 2/))
    expect(getPrompts().map((prompt) => prompt.includes('Answer now'))).toEqual([false, false, true])
  },
)

test.each([
  [
    'an error status',
    { status: 503, text: 'busy' },
    createErrorMatcher('CALL_FAILED', /llm failed: status 503/),
  ],
  ['a body that is not JSON', { text: '<html>' }, createErrorMatcher('CALL_FAILED')],
  ['no content', createChatReply(null), createErrorMatcher('INVALID_REPLY', /not null/)],
])('reports %s', async (_, reply, error) => {
  const { llm } = await startScriptedLlm(reply)
  await expect(ask('Output?', { index: await createSampleIndex(), llm })).rejects.toMatchObject(error)
})

test('an abort rejects with its reason and closes the request', async () => {
  const controller = new AbortController()
  const reason = new Error('The user left.')
  const { llm, server } = await startScriptedLlm(() => {
    controller.abort(reason)
    return 'hang'
  })
  const options = { index: await createSampleIndex(), llm, signal: controller.signal }
  await expect(ask('Output?', options)).rejects.toBe(reason)
  await server.aborted
  await expect(ask('Output?', options)).rejects.toBe(reason)
  expect(server.requests).toHaveLength(1)
})

test('a follow-up search applies the filter', async () => {
  const { llm, getPrompts } = await startScriptedLlm('{"search": "mayor"}', 'Not in the tables.')
  const { citations } = await ask('Output?', {
    index: await createSampleIndex(),
    llm,
    filter: ({ id }) => id !== 'mayors',
  })
  expect([citations, getPrompts()[1].includes('Ada Lind')]).toEqual([[], false])
})

test.each([
  ['Yes [1, 2] [1]', ['plants', 'mayors']],
  ['Yes [Table 2]', ['mayors']],
  ['是【2】', ['mayors']],
  ['Yes [7] [0]', []],
  ['<think>[2] or {"search": "x"}?</think>Yes [1]', ['plants']],
])('parses the citations of %j', async (reply, expectedIds) => {
  const { citations } = await ask('Output in Tromsø?', { index: await createSampleIndex(), llm: () => reply })
  expect(getIds(citations)).toEqual(expectedIds)
})

test('requires the index and llm options', async () => {
  await expect(ask('Why?', { llm: () => '' })).rejects.toMatchObject(
    createErrorMatcher('INVALID_ARGUMENT', /"index"/),
  )
  await expect(ask('Why?', { index: await createSampleIndex() })).rejects.toMatchObject(
    createErrorMatcher('INVALID_ARGUMENT', /"llm"/),
  )
})
