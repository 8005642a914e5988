// Classifies row labels that indicate an aggregate of other rows.

/**
 * - `total`: only a word for a sum, such as "Total", "Gesamt" or 累计.
 * - `statistic`: only a word for another aggregate, such as "Mean". Unlike a sum, it may be one row of a section.
 * - `qualifiedTotal`: a sum of something, such as "Total assets". "Total Recall" is a film, so it may be data.
 * - `possibleTotal`: a word that aggregate rows often have, such as "Net" or 其中.
 */
export type TotalLabelKind = 'total' | 'statistic' | 'qualifiedTotal' | 'possibleTotal'

const HAN_SUM_WORDS = '[合小总總共累] ?[计計]'
const HAN_STATISTIC_WORDS = '平均[值数]?'
const TOTAL_WORDS = '(?:sub-? ?|grand )?total[se]?|gesamt|insgesamt'
const SUM_WORDS = `${TOTAL_WORDS}|summe|sum`
const STATISTIC_WORDS = 'overall|average|avg|mean|median'

const LABEL_PATTERNS: [TotalLabelKind, RegExp][] = [
  ['total', new RegExp(`^(?:${SUM_WORDS}|${HAN_SUM_WORDS})[ :：.*]*$`, 'i')],
  ['statistic', new RegExp(`^(?:${STATISTIC_WORDS}|${HAN_STATISTIC_WORDS})[ :：.*]*$`, 'i')],
  [
    'qualifiedTotal',
    new RegExp(
      `^(?:${TOTAL_WORDS}|summe|net cash)\\b|(?:\\b(?:${TOTAL_WORDS})|${HAN_SUM_WORDS})[:：]?$`,
      'i',
    ),
  ],
  [
    'possibleTotal',
    new RegExp(
      `\\b(?:${SUM_WORDS}|${STATISTIC_WORDS}|career|combined|consolidated)\\b|^(?:all|net|gross|both)\\b|` +
        `${HAN_SUM_WORDS}|${HAN_STATISTIC_WORDS}|总|全国|全部|其中|of which`,
      'i',
    ),
  ],
]

export function classifyTotalLabel(label: string): TotalLabelKind | undefined {
  return LABEL_PATTERNS.find(([, pattern]) => pattern.test(label))?.[0]
}
