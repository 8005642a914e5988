// Reads the corpus, which is public data stored outside the project. TABLEFOLD_SHARED is its parent directory.

import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { basename, dirname, join, relative, resolve } from 'node:path'
import { TextDecoder } from '@exodus/bytes/encoding.js'
import { getEncoding } from 'encoding-sniffer/sniffer'

export const ROOT = resolve(import.meta.dirname, '../..')
export const SHARED = resolve(process.env.TABLEFOLD_SHARED ?? join(ROOT, '../shared'))
export const CORPUS = join(SHARED, 'corpus')

export interface Sample {
  /** The path relative to the corpus directory, such as `tables/finance/x.html`. */
  id: string
  /** The name of the directory that contains the file. */
  family: string
  text: string
}

/** Reads every HTML and Markdown file under `directories`, which are absolute or relative to the corpus. */
export function readSamples(...directories: string[]): Sample[] {
  return directories.flatMap((name) => {
    const directory = resolve(CORPUS, name)
    if (!existsSync(directory)) {
      throw new Error(
        `${directory} does not exist. Set TABLEFOLD_SHARED to the directory that contains corpus/.`,
      )
    }
    return readdirSync(directory, { recursive: true, encoding: 'utf8' })
      .filter((file) => /\.(html?|md)$/i.test(file))
      .sort()
      .map((file) => {
        const path = join(directory, file)
        const bytes = readFileSync(path)
        const text = new TextDecoder(getEncoding(bytes, { defaultEncoding: 'utf-8' })).decode(bytes)
        return { id: relative(CORPUS, path), family: basename(dirname(path)), text }
      })
  })
}

export interface Question {
  id: string
  /** The `id` of the sample that contains the answer. */
  table: string
  question: string
  answers: string[]
}

export function readQuestions(dataset: 'aitqa' | 'hitab' | 'sstqa-zh' | 'wikitablequestions'): Question[] {
  const lines = readFileSync(join(CORPUS, 'qa', `${dataset}.jsonl`), 'utf8')
    .trim()
    .split('\n')
  return lines.map((line) => JSON.parse(line))
}

export function groupByFamily(samples: Sample[]): Map<string, Sample[]> {
  return Map.groupBy(samples, ({ family }) => family)
}
