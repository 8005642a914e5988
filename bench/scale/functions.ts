// Defines a benchmark job for each public function. A function that takes a table runs on every table of the
// document.

import type * as Adapt from '../../src/adapt/index'
import type * as Core from '../../src/index'
import type * as Markdown from '../../src/markdown/index'
import type * as Qa from '../../src/qa/index'
import type * as Tokens from '../../src/tokens/index'
import { importEntryPoint } from '../lib/build'
import { flattenString } from '../lib/clock'
import { EDITS, editLabel, QUERY } from './inputs'

interface JobInput {
  document: string
  /** The HTML of each table. For a document with one table, it includes the surrounding prose. */
  sources: string[]
  tables: Core.Table[]
}

type Job = () => unknown

export async function createJobInput(document: string): Promise<JobInput> {
  const { segments, compressAll } = await importEntryPoint<typeof Core>('index')
  const tableSegments = segments(document).filter(({ table }) => table)
  const sources =
    tableSegments.length === 1
      ? [document]
      : tableSegments.map(({ start, end }) => document.slice(start, end))
  return { document, sources, tables: compressAll(document) }
}

/**
 * Jobs are prepared outside the timed section, and `entryPoint` is imported only when one of its jobs is
 * prepared.
 */
function defineJobs<Module>(
  entryPoint: string,
  jobs: Record<string, (module: Module, input: JobInput) => Job | Promise<Job>>,
) {
  return Object.entries(jobs).map(
    ([name, prepareJob]) =>
      [
        name,
        async (input: JobInput) => prepareJob(await importEntryPoint<Module>(entryPoint), input),
      ] as const,
  )
}

const createLoopJob =
  <Item>(items: Item[], callback: (item: Item, index: number) => unknown): Job =>
  () => {
    for (let index = 0; index < items.length; index++) flattenString(callback(items[index]!, index))
  }

const createStringifyFactory =
  (format: 'grid' | 'json' | 'markdown' | 'csv' | 'records') =>
  ({ stringify }: typeof Core, { tables }: JobInput) =>
    createLoopJob(tables, (table) => stringify(table, { format }))

const createParseFactory =
  (format: 'grid' | 'json' | 'csv' | 'markdown') =>
  ({ stringify, parse }: typeof Core, { tables }: JobInput) =>
    createLoopJob(
      tables.map((table) => stringify(table, { format })),
      (text) => parse(text, format === 'grid' || format === 'json' ? {} : { format }),
    )

const getBodyCells = (tables: Core.Table[]) => tables.flatMap(({ body }) => body.flat())
const QUESTION = 'What is the low value of Flange L100000?'
const CHUNK_OPTIONS = { maxTokens: 512 }
const STYLE_SHEET = 'tr:nth-child(even) > .n { font-weight: bold } .text a, tbody .hidden { display: none }'
const RULES = { columns: { Lot: 'batch' } }

async function buildIndex({ TableIndex }: typeof Qa, { tables }: JobInput) {
  const index = new TableIndex()
  for (const [id, table] of tables.entries()) await index.add(String(id), table)
  return index
}

export const FUNCTION_JOBS = Object.fromEntries([
  ...defineJobs<typeof Core>('index', {
    compress: ({ compress }, { sources }) => createLoopJob(sources, (html) => compress(html)),
    compressAll:
      ({ compressAll }, { document }) =>
      () =>
        compressAll(document),
    restore: ({ restore }, { tables }) => createLoopJob(tables, (table) => restore(table)),
    'restore:original'({ restore }, { tables, sources }) {
      const edited: Core.Table[] = tables.map((table) => JSON.parse(editLabel(JSON.stringify(table))))
      return createLoopJob(edited, (table, index) => restore(table, { original: sources[index]! }))
    },
    stringify: createStringifyFactory('grid'),
    'stringify:json': createStringifyFactory('json'),
    'stringify:markdown': createStringifyFactory('markdown'),
    'stringify:csv': createStringifyFactory('csv'),
    'stringify:records': createStringifyFactory('records'),
    parse: createParseFactory('grid'),
    'parse:json': createParseFactory('json'),
    'parse:csv': createParseFactory('csv'),
    'parse:markdown': createParseFactory('markdown'),
    fromRows: ({ flatten, fromRows }, { tables }) =>
      createLoopJob(
        tables.map((table) => flatten(table).rows),
        (rows) => fromRows(rows),
      ),
    compare({ compare }, { sources }) {
      const edited = sources.map(editLabel)
      return createLoopJob(sources, (html, index) => compare(html, edited[index]!))
    },
    cellText: ({ cellText }, { tables }) => createLoopJob(getBodyCells(tables), (cell) => cellText(cell)),
    tidy: ({ tidy }, { tables }) => createLoopJob(tables, (table) => tidy(table)),
    flatten: ({ flatten }, { tables }) => createLoopJob(tables, (table) => flatten(table)),
    segments:
      ({ segments }, { document }) =>
      () =>
        segments(document),
    shrink:
      ({ shrink }, { document }) =>
      () =>
        shrink(document),
    'shrink:editable':
      ({ shrink }, { document }) =>
      () =>
        shrink(document, { editable: true }),
    'shrink:css':
      ({ shrink }, { document }) =>
      () =>
        shrink(document, { css: STYLE_SHEET }),
    'shrink:pipe'({ shrink }, { document }) {
      const markdown = shrink(document, { format: 'markdown', syntax: 'markdown' })
      return () => shrink(markdown, { syntax: 'markdown' })
    },
    applyEdits:
      ({ applyEdits }, { document }) =>
      () =>
        applyEdits(document, EDITS),
    expand({ shrink, expand }, { document }) {
      const shrunk = shrink(document)
      return () => expand(shrunk)
    },
    'expand:original'({ shrink, expand }, { document }) {
      const edited = editLabel(shrink(document))
      return () => expand(edited, { original: document })
    },
  }),
  ...defineJobs<typeof Markdown>('markdown', {
    toMarkdown:
      ({ toMarkdown }, { document }) =>
      () =>
        toMarkdown(document),
  }),
  ...defineJobs<typeof Tokens>('tokens', {
    countTokens:
      ({ countTokens }, { document }) =>
      () =>
        countTokens(document),
    measure:
      ({ measure }, { document }) =>
      () =>
        measure(document),
    chunk: ({ chunk }, { tables }) => createLoopJob(tables, (table) => chunk(table, CHUNK_OPTIONS)),
    chunkDocument:
      ({ chunkDocument }, { document }) =>
      () =>
        chunkDocument(document, CHUNK_OPTIONS),
    async fit({ fit, countTokens }, { document }) {
      const { shrink } = await importEntryPoint<typeof Core>('index')
      // Use 90% of the lossless token count, so that rows are dropped, or `minTokens` if that is larger.
      let maxTokens = Math.floor(countTokens(shrink(document)) * 0.9)
      try {
        fit(document, { maxTokens })
      } catch (error) {
        maxTokens = (error as Core.TablefoldError).minTokens ?? maxTokens
      }
      return () => fit(document, { maxTokens })
    },
  }),
  ...defineJobs<typeof Qa>('qa', {
    select: ({ select }, { tables }) =>
      createLoopJob(tables, (table) => select(table, QUESTION, CHUNK_OPTIONS)),
    // Both sizes must exceed the budget. Otherwise the ratio compares pruning with not pruning.
    buildPrompt:
      ({ buildPrompt }, { tables }) =>
      () =>
        buildPrompt(QUESTION, tables, CHUNK_OPTIONS),
    queryTable: ({ queryTable }, { tables }) => createLoopJob(tables, (table) => queryTable(table, QUERY)),
    'TableIndex.addDocument':
      ({ TableIndex }, { document }) =>
      () =>
        new TableIndex().addDocument('report', document),
    async createTableTools(qa, input) {
      const tools = qa.createTableTools(await buildIndex(qa, input))
      return () => tools.queryTable.execute({ id: '0', ...QUERY })
    },
    'TableIndex.add': (qa, input) => () => buildIndex(qa, input),
    async 'TableIndex.search'(qa, input) {
      const index = await buildIndex(qa, input)
      return () => index.search(QUESTION)
    },
  }),
  ...defineJobs<typeof Adapt>('adapt', {
    async normalizeValue({ normalizeValue }, { tables }) {
      const { cellText } = await importEntryPoint<typeof Core>('index')
      return createLoopJob(
        getBodyCells(tables).map((cell) => cellText(cell)),
        (text) => normalizeValue(text),
      )
    },
    schemaHash: ({ schemaHash }, { tables }) => createLoopJob(tables, (table) => schemaHash(table)),
    applyRules: ({ applyRules }, { tables }) => createLoopJob(tables, (table) => applyRules(table, RULES)),
    checkRules: ({ checkRules }, { tables }) => createLoopJob(tables, (table) => checkRules(table, RULES)),
  }),
])
