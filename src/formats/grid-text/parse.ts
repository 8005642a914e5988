// Parses grid text into a grid. The input may come from a model, so unambiguous deviations are accepted, and all
// others throw an error with the line number.

import { clampRowspans, createGrid, type Grid } from '../../model/grid'
import { TablefoldError } from '../../util/error'
import { createLimitError, type Limits } from '../../util/limits'
import { isHeaderCellByPosition, type TagDefaults } from '../json/from-grid'
import { TABLE_DEPTH } from '../json/to-grid'
import { getRowWidth, type RowContext, RowParser, splitFields } from './parse-rows'
import { parseField } from './parse-value'
import {
  CAPTION_PREFIX,
  FOOTER_RULE_LINE,
  formatTableReference,
  HEADER_RULE_LINE,
  MARKDOWN_RULE_LINE,
  NESTED_TABLE_LINE,
  OTHER_FORMAT_LINE,
  TD_HEADER_RULE,
} from './syntax'

/** The line indexes of one table. `to` is exclusive. */
interface LineRange {
  from: number
  to: number
}

interface TableLayout {
  /** The fields of each row, and the index of its line. */
  rows: string[][]
  rowLineIndexes: number[]
  captionLineIndex?: number
  header?: TagDefaults & { rows: number }
  footerStart?: number
}

/** `firstLine` is the line number of `lines[0]` in error messages. */
export function parseGridText(lines: string[], firstLine: number, limits: Limits): Grid {
  const unreferencedTables = new Map<number, LineRange>()
  const rootRange: LineRange = { from: 0, to: lines.length }
  let cellCount = 0
  let slotCount = 0

  function throwParseError(index: number, cause: string, row?: number, cell?: number): never {
    const line = firstLine + index
    const message = `Cannot read the table at line ${line}${cell ? `, field ${cell}` : ''}: ${cause}.`
    const position = { line, ...(row && { row }), ...(cell && { cell }) }
    throw new TablefoldError('INVALID_TABLE', message, { position })
  }

  /** Classifies the lines of a table as caption, rules and rows. */
  function classifyLines({ from, to }: LineRange): TableLayout {
    const layout: TableLayout = { rows: [], rowLineIndexes: [] }
    const { rows } = layout
    let blankLineIndex: number | undefined
    for (let index = from; index < to; index++) {
      const text = lines[index]!.trim()
      if (text === '') {
        if (rows.length > 0) blankLineIndex ??= index
        continue
      }
      if (OTHER_FORMAT_LINE.test(text))
        throwParseError(
          index,
          'a code fence or JSON follows other text. Pass the table alone, or a whole reply to expand',
        )
      if (blankLineIndex !== undefined)
        throwParseError(
          blankLineIndex,
          'a table has no blank lines. Parse one table at a time, or remove the line',
        )
      const rule = text[0] === '-' ? HEADER_RULE_LINE.exec(text) : null
      if (rule) {
        if (layout.header || layout.footerStart !== undefined)
          throwParseError(index, 'one --- ends the header. For the text, write \\---')
        const thColumns = rule[2] === undefined ? 0 : Number(rule[2] || 1)
        layout.header = { rows: rows.length, headerTh: rule[1] !== TD_HEADER_RULE, thColumns }
      } else if (text[0] === '|' && MARKDOWN_RULE_LINE.test(text)) {
        throwParseError(
          index,
          'this is a Markdown table. Grid text has no outer pipes, and its rule is just ---',
        )
      } else if (text[0] === '=' && FOOTER_RULE_LINE.test(text)) {
        if (layout.footerStart !== undefined)
          throwParseError(index, 'one === starts the footer. For the text, write \\===')
        layout.footerStart = rows.length
      } else if (
        rows.length === 0 &&
        layout.captionLineIndex === undefined &&
        text.startsWith(CAPTION_PREFIX)
      ) {
        layout.captionLineIndex = index
      } else {
        const fields = splitFields(lines[index]!, limits.slots)
        slotCount += fields.length
        if (slotCount > limits.slots) throw createLimitError('slots', limits)
        rows.push(fields)
        layout.rowLineIndexes.push(index)
      }
    }
    return layout
  }

  function parseTable(lineRange: LineRange, depth: number): Grid {
    if (depth > limits.depth) throw createLimitError('depth', limits)
    const {
      rows: fieldRows,
      rowLineIndexes,
      captionLineIndex,
      header,
      footerStart = fieldRows.length,
    } = classifyLines(lineRange)
    let y = -1
    const context: RowContext = {
      limits,
      depth,
      throwParseError: (cause, fieldNumber) =>
        throwParseError(rowLineIndexes[y] ?? captionLineIndex!, cause, y + 1, fieldNumber),
      countCells(count) {
        cellCount += count
        if (cellCount > limits.cells) throw createLimitError('cells', limits)
      },
      parseNestedTable(tableNumber, outerDepth): Grid {
        const nestedRange = unreferencedTables.get(tableNumber)
        if (!nestedRange) {
          const reference = formatTableReference(tableNumber)
          return context.throwParseError(
            `${reference} must be used once and have its rows below, after a line "${reference}:"`,
          )
        }
        unreferencedTables.delete(tableNumber)
        return parseTable(nestedRange, outerDepth + TABLE_DEPTH)
      },
    }
    const captionText =
      captionLineIndex === undefined
        ? ''
        : lines[captionLineIndex]!.trim().slice(CAPTION_PREFIX.length).trim()
    const caption = parseField(captionText, context) || undefined
    const parser = new RowParser(
      context,
      fieldRows.reduce((width, fields) => Math.max(width, getRowWidth(fields)), 0),
    )
    for (y = 0; y < fieldRows.length; y++) {
      if (y === footerStart) parser.endRowGroup()
      parser.parseRow(fieldRows[y]!)
    }

    const { rows, explicitlyTagged } = parser
    clampRowspans(rows, 0, footerStart)
    clampRowspans(rows, footerStart, rows.length)
    const lastColumns = rows.map((row) => row.at(-1)?.x)
    const headerRows = header?.rows ?? 0
    const grid = createGrid({ caption, rows, headerRows, footerRows: rows.length - footerStart, limits })
    for (y = 0; y < rows.length; y++) {
      if (rows[y]!.at(-1)?.x !== lastColumns[y]) {
        context.throwParseError(
          'a cell follows an absent slot, or an explicit span conflicts with the < and ^ markers',
        )
      }
      if (!header || (y >= headerRows && header.thColumns === 0)) continue
      for (const cell of rows[y]!)
        if (!explicitlyTagged.has(cell)) cell.th = isHeaderCellByPosition(cell, headerRows, header)
    }
    return grid
  }

  let lineRange = rootRange
  lines.forEach((line, index) => {
    const tableNumber = line[0] === '[' ? NESTED_TABLE_LINE.exec(line.trimEnd())?.[1] : undefined
    if (tableNumber === undefined) return
    if (unreferencedTables.has(Number(tableNumber)))
      throwParseError(index, `there are two tables with the number ${tableNumber}`)
    lineRange.to = index
    lineRange = { from: index + 1, to: lines.length }
    unreferencedTables.set(Number(tableNumber), lineRange)
  })
  const grid = parseTable(rootRange, TABLE_DEPTH)
  for (const [tableNumber, { from }] of unreferencedTables)
    throwParseError(from - 1, `no cell holds ${formatTableReference(tableNumber)}`)
  return grid
}
