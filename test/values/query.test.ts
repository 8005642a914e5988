import { describe, expect, test } from 'vitest'
import { compress, parse } from '../../src/index'
import { queryTable } from '../../src/qa/index'

/** Returns grid text in which `;` separates rows and `=>` ends the header. */
const toText = (table) => table.replace('=>', ';---;').replaceAll(';', '\n')
const runQuery = (table, query, options?) => queryTable(toText(table), query, options)
const sumColumn = (table, column: string | number = 'Sum', options?) =>
  runQuery(table, { aggregate: [{ op: 'sum', column }] }, options)
const createColumnTable = (cells) => `Item|Sum=>${cells.map((cell, index) => `r${index}|${cell}`).join(';')}`
const filterCells = (cells, op, value, options?) =>
  runQuery(createColumnTable(cells), { where: [{ column: 1, op, value }], columns: [1] }, options).rows.flat()

const SALES =
  'Region|Plant|Sales|<;^|^|2023|2024=>West|a|$1,000|900;^|b|(20)|—;East|c|35.5|1,100;Total|<|1,015.5|2,000'
const TOTAL_NOTE = 'Left out as totals or footers: "Total".'

test('reads through merged cells and layered headers, and leaves the total out', () => {
  expect(runQuery(SALES, { orderBy: [{ column: '2023' }], columns: [0, 'plant', 'Sales / 2023'] })).toEqual({
    columns: ['Region', 'Plant', 'Sales / 2023'],
    rows: [
      ['West', 'b', '(20)'],
      ['East', 'c', '35.5'],
      ['West', 'a', '$1,000'],
    ],
    text: 'Region|Plant|Sales / 2023\n---\nWest|b|(20)\nEast|c|35.5\nWest|a|$1,000',
    notes: [TOTAL_NOTE],
  })
})

test('groups in order of first appearance', () => {
  const aggregate = [{ op: 'sum', column: '2023' }, { op: 'count', column: '2024' }, { op: 'count' }]
  expect(runQuery(SALES, { groupBy: ['Region'], aggregate })).toEqual({
    columns: ['Region', 'sum(Sales / 2023)', 'count(Sales / 2024)', 'count'],
    rows: [
      ['West', 980, 1, 2],
      ['East', 35.5, 1, 1],
    ],
    text: 'Region|sum(Sales / 2023)|count(Sales / 2024)|count\n---\nWest|980|1|2\nEast|35.5|1|1',
    notes: [
      TOTAL_NOTE,
      'Values without a unit were taken to be in $.',
      'Left out as empty: "West".',
      '"sum(Sales / 2023)" is in "$".',
    ],
  })
})

test.each(['sum(Sales / 2024)', 'sum(2024)', 'Sales / 2024', '2024', 'sum', 1])(
  'sorts groups by the aggregate %j',
  (column) => {
    const query = {
      groupBy: [0],
      aggregate: [{ op: 'sum', column: 3 }],
      orderBy: [{ column, direction: 'desc' }],
      limit: 1,
    }
    expect(runQuery(SALES, query).rows).toEqual([['East', 1100]])
  },
)

test('an aggregate of no rows is null, and a count is 0', () => {
  const where = [{ column: 'Region', op: '=', value: 'North' }]
  expect(runQuery(SALES, { where, aggregate: [{ op: 'max', column: 3 }, { op: 'count' }] })).toMatchObject({
    rows: [[null, 0]],
    notes: ['No cell of "Region" is "North". It has: "West", "East", "Total".'],
  })
})

describe('conditions', () => {
  const dates = ['31/01/2024', '01/02/2024', '2024-02-29', '5 March 2023', '']
  test.each([
    [['1,000', '1000.0', '$1,000', '100'], '=', 1000, ['1,000', '1000.0', '$1,000']],
    [['007', '7'], '=', '007', ['007']],
    [['Café', 'CAFE', 'Cafés'], '=', 'cafe', ['Café', 'CAFE']],
    [['', '—', '0'], '=', null, ['', '—']],
    [['a', '', 'b'], '!=', 'a', ['', 'b']],
    [['true', 'false'], '=', true, ['true']],
    [['a.c', 'abc'], 'contains', '.', ['a.c']],
    [['5', 'x', '7'], 'in', [5, 'X'], ['5', 'x']],
    [['9', '10', '(11)', '1.5 million'], '>', '9', ['10', '1.5 million']],
    [['5 kg', '700 g'], '>', '1 kg', ['5 kg']],
    [['1.250', '2.500,50', '750'], '>=', '1.250', ['1.250', '2.500,50']],
    [['1.250', '2.500,50', '750'], '>', 2500.25, ['2.500,50']],
    [['apple', 'Banana', 'cherry'], '<', 'c', ['apple', 'Banana']],
    [dates, '>', '2024-01-31', ['01/02/2024', '2024-02-29']],
    [dates, '=', '2024-02', ['01/02/2024', '2024-02-29']],
    [dates, '<', 2024, ['5 March 2023']],
    [dates, '=', new Date('2024-02-01'), ['01/02/2024']],
    [['2024-01-01T23:30-02:00', '2024-01-02T01:00Z'], '>', '2024-01-02T01:15Z', ['2024-01-01T23:30-02:00']],
  ])('%j %s %j', (cells, op, value, expected) => {
    expect(filterCells(cells, op, value)).toEqual(expected)
  })

  test('names the cells that cannot be compared', () => {
    const where = [{ column: 1, op: '>', value: 1 }]
    expect(runQuery(createColumnTable(['5', '≥350', '0']), { where })).toMatchObject({
      rows: [['r0', '5']],
      notes: ['Left out, because these cells of "Sum" cannot be compared with "1": "≥350".'],
    })
  })

  test.each([
    [['5 kg', '700 g'], 6, /different units: "g", "kg"/],
    [['5', '7'], 'many', /cannot be compared with "many"/],
    [['01/02/2024', '03/04/2024'], '2024-01-15', /whether the day or the month comes first/],
    [['13/02/2024', '02/13/2024'], '2024-01-15', /different conventions: "13\/02\/2024", "02\/13\/2024"/],
  ])('refuses to compare %j with %j', (cells, value, message) => {
    expect(() => filterCells(cells, '>', value)).toThrow(message)
  })

  test('a locale determines the order of day and month', () => {
    expect(filterCells(['01/02/2024', '03/04/2024'], '<', '2024-02-01', { locale: 'en-US' })).toEqual([
      '01/02/2024',
    ])
  })
})

test('sorts text and empty cells last in both directions, and finds the latest date', () => {
  const sortCells = (direction) =>
    runQuery(createColumnTable(['', '10', 'tbd', '9']), {
      orderBy: [{ column: 1, direction }],
      columns: [1],
    }).rows.flat()
  expect([sortCells('asc'), sortCells('desc')]).toEqual([
    ['9', '10', 'tbd', ''],
    ['10', '9', 'tbd', ''],
  ])
  const table = createColumnTable(['1 May 2024', '2 April 2024'])
  expect(runQuery(table, { aggregate: [{ op: 'max', column: 1 }] }).rows).toEqual([['1 May 2024']])
})

describe('conventions', () => {
  test.each([
    [['1.250', '2.500,50', '750'], 4500.5],
    [['1.250', '1.000.000'], 1_001_250],
    [['1,250', '0,5', '2,75'], 4.5],
    [['1 250,5 €', '3 €'], 1253.5],
    [['1.250', '2.5'], 3.75],
    [['1,250', '2,500.50'], 3750.5],
    [['1,250', '750'], 2000],
    [['₹1,23,456', '₹1,000'], 124_456],
    [['0.1', '0.2'], 0.3],
    [['0.0000001', '0.0000002', '1'], 1.0000003],
    [Array(20).fill('999,999,999.01'), 19_999_999_980.2],
  ])('sums %j to %d', (cells, sum) => {
    expect(sumColumn(createColumnTable(cells)).rows).toEqual([[sum]])
  })

  test.each([[['2,500.50', '1.250,50']], [['1.5', '1,5']], [['$1,234', '$2,345', '$1,23']]])(
    'refuses %j',
    (cells) => {
      expect(() => sumColumn(createColumnTable(cells))).toThrow(/written in different conventions/)
    },
  )

  test('reads the rows that remain after the contradicting cell is excluded', () => {
    const query = { where: [{ column: 0, op: '!=', value: 'r2' }], aggregate: [{ op: 'sum', column: 1 }] }
    expect(runQuery(createColumnTable(['1,000', '2.5', '1,5']), query).rows).toEqual([[1002.5]])
  })

  test('an ambiguous column follows the rest of the table or the locale, and otherwise gets a note', () => {
    expect(sumColumn('Item|Sum|Price=>a|1.250|1.000,50;b|750|3')).toMatchObject({
      rows: [[2000]],
      notes: ['"Sum" was read with a decimal comma, as in "1.000,50".'],
    })
    expect(sumColumn('Item|Sum=>a|1.250;b|750', 1, { locale: 'de' })).toMatchObject({
      rows: [[2000]],
      notes: [],
    })
    expect(sumColumn('Item|Sum=>a|1.250;b|750')).toMatchObject({
      rows: [[751.25]],
      notes: ['"1.250" was read with a decimal point. If it separates thousands, set "locale".'],
    })
  })
})

describe('rows that are not data', () => {
  test.each([
    ['(1)|(2)|(3);a|10|1;b|20|1', 30],
    ['1|2|3;a|10|1;b|20|1', 30],
    ['|(1)|(2);a|10|1;b|20|1', 30],
    ['①|②|③;a|10|1;b|20|1', 30],
    ['(1)|(2)|(3)=(2)/4;a|10|1;b|20|1', 30],
    ['甲|1|2;北京|10|1;上海|20|1', 30],
    ['a|1|2;b|10|1;c|20|1', 31],
    ['1|2|3;2|10|1;3|20|1', 32],
    ['Loss|(1)|(2);a|10|1;b|20|1', 29],
    ['a|500|1;b|700|1;Total east|1,201|5;c|300|9', 1500],
    ['a|10|1;Item|Sum|Count;b|20|1', 30],
    ['a|10|1;b|20|1;Total sales|30|2', 30],
  ])('%s sums to %d', (rows, sum) => {
    expect(sumColumn(`Item|Sum|Count=>${rows}`).rows).toEqual([[sum]])
  })

  test('"Average" as a grade and "Net" as a payment term are data', () => {
    expect(sumColumn('Name|Grade|Sum=>Al|Good|1;Bo|Average|5;Cy|Poor|7;Di|Average|30').rows).toEqual([[43]])
    expect(sumColumn('Terms|Sum=>Cash|10;Cash|20;Net|30;Net|7;Net|9').rows).toEqual([[76]])
  })

  test('a total is returned only if a condition names it', () => {
    const findRows = (column, op, value) =>
      runQuery(SALES, { where: [{ column, op, value }], columns: [0] }).rows.flat()
    expect(findRows(3, '>', 1500)).toEqual([])
    expect(findRows(0, '=', 'total')).toEqual(['Total'])
    expect(findRows(0, 'in', ['East', 'Total'])).toEqual(['East', 'Total'])
    expect(findRows(0, 'contains', 't')).toEqual(['West', 'West', 'East'])
  })
})

describe('sections', () => {
  const table = 'Item|Sum=>Fruit:|<;apple|1;pear|2;Nuts:|<;pecan|4'

  test('are a column for grouping, and label the rows of the text', () => {
    expect(runQuery(table, { groupBy: ['section'], aggregate: [{ op: 'sum', column: 1 }] }).rows).toEqual([
      ['Fruit:', 3],
      ['Nuts:', 4],
    ])
    expect(runQuery(table, { offset: 1 })).toEqual({
      columns: ['Item', 'Sum'],
      rows: [
        ['pear', '2'],
        ['pecan', '4'],
      ],
      text: 'Item|Sum\n---\nFruit:|<\npear|2\nNuts:|<\npecan|4',
      notes: [],
    })
  })

  test.each(['section', 'Item'])('match a condition on %s', (column) => {
    expect(runQuery(table, { where: [{ column, op: '=', value: 'fruit' }] }).rows).toEqual([
      ['apple', '1'],
      ['pear', '2'],
    ])
  })
})

test('a record without values is a row, unless such rows divide the whole body', () => {
  const countRows = (rows) => runQuery(`Name|Age|Score=>${rows}`, { aggregate: [{ op: 'count' }] })
  expect(countRows('Al|20|1;Bo|30|5;Cy||;Di|40|6')).toMatchObject({ rows: [[4]], notes: [] })
  expect(countRows('Al||;Bo|30|5')).toMatchObject({ rows: [[2]], notes: [] })
  expect(countRows('Men||;Bo|30|5;Women||;Di|40|6')).toMatchObject({
    rows: [[2]],
    notes: ['Taken as section labels, because they have no values: "Men", "Women".'],
  })
})

test('a table that has only a header has no rows', () => {
  expect(queryTable('a|b\n---', { aggregate: [{ op: 'count', column: 'b' }] }).rows).toEqual([[0]])
})

describe('stacked headers', () => {
  const table = compress(
    '<table><tr><th>Item<th>2023<tr><td>a<td>1<tr><td>b<td>2<tr><th>Item<th>2022<tr><td>a<td>30<tr><td>b<td>40</table>',
  )

  test('each value is summed under its own header', () => {
    const sumYear = (column) => queryTable(table, { aggregate: [{ op: 'sum', column }] })
    expect(sumYear('2023').rows).toEqual([[3]])
    expect(sumYear('2022')).toMatchObject({
      rows: [[70]],
      notes: ['Left out as headings: "Item".', 'Left out, because they are under another header: "a", "b".'],
    })
  })

  test('a cell that its header lacks is null', () => {
    expect(queryTable(table, { where: [{ column: 0, op: '=', value: 'a' }] })).toMatchObject({
      columns: ['Item', '2023', '2022'],
      rows: [
        ['a', '1', null],
        ['a', null, '30'],
      ],
    })
  })
})

test('joins the signs that a filing puts in separate cells, and keeps the indexes of the input', () => {
  const table = 'Item||2024|<|<=>a||$|1,000|;b|||(20|)'
  expect([sumColumn(table, '2024').rows, sumColumn(table, 3).rows]).toEqual([[[980]], [[980]]])
})

test.each([
  ['Item|Sum ($m)=>a|1;b|2', undefined, 'Sum ($m)'],
  ['(In millions, except per share)|Sum=>a|1;b|2', undefined, '(In millions, except per share)'],
  ['项目|金额（万元）=>甲|1;乙|2', undefined, '金额（万元）'],
  ['Item|Sum=>a|1;b|2', "Sales, £'000", "Sales, £'000"],
  ['Item|Sum=>a|1;b|2', 'Cities over 1 million', undefined],
  ['Item|Sum|Staff (thousands)=>a|1|5;b|2|5', undefined, undefined],
])('names the scale of %s with the title %s', (table, title, scale) => {
  const { rows, notes } = sumColumn(table, 1, { title })
  const subject = table.includes(`|${scale}=>`) ? '' : ' of "Sum"'
  expect({ rows, notes }).toEqual({
    rows: [[3]],
    notes: scale ? [`The scale "${scale}"${subject} was not applied: values are as written.`] : [],
  })
})

test('the text parses back to the cells, whatever they contain', () => {
  const table = {
    headers: [['a', 'b']],
    body: [
      ['x|y', '^'],
      ['---', '<'],
    ],
  }
  expect(parse(queryTable(table, {}).text)).toMatchObject(table)
})

test.each([
  [null, 'The query must be an object, not null.'],
  [
    { filter: [] },
    'Unknown query field "filter". The query fields are: where, groupBy, aggregate, orderBy, columns, offset, limit.',
  ],
  [{ limit: -1 }, 'The query field "limit" must be an integer, 0 or more, not -1.'],
  [
    { columns: Array(101).fill(0) },
    'The query field "columns" must be an array of at most 100 items, not an array.',
  ],
  [
    { aggregate: [{ op: 'sum' }] },
    'aggregate[0].column must be a column name, or an index from 0, not undefined.',
  ],
  [
    { aggregate: [{ op: 'constructor', column: 1 }] },
    `aggregate[0].op must be one of 'sum', 'mean', 'min', 'max', 'count', not "constructor".`,
  ],
  [
    { orderBy: [{ column: 0, order: 'desc' }] },
    'orderBy[0] has an unknown field. The fields are: column, direction.',
  ],
  [
    { where: [{ column: 0, op: '=', value: {} }] },
    'where[0].value must be a string, a finite number, a boolean, a date or null, not an object.',
  ],
  [
    { columns: ['__proto__'] },
    'No column is named "__proto__". The columns are: "Region", "Plant", "Sales / 2023", "Sales / 2024".',
  ],
  [
    { columns: ['Sales'] },
    'Several columns are named "Sales". Name one of: "Sales / 2023 #3", "Sales / 2024 #4".',
  ],
  [
    { columns: [2024] },
    'No column with values has the index 2024. Pass the name as a string: "2024". The columns are: "Region", "Plant", "Sales / 2023", "Sales / 2024".',
  ],
])('rejects the query %j', (query, message) => {
  expect(() => runQuery(SALES, query)).toThrow(expect.objectContaining({ code: 'INVALID_ARGUMENT', message }))
})

test('refuses a result above the slot limit', () => {
  expect(() => runQuery(SALES, { columns: Array(100).fill(0) }, { limits: { slots: 100 } })).toThrow(
    expect.objectContaining({ code: 'LIMIT_EXCEEDED' }),
  )
})
