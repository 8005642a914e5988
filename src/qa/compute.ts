// Translates the LLM's aggregation request to a query, which covers the whole table, including rows that the prompt
// omits.

import type { Grid } from '../model/grid'
import { createDataTable } from '../values/query/data-table'
import { executeQuery } from '../values/query/execute'
import { createQueryError } from '../values/query/messages'
import { type Aggregate, parseQuery } from '../values/query/schema'

/** Maps a column name to the cell text to match, or to a list of alternatives. */
type RowFilter = Record<string, string | number | (string | number)[]>

export interface AggregateRequest {
  compute: Aggregate['op']
  column: string
  where?: RowFilter
  except?: RowFilter
}

export interface AggregateResult {
  value: number
  unit?: string
  /** The number of aggregated values. */
  count: number
  /** The excluded rows, and warnings about why `value` may differ from the intended result. */
  notes: string[]
}

/** `titles` may state the table's scale. Throws `INVALID_ARGUMENT` with a message for the LLM. */
export function computeAggregate(
  grid: Grid,
  { compute, column, where = {}, except = {} }: AggregateRequest,
  locale: string | undefined,
  titles: string[] = [],
): AggregateResult {
  const query = parseQuery({
    aggregate: [{ op: compute, column }],
    where: [
      ...Object.entries(where).map(([column, values]) => ({ column, op: 'in', value: [values].flat() })),
      ...Object.entries(except).flatMap(([column, values]) =>
        [values].flat().map((value) => ({ column, op: '!=', value })),
      ),
    ],
  })
  const { aggregates, notes } = executeQuery(createDataTable(grid, locale), query, { titles, isStrict: true })
  const { value, unit, count } = aggregates[0]![0]!
  if (value === null) throw createQueryError('The column has no value in these rows.')
  if (typeof value === 'string')
    throw createQueryError(`The column holds dates, not numbers. Its ${compute} is ${value}.`)
  return { value, ...(unit && { unit }), count, notes }
}
