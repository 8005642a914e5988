import { expect, test } from 'vitest'
import { readSamples } from '../../../harness/corpus/samples'
import { classifyLabelledTables, countHeadings } from '../../../harness/layout/score'

test('classifies 97% of the labelled tables correctly, and no table of figures as layout', () => {
  const results = classifyLabelledTables()
  const errors = results.filter(({ isCorrect }) => !isCorrect)
  expect(errors.length / results.length).toBeLessThanOrEqual(0.03)
  expect(errors.filter(({ label }) => label === 'figures')).toEqual([])
})

test.each(readSamples('documents/web'))('shrink keeps every heading of $id', ({ text }) => {
  expect(countHeadings(text)).toMatchObject({ inDataTables: 0, lost: 0 })
})
