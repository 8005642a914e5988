// Finds the offsets at which to split the text of a cell or of prose. Concatenating the fragments reproduces
// the text.

import { CharCode } from '../util/character-codes'
import { findMaxFittingSize } from './size-search'

/** A run up to this length is a word or a number, and splitting it would produce two incorrect ones. */
const MAX_WORD_LENGTH = 24
const CHARACTERS_PER_TOKEN = 4

export const LINE_END = /\n/g
/** U+FFFC represents a nested table. Chinese and Japanese text may be split after any character. */
export const WORD_END = /[\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}，、；。]|(?=\ufffc)|(?<=\ufffc)/gu
const GRAPHEME_EXTENDER = /^(?:[\p{M}\u200d]|\p{Emoji_Modifier})/u

export interface TextSplitOptions {
  maxTokens: number
  /** Returns the token count of the chunk that would contain the text between the two offsets. */
  countTokens(from: number, to: number): number
  /** Patterns whose matches end at a preferred break, in priority order. Word ends are the fallback. */
  breaks: readonly RegExp[]
  /** A break is used only if it keeps at least this fraction of the text that fits. */
  minBreakRatio: number
  /** Whether to split inside a word instead of failing. */
  breakWords: boolean
  /**
   * Whether whitespace that does not fit may start the next fragment. In a cell it would become an escape
   * attached to a word.
   */
  allowLeadingSpace: boolean
}

/** Returns the end offset of the fragment that starts at `from`, or `from` if nothing fits. */
export function findFragmentEnd(
  text: string,
  from: number,
  initialLength: number,
  options: TextSplitOptions,
): number {
  const { maxTokens, countTokens } = options
  const size = initialLength || maxTokens * CHARACTERS_PER_TOKEN
  let end =
    from +
    findMaxFittingSize(text.length - from, size, maxTokens, (length) => countTokens(from, from + length))
  if (end === text.length) return end
  while (end > from) {
    end = findBestBreak(text, from, end, options)
    // Shorter text can have more tokens, because a trailing space in a cell must be escaped.
    if (end === from || countTokens(from, end) <= maxTokens) break
    end--
  }
  return end
}

/** Returns the end offset of the smallest possible fragment that starts at `from`. */
export function findMinFragmentEnd(text: string, from: number, breakWords: boolean): number {
  const wordEnd = breakWords ? undefined : findWordEnd(text, from)
  return wordEnd ?? from + (text.codePointAt(from)! > CharCode.MaxBmp ? 2 : 1)
}

function findBestBreak(
  text: string,
  from: number,
  to: number,
  { breaks, minBreakRatio, breakWords, allowLeadingSpace }: TextSplitOptions,
): number {
  for (const pattern of breaks) {
    const end = findLastMatchEnd(text, from, to, pattern, allowLeadingSpace)
    if (end > from && end - from >= minBreakRatio * (to - from)) return end
  }
  const windowStart = Math.max(from, to - MAX_WORD_LENGTH)
  const end = findLastMatchEnd(text, windowStart, to, WORD_END, allowLeadingSpace)
  if (end > windowStart) return findCharacterBoundary(text, from, end)
  if (findMinFragmentEnd(text, from, breakWords) > to) return from
  return findCharacterBoundary(text, from, to)
}

function findWordEnd(text: string, from: number): number | undefined {
  const window = text.slice(from, from + MAX_WORD_LENGTH + 1)
  for (const match of window.matchAll(WORD_END)) {
    if (match.index + match[0].length > 0) return from + match.index + match[0].length
  }
  return window.length <= MAX_WORD_LENGTH ? text.length : undefined
}

/**
 * Returns the end of the last match between the offsets, or `from`. `pattern` may look ahead slightly past
 * `to`.
 */
function findLastMatchEnd(
  text: string,
  from: number,
  to: number,
  pattern: RegExp,
  allowLeadingSpace: boolean,
): number {
  let lastEnd = from
  for (const match of text.slice(from, to + MAX_WORD_LENGTH).matchAll(pattern)) {
    const end = from + match.index + match[0].length
    if (end > to) return allowLeadingSpace && text.slice(to, end).trim() === '' ? to : lastEnd
    lastEnd = end
  }
  return lastEnd
}

/** Moves `to` back out of a surrogate pair, and out of an accented letter or emoji if any text remains. */
function findCharacterBoundary(text: string, from: number, to: number): number {
  const isInSurrogatePair = (offset: number) =>
    offset > from && text.codePointAt(offset - 1)! > CharCode.MaxBmp
  for (let offset = to; offset > from && to - offset < MAX_WORD_LENGTH; offset--) {
    if (
      !isInSurrogatePair(offset) &&
      text[offset - 1] !== '\u200d' &&
      !GRAPHEME_EXTENDER.test(text.slice(offset, offset + 2))
    )
      return offset
  }
  return isInSurrogatePair(to) ? to - 1 : to
}
