// Cuts real tables in two to measure how many continuations are found, and pairs different tables to count wrong ones.

import { findContinuation } from '../../src/analysis/continuations'
import { countHeaderRows } from '../../src/analysis/header/index'
import { resolveGrid } from '../../src/formats/index'
import { compress } from '../../src/index'
import { cropGrid } from '../../src/model/crop'
import type { Grid } from '../../src/model/grid'
import { getSlotMap } from '../../src/model/slot-map'
import { tidyGrid } from '../../src/transform/tidy/index'
import { DEFAULT_LIMITS } from '../../src/util/limits'
import { createRange } from '../../src/util/range'
import { readSamples } from '../corpus/samples'

const MIN_BODY_ROWS = 6

export interface ContinuationTrial {
  id: string
  isJoined: boolean
}

function sliceRows(grid: Grid, rows: number[]): Grid {
  return { ...cropGrid(grid, rows, [...getSlotMap(grid).columns.keys()]), caption: undefined }
}

/** Each part is tidied separately, as in a document, so the parts may lose different spacer columns. */
function cutTable(grid: Grid) {
  const { headerRows, rows } = grid
  const middle = Math.ceil((headerRows + rows.length) / 2)
  const laterRows = createRange(middle, rows.length)
  const later = sliceRows(grid, laterRows)
  const inferredRowCount = countHeaderRows(later, { theadRows: 0, isBold: () => false })
  return {
    whole: tidyGrid({ ...grid, caption: undefined }),
    first: tidyGrid(sliceRows(grid, createRange(0, middle))),
    inferred: tidyGrid({ ...later, headerRows: inferredRowCount }),
    forced: tidyGrid({ ...later, headerRows: 1 }),
    repeated: tidyGrid(sliceRows(grid, [...createRange(0, headerRows), ...laterRows])),
  }
}

export function runContinuationTrials() {
  const tables = readSamples('tables', 'derived').flatMap(({ id, text }) => {
    const grid = resolveGrid(compress(text), DEFAULT_LIMITS)
    const isCuttable =
      grid.headerRows > 0 && grid.rows.length - grid.footerRows - grid.headerRows >= MIN_BODY_ROWS
    return isCuttable ? [{ id, ...cutTable(grid) }] : []
  })
  const runOwnTrials = (part: 'inferred' | 'forced' | 'repeated'): ContinuationTrial[] =>
    tables.map((table) => ({
      id: table.id,
      isJoined: findContinuation(table.first, table[part]) !== undefined,
    }))
  // The next table of the same width. One that repeats the header is another part, as far as the grids can tell.
  const runOtherTrials = (part: 'whole' | 'inferred'): ContinuationTrial[] =>
    tables.flatMap(({ id, first }, index) => {
      const other = tables.slice(index + 1).find(({ whole }) => whole.width === first.width)
      if (!other) return []
      const isJoined = findContinuation(first, other[part])?.kind === 'headerless'
      return [{ id: `${id} + ${other.id}`, isJoined }]
    })
  return {
    inferred: runOwnTrials('inferred'),
    forced: runOwnTrials('forced'),
    repeated: runOwnTrials('repeated'),
    otherTable: runOtherTrials('whole'),
    otherBody: runOtherTrials('inferred'),
  }
}
