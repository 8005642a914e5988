// The fast parser: a single pass that builds no tree. It accepts markup whose tree matches its tags, apart from
// optional tags. On markup that needs error recovery it aborts, and the caller uses the parse5 fallback.
// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intable

import { sliceText } from '../../../util/strings'
import type { ScanCache } from './attribute-scanner'
import { Attribute, CONTENT_ATTRIBUTES, NO_ATTRIBUTES } from './attributes'
import {
  canContainPart,
  ELEMENTS,
  type Element,
  isRowOrCell,
  isStructural,
  isTablePart,
  Parsing,
  Role,
} from './elements'
import type { ParserListener } from './events'
import { Scanner, TokenType } from './scanner'
import { findParentDepth, isSelectPart } from './special-elements'
import { TextScanner } from './text-scanner'

export const NEEDS_FALLBACK = -1

const getElement = (name: string): Element => ELEMENTS.get(name)!
const [TBODY, TR] = [getElement('tbody'), getElement('tr')]
const [P, LI, OL, UL] = [getElement('p'), getElement('li'), getElement('ol'), getElement('ul')]
const [FONT, COLGROUP] = [getElement('font'), getElement('colgroup')]
const [LINK, NOBR, FORM] = [getElement('a'), getElement('nobr'), getElement('form')]
const [SELECT, OPTION] = [getElement('select'), getElement('option')]
const [PRE, LISTING] = [getElement('pre'), getElement('listing')]
/** The SVG and MathML elements whose content is parsed as HTML. */
const INTEGRATION_POINT = /^(?:m[ions]|mtext|foreignobject|desc)$/
/** Matches every `annotation-xml` start tag whose `encoding` may be HTML, which makes it an integration point. */
const HTML_ENCODING = /html|&/i
/** These elements, and every element whose `parsing` is not `Generic`, may close the enclosing SVG or MathML. */
const FOREIGN_BREAKOUT = /^(?:span|sub|sup|var|ruby)$/
const PRE_NEWLINE = /\r\n?|\n|(&[#N])|/y

export class FastTableParser {
  private readonly scanner: Scanner
  private readonly textScanner: TextScanner
  private listener!: ParserListener
  private openElements: Element[] = []
  /** The index in `openElements` of the current cell or caption, or -1 between cells. */
  private cellIndex = -1
  /** The `cellIndex` of each enclosing table. */
  private outerCellIndexes: number[] = []
  /** The index in `openElements` of the outermost `svg` or `math`, or -1. */
  private foreignIndex = -1
  /** Whether a `form` has had no end tag, even if it was closed. The HTML parser ignores a second one. */
  private hasForm = false
  private allowsNesting = true

  constructor(
    private readonly source: string,
    readsLinks: boolean,
    /** The attributes that the document's selectors need. */
    selectorAttributes = 0,
    scanCache?: ScanCache,
  ) {
    this.scanner = new Scanner(
      source,
      (readsLinks ? CONTENT_ATTRIBUTES : CONTENT_ATTRIBUTES & ~Attribute.Href) | selectorAttributes,
      scanCache,
    )
    this.textScanner = new TextScanner(this.scanner.window)
  }

  /**
   * Emits the table whose start tag is at `start`. Returns its end offset, or `NEEDS_FALLBACK`, which without
   * `allowsNesting` it also does at a nested table.
   */
  parseTable(start: number, listener: ParserListener, allowsNesting = true): number {
    const { scanner, textScanner } = this
    this.listener = listener
    this.allowsNesting = allowsNesting
    this.openElements = []
    this.outerCellIndexes = []
    this.cellIndex = this.foreignIndex = -1
    this.hasForm = false
    scanner.scanToken(start)
    this.openTable()

    while (this.openElements.length > 0) {
      const textStart =
        this.cellIndex < 0
          ? textScanner.findWhitespaceEnd(scanner.end)
          : textScanner.emitPlainText(scanner.end, listener)
      const token = scanner.scanToken(textStart)
      if (
        scanner.start > textStart &&
        (this.cellIndex < 0 || !textScanner.emitDecodedText(textStart, scanner.start, listener))
      )
        return NEEDS_FALLBACK
      if (token === TokenType.StartTag) {
        if (!this.parsePlainCell(scanner.element) && !this.handleStartTag(scanner.element))
          return NEEDS_FALLBACK
      } else if (token === TokenType.EndTag) {
        if (!this.handleEndTag(scanner.element)) return NEEDS_FALLBACK
      } else if (token === TokenType.EndOfInput) {
        this.closeToDepth(0)
      } else if (this.foreignIndex >= 0) {
        return NEEDS_FALLBACK
      }
    }
    return scanner.end
  }

  /** Emits a cell that contains only words as a single event. Returns false for any other element. */
  private parsePlainCell(element: Element): boolean {
    const { scanner, textScanner, openElements } = this
    if (element.parsing !== Parsing.Cell || openElements[openElements.length - 1] !== TR) return false
    const start = textScanner.findWhitespaceEnd(scanner.end)
    const end = textScanner.findWordsEnd(start)
    const cellEnd = scanner.findCellEnd(end, element)
    if (cellEnd < 0) return false
    const words = sliceText(this.source, start, end)
    if (!this.listener.onPlainCell(element, scanner.attributes, words)) return false
    scanner.end = cellEnd
    return true
  }

  private handleStartTag(element: Element): boolean {
    if (this.foreignIndex >= 0) return this.handleForeignStartTag(element)
    const { parsing } = element
    if (parsing === Parsing.Unsupported) return this.openSpecialElement(element)
    if (isSelectPart(this.openElements[this.openElements.length - 1]!)) return false
    if (isTablePart(parsing)) return this.openTablePart(element)
    if (parsing === Parsing.RawText) return this.skipRawText(element)
    if (this.cellIndex < 0) return this.skipEmptyFont(element)

    if (parsing === Parsing.Formatting) {
      if ((element === LINK || element === NOBR) && this.findIndexInCell(element) >= 0) return false
    } else if (parsing === Parsing.Foreign) {
      return this.handleForeignStartTag(element)
    } else if (isStructural(parsing)) {
      if (parsing === Parsing.ListItem && !this.closeListItem(element)) return false
      if (!this.closeParagraph()) return false
      if (parsing === Parsing.Table) return this.allowsNesting && this.openTable()
      if (parsing === Parsing.Heading && this.openElements.at(-1)!.parsing === Parsing.Heading) return false
      // The start number of a reversed list depends on items that are not parsed yet.
      if (this.scanner.attributes.mask & Attribute.Reversed) return false
    }
    this.pushElement(element)
    if (parsing === Parsing.Void || parsing === Parsing.HorizontalRule) this.popElement(this.scanner.end)
    return parsing !== Parsing.Block || this.skipFirstNewline(element)
  }

  private closeParagraph(): boolean {
    const index = this.findIndexInCell(P)
    return index < 0 || this.closeImpliedElements(index)
  }

  private openSpecialElement(element: Element): boolean {
    if (this.cellIndex < 0 || (element === FORM && (this.hasForm || !this.closeParagraph()))) return false
    const depth = findParentDepth(element, this.openElements)
    if (depth < 0) return false
    this.hasForm ||= element === FORM
    this.closeToDepth(depth)
    this.pushElement(element)
    return true
  }

  private openTable(): true {
    this.outerCellIndexes.push(this.cellIndex)
    this.cellIndex = -1
    this.pushElement(this.scanner.element)
    return true
  }

  /** Closes the elements that cannot contain `element`, and opens its implied row group and row. */
  private openTablePart(element: Element): true {
    const { openElements } = this
    const { parsing } = element
    if (this.cellIndex >= 0) this.closeToDepth(this.cellIndex)
    let parent = openElements[openElements.length - 1]!.parsing
    while (parent !== Parsing.Table && !canContainPart(parent, parsing)) {
      this.closeToDepth(openElements.length - 1)
      parent = openElements[openElements.length - 1]!.parsing
    }
    if (parsing === Parsing.Column) {
      if (parent === Parsing.Table) this.pushImpliedElement(COLGROUP)
      return true
    }
    if (isRowOrCell(parsing) && openElements[openElements.length - 1]!.parsing === Parsing.Table)
      this.pushImpliedElement(TBODY)
    if (parsing === Parsing.Cell && openElements[openElements.length - 1] !== TR) this.pushImpliedElement(TR)
    if (parsing === Parsing.Cell || parsing === Parsing.Caption) this.cellIndex = openElements.length
    this.pushElement(element)
    return true
  }

  private handleForeignStartTag(element: Element): boolean {
    const hasParsingRules = element.parsing !== Parsing.Generic && element.parsing !== Parsing.Foreign
    if (hasParsingRules || FOREIGN_BREAKOUT.test(element.name)) return false
    const { start, end } = this.scanner
    if (element.name === 'annotation-xml' && HTML_ENCODING.test(this.source.slice(start, end))) return false
    if (this.foreignIndex < 0) this.foreignIndex = this.openElements.length
    else if (INTEGRATION_POINT.test(this.openElements.at(-1)!.name)) return false
    this.pushElement(element)
    if (this.scanner.selfClosing) this.popElement(this.scanner.end)
    return true
  }

  private skipRawText(element: Element): boolean {
    if (element.role !== Role.Hidden) return false
    if (this.cellIndex < 0 && element.name !== 'script' && element.name !== 'style') return false
    const { scanner } = this
    this.closeColumnGroup()
    // Emitted although hidden, so that both parsers report the same elements.
    this.pushElement(element)
    const end = scanner.findRawTextEnd()
    if (element.name === 'script' && scanner.attributes.getValue(Attribute.Type)?.startsWith('math/tex'))
      this.listener.onText(this.source.slice(scanner.end, end))
    scanner.scanToken(end)
    this.popElement(scanner.start)
    return true
  }

  /**
   * Skips a whitespace-only `font` between cells, which Word content pasted in some browsers has. It is not
   * rendered.
   */
  private skipEmptyFont(element: Element): boolean {
    const { scanner } = this
    if (element !== FONT || this.outerCellIndexes.length > 1) return false
    this.closeColumnGroup()
    const end = this.textScanner.findWhitespaceEnd(scanner.end)
    return scanner.scanToken(end) === TokenType.EndTag && scanner.start === end && scanner.element === FONT
  }

  private closeColumnGroup(): void {
    if (this.openElements.at(-1) === COLGROUP) this.closeToDepth(this.openElements.length - 1)
  }

  private skipFirstNewline(element: Element): boolean {
    if (element !== PRE && element !== LISTING) return true
    PRE_NEWLINE.lastIndex = this.scanner.end
    if (PRE_NEWLINE.exec(this.source)![1]) return false
    this.scanner.end = PRE_NEWLINE.lastIndex
    return true
  }

  /** A list item closes the previous one, if only a paragraph or inline elements are still open in it. */
  private closeListItem(item: Element): boolean {
    for (let index = this.openElements.length - 1; index > this.cellIndex; index--) {
      const { parsing, name } = this.openElements[index]!
      if (parsing === Parsing.ListItem)
        return (name === 'li') !== (item === LI) || this.closeImpliedElements(index)
      if (parsing === Parsing.Unsupported || name === 'dialog' || name === 'search') return false
      if (isStructural(parsing) && name !== 'p' && name !== 'div' && name !== 'address') break
    }
    return true
  }

  private handleEndTag(element: Element): boolean {
    const { openElements } = this
    const { parsing } = element
    const current = openElements[openElements.length - 1]!
    if (element === SELECT && current === OPTION && openElements.at(-2) === SELECT) {
      this.closeToDepth(openElements.length - 1)
    } else if (current !== element) {
      if (this.foreignIndex >= 0 || isSelectPart(current) || (element === FORM && this.hasForm)) return false
      const hasTableScope = isTablePart(parsing) || parsing === Parsing.Table
      const index = hasTableScope ? this.findIndexInTable(element) : this.findIndexInCell(element)
      if (index < 0) return this.isIgnoredEndTag(element)
      if (!hasTableScope && !this.canCloseThrough(index)) return false
      this.closeToDepth(index + 1)
    }
    if (element === FORM) this.hasForm = false
    this.popElement(this.scanner.start)
    return true
  }

  /** Whether the HTML parser ignores this end tag when it has no matching start tag. */
  private isIgnoredEndTag({ parsing, name }: Element): boolean {
    if (parsing === Parsing.Paragraph || parsing === Parsing.Heading || name === 'br') return false
    return this.openElements.at(-1)!.parsing !== Parsing.ColumnGroup || parsing === Parsing.Column
  }

  /** Whether the end tag of `openElements[index]` closes all elements above it without error recovery. */
  private canCloseThrough(index: number): boolean {
    const element = this.openElements[index]!
    for (let innerIndex = index + 1; innerIndex < this.openElements.length; innerIndex++) {
      const innerElement = this.openElements[innerIndex]!
      if (innerElement.parsing === Parsing.Generic) continue
      if (innerElement.parsing === Parsing.Unsupported || element.parsing === Parsing.Unsupported)
        return false
      if (innerElement.parsing === Parsing.Formatting || !isStructural(element.parsing)) return false
      if (
        innerElement.parsing === Parsing.Heading ||
        (element === LI && (innerElement === OL || innerElement === UL))
      )
        return false
    }
    return true
  }

  private closeImpliedElements(index: number): boolean {
    if (!this.canCloseThrough(index)) return false
    this.closeToDepth(index)
    return true
  }

  private findIndexInCell(element: Element): number {
    // `element` is usually absent, and in V8 `includes` is much faster than `lastIndexOf`.
    const isOpen = this.cellIndex >= 0 && this.openElements.includes(element, this.cellIndex + 1)
    return isOpen ? this.openElements.lastIndexOf(element) : -1
  }

  private findIndexInTable(element: Element): number {
    for (let index = this.openElements.length - 1; ; index--) {
      if (this.openElements[index] === element) return index
      if (this.openElements[index]!.parsing === Parsing.Table) return -1
    }
  }

  private pushElement(element: Element): void {
    const { scanner } = this
    this.openElements.push(element)
    this.listener.onStartTag(element, scanner.attributes, scanner.start, scanner.end)
  }

  private pushImpliedElement(element: Element): void {
    this.openElements.push(element)
    this.listener.onStartTag(element, NO_ATTRIBUTES, this.scanner.start, this.scanner.start)
  }

  /** Closes elements with omitted end tags until `depth` elements remain open. */
  private closeToDepth(depth: number): void {
    while (this.openElements.length > depth) this.popElement(this.scanner.start, this.scanner.start)
  }

  private popElement(start: number, end = this.scanner.end): void {
    const { parsing } = this.openElements.pop()!
    if (parsing === Parsing.Table) this.cellIndex = this.outerCellIndexes.pop()!
    else if (this.openElements.length === this.cellIndex) this.cellIndex = -1
    else if (this.openElements.length === this.foreignIndex) this.foreignIndex = -1
    this.listener.onEndTag(start, end)
  }
}
