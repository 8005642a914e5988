// Writes a benchmark's summary table to each README that contains its marker.

import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '../../harness/corpus/samples'
import { publishResults } from './report'

/** Selects the text in the language of the README being written. */
export type Localize = (english: string, chinese: string) => string

const README_LOCALIZERS: Record<string, Localize> = {
  'README.md': (english) => english,
  'README.zh-CN.md': (_, chinese) => chinese,
}

export function publishReadmeSummary(markerName: string, render: (localize: Localize) => string): void {
  if (!process.argv.includes('--write')) return
  for (const [page, localize] of Object.entries(README_LOCALIZERS)) {
    const path = join(ROOT, page)
    if (existsSync(path) && readFileSync(path, 'utf8').includes(`<!-- figures:${markerName} -->`)) {
      publishResults(markerName, render(localize), page)
    }
  }
}
