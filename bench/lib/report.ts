// Formats benchmark results and writes them into the docs, so that no result is entered manually.

import { readFileSync, writeFileSync } from 'node:fs'
import { availableParallelism, cpus } from 'node:os'
import { join } from 'node:path'
import { ROOT } from '../../harness/corpus/samples'

export const computeMedian = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1]!
export const formatPercent = (fraction: number, digits = 1): string => `${(fraction * 100).toFixed(digits)}%`

export const describeMachine = (): string =>
  `${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.version}`

/** Renders a Markdown table in which every column except the first is right-aligned. */
export function renderMarkdownTable(header: string[], rows: (string | number)[][]): string {
  const delimiterRow = header.map((_, columnIndex) => (columnIndex === 0 ? '---' : '---:'))
  return [header, delimiterRow, ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n')
}

/**
 * Prints `markdown`. With `--write` on the command line, also writes it to each of `pages`, between
 * `<!-- figures:markerName -->` and `<!-- /figures -->`.
 */
export function publishResults(markerName: string, markdown: string, ...pages: string[]): void {
  console.log(`${markdown}\n`)
  if (!process.argv.includes('--write')) return
  for (const page of pages) {
    const path = join(ROOT, page)
    const text = readFileSync(path, 'utf8')
    const regionPattern = new RegExp(`(<!-- figures:${markerName} -->).*?(<!-- /figures -->)`, 's')
    if (!regionPattern.test(text)) throw new Error(`${page} has no <!-- figures:${markerName} --> region.`)
    writeFileSync(
      path,
      text.replace(regionPattern, (_, startMarker, endMarker) => `${startMarker}\n${markdown}\n${endMarker}`),
    )
  }
}
