// Serializes prompts and parses replies in the JSON Lines format of OpenAI's Batch API.

import { type Reply, readChatCompletion } from '../../harness/models/openai'
import type { ReadingPrompt } from './prompts'

/** `parameters` are copied into each request body. A batch requires unique ids, so equal prompts share a line. */
export function serializeBatch(prompts: ReadingPrompt[], parameters: Record<string, unknown>): string {
  const messagesById = new Map(prompts.map(({ id, messages }) => [id, messages]))
  return Array.from(messagesById, ([id, messages]) => {
    const request = {
      custom_id: id,
      method: 'POST',
      url: '/v1/chat/completions',
      body: { ...parameters, messages },
    }
    return `${JSON.stringify(request)}\n`
  }).join('')
}

/** Returns the reply to each successful request in the output file `text`, and the names of the models. */
export function parseBatchReplies(text: string): { model: string; repliesById: Map<string, Reply> } {
  const repliesById = new Map<string, Reply>()
  const models = new Set<string>()
  for (const [index, line] of text.split('\n').entries()) {
    if (line.trim() === '') continue
    try {
      const { custom_id: id, response, error } = JSON.parse(line)
      if (typeof id !== 'string') throw new Error('custom_id is not a string.')
      if (error || response?.status_code >= 400) continue
      if (repliesById.has(id)) throw new Error(`custom_id ${id} occurs twice.`)
      repliesById.set(id, readChatCompletion(response?.body ?? {}, 'response.body'))
      models.add(response.body.model ?? 'An unnamed model')
    } catch (cause) {
      throw new Error(`Line ${index + 1} of the replies is invalid: ${(cause as Error).message}`, { cause })
    }
  }
  return { model: [...models].join(', '), repliesById }
}
