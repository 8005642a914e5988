// Measures recall@k: how often the table that contains the answer is among the first k search results.

import MiniSearch, { type Options } from 'minisearch'
import { rankFilingQuestions } from '../../harness/search/filings'
import { sumValues } from '../../harness/statistics'
import { type IndexOptions, TableIndex } from '../../src/qa/index'
import { extractTerms } from '../../src/values/terms'
import { renderMarkdownTable } from '../lib/report'
import { createCachedModels } from './cached-models'
import { type Dataset, sampleQuestions, toPlainText } from './datasets'

type SearchFunction = (question: string) => { id: string }[] | Promise<{ id: string }[]>
type SearchFactory = (dataset: Dataset) => SearchFunction | Promise<SearchFunction>

const RECALL_CUTOFFS = [1, 5, 10]
/** Per data set. Reranking the hits of one question takes seconds on a CPU. */
const RERANKED_QUESTION_COUNT = 60

export async function buildIndex({ tables }: Dataset, options?: IndexOptions): Promise<TableIndex> {
  const index = new TableIndex(options)
  await index.addAll([...tables].map(([id, table]) => ({ id, table })))
  return index
}

const createTablefoldFactory =
  (options?: IndexOptions): SearchFactory =>
  async (dataset) => {
    const index = await buildIndex(dataset, options)
    return (question) => index.search(question, { k: RECALL_CUTOFFS.at(-1) })
  }

const createMiniSearchFactory =
  (options: Partial<Options> = {}): SearchFactory =>
  ({ tables }) => {
    const index = new MiniSearch({ fields: ['text'], ...options })
    index.addAll([...tables].map(([id, table]) => ({ id, text: toPlainText(table) })))
    return (question) => index.search(question)
  }

async function measureRecall(dataset: Dataset, createSearch: SearchFactory): Promise<number[]> {
  const search = await createSearch(dataset)
  const ranks: number[] = []
  for (const { question, table } of dataset.questions)
    ranks.push((await search(question)).findIndex(({ id }) => id === table))
  return RECALL_CUTOFFS.map(
    (cutoff) => ranks.filter((rank) => rank >= 0 && rank < cutoff).length / ranks.length,
  )
}

async function compareRecall(datasets: Dataset[], factories: Record<string, SearchFactory>): Promise<string> {
  const rows = [
    [
      'Tables, questions',
      ...datasets.map((dataset) => `${dataset.tables.size}, ${dataset.questions.length}`),
      '',
    ],
  ]
  for (const [name, createSearch] of Object.entries(factories)) {
    const recalls: number[][] = []
    for (const dataset of datasets) recalls.push(await measureRecall(dataset, createSearch))
    recalls.push(
      RECALL_CUTOFFS.map(
        (_, cutoffIndex) =>
          sumValues(recalls.map((datasetRecalls) => datasetRecalls[cutoffIndex]!)) / datasets.length,
      ),
    )
    const formattedRecalls = recalls.map((fractions) =>
      fractions.map((fraction) => (fraction * 100).toFixed(1)),
    )
    rows.push([name, ...formattedRecalls.map(([top1, top5, top10]) => `${top1} / **${top5}** / ${top10}`)])
  }
  return renderMarkdownTable(['Recall@1 / **5** / 10, %', ...datasets.map(({ name }) => name), 'Mean'], rows)
}

export function benchmarkLexicalSearch(datasets: Dataset[]): Promise<string> {
  return compareRecall(datasets, {
    'Default MiniSearch': createMiniSearchFactory(),
    'MiniSearch with tablefold stemming, stop words and segmentation': createMiniSearchFactory({
      tokenize: extractTerms,
    }),
    tablefold: createTablefoldFactory(),
  })
}

export function benchmarkModelSearch(datasets: Dataset[]): Promise<string> {
  const { embed } = createCachedModels()
  return compareRecall(
    datasets.filter(({ isEnglish }) => isEnglish),
    {
      'Lexical search only': createTablefoldFactory(),
      'With the embedder': createTablefoldFactory({ embed }),
    },
  )
}

export function benchmarkReranker(datasets: Dataset[]): Promise<string> {
  const { embed, rerank, stop } = createCachedModels()
  return compareRecall(
    datasets
      .filter(({ isEnglish }) => isEnglish)
      .map((dataset) => ({ ...dataset, questions: sampleQuestions(dataset, RERANKED_QUESTION_COUNT) })),
    {
      'With the embedder': createTablefoldFactory({ embed }),
      'With the embedder and the reranker': createTablefoldFactory({ embed, rerank }),
    },
  ).finally(stop)
}

export async function benchmarkFilingSearch(): Promise<string> {
  const groups = Map.groupBy(await rankFilingQuestions(), ({ isTuning }) =>
    isTuning ? 'Tuning: Amazon 10-K, Medicis 10-K' : 'Reported: Coca-Cola 10-Q, Loncor 20-F',
  )
  const rows = Array.from(groups, ([name, questions]) => [
    name,
    String(questions.length),
    ...[1, 3].map((cutoff) => String(questions.filter(({ rank }) => rank <= cutoff).length)),
  ])
  return renderMarkdownTable(['Filings', 'Questions', 'First hit', 'Top three'], rows)
}
