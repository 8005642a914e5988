// Compares the columns of two sets of rows by the kind and format of their values, ignoring layout-only columns.

import type { Grid } from '../model/grid'
import { getSlotMap } from '../model/slot-map'
import { getValueText } from '../model/value-text'
import { type CellKind, classifyText, getTextPattern, isFormKey, MAX_NAME_LENGTH } from './cell-kind'
import { type CellRun, findRuns, removeBlankCells } from './cell-runs'

/** A sign that a filing puts in a separate cell. */
const SIGN = /^[$€£¥%() ]+$/
/** The maximum gap between the digit counts of the numbers in two parts of one column. */
const MAX_DIGIT_GAP = 1
/** The maximum ratio between the text lengths in two parts of one column. */
const MAX_LENGTH_RATIO = 3

/** A percent sign, a unit, and one or two decimal places. */
const NUMBER_FEATURES = [/%/, /\p{L}/u, /[.,]\d(?!\d)/, /[.,]\d\d(?!\d)/]

const getRunText = ({ cell }: CellRun): string =>
  getValueText(cell.value)
    .trim()
    .slice(0, MAX_NAME_LENGTH + 1)

/** Returns the cells of each of `rows` that has several, which excludes titles and section labels. */
function getValueRuns(grid: Grid, rows: number[]): CellRun[][] {
  const { slots } = getSlotMap(grid)
  return rows
    .map((y) => findRuns(removeBlankCells(slots[y]!)).filter((run) => !SIGN.test(getRunText(run))))
    .filter((runs) => runs.length > 1)
}

/** Returns the fewest column indexes such that each value in `rows` covers one of them. */
export function findValueColumns(grid: Grid, rows: number[]): number[] {
  const columns: number[] = []
  for (const { from, to } of getValueRuns(grid, rows)
    .flat()
    .sort((a, b) => a.to - b.to)) {
    if (from > (columns.at(-1) ?? -1)) columns.push(to - 1)
  }
  return columns
}

/** Returns the texts that `rows` have in each of `columns`, without placeholders. */
export function readColumnTexts(grid: Grid, rows: number[], columns: number[]): string[][] {
  const texts = new Map(columns.map((columnIndex): [number, string[]] => [columnIndex, []]))
  for (const run of getValueRuns(grid, rows).flat()) {
    const text = getRunText(run)
    if (classifyText(text) === 'placeholder') continue
    for (let columnIndex = run.from; columnIndex < run.to; columnIndex++) texts.get(columnIndex)?.push(text)
  }
  return columns.map((columnIndex) => texts.get(columnIndex)!)
}

/** Returns whether some column of `later` resembles that of `earlier`, and none conflicts with it. */
export function compareColumns(earlier: string[][], later: string[][]): boolean {
  const results = earlier.map((texts, index) => compareColumn(texts, later[index]!))
  return results.includes('match') && !results.includes('conflict')
}

function getKinds(texts: string[]): Set<CellKind> {
  return new Set(texts.map(classifyText).map((kind) => (kind === 'prose' ? 'text' : kind)))
}

function compareColumn(earlier: string[], later: string[]): 'match' | 'conflict' | 'unknown' {
  if (earlier.length === 0 || later.length === 0) return 'unknown'
  const kinds = getKinds(earlier).intersection(getKinds(later))
  const differsIn = (hasFeature: (text: string) => boolean) =>
    (earlier.every(hasFeature) && !later.some(hasFeature)) ||
    (later.every(hasFeature) && !earlier.some(hasFeature))
  if (kinds.size === 0 || differsIn(isFormKey)) return 'conflict'
  if (!kinds.has('text')) {
    if (!kinds.has('number')) return 'match'
    const hasOtherFormat = NUMBER_FEATURES.some((feature) => differsIn((text) => feature.test(text)))
    const [digits, laterDigits] = [earlier, later].map((texts) =>
      texts.map((text) => text.replace(/\D/g, '').length),
    )
    const hasOtherScale = areApart(digits!, laterDigits!, (max, min) => min - max > MAX_DIGIT_GAP)
    return hasOtherFormat || hasOtherScale ? 'conflict' : 'match'
  }
  if (differsIn((text) => /\p{sc=Han}/u.test(text))) return 'conflict'
  const patterns = new Set(earlier.map(getTextPattern))
  if (later.some((text) => patterns.has(getTextPattern(text)))) return 'match'
  const [lengths, laterLengths] = [earlier, later].map((texts) => texts.map(({ length }) => length))
  if (later.length > 1 && areApart(lengths!, laterLengths!, (max, min) => min > MAX_LENGTH_RATIO * max))
    return 'conflict'
  const isLong = (length: number) => length > MAX_NAME_LENGTH / 2
  return lengths!.some(isLong) && laterLengths!.some(isLong) ? 'match' : 'unknown'
}

/** Returns whether `isGap` holds for the maximum of one list and the minimum of the other. */
function areApart(a: number[], b: number[], isGap: (max: number, min: number) => boolean): boolean {
  return isGap(Math.max(...a), Math.min(...b)) || isGap(Math.max(...b), Math.min(...a))
}
