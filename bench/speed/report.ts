// Renders the speed benchmark's tables. A ratio above 1 means that the tool is slower than tablefold.

import { computeGeometricMean, sumValues } from '../../harness/statistics'
import { computeMedianRatio } from '../lib/clock'
import type { Localize } from '../lib/readme-summary'
import { computeMedian, formatPercent, renderMarkdownTable } from '../lib/report'
import type { InputGroup, TimingResult } from './runner'

export interface ColumnScore {
  correctCount: number
  htmlOutputCount: number
}

export interface SpeedResults {
  groups: InputGroup[]
  /** The first entry is tablefold. */
  timings: TimingResult[]
  /** The number of tables with a rowspan. `columnScores` has each tool's result on them, by tool name. */
  rowspanTableCount: number
  columnScores: Map<string, ColumnScore>
}

const formatRatio = (value: number) => (value >= 10 ? value.toFixed(1) : value.toFixed(2))

const formatOptionalRatio = (value: number) => (Number.isNaN(value) ? '' : formatRatio(value))

/** Returns the time of `timing` over that of `base`. The ratio of a group that `timing` skipped is NaN. */
function computeRelativeTimes({ groups, timings }: SpeedResults, timing: TimingResult, base = timings[0]!) {
  const collectRatios = (kind: InputGroup['kind']) =>
    groups.flatMap((group, index) =>
      group.kind === kind && timing.times[index]!.length > 0
        ? [computeMedianRatio(timing.times[index]!, base.times[index]!)]
        : [],
    )
  const families = collectRatios('tables')
  return {
    families,
    mean: computeGeometricMean(families),
    pages: collectRatios('pages')[0] ?? Number.NaN,
    documents: collectRatios('documents')[0] ?? Number.NaN,
  }
}

const findMdream = ({ timings }: SpeedResults) => timings.find(({ name }) => name === 'mdream')!

function formatColumnScore(
  { columnScores, rowspanTableCount }: SpeedResults,
  { name }: TimingResult,
  htmlLabel = 'left as HTML',
): string {
  const { correctCount, htmlOutputCount } = columnScores.get(name) ?? {}
  if (correctCount === undefined || rowspanTableCount === 0) return ''
  return (
    formatPercent(correctCount / rowspanTableCount, 0) +
    (htmlOutputCount ? ` (${formatPercent(htmlOutputCount / rowspanTableCount, 0)} ${htmlLabel})` : '')
  )
}

export function renderOverview(results: SpeedResults): string {
  return renderMarkdownTable(
    [
      'Time ÷ tablefold',
      'Tables',
      'Pages',
      'Documents',
      `Correct columns, of ${results.rowspanTableCount} tables with a rowspan`,
    ],
    results.timings.map((timing) => {
      const { mean, pages, documents } = computeRelativeTimes(results, timing)
      const name = [
        timing.name,
        timing.version,
        timing.kind === 'native' && '(native)',
        timing.failureCount > 0 && `(threw on ${timing.failureCount})`,
      ].filter(Boolean)
      return [
        name.join(' '),
        ...[mean, pages, documents].map(formatOptionalRatio),
        formatColumnScore(results, timing),
      ]
    }),
  )
}

export function renderFamilyTable(results: SpeedResults): string {
  const { groups, timings } = results
  const megabytes = groups.map(({ texts }) => sumValues(texts.map((text) => Buffer.byteLength(text))) / 1e6)
  const [tablefold, mdream] = [timings[0]!, findMdream(results)]
  return renderMarkdownTable(
    ['Input', 'tablefold, MB/s', 'mdream ÷ tablefold'],
    groups.map(({ name }, index) => [
      name,
      ((megabytes[index]! / computeMedian(tablefold.times[index]!)) * 1000).toFixed(0),
      formatRatio(computeMedianRatio(mdream.times[index]!, tablefold.times[index]!)),
    ]),
  )
}

/** `commandRatio` is the time of mdream's command over that of `tablefold shrink`. */
export function renderTargets(results: SpeedResults, commandRatio: number): string {
  const core = computeRelativeTimes(results, findMdream(results))
  const markdown = computeRelativeTimes(results, findMdream(results), results.timings[1]!)
  const rows: [string, number, number][] = [
    ['Tables', 1.25, core.mean],
    ['Slowest table family', 0.9, Math.min(...core.families)],
    ['`shrink`, pages', 1.25, core.pages],
    ['`shrink`, documents', 1.25, core.documents],
    ['`toMarkdown`, pages', 1, markdown.pages],
    ['`toMarkdown`, documents', 1, markdown.documents],
    ['The command, filings', 0.5, commandRatio],
  ]
  return renderMarkdownTable(
    ['Speed ÷ mdream native', 'Target', 'Result'],
    rows.map(([name, minRatio, value]) => [
      name,
      `${minRatio}×`,
      `${formatRatio(value)}×${value >= minRatio ? '' : ' (missed)'}`,
    ]),
  )
}

export function renderReadmeSummary(results: SpeedResults, localize: Localize): string {
  return renderMarkdownTable(
    [
      localize('Tool', '工具'),
      localize('Time on real tables', '真实表格耗时'),
      localize('Time on whole pages', '整页耗时'),
      localize('Rowspan tables with correct columns', '含 rowspan 的表格列位置全对'),
    ],
    results.timings
      .filter(({ name }) => results.columnScores.has(name))
      .map((timing) => {
        const { mean, pages } = computeRelativeTimes(results, timing)
        const name = timing.kind === 'native' ? timing.name + localize(' (native)', '（原生）') : timing.name
        return [
          name,
          `${formatRatio(mean)}×`,
          `${formatRatio(pages)}×`,
          formatColumnScore(results, timing, localize('left as HTML', '仍为 HTML')),
        ]
      }),
  )
}
