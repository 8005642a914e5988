// Invokes user-supplied callbacks (LLM, embedder, store) with uniform error handling and cancellation.

import { TablefoldError } from '../util/error'
import { describeValue, type Validator } from '../util/validation'

export interface CallOptions {
  signal?: AbortSignal
}

export type JsonSchema = Record<string, unknown>

export interface LlmOptions extends CallOptions {
  /** The JSON Schema of the reply, if it must be JSON. Passing it to the server helps a small model. */
  jsonSchema?: JsonSchema
}

/** A language model: takes a prompt and returns the text of the reply. */
export type Llm = (prompt: string, options: LlmOptions) => string | Promise<string>

export const signalValidator: Validator = {
  description: 'an AbortSignal',
  test: (value) => value instanceof AbortSignal,
}

/**
 * Returns the result of `callback`. If it fails, throws `CALL_FAILED` with a message that contains `name`. An
 * abort rejects immediately with the reason of `signal`, as `fetch` does, even if `callback` ignores the signal.
 */
export async function invokeCallback<Result>(
  name: string,
  callback: () => Result | Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  signal?.throwIfAborted()
  const { promise, resolve, reject } = Promise.withResolvers<Result>()
  signal?.addEventListener('abort', reject)
  Promise.try(callback).then(resolve, reject)
  try {
    return await promise
  } catch (cause) {
    signal?.throwIfAborted()
    const reason = cause instanceof Error ? cause.message : describeValue(cause)
    throw new TablefoldError('CALL_FAILED', `The call to ${name} failed: ${reason}`, { cause })
  } finally {
    signal?.removeEventListener('abort', reject)
  }
}

/** Sends `prompt` to `llm` and returns the raw reply. Throws `INVALID_REPLY` if the reply is not a string. */
export async function invokeLlm(
  llm: Llm,
  prompt: string,
  signal?: AbortSignal,
  jsonSchema?: JsonSchema,
): Promise<string> {
  const options = { signal, ...(jsonSchema && { jsonSchema }) }
  const reply: unknown = await invokeCallback('llm', () => llm(prompt, options), signal)
  if (typeof reply !== 'string') throw createReplyError('llm', 'a string', describeValue(reply))
  return reply
}

export function createReplyError(name: string, expected: string, actual: string): TablefoldError {
  return new TablefoldError('INVALID_REPLY', `${name} must return ${expected}, not ${actual}.`)
}
