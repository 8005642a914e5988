// Each expected error proves that a declaration is precise: an `any` type would suppress the error.

import { compress, restore, shrink, stringify, type Table, TablefoldError } from 'tablefold'
import { normalizeValue } from 'tablefold/adapt'
import { TableIndex } from 'tablefold/qa'
import { chunk } from 'tablefold/tokens'

const table: Table = compress('<table><td>1</table>', { headerRows: 0 })

export const html: string = restore(stringify(table, { format: 'json-short' }))
export const text: string = stringify({ body: [[1, null, { v: true, c: 2 }]] })
export const sizes: number[] = chunk(table, { maxTokens: 50 }).map(({ tokens }) => tokens)
export const tables: Promise<Table[]> = new TableIndex()
  .search('1')
  .then((hits) => hits.map((hit) => hit.table))
export const isLimitError = (error: unknown): boolean =>
  error instanceof TablefoldError && error.code === 'LIMIT_EXCEEDED'

// @ts-expect-error: a table needs `headers` or `body`
stringify({ caption: 'a' })
// @ts-expect-error: no such format
shrink(html, { format: 'xml' })
// @ts-expect-error: `maxTokens` is required
chunk(table, {})
// @ts-expect-error: the question must be a string
new TableIndex().search(1)
// @ts-expect-error: no such kind
export const kind: 'colour' = normalizeValue('1').kind
