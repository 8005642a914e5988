// Differential check of the fast parser against the parse5 fallback.

import { deepStrictEqual } from 'node:assert'
import { resolveReadOptions } from '../../src/formats/html/options'
import { TableReader } from '../../src/formats/html/reader/table-reader'
import { toTable } from '../../src/formats/json/from-grid'

/** Throws if the parsers disagree on a table of `html`. Returns the number of tables that each parser handles. */
export function compareParsers(html) {
  const reader = new TableReader(html, resolveReadOptions({ links: true, emphasis: true }))
  const toComparable = ({ grid, ...result }) => ({ ...result, table: toTable(grid) })
  const counts = { fast: 0, fallback: 0 }
  reader.readTables((start) => {
    const [fast, fallback] = [reader.readWithFastParser(start), reader.readWithParse5(start)]
    counts[fast ? 'fast' : 'fallback']++
    if (fast) deepStrictEqual(toComparable(fast), toComparable(fallback))
    return fallback
  })
  return counts
}
