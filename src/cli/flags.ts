// Flag constructors, and the flags that several subcommands share. Values are validated before any input is read.

import { readFileSync } from 'node:fs'
import { normalizeEncoding } from '@exodus/bytes/encoding-lite.js'
import { SYNTAXES } from '../document/syntax'
import { DEFAULT_LIMITS, type Limits } from '../util/limits'
import {
  createEnumValidator,
  createIntegerValidator,
  delimiterValidator,
  describeValue,
  type Validator,
} from '../util/validation'
import { UsageError, wrapError } from './report'

export interface Flag<Value> {
  help: string
  /** The placeholder for the value on the help page. A boolean flag has none. */
  value?: string
  short?: string
  /** `occurrences` has one entry for each use of the flag `name`. */
  parseValue(occurrences: string[], name: string): Value
}

export type Flags = Record<string, Flag<unknown>>
export type FlagValues<FlagSet extends Flags> = {
  [Key in keyof FlagSet]: ReturnType<FlagSet[Key]['parseValue']>
}

export function createBooleanFlag(help: string): Flag<boolean> {
  return { help, parseValue: (occurrences) => occurrences.length > 0 }
}

function createValueFlag<Value>(
  value: string,
  help: string,
  validator: Validator,
  convertValue: (text: string) => unknown = String,
): Flag<Value | undefined> {
  return {
    help,
    value,
    parseValue(occurrences, name) {
      if (new Set(occurrences).size > 1)
        throw new UsageError(`${name} was passed twice with different values, but accepts only one.`)
      const [text] = occurrences
      if (text === undefined) return undefined
      if (validator.test(convertValue(text))) return convertValue(text) as Value
      throw new UsageError(`${name} must be ${validator.description}, not ${describeValue(text)}.`)
    },
  }
}

export function createStringFlag(value: string, help: string): Flag<string | undefined> {
  return createValueFlag(value, help, {
    description: `a ${value.toLowerCase()}`,
    test: (text) => text !== '',
  })
}

export function createIntegerFlag(min: number, help: string): Flag<number | undefined> {
  return createValueFlag('N', help, createIntegerValidator(min), (text) =>
    text.trim() ? Number(text) : undefined,
  )
}

export function createEnumFlag<Choice extends string>(
  choices: readonly Choice[],
  help: string,
): Flag<Choice | undefined> {
  return createValueFlag('NAME', `${help}\n(${choices.join(', ')})`, createEnumValidator(...choices))
}

export function createEncodingFlag(help: string): Flag<string | undefined> {
  return createValueFlag('NAME', help, {
    description: 'the name of a web encoding, such as utf-8, windows-1252, gbk or shift_jis',
    test: (label) => ![null, 'replacement'].includes(normalizeEncoding(label as string)),
  })
}

const LIMIT_NAMES = Object.keys(DEFAULT_LIMITS)

const limitFlag: Flag<Limits> = {
  help: `Raise or lower a limit; may be repeated\n(${LIMIT_NAMES.join(', ')})`,
  value: 'NAME=N',
  parseValue(occurrences, flag) {
    const limits = { ...DEFAULT_LIMITS }
    for (const setting of occurrences) {
      const [name = '', ...valueParts] = setting.split('=')
      if (!LIMIT_NAMES.includes(name)) {
        throw new UsageError(`${flag} must be NAME=N, where NAME is one of: ${LIMIT_NAMES.join(', ')}.`)
      }
      limits[name as keyof Limits] = createIntegerFlag(1, '').parseValue(
        [valueParts.join('=')],
        `${flag} ${name}`,
      )!
    }
    return limits
  },
}

/** Its value is the text of the named files, in order. */
export const cssFlag: Flag<string | undefined> = {
  help: 'Apply this external style sheet; may be repeated',
  value: 'FILE',
  parseValue(paths, flag) {
    const sheets = paths.map((path) => {
      try {
        return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path))
      } catch (error) {
        throw wrapError(`${flag} ${path}`, error)
      }
    })
    return sheets.length > 0 ? sheets.join('\n') : undefined
  },
}

/** For every subcommand that reads files. */
export const INPUT_FLAGS = {
  encoding: createEncodingFlag("The input's encoding (default: what it declares, else UTF-8)"),
  limit: limitFlag,
}

/** For every subcommand that reads HTML tables. `toDocumentOptions` converts them to library options. */
export const READ_FLAGS = {
  syntax: createEnumFlag(
    [...SYNTAXES, 'csv'],
    'The syntax of the input (default: detected from its extension, else its content)',
  ),
  delimiter: createValueFlag<string>(
    'CHARACTER',
    'The field delimiter of CSV input; \\t is a tab (default: detected)',
    delimiterValidator,
    (text) => text.replace('\\t', '\t'),
  ),
  css: cssFlag,
  links: createBooleanFlag('Keep link targets'),
  emphasis: createBooleanFlag('Keep bold and italic'),
  headerRows: createIntegerFlag(0, 'The number of header rows (default: inferred for each table)'),
}
