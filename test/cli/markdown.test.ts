import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { toMarkdown } from '../../src/markdown/index'
import { createFixtureDirectory, runTablefold } from './run'
import { TABLE } from './samples'

const PAGE = `<h1>Stock</h1><p><a href=/a><b>Count</b></a> <img alt=Shelf src=s.png>${TABLE}`

describe('markdown', () => {
  test('passes the flags to toMarkdown, and ends the output with a line break', () => {
    const { status, stdout } = runTablefold('markdown --links --emphasis --images --format json'.split(' '), {
      input: PAGE,
    })
    const expected = toMarkdown(PAGE, { links: true, emphasis: true, images: true, format: 'json' })
    expect({ status, stdout }).toEqual({ status: 0, stdout: `${expected}\n` })
  })

  test('writes a Markdown file for each input', () => {
    const cwd = createFixtureDirectory({ 'in/a.html': PAGE, 'in/b.md': '*b*\n' })
    runTablefold(['markdown', 'in', '--out-dir', 'out'], { cwd })
    const outputs = ['a.md', 'b.md'].map((name) => readFileSync(join(cwd, 'out', name), 'utf8'))
    expect(outputs).toEqual([`${toMarkdown(PAGE)}\n`, '*b*\n'])
  })

  test('converts a field of JSON Lines', () => {
    const { stdout } = runTablefold(['markdown', '--jsonl', '--field', 'html'], {
      input: '{"html":"<h1>A</h1>"}\n',
    })
    expect(stdout).toBe('{"html":"# A"}\n')
  })

  test('rejects --in-place', () => {
    const cwd = createFixtureDirectory({ 'a.html': PAGE })
    expect(runTablefold(['markdown', 'a.html', '--in-place'], { cwd }).status).toBe(2)
    expect(readFileSync(join(cwd, 'a.html'), 'utf8')).toBe(PAGE)
  })
})
