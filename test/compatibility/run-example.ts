// Extracts the ```js examples of a Markdown page and runs them against src, for the current and the 0.1.0 manual.

import { mkdirSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { format } from 'node:util'
import { vi } from 'vitest'

export const ROOT = resolve(import.meta.dirname, '../..')
const OUTPUT_DIRECTORY = join(ROOT, '.cache/examples')

/** `expectedOutput` is the ```text block directly after the example, or '' if there is none. */
export function extractExamples(page, markdown) {
  const matches = markdown.matchAll(/^(`{3,})js\n(.*?)^\1$(?:\n\n(`{3,})text\n(.*?)\n\3$)?/gms)
  return Array.from(matches, (match, index) => ({
    name: `${page} ${index + 1}`,
    code: match[2],
    expectedOutput: match[4] ?? '',
  }))
}

/** Runs `code` as a module in which `tablefold` resolves to src, and returns what it logs. */
export async function runExample(name, code) {
  const path = join(OUTPUT_DIRECTORY, `${name.replace(/\W+/g, '-')}.mjs`)
  mkdirSync(OUTPUT_DIRECTORY, { recursive: true })
  writeFileSync(
    path,
    code.replace(/from 'tablefold(\/\w+)?'/g, (_, entry = '') => `from '../../src${entry}/index.ts'`),
  )
  const logSpy = vi.spyOn(console, 'log').mockImplementation(() => {})
  try {
    await import(path)
    return logSpy.mock.calls
      .map((args) => format(...args))
      .join('\n')
      .trimEnd()
  } finally {
    logSpy.mockRestore()
  }
}
