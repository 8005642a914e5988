// Recognizes the row below a header that only numbers the columns. Read as data, its `(2)` would subtract 2 from a sum.

import { readValue } from '../normalize'
import type { TableView } from '../table-view'

const COLUMN_NUMBER =
  /^(?:(?:col(?:umn)?\.? ?)?(\d{1,3})\.?|[([](\d{1,3})[)\]])(?: ?=.*|\s\(.*[-+×x*/].*\))?$/i
/** Statistical yearbooks mark their label columns with letters, and number only the value columns. */
const COLUMN_LETTER = /^[([]?(?:[a-d甲乙丙丁]|栏次)[)\]]?$/i

/** Whether row `y` only numbers the columns, as in `(1)|(2)|(3)=(1)+(2)` or `A|1|2`. */
export function isColumnNumberRow({ rows, cells }: TableView, y: number): boolean {
  const marks = rows[y]!.flatMap((text, x) =>
    text.trim() === '' || (x > 0 && cells[y]![x] === cells[y]![x - 1])
      ? []
      : { x, text: text.replace(/[①-⑳]/g, '($&)').normalize('NFKC').trim() },
  )
  const letterCount = marks.findIndex(({ text }) => !COLUMN_LETTER.test(text))
  const matches = marks.slice(letterCount).map(({ text }) => COLUMN_NUMBER.exec(text))
  const firstNumber = Number(matches[0]?.[1] ?? matches[0]?.[2])
  const isSequence = matches.every((match, index) => Number(match?.[1] ?? match?.[2]) === firstNumber + index)
  if (letterCount < 0 || matches.length < 2 || !isSequence || firstNumber > 1 + marks[letterCount]!.x)
    return false
  // `a|1|2` and `1|2|3` may be data, unless the next row shows that the first column holds something else.
  const nextLabel = rows[y + 1]?.[marks[0]!.x] ?? ''
  const hasTextBelow = readValue(nextLabel).kind === 'text'
  if (letterCount > 0)
    return (
      hasTextBelow &&
      !/^[([]?[a-z甲乙丙丁][)\]]?$/i.test(nextLabel) &&
      (matches.length > 2 || /[甲栏]/.test(marks[0]!.text))
    )
  return hasTextBelow || matches.every((match) => match![2] !== undefined)
}
