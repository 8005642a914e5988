// Asserts the minimum accuracy of header inference and of continuation tests on the corpus.

import { expect, test } from 'vitest'
import { runContinuationTrials } from '../../../harness/headers/continuations'
import { GROUPS, inferCorpusHeaders, isExact } from '../../../harness/headers/score'

const results = inferCorpusHeaders()

test.each([
  ['Marked header, markup removed', 0.95],
  ['… HiTab', 0.92],
  ['Unmarked header', 0.92],
  ['No header', 0.85],
  ['… with two or more rows of text', 0.85],
])('%s: the header row count has an accuracy of at least %f', (name, minAccuracy) => {
  const group = results.filter(GROUPS[name])
  expect(group.length).toBeGreaterThanOrEqual(60)
  expect(group.filter(isExact).length / group.length).toBeGreaterThanOrEqual(minAccuracy)
})

test('most cut tables are rejoined, and no table with its own header is joined to another', () => {
  const { inferred, otherTable } = runContinuationTrials()
  expect(inferred.filter(({ isJoined }) => isJoined).length / inferred.length).toBeGreaterThan(0.85)
  expect(otherTable.length).toBeGreaterThan(500)
  expect(otherTable.filter(({ isJoined }) => isJoined)).toEqual([])
})
