// Timing helpers. Benchmarks interleave their jobs, so that variation in machine load affects all jobs
// equally.

import { computeMedian } from './report'

/** Wall time is the latency that a user sees. Process CPU time varies less on a loaded machine. */
export type Clock = 'wall' | 'cpu'

export function readClock(clock: Clock): number {
  if (clock === 'wall') return performance.now()
  const { user, system } = process.cpuUsage()
  return (user + system) / 1000
}

/** Returns the mean milliseconds per run of `job` over `runCount` runs. */
export async function measureTime(job: () => unknown, clock: Clock, runCount = 1): Promise<number> {
  const startTime = readClock(clock)
  for (let run = 0; run < runCount; run++) {
    const result = job()
    flattenString(result instanceof Promise ? await result : result)
  }
  return (readClock(clock) - startTime) / runCount
}

/** V8 defers flattening a concatenated string until it is read. This includes that cost in the timing. */
export function flattenString(result: unknown): void {
  if (typeof result === 'string') result.charCodeAt(result.length >> 1)
}

/** Runs `job` for about `milliseconds`, and returns the mean milliseconds per run of the last batch. */
export async function warmUp(job: () => unknown, clock: Clock, milliseconds: number): Promise<number> {
  const deadline = readClock(clock) + milliseconds
  for (let runCount = 1; ; runCount *= 2) {
    const meanMs = await measureTime(job, clock, runCount)
    if (readClock(clock) + meanMs * runCount > deadline) return meanMs
  }
}

/** Returns the median of the per-round ratios, because both jobs run under the same load within a round. */
export const computeMedianRatio = (times: number[], baseTimes: number[]): number =>
  computeMedian(times.map((meanMs, round) => meanMs / baseTimes[round]!))

export function formatDuration(milliseconds: number): string {
  const roundValue = (value: number) => Number(value.toPrecision(2))
  if (milliseconds >= 1000) return `${roundValue(milliseconds / 1000)} s`
  return milliseconds >= 1 ? `${roundValue(milliseconds)} ms` : `${roundValue(milliseconds * 1000)} µs`
}
