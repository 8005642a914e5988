// `npm run bench:reading` asks a model the same questions about the same tables in each format.
// docs/benchmarks/reading.md describes the method and the options.

import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { runWithModel } from '../../harness/models/local-model'
import { type Reply, requestChatCompletion } from '../../harness/models/openai'
import { openResultCache } from '../../harness/models/result-cache'
import { sumValues } from '../../harness/statistics'
import { countTokens } from '../../src/tokens/count'
import { checkArgument, createEnumValidator, createIntegerValidator } from '../../src/util/validation'
import { publishResults } from '../lib/report'
import { readTables, resolveUserPath, SYNTHETIC_CORPUS_DIRECTORY } from '../lib/tables'
import { parseBatchReplies, serializeBatch } from './batch'
import { createQaCases, createStructureCases, QA_DATASETS, type ReadingCase } from './cases'
import { createPrompts, READING_FORMATS } from './prompts'
import { QUESTION_KINDS } from './questions'
import { type FormatResult, renderAccuracyTable, summarizeSignificance } from './report'
import { scoreReply } from './score'
import { createSparseCase, MIN_SPARSE_COLUMNS } from './sparse-tables'

const DEFAULT_REPLY_TOKENS = 32

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    write: { type: 'boolean' },
    fresh: { type: 'boolean' },
    qa: { type: 'string' },
    formats: { type: 'string', default: 'grid,stripped,mdream,plain' },
    tables: { type: 'string', default: '6' },
    'sparse-tables': { type: 'string', default: '2' },
    'sparse-columns': { type: 'string', default: '16' },
    'questions-per-kind': { type: 'string', default: '3' },
    'max-tokens': { type: 'string', default: '200' },
    'reply-tokens': { type: 'string' },
    'export-prompts': { type: 'string' },
    'score-replies': { type: 'string' },
  },
})

function parseIntegerFlag(name: keyof typeof flags, min = 1): number {
  checkArgument(`--${name}`, Number(flags[name]), createIntegerValidator(min))
  return Number(flags[name])
}

function loadCases(): [source: string, ReadingCase[]] {
  const options = {
    tableCount: parseIntegerFlag('tables'),
    questionsPerKind: parseIntegerFlag('questions-per-kind'),
    maxTokens: parseIntegerFlag('max-tokens'),
  }
  const [directory] = positionals
  if (flags.qa !== undefined) {
    checkArgument('--qa', flags.qa, createEnumValidator(...QA_DATASETS))
    return [`tables of ${flags.qa}`, createQaCases(flags.qa as (typeof QA_DATASETS)[number], options)]
  }
  if (directory) return ['tables', createStructureCases(readTables(resolveUserPath(directory)), options)]
  const englishSamples = readTables(join(SYNTHETIC_CORPUS_DIRECTORY, 'tables')).filter(({ id }) =>
    id.endsWith('-en.html'),
  )
  const columnCount = parseIntegerFlag('sparse-columns', MIN_SPARSE_COLUMNS)
  const sparseCases = Array.from({ length: parseIntegerFlag('sparse-tables', 0) }, (_, seed) =>
    createSparseCase(seed, columnCount, options.questionsPerKind * QUESTION_KINDS.length),
  )
  return ['synthetic English tables', [...createStructureCases(englishSamples, options), ...sparseCases]]
}

const formatIds =
  flags.formats === 'all' ? [...new Set(['grid', ...Object.keys(READING_FORMATS)])] : flags.formats.split(',')
for (const id of formatIds)
  checkArgument('Each of --formats', id, createEnumValidator(...Object.keys(READING_FORMATS)))
const replyTokens = flags['reply-tokens'] === undefined ? undefined : parseIntegerFlag('reply-tokens')
const [source, cases] = loadCases()
const promptsByFormat = formatIds.map((id) => createPrompts(id, cases))
const prompts = promptsByFormat.flat()

function requestReplies(): Promise<{ model: string; repliesById: Map<string, Reply> }> {
  const parameters = { temperature: 0, max_tokens: replyTokens ?? DEFAULT_REPLY_TOKENS }
  const getReply = openResultCache<Reply>('reading', { isFresh: flags.fresh })
  return runWithModel(async (endpoint) => {
    const repliesById = new Map<string, Reply>()
    for (const [index, { id, messages }] of prompts.entries()) {
      const reply = await getReply([endpoint.model, messages, parameters], () => {
        console.error(`Prompt ${index + 1} of ${prompts.length}`)
        return requestChatCompletion(endpoint, messages, parameters)
      })
      repliesById.set(id, reply)
    }
    return { model: endpoint.model, repliesById }
  })
}

function publishScores(model: string, repliesById: Map<string, Reply>): void {
  if (!prompts.some(({ id }) => repliesById.has(id)))
    throw new Error('No reply matches a prompt. Pass --score-replies the same options as --export-prompts.')
  const results = formatIds.map((formatId, formatIndex): FormatResult => {
    const { name, serialize } = READING_FORMATS[formatId]!
    return {
      name,
      meanTokenCount: sumValues(cases.map(({ html }) => countTokens(serialize(html)))) / cases.length,
      scores: promptsByFormat[formatIndex]!.map((prompt) => ({
        kind: prompt.kind,
        isCorrect: scoreReply(repliesById.get(prompt.id), prompt),
      })),
    }
  })
  const control = results[formatIds.indexOf('plain')]
  const sections = [
    `${model}, ${results[0]!.scores.length} questions about ${cases.length} ${source}:`,
    renderAccuracyTable(results, control),
    summarizeSignificance(results, control),
  ]
  publishResults('reading', sections.join('\n\n'), 'docs/benchmarks/reading.md')
}

if (flags['export-prompts'] !== undefined) {
  const model = process.env.OPENAI_MODEL
  if (!model) throw new Error('--export-prompts requires OPENAI_MODEL, because each request names its model.')
  // A batch cannot retry without a rejected parameter, so it has no temperature and by default no token limit.
  const batch = serializeBatch(prompts, { model, max_completion_tokens: replyTokens })
  writeFileSync(resolveUserPath(flags['export-prompts']), batch)
} else {
  const { model, repliesById } =
    flags['score-replies'] === undefined
      ? await requestReplies()
      : parseBatchReplies(readFileSync(resolveUserPath(flags['score-replies']), 'utf8'))
  publishScores(model, repliesById)
}
