// Follows the open elements of a document up to a table. Only the table's ancestors and their earlier siblings can
// affect its style, so elements are matched late, and the descendants of a closed element not at all.

import { isAriaTable } from '../parser/aria-tree'
import { Attribute, type Attributes } from '../parser/attributes'
import { DocumentParser } from '../parser/document-parser'
import type { Element } from '../parser/elements'
import { type DocumentListener, TextMode } from '../parser/events'
import type { DocumentStyles } from './document-styles'
import { skipInlineContent } from './inline-content'
import type { ParentState } from './parent-state'

const MAX_PENDING_ELEMENTS = 1000

interface PendingElement {
  element: Element
  attributes: Attributes
  start: number
  end: number
  isOpen: boolean
}

export class AncestorTracker implements DocumentListener {
  readonly preservesLineBreaks = false
  readonly textMode = TextMode.Ignored
  /** The state of the document and of each open element that was matched. */
  private readonly openStates: ParentState[]
  /** The unmatched open elements and their earlier siblings, in document order, in the first `pendingCount` items. */
  private readonly pendingElements: PendingElement[] = []
  private pendingCount = 0
  /** The indexes of the open elements in `pendingElements`. */
  private openIndexes: number[] = []

  readonly parser: DocumentParser

  constructor(
    source: string,
    private readonly styles: DocumentStyles,
  ) {
    this.parser = new DocumentParser(source, styles.attributeMask | Attribute.Role, this)
    this.openStates = [styles.matcher.createDocumentState()]
  }

  /** Matches the pending elements, and returns the state of the innermost open element. */
  getCurrentState(): ParentState {
    const { openStates } = this
    for (let index = 0; index < this.pendingCount; index++) {
      const { element, attributes, start, end, isOpen } = this.pendingElements[index]!
      const state = this.styles.matchElement(openStates.at(-1)!, element, attributes, start, end)
      if (isOpen) openStates.push(state)
    }
    this.pendingCount = 0
    this.openIndexes = []
    return openStates.at(-1)!
  }

  onStartTag(element: Element, attributes: Attributes, start: number, end: number): void {
    this.openIndexes.push(this.pendingCount)
    this.pendingElements[this.pendingCount++] = { element, attributes, start, end, isOpen: true }
    // The parser does not stop at an ARIA table, so its parent's state must be saved now.
    if (this.pendingCount === MAX_PENDING_ELEMENTS || isAriaTable(element, attributes)) this.getCurrentState()
    else if (end > start) skipInlineContent(this.parser, element, end)
  }

  onEndTag(): void {
    const index = this.openIndexes.pop()
    if (index === undefined) this.openStates.pop()
    else this.pendingElements[index]!.isOpen = false
    this.pendingCount = index === undefined ? 0 : index + 1
  }

  onText(): void {}
  onWords(): void {}
  onWhitespace(): void {}
}
