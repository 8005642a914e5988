import { describe, expect, test } from 'vitest'
import {
  cellText,
  compress,
  flatten,
  legend,
  parse,
  restore,
  shrink,
  stringify,
  TablefoldError,
  tidy,
} from '../../src/index'
import { countTokens } from '../../src/tokens/index'
import { buildTableHtml, matchError } from '../support/build'

describe('invalid arguments', () => {
  test.each([
    [() => compress(Buffer.from(buildTableHtml('a'))), /must be a string, not bytes \(decode them first/],
    [() => compress(buildTableHtml('a'), { link: true }), /Unknown option "link". The options are: links,/],
    [
      () => compress(buildTableHtml('a'), { headerRows: -1 }),
      /"headerRows" must be an integer, 0 or more, not -1/,
    ],
    [() => stringify('a', { format: 'md' }), /one of 'grid'/],
    [() => stringify([compress(buildTableHtml('a'))]), /one table at a time/],
    [() => shrink(Promise.resolve('')), /await it first/],
    [() => parse('a', { limits: { cell: 1 } }), /Unknown limit "cell"/],
  ])('%s', (callFunction, message) => {
    expect(callFunction).toThrow(matchError('INVALID_ARGUMENT', message))
    expect(callFunction).toThrow(TablefoldError)
  })
})

describe('limits', () => {
  const nestedTable = { body: [[{ value: [{ table: { body: [['a']] } }] }]] }
  test.each([
    ['inputLength', 10, (limits) => compress(buildTableHtml('a'), { limits })],
    ['cells', 5, (limits) => compress(buildTableHtml('a</td>|b</td>|c</td>|d</td>'), { limits })],
    ['cells', 5, (limits) => parse('a|b|c\nd', { limits })],
    ['cells', 2, (limits) => restore({ body: [['a', 'b']] }, { limits })],
    ['slots', 3, (limits) => flatten({ body: [['a', 'b'], ['c']] }, { limits })],
    ['depth', 6, (limits) => compress(buildTableHtml('<i><i><i>a'), { limits })],
    ['depth', 6, (limits) => compress(buildTableHtml('<b><p></b><i><i><i>a'), { limits })],
    ['depth', 6, (limits) => restore(nestedTable, { limits })],
    ['depth', 6, (limits) => parse('^{^{^{a}}}', { limits })],
    ['repairLength', 30, (limits) => compress(buildTableHtml('<b><p></b>and some more text'), { limits })],
    ['outputLength', 20, (limits) => restore('a|b', { limits })],
    ['outputLength', 9, (limits) => stringify('abcde|<\n1|2', { format: 'csv', limits })],
  ])('enforces %s of %i', (name, value, callFunction) => {
    expect(() => callFunction({ [name]: value })).toThrow(
      matchError('LIMIT_EXCEEDED', `raise limits.${name}`),
    )
    expect(() => callFunction({ [name]: value })).toThrow(
      expect.objectContaining({ option: `limits.${name}` }),
    )
    expect(callFunction({ [name]: 1000 })).toBeDefined()
  })

  test('large spans do not count toward the slot limit', () => {
    const table = compress(`<table><tr>${'<td colspan=1000 rowspan=65534>a'.repeat(2000)}<tr></table>`, {
      headerRows: 0,
    })
    expect(table.metadata).toEqual({ total_rows: 2, total_cols: 2_000_000, header_row_count: 0 })
    expect(parse(stringify(table))).toEqual(table)
  })

  test('rejects a table that contains itself', () => {
    const table = { body: [] }
    table.body.push([{ value: [{ table }] }])
    expect(() => stringify(table)).toThrow(matchError('LIMIT_EXCEEDED', /depth/))
  })
})

describe('table arguments', () => {
  const createTable = () => parse('a||b\n---\n$|1^2|<')
  const collectObjects = (value) =>
    typeof value === 'object' && value !== null
      ? [value, ...Object.values(value).flatMap(collectObjects)]
      : []

  test.each([
    ['tidy', tidy],
    ['flatten', flatten],
    ['stringify', stringify],
    ['restore', restore],
    ['restore with original', (table) => restore(table, { original: restore('a||b\n---\n$|3|<') })],
    ['cellText', (table) => table.body[0].map(cellText)],
  ])('%s neither mutates the table nor returns a part of it', (_, callFunction) => {
    const table = createTable()
    const inputObjects = new Set(collectObjects(table))
    const resultObjects = collectObjects(callFunction(table))
    expect(table).toEqual(createTable())
    expect(resultObjects.filter((object) => inputObjects.has(object))).toEqual([])
  })
})

test('the legend is one short sentence', () => {
  expect(countTokens(legend)).toBeLessThanOrEqual(50)
  expect(legend.split('. ')).toHaveLength(1)
})
