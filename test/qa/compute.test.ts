import { expect, test } from 'vitest'
import { resolveGrid } from '../../src/formats/index'
import { computeAggregate } from '../../src/qa/compute'
import { DEFAULT_LIMITS } from '../../src/util/limits'

/** Runs an aggregation request on `rows`, which are separated by `;`. */
const runAggregate = (rows, request = {}, header = 'Item|Sum', locale = undefined) =>
  computeAggregate(
    resolveGrid(`${header}\n---\n${rows.replaceAll(';', '\n')}`, DEFAULT_LIMITS),
    { compute: 'sum', column: 'Sum', ...request },
    locale,
  )

test.each([
  ['sum', 1234.3],
  ['mean', 308.575],
  ['min', -6],
  ['max', 1240],
  ['count', 4],
])('computes the %s without notes', (operation, value) => {
  expect(runAggregate('a|0.1;b|0.2;c|1,240;d|(6)', { compute: operation })).toEqual({
    value,
    count: 4,
    notes: [],
  })
})

test.each([
  ['a total', 'a|5;b|7;Total|12', 12, /totals.*"Total"/],
  ['a total in the first row', '合计|12;甲|5;乙|7', 12, /totals.*"合计"/],
  ['a total that differs from the sum', 'a|5;b|7;Total:|13', 12, /totals.*"Total:"/],
  ['an average', 'a|5;b|7;Average|6', 12, /totals.*"Average"/],
  ['a footer', 'a|5;b|7;===;World|99', 12, /footers.*"World"/],
  [
    'subtotals',
    'a|5;b|7;Total east|12;c|1;d|3;Total west|4;Total sales|16',
    16,
    /"Total east", "Total west", "Total sales"/,
  ],
  ['a total labelled "all"', 'All ages|12;young|5;old|7', 12, /totals.*"All ages"/],
  [
    'a name with "total" in it',
    'Alien|5;Total Recall|9;Jaws|2',
    16,
    /Included, but may be totals.*"Total Recall"/,
  ],
  [
    'a total without a keyword',
    'Canada|1000;East|301;West|700',
    2001,
    /Included, but may be totals.*"Canada"/,
  ],
  [
    'subtotals without a keyword',
    'East|300;a|100;b|200;West|900;c|450;d|450',
    2400,
    /may be totals.*"East", "West"/,
  ],
  ['small subtotals', 'East|12;a|5;b|7;West|20;c|9;d|11', 64, /may be totals.*"East", "West"/],
  ['a numeric section label', '2019|<;a|5;b|7', 12, /headings: "2019"/],
  ['an indented breakdown', 'Food|9;  Rice|2;Fuel|4', 15, /different headings.*"Food"/],
  ['sections', 'Old|<;a|5;New|<;a|7', 12, /different headings.*"Old", "New"/],
  ['a rate among amounts', 'Sales|50;Margin|7', 57, /rates.*"Margin"/],
  ['a merged value', 'a|5;b|^;c|7', 12, /taken once.*"a"/],
  ['empty cells', 'a|5;b|—;c|;d|7', 12, /empty.*"b", "c"/],
  ['a currency on one row', 'a|$5;b|7', 12, /taken to be in \$/],
  ['a scale word on one row', 'a|1.5 million;b|700', 1_500_700, /scale word.*"1.5 million"/],
])('adds a note for %s', (_, rows, value, note) => {
  const result = runAggregate(rows)
  expect(result.value).toBe(value)
  expect(result.notes.join('\n')).toMatch(note)
})

test.each([
  ['two currencies', 'a|$5;b|€7', {}, /different units: "\$", "€"/],
  ['two units of mass', 'a|5 kg;b|7 g', {}, /different units/],
  ['a percentage among amounts', 'a|5;b|7%', {}, /different units: "%", "none"/],
  ['text', 'a|5;b|≥350;c|10–12', {}, /not numbers: "≥350", "10–12"/],
  ['an exponent', 'a|5;b|10^{3}', {}, /not numbers/],
  ['two decimal separators', 'a|1.25;b|1,5', {}, /different conventions: "1.25", "1,5"/],
  ['no value', 'a|;b|n/a', {}, /no value/],
  ['a sum above 2^53', 'a|9007199254740991;b|2', {}, /too large/],
  ['an unknown column', 'a|5', { column: 'Cost' }, /The columns are: "Item", "Sum"/],
  ['an unknown cell', 'a|5', { where: { Item: ['a', 'z'] } }, /No cell of "Item" is "z". It has: "a"/],
  ['blanks that may be ditto marks', 'a|5;|6;b|7', { where: { Item: 'a' } }, /blank below/],
])('rejects %s', (_, rows, request, message) => {
  expect(() => runAggregate(rows, request)).toThrow(message)
})

test('rejects values with different units in a unit column', () => {
  expect(() => runAggregate('a|kg|5;b|t|7', {}, 'Item|Unit|Sum')).toThrow(/different units: "kg", "t"/)
  expect(runAggregate('a|kg|5;b|t|7;c|t|1', { where: { Unit: 't' } }, 'Item|Unit|Sum').value).toBe(8)
})

test('filters rows by merged labels and by numeric value', () => {
  const rows = 'East|2019|5;^|2020|7;West|2019|11;^|2020|?'
  expect(runAggregate(rows, { where: { Area: 'east' } }, 'Area|Year|Sum').value).toBe(12)
  expect(runAggregate(rows, { where: { Year: 2019 } }, 'Area|Year|Sum').value).toBe(16)
  expect(runAggregate(rows, { except: { Sum: '?' } }, 'Area|Year|Sum').value).toBe(23)
  expect(runAggregate(rows, { compute: 'count', column: 'Area' }, 'Area|Year|Sum').value).toBe(4)
  expect(runAggregate('a|5;b|7;Total|12', { where: { Item: 'Total' } }).value).toBe(12)
})

test('rejects an ambiguous column name', () => {
  const header = 'Item|2019|2020|Tax|Tax\n^|Sum|Sum|^|^'
  expect(() => runAggregate('a|1|2|3|4', {}, header)).toThrow(/"2019 \/ Sum #2", "2020 \/ Sum #3"/)
  expect(() => runAggregate('a|1|2|3|4', { column: 'Tax' }, header)).toThrow(/"Tax #4"/)
  const values = ['2020 > Sum', '2019', 'Tax #4', 'Tax (2)'].map(
    (column) => runAggregate('a|1|2|3|4', { column }, header).value,
  )
  expect(values).toEqual([2, 1, 3, 4])
})

test('skips a repeated header, returns the unit and applies the locale', () => {
  expect(runAggregate('a|5 kg;Item|Sum;b|7 kg')).toEqual({
    value: 12,
    unit: 'kg',
    count: 2,
    notes: ['Left out as headings: "Item".'],
  })
  expect(runAggregate('a|1.200;b|1,5', {}, undefined, 'de').value).toBe(1201.5)
})

test('adds notes for a near match and for a numeric header', () => {
  expect(runAggregate('East|5;East*|7;Eastwood|9', { where: { Item: 'East' } })).toMatchObject({
    value: 5,
    notes: ['Not taken to be "East": "East*".'],
  })
  expect(runAggregate('5 kg|1;5 t|2', { where: { Item: '5 kg' } }).value).toBe(1)
  expect(runAggregate('b|7;c|1', { column: '5' }, 'a|5').notes).toEqual([
    expect.stringContaining('may be a value: "5"'),
  ])
})
