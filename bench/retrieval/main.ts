// `npm run bench:retrieval`. docs/benchmarks/retrieval.md describes the methods and the flags.

import { parseArgs } from 'node:util'
import { publishResults } from '../lib/report'
import { resolveUserPath } from '../lib/tables'
import { benchmarkAnswers } from './answers'
import { type DatasetSplit, readDatasets, SPLIT_PARITIES } from './datasets'
import {
  benchmarkFilingSearch,
  benchmarkLexicalSearch,
  benchmarkModelSearch,
  benchmarkReranker,
} from './recall'
import { benchmarkIndexScale } from './scale'
import { benchmarkSelect } from './select'
import { writeTriples } from './triples'

const BENCHMARKS = {
  words: benchmarkLexicalSearch,
  filings: benchmarkFilingSearch,
  select: benchmarkSelect,
  scale: benchmarkIndexScale,
  models: benchmarkModelSearch,
  reranker: benchmarkReranker,
  ask: benchmarkAnswers,
}
const DEFAULT_BENCHMARKS = ['words', 'filings', 'select', 'scale']

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    half: { type: 'string', default: 'reported' },
    triples: { type: 'string' },
    write: { type: 'boolean' },
  },
})
const unknownName = positionals.find((name) => !Object.hasOwn(BENCHMARKS, name))
if (unknownName)
  throw new Error(
    `Unknown benchmark "${unknownName}"; expected one of: ${Object.keys(BENCHMARKS).join(', ')}.`,
  )
if (!Object.hasOwn(SPLIT_PARITIES, flags.half))
  throw new Error(`--half is "${flags.half}"; expected one of: ${Object.keys(SPLIT_PARITIES).join(', ')}.`)
if (flags.write && flags.half !== 'reported')
  throw new Error(`--write requires --half reported, but --half is "${flags.half}".`)

const datasets = readDatasets(flags.half as DatasetSplit)
if (flags.triples) await writeTriples(datasets, resolveUserPath(flags.triples))
for (const name of positionals.length > 0 || flags.triples ? positionals : DEFAULT_BENCHMARKS) {
  publishResults(
    `retrieval-${name}`,
    await BENCHMARKS[name as keyof typeof BENCHMARKS](datasets),
    'docs/benchmarks/retrieval.md',
  )
}
