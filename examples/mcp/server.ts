// An MCP server over standard input and output for the tables in a directory of HTML, Markdown and CSV files.
//
//   node examples/mcp/server.ts DIRECTORY

import { globSync, statSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { extname, join, relative } from 'node:path'
import { fromJsonSchema, McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { getEncoding } from 'encoding-sniffer'
import { parse } from 'tablefold'
import { createTableTools, TableIndex } from 'tablefold/qa'

const SYNTAX_BY_EXTENSION = new Map<string, 'html' | 'markdown' | 'csv'>([
  ['.html', 'html'],
  ['.htm', 'html'],
  ['.md', 'markdown'],
  ['.csv', 'csv'],
  ['.tsv', 'csv'],
])
const BYTE_ORDER_MARK_LENGTH = 3

const [directory, ...extraArguments] = process.argv.slice(2)
if (
  !directory ||
  extraArguments.length > 0 ||
  !statSync(directory, { throwIfNoEntry: false })?.isDirectory()
) {
  console.error('Usage: node server.ts DIRECTORY')
  process.exit(2)
}

const index = new TableIndex()

async function addFile(path: string, source: string, syntax: 'html' | 'markdown' | 'csv'): Promise<void> {
  const bytes = await readFile(path)
  // Only HTML declares its encoding in its text.
  const prefix = syntax === 'html' ? bytes : bytes.subarray(0, BYTE_ORDER_MARK_LENGTH)
  const text = new TextDecoder(getEncoding(prefix, { defaultEncoding: 'utf-8' }), { fatal: true }).decode(
    bytes,
  )
  if (syntax === 'csv') return index.add(source, parse(text, { format: 'csv' }), { title: source, source })
  await index.addDocument(source, text, { syntax, source })
}

/** Skips hidden entries, and symbolic links, which may lead out of `root`. Standard output is reserved for MCP. */
async function addDirectory(root: string): Promise<void> {
  const files = globSync('**/*', { cwd: root, withFileTypes: true }).filter((entry) => entry.isFile())
  for (const path of files.map(({ parentPath, name }) => join(parentPath, name)).sort()) {
    const syntax = SYNTAX_BY_EXTENSION.get(extname(path).toLowerCase())
    const source = relative(root, path)
    if (syntax)
      await addFile(path, source, syntax).catch((error) =>
        console.error(`Skipped ${source}: ${error.message}`),
      )
  }
  console.error(`Tables indexed: ${index.size}`)
}

// The server connects at once, so that a large directory does not time out the handshake. Calls wait for the index.
const indexing = addDirectory(directory)
const tools = createTableTools(index)

serveStdio(() => {
  const server = new McpServer({ name: 'tablefold', version: '1.0.0' })
  for (const [name, { description, inputSchema, execute }] of Object.entries(tools)) {
    // The tools validate their input, with messages that list the valid choices.
    const schema = fromJsonSchema(inputSchema, {
      getValidator: () => (data) => ({ valid: true, data: data as never, errorMessage: undefined }),
    })
    server.registerTool(
      name,
      { description, inputSchema: schema, annotations: { readOnlyHint: true, openWorldHint: false } },
      async (input, { mcpReq }) => {
        await indexing
        const text = await execute(input, { signal: mcpReq.signal })
        return { content: [{ type: 'text', text }], isError: text.startsWith('Error:') }
      },
    )
  }
  return server
})
