// Runs the cases of docs/format.md. A port needs only the three JSON files and a runner like this one.

import { expect, test } from 'vitest'
import { compare, compress, parse, restore, stringify } from '../../../src/index'
import invalidCases from './invalid.json'
import lenientCases from './lenient.json'
import roundTripCases from './round-trip.json'

const omitMetadata = ({ metadata: _, ...table }) => table

test.each(roundTripCases)('round trip: $name', ({ html, options, table, grid }) => {
  expect(omitMetadata(compress(html, { ...options, headerRows: table.headers.length }))).toEqual(table)
  expect(stringify(table)).toBe(grid)
  expect(omitMetadata(parse(grid))).toEqual(table)
  expect(compare(html, restore(grid), options)).toEqual([])
})

test.each(lenientCases)('lenient parsing: $name', ({ text, table }) => {
  expect(omitMetadata(parse(text))).toEqual(table)
})

test.each(invalidCases)('invalid input: $name', ({ text, position }) => {
  expect(() => parse(text)).toThrow(
    expect.objectContaining({ code: 'INVALID_TABLE', ...(position && { position }) }),
  )
})
