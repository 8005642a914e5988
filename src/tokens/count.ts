// The default token counter and the option resolvers that fall back to it. No other library module loads a
// tokenizer.

import { countTokens as countO200k } from 'gpt-tokenizer/encoding/o200k_base'
import { checkInput, resolveLimits } from '../util/limits'
import { checkArgument, checkOptions } from '../util/validation'
import {
  BUDGET_OPTIONS,
  type Budget,
  type BudgetOptions,
  COUNT_OPTIONS,
  type Counter,
  type CountOptions,
  createCheckedCounter,
} from './budget'

export * from './budget'

/** With no special token allowed or disallowed, `<|endoftext|>` is counted as ordinary text. */
const NO_SPECIAL_TOKENS = { disallowedSpecial: new Set<string>() }

/**
 * The tokenizer treats a run of letters or symbols as one word, and overflows the stack at a few million
 * characters. Such a text is counted in slices, which may add one token per slice.
 */
const MAX_RUN_LENGTH = 2_000_000
const SLICE_LENGTH = 65_536

/** Creates a counter from the `countTokens` function of a gpt-tokenizer encoding. */
export function createPlainTextCounter(count: typeof countO200k): Counter {
  return (text) => {
    if (!hasOversizedRun(text)) return count(text, NO_SPECIAL_TOKENS)
    let tokens = 0
    for (let offset = 0; offset < text.length; offset += SLICE_LENGTH)
      tokens += count(text.slice(offset, offset + SLICE_LENGTH), NO_SPECIAL_TOKENS)
    return tokens
  }
}

function hasOversizedRun(text: string): boolean {
  for (let offset = 0; offset + MAX_RUN_LENGTH <= text.length; offset += MAX_RUN_LENGTH / 4) {
    const window = text.slice(offset, offset + MAX_RUN_LENGTH)
    if (!/[^\p{L}\p{M}\p{Cs}]/u.test(window) || !/[\p{L}\p{N}]/u.test(window)) return true
  }
  return false
}

const countDefaultTokens = createPlainTextCounter(countO200k)

/**
 * Counts the tokens in a text, by default with o200k.
 *
 * @param text - The text to count.
 * @param options - A number is ignored, so that `texts.map(countTokens)` works.
 * @returns The token count.
 * @throws `TablefoldError` with code `INVALID_ARGUMENT` or `LIMIT_EXCEEDED`.
 *
 * @example
 * countTokens('Alloy|Tensile') // 6
 */
export function countTokens(text: string, options: CountOptions | number = {}): number {
  const countOptions = typeof options === 'number' ? {} : options
  checkOptions(countOptions, COUNT_OPTIONS)
  checkInput('The text', text, resolveLimits(countOptions.limits))
  return resolveCount(countOptions)(text)
}

/** Returns the counter for validated options. */
export function resolveCount({ count }: CountOptions): Counter {
  return count ? createCheckedCounter(count) : countDefaultTokens
}

/** Returns the budget for validated options. `maxTokens` has no default. */
export function resolveBudget(options: BudgetOptions): Budget {
  checkArgument('The option "maxTokens"', options.maxTokens, BUDGET_OPTIONS.maxTokens)
  return { maxTokens: options.maxTokens, count: resolveCount(options), limits: resolveLimits(options.limits) }
}
