// Runs the built command in a child process, on temporary fixture files.

import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterAll } from 'vitest'
import { buildCommand } from '../../harness/command/build'

const build = buildCommand()
const temporaryDirectory = mkdtempSync(join(tmpdir(), 'tablefold-'))

afterAll(() => {
  build.remove()
  rmSync(temporaryDirectory, { recursive: true })
})

export const CLI_PATH = build.program

export function runTablefold(
  args: string[],
  { input = '', cwd = temporaryDirectory }: { input?: string | Buffer; cwd?: string } = {},
) {
  const result = spawnSync(process.execPath, [CLI_PATH, ...args], { input, cwd, maxBuffer: 2 ** 28 })
  return {
    status: result.status,
    stdout: String(result.stdout),
    stderr: String(result.stderr),
    bytes: result.stdout,
  }
}

/** Creates a temporary directory that contains `files`, and returns its path. */
export function createFixtureDirectory(files: Record<string, string | Buffer>): string {
  const directory = mkdtempSync(join(temporaryDirectory, 'case-'))
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true })
    writeFileSync(join(directory, name), content)
  }
  return directory
}

/** Returns the text of every file under `directory`, keyed by relative path. */
export function readDirectoryFiles(directory: string): Record<string, string> {
  const names = readdirSync(directory, { recursive: true, encoding: 'utf8' })
  return Object.fromEntries(
    names
      .filter((name) => statSync(join(directory, name)).isFile())
      .map((name) => [name.replaceAll('\\', '/'), readFileSync(join(directory, name), 'utf8')]),
  )
}
