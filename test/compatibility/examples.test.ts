// A program that follows the 0.1.0 manual must keep working. examples-0.1.0.md is never regenerated.

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { extractExamples, runExample } from './run-example'

const PAGE = 'examples-0.1.0.md'
const examples = extractExamples(PAGE, readFileSync(join(import.meta.dirname, PAGE), 'utf8'))

/** The 0.1.0 manual defines a score only as the order of the hits of one search. */
const removeScores = (output) => output.replace(/(?<=score: )[\d.]+/g, '')

test('finds every example of the 0.1.0 manual', () => {
  expect(examples).toHaveLength(18)
})

test.each(examples)('$name prints the same as in 0.1.0', async ({ name, code, expectedOutput }) => {
  expect(removeScores(await runExample(name, code))).toBe(removeScores(expectedOutput))
})
