// Queries on a real filing, whose tables have spacer columns, signs in separate cells, sections and totals.

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { CORPUS } from '../../../harness/corpus/samples'
import { segments } from '../../../src/index'
import { queryTable } from '../../../src/qa/index'

const filing = readFileSync(join(CORPUS, 'documents/filings/amzn-10-k-2025-02-07.html'), 'utf8')
const tables = segments(filing).flatMap(({ table }) => table ?? [])

test('the sales by product line sum to the consolidated total that the filing states', () => {
  const table = tables.find((candidate) => JSON.stringify(candidate).includes('Online stores (1)'))
  const aggregate = ['2022', '2023', '2024'].map((column) => ({ op: 'sum', column }))
  const statedTotals = queryTable(table, { where: [{ column: 0, op: '=', value: 'Consolidated' }] }).rows
  expect(statedTotals).toEqual([['Consolidated', '$513,983', '$574,785', '$637,959']])
  expect(queryTable(table, { aggregate }).rows).toEqual([[513_983, 574_785, 637_959]])
})

test('every table can be selected whole, and counts as many rows as it selects', () => {
  expect(tables.length).toBeGreaterThan(50)
  expect(tables.map((table) => queryTable(table, { aggregate: [{ op: 'count' }] }).rows[0][0])).toEqual(
    tables.map((table) => queryTable(table, {}).rows.length),
  )
})
