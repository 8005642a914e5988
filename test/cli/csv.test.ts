import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createFixtureDirectory, readDirectoryFiles, runTablefold } from './run'

const CSV = 'Metal;Note\r\nZinn;<b>*groß*</b> `a`\r\n'
const GRID = 'Metal|Note\n---\nZinn|\\<b>*groß*\\</b> `a`'

test('reads CSV and TSV files of a directory, in any declared encoding', () => {
  const cwd = createFixtureDirectory({
    'in/a.csv': CSV,
    'in/b.TSV': Buffer.from(`\ufeff${CSV.replaceAll(';', '\t')}`, 'utf16le'),
  })
  expect(runTablefold(['in', '--out-dir', 'out'], { cwd }).stderr).toBe('')
  const block = `\`\`\`tablefold\n${GRID}\n\`\`\`\n`
  expect(readDirectoryFiles(join(cwd, 'out'))).toEqual({ 'a.md': block, 'b.md': block })
})

test('reads CSV from standard input with --syntax and --delimiter', () => {
  const input = CSV.replaceAll(';', ':')
  expect(runTablefold(['compress', '--syntax', 'csv', '--delimiter', ':'], { input }).stdout).toBe(
    `${GRID}\n`,
  )
})

test.each(['book.xlsx', 'letter.docx'])('names the recipe for %s', (name) => {
  const cwd = createFixtureDirectory({ [name]: Buffer.from('504b0304ff00', 'hex') })
  const { status, stderr } = runTablefold([name], { cwd })
  expect(status).toBe(1)
  expect(stderr).toContain('"Workbooks and Word files" in docs/recipes.md')
  expect(stderr).not.toContain('--encoding')
})
