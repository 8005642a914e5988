// Measures write-back on the corpus: what survives a simulated translation, and what `editable` costs in tokens.

import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'
import { readSamples } from '../../harness/corpus/samples'
import { simulateTranslation } from '../../harness/edits/translation'
import { findBlocks } from '../../src/document/scan'
import { detectReplySyntax, detectSyntax } from '../../src/document/syntax'
import { type ShrinkOptions, shrink } from '../../src/index'
import { formatPercent, publishResults, renderMarkdownTable } from '../lib/report'

const documents = readSamples('tables', 'derived', 'pages', 'documents').map(({ text }) => text)
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0)
const formatNumber = (value: number): string => value.toLocaleString('en-US')

function countBlockTokens(options: ShrinkOptions): number {
  return sum(
    documents.flatMap((document) => {
      const shrunk = shrink(document, options)
      const blocks = findBlocks(shrunk, detectReplySyntax(shrunk, detectSyntax(document)))
      return blocks.map(({ text = '' }) => countTokens(text, { disallowedSpecial: new Set() }))
    }),
  )
}

const baseTokens = countBlockTokens({})
const formatExtraTokens = (options: ShrinkOptions): string =>
  `+${formatPercent(countBlockTokens(options) / baseTokens - 1)}`

const rows = [false, true].map((editable) => {
  const results = documents.map((document) => simulateTranslation(document, editable))
  const tableCount = sum(results.map((result) => result.tableCount))
  const errors = results.flatMap((result) => result.errors)
  if (process.argv.includes('--errors')) console.log(errors.join('\n'))
  return [
    editable ? '`editable: true`' : 'Default',
    editable ? formatExtraTokens({ editable }) : formatNumber(baseTokens),
    `${errors.length} of ${formatNumber(tableCount)} (${formatPercent(errors.length / tableCount)})`,
    `${sum(results.map((result) => result.lostCount))} of ${formatNumber(sum(results.map((result) => result.elementCount)))}`,
  ]
})
const header = ['`shrink`', 'Tokens of the tables', 'Tables that throw', 'Links and images lost']
publishResults(
  'edits',
  renderMarkdownTable(header, [...rows, ['`links: true`', formatExtraTokens({ links: true }), '', '']]),
  'docs/benchmarks/accuracy.md',
)
