// The open elements of the document parser, and the rules that close them when tags are missing or misnested.
// Every push and pop is an event, so the events are always balanced.
// https://html.spec.whatwg.org/multipage/parsing.html#the-stack-of-open-elements

import type { Attributes } from './attributes'
import { type Element, isStructural, isTablePart, Parsing, Role } from './elements'
import type { DocumentListener } from './events'
import type { Scanner } from './scanner'

/** As in Chromium, an element beyond this depth becomes a sibling of the current element. */
const MAX_DEPTH = 512
/** The maximum number of elements that one misnested tag reopens. */
const MAX_REOPENED_ELEMENTS = 8
const SCOPE_BOUNDARY = /^(?:applet|marquee|object|template)$/
/** Elements with special parsing rules that are nevertheless closed by the end tag of an inline ancestor. */
const PHRASING = /^(?:opt|r[bpt]|svg|math)/

interface OpenElement {
  element: Element
  attributes: Attributes
}

function isScopeBoundary({ parsing, name }: Element): boolean {
  return (
    parsing === Parsing.Table ||
    isTablePart(parsing) ||
    (parsing === Parsing.Unsupported && SCOPE_BOUNDARY.test(name))
  )
}

/** https://html.spec.whatwg.org/multipage/parsing.html#special */
function isSpecial({ parsing, name }: Element): boolean {
  return isStructural(parsing) && (parsing < Parsing.Foreign || !PHRASING.test(name))
}

export class OpenElementStack {
  /** Outermost first. `attributes` is parallel to it. */
  readonly elements: Element[] = []
  readonly attributes: Attributes[] = []
  /** The index of the innermost table, or -1. */
  tableIndex = -1
  /** The index of the outermost `svg` or `math`, or -1. */
  foreignIndex = -1
  /**
   * True while blocks are closed and reopened to end a formatting element that encloses them, as in
   * `<b><p>a</b>b</p>`. The rendered block continues across these events.
   */
  isSplittingBlocks = false
  private readonly outerTableIndexes: number[] = []
  /** Formatting elements that were closed without their end tag, innermost first. */
  private closedFormatting: OpenElement[] = []

  constructor(
    private readonly listener: DocumentListener,
    private readonly scanner: Scanner,
  ) {}

  get depth(): number {
    return this.elements.length
  }

  get current(): Element {
    return this.elements[this.elements.length - 1]!
  }

  /** Whether the next text or inline element reopens formatting elements. */
  get hasClosedFormatting(): boolean {
    return this.closedFormatting.length > 0
  }

  /** `end` is the end offset of the start tag. For an implied tag, it is the start of the current token. */
  push(element: Element, attributes: Attributes, end: number): void {
    const { elements } = this
    const { parsing } = element
    if (elements.length >= MAX_DEPTH && !isTablePart(parsing)) {
      this.closeToDepth(MAX_DEPTH - 1)
      this.closedFormatting = []
    }
    if (parsing === Parsing.Table) {
      this.outerTableIndexes.push(this.tableIndex)
      this.tableIndex = elements.length
    } else if (parsing === Parsing.Foreign && this.foreignIndex < 0) this.foreignIndex = elements.length
    else if (parsing === Parsing.Cell && this.closedFormatting.length > 0) this.closedFormatting = []
    elements.push(element)
    this.attributes.push(attributes)
    this.listener.onStartTag(element, attributes, this.scanner.start, end)
  }

  pop(start: number, end: number): void {
    const element = this.elements.pop()!
    this.attributes.pop()
    if (element.parsing === Parsing.Table) this.tableIndex = this.outerTableIndexes.pop()!
    else if (this.elements.length === this.foreignIndex) this.foreignIndex = -1
    if (this.closedFormatting.length > 0 && isScopeBoundary(element)) this.closedFormatting = []
    this.listener.onEndTag(start, end)
  }

  /** Closes elements with omitted end tags until `depth` elements remain open. */
  closeToDepth(depth: number): void {
    const { elements, scanner } = this
    while (elements.length > depth) {
      const element = this.current
      const isReopened = element.parsing === Parsing.Formatting && this.foreignIndex < 0
      if (isReopened && this.closedFormatting.length < MAX_REOPENED_ELEMENTS)
        this.closedFormatting.push({ element, attributes: this.attributes.at(-1)! })
      this.pop(scanner.start, scanner.start)
    }
  }

  /** https://html.spec.whatwg.org/multipage/parsing.html#reconstruct-the-active-formatting-elements */
  reopenFormattingElements(): void {
    while (this.closedFormatting.length > 0) {
      const { element, attributes } = this.closedFormatting.pop()!
      this.push(element, attributes, this.scanner.start)
    }
  }

  /** A paragraph cannot contain a block, so the search ends at the first special element. */
  closeParagraph(): void {
    const { elements } = this
    let index = elements.length - 1
    while (index > 0 && !isSpecial(elements[index]!)) index--
    if (elements[index]!.parsing === Parsing.Paragraph) this.closeToDepth(index)
  }

  closeListItem(item: Element): void {
    for (let index = this.elements.length - 1; index > 0; index--) {
      const element = this.elements[index]!
      const { parsing, name } = element
      if (parsing === Parsing.ListItem && (name === 'li') === (item.name === 'li')) this.closeToDepth(index)
      if (isSpecial(element) && name !== 'p' && name !== 'div' && name !== 'address') return
    }
  }

  /** Closes the innermost `element` that its end tag can reach. Returns false if there is none. */
  closeInScope(element: Element, end = this.scanner.start): boolean {
    const index = this.findIndexInScope(element)
    if (index < 0) return false
    this.closeToDepth(index + 1)
    this.pop(this.scanner.start, end)
    return true
  }

  /** A streaming form of the adoption agency algorithm: the elements inside `element` are closed and reopened. */
  closeFormattingElement(element: Element, end: number): void {
    const { elements, scanner, closedFormatting } = this
    if (closedFormatting.length > 0) {
      const closedIndex = closedFormatting.findIndex((closed) => closed.element === element)
      if (closedIndex >= 0) {
        closedFormatting.splice(closedIndex, 1)
        return
      }
    }
    if (this.current === element) {
      this.pop(scanner.start, end)
      return
    }
    const index = this.findIndexInScope(element)
    if (index < 0) return
    const blocks: OpenElement[] = []
    for (let inner = index + 1; inner < elements.length && blocks.length < MAX_REOPENED_ELEMENTS; inner++) {
      if (isSpecial(elements[inner]!))
        blocks.push({ element: elements[inner]!, attributes: this.attributes[inner]! })
    }
    this.isSplittingBlocks = blocks.length > 0
    this.closeToDepth(index + 1)
    this.pop(scanner.start, end)
    for (const block of blocks) this.push(block.element, block.attributes, scanner.start)
    this.isSplittingBlocks = false
  }

  private findIndexInScope(element: Element): number {
    const { elements } = this
    const { parsing, name } = element
    if (parsing === Parsing.Table) return this.tableIndex
    // The element is usually absent, and in V8 `includes` is much faster than a loop.
    if (parsing !== Parsing.Heading && !elements.includes(element)) return -1
    if (name === 'template') return elements.lastIndexOf(element)
    const isInline = parsing !== Parsing.Formatting && !isSpecial(element)
    for (let index = elements.length - 1; index > this.tableIndex; index--) {
      const open = elements[index]!
      if (open === element || (parsing === Parsing.Heading && open.parsing === parsing)) return index
      if (isTablePart(parsing)) continue
      if (isInline ? isSpecial(open) : isScopeBoundary(open) || (name === 'li' && open.role === Role.List))
        break
    }
    return -1
  }
}
