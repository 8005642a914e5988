// `tablefold stats`: prints the token counts of the user's documents, and of their tables in each format.

import { type Cost, type DocumentCost, MEASURED_FORMATS, measure, sumCosts } from '../../tokens/measure'
import { formatCount } from '../../util/pluralize'
import { defineCommand } from '../command'
import { createBooleanFlag, INPUT_FLAGS, READ_FLAGS } from '../flags'
import { forEachInput, listInputs, readText, toDocumentOptions } from '../input'
import { writeStdout } from '../output'
import { escapeControlCharacters } from '../report'
import { loadCounter, TOKENIZER_FLAGS } from '../tokenizer'

const BAR_WIDTH = 24
const MAX_LISTED_TABLES = 20

const DOCUMENT_LABELS = { source: 'as found', shrink: 'tablefold shrink', markdown: 'tablefold markdown' }
const DOCUMENT_FORMS = ['source', 'shrink', 'markdown'] as const

const FORMAT_LABELS = {
  html: 'HTML as found',
  tidy: 'grid, tidied',
  grid: 'grid',
  json: 'json',
  'json-short': 'json-short',
  markdown: 'markdown *',
  csv: 'csv *',
  records: 'records *',
}

export default defineCommand({
  operands: '[FILE...]',
  description: 'Counts the tokens of HTML or Markdown: the whole document, and its tables in each format.',
  examples: ['page.html', 'pages/ --tokenizer cl100k', 'page.html --json'],
  flags: {
    json: createBooleanFlag('Print one JSON object with every table, their total and the whole documents'),
    ...TOKENIZER_FLAGS,
    ...READ_FLAGS,
    ...INPUT_FLAGS,
  },
  async run(flags, paths) {
    const inputs = listInputs(paths)
    const counter = await loadCounter(flags.tokenizer)
    const tables: (Cost & { source: string })[] = []
    const labeledTables: [string, Cost][] = []
    const document: DocumentCost = { source: 0, shrink: 0, markdown: 0 }
    let fileCount = 0
    await forEachInput(inputs, async (input) => {
      const measured = measure(await readText(input, flags), {
        ...toDocumentOptions(flags, input),
        count: counter,
      })
      fileCount++
      for (const form of DOCUMENT_FORMS) document[form] += measured.document[form]
      for (const [tableIndex, table] of measured.tables.entries()) {
        tables.push({ source: input.path ?? '-', ...table })
        const labelPrefix = inputs.length > 1 ? `${input.name}, table` : 'table'
        labeledTables.push([
          escapeControlCharacters(`${labelPrefix} ${tableIndex + 1} (${table.rows} × ${table.columns})`),
          table,
        ])
      }
    })
    if (fileCount === 0) return
    const total = sumCosts(tables)
    const { tokenizer = 'o200k' } = flags
    if (flags.json) return writeStdout(`${JSON.stringify({ tokenizer, tables, total, document })}\n`)

    const title = `${formatCount(tables.length, 'table')} in ${formatCount(fileCount, 'file')}`
    const parts = [
      `${title}, in ${tokenizer} tokens`,
      renderDocumentSummary(document),
      ...(tables.length > 0 ? [renderFormatSummary(total)] : []),
      ...(tables.length > 1 ? [renderTableSummary(labeledTables)] : []),
    ]
    await writeStdout(`${parts.join('\n\n')}\n`)
  },
})

const formatNumber = (tokens: number): string => tokens.toLocaleString('en-US')
const formatPercent = (ratio: number): string => `${Math.floor(ratio * 100)}%`

function renderBar(tokens: number, maxTokenCount: number, character = '█'): string {
  return character.repeat(Math.ceil((BAR_WIDTH * tokens) / maxTokenCount))
}

function renderDocumentSummary(cost: DocumentCost): string {
  const maxTokenCount = Math.max(1, ...Object.values(cost))
  const rows = DOCUMENT_FORMS.map((form) => [
    DOCUMENT_LABELS[form],
    formatNumber(cost[form]),
    form === 'source' || cost.source === 0 ? '' : formatPercent(1 - cost[form] / cost.source),
    renderBar(cost[form], maxTokenCount),
  ])
  return alignColumns([['Whole document', 'Tokens', 'Saving', ''], ...rows])
}

function renderFormatSummary({ tokens, saving }: Cost): string {
  const maxTokenCount = Math.max(...Object.values(tokens))
  const rows = (['html', ...MEASURED_FORMATS] as const).map((format) => {
    return [
      FORMAT_LABELS[format],
      formatNumber(tokens[format]),
      format === 'html' ? '' : formatPercent(saving[format]),
      renderBar(tokens[format], maxTokenCount),
    ]
  })
  return `${alignColumns([['Tables only', 'Tokens', 'Saving', ''], ...rows])}\n* one-way: merged cells are filled in`
}

/** Lists at most `MAX_LISTED_TABLES` tables, those with the most HTML tokens, in document order. */
function renderTableSummary(labeledTables: [string, Cost][]): string {
  const largestTables = labeledTables
    .toSorted(([, a], [, b]) => b.tokens.html - a.tokens.html)
    .slice(0, MAX_LISTED_TABLES)
  const maxTokenCount = Math.max(...largestTables.flatMap(([, { tokens }]) => [tokens.html, tokens.tidy]))
  const rows = labeledTables
    .filter((entry) => largestTables.includes(entry))
    .map(([name, { tokens, saving }]) => {
      const tidyBar = renderBar(tokens.tidy, maxTokenCount)
      const bars = tidyBar + renderBar(tokens.html, maxTokenCount, '░').slice(tidyBar.length)
      return [name, formatNumber(tokens.html), formatNumber(tokens.tidy), formatPercent(saving.tidy), bars]
    })
  const text = alignColumns([['Table', 'HTML', 'Tidied', 'Saving', ''], ...rows])
  const omittedCount = labeledTables.length - rows.length
  return omittedCount > 0
    ? `${text}\nand ${formatCount(omittedCount, 'smaller table')}; --json lists all`
    : text
}

/** Left-aligns the first column (name) and the last (bar), and right-aligns the numeric columns. */
function alignColumns(rows: string[][]): string {
  const widths = rows[0]!.map((_, columnIndex) => Math.max(...rows.map((row) => row[columnIndex]!.length)))
  const padCell = (text: string, columnIndex: number) =>
    columnIndex === 0 || columnIndex === widths.length - 1
      ? text.padEnd(widths[columnIndex]!)
      : text.padStart(widths[columnIndex]!)
  return rows.map((row) => row.map(padCell).join('  ').trimEnd()).join('\n')
}
