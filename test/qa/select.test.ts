import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { flatten, parse, stringify } from '../../src/index'
import { select } from '../../src/qa/index'
import { countTokens } from '../../src/tokens/index'
import { captureError, createErrorMatcher, createLongTable, TABLES } from './fixtures'

const createNationName = (index) =>
  index === 70 ? 'Peru' : `Land ${String.fromCharCode(97 + (index % 26), 98 + Math.floor(index / 26))}`
const MEDALS = createLongTable('Nation|Medals|<|Remarks\n^|Gold|Silver|^', 100, (index) =>
  [
    createNationName(index),
    index === 41 ? 999 : 100 + index,
    index === 20 ? 200 : 300 + (index % 7),
    'nothing of note was recorded by anyone',
  ].join('|'),
)

test('returns a table that fits unchanged', () => {
  const table = parse(TABLES.alloys)
  const tokens = countTokens(TABLES.alloys)
  expect(select(table, 'anything', { maxTokens: tokens })).toEqual({
    text: TABLES.alloys,
    tokens,
    table,
    rows: [0, 1, 2, 3],
    columns: [0, 1, 2],
    omitted: { rows: [], columns: [] },
  })
})

test.each([
  ['How many gold medals did Peru win?', ['Peru', '170']],
  ['Which nation is listed after Peru?', ['Peru', createNationName(71)]],
  ['Which nation comes before Peru?', ['Peru', createNationName(69)]],
  ['Which nation has the most gold?', [createNationName(41), '999']],
  ['Who won the fewest silver medals?', [createNationName(20), '200']],
  ['Which nation is last?', [createNationName(99)]],
  ['Who won more gold, Peru or Land cd?', ['Peru', '170', 'Land cd', '154']],
  [
    'Which nations won more than 196 gold medals?',
    [createNationName(41), createNationName(97), createNationName(98), createNationName(99)],
  ],
  ['What is the first nation with at least 130 gold medals?', [createNationName(30), '130']],
  ['What is the last nation with under 160 gold medals?', [createNationName(59), '159']],
])('keeps the cells needed for %j', (question, cells) => {
  const { table, tokens } = select(MEDALS, question, { maxTokens: 100 })
  expect(tokens).toBeLessThanOrEqual(100)
  expect(flatten(table).rows.flat()).toEqual(expect.arrayContaining(cells))
})

test('keeps the values of a named row, even if the question names no column', () => {
  const parts = createLongTable('Part|Maker|Price', 2000, (index) => `Part ${index}|Acme|$${index * 7}`)
  expect(select(parts, 'What does part 420 cost?', { maxTokens: 80 }).text).toMatch(/^Part 420\|.*\$2940$/m)
})

test.each([
  ['Which nation has the highest rate?', 60],
  ['Which nation has the lowest rate?', 30],
])('selects the requested extreme for %j if only one row fits', (question, row) => {
  const rates = createLongTable(
    'Nation|Rate',
    100,
    (index) => `${createNationName(index)}|${{ 30: 100, 60: 900 }[index] ?? 500}`,
  )
  const { minTokens } = captureError(() => select(rates, question, { maxTokens: 1 }))
  expect(select(rates, question, { maxTokens: minTokens }).rows).toEqual([0, row + 1])
})

test('keeps the total when the question names no row', () => {
  const fleet = createLongTable('Base|Age', 100, (index) =>
    index === 99 ? 'Total|16.5' : `${createNationName(index)}|${index}`,
  )
  expect(select(fleet, 'What is the age of the fleet?', { maxTokens: 30 }).text).toContain('Total|16.5')
})

test('keeps a text column for "which", even if no header matches', () => {
  const createRow = (index) =>
    [1900 + index, index * 2, index * 3, index * 5, index * 7, `Town ${index}`, createNationName(index)].join(
      '|',
    )
  const table = createLongTable('Year|A|B|C|D|Host|Winner', 100, createRow)
  expect(select(table, 'Which nation won in 1950?', { maxTokens: 30 }).text).toContain(createNationName(50))
})

test('prefers many short rows to one equally relevant long row', () => {
  const notes = createLongTable('Note', 60, (index) =>
    index < 10 ? `${index} ${'word '.repeat(40)}end` : createNationName(index),
  )
  expect(select(notes, 'anything', { maxTokens: 70 }).rows.length).toBeGreaterThan(12)
})

test('fills the remaining tokens with a shorter row', () => {
  // The size estimate undercounts one long word, so only a token count shows that it does not fit.
  const notes = createLongTable(
    'Note',
    4,
    (index) => ['Peru', 'x'.repeat(70), 'a b c d e f g h i j k l', 'y '.repeat(900)][index],
  )
  expect(select(notes, 'Peru', { maxTokens: 70, count: (text) => text.length }).rows).toEqual([0, 1, 3])
})

test('fills the remaining tokens with another column', () => {
  const table = createLongTable(
    'Item|Note|Code',
    30,
    (index) => `${createNationName(index)}|${'word '.repeat(30)}${index}|x-y-z`,
  )
  expect(select(table, 'notes', { maxTokens: 120 }).columns).toEqual([0, 1, 2])
})

test('reports the omissions in the language of the question', () => {
  const { text, table, omitted } = select(MEDALS, 'gold and silver of Peru', { maxTokens: 200 })
  expect(text).toBe(`${stringify(table)}\n[${omitted.rows.length} rows, 1 column omitted: Remarks]`)
  expect(select(MEDALS, 'Peru 有多少枚奖牌？', { maxTokens: 100 }).text).toMatch(/\n\[已省略\d+行/)
})

test('keeps the section label of a selected row', () => {
  const createSection = (year) => [
    `${year}|<`,
    ...Array.from({ length: 30 }, (_, index) => `${createNationName(index)}|${year + index}.5`),
  ]
  const table = ['Nation|Rate', '---', ...createSection(2019), ...createSection(2020)].join('\n')
  expect(select(table, 'rate of Land kb in 2020', { maxTokens: 50 }).text).toMatch(
    /^2020\|<\n(?:Land.*\n)*Land kb\|2030\.5$/m,
  )
})

test('tidies before pruning, and returns indexes in the input table', () => {
  const filing = createLongTable(
    'Item||Sales|<|<',
    40,
    (index) => `||||\n${createNationName(index)}||$|(${index}|)`,
  )
  expect(select(filing, 'sales', { maxTokens: countTokens(filing) - 1 }).omitted).toEqual({
    rows: [],
    columns: [],
  })
  const { table, rows, columns } = select(filing, 'sales of Land kb', { maxTokens: 40 })
  const index = table.body.findIndex(([label]) => label === 'Land kb')
  expect([table.body[index], rows[index + 1], columns]).toEqual([['Land kb', '$(10)'], 22, [0, 3]])
})

test('uses the count option, and requires maxTokens', () => {
  const { text, tokens } = select(MEDALS, 'Peru', { maxTokens: 300, count: (text) => text.length })
  expect([tokens, tokens <= 300]).toEqual([text.length, true])
  expect(captureError(() => select(MEDALS, 'Peru'))).toMatchObject(
    createErrorMatcher('INVALID_ARGUMENT', /maxTokens/),
  )
})

test('meets any budget or reports a sufficient one, and keeps each cell in its row and column', async () => {
  const span = fc.constantFrom(1, 1, 1, 1, 2, 3)
  const createRowsArbitrary = (maxLength) =>
    fc.array(fc.array(fc.record({ rowspan: span, colspan: span }), { maxLength: 5 }), { maxLength })
  const tables = fc
    .record({
      headers: createRowsArbitrary(2),
      body: createRowsArbitrary(12),
      footer: createRowsArbitrary(1),
    })
    .map((shape) => {
      let next = 0
      const fillValues = (section) =>
        section.map((row) => row.map((cell) => ({ ...cell, value: `w ${next++}` })))
      return {
        headers: fillValues(shape.headers),
        body: fillValues(shape.body),
        footer: fillValues(shape.footer),
      }
    })
  const getSlotTexts = (table) =>
    flatten({ body: [...table.headers, ...table.body], footer: table.footer }).rows
  await fc.assert(
    fc.property(tables, fc.integer({ min: 1, max: 120 }), fc.nat(40), (table, budget, cellNumber) => {
      let maxTokens = budget
      try {
        select(table, `w ${cellNumber}`, { maxTokens })
      } catch (error) {
        expect(error).toMatchObject(createErrorMatcher('BUDGET_TOO_SMALL'))
        maxTokens = error.minTokens
      }
      const selection = select(table, `w ${cellNumber}`, { maxTokens })
      expect(countTokens(selection.text)).toBeLessThanOrEqual(maxTokens)
      const [before, after] = [getSlotTexts(table), getSlotTexts(selection.table)]
      after.forEach((row, y) => {
        const original = selection.columns.map((x) => before[selection.rows[y]][x])
        expect(original).toEqual(expect.arrayContaining(row.filter(Boolean)))
      })
    }),
    { numRuns: 200 },
  )
})

test('no shorter row replaces the row that the question names', () => {
  const body = Array.from({ length: 500 }, (_, index) => [`Part ${index}`, `$${index * 3}`])
  const selectPart = (maxTokens) =>
    select({ headers: [['Part', 'Price']], body }, 'Price of part 420?', { maxTokens })
  expect(selectPart(18).text).toBe('Part|Price\n---\nPart 420|$1260\n[499 rows omitted]')
  expect(() => selectPart(15)).toThrow(expect.objectContaining({ code: 'BUDGET_TOO_SMALL' }))
})
