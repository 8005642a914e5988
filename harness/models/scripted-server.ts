// A mock HTTP server on loopback that returns scripted replies in place of a model's endpoint.

import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'

export interface ReceivedRequest {
  path: string
  body: unknown
}

/** A JSON body, a raw body, or a request that is never answered. */
export type ScriptedReply = { json: unknown; status?: number } | { text: string; status?: number } | 'hang'

export type ScriptStep =
  ScriptedReply | ((request: ReceivedRequest) => ScriptedReply | Promise<ScriptedReply>)

export interface ScriptedServer {
  /** Such as `http://127.0.0.1:40123`. */
  url: string
  requests: ReceivedRequest[]
  /** Resolves when a client aborts a request before its reply. */
  aborted: Promise<void>
  close(): Promise<void>
}

/**
 * Handles each request with the next step of `script`, or with `script` itself if it is a function. A request
 * after the last step, or a step that throws, gets status 500.
 *
 * @example
 * const server = await startScriptedServer([createChatReply('42 [1]'), { status: 503, text: 'busy' }])
 */
export async function startScriptedServer(
  script: ScriptStep[] | Extract<ScriptStep, CallableFunction>,
): Promise<ScriptedServer> {
  const requests: ReceivedRequest[] = []
  let onAbort = () => {}
  const abandoned = new Promise<void>((resolve) => {
    onAbort = resolve
  })

  async function handleRequest(request: ReceivedRequest): Promise<ScriptedReply> {
    const index = requests.push(request) - 1
    const step = Array.isArray(script) ? script[index] : script
    if (step === undefined) throw new Error(`The script has no step ${index + 1}.`)
    return typeof step === 'function' ? step(request) : step
  }

  const server = createServer(async (request, response) => {
    response.on('close', () => response.writableEnded || onAbort())
    const reply = await json(request)
      .then((body) => handleRequest({ path: request.url ?? '', body }))
      .catch((error): ScriptedReply => ({ status: 500, text: String(error) }))
    if (reply === 'hang') return
    response.writeHead(reply.status ?? 200, {
      'content-type': 'json' in reply ? 'application/json' : 'text/plain',
    })
    response.end('json' in reply ? JSON.stringify(reply.json) : reply.text)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    aborted: abandoned,
    async close() {
      const closed = once(server.close(), 'close')
      server.closeAllConnections()
      await closed
    },
  }
}

/** Creates the response of an OpenAI-compatible `/chat/completions` endpoint with the message `content`. */
export function createChatReply(content: string): ScriptedReply {
  const choice = { index: 0, message: { role: 'assistant', content }, finish_reason: 'stop' }
  return { json: { id: 'scripted', object: 'chat.completion', model: 'scripted', choices: [choice] } }
}

/** The text of the messages in a `/chat/completions` request. */
export function getChatPrompt({ body }: ReceivedRequest): string {
  return (body as { messages: { content: string }[] }).messages.map(({ content }) => content).join('\n')
}
