// The style sheets of one document, and the ancestors and earlier siblings of its tables, which selectors need.

import { createLimitError, type Limits } from '../../../util/limits'
import type { ReadSettings } from '../options'
import { isAriaTable } from '../parser/aria-tree'
import { type Attributes, NO_ATTRIBUTES } from '../parser/attributes'
import { NO_MORE_TABLES } from '../parser/document-parser'
import { ELEMENTS, type Element, Parsing } from '../parser/elements'
import type { DocumentListener } from '../parser/events'
import { AncestorTracker } from './ancestor-tracker'
import { CascadeListener } from './cascade-listener'
import { Lookahead } from './lookahead'
import { NO_OFFSET, type ParentState } from './parent-state'
import { RuleIndex } from './rule-index'
import { SelectorMatcher } from './selector-matcher'
import { findSheets, isQuirksMode } from './style-elements'
import { StyleResolver } from './style-resolver'
import { hasVariableReference } from './variables'

/** The first elements may exceed `limits.styleSteps` by the steps of this many elements. */
const INITIAL_ELEMENT_CREDIT = 20_000
const getElement = (name: string): Element => ELEMENTS.get(name)!
const [HTML, HEAD, BODY, TABLE] = [
  getElement('html'),
  getElement('head'),
  getElement('body'),
  getElement('table'),
]
const SCRIPT = /<script(?![^<>]{0,200}(?:json|math\/))[\t\n\f\r >]|\sonclick=/i

export class DocumentStyles {
  readonly matcher: SelectorMatcher
  readonly resolver: StyleResolver
  /** For the start offset of each table seen so far, the state of its parent just before it. */
  private readonly parentStates = new Map<number, ParentState>()
  private readonly tableEnds = new Map<number, number>()
  private ancestors: AncestorTracker | undefined = undefined
  /** The offset of the table at which the parser of `ancestors` has stopped. */
  private parserOffset: number | undefined = undefined
  private remainingSteps: number

  constructor(
    private readonly source: string,
    private readonly index: RuleIndex,
    private readonly limits: Limits,
  ) {
    this.remainingSteps = limits.styleSteps * INITIAL_ELEMENT_CREDIT
    this.matcher = new SelectorMatcher(
      index,
      new Lookahead(source, this.countSteps),
      this.countSteps,
      limits.styleSteps,
    )
    let hasScripts: boolean | undefined
    this.resolver = new StyleResolver(
      { index, hasScripts: () => (hasScripts ??= SCRIPT.test(source)) },
      this.countSteps,
    )
  }

  readonly countSteps = (stepCount: number): void => {
    this.remainingSteps -= stepCount
    if (this.remainingSteps < 0) throw createLimitError('styleSteps', this.limits)
  }

  /** The attributes that selectors test. The parser of a cascade must read them in addition to its own. */
  get attributeMask(): number {
    return this.index.attributeMask
  }

  get usesEmpty(): boolean {
    return this.index.usesEmpty
  }

  /** Wraps `listener` for the events of the table at `start`, or of the whole document if `start` is 0. */
  createCascade(listener: DocumentListener, start: number): CascadeListener {
    return new CascadeListener(this, listener, start)
  }

  /** Records the end of a table that was read, so that the search for later tables skips its content. */
  setTableEnd(start: number, end: number): void {
    this.tableEnds.set(start, end)
  }

  /** `start` and `end` are the offsets of the start tag. */
  matchElement(
    parent: ParentState,
    element: Element,
    attributes: Attributes,
    start: number,
    end: number,
  ): ParentState {
    if (element.parsing === Parsing.Table || isAriaTable(element, attributes))
      this.saveParentState(parent, start)
    // The parser omits `head`, and emits its content as children of `html`.
    if (parent.element === HTML) {
      if (element !== BODY) return this.matcher.matchChild(parent.clone(), element, attributes)
      this.matcher.matchChild(parent, HEAD, NO_ATTRIBUTES)
    }
    // The content of an implied `body` starts at the token that implies it.
    const contentStart = end > start || element === BODY ? end : NO_OFFSET
    return this.matcher.matchChild(parent, element, attributes, contentStart)
  }

  private saveParentState(parent: ParentState, start: number): void {
    this.countSteps(parent.childCountsByName?.size ?? 0)
    if (!this.parentStates.has(start)) this.parentStates.set(start, parent.clone())
  }

  /** Returns the state of the parent of `element`, whose start tag is at `start`. */
  getParentState(element: Element, start: number): ParentState {
    const { matcher, parentStates } = this
    if (element.name === 'html') return matcher.createDocumentState()
    while (
      this.index.usesContext &&
      !parentStates.has(start) &&
      this.parserOffset !== NO_MORE_TABLES &&
      (this.parserOffset ?? -1) < start
    )
      this.advanceParser(start)
    // A table whose context is irrelevant, or that is not part of the document's tree, is a child of `body`.
    return (
      parentStates.get(start)?.clone() ??
      matcher.matchChild(
        matcher.matchChild(matcher.createDocumentState(), HTML, NO_ATTRIBUTES),
        BODY,
        NO_ATTRIBUTES,
      )
    )
  }

  /** Advances to the next table. Skips the content of the current one if it is known to end before `target`. */
  private advanceParser(target: number): void {
    this.ancestors ??= new AncestorTracker(this.source, this)
    const { ancestors } = this
    const { parser } = ancestors
    const tableEnd = this.tableEnds.get(this.parserOffset ?? -1)
    if (tableEnd !== undefined && tableEnd <= target) {
      this.matcher.matchChild(
        ancestors.getCurrentState(),
        TABLE,
        parser.scanner.attributes,
        parser.scanner.end,
      )
      parser.skipTo(tableEnd)
    }
    this.parserOffset = parser.seekTable()
    if (this.parserOffset !== NO_MORE_TABLES)
      this.saveParentState(ancestors.getCurrentState(), this.parserOffset)
  }
}

/**
 * Reads the `css` option and the `<style>` elements of `source`. Returns undefined if no rule sets a property that
 * we read. A Markdown document is passed with everything but its raw HTML blanked, and is never in quirks mode.
 */
export function readDocumentStyles(
  source: string,
  { css, limits }: ReadSettings,
  isMarkdown = false,
): DocumentStyles | undefined {
  const sheets = findSheets(source)
  if (css) sheets.unshift({ css, media: '', isEnabled: true })
  const hasInlineVariables = hasVariableReference(source)
  if (sheets.length === 0 && !hasInlineVariables) return undefined
  const index = new RuleIndex(sheets, !isMarkdown && isQuirksMode(source), hasInlineVariables)
  if (index.isEmpty) return undefined
  return new DocumentStyles(source, index, limits)
}

const stylesBySettings = new WeakMap<ReadSettings, { source: string; styles: DocumentStyles | undefined }>()

/** Returns `settings.styles` if that key exists. Otherwise reads the styles of `source`, once per `settings`. */
export function getDocumentStyles(source: string, settings: ReadSettings): DocumentStyles | undefined {
  if ('styles' in settings) return settings.styles
  const cached = stylesBySettings.get(settings)
  if (cached?.source === source) return cached.styles
  const styles = readDocumentStyles(source, settings)
  if (styles !== undefined && cached === undefined) stylesBySettings.set(settings, { source, styles })
  return styles
}
