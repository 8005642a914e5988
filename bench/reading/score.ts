// Scores model replies against the expected answers.

import type { Reply } from '../../harness/models/openai'
import { stripReasoning } from '../../src/llm/reply'
import type { ReadingQuestion } from './questions'

const normalizeText = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/(?<=\d),(?=\d{3})/g, '')
    .replace(/−/g, '-')

/** Numbers are compared by value, including the sign. Punctuation and unit symbols are ignored. */
function extractTerms(text: string): string[] {
  const matches =
    normalizeText(text).match(/(?:(?<![\p{L}\d])-)?\d+(?:\.\d+)?|\p{sc=Han}|[^\P{L}\p{sc=Han}]+|[<>≤≥]/gu) ??
    []
  return matches.map((term) => (/\d/.test(term) ? String(Number(term)) : term))
}

/**
 * Returns whether `reply` contains all `answers` and otherwise only terms of `question` and a few function
 * words. "The yield is 130 MPa." passes; a reply that repeats a whole row does not.
 */
export function isCorrectReply(reply: string, question: string, answers: string[]): boolean {
  const joinTerms = (text: string) => ` ${extractTerms(text).join(' ')} `
  const containsAnswer = (answer: string) =>
    extractTerms(answer).length > 0 ? joinTerms(reply).includes(joinTerms(answer)) : reply.trim() === answer
  const allowedTerms = new Set(
    extractTerms(`${answers.join(' ')} ${question} the answer value it is was are and of`),
  )
  return answers.every(containsAnswer) && extractTerms(reply).every((term) => allowedTerms.has(term))
}

/** Returns whether `reply` is correct, or undefined if it is missing or truncated and therefore is not scored. */
export function scoreReply(
  reply: Reply | undefined,
  { question, answers }: ReadingQuestion,
): boolean | undefined {
  return reply && !reply.isTruncated
    ? isCorrectReply(stripReasoning(reply.text), question, answers)
    : undefined
}
