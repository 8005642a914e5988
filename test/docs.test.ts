// Checks the documentation: the ```js examples of the manual, its links, and the @example blocks in src.

import { existsSync, globSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import ts from 'typescript'
import { describe, expect, test } from 'vitest'
import { extractExamples, ROOT, runExample } from './compatibility/run-example'

/** The documents that the npm tarball contains. A link to any other path is broken in an installed copy. */
const PUBLISHED_PATH = /^(?:docs|examples)\b|^(?:README|CHANGELOG|LICENSE)[\w.-]*$/

const readText = (path) => readFileSync(join(ROOT, path), 'utf8')
const listFiles = (patterns) => globSync(patterns, { cwd: ROOT }).sort()
const stripCodeBlocks = (markdown) => markdown.replace(/^(`{3,}).*?^\1$/gms, '')

/** Returns the fragment that GitHub assigns to each heading of `markdown`. */
function getHeadingFragments(markdown) {
  return Array.from(stripCodeBlocks(markdown).matchAll(/^#+ (.*)$/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  )
}

function findBrokenLinks(page, markdown) {
  const prose = stripCodeBlocks(markdown).replace(/`[^`\n]*`/g, '')
  return Array.from(prose.matchAll(/\]\((?!https?:)([^)]+)/g), ([, link]) => link).filter((link) => {
    const [path, fragment] = link.split('#')
    const target = path ? join(dirname(page), path) : page
    if (!existsSync(join(ROOT, target)) || !PUBLISHED_PATH.test(target)) return true
    return fragment !== undefined && !getHeadingFragments(readText(target)).includes(fragment)
  })
}

function extractSourceExamples(path) {
  const matches = readText(path).matchAll(/@example\b(.*?)(?=\*\/|^ *\* @)/gms)
  return Array.from(matches, ([, body], index) => ({
    name: `${path} ${index + 1}`,
    path,
    code: body.replace(/^ *\* ?/gm, ''),
  }))
}

/** Rewrites each `expression // result` of `code` as an assertion. The comment may be on the next line. */
function insertAssertions(code) {
  const { statements } = ts.createSourceFile('example.js', code, ts.ScriptTarget.Latest, true)
  const lines = statements.map((statement) => {
    const [comment] = /^(?:\s*\/\/.*)+/.exec(code.slice(statement.end)) ?? []
    if (!comment || !ts.isExpressionStatement(statement)) return statement.getText()
    return `expect(${statement.expression.getText()}).toEqual(${comment.replace(/^\s*\/\//gm, '')})`
  })
  return lines.join(';\n')
}

/** Returns import statements for the public API and for the exports of `path`, which take precedence. */
async function createImports(path) {
  const pathByName = new Map()
  for (const modulePath of [
    ...listFiles(['src/index.ts', 'src/{markdown,tokens,qa,adapt}/index.ts']),
    path,
  ]) {
    for (const name of Object.keys(await import(join(ROOT, modulePath)))) pathByName.set(name, modulePath)
  }
  return Array.from(pathByName, ([name, modulePath]) => `import { ${name} } from '../../${modulePath}'`)
}

describe('manual', () => {
  const pages = listFiles(['README*.md', 'CHANGELOG.md', 'docs/**/*.md'])
  const examples = pages.flatMap((page) => extractExamples(page, readText(page)))

  test.each(examples)('$name prints the documented output', async ({ name, code, expectedOutput }) => {
    expect(expectedOutput, 'a ```text block with the output must follow the example').not.toBe('')
    expect(await runExample(name, code)).toBe(expectedOutput)
  })

  test.each(pages)('%s has no broken link and no empty figures block', (page) => {
    expect(findBrokenLinks(page, readText(page))).toEqual([])
    expect(readText(page)).not.toMatch(/<!-- figures:\S+ -->\s*<!-- \/figures -->/)
  })

  test('detects a missing file, a missing fragment and an unpublished path', () => {
    const markdown =
      '[a](missing.md) [b](api.md#missing) [c](#missing) [d](api.md#errors) [e](#limits) [f](../test)'
    expect(findBrokenLinks('docs/limits.md', markdown)).toEqual([
      'missing.md',
      'api.md#missing',
      '#missing',
      '../test',
    ])
  })
})

describe('@example', () => {
  const examples = listFiles('src/**/*.ts').flatMap(extractSourceExamples)

  test.each(examples)('$name returns the documented result', async ({ name, path, code }) => {
    expect.hasAssertions()
    const imports = ["import { expect } from 'vitest'", ...(await createImports(path))]
    await runExample(name, `${imports.join('\n')}\n{\n${insertAssertions(code)}\n}`)
  })
})
