// Finds a scale such as "in millions" that a header or title states for a column. It is reported, never applied,
// because it often has exceptions: "in millions, except per share amounts".

import { getValueText } from '../../model/value-text'
import { collapseWhitespace } from '../table-view'
import type { DataColumn } from './data-column'
import type { DataTable } from './data-table'

const SCALE_WORD = '(?:thousand|[mb]illion|trillion|lakh|crore)s?'
const CURRENCY = '(?:[$€£¥₹]|\\b(?:USD|EUR|GBP|CHF|JPY|RMB|CNY))'
/** A number before the scale word makes it an amount, as in "cities over 1 million". */
const SCALE_PATTERN = new RegExp(
  [
    `(?<![\\d.,] ?-?|\\b(?:per|a|one) )\\b${SCALE_WORD}\\b`,
    `${CURRENCY} ?(?:k|mm?|mn|bn?|['’]?000s?)\\b`,
    `(?:['’]|\\(|\\bin )000['’]?s?\\b|\\((?:mn|bn)\\)|\\bin 1[,. ]?000\\b`,
    '(?<![\\d.,] ?)\\b(?:Tsd|Mio|Mrd|TEUR|Tausend|Millionen|Milliarden|milliers|milliards|millones)\\b',
    '(?<![\\d每百千十])(?:[十百千]?[万萬亿億]+(?:[元人吨户股件台辆円]|美元|港元|平方米|公顷|千瓦|[)）])|千[元円人])',
  ].join('|'),
  'i',
)
const MAX_SCANNED_LENGTH = 2000
const MAX_SAMPLED_ROWS = 30
const MAX_LEADING_LABELS = 3
const MAX_CONTEXT_LENGTH = 80

/** Returns the text that states the scale of `column`. `titles` are texts that precede the table. */
export function findScale(
  table: DataTable,
  column: DataColumn,
  titles: readonly string[],
): string | undefined {
  if (!hasAmounts(table, column)) return undefined
  const { grid, rows, headerPaths, labelColumnCount } = table.view
  const ownScale = column.headerPath.map(extractScale).findLast(Boolean)
  if (ownScale || /%|percent/i.test(column.name) || /^(?:fiscal )?year$|^年份?$/i.test(column.name))
    return ownScale
  // Another value column's header states a scale for that column only.
  const sharedTexts = [
    ...headerPaths.slice(0, Math.max(1, labelColumnCount)).flat(),
    ...table.sectionRows
      .slice(0, MAX_LEADING_LABELS)
      .filter((y) => y < table.dataRows[0]!)
      .map((y) => rows[y]!.find(Boolean) ?? ''),
    getValueText(grid.caption ?? ''),
    ...titles,
  ]
  return sharedTexts.map(extractScale).find(Boolean)
}

/** A scale does not apply to a column of words or percentages. */
function hasAmounts({ dataRows }: DataTable, column: DataColumn): boolean {
  return dataRows
    .values()
    .map((y) => column.getText(y) ?? '')
    .filter((text) => text !== '')
    .take(MAX_SAMPLED_ROWS)
    .some((text) => /^[^\p{L}]*\d[^\p{L}%]*$/u.test(text))
}

/** Returns a short `text` whole, and the clause around the scale of a long one. */
function extractScale(text: string): string | undefined {
  const line = collapseWhitespace(text.slice(-MAX_SCANNED_LENGTH))
  const match = SCALE_PATTERN.exec(line)
  if (!match || line.length <= MAX_CONTEXT_LENGTH) return match ? line : undefined
  const prefix = /(?:\S+ ){0,2}\S*$/.exec(line.slice(Math.max(0, match.index - 20), match.index))![0]
  return prefix.replace(/^.*\(/, '(') + /^[^).:]*\)?/.exec(line.slice(match.index))![0]
}
