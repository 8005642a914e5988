// Compares queryTable with SQLite. SQLite receives the generated records as typed values. queryTable receives them as
// a table with merged cells, a layered header, formatted numbers and dates, a repeated header and a total.

import { DatabaseSync } from 'node:sqlite'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { queryTable } from '../../src/qa/index'

const COLUMNS = ['Region', 'Product', 'Date', 'Quantity', 'Price']
const OPERANDS = {
  Region: fc.constantFrom('East', 'North', 'West', 'South'),
  Product: fc.constantFrom('bolt', 'gear', 'gearbox', 'valve'),
  Date: fc
    .integer({ min: 0, max: 90 })
    .map((day) => new Date(Date.UTC(2023, 11, day)).toISOString().slice(0, 10)),
  Quantity: fc.integer({ min: -3, max: 8 }).map((number) => number * 250),
  Price: fc.integer({ min: -200_000, max: 900_000 }).map((cents) => cents / 100),
}
const STYLES = [
  { locale: 'en-US', formatDate: (date) => date },
  { locale: 'de-DE', formatDate: (date) => date.split('-').reverse().join('.') },
  { locale: 'en-US', formatDate: (date) => date.replace(/(.{4})-(..)-(..)/, '$2/$3/$1') },
].map(({ locale, formatDate }) => {
  const quantityFormat = new Intl.NumberFormat(locale)
  const priceFormat = new Intl.NumberFormat(locale, {
    style: 'currency',
    currency: 'EUR',
    currencySign: 'accounting',
  })
  return (column, value) => {
    if (value === null) return '—'
    if (column === 'Date') return formatDate(value)
    if (column === 'Price') return priceFormat.format(value).replace('\xa0', ' ')
    return column === 'Quantity' ? quantityFormat.format(value) : value
  }
})
/** Makes the convention of every table decidable. */
const ANCHOR_RECORD = { Region: 'East', Product: 'bolt', Date: '2024-01-25', Quantity: 1000, Price: 1234.5 }

const columnArbitrary = fc.constantFrom(...COLUMNS)
const conditionArbitrary = columnArbitrary.chain((column) =>
  fc.oneof(
    {
      weight: 4,
      arbitrary: fc.record({
        column: fc.constant(column),
        op: fc.constantFrom('=', '!=', '<', '<=', '>', '>='),
        value: OPERANDS[column],
      }),
    },
    fc.record({
      column: fc.constant(column),
      op: fc.constant('in'),
      value: fc.array(OPERANDS[column], { maxLength: 4 }),
    }),
    fc.record({
      column: fc.constant('Product'),
      op: fc.constant('contains'),
      value: fc.constantFrom('ear', 'L', 'x'),
    }),
  ),
)
const aggregateArbitrary = fc.oneof(
  fc.record({
    op: fc.constantFrom('sum', 'mean', 'min', 'max', 'count'),
    column: fc.constantFrom('Quantity', 'Price'),
  }),
  fc.constant({ op: 'count' }),
)
const createOrderArbitrary = (column) =>
  fc.array(fc.record({ column, direction: fc.constantFrom('asc', 'desc') }), { maxLength: 2 })
const commonFields = {
  where: fc.array(conditionArbitrary, { maxLength: 2 }),
  offset: fc.constantFrom(0, 0, 0, 2),
  limit: fc.constantFrom(1, 5, 100, 100),
}
const queryArbitrary = fc.oneof(
  fc.record({
    ...commonFields,
    columns: fc.array(columnArbitrary, { minLength: 1, maxLength: 5 }),
    orderBy: createOrderArbitrary(columnArbitrary),
  }),
  fc.record({
    ...commonFields,
    groupBy: fc.uniqueArray(columnArbitrary, { maxLength: 2 }),
    aggregate: fc.array(aggregateArbitrary, { minLength: 2, maxLength: 3 }),
    orderBy: createOrderArbitrary(fc.nat(1)),
  }),
)
const recordsArbitrary = fc
  .array(fc.record({ ...OPERANDS, Quantity: fc.option(OPERANDS.Quantity) }), {
    minLength: 2,
    maxLength: 40,
    size: 'max',
  })
  .map((records) => [...records, ANCHOR_RECORD])

function formatTable(records, formatCell) {
  const header = ['Region|Product|Order|<|<', '^|^|Date|Quantity|Price']
  const repeatIndex = 20
  const lines = records.flatMap((record, index) => {
    const cells = COLUMNS.map((column) => formatCell(column, record[column]))
    if (index !== repeatIndex && record.Region === records[index - 1]?.Region) cells[0] = '^'
    return [...(index === repeatIndex ? header : []), cells.join('|')]
  })
  return [...header, '---', ...lines, `Total|<|<|5|${formatCell('Price', 99)}`].join('\n')
}

function runSql(records, { where, groupBy, aggregate, columns, orderBy, offset, limit }, formatCell) {
  using database = new DatabaseSync(':memory:')
  database.exec(`CREATE TABLE t (${COLUMNS})`)
  const insert = database.prepare('INSERT INTO t VALUES (?, ?, ?, ?, ?)')
  for (const record of records) insert.run(...COLUMNS.map((column) => record[column]))
  const conditions = where.map(({ column, op, value }) => {
    if (op === 'in') return `${column} IN (${value.map(() => '?')})`
    return op === 'contains' ? `${column} LIKE '%' || ? || '%'` : `${column} ${op === '!=' ? 'IS NOT' : op} ?`
  })
  const cellColumns = columns ?? groupBy
  const expressions = [
    ...cellColumns,
    ...(aggregate ?? []).map(({ op, column = '*' }) => `round(${op.replace('mean', 'avg')}(${column}), 8)`),
  ]
  const sortKeys = orderBy.map(
    ({ column, direction }) => `${expressions[column] ?? column} ${direction} NULLS LAST`,
  )
  const statement = database.prepare(
    `SELECT ${expressions} FROM t WHERE ${['1', ...conditions].join(' AND ')}
     ${groupBy?.length ? `GROUP BY ${groupBy}` : ''}
     ORDER BY ${[...sortKeys, aggregate ? 'min(rowid)' : 'rowid']} LIMIT ${limit} OFFSET ${offset}`,
  )
  statement.setReturnArrays(true)
  return statement.all(...where.flatMap(({ value }) => value)).map((row) =>
    row.map((value, index) => {
      if (index < cellColumns.length) return formatCell(cellColumns[index], value)
      return value === null ? null : expect.closeTo(value, 6)
    }),
  )
}

test('queryTable agrees with SQLite', async () => {
  await fc.assert(
    fc.property(
      recordsArbitrary,
      fc.constantFrom(...STYLES),
      queryArbitrary,
      (records, formatCell, query) => {
        expect(queryTable(formatTable(records, formatCell), query).rows).toEqual(
          runSql(records, query, formatCell),
        )
      },
    ),
    { seed: 16, numRuns: 2000 },
  )
})
