import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { generateSyntheticTables } from '../../corpus/synthetic/tables'
import { toGrid } from '../../src/formats/json/to-grid'
import { compress } from '../../src/index'
import { getSlotMap } from '../../src/model/slot-map'
import { DEFAULT_LIMITS } from '../../src/util/limits'
import { readTables, SYNTHETIC_CORPUS_DIRECTORY } from './tables'

const tables = generateSyntheticTables()

test('the files in corpus/tables match the generator output', () => {
  const directory = join(SYNTHETIC_CORPUS_DIRECTORY, 'tables')
  const files = readdirSync(directory, { recursive: true }).filter((file) => file.endsWith('.html'))
  expect(files).toHaveLength(150)
  for (const [path, html] of tables) expect(readFileSync(join(directory, path), 'utf8'), path).toBe(html)
})

test('each synthetic table is a full rectangle with a multi-level header and a merged body cell', () => {
  for (const [path, html] of tables) {
    const grid = toGrid(compress(html), DEFAULT_LIMITS)
    expect(getSlotMap(grid).slots.flat(), path).not.toContain(undefined)
    expect(grid.overlapping.size, path).toBe(0)
    expect(
      grid.rows[0].some((cell) => cell.colspan > 1),
      path,
    ).toBe(true)
    expect(
      grid.rows
        .slice(grid.rows[0][0].rowspan)
        .flat()
        .some((cell) => cell.rowspan > 1),
      path,
    ).toBe(true)
  }
})

test('readTables returns the tables of a directory without the surrounding prose', () => {
  const samples = readTables(join(SYNTHETIC_CORPUS_DIRECTORY, 'examples'))
  expect(samples).toHaveLength(4)
  for (const { text } of samples) expect(text).toMatch(/^<table.*<\/table>$/s)
  expect(() => readTables(join(SYNTHETIC_CORPUS_DIRECTORY, 'synthetic'))).toThrow(/has an HTML table/)
})
