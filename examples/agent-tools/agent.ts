// Answers a question from the tables of an index with the Vercel AI SDK.

import { generateText, isStepCount, jsonSchema, type LanguageModel, type ToolSet, tool } from 'ai'
import { createTableTools, type TableIndex } from 'tablefold/qa'

const MAX_STEPS = 10

export function createAiTools(index: TableIndex): ToolSet {
  const entries = Object.entries(createTableTools(index)).map(
    ([name, { description, inputSchema, execute }]) => [
      name,
      tool({
        description,
        inputSchema: jsonSchema(inputSchema),
        execute: (input, { abortSignal }) => execute(input, { signal: abortSignal }),
      }),
    ],
  )
  return Object.fromEntries(entries)
}

/** `model` is a model of any provider that supports tool calls. */
export function answerQuestion(model: LanguageModel, index: TableIndex, question: string) {
  return generateText({
    model,
    instructions: 'Answer from the tables, using the tools. Name the table that you used.',
    prompt: question,
    tools: createAiTools(index),
    stopWhen: isStepCount(MAX_STEPS),
  })
}
