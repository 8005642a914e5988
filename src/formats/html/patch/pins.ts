// Finds where each run of a cell is in its new text: at its placeholder, or else where its words still occur.

import { alignKeys } from '../../../transform/write-back/align'
import type { SourceToken } from './cell-source'
import { isPlaceholder } from './placeholders'
import type { Run, TokenSpan } from './runs'
import { getMarksKey, isLineBreak, isWhitespace, type Token } from './tokens'

/** The span of the new tokens that each run becomes. */
export type Pins = Map<Run, TokenSpan>

/** The occurrences of a run's first word that are tried. */
const MAX_OCCURRENCES = 200

export function getTokenKey(token: Token): string {
  if (isWhitespace(token)) return isLineBreak(token) ? '\n' : ' '
  return token.marks.length === 0 ? token.text : `${token.text}\0${getMarksKey(token.marks)}`
}

/**
 * Removes the placeholder marks from `tokens`, and returns their spans. Returns a description of the fault if a
 * placeholder is missing, repeated or unknown.
 */
export function pinPlaceholders(runs: Run[], firstNumber: number, tokens: Token[]): Pins | string {
  const pins: Pins = new Map()
  for (const [index, token] of tokens.entries()) {
    const mark = token.marks.find(isPlaceholder)
    if (!mark) continue
    token.marks = token.marks.filter((other) => other !== mark)
    const run = runs[Number(mark.href) - firstNumber]
    if (!run) return `the placeholder (${mark.href}) is not one of this cell's`
    const span = pins.getOrInsert(run, { start: index, end: index })
    if (tokens.slice(span.end, index).some((other) => !isWhitespace(other)))
      return `the placeholder (${mark.href}) is used twice`
    span.end = index + 1
  }
  const missingIndex = runs.findIndex((run) => {
    const span = pins.get(run)
    return !span || tokens.slice(span.start, span.end).every(isWhitespace)
  })
  return missingIndex < 0 ? pins : `the placeholder (${firstNumber + missingIndex}) is missing or empty`
}

export function pinUnchangedRuns(runs: Run[], oldTokens: SourceToken[], newTokens: Token[]): Pins {
  const pins: Pins = new Map()
  if (runs.length === 0) return pins
  const [oldKeys, newKeys] = [oldTokens.map(getTokenKey), newTokens.map(getTokenKey)]
  const listWords = (keys: string[]): number[] => [...keys.keys()].filter((index) => keys[index] !== ' ')
  const [oldWords, newWords] = [listWords(oldKeys), listWords(newKeys)]
  const pairs = alignKeys(
    oldWords.map((index) => oldKeys[index]!),
    newWords.map((index) => newKeys[index]!),
  )
  const newIndexes = new Map(pairs.map(([oldIndex, newIndex]) => [oldWords[oldIndex]!, newWords[newIndex]!]))
  const isInRun = new Set(
    runs.flatMap(({ start, end }) => Array.from({ length: end - start }, (_, index) => start + index)),
  )
  // A word that continues plain text is not the text of a link that happens to be equal.
  const plainIndexes = new Set(
    [...newIndexes].filter(([oldIndex]) => !isInRun.has(oldIndex)).map(([, newIndex]) => newIndex),
  )
  const pinnedIndexes = new Set<number>()

  const tryPin = (run: Run, start: number | undefined): boolean => {
    if (start === undefined) return false
    const indexes = Array.from({ length: run.end - run.start }, (_, offset) => start + offset)
    const isMatch = indexes.every(
      (index) => !pinnedIndexes.has(index) && newKeys[index] === oldKeys[run.start + index - start],
    )
    if (!isMatch || indexes.every((index) => plainIndexes.has(index))) return false
    pins.set(run, { start, end: start + indexes.length })
    for (const index of indexes) pinnedIndexes.add(index)
    return true
  }
  const occurrences = Map.groupBy(newKeys.keys(), (index) => newKeys[index])
  // Longer runs go first, so that `York` does not take its word from `New York`.
  for (const run of runs.toSorted((a, b) => b.end - b.start - (a.end - a.start))) {
    if (!tryPin(run, newIndexes.get(run.start)))
      occurrences
        .get(oldKeys[run.start])
        ?.slice(0, MAX_OCCURRENCES)
        .some((start) => tryPin(run, start))
  }
  return pins
}
