// Measures CPU time and memory with up to 20,000 tables, compared with MiniSearch in its default
// configuration.

import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import MiniSearch from 'minisearch'
import { readSamples } from '../../harness/corpus/samples'
import { compress, type Table } from '../../src/index'
import { TableIndex } from '../../src/qa/index'
import { formatDuration, measureTime } from '../lib/clock'
import { computeMedian, describeMachine, renderMarkdownTable } from '../lib/report'
import { type Dataset, toPlainText } from './datasets'

const TABLE_COUNTS = [1000, 20_000]
const QUESTION_COUNT = 300

type SearchFunction = (question: string) => unknown
type TableEntries = { id: string; table: Table }[]

const INDEX_BUILDERS: Record<string, (tables: TableEntries) => Promise<SearchFunction>> = {
  async tablefold(tables) {
    const index = new TableIndex()
    for (const { id, table } of tables) await index.add(id, table)
    return (question) => index.search(question)
  },
  async 'Default MiniSearch'(tables) {
    const index = new MiniSearch({ fields: ['text'] })
    for (const { id, table } of tables) index.add({ id, text: toPlainText(table) })
    return (question) => index.search(question)
  },
}

setFlagsFromString('--expose-gc')
const collectGarbage: () => void = runInNewContext('gc')

function measureHeapUsage(): number {
  collectGarbage()
  return process.memoryUsage().heapUsed
}

/**
 * Returns `tableCount` copies of `realTables`. Each repetition has different numbers, so that the vocabulary
 * grows. Years are unchanged, because real tables share them.
 */
function replicateTables(realTables: Table[], tableCount: number): TableEntries {
  return Array.from({ length: tableCount }, (_, index) => {
    const copyIndex = Math.floor(index / realTables.length)
    const offsetNumbers = (text: string) =>
      text.replace(/\d{3,9}/g, (digits) =>
        /^(?:19|20)\d\d$/.test(digits) ? digits : String(Number(digits) + 37 * copyIndex),
      )
    const json = JSON.stringify(realTables[index % realTables.length], (_, value) =>
      typeof value === 'string' ? offsetNumbers(value) : value,
    )
    return { id: String(index), table: JSON.parse(json) }
  })
}

async function measureIndex(
  buildIndex: (tables: TableEntries) => Promise<SearchFunction>,
  tables: TableEntries,
  questions: string[],
): Promise<string[]> {
  const initialHeapBytes = measureHeapUsage()
  let search: SearchFunction
  const indexingMs = await measureTime(async () => {
    search = await buildIndex(tables)
  }, 'cpu')
  const megabytes = (measureHeapUsage() - initialHeapBytes) / 1e6
  const searchTimes: number[] = []
  for (const question of questions) searchTimes.push(await measureTime(() => search(question), 'cpu'))
  const p95Ms = searchTimes.toSorted((a, b) => a - b)[Math.floor(searchTimes.length * 0.95)]!
  return [
    formatDuration(indexingMs),
    `${Math.round(megabytes)} MB`,
    formatDuration(computeMedian(searchTimes)),
    formatDuration(p95Ms),
  ]
}

export async function benchmarkIndexScale(datasets: Dataset[]): Promise<string> {
  const realTables = readSamples('tables', 'derived').map(({ text }) => compress(text))
  const allQuestions = datasets.flatMap((dataset) => dataset.questions)
  const questions = Array.from(
    { length: QUESTION_COUNT },
    (_, index) => allQuestions[Math.floor((index * allQuestions.length) / QUESTION_COUNT)]!.question,
  )
  const rows: string[][] = []
  for (const tableCount of TABLE_COUNTS) {
    const tables = replicateTables(realTables, tableCount)
    for (const [name, buildIndex] of Object.entries(INDEX_BUILDERS)) {
      rows.push([
        name,
        tableCount.toLocaleString('en-US'),
        ...(await measureIndex(buildIndex, tables, questions)),
      ])
    }
  }
  return `${renderMarkdownTable(['', 'Tables', 'Indexing', 'Heap', 'Median search', '95th percentile'], rows)}\n\n${describeMachine()}.`
}
