// Starts the server as a child process and connects the official MCP client to it, as a desktop assistant does.

import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'

export async function connectClient(serverPath: string, directory: string): Promise<Client> {
  const client = new Client({ name: 'tablefold-example', version: '1.0.0' })
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [serverPath, directory] }))
  return client
}
