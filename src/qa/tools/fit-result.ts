// Keeps a tool result within its token budget. Data is omitted in whole rows, and the result says what is missing.

import { type Budget, countUpTo } from '../../tokens/budget'
import { findMaxFittingSize } from '../../tokens/size-search'

const INITIAL_ITEM_COUNT = 16

/**
 * Returns `render(n)` for the largest `n` up to `itemCount` that fits the budget. If not even `render(0)` fits, it is
 * truncated, so it must start with what matters most.
 */
export function fitItems(itemCount: number, render: (count: number) => string, budget: Budget): string {
  const { maxTokens, count } = budget
  const measure = (size: number) => countUpTo(render(size), maxTokens, count)
  // Each item costs at least one token. The complete result has no omission notice, so it is tried first.
  if (itemCount <= maxTokens && measure(itemCount) <= maxTokens) return render(itemCount)
  const size = findMaxFittingSize(Math.min(itemCount - 1, maxTokens), INITIAL_ITEM_COUNT, maxTokens, measure)
  return size > 0 ? render(size) : truncateText(render(0), budget)
}

export function truncateText(text: string, { maxTokens, count }: Budget): string {
  if (countUpTo(text, maxTokens, count) <= maxTokens) return text
  const render = (length: number) => `${text.slice(0, length).toWellFormed()}… [truncated]`
  return render(findMaxFittingSize(text.length, maxTokens, maxTokens, (length) => count(render(length))))
}
