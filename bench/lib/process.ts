// Runs a Node script as a whole process, and reports its time, peak memory and loaded scripts.

import { spawnSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'

/** A preload script that writes the resource usage and the loaded scripts to file descriptor 3. */
const PROBE_SCRIPT = `process.on('exit', () => {
  const fs = require('node:fs')
  const usage = process.resourceUsage()
  // On Linux, maxRSS starts at that of the parent.
  if (process.platform === 'linux') usage.maxRSS = Number(/VmHWM:(.*)kB/.exec(fs.readFileSync('/proc/self/status', 'utf8'))[1])
  const scripts = []
  if (process.env.LIST_SCRIPTS) {
    const session = new (require('node:inspector').Session)()
    session.connect()
    session.on('Debugger.scriptParsed', ({ params }) => scripts.push(params.url))
    session.post('Debugger.enable')
  }
  fs.writeSync(3, JSON.stringify({ usage, scripts }))
})`

interface ProcessOptions {
  env?: Record<string, string> | undefined
  input?: string
}

/** `wall` and `cpu` are in milliseconds, and `memory` is in kilobytes. The compile cache is in `buildDirectory`. */
export function runProcess(buildDirectory: string, args: string[], { env, input = '' }: ProcessOptions = {}) {
  const probePath = join(buildDirectory, 'probe.cjs')
  writeFileSync(probePath, PROBE_SCRIPT)
  const inputBytes = Buffer.from(input)
  const startTime = performance.now()
  const { status, output } = spawnSync(process.execPath, ['--require', probePath, ...args], {
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    input: inputBytes,
    maxBuffer: Infinity,
    env: { ...process.env, XDG_CACHE_HOME: buildDirectory, ...env },
  })
  const wall = performance.now() - startTime
  if (status !== 0) throw new Error(`${args.join(' ')} exited with status ${status}: ${output[2]}`)
  const { usage, scripts }: { usage: NodeJS.ResourceUsage; scripts: string[] } = JSON.parse(String(output[3]))
  const cpu = (usage.userCPUTime + usage.systemCPUTime) / 1000
  return { wall, cpu, memory: usage.maxRSS, scripts, stdout: output[1]! }
}
