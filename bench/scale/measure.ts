// Times the functions on one input shape, and on a hundredth of its size if it scales. Runs in the build
// directory.

import { GCProfiler, getHeapStatistics } from 'node:v8'
import { readRequest } from '../lib/build'
import { type Clock, computeMedianRatio, flattenString, measureTime, readClock, warmUp } from '../lib/clock'
import { computeMedian } from '../lib/report'
import { createJobInput, FUNCTION_JOBS } from './functions'
import { INPUT_SHAPES, SMALL_SCALE } from './inputs'

export interface MeasureRequest {
  shape: string
  names: string[]
  clock: Clock
  /** The time budget for the rounds of one function. At least one round always runs. */
  budgetMs: number
}

export interface Measurement {
  milliseconds: number
  /** The ratio of the full-size input to the small input. */
  timeRatio?: number
  memoryRatio?: number
}

const WARM_UP_MS = 100
const MIN_SAMPLE_MS = 20
const MAX_ROUNDS = 15
/** Below this peak, V8's own allocations would dominate the memory ratio. */
const MIN_PEAK_BYTES = 1_000_000

const { shape, names, clock, budgetMs } = readRequest<MeasureRequest>()
const { generate, scaledDimension } = INPUT_SHAPES[shape]!
const fullInput = await createJobInput(generate(1))
const smallInput = scaledDimension && (await createJobInput(generate(SMALL_SCALE)))

/**
 * Returns the peak bytes in use during `job`, minus those before it. Usage peaks just before a garbage
 * collection.
 */
async function measurePeakMemory(job: () => unknown): Promise<number> {
  const getUsedBytes = () => getHeapStatistics().used_heap_size + getHeapStatistics().external_memory
  gc!()
  const initialBytes = getUsedBytes()
  const profiler = new GCProfiler()
  profiler.start()
  flattenString(await job())
  const finalBytes = getUsedBytes()
  const peaks = profiler
    .stop()
    .statistics.map(
      ({ beforeGC: { heapStatistics } }) => heapStatistics.usedHeapSize + heapStatistics.externalMemory,
    )
  return Math.max(finalBytes, ...peaks) - initialBytes
}

async function measureJob(
  runLargeInput: () => unknown,
  runSmallInput: (() => unknown) | undefined,
): Promise<Measurement> {
  const estimatedMs =
    (await warmUp(runSmallInput ?? runLargeInput, clock, WARM_UP_MS)) * (runSmallInput ? 1 / SMALL_SCALE : 1)
  const runCount = Math.ceil(MIN_SAMPLE_MS / estimatedMs)
  const times = { fullSize: [] as number[], smallSize: [] as number[] }
  const deadline = readClock(clock) + budgetMs
  do {
    // A hundred runs on the small input allocate as much as one full-size run, so both include the same
    // garbage collection cost.
    if (runSmallInput)
      times.smallSize.push(
        await measureTime(runSmallInput, clock, runCount * (estimatedMs > budgetMs ? 20 : 1 / SMALL_SCALE)),
      )
    times.fullSize.push(await measureTime(runLargeInput, clock, runCount))
  } while (readClock(clock) < deadline && times.fullSize.length < MAX_ROUNDS)
  const milliseconds = computeMedian(times.fullSize)
  if (!runSmallInput) return { milliseconds }
  const peakBytes = await measurePeakMemory(runLargeInput)
  const memoryRatio =
    peakBytes < MIN_PEAK_BYTES ? undefined : peakBytes / (await measurePeakMemory(runSmallInput))
  return { milliseconds, timeRatio: computeMedianRatio(times.fullSize, times.smallSize), memoryRatio }
}

const results: Record<string, Measurement> = {}
for (const name of names) {
  const prepareJob = FUNCTION_JOBS[name]!
  results[name] = await measureJob(await prepareJob(fullInput), smallInput && (await prepareJob(smallInput)))
}
console.log(JSON.stringify(results))
