// Installs the package as a user does: from a fresh clone of the last commit, into an empty directory.

import { spawnSync } from 'node:child_process'
import { cpSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { ROOT } from '../../../harness/corpus/samples'

/** Runs `program` and returns its output. Throws if the exit status is not 0. */
export function runProgram(cwd: string, program: string, args: string[], input = '') {
  // `npm run` and vitest set environment variables that a user's shell does not have.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(NODE_ENV|NODE_PATH|npm_config_local_prefix)$/.test(name),
    ),
  )
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd, env, input, encoding: 'utf8' })
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed:\n${error ?? ''}${stdout}${stderr}`)
  return { stdout, stderr }
}

export const resolveProjectBinary = (name: string) => join(ROOT, 'node_modules/.bin', name)

/** Returns the `npm install` specifiers of the packed tarball and of the git repository. */
export function prepareSources(temporaryDirectory: string) {
  const cloneDirectory = join(temporaryDirectory, 'clone')
  runProgram(temporaryDirectory, 'git', ['clone', '--quiet', ROOT, cloneDirectory])
  // The git installation tests a fresh install of the build tools, so `npm pack` can reuse those of the project.
  symlinkSync(join(ROOT, 'node_modules'), join(cloneDirectory, 'node_modules'))
  runProgram(cloneDirectory, 'npm', ['pack', '--pack-destination', temporaryDirectory])
  const tarball = readdirSync(temporaryDirectory).find((name) => name.endsWith('.tgz'))!
  return { tarball: join(temporaryDirectory, tarball), git: `git+${pathToFileURL(cloneDirectory)}` }
}

/** Installs the package alone, then adds the programs in consumer/ that use it. */
export function installPackage(source: string, directory: string): string {
  mkdirSync(directory)
  writeFileSync(join(directory, 'package.json'), '{ "private": true }')
  runProgram(directory, 'npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', source])
  cpSync(join(import.meta.dirname, 'consumer'), directory, { recursive: true })
  return directory
}
