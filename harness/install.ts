// Installs the dependencies of a benchmark or a model test on first use.

import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from './corpus/samples'

export const CACHE_DIRECTORY = join(ROOT, '.cache')

/** Calls `runInstall` unless the file at `stampPath` records an installation of the same `packageList`. */
export function installOnce(stampPath: string, packageList: string, runInstall: () => void): void {
  if (existsSync(stampPath) && readFileSync(stampPath, 'utf8') === packageList) return
  runInstall()
  writeFileSync(stampPath, packageList)
}

/** Installs `packages` into the conda-forge environment .cache/`name`, and returns its `bin` directory. */
export function installCondaEnvironment(name: string, packages: string[]): string {
  const prefix = join(CACHE_DIRECTORY, name)
  installOnce(join(prefix, 'installed.txt'), packages.join('\n'), () => {
    console.error(`Installing ${packages.join(', ')} with micromamba.`)
    execFileSync('micromamba', ['create', '-qy', '-p', prefix, '-c', 'conda-forge', ...packages], {
      stdio: ['ignore', 2, 2],
    })
  })
  return join(prefix, 'bin')
}

/** Installs the locked packages of `directory`, unless they are installed already. */
export function installNpmPackages(directory: string): void {
  const lockFileText = readFileSync(join(directory, 'package-lock.json'), 'utf8')
  installOnce(join(directory, 'node_modules/.installed-lock'), lockFileText, () => {
    console.error(`Installing the npm packages of ${directory}.`)
    execFileSync('npm', ['ci', '--no-audit', '--no-fund', '--loglevel=error'], {
      cwd: directory,
      stdio: ['ignore', process.stderr, process.stderr],
      shell: process.platform === 'win32',
    })
  })
}
