// npm run bench:pathological -- [PATTERN] [--cpu] [--write]
// Each input must produce a correct result or a TablefoldError within `MAX_SECONDS`, with a 512 MB heap.

import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { build } from 'esbuild'
import { buildPackage } from '../lib/build'
import { describeMachine, publishResults } from '../lib/report'
import { PATHOLOGICAL_CASES } from './cases'
import type { CaseResult } from './run-case'

const MAX_SECONDS = 2
const {
  values: flags,
  positionals: [pattern],
} = parseArgs({ allowPositionals: true, options: { write: { type: 'boolean' }, cpu: { type: 'boolean' } } })
if (flags.write && pattern) throw new Error(`--write requires a full run, but got the pattern ${pattern}.`)

const outfile = join(buildPackage(), 'run-case.js')
const entryPoints = [join(import.meta.dirname, 'run-case.ts')]
await build({ entryPoints, outfile, bundle: true, packages: 'external', format: 'esm', platform: 'node' })

const names = Object.keys(PATHOLOGICAL_CASES).filter((name) => new RegExp(pattern ?? '').test(name))
const outcomes = names.map((name) => {
  const args = ['--max-old-space-size=512', outfile, name, ...(flags.cpu ? ['--cpu'] : [])]
  const { status, stdout } = spawnSync(process.execPath, args, { encoding: 'utf8', timeout: 20_000 })
  const { result, seconds }: CaseResult =
    status === 0 ? JSON.parse(stdout) : { result: 'CRASH OR TIMEOUT', seconds: Infinity }
  const passed = result !== 'INCORRECT RESULT' && seconds < MAX_SECONDS
  console.log(`${passed ? 'ok' : 'FAILED'} ${seconds.toFixed(2)} s, ${name}: ${result}`)
  return { name, result, seconds, passed }
})

const failedNames = outcomes.filter(({ passed }) => !passed).map(({ name }) => name)
const correctCount = outcomes.filter(({ result }) => result === 'correct result').length
const slowest = outcomes.toSorted((a, b) => b.seconds - a.seconds)[0]!
const summary = [
  `${correctCount} of ${names.length} inputs give a correct result.`,
  `The slowest takes ${slowest.seconds.toFixed(1)} s: ${slowest.name}.`,
  `Failures: ${failedNames.join('; ') || 'none'}.`,
  `${describeMachine()}.`,
]
publishResults('pathological', summary.join(' '), 'docs/limits.md')
if (failedNames.length > 0) process.exitCode = 1
