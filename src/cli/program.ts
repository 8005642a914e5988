// Selects and runs a subcommand. It imports only that one, so `shrink` never loads a tokenizer.

import { version } from '../../package.json'
import { type Command, formatColumns, runCommand } from './command'
import { printMessage, reportError, UsageError } from './report'

const COMMANDS: Record<string, [summary: string, loadCommand: () => Promise<{ default: Command }>]> = {
  shrink: [
    'Replace the tables of a document with compact text (the default)',
    () => import('./commands/shrink'),
  ],
  markdown: ['Convert a whole document to Markdown with compact tables', () => import('./commands/markdown')],
  expand: ['Convert the compact tables of a document back into HTML', () => import('./commands/expand')],
  edit: ['Apply a JSON list of edits to the tables of a document', () => import('./commands/edit')],
  compress: [
    'Print only the tables, as grid text, JSON, Markdown or CSV',
    () => import('./commands/compress'),
  ],
  restore: ['Convert grid text or JSON back into HTML tables', () => import('./commands/restore')],
  verify: ['Check that every table round-trips unchanged', () => import('./commands/verify')],
  stats: ['Count the tokens of the tables as HTML and in each format', () => import('./commands/stats')],
  chunk: ['Split documents into JSON lines within a token budget', () => import('./commands/chunk')],
  query: ['Filter, group, aggregate and sort the rows of a table', () => import('./commands/query')],
  search: ['Find the tables that best match a question', () => import('./commands/search')],
}

const OVERVIEW = `Usage: tablefold [COMMAND] [OPTIONS] [FILE...]

Folds HTML tables into compact text for LLM prompts, and restores them without loss.
With no FILE, or with -, it reads standard input.

Commands:
${formatColumns(Object.entries(COMMANDS).map(([name, [summary]]) => [name, summary]))}

Options:
${formatColumns([
  ['-h, --help', 'Show this page, or after a command its options'],
  ['-v, --version', 'Show the version'],
])}

Examples:
  tablefold page.html > small.html
  tablefold expand reply.md --original page.html
  tablefold compress table.html --format json | tablefold restore
  tablefold pages/ --out-dir small/
  tablefold --jsonl --field html < crawl.jsonl > small.jsonl

Exit status: 0 for success, 1 for invalid input or a failed check, 2 for invalid usage.
`

async function dispatchCommand(args: string[]): Promise<void> {
  if (args[0] === 'help') return dispatchCommand([...args.slice(1), '--help'])
  const [firstArgument = ''] = args
  if (firstArgument === '--help' || firstArgument === '-h') return void process.stdout.write(OVERVIEW)
  if (firstArgument === '--version' || firstArgument === '-v')
    return void process.stdout.write(`${version}\n`)
  if (args.length === 0 && process.stdin.isTTY) {
    process.exitCode = 2
    return void process.stderr.write(OVERVIEW)
  }

  // By default V8 lets garbage grow to several times the live heap, in both generations, and
  // a cluster runs many --jsonl processes.
  if (args.includes('--jsonl'))
    process
      .getBuiltinModule('node:v8')
      .setFlagsFromString('--heap-growing-percent=50 --semi-space-growth-factor=1')

  const hasCommandName = Object.hasOwn(COMMANDS, firstArgument)
  const name = hasCommandName ? firstArgument : 'shrink'
  try {
    const { default: command } = await COMMANDS[name]![1]()
    await runCommand(
      name,
      command,
      args.slice(hasCommandName ? 1 : 0),
      hasCommandName ? undefined : Object.keys(COMMANDS),
    )
  } catch (error) {
    if (!(error instanceof UsageError)) return reportError(undefined, error)
    printMessage(`${error.message}\nSee: tablefold ${name} --help`)
    process.exitCode = 2
  }
}

export function runProgram(args: string[]): Promise<void> {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    // EPIPE means that the consumer, such as `head`, closed the pipe early, which is not an error.
    if (error.code !== 'EPIPE') reportError('standard output', error)
    process.exit()
  })
  process.stderr.on('error', () => {})
  return dispatchCommand(args)
}
