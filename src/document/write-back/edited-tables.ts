// Writes whole edited tables into their originals. An edited table does not record the options that it was read with,
// so they are detected from its marks.

import { createClassTest } from '../../formats/html/patch/hidden-content'
import { hasPlaceholders, showsEmphasis } from '../../formats/html/patch/inspector'
import { type TablePatch, TablePatcher } from '../../formats/html/patch/table-patch'
import { serializeGrid } from '../../formats/index'
import type { Grid, GridCell } from '../../model/grid'
import { repairReply } from '../../transform/write-back/repair'
import { getTidiedGrid } from '../../transform/write-back/view'
import type { TextEdit } from '../../util/text-edits'
import type { OriginalDocument } from './original'
import { detectPreviousReading } from './previous-reading'

export interface EditedTable {
  grid: Grid
  /** Whether it was a Markdown table, which cannot show merged cells. */
  isFlat?: boolean
}

export interface WriteOptions {
  /** Whether the tables came from `shrink`, which tidies by default. */
  isShrunk: boolean
  /** Whether they must have placeholders. If false, that is detected. */
  editable: boolean
}

const EDITABLE_ADVICE =
  'Keep those words, or shrink the document with the option "editable" (--editable) and keep its placeholders.'

/** `editedTables` is keyed by the index of the original table. Returns the edit of each table that changes. */
export function writeEditedTables(
  original: OriginalDocument,
  editedTables: Map<number, EditedTable>,
  { isShrunk, editable }: WriteOptions,
): Map<number, TextEdit> {
  const isEditable =
    editable ||
    [...editedTables].some(([index, { grid }]) => hasPlaceholders(grid, () => original.getSource(index)))
  const mayBeHidden = original.settings.css === undefined ? createClassTest(original.text) : undefined
  const patches = new Map<number, TablePatch>()
  for (const [index, { grid: replyGrid, isFlat = false }] of editedTables) {
    const table = original.tables[index]!
    const shownGrid = isShrunk ? getTidiedGrid(table.grid) : table.grid
    const name = {
      text: original.tables.length === 1 ? 'The table' : `Table ${index + 1}`,
      firstIndex: 1,
    } as const
    const placeholders = isEditable ? original.getPlaceholders(index) : undefined
    if (!placeholders?.size && isSameTable(replyGrid, shownGrid)) continue

    const source = original.getSource(index)
    const grid = repairReply(replyGrid, getTidiedGrid(table.grid), isFlat, name)
    const patcher = new TablePatcher(source, {
      placeholders,
      requiresPlaceholders: isEditable,
      showsEmphasis: !isEditable && showsEmphasis(grid, source),
      prefersTidied: isShrunk,
      mayBeHidden,
      isOtherReading: isEditable ? undefined : detectPreviousReading(original, index, grid, name),
      getAdvice: () => EDITABLE_ADVICE,
    })
    patches.set(index, patcher.patchGrid(source.grid, grid, name))
  }
  return original.applyPatches(patches)
}

function isSameTable(first: Grid, second: Grid): boolean {
  const hasOtherText = (row: GridCell[], y: number): boolean => {
    const otherRow = second.rows[y]!
    return (
      row.length === otherRow.length &&
      row.some(({ value }, x) => {
        const other = otherRow[x]!.value
        return typeof value === 'string' && typeof other === 'string' && value !== other
      })
    )
  }
  return (
    first.rows.length === second.rows.length &&
    !first.rows.some(hasOtherText) &&
    serializeGrid(first, 'grid') === serializeGrid(second, 'grid')
  )
}
