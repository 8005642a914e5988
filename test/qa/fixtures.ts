// Sample tables, a mock embedder and a mock store for the tests of tablefold/qa.

import { expect, vi } from 'vitest'
import { TableIndex } from '../../src/qa/index'

export const TABLES = {
  alloys:
    'Caption: Aluminium alloys\nAlloy|Strength|<\n^|Tensile|Yield\n---\nAlMg3|220 MPa|130 MPa\nAlSi7|290 MPa|210 MPa',
  plants: 'Plant|City|Output\n---\nNorth|Tromsø|1,234\nSouth|Bergen|766\nTotal||2,000',
  mayors: 'Town|Mayor\n---\nTromsø|Ada Lind\nMolde|Bo Vik',
  cars: 'Car|Price\n---\nSedan|20,000\nCoupe|31,000',
}

export async function createSampleIndex(options = {}) {
  const index = new TableIndex(options)
  await index.addAll(Object.entries(TABLES).map(([id, table]) => ({ id, table, source: `${id}.html` })))
  return index
}

/** Returns grid text with `header` and `rowCount` rows. */
export const createLongTable = (header, rowCount, createRow) =>
  [header, '---', ...Array.from({ length: rowCount }, (_, index) => createRow(index))].join('\n')

export const getIds = (hits) => hits.map(({ id }) => id)

const TOPICS = [/\bcar\b|automobile/i, /alloy|metal/i, /mayor|politician/i, /plant|factory/i]

/** Embeds four topics, each identified by two keywords. */
export const createMockEmbedder = () =>
  vi.fn((texts) => texts.map((text) => [...TOPICS.map((topic) => (topic.test(text) ? 3 : 0)), 0.1]))

export function createMockStore() {
  const tables = new Map()
  const computeCosine = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0)
  return {
    tables,
    put: vi.fn(async (newTables) => {
      for (const table of newTables) tables.set(table.id, structuredClone(table))
    }),
    get: vi.fn(async (tableIds) => tableIds.flatMap((id) => tables.get(id) ?? [])),
    delete: vi.fn(async (id) => tables.delete(id)),
    query: vi.fn(async (queryVector, k) =>
      [...tables.values()]
        .flatMap(({ id, vectors }) =>
          vectors.map(({ vector }) => ({ id, score: computeCosine(queryVector, vector) })),
        )
        .sort((a, b) => b.score - a.score)
        .slice(0, k),
    ),
  }
}

export const createErrorMatcher = (code, message = /./) => ({
  name: 'TablefoldError',
  code,
  message: expect.stringMatching(message),
})

export function captureError(callback) {
  try {
    callback()
  } catch (error) {
    return error
  }
  throw new Error('Nothing was thrown.')
}
