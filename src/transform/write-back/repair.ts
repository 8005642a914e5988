// Undoes what a model changes in the notation of a table without meaning to, and refuses a table that it abridged.

import { cropGrid } from '../../model/crop'
import { createGrid, type Grid, type GridCell } from '../../model/grid'
import { getSlotMap } from '../../model/slot-map'
import { getParts, joinParts } from '../../model/value'
import { getValueText, isBlank } from '../../model/value-text'
import { createPatchError, type TableName } from './errors'
import { hasSameSize } from './select-view'

/** The translation of `Caption:`. */
const CAPTION_LABEL = /^[^:：\d]{1,30}[:：]\s*/
const ELISION = /^[[(]?(?:\.{3}|…|⋮)/
/** The note that `fit` or `select` writes for the rows and columns that it omits. */
const OMISSION_NOTE =
  /\[(?:(?:table of )?\d+ (?:rows?|columns?)(?:, \d+ columns?)? omitted[\]:]|已省略\d+[行列])/
/** A remark in place of rows, such as `(remaining rows unchanged)` or `// ... rest`. */
const ABRIDGMENT_REMARK =
  /^(?:\/\/|<!--|[[(#*_.…]).{0,60}\b(?:unchanged|omitted|truncated|rest|(?:more|remaining|other) rows)\b/i

const hasOmissionNote = (row: GridCell[]): boolean =>
  (row.slice(1).every(({ value }) => isBlank(value)) &&
    ABRIDGMENT_REMARK.test(getValueText(row[0]?.value ?? ''))) ||
  row.some(({ value }) => OMISSION_NOTE.test(getValueText(value)))

/** `shown` is the table as the model saw it. With `isFlat`, `reply` was a Markdown table. */
export function repairReply(reply: Grid, shown: Grid, isFlat: boolean, name: TableName): Grid {
  const grid = restoreCaption(reply, shown)
  const isElision = (row: GridCell[]): boolean => {
    const texts = row.map(({ value }) => getValueText(value)).filter((text) => text !== '')
    return texts.length > 0 && texts.every((text) => ELISION.test(text))
  }
  const findAddedRow = (matches: (row: GridCell[]) => boolean): number => {
    const index = grid.rows.findIndex(matches)
    return index >= 0 && shown.rows.some(matches) ? -1 : index
  }
  const y = Math.max(
    findAddedRow(hasOmissionNote),
    grid.rows.length < shown.rows.length ? findAddedRow(isElision) : -1,
  )
  if (y >= 0)
    throw createPatchError(
      'SHAPE_CHANGED',
      name,
      { row: y + 1 },
      'the table is abridged, and the rows that it omits would be deleted. Write every row, or use applyEdits.',
    )
  // A Markdown table has no caption, so its absence is no edit.
  const captioned = isFlat && grid.caption === undefined ? { ...grid, caption: shown.caption } : grid
  return isFlat && hasSameSize(grid, shown) ? restoreMerges(captioned, shown) : captioned
}

/** A translated `Caption:` line was parsed as a row of one cell. */
function restoreCaption(reply: Grid, shown: Grid): Grid {
  const [firstCell, ...otherCells] = reply.rows[0] ?? []
  if (
    !firstCell ||
    shown.caption === undefined ||
    reply.caption !== undefined ||
    !otherCells.every(({ value }) => isBlank(value))
  )
    return reply
  const [label, ...parts] = getParts(firstCell.value)
  const hasLabel = typeof label === 'string' && CAPTION_LABEL.test(label)
  const isExtraRow = reply.rows.length === shown.rows.length + 1 && (otherCells.length > 0 || hasLabel)
  const startsWithTitle = shown.rows[0]?.slice(1).every(({ value }) => isBlank(value))
  if (!isExtraRow && (!hasLabel || startsWithTitle)) return reply
  const caption = hasLabel ? joinParts([label.replace(CAPTION_LABEL, ''), ...parts]) : firstCell.value
  return {
    ...cropGrid(reply, [...reply.rows.keys()].slice(1), [...getSlotMap(reply).columns.keys()]),
    caption,
  }
}

/** Merges the slots of each merged cell of `shown` again, if they are empty or repeat its text. */
function restoreMerges(reply: Grid, shown: Grid): Grid {
  if (reply.rows.flat().some(({ rowspan, colspan }) => rowspan * colspan > 1) || shown.overlapping.size > 0)
    return reply
  const [replySlots, shownSlots] = [getSlotMap(reply).slots.flat(), getSlotMap(shown).slots.flat()]
  const coveredCells = new Set<GridCell | undefined>()
  for (const [cell, [anchor, ...others]] of Map.groupBy(replySlots, (_, index) => shownSlots[index])) {
    const isCovered = (other: GridCell | undefined): boolean =>
      other !== undefined &&
      (isBlank(other.value) || getValueText(other.value) === getValueText(anchor!.value))
    if (!cell || !anchor || !others.every(isCovered)) continue
    anchor.rowspan = cell.rowspan
    anchor.colspan = cell.colspan
    for (const other of others) coveredCells.add(other)
  }
  return createGrid({
    ...reply,
    rows: reply.rows.map((row) => row.filter((cell) => !coveredCells.has(cell))),
  })
}
