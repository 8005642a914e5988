// Converts a cell selection to an answer based on the original cells. Aggregates are computed here, never by a model.

import { getValueText } from '../model/value-text'
import { aggregateValues } from '../values/aggregate'
import { formatList } from '../values/query/messages'
import type { TableView } from '../values/table-view'
import { isTotalRow } from '../values/totals'
import type { CellSelection } from './model'
import type { AdaptedTable, CellPosition } from './rectangle'

export interface AnswerCell extends CellPosition {
  /** The original text of the cell. */
  text: string
  /** The header path of the cell's column. */
  header: string[]
}

export interface AnswerValue {
  /** The cells' original text, or the computed number. Empty if there is no answer. */
  answer: string
  /** The numeric value, if the answer is a number. */
  value?: number
  unit?: string
  cells: AnswerCell[]
}

/** `warning` is the reason that `selection` is unreliable, regardless of the model's confidence. */
export function computeAnswer(
  selection: CellSelection,
  view: TableView,
  { entries }: AdaptedTable,
): AnswerValue & { warning?: string } {
  const selectedCells = selection.cells.map(([y, columnIndex]) => entries[y]![columnIndex]!)
  // A merged cell covers several slots but is one value.
  const distinctCells = [
    ...new Map(selectedCells.filter(({ cell }) => cell).map((entry) => [entry.cell, entry])).values(),
  ]
  const cells = distinctCells.map(({ cell, columnIndex }) => {
    return {
      row: cell!.y,
      column: cell!.x,
      text: getValueText(cell!.value),
      header: view.headerPaths[columnIndex]!,
    }
  })
  if (cells.length === 0) return { answer: '', cells, warning: 'No cell was chosen.' }

  const totalCellCount = distinctCells.filter(({ y }) => isTotalRow(view, y)).length
  const mixedTotalsWarning = totalCellCount > 0 &&
    totalCellCount < distinctCells.length && { warning: 'A total was taken together with other rows.' }
  if (selection.aggregator === 'COUNT')
    return { answer: String(selectedCells.length), value: selectedCells.length, cells, ...mixedTotalsWarning }

  const parsedValues = distinctCells.map(({ parsed }) => parsed)
  if (selection.aggregator === 'NONE' || cells.length === 1) {
    const [firstValue] = parsedValues
    const numericFields = parsedValues.length === 1 &&
      firstValue?.kind === 'number' && {
        value: firstValue.value,
        ...(firstValue.unit && { unit: firstValue.unit }),
      }
    return { answer: cells.map(({ text }) => text).join(', '), ...numericFields, cells }
  }

  const conflict = distinctCells.find(
    ({ conflict, parsed }) => conflict && /\d[.,]\d/.test(parsed.text),
  )?.conflict
  if (conflict)
    return {
      answer: '',
      cells,
      warning: `The cells are written in different conventions: ${formatList(conflict)}.`,
    }
  const result = aggregateValues(selection.aggregator === 'SUM' ? 'sum' : 'mean', parsedValues)
  if (result.failure) {
    const warning =
      result.failure === 'tooLarge'
        ? 'The sum is too large to be exact.'
        : `The cells are not numbers of one unit, so they have no ${selection.aggregator}.`
    return { answer: '', cells, warning }
  }
  return { answer: String(result.value), ...result, cells, ...mixedTotalsWarning }
}
