// Measures the answer accuracy of a table-QA model on a naive reading, on tablefold's rectangular table, and
// on that table with rules. docs/benchmarks/adapt.md describes the method and the options.

import { parseArgs } from 'node:util'
import { readQuestions, readSamples } from '../../harness/corpus/samples'
import { openResultCache } from '../../harness/models/result-cache'
import { postTable, startTapas } from '../../harness/models/tapas'
import {
  computeBaselineAnswer,
  createBaselineTable,
  isCorrectAnswer,
  toAnswerKey,
} from '../../harness/scoring/adapt'
import { computePairedDifference } from '../../harness/scoring/significance'
import { sumValues } from '../../harness/statistics'
import { computeDigest } from '../../harness/values/cells'
import { type ModelReply, type ModelRequest, type RuleStore, TableAdapter } from '../../src/adapt/index'
import { compress, type Table } from '../../src/index'
import { checkArgument, createIntegerValidator } from '../../src/util/validation'
import { formatAccuracy, formatPointDifference } from '../lib/accuracy'
import { publishResults, renderMarkdownTable } from '../lib/report'
import { generateRules } from './rules'

const DATASETS = { 'AIT-QA': 'aitqa', HiTab: 'hitab' } as const
const QUESTIONS_PER_DATASET = 100
const STAND_IN_MODEL = 'distilbert/distilbert-base-cased-distilled-squad'

type TableModel = (request: ModelRequest) => Promise<ModelReply>
type AnswerReader = (model: TableModel, table: Table, question: string) => Promise<string[]>
type Outcome = Record<'isCorrect' | 'wasTruncated' | 'wasAnswerSent', boolean> & { callCount: number }

const { values: flags } = parseArgs({
  options: { write: { type: 'boolean' }, schemas: { type: 'string', default: '20' } },
})
checkArgument('--schemas', Number(flags.schemas), createIntegerValidator(0))

const readNaiveAnswer: AnswerReader = async (model, table, question) =>
  computeBaselineAnswer(await model({ inputs: { question, table: createBaselineTable(table) } }))

/** Creates a reader without an LLM fallback, so every answer comes from the table model. */
const createAdapterReader =
  (store: RuleStore): AnswerReader =>
  async (model, table, question) => {
    const { answer, cells, aggregator } = await new TableAdapter({ model, store }).answer(table, question)
    return aggregator === 'NONE' ? cells.map(({ text }) => text) : [answer]
  }

async function openEndpoint(): Promise<{ url: string; name: string; stop?(): void }> {
  const { TABLE_QA_URL: url, TABLE_QA_MODEL: name } = process.env
  if (url && name) return { url, name }
  if (url || name)
    throw new Error('Set both TABLE_QA_URL and TABLE_QA_MODEL, or neither for the example server.')
  const server = await startTapas('--extractive', '--model', STAND_IN_MODEL)
  return { ...server, name: `${STAND_IN_MODEL}, a stand-in for TAPAS` }
}

function containsAnswers(table: Record<string, string[]>, answers: string[]): boolean {
  const keys = new Set(Object.values(table).flat().map(toAnswerKey))
  return answers.every((answer) => keys.has(toAnswerKey(answer)))
}

const tables = new Map(
  readSamples('derived/aitqa', 'derived/hitab').map(({ id, text }) => [id, compress(text)]),
)
const cases = Object.entries(DATASETS).flatMap(([dataset, file]) =>
  readQuestions(file)
    .sort((a, b) => computeDigest(a.id).localeCompare(computeDigest(b.id)))
    .slice(0, QUESTIONS_PER_DATASET)
    .map(({ table: tableId, question, answers }) => {
      const table = tables.get(tableId)!
      const isAnswerCell = containsAnswers(createBaselineTable(table), answers)
      return { dataset, tableId, table, question, answers, isAnswerCell }
    }),
)
const { store, summary } = await generateRules(cases, Number(flags.schemas))
const endpoint = await openEndpoint()
const getReply = openResultCache<ModelReply | null>('table-qa')
const postRequest = (request: Parameters<typeof postTable>[1]) =>
  getReply(
    [endpoint.name, request],
    async () => (await postTable(endpoint.url, request, process.env.TABLE_QA_TOKEN)) ?? null,
  )

function measureReader(readAnswer: AnswerReader): Promise<Outcome[]> {
  return Array.fromAsync(cases, async ({ table, question, answers }) => {
    const outcome = { wasTruncated: false, wasAnswerSent: false, callCount: 0 }
    const callModel: TableModel = async (request) => {
      outcome.callCount++
      outcome.wasAnswerSent ||= containsAnswers(request.inputs.table, answers)
      const reply = await postRequest(request)
      outcome.wasTruncated ||= !reply
      return (
        reply ?? (await postRequest({ ...request, parameters: { truncation: true } })) ?? { coordinates: [] }
      )
    }
    const isCorrect = isCorrectAnswer(await readAnswer(callModel, table, question), answers)
    return { ...outcome, isCorrect }
  })
}

function summarizeOutcomes(outcomes: Outcome[], baseline: Outcome[]): (string | number)[] {
  const getScores = (list: Outcome[]) => list.map(({ isCorrect }) => isCorrect)
  const tableIds = cases.map(({ tableId }) => tableId)
  const cellOutcomes = outcomes.filter((_, index) => cases[index]!.isAnswerCell)
  return [
    formatAccuracy(getScores(outcomes)),
    outcomes === baseline
      ? ''
      : formatPointDifference(computePairedDifference(getScores(outcomes), getScores(baseline), tableIds)),
    ...Object.keys(DATASETS).map(
      (name) => outcomes.filter(({ isCorrect }, index) => isCorrect && cases[index]!.dataset === name).length,
    ),
    outcomes.filter(({ wasTruncated }) => wasTruncated).length,
    `${cellOutcomes.filter(({ wasAnswerSent }) => wasAnswerSent).length} of ${cellOutcomes.length}`,
    sumValues(outcomes.map(({ callCount }) => callCount)),
  ]
}

try {
  const baseline = await measureReader(readNaiveAnswer)
  const rows = Object.entries({
    'Naive table': baseline,
    Rectangle: await measureReader(createAdapterReader(new Map())),
    'Rectangle with rules': await measureReader(createAdapterReader(store)),
  }).map(([name, outcomes]) => [name, ...summarizeOutcomes(outcomes, baseline)])
  const header = [
    `${cases.length} questions`,
    'Accuracy (95% interval)',
    'Gain in points (95% interval)',
    ...Object.keys(DATASETS).map((name) => `Correct, ${name}`),
    'Truncated',
    'Answer cell sent',
    'Model calls',
  ]
  publishResults(
    'adapt',
    `${renderMarkdownTable(header, rows)}\n\nTable model: ${endpoint.name}. ${summary}`,
    'docs/benchmarks/adapt.md',
  )
} finally {
  endpoint.stop?.()
}
