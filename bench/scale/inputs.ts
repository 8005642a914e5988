// The input documents of the scale benchmark. Four of them scale, each along one dimension.

import type { Edit } from '../../src/index'
import type { Query } from '../../src/qa/index'

/** Growth is measured between this scale and 1. */
export const SMALL_SCALE = 0.01

/** Both are valid for the first table of every shape. */
export const EDITS: Edit[] = [{ op: 'set', table: 0, row: 2, column: 1, value: 'Collar' }]
export const QUERY: Query = { groupBy: [0], aggregate: [{ op: 'sum', column: 2 }], orderBy: [{ column: 1 }] }

export interface InputShape {
  name: string
  /** Generates the document. A `scale` of 0.1 returns a tenth of the full size. */
  generate(scale: number): string
  scaledDimension?: 'rows' | 'columns' | 'tables' | 'prose'
}

const PART_NAMES = ['Flange', 'Shaft', 'Housing', 'Bushing', 'End cap', 'Piston', 'Bracket']
const PARAGRAPH =
  '<p class="text">The plant rolls and anneals sheet for <a href="/uses">ships and tanks</a>. Each coil is ' +
  'tested before it leaves, and the results are kept for ten years &amp; sent to the buyer on request.</p>\n'

const repeatText = (count: number, generateItem: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => generateItem(index)).join('')

/**
 * Generates a table with a two-level header and two label columns. Cells of the first column span two rows.
 */
function generateTable(rowCount: number, columnCount: number, seed = 0): string {
  const pairCount = (columnCount - 2) / 2
  const generateCell = (y: number, x: number) =>
    `<td class="n">${((((seed + y) * 7919 + x * 613) % 9000) / 10 + 100).toFixed(1)}</td>`
  const generateRow = (y: number) =>
    `<tr>${y % 2 ? '' : `<td rowspan="2">${PART_NAMES[(y / 2) % PART_NAMES.length]}</td>`}<td>L${100_000 + y}</td>` +
    `${repeatText(pairCount * 2, (x) => generateCell(y, x))}</tr>\n`
  return (
    '<table><thead>\n<tr><th rowspan="2">Part</th><th rowspan="2">Lot</th>' +
    `${repeatText(pairCount, (pairIndex) => `<th colspan="2">Test ${100 + pairIndex}</th>`)}</tr>\n` +
    `<tr>${'<th>Low</th><th>High</th>'.repeat(pairCount)}</tr>\n</thead><tbody>\n${repeatText(rowCount, generateRow)}</tbody></table>`
  )
}

const TINY_TABLE =
  '<table><tr><th>Part</th><th>Lot</th><th>Low</th></tr><tr><td>Shaft</td><td>L1</td><td>4.5</td></tr>' +
  '<tr><td>Flange</td><td>L2</td><td>7.1</td></tr></table>'

export const INPUT_SHAPES: Record<string, InputShape> = {
  tiny: { name: '3×3', generate: () => TINY_TABLE },
  typical: { name: '20×8', generate: () => generateTable(20, 8) },
  rows: {
    name: '10,000 rows',
    generate: (scale) => generateTable(10_000 * scale, 4),
    scaledDimension: 'rows',
  },
  columns: {
    name: '1,000 columns',
    generate: (scale) => generateTable(20, 1000 * scale),
    scaledDimension: 'columns',
  },
  prose: {
    name: '1 MB of prose',
    scaledDimension: 'prose',
    generate(scale) {
      const proseHalf = PARAGRAPH.repeat((500_000 * scale) / PARAGRAPH.length)
      return `${proseHalf}${generateTable(20, 8)}\n${proseHalf}`
    },
  },
  tables: {
    name: '1,000 tables',
    generate: (scale) =>
      repeatText(1000 * scale, (index) => `<p>Batch ${10_000 + index}.</p>\n${generateTable(2, 4, index)}\n`),
    scaledDimension: 'tables',
  },
}

/** Simulates a model's edit to a table or its text: one label changes and the shape does not. */
export const editLabel = (text: string): string => text.replace('Flange', 'Collar')
