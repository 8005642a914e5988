// `npm run size` measures each entry point as a minified, gzipped browser bundle, and fails if one exceeds
// its budget.

import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { build } from 'esbuild'
import { ROOT } from '../harness/corpus/samples'
import { publishResults, renderMarkdownTable } from './lib/report'

/** Budgets are in gzipped kilobytes and slightly above the current sizes, so that unintended growth fails. */
const ENTRY_POINTS = [
  { name: 'tablefold', path: 'src/index.ts', ownBudget: 140, totalBudget: 201 },
  { name: 'tablefold/markdown', path: 'src/markdown/index.ts', ownBudget: 115, totalBudget: 170 },
  { name: 'tablefold/tokens', path: 'src/tokens/index.ts', ownBudget: 135, totalBudget: 1268 },
  { name: 'tablefold/qa', path: 'src/qa/index.ts', ownBudget: 154, totalBudget: 1291 },
  { name: 'tablefold/adapt', path: 'src/adapt/index.ts', ownBudget: 53, totalBudget: 60 },
]

async function measureBundle(path: string, packages: 'external' | 'bundle') {
  const { outputFiles } = await build({
    entryPoints: [join(ROOT, path)],
    bundle: true,
    packages,
    minify: true,
    format: 'esm',
    target: 'es2025',
    write: false,
  })
  const { contents } = outputFiles[0]!
  return gzipSync(contents, { level: 9 }).length / 1000
}

const rows: string[][] = []
const violations: string[] = []
for (const { name, path, ownBudget, totalBudget } of ENTRY_POINTS) {
  const row = [`\`${name}\``]
  for (const [packages, budget, scope] of [
    ['external', ownBudget, 'without dependencies'],
    ['bundle', totalBudget, 'with dependencies'],
  ] as const) {
    const gzipped = await measureBundle(path, packages)
    row.push(gzipped.toFixed(0), String(budget))
    if (gzipped > budget)
      violations.push(`${name}, ${scope}, is ${gzipped.toFixed(1)} kB gzipped; the budget is ${budget} kB.`)
  }
  rows.push(row)
}

const header = ['Gzipped kB', 'Without dependencies', 'Budget', 'With dependencies', 'Budget']
publishResults('size', renderMarkdownTable(header, rows), 'docs/benchmarks/speed.md')
if (violations.length > 0) {
  console.error(`${violations.join('\n')}\nReduce the bundle size, or raise the budget in bench/size.ts.`)
  process.exitCode = 1
}
