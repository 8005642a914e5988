// Splits grid text and JSON text into spans, each mapped to its cell. The spans concatenate to the input text.

import {
  ABSENT_SLOT,
  CAPTION_PREFIX,
  FOOTER_RULE_LINE,
  HEADER_RULE_LINE,
  SLOT_FIELD,
} from '../src/formats/grid-text/syntax'
import type { Grid, GridCell } from '../src/model/grid'
import { getSlotMap } from '../src/model/slot-map'

export interface TextSpan {
  text: string
  cell?: GridCell
  /** A `<` or `^` that continues the cell, or a position in JSON where the pane breaks the line. */
  kind?: 'merge' | 'member' | 'row'
}

const FIELD = /((?:\\.|[^|\\])*)\|/gs

export function splitGridText(text: string, grid: Grid): TextSpan[] {
  const { columns, slots } = getSlotMap(grid)
  let y = 0

  function splitRow(line: string): TextSpan[] {
    const anchoredCells = grid.rows[y]!.values()
    const rowSlots = slots[y++]!
    let x = 0
    const spans = [...`${line}|`.matchAll(FIELD)].flatMap(([, field = ''], index) => {
      const [, mark, repeatCount = 1] = SLOT_FIELD.exec(field.trim()) ?? []
      const span: TextSpan = { text: field, kind: mark ? 'merge' : undefined }
      if (!mark) span.cell = anchoredCells.next().value
      else if (mark !== ABSENT_SLOT) span.cell = rowSlots[columns.findLastIndex((start) => start <= x)]
      x += Number(repeatCount)
      return index === 0 ? [span] : [{ text: '|' }, span]
    })
    // Empty cells at the end of a line are not written.
    return [...spans, ...Array.from(anchoredCells, (cell) => ({ text: '', cell }))]
  }

  return text.split('\n').flatMap((line, index) => {
    const content = line.trim()
    const isSeparator =
      /^(?:```|$)/.test(content) || HEADER_RULE_LINE.test(content) || FOOTER_RULE_LINE.test(content)
    // Nested tables follow the last row.
    const isRow = y < grid.rows.length && !isSeparator && !line.startsWith(CAPTION_PREFIX)
    return [{ text: index === 0 ? '' : '\n' }, ...(isRow ? splitRow(line) : [{ text: line }])]
  })
}

export function splitJsonText(text: string, grid: Grid): TextSpan[] {
  const cells = grid.rows.flat().values()
  const createListSpans = (
    open: string,
    items: TextSpan[][],
    close: string,
    kind?: TextSpan['kind'],
  ): TextSpan[] => [
    { text: open },
    ...items.flatMap((item, index) => [
      { text: index === 0 ? '' : ',', kind: index > 0 || kind === 'row' ? kind : undefined },
      ...item,
    ]),
    { text: close },
  ]
  const createRowSpans = (values: unknown[]): TextSpan[] =>
    createListSpans(
      '[',
      values.map((value) => [{ text: JSON.stringify(value), cell: cells.next().value }]),
      ']',
    )
  const members = Object.entries(JSON.parse(text)).map(([key, value]) =>
    ['headers', 'body', 'footer'].includes(key)
      ? createListSpans(`"${key}":[`, (value as unknown[][]).map(createRowSpans), ']', 'row')
      : [{ text: `"${key}":${JSON.stringify(value)}` }],
  )
  return createListSpans('{', members, '}', 'member')
}
