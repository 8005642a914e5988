// Tests the playground's cell spans and format detection on the real tables. Its browser tests need no corpus.

import { expect, test } from 'vitest'
import { readSamples } from '../../../harness/corpus/samples'
import { readSource } from '../../../playground/source'
import { splitGridText, splitJsonText } from '../../../playground/spans'
import { serializeField } from '../../../src/formats/grid-text/serialize-value'
import { serializeGrid } from '../../../src/formats/index'
import { toGrid } from '../../../src/formats/json/to-grid'
import { compress, stringify } from '../../../src/index'
import { DEFAULT_LIMITS } from '../../../src/util/limits'

test('on every real table, each cell maps to its own range of the grid text and the JSON', () => {
  for (const { id, text } of readSamples('tables', 'derived')) {
    const table = compress(text)
    const grid = toGrid(table, DEFAULT_LIMITS)
    const cells = grid.rows.flat()
    const fields = splitGridText(stringify(table), grid)
    expect(fields.map(({ text }) => text).join(''), id).toBe(stringify(table))
    const anchors = fields.filter(({ cell, kind }) => cell && !kind)
    expect(anchors.length, id).toBe(cells.length)
    const mismatches = anchors.filter(
      ({ text, cell }) =>
        typeof cell!.value === 'string' &&
        !text.replace(/\\/g, '').endsWith(serializeField(cell!.value, []).replace(/\\/g, '')),
    )
    expect(mismatches, id).toEqual([])

    const json = stringify(table, { format: 'json' })
    const members = splitJsonText(json, grid)
    expect(members.map(({ text }) => text).join(''), id).toBe(json)
    expect(members.filter(({ cell }) => cell).length, id).toBe(cells.length)
  }
})

test('the grid text of every real table is read back, and is detected if it has a header', () => {
  const options = { links: true, emphasis: true, tidy: true }
  const failedIds = readSamples('tables', 'derived').flatMap(({ id, text }) => {
    const table = compress(text, { links: true, emphasis: true })
    const gridText = stringify(table)
    const { tables } = readSource(gridText, table.headers.length > 0 ? undefined : 'compact', options)
    return tables.length === 1 && serializeGrid(tables[0].grid, 'grid') === gridText ? [] : [id]
  })
  expect(failedIds).toEqual([])
})
