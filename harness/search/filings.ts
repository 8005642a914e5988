// Ranks the tables of four SEC filings for the model-labelled questions of questions.tsv. A table is relevant if
// its text contains the question's `answer` and `label`. Each filing is searched in an index of its own.

import { readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { stringify } from '../../src/index'
import { TableIndex } from '../../src/qa/index'
import { readSamples } from '../corpus/samples'

/** The ranking was tuned on these filings only. */
const TUNING_FILINGS = ['0000950153-99-001234', 'amzn-10-k-2025-02-07']

export interface RankedQuestion {
  question: string
  isTuning: boolean
  /** The position of the first relevant table, from 1, or `Infinity` if none is among the hits. */
  rank: number
}

/** A question whose answer is in no data table, such as a field of the cover page, counts as a miss. */
export async function rankFilingQuestions(): Promise<RankedQuestion[]> {
  const lines = readFileSync(join(import.meta.dirname, 'questions.tsv'), 'utf8')
    .trimEnd()
    .split('\n')
  const rows = lines.slice(1).map((line) => line.split('\t'))
  const results: RankedQuestion[] = []
  for (const { id, text } of readSamples('documents/filings')) {
    const filing = basename(id, '.html')
    const index = new TableIndex()
    await index.addDocument(filing, text)
    const texts = index
      .toJSON()
      .tables.map(({ id, table }) => ({ id, text: stringify(table).replace(/(?:\s|\\n)+/g, ' ') }))
    for (const [, question = '', answer = '', label = ''] of rows.filter(([name]) => name === filing)) {
      const relevantIds = texts
        .filter(({ text }) => text.includes(answer) && text.includes(label))
        .map(({ id }) => id)
      const hits = await index.search(question, { k: index.size })
      const rank = hits.findIndex(({ id }) => relevantIds.includes(id)) + 1 || Infinity
      results.push({ question, isTuning: TUNING_FILINGS.includes(filing), rank })
    }
  }
  return results
}
