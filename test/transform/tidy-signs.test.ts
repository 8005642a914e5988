import { expect, test } from 'vitest'
import { stringify, tidy } from '../../src/index'

const tidyRows = (rows) => stringify(tidy(rows.replaceAll(';', '\n'))).replaceAll('\n', ';')

test.each([
  ['the number before it', 'Item|Price|<|Stock;---;Tea|5|€|12', 'Item|Price|Stock;---;Tea|5€|12'],
  ['the number after it', 'Item|Stock|Price|<;---;Tea|12|€|5', 'Item|Stock|Price;---;Tea|12|€5'],
])('joins a sign to %s, which is under the same header', (_, rows, expected) => {
  expect(tidyRows(rows)).toBe(expected)
})

test.each([
  ['between two numbers with no header', 'Tea|5|€|12;Rice|7|€|30'],
  ['after a year', 'a|2023|%;b|2024|%'],
  ['after a fiscal year', 'a|2023/24|%'],
  ['after a number with a leading zero', 'a|007|%'],
  ['after a row number', '101|%|45;102|%|47'],
  ['after a column of identifiers', 'Name|ID||Rate;---;a|101|%|45'],
  ['under the header of the next column', 'Item|Count|Share|<;---;a|12|%|45'],
])('does not join a sign %s', (_, rows) => {
  expect(tidyRows(rows)).toBe(rows)
})
