// Runs `ask` end to end with a real model on a few questions, and counts correct answers and citations.

import { runWithModel } from '../../harness/models/local-model'
import { requestChatCompletion } from '../../harness/models/openai'
import { TablefoldError } from '../../src/index'
import { ask } from '../../src/qa/index'
import { renderMarkdownTable } from '../lib/report'
import { type Dataset, normalizeAnswer, sampleQuestions } from './datasets'
import { buildIndex } from './recall'

const QUESTIONS_PER_DATASET = 5
const ASK_OPTIONS = { k: 2, maxTokens: 700, maxSteps: 1 }

export function benchmarkAnswers(datasets: Dataset[]): Promise<string> {
  return runWithModel(async (endpoint) => {
    const callLlm = async (prompt: string) =>
      (await requestChatCompletion(endpoint, prompt, { temperature: 0, max_tokens: 64 })).text
    const counts = {
      Questions: 0,
      Answered: 0,
      'Reply contains the answer': 0,
      'Cites the correct table': 0,
      'Successful tool requests': 0,
    }
    for (const dataset of datasets.filter(({ isEnglish }) => isEnglish)) {
      const index = await buildIndex(dataset)
      for (const { question, answers, table } of sampleQuestions(dataset, QUESTIONS_PER_DATASET)) {
        counts.Questions++
        const result = await ask(question, { index, llm: callLlm, ...ASK_OPTIONS }).catch((error) => {
          if (!(error instanceof TablefoldError) || error.code !== 'INVALID_REPLY') throw error
        })
        console.error(
          `${question}\n  expected: ${answers.join('; ')}\n  actual: ${JSON.stringify(result && [result.answer, result.steps])}`,
        )
        if (!result) continue
        counts.Answered++
        const replyWords = ` ${normalizeWords(result.answer.replace(/\[\d+\]/g, ''))} `
        if (answers.every((answer) => replyWords.includes(` ${normalizeWords(answer)} `)))
          counts['Reply contains the answer']++
        if (result.citations.some(({ id }) => id === table)) counts['Cites the correct table']++
        counts['Successful tool requests'] += result.steps.filter((step) => !('error' in step)).length
      }
    }
    return renderMarkdownTable(
      ['Model', ...Object.keys(counts)],
      [[endpoint.model, ...Object.values(counts)]],
    )
  })
}

const normalizeWords = (text: string): string =>
  normalizeAnswer(text.replace(/[^\p{L}\p{N}.,]|[.,](?!\d)/gu, ' '))
