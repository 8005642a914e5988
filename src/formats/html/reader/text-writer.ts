// Writes text as a browser lays it out: collapses whitespace, turns gaps into spaces, places list markers, and
// measures the indentation of the first word.

import { NO_OFFSET } from '../../../analysis/row-labels'
import type { Grid } from '../../../model/grid'
import type { Mark, Value } from '../../../model/value'
import { CharCode, isSpace } from '../../../util/character-codes'
import { getCharCode, getLength } from '../../../util/strings'
import { filterCharacters } from './characters'
import { type ElementContext, WhitespaceMode } from './element-context'
import { separatesWords } from './gaps'
import { ValueBuilder } from './value-builder'

/**
 * Returns the offset, in pixels from the cell's left edge, of text that starts `leadingWidth` pixels into
 * `context`.
 */
export function getTextOffset(context: ElementContext, leadingWidth = 0): number {
  return context.isCenteredOrRight ? NO_OFFSET : context.leftOffset + context.textIndent + leadingWidth
}

/** The widths in pixels of a no-break space and of the wider non-collapsing spaces. */
const SPACE_WIDTH = 4
const WIDE_SPACES = new Map([
  [CharCode.Tab, 28],
  [CharCode.EnSpace, 7],
  [CharCode.EmSpace, 14],
  [CharCode.FigureSpace, 7],
  [CharCode.IdeographicSpace, 14],
])
const COLLAPSIBLE_WHITESPACE = /[^\S ]| {2}/
const SPACES = /\s+/g

function findTrimmedStart(text: string): number {
  const length = getLength(text)
  let start = 0
  while (start < length && isSpace(getCharCode(text, start))) start++
  return start
}

/** `text` must contain a non-whitespace character. */
function findTrimmedEnd(text: string): number {
  let end = getLength(text)
  while (isSpace(getCharCode(text, end - 1))) end--
  return end
}

export class TextWriter {
  /** Pixels from the cell's left edge to its first word, or `NO_OFFSET` if that is centered or right-aligned. */
  leftOffset = NO_OFFSET
  isAllBold = true
  /** The number of open lists. */
  listDepth = 0
  /** The list item whose marker is deferred until the first word, which may be in a nested paragraph. */
  markerContext: ElementContext | undefined = undefined
  readonly builder = new ValueBuilder()

  private pendingMarker = ''
  /** The width in pixels of the non-collapsing spaces before the first word, or -1 after a leading picture. */
  private leadingWidth = 0
  private endsWithFixedSpace = false
  /** Pixels of margin, padding and empty boxes since `lastWords`. */
  private pendingGap = 0
  private lastWords = ''
  /** The least `listDepth` at which text was written in a list, or 0. Deeper lists are indented. */
  private baseListDepth = 0

  /** Returns the content and resets the writer. */
  takeValue(): Value {
    this.leftOffset = NO_OFFSET
    this.isAllBold = true
    this.leadingWidth = this.pendingGap = 0
    this.lastWords = ''
    this.baseListDepth = 0
    return this.builder.takeValue()
  }

  /** Whether source whitespace can widen the indentation of the first word. */
  get hasLeadingSpaces(): boolean {
    return this.leadingWidth > 0
  }

  addGap(width: number): void {
    this.pendingGap += width
  }

  /** Adds an empty box, which indents the text if it precedes the first word. */
  addIndentation(width: number): void {
    if (this.leadingWidth >= 0) this.leadingWidth = Math.max(this.leadingWidth + width, 0)
  }

  /** Adds a picture without text. The text after it is not indented. */
  addPicture(width: number): void {
    this.pendingGap += width
    this.leadingWidth = -1
  }

  addLineBreak(): void {
    this.builder.addLineBreak()
    this.leadingWidth = 0
  }

  endLine(): void {
    this.builder.endLine()
    this.leadingWidth = 0
  }

  setMarker(marker: string, context: ElementContext): void {
    this.pendingMarker = marker
    this.markerContext = context
  }

  /** Writes the deferred list marker, if there is one. */
  writeMarker(): void {
    const { markerContext } = this
    if (markerContext === undefined) return
    this.markerContext = undefined
    this.writeText(` ${this.pendingMarker} `, markerContext)
  }

  writeTable(table: Grid, context: ElementContext): void {
    this.writeMarker()
    if (this.builder.writeCount === 0) this.leftOffset = getTextOffset(context)
    this.builder.writeTable(table)
  }

  /** Writes `text` with collapsed whitespace. */
  writeText(source: string, context: ElementContext, marks = context.marks): void {
    const { builder } = this
    if (source === '') return
    // Fast path: a no-break space, which is the content of most spacer cells.
    const text = source === '\xa0' ? source : filterCharacters(source, this.lastWords)
    const length = getLength(text)
    const start = findTrimmedStart(text)
    if (start > 0) builder.addSpace()
    if (start > 0 && builder.writeCount === 0 && this.leadingWidth >= 0)
      this.measureLeadingSpaces(text, start, context)
    if (start === length) return

    const end = findTrimmedEnd(text)
    const words = text.slice(start, end)
    this.writeWords(COLLAPSIBLE_WHITESPACE.test(words) ? words.replace(SPACES, ' ') : words, context, marks)
    if (end < length) builder.addSpace()
  }

  /** Writes generated content, such as an attribute value or a quotation mark. */
  writeGeneratedText(text: string, context: ElementContext): void {
    if (!context.isInvisible) this.writeText(text, context)
  }

  /** Writes the generated content of a box, which is a separate word. */
  writeSeparatedText(text: string, context: ElementContext): void {
    if (text.trim() !== '') this.writeGeneratedText(` ${text} `, context)
  }

  /** Writes `text` with its line breaks. */
  writeLines(text: string, context: ElementContext): void {
    text.split('\n').forEach((line, index) => {
      if (index > 0) this.addLineBreak()
      if (context.whitespaceMode === WhitespaceMode.PreserveBreaks) this.writeText(line, context)
      else this.writePreformattedLine(filterCharacters(line, this.lastWords), context)
    })
  }

  /** `words` must have no leading, trailing or collapsible whitespace, and nothing that `filterCharacters` changes. */
  writeWords(words: string, context: ElementContext, marks: readonly Mark[]): void {
    this.prepareWrite(context)
    if (this.pendingGap !== 0) this.resolveGap(words, marks)
    this.builder.writeText(words, marks)
    this.lastWords = words
  }

  private resolveGap(words: string, marks: readonly Mark[]): void {
    const { builder } = this
    if (separatesWords(this.pendingGap, this.lastWords, words, builder.opensScript(marks))) builder.addGap()
    this.pendingGap = 0
  }

  private writePreformattedLine(line: string, context: ElementContext): void {
    if (line === '') return
    const start = findTrimmedStart(line)
    this.prepareWrite(context)
    if (start > 0) this.builder.addPreservedWhitespace(line.slice(0, start))
    if (start === line.length) return
    const end = findTrimmedEnd(line)
    this.writeWords(line.slice(start, end), context, context.marks)
    if (end < line.length) this.builder.addPreservedWhitespace(line.slice(end))
  }

  private measureLeadingSpaces(text: string, end: number, context: ElementContext): void {
    for (let index = 0; index < end; index++) {
      const code = getCharCode(text, index)
      const isFixed = code > CharCode.Space || context.whitespaceMode !== WhitespaceMode.Collapsed
      if (isFixed)
        this.leadingWidth +=
          code === CharCode.NoBreakSpace ? SPACE_WIDTH : (WIDE_SPACES.get(code) ?? SPACE_WIDTH)
      // After a non-collapsing space, a run of collapsible whitespace renders as one space.
      else if (this.leadingWidth > 0 && this.endsWithFixedSpace) this.leadingWidth += SPACE_WIDTH
      this.endsWithFixedSpace = isFixed
    }
  }

  private prepareWrite(context: ElementContext): void {
    const { builder, listDepth } = this
    if (this.markerContext !== undefined) this.writeMarker()
    if (builder.writeCount === 0) this.leftOffset = getTextOffset(context, Math.max(this.leadingWidth, 0))
    if (!context.isBold) this.isAllBold = false
    if (listDepth > 0 && (this.baseListDepth === 0 || listDepth < this.baseListDepth))
      this.baseListDepth = listDepth
    builder.indentLevel = listDepth > 1 ? listDepth - this.baseListDepth : 0
  }
}
