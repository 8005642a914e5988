// Reads an HTML document in one pass. This listener handles block structure and data tables, and passes inline
// content to the cell reader, so that prose and cells have one definition of visible text.

import { readPreBlock } from '../../document/block'
import type { TableBlock } from '../../document/blocks'
import { DataTableReader } from '../../document/data-tables'
import { getDocumentStyles } from '../../formats/html/css/document-styles'
import { sanitizeHref } from '../../formats/html/link'
import type { ReadSettings } from '../../formats/html/options'
import { isAriaTable } from '../../formats/html/parser/aria-tree'
import {
  Attribute,
  type Attributes,
  CONTENT_ATTRIBUTES,
  NO_ATTRIBUTES,
} from '../../formats/html/parser/attributes'
import { type DocumentListener, DocumentParser } from '../../formats/html/parser/document-parser'
import {
  ELEMENTS,
  type Element,
  isContentRole,
  isStructural,
  Parsing,
  Role,
} from '../../formats/html/parser/elements'
import { TextMode } from '../../formats/html/parser/events'
import { Display } from '../../formats/html/parser/style'
import { ElementContext, WhitespaceMode } from '../../formats/html/reader/element-context'
import { hasGutterClass } from '../../formats/html/reader/layout-hints'
import { getIconName, isThin } from '../../formats/html/reader/pictures'
import { TableReader } from '../../formats/html/reader/table-reader'
import { isRendered } from '../../formats/html/reader/visibility'
import { readBlockGrid } from '../existing-block'
import { CODE_MARK, IMAGE_MARK } from '../inline'
import { findDiffMarker } from './code-listing'
import {
  findCodeLanguage,
  findImageTex,
  hasFileNameAsAlt,
  isLineNumberSpan,
  isTemporarilyHidden,
} from './conventions'
import { Frame } from './frame'
import { createContainer, List } from './list'
import type { ProseItem } from './paragraph'
import { ParagraphBuilder } from './paragraph-builder'

export interface ProseSettings extends ReadSettings {
  images: boolean
}

const [NOSCRIPT, FONT] = [ELEMENTS.get('noscript'), ELEMENTS.get('font')]
const INLINE_CODE = new Set(['code', 'kbd', 'samp', 'tt'].map((name) => ELEMENTS.get(name)))

export class ProseReader implements DocumentListener {
  private readonly builder = new ParagraphBuilder()
  private readonly reader = this.builder.reader
  private readonly parser: DocumentParser
  private readonly tables: DataTableReader
  private frame = new Frame(undefined, new ElementContext(undefined))
  /** The number of open elements from the outermost unrendered one inward. */
  private hiddenDepth = 0
  /** The reader's `writeCount` at the last `br`. */
  private lineBreakWriteCount = -1
  /** The reader's `writeCount` at the last `select` start tag. */
  private selectWriteCount = 0
  private hasTerm = false
  /** The structure of the blocks that the parser has closed only to reopen them, innermost first. */
  private readonly splitBlocks: Pick<Frame, 'container' | 'list'>[] = []

  constructor(
    private readonly source: string,
    private readonly settings: ProseSettings,
  ) {
    const styles = getDocumentStyles(source, settings)
    const attributeMask = getAttributeMask(settings) | (styles?.attributeMask ?? 0)
    const tableReader = new TableReader(source, settings)
    const listener = styles?.createCascade(this, 0) ?? this
    this.parser = new DocumentParser(source, attributeMask, listener, tableReader.scanCache)
    this.tables = new DataTableReader(tableReader)
  }

  readItems(): ProseItem[] {
    this.parser.parse()
    this.builder.endParagraph(this.frame, this.source.length, this.source.length)
    return this.builder.build()
  }

  get preservesLineBreaks(): boolean {
    return this.frame.context.whitespaceMode !== WhitespaceMode.Collapsed
  }

  get textMode(): TextMode {
    if (this.hiddenDepth > 0) return TextMode.Ignored
    const { context, isDisplaced } = this.frame
    const isPlain = context.hasPlainText && context.whitespaceMode === WhitespaceMode.Collapsed
    return isPlain && !isDisplaced ? TextMode.Split : TextMode.Whole
  }

  onText(text: string): void {
    if (this.hiddenDepth > 0 || this.frame.isConcealed) return
    // A line break directly in the cell of a listing, beside no code, only formats the markup.
    if (this.frame.isListing && this.frame.isBlock && text.includes('\n') && text.trim() === '') return
    const { reader, frame } = this
    const { writeCount } = reader
    reader.addText(text, frame.context)
    if (reader.writeCount > writeCount) this.builder.addTextStyle(frame)
  }

  onWords(words: string): void {
    if (this.hiddenDepth > 0 || this.frame.isConcealed) return
    const { reader, frame } = this
    const { writeCount } = reader
    reader.addWords(words, frame.context)
    if (reader.writeCount > writeCount) this.builder.addTextStyle(frame)
  }

  onWhitespace(): void {
    if (this.hiddenDepth === 0) this.reader.addWhitespace(this.frame.context)
  }

  onStartTag(element: Element, sourceAttributes: Attributes, start: number, end: number): void {
    if (this.hiddenDepth > 0) {
      this.hiddenDepth++
      return
    }
    const { frame: parent, reader, builder } = this
    const attributes = isTemporarilyHidden(element, sourceAttributes) ? NO_ATTRIBUTES : sourceAttributes
    if (!this.isRendered(element, attributes) || this.readTable(element, attributes, start)) {
      this.hiddenDepth = 1
      return
    }
    const context = parent.context.enterChild(element, attributes, this.settings)
    const frame = parent.enterChild(context, element === FONT ? this.source.slice(start, end) : '')
    frame.isBlock = isBlockBoundary(frame)
    if (frame.isBlock) this.openBlock(frame, start)
    else this.openInline(frame, start)
    if (attributes.style.hasPageBreakBefore && reader.writeCount === 0) builder.addBreak(start)

    this.frame = frame
  }

  onEndTag(_start: number, end: number): void {
    if (this.hiddenDepth > 0) {
      this.hiddenDepth--
      return
    }
    const { frame, builder } = this
    const { element, attributes } = frame.context
    this.frame = frame.parent!
    if (!frame.isBlock) this.reader.closeElement(frame.context)
    else if (this.parser.stack.isSplittingBlocks && isStructural(element.parsing))
      this.splitBlocks.push({ container: frame.container, list: frame.list })
    else {
      this.endParagraph(frame, end, end)
      if (element.role === Role.Row) builder.closeRow()
      else if (element.role === Role.List) frame.list!.close()
      else if (element.name === 'figcaption') builder.closeCaption()
      else if (element.name === 'figure') builder.closeFigure()
      else if (element.name === 'dd') builder.isDefinition = false
      else if (element.name === 'dl') this.hasTerm = false
    }
    if (attributes.style.hasPageBreakAfter && this.reader.writeCount === 0) builder.addBreak(end)
  }

  /** No script runs, so `noscript` is rendered. A filing's XBRL header is metadata even if no style hides it. */
  private isRendered(element: Element, attributes: Attributes): boolean {
    if (element.name === 'ix:header') return false
    if (this.frame.isCode && isLineNumberSpan(element, attributes)) return false
    if (element.role === Role.Image && !this.settings.images && hasFileNameAsAlt(attributes)) return false
    return element === NOSCRIPT || isRendered(element, attributes, this.frame.context, this.reader)
  }

  /** Reads the data table or `tablefold` block at `start` and makes the parser skip it. Returns false if there is none. */
  private readTable(element: Element, attributes: Attributes, start: number): boolean {
    // An element that is reopened after a misnested end tag has no start tag at `start`.
    if (this.parser.stack.isSplittingBlocks) return false
    let table: TableBlock | undefined
    if (element.parsing === Parsing.Table || isAriaTable(element, attributes)) {
      const match = this.tables.readDataTableAt(start)
      table = match && { kind: 'table', start, end: match.end, grid: match.grid, match }
    } else if (element.name === 'pre') {
      const block = readPreBlock(this.source, start)
      const grid = block && readBlockGrid(block, this.settings.limits)
      table = block && grid && { kind: 'table', start, end: block.end, grid, match: undefined }
    }
    if (table === undefined) return false
    const { builder, frame } = this
    this.parser.skipElement(table.end)
    this.endParagraph(frame, start, start)
    if (frame.isDisplaced || (attributes.style.isInvisible ?? frame.context.isInvisible)) return true
    const strayHtml = table.match?.fosterParentedHtml ?? ''
    if (strayHtml.trim() !== '') {
      for (const item of readProseItems(strayHtml, { ...this.settings, styles: undefined }))
        builder.items.push({ ...item, start, end: start })
    }
    builder.addTable(table)
    return true
  }

  /** Only the first paragraph in a heading element is the heading. */
  private endParagraph(frame: Frame, end: number, nextStart: number): void {
    this.lineBreakWriteCount = -1
    if (!this.builder.endParagraph(frame, end, nextStart)) return
    for (let outer: Frame | undefined = frame; outer?.headingLevel; outer = outer.parent)
      outer.headingLevel = 0
  }

  private openBlock(frame: Frame, start: number): void {
    const { builder } = this
    const parent = frame.parent!
    const { context } = frame
    const { element, attributes } = context
    const { name, parsing, role } = element
    const splitBlock = this.parser.stack.isSplittingBlocks ? this.splitBlocks.pop() : undefined
    if (splitBlock === undefined) this.endParagraph(parent, start, start)
    frame.headingLevel = getHeadingLevel(element, attributes) || parent.headingLevel
    if (role === Role.Cell && splitBlock === undefined) {
      frame.isListing = builder.openCell(hasGutterClass(attributes))
      if (frame.isListing) context.whitespaceMode = WhitespaceMode.Preformatted
    }
    frame.isCode = context.whitespaceMode === WhitespaceMode.Preformatted && frame.headingLevel === 0
    if (frame.isCode && !parent.isCode) builder.language = findCodeBlockLanguage(frame)
    if (splitBlock !== undefined) Object.assign(frame, splitBlock)
    else if (role === Role.List) {
      if (parent.context.role === Role.List) frame.container = parent.list?.lastItem ?? frame.container
      frame.list = new List(element, attributes)
    } else if (role === Role.ListItem) {
      frame.list ??= parent.list = new List(element, NO_ATTRIBUTES)
      const outer = frame.container?.list === frame.list ? frame.container.parent : frame.container
      frame.container = frame.list.addItem(outer, attributes)
    } else if (name === 'blockquote') frame.container = createContainer(frame.container, undefined)
    else if (parsing === Parsing.HorizontalRule) builder.addBreak(start)
    else if (role === Role.Row) builder.openRow()
    else if (parsing === Parsing.Table) builder.listing.reset()
    else if (name === 'figure') builder.openFigure()
    else if (name === 'dt') this.hasTerm = true
    else if (name === 'dd') builder.isDefinition = this.hasTerm
  }

  private openInline(frame: Frame, start: number): void {
    const { reader } = this
    const { context, isCode } = frame
    const { element, attributes, role } = context
    if (role === Role.LineBreak && !isCode) {
      // Two line breaks separate paragraphs.
      if (this.lineBreakWriteCount === reader.writeCount) this.endParagraph(frame, start, start)
      this.lineBreakWriteCount = reader.writeCount
    } else if (INLINE_CODE.has(element) || (isCode && element.name === 'pre')) {
      if (!isCode) context.addMark(CODE_MARK)
      else if (reader.writeCount === 0)
        this.builder.language = findCodeLanguage(attributes) ?? this.builder.language
    } else if (role === Role.Select || role === Role.Option) this.openChoice(context)
    const tex = role === Role.Image ? findImageTex(attributes) : undefined
    if (role === Role.Image && this.settings.images && !isCode && tex === undefined) this.markImage(context)
    reader.openElement(context, frame.parent!.context, attributes)
    if (tex !== undefined) reader.addText(`$${tex}$`, context)
    else if (frame.isListing) reader.addText(findDiffMarker(attributes) ?? '', context)
  }

  /** A cell shows only the selected option, which is its value. Prose lists all options, as `innerText` does. */
  private openChoice(context: ElementContext): void {
    if (context.role === Role.Select) this.selectWriteCount = this.reader.writeCount
    else if (this.reader.writeCount > this.selectWriteCount) this.reader.addText(' / ', context)
    if (context.attributes.mask & Attribute.Selected) context.suffix = ' (selected)'
    context.role = Role.InlineSeparated
  }

  private markImage(context: ElementContext): void {
    const { attributes } = context
    const href = sanitizeHref(attributes.getValue(Attribute.Src) ?? '')
    if (!href || isThin(attributes, 'width') || isThin(attributes, 'height')) return
    context.marks = [...context.marks, IMAGE_MARK, { kind: 'a', href }]
    if (getIconName(context.element, attributes) === '') this.reader.addText(' image ', context)
  }
}

/** Prose does not name a picture by its `title`, nor by its file name unless `images` is set. */
function getAttributeMask({ images }: ProseSettings): number {
  const unusedAttributes = Attribute.Title | (images ? 0 : Attribute.Src)
  return CONTENT_ATTRIBUTES & ~unusedAttributes
}

function getHeadingLevel({ parsing, name }: Element, attributes: Attributes): number {
  if (parsing === Parsing.Heading) return Number(name[1])
  if (attributes.getValue(Attribute.Role) !== 'heading') return 0
  return Number(/^[1-6]$/.exec(attributes.getValueByName('aria-level') ?? '')?.[0] ?? 2)
}

/** The lines of a code block or a heading can be elements, which the cell reader separates. */
function isBlockBoundary({ context, isCode, headingLevel }: Frame): boolean {
  const { element, role, attributes } = context
  const { parsing, name } = element
  if (parsing === Parsing.Heading || !isContentRole(element.role)) return true
  if (role === Role.Inline || isCode) return false
  if (role === Role.List) return true
  if (role === Role.ListItem) return attributes.style.display !== Display.Inline
  // A floated paragraph, or one in a flex row, is still a paragraph.
  if (role === Role.InlineSeparated) return element.role === Role.Block && name !== 'div'
  return (
    role === Role.Block &&
    context.parent!.role !== Role.Math &&
    (headingLevel === 0 || parsing !== Parsing.Block)
  )
}

/** Sphinx and GitHub name the language on a wrapper, up to two levels above the `pre` or the table. */
function findCodeBlockLanguage(frame: Frame): string {
  let candidate: Frame | undefined = frame
  for (let levels = frame.isListing ? 5 : 2; candidate && levels >= 0; levels--) {
    const language = findCodeLanguage(candidate.context.attributes)
    if (language) return language
    candidate = candidate.parent
  }
  return ''
}

export function readProseItems(source: string, settings: ProseSettings): ProseItem[] {
  return new ProseReader(source, settings).readItems()
}
