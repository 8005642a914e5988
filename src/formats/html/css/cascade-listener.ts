// The stage between a parser and its listener that applies style sheets. It passes every event on, with the
// cascaded style in `attributes` and generated content as an element,
// so listeners know nothing of sheets and every parser produces the same result.

import type { Attributes } from '../parser/attributes'
import type { Element } from '../parser/elements'
import type { DocumentListener, ParserListener, TextMode } from '../parser/events'
import type { DocumentStyles } from './document-styles'
import { GENERATED_ELEMENT, getGeneratedText, type PseudoElement } from './generated-content'
import type { ParentState } from './parent-state'

export class CascadeListener implements ParserListener {
  /** The state of the first element's parent, then of each open element. */
  private readonly states: ParentState[] = []
  /** The state of a cell for which the listener declined `onPlainCell`. Its start tag is the next event. */
  private pendingCell: ParentState | undefined = undefined

  /** `start` is the offset of the first element. */
  constructor(
    private readonly styles: DocumentStyles,
    private readonly listener: DocumentListener & Partial<ParserListener>,
    private readonly start: number,
  ) {}

  get preservesLineBreaks(): boolean {
    return this.listener.preservesLineBreaks
  }

  get textMode(): TextMode | undefined {
    return this.listener.textMode
  }

  onStartTag(element: Element, attributes: Attributes, start: number, end: number): void {
    const { states, styles } = this
    if (states.length === 0) {
      // A document parser that starts in the middle of a document first emits an implied `html` and `body`.
      if (this.start > 0 && (element.name === 'html' || element.name === 'body')) {
        this.listener.onStartTag(element, attributes, start, end)
        return
      }
      states.push(styles.getParentState(element, this.start))
    }
    const state = this.pendingCell ?? styles.matchElement(states.at(-1)!, element, attributes, start, end)
    this.pendingCell = undefined
    states.push(state)
    this.listener.onStartTag(element, styles.resolver.resolveAttributes(state), start, end)
    if (state.generatedContent === undefined) return
    const { before } = state.generatedContent
    // An element that is reopened after a misnested tag has had its pseudo-elements.
    if (end === start) state.generatedContent = undefined
    else if (before) this.emitPseudoElement(before, state, end)
  }

  onPlainCell(element: Element, attributes: Attributes, words: string): boolean {
    const { matcher, resolver, usesEmpty } = this.styles
    // White space is content for `:empty`, which therefore needs the offset of the start tag event.
    if (words === '' && usesEmpty) return false
    const state = matcher.matchChild(this.states.at(-1)!, element, attributes)
    const styledAttributes = resolver.resolveAttributes(state)
    const isAccepted =
      state.generatedContent === undefined && this.listener.onPlainCell!(element, styledAttributes, words)
    if (!isAccepted) this.pendingCell = state
    return isAccepted
  }

  onEndTag(start: number, end: number): void {
    const state = this.states.pop()
    const after = state?.generatedContent?.after
    if (after) this.emitPseudoElement(after, state, start)
    this.listener.onEndTag(start, end)
  }

  private emitPseudoElement(pseudoElement: PseudoElement, host: ParentState, offset: number): void {
    const { resolver, countSteps } = this.styles
    const text = getGeneratedText(pseudoElement, host.element, resolver.resolveAttributes(host), countSteps)
    if (text === '') return
    this.listener.onStartTag(GENERATED_ELEMENT, pseudoElement.attributes, offset, offset)
    this.listener.onText(text)
    this.listener.onEndTag(offset, offset)
  }

  onText(text: string): void {
    this.listener.onText(text)
  }

  onWords(words: string): void {
    this.listener.onWords(words)
  }

  onWhitespace(): void {
    this.listener.onWhitespace()
  }
}
