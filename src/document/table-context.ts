// Gives each data table of a document its context: headings, title, unit, introduction and notes. A table that
// continues another inherits its header and context. A wrong title or unit is worse than none, so nothing is
// inherited without evidence.

import { getTextPattern } from '../analysis/cell-kind'
import { findContinuation } from '../analysis/continuations'
import type { Grid } from '../model/grid'
import { getValueText } from '../model/value-text'
import { tidyGrid } from '../transform/tidy/index'
import type { DocumentBlock, ProseBlock, TableBlock } from './blocks'
import {
  collectMarks,
  type Footnote,
  findMarks,
  findNoteDefinitions,
  readBlockNotes,
  readFooterNotes,
} from './footnotes'
import { findSections, findTitleHeadings, type Section } from './outline'
import { findPageMargins, type PageMargins } from './page-margins'
import {
  findUnitPhrase,
  isAnnouncement,
  isCaption,
  isCaptionBelow,
  isUnitLine,
  PANDOC_CAPTION,
  readTableLead,
  removeContinuedSuffix,
  type TableLead,
  truncateSentence,
} from './table-lead'

export interface ContextualTable extends TableLead {
  block: TableBlock
  /** The offsets of the table in the document. */
  start: number
  end: number
  /** The table, under the header of the table that it continues, if any. */
  grid: Grid
  /** Row `y` of the element, after any tidying, is row `y + rowOffset` of `grid`. */
  rowOffset: number
  /** The index of the first part, if this table is a later part. */
  continues: number | undefined
  /** The path of the sections that hold the table, outermost first. */
  headings: string[]
  /** The elements of `headings` that name the table, usually the last. */
  titleHeadings: string[]
  /** The notes below the table or in its last rows. `findMarks` tells which of them a subgrid refers to. */
  footnotes: Footnote[]
  /** The source of `title`, if it is below the table. */
  captionBlock?: ProseBlock
}

export interface DocumentContext {
  /** One entry for each table block, in order. */
  tables: ContextualTable[]
  /** The innermost section of each block. */
  sections: Section[]
  margins: PageMargins
}

/** The number of leading rows whose texts are compared to detect a sibling table. */
const MAX_COMPARED_ROWS = 24
/** In blocks. */
const MAX_LABEL_DISTANCE = 3
const PERIOD = /\d|\bended\b/i
const MULTIPLE_TABLES_REFERENCE =
  /\b(?:following|these|next) (?:\w+ )?tables\b|\btables (?:below|that follow|\d)/i

/** Returns the patterns of the column names and row labels of `grid`. */
function getLabels({ rows, headerRows }: Grid): Set<string> {
  const cells = rows.slice(0, MAX_COMPARED_ROWS).flatMap((row, y) => (y < headerRows ? row : row.slice(0, 1)))
  const texts = cells.map(({ value }) => getTextPattern(getValueText(value)))
  return new Set(texts.filter((text) => /\p{L}/u.test(text)))
}

/** Returns the column names of `grid` that are not periods, without their footnote marks. */
function getMeasureNames({ rows, headerRows }: Grid): Set<string> {
  const names = rows
    .slice(0, headerRows)
    .flatMap((row) => row.map(({ value }) => getValueText(value).replace(/ ?\(\d\)$/, '')))
  return new Set(names.filter((name) => name !== '' && !PERIOD.test(name)))
}

/** Returns whether `grid` shows the same items as `previous`, such as for another period. */
function isSibling(previous: Grid, grid: Grid): boolean {
  const labels = getLabels(grid)
  if (2 * labels.intersection(getLabels(previous)).size > labels.size) return true
  const names = getMeasureNames(grid)
  const sharedCount = names.intersection(getMeasureNames(previous)).size
  return sharedCount > 1 && 2 * sharedCount > names.size
}

function hasOwnUnit({ caption = '', rows, headerRows }: Grid): boolean {
  const texts = [caption, ...rows.slice(0, headerRows + 1).flatMap((row) => row.map(({ value }) => value))]
  return texts.map(getValueText).some((text) => findUnitPhrase(text) !== undefined)
}

function isCaptionBlock(block: DocumentBlock | undefined): block is ProseBlock {
  return block?.kind === 'prose' && isCaption(block.text)
}

/** Returns whether most captions that are next to only one table are below it, as in many papers. */
function hasCaptionsBelow(blocks: readonly DocumentBlock[]): boolean {
  let balance = 0
  for (const [index, block] of blocks.entries()) {
    const position = Number(blocks[index - 1]?.kind === 'table') - Number(blocks[index + 1]?.kind === 'table')
    if (position !== 0 && 'text' in block && isCaption(block.text)) balance += position
  }
  return balance > 0
}

class TableContextReader {
  readonly tables: ContextualTable[] = []
  readonly margins: PageMargins
  readonly sections: Section[]
  private readonly hasCaptionsBelow: boolean
  /** The sections whose heading stands directly above a table. */
  private readonly tableSections = new Set<Section>()
  /** The index of the first block after the previous table and its notes. */
  private gapStart = 0
  /** The unit in the running header of the current page. */
  pageUnit: string | undefined
  private previousSection: Section | undefined
  /** The adjacent tables before this one that have no notes below them. */
  private tablesWithoutNotes: ContextualTable[] = []

  constructor(private readonly blocks: readonly DocumentBlock[]) {
    this.margins = findPageMargins(blocks)
    this.sections = findSections(blocks, this.margins)
    this.hasCaptionsBelow = hasCaptionsBelow(blocks)
  }

  addTable(block: TableBlock, index: number, grid: Grid): void {
    const previous = this.tables.at(-1)
    const gap = this.blocks.slice(this.gapStart, index)
    const isAdjacent = previous !== undefined && gap.every((other) => this.isBetweenParts(other, previous))
    const continuation = isAdjacent ? findContinuation(previous.grid, grid) : undefined
    const position = { block, start: block.start, end: block.end }
    let table: ContextualTable
    if (previous && continuation) {
      const { grid, rowOffset } = continuation
      const continues = previous.continues ?? this.tables.length - 1
      table = { ...previous, ...position, grid, rowOffset, continues, footnotes: readFooterNotes(grid) }
    } else {
      const context = this.readContext(index, grid)
      table = {
        ...position,
        grid,
        rowOffset: 0,
        continues: undefined,
        ...context,
        footnotes: readFooterNotes(grid),
      }
    }
    this.gapStart = index + 1
    const [caption, next] = this.blocks.slice(this.gapStart, this.gapStart + 2)
    // Of two consecutive captions, only the second can be that of the next table.
    const isNumberedBelow = isCaptionBlock(caption) && (this.hasCaptionsBelow || isCaptionBlock(next))
    if (caption?.kind === 'prose' && (isNumberedBelow || isCaptionBelow(caption))) {
      if (!isCaption(table.title ?? '') && !PANDOC_CAPTION.test(table.title ?? '')) {
        table.title = truncateSentence(caption.text)
        table.captionBlock = caption
        if (!isAnnouncement(table.introduction ?? '')) table.introduction = undefined
        this.gapStart++
      }
    }
    this.tables.push(table)
    if (!isAdjacent) this.tablesWithoutNotes = []
    this.tablesWithoutNotes.push(table)
    const notes = this.readNotesBelow()
    if (notes.length === 0) return
    // A note below the last part may have its mark in an earlier part, or in a sibling directly above.
    const markedNotes = notes.filter(({ mark }) => mark !== undefined)
    for (const earlier of this.tablesWithoutNotes.splice(0)) {
      const sharedNotes = earlier === table ? notes : markedNotes
      earlier.footnotes =
        earlier.footnotes.length === 0 ? sharedNotes : [...earlier.footnotes, ...sharedNotes]
    }
  }

  /** Returns whether `block` can stand between `table` and its next part. */
  private isBetweenParts(block: DocumentBlock, table: ContextualTable): boolean {
    if (block.kind === 'break' || this.margins.has(block)) return true
    if (block.kind === 'table' || block.kind === 'code') return false
    const text = removeContinuedSuffix(block.text.replaceAll('\n', ' ')).toLowerCase()
    if (text === '') return !block.markdown.includes('![')
    const ownTexts = [...table.headings, table.title, table.unit, getValueText(table.grid.caption ?? '')]
    const isMarked = text.length < block.text.length
    // `Table 3 (continued)` repeats only a part of its caption.
    return ownTexts.some((ownText = '') => {
      const own = ownText.toLowerCase()
      return (
        own === text ||
        (isMarked && `${own} `.replace(/[:.]/g, ' ').includes(`${text.replace(/[:.]/g, ' ').trim()} `))
      )
    })
  }

  private readContext(index: number, grid: Grid) {
    const section = this.sections[index]!
    const { headings, headingIndex } = section
    const blocks = this.blocks.slice(Math.max(this.gapStart, headingIndex + 1), index)
    const lead = readTableLead(blocks, this.margins)
    const previous = this.tables.at(-1)
    if (previous && section === this.previousSection) this.inheritLead(lead, previous, grid, blocks)
    if (lead.unit === undefined && !findUnitPhrase(lead.introduction ?? '') && !hasOwnUnit(grid)) {
      // A scale directly under a heading applies to the first table of the section.
      const [first] = headingIndex >= this.gapStart ? blocks : []
      const hasSectionUnit = first?.kind === 'prose' && isUnitLine(first.text) && findUnitPhrase(first.text)
      lead.unit = hasSectionUnit ? first.text : this.pageUnit
    }
    // A heading that is the title of an earlier table does not name a table with another title.
    const isRetitled = this.tableSections.has(section) && lead.title !== undefined
    // A heading that ends with a colon is the label of a form field, and applies only to what directly follows it.
    const isDistantLabel = headings.at(-1)?.endsWith(':') && index - headingIndex > MAX_LABEL_DISTANCE
    const titleHeadings = isRetitled || isDistantLabel ? [] : findTitleHeadings(section, lead.introduction)
    if (section !== this.previousSection && lead.introduction === undefined && lead.title === undefined)
      this.tableSections.add(section)
    this.previousSection = section
    return { ...lead, headings, titleHeadings }
  }

  /** Completes `lead` from the previous table of the section. `blocks` stand between the two. */
  private inheritLead(lead: TableLead, previous: ContextualTable, grid: Grid, blocks: DocumentBlock[]): void {
    const { introduction = '' } = previous
    const ownText = `${lead.title ?? ''}\n${lead.introduction ?? ''}`
    if (lead.unit !== undefined || isAnnouncement(lead.introduction ?? '')) return
    if (/\bin\b/i.test(lead.title ?? '') || findUnitPhrase(ownText) || hasOwnUnit(grid)) return
    const isAdjacent = blocks.every((block) => this.isBetweenParts(block, previous))
    const isShared = MULTIPLE_TABLES_REFERENCE.test(introduction)
    if (!isShared && ownText !== '\n') return
    if (!(isShared && (isAdjacent || lead.title !== undefined)) && !isSibling(previous.grid, grid)) return
    // A sentence with a date or another number may describe only the first table.
    if (isShared || (isAnnouncement(introduction) && !/\d/.test(introduction)))
      lead.introduction = previous.introduction
    lead.unit = previous.unit ?? (lead.introduction === undefined ? findUnitPhrase(introduction) : undefined)
  }

  /** Reads the notes at `gapStart`, and moves it past them. */
  private readNotesBelow(): Footnote[] {
    let marks: Set<string> | undefined
    const hasMark = (mark: string) => {
      marks ??= findTableMarks(this.tablesWithoutNotes)
      return marks.has(mark)
    }
    const notes: Footnote[] = []
    const seenMarks = new Set<string | undefined>()
    for (let index = this.gapStart; index < this.blocks.length; index++) {
      const block = this.blocks[index]!
      if (block.kind === 'break' || this.margins.get(block) === 'pageNumber') continue
      const blockNotes = block.kind === 'prose' ? readBlockNotes(block, hasMark) : undefined
      if (!blockNotes && this.margins.has(block)) continue
      if (!blockNotes || blockNotes.some(({ mark }) => mark !== undefined && seenMarks.has(mark))) break
      // An unmarked note between two tables may introduce the second.
      const introducesTable =
        blockNotes[0]?.mark === undefined && isAnnouncement(blockNotes.at(-1)?.text ?? '')
      if (introducesTable) break
      for (const note of blockNotes) {
        notes.push(note)
        seenMarks.add(note.mark)
      }
      if (blockNotes.length > 0) this.gapStart = index + 1
    }
    return notes
  }
}

function findTableMarks(tables: readonly ContextualTable[]): Set<string> {
  const marks = new Set<string>()
  for (const table of tables) {
    findMarks(table.grid, marks)
    collectMarks(`${table.headings.at(-1) ?? ''}\n${table.title ?? ''}`, marks)
  }
  return marks
}

/** `blocks` is the result of `readDocumentBlocks`. `tidy` removes the spacer rows and columns of each grid. */
export function readDocumentContext(blocks: readonly DocumentBlock[], tidy = true): DocumentContext {
  const reader = new TableContextReader(blocks)
  for (const [index, block] of blocks.entries()) {
    if (block.kind === 'table') reader.addTable(block, index, tidy ? tidyGrid(block.grid) : block.grid)
    else if (block.kind === 'break') reader.pageUnit = undefined
    else if (reader.margins.has(block) && isUnitLine(block.text)) reader.pageUnit = block.text
  }
  const { tables, sections, margins } = reader
  const definitions = findNoteDefinitions(blocks)
  if (definitions.size === 0) return { tables, sections, margins }
  for (const table of tables) {
    const lacksNote = (mark: string) => !table.footnotes.some((note) => note.mark === mark)
    const marks = [...findMarks(table.grid)].filter(lacksNote)
    table.footnotes = [...table.footnotes, ...marks.flatMap((mark) => definitions.get(mark) ?? [])]
  }
  return { tables, sections, margins }
}

/** Returns the texts that say what `table` shows, for its caption. */
export function getContextLines({ titleHeadings, title, introduction, unit }: ContextualTable): string[] {
  return [...titleHeadings, introduction, title, unit].filter((line) => line !== undefined)
}
