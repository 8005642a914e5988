import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { version } from '../../package.json'
import { CLI_PATH, createFixtureDirectory, runTablefold } from './run'
import { PAGE } from './samples'

test('--version prints the version of the package', () => {
  expect(runTablefold(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n` })
})

test('every command has a help page with examples, and the manual has each of its options', () => {
  const manual = readFileSync(new URL('../../docs/command.md', import.meta.url), 'utf8')
  const overview = runTablefold(['--help']).stdout
  const names = [
    ...overview
      .split('Commands:')[1]!
      .split('\n\n')[0]!
      .matchAll(/^ {2}(\w+)/gm),
  ].map(([, name]) => name!)
  expect(names.toSorted().join(' ')).toBe(
    'chunk compress edit expand markdown query restore search shrink stats verify',
  )
  for (const name of names) {
    const { status, stdout } = runTablefold([name, '--help'])
    expect(status).toBe(0)
    expect(stdout).toContain(`Examples:\n  tablefold ${name} `)
    expect(manual).toContain(`## ${name}\n`)
    for (const [flag] of stdout.matchAll(/--[a-z-]+/g)) expect(manual).toContain(flag)
  }
})

test.each([
  ['--fromat json', /Unknown option '--fromat'.*--format/],
  ['--format xml', /--format must be one of 'grid'/],
  ['--header-rows two', /--header-rows must be an integer/],
  ['--encoding klingon', /--encoding must be the name of a web encoding/],
  ['--limit rows=5', /NAME is one of: inputLength/],
  ['shrnk page.html', /no file "shrnk".*shrink, markdown, expand/],
  ['--jsonl', /needs --field/],
  ['crawl.jsonl', /is JSON, not a document.*--jsonl/],
  ['.', /is a directory.*--out-dir/],
  ['--out-dir out', /Standard input has no file name/],
  ['a.html b.html -o c.html', /--output takes one input/],
])('invalid usage exits 2 with empty standard output: %s', (commandLine, message) => {
  expect(runTablefold(commandLine.split(' '))).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  })
})

test('a limit or budget error names the corresponding flag', () => {
  expect(runTablefold(['chunk', '--max-tokens', '1'], { input: PAGE }).stderr).toContain('--max-tokens')
  const { status, stderr } = runTablefold(['--limit', 'cells=3'], { input: PAGE })
  expect(status).toBe(1)
  expect(stderr).toContain('--limit cells=N')
  expect(runTablefold(['--limit', 'inputLength=10'], { input: PAGE }).stderr).toContain(
    '--limit inputLength=N',
  )
})

test('exits 0 without a message if the consumer closes the pipe early', async () => {
  const cwd = createFixtureDirectory({ 'long.html': `${'<p>prose</p>\n'.repeat(100_000)}${PAGE}` })
  const child = spawn(process.execPath, [CLI_PATH, 'long.html'], { cwd })
  child.stdout.once('data', () => child.stdout.destroy())
  const [messages, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')])
  expect({ messages, status }).toEqual({ messages: '', status: 0 })
})

test('escapes terminal control characters in messages', () => {
  expect(runTablefold(['\x1b[2J.html']).stderr).toBe('tablefold: \\x1b[2J.html: No such file or directory.\n')
})
