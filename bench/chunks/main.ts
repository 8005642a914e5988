// `npm run bench:chunks` checks token budgets on real tables and pages, and measures budget utilization and
// the growth of run time with input size. It fails if an audit finds a fault.

import { clearMergeCache } from 'gpt-tokenizer/encoding/o200k_base'
import { measureChunkQuality } from '../../harness/audit/chunk-quality'
import { auditCorpusPages, auditCorpusTables, BUDGETS } from '../../harness/audit/chunk-results'
import { readSamples } from '../../harness/corpus/samples'
import { restore, type Table } from '../../src/index'
import { chunk, chunkDocument, fit } from '../../src/tokens/index'
import {
  computeMedian,
  describeMachine,
  formatPercent,
  publishResults,
  renderMarkdownTable,
} from '../lib/report'

const DOCS_PAGE = 'docs/benchmarks/documents.md'
const RUN_COUNT = 5
const formatInteger = (value: number): string => Math.round(value).toLocaleString('en-US')

function renderBudgetTable<Result extends { faults: string[] }>(
  title: string,
  runAudit: (budget: number) => Result,
  rowFormatters: Record<string, (result: Result) => string>,
): string {
  const results = BUDGETS.map(runAudit)
  for (const fault of results.flatMap((result) => result.faults)) {
    console.error(fault)
    process.exitCode = 1
  }
  return renderMarkdownTable(
    [title, ...BUDGETS.map((budget) => `${formatInteger(budget)} tokens`)],
    [
      ['Faults found by the audit', ...results.map(({ faults }) => faults.length)],
      ...Object.entries(rowFormatters).map(([name, formatResult]) => [name, ...results.map(formatResult)]),
    ],
  )
}

const tables = readSamples('tables', 'derived')
publishResults(
  'chunk-tables',
  renderBudgetTable(`${tables.length} tables`, (budget) => auditCorpusTables(tables, budget), {
    'Tables rejected': (result) => formatInteger(result.overBudgetCount),
    'Tables split': (result) => formatInteger(result.splitTableCount),
    'Chunks from split tables': (result) => formatInteger(result.chunkCount),
    'Chunks with a truncated caption or header': (result) => formatInteger(result.shortenedCount),
    'Budget used, mean per chunk': (result) => formatPercent(result.fillRatio),
    'Budget used, mean per table': (result) => formatPercent(result.fillRatioByTable),
    'Tokens added by repetition': (result) => formatPercent(result.repetitionOverhead),
  }),
  DOCS_PAGE,
)

const pages = readSamples('pages')
publishResults(
  'chunk-pages',
  renderBudgetTable(`${pages.length} pages`, (budget) => auditCorpusPages(pages, budget), {
    'Chunks from `chunkDocument`': (result) => formatInteger(result.chunkCount),
    'Pages that `fit` rejects because the prose exceeds the budget': (result) =>
      formatInteger(result.overBudgetCount),
  }),
  DOCS_PAGE,
)

const qualityRows = Object.entries(measureChunkQuality()).map(([name, quality]) => [
  `${quality.documentCount} ${name}`,
  formatInteger(quality.chunkCount),
  quality.overBudgetCount,
  quality.markupTexts.length,
  formatPercent(quality.headingRatio),
  formatPercent(quality.shortProseRatio),
])
publishResults(
  'chunk-quality',
  renderMarkdownTable(
    ['At 512 tokens', 'Chunks', 'Over budget', 'With markup', 'With `headings`', 'Prose under 30 tokens'],
    qualityRows,
  ),
  DOCS_PAGE,
)

const createArray = <Item>(length: number, createItem: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => createItem(index))
const createNumericTable = (rowCount: number, columnCount: number): Table => ({
  headers: [createArray(columnCount, (x) => `Column ${x}`)],
  body: createArray(rowCount, (y) =>
    createArray(columnCount, (x) => (x === 0 ? `Row ${y}` : `${(y * 31 + x * 17) % 9973}.5`)),
  ),
})
const createSingleCellTable = (text: string): Table => ({ headers: [['Item', 'Page']], body: [[text, '7']] })
/** Generates `length` pseudo-random characters without spaces, so that the tokenizer's cache has no hits. */
const generateUnspacedText = (length: number, firstCharCode: number, alphabetSize: number): string => {
  let state = length
  return createArray(length, () => {
    state = (state * 48271) % 2147483647
    return String.fromCharCode(firstCharCode + (state % alphabetSize))
  }).join('')
}

const options = { maxTokens: 512 }
const createJobFactory =
  <Input>(callback: (input: Input) => unknown, createInput: (size: number) => Input) =>
  (size: number) => {
    const input = createInput(size)
    return () => callback(input)
  }
const createChunkJobFactory = (createInput: (size: number) => Table) =>
  createJobFactory((table: Table) => chunk(table, options), createInput)
const inputs: [name: string, size: number, prepare: (size: number) => () => unknown][] = [
  [
    '`chunk`, rows of 6 columns',
    10_000,
    createChunkJobFactory((rowCount) => createNumericTable(rowCount, 6)),
  ],
  [
    '`chunk`, columns of 30 rows',
    1000,
    createChunkJobFactory((columnCount) => createNumericTable(30, columnCount)),
  ],
  [
    '`chunk`, dots in one cell',
    100_000,
    createChunkJobFactory((length) => createSingleCellTable('.'.repeat(length))),
  ],
  [
    '`chunk`, letters without spaces in one cell',
    20_000,
    createChunkJobFactory((length) => createSingleCellTable(generateUnspacedText(length, 0x61, 26))),
  ],
  [
    '`chunk`, Chinese without punctuation in one cell',
    20_000,
    createChunkJobFactory((length) => createSingleCellTable(generateUnspacedText(length, 0x4e00, 3000))),
  ],
  [
    '`chunkDocument`, small tables',
    1000,
    createJobFactory(
      (page: string) => chunkDocument(page, options),
      (tableCount) => `<h2>Title</h2>${restore(createNumericTable(3, 3))}`.repeat(tableCount),
    ),
  ],
  [
    '`fit`, rows of 6 columns',
    5000,
    createJobFactory(
      (page: string) => fit(page, options),
      (rowCount) => restore(createNumericTable(rowCount, 6)),
    ),
  ],
]

function measureCpuMilliseconds(job: () => unknown): number {
  clearMergeCache()
  const initialUsage = process.cpuUsage()
  job()
  const { user, system } = process.cpuUsage(initialUsage)
  return (user + system) / 1000
}

const growthRows = inputs.map(([name, size, createJob]) => {
  const [runSmallInput, runLargeInput] = [createJob(size), createJob(10 * size)]
  runSmallInput()
  const durations = createArray(
    RUN_COUNT,
    () => [measureCpuMilliseconds(runSmallInput), measureCpuMilliseconds(runLargeInput)] as const,
  )
  const [smallInputMs, largeInputMs] = [
    computeMedian(durations.map(([ms]) => ms)),
    computeMedian(durations.map(([, ms]) => ms)),
  ]
  return [
    name,
    formatInteger(size),
    formatInteger(smallInputMs),
    formatInteger(largeInputMs),
    (largeInputMs / smallInputMs).toFixed(1),
  ]
})
publishResults(
  'chunk-time',
  `${renderMarkdownTable(['Input', 'Size', 'ms', 'ms at 10 times the size', 'Ratio'], growthRows)}\n\n${describeMachine()}.`,
  DOCS_PAGE,
)
