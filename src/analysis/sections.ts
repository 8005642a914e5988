// Finds the earlier rows that a row needs as context when it is read in isolation.
//
//   Operating expenses:     opens a section
//     Research              under it
//   Net income              not under it: the indentation has ended
//
// A wrong label is worse than a missing one, so ambiguous cases close the section.

import type { Grid, GridCell } from '../model/grid'
import { getSlotMap } from '../model/slot-map'
import { getValueText, isBlank } from '../model/value-text'
import { type BodyHeader, findBodyHeaders } from './body-headers'
import { classifyText } from './cell-kind'
import { countLabelColumns, MAX_INDENT } from './row-labels'
import { findStackedParts, type StackedPart } from './stacked-tables'
import { classifyTotalLabel } from './totals'

/** A longer row is a note or data, and costs too many tokens to repeat. */
const MAX_LABEL_ROW_LENGTH = 200

const TRAILING_COLON = /\s*[:：]$/
const NO_ROWS: readonly number[] = []

/** A non-blank body row. */
interface BodyRow {
  y: number
  /** The non-blank cells anchored in the row. */
  cells: GridCell[]
  /** The text of the first non-blank cell, in lower case. */
  label: string
  /** The label's nesting depth, ordered by column and then by indent. `undefined` if the row starts with a value. */
  depth: number | undefined
  /** Whether the row has one non-blank cell, of at most `MAX_LABEL_ROW_LENGTH` characters. */
  hasSingleCell: boolean
  /** Whether the first non-blank cell spans into a value column. */
  spansValues: boolean
  isShort: boolean
}

interface Section {
  row: BodyRow
  depth: number
  /** Whether the section's rows are deeper than its label. The first row that is not closes the section. */
  isIndented: boolean
  /** The heading in the next row, if this section groups other sections. */
  subheading?: BodyRow
}

/**
 * Returns, for each row of `grid`, the indexes of the rows that label it, outermost first: section headings, less
 * indented parent rows, and a header inside the body. Header and footer rows have none. For a header row and the
 * three rows in the comment at the top of this file, the result is `[[], [], [1], []]`.
 */
export function findSectionRows(grid: Grid): (readonly number[])[] {
  return analyzeRows(grid).labelRows
}

/** `bodyHeader` is a header row inside the body. `sectionLabel` is a row whose only cell labels other rows. */
export type RowRole = 'header' | 'bodyHeader' | 'sectionLabel' | 'data' | 'blank'

export interface RowAnalysis {
  roles: RowRole[]
  /** See `findSectionRows`. */
  labelRows: (readonly number[])[]
  /** The tables in the grid, each with its range of rows and the header in force for them. */
  parts: StackedPart[]
}

export function analyzeRows(grid: Grid): RowAnalysis {
  const { slots } = getSlotMap(grid)
  const roles = grid.rows.map((_, y): RowRole => {
    if (y < grid.headerRows) return 'header'
    return slots[y]!.every((cell) => !cell || isBlank(cell.value)) ? 'blank' : 'data'
  })
  const bodyHeaders = findBodyHeaders(grid)
  const headersByRow = new Map<number, BodyHeader>()
  for (const header of bodyHeaders) {
    roles.fill('bodyHeader', header.start, header.end)
    for (let y = header.start; y < header.end; y++) headersByRow.set(y, header)
  }
  // A repeated header marks a page break, across which the open sections continue.
  const bodyRows = collectBodyRows(grid).filter(({ y }) => headersByRow.get(y)?.kind !== 'repeat')
  const headingFlags = bodyRows.map((row, index) => isHeading(row, bodyRows[index + 1]))
  const labelRows = new Array<readonly number[]>(grid.rows.length).fill(NO_ROWS)
  const openSections: Section[] = []
  let headerRows: number[] = []
  let stackedRowCount = 0

  const getActiveLabelRows = (previous: readonly number[]) => {
    const rows = [...headerRows, ...openSections.map((section) => section.row.y)]
    return rows.length === previous.length && rows.at(-1) === previous.at(-1) ? previous : rows
  }
  const closeSectionsWhile = (shouldClose: (section: Section) => boolean) => {
    while (openSections.length > 0 && shouldClose(openSections.at(-1)!)) openSections.pop()
  }

  let current = NO_ROWS
  bodyRows.forEach((row, index) => {
    const next = bodyRows[index + 1]
    const header = headersByRow.get(row.y)
    if (header?.start === row.y) {
      headerRows = header.kind === 'stacked' ? [] : headerRows.slice(0, stackedRowCount)
      openSections.length = 0
    }
    const openCountBefore = openSections.length
    let newSection: Section | undefined
    if (header) {
      // A header inside the body replaces all open sections.
    } else if (headingFlags[index]) {
      const section = createHeadingSection(row, next!, headingFlags[index + 1]!)
      closeSectionsWhile((earlier) => isClosedBy(earlier, section))
      newSection = section
    } else if (row.depth !== undefined) {
      const { depth } = row
      closeSectionsWhile((section) => (section.isIndented ? depth <= section.depth : depth < section.depth))
      if (isParentRow(row, next)) newSection = { row, depth, isIndented: true }
    }
    labelRows[row.y] = current = getActiveLabelRows(current)
    if (!header && row.hasSingleCell && (newSection || row.spansValues)) roles[row.y] = 'sectionLabel'

    if (header) {
      headerRows.push(row.y)
      if (header.kind === 'stacked') stackedRowCount = headerRows.length
    } else if (newSection) openSections.push(newSection)
    else if (isSumRow(row))
      closeSectionAtTotal(
        openSections,
        row,
        openSections.length < openCountBefore ? undefined : bodyRows[index - 1],
      )
    current = getActiveLabelRows(current)
    labelRows.fill(current, row.y + 1, next?.y ?? row.y + 1)
  })
  return { roles, labelRows, parts: findStackedParts(grid, bodyHeaders) }
}

function collectBodyRows(grid: Grid): BodyRow[] {
  const { slots } = getSlotMap(grid)
  const labelColumnCount = Math.max(1, countLabelColumns(grid))
  const textCache = new Map<GridCell, string>()
  // Cache the text of merged cells, which are visited once per covered slot and may be long.
  const getCellText = (cell: GridCell | undefined): string => {
    if (!cell) return ''
    let text = textCache.get(cell)
    if (text === undefined) text = isBlank(cell.value) ? '' : getValueText(cell.value)
    if (cell.rowspan > 1 || cell.colspan > 1) textCache.set(cell, text)
    return text
  }

  const bodyRows: BodyRow[] = []
  for (let y = grid.headerRows; y < grid.rows.length - grid.footerRows; y++) {
    const cells = grid.rows[y]!.filter((cell) => getCellText(cell) !== '')
    if (cells.length === 0) continue
    const rowSlots = slots[y]!
    const columnIndex = rowSlots.findIndex((cell) => getCellText(cell) !== '')
    const first = rowSlots[columnIndex]!
    const visibleCells = new Set(rowSlots.filter((cell) => getCellText(cell) !== ''))
    let length = 0
    for (const cell of visibleCells) length += getCellText(cell).length
    const isShort = length <= MAX_LABEL_ROW_LENGTH
    bodyRows.push({
      y,
      cells,
      label: getCellText(first).slice(0, MAX_LABEL_ROW_LENGTH).toLowerCase(),
      depth: columnIndex < labelColumnCount ? columnIndex * (MAX_INDENT + 1) + first.indent : undefined,
      hasSingleCell: isShort && visibleCells.size === 1 && first.rowspan === 1,
      spansValues: rowSlots[Math.max(columnIndex + 1, labelColumnCount)] === first,
      isShort,
    })
  }
  return bodyRows
}

function isSumRow({ label }: BodyRow): boolean {
  const kind = classifyTotalLabel(label)
  return kind === 'total' || kind === 'qualifiedTotal'
}

function isDeeper(row: BodyRow | undefined, reference: BodyRow): boolean {
  return row?.depth !== undefined && reference.depth !== undefined && row.depth > reference.depth
}

/** A label without values is a heading, unless it resembles a record with missing values. */
function isHeading(row: BodyRow, next: BodyRow | undefined): boolean {
  if (!row.hasSingleCell || !next) return false
  if (row.spansValues || isDeeper(next, row)) return true
  if (row.depth === undefined) return false
  if (TRAILING_COLON.test(row.label))
    return next.hasSingleCell
      ? next.spansValues || TRAILING_COLON.test(next.label)
      : !TRAILING_COLON.test(next.label)
  return (
    /\p{L}/u.test(row.label) &&
    (next.cells.length > 2 || (next.hasSingleCell && TRAILING_COLON.test(next.label)))
  )
}

/** Totals are excluded, because filings indent a total further than the rows that it sums. */
function isParentRow(row: BodyRow, next: BodyRow | undefined): boolean {
  if (!row.isShort || !isDeeper(next, row) || isSumRow(row) || isSumRow(next!)) return false
  // Below a rank or a date, a blank first cell marks a tie or a missing value, and not a member of a group.
  const isIndented = next!.cells[0]!.x === row.cells[0]!.x
  return isIndented || row.hasSingleCell || classifyText(row.label) === 'text'
}

function createHeadingSection(row: BodyRow, next: BodyRow, nextIsHeading: boolean): Section {
  // A centred heading is deeper than its rows, or is anchored in a value column.
  const depth = Math.min(row.depth ?? 0, next.depth ?? Number.POSITIVE_INFINITY)
  const isIndented = isDeeper(next, row)
  return { row, depth, isIndented, ...(nextIsHeading && !isIndented && { subheading: next }) }
}

function isClosedBy(earlier: Section, later: Section): boolean {
  if (earlier.depth !== later.depth) return earlier.depth > later.depth
  if (!earlier.subheading || later.subheading) return true
  const hasSameLayout = (row: BodyRow) =>
    row.spansValues === later.row.spansValues && row.cells[0]!.x === later.row.cells[0]!.x
  return !hasSameLayout(earlier.subheading)
}

/**
 * Closes the section that `total` names, or else the section whose rows precede it. `previous` is the row above,
 * or `undefined` if the indentation of `total` has already closed that row's section.
 */
function closeSectionAtTotal(openSections: Section[], total: BodyRow, previous: BodyRow | undefined): void {
  const namedIndex = openSections.findLastIndex(
    ({ row }) => total.label === `total ${row.label.replace(TRAILING_COLON, '')}`,
  )
  const innermost = openSections.at(-1)
  if (namedIndex >= 0 && openSections[namedIndex]!.row !== previous) openSections.length = namedIndex
  else if (innermost && previous && previous !== innermost.row) {
    if (!innermost.isIndented || isDeeper(total, previous)) openSections.pop()
  }
}
