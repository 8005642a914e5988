// Bundles the command from source into an executable, for the checks that spawn it as a user does.

import { chmodSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { buildSync } from 'esbuild'
import { ROOT } from '../corpus/samples'

export function buildCommand(): { program: string; remove(): void } {
  // The output directory is inside the project, so that the executable resolves its dependencies.
  mkdirSync(join(ROOT, '.cache'), { recursive: true })
  const outputDirectory = mkdtempSync(join(ROOT, '.cache/command-'))
  buildSync({
    entryPoints: { tablefold: join(ROOT, 'src/cli/main.ts') },
    outdir: outputDirectory,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
  })
  chmodSync(join(outputDirectory, 'tablefold.js'), 0o755)
  return {
    program: join(outputDirectory, 'tablefold.js'),
    remove: () => rmSync(outputDirectory, { recursive: true }),
  }
}
