// `npm run bench:scale -- [NAME...] [--cpu] [--budget MS] [--write]` times every function and subcommand on
// small and large inputs. docs/benchmarks/speed.md describes the method and the names.

import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { checkArgument, createEnumValidator, createIntegerValidator } from '../../src/util/validation'
import { buildPackage, runInBuild } from '../lib/build'
import { formatDuration } from '../lib/clock'
import { computeMedian, describeMachine, publishResults, renderMarkdownTable } from '../lib/report'
import { COMMANDS, listLoadedPackages, measureCommand } from './commands'
import { FUNCTION_JOBS } from './functions'
import { benchmarkImports } from './imports'
import { INPUT_SHAPES, SMALL_SCALE } from './inputs'
import type { Measurement, MeasureRequest } from './measure'

const DOCS_PAGE = 'docs/benchmarks/speed.md'
/** Linear growth has the exponent 1. This allows twice the cost per unit, for the caches and the garbage collector. */
const MAX_GROWTH_EXPONENT = 1.15
/** The page lists only these jobs and shapes. */
const PUBLISHED_JOBS = [
  'compressAll',
  'shrink',
  'toMarkdown',
  'expand:original',
  'applyEdits',
  'chunkDocument',
  'queryTable',
  'TableIndex.search',
]
const PUBLISHED_SHAPES = ['typical', 'rows', 'prose', 'tables']

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    write: { type: 'boolean' },
    cpu: { type: 'boolean' },
    budget: { type: 'string', default: '100' },
  },
})
const clock = flags.cpu ? 'cpu' : 'wall'
const budgetMs = Number(flags.budget)
checkArgument('--budget', budgetMs, createIntegerValidator(1))

/** Maps each name accepted on the command line to its jobs. */
const JOBS_BY_NAME: Record<string, string[]> = {
  ...Object.fromEntries([...Object.keys(FUNCTION_JOBS), 'imports'].map((name) => [name, [name]])),
  ...Object.fromEntries(Object.entries(COMMANDS).map(([name, { args }]) => [`cli:${args[0]}`, [name]])),
  functions: Object.keys(FUNCTION_JOBS),
  cli: Object.keys(COMMANDS),
}
for (const name of positionals)
  checkArgument(
    'Each name',
    name,
    createEnumValidator(...Object.keys(JOBS_BY_NAME), ...Object.keys(INPUT_SHAPES)),
  )
if (flags.write && positionals.length > 0)
  throw new Error(`--write requires a full run without names, but got: ${positionals.join(', ')}.`)
const selectOrDefault = (selected: string[], defaults: string[]) => [
  ...new Set(selected.length > 0 ? selected : defaults),
]
const shapes = selectOrDefault(
  positionals.filter((name) => name in INPUT_SHAPES),
  Object.keys(INPUT_SHAPES),
)
const jobs = selectOrDefault(
  positionals.flatMap((name) => JOBS_BY_NAME[name] ?? []),
  Object.values(JOBS_BY_NAME).flat(),
)
const functions = jobs.filter((name) => name in FUNCTION_JOBS)
const commands = jobs.filter((name) => name in COMMANDS)
const names = [...functions, ...commands]

const buildDirectory = buildPackage()
const results: Record<string, Record<string, Measurement>> = {}
for (const shape of names.length > 0 ? shapes : []) {
  console.error(`Timing on ${INPUT_SHAPES[shape]!.name}.`)
  const request: MeasureRequest = { shape, names: functions, clock, budgetMs }
  results[shape] =
    functions.length > 0
      ? await runInBuild(buildDirectory, join(import.meta.dirname, 'measure.ts'), request)
      : {}
  for (const name of commands)
    results[shape]![name] = measureCommand(buildDirectory, name, shape, clock, budgetMs)
}

const renderTimes = (jobNames: string[], shapeNames: string[]) =>
  renderMarkdownTable(
    ['One call', ...shapeNames.map((shape) => INPUT_SHAPES[shape]!.name)],
    jobNames.map((name) => [
      `\`${name}\``,
      ...shapeNames.map((shape) => formatDuration(results[shape]![name]!.milliseconds)),
    ]),
  )
if (names.length > 0) console.log(`${renderTimes(names, shapes)}\n`)
if (flags.write)
  publishResults(
    'scale',
    `${describeMachine()}, ${clock} time.\n\n${renderTimes(PUBLISHED_JOBS, PUBLISHED_SHAPES)}`,
    DOCS_PAGE,
  )

const growths = names
  .flatMap((name) =>
    shapes.flatMap((shape) =>
      Object.entries({
        time: results[shape]![name]!.timeRatio,
        memory: results[shape]![name]!.memoryRatio,
      }).flatMap(([resource, ratio]) =>
        ratio === undefined
          ? []
          : {
              label: `\`${name}\`, ${resource} by ${shape}`,
              exponent: Math.log(ratio) / -Math.log(SMALL_SCALE),
            },
      ),
    ),
  )
  .sort((a, b) => b.exponent - a.exponent)
if (growths.length > 0) {
  const labels = growths.map(({ label, exponent }) => `${exponent.toFixed(2)} (${label})`)
  const exceededCount = growths.filter(({ exponent }) => exponent > MAX_GROWTH_EXPONENT).length
  console.log(labels.slice(0, exceededCount).join('\n'))
  const median = computeMedian(growths.map(({ exponent }) => exponent)).toFixed(2)
  publishResults(
    'scale-growth',
    `Of ${growths.length} exponents, the median is ${median} and ${exceededCount} exceed ${MAX_GROWTH_EXPONENT}. The highest: ${labels.slice(0, 3).join(', ')}.`,
    DOCS_PAGE,
  )
}

if (jobs.includes('imports')) {
  for (const name of Object.keys(COMMANDS))
    console.log(`${name} loads: ${listLoadedPackages(buildDirectory, name).join(', ') || 'only its bundle'}`)
  publishResults('imports', await benchmarkImports(buildDirectory), DOCS_PAGE)
}
