// Measures the recall, errors and speed of number and date parsing on real cells.

import { computeDigest, readCells, sampleCells } from '../../harness/values/cells'
import { SEEDS, scoreSamples } from '../../harness/values/score'
import { normalizeValue } from '../../src/values/normalize'
import {
  computeMedian,
  describeMachine,
  formatPercent,
  publishResults,
  renderMarkdownTable,
} from '../lib/report'

if (process.argv[2] === '--draw') {
  const cells = sampleCells(process.argv[3] ?? '', 300)
  const lines = cells.map(({ file, row, cell, text }) =>
    [file, row, cell, computeDigest(text), JSON.stringify(text)].join('\t'),
  )
  await new Promise((resolve) => process.stdout.write(`${lines.join('\n')}\n`, resolve))
  process.exit()
}

const samples = scoreSamples()
const rows = samples.map((cells, sampleIndex) => {
  const summarizeKind = (kind: string) => {
    const labelledCells = cells.filter((cell) => cell.kind === kind)
    const parsedCount = labelledCells.filter((cell) => cell.isCorrect).length
    return [
      `${parsedCount} of ${labelledCells.length} (${formatPercent(parsedCount / labelledCells.length)})`,
      cells.filter((cell) => cell.misparsedKind === kind).length,
    ]
  }
  return [SEEDS[sampleIndex]!, cells.length, ...summarizeKind('number'), ...summarizeKind('date')]
})
for (const cell of samples.flat()) {
  if (!cell.isCorrect)
    console.error(
      `${JSON.stringify(cell.text)} is labelled ${cell.kind}, but was parsed as ${cell.misparsedKind ?? 'text'}.`,
    )
}

const texts = readCells().map(({ text }) => text)
const durations = Array.from({ length: 5 }, () => {
  const startTime = performance.now()
  for (const text of texts) normalizeValue(text)
  return performance.now() - startTime
})
const speedSummary = `Over all ${texts.length.toLocaleString('en')} cells, the mean time per cell is ${((computeMedian(durations) * 1000) / texts.length).toFixed(1)} µs (${describeMachine()}).`
const header = ['Sample', 'Cells', 'Numbers parsed', 'Incorrect numbers', 'Dates parsed', 'Incorrect dates']
publishResults(
  'values',
  `${renderMarkdownTable(header, rows)}\n\n${speedSummary}`,
  'docs/benchmarks/adapt.md',
)
