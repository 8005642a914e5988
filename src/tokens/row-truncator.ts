// Truncates tables and inserts a note row in place of the omitted rows. Rows are ranked across all tables, so
// that each table keeps a similar amount of text and small tables stay complete. Within a table the priority
// is the header, the first body row, the footer, then the rest of the body from the top.

import { clampRowspans, createCell, createGrid, type Grid, type GridCell, MAX_COLSPAN } from '../model/grid'
import { mapTables, type Value } from '../model/value'
import { getValueText } from '../model/value-text'
import { pluralize } from '../util/pluralize'
import { createRange } from '../util/range'

export interface OmittedRows {
  /** Zero-based row indexes that include the header. All rows are listed if the whole table was omitted. */
  rows: number[]
  /** Present for a nested table: the path to it, as pairs of a row index and a table index within that row. */
  within?: { row: number; table: number }[]
}

/** In characters. A table up to this length is no larger than the note that would replace it. */
const NOTE_LENGTH = 24
/** Makes ranks unique. Rows of equal rank would be omitted together and leave much of the budget unused. */
const TIE_BREAK_INCREMENT = 1e-7

/** The note is padded to `width` with empty cells, which add no tokens at the end of a line. */
const createNoteRow = (rowCount: number, isWholeTable: boolean, width: number): GridCell[] => {
  const description = `${rowCount} ${pluralize(rowCount, 'row')}`
  return [
    createCell(`[${isWholeTable ? `table of ${description}` : description} omitted]`),
    ...createRange(1, width).map(() => createCell('')),
  ]
}

/**
 * Assigns a rank to each row of a table and its nested tables. A row is kept if its rank is at most
 * `maxRank`.
 */
export class RowTruncator {
  private readonly ranks: number[] = []
  private readonly nestedTruncators = new Map<number, RowTruncator[]>()

  /** `rank` is the rank of the row that contains this table. Every assigned rank is appended to `allRanks`. */
  constructor(
    private readonly grid: Grid,
    allRanks: number[],
    rank = 0,
  ) {
    const { rows, headerRows, footerRows } = grid
    const footerStart = rows.length - footerRows
    const headerEnd = headerRows < footerStart ? headerRows : 0
    const body = createRange(headerEnd, footerStart).map((y) => [y])
    const rowBatches = [
      createRange(0, headerEnd),
      ...body.slice(0, 1),
      createRange(footerStart, rows.length),
      ...body.slice(1),
    ]

    const tables = rows.map((): Grid[] => [])
    const lengths = rows.map((row, y) =>
      row.reduce((sum, cell) => sum + getOwnTextLength(cell.value, tables[y]!) + 1, 1),
    )
    const captionLength = getValueText(grid.caption ?? '').length
    const isSmall = lengths.reduce((sum, length) => sum + length, captionLength) <= NOTE_LENGTH
    let cumulativeLength = rank + captionLength
    for (const batch of rowBatches.filter((batch) => batch.length > 0)) {
      for (const y of batch) cumulativeLength += lengths[y]!
      const batchRank = isSmall ? rank : cumulativeLength + allRanks.length * TIE_BREAK_INCREMENT
      if (!isSmall) allRanks.push(batchRank)
      for (const y of batch) {
        this.ranks[y] = batchRank
        const truncators = tables[y]!.map((table) => new RowTruncator(table, allRanks, batchRank))
        if (truncators.length > 0) this.nestedTruncators.set(y, truncators)
      }
    }
  }

  /** Returns the table without the rows ranked above `maxRank`, and reports those rows to `onOmit`. */
  truncate(maxRank: number, onOmit?: (omitted: OmittedRows) => void, within?: OmittedRows['within']): Grid {
    const { grid, ranks } = this
    const footerStart = grid.rows.length - grid.footerRows
    let end = 0
    while (end < footerStart && ranks[end]! <= maxRank) end++
    const footerRows = ranks[footerStart]! <= maxRank ? grid.footerRows : 0
    const resumeIndex = grid.rows.length - footerRows
    if (end === resumeIndex && this.nestedTruncators.size === 0) return grid
    if (end < resumeIndex) onOmit?.({ rows: createRange(end, resumeIndex), ...(within && { within }) })

    const copyRow = (y: number): GridCell[] => {
      let table = 0
      return grid.rows[y]!.map((cell) => {
        const value = mapTables(cell.value, () => {
          const path = [...(within ?? []), { row: y, table }]
          return this.nestedTruncators.get(y)![table++]!.truncate(maxRank, onOmit, path)
        })
        return { ...cell, value }
      })
    }
    const rows = createRange(0, end).map(copyRow)
    clampRowspans(rows, 0, end)
    const isWholeTable = end === 0 && footerRows === 0 && resumeIndex > 0
    const width = rows.flat().reduce((max, { x, colspan }) => Math.max(max, x + colspan), 1)
    if (end < resumeIndex)
      rows.push(createNoteRow(resumeIndex - end, isWholeTable, Math.min(width, MAX_COLSPAN)))
    return createGrid({
      caption: isWholeTable ? undefined : grid.caption,
      rows: rows.concat(createRange(resumeIndex, grid.rows.length).map(copyRow)),
      headerRows: Math.min(grid.headerRows, end),
      footerRows,
      limits: grid.limits,
    })
  }
}

/** Returns the text length of `value` excluding its nested tables, which are appended to `tables`. */
function getOwnTextLength(value: Value, tables: Grid[]): number {
  const withoutTables = mapTables(value, (table) => {
    tables.push(table)
    return { ...table, caption: undefined, rows: [] }
  })
  return getValueText(withoutTables).length
}
