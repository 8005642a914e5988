import { expect, test } from 'vitest'
import { analyzeRows } from '../../src/analysis/sections'
import { classifyTotalLabel } from '../../src/analysis/totals'
import { parseTableText } from '../../src/formats/index'
import { DEFAULT_LIMITS } from '../../src/util/limits'

test.each([
  ['Sum', 'total'],
  ['Gesamt:', 'total'],
  ['累计', 'total'],
  ['Mean', 'statistic'],
  ['Total assets', 'qualifiedTotal'],
  ['流动资产合计', 'qualifiedTotal'],
  ['Net sales', 'possibleTotal'],
  ['Summer', undefined],
])('classifies the label %s as %s', (label, kind) => {
  expect(classifyTotalLabel(label)).toBe(kind)
})

test.each([
  ['Total', []],
  ['Sum', []],
  ['Gesamt', []],
  ['累计', []],
  ['Mean', [1]],
])('after the row "%s", the next row has the label rows %j', (label, expected) => {
  const grid = parseTableText(`Item|Cost\n---\nFuel:|\nOil|1\nGas|2\n${label}|3\nRent|4`, DEFAULT_LIMITS)
  expect(analyzeRows(grid).labelRows.at(-1)).toEqual(expected)
})
