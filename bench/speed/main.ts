// `npm run bench:speed -- [--quick] [--cpu] [--rounds N] [--write]` times a new build against the peer
// converters. docs/benchmarks/speed.md describes the method.

import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import * as corpus from '../../harness/corpus/samples'
import { loadPeers } from '../../harness/peers'
import { compress, restore, stringify } from '../../src/index'
import { checkArgument, createIntegerValidator } from '../../src/util/validation'
import { buildPackage, runInBuild } from '../lib/build'
import { publishReadmeSummary } from '../lib/readme-summary'
import { describeMachine, publishResults } from '../lib/report'
import { hasRealTables, SYNTHETIC_CORPUS_DIRECTORY } from '../lib/tables'
import { isHtml, labelCells, preservesColumns } from './columns'
import { compareCommands } from './commands'
import {
  type ColumnScore,
  renderFamilyTable,
  renderOverview,
  renderReadmeSummary,
  renderTargets,
} from './report'
import type { InputGroup, SpeedRequest, TimingResult } from './runner'

const DOCS_PAGE = 'docs/benchmarks/speed.md'
/** On a shorter filing, the time of a whole process is mostly Node's startup. */
const MIN_FILING_LENGTH = 800_000

const { values: flags } = parseArgs({
  options: {
    write: { type: 'boolean' },
    quick: { type: 'boolean', default: false },
    cpu: { type: 'boolean' },
    rounds: { type: 'string', default: '11' },
  },
})
const roundCount = Number(flags.rounds)
checkArgument('--rounds', roundCount, createIntegerValidator(1))
const usesRealCorpus = hasRealTables()
if (flags.write && (flags.quick || !usesRealCorpus))
  throw new Error('--write requires the real corpus and cannot be combined with --quick.')

const tables = corpus.readSamples(usesRealCorpus ? 'tables' : join(SYNTHETIC_CORPUS_DIRECTORY, 'tables'))
const pages = corpus.readSamples(usesRealCorpus ? 'pages' : join(SYNTHETIC_CORPUS_DIRECTORY, 'examples'))
const documents = usesRealCorpus
  ? corpus.readSamples('documents').filter(({ id }) => !id.endsWith('.md'))
  : []
const createGroup = (name: string, kind: InputGroup['kind'], samples: corpus.Sample[]): InputGroup => ({
  name,
  kind,
  texts: samples.map(({ text }) => text),
})
const groups = [
  ...[...corpus.groupByFamily(tables)].map(([name, samples]) =>
    createGroup(`${name} tables`, 'tables', samples),
  ),
  createGroup('pages', 'pages', pages),
  createGroup('documents', 'documents', documents),
].filter(({ texts }) => texts.length > 0)

const buildDirectory = buildPackage()
const request: SpeedRequest = {
  inputPath: join(buildDirectory, 'inputs.json'),
  quick: flags.quick,
  roundCount,
  clock: flags.cpu ? 'cpu' : 'wall',
}
writeFileSync(request.inputPath, JSON.stringify(groups))
const timings = await runInBuild<TimingResult[]>(
  buildDirectory,
  join(import.meta.dirname, 'runner.ts'),
  request,
)

const labelledTables = tables.flatMap(({ text }) => labelCells(text) ?? [])
const columnScores = new Map<string, ColumnScore>()
// tablefold's grid text is checked through the HTML that it restores to.
const correctTables = labelledTables.filter((table) =>
  preservesColumns(table, restore(stringify(compress(table.html)))),
)
columnScores.set('tablefold', { correctCount: correctTables.length, htmlOutputCount: 0 })
const { encodeToon: _, ...peers } = loadPeers()
for (const { name, convert } of Object.values(peers)) {
  if (!timings.some((timing) => timing.name === name)) continue
  const outputs = labelledTables.map(({ html }) => convert(html))
  columnScores.set(name, {
    correctCount: outputs.filter((output, index) => preservesColumns(labelledTables[index]!, output)).length,
    htmlOutputCount: outputs.filter(isHtml).length,
  })
}

const results = { groups, timings, rowspanTableCount: labelledTables.length, columnScores }
const setupSummary = `${tables.length} ${usesRealCorpus ? 'real' : 'synthetic'} tables, ${pages.length} pages and ${documents.length} documents; ${roundCount} rounds, ${request.clock} time. ${describeMachine()}.`
publishResults('speed', `${setupSummary}\n\n${renderOverview(results)}`, DOCS_PAGE)
publishResults('speed-families', renderFamilyTable(results), DOCS_PAGE)
if (usesRealCorpus) {
  const filings = documents.filter(
    ({ family, text }) => family === 'filings' && text.length > MIN_FILING_LENGTH,
  )
  const { table, ratio } = compareCommands(buildDirectory, filings, request)
  publishResults('speed-command', table, DOCS_PAGE)
  publishResults('speed-targets', renderTargets(results, ratio), DOCS_PAGE)
}
publishReadmeSummary('headline-speed', (localize) => renderReadmeSummary(results, localize))
