// Pairs runs of `*`, `_` and `~` into emphasis and strikethrough.
// https://spec.commonmark.org/0.31.2/#emphasis-and-strong-emphasis

import { isSpace } from '../../util/character-codes'
import type { TextEdit } from '../../util/text-edits'

export interface DelimiterRun {
  character: string
  /** The range of the delimiters that are not yet paired. */
  start: number
  end: number
  /** The original length of the run. */
  length: number
  canOpen: boolean
  canClose: boolean
}

const PUNCTUATION_BEFORE = /(?<=[\p{P}\p{S}])/uy
const PUNCTUATION_AFTER = /[\p{P}\p{S}]/uy

export function createDelimiterRun(text: string, start: number, end: number): DelimiterRun {
  const character = text[start]!
  const isSpaceBefore = start === 0 || isSpace(text.charCodeAt(start - 1))
  const isSpaceAfter = end === text.length || isSpace(text.charCodeAt(end))
  PUNCTUATION_BEFORE.lastIndex = start
  PUNCTUATION_AFTER.lastIndex = end
  const isPunctuationBefore = !isSpaceBefore && PUNCTUATION_BEFORE.test(text)
  const isPunctuationAfter = !isSpaceAfter && PUNCTUATION_AFTER.test(text)
  const isLeftFlanking = !isSpaceAfter && (!isPunctuationAfter || isSpaceBefore || isPunctuationBefore)
  const isRightFlanking = !isSpaceBefore && (!isPunctuationBefore || isSpaceAfter || isPunctuationAfter)
  const canOpen = isLeftFlanking && (character !== '_' || !isRightFlanking || isPunctuationBefore)
  const canClose = isRightFlanking && (character !== '_' || !isLeftFlanking || isPunctuationAfter)
  return { character, start, end, length: end - start, canOpen, canClose }
}

/** Appends to `rewrites` the tags that replace the paired delimiters of `runs`. */
export function pairDelimiterRuns(runs: DelimiterRun[], rewrites: TextEdit[]): void {
  const openers: DelimiterRun[] = []
  /** For each kind of closer, the offset before which no opener matches. It keeps the search linear. */
  const searchLimits = new Map<string, number>()
  for (const run of runs) {
    // A single tilde is text, as in "5~10".
    const minLength = run.character === '~' ? 2 : 1
    while (run.canClose && run.end - run.start >= minLength) {
      const kind = `${run.character}${run.length % 3}${run.canOpen}${run.length === 1}`
      const limit = searchLimits.get(kind) ?? 0
      let index = openers.length - 1
      while (index >= 0 && openers[index]!.start >= limit && !canPair(openers[index]!, run)) index--
      const opener = openers[index]
      if (!opener || opener.start < limit) {
        searchLimits.set(kind, run.start)
        break
      }
      const length = Math.min(2, opener.end - opener.start, run.end - run.start)
      const tagName = run.character === '~' ? 'del' : length === 2 ? 'strong' : 'em'
      rewrites.push(
        { from: opener.end - length, to: opener.end, text: `<${tagName}>` },
        { from: run.start, to: run.start + length, text: `</${tagName}>` },
      )
      opener.end -= length
      run.start += length
      openers.length = opener.end - opener.start >= minLength ? index + 1 : index
    }
    if (run.canOpen && run.end - run.start >= minLength) openers.push(run)
  }
}

/** Converters do not escape the multiplication signs of `600*400*300` or `L*W*H`, which CommonMark would remove. */
const isInfixAsterisk = ({ character, length, canOpen, canClose }: DelimiterRun): boolean =>
  character === '*' && length === 1 && canOpen && canClose

function canPair(opener: DelimiterRun, closer: DelimiterRun): boolean {
  if (opener.character !== closer.character) return false
  if (isInfixAsterisk(opener) && isInfixAsterisk(closer)) return false
  if (opener.character === '~' || !(opener.canClose || closer.canOpen)) return true
  return (opener.length + closer.length) % 3 !== 0 || closer.length % 3 === 0
}
