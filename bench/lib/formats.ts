// The prompt formats that the benchmarks compare: those of tablefold and the baselines.

import { loadPeers, type Peers } from '../../harness/peers'
import { toGrid } from '../../src/formats/json/to-grid'
import { cellText, compress, flatten, stringify, tidy } from '../../src/index'
import { createColumnNames } from '../../src/model/flatten'
import { getSlotMap } from '../../src/model/slot-map'
import { getValueText } from '../../src/model/value-text'
import { DEFAULT_LIMITS } from '../../src/util/limits'
import { getVisibleText, parseTable, serializeStrippedHtml } from './visible-text'

export interface PromptFormat {
  name: string
  /** Whether tablefold produces this format. */
  isTablefold?: boolean
  serialize(html: string): string
}

let cachedPeers: Peers | undefined
const getPeers = () => (cachedPeers ??= loadPeers())

/** Serializes the CSV with the fewest tokens. tablefold's own CSV repeats a merged value in every slot. */
function serializeSparseCsv(html: string): string {
  const grid = toGrid(compress(html), DEFAULT_LIMITS)
  const { columns, slots } = getSlotMap(grid)
  const quoteField = (text: string) => (/[",\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text)
  const lines = slots.map((row, y) =>
    row.map((cell, columnIndex) =>
      cell?.y === y && cell.x === columns[columnIndex] ? quoteField(getValueText(cell.value)) : '',
    ),
  )
  if (grid.caption) lines.unshift([quoteField(getValueText(grid.caption))])
  return lines.map((line) => line.join(',')).join('\n')
}

function serializeToon(html: string): string {
  const table = compress(html)
  const { columns, rows } = flatten(table)
  const columnNames = createColumnNames(columns)
  const records = rows.map((row) =>
    Object.fromEntries(row.map((text, columnIndex) => [columnNames[columnIndex], text])),
  )
  return getPeers().encodeToon(
    table.caption ? { caption: cellText({ value: table.caption }), rows: records } : records,
  )
}

const createTablefoldFormat = (
  name: string,
  format: 'grid' | 'json' | 'json-short' | 'markdown' | 'csv',
): PromptFormat => ({
  name,
  isTablefold: true,
  serialize: (html) => stringify(compress(html), { format }),
})

export const FORMATS = {
  html: { name: 'Original HTML', serialize: (html) => html },
  stripped: { name: 'Stripped HTML', serialize: (html) => serializeStrippedHtml(parseTable(html)) },
  turndown: { name: 'Markdown by Turndown', serialize: (html) => getPeers().turndown.convert(html) },
  mdream: { name: 'Markdown by mdream', serialize: (html) => getPeers().mdream.convert(html) },
  'mdream-text': {
    name: 'Markdown, text only',
    serialize: (html) => getPeers().mdream.convert(serializeStrippedHtml(parseTable(html))),
  },
  toon: { name: 'TOON', serialize: serializeToon },
  'sparse-csv': { name: 'CSV, merged slots blank', serialize: serializeSparseCsv },
  markdown: createTablefoldFormat('tablefold Markdown', 'markdown'),
  csv: createTablefoldFormat('tablefold CSV', 'csv'),
  json: createTablefoldFormat('tablefold JSON', 'json'),
  'json-short': createTablefoldFormat('tablefold short JSON', 'json-short'),
  grid: createTablefoldFormat('tablefold grid text', 'grid'),
  tidy: {
    name: 'tablefold tidy grid text',
    isTablefold: true,
    serialize: (html) => stringify(tidy(compress(html))),
  },
  plain: { name: 'Plain text', serialize: (html) => getVisibleText(parseTable(html)) },
} satisfies Record<string, PromptFormat>

export type FormatId = keyof typeof FORMATS

/** Returns whether the format distinguishes a merged cell from a blank, a repeated and a missing cell. */
export function preservesMerges({ serialize }: PromptFormat): boolean {
  const serializeProbe = (spanAttribute: string, cellBelow: string) =>
    serialize(
      `<table><tr><th>Size</th><th>Grade</th></tr><tr><td>1</td><td${spanAttribute}>A</td></tr><tr><td>2</td>${cellBelow}</tr></table>`,
    )
  const mergedOutput = serializeProbe(' rowspan="2"', '')
  return ['<td></td>', '<td>A</td>', ''].every((cellBelow) => serializeProbe('', cellBelow) !== mergedOutput)
}
