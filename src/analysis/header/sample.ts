// Samples the top left corner of a grid. Header inference reads only this sample, so its cost is independent of
// the table size.

import type { Grid, GridCell } from '../../model/grid'
import type { InlineNode, Value } from '../../model/value'
import { getRawText, isBlank } from '../../model/value-text'
import { getLength, trimText } from '../../util/strings'
import { type CellKind, classifyText, MAX_NAME_LENGTH } from '../cell-kind'

export const MAX_SAMPLED_ROWS = 16
export const MAX_SCANNED_CELLS = 40
const MAX_SAMPLED_CELLS = 12

/** A non-blank cell. Its features are computed on first use, since a row of `th` needs none. */
export class SampleCell {
  /** The range of `x` that the cell covers. `right` is exclusive. */
  readonly left: number
  readonly right: number

  constructor(
    readonly gridCell: GridCell,
    private readonly isBold: (gridCell: GridCell) => boolean,
    private cachedText?: string,
    private cachedKind?: CellKind,
  ) {
    this.left = gridCell.x
    this.right = gridCell.x + gridCell.colspan
  }

  /** Truncated, to bound the input of the regular expressions. Empty if the cell has a nested table. */
  get text(): string {
    this.cachedText ??= getSampleText(this.gridCell.value)
    return this.cachedText
  }

  get kind(): CellKind {
    this.cachedKind ??= classifyText(this.text)
    return this.cachedKind
  }

  /** Whether the cell is bold or a `th`, and has no nested table. */
  get isEmphasized(): boolean {
    return this.cachedText !== '' && (this.gridCell.th || this.isBold(this.gridCell))
  }
}

/** A non-blank row. Blank rows are skipped, because filings insert them at any position. */
export interface SampleRow {
  y: number
  cells: SampleCell[]
}

export type RowSampler = (index: number) => SampleRow | undefined

/** Samples each row on first access, since the first three or four rows decide most tables. */
export function createRowSampler(
  grid: Grid,
  isBold: (gridCell: GridCell) => boolean,
  startRow = 0,
): RowSampler {
  const rowCount = Math.min(grid.rows.length - grid.footerRows, startRow + MAX_SAMPLED_ROWS)
  const rows: SampleRow[] = []
  let y = startRow
  return (index) => {
    for (; rows.length <= index && y < rowCount; y++) {
      const gridRow = grid.rows[y]!
      const cells: SampleCell[] = []
      for (
        let cellIndex = 0;
        cellIndex < gridRow.length && cellIndex < MAX_SCANNED_CELLS && cells.length < MAX_SAMPLED_CELLS;
        cellIndex++
      ) {
        const cell = createSampleCell(gridRow[cellIndex]!, isBold)
        if (cell) cells.push(cell)
      }
      if (cells.length > 0) rows.push({ y, cells })
    }
    return rows[index]
  }
}

function createSampleCell(
  gridCell: GridCell,
  isBold: (gridCell: GridCell) => boolean,
): SampleCell | undefined {
  const { value } = gridCell
  if (typeof value === 'string') return isBlank(value) ? undefined : new SampleCell(gridCell, isBold)
  if (value.some((part) => typeof part !== 'string' && 'table' in part))
    return new SampleCell(gridCell, isBold, '', 'prose')
  return isBlank(removeSuperscripts(value)) ? undefined : new SampleCell(gridCell, isBold)
}

function getSampleText(value: Value): string {
  const text = trimText(getRawText(typeof value === 'string' ? value : removeSuperscripts(value)))
  return getLength(text) > MAX_NAME_LENGTH ? text.slice(0, MAX_NAME_LENGTH + 1) : text
}

/** A footnote marker would make a number or a year classify as text. */
function removeSuperscripts(parts: (string | InlineNode)[]): Value {
  const kept = parts.filter((part) => typeof part === 'string' || !('sup' in part))
  return kept.length === 1 && typeof kept[0] === 'string' ? kept[0] : kept
}
