// Audits `chunk`, `chunkDocument` and `fit` on the corpus and on the reported cases.

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { measureChunkQuality } from '../../../harness/audit/chunk-quality'
import { auditCorpusPages, auditCorpusTables, BUDGETS } from '../../../harness/audit/chunk-results'
import { auditTableChunks, countReferenceTokens } from '../../../harness/audit/chunks'
import { auditDocumentChunks } from '../../../harness/audit/document-chunks'
import { readSamples, SHARED } from '../../../harness/corpus/samples'
import { compress, flatten, parse, stringify } from '../../../src/index'
import { chunk, chunkDocument, countTokens } from '../../../src/tokens/index'

describe.each(BUDGETS)('at %i tokens', (budget) => {
  test('every real table is split within the budget, with every cell under its header', () => {
    const metrics = auditCorpusTables(readSamples('tables', 'derived'), budget)
    expect(metrics.faults).toEqual([])
    expect(metrics.splitTableCount).toBeGreaterThan(0)
    if (budget < 512) return
    expect(metrics.overBudgetCount).toBe(0)
    expect(metrics.fillRatio).toBeGreaterThanOrEqual(0.9)
  })

  test('every real page is chunked and fitted within the budget', () => {
    const metrics = auditCorpusPages(readSamples('pages'), budget)
    expect(metrics.faults).toEqual([])
    expect(metrics.chunkCount).toBeGreaterThan(0)
  })
})

test('the chunks of whole HTML documents have no markup, and those of filings have headings', () => {
  const { filings, 'other documents': others } = measureChunkQuality()
  for (const quality of [filings, others])
    expect(quality).toMatchObject({ overBudgetCount: 0, markupTexts: [] })
  expect(filings.headingRatio).toBeGreaterThanOrEqual(0.9)
  expect(filings.shortProseRatio).toBeLessThanOrEqual(0.03)
})

test('the chunks of filings, web pages and converted PDFs have all their prose and cells', () => {
  const faults = readSamples('documents').flatMap(({ id, text }) =>
    auditDocumentChunks(text, chunkDocument(text, { maxTokens: 512 }), 512).map((fault) => `${id}: ${fault}`),
  )
  expect(faults).toEqual([])
})

describe('reported faults', () => {
  const cases = JSON.parse(readFileSync(join(SHARED, 'cases/reported.json'), 'utf8'))
  const readCaseTable = (id) => compress(cases.find((reportedCase) => reportedCase.id === id).html)
  const getHalfBudget = (table) => Math.ceil(countTokens(stringify(table)) / 2)
  const splitAndAudit = (table, maxTokens) => {
    const chunks = chunk(table, { maxTokens })
    expect(auditTableChunks(table, chunks, maxTokens)).toEqual([])
    expect(chunks.length).toBeGreaterThan(1)
    return chunks.map(({ text }) => parse(text))
  }

  test('split-repeats-header', () => {
    const table = readCaseTable('split-repeats-header')
    const chunks = splitAndAudit(table, getHalfBudget(table))
    for (const { headers, body } of chunks) expect([headers, body.length > 0]).toEqual([table.headers, true])
    expect(chunks.flatMap(({ body }) => body)).toEqual(table.body)
  })

  test('split-through-rowspan', () => {
    const table = readCaseTable('split-through-rowspan')
    const chunks = splitAndAudit(table, getHalfBudget(table))
    for (const { body } of chunks) {
      expect(body[0][0]).toEqual(body.length > 1 ? { value: 'Long Acre', rowspan: body.length } : 'Long Acre')
    }
    expect(chunks.flatMap((tableChunk) => flatten(tableChunk).rows)).toEqual(flatten(table).rows)
  })

  test('split-row-over-budget', () => {
    const table = readCaseTable('split-row-over-budget')
    const fragmentRows = splitAndAudit(table, 60).flatMap(({ body }) =>
      body.filter(([entry]) => entry === '2'),
    )
    expect(fragmentRows.map(([, text]) => text).join('')).toBe(table.body[1][1])
  })

  test('special-token-text', () => {
    const table = readCaseTable('special-token-text')
    const text = stringify(table)
    expect(countTokens(text)).toBe(countReferenceTokens(text))
    expect(splitAndAudit(table, countTokens(text) - 1).flatMap(({ body }) => body)).toEqual([
      ['<|endoftext|>', 'stop'],
      ['<|im_start|>', 'turn'],
    ])
  })

  test('long-unbroken-run', () => {
    const table = readCaseTable('long-unbroken-run')
    expect(chunk(table, { maxTokens: 512 }).map((tableChunk) => tableChunk.table)).toEqual([table])
    table.body[0][0] = table.body[0][0].replace(/\.+/, '.'.repeat(100_000))
    expect(
      splitAndAudit(table, 128)
        .filter(({ body }) => body[0][0].includes('..'))
        .map(({ body }) => body[0][0])
        .join(''),
    ).toBe(table.body[0][0])
  })
})
