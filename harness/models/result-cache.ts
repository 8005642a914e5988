// Caches model outputs in .cache/results, so that an interrupted or repeated run computes only new inputs.

import { createHash } from 'node:crypto'
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { CACHE_DIRECTORY } from '../install'

const RESULT_DIRECTORY = join(CACHE_DIRECTORY, 'results')

/**
 * Opens the cache `name`. The returned function calls `compute` only if the JSON of `input` has no stored result.
 * With `isFresh`, earlier results are recomputed.
 *
 * @example await openResultCache<number>('lengths')('abc', async () => 3)
 */
export function openResultCache<Result>(
  name: string,
  { isFresh = false } = {},
): (input: unknown, compute: () => Promise<Result>) => Promise<Result> {
  mkdirSync(RESULT_DIRECTORY, { recursive: true })
  const path = join(RESULT_DIRECTORY, `${name}.jsonl`)
  const lines = !isFresh && existsSync(path) ? readFileSync(path, 'utf8').split('\n').slice(0, -1) : []
  const results = new Map<string, Result>(lines.map((line) => JSON.parse(line)))
  return async (input, compute) => {
    const key = createHash('sha1').update(JSON.stringify(input)).digest('base64')
    if (!results.has(key)) {
      results.set(key, await compute())
      appendFileSync(path, `${JSON.stringify([key, results.get(key)])}\n`)
    }
    return results.get(key)!
  }
}
