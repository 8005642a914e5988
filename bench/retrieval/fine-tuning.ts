// `npm run bench:fine-tuning` trains the embedder on half of the tables and measures recall on the other half.
// docs/benchmarks/fine-tuning.md describes the method.

import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '../../harness/corpus/samples'
import { CACHE_DIRECTORY } from '../../harness/install'
import { RECIPES_DIRECTORY } from '../../harness/models/retrieval'
import { computePairedDifference } from '../../harness/scoring/significance'
import { sumValues } from '../../harness/statistics'
import { computeDigest } from '../../harness/values/cells'
import type { Embed } from '../../src/qa/index'
import { createPassages, createSearchableTable } from '../../src/qa/passages'
import { DEFAULT_LIMITS } from '../../src/util/limits'
import { formatPointDifference } from '../lib/accuracy'
import { formatPercent, publishResults, renderMarkdownTable } from '../lib/report'
import { createCachedEmbedder } from './cached-models'
import { type Dataset, readDatasets } from './datasets'
import { buildIndex } from './recall'
import { writeTriples } from './triples'

const RECALL_CUTOFF = 5
const OUTPUT_DIRECTORY = join(CACHE_DIRECTORY, 'fine-tuning')

type Search = (question: string) => Promise<{ id: string }[]>

const isHeldOut = (tableId: string) => Number.parseInt(computeDigest(tableId)[0]!, 16) % 2 === 1

function filterTables(dataset: Dataset, isIncluded: (tableId: string) => boolean): Dataset {
  return {
    ...dataset,
    tables: new Map([...dataset.tables].filter(([id]) => isIncluded(id))),
    questions: dataset.questions.filter(({ table }) => isIncluded(table)),
  }
}

/** Returns the directory of the trained model. An existing model is reused. */
async function trainEmbedder(datasets: Dataset[]): Promise<string> {
  const modelDirectory = join(OUTPUT_DIRECTORY, 'model')
  if (existsSync(join(modelDirectory, 'onnx/model.onnx'))) return modelDirectory
  rmSync(modelDirectory, { recursive: true, force: true })
  mkdirSync(OUTPUT_DIRECTORY, { recursive: true })
  const triplesPath = join(OUTPUT_DIRECTORY, 'triples.jsonl')
  await writeTriples(datasets, triplesPath)
  const script = join(RECIPES_DIRECTORY, 'train_embedder.py')
  execFileSync(join(ROOT, 'examples/python.sh'), [script, triplesPath, modelDirectory], {
    stdio: ['ignore', 2, 2],
  })
  return modelDirectory
}

/** Ranks each table by the cosine similarity of its nearest passage, as `TableIndex` does before fusion. */
async function createVectorSearch({ tables }: Dataset, embed: Embed): Promise<Search> {
  const embedNormalized = async (texts: string[], kind: 'query' | 'document') =>
    Array.from(await embed(texts, { kind }), (vector) => {
      const norm = Math.hypot(...Array.from(vector))
      return Array.from(vector, (component) => component / norm)
    })
  const entries = await Array.fromAsync(tables, async ([id, table]) => {
    const searchable = createSearchableTable({ json: JSON.stringify(table), details: {} }, DEFAULT_LIMITS)
    return { id, vectors: await embedNormalized(createPassages(searchable), 'document') }
  })
  return async (question) => {
    const [query] = await embedNormalized([question], 'query')
    const computeSimilarity = (vector: number[]) =>
      vector.reduce((sum, component, index) => sum + component * query![index]!, 0)
    return entries
      .map(({ id, vectors }) => ({ id, score: Math.max(...vectors.map(computeSimilarity)) }))
      .sort((a, b) => b.score - a.score)
      .slice(0, RECALL_CUTOFF)
  }
}

async function createIndexSearch(dataset: Dataset, embed?: Embed): Promise<Search> {
  const index = await buildIndex(dataset, { embed })
  return (question) => index.search(question, { k: RECALL_CUTOFF })
}

const datasets = readDatasets('both').filter(({ isEnglish }) => isEnglish)
const trainingSets = datasets.map((dataset) => filterTables(dataset, (id) => !isHeldOut(id)))
const testSets = datasets.map((dataset) => filterTables(dataset, isHeldOut))
const modelDirectory = await trainEmbedder(trainingSets)
const modelDigest = createHash('sha1')
  .update(readFileSync(join(modelDirectory, 'onnx/model.onnx')))
  .digest('hex')
const baseEmbedder = createCachedEmbedder('all-MiniLM-L6-v2-fp32', { dtype: 'fp32' })
const trainedEmbedder = createCachedEmbedder(modelDigest, { model: modelDirectory, dtype: 'fp32' })

/** Returns, for each test set and question, whether the question's table was retrieved. */
const measureHits = (createSearch: (dataset: Dataset) => Promise<Search>) =>
  Array.fromAsync(testSets, async (dataset) => {
    const search = await createSearch(dataset)
    return Array.fromAsync(dataset.questions, async ({ question, table }) =>
      (await search(question)).some(({ id }) => id === table),
    )
  })

const formatRecalls = (hitsByDataset: boolean[][]) =>
  [...hitsByDataset, hitsByDataset.flat()].map((hits) =>
    formatPercent(sumValues(hits.map(Number)) / hits.length),
  )
const describeSize = (sets: Dataset[]) =>
  `${sumValues(sets.map(({ tables }) => tables.size))}, ${sumValues(sets.map(({ questions }) => questions.length))}`

const tableIds = testSets.flatMap(({ questions }) => questions.map(({ table }) => table))
const rows = [
  [
    'Training tables, questions',
    ...trainingSets.map((set) => describeSize([set])),
    describeSize(trainingSets),
    '',
  ],
  ['Held-out tables, questions', ...testSets.map((set) => describeSize([set])), describeSize(testSets), ''],
  ['Keywords alone', ...formatRecalls(await measureHits(createIndexSearch)), ''],
]
for (const [name, createSearch] of Object.entries({
  'Embedder alone': createVectorSearch,
  'Fused with keywords': createIndexSearch,
})) {
  const before = await measureHits((dataset) => createSearch(dataset, baseEmbedder))
  const after = await measureHits((dataset) => createSearch(dataset, trainedEmbedder))
  const difference = computePairedDifference(after.flat(), before.flat(), tableIds)
  rows.push(
    [`${name}, before`, ...formatRecalls(before), ''],
    [`${name}, after`, ...formatRecalls(after), formatPointDifference(difference)],
  )
}
const header = [`Recall@${RECALL_CUTOFF}`, ...datasets.map(({ name }) => name), 'All', 'Gain (95% interval)']
publishResults('fine-tuning', renderMarkdownTable(header, rows), 'docs/benchmarks/fine-tuning.md')
