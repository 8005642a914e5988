// Runs the code blocks of docs/recipes.md, so that the tests fail if the documented code does.

import { spawnSync } from 'node:child_process'
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { ROOT } from '../../../harness/corpus/samples'
import { installNpmPackages } from '../../../harness/install'
import { CLI_PATH, createFixtureDirectory } from '../../cli/run'

const MANUAL = readFileSync(join(ROOT, 'docs/recipes.md'), 'utf8')

/** Returns the code block that contains `substring`. Throws unless exactly one does. */
export function findCodeBlock(substring: string): string {
  const blocks = [...MANUAL.matchAll(/^```\w+\n(.*?)^```$/gms)].filter(([, code]) =>
    code!.includes(substring),
  )
  if (blocks.length !== 1)
    throw new Error(`${blocks.length} blocks of docs/recipes.md contain "${substring}"; expected 1.`)
  return blocks[0]![1]!
}

/** Creates a temporary project with `files` and the npm packages of `packageDirectory`, and returns its directory. */
export function createProject(
  files: Record<string, string | Buffer>,
  packageDirectory = 'bench/peers',
): string {
  installNpmPackages(join(ROOT, packageDirectory))
  const directory = createFixtureDirectory({ ...files, 'package.json': '{}' })
  symlinkSync(join(ROOT, packageDirectory, 'node_modules'), join(directory, 'node_modules'))
  return directory
}

export function runShell(script: string, cwd: string, { PATH = '', ...env }: Record<string, string> = {}) {
  const binDirectory = createFixtureDirectory({})
  symlinkSync(CLI_PATH, join(binDirectory, 'tablefold'))
  return spawnSync('bash', ['-e', '-o', 'pipefail', '-c', script], {
    cwd,
    env: {
      ...process.env,
      ...env,
      PATH: [binDirectory, PATH, process.env.PATH].filter(Boolean).join(delimiter),
    },
    encoding: 'utf8',
  })
}

/** Makes the imports of tablefold in `code` refer to the source. */
export const importFromSource = (code: string): string =>
  code.replace(/'tablefold(\/\w+)?'/g, (_, entry = '') =>
    JSON.stringify(pathToFileURL(join(ROOT, `src${entry}/index.ts`))),
  )

export function runModule(code: string, cwd: string) {
  writeFileSync(join(cwd, 'recipe.mjs'), importFromSource(code))
  return spawnSync(join(ROOT, 'node_modules/.bin/tsx'), ['recipe.mjs'], { cwd, encoding: 'utf8' })
}
