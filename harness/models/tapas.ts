// Starts the example TAPAS server on a free loopback port, and has a client for any endpoint with the same API.

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import type { ModelReply, ModelRequest } from '../../src/adapt/index'
import { ROOT } from '../corpus/samples'

/** Starts the server with the command-line `flags`. The first start installs PyTorch. */
export async function startTapas(...flags: string[]): Promise<{ url: string; stop(): void }> {
  const script = join(ROOT, 'examples/tapas/server.py')
  const server = spawn(join(ROOT, 'examples/python.sh'), [script, '--port', '0', ...flags], {
    env: { OMP_NUM_THREADS: '1', ...process.env },
  })
  let log = ''
  server.stderr.on('data', (data) => {
    log = (log + data).slice(-2000)
  })
  const stop = () => void server.kill()
  process.on('exit', stop)
  const closed = once(server, 'close')
  for await (const line of createInterface(server.stdout)) {
    const url = /^Listening on (\S+)/.exec(line)?.[1]
    if (url) return { url, stop }
  }
  await closed
  throw new Error(`The TAPAS server did not start:\n${log}`)
}

/** Posts `request` to `url`. Returns `undefined` if the server rejects the table as too large (status 413). */
export async function postTable(
  url: string,
  request: ModelRequest & { parameters?: { truncation: boolean } },
  token?: string,
): Promise<ModelReply | undefined> {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
    body: JSON.stringify(request),
  })
  const body = await response.text()
  if (response.status === 413) return undefined
  if (!response.ok) throw new Error(`${url} returned status ${response.status}: ${body.slice(0, 500)}`)
  return [JSON.parse(body)].flat()[0]
}
