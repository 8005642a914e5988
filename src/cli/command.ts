// A subcommand is declared once, as data. Argument parsing, validation and the help page derive from the declaration.

import { existsSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { version } from '../../package.json'
import { createBooleanFlag, type Flags, type FlagValues } from './flags'
import { toKebabCase, UsageError } from './report'

export interface Command<FlagSet extends Flags = Flags> {
  /** The positional arguments in the usage line, such as `[FILE...]`. */
  operands: string
  description: string
  /** Example arguments, without the leading `tablefold NAME`. */
  examples: string[]
  /** A key such as `outDir` is the flag `--out-dir`. */
  flags: FlagSet
  run(flags: FlagValues<FlagSet>, operands: string[]): Promise<void>
}

/** Infers the parameter types of `run` from `flags`. */
export function defineCommand<FlagSet extends Flags>(command: Command<FlagSet>): Command {
  return command as unknown as Command
}

const BUILT_IN_FLAGS = {
  help: { ...createBooleanFlag('Show this help page'), short: 'h' },
  version: { ...createBooleanFlag('Show the version'), short: 'v' },
}

/** `commandNames` is passed if no command was named, to distinguish a misspelled command from a missing file. */
export async function runCommand(
  name: string,
  command: Command,
  args: string[],
  commandNames?: string[],
): Promise<void> {
  const flags: Flags = { ...command.flags, ...BUILT_IN_FLAGS }
  const { values, positionals } = parseArguments(args, flags)
  const unknownCommand = positionals
    .slice(0, 1)
    .find((argument) => /^[a-z]+$/i.test(argument) && !existsSync(argument))
  if (commandNames && unknownCommand) {
    throw new UsageError(
      `There is no file "${unknownCommand}". A command comes first, and is one of: ${commandNames.join(', ')}.`,
    )
  }
  if (values.help) return void process.stdout.write(formatHelpPage(name, { ...command, flags }))
  if (values.version) return void process.stdout.write(`${version}\n`)

  const flagValues = Object.entries(command.flags).map(([key, flag]) => {
    const occurrences = values[toKebabCase(key)] ?? []
    return [key, flag.parseValue(occurrences.map(String), `--${toKebabCase(key)}`)]
  })
  await command.run(Object.fromEntries(flagValues), positionals)
}

function parseArguments(args: string[], flags: Flags) {
  const options = Object.fromEntries(
    Object.entries(flags).map(([key, { value, short }]) => [
      toKebabCase(key),
      { type: value ? 'string' : 'boolean', multiple: true, ...(short && { short }) } as const,
    ]),
  )
  try {
    return parseArgs({ args, options, allowPositionals: true })
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    if (code !== 'ERR_PARSE_ARGS_UNKNOWN_OPTION') throw new UsageError(message)
    const knownFlags = Object.keys(options).map((name) => `--${name}`)
    throw new UsageError(`${message.split('. ')[0]}. The options are: ${knownFlags.join(', ')}.`)
  }
}

function formatHelpPage(name: string, { operands, description, examples, flags }: Command): string {
  const options = Object.entries(flags).map(([key, { short, value, help }]): [string, string] => [
    `${short ? `-${short}, ` : '    '}--${toKebabCase(key)}${value ? ` ${value}` : ''}`,
    help,
  ])
  return `Usage: tablefold ${name} [OPTIONS] ${operands}

${description}

Options:
${formatColumns(options)}

Examples:
${examples.map((example) => `  tablefold ${name} ${example}`).join('\n')}
`
}

export function formatColumns(rows: [term: string, description: string][]): string {
  const width = Math.max(...rows.map(([term]) => term.length))
  const hangingIndent = `\n${' '.repeat(width + 4)}`
  return rows
    .map(([term, description]) => `  ${term.padEnd(width)}  ${description.replaceAll('\n', hangingIndent)}`)
    .join('\n')
}
