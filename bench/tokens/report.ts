// Renders the token benchmark's tables and chart from the token counts.

import { FORMATS, type FormatId, type PromptFormat, preservesMerges } from '../lib/formats'
import type { Localize } from '../lib/readme-summary'
import { formatPercent, renderMarkdownTable } from '../lib/report'
import { type Bar, renderBarChart } from './chart'
import { computeFamilyRatio, computeRatio, listFamilies, sumTokens, type TableTokenCounts } from './ratios'

export type CountedTables = TableTokenCounts<FormatId>[]

const FORMAT_IDS = Object.keys(FORMATS) as FormatId[]
const sortByTokensDescending = (tables: CountedTables, ids = FORMAT_IDS) =>
  ids.toSorted((a, b) => computeRatio(tables, b, 'plain') - computeRatio(tables, a, 'plain'))
const computeSaving = (tables: CountedTables, id: FormatId) => 1 - computeRatio(tables, id, 'html')

export function renderOverview(o200k: CountedTables, cl100k: CountedTables): string {
  return renderMarkdownTable(
    [
      'Format',
      'Keeps merged cells',
      'Tokens, o200k',
      'Smaller than HTML',
      '× plain text',
      '× plain text, cl100k',
    ],
    sortByTokensDescending(o200k).map((id) => [
      FORMATS[id].name,
      preservesMerges(FORMATS[id]) ? 'yes' : 'no',
      sumTokens(o200k, id).toLocaleString('en-US'),
      formatPercent(computeSaving(o200k, id)),
      computeRatio(o200k, id, 'plain').toFixed(3),
      computeRatio(cl100k, id, 'plain').toFixed(3),
    ]),
  )
}

export function renderFamilyTable(tables: CountedTables, formatIds = FORMAT_IDS): string {
  const families = listFamilies(tables)
  const countTables = (family: string) => tables.filter((table) => table.family === family).length
  return renderMarkdownTable(
    ['× plain text', ...families.map((family) => `${family} (${countTables(family)})`)],
    sortByTokensDescending(tables, formatIds)
      .filter((id) => id !== 'plain')
      .map((id) => [
        FORMATS[id].name,
        ...families.map((family) => computeFamilyRatio(tables, family, id, 'plain').toFixed(2)),
      ]),
  )
}

export function renderTargets(tables: CountedTables): string {
  const createMaxTargetRow = (name: string, value: number, max: number) => [
    name,
    `at most ${max}`,
    value.toFixed(3),
    value <= max ? 'yes' : 'no',
  ]
  const createMinTargetRow = (name: string, value: number, min: number) => [
    name,
    `at least ${formatPercent(min, 0)}`,
    formatPercent(value),
    value >= min ? 'yes' : 'no',
  ]
  return renderMarkdownTable(
    ['Measure', 'Target', 'Result', 'Met'],
    [
      createMaxTargetRow('Tidy grid text ÷ plain text', computeRatio(tables, 'tidy', 'plain'), 1.15),
      createMaxTargetRow('Tidy grid text ÷ stripped HTML', computeRatio(tables, 'tidy', 'stripped'), 0.5),
      createMinTargetRow('Tidy grid text, smaller than original HTML', computeSaving(tables, 'tidy'), 0.85),
      createMinTargetRow('JSON, smaller than original HTML', computeSaving(tables, 'json'), 0.75),
    ],
  )
}

/** Lists where a baseline format has fewer tokens than tidy grid text. */
export function renderLosses(tables: CountedTables): string {
  const baselineIds = sortByTokensDescending(tables).filter(
    (id) => !(FORMATS[id] as PromptFormat).isTablefold && id !== 'plain',
  )
  return renderMarkdownTable(
    ['Baseline', 'Tables on which it is smaller', 'Families in which it is smaller, and by how much'],
    baselineIds.map((id) => {
      const smallerFamilies = listFamilies(tables).flatMap((family) => {
        const saving = 1 - computeFamilyRatio(tables, family, id, 'tidy')
        return saving > 0 ? [`${family} ${formatPercent(saving)}`] : []
      })
      const smallerCount = tables.filter(({ tokens }) => tokens[id] < tokens.tidy).length
      return [FORMATS[id].name, `${smallerCount} of ${tables.length}`, smallerFamilies.join(', ') || 'none']
    }),
  )
}

/** Lists the `tableCount` tables whose notation overhead contributes most to the overall ratio. */
export function renderWorstTables(tables: CountedTables, tableCount: number): string {
  const sumFamilyTokens = (family: string) =>
    sumTokens(
      tables.filter((table) => table.family === family),
      'tidy',
    )
  const overheads = tables.map(({ id, family, tokens }) => ({
    row: [id, tokens.plain, tokens.tidy],
    fraction: (tokens.tidy - tokens.plain) / sumFamilyTokens(family),
  }))
  return renderMarkdownTable(
    ['Table', 'Plain text', 'Tidy grid text', "Overhead, as a fraction of its family's tokens"],
    overheads
      .sort((a, b) => b.fraction - a.fraction)
      .slice(0, tableCount)
      .map(({ row, fraction }) => [...row, formatPercent(fraction)]),
  )
}

export function renderReadmeSummary(tables: CountedTables, localize: Localize): string {
  const chineseNames: Partial<Record<FormatId, string>> = {
    html: '原始 HTML',
    mdream: 'Markdown（mdream）',
    'mdream-text': 'Markdown（仅文字）',
    'sparse-csv': 'CSV（合并处留空）',
    tidy: 'tablefold 网格文本（tidy 后）',
  }
  return renderMarkdownTable(
    [
      localize(`${tables.length} real tables, o200k`, `${tables.length} 张真实表格，o200k`),
      localize('Fewer tokens than HTML', '比 HTML 少的 token'),
      localize('× plain text', '纯文本的倍数'),
      localize('Keeps merged cells', '保留合并单元格'),
    ],
    sortByTokensDescending(tables, Object.keys(chineseNames) as FormatId[]).map((id) => [
      localize(FORMATS[id].name, chineseNames[id]!),
      formatPercent(computeSaving(tables, id), 0),
      computeRatio(tables, id, 'plain').toFixed(2),
      preservesMerges(FORMATS[id]) ? localize('yes', '是') : localize('no', '否'),
    ]),
  )
}

export function renderChart(tables: CountedTables, source: string): string {
  const chartFormatIds: FormatId[] = [
    'html',
    'stripped',
    'mdream',
    'mdream-text',
    'toon',
    'sparse-csv',
    'json',
    'grid',
    'tidy',
  ]
  const bars = sortByTokensDescending(tables, chartFormatIds).map((id): Bar => {
    const format: PromptFormat = FORMATS[id]
    const kind = !preservesMerges(format) ? 'lossy' : format.isTablefold ? 'tablefold' : 'lossless'
    return { label: format.name, value: computeRatio(tables, id, 'plain'), kind }
  })
  return renderBarChart(
    "Tokens, as a multiple of the cells' plain text",
    `${source}, o200k, geometric mean over the families. Shorter is better.`,
    bars,
  )
}
