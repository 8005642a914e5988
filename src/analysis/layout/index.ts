// Classifies a table as layout or data. Browsers' accessibility code and Readability use the same kinds of evidence:
// roles, header cells, nesting and size. The text decides first here, because email builders put
// `role="presentation"` on invoices and filings have no header cells. In doubt, a table is data.

import type { Grid } from '../../model/grid'
import { getValueText } from '../../model/value-text'
import {
  countFigureRows,
  createProfile,
  hasSignature,
  isFieldCaptionRow,
  isFigure,
  isLineNumbers,
  isListItem,
  isNumberedHeading,
  isProse,
  type TableProfile,
} from './profile'

/** Evidence in a table's markup that its grid does not keep. The content of nested tables is excluded. */
export interface LayoutHints {
  /** The kind of table that the `role` of the table or of a cell declares. */
  declaredKind: 'layout' | 'data' | undefined
  hasNestedTable: boolean
  /** Whether a cell contains `pre` or `code`. */
  hasCode: boolean
  /** Whether a class of the first cell names a line-number gutter. */
  hasGutterClass: boolean
  /** Whether a cell contains any element. */
  hasMarkup: boolean
  hasHeading: boolean
  /** Whether a cell has a heading and also a paragraph or list. */
  hasSection: boolean
  /** The cells that contain a link, an image or a form control. */
  widgetCellCount: number
  /** The maximum number of paragraphs, list items and line breaks in one cell. */
  maxBlockCount: number
}

/** A cell with this many characters and blocks is the main column of a page, unless records surround it. */
const MIN_ARTICLE_LENGTH = 1000
const MIN_ARTICLE_BLOCKS = 4
const MAX_FRAME_RECORDS = 3
const MAX_LABEL_LENGTH = 40
/** A side-by-side diff has a number, a marker and a line on each side. */
const MAX_LISTING_COLUMNS = 6
const MAX_FIELD_ROWS = 8
/** A title, an address or a menu has at most this many rows. */
const MAX_BANNER_ROWS = 5

/** `getHints` scans the markup, so it is called only if the text of `grid` is inconclusive. */
export function isLayoutTable(grid: Grid, getHints: () => LayoutHints): boolean {
  if (grid.width === 0) return true
  const profile = createProfile(grid)
  const { rows, recordCount, nestingRowCount, hasHeaderCell } = profile
  const hasCaption = grid.caption !== undefined
  const isLabeled = hasRowAndColumnLabels(profile)
  if (isLabeled && grid.rows[0]!.every(({ th }) => th)) return false
  if (recordCount <= MAX_FRAME_RECORDS && hasLongCell(rows) && getHints().hasSection) return true
  if (mayHaveGutter(grid) && getHints().hasGutterClass) return true
  if ((hasHeaderCell || hasCaption) && recordCount >= 2 && nestingRowCount === 0) return false
  if (!hasHeaderCell && !hasCaption && hasCaptionedFields(rows)) return true
  if (isTableOfFigures(profile)) return false

  const hints = getHints()
  // The first row of a page frame or of an email's columns has links or images.
  if (isLabeled && rows.length > 2 && rows[0]!.length > 2 && hints.widgetCellCount < rows[0]!.length)
    return false
  if (hints.declaredKind) return hints.declaredKind === 'layout'
  if (isCodeListing(rows, hints)) return true
  if (hasCaption) return false
  if (rows.length === 0) return true
  if (hasHeaderCell && recordCount >= 2 && !hints.hasHeading) return false
  if (isFrame(profile, hints)) return true
  // One header cell above one cell of content is a titled box.
  if (hasHeaderCell) return recordCount === 0 && rows.length <= 2 && hints.maxBlockCount >= MIN_ARTICLE_BLOCKS
  if (recordCount === 0) return isLayoutColumn(rows.flat(), hints)
  if (isList(rows) || isFormBlock(profile)) return true
  return rows.length === 1 ? isLayoutRow(rows[0]!, hints) : isMenu(profile, hints)
}

function isTableOfFigures(profile: TableProfile): boolean {
  const { rows, recordCount, nestingRowCount } = profile
  const figureRowCount = countFigureRows(profile)
  if (figureRowCount === 1) return rows.length === 2 && recordCount === 2 && nestingRowCount === 0
  return figureRowCount > 2 * nestingRowCount && 3 * figureRowCount >= rows.length
}

/** Whether every row is a record, and the first row and the first column hold only short labels. */
function hasRowAndColumnLabels({ rows, recordCount, nestingRowCount }: TableProfile): boolean {
  if (recordCount < 2 || recordCount < rows.length || nestingRowCount > 0) return false
  const isLabel = (text: string) => text.length <= MAX_LABEL_LENGTH && !text.includes('\n')
  return rows[0]!.every(isLabel) && rows.every((row) => isLabel(row[0]!))
}

/** The numbers of a gutter may be generated content, and the first row of a diff has an ellipsis. */
function mayHaveGutter({ rows, width }: Grid): boolean {
  const isNumberOrBlank = ([cell]: Grid['rows'][number]) =>
    cell !== undefined && !cell.th && /^[\d\s.…]*$/.test(getValueText(cell.value))
  return width <= MAX_LISTING_COLUMNS && rows.slice(0, 2).every(isNumberOrBlank)
}

/** Whether the table ends with the captions of its fields, whose numbers are identifiers, as on a filing's cover. */
function hasCaptionedFields(rows: string[][]): boolean {
  const lastRow = rows.at(-1) ?? []
  return rows.length <= MAX_FIELD_ROWS && lastRow.length > 1 && isFieldCaptionRow(lastRow)
}

function hasLongCell(rows: string[][]): boolean {
  return rows.some((row) => row.some((text) => text.length >= MIN_ARTICLE_LENGTH))
}

function isCodeListing(rows: string[][], { hasCode, hasGutterClass }: LayoutHints): boolean {
  if (rows.some((row) => row.length > 2)) return false
  if (hasGutterClass) return true
  return hasCode && rows.length === 1 && rows[0]!.length === 2 && isLineNumbers(rows[0]![0]!)
}

/** Whether the table arranges parts of a page (tables, headings or an article) and has too few records to be data. */
function isFrame({ rows, recordCount, nestingRowCount }: TableProfile, hints: LayoutHints): boolean {
  const isRegular = recordCount >= 2 && 2 * recordCount > rows.length
  if (hints.hasSection) return true
  if (hints.hasNestedTable && (!isRegular || 2 * nestingRowCount > recordCount)) return true
  const hasArticle = hints.maxBlockCount >= MIN_ARTICLE_BLOCKS && hasLongCell(rows)
  return isRegular ? hints.hasHeading && hasArticle : hints.hasHeading || hasArticle
}

/** Classifies a table with at most one non-empty cell in each row. Only a list of plain values is data. */
function isLayoutColumn(texts: string[], hints: LayoutHints): boolean {
  const hasWidgets = 2 * hints.widgetCellCount >= texts.length
  if (2 * texts.filter(isFigure).length >= texts.length && !hasWidgets) return false
  if (hasWidgets || 3 * texts.filter(isProse).length >= texts.length) return true
  if (texts.length === 1 && texts[0]!.length > MAX_LABEL_LENGTH) return true
  return texts.length <= MAX_BANNER_ROWS && hints.hasMarkup
}

/** Classifies a table with one non-empty row, which has at least two cells. */
function isLayoutRow(row: string[], hints: LayoutHints): boolean {
  if (row.slice(1).some(isFigure)) return false
  return row.some(isProse) || hints.widgetCellCount >= row.length || hints.maxBlockCount >= MIN_ARTICLE_BLOCKS
}

/** Whether the records are list items, footnotes or one heading. Rows with one cell continue or introduce them. */
function isList(rows: string[][]): boolean {
  const records = rows.filter((row) => row.length > 1)
  return records.every(isListItem) || (records.length === 1 && isNumberedHeading(records[0]!))
}

/** Whether the table aligns signatures or fields with their captions. A list of signers has several wider rows. */
function isFormBlock({ rows }: TableProfile): boolean {
  if (rows.filter((row) => row.length > 2).length > 1) return false
  return rows.some(hasSignature) || rows.filter(isFieldCaptionRow).length >= 2
}

/** Whether the table is a few rows in which every cell is a link or an image. Two columns may be keys and values. */
function isMenu({ rows }: TableProfile, { widgetCellCount }: LayoutHints): boolean {
  return (
    rows.length <= MAX_BANNER_ROWS &&
    rows.some((row) => row.length > 2) &&
    widgetCellCount >= rows.flat().length
  )
}
