import { describe, expect, test } from 'vitest'
import { auditTableChunks, countReferenceTokens } from '../../harness/audit/chunks'
import { cellText, parse, stringify } from '../../src/index'
import { chunk } from '../../src/tokens/index'
import { captureError, createArray, createSentences, createWellTable } from './tables'

/** Returns the chunks after asserting that they pass the independent audit. */
function chunkAndAudit(input, maxTokens, options = {}) {
  const table = parse(stringify(input))
  const chunks = chunk(table, { maxTokens, ...options })
  expect(auditTableChunks(table, chunks, maxTokens, options.count)).toEqual([])
  return chunks
}
const getTexts = (chunks) => chunks.map((tableChunk) => tableChunk.text)
const countLines = (text) => text.split('\n').length

describe('splitting by rows', () => {
  test('returns a table that fits as one unchanged chunk', () => {
    const table = { headers: [[{ value: 'a', colspan: 50 }]], body: [['b', 'c']] }
    expect(chunkAndAudit(table, 50)).toMatchObject([
      { text: stringify(table), table, rows: [1], repeatedRows: [0], columns: [0, 1] },
    ])
  })

  test('repeats the caption and header in each chunk, and outputs each row once', () => {
    const chunks = chunkAndAudit(createWellTable(12), 60)
    expect(chunks.length).toBeGreaterThan(1)
    for (const { text } of chunks)
      expect(text).toMatch(/^Caption: Well log\nWell\|Level\|<\n\^\|Spring\|Autumn\n---\nW/)
    expect(chunks.flatMap((tableChunk) => tableChunk.table.body)).toEqual(createWellTable(12).body)
    expect(chunks.flatMap((tableChunk) => tableChunk.rows)).toEqual(createArray(12, (index) => index + 2))
  })

  test('fills each chunk with as many rows as fit', () => {
    const chunks = chunkAndAudit(createWellTable(300), 200)
    chunks.slice(1).forEach(({ table }, index) => {
      expect(countReferenceTokens(`${chunks[index].text}\n${table.body[0].join('|')}`)).toBeGreaterThan(200)
    })
  })

  test('repeats a merged cell after a split', () => {
    expect(getTexts(chunkAndAudit('Farm|Tree\n---\nAcre|T1\n^|T2\n^|T3', 4, { count: countLines }))).toEqual([
      'Farm|Tree\n---\nAcre|T1\n^|T2',
      'Farm|Tree\n---\nAcre|T3',
    ])
  })

  test('repeats section labels within their section, and never ends a chunk with one', () => {
    const table =
      'Item|2025\n---\nSales|9\nCost|4\nExpenses:|\n  Rent|1\n  Pay|2\n  Fuel|1\n  Tax|1\nNet income|0\nShares|7'
    const chunks = chunkAndAudit(table, 5, { count: countLines })
    expect(getTexts(chunks).map((text) => text.replace('Item|2025\n---\n', ''))).toEqual([
      'Sales|9\nCost|4',
      'Expenses:\n  Rent|1\n  Pay|2',
      'Expenses:\n  Fuel|1\n  Tax|1',
      'Net income|0\nShares|7',
    ])
    expect(chunks[2]).toMatchObject({ repeatedRows: [0, 3], rows: [6, 7] })
  })

  test('splits a header-only table as body rows', () => {
    const chunks = chunkAndAudit({ headers: createWellTable(40).body, body: [] }, 50)
    expect(chunks.flatMap((tableChunk) => tableChunk.table.headers)).toEqual([])
    expect(chunks.flatMap((tableChunk) => tableChunk.table.body)).toEqual(createWellTable(40).body)
  })

  test('preserves the footer row group', () => {
    expect(chunkAndAudit({ ...createWellTable(20), footer: [['All', '1', '2']] }, 60).at(-1).text).toMatch(
      /\n===\nAll\|1\|2$/,
    )
  })

  test.each(['grid', 'json', 'json-short'])(
    'prepends the context to the caption and counts it, in format %s',
    (format) => {
      const chunks = chunk(createWellTable(40), {
        maxTokens: 120,
        context: 'Survey 2025 (in metres)',
        format,
      })
      expect(chunks.length).toBeGreaterThan(1)
      for (const { text, tokens, table } of chunks) {
        expect(parse(text)).toEqual(table)
        expect(table.caption).toBe('Survey 2025 (in metres)\nWell log')
        expect([countReferenceTokens(text), tokens <= 120]).toEqual([tokens, true])
      }
    },
  )
})

describe('splitting by columns', () => {
  const wideTable = {
    headers: [['Region', ...createArray(80, (x) => `Week ${x}`)]],
    body: createArray(30, (y) => [`Area ${y}`, ...createArray(80, (x) => `${x * y}`)]),
  }

  test('repeats row labels, and shares one header between several rows', () => {
    const chunks = chunkAndAudit(wideTable, 256)
    for (const { columns } of chunks) expect(columns[0]).toBe(0)
    expect(chunks[0].rows.length).toBeGreaterThan(3)
    expect(chunks[0].columns.length).toBeLessThan(81)
  })

  test('outputs a long prose label only once', () => {
    const chunks = chunkAndAudit(
      { headers: wideTable.headers, body: [[createSentences(30), ...wideTable.body[1].slice(1)]] },
      128,
    )
    expect(chunks.filter(({ text }) => text.includes('Buoy 0 ')).length).toBe(1)
  })
})

describe('splitting within a cell', () => {
  const createLogTable = (value) => ({
    headers: [['Entry', 'Text', 'By']],
    body: [
      ['1', 'calm', 'Al'],
      ['2', { value }, 'Bo'],
      ['3', 'fog', 'Cy'],
    ],
  })
  const getFragmentTexts = (chunks) =>
    chunks.filter(({ part }) => part).map(({ table }) => cellText(table.body[0][1]))

  test('outputs fragments in their row under the full header, and they concatenate to the cell text', () => {
    const chunks = chunkAndAudit(createLogTable(createSentences(60)), 100)
    expect(getFragmentTexts(chunks).join('')).toBe(createSentences(60))
    expect(chunks[2].text).toMatch(/^Entry\|Text\|By\n---\n2\|.*\|Bo$/)
    expect(chunks[2].part).toEqual({ row: 2, column: 1, index: 1 })
    for (const part of getFragmentTexts(chunks)) expect(part).toMatch(/^Buoy .*\. ?$/)
  })

  test('never splits a number', () => {
    for (const part of getFragmentTexts(chunkAndAudit(createLogTable('1,234,567.89 '.repeat(40)), 40)))
      expect(part).toMatch(/^(1,234,567\.89 ?)+$/)
  })

  test.each(['.', 'a', '强', '👩‍🚀', 'e\u0301', '<|endoftext|>'])(
    'splits a run of %s at character boundaries',
    (unit) => {
      const fragments = getFragmentTexts(
        chunkAndAudit(createLogTable(unit.repeat(unit === '.' ? 10_000 : 1000)), 64),
      )
      expect(fragments.length).toBeGreaterThan(1)
      if (unit.length < 9) for (const part of fragments) expect(part.replaceAll(unit, '')).toBe('')
    },
  )

  test('repeats a mark in each fragment', () => {
    const fragments = getFragmentTexts(chunkAndAudit(createLogTable([{ del: createSentences(30) }]), 64))
    expect(fragments.length).toBeGreaterThan(1)
    for (const part of fragments) expect(part).toMatch(/^~~.*~~$/)
  })

  test('splits a nested table and repeats its header', () => {
    const chunks = chunkAndAudit(
      { headers: [], body: [[{ value: ['Before', { table: createWellTable(60) }, 'After'] }]] },
      100,
    )
    const nested = chunks.filter(({ part }) => part.nested)
    expect(nested.length).toBeGreaterThan(3)
    for (const { text } of nested)
      expect(text).toContain('Caption: Well log\nWell|Level|<\n^|Spring|Autumn\n---\n')
    expect(nested.flatMap(({ part }) => part.nested.rows)).toEqual(createArray(60, (index) => index + 2))
  })

  test('does not repeat a split cell for each row of its rowspan', () => {
    const body = createArray(50, (y) =>
      y === 0 ? ['T0', { value: createSentences(40), rowspan: 50 }] : [`T${y}`],
    )
    expect(
      chunkAndAudit({ headers: [['Tree', 'Note']], body }, 100).filter(({ text }) => text.includes('Buoy 0 '))
        .length,
    ).toBe(1)
  })
})

describe('small budgets', () => {
  test('throws with a sufficient minTokens', () => {
    const { code, message, minTokens } = captureError(() => chunk(createWellTable(12), { maxTokens: 5 }))
    expect([code, minTokens < 30]).toEqual(['BUDGET_TOO_SMALL', true])
    expect(message).toContain(`${minTokens} is sufficient`)
    chunkAndAudit(createWellTable(12), minTokens)
  })

  test('never truncates the context', () => {
    expect(
      captureError(() => chunk(createWellTable(12), { maxTokens: 512, context: createSentences(100) }))
        .message,
    ).toContain('the context')
  })

  test('rejects an oversized caption below 512 tokens unless shorten is true', () => {
    const table = { ...createWellTable(12), caption: createSentences(100) }
    expect(captureError(() => chunk(table, { maxTokens: 128 })).code).toBe('BUDGET_TOO_SMALL')
    expect(captureError(() => chunk(table, { maxTokens: 512, shorten: false })).code).toBe('BUDGET_TOO_SMALL')
    for (const chunks of [chunkAndAudit(table, 512), chunkAndAudit(table, 128, { shorten: true })]) {
      expect(chunks.at(-1)).toMatchObject({
        shortened: true,
        text: expect.stringMatching(/^Caption: Buoy 0 .*…\nWell/),
      })
    }
  })

  test('outputs an oversized header once in full, then truncated', () => {
    const chunks = chunkAndAudit(
      { headers: [['Well', createSentences(100), 'Autumn']], body: createWellTable(12).body },
      512,
    )
    expect(chunks.at(-1).text).toMatch(/^Well\|Buoy 0 .*…\|Autumn\n---/)
  })

  test('throws if the chunks exceed limits.outputLength', () => {
    const options = { maxTokens: 30, limits: { outputLength: 2000 } }
    expect(captureError(() => chunk(createWellTable(100), options)).code).toBe('LIMIT_EXCEEDED')
  })
})

test('does not mutate the table or share objects with it', () => {
  const table = { headers: [], body: [[{ value: ['a', { sup: '2' }] }]] }
  const before = structuredClone(table)
  chunk(table, { maxTokens: 50, context: 'x' })[0].table.body[0][0].value.pop()
  expect(table).toEqual(before)
})
