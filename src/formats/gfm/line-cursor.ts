// A position in one line of Markdown. It consumes the markers of block quotes and list items, with tab stops of
// four columns. https://spec.commonmark.org/0.31.2/#container-blocks

import { CharCode } from '../../util/character-codes'
import { findMatchEnd } from '../../util/forward-search'
import { findLineEnd } from '../../util/lines'

/** A block quote or a list item. */
export interface Container {
  parent: Container | undefined
  /** The offset of `marker`. */
  start: number
  /** `>`, a bullet, or a number with its delimiter. */
  marker: string
  /** The indentation that continues a list item, in columns. */
  width: number
  /** Whether no block has started in the container. A blank line ends an empty list item. */
  isEmpty: boolean
}

/** The indentation of indented code, and the distance between tab stops. */
export const CODE_INDENT = 4
export const LIST_MARKER = /(?:[-*+]|\d{1,9}[.)])(?![^ \t\r\n])/y

export class LineCursor {
  /** The offset of the line's LF, and of its CR if it ends with CRLF. */
  lineFeed = 0
  end = 0
  /** The position after the consumed markers. `column` may lie inside the tab at `offset`. */
  offset = 0
  private column = 0
  /** The offset of the next character that is not a space or a tab, and its distance in columns. */
  contentStart = 0
  indent = 0

  /** The offset of each consumed `>` is appended to `quoteMarkers`. */
  constructor(
    private readonly text: string,
    private readonly quoteMarkers?: number[],
  ) {}

  get isBlank(): boolean {
    return this.contentStart >= this.end
  }

  /** Moves to the line at `start`, and returns how many of `containers` it continues. */
  startLine(start: number, containers: Container[]): number {
    const { text } = this
    this.lineFeed = findLineEnd(text, start)
    const hasReturn = this.lineFeed > start && text.charCodeAt(this.lineFeed - 1) === CharCode.CarriageReturn
    this.end = hasReturn ? this.lineFeed - 1 : this.lineFeed
    this.offset = start
    this.column = 0
    this.measureIndent()
    let depth = 0
    while (depth < containers.length && this.continueContainer(containers[depth]!)) depth++
    return depth
  }

  /** Consumes up to `columnCount` columns of indentation. */
  skipIndent(columnCount: number): void {
    const targetColumn = this.column + Math.min(columnCount, this.indent)
    this.indent -= targetColumn - this.column
    while (this.column < targetColumn) {
      const nextColumn = advanceColumn(this.column, this.text.charCodeAt(this.offset))
      if (nextColumn <= targetColumn) this.offset++
      this.column = Math.min(nextColumn, targetColumn)
    }
  }

  /** Consumes the `>` or the list marker at `contentStart`, and returns its container. */
  openContainer(parent: Container | undefined): Container {
    const { text, contentStart: start, indent } = this
    if (text[start] === '>') {
      this.skipQuoteMarker()
      return { parent, start, marker: '>', width: 0, isEmpty: true }
    }
    const marker = text.slice(start, findMatchEnd(LIST_MARKER, text, start))
    this.skipMarker(marker.length)
    const padding = this.isBlank || this.indent > CODE_INDENT ? 1 : this.indent
    this.skipIndent(padding)
    return { parent, start, marker, width: indent + marker.length + padding, isEmpty: true }
  }

  private continueContainer({ marker, width, isEmpty }: Container): boolean {
    if (marker === '>') {
      if (this.indent >= CODE_INDENT || this.text[this.contentStart] !== '>') return false
      this.skipQuoteMarker()
    } else {
      if (this.isBlank ? isEmpty : this.indent < width) return false
      this.skipIndent(width)
    }
    return true
  }

  private skipQuoteMarker(): void {
    this.quoteMarkers?.push(this.contentStart)
    this.skipMarker(1)
    this.skipIndent(1)
  }

  private skipMarker(length: number): void {
    this.offset = this.contentStart + length
    this.column += this.indent + length
    this.measureIndent()
  }

  private measureIndent(): void {
    let { offset, column } = this
    for (; offset < this.end; offset++) {
      const code = this.text.charCodeAt(offset)
      if (code !== CharCode.Space && code !== CharCode.Tab) break
      column = advanceColumn(column, code)
    }
    this.contentStart = offset
    this.indent = column - this.column
  }
}

function advanceColumn(column: number, code: number): number {
  return code === CharCode.Tab ? column + CODE_INDENT - (column % CODE_INDENT) : column + 1
}
