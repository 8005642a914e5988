// Tests `ask` with the small local model, which is only reliable for a single-cell lookup.

import { expect, test } from 'vitest'
import { runWithModel } from '../../../harness/models/local-model'
import { requestChatCompletion } from '../../../harness/models/openai'
import { ask } from '../../../src/qa/index'
import { createSampleIndex } from '../../qa/fixtures'

test('a real model answers from the retrieved table', async () => {
  const { answer } = await runWithModel(async (endpoint) => {
    const llm = async (prompt) =>
      (await requestChatCompletion(endpoint, prompt, { temperature: 0, max_tokens: 48 })).text
    return ask('Who is the mayor of Molde?', { index: await createSampleIndex(), llm, maxSteps: 0 })
  })
  expect(answer).toContain('Bo Vik')
})
