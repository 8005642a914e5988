// Counts the tokens of whole documents against their visible text, and the visible words that `toMarkdown` keeps.

import { basename } from 'node:path'
import { CONVERTERS } from '../../harness/audit/document'
import { measureKeptWords, readRenderedDocuments } from '../../harness/audit/markdown'
import { readSamples } from '../../harness/corpus/samples'
import { getPeerVersion } from '../../harness/peers'
import { sumValues } from '../../harness/statistics'
import { shrink } from '../../src/index'
import { toMarkdown } from '../../src/markdown/index'
import { countTokens } from '../../src/tokens/count'
import { publishReadmeSummary } from '../lib/readme-summary'
import { formatPercent, publishResults, renderMarkdownTable } from '../lib/report'
import { DOCS_PAGE, formatInteger, reportFailure } from './report'

const MAX_TOKEN_RATIO = 1.2
const MIN_KEPT_FRACTION = 0.99

const formatRatio = (ratio: number): string => ratio.toFixed(2)

async function publishHtmlTokens(): Promise<void> {
  const converters: [name: string, convert: (html: string) => string][] = [
    ['`toMarkdown`', (html) => toMarkdown(html)],
    [
      'With `links`, `emphasis`, `images`',
      (html) => toMarkdown(html, { links: true, emphasis: true, images: true }),
    ],
    [`mdream ${getPeerVersion('mdream')}`, CONVERTERS.mdream],
    ['`shrink`', (html) => shrink(html)],
  ]
  const results = (await readRenderedDocuments()).map(({ id, text, visibleText }) => {
    const visibleTokens = countTokens(visibleText)
    const outputs = converters.map(([, convert]) => convert(text))
    const [words, exactWords] = [true, false].map((joinsScripts) =>
      measureKeptWords(visibleText, outputs[0]!, joinsScripts),
    )
    if (words!.missingWords.length > 0) console.error(`${id} lacks: ${words!.missingWords.join(' ')}`)
    if (words!.keptFraction < MIN_KEPT_FRACTION)
      reportFailure(`${id} keeps only ${formatPercent(words!.keptFraction)} of its words.`)
    const ratios = outputs.map((output) => countTokens(output) / visibleTokens)
    const keptFractions = [words!, exactWords!].map(({ keptFraction }) => keptFraction)
    const name = basename(id, '.html').replace(/-[\da-f]{32}/, '')
    const row = [
      name,
      formatInteger(visibleTokens),
      ...ratios.map(formatRatio),
      ...keptFractions.map((fraction) => formatPercent(fraction)),
    ]
    return { ratios, keptFractions, row }
  })
  const means = converters.map((_, index) =>
    Math.exp(sumValues(results.map(({ ratios }) => Math.log(ratios[index]!))) / results.length),
  )
  if (means[0]! > MAX_TOKEN_RATIO)
    reportFailure(`toMarkdown costs ${means[0]} times the visible text; expected at most ${MAX_TOKEN_RATIO}.`)
  const names = converters.map(([name]) => name)
  const header = ['Document', 'Visible tokens', ...names, 'Words kept', 'Exact words']
  console.log(
    `${renderMarkdownTable(
      header,
      results.map(({ row }) => row),
    )}\n`,
  )
  const summaryRows = names.map((name, index) => {
    const ratios = results.map((result) => result.ratios[index]!)
    return [name, ...[means[index]!, Math.min(...ratios), Math.max(...ratios)].map(formatRatio)]
  })
  const summary = renderMarkdownTable(
    [`${results.length} HTML documents`, 'Geometric mean', 'Lowest', 'Highest'],
    summaryRows,
  )
  const [minKept, minExact] = [0, 1].map((index) =>
    formatPercent(Math.min(...results.map(({ keptFractions }) => keptFractions[index]!))),
  )
  publishResults(
    'documents-html',
    `${summary}\n\n\`toMarkdown\` keeps at least ${minKept} of each document's words, and ${minExact} in their exact spelling.`,
    DOCS_PAGE,
  )
  publishReadmeSummary('documents-summary', (localize) =>
    renderMarkdownTable(
      [
        localize(`${results.length} HTML documents`, `${results.length} 篇 HTML 文档`),
        localize('× visible text', '可见文本的倍数'),
      ],
      [2, 1, 0].map((index) => [
        index === 1
          ? localize('`toMarkdown` with links, emphasis and images', '`toMarkdown`（保留链接、强调和图片）')
          : names[index]!,
        formatRatio(means[index]!),
      ]),
    ),
  )
}

function publishMarkdownTokens(): void {
  const samples = readSamples('documents', 'pages').filter(({ id }) => id.endsWith('.md'))
  const rows = [...Map.groupBy(samples, ({ id }) => basename(id).split('-')[0]!)].map(([source, group]) => {
    const [before, after] = [String, toMarkdown].map((convert) =>
      sumValues(group.map(({ text }) => countTokens(convert(text)))),
    )
    return [
      source,
      group.length,
      formatInteger(before!),
      formatInteger(after!),
      formatPercent(1 - after! / before!, 0),
    ]
  })
  publishResults(
    'documents-markdown',
    renderMarkdownTable(['Source', 'Documents', 'Original', '`toMarkdown`', 'Saved'], rows),
    DOCS_PAGE,
  )
}

export async function publishTokens(): Promise<void> {
  await publishHtmlTokens()
  publishMarkdownTokens()
}
