// Measures the import time of each entry point in a new process, compared with importing only its
// dependencies.

import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'esbuild'
import { computeMedian, renderMarkdownTable } from '../lib/report'

const ENTRY_POINTS = {
  tablefold: 'index',
  'tablefold/markdown': 'markdown',
  'tablefold/tokens': 'tokens',
  'tablefold/qa': 'qa',
  'tablefold/adapt': 'adapt',
}
const ROUND_COUNT = 7

async function listDependencies(path: string): Promise<string[]> {
  const options = { bundle: true, packages: 'external', format: 'esm', write: false, metafile: true } as const
  const { metafile } = await build({ entryPoints: [path], ignoreAnnotations: true, ...options })
  const imports = Object.values(metafile.outputs).flatMap((output) => output.imports)
  return [...new Set(imports.filter(({ kind }) => kind === 'import-statement').map(({ path }) => path))]
}

/** Returns the milliseconds to import `file` from a running script, which excludes Node's startup time. */
function measureImportTime(buildDirectory: string, file: string): number {
  const script = join(buildDirectory, 'import-time.js')
  writeFileSync(
    script,
    `const start = performance.now(); await import('./${file}'); console.log(performance.now() - start)`,
  )
  return Number(execFileSync(process.execPath, [script], { encoding: 'utf8' }))
}

export async function benchmarkImports(buildDirectory: string): Promise<string> {
  const rows: string[][] = []
  for (const [name, entryPoint] of Object.entries(ENTRY_POINTS)) {
    const dependencies = await listDependencies(join(buildDirectory, `${entryPoint}.js`))
    writeFileSync(
      join(buildDirectory, 'dependencies.js'),
      dependencies.map((dependency) => `import '${dependency}'\n`).join(''),
    )
    const rounds = Array.from({ length: ROUND_COUNT }, () => ({
      totalMs: measureImportTime(buildDirectory, `${entryPoint}.js`),
      dependenciesMs: measureImportTime(buildDirectory, 'dependencies.js'),
    }))
    rows.push([
      `\`${name}\``,
      computeMedian(rounds.map(({ totalMs }) => totalMs)).toFixed(0),
      computeMedian(rounds.map(({ dependenciesMs }) => dependenciesMs)).toFixed(0),
    ])
  }
  return renderMarkdownTable(['Import, ms', 'Total', 'Dependencies only'], rows)
}
