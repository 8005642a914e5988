// Formats accuracies and their differences with 95% intervals, for the benchmarks that run a model.

import { computeWilsonInterval } from '../../harness/scoring/significance'
import { formatPercent } from './report'

/** @example formatAccuracy([true, false]) // '50.0% (9–91)' */
export function formatAccuracy(scores: boolean[]): string {
  const correctCount = scores.filter(Boolean).length
  const bounds = computeWilsonInterval(correctCount, scores.length).map((bound) => Math.round(bound * 100))
  return `${formatPercent(correctCount / scores.length)} (${bounds.join('–')})`
}

/** @example formatPointDifference({ mean: 0.05, margin: 0.06 }) // '+5.0 (-1.0 to +11.0)' */
export function formatPointDifference({ mean, margin }: { mean: number; margin: number }): string {
  const formatPoints = (fraction: number) => `${fraction > 0 ? '+' : ''}${(fraction * 100).toFixed(1)}`
  return `${formatPoints(mean)} (${formatPoints(mean - margin)} to ${formatPoints(mean + margin)})`
}
