// Runs one pathological case in a separate process, and prints the result as JSON.

import { importEntryPoint } from '../lib/build'
import { readClock } from '../lib/clock'
import { PATHOLOGICAL_CASES } from './cases'

export interface CaseResult {
  result: string
  seconds: number
}

const core = await importEntryPoint<typeof import('../../src/index')>('index')
const { entryPoint, createInput, checkResult } = PATHOLOGICAL_CASES[process.argv[2]!]!
if (entryPoint) await importEntryPoint(entryPoint)
// Decode from bytes, as when reading a file, so that V8 holds a flat string and not a rope.
const text = Buffer.from(createInput()).toString()
const clock = process.argv.includes('--cpu') ? 'cpu' : 'wall'
const startTime = readClock(clock)
let result: string
try {
  result = (await checkResult(core, text)) ? 'correct result' : 'INCORRECT RESULT'
} catch (error) {
  if (!(error instanceof core.TablefoldError)) throw error
  result = `\`${/limits\.\w+/.exec(error.message)?.[0] ?? error.code}\``
}
console.log(JSON.stringify({ result, seconds: (readClock(clock) - startTime) / 1000 } satisfies CaseResult))
