// Serializes and parses the `json` and `json-short` formats.

import type { Grid } from '../../model/grid'
import { mapTables } from '../../model/value'
import { escapeJsonControls } from '../../util/control-characters'
import { TablefoldError } from '../../util/error'
import { createLimitError, type Limits } from '../../util/limits'
import { toTable } from './from-grid'
import { findJsonSyntaxError } from './syntax-error'
import type { Cell, Table } from './table'
import { toGrid } from './to-grid'

export function serializeJson(grid: Grid, useShortKeys: boolean): string {
  // Check a lower bound of the output length first, since many cells may reference one long string.
  let minLength = 0
  for (const row of grid.rows) for (const { value } of row) minLength += value.length
  if (minLength > grid.limits.outputLength) throw createLimitError('outputLength', grid.limits)
  const table = toTable(grid)
  return escapeJsonControls(JSON.stringify(useShortKeys ? shortenTable(table) : table))
}

function shortenTable({ metadata: _, ...table }: Table): Table {
  if (table.caption) table.caption = mapTables(table.caption, shortenTable)
  for (const key of ['headers', 'body', 'footer'] as const) {
    const rows = table[key]
    if (rows) table[key] = rows.map((row) => row.map(shortenCell))
  }
  return table
}

function shortenCell(cell: Cell): Cell {
  if (typeof cell === 'string') return cell
  const { value, rowspan, colspan, tag, indent } = cell
  return { v: mapTables(value, shortenTable), r: rowspan, c: colspan, tag, indent } as unknown as Cell
}

/** A number that may not survive a round trip through `Number`: `2.50`, `1e3`, `-0`, or 16 or more digits. */
const INEXACT_NUMBER = /[[,:]\s*(?:-?\d+(?:[.eE][-+\deE]+|\d{15})|-0)\s*[,\]}]/

/** `firstLine` is the line number of the start of `input` in error messages. */
export function parseJson(input: string, limits: Limits, firstLine = 1): Grid {
  const text = input.trim()
  let data: unknown
  try {
    // A reviver slows parsing, so it is passed only if needed.
    data = JSON.parse(text, INEXACT_NUMBER.test(text) ? reviveInexactNumber : undefined)
  } catch (cause) {
    // The reviver is applied recursively, so deep nesting overflows the stack.
    if (!(cause instanceof SyntaxError)) throw createLimitError('depth', limits)
    const error = findJsonSyntaxError(text)
    const line = firstLine + input.slice(0, input.indexOf(text) + error.offset).split('\n').length - 1
    const message = `Cannot read the JSON at line ${line}: ${error.cause}.`
    throw new TablefoldError('INVALID_TABLE', message, { cause, position: { line } })
  }
  if (Array.isArray(data)) {
    throw new TablefoldError('INVALID_TABLE', 'The JSON is a list. Parse one table at a time.')
  }
  return toGrid(data, limits)
}

/** Returns the source text of a number such as `2.50`, whose quotes a model may have omitted. */
function reviveInexactNumber(_key: string, value: unknown, context?: { source: string }): unknown {
  return typeof value === 'number' && String(value) !== context!.source ? context!.source : value
}
