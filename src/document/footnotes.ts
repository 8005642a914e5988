// Reads the notes of a table, from the blocks below it or from its last rows, and the marks that refer to them.

import type { Grid } from '../model/grid'
import { getParts, type InlineNode, unwrapMark, type Value } from '../model/value'
import { getValueText, isBlank } from '../model/value-text'
import type { DocumentBlock, ProseBlock } from './blocks'

export interface Footnote {
  /** Without brackets, such as `1`, `a` or `**`. Undefined for a note on the whole table, such as its source. */
  mark: string | undefined
  /** Plain text, starting with the mark. */
  text: string
  /** The source, if the note is below the table. */
  block?: ProseBlock
  /** The row and the value of its cell, if the note is in the table. */
  row?: number
  cellValue?: Value
}

const SYMBOLS = String.raw`\*{1,4}|[†‡§¶]{1,3}`
const LABEL = String.raw`\d{1,2}|[a-zA-Z]`
const SUPERSCRIPT_DIGITS = '⁰¹²³⁴⁵⁶⁷⁸⁹'
/** A mark that only a note starts with. */
const NOTE_START = new RegExp(
  String.raw`^(?:[(（[](${LABEL}|${SYMBOLS})[)）\]]:?|(${SYMBOLS})|([${SUPERSCRIPT_DIGITS}]+))\s*(?=\S)`,
)
/** A mark that a list item or a sentence can also start with. */
const AMBIGUOUS_NOTE_START = new RegExp(String.raw`^(${LABEL})[.)]?\s+(?=\S)`)
const SUPERSCRIPT_START = /^(?:\^\{?|<sup>|\$\^\{?)(\w{1,2})(?:\}|<\/sup>|\s)/
const LIST_MARKER = /^(?:\*|\d{1,2}[.)]) /
const TABLE_NOTE = /^(?:(?:notes?|sources?|quelle|fuente) ?:|(?:注|註|(?:资料|数据)?来源)[:：])\s*\S/i
const NOTES_LABEL = /^(?:foot)?notes?:?$/i
/** A cell that is only `(1)` or `$(1)` is a negative number. */
const TEXT_MARK = new RegExp(
  String.raw`(?<=[^\s$€£¥(] ?)[(（](${LABEL})[)）]|\[(${LABEL})\]|\[\^([\w-]{1,40})\]|(${SYMBOLS})|([${SUPERSCRIPT_DIGITS}]+)`,
  'g',
)
const SUPERSCRIPT_MARK = new RegExp(String.raw`\b(?:${LABEL})\b|${SYMBOLS}`, 'g')

function getMatchedMark(match: RegExpMatchArray): string {
  const mark = match.findLast(Boolean)!
  return mark.replace(/[⁰¹²³⁴-⁹]/g, (digit) => String(SUPERSCRIPT_DIGITS.indexOf(digit)))
}

export function collectMarks(value: Value, marks: Set<string>): void {
  for (const part of getParts(value)) {
    if (typeof part === 'string') {
      if (part.search(TEXT_MARK) >= 0)
        for (const match of part.matchAll(TEXT_MARK)) marks.add(getMatchedMark(match))
    } else if ('table' in part) findMarks(part.table, marks)
    else if (!('sup' in part)) collectMarks(unwrapMark(part).value, marks)
    else for (const [mark] of getValueText(part.sup).matchAll(SUPERSCRIPT_MARK)) marks.add(mark)
  }
}

/** Returns the footnote marks in the caption and cells of `grid`. */
export function findMarks({ caption = '', rows }: Grid, marks = new Set<string>()): Set<string> {
  collectMarks(caption, marks)
  for (const row of rows) for (const cell of row) collectMarks(cell.value, marks)
  return marks
}

/** `superscript` is the mark that `text` starts with, if its markup shows one. */
function parseNote(text: string, superscript: string | undefined, hasMark: (mark: string) => boolean) {
  if (superscript !== undefined && text.startsWith(superscript))
    return { mark: superscript, text: `[${superscript}] ${text.slice(superscript.length).trimStart()}` }
  if (TABLE_NOTE.test(text)) return { mark: undefined, text }
  const certainMatch = NOTE_START.exec(text)
  const match = certainMatch ?? AMBIGUOUS_NOTE_START.exec(text)
  if (!match) return undefined
  const mark = getMatchedMark(match)
  return (certainMatch && !text.endsWith(':')) || hasMark(mark) ? { mark, text } : undefined
}

/** Returns the notes that `lines` consist of, or undefined if they start with other text. */
function parseNoteLines(
  lines: { text: string; superscript: string | undefined }[],
  hasMark: (mark: string) => boolean,
): Footnote[] | undefined {
  const notes: Footnote[] = []
  for (const { text, superscript } of lines) {
    if (NOTES_LABEL.test(text) || /^[_\s-]*$/.test(text)) continue
    const note = parseNote(text, superscript, hasMark)
    if (note) notes.push(note)
    else if (notes.length === 0) return undefined
    else notes.at(-1)!.text += ` ${text}`
  }
  return notes
}

/** Returns undefined unless `block` holds only notes, or the rule or label above them. */
export function readBlockNotes(
  block: ProseBlock,
  hasMark: (mark: string) => boolean,
): Footnote[] | undefined {
  const sourceLines = block.markdown.split('\n').map((line) => line.trim())
  const textLines = block.text.split('\n')
  // An unescaped `*` or `1.` is a list marker, which `text` lacks.
  const listMarker = LIST_MARKER.exec(sourceLines[0]!)?.[0]
  if (listMarker !== undefined) {
    if (!hasMark(listMarker.replace(/[.)]? $/, ''))) return undefined
    textLines[0] = listMarker + textLines[0]
  }
  const lines = textLines.map((text, index) => ({
    text,
    superscript: SUPERSCRIPT_START.exec(sourceLines[index] ?? '')?.[1],
  }))
  // Markdown joins the lines of a paragraph, but each may be a note.
  const noteLines =
    lines.length < sourceLines.length
      ? lines.flatMap((line) =>
          line.text.split(/(?<=\S) (?=(?:\(\w\d?\)|\*+|[†‡]) ?[A-Z])/).map((text, index) => ({
            text,
            superscript: index === 0 ? line.superscript : undefined,
          })),
        )
      : lines
  return parseNoteLines(noteLines, hasMark)?.map((note) => ({ ...note, block }))
}

/** Returns the GFM footnote definitions of a document by their mark. They can be anywhere in it. */
export function findNoteDefinitions(blocks: readonly DocumentBlock[]): Map<string, Footnote> {
  const definitions = new Map<string, Footnote>()
  for (const block of blocks) {
    if (block.kind !== 'prose' || !block.markdown.startsWith('[^')) continue
    for (const [, mark, text] of block.text.matchAll(
      /\[\^([\w-]{1,40})\]: ?((?:(?!\[\^[\w-]{1,40}\]:).)+)/gs,
    ))
      definitions.set(mark!, { mark, text: `[${mark}] ${text!.trim()}` })
  }
  return definitions
}

function splitLines(value: Value): (string | InlineNode)[][] {
  const lines: (string | InlineNode)[][] = [[]]
  for (const part of getParts(value)) {
    const fragments = typeof part === 'string' ? part.split('\n') : [part]
    for (const [index, fragment] of fragments.entries()) {
      if (index > 0) lines.push([])
      if (fragment !== '') lines.at(-1)!.push(fragment)
    }
  }
  return lines
}

/** Returns the marked notes in the last rows of `grid`. Each such row has a single text. */
export function readFooterNotes({ rows, headerRows }: Grid): Footnote[] {
  const notesByRow: Footnote[][] = []
  for (let y = rows.length - 1; y > headerRows; y--) {
    const values = rows[y]!.map(({ value }) => value).filter((value) => !isBlank(value))
    if (values.length > 1) break
    const lines = splitLines(values[0] ?? '').map((line) => {
      const [first] = line
      const script = typeof first === 'object' && 'sup' in first ? getValueText(first.sup) : ''
      return { text: getValueText(line), superscript: /^\w{1,2}$/.exec(script)?.[0] }
    })
    const notes = parseNoteLines(lines, () => false)
    if (!notes) break
    notesByRow.push(
      notes
        .filter(({ mark }) => mark !== undefined)
        .map((note) => ({ ...note, row: y, cellValue: values[0] })),
    )
  }
  return notesByRow.reverse().flat()
}
