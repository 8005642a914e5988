// Runs the minimal check of each case in cases/documents.json. The unit tests assert whole values.

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { SHARED } from '../../../harness/corpus/samples'
import * as core from '../../../src/index'
import * as markdown from '../../../src/markdown/index'
import * as qa from '../../../src/qa/index'
import * as tokens from '../../../src/tokens/index'

const AsyncFunction = (async () => {}).constructor
const api = { ...core, ...markdown, ...tokens, ...qa }
const cases = JSON.parse(readFileSync(join(SHARED, 'cases/documents.json'), 'utf8'))

test.each(cases)('$group: $id', async ({ call, input, mustContain, mustNotContain }) => {
  const runCase = new AsyncFunction('input', ...Object.keys(api), `return ${call}`)
  const result = await runCase(input, ...Object.values(api))
  expect(mustContain.filter((text) => !result.includes(text))).toEqual([])
  expect(mustNotContain.filter((text) => result.includes(text))).toEqual([])
})
