// Confidence intervals and significance tests for per-question scores.

import { sumValues } from '../statistics'

const Z_95 = 1.96

/** Returns the 95% Wilson score interval of the proportion `correctCount / totalCount`. */
export function computeWilsonInterval(correctCount: number, totalCount: number): [number, number] {
  const center = correctCount + Z_95 ** 2 / 2
  const halfWidth =
    Z_95 * Math.sqrt((correctCount * (totalCount - correctCount)) / totalCount + Z_95 ** 2 / 4)
  return [
    Math.max(0, (center - halfWidth) / (totalCount + Z_95 ** 2)),
    Math.min(1, (center + halfWidth) / (totalCount + Z_95 ** 2)),
  ]
}

/**
 * Returns the two-sided p-value of the exact sign test. `wins` and `losses` count the questions that only one
 * of two formats answered correctly.
 */
export function computeSignTestPValue(wins: number, losses: number): number {
  const trialCount = wins + losses
  let logTerm = -trialCount * Math.LN2
  let tailProbability = 0
  for (let k = 0; k <= Math.min(wins, losses); k++) {
    tailProbability += Math.exp(logTerm)
    logTerm += Math.log((trialCount - k) / (k + 1))
  }
  return Math.min(1, 2 * tailProbability)
}

/**
 * Returns the accuracy of `scores` minus that of `baselineScores`, and the half-width of its 95% interval. The
 * standard error is cluster-robust, because questions with the same entry in `tableIds` are not independent.
 */
export function computePairedDifference(
  scores: boolean[],
  baselineScores: boolean[],
  tableIds: string[],
): { mean: number; margin: number } {
  const differences = scores.map((isCorrect, index) => Number(isCorrect) - Number(baselineScores[index]))
  const mean = sumValues(differences) / differences.length
  const clusters = [...Map.groupBy(differences, (_, index) => tableIds[index]).values()]
  const squaredResiduals = clusters.map((cluster) => (sumValues(cluster) - mean * cluster.length) ** 2)
  const variance = (sumValues(squaredResiduals) * clusters.length) / (clusters.length - 1)
  return { mean, margin: (Z_95 * Math.sqrt(variance)) / differences.length }
}
