// Token budget types, options and errors. This module loads no tokenizer, so a layer with its own counter
// does not bundle one.

import { TablefoldError } from '../util/error'
import { LIMIT_OPTIONS, type LimitOptions, type Limits } from '../util/limits'
import { createIntegerValidator, describeValue, functionValidator } from '../util/validation'

export type Counter = (text: string) => number

export interface CountOptions extends LimitOptions {
  /** Counts tokens with another tokenizer. The default is o200k. */
  count?: Counter
}

export interface BudgetOptions extends CountOptions {
  /** The maximum number of tokens in each resulting text. */
  maxTokens: number
}

export interface Budget {
  maxTokens: number
  count: Counter
  limits: Limits
}

/** Option validators to spread into those of a public function. */
export const COUNT_OPTIONS = { count: functionValidator, ...LIMIT_OPTIONS }
export const BUDGET_OPTIONS = { maxTokens: createIntegerValidator(1), ...COUNT_OPTIONS }

/** Wraps a user-supplied counter to throw on an invalid result, which would pass or fail every budget. */
export function createCheckedCounter(count: Counter): Counter {
  return (text) => {
    const tokens: unknown = count(text)
    if (typeof tokens === 'number' && tokens >= 0 && Number.isFinite(tokens)) return tokens
    const actual = tokens instanceof Promise ? 'a promise' : describeValue(tokens)
    const hint = Array.isArray(tokens) ? ' Return its length.' : ''
    const message = `The option "count" must return a number of tokens, not ${actual}.${hint}`
    throw new TablefoldError('INVALID_ARGUMENT', message)
  }
}

/**
 * Each sampled prefix is this many times longer than the last, and at least as many times shorter than the
 * text.
 */
const PREFIX_GROWTH_FACTOR = 8

/**
 * Returns the token count of `text`, or an estimate if a prefix already far exceeds `maxTokens`. A result
 * within `maxTokens` is therefore exact, and an oversized text is not counted in full.
 */
export function countUpTo(text: string, maxTokens: number, count: Counter): number {
  const threshold = 2 * maxTokens + 16
  for (
    let prefixLength = PREFIX_GROWTH_FACTOR * threshold;
    PREFIX_GROWTH_FACTOR * prefixLength < text.length;
    prefixLength *= PREFIX_GROWTH_FACTOR
  ) {
    const tokens = count(text.slice(0, prefixLength))
    if (tokens > threshold) return (tokens * text.length) / prefixLength
  }
  return count(text)
}

/** `subject` completes the phrase "too small for". `minTokens` is a budget that is known to be sufficient. */
export function createBudgetError(subject: string, maxTokens: number, minTokens: number): TablefoldError {
  const sufficientTokens = Math.ceil(minTokens)
  const message = `maxTokens (${maxTokens}) is too small for ${subject}. A value of ${sufficientTokens} is sufficient.`
  return new TablefoldError('BUDGET_TOO_SMALL', message, { minTokens: sufficientTokens, option: 'maxTokens' })
}
