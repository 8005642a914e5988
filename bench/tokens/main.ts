// `npm run bench:tokens -- [DIRECTORY] [--chart FILE] [--worst] [--write]` counts the tokens of every table
// in every format. docs/benchmarks/tokens.md describes the method.

import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { countTokens as countCl100k } from 'gpt-tokenizer/encoding/cl100k_base'
import { countTokens as countO200k } from 'gpt-tokenizer/encoding/o200k_base'
import { ROOT, readSamples, type Sample } from '../../harness/corpus/samples'
import { FORMATS } from '../lib/formats'
import { publishReadmeSummary } from '../lib/readme-summary'
import { publishResults } from '../lib/report'
import { hasRealTables, readTables, resolveUserPath, SYNTHETIC_CORPUS_DIRECTORY } from '../lib/tables'
import {
  type CountedTables,
  renderChart,
  renderFamilyTable,
  renderLosses,
  renderOverview,
  renderReadmeSummary,
  renderTargets,
  renderWorstTables,
} from './report'

const DOCS_PAGE = 'docs/benchmarks/tokens.md'
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() }

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { write: { type: 'boolean' }, worst: { type: 'boolean' }, chart: { type: 'string' } },
})

function countCorpusTokens(tables: Sample[], description: string) {
  const serializedTables = tables.map(({ id, family, text }) => {
    const texts = Object.entries(FORMATS).map(
      ([formatId, { serialize }]) => [formatId, serialize(text)] as const,
    )
    return { id, family, texts }
  })
  const countWithTokenizer = (countTokens: typeof countO200k) =>
    serializedTables.map(({ texts, ...table }) => {
      const tokens = texts.map(([formatId, text]) => [formatId, countTokens(text, AS_PLAIN_TEXT)])
      return { ...table, tokens: Object.fromEntries(tokens) }
    }) as CountedTables
  return {
    source: `${serializedTables.length} ${description}`,
    o200k: countWithTokenizer(countO200k),
    cl100k: countWithTokenizer(countCl100k),
  }
}

const [directory, ...extraArguments] = positionals
if (extraArguments.length > 0)
  throw new Error(`Expected one directory, but got ${positionals.length}. Each subdirectory is a family.`)
const usesRealCorpus = directory === undefined && hasRealTables()
if (flags.write && !usesRealCorpus) {
  throw new Error(
    '--write requires the real corpus and no directory argument, because the docs report results for the real tables.',
  )
}

// Each file of the real corpus is one table. `readTables` would omit those that are classified as layout.
const counts = directory
  ? countCorpusTokens(readTables(resolveUserPath(directory)), 'tables')
  : usesRealCorpus
    ? countCorpusTokens(readSamples('tables'), 'real tables')
    : countCorpusTokens(readTables(SYNTHETIC_CORPUS_DIRECTORY), 'synthetic tables')
const { source, o200k, cl100k } = counts
publishResults('tokens', `${source}:\n\n${renderOverview(o200k, cl100k)}`, DOCS_PAGE)
console.log(`o200k:\n\n${renderFamilyTable(o200k)}\n\ncl100k:\n\n${renderFamilyTable(cl100k)}\n`)
publishResults(
  'tokens-families',
  renderFamilyTable(o200k, ['html', 'mdream', 'sparse-csv', 'tidy']),
  DOCS_PAGE,
)
publishResults('tokens-losses', renderLosses(o200k), DOCS_PAGE)
if (usesRealCorpus) publishResults('tokens-targets', renderTargets(o200k), DOCS_PAGE)
if (flags.worst) console.log(renderWorstTables(o200k, 25))
if (flags.chart) writeFileSync(resolveUserPath(flags.chart), renderChart(o200k, source))
if (flags.write) {
  publishReadmeSummary('headline-tokens', (localize) => renderReadmeSummary(o200k, localize))
  writeFileSync(join(ROOT, 'docs/tokens.svg'), renderChart(o200k, source))
}
