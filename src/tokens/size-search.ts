// Interpolation search for the largest size within a token budget. Counting tokens is expensive, and the
// search usually needs only three counts.

/** Until an upper bound is known, the size grows by at most this factor per iteration. */
const MAX_GROWTH_FACTOR = 8
/**
 * This many characters per token indicate a run of one character. Runs are slow to count, so the search stops
 * early.
 */
const MIN_RUN_SIZE_PER_TOKEN = 16
const SUFFICIENT_FILL_RATIO = 0.98

/**
 * Returns the largest size from 1 to `maxSize` whose cost is within `budget`, or 0. If `computeCost` is not
 * monotonic, the result may not be the largest, but it is always a size that was evaluated and fits.
 * `baseCost` is the cost of size 0, if known.
 */
export function findMaxFittingSize(
  maxSize: number,
  initialSize: number,
  budget: number,
  computeCost: (size: number) => number,
  baseCost = 0,
): number {
  let low = 0
  let lowCost = baseCost
  let high = maxSize + 1
  let highCost: number | undefined
  let size = initialSize
  for (let iteration = 1; high - low > 1; iteration++) {
    size = Math.min(Math.max(Math.floor(size) || 0, low + 1), high - 1)
    const tokens = computeCost(size)
    if (tokens <= budget) [low, lowCost] = [size, tokens]
    else [high, highCost] = [size, tokens]
    if (low > MIN_RUN_SIZE_PER_TOKEN * budget && lowCost >= SUFFICIENT_FILL_RATIO * budget) break

    // Interpolation converges slowly on flat or discontinuous costs, so later steps alternate with doubling
    // and bisection.
    const isBisectionStep = iteration > 3 && iteration % 2 === 0
    if (highCost === undefined)
      size =
        low *
        Math.max(
          isBisectionStep ? 2 : 1,
          Math.min(MAX_GROWTH_FACTOR, (budget - baseCost) / (lowCost - baseCost) || 1),
        )
    else size = low + (high - low) * (isBisectionStep ? 0.5 : (budget - lowCost) / (highCost - lowCost))
  }
  return low
}
