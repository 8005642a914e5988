// Counts the later siblings of an element, for pseudo-classes such as `:last-child`. Elements are matched as they
// stream past, so a second parser reads ahead to the end of the parent, and only when such a selector is tested.

import { NO_ATTRIBUTES } from '../parser/attributes'
import { DocumentParser } from '../parser/document-parser'
import {
  canContainPart,
  ELEMENTS,
  type Element,
  isStructural,
  isTablePart,
  Parsing,
} from '../parser/elements'
import { type DocumentListener, TextMode } from '../parser/events'
import { skipInlineContent } from './inline-content'
import { Match, toMatch } from './match'
import type { ParentState } from './parent-state'

/** The child elements of one element, without column groups, which the parser does not imply. */
export class ChildCounts {
  total = 0
  readonly byName = new Map<string, number>()
  /** Those of the implied row groups and rows, which have no offset, by their index from 1. */
  impliedChildren: Map<number, ChildCounts> | undefined = undefined
  /** False if error recovery may give a browser other children. */
  isExact = true
  /** The offset at which the element ends, once it is read. */
  end = 0
}

const PARENT_ENDED = Symbol('parent ended')
const ALLOWED_BETWEEN_CELLS = /^(?:script|style|template)$/
const OPTIONAL_END_TAG = /^(?:p|li|d[dt]|option|optgroup|r[bpt])$/
/** Captures the slash and the name of the tag that follows any comments. */
const NEXT_TAG = /(?:<!--[^<>]*-->){0,20}<(\/?)([^\t\n\f\r />]*)/y

export class Lookahead implements DocumentListener {
  readonly preservesLineBreaks = false
  readonly textMode = TextMode.Ignored
  /** By the end offset of the start tag. An element is read once, with all its descendants. */
  private readonly countsByOffset = new Map<number, ChildCounts>()
  private parser: DocumentParser | undefined = undefined
  private openElements: { element: Element; counts: ChildCounts }[] = []

  constructor(
    private readonly source: string,
    private readonly countSteps: (stepCount: number) => void,
  ) {}

  /** Returns undefined if the children of the element of `state` are not known. */
  getChildCounts(state: ParentState): ChildCounts | undefined {
    if (state.childCounts === undefined) {
      const { parent, contentStart } = state
      const counts =
        contentStart >= 0
          ? (this.countsByOffset.get(contentStart) ?? this.readChildren(state))
          : parent && isTablePart(state.element.parsing)
            ? this.getChildCounts(parent)?.impliedChildren?.get(state.siblingIndex)
            : undefined
      state.childCounts = counts?.isExact ? counts : null
    }
    return state.childCounts ?? undefined
  }

  /** Evaluates `:empty`. `contentStart` is negative for an element that is implied or is known to have text. */
  matchEmpty({ name, parsing }: Element, contentStart: number): Match {
    if (parsing === Parsing.Void || parsing === Parsing.HorizontalRule) return Match.Always
    if (contentStart < 0) return isTablePart(parsing) || name === 'html' ? Match.Never : Match.Unknown
    NEXT_TAG.lastIndex = contentStart
    const [, slash, nextName] = NEXT_TAG.exec(this.source) ?? []
    if (nextName === undefined) return contentStart < this.source.length ? Match.Never : Match.Always
    if (!/^[a-z]/i.test(nextName)) return Match.Unknown
    const next = ELEMENTS.get(nextName.toLowerCase())?.parsing ?? Parsing.Generic
    const isAtTableLevel = isTablePart(next) && (isTablePart(parsing) || parsing === Parsing.Table)
    if (slash) {
      const endsAncestor =
        isTablePart(parsing) && (next === Parsing.Table || (isAtTableLevel && next < parsing))
      return nextName.toLowerCase() === name || endsAncestor ? Match.Always : Match.Unknown
    }
    if (isAtTableLevel) return toMatch(parsing === Parsing.Caption || !canContainPart(parsing, next))
    const mayEnd = isTablePart(next) || (OPTIONAL_END_TAG.test(name) && isStructural(next))
    return mayEnd || (isBetweenCells(parsing) && next !== Parsing.RawText) ? Match.Unknown : Match.Never
  }

  private readChildren(state: ParentState): ChildCounts | undefined {
    const ancestors: Element[] = []
    for (let ancestor = state; ancestor.parent; ancestor = ancestor.parent) ancestors.push(ancestor.element)
    // The parser does not imply `head`.
    if (ancestors.length < 2) return undefined
    const parser = new DocumentParser(this.source, 0, this)
    this.parser = undefined
    for (const element of ancestors.reverse()) parser.stack.push(element, NO_ATTRIBUTES, 0)
    const counts = this.countsByOffset.getOrInsert(state.contentStart, new ChildCounts())
    this.parser = parser
    this.openElements = [{ element: state.element, counts }]
    parser.skipTo(state.contentStart)
    try {
      parser.parse()
    } catch (error) {
      if (error !== PARENT_ENDED) throw error
    }
    return counts
  }

  onStartTag(element: Element, _attributes: unknown, start: number, end: number): void {
    if (this.parser === undefined) return
    this.countSteps(1)
    const { element: parent, counts: siblings } = this.openElements.at(-1)!
    const { name, parsing } = element
    const counts = new ChildCounts()
    this.openElements.push({ element, counts })
    if (parsing === Parsing.ColumnGroup) return
    siblings.total++
    siblings.byName.set(name, (siblings.byName.get(name) ?? 0) + 1)
    if (isTablePart(parsing) && end === start) {
      siblings.impliedChildren ??= new Map()
      siblings.impliedChildren.set(siblings.total, counts)
    } else if (
      end === start ||
      (isBetweenCells(parent.parsing) && !isTablePart(parsing) && !ALLOWED_BETWEEN_CELLS.test(name))
    )
      siblings.isExact = false
    else if (this.countsByOffset.has(end)) this.parser.skipElement(this.countsByOffset.get(end)!.end)
    else if (!skipInlineContent(this.parser, element, end)) this.countsByOffset.set(end, counts)
  }

  onEndTag(_start: number, end: number): void {
    const { counts } = this.openElements.pop()!
    counts.end = end
    // The element continues after the misnested end tag.
    if (this.parser!.stack.isSplittingBlocks) counts.isExact = false
    if (this.openElements.length === 0) throw PARENT_ENDED
  }

  onText(): void {}
  onWords(): void {}
  onWhitespace(): void {}
}

function isBetweenCells(parsing: Parsing): boolean {
  return parsing === Parsing.Table || parsing === Parsing.RowGroup || parsing === Parsing.Row
}
