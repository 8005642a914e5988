// Selects the tables and questions of a run. The selection is seeded, so every model gets the same cases.

import { Random } from '../../corpus/synthetic/random'
import { readQuestions, readSamples, type Sample } from '../../harness/corpus/samples'
import { toGrid } from '../../src/formats/json/to-grid'
import { compress } from '../../src/index'
import { countTokens } from '../../src/tokens/count'
import { DEFAULT_LIMITS } from '../../src/util/limits'
import { FORMATS } from '../lib/formats'
import { generateStructureQuestions, QUESTION_KINDS, type ReadingQuestion } from './questions'

export interface ReadingCase {
  html: string
  questions: ReadingQuestion[]
}

export interface SelectionOptions {
  tableCount: number
  /** The maximum number of questions of each kind per table. */
  questionsPerKind: number
  /** The maximum plain-text token count of a table. It does not depend on the format, so it favours none. */
  maxTokens: number
}

export const QA_DATASETS = ['aitqa', 'hitab', 'sstqa-zh', 'wikitablequestions'] as const

function selectCases(
  samples: Sample[],
  options: SelectionOptions,
  getQuestions: (sample: Sample) => ReadingQuestion[],
): ReadingCase[] {
  const cases: ReadingCase[] = []
  for (const sample of new Random('reading').shuffleItems(samples)) {
    if (cases.length === options.tableCount) break
    if (countTokens(FORMATS.plain.serialize(sample.text)) > options.maxTokens) continue
    const questions = getQuestions(sample)
    if (questions.length > 0) cases.push({ html: sample.text, questions })
  }
  if (cases.length === 0)
    throw new Error(`No table within --max-tokens (${options.maxTokens}) has a question.`)
  return cases
}

export const createStructureCases = (samples: Sample[], options: SelectionOptions): ReadingCase[] =>
  selectCases(samples, options, ({ text }) =>
    generateStructureQuestions(
      toGrid(compress(text), DEFAULT_LIMITS),
      options.questionsPerKind,
      new Random(text),
    ),
  )

export function createQaCases(
  dataset: (typeof QA_DATASETS)[number],
  options: SelectionOptions,
): ReadingCase[] {
  const questions = readQuestions(dataset)
  const tableIds = new Set(questions.map(({ table }) => table))
  const samples = readSamples('tables', 'derived').filter(({ id }) => tableIds.has(id))
  return selectCases(samples, options, ({ id }) =>
    questions
      .filter(({ table }) => table === id)
      .slice(0, options.questionsPerKind * QUESTION_KINDS.length)
      .map(({ question, answers }) => ({ kind: dataset, question, answers })),
  )
}
