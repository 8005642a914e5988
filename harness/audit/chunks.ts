// Validates chunks against their source table independently of the splitting code: this file computes its own
// slot map from the JSON format and calls the tokenizer directly. Tests and the benchmark share it.

import { isDeepStrictEqual } from 'node:util'
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'
import { findStackedParts } from '../../src/analysis/stacked-tables'
import { resolveGrid } from '../../src/formats/index'
import { type Cell, parse, type Table, type Value } from '../../src/index'
import type { ChunkPosition, TableChunk } from '../../src/tokens/index'
import { DEFAULT_LIMITS } from '../../src/util/limits'

export const countReferenceTokens = (text: string): number =>
  countTokens(text, { disallowedSpecial: new Set() })

interface SlotCell {
  value: Value
  /** Whether the cell shares a slot with another cell. */
  overlaps: boolean
}

/** Returns the cell that covers each slot, omitting the columns in which no cell is anchored. */
function buildSlotMap({ headers, body, footer = [] }: Table): (SlotCell | undefined)[][] {
  const rows: Cell[][] = [...headers, ...body, ...footer]
  const slots = rows.map((): SlotCell[] => [])
  const anchorColumns = new Set<number>()
  rows.forEach((row, y) => {
    let x = 0
    for (const cell of row) {
      const { value, rowspan = 1, colspan = 1 } = typeof cell === 'string' ? { value: cell } : cell
      const slotCell = { value, overlaps: false }
      while (slots[y]![x]) x++
      anchorColumns.add(x)
      for (const slotRow of slots.slice(y, y + rowspan)) {
        for (let column = x; column < x + colspan; column++) {
          if (slotRow[column]) slotRow[column]!.overlaps = slotCell.overlaps = true
          else slotRow[column] = slotCell
        }
      }
      x += colspan
    }
  })
  const columns = [...anchorColumns].sort((a, b) => a - b)
  return slots.map((slotRow) => columns.map((x) => slotRow[x]))
}

type ContentUnit = { marks: string; content: string | Table }

/** Lists each character or nested table with its enclosing marks, so that a split mark compares equal. */
function toContentUnits(value: Value, marks = ''): ContentUnit[] {
  if (typeof value === 'string') return value.split('').map((content) => ({ marks, content }))
  return value.flatMap((part): ContentUnit[] => {
    if (typeof part === 'string') return toContentUnits(part, marks)
    if ('table' in part) return [{ marks, content: part.table }]
    const { href = '', ...mark } = part as { href?: string }
    const [kind, inner] = Object.entries(mark)[0]!
    return toContentUnits(inner as Value, `${marks}<${kind} ${href}>`)
  })
}

const isEqualValue = (a: Value, b: Value): boolean =>
  a === b || isDeepStrictEqual(toContentUnits(a), toContentUnits(b))

function isTruncationOf(truncated: Value, fullValue: Value): boolean {
  const retainedUnits = toContentUnits(truncated)
  return (
    retainedUnits.pop()?.content === '…' &&
    isDeepStrictEqual(retainedUnits, toContentUnits(fullValue).slice(0, retainedUnits.length))
  )
}

type PositionedTable = ChunkPosition & { table: Table }
type Fragment = { value: Value; position: ChunkPosition }

/**
 * Returns the faults of `chunks`: none if each is within `maxTokens` and every cell of `table` is under its
 * header.
 */
export function auditTableChunks(
  table: Table,
  chunks: TableChunk[],
  maxTokens: number,
  countTextTokens = countReferenceTokens,
): string[] {
  const faults = chunks.flatMap(({ text, tokens, table }, index) => [
    ...(countTextTokens(text) === tokens && tokens <= maxTokens
      ? []
      : [`chunk ${index} has ${countTextTokens(text)} tokens`]),
    ...(isDeepStrictEqual(parse(text), table) ? [] : [`chunk ${index} does not parse to its table`]),
  ])
  return [...faults, ...auditCells(table, chunks.map(stripFootnotes).map(stripContext))]
}

function stripFootnotes(chunk: TableChunk): TableChunk {
  const { footnotes, table } = chunk
  if (footnotes === undefined) return chunk
  const parts = [table.caption ?? ''].flat()
  const [last, notes] = [parts.pop(), footnotes.join('\n')]
  if (typeof last !== 'string' || !last.endsWith(notes))
    throw new Error('The caption of a chunk does not end with its `footnotes`.')
  const rest = last.slice(0, -notes.length).replace(/\n$/, '')
  return { ...chunk, table: { ...table, caption: parts.length > 0 ? [...parts, rest] : rest } }
}

function stripContext(chunk: TableChunk): TableChunk {
  const { context, table } = chunk
  if (context === undefined) return chunk
  const [first, ...rest] = [table.caption ?? ''].flat()
  if (typeof first !== 'string' || !first.startsWith(context))
    throw new Error('The caption of a chunk does not start with its `context`.')
  const caption = [first.slice(context.length + 1), ...rest]
  return { ...chunk, table: { ...table, caption: rest.length > 0 ? caption : (caption[0] as string) } }
}

function auditCells(table: Table, chunks: PositionedTable[]): string[] {
  const faults: string[] = []
  const slots = buildSlotMap(table)
  // The only input from the library's analysis: which rows are a second header.
  const parts = findStackedParts(resolveGrid(table, DEFAULT_LIMITS))
  const getPart = (y: number) => parts.findLast(({ start }) => start <= y)!
  const getHeaderRows = (y: number) => (table.headers.length < slots.length ? getPart(y).headerRows : [])
  const caption: SlotCell = { value: table.caption ?? '', overlaps: false }
  /** Maps each cell that occurs in a chunk to the header cells above it in those chunks. */
  const headersByCell = new Map<SlotCell, Set<SlotCell | undefined>>()
  const splitCells: { slotCell: SlotCell; fragments: Fragment[] }[] = []
  const recordCell = (slotCell: SlotCell, header: (SlotCell | undefined)[] = []) =>
    headersByCell.set(slotCell, new Set([...(headersByCell.get(slotCell) ?? []), ...header]))
  const recordFragment = (slotCell: SlotCell, value: Value, position: ChunkPosition) => {
    if (position.part!.index === 0) splitCells.push({ slotCell, fragments: [] })
    const lastSplitCell = splitCells.at(-1)
    if (lastSplitCell?.slotCell === slotCell && lastSplitCell.fragments.length === position.part!.index)
      lastSplitCell.fragments.push({ value, position })
    else faults.push('the fragments of a cell are out of order')
  }

  for (const [index, chunk] of chunks.entries()) {
    const { part, columns, shortened } = chunk
    const rows = [...chunk.repeatedRows, ...chunk.rows]
    const chunkSlots = buildSlotMap(chunk.table)
    const chunkCaption = chunk.table.caption ?? ''
    if (part && part.row === undefined) {
      recordFragment(caption, chunkCaption, chunk)
      recordCell(caption)
      continue
    }
    if (isEqualValue(chunkCaption, caption.value)) recordCell(caption)
    else if (!shortened || (chunkCaption !== '' && !isTruncationOf(chunkCaption, caption.value))) {
      faults.push(`chunk ${index} lacks the caption`)
    }
    const headerRows = getHeaderRows(chunk.rows[0] ?? 0)
    const hasHeader = isDeepStrictEqual(rows.slice(0, chunk.table.headers.length), headerRows)
    const isHeader = chunk.rows.every((y) => y < getPart(y).bodyStart)
    if (!hasHeader && !isHeader && !shortened) faults.push(`chunk ${index} lacks the header`)
    if (
      chunkSlots.length !== rows.length ||
      chunkSlots.some((slotRow) => slotRow.length !== columns.length)
    ) {
      faults.push(`chunk ${index} does not match the size of its rows and columns fields`)
      continue
    }

    const splitCell = part && slots[part.row!]![part.column!]
    if (splitCell)
      recordFragment(
        splitCell,
        chunkSlots[rows.indexOf(part.row!)]![columns.indexOf(part.column!)]?.value ?? '',
        chunk,
      )
    rows.forEach((y, row) => {
      columns.forEach((x, column) => {
        const [slotCell, value] = [slots[y]![x], chunkSlots[row]![column]?.value ?? '']
        // A chunk without capacity for its header is flagged `shortened`, and is exempt from the header check.
        const header = getHeaderRows(y).flatMap((headerRow) =>
          hasHeader ? [slots[headerRow]![x]] : slots[headerRow]!,
        )
        if (slotCell && (slotCell === splitCell || isEqualValue(value, slotCell.value)))
          recordCell(slotCell, header)
        else if (value === '' && (!slotCell || slotCell.overlaps)) return
        else if (!(shortened && slotCell && isTruncationOf(value, slotCell.value))) {
          faults.push(`chunk ${index} has a wrong cell for row ${y}, column ${x}`)
        }
      })
    })
  }

  if (!headersByCell.has(caption)) faults.push('the caption is in no chunk')
  slots.forEach((slotRow, y) => {
    slotRow.forEach((slotCell, x) => {
      if (!slotCell || slotCell.value === '') return
      const headerRows = getHeaderRows(y)
      const inHeader = slots[headerRows.at(-1) ?? 0]![x] === slotCell || headerRows.includes(y)
      const header = inHeader || slotCell.overlaps ? [] : headerRows.map((headerRow) => slots[headerRow]![x])
      if (
        !headersByCell.has(slotCell) ||
        header.some((cell) => cell && !headersByCell.get(slotCell)!.has(cell))
      ) {
        faults.push(`the cell at row ${y}, column ${x} is in no chunk under its header`)
      }
    })
  })
  return [
    ...faults,
    ...splitCells.flatMap(({ slotCell, fragments }) => auditFragments(slotCell.value, fragments)),
  ]
}

function auditFragments(fullValue: Value, fragments: Fragment[]): string[] {
  const tables = toContentUnits(fullValue).flatMap(({ content }) =>
    typeof content === 'string' ? [] : [content],
  )
  const nested = new Map<number, PositionedTable[]>()
  const joined = fragments.flatMap(({ value, position }) => {
    const inner = position.part!.nested
    if (!inner) return toContentUnits(value)
    const [{ marks, content }] = toContentUnits(value) as [ContentUnit]
    const previousChunks = nested.get(inner.table) ?? []
    nested.set(inner.table, [...previousChunks, { ...inner, table: content as Table }])
    return previousChunks.length > 0 ? [] : [{ marks, content: tables[inner.table]! }]
  })
  return [
    ...(isDeepStrictEqual(joined, toContentUnits(fullValue))
      ? []
      : ['the fragments of a cell do not concatenate to its value']),
    ...[...nested].flatMap(([index, chunks]) =>
      auditCells(tables[index]!, chunks).map((fault) => `nested: ${fault}`),
    ),
  ]
}
