import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, chownSync, linkSync, readlinkSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { shrink } from '../../src/index'
import { CLI_PATH, createFixtureDirectory, readDirectoryFiles, runTablefold } from './run'
import { GRID, PAGE, SECOND_GRID, SECOND_TABLE, splitLines, TABLE } from './samples'

const SHRUNK_PAGE = shrink(PAGE)

test('mirrors a directory, and a second run does not read the output directory', () => {
  const cwd = createFixtureDirectory({
    'a.html': PAGE,
    'deep/a.HTM': PAGE,
    'logo.png': 'png',
    '.git/x.html': PAGE,
  })
  for (let run = 0; run < 2; run++) expect(runTablefold(['.', '--out-dir', 'out'], { cwd }).status).toBe(0)
  expect(readDirectoryFiles(join(cwd, 'out'))).toEqual({ 'a.html': SHRUNK_PAGE, 'deep/a.HTM': SHRUNK_PAGE })
})

test('reports invalid files, keeps their previous output and converts the rest', () => {
  const cwd = createFixtureDirectory({
    'bad.html': Buffer.of(0x41, 0xff),
    'good.html': PAGE,
    'out/bad.html': 'earlier',
  })
  const { status, stderr } = runTablefold(['bad.html', 'gone.html', 'good.html', '--out-dir', 'out'], { cwd })
  expect(status).toBe(1)
  expect(splitLines(stderr)).toEqual([
    expect.stringMatching(/^tablefold: bad.html: .*--encoding/),
    'tablefold: gone.html: No such file or directory.',
  ])
  expect(readDirectoryFiles(join(cwd, 'out'))).toEqual({ 'bad.html': 'earlier', 'good.html': SHRUNK_PAGE })
})

test('of two inputs with one name, the second does not overwrite the first', () => {
  const cwd = createFixtureDirectory({ 'a/t.html': TABLE, 'b/t.html': SECOND_TABLE })
  const { status, stderr } = runTablefold(['compress', 'a/t.html', 'b/t.html', '--out-dir', 'out'], { cwd })
  expect(status).toBe(1)
  expect(stderr).toContain('already contains the output of a/t.html')
  expect(readDirectoryFiles(join(cwd, 'out'))).toEqual({ 't.txt': `${GRID}\n` })
})

test.each(['a.html --out-dir .', 'a.html -o link.html', 'expand b.html --original a.html -o a.html'])(
  'does not overwrite an input with: %s',
  (commandLine) => {
    const cwd = createFixtureDirectory({ 'a.html': PAGE, 'b.html': SHRUNK_PAGE.replace('Tin', 'Lead') })
    linkSync(join(cwd, 'a.html'), join(cwd, 'link.html'))
    const initialFiles = readDirectoryFiles(cwd)
    const { status, stderr } = runTablefold(commandLine.split(' '), { cwd })
    expect(status).toBe(1)
    expect(stderr).toContain('--in-place')
    expect(readDirectoryFiles(cwd)).toEqual(initialFiles)
  },
)

test("--in-place replaces a file and keeps the file's permissions", () => {
  const cwd = createFixtureDirectory({ 'a.html': PAGE })
  chmodSync(join(cwd, 'a.html'), 0o600)
  const { mode } = statSync(join(cwd, 'a.html'))
  expect(runTablefold(['a.html', '--in-place'], { cwd })).toMatchObject({ status: 0, stdout: '' })
  expect(readDirectoryFiles(cwd)).toEqual({ 'a.html': SHRUNK_PAGE })
  expect(statSync(join(cwd, 'a.html')).mode).toBe(mode)
})

test('separates the output of several files on standard output', () => {
  const cwd = createFixtureDirectory({ 'a.html': TABLE, 'b.html': SECOND_TABLE })
  expect(runTablefold(['compress', 'a.html', 'b.html'], { cwd }).stdout).toBe(`${GRID}\n\n${SECOND_GRID}\n`)
  expect(
    splitLines(runTablefold(['compress', 'a.html', 'b.html', '--format', 'json'], { cwd }).stdout),
  ).toHaveLength(2)
})

test('matches a directory of originals by file name', () => {
  const cwd = createFixtureDirectory({
    'pages/a.html': TABLE,
    'pages/b.htm': SECOND_TABLE,
    'edited/a.txt': GRID,
    'edited/b.txt': SECOND_GRID,
  })
  expect(runTablefold(['restore', 'edited', '--original', 'pages', '--out-dir', 'out'], { cwd }).status).toBe(
    0,
  )
  expect(readDirectoryFiles(join(cwd, 'out'))).toEqual({ 'a.html': TABLE, 'b.html': SECOND_TABLE })
})

test.each(['SIGINT', 'SIGHUP'])(
  '%s keeps the previous output and removes the temporary file',
  async (signal) => {
    const cwd = createFixtureDirectory({ 'out.jsonl': 'earlier' })
    const child = spawn(process.execPath, [CLI_PATH, '--jsonl', '--field', 'html', '-o', 'out.jsonl'], {
      cwd,
    })
    child.stdin.write('{"html":""}\nnot JSON\n')
    await once(child.stderr, 'data')
    expect(Object.keys(readDirectoryFiles(cwd))).toHaveLength(2)
    child.kill(signal)
    expect(await once(child, 'exit')).toEqual([null, signal])
    expect(readDirectoryFiles(cwd)).toEqual({ 'out.jsonl': 'earlier' })
  },
)

test('names an unwritable output path in the error', () => {
  const cwd = createFixtureDirectory({ 'a.html': PAGE, taken: '' })
  const { status, stderr } = runTablefold(['a.html', '--out-dir', 'taken'], { cwd })
  expect(status).toBe(1)
  expect(stderr).toContain(`Cannot write ${join('taken', 'a.html')}`)
})

test.runIf(process.getuid?.() === 0)('--in-place keeps the owner of a file', () => {
  const cwd = createFixtureDirectory({ 'a.html': PAGE })
  chownSync(join(cwd, 'a.html'), 1234, 5678)
  runTablefold(['a.html', '--in-place'], { cwd })
  expect(readDirectoryFiles(cwd)).toEqual({ 'a.html': SHRUNK_PAGE })
  expect(statSync(join(cwd, 'a.html'))).toMatchObject({ uid: 1234, gid: 5678 })
})

test('--in-place refuses a read-only file, a link out of the directory, and CSV', () => {
  const files = { 'site/a.html': PAGE, 'outside.html': PAGE, 'b.csv': 'a,b\n1,2' }
  const cwd = createFixtureDirectory(files)
  chmodSync(join(cwd, 'site/a.html'), 0o444)
  symlinkSync('../outside.html', join(cwd, 'site/link.html'))
  const { status, stderr } = runTablefold(['site', 'b.csv', '--in-place'], { cwd })
  expect(status).toBe(1)
  expect(splitLines(stderr)).toEqual([
    expect.stringMatching(/a\.html: The file is read-only/),
    expect.stringMatching(/link\.html: It is a link to a file outside site/),
    expect.stringMatching(/b\.csv: The output is not CSV/),
  ])
  expect(readDirectoryFiles(cwd)).toEqual({ ...files, 'site/link.html': PAGE })
})

test('--output writes through a dangling link', () => {
  const cwd = createFixtureDirectory({ 'a.html': PAGE })
  symlinkSync('target.html', join(cwd, 'link.html'))
  runTablefold(['a.html', '-o', 'link.html'], { cwd })
  expect(readlinkSync(join(cwd, 'link.html'))).toBe('target.html')
  expect(readDirectoryFiles(cwd)['target.html']).toBe(SHRUNK_PAGE)
})
