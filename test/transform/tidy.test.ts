import { describe, expect, test } from 'vitest'
import { stringify, tidy } from '../../src/index'

describe('tidy', () => {
  test.each([
    ['empty rows and columns', 'a||b\n---\n|\n1||2', 'a|b\n---\n1|2'],
    ['redundant spans', 'a|<|b|<\n---\n1|<|2|<\n^|^|^|^', 'a|b\n---\n1|2'],
    [
      'signs',
      '|2024|<|<\n---\nSales|$|(12|)\nTax|3|<|\nRate||4|%',
      '|2024\n---\nSales|$(12)\nTax|3\nRate|4%',
    ],
    ['a currency sign after its number', 'a|5|€|7|€', 'a|5€|7€'],
    ['spacer indentation', 'Item||2024\n---\nCosts||\n|Fuel|4', 'Item|2024\n---\nCosts\n  Fuel|4'],
    ['spacer indentation by spans', 'Costs|<|<|9\n|Fuel|<|4\n||Oil|1', 'Costs|9\n  Fuel|4\n    Oil|1'],
    ['stacked tables', 'a|b\n---\nx|1\n|\n|\nc|d\ny|2', 'a|b\n---\nx|1\n|\nc|d\ny|2'],
    ['stacked tables of text', 'a|b\n---\nx|y\n|\n|\nc|d\nv|w', 'a|b\n---\nx|y\n|\nc|d\nv|w'],
    ['spacer rows between items', 'a|b\n---\nx|y\n|\nc|d\n|\nv|w', 'a|b\n---\nx|y\nc|d\nv|w'],
    ['parentheses next to a numeric column', 'a|(|5)\nb|1|3', 'a||(5)\nb|1|3'],
    ['spacer rows between sections', 'a|b\n---\nx|1\n|\nCosts\ny|2', 'a|b\n---\nx|1\nCosts\ny|2'],
    ['nested tables', '[table 1]\n[table 1]:\na||b', '[table 1]\n[table 1]:\na|b'],
  ])('normalizes %s', (_, input, expected) => {
    expect(stringify(tidy(input))).toBe(expected)
  })

  test.each([
    ['an empty column with a header', 'a|b\n---\n1'],
    ['a sign that is a header', '2024|%\n---\n12|3'],
    ['a sign that is a header in the body', 'a|2024|%\nb|12|3'],
    ['a sign under its own header', 'Amount|Unit\n---\n12|%'],
    ['a sign whose own number is missing', 'a|5||%\nb|6|7%'],
    ['two values', 'a|1|2'],
    ['a value in the row below its label', 'Total\n|5'],
    ['overlapping cells', '1|{2x1}2||3\n{1x2}4|^||5'],
  ])('preserves %s', (_, text) => {
    expect(stringify(tidy(text))).toBe(text)
  })
})
