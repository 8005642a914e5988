// Limits on the time and memory of one call. The defaults far exceed real inputs, and every function accepts `limits`.

import { type Position, TablefoldError } from './error'
import {
  checkArgument,
  checkOptions,
  createIntegerValidator,
  objectValidator,
  stringValidator,
} from './validation'

export interface Limits {
  /** The maximum input length, in characters. */
  inputLength: number
  /** The maximum length of one table that needs the parse5 fallback, which uses far more memory. */
  repairLength: number
  /** The maximum number of cells plus rows in one table. */
  cells: number
  /** The maximum number of slots in one table, for functions that iterate over slots. */
  slots: number
  /** The maximum number of open elements inside a table. A nested table opens four. */
  depth: number
  /** The maximum number of steps to match style sheets, per element on average. */
  styleSteps: number
  /** The maximum output length for one table, in characters. */
  outputLength: number
}

export interface LimitOptions {
  /** Overrides the default limits for this call. */
  limits?: Partial<Limits>
}

export const DEFAULT_LIMITS: Limits = {
  inputLength: 100_000_000,
  repairLength: 8_000_000,
  cells: 3_000_000,
  slots: 10_000_000,
  depth: 512,
  styleSteps: 500,
  outputLength: 100_000_000,
}

/** The validator of the `limits` option, to spread into a function's option validators. */
export const LIMIT_OPTIONS = { limits: objectValidator }

const LIMIT_MESSAGES: Record<keyof Limits, string> = {
  inputLength: 'The input has more than % characters',
  repairLength: 'A table whose markup needs repair is larger than % characters of ordinary markup',
  cells: 'A table has more than % cells and rows',
  slots: 'A table has more than % slots (rows times columns)',
  depth: 'A table is nested more than % elements deep',
  styleSteps: 'Matching the style sheets takes more than % steps per element',
  outputLength: 'A table would expand to more than % characters',
}

export function resolveLimits(limits: Partial<Limits> | undefined): Limits {
  if (limits === undefined) return DEFAULT_LIMITS
  const names = Object.keys(DEFAULT_LIMITS) as (keyof Limits)[]
  checkOptions(
    limits,
    Object.fromEntries(names.map((name) => [name, createIntegerValidator(1)])) as never,
    'limit',
  )
  const resolved = { ...DEFAULT_LIMITS }
  for (const name of names) resolved[name] = limits[name] ?? resolved[name]
  return resolved
}

export function createLimitError(name: keyof Limits, limits: Limits, position?: Position): TablefoldError {
  const description = LIMIT_MESSAGES[name].replace('%', limits[name].toLocaleString('en-US'))
  const message = `${description}. If you trust the input, raise limits.${name}.`
  return new TablefoldError('LIMIT_EXCEEDED', message, {
    option: `limits.${name}`,
    ...(position && { position }),
  })
}

/** Throws unless `text` is a string within `limits.inputLength`. `name` identifies it in the error message. */
export function checkInput(name: string, text: string, limits: Limits): void {
  checkArgument(name, text, stringValidator)
  if (text.length > limits.inputLength) throw createLimitError('inputLength', limits)
}
