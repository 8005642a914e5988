// Checks the invariants of `tidy` on its JSON input and output. It shares no code with src: it positions the cells
// itself and compares each cell's headers and row neighbours, so it need not know which rows and columns were
// removed.

import type { Cell, Table, Value } from '../../src/formats/json/table'

interface PositionedCell {
  /** The visible characters, with and without signs. */
  text: string
  unsignedText: string
  isInHeader: boolean
  indent: number
  x: number
  y: number
  right: number
  bottom: number
}

interface CellContext {
  cell: PositionedCell
  description: string
  headersAbove: string[]
  rowNeighbours: string[]
  /** Whether the cell is the first of its body row. */
  isLabel: boolean
  headersToLeft: string[]
}

const INVISIBLE = /[\s\u200b-\u200d\u2060\u00ad]/g
const SIGNS = /(?:[A-Z]{1,2})?\p{Sc}|[%‰()（）[\]]/gu

/** Returns a description of each violated invariant, or an empty array if `after` preserves `before`. */
export function findTidyViolations(before: Table, after: Table): string[] {
  const [original, tidied] = [readTable(before), readTable(after)]
  const violations = [
    ...diffMultisets('character', [...original.characters], [...tidied.characters]),
    ...diffMultisets('caption', [original.caption], [tidied.caption]),
    ...findMovedCells(getCellContexts(original.cells), getCellContexts(tidied.cells)),
    ...findMisorderedRows(getRowTexts(original.cells), getRowTexts(tidied.cells)),
  ]
  if (original.nested.length !== tidied.nested.length)
    return [...violations, 'the number of nested tables changed']
  return [
    ...violations,
    ...original.nested.flatMap((table, index) => findTidyViolations(table, tidied.nested[index]!)),
  ]
}

function readTable(table: Table) {
  const nested: Table[] = []
  const getVisibleText = (value: Value): string => {
    if (typeof value === 'string') return value.replace(INVISIBLE, '')
    const parts = value.map((part) => {
      if (typeof part === 'string') return getVisibleText(part)
      if (!('table' in part)) return getVisibleText('a' in part ? part.a : (Object.values(part)[0] as Value))
      if (readTable(part.table).characters === '') return ''
      nested.push(part.table)
      return '▦'
    })
    return parts.join('')
  }

  const caption = getVisibleText(table.caption ?? '')
  const allCells: PositionedCell[] = []
  let spanningCells: PositionedCell[] = []
  ;[...table.headers, ...table.body, ...(table.footer ?? [])].forEach((row: Cell[], y) => {
    spanningCells = spanningCells.filter(({ bottom }) => bottom > y)
    let x = 0
    for (const cell of row) {
      const {
        value,
        colspan = 1,
        rowspan = 1,
        indent = 0,
      } = typeof cell === 'string' ? { value: cell } : cell
      while (spanningCells.some((above) => above.x <= x && x < above.right)) x++
      const text = getVisibleText(value)
      const isInHeader = y < table.headers.length
      const unsignedText = text.replace(SIGNS, '')
      const positionedCell = {
        text,
        unsignedText,
        isInHeader,
        indent,
        x,
        y,
        right: x + colspan,
        bottom: y + rowspan,
      }
      allCells.push(positionedCell)
      if (rowspan > 1) spanningCells.push(positionedCell)
      x += colspan
    }
  })
  const cells = allCells.filter(({ text }) => text !== '')
  // Removing a row can reorder the cells anchored in it, so nested tables are paired by content.
  const getSortKey = (inner: Table) => [...readTable(inner).characters].sort().join('')
  const keyed = nested.map((inner): [string, Table] => [getSortKey(inner), inner])
  keyed.sort(([a], [b]) => (a < b ? -1 : a > b ? 1 : 0))
  const characters = caption + cells.map(({ text }) => text).join('')
  return { caption, cells, characters, nested: keyed.map(([, inner]) => inner) }
}

/** Returns each cell with the header cells that share its columns and the cells that share its rows. */
function getCellContexts(cells: PositionedCell[]): CellContext[] {
  const getCellName = (cell: PositionedCell) => (cell.isInHeader ? cell.text : cell.unsignedText)
  const getSortedNames = (list: PositionedCell[]) => list.map(getCellName).sort()
  const namedCells = cells.filter((cell) => getCellName(cell) !== '')
  const headerCells = namedCells.filter(({ isInHeader }) => isInHeader)
  return namedCells.map((cell) => {
    const rowNeighbours = namedCells.filter(
      (other) => other !== cell && other.y < cell.bottom && cell.y < other.bottom,
    )
    return {
      cell,
      description: `${cell.isInHeader ? 'heading' : 'value'} "${getCellName(cell)}"`,
      headersAbove: getSortedNames(
        headerCells.filter((other) => other !== cell && other.x < cell.right && cell.x < other.right),
      ),
      rowNeighbours: getSortedNames(rowNeighbours),
      isLabel: !cell.isInHeader && rowNeighbours.every((other) => other.x > cell.x),
      headersToLeft: getSortedNames(headerCells.filter((other) => other.right <= cell.x)),
    }
  })
}

function findMovedCells(before: CellContext[], after: CellContext[]): string[] {
  const formatContext = ({ description, headersAbove, rowNeighbours }: CellContext) =>
    `${description} under ${JSON.stringify(headersAbove)} beside ${JSON.stringify(rowNeighbours)}`
  const [beforeKeys, afterKeys] = [before.map(formatContext), after.map(formatContext)]
  const subtractContexts = (list: CellContext[], others: string[]) => {
    const counts = new Map<string, number>()
    for (const other of others) counts.set(other, (counts.get(other) ?? 0) + 1)
    // Among equal cells, leave the most indented labels unmatched, since `tidy` may move only those.
    return list
      .toSorted((a, b) => a.cell.indent - b.cell.indent || +a.isLabel - +b.isLabel || a.cell.x - b.cell.x)
      .filter(
        (context) =>
          counts
            .set(formatContext(context), (counts.get(formatContext(context)) ?? 0) - 1)
            .get(formatContext(context))! < 0,
      )
  }
  const added = subtractContexts(after, beforeKeys)
  const removed = subtractContexts(before, afterKeys).filter((context) => {
    const index = added.findIndex((other) => isIndentConversion(context, other))
    if (index >= 0) added.splice(index, 1)
    return index < 0
  })
  return [
    ...removed.map((context) => `lost cell: ${formatContext(context)}`),
    ...added.map((context) => `gained cell: ${formatContext(context)}`),
  ]
}

/** A label indented by spacer cells gets an `indent` instead, and inherits the headers of those cells. */
function isIndentConversion(original: CellContext, tidied: CellContext): boolean {
  return (
    original.isLabel &&
    tidied.cell.indent > 0 &&
    original.description === tidied.description &&
    JSON.stringify(original.rowNeighbours) === JSON.stringify(tidied.rowNeighbours) &&
    original.headersAbove.every((header) => tidied.headersAbove.includes(header)) &&
    tidied.headersAbove.every(
      (header) => original.headersAbove.includes(header) || original.headersToLeft.includes(header),
    )
  )
}

/** Returns the text of each non-blank row, left to right. Comparing these verifies the positions of signs. */
function getRowTexts(cells: PositionedCell[]): string[] {
  const rows: string[] = []
  for (const { text, y, bottom } of cells.toSorted((a, b) => a.x - b.x)) {
    for (let row = y; row < bottom; row++) rows[row] = (rows[row] ?? '') + text
  }
  return rows.filter(Boolean)
}

function findMisorderedRows(before: string[], after: string[]): string[] {
  let from = 0
  for (const row of after) {
    from = before.indexOf(row, from) + 1
    if (from === 0) return [`the row "${row}" is new or out of order`]
  }
  return []
}

function diffMultisets(description: string, before: string[], after: string[]): string[] {
  const countDeltas = new Map<string, number>()
  for (const item of before) countDeltas.set(item, (countDeltas.get(item) ?? 0) - 1)
  for (const item of after) countDeltas.set(item, (countDeltas.get(item) ?? 0) + 1)
  return [...countDeltas].flatMap(([item, count]) =>
    count === 0 ? [] : [`${count < 0 ? 'lost' : 'gained'} ${description}: ${item}`],
  )
}
