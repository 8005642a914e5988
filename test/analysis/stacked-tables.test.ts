import { describe, expect, test } from 'vitest'
import { findSectionRows } from '../../src/analysis/sections'
import { splitStackedTables } from '../../src/analysis/stacked-tables'
import { parseTableText, serializeGrid } from '../../src/formats/index'
import { stringify, tidy } from '../../src/index'
import { select } from '../../src/qa/index'
import { chunk } from '../../src/tokens/index'
import { DEFAULT_LIMITS } from '../../src/util/limits'

const toText = (rows) => rows.replaceAll(';', '\n')
const parseRows = (rows) => parseTableText(toText(rows), DEFAULT_LIMITS)
/** Returns the source rows of each table as `header / body`. */
const describeTables = (rows) =>
  splitStackedTables(parseRows(rows)).map(
    ({ grid, rows }) => `${rows.slice(0, grid.headerRows)} / ${rows.slice(grid.headerRows)}`,
  )

test.each([
  ['th cells', 'A|B;---;x|1;!C|!D;y|2', ['0 / 1', '2 / 3']],
  ['td cells after a blank row', 'A|B|C;---;x|1|2;||;D|E|F;y|3|4', ['0 / 1', '3 / 4']],
  ['a title after a blank row', 'A|B|C;---;x|1|2;||;Costs;D|E|F;y|3|4', ['0 / 1', '3,4 / 5']],
  ['two rows of td', 'A|B|C;---;x|1|2;||;|H1|<;|Q1|Q2;y|3|4', ['0 / 1', '3,4 / 5']],
  ['td cells that share a name', 'Item|2023;---;a|1;b|2;Item|2022;a|3', ['0 / 1,2', '3 / 4']],
  ['other years', '|2024|2023;---;a|1|2;|2022|2021;a|3|4', ['0 / 1', '2 / 3']],
  ['an inherited unit note', '(In EUR)|<;A|B;---;x|1;!C|!D;y|2', ['0,1 / 2', '0,3 / 4']],
  ['an inherited title', 'Sales|<;H1|Sum;---;x|1;!H2|!Sum;y|2', ['0,1 / 2', '0,3 / 4']],
  ['a title with a year', 'Sales 2023|<;H1|Sum;---;x|1;!H2|!Sum;y|2', ['0,1 / 2', '3 / 4']],
  ['a new title above the same names', 'North;A|B;---;x|1;South;A|B;y|2', ['0,1 / 2', '3,4 / 5']],
  ['new column groups', '|H1|<|H2|<;|a|b|a|b;---;x|1|2|3|4;!|!H3|<|!H4|<;y|5|6|7|8', ['0,1 / 2', '1,3 / 4']],
  ['a repeated header', 'A|B;---;x|1;A|B;y|2;===;A|B', ['0 / 1,3']],
  ['a repeat marked as continued', 'A|B;---;x|1;A (continued)|B;y|2', ['0 / 1,3']],
])('splits a grid with %s', (_, rows, expected) => {
  expect(describeTables(rows)).toEqual(expected)
})

test.each([
  ['a total in th', 'A|B|C;---;x|1|2;!Total|!1|!2;y|3|4'],
  ['units in th', 'A|B|C;---;x|1|2;!|!percent|!dollars;y|3|4'],
  ['equal words in place of figures', 'A|B|C;---;x|1|2;||;Shares;Authorized|Unlimited|Unlimited;y|3|4'],
  ['quantities in words', 'A|B|C;---;x|1|2;||;Term|5 years|6 years;y|3|4'],
  ['years as values', 'A|B|C;---;x|1|2;||;Expires|2030|2035;y|3|4'],
  ['sums that resemble years', '|2024|2023;---;a|1|2;|2010|1950;b|3|4'],
  ['groups of text', 'A|B;---;x|y;u|v;|;c|d;v|w'],
  ['numbers that equal the header', '1|2;---;3|4;1|2;5|6'],
  ['a label that equals a header cell', 'Total|B;---;x|1;Total;y|2'],
])('keeps every record of a grid with %s', (_, rows) => {
  const grid = parseRows(rows)
  expect(splitStackedTables(grid).map((table) => serializeGrid(table.grid, 'grid'))).toEqual([
    serializeGrid(grid, 'grid'),
  ])
})

test('tidy keeps the blank row that marks a second header', () => {
  expect(describeTables(stringify(tidy(toText('A|B|C;---;x|1|2;||;||;D|E|F;y|3|4'))))).toEqual([
    '0 / 1',
    '3 / 4',
  ])
})

test('a section continues across a repeated header', () => {
  expect(findSectionRows(parseRows('A|B;---;North|<;x|1;!A|!B;y|2')).at(-1)).toEqual([1])
})

describe('one-way formats', () => {
  const text = toText('Well|Level|Flow;---;W1|30|1;!Well|!Level|!Flow;W2|28|2;||;!Pump|!Power;P1|5')

  test.each([
    [
      'records',
      '[{"Well":"W1","Level":"30","Flow":"1"},{"Well":"W2","Level":"28","Flow":"2"},{"Pump":"P1","Power":"5"}]',
    ],
    ['csv', 'Well,Level,Flow\r\nW1,30,1\r\nW2,28,2\r\nPump,Power,\r\nP1,5,'],
    [
      'markdown',
      '| Well | Level | Flow |\n| --- | --- | --- |\n| W1 | 30 | 1 |\n| W2 | 28 | 2 |\n\n| Pump | Power |\n| --- | --- |\n| P1 | 5 |',
    ],
  ])('%s writes each row under its own header', (format, expected) => {
    expect(stringify(text, { format })).toBe(expected)
  })
})

describe('rows under a second header', () => {
  const count = (text) => text.split('\n').length
  const text = toText('H1 2023|Sales;---;Oslo|1;Rome|2;Bern|3;!H1 2022|!Sales;Oslo|4;Rome|5;Bern|6')

  test('are chunked under it', () => {
    const chunks = chunk(text, { maxTokens: 4, count })
    expect(chunks.map(({ text, rows, repeatedRows }) => [text, rows, repeatedRows])).toEqual([
      [toText('H1 2023|Sales;---;Oslo|1;Rome|2'), [1, 2], [0]],
      [toText('H1 2023|Sales;---;Bern|3'), [3], [0]],
      [toText('H1 2022|Sales;---;Oslo|4;Rome|5'), [4, 5, 6], []],
      [toText('H1 2022|Sales;---;Bern|6'), [7], [4]],
    ])
  })

  test.each([
    ['2022', [4, 6]],
    ['2023', [0, 2]],
  ])('are selected for %s under the right header only', (year, rows) => {
    expect(select(text, `What were the sales in Rome in H1 ${year}?`, { maxTokens: 4, count }).rows).toEqual(
      rows,
    )
  })
})
