// Loads the four datasets, each with the tables that its questions refer to. Questions at even indexes in a
// file were used for tuning, so only those at odd indexes are reported.

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { CORPUS, type Question, readQuestions } from '../../harness/corpus/samples'
import { cellText, compress, type Table } from '../../src/index'

export interface Dataset {
  name: string
  isEnglish: boolean
  tables: Map<string, Table>
  questions: Question[]
}

const DATASET_FILES = {
  WikiTableQuestions: 'wikitablequestions',
  HiTab: 'hitab',
  'AIT-QA': 'aitqa',
  Chinese: 'sstqa-zh',
} as const

export const SPLIT_PARITIES = { tuning: [0], reported: [1], both: [0, 1] }
export type DatasetSplit = keyof typeof SPLIT_PARITIES

export function readDatasets(split: DatasetSplit): Dataset[] {
  return Object.entries(DATASET_FILES).map(([name, file]) => {
    const allQuestions = readQuestions(file)
    const tableIds = [...new Set(allQuestions.map(({ table }) => table))]
    return {
      name,
      isEnglish: file !== 'sstqa-zh',
      tables: new Map(tableIds.map((id) => [id, compress(readFileSync(join(CORPUS, id), 'utf8'))])),
      questions: allQuestions.filter((_, index) => SPLIT_PARITIES[split].includes(index % 2)),
    }
  })
}

/** Returns the text of a table as input for a general-purpose search library. */
export function toPlainText({ caption = '', headers, body, footer = [] }: Table): string {
  return [{ value: caption }, ...[...headers, ...body, ...footer].flat()].map(cellText).join(' ')
}

/** Normalizes case and whitespace, for comparing answers with cells and replies. */
export const normalizeAnswer = (text: string): string => text.replace(/\s+/g, ' ').trim().toLowerCase()

/** Returns `count` evenly spaced questions. */
export function sampleQuestions({ questions }: Dataset, count: number): Dataset['questions'] {
  return Array.from(
    { length: count },
    (_, index) => questions[Math.floor((index * questions.length) / count)]!,
  )
}
