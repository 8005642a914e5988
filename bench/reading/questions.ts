// Generates questions that depend on the table's structure, with expected answers taken from the grid.

import type { Random } from '../../corpus/synthetic/random'
import type { Grid, GridCell } from '../../src/model/grid'
import { getHeaderCells, getSlotMap } from '../../src/model/slot-map'
import { getValueText } from '../../src/model/value-text'

export interface ReadingQuestion {
  kind: string
  question: string
  /** A correct reply contains all of these. */
  answers: string[]
}

export const QUESTION_KINDS = ['multi-level header', 'merged cell', 'distant cell'] as const

const MIN_LARGE_TABLE_COLUMNS = 6
const MIN_LARGE_TABLE_ROWS = 8
const MAX_ANSWER_LENGTH = 30

const getCellText = (cell: GridCell | undefined) => (cell ? getValueText(cell.value) : '')
const isUnique = (text: string, texts: string[]) =>
  text !== '' && texts.indexOf(text) === texts.lastIndexOf(text)

/** Generates up to `questionsPerKind` questions of each kind, or none if `grid` has no key column. */
export function generateStructureQuestions(
  grid: Grid,
  questionsPerKind: number,
  random: Random,
): ReadingQuestion[] {
  const { columns, slots } = getSlotMap(grid)
  const headerPaths = columns.map((_, columnIndex) =>
    getHeaderCells(grid, columnIndex).map(getCellText).filter(Boolean),
  )
  const columnNames = headerPaths.map((path) => path.join(' > '))
  const body = slots
    .map((cells, y) => ({ cells, y }))
    .slice(grid.headerRows, slots.length - grid.footerRows)
    // A note or section label that spans all columns is not a data row.
    .filter(({ cells }) => cells[0] !== cells.at(-1))
  const keyColumnIndex = columnNames.findIndex((name, columnIndex) => {
    const texts = body.map(({ cells }) => getCellText(cells[columnIndex]))
    return isUnique(name, columnNames) && texts.every((text) => isUnique(text, texts))
  })
  if (keyColumnIndex < 0) return []

  const candidates = body.flatMap(({ cells, y }, rowIndex) =>
    cells.flatMap((cell, columnIndex): ReadingQuestion[] => {
      const answer = getCellText(cell)
      // Each format serializes inline marks and line breaks differently, which would bias the scoring.
      if (typeof cell?.value !== 'string' || !/^.+$/.test(answer) || answer.length > MAX_ANSWER_LENGTH)
        return []
      if (cell === cells[keyColumnIndex] || !isUnique(columnNames[columnIndex]!, columnNames)) return []
      const isMerged = cell.y < y || cell.x < columns[columnIndex]!
      const isLargeTable = columns.length >= MIN_LARGE_TABLE_COLUMNS && body.length >= MIN_LARGE_TABLE_ROWS
      const isDistant =
        isLargeTable && rowIndex >= (body.length * 2) / 3 && columnIndex >= (columns.length * 2) / 3
      const kind = isMerged
        ? QUESTION_KINDS[1]
        : isDistant
          ? QUESTION_KINDS[2]
          : headerPaths[columnIndex]!.length > 1
            ? QUESTION_KINDS[0]
            : undefined
      const question = `What is "${columnNames[columnIndex]}" for ${columnNames[keyColumnIndex]} ${getCellText(cells[keyColumnIndex])}?`
      return kind ? [{ kind, question, answers: [answer] }] : []
    }),
  )
  const shuffled = random.shuffleItems(candidates)
  return QUESTION_KINDS.flatMap((kind) =>
    shuffled.filter((candidate) => candidate.kind === kind).slice(0, questionsPerKind),
  )
}
