// Reads each visible sheet of an .xlsx file as a table, with its merged cells and its numbers as Excel displays them.

import ExcelJS from 'exceljs'
import { format } from 'numfmt'
import { fromRows } from 'tablefold'

function getDisplayedText(cell) {
  if (cell.master !== cell) return null
  const value = cell.type === ExcelJS.ValueType.Formula ? cell.result : cell.value
  if (typeof value === 'number' || value instanceof Date)
    return format(cell.numFmt ?? 'General', value, { ignoreTimezone: true })
  const text = value?.text ?? value
  return text?.richText?.map((run) => run.text).join('') ?? text?.error ?? text
}

/** Returns a `{ name, table }` for each sheet of the workbook at `path`. */
export async function readWorkbook(path) {
  const workbook = await new ExcelJS.Workbook().xlsx.readFile(path)
  const sheets = workbook.worksheets.filter((sheet) => sheet.state === 'visible' && sheet.actualRowCount > 0)
  return sheets.map((sheet) => {
    const rows = sheet
      .getRows(1, sheet.rowCount)
      .map((row) => Array.from({ length: row.cellCount }, (_, x) => getDisplayedText(row.getCell(x + 1))))
    const merges = sheet.model.merges.map((range) => {
      const [first, last] = range.split(':').map((address) => sheet.getCell(address))
      const [rowspan, colspan] = [last.row - first.row + 1, last.col - first.col + 1]
      return { row: first.row - 1, column: first.col - 1, rowspan, colspan }
    })
    return { name: sheet.name, table: fromRows(rows, { merges }) }
  })
}
