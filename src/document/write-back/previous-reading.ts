// Text that release 0.1 wrote has no version marker, and shows some cells differently: it ignored style sheets, icons,
// colors, symbol fonts and Markdown in cells. Such a cell must not be taken for an edit. The earlier reading is
// reproduced by removing from the markup what that release did not read.

import { listValues } from '../../formats/html/patch/inspector'
import type { ContentKey } from '../../formats/html/patch/table-source'
import { readAttributes, setAttribute } from '../../formats/html/patch/tags'
import { DEFAULT_KINDS, getSignature, keepMarks, tokenizeValue } from '../../formats/html/patch/tokens'
import { TableReader } from '../../formats/html/reader/table-reader'
import type { Grid, GridCell } from '../../model/grid'
import { getSlotMap } from '../../model/slot-map'
import type { Value } from '../../model/value'
import { getValueText } from '../../model/value-text'
import { tidyGrid } from '../../transform/tidy/index'
import { getCellKey } from '../../transform/write-back/comparison'
import { createPatchError, type TableName } from '../../transform/write-back/errors'
import { hasSameCells, selectView } from '../../transform/write-back/select-view'
import { getTidiedGrid } from '../../transform/write-back/view'
import type { OriginalDocument } from './original'

const START_TAG = /<[a-z](?:[^<>"']|"[^"<]*"|'[^'<]*')*>/gi
const UNREAD_ATTRIBUTES = ['class', 'title', 'aria-label', 'role', 'bgcolor', 'face', 'width', 'height']
const READ_DECLARATION =
  /^\s*(?:display|visibility|vertical-align|text-decoration(?:-line)?|white-space|font-weight|text-align|position|top|bottom|list-style(?:-type)?|flex-(?:direction|flow))\s*:(?!\s*(?:absolute|fixed))/i

/** Text without a match is its own reading key. */
const IRREGULAR_TEXT = /[^ -~]|^ | $| {2}/
const SIGN = /[%\p{Sc}]/u

function removeUnreadMarkup(tag: string): string {
  if (!tag.includes('=') && !/^<img/i.test(tag)) return tag
  const attributes = readAttributes(tag)
  let result = tag
  for (const name of UNREAD_ATTRIBUTES) if (attributes.has(name)) result = setAttribute(result, name, false)
  const declarations = attributes.get('style')?.split(';')
  if (declarations)
    result = setAttribute(
      result,
      'style',
      declarations.filter((text) => READ_DECLARATION.test(text)).join(';'),
    )
  return /^<img/i.test(tag) && !attributes.has('alt') ? setAttribute(result, 'alt', '') : result
}

/** Ignores the soft hyphens, zero-width spaces and list indentation on which the releases differ. */
function getReadingKey(value: Value): string {
  if (typeof value === 'string' && !IRREGULAR_TEXT.test(value)) return value
  const text =
    typeof value === 'string'
      ? value
      : getSignature(tokenizeValue(value).map((token) => keepMarks(token, DEFAULT_KINDS)))
  return text
    .replace(/[\u00ad\u200b\u2060\ufeff]/g, '')
    .replace(/[^\P{Cc}\0\s]/gu, '\ufffd')
    .replace(/\s*\n\s*/g, '\n')
    .replace(/ +/g, ' ')
    .trim()
}

/**
 * Returns a test for the earlier reading of a cell, unless `edited` shows the current reading. Throws if `edited` has
 * the shape of the earlier reading and not of the current one.
 */
export function detectPreviousReading(
  original: OriginalDocument,
  index: number,
  edited: Grid,
  name: TableName,
): ((key: ContentKey, value: Value) => boolean) | undefined {
  const { start, end, kind = 'html' } = original.tables[index]!
  if (kind !== 'html') return undefined
  const { grid, markup } = original.getSource(index)
  const text = original.text.slice(start, end)
  const tags = new Map<string, string>()
  // The source of a table in a block quote has a marker on each line.
  const html = (text === markup ? text : text.replace(/^[ \t]*>[ \t>]*/gm, ''))
    .replace(START_TAG, (tag) => tags.getOrInsertComputed(tag, removeUnreadMarkup))
    .replace(/<script[^<>]*math\/tex[^<>]*>/gi, '<script>')
  const previous = new TableReader(html, { ...original.settings, styles: undefined }).readTables()[0]?.grid
  if (!previous) return undefined
  const tidied = getTidiedGrid(grid)
  const previousKeys = new Map<ContentKey, string>()
  const { showsCurrentReading, hasPreviousCells } = hasSameReading(grid, previous)
    ? { showsCurrentReading: false, hasPreviousCells: false }
    : compareReadings(grid, previous, edited, previousKeys)
  if (!showsCurrentReading && (hasPreviousCells || hasMovedSigns(edited, tidied, grid))) {
    const description =
      'it has the cells that release 0.1 showed, which ignored icons, colors and style sheets and joined more signs. Shrink the original again and repeat the edit, or use applyEdits.'
    throw createPatchError('SHAPE_CHANGED', name, {}, description)
  }
  return (key, value) => {
    const [readingKey, currentValue] = [getReadingKey(value), ('rows' in key ? key.caption : key.value) ?? '']
    if (readingKey !== getReadingKey(currentValue))
      return !showsCurrentReading && readingKey === previousKeys.get(key)
    // The values differ only in what the key ignores. A line break that is added or removed is an edit.
    const countBreaks = (other: Value): number =>
      tokenizeValue(other)
        .map((token) => token.text)
        .join('')
        .split('\n').length
    return (
      tokenizeValue(value).every(({ marks }) => marks.every((mark) => DEFAULT_KINDS.has(mark.kind))) &&
      countBreaks(value) === countBreaks(currentValue)
    )
  }
}

/** Most tables read the same in both releases. Only plain text is compared, so the result may be a false negative. */
function hasSameReading(grid: Grid, previous: Grid): boolean {
  const isSameCell = (cell: GridCell, other: GridCell): boolean =>
    cell.value === other.value &&
    cell.colspan === other.colspan &&
    cell.rowspan === other.rowspan &&
    cell.indent === other.indent
  return (
    grid.caption === previous.caption &&
    grid.headerRows === previous.headerRows &&
    hasSameCells(grid, previous) &&
    grid.rows.every((row, y) => row.every((cell, x) => isSameCell(cell, previous.rows[y]![x]!)))
  )
}

/** Adds the earlier reading of each cell to `previousKeys`, and returns which reading `edited` has evidence of. */
function compareReadings(
  grid: Grid,
  previous: Grid,
  edited: Grid,
  previousKeys: Map<ContentKey, string>,
): { showsCurrentReading: boolean; hasPreviousCells: boolean } {
  const [tidied, previousTidied] = [getTidiedGrid(grid), tidyGrid(previous)]
  const keySets = new Map<Grid, Set<string>>()
  const listKeys = (...grids: Grid[]): Set<string> =>
    grids
      .map((other) => keySets.getOrInsertComputed(other, () => new Set(listValues(other).map(getReadingKey))))
      .reduce((union, keys) => union.union(keys))
  const currentOnlyKeys = listKeys(tidied).difference(listKeys(previous, previousTidied))
  currentOnlyKeys.delete('')
  const showsCurrentReading = !currentOnlyKeys.isDisjointFrom(listKeys(edited))

  const measureDistance = (...grids: Grid[]): number =>
    Math.min(
      ...grids.map(
        (other) =>
          Math.abs(other.rows.length - edited.rows.length) +
          (other.rows.flat().length === edited.rows.flat().length ? 0 : 0.5) +
          Math.abs(getSlotMap(other).columns.length - getSlotMap(edited).columns.length),
      ),
    )
  const isParallel = collectKeys(grid, previous, previousKeys)
  const hasPreviousShape = measureDistance(previous, previousTidied) < measureDistance(grid, tidied)
  const showsPreviousText = !listKeys(previousTidied)
    .difference(listKeys(grid, tidied))
    .difference(new Set(['']))
    .isDisjointFrom(listKeys(edited))
  return { showsCurrentReading, hasPreviousCells: hasPreviousShape || (!isParallel && showsPreviousText) }
}

/** Whether a row of `edited` has the text of a row of the original, with a currency or percent sign in another cell. */
function hasMovedSigns(edited: Grid, tidied: Grid, grid: Grid): boolean {
  if (!edited.rows.some((row) => row.some(({ value }) => SIGN.test(getValueText(value))))) return false
  const listRows = ({ rows }: Grid): string[] =>
    rows.map((row) => row.map(getCellKey).filter(Boolean).join('\0'))
  const joinCells = (row: string): string => row.replaceAll('\0', '')
  const removeSigns = (row: string): string =>
    row
      .replace(/[%\p{Sc}]/gu, '')
      .split('\0')
      .filter(Boolean)
      .join('\0')
  const [editedRows, tidiedRows] = [listRows(edited), listRows(tidied)]
  const knownRows = new Set([...tidiedRows, ...listRows(grid)])
  const rowsByText = new Map(tidiedRows.map((row) => [joinCells(row), row]))
  // An edit that merges a column of units on purpose also removes its header.
  const countHeaderCells = (rows: string[]): number =>
    rows.slice(0, tidied.headerRows).join('\0').split('\0').length
  return (
    countHeaderCells(editedRows) === countHeaderCells(tidiedRows) &&
    editedRows.some(
      (row) =>
        !knownRows.has(row) && removeSigns(rowsByText.get(joinCells(row)) ?? '\n') === removeSigns(row),
    ) &&
    // Which signs `tidy` joins also depends on the header row count, which an option can set.
    !new Set(editedRows).isSubsetOf(new Set(listRows(selectView(grid, edited, true).grid)))
  )
}

/** Adds the earlier reading of each cell of `grid` to `keys`. Returns false if the two grids have different cells. */
function collectKeys(grid: Grid, previous: Grid, keys: Map<ContentKey, string>): boolean {
  if (
    grid.rows.length !== previous.rows.length ||
    grid.rows.some((row, y) => row.length !== previous.rows[y]!.length)
  )
    return false
  keys.set(grid, getReadingKey(previous.caption ?? ''))
  const listTables = (value: Value): Grid[] =>
    typeof value === 'string' ? [] : tokenizeValue(value).flatMap(({ table }) => table ?? [])
  const previousCells = previous.rows.flat()
  return grid.rows.flat().every((cell, index) => {
    const { value } = previousCells[index]!
    keys.set(cell, getReadingKey(value))
    const previousTables = listTables(value)
    return listTables(cell.value).every(
      (table, position) => previousTables[position] && collectKeys(table, previousTables[position], keys),
    )
  })
}
