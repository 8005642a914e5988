// Header heuristics that compare the form of texts. They decide where kinds cannot: quantities above quantities,
// and words above words.

import { getTextPattern } from '../cell-kind'
import { classifyTotalLabel } from '../totals'
import { getCellsBelow } from './heuristics'
import type { SampleCell, SampleRow } from './sample'

/** Returns whether the values of `row` are a scale, such as `5|10|15`, and those of the next row are not. */
export function isScaleRow(row: SampleRow, rowsBelow: SampleRow[]): boolean {
  const corner = row.cells[0]!
  if (corner.kind !== 'text' || row.cells.length < 3) return false
  if (row.cells.some((cell) => cell !== corner && cell.kind !== 'number')) return false
  if (corner.text.includes('\\')) return true
  const steps = getSteps(row.cells.slice(1))
  if (!steps.every((step) => step > 0) || classifyTotalLabel(corner.text)) return false
  // In a two-way table, the corner names a column of numbers.
  const labels = getCellsBelow(corner, rowsBelow)
  if (labels.length > 1 && labels.every(({ kind }) => kind === 'number')) return true
  const isEven = (values: number[]) =>
    values.length > 1 && values.every((step) => Math.abs(step - values[0]!) < 1e-9)
  return (
    isEven(steps) && rowsBelow.length > 1 && !rowsBelow.some(({ cells }) => isEven(getSteps(cells.slice(1))))
  )
}

function getSteps(cells: SampleCell[]): number[] {
  const numbers = cells.map(({ text }) => Number.parseFloat(text.replace(/,(?=\d{3})/g, '')))
  return numbers.slice(1).map((number, index) => number - numbers[index]!)
}

/** Features that the values of a column often share, and that its name lacks. */
const VALUE_FEATURES = [/[.。]$/, /^[-/.<@$]|[a-z][A-Z_]|\w[./@:]\w|\(\)/]

/** Returns whether the cells below `cell` share a form that it lacks, as `Step 1` and `Step 2` do below `Order`. */
export function breaksColumnPattern(cell: SampleCell, rowsBelow: SampleRow[]): boolean {
  const texts = getCellsBelow(cell, rowsBelow).map(({ text }) => text)
  if (texts.length < 2 || cell.kind !== 'text' || /\d/.test(cell.text)) return false
  const patterns = new Set(texts.map((text) => getTextPattern(text.replace(/[一二三四五六七八九十]/g, '0'))))
  if (patterns.size === 1 && !patterns.has(cell.text.replace(/[一二三四五六七八九十]+/g, '0'))) return true
  if (texts.length < 3) return false
  // A column of a few recurring values.
  if (2 * new Set(texts).size <= texts.length && !texts.includes(cell.text)) return true
  return VALUE_FEATURES.some(
    (feature) => !feature.test(cell.text) && texts.every((text) => feature.test(text)),
  )
}

/** Returns whether the row ends with one sequence of names several times, as in `Q1|Q2|Q1|Q2`. */
export function hasRecurringNames({ cells }: SampleRow): boolean {
  const texts = cells.map(({ text }) => text)
  const period = texts.length - 1 - texts.lastIndexOf(texts.at(-1)!, -2)
  if (period < 2 || 2 * period > texts.length) return false
  return texts.slice(-period).every((text, index) => text === texts.at(index - 2 * period))
}

/** Detects merged cells that a converter copied to each slot: `Region|2030|2030` above `Region|Q1|Q2`. */
export function subdividesCopiedCell(row: SampleRow, rowAbove: SampleRow): boolean {
  const getTextBelow = ({ gridCell }: SampleCell) =>
    row.cells.find((cell) => cell.gridCell.x === gridCell.x)?.text
  const { cells } = rowAbove
  return cells.some((cell, index) => {
    const next = cells[index + 1]
    return (
      cell.text === next?.text && cell.kind !== 'placeholder' && getTextBelow(cell) !== getTextBelow(next)
    )
  })
}
