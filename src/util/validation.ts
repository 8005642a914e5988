// Argument validation. It runs once, in each public function, so that internal code can trust its parameters.

import { TablefoldError } from './error'

/** A predicate for a valid value, and its description for error messages. */
export interface Validator {
  description: string
  test: (value: unknown) => boolean
}

export const booleanValidator: Validator = {
  description: 'true or false',
  test: (value) => typeof value === 'boolean',
}
export const stringValidator: Validator = {
  description: 'a string',
  test: (value) => typeof value === 'string',
}
export const functionValidator: Validator = {
  description: 'a function',
  test: (value) => typeof value === 'function',
}
export const objectValidator: Validator = { description: 'an object', test: isObject }

export function createIntegerValidator(min: number): Validator {
  return {
    description: `an integer, ${min} or more`,
    test: (value) => Number.isSafeInteger(value) && (value as number) >= min,
  }
}

export function createEnumValidator(...choices: readonly string[]): Validator {
  return {
    description: `one of ${choices.map((choice) => `'${choice}'`).join(', ')}`,
    test: (value) => choices.includes(value as string),
  }
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value)
}

/** Describes `value` for an error message, truncating long strings. */
export function describeValue(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value)
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) {
    return "bytes (decode them first, for example with readFile(path, 'utf8'))"
  }
  if (value instanceof Promise) return 'a promise (await it first)'
  if (Array.isArray(value)) return 'an array'
  if (typeof value === 'function') return 'a function'
  return isObject(value) ? 'an object' : String(value)
}

/** Throws `INVALID_ARGUMENT` unless `value` satisfies `validator`. `name` identifies it in the error message. */
export function checkArgument(name: string, value: unknown, validator: Validator): void {
  if (validator.test(value)) return
  throw new TablefoldError(
    'INVALID_ARGUMENT',
    `${name} must be ${validator.description}, not ${describeValue(value)}.`,
  )
}

/** Throws `INVALID_ARGUMENT` for an unknown or invalid option. An option set to `undefined` is treated as omitted. */
export function checkOptions<Options extends object>(
  options: Options,
  validators: Record<keyof Options, Validator>,
  noun = 'option',
): void {
  checkArgument(`The ${noun}s`, options, objectValidator)
  for (const name in options) {
    if (!Object.hasOwn(validators, name)) {
      const knownNames = Object.keys(validators).join(', ')
      throw new TablefoldError(
        'INVALID_ARGUMENT',
        `Unknown ${noun} "${name}". The ${noun}s are: ${knownNames}.`,
      )
    }
    if (options[name] !== undefined) checkArgument(`The ${noun} "${name}"`, options[name], validators[name])
  }
}

export const delimiterValidator: Validator = {
  description: 'one character other than a quote or a line break',
  test: (value) => typeof value === 'string' && /^[^"\r\n]$/.test(value),
}
