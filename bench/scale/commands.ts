// Times each subcommand end to end: a new process that reads a file and prints the result.

import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Clock } from '../lib/clock'
import { runProcess } from '../lib/process'
import { computeMedian } from '../lib/report'
import { EDITS, INPUT_SHAPES, QUERY, SMALL_SCALE } from './inputs'
import type { Measurement } from './measure'

/**
 * The arguments of each subcommand. `inputCommand` is the subcommand whose output it reads instead of the
 * document.
 */
export const COMMANDS: Record<string, { args: string[]; inputCommand?: string }> = {
  'tablefold shrink': { args: ['shrink'] },
  'tablefold markdown': { args: ['markdown'] },
  'tablefold edit': { args: ['edit', '--edits', JSON.stringify(EDITS)] },
  'tablefold query': { args: ['query', JSON.stringify(QUERY), '--table', '1'] },
  'tablefold expand': { args: ['expand'], inputCommand: 'shrink' },
  'tablefold compress': { args: ['compress'] },
  'tablefold restore': { args: ['restore'], inputCommand: 'compress' },
  'tablefold verify': { args: ['verify'] },
  'tablefold stats': { args: ['stats'] },
  'tablefold chunk': { args: ['chunk', '--max-tokens', '512'] },
  'tablefold search': { args: ['search', 'Flange low'] },
}

function ensureFile(path: string, createContent: () => string): string {
  if (!existsSync(path)) writeFileSync(path, createContent())
  return path
}

const runCommand = (buildDirectory: string, args: string[], env = {}) =>
  runProcess(buildDirectory, [join(buildDirectory, 'cli.js'), ...args], { env })

function prepareArguments(buildDirectory: string, name: string, shape: string, scale: number): string[] {
  const { args, inputCommand } = COMMANDS[name]!
  const pathPrefix = join(buildDirectory, `${shape}-${scale}`)
  const documentPath = ensureFile(`${pathPrefix}.html`, () => INPUT_SHAPES[shape]!.generate(scale))
  if (!inputCommand) return [...args, documentPath]
  return [
    ...args,
    ensureFile(`${pathPrefix}-${inputCommand}.txt`, () =>
      String(runCommand(buildDirectory, [inputCommand, documentPath]).stdout),
    ),
  ]
}

export function measureCommand(
  buildDirectory: string,
  name: string,
  shape: string,
  clock: Clock,
  budgetMs: number,
): Measurement {
  const measureAtScale = (scale: number) => {
    const args = prepareArguments(buildDirectory, name, shape, scale)
    const deadline = performance.now() + budgetMs / 2
    const runs = [runCommand(buildDirectory, args)]
    while (performance.now() < deadline) runs.push(runCommand(buildDirectory, args))
    return {
      milliseconds: computeMedian(runs.map((run) => run[clock])),
      memory: computeMedian(runs.map(({ memory }) => memory)),
    }
  }
  const fullSize = measureAtScale(1)
  if (!INPUT_SHAPES[shape]!.scaledDimension) return { milliseconds: fullSize.milliseconds }
  const smallSize = measureAtScale(SMALL_SCALE)
  return {
    milliseconds: fullSize.milliseconds,
    timeRatio: fullSize.milliseconds / smallSize.milliseconds,
    memoryRatio: fullSize.memory / smallSize.memory,
  }
}

/** Returns the names of the unbundled packages that the subcommand loads for a small table. */
export function listLoadedPackages(buildDirectory: string, name: string): string[] {
  const { scripts } = runCommand(buildDirectory, prepareArguments(buildDirectory, name, 'tiny', 1), {
    LIST_SCRIPTS: '1',
  })
  const names = scripts.flatMap((url) => url.match(/.*node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? [])
  return [...new Set(names)].sort()
}
