// Serializes a grid as a JSON array of one object per row. Merged cells are repeated in each slot.

import { splitStackedTables } from '../analysis/stacked-tables'
import { createColumnNames, flattenGrid } from '../model/flatten'
import type { Grid } from '../model/grid'
import { StringBuilder } from '../util/string-builder'

/** Builds the JSON by concatenation, since an object would move an integer-like key such as `2024` to the front. */
export function serializeRecords(grid: Grid): string {
  const output = new StringBuilder(grid.limits, ',')
  for (const table of splitStackedTables(grid)) {
    const { columns, rows } = flattenGrid(table.grid)
    const keys = createColumnNames(columns).map((name) => `${JSON.stringify(name)}:`)
    for (const row of rows)
      output.append(`{${row.map((cell, columnIndex) => keys[columnIndex] + JSON.stringify(cell)).join(',')}}`)
  }
  return `[${output.build()}]`
}
