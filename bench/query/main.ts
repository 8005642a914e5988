// Measures the tool results and latency of three queries on a large table, through the MCP server and its client.

import assert from 'node:assert/strict'
import { mkdtempDisposableSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { connectMcpServer } from '../../harness/agent-examples'
import { createOrders, extractResultRows } from '../../harness/orders'
import { countTokens } from '../../src/tokens/count'
import { computeMedian, describeMachine, publishResults, renderMarkdownTable } from '../lib/report'

const ROW_COUNT = 100_000
const REPEAT_COUNT = 5

async function measureCall(call: () => Promise<string>): Promise<{ text: string; milliseconds: number }> {
  const start = performance.now()
  return { text: await call(), milliseconds: Math.round(performance.now() - start) }
}

using directory = mkdtempDisposableSync(join(tmpdir(), 'tablefold-query-'))
const { csv, tasks } = createOrders(ROW_COUNT)
writeFileSync(join(directory.path, 'orders.csv'), csv)

const rows: (string | number)[][] = []
for (const { name, query, expectedRows } of tasks) {
  const { client, callTool } = await connectMcpServer(directory.path)
  // A search without hits waits for the index, and prepares no table.
  const indexing = await measureCall(() => callTool('searchTables', { query: '' }))
  const runQuery = () => measureCall(() => callTool('queryTable', { id: 'orders.csv', ...query }))
  const first = await runQuery()
  assert.deepEqual(extractResultRows(first.text), expectedRows)
  const laterTimes: number[] = []
  while (laterTimes.length < REPEAT_COUNT) laterTimes.push((await runQuery()).milliseconds)
  const discoveryTokens =
    countTokens(await callTool('searchTables', { query: 'order amount' })) +
    countTokens(await callTool('describeTable', { id: 'orders.csv' }))
  const tokens = countTokens(first.text)
  rows.push([
    name,
    tokens,
    tokens + discoveryTokens,
    indexing.milliseconds,
    first.milliseconds,
    computeMedian(laterTimes),
  ])
  await client.close()
}

const header = ['Query', 'Tokens', 'With search and describe', 'Indexing, ms', 'First query, ms', 'Later, ms']
const tableTokens = countTokens(csv).toLocaleString('en')
publishResults(
  'query',
  `${renderMarkdownTable(header, rows)}\n\nThe CSV file has ${tableTokens} tokens. ${describeMachine()}.`,
  'docs/query.md',
)
