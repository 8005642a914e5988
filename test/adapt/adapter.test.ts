import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { folderStore } from '../../examples/rule-store/folder-store.mjs'
import { requestChatCompletion } from '../../harness/models/openai'
import { createChatReply, getChatPrompt, startScriptedServer } from '../../harness/models/scripted-server'
import { schemaHash, TableAdapter } from '../../src/adapt/index'
import { createModelReply, SALES, SALES_RULES, selectFirstCell } from './samples'

const createReport = (regions, month = 1) => ({
  caption: `Month ${month}`,
  headers: [['Rgn', 'Customer', 'Amt']],
  body: regions.map((region, y) => [
    region,
    `${'abcdefghijklm'[month]}-${region} Ltd`,
    `${month},${100 + y}`,
  ]),
})
const BASE_REPORT = createReport(['N', 'S', 'E'])
const RULES = { columns: { Rgn: 'region', Amt: 'amount' }, values: { Rgn: { N: 'north' } } }
const createMockLlm = (...replies) =>
  vi.fn(async () => {
    const reply = replies.length > 1 ? replies.shift() : replies[0]
    return typeof reply === 'string' ? reply : JSON.stringify(reply)
  })

describe('rules', () => {
  test('twelve concurrent monthly reports, each queried twice, make one LLM call', async () => {
    const llm = createMockLlm(`Here they are:\n\`\`\`json\n${JSON.stringify(RULES)}\n\`\`\``)
    const adapter = new TableAdapter({ llm, model: selectFirstCell })
    const answerAllMonths = () =>
      Array.from({ length: 12 }, (_, index) =>
        adapter.answer(createReport(['N', 'S', 'E'], index + 1), 'Who?'),
      )
    const answers = [...(await Promise.all(answerAllMonths())), ...(await Promise.all(answerAllMonths()))]
    expect(llm).toHaveBeenCalledTimes(1)
    for (const answer of answers)
      expect(answer).toMatchObject({ answer: 'N', rules: RULES, decidedBy: 'model' })
  })

  test.each(['Sorry.', '{"columns":', '[{}]', '{"columns":{"Rgn":5}}', '{"code":"x"}', '{"version":2}'])(
    'the reply %j is not stored, and rule generation stops after three attempts',
    async (reply) => {
      const [store, llm] = [new Map(), createMockLlm(reply)]
      const adapter = new TableAdapter({ llm, model: selectFirstCell, store })
      for (let attempt = 0; attempt < 5; attempt++) {
        expect(await adapter.answer(BASE_REPORT, 'Who?')).toMatchObject({
          answer: 'N',
          problems: [{ code: 'MALFORMED' }],
        })
      }
      expect([store.size, llm.mock.calls.length]).toEqual([0, 3])
    },
  )

  test('rejects a generated rule that omits a record, and keeps one that omits a sum', async () => {
    const table = 'Site|Tons\n---\nLeeds|50\nYork|12\nHull|7\nRazem|69\nMean|23'
    const store = new Map()
    const llm = createMockLlm({ summaryRows: { Leeds: 'omit', Razem: 'omit', Mean: 'omit' } })
    const result = await new TableAdapter({ llm, model: selectFirstCell, store }).answer(table, 'Who?')
    expect(result).toMatchObject({
      answer: 'Leeds',
      problems: [{ code: 'NOT_A_SUMMARY', rule: { from: 'Leeds' } }],
    })
    expect(store.get(schemaHash(table)).rules.summaryRows).toEqual({ Razem: 'omit', Mean: 'omit' })
  })

  test('stores only valid rules', async () => {
    const store = new Map()
    const llm = createMockLlm({ columns: { Rgn: 'region', Tax: 'tax' }, values: { Rgn: { N: 'S' } } })
    const { problems } = await new TableAdapter({ llm, model: selectFirstCell, store }).answer(
      BASE_REPORT,
      'Who?',
    )
    expect(problems.map(({ code }) => code)).toEqual(['UNKNOWN_WORD', 'FUSES'])
    expect(store.get(schemaHash(BASE_REPORT)).rules).toEqual({ version: 1, columns: { Rgn: 'region' } })
  })

  test('an abort does not affect a concurrent caller', async () => {
    const controller = new AbortController()
    const llm = createMockLlm(RULES).mockImplementationOnce(() => new Promise(() => controller.abort()))
    const adapter = new TableAdapter({ llm, model: selectFirstCell })
    const [first, second] = [
      adapter.answer(BASE_REPORT, 'Who?', { signal: controller.signal }),
      adapter.answer(BASE_REPORT, 'Who?'),
    ]
    await expect(first).rejects.toMatchObject({ name: 'AbortError' })
    expect((await second).rules).toMatchObject(RULES)
  })

  test('user edits in a directory store persist after value drift and appear in the prompt', async () => {
    const directory = mkdtempSync(join(tmpdir(), 'rules-'))
    onTestFinished(() => rmSync(directory, { recursive: true }))
    const driftRules = {
      columns: { Rgn: 'place', Amt: 'amount' },
      values: { Rgn: { HH: 'Hamburg' } },
      intents: { ranking: { columns: { Rgn: 'zone' } } },
    }
    const llm = createMockLlm(RULES, driftRules)
    const askAdapter = (table) =>
      new TableAdapter({ llm, model: selectFirstCell, store: folderStore(directory) }).answer(table, 'Best?')
    const path = join(directory, `${(await askAdapter(BASE_REPORT)).schema}.json`)
    const stored = JSON.parse(readFileSync(path, 'utf8'))
    stored.rules.columns = { Rgn: 'sales area' }
    writeFileSync(path, JSON.stringify(stored))

    for (const regions of [
      ['HH', 'B'],
      ['HH', 'B'],
      ['X', 'Y'],
      ['N', 'S'],
    ]) {
      const { rules } = await askAdapter(createReport(regions))
      expect(rules).toEqual({
        version: 1,
        columns: { Rgn: 'sales area' },
        values: { Rgn: { N: 'north', HH: 'Hamburg' } },
      })
    }
    expect(llm).toHaveBeenCalledTimes(3)
    expect(llm.mock.lastCall[0]).toMatch(/person wrote.*\n.*"sales area".*\n\n.*person removed.*\n.*"amount"/)

    for (const [corruptJson, code] of [
      ['{"rules":', 'CALL_FAILED'],
      ['{"rules":{"colums":{}}}', 'INVALID_RULES'],
    ]) {
      writeFileSync(path, corruptJson)
      await expect(askAdapter(BASE_REPORT)).rejects.toMatchObject({ code })
      expect([readdirSync(directory).length, readFileSync(path, 'utf8')]).toEqual([1, corruptJson])
    }
  })
})

describe('the model', () => {
  const table = 'Item|2024|Note\n---\na|$0.10|x\nb|0.20|y\nc|^|z\nd|5%|z\nTotal|0.30|'
  const answerWithCells = (positions, extraFields, llm) =>
    new TableAdapter({
      model: ({ inputs }) => [createModelReply(inputs, positions, extraFields)],
      llm,
    }).answer(table, 'What?')
  const toPositions = (...rowIndexes) => rowIndexes.map((y) => [y, '2024'])

  test('coordinates use the serialized column order, in which integer keys come first', async () => {
    expect(await answerWithCells(toPositions(0))).toMatchObject({
      answer: '$0.10',
      value: 0.1,
      unit: '$',
      confidence: null,
      decidedBy: 'model',
      cells: [{ row: 1, column: 1, text: '$0.10', header: ['2024'] }],
    })
  })

  test.each([
    ['SUM', '0.3'],
    ['AVERAGE', '0.15'],
    ['COUNT', '3'],
    ['NONE', '$0.10, 0.20'],
  ])('%s is computed over a merged cell as %s', async (aggregator, expected) =>
    expect((await answerWithCells(toPositions(0, 1, 2), { aggregator })).answer).toBe(expected),
  )

  test.each([
    ['no cell', [], 'NONE'],
    [
      'a sum of text cells',
      [
        [0, 'Note'],
        [1, 'Note'],
      ],
      'SUM',
    ],
    ['a sum of two units', toPositions(0, 3), 'SUM'],
    ['a sum of a total and its part', toPositions(0, 4), 'SUM'],
  ])('%s triggers the LLM fallback at any confidence', async (_, positions, aggregator) => {
    const result = await answerWithCells(
      positions,
      { aggregator, confidence: 1 },
      createMockLlm({}, { cells: [3] }),
    )
    expect(result).toMatchObject({ answer: 'x', decidedBy: 'llm' })
  })

  test.each([
    [0.7, 'model'],
    [undefined, 'model'],
    [0.69, 'llm'],
  ])('at confidence %s, decidedBy is %s', async (confidence, decidedBy) => {
    expect(
      (await answerWithCells(toPositions(0), { confidence }, createMockLlm({}, { cells: [] }))).decidedBy,
    ).toBe(decidedBy)
  })

  test.each(['the first', { cells: [99] }])(
    'keeps the prediction and adds a note after the invalid fallback reply %j',
    async (fallbackReply) => {
      const { notes, ...result } = await answerWithCells(
        toPositions(0),
        { confidence: 0.1 },
        createMockLlm({}, fallbackReply),
      )
      expect(result).toMatchObject({ answer: '$0.10', decidedBy: 'model' })
      expect(notes.join()).toMatch(/could not be read/)
    },
  )

  test.each([
    undefined,
    { error: 'loading' },
    { coordinates: [[9, 0]] },
    { coordinates: [[0, 0]], cells: ['other'] },
    { coordinates: [[0, 0]], confidence: 90 },
    { coordinates: [[0, 0]], aggregator: 'MAX' },
  ])('the reply %j is an error', async (reply) => {
    await expect(new TableAdapter({ model: () => reply }).answer(table, 'What?')).rejects.toMatchObject({
      code: 'INVALID_REPLY',
    })
  })

  test('rejects invalid arguments', async () => {
    expect(() => new TableAdapter({ llm: () => '' })).toThrow(/"model" must be a function/)
    const adapter = new TableAdapter({ model: selectFirstCell })
    await expect(adapter.answer(table, ' ')).rejects.toThrow(/not blank/)
    await expect(adapter.answer({ body: [] }, 'Who?')).rejects.toThrow(/no cell/)
  })
})

describe('a table over the limit', () => {
  const longTable = {
    headers: [['Shop', 'Sales']],
    body: Array.from({ length: 300 }, (_, y) => [`shop${y}`, String((y * 7) % 300)]),
  }
  const countWords = (text) => text.split(' ').length
  async function askAdapter(question, selectCells, options) {
    const model = vi.fn(({ inputs }) => {
      const { Shop, Sales } = inputs.table
      expect(Shop.length).toBeLessThan(64)
      expect(
        countWords([inputs.question, 'Shop Sales', ...Shop, ...Sales].join(' ')) + 2,
      ).toBeLessThanOrEqual(options?.maxTokens ?? 512)
      return createModelReply(inputs, ...selectCells(Shop, Sales.map(Number)))
    })
    const result = await new TableAdapter({ model, count: countWords, ...options }).answer(
      longTable,
      question,
    )
    return { ...result, callCount: model.mock.calls.length }
  }
  const selectHighest = (_, sales) => [[[sales.indexOf(Math.max(...sales)), 'Shop']]]

  test('is pruned for a lookup', async () => {
    const result = await askAdapter('Sales of shop250?', (shops) => [[[shops.indexOf('shop250'), 'Sales']]], {
      maxTokens: 40,
    })
    expect(result).toMatchObject({ answer: '250', callCount: 1, cells: [{ row: 251, column: 1 }] })
    expect(result.notes[0]).toMatch(/of 300 rows/)
  })

  test('is split for a ranking, and the results of the chunks are reduced', async () => {
    expect(await askAdapter('Which is highest?', selectHighest)).toMatchObject({
      answer: 'shop257',
      callCount: 6,
    })
    expect(await askAdapter('Which is highest?', selectHighest, { maxTokens: 30 })).toMatchObject({
      answer: 'shop257',
    })
  })

  test('is split for a sum, which loses no row', async () => {
    const result = await askAdapter('Total sales?', (shops) => [
      shops.map((_, y) => [y, 'Sales']),
      { aggregator: 'SUM' },
    ])
    expect(result.value).toBe((299 * 300) / 2)
  })

  test('falls back to the LLM for a second-highest query', async () => {
    const result = await askAdapter('Which is second highest?', selectHighest, {
      llm: createMockLlm({}, { cells: [429] }),
    })
    expect(result).toMatchObject({ answer: 'shop214', decidedBy: 'llm' })
  })

  test('is rejected if it exceeds maxPieces or no row fits in maxTokens', async () => {
    await expect(askAdapter('Total?', selectHighest, { maxPieces: 2 })).rejects.toThrow(/raise maxPieces/)
    for (const question of ['Total?', 'Who?']) {
      await expect(askAdapter(question, selectHighest, { maxTokens: 4 })).rejects.toMatchObject({
        code: 'BUDGET_TOO_SMALL',
      })
    }
  })
})

test('a Chinese sales table is answered over HTTP, with confidence and in doubt', async () => {
  const llm = await startScriptedServer([
    createChatReply(JSON.stringify(SALES_RULES)),
    (request) => createChatReply(`{"cells": [${/#(\d+) 420万元/.exec(getChatPrompt(request))[1]}]}`),
  ])
  const tapas = await startScriptedServer([
    ({ body }) => ({
      json: createModelReply(
        body.inputs,
        [
          [0, 'sales 2024'],
          [1, 'sales 2024'],
        ],
        { aggregator: 'SUM', confidence: 0.95 },
      ),
    }),
    ({ body }) => ({
      json: createModelReply(body.inputs, [[0, 'sales 2024']], { aggregator: 'NONE', confidence: 0.4 }),
    }),
  ])
  onTestFinished(() => Promise.all([llm.close(), tapas.close()]))
  const adapter = new TableAdapter({
    llm: async (prompt) =>
      (await requestChatCompletion({ baseUrl: llm.url, model: 'scripted' }, prompt)).text,
    model: async (request) =>
      (await fetch(tapas.url, { method: 'POST', body: JSON.stringify(request) })).json(),
    now: '2025-06-01',
  })

  expect(await adapter.answer(SALES, '去年华东销售额一共多少？')).toMatchObject({
    answer: '8105000',
    unit: '元',
    decidedBy: 'model',
    rules: SALES_RULES,
    cells: [
      { row: 2, column: 3, text: '五百万元', header: ['销售额', '2024年'] },
      { row: 3, column: 3, text: '310.5万元' },
    ],
  })
  expect(tapas.requests[0].body.inputs).toMatchObject({
    question: '2024年East China sales一共多少？',
    table: {
      region: ['East China', 'East China', 'North China'],
      'sales 2023': ['2350000', '1800000', 'N/A'],
    },
  })
  expect(await adapter.answer(SALES, '去年华北卖了多少？')).toMatchObject({
    answer: '420万元',
    value: 4200000,
    decidedBy: 'llm',
    confidence: 0.4,
    cells: [{ row: 4, column: 3 }],
  })
  expect([llm.requests.length, tapas.requests.length]).toEqual([2, 2])
})
