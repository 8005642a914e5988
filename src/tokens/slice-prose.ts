// Splits one section of prose into ranges within a token budget: at paragraphs, then sentences, lines and words.

import { SENTENCE_END } from '../util/sentences'
import { BudgetExceededError } from './budget-error'
import { findMaxFittingSize } from './size-search'
import { findFragmentEnd, findMinFragmentEnd, LINE_END, WORD_END } from './split-text'

export interface TextRange {
  from: number
  to: number
}

export interface SliceSettings {
  maxTokens: number
  /** The maximum number of tokens that a range repeats from the previous one. */
  overlap: number
  /** Counts the tokens of `text` alone. */
  count(text: string): number
  /** Counts the tokens of the chunk that has the range from `from` to `to`, with its context. */
  countRange(from: number, to: number): number
}

/** A chunk below this fraction of the budget says too little to be retrieved. */
export const MIN_CHUNK_RATIO = 1 / 12
const CHARACTERS_PER_TOKEN = 4
const MAX_BREAK_LENGTH = 8

const PARAGRAPH_END = /\n(?:[ \t\r>]*\n)+/g
const LIST_ITEM_END = /\n(?=[ \t]*(?:[-*+|]|\d+\.) )/g
const BREAK_OPTIONS = {
  breaks: [PARAGRAPH_END, LIST_ITEM_END, SENTENCE_END, LINE_END],
  minBreakRatio: 1 / 6,
  allowLeadingSpace: true,
}

/** Returns the offset at which the repeat of the text before `to` starts: a sentence if possible, or else a word. */
function findOverlapStart(text: string, { from, to }: TextRange, { overlap, count }: SliceSettings): number {
  if (overlap === 0) return to
  const length = findMaxFittingSize(to - from - 1, overlap * CHARACTERS_PER_TOKEN, overlap, (size) =>
    count(text.slice(to - size, to)),
  )
  // The window starts earlier, so that it shows a break exactly at the limit.
  const limit = to - length
  const windowStart = Math.max(from, limit - MAX_BREAK_LENGTH)
  const window = text.slice(windowStart, to).trimEnd()
  for (const pattern of [PARAGRAPH_END, SENTENCE_END, WORD_END]) {
    const start = window
      .matchAll(pattern)
      .map((match) => windowStart + match.index + match[0].length)
      .find((offset) => offset >= limit)
    // A paragraph or sentence must fill half of the overlap.
    const maxStart = pattern === WORD_END ? windowStart + window.length - 1 : to - length / 2
    if (start !== undefined && start <= maxStart) return start
  }
  return to
}

/** The first range includes some text after `bodyStart` if any fits, so that a heading stays with its text. */
export function sliceProse(text: string, bodyStart: number, settings: SliceSettings): TextRange[] {
  const { maxTokens, countRange } = settings
  const findEnd = (from: number, newStart: number, length: number, budget = maxTokens) =>
    findFragmentEnd(text, newStart, length, {
      ...BREAK_OPTIONS,
      maxTokens: budget,
      countTokens: (_, to) => countRange(from, to),
      breakWords: from === newStart,
    })

  const ranges: TextRange[] = []
  for (let offset = 0; offset < text.length; offset = ranges.at(-1)!.to) {
    const previous = ranges.at(-1)
    const length = previous ? previous.to - previous.from : 0
    let from = previous ? findOverlapStart(text, previous, settings) : 0
    const newStart = Math.max(offset, bodyStart)
    let to = findEnd(from, newStart, length)
    if (to === newStart && from < newStart && (to < text.length || countRange(from, to) > maxTokens)) {
      from = offset
      to = findEnd(from, from, length)
    }
    if (to === from) throw new BudgetExceededError(countRange(from, findMinFragmentEnd(text, from, true)))
    ranges.push({ from, to })
  }

  // A short remainder takes the end of the previous range.
  const [previous, last] = [ranges.at(-2), ranges.at(-1)]
  const minTokens = MIN_CHUNK_RATIO * maxTokens
  if (previous && last && settings.count(text.slice(last.from)) < minTokens) {
    const newStart = Math.max(ranges.at(-3)?.to ?? 0, bodyStart)
    const to = findEnd(previous.from, newStart, 0, countRange(previous.from, previous.to) - minTokens)
    const from = to > newStart ? findOverlapStart(text, { from: previous.from, to }, settings) : 0
    if (to > newStart && countRange(from, text.length) <= maxTokens) [previous.to, last.from] = [to, from]
  }
  return ranges
}
