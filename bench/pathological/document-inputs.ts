// Pathological style sheets, prose, Markdown, CSV, edits and queries, each with a check of the result.

import type * as Markdown from '../../src/markdown/index'
import type * as Qa from '../../src/qa/index'
import type * as Tokens from '../../src/tokens/index'
import { importEntryPoint } from '../lib/build'
import { type Core, createProseCase, type PathologicalCase } from './inputs'

const repeatText = (count: number, generateItem: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => generateItem(index)).join('')
const createTable = (rowCount: number, content = 'x'): string =>
  `<table><tr><th>Name<th>Value${repeatText(rowCount, (y) => `<tr><td class="a b">r${y}<td>${content}`)}</table>`

/** No rule of the sheet hides a cell. */
const createSheetCase = (createSheet: () => string): PathologicalCase => ({
  createInput: () => `${'<div>'.repeat(100)}${createTable(5000)}<style>${createSheet()}</style>`,
  checkResult: ({ shrink }, html) => shrink(html).includes('\nr4999|x</code>'),
})

const MAX_CHUNK_LENGTH = 2000

/** The last word must be in the Markdown and in the last chunk. Chunks are measured in characters. */
const createConversionCase = (createProse: () => string): PathologicalCase => ({
  entryPoint: 'tokens',
  createInput: () => `${createProse()} final`,
  async checkResult(_, document) {
    const { toMarkdown } = await importEntryPoint<typeof Markdown>('markdown')
    const { chunkDocument } = await importEntryPoint<typeof Tokens>('tokens')
    const chunks = chunkDocument(document, { maxTokens: MAX_CHUNK_LENGTH, count: (text) => text.length })
    return (
      toMarkdown(document, { links: true, emphasis: true }).includes('final') &&
      chunks.at(-1)!.text.includes('final') &&
      chunks.every(({ text }) => text.length <= MAX_CHUNK_LENGTH)
    )
  },
})

/** The table must be replaced, and unedited write-back must return the document. */
const createMarkdownCase = (createInput: () => string): PathologicalCase => ({
  createInput,
  checkResult({ expand, shrink }, original) {
    const shrunk = shrink(original, { syntax: 'markdown' })
    return shrunk.includes('tablefold') && expand(shrunk, { original, syntax: 'markdown' }) === original
  },
})
const createPipeCellCase = (createContent: () => string) =>
  createMarkdownCase(() => `| a | b |\n| - | - |\n| 1 | ${createContent()} |\n`)
const createHtmlCellCase = (createContent: () => string) =>
  createMarkdownCase(() => `${createTable(2).replace('</table>', '')}\n\n${createContent()}\n\n</table>\n`)

const createCsvCase = (createInput: () => string, rowCount: number): PathologicalCase => ({
  createInput,
  checkResult: ({ parse }, text) => parse(text, { format: 'csv', headerRows: 0 }).body.length === rowCount,
})

/** `editReply` must add the word "changed" to the shrunk document. */
const createReplyCase = (
  createInput: () => string,
  editReply: (shrunk: string) => string,
): PathologicalCase => ({
  createInput,
  checkResult: ({ expand, shrink }, original) =>
    expand(editReply(shrink(original)), { original }).includes('changed'),
})

/** `createEdits` must leave `expectedCount` occurrences of `<td`. */
const createEditCase = (
  createEdits: () => Parameters<Core['applyEdits']>[1],
  expectedCount: number,
): PathologicalCase => ({
  createInput: () => createTable(5000),
  checkResult: ({ applyEdits }, html) =>
    applyEdits(html, createEdits()).split('<td').length - 1 === expectedCount,
})

const createQueryCase = (
  createRows: () => string,
  createQuery: () => Qa.Query,
  rowCount: number,
): PathologicalCase => ({
  entryPoint: 'qa',
  createInput: () => `Name|Value\n---${createRows()}`,
  async checkResult(_, text) {
    const { queryTable } = await importEntryPoint<typeof Qa>('qa')
    return queryTable(text, createQuery()).rows.length === rowCount
  },
})
const createDistinctRows = (): string => repeatText(20_000, (y) => `\nr${y}|${y}`)
const SUM_QUERY: Qa.Query = { aggregate: [{ op: 'sum', column: 1 }] }

export const DOCUMENT_CASES: Record<string, PathologicalCase> = {
  '50,000 rules': createSheetCase(() => repeatText(50_000, (index) => `.c${index}{display:none}`)),
  '30,000 `:nth-child` rules': createSheetCase(() =>
    repeatText(30_000, (index) => `td:nth-child(${index + 3}){display:none}`),
  ),
  'a selector with 100 descendant combinators': createSheetCase(
    () => `p ${'div '.repeat(100)}td{display:none}`,
  ),
  '100,000 nested `:not`': createSheetCase(
    () => `p${':not('.repeat(100_000)}i${')'.repeat(100_000)}{display:none}`,
  ),
  '100,000 nested `@media`': createSheetCase(() => '@media screen{'.repeat(100_000)),
  '100,000 nested rules': createSheetCase(() => 'a,b{&&{'.repeat(50_000)),
  '500,000 unclosed CSS comments and functions': createSheetCase(() => `a{b:${'url(/*"'.repeat(500_000)}`),
  '100,000 `style` elements': createSheetCase(() => 'p{top:0}</style><style>'.repeat(100_000)),

  '100,000 nested block quotes and lists': createConversionCase(() => '<blockquote><ul><li>a'.repeat(50_000)),
  '100,000 unclosed `b` and `a` in prose': createConversionCase(() => '<b><a href=x><p>a '.repeat(50_000)),
  '50,000 headings': createConversionCase(() =>
    repeatText(50_000, (index) => `<h${(index % 6) + 1}>t</h${(index % 6) + 1}>`),
  ),
  '2,000 nested layout tables': createConversionCase(() =>
    '<table role=presentation><tr><td><p>a'.repeat(2000),
  ),
  '20,000 reopened ARIA tables': createConversionCase(() => '<b><div role=table></b>a</div>'.repeat(20_000)),
  'a word of 1,000,000 letters': createConversionCase(() => `<p>${'a'.repeat(1e6)}`),
  '1,000,000 Markdown marks in HTML prose': createConversionCase(() => `<p>${'*`[_'.repeat(250_000)}`),
  '20,000 footnotes below a table': createConversionCase(
    () => createTable(100, '4 (1)') + repeatText(20_000, (index) => `<p>(${index % 99}) a</p>`),
  ),
  '100,000 unclosed Markdown images': createConversionCase(() => `# T\n\n${'![a]('.repeat(100_000)}`),

  '200,000 `<table ` with no `>`': createProseCase(() => `# T\n\n${'<table '.repeat(200_000)}`),
  '100,000 lines of `<table ` with no `>`': createProseCase(
    () => `# T\n\n${'a <table \n\n'.repeat(100_000)}`,
  ),
  '5,000 nested Markdown list items': createProseCase(() => `${'- '.repeat(5000)}a${'\n'.repeat(100_000)}`),
  '10,000 pipe tables': createMarkdownCase(() => 'a|b\n-|-\n1|2\n\n'.repeat(10_000)),
  'a pipe table whose short rows imply 100 million cells': createMarkdownCase(
    () => `${'|a'.repeat(10_000)}\n${'|-'.repeat(10_000)}\n${'x\n'.repeat(10_000)}`,
  ),
  '100,000 unclosed links in a pipe cell': createPipeCellCase(() => '[a]('.repeat(100_000)),
  '100,000 unmatched delimiters in a pipe cell': createPipeCellCase(() => '*a _b '.repeat(50_000)),
  '10,000 uses of a 100 kB link definition': createMarkdownCase(
    () => `a|b\n-|-\n${'[x]|1\n'.repeat(10_000)}\n[x]: ${'u'.repeat(100_000)}\n`,
  ),
  '100,000 nested block quotes in an HTML cell': createHtmlCellCase(() => `${'>'.repeat(100_000)} a`),
  '20,000 list items in an HTML cell': createHtmlCellCase(() => '- a\n'.repeat(20_000)),
  '100,000 unclosed formulas in an HTML cell': createHtmlCellCase(() => '\\( $a<b '.repeat(50_000)),

  'CSV with 1,000,000 quotes': createCsvCase(() => `a,${'"'.repeat(1e6)}`, 1),
  'CSV with 1,000,000 spaces before a quote': createCsvCase(() => `a, "b",${' '.repeat(1e6)}c`, 1),
  'CSV with 100,000 unclosed quotes': createCsvCase(() => 'a, "b\n'.repeat(100_001), 100_001),
  'CSV with 20,000,000 delimiters': createCsvCase(() => `a${','.repeat(20e6)}`, 1),
  'CSV whose short lines imply a billion cells': createCsvCase(
    () => `${'a,'.repeat(1e5)}\n${'x\n'.repeat(1e4)}`,
    10_001,
  ),

  '5,000 edits by label': createEditCase(
    () => Array.from({ length: 5000 }, (_, y) => ({ op: 'set', row: `r${y}`, column: 'Value', value: 'y' })),
    10_000,
  ),
  '5,000 rows inserted at one index': createEditCase(
    () => Array(5000).fill({ op: 'insertRow', after: 1, values: ['a', 'b'] }),
    20_000,
  ),
  'a reply that reverses 5,000 rows': createReplyCase(
    () => createTable(5000),
    (shrunk) =>
      shrunk.replace(/r0\|[^<]*/, (rows) => rows.replace('x', 'changed').split('\n').reverse().join('\n')),
  ),
  'a reply that removes one of 10,000 equal rows': createReplyCase(
    () => createTable(10_000).replace(/>r\d+/g, '>r'),
    (shrunk) => shrunk.replace('r|x\nr|x', 'r|changed'),
  ),
  'a reply that changes 50,000 words of one cell': createReplyCase(
    () => createTable(1, 'aa bb '.repeat(50_000)),
    (shrunk) => shrunk.replaceAll('aa', 'changed'),
  ),

  'a query with 20,000 groups': createQueryCase(
    createDistinctRows,
    () => ({ groupBy: [0], ...SUM_QUERY, limit: 20_000 }),
    20_000,
  ),
  'a query with 100,000 values for `in`': createQueryCase(
    createDistinctRows,
    () => ({
      where: [{ column: 1, op: 'in', value: Array.from({ length: 100_000 }, (_, index) => -index) }],
    }),
    1,
  ),
  'a query on 20,000 rows labelled as totals': createQueryCase(
    () => '\na|1\nTotal|1'.repeat(20_000),
    () => SUM_QUERY,
    1,
  ),
  'a query on a number of 1,000,000 digits': createQueryCase(
    () => `\na|1\nb|${'111,'.repeat(333_333)}1`,
    () => SUM_QUERY,
    1,
  ),
}
