// Loads the input tables of a benchmark: the real corpus, the synthetic corpus or any directory.

import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { CORPUS, ROOT, readSamples, type Sample } from '../../harness/corpus/samples'
import { segments } from '../../src/index'

const REAL_TABLES_DIRECTORY = join(CORPUS, 'tables')
export const SYNTHETIC_CORPUS_DIRECTORY = join(ROOT, 'corpus')
export const hasRealTables = (): boolean => existsSync(REAL_TABLES_DIRECTORY)

/** Resolves `path` against the user's working directory, because npm runs scripts in the project root. */
export const resolveUserPath = (path: string): string => resolve(process.env.INIT_CWD ?? '', path)

/** Returns one sample per top-level table in the files of `directory`, without the surrounding prose. */
export function readTables(directory: string): Sample[] {
  if (!existsSync(directory)) throw new Error(`The directory ${directory} does not exist.`)
  const tables = readSamples(directory).flatMap((sample) =>
    segments(sample.text)
      .filter(({ table }) => table)
      .map(({ start, end }) => ({ ...sample, text: sample.text.slice(start, end) })),
  )
  if (tables.length === 0) throw new Error(`No .html, .htm or .md file in ${directory} has an HTML table.`)
  return tables
}
