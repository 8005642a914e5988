// Writes to standard output and to files. File writes are atomic, so a failed run leaves no partial file.

import { once } from 'node:events'
import * as fs from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { getFileStats } from './input'
import { clearProgress, wrapError } from './report'

export type OutputChunks = AsyncIterable<string | Buffer>

/** Respects backpressure, so that a slow consumer does not exhaust memory. */
export async function writeStdout(data: string | Buffer): Promise<void> {
  if (process.stdout.isTTY) clearProgress()
  if (!process.stdout.write(data)) await once(process.stdout, 'drain')
}

let currentTemporaryPath: string | undefined

/** On SIGINT, SIGTERM or SIGHUP, removes `temporaryPath` and then re-raises the signal. */
function removeOnSignal(temporaryPath: string): void {
  for (const signal of currentTemporaryPath ? [] : ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.once(signal, () => {
      fs.rmSync(currentTemporaryPath!, { force: true })
      process.kill(process.pid, signal)
    })
  }
  currentTemporaryPath = temporaryPath
}

const WRITE_PERMISSIONS = 0o222

/** Returns the path that a write to `path` reaches, also through links whose target does not exist yet. */
function resolveLinks(path: string): string {
  // Throws for a cycle of links.
  if (fs.statSync(path, { throwIfNoEntry: false })) return fs.realpathSync(path)
  if (!fs.lstatSync(path, { throwIfNoEntry: false })) return path
  return resolveLinks(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path)))
}

function copyOwnerAndMode({ uid, gid, mode }: fs.Stats, path: string): void {
  const current = fs.statSync(path)
  if (current.uid !== uid || current.gid !== gid) fs.chownSync(path, uid, gid)
  fs.chmodSync(path, mode)
}

export async function writeFile(path: string, chunks: OutputChunks): Promise<void> {
  const runFileOperation = <Result>(operation: () => Result): Result => {
    try {
      return operation()
    } catch (error) {
      throw wrapError(`Cannot write ${path}`, error)
    }
  }
  const writeChunks = async (filePath: string, mode?: number): Promise<void> => {
    const descriptor = runFileOperation(() => fs.openSync(filePath, 'w', mode))
    try {
      for await (const chunk of chunks) runFileOperation(() => fs.writeFileSync(descriptor, chunk))
    } finally {
      fs.closeSync(descriptor)
    }
  }

  const existingStats = getFileStats(path)
  // A device or a named pipe must be written to, not replaced.
  if (existingStats && !existingStats.isFile()) return writeChunks(path)

  // Renaming over a file needs no permission on the file itself, so that is checked here.
  if (existingStats && (existingStats.mode & WRITE_PERMISSIONS) === 0)
    throw new Error(`Cannot write ${path}: The file is read-only.`)
  if (existingStats) runFileOperation(() => fs.accessSync(path, fs.constants.W_OK))

  const targetPath = runFileOperation(() => resolveLinks(path))
  const temporaryPath = join(dirname(targetPath), `.tablefold-${process.pid}.part`)
  runFileOperation(() => fs.mkdirSync(dirname(targetPath), { recursive: true }))
  removeOnSignal(temporaryPath)
  try {
    await writeChunks(temporaryPath, existingStats?.mode)
    if (existingStats) runFileOperation(() => copyOwnerAndMode(existingStats, temporaryPath))
    runFileOperation(() => fs.renameSync(temporaryPath, targetPath))
  } finally {
    fs.rmSync(temporaryPath, { force: true })
  }
}
