// Times the commands of tablefold and mdream as whole processes, which includes startup and unoptimized code.

import { join } from 'node:path'
import { ROOT, type Sample } from '../../harness/corpus/samples'
import { computeGeometricMean } from '../../harness/statistics'
import { computeMedianRatio } from '../lib/clock'
import { runProcess } from '../lib/process'
import { computeMedian, renderMarkdownTable } from '../lib/report'
import type { SpeedRequest } from './runner'

/** `ratio` is mdream's time over that of `tablefold shrink`, as a geometric mean over `filings`. */
export function compareCommands(
  buildDirectory: string,
  filings: Sample[],
  { roundCount, clock }: SpeedRequest,
): { table: string; ratio: number } {
  const program = join(buildDirectory, 'cli.js')
  const commands = [
    { name: '`mdream`', args: [join(ROOT, 'bench/peers/node_modules/.bin/mdream')] },
    { name: '`tablefold shrink`', args: [program, 'shrink'] },
    {
      name: '`tablefold shrink`, no compile cache',
      args: [program, 'shrink'],
      env: { NODE_DISABLE_COMPILE_CACHE: '1' },
    },
    { name: '`tablefold markdown`', args: [program, 'markdown'] },
  ]
  const timesByFiling = filings.map(({ text }) => {
    const runRound = () =>
      commands.map(({ args, env }) => runProcess(buildDirectory, args, { env, input: text })[clock])
    // The first round fills the compile cache.
    const rounds = Array.from({ length: roundCount + 1 }, runRound).slice(1)
    return commands.map((_, index) => rounds.map((times) => times[index]!))
  })
  return {
    table: renderMarkdownTable(
      ['Whole process, ms', ...filings.map(({ text }) => `${(Buffer.byteLength(text) / 1e6).toFixed(1)} MB`)],
      commands.map(({ name }, index) => [
        name,
        ...timesByFiling.map((times) => computeMedian(times[index]!).toFixed(0)),
      ]),
    ),
    ratio: computeGeometricMean(
      timesByFiling.map(([mdream, shrink]) => computeMedianRatio(mdream!, shrink!)),
    ),
  }
}
