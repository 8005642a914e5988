import { describe, expect, test } from 'vitest'
import { applyRules, checkRules, schemaHash } from '../../src/adapt/index'
import { SALES, SALES_RULES } from './samples'

const normalizeColumn = (texts, rules, options) =>
  applyRules(
    { headers: [['id', 'x']], body: texts.map((text, y) => [`r${y}`, text]) },
    rules,
    options,
  ).rows.map((row) => row[1])

describe('schemaHash', () => {
  const january = 'Caption: January\nRegion|Sales\n---\nEast|12\nWest|7'
  test('ignores the caption, the values, the number of rows and an outlier cell', () => {
    expect(schemaHash('Caption: May\nRegion|Sales\n---\nNorth|$1,300\nEast|—\nWest|5\nSouth|late')).toBe(
      schemaHash(january),
    )
  })
  test.each([
    'Region|Cost\n---\nEast|12',
    'Sales|Region\n---\n12|East',
    'Region|Sales\n---\nEast|high',
    'Region|Sales\n^|Net\n---\nEast|1',
  ])('differs for %j', (otherTable) => expect(schemaHash(otherTable)).not.toBe(schemaHash(january)))
  test('is a stable FNV-1a hash of the header paths and kinds', () => {
    expect(schemaHash(january)).toBe('ddef61dad7951469')
  })
})

describe('applyRules', () => {
  test('returns the rectangle with cell origins, and does not fill blank cells', () => {
    const { columns, rows, origins } = applyRules(Object.freeze(SALES), SALES_RULES)
    expect([columns, ...rows]).toEqual([
      ['region', 'product', 'sales 2023', 'sales 2024', '占比'],
      ['East China', 'phone', '2350000', '5000000', '40'],
      ['East China', 'computer', '1800000', '3105000', '25'],
      ['North China', 'phone', 'N/A', '4200000', '35'],
    ])
    expect(origins[1].slice(0, 2)).toEqual([
      { row: 2, column: 0 },
      { row: 3, column: 1 },
    ])
  })

  test('an absent slot is N/A and has no origin', () => {
    expect(applyRules({ headers: [['a', 'a']], body: [['x']] })).toMatchObject({
      columns: ['a', 'a (2)'],
      rows: [['x', 'N/A']],
      origins: [[{ row: 1, column: 0 }, null]],
    })
  })

  test('normalizes numbers and keeps distinguishing units and digits', () => {
    expect(normalizeColumn(['$1,200', '(300)', '12%', '1.10', '1e-7', '007'])).toEqual([
      '1200',
      '-300',
      '12%',
      '1.10',
      '0.0000001',
      '007',
    ])
    expect(normalizeColumn(['$1,234', '$2,345', '$1,23']).slice(0, 2)).toEqual(['1234', '2345'])
    expect(normalizeColumn(['$5', '€5'])).toEqual(['5 $', '5 €'])
    expect(normalizeColumn(['1.234,5', '2.000', '03.04.2005'])).toEqual(['1234.5', '2000', '03.04.2005'])
    expect(normalizeColumn(['7,5', '1.250'], { numbers: { x: 'de-DE' } })).toEqual(['7.5', '1250'])
    expect(normalizeColumn(['(1)'], { numbers: { x: 'text' } })).toEqual(['(1)'])
  })

  test('sections become columns', () => {
    const table = 'Item|Amount\n---\nAssets|\n  Cash|5\nDebts|\n  Cash|7'
    const { columns, rows, origins } = applyRules(table, {}, { sections: true })
    expect([columns, ...rows]).toEqual([
      ['section', 'Item', 'Amount'],
      ['Assets', 'Cash', '5'],
      ['Debts', 'Cash', '7'],
    ])
    expect(origins[1][0]).toEqual({ row: 3, column: 0 })
  })

  test('keeps a summary row that the question references or an intent override keeps', () => {
    const rules = {
      ...SALES_RULES,
      intents: { share: { summaryRows: { 合计: 'keep' }, columns: { 占比: 'share' } } },
    }
    const summarizeResult = (question) => {
      const { rows, columns, intent } = applyRules(SALES, rules, { question })
      return [intent, rows.length, columns[4]]
    }
    expect(['哪个地区合计最高？', '合计是多少？', '华北的比例？', '何时？'].map(summarizeResult)).toEqual([
      ['ranking', 3, '占比'],
      ['amount', 4, '占比'],
      ['share', 4, 'share'],
      ['time', 3, '占比'],
    ])
  })

  test.each([
    ['Who sold most?', 'Who sold most?'],
    ['Sales in york last year?', 'Sales in Jorvik 2024?'],
    ['New York and Yorkshire last month', 'New York and Yorkshire 2024-12'],
    ['What was the last year in the list?', 'What was the last year in the list?'],
    ['Next year for York', 'Next year for Jorvik'],
    ['去年和目前年产量', '2024年和目前年产量'],
    ['上年如何', '2024如何'],
    ['a.c or abc', 'Jorvik or abc'],
  ])('rewrites %j as %j', (question, expectedQuestion) => {
    const rules = { values: { City: { York: 'Jorvik' } }, phrases: { 'a.c': 'Jorvik', 上年: 'last year' } }
    const table = 'City|Next year\n---\nYork|1\nNew York|2'
    expect(applyRules(table, rules, { question, now: '2025-01-31' }).question).toBe(expectedQuestion)
  })

  test('any text can be a key', () => {
    const rules = JSON.parse('{"columns":{"constructor":"team"},"values":{"__proto__":{"x":"y"}}}')
    const applied = applyRules({ headers: [['constructor', '__proto__']], body: [['toString', 'x']] }, rules)
    expect([applied.columns, ...applied.rows]).toEqual([
      ['team', '__proto__'],
      ['toString', 'y'],
    ])
    expect(JSON.stringify(applied.rules)).toContain('"__proto__":{"x":"y"}')
    expect({}.x).toBeUndefined()
  })

  test('skips a rule that is invalid for the table, and rejects malformed rules', () => {
    const { columns, problems } = applyRules(SALES, { columns: { 地区: '产品', 利润: 'profit' } })
    expect([columns[0], problems.map(({ code }) => code)]).toEqual(['地区', ['FUSES']])
    expect(() => applyRules(SALES, { version: 2 })).toThrow(/version 1 only/)
  })
})

describe('checkRules', () => {
  const table = `Region|Sales 2023 (thousands)|Cost|Grade|第一季度(万元)
---
North|1,250|1.500|≥350|1
South|980|2.750|top 3|2
Total|2,230|4.250|none|3`
  const questions = ['Who is the top 3 seller in the North?']

  test('accepts valid rules', () => {
    const rules = {
      version: 1,
      columns: { 'Sales 2023 (thousands)': 'sales', '第一季度(万元)': 'Q1 (ten thousand yuan)' },
      values: { Region: { North: 'northern' }, Grade: { 'top 3': 'best three' } },
      phrases: { seller: 'region' },
      summaryRows: { Total: 'omit' },
      numbers: { Cost: 'en-GB' },
    }
    expect(checkRules(table, rules, { questions })).toEqual({ ok: true, rules, problems: [] })
  })

  test.each([
    ['UNKNOWN_WORD', { columns: { Profit: 'gain' } }],
    ['UNKNOWN_WORD', { values: { Region: { West: 'western' } } }],
    ['UNKNOWN_WORD', { values: { Area: { North: 'northern' } } }],
    ['UNKNOWN_WORD', { phrases: { '.*': 'sales' } }],
    ['UNKNOWN_WORD', { summaryRows: { Sum: 'omit' } }],
    ['UNKNOWN_WORD', { intents: { time: { numbers: { Price: 'de' } } } }],
    ['FUSES', { columns: { Cost: 'money', Grade: 'Money' } }],
    ['FUSES', { columns: { Cost: 'region' } }],
    ['FUSES', { values: { Region: { North: 'inland', South: 'inland' } } }],
    ['FUSES', { values: { Region: { North: 'South', South: 'North' } } }],
    ['FUSES', { phrases: { North: 'South' } }],
    ['CHANGES_NUMBER', { values: { Cost: { '1.500': '1500' } } }],
    ['CHANGES_NUMBER', { values: { Grade: { '≥350': '350' } } }],
    ['CHANGES_NUMBER', { values: { Grade: { '≥350': 'about 350' } } }],
    ['CHANGES_NUMBER', { values: { Grade: { none: '0' } } }],
    ['CHANGES_NUMBER', { columns: { 'Sales 2023 (thousands)': 'sales 2024' } }],
    ['CHANGES_NUMBER', { columns: { 'Sales 2023 (thousands)': 'sales in millions' } }],
    ['CHANGES_NUMBER', { columns: { '第一季度(万元)': 'Q1 (thousand yuan)' } }],
    ['CHANGES_NUMBER', { phrases: { 'top 3': 'highest' } }],
    ['CHANGES_NUMBER', { numbers: { Cost: 'de-DE' } }],
    ['NO_ROWS_LEFT', { summaryRows: { North: 'omit', South: 'omit', Total: 'omit' } }],
    ['MALFORMED', { numbers: { Cost: '#,##0' } }],
    ['MALFORMED', { columns: { Cost: { pattern: '^C' } } }],
    ['MALFORMED', { columns: ['Cost'] }],
    ['MALFORMED', { script: 'run()' }],
    ['MALFORMED', []],
  ])('%s: %j', (code, rules) => {
    const result = checkRules(table, rules, questions)
    expect(result).toMatchObject({ ok: false })
    expect(result.rules).toEqual({ version: 1 })
    for (const problem of result.problems)
      expect(problem).toMatchObject({ code, reason: expect.stringMatching(/\w+ \w+/) })
  })

  test('does not count a section label as a remaining data row', () => {
    const { problems } = checkRules('Item|Amount\n---\nAssets|\n  Total|5\n|', {
      summaryRows: { Total: 'omit' },
    })
    expect(problems).toMatchObject([{ code: 'NO_ROWS_LEFT' }])
  })

  test('rejects only the override if it collides with a general rule', () => {
    const rules = { columns: { Cost: 'money' }, intents: { amount: { columns: { Grade: 'money' } } } }
    expect(checkRules(table, rules).rules).toEqual({ version: 1, columns: { Cost: 'money' } })
  })
})
