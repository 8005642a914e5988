// Runs the command on large inputs, and measures its time and peak memory.

import { spawn, spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { appendFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { text } from 'node:stream/consumers'
import { buildCommand } from '../../harness/command/build'
import { shrink } from '../../src/index'

/** On Linux, `maxRSS` includes the parent's memory at the time of the fork, so `VmHWM` is read instead. */
const PEAK_MEMORY_HOOK = `import { readFileSync } from 'node:fs'
process.on('exit', () => {
  const kibibytes = process.platform === 'linux'
    ? readFileSync('/proc/self/status', 'utf8').match(/VmHWM:\\s*(\\d+)/)[1]
    : process.resourceUsage().maxRSS
  const { user, system } = process.cpuUsage()
  process.stderr.write(JSON.stringify({ peakBytes: kibibytes * 1024, cpuSeconds: (user + system) / 1e6 }))
})`
const HOOK_URL = `data:text/javascript,${encodeURIComponent(PEAK_MEMORY_HOOK)}`

export interface StreamResult {
  lineCount: number
  inputBytes: number
  outputBytes: number
  seconds: number
  peakBytes: number
}

/** Runs the CLI on a file that repeats `documents`, one per line, until it has at least `minBytes` bytes. */
export async function measureStream(documents: string[], minBytes: number): Promise<StreamResult> {
  const serializeJsonLines = (texts: string[]): Buffer =>
    Buffer.from(texts.map((html, id) => `${JSON.stringify({ id, html })}\n`).join(''))
  const input = serializeJsonLines(documents)
  const expectedOutput = serializeJsonLines(documents.map((document) => shrink(document)))
  const repeatCount = Math.ceil(minBytes / input.length)

  const { program, remove } = buildCommand()
  try {
    const inputPath = join(dirname(program), 'crawl.jsonl')
    const expectedHash = createHash('sha256')
    for (let repetition = 0; repetition < repeatCount; repetition++) {
      appendFileSync(inputPath, input)
      expectedHash.update(expectedOutput)
    }

    const startTime = performance.now()

    const child = spawn(process.execPath, [
      '--import',
      HOOK_URL,
      program,
      '--jsonl',
      '--field',
      'html',
      inputPath,
    ])
    const actualHash = createHash('sha256')
    child.stdout.on('data', (chunk) => actualHash.update(chunk))
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'close')])
    const seconds = (performance.now() - startTime) / 1000

    if (status !== 0) throw new Error(`The command exited with status ${status}: ${stderr}`)
    if (actualHash.digest('hex') !== expectedHash.digest('hex'))
      throw new Error('The output of the command differs from the output of shrink().')
    return {
      lineCount: repeatCount * documents.length,
      inputBytes: repeatCount * input.length,
      outputBytes: repeatCount * expectedOutput.length,
      seconds,
      peakBytes: JSON.parse(stderr).peakBytes,
    }
  } finally {
    remove()
  }
}

/** Runs `tablefold markdown` on each of `documents`, in a new process. */
export function measureConversions(
  documents: string[],
): { inputBytes: number; cpuSeconds: number; peakBytes: number }[] {
  const { program, remove } = buildCommand()
  try {
    const inputPath = join(dirname(program), 'document.html')
    return documents.map((document) => {
      writeFileSync(inputPath, document)
      const { status, stderr } = spawnSync(
        process.execPath,
        ['--import', HOOK_URL, program, 'markdown', inputPath],
        { stdio: ['ignore', 'ignore', 'pipe'] },
      )
      if (status !== 0) throw new Error(`The command exited with status ${status}: ${stderr}`)
      return { inputBytes: Buffer.byteLength(document), ...JSON.parse(String(stderr)) }
    })
  } finally {
    remove()
  }
}
