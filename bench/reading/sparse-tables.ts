// Generates wide, sparse matrices. In a delimited format, finding a value's column requires counting a long run of
// delimiters.

import { Random } from '../../corpus/synthetic/random'
import type { ReadingCase } from './cases'

const ROW_COUNT = 4
/** Each row has one block of adjacent values, so a miscounted column yields a wrong value instead of a blank. */
const BLOCK_LENGTH = 3
const MIN_LEADING_BLANKS = 6
export const MIN_SPARSE_COLUMNS = MIN_LEADING_BLANKS + BLOCK_LENGTH

/** Creates table number `seed`, with `columnCount` value columns and at most `questionCount` look-ups. */
export function createSparseCase(seed: number, columnCount: number, questionCount: number): ReadingCase {
  const random = new Random(`sparse ${seed}`)
  // Spreadsheet letters would let a model compute a column's index, so the names are shuffled.
  const columnNames = random.shuffleItems(
    Array.from(
      { length: columnCount },
      (_, index) => `${String.fromCharCode(65 + (index % 26))}${Math.floor(index / 26) || ''}`,
    ),
  )
  const values = random.shuffleItems(Array.from({ length: 90 }, (_, index) => String(index + 10)))
  const rows = Array.from({ length: ROW_COUNT }, (_, rowIndex) => {
    const blockStart = random.nextInteger(MIN_LEADING_BLANKS, columnCount - BLOCK_LENGTH)
    const cells = columnNames.map((_, columnIndex) =>
      columnIndex >= blockStart && columnIndex < blockStart + BLOCK_LENGTH ? values.pop()! : '',
    )
    return { label: `S${rowIndex + 1}`, cells }
  })
  const serializeRow = (tag: string, texts: string[]) =>
    `<tr>${texts.map((text) => `<${tag}>${text}</${tag}>`).join('')}</tr>`
  const body = rows.map(({ label, cells }) => serializeRow('td', [label, ...cells])).join('')
  const questions = rows.flatMap(({ label, cells }) =>
    cells.flatMap((answer, columnIndex) =>
      answer
        ? {
            kind: 'wide, sparse',
            question: `What is "${columnNames[columnIndex]}" for Site ${label}?`,
            answers: [answer],
          }
        : [],
    ),
  )
  return {
    html: `<table>${serializeRow('th', ['Site', ...columnNames])}${body}</table>`,
    questions: random.shuffleItems(questions).slice(0, questionCount),
  }
}
