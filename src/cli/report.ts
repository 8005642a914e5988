// All output to standard error: errors, which set the exit status, and progress on a terminal.

import { getSystemErrorMap } from 'node:util'
import { TablefoldError } from '../util/error'

/** The command line is invalid, so no input is read. The exit status is 2. */
export class UsageError extends Error {}

/** Converts an option name such as `outDir` to its flag name, `out-dir`. */
export const toKebabCase = (name: string): string =>
  name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)

const PROGRESS_DELAY_MS = 1000
const PROGRESS_INTERVAL_MS = 200
const CLEAR_LINE = '\r\x1b[K'

let nextRenderTime = PROGRESS_DELAY_MS
let isProgressVisible = false

/** Shows the progress of a long run. Writes nothing during the initial delay, or unless stderr is a terminal. */
export function reportProgress(getMessage: () => string): void {
  if (!process.stderr.isTTY || performance.now() < nextRenderTime) return
  nextRenderTime = performance.now() + PROGRESS_INTERVAL_MS
  if (!isProgressVisible) process.once('exit', clearProgress)
  isProgressVisible = true
  process.stderr.write(
    CLEAR_LINE + escapeControlCharacters(getMessage()).slice(0, (process.stderr.columns || 80) - 1),
  )
}

export function clearProgress(): void {
  if (!isProgressVisible) return
  isProgressVisible = false
  process.off('exit', clearProgress)
  process.stderr.write(CLEAR_LINE)
}

/** Escapes control characters, so that file names and cells in a message cannot inject terminal escape sequences. */
export function escapeControlCharacters(text: string): string {
  return text.replace(
    /(?!\n)\p{Cc}/gu,
    (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`,
  )
}

export function printMessage(message: string): void {
  clearProgress()
  process.stderr.write(`tablefold: ${escapeControlCharacters(message)}\n`)
}

/** Reports `error` at `location`, such as a file name, and sets the exit status to 1 without ending the run. */
export function reportError(location: string | undefined, error: unknown): void {
  printMessage(location === undefined ? formatError(error) : `${location}: ${formatError(error)}`)
  process.exitCode = 1
}

export function wrapError(location: string, cause: unknown): Error {
  return new Error(`${location}: ${formatError(cause)}`, { cause })
}

/** Library messages name options, so this names the flag that corresponds to `option`. */
function formatFlagHint(option: string): string {
  const [name, limitName] = option.split('.')
  const flag = limitName ? `--limit ${limitName}=N` : `--${toKebabCase(name!)}`
  return `The flag for ${option} is ${flag}.`
}

function formatError(error: unknown): string {
  if (!(error instanceof Error)) return String(error)
  if (error instanceof TablefoldError)
    return error.option ? `${error.message} ${formatFlagHint(error.option)}` : error.message
  const [, reason] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? []
  return reason ? `${reason[0]!.toUpperCase()}${reason.slice(1)}.` : error.message
}
