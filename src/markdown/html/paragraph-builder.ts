// Collects the items of a document. The text between two block boundaries is one paragraph, which the cell reader
// reads as it would a cell.

import type { TableBlock } from '../../document/blocks'
import { CellReader } from '../../formats/html/reader/cell-reader'
import { getParts, joinParts } from '../../model/value'
import { getRawText, getValueText, isBlank } from '../../model/value-text'
import { CodeListing, type LayoutCell } from './code-listing'
import type { Frame } from './frame'
import { type Paragraph, type ProseItem, TextStyle } from './paragraph'

/** A cell of a layout table up to this length is a bullet, a number or a label for the next cell. */
const MAX_LABEL_LENGTH = 40
const MAX_MARKER_LENGTH = 12
/** A longer heading element is missing its end tag, or is used for its font. */
const MAX_HEADING_ELEMENT_LENGTH = 400

export class ParagraphBuilder {
  readonly items: ProseItem[] = []
  readonly reader = new CellReader()
  /** The language of the open code block. */
  language = ''
  isDefinition = false
  private start = 0
  /** The number of items at the last `figure` start tag, and at the last `figcaption` end tag. */
  private figureStart = 0
  private captionEnd = 0
  private textStyle: number = TextStyle.All
  private fontSize = Number.POSITIVE_INFINITY
  /** The cells of each open row of a layout table. */
  private readonly rows: LayoutCell[][] = []
  readonly listing = new CodeListing(this.items)

  /** Records that the reader has written text in `frame`. */
  addTextStyle({ context, textStyle, fontSize }: Frame): void {
    if (context.marks.length > 0 && context.marks.some(({ kind }) => kind === 'sup' || kind === 'sub')) return
    this.textStyle &=
      textStyle | (context.isBold ? TextStyle.Bold : 0) | (context.isCenteredOrRight ? TextStyle.Centered : 0)
    if (fontSize < this.fontSize) this.fontSize = fontSize
  }

  /** Ends the paragraph in `frame` at offset `end`, and starts the next at `nextStart`. Returns false if it is blank. */
  endParagraph(frame: Frame, end: number, nextStart: number): boolean {
    const { start, textStyle, fontSize } = this
    this.start = nextStart

    const value = this.reader.takeValue()
    this.textStyle = TextStyle.All
    this.fontSize = Number.POSITIVE_INFINITY
    if (isBlank(value)) return false
    const text = frame.isCode ? getValueText(value) : getRawText(value)
    const hasText = fontSize !== Number.POSITIVE_INFINITY
    this.items.push({
      kind: 'paragraph',
      start,
      end,
      value,
      text: frame.isCode ? text.replace(/^\s*\n/, '').trimEnd() : text,
      container: frame.container,
      headingLevel: text.length > MAX_HEADING_ELEMENT_LENGTH ? 0 : frame.headingLevel,
      language: frame.isCode ? this.language : undefined,
      isDefinition: this.isDefinition,
      textStyle: hasText ? textStyle : TextStyle.Label,
      fontSize: hasText ? fontSize : frame.fontSize,
    })
    this.isDefinition = false
    return true
  }

  addTable(table: TableBlock): void {
    this.items.push(table)
    this.start = table.end
  }

  addBreak(offset: number): void {
    this.start = offset
    const lastItem = this.items.at(-1)
    if (lastItem !== undefined && lastItem.kind !== 'break')
      this.items.push({ kind: 'break', start: offset, end: offset })
  }

  openFigure(): void {
    this.figureStart = this.items.length
  }

  closeCaption(): void {
    this.captionEnd = this.items.length
  }

  /** Marks a caption that ends the figure, so that it is not taken for the title of the next table. */
  closeFigure(): void {
    const { items, figureStart } = this
    const last = items.at(-1)
    if (last?.kind !== 'paragraph' || this.captionEnd !== items.length || figureStart === items.length) return
    last.captionOf = figureStart < items.length - 1 && items.at(-2)!.kind === 'table' ? 'table' : 'other'
  }

  openRow(): void {
    this.rows.push([])
  }

  /** Returns whether the cell is code, because it follows a line-number gutter. */
  openCell(isGutter: boolean): boolean {
    const cells = this.rows.at(-1) ?? []
    cells.push({ start: this.items.length, isGutter })
    return !isGutter && (cells[0]!.isGutter || cells[1]?.isGutter === true)
  }

  /** Joins the cells of the row that are rendered on one line, such as `Item 7.` and its title. */
  closeRow(): void {
    const { items } = this
    const cells = this.rows.pop() ?? []
    if (this.listing.appendRow(cells)) return
    const cellStarts = [...new Set(cells.map(({ start }) => start))].filter((index) => index < items.length)
    const labels = cellStarts.slice(0, -1).map((index) => items[index]!)
    const isLine = cellStarts.at(-1)! - cellStarts[0]! === labels.length
    if (labels.length === 0 || !isLine) return
    const lastIndex = cellStarts.at(-1)!
    const last = items[lastIndex]!
    const maxLength = lastIndex === items.length - 1 ? MAX_LABEL_LENGTH : MAX_MARKER_LENGTH
    const isLabel = (item: ProseItem): item is Paragraph =>
      isProse(item) && item.headingLevel === 0 && item.text.length <= maxLength && !item.text.includes('\n')
    if (
      !isProse(last) ||
      !labels.every(isLabel) ||
      labels.some(({ container }) => container !== last.container)
    )
      return
    items.splice(cellStarts[0]!, labels.length + 1, joinParagraphs([...labels, last]))
  }

  build(): ProseItem[] {
    if (this.items.at(-1)?.kind === 'break') this.items.pop()
    return this.items
  }
}

function isProse(item: ProseItem): item is Paragraph {
  return item.kind === 'paragraph' && item.language === undefined
}

function joinParagraphs(paragraphs: Paragraph[]): Paragraph {
  return {
    ...paragraphs.at(-1)!,
    start: paragraphs[0]!.start,
    value: joinParts(paragraphs.flatMap(({ value }) => [' ', ...getParts(value)]).slice(1)),
    text: paragraphs.map(({ text }) => text).join(' '),
    textStyle: paragraphs.reduce((bits: number, { textStyle }) => bits & textStyle, TextStyle.All),
  }
}
