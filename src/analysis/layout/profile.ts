// Summarizes the text of a table for the layout classifier. Empty cells are ignored, because both kinds of table
// use them as spacers.

import type { Grid } from '../../model/grid'
import { hasTable } from '../../model/value'
import { getRawText, isBlank } from '../../model/value-text'
import { trimText } from '../../util/strings'
import { classifyText, isListMarker } from '../cell-kind'

/** The classifier reads at most this many non-empty cells, rounded up to a whole row. */
const MAX_SAMPLED_CELLS = 60

export interface TableProfile {
  /** The text of the non-empty cells of each non-empty row. */
  rows: string[][]
  /** The rows with at least two non-empty cells. */
  recordCount: number
  /** The records without a nested table. */
  flatRecords: string[][]
  /** The records with a nested table. */
  nestingRowCount: number
  hasHeaderCell: boolean
}

/** Footnote symbols, check boxes, the bullets of symbol fonts, and outline numbers such as `2.1.` or `[3]`. */
const OTHER_MARKER =
  /^(?:[*†‡§¶]{1,4}|\[[ x]?\]|[>»☐☑☒✓✔►▶‣⁃∙¨ýþØü\uf000-\uf0ff]|(?:\d{1,2}\.){2,4}|\[\d{1,3}\]|\^?\(\w{1,2}\)|\^\w{1,2})$/i
const SECTION_NUMBER =
  /^(?:(?:item|part|note|section|article|chapter|appendix|schedule|proposal) (?:\d{1,3}[a-z]?(?:\.\w{1,2})*|[ivx]{1,5}|[a-z])[.:]?(?: ?[—–-])?|第.{1,4}[章节節条條])$/i
const SENTENCE_END = /[.!?:;。！？；]["'”’)]?$/
const MIN_SENTENCE_LENGTH = 40

export function createProfile(grid: Grid): TableProfile {
  const profile: TableProfile = {
    rows: [],
    recordCount: 0,
    flatRecords: [],
    nestingRowCount: 0,
    hasHeaderCell: false,
  }
  let cellCount = 0
  for (const row of grid.rows) {
    const texts: string[] = []
    let hasNestedTable = false
    for (const { value, th } of row) {
      if (isBlank(value)) continue
      texts.push(trimText(getRawText(value)))
      hasNestedTable ||= hasTable(value)
      profile.hasHeaderCell ||= th
    }
    if (texts.length > 0) profile.rows.push(texts)
    if (texts.length > 1) {
      profile.recordCount++
      if (hasNestedTable) profile.nestingRowCount++
      else profile.flatRecords.push(texts)
    }
    cellCount += texts.length
    if (cellCount >= MAX_SAMPLED_CELLS) break
  }
  return profile
}

/** Counts the records with a number after their first cell. */
export function countFigureRows({ flatRecords }: TableProfile): number {
  return flatRecords.filter((row) => row.some((text, index) => index > 0 && isFigure(text))).length
}

export function isFigure(text: string): boolean {
  return classifyText(text) === 'number'
}

export function isProse(text: string): boolean {
  return (text.length >= MIN_SENTENCE_LENGTH && SENTENCE_END.test(text)) || classifyText(text) === 'prose'
}

/** Whether `row` is a bullet, list number or footnote marker followed by its text. */
export function isListItem(row: string[]): boolean {
  return (
    row.length > 1 &&
    row.every((text, index) => (isListMarker(text) || OTHER_MARKER.test(text)) === index < row.length - 1) &&
    !isFigure(row.at(-1)!)
  )
}

/** Whether `row` is a section number such as `Item 7.` followed by its title. */
export function isNumberedHeading(row: string[]): boolean {
  return row.length === 2 && SECTION_NUMBER.test(row[0]!) && !isFigure(row[1]!)
}

/** Whether `row` has a conformed signature, such as `/s/ A. Smith`. */
export function hasSignature(row: string[]): boolean {
  return row.some((text) => /^(?:by: ?)?(?:\/s\/|\(signed\))/i.test(text))
}

/** Whether `row` has only captions for the fields above it, such as `(Zip Code)`, as on the cover of a form. */
export function isFieldCaptionRow(row: string[]): boolean {
  return row.every((text) => /^\([A-Z][^()]{3,}\)$/.test(text))
}

/** Whether `text` is consecutive integers, one on each line. */
export function isLineNumbers(text: string): boolean {
  const firstNumber = Number.parseInt(text, 10)
  return text.split(/\s+/).every((line, index) => line === String(firstNumber + index))
}
