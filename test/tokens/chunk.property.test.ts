import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { auditTableChunks, countReferenceTokens } from '../../harness/audit/chunks'
import { flatten, parse, stringify } from '../../src/index'
import { chunk } from '../../src/tokens/index'
import { COUNTERS, labelledTableArbitrary, tableArbitrary } from './tables'

const createRunOptions = (numRuns) => ({
  seed: Number(process.env.SEED ?? 4),
  numRuns: numRuns * Number(process.env.RUNS ?? 1),
})

/** Chunks with `options.maxTokens`, or with the error's `minTokens` if that is too small. */
function chunkWithRetry(table, options) {
  try {
    return { chunks: chunk(table, options), maxTokens: options.maxTokens }
  } catch (error) {
    if (error.code !== 'BUDGET_TOO_SMALL') throw error
    expect(error.minTokens).toBeGreaterThan(options.maxTokens)
    return { chunks: chunk(table, { ...options, maxTokens: error.minTokens }), maxTokens: error.minTokens }
  }
}

test('returns chunks within the budget with every cell under its header, for any table, format and counter', () => {
  const options = fc.record({
    maxTokens: fc.integer({ min: 30, max: 400 }),
    format: fc.constantFrom('grid', 'grid', 'json', 'json-short'),
    shorten: fc.boolean(),
    count: fc.constantFrom(undefined, ...Object.values(COUNTERS)),
  })
  fc.assert(
    fc.property(tableArbitrary, options, (input, options) => {
      const table = parse(stringify(input))
      const { chunks, maxTokens } = chunkWithRetry(table, options)
      expect(auditTableChunks(table, chunks, maxTokens, options.count ?? countReferenceTokens)).toEqual([])
    }),
    createRunOptions(40),
  )
})

test('accepts any table at 512 tokens', () => {
  fc.assert(
    fc.property(tableArbitrary, (input) => {
      const table = parse(stringify(input))
      expect(auditTableChunks(table, chunk(table, { maxTokens: 512 }), 512)).toEqual([])
    }),
    createRunOptions(40),
  )
})

test('accepts any table without a caption or header at 256 tokens with shorten disabled', () => {
  const omitRepeatedContent = (key, value) => (key === 'caption' || key === 'headers' ? undefined : value)
  fc.assert(
    fc.property(tableArbitrary, (input) => {
      const table = parse(stringify(JSON.stringify(input, omitRepeatedContent)))
      expect(auditTableChunks(table, chunk(table, { maxTokens: 256, shorten: false }), 256)).toEqual([])
    }),
    createRunOptions(30),
  )
})

test('outputs each value exactly once, with its header, row label and section label', () => {
  fc.assert(
    fc.property(
      labelledTableArbitrary,
      fc.integer({ min: 10, max: 300 }),
      ({ table, height, width, sectionSize }, budget) => {
        const { chunks, maxTokens } = chunkWithRetry(table, { maxTokens: budget })
        const values = []
        for (const { text } of chunks) {
          expect(countReferenceTokens(text)).toBeLessThanOrEqual(maxTokens)
          const { columns, rows } = flatten(text)
          let sectionLabel = ''
          for (const [label, ...cells] of rows) {
            if (label.startsWith('b')) sectionLabel = label
            else {
              const actual = cells.map((cell, index) =>
                [cell, ...columns[index + 1], label, sectionLabel].join(),
              )
              const expected = cells.map((cell) => {
                const [y, x] = cell.slice(1).split('x').map(Number)
                return [cell, `g${x >> 1}`, `c${x}`, `r${y}`, `b${Math.floor(y / sectionSize)}`].join()
              })
              expect(actual).toEqual(expected)
              values.push(...cells)
            }
          }
          expect(rows.at(-1)[0]).toMatch(/^r/)
        }
        expect([values.length, new Set(values).size]).toEqual([height * width, height * width])
      },
    ),
    createRunOptions(30),
  )
})
