// Splits the lines of a pipe table into cells. https://github.github.com/gfm/#tables-extension-

import { CharCode, isSpace } from '../../util/character-codes'
import { findLineEnd } from '../../util/lines'

export interface SourceRange {
  start: number
  end: number
}

/** A line of a pipe table, without its container markers. The range of a cell excludes its padding. */
export interface PipeRow extends SourceRange {
  cells: SourceRange[]
}

/** A line that may be a delimiter row, after any block quote markers. */
export const DELIMITER_LINE = /[ \t>]*(?:[|:][ \t]*[-:|]|-[-:|])[-:| \t]*(?![^\r\n])/y
const DELIMITER_CELL = /^:?-+:?$/

/** Returns the lines of the pipe table from `start` to `end`. Block quote markers in `text` must be blanked. */
export function listTableLines(text: string, { start, end }: SourceRange): SourceRange[] {
  const lines: SourceRange[] = []
  for (let offset = start; offset < end;) {
    while (text[offset] === ' ' || text[offset] === '\t') offset++
    const lineFeed = findLineEnd(text, offset)
    lines.push({ start: offset, end: text[lineFeed - 1] === '\r' ? lineFeed - 1 : lineFeed })
    offset = lineFeed + 1
  }
  return lines
}

export function splitPipeRow(text: string, start: number, end: number): PipeRow {
  // Searching a slice keeps a row with no pipe from scanning the rest of `text`.
  const line = text.slice(start, end)
  const cells: SourceRange[] = []
  let cellStart = line[0] === '|' ? 1 : 0
  for (let pipe = line.indexOf('|', cellStart); pipe >= 0; pipe = line.indexOf('|', pipe + 1)) {
    if (line[pipe - 1] === '\\') continue
    cells.push(trimRange(text, start + cellStart, start + pipe))
    cellStart = pipe + 1
  }
  const lastCell = trimRange(text, start + cellStart, end)
  if (lastCell.start < lastCell.end) cells.push(lastCell)
  return { start, end, cells }
}

/** Whether the lines `header` and `delimiter`, both without indentation, start a pipe table. */
export function isPipeTableStart(header: string, delimiter: string): boolean {
  if (!header.includes('|') || /^-[ \t]/.test(delimiter)) return false
  const { cells } = splitPipeRow(delimiter, 0, delimiter.length)
  return (
    cells.length > 0 &&
    cells.every(({ start, end }) => DELIMITER_CELL.test(delimiter.slice(start, end))) &&
    cells.length === splitPipeRow(header, 0, header.length).cells.length
  )
}

/** The empty range of a blank cell lies after its first space, so that inserted text is padded. */
function trimRange(text: string, from: number, to: number): SourceRange {
  let start = from
  let end = to
  while (start < end && isSpace(text.charCodeAt(start))) start++
  if (start === end) {
    const offset = from < to && text.charCodeAt(from) === CharCode.Space ? from + 1 : from
    return { start: offset, end: offset }
  }
  while (isSpace(text.charCodeAt(end - 1))) end--
  return { start, end }
}
