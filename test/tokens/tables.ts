// Fixtures for the token budget tests: small builders and fast-check arbitraries.

import * as fc from 'fast-check'
import { TablefoldError } from '../../src/index'

export const createArray = (count, createItem) =>
  Array.from({ length: count }, (_, index) => createItem(index))
export const createSentences = (count) =>
  createArray(count, (index) => `Buoy ${index} was sighted.`).join(' ')

export const createWellTable = (count) => ({
  caption: 'Well log',
  headers: [
    [
      { value: 'Well', rowspan: 2 },
      { value: 'Level', colspan: 2 },
    ],
    ['Spring', 'Autumn'],
  ],
  body: createArray(count, (index) => [`W${index}`, `${30 + index}`, `${50 + index}`]),
})

export function captureError(callback) {
  try {
    callback()
  } catch (error) {
    if (error instanceof TablefoldError) return error
    throw error
  }
  throw new Error('The call did not throw.')
}

/** A token count may be fractional, and may decrease when text is added. */
export const COUNTERS = {
  characters: (text) => text.length / 4,
  nonMonotonic: (text) => Math.ceil(text.length / 4) + ((text.length * 7) % 5),
  quadratic: (text) => Math.ceil(text.length / 5 + text.split('\n').length ** 2 / 20),
}

const specialText = fc.constantFrom(
  'a|b',
  '<',
  '^',
  '---',
  '<|endoftext|>',
  ' x ',
  'two\nlines',
  '👩‍🚀é',
  '强度。',
  '[table 1]',
)
const text = fc.oneof(
  { weight: 12, arbitrary: fc.constantFrom('', '7', '1,234.5', 'Tin', 'Costs:', 'Total') },
  { weight: 3, arbitrary: specialText },
  { weight: 1, arbitrary: fc.tuple(specialText, fc.nat(90)).map(([word, count]) => word.repeat(count)) },
  { weight: 1, arbitrary: fc.nat(40).map(createSentences) },
)
const span = fc.constantFrom(1, 1, 1, 1, 1, 2, 3, 7)

function createTableArbitrary(value, maxLength) {
  const cell = fc.record({ value, rowspan: span, colspan: span, indent: fc.constantFrom(0, 0, 0, 1, 2) })
  const createRowsArbitrary = (maxLength) =>
    fc.array(fc.array(cell, { maxLength }), { maxLength, size: 'max' })
  return fc.record({
    caption: text,
    headers: createRowsArbitrary(2),
    body: createRowsArbitrary(2 * maxLength),
    footer: createRowsArbitrary(1),
  })
}

const markedValue = fc.tuple(text, text).map(([before, inner]) => [before, { del: [inner, { sup: '2' }] }])
const nestedValue = fc
  .tuple(text, createTableArbitrary(text, 3), text)
  .map(([before, table, after]) => [before, { table }, after])

/** Ragged rows, overlaps, marks, nested tables and long cells. */
export const tableArbitrary = createTableArbitrary(
  fc.oneof(
    { weight: 30, arbitrary: text },
    { weight: 2, arbitrary: markedValue },
    { weight: 1, arbitrary: nestedValue },
  ),
  6,
)

/**
 * A rectangular table whose cells encode their position: `v3x5` is under `g2` and `c5`, in row `r3` of
 * section `b0`. A chunk can therefore be verified from its text alone.
 */
export const labelledTableArbitrary = fc
  .record({
    height: fc.integer({ min: 1, max: 30 }),
    groupCount: fc.integer({ min: 1, max: 12 }),
    sectionSize: fc.integer({ min: 2, max: 9 }),
  })
  .map(({ height, groupCount, sectionSize }) => ({
    height,
    width: 2 * groupCount,
    sectionSize,
    table: {
      headers: [
        [
          { value: 'Name', rowspan: 2 },
          ...createArray(groupCount, (index) => ({ value: `g${index}`, colspan: 2 })),
        ],
        createArray(2 * groupCount, (x) => `c${x}`),
      ],
      body: createArray(height, (y) => [
        ...(y % sectionSize === 0 ? [[{ value: `b${y / sectionSize}`, colspan: 2 * groupCount + 1 }]] : []),
        [`r${y}`, ...createArray(2 * groupCount, (x) => `v${y}x${x}`)],
      ]).flat(),
    },
  }))
