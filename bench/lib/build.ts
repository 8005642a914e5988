// Benchmarks must time the published code. This module builds the package into a temporary directory and runs
// the measuring script there under plain Node, because tsx transforms every module that it loads, including
// the peer converters.

import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { ROOT } from '../../harness/corpus/samples'

/** Returns the directory of a new ESM build, which is removed when the process exits. */
export function buildPackage(): string {
  mkdirSync(join(ROOT, '.cache'), { recursive: true })
  // Two levels below the root, like harness/corpus, so that ROOT is still correct in a script bundled here.
  const buildDirectory = mkdtempSync(join(ROOT, '.cache/build-'))
  process.on('exit', () => rmSync(buildDirectory, { recursive: true, force: true }))
  const tsupPath = join(ROOT, 'node_modules/tsup/dist/cli-default.js')
  const flags = ['--out-dir', buildDirectory, '--format', 'esm', '--no-dts', '--silent']
  execFileSync(process.execPath, [tsupPath, ...flags], { cwd: ROOT, stdio: 'inherit' })
  return buildDirectory
}

/**
 * Bundles `script` into `buildDirectory` and runs it. The script reads `request` with `readRequest` and
 * prints one JSON value, which is returned.
 */
export async function runInBuild<Result>(
  buildDirectory: string,
  script: string,
  request: unknown,
): Promise<Result> {
  const { build } = await import('esbuild')
  const outfile = join(buildDirectory, `bench-${basename(script, '.ts')}.js`)
  await build({
    entryPoints: [script],
    outfile,
    bundle: true,
    packages: 'external',
    format: 'esm',
    platform: 'node',
  })
  const output = execFileSync(process.execPath, ['--expose-gc', outfile, JSON.stringify(request)], {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  return JSON.parse(output)
}

export const readRequest = <Request>(): Request => JSON.parse(process.argv[2]!)

/** Imports the built `entryPoint`, such as `index`. Only for scripts that run in the build directory. */
export const importEntryPoint = <Module>(entryPoint: string): Promise<Module> =>
  import(pathToFileURL(join(import.meta.dirname, `${entryPoint}.js`)).href)
