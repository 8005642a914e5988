// A PostgreSQL server with pgvector for one test file. It listens only on a Unix socket in a temporary directory.

import { execFileSync } from 'node:child_process'
import { chownSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { installCondaEnvironment } from '../../../harness/install'

const NOBODY_ID = 65534

export function startPostgres() {
  const binDirectory = installCondaEnvironment('postgres', ['postgresql', 'pgvector>=0.8'])
  const directory = mkdtempSync(join(tmpdir(), 'tablefold-pg-'))
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY_ID, gid: NOBODY_ID } : undefined
  if (user) chownSync(directory, user.uid, user.gid)
  const runProgram = (program, ...args) =>
    execFileSync(join(binDirectory, program), ['-D', join(directory, 'data'), ...args], {
      cwd: directory,
      ...user,
    })

  runProgram('initdb', '--username=test', '--auth=trust', '--encoding=UTF8', '--no-locale', '--no-sync')
  runProgram(
    'pg_ctl',
    'start',
    '--log=log',
    `--options=-c listen_addresses= -c unix_socket_directories=${directory}`,
  )
  return {
    config: { host: directory, port: 5432, user: 'test', database: 'postgres' },
    stop() {
      runProgram('pg_ctl', 'stop', '--mode=immediate')
      rmSync(directory, { recursive: true })
    },
  }
}
