// Renders the reading benchmark's accuracy table and its summary of statistically significant differences.

import { computeSignTestPValue } from '../../harness/scoring/significance'
import { formatAccuracy } from '../lib/accuracy'
import { renderMarkdownTable } from '../lib/report'

/** The scores of one format. Every format has the same questions in the same order. */
export interface FormatResult {
  name: string
  /** The mean o200k token count per table. */
  meanTokenCount: number
  /** `isCorrect` is undefined if the reply was truncated or is missing. */
  scores: { kind: string; isCorrect: boolean | undefined }[]
}

const SIGNIFICANCE_LEVEL = 0.05

const getScoredOutcomes = (scores: FormatResult['scores']) =>
  scores.flatMap(({ isCorrect }) => isCorrect ?? [])

/** Compares the questions that were scored in both formats. */
function comparePaired(result: FormatResult, other: FormatResult) {
  const countWins = (a: FormatResult, b: FormatResult) =>
    a.scores.filter(({ isCorrect }, index) => isCorrect && b.scores[index]!.isCorrect === false).length
  const [wins, losses] = [countWins(result, other), countWins(other, result)]
  return { wins, losses, pValue: computeSignTestPValue(wins, losses) }
}

/** Renders the accuracy of each format, with a paired test against `baseline`. */
export function renderAccuracyTable(results: FormatResult[], baseline = results[0]!): string {
  const kinds = [...new Set(baseline.scores.map(({ kind }) => kind))]
  return renderMarkdownTable(
    [
      'Format',
      'Tokens per table',
      'Accuracy (95% interval)',
      ...kinds,
      'Not scored',
      `Wins–losses against ${baseline.name} (p)`,
    ],
    results.map((result) => {
      const { name, meanTokenCount, scores } = result
      const outcomes = getScoredOutcomes(scores)
      const { wins, losses, pValue } = comparePaired(result, baseline)
      return [
        name,
        Math.round(meanTokenCount),
        outcomes.length > 0 ? formatAccuracy(outcomes) : '',
        ...kinds.map((kind) => {
          const kindOutcomes = getScoredOutcomes(scores.filter((score) => score.kind === kind))
          return `${kindOutcomes.filter(Boolean).length}/${kindOutcomes.length}`
        }),
        scores.length - outcomes.length,
        result === baseline ? '' : `${wins}–${losses} (${pValue.toFixed(3)})`,
      ]
    }),
  )
}

/**
 * Lists the significant differences from `results[0]`, with Bonferroni correction for the number of formats. If no
 * format is significantly better than `control`, which has no structure, it says only that.
 */
export function summarizeSignificance(results: FormatResult[], control: FormatResult | undefined): string {
  const [baseline, ...others] = results as [FormatResult, ...FormatResult[]]
  const isSignificantlyBetter = (result: FormatResult, other: FormatResult) => {
    const { wins, losses, pValue } = comparePaired(result, other)
    return wins > losses && pValue < SIGNIFICANCE_LEVEL / others.length
  }
  if (control && !results.some((result) => isSignificantlyBetter(result, control)))
    return '**No format is significantly more accurate than plain text with this model and sample size, so the formats are not ranked.**'
  const joinNames = (formats: FormatResult[]) => formats.map(({ name }) => name).join('; ') || 'none'
  return [
    `Significantly more accurate than ${baseline.name}: ${joinNames(others.filter((result) => isSignificantlyBetter(result, baseline)))}.`,
    `Significantly less accurate: ${joinNames(others.filter((result) => isSignificantlyBetter(baseline, result)))}.`,
  ].join(' ')
}
