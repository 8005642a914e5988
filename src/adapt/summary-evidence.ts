// Tests an LLM's claim that a row only summarizes others. A wrong claim would hide a record from every later question.

import { createRange } from '../util/range'
import { readValue } from '../values/normalize'
import type { TableView } from '../values/table-view'
import { classifyLabel, findSumRows, isTotalRow } from '../values/totals'
import type { Problem } from './check'
import type { Rule } from './rules'
import { getRowLabels } from './schema'

/** Returns a problem for each of `rules` that omits a row whose label, position and figures show no summary. */
export function findUnsupportedOmissions(
  view: TableView,
  rules: readonly Rule[],
  locale: string | undefined,
): Problem[] {
  const omissions = rules.filter(
    ({ kind, from, to }) => kind === 'summaryRows' && to === 'omit' && !classifyLabel(from),
  )
  if (omissions.length === 0) return []
  const rows = createRange(0, view.rows.length)
  const totalRows = new Set(rows.filter((y) => isTotalRow(view, y)))
  const sumRows = view.columnNames.flatMap((_, columnIndex) => {
    const values = view.rows.map((row) => readValue(row[columnIndex]!, locale))
    return [...findSumRows(rows, values, totalRows)]
  })
  const summaryLabels = new Set([...totalRows, ...sumRows].flatMap((y) => getRowLabels(view, y)))
  return omissions
    .filter(({ from }) => !summaryLabels.has(from))
    .map((rule) => ({
      code: 'NOT_A_SUMMARY',
      reason: `The row ${JSON.stringify(rule.from)} has no label of a total, and is not the sum of other rows.`,
      rule,
    }))
}
