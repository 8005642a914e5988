import { expect, test } from 'vitest'
import { flatten } from '../../src/index'

const table = 'Site|Rain|<\n^|Mean|Peak\n---\nCape|3|<\n^|4|5\n===\nAll|7'

test('repeats merged cells in each slot and returns the header paths', () => {
  expect(flatten(table)).toEqual({
    columns: [['Site'], ['Rain', 'Mean'], ['Rain', 'Peak']],
    rows: [
      ['Cape', '3', '3'],
      ['Cape', '4', '5'],
      ['All', '7', ''],
    ],
  })
  expect(flatten('a|<*49\nb|c|~').rows).toEqual([
    ['a', 'a'],
    ['b', 'c'],
  ])
})
