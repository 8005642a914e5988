// Matches the rows or columns of an edited table with those of the original: first by keys that identify one on each
// side, then by position between the matched ones.

import { alignSequences, findUniquePairs, type IndexPair } from './align'
import type { LineSources } from './view'

/** The number of unmatched pairs up to which every pair is tested for similarity. */
const MAX_TESTED_PAIRS = 2500

/** A run of unmatched old lines and the run of unmatched new lines at the same position. */
export interface Gap {
  oldIndexes: number[]
  newIndexes: number[]
}

export class LineMatcher {
  readonly sources: LineSources
  /** The matches that only their position supports. */
  readonly guesses: IndexPair[] = []
  private readonly isOldMatched: boolean[]

  constructor(oldCount: number, newCount: number) {
    this.sources = new Array(newCount).fill(undefined)
    this.isOldMatched = new Array(oldCount).fill(false)
  }

  get unmatched(): Gap {
    return {
      oldIndexes: [...this.isOldMatched.keys()].filter((index) => !this.isOldMatched[index]),
      newIndexes: [...this.sources.keys()].filter((index) => this.sources[index] === undefined),
    }
  }

  /** Whether every new line has a match. */
  get isComplete(): boolean {
    return !this.sources.includes(undefined)
  }

  get hasMovedLines(): boolean {
    return this.sources.some((source, index) => source !== undefined && source !== index)
  }

  addMatch(oldIndex: number, newIndex: number): void {
    this.sources[newIndex] = oldIndex
    this.isOldMatched[oldIndex] = true
  }

  /** Matches the lines whose key is unique among the unmatched lines of each side. */
  matchUniqueKeys(oldKeys: string[], newKeys: string[], accept?: (...pair: IndexPair) => boolean): void {
    if (this.isComplete) return
    const pairs = findUniquePairs(
      oldKeys.map((key, index) => (this.isOldMatched[index] ? '' : key)),
      newKeys.map((key, index) => (this.sources[index] === undefined ? key : '')),
    )
    for (const pair of pairs) if (accept?.(...pair) ?? true) this.addMatch(...pair)
  }

  /** Matches the lines with equal keys in order. */
  matchRepeatedKeys(oldKeys: string[], newKeys: string[]): void {
    const { oldIndexes, newIndexes } = this.unmatched
    const stacks = Map.groupBy(oldIndexes.reverse(), (index) => oldKeys[index])
    for (const newIndex of newIndexes) {
      const oldIndex = stacks.get(newKeys[newIndex])?.pop()
      if (oldIndex !== undefined) this.addMatch(oldIndex, newIndex)
    }
  }

  /** Matches lines that are similar to each other and to no other unmatched line. */
  matchSimilar(isSimilar: (...pair: IndexPair) => boolean): void {
    const { oldIndexes, newIndexes } = this.unmatched
    if (oldIndexes.length * newIndexes.length > MAX_TESTED_PAIRS) return
    const candidates = newIndexes.map((newIndex) => oldIndexes.filter((index) => isSimilar(index, newIndex)))
    const useCounts = Map.groupBy(candidates.flat(), (index) => index)
    candidates.forEach(([oldIndex, otherIndex], index) => {
      if (otherIndex === undefined && useCounts.get(oldIndex!)?.length === 1)
        this.addMatch(oldIndex!, newIndexes[index]!)
    })
  }

  /** Matches a longest common subsequence in each gap. */
  matchInGaps(isEqual: (...pair: IndexPair) => boolean): void {
    for (const { oldIndexes, newIndexes } of this.findGaps()) {
      const isEqualAt = (y: number, x: number): boolean => isEqual(oldIndexes[y]!, newIndexes[x]!)
      for (const [y, x] of alignSequences(oldIndexes.length, newIndexes.length, isEqualAt))
        this.addMatch(oldIndexes[y]!, newIndexes[x]!)
    }
  }

  /** `isGuess` is false for lines that cannot have been reordered. */
  matchInOrder({ oldIndexes, newIndexes }: Gap, isGuess = true): void {
    for (const [index, oldIndex] of oldIndexes.slice(0, newIndexes.length).entries()) {
      this.addMatch(oldIndex, newIndexes[index]!)
      if (isGuess) this.guesses.push([oldIndex, newIndexes[index]!])
    }
  }

  /** Returns the runs of unmatched lines that lie between the same two matched lines on both sides. */
  findGaps(): Gap[] {
    const gaps: Gap[] = []
    let previous = -1
    let newIndexes: number[] = []
    for (const [newIndex, source] of [...this.sources, this.isOldMatched.length].entries()) {
      if (source === undefined) {
        newIndexes.push(newIndex)
        continue
      }
      const oldIndexes: number[] = []
      while (newIndexes.length > 0 && this.isOldMatched[previous + 1] === false) oldIndexes.push(++previous)
      if (oldIndexes.length > 0 && previous + 1 === source) gaps.push({ oldIndexes, newIndexes })
      previous = source
      newIndexes = []
    }
    return gaps
  }
}
