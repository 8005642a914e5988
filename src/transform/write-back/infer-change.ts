// Infers which rows and columns of an edited table are those of the original. Any matching yields correct text, so
// only markup is at stake: where a link or an image could end up in the wrong row, it throws.

import type { Grid } from '../../model/grid'
import { type MarkupInspector, TableComparison } from './comparison'
import type { TableName } from './errors'
import { matchColumns } from './match-columns'
import { matchRows } from './match-rows'
import type { TableChange, TableView } from './view'

export function inferChange(
  view: TableView,
  edited: Grid,
  inspector: MarkupInspector,
  tableName: TableName,
): TableChange {
  const comparison = new TableComparison(view, edited, inspector, tableName)
  const columnSources = matchColumns(comparison)
  const { caption, headerRows, footerRows } = edited
  const rowSources = matchRows(comparison, columnSources)
  return { view, slots: comparison.newSlots, caption, headerRows, footerRows, rowSources, columnSources }
}
