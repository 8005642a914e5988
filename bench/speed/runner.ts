// Times tablefold and the peer converters, interleaved, on the same inputs. Runs in the build directory.

import { readFileSync } from 'node:fs'
import { Random } from '../../corpus/synthetic/random'
import { loadPeers } from '../../harness/peers'
import type * as Core from '../../src/index'
import type * as Markdown from '../../src/markdown/index'
import { importEntryPoint, readRequest } from '../lib/build'
import { type Clock, flattenString, measureTime, warmUp } from '../lib/clock'

export interface SpeedRequest {
  /** The path of a JSON file that contains the input groups. */
  inputPath: string
  quick: boolean
  roundCount: number
  clock: Clock
}

export interface InputGroup {
  name: string
  kind: 'tables' | 'pages' | 'documents'
  texts: string[]
}

export interface TimingResult {
  name: string
  version?: string
  kind: 'tablefold' | 'native' | 'JavaScript'
  /** For each group, the milliseconds of one pass in each round. Empty if the group was skipped. */
  times: number[][]
  /** The number of inputs on which the converter threw. */
  failureCount: number
}

type TimedConverter = Omit<TimingResult, 'times' | 'failureCount'> & {
  convert(html: string, kind: InputGroup['kind']): unknown
}

const WARM_UP_MS = 400
/** The peers other than mdream take seconds for one pass, so they run fewer rounds and skip the documents. */
const SLOW_PEER_ROUND_COUNT = 3
/** The minimum duration of one measurement. */
const MIN_SAMPLE_MS = 50

const { inputPath, quick, roundCount, clock } = readRequest<SpeedRequest>()
const groups: InputGroup[] = JSON.parse(readFileSync(inputPath, 'utf8'))
const { compressAll, shrink, stringify } = await importEntryPoint<typeof Core>('index')
const { toMarkdown } = await importEntryPoint<typeof Markdown>('markdown')
const { encodeToon: _, ...peers } = loadPeers()

const converters: TimedConverter[] = [
  {
    name: 'tablefold',
    kind: 'tablefold',
    convert: (html, kind) =>
      kind === 'tables'
        ? compressAll(html)
            .map((table) => stringify(table))
            .join('\n\n')
        : shrink(html),
  },
  { name: 'tablefold `toMarkdown`', kind: 'tablefold', convert: (html) => toMarkdown(html) },
  ...(quick ? [peers.mdream] : Object.values(peers)).map(
    ({ native, convert, ...peer }): TimedConverter => ({
      ...peer,
      kind: native ? 'native' : 'JavaScript',
      convert: (html) => convert(html),
    }),
  ),
]

const candidates = converters.map(({ convert, ...converter }) => {
  const failedInputs = new Set<string>()
  const isSlowPeer = converter.kind !== 'tablefold' && converter.name !== peers.mdream.name
  const passes = groups.map(({ texts, kind }) => () => {
    for (const text of texts) {
      try {
        flattenString(convert(text, kind))
      } catch (error) {
        // An exception only shortens a peer's time, so it is counted. In tablefold it fails the benchmark.
        if (converter.kind === 'tablefold') throw error
        failedInputs.add(text)
      }
    }
  })
  return {
    converter,
    failedInputs,
    passes,
    roundCounts: groups.map(({ kind }) =>
      !isSlowPeer ? roundCount : kind === 'documents' ? 0 : SLOW_PEER_ROUND_COUNT,
    ),
    runCounts: [] as number[],
    times: groups.map((): number[] => []),
  }
})

for (const { passes, runCounts, roundCounts } of candidates) {
  for (const [groupIndex, runPass] of passes.entries()) {
    if (roundCounts[groupIndex]! > 0)
      runCounts[groupIndex] = Math.ceil(MIN_SAMPLE_MS / (await warmUp(runPass, clock, WARM_UP_MS)))
  }
}
for (let round = 0; round < roundCount; round++) {
  if (!quick) console.error(`Round ${round + 1} of ${roundCount}`)
  for (let groupIndex = 0; groupIndex < groups.length; groupIndex++) {
    // Shuffle the order, because each candidate's garbage is collected during the next one's run.
    for (const { passes, runCounts, roundCounts, times } of new Random(`${round}:${groupIndex}`).shuffleItems(
      candidates,
    )) {
      if (round < roundCounts[groupIndex]!)
        times[groupIndex]!.push(await measureTime(passes[groupIndex]!, clock, runCounts[groupIndex]))
    }
  }
}

const timings: TimingResult[] = candidates.map(({ converter, times, failedInputs }) => ({
  ...converter,
  times,
  failureCount: failedInputs.size,
}))
console.log(JSON.stringify(timings))
