import { expect, onTestFinished, test } from 'vitest'
import { Random } from '../../corpus/synthetic/random'
import { requestChatCompletion } from '../../harness/models/openai'
import { createChatReply, startScriptedServer } from '../../harness/models/scripted-server'
import {
  computePairedDifference,
  computeSignTestPValue,
  computeWilsonInterval,
} from '../../harness/scoring/significance'
import { toGrid } from '../../src/formats/json/to-grid'
import { compress, flatten, parse } from '../../src/index'
import { DEFAULT_LIMITS } from '../../src/util/limits'
import { parseBatchReplies, serializeBatch } from './batch'
import { createPrompts } from './prompts'
import { generateStructureQuestions } from './questions'
import { renderAccuracyTable, summarizeSignificance } from './report'
import { isCorrectReply, scoreReply } from './score'
import { createSparseCase } from './sparse-tables'

const listQuestions = (text) =>
  generateStructureQuestions(toGrid(parse(text), DEFAULT_LIMITS), 99, new Random('test'))
    .map(({ kind, question, answers }) => `${kind}: ${question} ${answers}`)
    .sort()

test('generates questions on headers and merged cells, with answers from the grid', () => {
  expect(
    listQuestions(
      'Alloy|Lot|Strength|<\n^|^|Tensile|Yield\n---\nAlMg3|L1|220|130\n^|L2|none|<\nA note|<|<|<',
    ),
  ).toEqual([
    'merged cell: What is "Alloy" for Lot L2? AlMg3',
    'merged cell: What is "Strength > Yield" for Lot L2? none',
    'multi-level header: What is "Strength > Tensile" for Lot L1? 220',
    'multi-level header: What is "Strength > Tensile" for Lot L2? none',
    'multi-level header: What is "Strength > Yield" for Lot L1? 130',
  ])
})

test('a distant cell is in the last third of the rows and of the columns', () => {
  const rows = Array.from({ length: 9 }, (_, y) => [...'abcdef'].map((column) => column + y).join('|'))
  const answers = listQuestions(['A|B|C|D|E|F', '---', ...rows].join('\n')).map((line) => line.slice(-2))
  expect(answers).toEqual(['e6', 'e7', 'e8', 'f6', 'f7', 'f8'])
})

test('a table without a key column has no questions', () => {
  expect(listQuestions('A|B\n---\nx|1\n^|1')).toEqual([])
})

test.each([
  ['130', '130', true],
  ['The yield is 130.', '130', true],
  ['1,300.50', '1300.5', true],
  ['hot rolled', 'Hot rolled', true],
  ['合格。', '合格', true],
  ['不合格', '合格', false],
  ['1300', '130', false],
  ['-130', '130', false],
  ['0.02', '<0.02', false],
  ['220|130', '130', false],
  ['F-13', 'F-12', false],
  ['', '—', false],
])('the reply %j for the expected answer %j is correct: %s', (reply, answer, expected) => {
  expect(isCorrectReply(reply, 'What is "Yield" for Lot L1?', [answer])).toBe(expected)
})

test('the Wilson interval and the sign test return reference values', () => {
  expect(computeWilsonInterval(50, 100).map((bound) => bound.toFixed(3))).toEqual(['0.404', '0.596'])
  expect(computeWilsonInterval(0, 10)[1]).toBeCloseTo(0.278, 3)
  expect(computeSignTestPValue(9, 1)).toBeCloseTo(22 / 1024, 9)
  expect(computeSignTestPValue(0, 0)).toBe(1)
})

test('the summary reports when no format is significantly better than the control', () => {
  const createResult = (name, correctCount) => ({
    name,
    scores: Array.from({ length: 40 }, (_, index) => ({ isCorrect: index < correctCount })),
  })
  const control = createResult('plain', 10)
  expect(summarizeSignificance([createResult('grid', 12), control], control)).toBe(
    '**No format is significantly more accurate than plain text with this model and sample size, so the formats are not ranked.**',
  )
  expect(summarizeSignificance([createResult('grid', 30), control], control)).toBe(
    'Significantly more accurate than grid: none. Significantly less accurate: plain.',
  )
})

test('the chat client sends the prompt, and reports an HTTP error with its status and body', async () => {
  const server = await startScriptedServer([createChatReply('Iron'), { status: 503, text: 'loading' }])
  try {
    const endpoint = { baseUrl: `${server.url}/v1/`, model: 'm' }
    expect((await requestChatCompletion(endpoint, 'Name a metal.', { temperature: 0 })).text).toBe('Iron')
    expect(server.requests[0]).toMatchObject({
      path: '/v1/chat/completions',
      body: { model: 'm', temperature: 0, messages: [{ role: 'user', content: 'Name a metal.' }] },
    })
    await expect(requestChatCompletion(endpoint, 'Again.')).rejects.toThrow('503: loading')
  } finally {
    await server.close()
  }
})

test('the interval of a paired difference treats the questions of one table as one observation', () => {
  const [scores, baselineScores] = [[true, true, false, false], Array(4).fill(false)]
  expect(computePairedDifference(scores, baselineScores, [...'aabb'])).toEqual({ mean: 0.5, margin: 0.98 })
  expect(computePairedDifference(scores, baselineScores, [...'abcd']).margin).toBeCloseTo(0.566, 3)
})

test('each answer in a sparse table is in the named cell, after at least six blank cells', () => {
  const { html, questions } = createSparseCase(0, 40, 99)
  const { columns, rows } = flatten(compress(html))
  const expected = rows.flatMap(([label, ...cells]) =>
    cells.flatMap((text, index) =>
      text ? `What is "${columns[index + 1]}" for Site ${label}? ${text}` : [],
    ),
  )
  expect(questions.map(({ question, answers }) => `${question} ${answers}`).sort()).toEqual(expected.sort())
  expect([new Set(columns.flat()).size, questions.length]).toEqual([41, 12])
  expect(rows.map((row) => row.slice(1, 7).join(''))).toEqual(['', '', '', ''])
})

test.each([
  [['max_tokens'], { temperature: 0, max_completion_tokens: 8 }],
  [['temperature'], { max_tokens: 8 }],
  [['max_tokens', 'max_completion_tokens', 'temperature'], {}],
])('the chat client stops sending %j after the endpoint rejects it', async (rejectedNames, expected) => {
  const server = await startScriptedServer(({ body }) => {
    const name = rejectedNames.find((candidate) => candidate in body)
    return name ? { status: 400, json: { error: { param: name } } } : createChatReply('Iron')
  })
  onTestFinished(server.close)
  const endpoint = { baseUrl: server.url, model: 'm' }
  const requestReply = () => requestChatCompletion(endpoint, 'Metal?', { temperature: 0, max_tokens: 8 })
  expect([(await requestReply()).text, (await requestReply()).text]).toEqual(['Iron', 'Iron'])
  const expectedBody = { model: 'm', messages: [{ role: 'user', content: 'Metal?' }], ...expected }
  expect(server.requests.slice(rejectedNames.length).map(({ body }) => body)).toEqual([
    expectedBody,
    expectedBody,
  ])
})

test('a batch is scored by id, without its truncated, failed and missing replies', () => {
  const prompts = createPrompts('grid', [createSparseCase(0, 9, 6)])
  const requests = serializeBatch([...prompts, prompts[0]], { model: 'm' })
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  expect(requests).toEqual(
    prompts.map(({ id, messages }) => ({
      custom_id: id,
      method: 'POST',
      url: '/v1/chat/completions',
      body: { model: 'm', messages },
    })),
  )
  const createResponse = (content, finishReason) => ({
    status_code: 200,
    body: { model: 'm', choices: [{ message: { content }, finish_reason: finishReason }] },
  })
  const lines = [
    createResponse(`<think>Column 7.</think>${prompts[0].answers}`, 'stop'),
    createResponse('0', 'stop'),
    createResponse(prompts[2].answers[0], 'length'),
    createResponse(null, 'length'),
    { status_code: 500, body: {} },
  ].map((response, index) => JSON.stringify({ custom_id: prompts[index].id, response }))
  const { model, repliesById } = parseBatchReplies(lines.toReversed().join('\r\n'))
  const scores = prompts.map((prompt) => ({
    kind: 'sparse',
    isCorrect: scoreReply(repliesById.get(prompt.id), prompt),
  }))
  expect(
    renderAccuracyTable([{ name: model, meanTokenCount: 9, scores }])
      .split('\n')
      .at(-1),
  ).toBe('| m | 9 | 50.0% (9–91) | 1/2 | 4 |  |')
  expect(() => parseBatchReplies(`${lines[0]}\n{}`)).toThrow(
    'Line 2 of the replies is invalid: custom_id is not a string.',
  )
  expect(() => parseBatchReplies(`${lines[0]}\n${lines[0]}`)).toThrow('occurs twice')
})
