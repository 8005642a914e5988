// Defines the content that every chunk of a table repeats, and builds and counts the subgrid for a selection
// of rows and columns.

import { cropGrid } from '../model/crop'
import type { Grid, GridCell } from '../model/grid'
import type { Value } from '../model/value'
import { getValueText } from '../model/value-text'
import { createRange } from '../util/range'
import { truncateValue } from './slice-value'

/**
 * The position of a chunk in its table. Row indexes start at 0 and include the header; column indexes are
 * those of `flatten`.
 */
export interface ChunkPosition {
  /** The rows that the chunk contains. */
  rows: number[]
  /** The rows repeated above them: the header in force, then the applicable section labels. */
  repeatedRows: number[]
  /** The table's column index for each column of the chunk, row labels included. */
  columns: number[]
  /** Present if the chunk contains only a fragment of one cell or of the caption. */
  part?: CellFragment
  /** Present if the repeated caption or header is truncated. Earlier chunks contain it in full. */
  shortened?: true
}

export interface CellFragment {
  /** A slot of the cell. Absent for a fragment of the caption. */
  row?: number
  column?: number
  /** Zero-based. Concatenating the fragments in this order reproduces the value. */
  index: number
  /**
   * Present if the fragment is a chunk of a nested table: the table's index in the cell, and the position in
   * it.
   */
  nested?: ChunkPosition & { table: number }
}

export interface GridChunk {
  grid: Grid
  position: ChunkPosition
}

export interface SplitConstraints {
  maxTokens: number
  /** Returns the token count of the final text for `grid`, including everything serialized around it. */
  countTokens(grid: Grid): number
  /** Like `countTokens`, with the footnotes of `grid`. A chunk has fewer rows for them, but no row is split. */
  countTokensWithNotes?: ((grid: Grid) => number) | undefined
  /** Whether repeated content may be truncated or dropped when it leaves too few tokens for data. */
  shorten: boolean
  /** The minimum token capacity for a fragment of a split cell. */
  minFragmentTokens: number
}

export interface ChunkSelection {
  sections: readonly number[]
  /** The chunk's own rows: `from` is inclusive and `to` is exclusive. */
  from: number
  to: number
  columns: readonly number[]
  /** A cell and the value to substitute for its own. */
  replacement?: { cell: GridCell; value: Value }
}

export interface RepeatedContent {
  caption: Value | undefined
  /** The rows that every chunk repeats as its header. If empty, header rows are split as body rows. */
  headerRows: readonly number[]
  /** The rows of a header inside the body. They are listed in `rows` by the chunks that start directly below. */
  bodyHeader?: { start: number; end: number }
  /** The number of characters kept of each header cell. */
  maxHeaderLength?: number
  shortened?: boolean
}

export interface ValueFragment {
  value: Value
  nested?: CellFragment['nested']
}

export type ValueSplitter = (
  value: Value,
  countTokens: (fragment: Value) => number,
) => Iterable<ValueFragment>

export class ChunkLayout {
  /** The number of tokens available for the caption, the header and the data together. */
  readonly capacity: number
  private readonly truncatedValues = new Map<GridCell, Value>()
  private readonly cellLengths = new Map<GridCell, number>()

  constructor(
    readonly grid: Grid,
    readonly constraints: SplitConstraints,
    readonly repeated: RepeatedContent,
    readonly splitValue: ValueSplitter,
  ) {
    const { headerRows, maxHeaderLength } = repeated
    this.capacity =
      constraints.maxTokens - constraints.countTokens({ ...cropGrid(grid, [], []), caption: undefined })
    if (maxHeaderLength === undefined) return
    for (const cell of headerRows.flatMap((y) => grid.rows[y]!))
      this.truncatedValues.set(cell, truncateValue(cell.value, maxHeaderLength))
  }

  countTokens(selection: ChunkSelection): number {
    return this.constraints.countTokens(this.createSubgrid(selection))
  }

  countTokensWithNotes(selection: ChunkSelection): number {
    const { countTokens, countTokensWithNotes = countTokens } = this.constraints
    return countTokensWithNotes(this.createSubgrid(selection))
  }

  /** Returns whether `selection` leaves at least `ratio` of the capacity free. */
  hasFreeCapacity(ratio: number, selection: ChunkSelection): boolean {
    return this.countTokens(selection) <= this.constraints.maxTokens - ratio * this.capacity
  }

  createChunk(selection: ChunkSelection, fragment?: CellFragment): GridChunk {
    const grid = this.createSubgrid(selection)
    const anchorColumns = new Set(grid.rows.flatMap((row) => row.map((cell) => cell.x)))
    const { headerRows, bodyHeader } = this.repeated
    const from = selection.from === bodyHeader?.end ? bodyHeader.start : selection.from
    const position: ChunkPosition = {
      rows: createRange(from, selection.to),
      repeatedRows: [...headerRows.filter((y) => y < from), ...selection.sections],
      columns: selection.columns.filter((_, x) => anchorColumns.has(x)),
    }
    if (fragment) position.part = fragment
    if (this.repeated.shortened) position.shortened = true
    return { grid, position }
  }

  /** Returns the text length of `cell` in a chunk, after any truncation. */
  getCellLength(cell: GridCell | undefined): number {
    if (!cell) return 0
    const value = this.truncatedValues.get(cell) ?? cell.value
    if (typeof value === 'string') return value.length
    return this.cellLengths.getOrInsertComputed(cell, () => getValueText(value).length)
  }

  private createSubgrid({ sections, from, to, columns, replacement }: ChunkSelection): Grid {
    const rows = [...this.repeated.headerRows, ...sections, ...createRange(from, to)]
    const cropped = cropGrid(this.grid, rows, columns, (copy, cell) => {
      copy.value =
        cell === replacement?.cell ? replacement.value : (this.truncatedValues.get(cell) ?? cell.value)
    })
    return { ...cropped, caption: this.repeated.caption, headerRows: this.repeated.headerRows.length }
  }
}
