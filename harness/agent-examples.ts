// Runs the agent examples against the source, for their tests and the benchmark. Their packages are installed on first
// use, so that the project builds without them.

import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { buildSync } from 'esbuild'
import { ROOT } from './corpus/samples'
import { installNpmPackages } from './install'

/** Returns the path of a bundle of `file` in which tablefold is the current source. */
export function bundleExample(example: 'mcp' | 'agent-tools', file: string): string {
  const directory = join(ROOT, 'examples', example)
  installNpmPackages(directory)
  // From here, the bundle resolves both the example's packages and the project's.
  const outfile = join(directory, '.cache', file.replace(/\.ts$/, '.mjs'))
  buildSync({
    entryPoints: [join(directory, file)],
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
    alias: { tablefold: join(ROOT, 'src') },
  })
  return outfile
}

/** Starts the MCP example server on `directory`, and returns the official client and a shorthand for its calls. */
export async function connectMcpServer(directory: string) {
  const { connectClient } = await import(pathToFileURL(bundleExample('mcp', 'client.ts')).href)
  const client = await connectClient(bundleExample('mcp', 'server.ts'), directory)
  const callTool = async (name: string, input: object): Promise<string> =>
    (await client.callTool({ name, arguments: input })).content[0].text
  return { client, callTool }
}
