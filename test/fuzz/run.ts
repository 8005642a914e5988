// npm run fuzz -- [SECONDS] [TARGET...]. FUZZ_TIMEOUT sets the timeout of one input, in seconds.
// Runs the targets of targets.ts on random inputs for half of the time, and then under jsfuzz, a coverage-guided
// fuzzer, whose corpus persists in .cache/fuzz. Without instrumentation, far more inputs run per second.

import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { createInterface } from 'node:readline'
import { build } from 'esbuild'
import { targets } from './targets'

const fuzzDirectory = import.meta.dirname
const workingDirectory = resolve(fuzzDirectory, '../../.cache/fuzz')
const [seconds = '60', ...selectedTargets] = process.argv.slice(2)

if (!existsSync(join(fuzzDirectory, 'node_modules')))
  execFileSync('npm', ['ci'], { cwd: fuzzDirectory, stdio: 'inherit' })
// jsfuzz instruments each .js file that it loads, with a parser that supports only older syntax. Dependencies are
// external to the bundle, so that only tablefold's coverage guides the fuzzer.
await build({
  entryPoints: [join(fuzzDirectory, 'worker.ts')],
  outfile: join(workingDirectory, 'worker.js'),
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'es2018',
  supported: { 'regexp-unicode-property-escapes': true },
  // BigInt literals become calls, which is correct but causes a warning.
  logOverride: { bigint: 'silent' },
  plugins: [
    {
      name: 'libraries',
      setup: (bundle) =>
        bundle.onResolve({ filter: /^[@a-z][^:]*$/ }, async ({ path }) => {
          const outfile = join(workingDirectory, `${path.replaceAll('/', '-')}.cjs`)
          const banner = { js: '/* istanbul ignore file */' }
          await build({ entryPoints: [path], outfile, banner, bundle: true, format: 'cjs', platform: 'node' })
          return { path: outfile, external: true }
        }),
    },
  ],
})
writeFileSync(join(workingDirectory, 'package.json'), '{ "type": "commonjs" }')

const targetNames = selectedTargets.length > 0 ? selectedTargets : Object.keys(targets)
const environment = { ...process.env, FUZZ_TARGETS: targetNames.join() }
const phaseMs = (Number(seconds) * 1000) / 2
const timeout = process.env.FUZZ_TIMEOUT ?? '30'
const randomRun = spawnSync(process.execPath, ['-e', `require('./worker.js').fuzzRandomly(${phaseMs})`], {
  cwd: workingDirectory,
  env: environment,
  stdio: 'inherit',
  timeout: phaseMs + Number(timeout) * 1000,
})
if (randomRun.status !== 0) process.exitCode = 1
if (randomRun.signal) console.log(`The random phase ended with ${randomRun.signal}`)

const corpusDirectory = join(workingDirectory, selectedTargets.join('-') || 'all')
mkdirSync(corpusDirectory, { recursive: true })
const fuzzer = spawn(
  join(fuzzDirectory, 'node_modules/.bin/jsfuzz'),
  ['worker.js', corpusDirectory, '--versifier', 'false', '--timeout', timeout],
  {
    cwd: workingDirectory,
    env: environment,
    stdio: ['ignore', 'pipe', 'inherit'],
    detached: true,
  },
)
const stopFuzzer = () => process.kill(-fuzzer.pid, 'SIGTERM')
const timer = setTimeout(stopFuzzer, phaseMs)
process.once('SIGINT', stopFuzzer).once('SIGTERM', stopFuzzer)

let progress = ''
let failureCount = 0
createInterface(fuzzer.stdout).on('line', (line) => {
  if (line.startsWith('#')) progress = line
  else console.log(line)
  if (line.startsWith('Failure')) failureCount++
})
const [, signal] = await once(fuzzer, 'close')
clearTimeout(timer)
console.log(`${signal ? `${failureCount} failures` : 'The fuzzer stopped early'} after ${progress}`)
if (!signal || failureCount > 0 || !/^#[1-9]/.test(progress)) process.exitCode = 1
