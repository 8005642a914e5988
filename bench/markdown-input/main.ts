// Measures agreement with markdown-it, and the tokens that `shrink` saves on Markdown. `--misses` lists disagreements.

import { readSamples } from '../../harness/corpus/samples'
import {
  deriveSpecCases,
  findDisagreements,
  type OracleCase,
  readOracleTables,
  readOwnTables,
} from '../../harness/markdown-oracle'
import { segments, shrink } from '../../src/index'
import { countTokens } from '../../src/tokens/index'
import { formatPercent, publishResults, renderMarkdownTable } from '../lib/report'

const documents = readSamples('documents/markdown')
const specCases = deriveSpecCases()
const groups: Record<string, OracleCase[]> = {
  'Corpus documents (Docling, Marker)': documents,
  'CommonMark example in a pipe cell': specCases.inPipeCell,
  'CommonMark example before a pipe table': specCases.beforePipeTable,
  'CommonMark example in an HTML cell': specCases.inHtmlCell,
}
const rows = Object.entries(groups).map(([name, cases]) => {
  const disagreements = findDisagreements(cases)
  for (const { id, text } of process.argv.includes('--misses') ? disagreements : [])
    console.log(
      id,
      ...[text, readOwnTables(text), readOracleTables(text)].map((value) => `\n  ${JSON.stringify(value)}`),
    )
  return [name, cases.length, cases.length - disagreements.length]
})

function describeSaving(texts: string[]): string {
  const sumTokens = (items: string[]): number => items.reduce((sum, text) => sum + countTokens(text), 0)
  const [before, after] = [
    sumTokens(texts),
    sumTokens(texts.map((text) => shrink(text, { syntax: 'markdown' }))),
  ]
  return `${formatPercent(1 - after / before)} (${before.toLocaleString('en-US')} to ${after.toLocaleString('en-US')})`
}

const tables = documents.flatMap(({ text }) =>
  segments(text).flatMap(({ start, end, table }) => (table ? text.slice(start, end) : [])),
)
const savings = `\`shrink\` saves ${describeSaving(tables)} of the tokens of the ${tables.length} corpus tables, and ${describeSaving(documents.map(({ text }) => text))} of the whole documents.`
publishResults(
  'markdown-input',
  `${renderMarkdownTable(['Input', 'Documents', 'Same tables and cells'], rows)}\n\n${savings}`,
  'docs/benchmarks/accuracy.md',
)
