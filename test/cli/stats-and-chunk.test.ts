import { countTokens as cl100k } from 'gpt-tokenizer/encoding/cl100k_base'
import { expect, test } from 'vitest'
import { restore } from '../../src/index'
import { chunkDocument, measure } from '../../src/tokens/index'
import { createFixtureDirectory, runTablefold } from './run'

const buildWellTable = (rowCount) =>
  restore(
    [
      'Well|Level|<',
      '^|Spring|Autumn',
      '---',
      ...Array.from({ length: rowCount }, (_, index) => `W${index}|${30 + index}|${50 + index}`),
    ].join('\n'),
  )
const page = `# 水位\n\n${buildWellTable(30)}\n\n${buildWellTable(2)}\n`
const cwd = createFixtureDirectory({ 'a.md': page, 'b.md': 'No table.' })
const parseJsonLines = (stdout) =>
  stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))

test('stats prints each format and each table with a bar', () => {
  const { status, stdout } = runTablefold(['stats'], { input: page })
  const { tokens, saving } = measure(page).total
  expect(status).toBe(0)
  expect(stdout).toMatch(/^2 tables in 1 file, in o200k tokens\n/)
  expect(stdout).toMatch(
    new RegExp(`\ngrid, tidied +${tokens.tidy} +${Math.floor(saving.tidy * 100)}%  █+\n`),
  )
  expect(stdout).toMatch(new RegExp(`\ntablefold markdown +${measure(page).document.markdown} +\\d+%  █+\n`))
  expect(stdout).toMatch(/\ntable 1 \(32 × 3\) .*█░+\ntable 2 \(4 × 3\)/)
})

test('stats --json prints the result of measure, and continues after a missing file', () => {
  const { status, stdout, stderr } = runTablefold(['stats', 'gone.md', 'a.md', 'b.md', '--json'], { cwd })
  const { tables, total, document } = measure(page)
  expect(JSON.parse(stdout)).toEqual({
    tokenizer: 'o200k',
    tables: tables.map((table) => ({ source: 'a.md', ...table })),
    total,
    // b.md has 3 tokens.
    document: { source: document.source + 3, shrink: document.shrink + 3, markdown: document.markdown + 3 },
  })
  expect([status, stderr]).toEqual([1, expect.stringContaining('gone.md')])
})

test('chunk prints one line for each chunk of each file', () => {
  const { status, stdout } = runTablefold(
    ['chunk', 'a.md', 'b.md', '--max-tokens', '90', '--tokenizer', 'cl100k'],
    { cwd },
  )
  const lines = parseJsonLines(stdout)
  const expected = chunkDocument(page, { maxTokens: 90, count: (text) => cl100k(text) })
  expect(status).toBe(0)
  expect(lines.slice(0, -1)).toEqual(
    expected.map(({ table, ...chunk }, index) => ({
      source: 'a.md',
      index,
      kind: table ? 'table' : 'prose',
      ...chunk,
    })),
  )
  expect(lines.at(-1)).toEqual({
    source: 'b.md',
    index: 0,
    kind: 'prose',
    text: 'No table.',
    tokens: 3,
    start: 0,
    end: 9,
    headings: [],
  })
})

test('chunk applies --context and --format, and prints no offsets for CSV', () => {
  const directory = createFixtureDirectory({ 'ores.csv': 'Metal,Tons\nTin,4\nLead,5\n' })
  const args = ['chunk', 'ores.csv', '--context', 'File {name}', '--format', 'records']
  expect(parseJsonLines(runTablefold(args, { cwd: directory }).stdout)).toEqual([
    {
      source: 'ores.csv',
      index: 0,
      kind: 'table',
      text: 'File ores.csv\n[{"Metal":"Tin","Tons":"4"},{"Metal":"Lead","Tons":"5"}]',
      tokens: expect.any(Number),
      headings: [],
      context: 'File ores.csv',
      rows: [1, 2],
      repeatedRows: [0],
      columns: [0, 1],
    },
  ])
})

test('chunk applies --overlap, and rejects one that is not below the budget', () => {
  const input = 'One is here. Two is here. Three is here. Four is here.'
  const { stdout } = runTablefold(['chunk', '--max-tokens', '13', '--overlap', '7'], { input })
  expect(parseJsonLines(stdout).map(({ text }) => text)).toEqual([
    'One is here. Two is here. Three is here. ',
    'Three is here. Four is here.',
  ])
  expect(runTablefold(['chunk', '--overlap', '512'], { input }).status).toBe(2)
})

test('chunk reports a sufficient budget', () => {
  const { status, stdout, stderr } = runTablefold(['chunk', '--max-tokens', '1'], { input: page })
  expect([status, stdout]).toEqual([1, ''])
  expect(stderr).toMatch(/too small.*\b\d+\b.*--max-tokens/)
})
