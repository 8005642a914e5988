// The failure protocol for token budgets. Internal code throws `BudgetExceededError`, and `runWithinBudget`
// converts it to `BUDGET_TOO_SMALL` with a `minTokens` that it has verified by retrying.

import { createBudgetError } from './budget'

/**
 * Thrown when content cannot be made to fit. `requiredTokens` suffices for it, but maybe not for later
 * content.
 */
export class BudgetExceededError {
  constructor(readonly requiredTokens: number) {}
}

/** After this many retries the budget grows geometrically, which bounds the number of further retries. */
const MAX_EXACT_RETRIES = 8
const GROWTH_FACTOR = 1.25

/** In characters. At the minimum budget, a longer input produces very many chunks and is slow to retry. */
const LARGE_INPUT_LENGTH = 100_000
const LARGE_INPUT_FACTOR = 4

/**
 * Returns the result of `runAttempt(maxTokens)`. If that exceeds the budget, retries with larger budgets and
 * throws `BUDGET_TOO_SMALL` with the first that succeeds. `inputLength` is the approximate size in
 * characters.
 */
export function runWithinBudget<Result>(
  subject: string,
  maxTokens: number,
  inputLength: number,
  runAttempt: (maxTokens: number) => Result,
): Result {
  for (let budget = maxTokens, retryCount = 0; ; retryCount++) {
    let result: Result
    try {
      result = runAttempt(budget)
    } catch (error) {
      if (!(error instanceof BudgetExceededError)) throw error
      const requiredTokens =
        error.requiredTokens * (inputLength > LARGE_INPUT_LENGTH && retryCount === 0 ? LARGE_INPUT_FACTOR : 1)
      budget = Math.ceil(
        Math.max(requiredTokens, budget + 1, retryCount < MAX_EXACT_RETRIES ? 0 : budget * GROWTH_FACTOR),
      )
      continue
    }
    if (budget === maxTokens) return result
    throw createBudgetError(subject, maxTokens, budget)
  }
}
