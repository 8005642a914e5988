// Exports embedder training triples: a question, its table, and the top-ranked incorrect tables of the
// lexical search (hard negatives).

import { writeFileSync } from 'node:fs'
import type { Table } from '../../src/index'
import { createPassages, createSearchableTable } from '../../src/qa/passages'
import { DEFAULT_LIMITS } from '../../src/util/limits'
import { extractTerms } from '../../src/values/terms'
import type { Dataset } from './datasets'
import { buildIndex } from './recall'

const NEGATIVE_COUNT = 5

/** Returns the passage of `table`, as the index would embed it, that shares the most terms with `query`. */
function findClosestPassage(table: Table, query: string): string {
  const queryTerms = new Set(extractTerms(query))
  const passages = createPassages(
    createSearchableTable({ json: JSON.stringify(table), details: {} }, DEFAULT_LIMITS),
  )
  const overlapCounts = passages.map(
    (text) => new Set(extractTerms(text).filter((term) => queryTerms.has(term))).size,
  )
  return passages[overlapCounts.indexOf(Math.max(...overlapCounts))]!
}

export async function writeTriples(datasets: Dataset[], outputPath: string): Promise<void> {
  const lines: string[] = []
  for (const dataset of datasets) {
    const index = await buildIndex(dataset)
    for (const { id, question, table, answers } of dataset.questions) {
      const negativeHits = await index.search(question, {
        k: NEGATIVE_COUNT,
        filter: (other) => other.id !== table,
      })
      const triple = {
        id,
        question,
        positive: {
          id: table,
          text: findClosestPassage(dataset.tables.get(table)!, [question, ...answers].join(' ')),
        },
        negatives: negativeHits.map((hit) => ({ id: hit.id, text: findClosestPassage(hit.table, question) })),
      }
      lines.push(`${JSON.stringify(triple)}\n`)
    }
  }
  writeFileSync(outputPath, lines.join(''))
  console.error(`Wrote ${lines.length} questions to ${outputPath}.`)
}
