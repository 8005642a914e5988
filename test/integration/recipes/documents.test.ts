// Tests the recipes that need no cluster. MinerU and Docling need large models, so small fixtures imitate their
// output.

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { compressAll, expand, legend, shrink } from '../../../src/index'
import { readDirectoryFiles } from '../../cli/run'
import { GRID, PAGE, SECOND_GRID, TABLE } from '../../cli/samples'
import { createProject, findCodeBlock, runModule, runShell } from './code-blocks'

const wrapInFence = (grid: string) => `\`\`\`tablefold\n${grid}\n\`\`\``
const readTextFile = (directory: string, name: string) => readFileSync(join(directory, name), 'utf8')

describe('a web page to a prompt', () => {
  const page = `${PAGE}<script>track()</script>`

  function expectPrompt(prompt: string) {
    expect(prompt).toContain(`${wrapInFence(GRID)}\n\nBy pit:\n\n${wrapInFence(SECOND_GRID)}`)
    expect(prompt).not.toMatch(/<h1>|track/)
    expect(compressAll(expand(prompt))).toEqual(compressAll(PAGE))
  }

  test.each(['prompt.md', 'converted.md'])('with the command that writes %s', (name) => {
    const cwd = createProject({ 'page.html': page })
    expect(runShell(findCodeBlock(`> ${name}`), cwd)).toMatchObject({ status: 0 })
    expectPrompt(readTextFile(cwd, name))
  })

  test('in code', () => {
    const { stdout } = runModule(findCodeBlock('{ legend }'), createProject({ 'page.html': page }))
    expectPrompt(stdout)
    expect(stdout).toContain(legend)
  })

  test('with Turndown', () => {
    const code = `import Turndown from 'turndown'
      console.log(new Turndown({ codeBlockStyle: 'fenced' }).turndown(${JSON.stringify(shrink(PAGE))}))`
    expectPrompt(runModule(code, createProject({})).stdout)
  })
})

describe('after a PDF converter', () => {
  test("MinerU's Markdown", () => {
    const createRow = (...cells: string[]) =>
      `<tr>${cells.map((cell) => `<td rowspan=1 colspan=1>${cell}</td>`).join('')}</tr>`
    const table = `<table>${createRow('Pit', 'Depth', 'Crew')}${createRow('North', '40', '12')}${createRow('South', '55', '9')}</table>`
    const createReport = (tableText: string) =>
      `# Pits\n\nLoad $a < b$ holds.\n\n${tableText}\n\n![](images/1.jpg)\n`
    const cwd = createProject({
      'parsed/report/auto/report.md': createReport(table),
      'parsed/report/auto/images/1.jpg': '',
    })
    expect(runShell(findCodeBlock('parsed/'), cwd)).toMatchObject({ status: 0 })
    expect(readDirectoryFiles(join(cwd, 'small'))).toEqual({
      'report/auto/report.md': createReport(wrapInFence('Pit|Depth|Crew\n----\nNorth|40|12\nSouth|55|9')),
    })
  })

  test("Docling's HTML", () => {
    const cwd = createProject({
      'report.html': `<!DOCTYPE html><html><head><style>td { padding: 8px }</style></head><body><div class='page'><h2>Ores</h2><figure><img src="data:image/png;base64,${'iVBO'.repeat(9000)}"></figure>${TABLE}</div></body></html>`,
    })
    expect(runShell(findCodeBlock('> report.md'), cwd)).toMatchObject({ status: 0 })
    expect(readTextFile(cwd, 'report.md').trim()).toBe(`## Ores\n\n${wrapInFence(GRID)}`)
  })
})

test('a crawl without a cluster', () => {
  const cwd = createProject({ 'crawl.jsonl.gz': gzipSync(JSON.stringify({ html: PAGE })) })
  expect(runShell(findCodeBlock('gzip -dc'), cwd)).toMatchObject({ status: 0 })
  expect(JSON.parse(String(gunzipSync(readFileSync(join(cwd, 'small.jsonl.gz')))))).toEqual({
    html: shrink(PAGE),
  })
})
