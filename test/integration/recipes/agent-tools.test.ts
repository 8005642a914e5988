// The examples in examples/mcp and examples/agent-tools, with the real SDKs.

import { spawnSync } from 'node:child_process'
import { symlinkSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { bundleExample, connectMcpServer } from '../../../harness/agent-examples'
import { ROOT } from '../../../harness/corpus/samples'
import { installNpmPackages } from '../../../harness/install'
import { createOrders, extractResultRows } from '../../../harness/orders'
import { createTableTools, TableIndex } from '../../../src/qa/index'
import { countTokens } from '../../../src/tokens/index'
import { createFixtureDirectory } from '../../cli/run'

async function connectServer(directory) {
  const connection = await connectMcpServer(directory)
  onTestFinished(() => connection.client.close())
  return connection
}

test.each(['mcp', 'agent-tools'])('examples/%s passes the type checker', (example) => {
  const directory = join(ROOT, 'examples', example)
  installNpmPackages(directory)
  expect(spawnSync('npx', ['tsc', '-p', directory], { encoding: 'utf8' })).toMatchObject({
    status: 0,
    stdout: '',
  })
})

test('the MCP server serves the documents of a directory, and skips hidden, linked and unreadable files', async () => {
  const secret = 'Metal,Price\nGold,1'
  const directory = createFixtureDirectory({
    'a/prices.html': Buffer.from(
      '<meta charset="windows-1252"><h1>Spot prices</h1><p>(in thousands)<table><tr><th>Metal<th>Price<tr><td>Tin<td>£31<tr><td>Zinc<td>£3</table>',
      'latin1',
    ),
    'stock.md': '# Stock\n\n| Metal | Tons |\n| --- | --- |\n| Tin | 4 |\n| Zinc | 9 |\n',
    'latin1.csv': Buffer.from('Metal,Price\nÉtain,1', 'latin1'),
    '.hidden/gold.csv': secret,
  })
  symlinkSync(join(createFixtureDirectory({ 'gold.csv': secret }), 'gold.csv'), join(directory, 'link.csv'))
  const { client, callTool } = await connectServer(directory)

  const tools = Object.entries(createTableTools(new TableIndex()))
  expect((await client.listTools()).tools).toMatchObject(
    tools.map(([name, { description, inputSchema }]) => ({ name, description, inputSchema })),
  )
  const hits = await callTool('searchTables', { query: 'metal' })
  const ids = Array.from(hits.matchAll(/^id: "(.*?)"/gm), ([, id]) => id).sort()
  expect(ids.map((id) => id.split('#')[0])).toEqual(['a/prices.html', 'stock.md'])
  expect(await callTool('queryTable', { id: ids[0], aggregate: [{ op: 'sum', column: 'Price' }] })).toMatch(
    /^1 row:\nsum\(Price\)\n---\n34\n.*The scale "[^"]*in thousands/s,
  )
  expect(await callTool('readTable', { id: ids[0] })).toBe('2 rows:\nMetal|Price\n---\nTin|£31\nZinc|£3')
  expect(
    await client.callTool({ name: 'queryTable', arguments: { id: ids[1], columns: ['Mass'], limit: null } }),
  ).toMatchObject({
    isError: true,
    content: [{ type: 'text', text: 'Error: No column is named "Mass". The columns are: "Metal", "Tons".' }],
  })
})

test('the MCP server answers each query over 100,000 rows in under 500 tokens, with search and describe', async () => {
  const { csv, tasks } = createOrders(100_000)
  const { callTool } = await connectServer(createFixtureDirectory({ 'orders.csv': csv }))
  const hits = await callTool('searchTables', { query: 'order amount by region' })
  const [, id] = /^id: "(.*?)"/.exec(hits)
  const description = await callTool('describeTable', { id })
  for (const { query, expectedRows } of tasks) {
    const result = await callTool('queryTable', { id, ...query })
    expect(extractResultRows(result)).toEqual(expectedRows)
    expect(countTokens(hits + description + result)).toBeLessThan(500)
  }
})

test('the MCP server exits with a usage message if the directory is missing', () => {
  const args = [bundleExample('mcp', 'server.ts'), join(createFixtureDirectory({}), 'missing')]
  expect(spawnSync(process.execPath, args, { encoding: 'utf8' })).toMatchObject({
    status: 2,
    stderr: 'Usage: node server.ts DIRECTORY\n',
  })
})

test('an AI SDK agent receives each tool result, including the error for a wrong column', async () => {
  const path = bundleExample('agent-tools', 'agent.ts')
  const { answerQuestion } = await import(path)
  const { MockLanguageModelV4 } = createRequire(path)('ai/test')
  const index = new TableIndex()
  await index.add('stock', 'Metal|Tons\n---\nTin|4\nZinc|9\nTotal|13')
  const calls = [
    ['searchTables', { query: 'tin' }],
    ['queryTable', { id: 'stock', aggregate: [{ op: 'sum', column: 'Mass' }] }],
    ['queryTable', { id: 'stock', aggregate: [{ op: 'sum', column: 'Tons' }] }],
  ]
  const model = new MockLanguageModelV4({
    async doGenerate() {
      const [toolName, input] = calls.shift() ?? []
      const part = toolName
        ? { type: 'tool-call', toolCallId: String(calls.length), toolName, input: JSON.stringify(input) }
        : { type: 'text', text: '13 tons' }
      const finishReason = { unified: toolName ? 'tool-calls' : 'stop' }
      return { content: [part], finishReason, usage: { inputTokens: {}, outputTokens: {} }, warnings: [] }
    },
  })

  expect((await answerQuestion(model, index, 'How many tons are in stock?')).text).toBe('13 tons')
  const { prompt, tools } = model.doGenerateCalls.at(-1)
  expect(tools.map(({ inputSchema }) => inputSchema)).toEqual(
    Object.values(createTableTools(index)).map(({ inputSchema }) => inputSchema),
  )
  expect(prompt.filter(({ role }) => role === 'tool').map(({ content }) => content[0].output.value)).toEqual([
    'id: "stock" (3 rows)\ncolumns: "Metal", "Tons"\nmatching rows: "Tin"',
    'Error: No column is named "Mass". The columns are: "Metal", "Tons".',
    '1 row:\nsum(Tons)\n---\n13\nNote: Left out as totals or footers: "Total".',
  ])
})
