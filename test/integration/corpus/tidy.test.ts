// Verifies the tidy audit, then uses it to check that `tidy` loses no content on the corpus.

import { describe, expect, test } from 'vitest'
import { groupByFamily, readSamples } from '../../../harness/corpus/samples'
import { compress, parse, tidy } from '../../../src/index'
import { findTidyViolations } from '../../support/tidy-invariants'

describe('the tidy audit', () => {
  const before = parse('Item||2030|<|2031|<\n---\nFuel||$|40|$|55\nRope||(7|)|9|%')
  const formatFaults = (text) => findTidyViolations(before, parse(text)).join('\n')

  test('accepts a lossless result', () => {
    expect(formatFaults('Item|2030|2031\n---\nFuel|$40|$55\nRope|(7)|9%')).toBe('')
  })

  test('allows a label to change columns only if it gains an indent', () => {
    const spaced = parse('Item||Sum\n---\nCosts||9\n|Fuel|4')
    expect(findTidyViolations(spaced, parse('Item|Sum\n---\nCosts|9\n  Fuel|4'))).toEqual([])
    expect(findTidyViolations(spaced, parse('Item|Sum\n---\nCosts|9\nFuel|4'))).not.toEqual([])
  })

  test.each([
    ['a lost sign', 'Item|2030|2031\n---\nFuel|40|$55\nRope|(7)|9%', 'lost character: $'],
    ['a sign in another row', 'Item|2030|2031\n---\nFuel|$40%|$55\nRope|(7)|9', 'new or out of order'],
    [
      'values under other headings',
      'Item|2030|2031|\n---\nFuel||$40|$55\nRope|(7)|9%|',
      'value "40" under ["2030"]',
    ],
    [
      'a value beside another label',
      'Item|2030|2031\n---\nFuel|(7)|$55\nRope|$40|9%',
      'lost cell: value "7"',
    ],
    ['concatenated values', 'Item|2030|2031\n---\nFuel|$40$55|\nRope|(7)|9%', 'gained cell: value "4055"'],
    ['swapped rows', 'Item|2030|2031\n---\nRope|(7)|9%\nFuel|$40|$55', 'out of order'],
    ['a header that became body', 'Item|2030|2031\nFuel|$40|$55\nRope|(7)|9%', 'lost cell: heading'],
  ])('detects %s', (_, after, message) => expect(formatFaults(after)).toContain(message))
})

describe.each([...groupByFamily(readSamples('tables', 'derived'))])('tidy on %s', (_, samples) => {
  const tables = samples.map(({ id, text }) => ({ id, table: compress(text) }))

  test('keeps every character, and every value with its headings and labels', () => {
    const faults = tables.flatMap(({ id, table }) =>
      findTidyViolations(table, tidy(table)).map((fault) => `${id}: ${fault}`),
    )
    expect(faults).toEqual([])
  })

  test('is idempotent', () => {
    for (const { id, table } of tables) expect(tidy(tidy(table)), id).toEqual(tidy(table))
  })
})
