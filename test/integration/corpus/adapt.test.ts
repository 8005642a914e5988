// Tests the adapter on the corpus. Expected positions are computed here, independently of the slot map in src.

import { expect, test } from 'vitest'
import { readSamples } from '../../../harness/corpus/samples'
import { scoreSamples } from '../../../harness/values/score'
import { applyRules, normalizeValue, TableAdapter } from '../../../src/adapt/index'
import { cellText, compress, flatten } from '../../../src/index'

const tables = readSamples('tables', 'derived').map(({ id, text }) => ({ id, table: compress(text) }))
const collapseWhitespace = (text) => text.replace(/[\s\x85]+/g, ' ').trim()

/** Returns the cell that covers each slot below the header, omitting the columns in which no cell is anchored. */
function buildSlotMap({ headers, body, footer = [] }) {
  const rows = [...headers, ...body, ...footer]
  const slots = rows.map(() => [])
  const anchorColumns = new Set()
  rows.forEach((cells, row) => {
    let column = 0
    for (const cell of cells) {
      while (slots[row][column]) column++
      anchorColumns.add(column)
      const [anchoredCell, colspan] = [
        { row, column, text: collapseWhitespace(cellText(cell)) },
        cell.colspan ?? 1,
      ]
      for (let y = row; y < row + (cell.rowspan ?? 1); y++) {
        for (let x = column; x < column + colspan; x++) slots[y][x] ??= anchoredCell
      }
      column += colspan
    }
  })
  const columns = [...anchorColumns].sort((a, b) => a - b)
  return slots
    .slice(headers.length === rows.length ? 0 : headers.length)
    .map((row) => columns.map((x) => row[x]))
}

function isEquivalentText(actual, text = '') {
  const { kind, value } = normalizeValue(text)
  if (kind === 'empty') return actual === 'N/A'
  // Alone, 10/7/1967 is ambiguous. Its column decides the order of day and month.
  const dates = ['en-US', 'en-GB'].map((locale) => normalizeValue(text, { locale }))
  if (kind === 'text' && dates.some((date) => date.kind === 'date' && date.value === actual)) return true
  if (kind !== 'number' || actual === text) return actual === value || actual === text
  return Number.parseFloat(actual) === value
}

test('every cell from applyRules maps to the source cell that covers its slot, and has an equivalent value', () => {
  expect(tables.length).toBeGreaterThan(0)
  for (const { id, table } of tables) {
    const expected = buildSlotMap(table)
    const { columns, rows, origins } = applyRules(table)
    expect(new Set(columns).size, id).toBe(flatten(table).columns.length)
    expect(origins, id).toEqual(
      expected.map((row) => row.map((cell) => (cell ? { row: cell.row, column: cell.column } : null))),
    )
    expect(
      rows.filter((row) => row.length !== columns.length),
      id,
    ).toEqual([])
    expect(
      rows.flatMap((row, y) => row.filter((actual, x) => !isEquivalentText(actual, expected[y][x]?.text))),
      id,
    ).toEqual([])
  }
})

test('with sections enabled, every cell is equivalent to its source cell and no text is lost', () => {
  for (const { id, table } of tables) {
    const cells = new Map(
      buildSlotMap(table)
        .flat()
        .filter(Boolean)
        .map((cell) => [`${cell.row},${cell.column}`, cell.text]),
    )
    const { rows, origins } = applyRules(table, {}, { sections: true })
    const keys = origins.flat().map((origin) => origin && `${origin.row},${origin.column}`)
    expect(
      rows.flat().filter((actual, index) => !isEquivalentText(actual, cells.get(keys[index]))),
      id,
    ).toEqual([])
    for (const key of keys) cells.delete(key)
    expect(
      [...cells.values()].filter((text) => normalizeValue(text).kind !== 'empty'),
      id,
    ).toEqual([])
  }
})

test('answer succeeds on every table, with pruning or splitting if needed', async () => {
  const adapter = new TableAdapter({ model: () => ({ coordinates: [[0, 0]] }), maxPieces: 1000 })
  const failures = []
  for (const { id, table } of tables) {
    if (
      applyRules(table)
        .rows.flat()
        .every((text) => text === 'N/A')
    )
      continue
    for (const question of ['What is the rate in 2016?', 'Which is highest?']) {
      await adapter
        .answer(table, question)
        .catch((error) => failures.push(`${id}: ${question} ${error.message}`))
    }
  }
  expect(failures).toEqual([])
})

test('no labelled cell is misparsed, and at least 95% of the numbers are parsed', () => {
  for (const cells of scoreSamples()) {
    expect(cells.filter((cell) => cell.misparsedKind)).toEqual([])
    const numbers = cells.filter(({ kind }) => kind === 'number')
    expect(numbers.filter((cell) => cell.isCorrect).length / numbers.length).toBeGreaterThanOrEqual(0.95)
  }
})
