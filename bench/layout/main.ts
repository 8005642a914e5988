// Measures the layout classifier on the model-labelled tables. `--misses` lists its errors.

import { readSamples } from '../../harness/corpus/samples'
import { classifyLabelledTables, countHeadings, type LayoutResult } from '../../harness/layout/score'
import { formatPercent, publishResults, renderMarkdownTable } from '../lib/report'

const SAMPLE_SIZE = 200

function formatAccuracy(results: LayoutResult[]): string {
  const correctCount = results.filter(({ isCorrect }) => isCorrect).length
  return `${formatPercent(correctCount / results.length)} (${correctCount}/${results.length})`
}

const results = classifyLabelledTables()
const rows = [results.slice(0, SAMPLE_SIZE), results.slice(SAMPLE_SIZE)].map((sample, index) => [
  index + 1,
  formatAccuracy(sample),
  ...['figures', 'text', 'layout'].map((label) =>
    formatAccuracy(sample.filter((result) => result.label === label)),
  ),
])
const headings = readSamples('documents/web').map(({ text }) => countHeadings(text))
const keptCount = headings.reduce(
  (sum, { total, inDataTables, lost }) => sum + total - inDataTables - lost,
  0,
)
const totalCount = headings.reduce((sum, { total }) => sum + total, 0)
const table = renderMarkdownTable(['Sample', 'Correct', 'Data: figures', 'Data: text', 'Layout'], rows)
const summary = `\`shrink\` keeps ${keptCount} of the ${totalCount} headings of ${headings.length} web pages and emails.`
publishResults('layout', `${table}\n\n${summary}`, 'docs/benchmarks/accuracy.md')

if (process.argv.includes('--misses'))
  for (const { position, label, isCorrect } of results)
    if (!isCorrect) console.log(`${position}: expected ${label}`)
