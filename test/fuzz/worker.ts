// The function that jsfuzz calls. Each input goes to every selected target, because summing the coverage takes longer
// than one target does. A failure is minimized and printed, and the run continues.

import { targets } from './targets'

/** Failures with one target and origin usually have one cause. */
const MAX_REPORTS_PER_ORIGIN = 3

const targetNames = process.env.FUZZ_TARGETS.split(',')
const reportCounts = new Map()

/** Returns the error that the target `name` throws for `bytes`, if any, and the function that threw it. */
function findFailure(name, bytes) {
  try {
    targets[name].check(targets[name].decode(bytes))
    return undefined
  } catch (error) {
    return { error, origin: `${name} ${error.code} ${error.stack.match(/^ +at .*/m)}` }
  }
}

/** Removes ranges from `bytes` while the target `name` still fails at `origin`. */
function minimizeInput(name, bytes, origin) {
  for (let size = Math.ceil(bytes.length / 2); size > 0; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let offset = 0; offset < bytes.length; offset += size) {
      const candidate = bytes.toSpliced(offset, size)
      if (findFailure(name, candidate)?.origin === origin) return minimizeInput(name, candidate, origin)
    }
  }
  return bytes
}

function runTarget(name, bytes) {
  const origin = findFailure(name, bytes)?.origin
  if (origin === undefined) return
  reportCounts.set(origin, (reportCounts.get(origin) ?? 0) + 1)
  if (reportCounts.get(origin) > MAX_REPORTS_PER_ORIGIN) return
  const minimized = minimizeInput(name, bytes, origin)
  const message = findFailure(name, minimized).error.message.replaceAll(/\s+/g, ' ').slice(0, 300)
  console.log(`Failure in ${name}: ${JSON.stringify(targets[name].decode(minimized))} ${message}`)
}

export function fuzz(buffer) {
  for (const name of targetNames) runTarget(name, [...buffer])
}

/** Gives each target an equal share of `milliseconds`. Most bytes are above 127, and so decode to syntax tokens. */
export function fuzzRandomly(milliseconds) {
  const pickInteger = (end) => Math.floor(Math.random() * end)
  let inputCount = 0
  for (const name of targetNames) {
    for (const end = Date.now() + milliseconds / targetNames.length; Date.now() < end; inputCount++) {
      const length = 1 + pickInteger(pickInteger(3) > 0 ? 12 : 40)
      runTarget(
        name,
        Array.from({ length }, () => pickInteger(128) + (pickInteger(10) > 0 ? 128 : 0)),
      )
    }
  }
  const failureCount = [...reportCounts.values()].reduce((sum, count) => sum + count, 0)
  console.log(`${failureCount} failures after ${inputCount} random inputs`)
  if (failureCount > 0) process.exitCode = 1
}
