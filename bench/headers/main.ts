// Measures header inference and continuation tests on the real tables.
// `--misses` lists the errors in the development half.

import { runContinuationTrials } from '../../harness/headers/continuations'
import { GROUPS, type HeaderResult, inferCorpusHeaders, isExact } from '../../harness/headers/score'
import { formatPercent, publishResults, renderMarkdownTable } from '../lib/report'

const DOCS_PAGE = 'docs/benchmarks/accuracy.md'

function formatAccuracy(results: HeaderResult[]): string {
  const exactCount = results.filter(isExact).length
  return `${formatPercent(exactCount / results.length)} (${exactCount}/${results.length})`
}

function formatBaseline(results: HeaderResult[]): string {
  return formatPercent(results.filter(({ headerRows }) => headerRows === 1).length / results.length)
}

const results = inferCorpusHeaders()
const rows = Object.entries(GROUPS).map(([name, isInGroup]) => {
  const group = results.filter(isInGroup)
  const splitAccuracies = [false, true].map((heldOut) =>
    formatAccuracy(group.filter((result) => result.heldOut === heldOut)),
  )
  return [name, formatAccuracy(group), ...splitAccuracies, formatBaseline(group)]
})
const corpusAccuracies = [
  results,
  ...[false, true].map((heldOut) => results.filter((result) => result.heldOut === heldOut)),
]
rows.unshift(['All', ...corpusAccuracies.map(formatAccuracy), formatBaseline(results)])
const header = ['Tables', 'Exact', 'Development half', 'Held-out half', 'Always one row']
console.log(`${renderMarkdownTable(header, rows)}\n`)
const mainRows = rows.filter(([name]) => !name!.startsWith('…') || name!.includes('two or more'))
publishResults('headers', renderMarkdownTable(header, mainRows), DOCS_PAGE)

const trials = runContinuationTrials()
const trialRows = Object.entries({
  'The rest of the table, with no header or an inferred one': trials.inferred,
  'The rest, with its first row forced to be the header': trials.forced,
  'The rest, with the header repeated': trials.repeated,
  'Another table of the same width (wrong)': trials.otherTable,
  'The headerless half of such a table (wrong)': trials.otherBody,
}).map(([name, group]) => {
  const joinedCount = group.filter(({ isJoined }) => isJoined).length
  return [name, `${formatPercent(joinedCount / group.length)} (${joinedCount}/${group.length})`]
})
publishResults('continuations', renderMarkdownTable(['Second grid', 'Joined'], trialRows), DOCS_PAGE)

if (process.argv.includes('--misses')) {
  for (const result of results) {
    if (!result.heldOut && !isExact(result))
      console.log(
        `${result.id}: inferred ${result.inferredRowCount} header rows, expected ${result.headerRows}`,
      )
  }
}
