// A minimal client for the chat completions endpoint that OpenAI, llama.cpp, Ollama and vLLM share.

import { once } from 'node:events'
import { request as requestHttp } from 'node:http'
import { request as requestHttps } from 'node:https'
import { text as readText } from 'node:stream/consumers'

export interface Endpoint {
  /** Up to and including `/v1`. */
  baseUrl: string
  model: string
  apiKey?: string
}

export interface Message {
  role: 'system' | 'user' | 'assistant'
  content: string
}

export interface Reply {
  text: string
  /** Whether the token limit ended the reply (`finish_reason: length`). */
  isTruncated: boolean
  /** The prompt's token count by the model's tokenizer, if the server reports it. */
  promptTokens: number | undefined
}

export interface ChatCompletion {
  model?: string
  choices?: { message?: { content?: unknown; refusal?: unknown }; finish_reason?: string }[]
  usage?: { prompt_tokens?: number }
}

const REQUEST_TIMEOUT = 20 * 60_000
/** Reasoning models reject these parameters. */
const OPTIONAL_PARAMETERS = ['max_tokens', 'max_completion_tokens', 'temperature']
const rejectedParametersByEndpoint = new WeakMap<Endpoint, Set<string>>()

/**
 * Requests one completion. `parameters` are copied into the request body, so they may be server-specific. If the
 * endpoint rejects `max_tokens`, this and later requests send `max_completion_tokens`. If it rejects that or
 * `temperature`, they omit it.
 *
 * @example await requestChatCompletion(endpoint, 'Name a metal.', { temperature: 0, max_tokens: 8 })
 */
export async function requestChatCompletion(
  endpoint: Endpoint,
  prompt: string | Message[],
  parameters: Record<string, unknown> = {},
): Promise<Reply> {
  const { baseUrl, model, apiKey } = endpoint
  const rejectedParameters = rejectedParametersByEndpoint.getOrInsert(endpoint, new Set())
  const sentParameters = { ...parameters }
  if (rejectedParameters.has('max_tokens')) sentParameters.max_completion_tokens ??= parameters.max_tokens
  for (const name of rejectedParameters) delete sentParameters[name]

  const url = `${baseUrl.replace(/\/+$/, '')}/chat/completions`
  const messages = typeof prompt === 'string' ? [{ role: 'user', content: prompt }] : prompt
  const { status, body } = await postJson(url, { model, messages, ...sentParameters }, apiKey).catch(
    (cause) => {
      throw new Error(`${url} did not respond. Check that the server is running.`, { cause })
    },
  )
  if (status === 200) return readChatCompletion(JSON.parse(body), url)

  const rejectedName = OPTIONAL_PARAMETERS.find(
    (name) => sentParameters[name] !== undefined && body.includes(name),
  )
  if (!rejectedName || ![400, 422].includes(status))
    throw new Error(`${url} returned status ${status}: ${body.slice(0, 500)}`)
  console.error(`${url} rejected ${rejectedName}, so it is no longer sent.`)
  rejectedParameters.add(rejectedName)
  return requestChatCompletion(endpoint, prompt, parameters)
}

/** `fetch` has a fixed timeout of five minutes for the headers, which a model on a CPU can exceed. */
async function postJson(
  url: string,
  json: object,
  apiKey?: string,
): Promise<{ status: number; body: string }> {
  const request = (url.startsWith('https:') ? requestHttps : requestHttp)(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(apiKey && { authorization: `Bearer ${apiKey}` }) },
    signal: AbortSignal.timeout(REQUEST_TIMEOUT),
  })
  const [response] = await once(request.end(JSON.stringify(json)), 'response')
  return { status: response.statusCode, body: await readText(response) }
}

/** Extracts the reply from a response body. `source` names the origin of `completion` in an error. */
export function readChatCompletion(completion: ChatCompletion, source: string): Reply {
  const { message, finish_reason: finishReason } = completion.choices?.[0] ?? {}
  const isTruncated = finishReason === 'length'
  // A reasoning model that reaches the limit before its answer returns no content.
  const text = message?.content ?? message?.refusal ?? (isTruncated ? '' : undefined)
  if (typeof text !== 'string')
    throw new Error(
      `${source} has no choices[0].message.content: ${JSON.stringify(completion).slice(0, 500)}`,
    )
  return { text, isTruncated, promptTokens: completion.usage?.prompt_tokens }
}
