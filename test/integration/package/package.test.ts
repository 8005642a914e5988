// Packs and installs the last commit as users do, then tests each supported way to load it.

import { execFileSync } from 'node:child_process'
import { copyFileSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { dirname, join, posix } from 'node:path'
import { buildSync } from 'esbuild'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { openBrowser } from '../../../harness/browser'
import { GRID, TABLE } from '../../cli/samples'
import { installPackage, prepareSources, resolveProjectBinary, runProgram } from './install'

const EXPORTS = {
  tablefold:
    'TablefoldError applyEdits cellText compare compress compressAll editInstructions expand flatten fromRows legend parse restore segments shrink stringify tidy',
  'tablefold/markdown': 'toMarkdown',
  'tablefold/tokens': 'chunk chunkDocument countTokens fit measure',
  'tablefold/qa': 'TableIndex ask buildPrompt createTableTools queryTable select',
  'tablefold/adapt': 'TableAdapter applyRules checkRules normalizeValue schemaHash',
}

/** The expected result of consumer/use.mjs. Its table is misnested, so that the parse5 fallback also runs. */
const EXPECTED_RESULT = {
  grid: 'Tin & lead|<\n---\n12|14',
  markdown: '# Ores\n\n```tablefold\nTin & lead|<\n---\n12|14\n```',
  csv: [['Tin', '4,5']],
  differences: [],
  writtenBack: true,
  tokens: 3,
  found: ['ores'],
  value: -1250,
  error: 'BUDGET_TOO_SMALL',
}

const temporaryDirectory = mkdtempSync(join(tmpdir(), 'tablefold-package-'))
let sources: ReturnType<typeof prepareSources>
let consumerDirectory: string

beforeAll(() => {
  sources = prepareSources(temporaryDirectory)
  consumerDirectory = installPackage(sources.tarball, join(temporaryDirectory, 'tarball'))
})
afterAll(() => rmSync(temporaryDirectory, { recursive: true }))

function runNodeForJson(cwd: string, ...args: string[]) {
  const { stdout, stderr } = runProgram(cwd, process.execPath, args)
  expect(stderr).toBe('')
  return JSON.parse(stdout)
}

describe.each(['tarball', 'git'])('installed from the %s', (sourceKind) => {
  let cwd: string
  beforeAll(() => {
    cwd =
      sourceKind === 'git'
        ? installPackage(sources.git, join(temporaryDirectory, sourceKind))
        : consumerDirectory
  })

  test.each(['import.mjs', 'require.cjs'])('%s uses every entry point', (file) => {
    expect(runNodeForJson(cwd, file)).toEqual(EXPECTED_RESULT)
  })

  test('the installed command runs its subcommands', () => {
    const runCommand = (args: string, input = TABLE) => {
      const { stdout, stderr } = runProgram(
        cwd,
        join(cwd, 'node_modules/.bin/tablefold'),
        args.split(' '),
        input,
      )
      expect(stderr).toBe('')
      return stdout
    }
    const { version } = JSON.parse(readFileSync(join(cwd, 'node_modules/tablefold/package.json'), 'utf8'))
    expect(runCommand('--version')).toBe(`${version}\n`)
    expect(runCommand('compress')).toBe(`${GRID}\n`)
    expect(runCommand('expand', runCommand('shrink'))).toBe(runCommand('restore', GRID).trim())
    expect(runCommand('markdown')).toContain(GRID)
    expect(runCommand('compress --syntax csv', 'a,b\n1,2')).toBe('a|b\n---\n1|2\n')
    expect(runCommand('verify')).toContain('ok, 1 table')
    expect(runCommand('stats')).toContain('1 table')
    expect(JSON.parse(runCommand('chunk')).text).toContain(GRID)
    expect(runCommand('search tin')).toContain(GRID)
    const line = runCommand('--jsonl --field html', JSON.stringify({ html: TABLE }))
    expect(JSON.parse(line)).toEqual({ html: runCommand('shrink') })
    expect(runCommand('compress -o table.txt')).toBe('')
    expect(readFileSync(join(cwd, 'table.txt'), 'utf8')).toBe(`${GRID}\n`)
  })
})

describe('the tarball', () => {
  test('passes publint and are-the-types-wrong', () => {
    expect(
      runProgram(temporaryDirectory, resolveProjectBinary('publint'), ['--strict', sources.tarball]).stdout,
    ).toContain('All good')
    expect(runProgram(temporaryDirectory, resolveProjectBinary('attw'), [sources.tarball]).stdout).toContain(
      'No problems found',
    )
  })

  test('contains only the documents and the code reachable from an entry point or the command', () => {
    const files = runProgram(temporaryDirectory, 'tar', ['-tzf', sources.tarball])
      .stdout.trim()
      .replaceAll('package/', '')
      .split('\n')
    const readPackageFile = (file: string) =>
      readFileSync(join(consumerDirectory, 'node_modules/tablefold', file), 'utf8')
    const manifestFiles = [...readPackageFile('package.json').matchAll(/dist\/[\w.]+/g)].map(([file]) => file)
    const toDeclarationPath = (file: string) => file.replace(/\.(c?)js$/, '.d.$1ts')
    const reachableFiles = new Set(
      [...manifestFiles, ...manifestFiles.map(toDeclarationPath)].filter((file) => files.includes(file)),
    )
    for (const file of reachableFiles) {
      for (const [, name] of readPackageFile(file).matchAll(/["'](\.\/[\w/.-]+\.(?:c?js|json))["']/g)) {
        const path = posix.join(posix.dirname(file), name!)
        reachableFiles.add(file.includes('.d.') ? toDeclarationPath(path) : path)
      }
    }
    const documentPattern =
      /^(?:package\.json|LICENSE|dist\/cli\/LICENSES\.txt|[\w.-]+\.md|docs\/.*|examples\/(?!.*node_modules).*)$/
    expect(files.filter((file) => !reachableFiles.has(file) && !documentPattern.test(file))).toEqual([])
    expect(files).toEqual(expect.arrayContaining(['README.md', 'LICENSE', 'CHANGELOG.md']))
  })

  test('contains the license of each package that the command bundles', () => {
    const notices = readFileSync(
      join(consumerDirectory, 'node_modules/tablefold/dist/cli/LICENSES.txt'),
      'utf8',
    ).split('\n---\n\n')
    expect(notices.map((notice) => notice.split(' ', 1)[0])).toEqual(
      [
        '@exodus/bytes',
        'color-string',
        'color-name',
        'dingbat-to-unicode',
        'encoding-sniffer',
        'entities',
        'parse5',
      ].sort(),
    )
    for (const notice of notices) expect(notice).toMatch(/copyright/i)
  })

  test('the command decodes a multi-byte encoding, with or without a writable compile cache', () => {
    const runCommand = (cacheDirectory: string) =>
      execFileSync(
        join(consumerDirectory, 'node_modules/.bin/tablefold'),
        ['compress', '--encoding', 'gbk'],
        {
          input: Buffer.from('<table><td>\xb1\xed</table>', 'latin1'),
          env: { PATH: process.env.PATH, XDG_CACHE_HOME: cacheDirectory },
          encoding: 'utf8',
        },
      )
    expect(runCommand(temporaryDirectory)).toBe('表\n')
    expect(readdirSync(join(temporaryDirectory, 'tablefold'))).toHaveLength(1)
    // No directory can be created below a file.
    expect(runCommand(sources.tarball)).toBe('表\n')
  })

  test('contains every file that its documents and its error messages refer to', () => {
    const directory = join(consumerDirectory, 'node_modules/tablefold')
    const referencedPaths = readdirSync(directory, { recursive: true }).flatMap((file) => {
      if (!/\.(?:md|js)$/.test(file)) return []
      const text = readFileSync(join(directory, file), 'utf8')
      if (file.endsWith('.js')) return text.match(/\bdocs\/[\w/-]+\.md/g) ?? []
      const prose = text.replace(/^(`{3,}).*?^\1$/gms, '').replace(/`[^`\n]*`/g, '')
      return Array.from(prose.matchAll(/\]\((?!https?:|#)([^)#]+)/g), ([, path]) => join(dirname(file), path))
    })
    expect(referencedPaths).toContain('docs/recipes.md')
    expect(referencedPaths.filter((path) => !existsSync(join(directory, path)))).toEqual([])
  })

  test.each(Object.entries(EXPORTS))('%s has the documented exports in both builds', (entry, names) => {
    const code = `import('${entry}').then((esm) => console.log(JSON.stringify([esm, require('${entry}')].map((all) => Object.keys(all).sort().join(' ')))))`
    expect(runNodeForJson(consumerDirectory, '--eval', code)).toEqual([names, names])
  })

  test('instanceof holds across the builds', () => {
    expect(runNodeForJson(consumerDirectory, 'both.mjs')).toEqual({
      twoCopies: true,
      importedIsRequired: true,
      requiredIsImported: true,
      anyError: false,
    })
  })

  test.each([
    '--module nodenext strict.mts strict.cts',
    '--module preserve --moduleResolution bundler strict.mts',
  ])('type-checks strictly, its own declarations included: %s', (args) => {
    copyFileSync(join(consumerDirectory, 'strict.mts'), join(consumerDirectory, 'strict.cts'))
    const strictFlags =
      '--noEmit --strict --exactOptionalPropertyTypes --noUncheckedIndexedAccess --target es2022'
    expect(
      runProgram(consumerDirectory, resolveProjectBinary('tsc'), `${strictFlags} ${args}`.split(' ')).stdout,
    ).toBe('')
  })

  test('a bundle of compress and restore contains only the HTML libraries', () => {
    const listBundledPackages = (contents: string) => {
      const { metafile } = buildSync({
        stdin: { contents, resolveDir: consumerDirectory },
        absWorkingDir: consumerDirectory,
        bundle: true,
        format: 'esm',
        write: false,
        metafile: true,
      })
      const bundledPaths = Object.keys(Object.values(metafile.outputs)[0]!.inputs)
      return [
        ...new Set(bundledPaths.flatMap((path) => path.match(/.*node_modules\/([^/]+)/)?.[1] ?? [])),
      ].sort()
    }
    expect(listBundledPackages("export { compress, restore } from 'tablefold'")).toEqual([
      'color-name',
      'color-string',
      'dingbat-to-unicode',
      'entities',
      'parse5',
      'tablefold',
    ])
    expect(listBundledPackages("export * from 'tablefold/qa'")).toEqual(
      expect.arrayContaining(['gpt-tokenizer', 'stemmer']),
    )
  })

  test('a Vite build runs in Chromium, on the page and in a worker', async () => {
    const vite = createRequire(createRequire(import.meta.url).resolve('vitest/package.json'))('vite')
    const viteConfig = { root: consumerDirectory, configFile: false, logLevel: 'error' }
    await vite.build(viteConfig)
    const server = await vite.preview({ ...viteConfig, preview: { host: '127.0.0.1', port: 0 } })
    const { browser } = await openBrowser()
    try {
      const page = await browser.newPage()
      await page.goto(server.resolvedUrls.local[0])
      expect(await page.evaluate('results')).toEqual([EXPECTED_RESULT, EXPECTED_RESULT])
    } finally {
      await browser.close()
      await server.close()
    }
  })
})
