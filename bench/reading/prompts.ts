// Builds the prompts of a run, one for each format and question.

import { createHash } from 'node:crypto'
import type { Message } from '../../harness/models/openai'
import { legend } from '../../src/index'
import { FORMATS, type PromptFormat } from '../lib/formats'
import type { ReadingCase } from './cases'
import type { ReadingQuestion } from './questions'

export interface ReadingPrompt extends ReadingQuestion {
  /** Depends on `messages`, so a reply to another version of the prompt is never scored. */
  id: string
  messages: Message[]
}

export const READING_FORMATS: Record<string, PromptFormat> = {
  ...FORMATS,
  legend: {
    name: 'tablefold grid text with legend',
    serialize: (html) => `${legend}\n${FORMATS.grid.serialize(html)}`,
  },
}

/** A one-shot example of the reply format. It has no merged cell, so it demonstrates no span notation. */
const EXAMPLE_TABLE =
  '<table><tr><th>Box</th><th>Mass</th></tr><tr><td>B1</td><td>17</td></tr><tr><td>B2</td><td>43</td></tr></table>'

/** The question comes last, so that a server can reuse the prefix that consecutive prompts share. */
export function createPrompts(formatId: string, cases: ReadingCase[]): ReadingPrompt[] {
  const { serialize } = READING_FORMATS[formatId]!
  const example = serialize(EXAMPLE_TABLE)
  return cases.flatMap(({ html, questions }) => {
    const table = serialize(html)
    return questions.map((question) => {
      const messages: Message[] = [
        { role: 'system', content: 'Answer from the table. Reply with the value only.' },
        { role: 'user', content: `${example}\n\nWhat is "Mass" for Box B2?` },
        { role: 'assistant', content: '43' },
        { role: 'user', content: `${table}\n\n${question.question}` },
      ]
      const digest = createHash('sha256').update(JSON.stringify(messages)).digest('hex')
      return { ...question, id: `${formatId}-${digest.slice(0, 32)}`, messages }
    })
  })
}
