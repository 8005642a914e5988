// Compares how Chromium renders real tables, edge cases and whole pages before and after a round trip, and counts the
// tables that need the parse5 fallback.

import { EDGE_CASES } from '../../harness/browser-oracle/edge-cases'
import { KNOWN_DIFFERENCES, KNOWN_PAGE_DIFFERENCES } from '../../harness/browser-oracle/known-differences'
import { openBrowserOracle } from '../../harness/browser-oracle/oracle'
import { checkRoundTrip, type RoundTripResult } from '../../harness/browser-oracle/round-trip'
import { checkPage, type PageResult, readHtmlPages } from '../../harness/browser-oracle/whole-page'
import { groupByFamily, readSamples, type Sample } from '../../harness/corpus/samples'
import { sumValues } from '../../harness/statistics'
import { resolveReadOptions } from '../../src/formats/html/options'
import { TableReader } from '../../src/formats/html/reader/table-reader'
import { formatPercent, publishResults, renderMarkdownTable } from '../lib/report'

const DOCS_PAGE = 'docs/benchmarks/accuracy.md'

function needsParse5Fallback({ text }: Sample): boolean {
  const reader = new TableReader(text, resolveReadOptions({}))
  let usedFallback = false
  reader.readTables((start) => {
    const table = reader.readWithFastParser(start)
    usedFallback ||= !table
    return table ?? reader.readWithParse5(start)
  })
  return usedFallback
}

const realSamples = readSamples('tables', 'derived')
const edgeCaseSamples = Object.entries(EDGE_CASES).map(([id, text]) => ({ id, text, family: 'edge-cases' }))
const results = new Map<Sample, RoundTripResult>()
const pageResults = new Map<Sample, PageResult>()
const oracle = await openBrowserOracle()
try {
  for (const sample of [...realSamples, ...edgeCaseSamples])
    results.set(sample, await checkRoundTrip(oracle, sample.text))
  for (const page of readHtmlPages()) pageResults.set(page, await checkPage(oracle, page.text))
} finally {
  await oracle.close()
}

const formatInteger = (value: number): string => value.toLocaleString('en-US')
const sumResults = (samples: Sample[], getValue: (result: RoundTripResult) => number): number =>
  sumValues(samples.map((sample) => getValue(results.get(sample)!)))

const groups: [string, Sample[]][] = [...groupByFamily(realSamples), ['**All real tables**', realSamples]]
const familyRows = [...groups, ['Edge cases', edgeCaseSamples] as const].map(([name, samples]) => {
  const fallbackCount = samples.filter(needsParse5Fallback).length
  return [
    name,
    samples.length,
    formatInteger(sumResults(samples, (result) => result.cellCount)),
    sumResults(samples, ({ differences }) => Number(differences.length === 0)),
    `${fallbackCount} (${formatPercent(fallbackCount / samples.length)})`,
  ]
})
const familyHeader = ['Family', 'Tables', 'Cells', 'Rendered identically', 'parse5 fallback']
console.log(`${renderMarkdownTable(familyHeader, familyRows)}\n`)

const sumPages = (getValue: (result: PageResult) => number): string =>
  formatInteger(sumValues([...pageResults.values()].map(getValue)))
const pageSummary = `${pageResults.size} whole pages have ${sumPages(({ tableCount }) => tableCount)} tables with ${sumPages(({ cellCount }) => cellCount)} cells, and ${sumPages(({ differences }) => differences.length)} differences.`
const totals = renderMarkdownTable(familyHeader, familyRows.slice(-2))
publishResults('fidelity', `${totals}\n\n${pageSummary} Chromium ${oracle.version}.`, DOCS_PAGE)

const causes = { ...KNOWN_DIFFERENCES, ...KNOWN_PAGE_DIFFERENCES }
const mismatchLines = [...results, ...pageResults].flatMap(([{ id }, { differences }]) =>
  differences.length === 0 ? [] : [`- **${id}.** ${causes[id] ?? `Not explained: \`${differences[0]}\``}`],
)
publishResults('disagreements', mismatchLines.join('\n') || 'None.', DOCS_PAGE)

const indentRows = groups
  .filter(
    ([, samples]) =>
      sumResults(samples, ({ indents }) => indents.indentedPairCount + indents.faults.length) > 0,
  )
  .map(([name, samples]) => [
    name,
    sumResults(samples, ({ indents }) => Number(indents.indentedPairCount > 0)),
    formatInteger(sumResults(samples, ({ indents }) => indents.indentedPairCount)),
    formatInteger(sumResults(samples, ({ indents }) => indents.alignedPairCount)),
    formatInteger(sumResults(samples, ({ indents }) => indents.faults.length)),
    sumResults(samples, ({ indents }) => Number(indents.faults.length > 0)),
  ])
const header = [
  'Family',
  'Indented tables',
  'Pairs with different indents',
  'Pairs with equal indents',
  'Pairs changed',
  'Tables affected',
]
console.log(`${renderMarkdownTable(header, indentRows)}\n`)
publishResults('indents', renderMarkdownTable(header, indentRows.slice(-1)), DOCS_PAGE)
