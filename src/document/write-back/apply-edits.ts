// Applies a list of edits to the tables of a document. All edits apply, or none does.

import { parseField } from '../../formats/grid-text/parse-value'
import { serializeField } from '../../formats/grid-text/serialize-value'
import { listMarks } from '../../formats/html/patch/inspector'
import { type EditableContents, isPlaceholder } from '../../formats/html/patch/placeholders'
import { type TablePatch, TablePatcher } from '../../formats/html/patch/table-patch'
import type { ContentKey } from '../../formats/html/patch/table-source'
import type { Grid, GridCell } from '../../model/grid'
import { hasTable, type Value } from '../../model/value'
import { getValueText } from '../../model/value-text'
import { createEditChange, type Notation } from '../../transform/write-back/edit-change'
import { createEditError, type Edit } from '../../transform/write-back/operations'
import { createView, type TableView } from '../../transform/write-back/view'
import { TablefoldError } from '../../util/error'
import { formatCount } from '../../util/pluralize'
import { applyTextEdits } from '../../util/text-edits'
import type { OriginalDocument } from './original'

export function applyEditList(original: OriginalDocument, edits: Edit[], isTidied: boolean): string {
  const tableCount = original.tables.length
  const editsByTable = Map.groupBy(edits.entries(), ([editIndex, edit]) => {
    const table = edit.table ?? (tableCount === 1 ? 0 : undefined)
    if (table !== undefined && table < tableCount) return table
    throw createEditError(
      editIndex,
      `the document has ${formatCount(tableCount, 'table')}, so "table" must be ${tableCount === 1 ? '0' : `0 to ${tableCount - 1}`}.`,
    )
  })
  const patches = new Map<number, TablePatch>()
  for (const [index, tableEdits] of editsByTable) {
    const source = original.getSource(index)
    const getPlaceholders = (): EditableContents => original.getPlaceholders(index)
    const view = createView(source.grid, isTidied)
    const change = createEditChange(view, tableEdits, createNotation(view, getPlaceholders))
    const usesPlaceholders = change.slots.some((row) =>
      row.some((cell) => cell && listMarks(cell.value).some(isPlaceholder)),
    )
    const patcher = new TablePatcher(source, {
      placeholders: usesPlaceholders ? getPlaceholders() : undefined,
      requiresPlaceholders: false,
      showsEmphasis: false,
      prefersTidied: isTidied,
      getAdvice: (key) => formatAdvice(getPlaceholders(), key),
    })
    patches.set(index, patcher.patchChange(source.grid, change, { text: `Table ${index}`, firstIndex: 0 }))
  }
  return applyTextEdits(original.text, [...original.applyPatches(patches).values()])
}

function formatAdvice(placeholders: EditableContents, key: ContentKey): string {
  const editable = placeholders.get(key)
  return editable
    ? `Keep those words, or write the value with the placeholders of ${JSON.stringify(serializeField(editable.value, []))}.`
    : 'Keep those words.'
}

/** A value is plain text. It is read as grid text only if each of its marks is of a kind that its cell already shows. */
function createNotation(view: TableView, getPlaceholders: () => EditableContents): Notation {
  const getEditableValue = (cell: GridCell): Value | undefined => {
    const origin = view.getOrigin(cell)
    return origin && getPlaceholders().get(origin.cell)?.value
  }
  const spellValue = (value: Value): string[] => [getValueText(value), serializeField(value, [])]
  return {
    spellValue,
    spellCell: (cell) => spellValue(getEditableValue(cell) ?? cell.value),
    parseValue(text, oldCell) {
      const shownValue = (text.includes('](') && getEditableValue(oldCell)) || oldCell.value
      if (typeof shownValue === 'string')
        return shownValue.includes('\n') ? text.replaceAll('\\n', '\n') : text
      const tables: Grid[] = []
      serializeField(oldCell.value, tables)
      let tableIndex = 0
      const parseNestedTable = (): Grid => {
        const table = tables[tableIndex++]
        if (!table)
          throw new TablefoldError(
            'INVALID_EDIT',
            `The value ${JSON.stringify(text.slice(0, 60))} names a nested table that its cell does not have.`,
          )
        return table
      }
      const value = parseField(text, { limits: view.grid.limits, depth: 0, parseNestedTable })
      const kinds = new Set(listMarks(shownValue).map(({ kind }) => kind))
      const marks = listMarks(value)
      const isNotation = marks.every(
        (mark) => kinds.has(mark.kind) && (mark.kind !== 'a' || isPlaceholder(mark)),
      )
      return isNotation && (marks.length > 0 || hasTable(value)) ? value : text
    },
  }
}
