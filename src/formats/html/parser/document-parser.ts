// The parser for whole documents: a single pass that builds no tree and accepts any markup. It emits balanced
// events, with the implied tags and the error recovery of the HTML standard, except that it never moves content:
// text between the cells of a table stays in source order.
// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inbody

import { decodeHTML } from 'entities/decode'
import { CharCode } from '../../../util/character-codes'
import type { ScanCache } from './attribute-scanner'
import { Attribute, NO_ATTRIBUTES } from './attributes'
import { canContainPart, ELEMENTS, type Element, isRowOrCell, isTablePart, Parsing, Role } from './elements'
import { type DocumentListener, TextMode } from './events'
import { OpenElementStack } from './open-element-stack'
import { Scanner, TokenType } from './scanner'
import { decodeText, TextScanner } from './text-scanner'

export type { DocumentListener }

export const NO_MORE_TABLES = -1

const getElement = (name: string): Element => ELEMENTS.get(name)!
const [HTML, BODY, IMG] = [getElement('html'), getElement('body'), getElement('img')]
const [TABLE, TBODY, TR] = [getElement('table'), getElement('tbody'), getElement('tr')]
const [P, BR, LINK] = [getElement('p'), getElement('br'), getElement('a')]
const [PRE, NOSCRIPT] = [getElement('pre'), getElement('noscript')]
const HEAD_CONTENT = /^(?:head|base|link|meta|title|style|script|noscript|noframes|template)$/
/** The SVG and MathML elements whose content is parsed as HTML. */
const INTEGRATION_POINT = /^(?:m[ions]|mtext|annotation-xml|foreignobject|desc)$/
/** These elements have parsing rules in HTML, but do not close the enclosing SVG. */
const SVG_HOMONYM = /^(?:a|font|image|script|style|title)$/
const FIRST_NEWLINE = /\r\n?|\n|/y

export class DocumentParser {
  /** The source offsets of the current text event. */
  textStart = 0
  textEnd = 0
  readonly stack: OpenElementStack
  /** Its current token is the `table` start tag after `seekTable`, and the tag of the event during a tag event. */
  readonly scanner: Scanner
  private readonly textScanner: TextScanner
  /** In XML, any element can be self-closing. */
  private readonly isXml: boolean
  private hasBody = false
  private hasPendingTable = false
  private skippedElementEnd = -1
  private skippedElementIndex = 0

  /** `attributeMask` has the bits of the attributes to read. */
  constructor(
    private readonly source: string,
    attributeMask: number,
    private readonly listener: DocumentListener,
    scanCache?: ScanCache,
  ) {
    this.scanner = new Scanner(source, attributeMask, scanCache)
    this.textScanner = new TextScanner(this.scanner.window)
    this.stack = new OpenElementStack(listener, this.scanner)
    if (source.charCodeAt(0) === CharCode.ByteOrderMark) this.scanner.end = 1
    this.isXml = source.startsWith('<?xml', this.scanner.end)
  }

  /**
   * Emits events up to the next `table` start tag, and returns its offset. The open elements are then the table's
   * ancestors. The next call descends into the table, unless `skipTo` is called first. At the end of the input,
   * closes all elements and returns `NO_MORE_TABLES`.
   */
  seekTable(): number {
    const { scanner, stack, listener } = this
    if (this.hasPendingTable) stack.push(TABLE, scanner.attributes, scanner.end)
    this.hasPendingTable = false
    while (!this.hasPendingTable) {
      if (this.skippedElementEnd >= 0) this.closeSkippedElement()
      const canSplitText = this.hasBody && !stack.hasClosedFormatting && listener.textMode === TextMode.Split
      const textStart = canSplitText ? this.textScanner.emitPlainText(scanner.end, listener) : scanner.end
      const token = scanner.scanToken(textStart)
      if (scanner.start > textStart) this.handleText(textStart, scanner.start)
      if (token === TokenType.StartTag) this.handleStartTag(scanner.element)
      else if (token === TokenType.EndTag) this.handleEndTag(scanner.element)
      else if (token === TokenType.EndOfInput) {
        stack.closeToDepth(0)
        return NO_MORE_TABLES
      }
    }
    return scanner.start
  }

  /** Resumes at `offset`, the end of the table that `seekTable` returned, and emits no event for that table. */
  skipTo(offset: number): void {
    this.hasPendingTable = false
    this.scanner.end = offset
  }

  /** Emits the events of the whole document. */
  parse(): void {
    while (this.seekTable() !== NO_MORE_TABLES);
  }

  /** During a start tag event, makes the next event the end tag of that element, and resumes at offset `end`. */
  skipElement(end: number): void {
    this.skippedElementEnd = end
    this.skippedElementIndex = this.stack.depth - 1
  }

  private closeSkippedElement(): void {
    const end = this.skippedElementEnd
    if (this.stack.depth > this.skippedElementIndex) this.stack.pop(end, end)
    this.scanner.end = end
    this.skippedElementEnd = -1
  }

  private handleText(start: number, end: number): void {
    const { listener, stack } = this
    if (listener.textMode === TextMode.Ignored && this.hasBody && !stack.hasClosedFormatting) return
    if (this.textScanner.findWhitespaceEnd(start) >= end && !listener.preservesLineBreaks) {
      if (this.hasBody) listener.onWhitespace()
      return
    }
    if (!this.hasBody && stack.depth <= 1) this.openBody(undefined)
    stack.reopenFormattingElements()
    const text = this.sliceText(start, end)
    listener.onText(decodeText(text))
  }

  private sliceText(start: number, end: number): string {
    this.textStart = start
    this.textEnd = end
    let text = this.source.slice(start, end)
    if (text.includes('\0')) text = text.replaceAll('\0', '')
    return this.listener.preservesLineBreaks ? text.replace(/\r\n?/g, '\n') : text
  }

  /** Opens `html` if necessary, then `body` unless `element`, the current start tag, precedes the body. */
  private openBody(element: Element | undefined): void {
    const { scanner, stack } = this
    if (stack.depth === 0 && element === HTML) stack.push(HTML, scanner.attributes, scanner.end)
    else if (stack.depth === 0) stack.push(HTML, NO_ATTRIBUTES, scanner.start)
    if (element === HTML || (element !== undefined && HEAD_CONTENT.test(element.name))) return
    this.hasBody = true
    if (element === BODY) stack.push(BODY, scanner.attributes, scanner.end)
    else stack.push(BODY, NO_ATTRIBUTES, scanner.start)
  }

  private handleStartTag(element: Element): void {
    const { scanner, stack } = this
    const { parsing } = element
    if (!this.hasBody && stack.depth <= 1) this.openBody(element)
    if (stack.foreignIndex >= 0 && this.isForeignContent(element))
      this.openElement(element, scanner.selfClosing)
    else if (parsing <= Parsing.Void || parsing === Parsing.Foreign) this.openInline(element)
    else if (parsing < Parsing.Table) this.openBlock(element)
    else if (parsing === Parsing.Table) this.prepareTable()
    else if (parsing === Parsing.RawText) this.openRawText(element)
    else if (isTablePart(parsing)) this.openTablePart(element)
    else this.openSpecial(element)
  }

  private openElement(element: Element, isEmpty = false): void {
    const { scanner, stack } = this
    stack.push(element, scanner.attributes, scanner.end)
    if (isEmpty || (scanner.selfClosing && this.isXml)) stack.pop(scanner.end, scanner.end)
  }

  /** Returns whether `element` continues the open SVG or MathML, and closes that if `element` is HTML. */
  private isForeignContent({ parsing, name }: Element): boolean {
    const { stack } = this
    if (parsing === Parsing.Generic || parsing === Parsing.Foreign || SVG_HOMONYM.test(name))
      return parsing !== Parsing.RawText
    if (
      !stack.elements.some((open, index) => index > stack.foreignIndex && INTEGRATION_POINT.test(open.name))
    )
      stack.closeToDepth(stack.foreignIndex)
    return false
  }

  private openInline(element: Element): void {
    const { parsing } = element
    if (element === LINK) this.stack.closeFormattingElement(LINK, this.scanner.start)
    this.stack.reopenFormattingElements()
    this.openElement(
      element,
      parsing === Parsing.Void || (parsing === Parsing.Foreign && this.scanner.selfClosing),
    )
  }

  private openBlock(element: Element): void {
    const { scanner, stack } = this
    const { parsing } = element
    if (parsing === Parsing.ListItem) stack.closeListItem(element)
    stack.closeParagraph()
    if (parsing === Parsing.Heading && stack.current.parsing === Parsing.Heading)
      stack.closeToDepth(stack.depth - 1)
    this.openElement(element, parsing === Parsing.HorizontalRule)
    if (element !== PRE) return
    FIRST_NEWLINE.lastIndex = scanner.end
    FIRST_NEWLINE.test(this.source)
    scanner.end = FIRST_NEWLINE.lastIndex
  }

  private prepareTable(): void {
    const { stack } = this
    stack.closeParagraph()
    // Between cells, a table ends the open table.
    const { parsing } = stack.current
    if (parsing === Parsing.Table || parsing === Parsing.RowGroup || parsing === Parsing.Row)
      stack.closeToDepth(stack.tableIndex)
    this.hasPendingTable = true
  }

  /** Closes the elements that cannot contain `element`, and opens its implied row group and row. */
  private openTablePart(element: Element): void {
    const { scanner, stack } = this
    const { parsing } = element
    if (stack.tableIndex < 0 || parsing === Parsing.Column) return
    while (
      stack.current !== TABLE &&
      !(isTablePart(stack.current.parsing) && isPartOf(stack.current, element))
    )
      stack.closeToDepth(stack.depth - 1)
    if (isRowOrCell(parsing) && stack.current === TABLE) stack.push(TBODY, NO_ATTRIBUTES, scanner.start)
    if (parsing === Parsing.Cell && stack.current !== TR) stack.push(TR, NO_ATTRIBUTES, scanner.start)
    this.openElement(element)
  }

  private openRawText(element: Element): void {
    const { scanner, stack, listener } = this
    // No script runs, so `noscript` in the body contains markup.
    if (element === NOSCRIPT && this.hasBody) {
      this.openElement(element)
      return
    }
    // Self-closing `<title/>` and `<style/>` are empty in SVG and XHTML.
    const isEmpty =
      scanner.selfClosing && (element.name !== 'script' || this.isXml || stack.foreignIndex >= 0)
    stack.push(element, scanner.attributes, scanner.end)
    if (isEmpty) {
      stack.pop(scanner.end, scanner.end)
      return
    }
    const end = scanner.findRawTextEnd()
    if (element.role !== Role.Hidden || scanner.attributes.getValue(Attribute.Type)?.startsWith('math/tex')) {
      const text = this.sliceText(scanner.end, end)
      listener.onText(element.name === 'textarea' ? decodeHTML(text) : text)
    }
    scanner.scanToken(end)
    stack.pop(scanner.start, scanner.end)
  }

  private openSpecial(element: Element): void {
    const { scanner, stack, source } = this
    const { name } = element
    if (/^(?:html|head|body|frame|frameset)$/.test(name)) return
    if (name === 'form' || name === 'plaintext') stack.closeParagraph()
    else if (name === 'button' || name === 'select') stack.closeInScope(element)
    else if (/^(?:opt|r[bpt]$)/.test(name) && /^(?:option|r[bpt])$/.test(stack.current.name))
      stack.closeToDepth(stack.depth - 1)
    this.openElement(name === 'image' ? IMG : element, name === 'image')
    if (name !== 'plaintext') return
    this.listener.onText(this.sliceText(scanner.end, source.length))
    scanner.end = source.length
  }

  private handleEndTag(element: Element): void {
    const { scanner, stack } = this
    if (element === BODY || element === HTML || stack.depth === 0) return
    if (element.parsing === Parsing.Formatting) stack.closeFormattingElement(element, scanner.end)
    else if (stack.current === element) stack.pop(scanner.start, scanner.end)
    else if (!stack.closeInScope(element, scanner.end) && (element === P || element === BR) && this.hasBody) {
      stack.push(element, NO_ATTRIBUTES, scanner.start)
      stack.pop(scanner.start, scanner.end)
    }
  }
}

function isPartOf(parent: Element, child: Element): boolean {
  return parent.parsing !== Parsing.Caption && canContainPart(parent.parsing, child.parsing)
}
