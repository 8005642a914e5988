// Converts the edited HTML of a pipe table back to a pipe table. An unchanged row keeps its line, and a changed
// cell keeps the padding around it.

import { TablefoldError } from '../../util/error'
import { applyTextEdits, type TextEdit } from '../../util/text-edits'
import { InlineSerializer } from './inline-serializer'
import type { MarkdownSource } from './markdown-source'
import type { PipeRow } from './pipe-row'
import type { PipeTable } from './pipe-table'

/** Text that starts no other block, so it needs no pipe before it. */
const SAFE_LINE_START = /^(?!\d+[.)](?!\d))[^\s<>`~*_+#-]/
const TABLE_PART = /<(\/?)(table|caption|t[rdh])(\s[^<>]*)?>/gi

/** Returns the lines of `table` after it was edited to the HTML table `html`. */
export function patchPipeTable(
  { text, getReferences }: MarkdownSource,
  table: PipeTable,
  html: string,
): string[] {
  const { rows, cells, hasHeader } = table
  const [header, delimiter] = rows as [PipeRow, PipeRow]
  const getSource = ({ start, end }: { start: number; end: number }): string => text.slice(start, end)
  const sourceRows = rows.slice(2)
  if (hasHeader) sourceRows.unshift(header)
  const editedRows = splitHtmlRows(html)
  const getWidth = (htmlRows: string[][]): number =>
    htmlRows.reduce((width, row) => Math.max(width, row.length), 1)
  const width = getWidth(editedRows)
  const hasSameWidth = width === getWidth(cells)

  const serializer = new InlineSerializer({ getReferences, isPipeCell: true })
  const unchangedLines = new Map<string, string>()
  sourceRows.forEach((row, y) => {
    for (const cell of row.cells) serializer.addOriginal(getSource(cell))
    if (hasSameWidth && row !== header) unchangedLines.getOrInsert(cells[y]!.join('\n'), getSource(row))
  })

  /** Returns undefined if a changed cell is not in the line, or lacks the pipe that would delimit it. */
  const patchLine = (row: PipeRow, before: string[], after: string[]): string | undefined => {
    const edits: TextEdit[] = []
    for (const [x, cellHtml] of after.entries()) {
      if (cellHtml === before[x]) continue
      const cell = row.cells[x]
      const markdown = serializer.serialize(cellHtml)
      if (!cell || (cell.end === row.end && markdown === '')) return undefined
      const prefix = cell.start === row.start && !SAFE_LINE_START.test(markdown) ? '| ' : ''
      const suffix = markdown.endsWith('\\') && text[cell.end] === '|' ? ' ' : ''
      edits.push({ from: cell.start, to: cell.end, text: prefix + markdown + suffix })
    }
    return applyTextEdits(getSource(row), edits, row.start)
  }

  let hasNewHeader = false
  const lines = editedRows.map((row, y) => {
    const isHeader = hasHeader && y === 0
    const original = cells[y]
    const isInPlace =
      hasSameWidth && row.length === original?.length && (isHeader || editedRows.length === cells.length)
    const isMoved = !isHeader && row.join('\n') !== original?.join('\n')
    let line = isMoved || !isInPlace ? (isHeader ? undefined : unchangedLines.get(row.join('\n'))) : undefined
    if (isInPlace) line ??= patchLine(sourceRows[y]!, original, row)
    if (isHeader && line === undefined) hasNewHeader = true
    const cellCount = isHeader ? width : row.length
    return line ?? formatRow(Array.from({ length: cellCount }, (_, x) => serializer.serialize(row[x] ?? '')))
  })

  if (!hasHeader || lines.length === 0)
    lines.unshift(hasSameWidth ? getSource(header) : formatRow(Array(width).fill('')))
  if (hasSameWidth && !(hasNewHeader && width !== delimiter.cells.length))
    return lines.toSpliced(1, 0, getSource(delimiter))
  // A column keeps its alignment if it keeps its name.
  const alignments = new Map(
    hasHeader ? delimiter.cells.map((cell, x) => [cells[0]![x], getSource(cell)]) : [],
  )
  return lines.toSpliced(
    1,
    0,
    formatRow(Array.from({ length: width }, (_, x) => alignments.get(editedRows[0]?.[x]) ?? '---')),
  )
}

function formatRow(cells: string[]): string {
  return `| ${cells.join(' | ')} |`
}

/** Returns the HTML of each cell of the table `html`. Throws if the table has what a pipe table cannot. */
function splitHtmlRows(html: string): string[][] {
  const rows: string[][] = []
  let cellStart = 0
  for (const { 0: tag, 1: slash, 2: name, 3: attributes = '', index } of html.matchAll(TABLE_PART)) {
    const feature =
      name === 'caption'
        ? 'a caption'
        : /span=/.test(attributes)
          ? 'merged cells'
          : name === 'table' && !slash && index > 0 && 'a nested table'
    if (feature) {
      const message = `The original is a pipe table, which cannot have ${feature}. Remove that from the edited table, or omit the option "original".`
      throw new TablefoldError('SHAPE_CHANGED', message, { option: 'original' })
    }
    if (name === 'tr' && !slash) rows.push([])
    else if (!slash) cellStart = index + tag.length
    else if (name === 'td' || name === 'th') rows.at(-1)!.push(html.slice(cellStart, index))
  }
  return rows
}
