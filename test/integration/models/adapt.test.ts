// The adapter against the real TAPAS tokenizer and pipeline. Its weights are random, so those tests check
// shapes and limits. The extractive stand-in is a trained model.

import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { readSamples } from '../../../harness/corpus/samples'
import { postTable, startTapas } from '../../../harness/models/tapas'
import { applyRules, TableAdapter } from '../../../src/adapt/index'
import { compress } from '../../../src/index'
import { SALES } from '../../adapt/samples'

let server: Awaited<ReturnType<typeof startTapas>>
beforeAll(async () => {
  server = await startTapas('--untrained')
})
afterAll(() => server?.stop())

test('the reply has the Hugging Face shape and a confidence', async () => {
  const table = { a: ['x', 'N/A'], b: ['1', '2'] }
  const { answer, coordinates, cells, aggregator, confidence } = await postTable(server.url, {
    inputs: { question: 'who?', table },
  })
  expect(cells.length).toBeGreaterThan(0)
  expect(cells).toEqual(coordinates.map(([row, column]) => Object.values(table)[column][row]))
  expect(answer).toBe((aggregator === 'NONE' ? '' : `${aggregator} > `) + cells.join(', '))
  expect(confidence).toBeGreaterThan(0)
  expect(confidence).toBeLessThan(0.7)
})

test('a table over the limit is rejected unless truncation is enabled, and a malformed table is rejected', async () => {
  const createRequest = (rowCount, text) => ({
    inputs: { question: 'who', table: { a: Array(rowCount).fill(text) } },
  })
  const repeatWord = (count) => Array(count).fill('cat').join(' ')
  expect(await postTable(server.url, createRequest(1, repeatWord(508)))).toMatchObject({ tokens: 512 })
  expect(await postTable(server.url, createRequest(1, repeatWord(509)))).toBeUndefined()
  expect(await postTable(server.url, createRequest(63, 'x'))).toBeDefined()
  expect(await postTable(server.url, createRequest(64, 'x'))).toBeUndefined()
  const truncatedReply = await postTable(server.url, {
    ...createRequest(1, repeatWord(600)),
    parameters: { truncation: true },
  })
  expect(truncatedReply).toMatchObject({ tokens: 512 })
  await expect(postTable(server.url, createRequest(1, 5))).rejects.toThrow(/400/)
})

test('falls back to the LLM when the model has low confidence', async () => {
  const llm = (prompt) => (prompt.startsWith('Write rules') ? '{}' : '{"cells":[4]}')
  const adapter = new TableAdapter({ llm, model: (request) => postTable(server.url, request) })
  expect(await adapter.answer(SALES, '华东手机2024年销售额？')).toMatchObject({
    answer: '五百万元',
    decidedBy: 'llm',
  })
})

test("no request for a corpus table exceeds the model's input limit", async () => {
  const rejectedIds = []
  for (const { id, text } of readSamples('tables', 'derived')) {
    const table = compress(text)
    if (applyRules(table, {}, { sections: true }).rows.length === 0) continue
    const model = async (request) => {
      const reply = await postTable(server.url, request)
      if (!reply) rejectedIds.push(id)
      return reply ?? { coordinates: [] }
    }
    await new TableAdapter({ model }).answer(table, 'What was the value in 2016?')
  }
  expect(rejectedIds).toEqual([])
})

test('the extractive model selects a cell, and rejects or truncates a table over 512 tokens', async () => {
  const { url, stop } = await startTapas('--extractive')
  onTestFinished(stop)
  const adapter = new TableAdapter({ model: (request) => postTable(url, request) })
  const towns = 'Town|Mayor|Population\n---\nMolde|Bo Vik|27,000\nBergen|Ida Lund|290,000'
  expect((await adapter.answer(towns, 'Who is the mayor of Bergen?')).cells).toEqual([
    { row: 2, column: 1, text: 'Ida Lund', header: ['Mayor'] },
  ])

  const createRequest = (cells) => ({ inputs: { question: 'who', table: { a: cells } } })
  const repeatWord = (count) => Array(count).fill('cat').join(' ')
  expect(await postTable(url, createRequest([repeatWord(508)]))).toMatchObject({
    coordinates: [[0, 0]],
    tokens: 512,
  })
  const oversizedRequest = createRequest(['dog', repeatWord(508)])
  expect(await postTable(url, oversizedRequest)).toBeUndefined()
  expect(await postTable(url, { ...oversizedRequest, parameters: { truncation: true } })).toEqual({
    answer: 'dog',
    coordinates: [[0, 0]],
    cells: ['dog'],
    aggregator: 'NONE',
    confidence: 1,
    tokens: 5,
  })
  expect(await postTable(url, createRequest(['N/A']))).toMatchObject({ coordinates: [], confidence: 0 })
})
