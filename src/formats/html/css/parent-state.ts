// An open element, and what its next child is matched against.

import type { Attributes } from '../parser/attributes'
import type { Element } from '../parser/elements'
import type { GeneratedContent } from './generated-content'
import type { ChildCounts } from './lookahead'
import type { Scope } from './match-state'
import type { NodeMatch } from './rule-index'
import type { Variables } from './variables'

export const NO_MATCHES: readonly NodeMatch[] = []
/** The `contentStart` of an element without a start tag, or whose content is only text. */
export const NO_OFFSET = -1

/** The arrays are never mutated, so they are shared. */
export class ParentState {
  childCount = 0
  columnGroupCount = 0
  childCountsByName: Map<string, number> | undefined = undefined
  /** Those that continue with `+`. */
  previousSiblingMatches = NO_MATCHES
  /** Those that continue with `~`. */
  earlierSiblingMatches = NO_MATCHES
  /** These two are set on first use. `null` means that the children are not known. */
  childCounts: ChildCounts | null | undefined = undefined
  variables: Variables | undefined = undefined
  /** Set with the element's style. */
  generatedContent: GeneratedContent | undefined = undefined

  constructor(
    /** The matches of the element itself that end a selector. */
    readonly matches: readonly NodeMatch[],
    readonly scope: Scope,
    /** Undefined for the document. */
    readonly parent: ParentState | undefined,
    readonly element: Element,
    readonly attributes: Attributes,
    /** The end offset of the start tag. */
    readonly contentStart: number,
    /** From 1, among the siblings that are not column groups. */
    readonly siblingIndex: number,
  ) {}

  clone(): ParentState {
    const { matches, scope, parent, element, attributes, contentStart, siblingIndex } = this
    const copy = new ParentState(matches, scope, parent, element, attributes, contentStart, siblingIndex)
    copy.childCount = this.childCount
    copy.columnGroupCount = this.columnGroupCount
    copy.childCountsByName = this.childCountsByName && new Map(this.childCountsByName)
    copy.previousSiblingMatches = this.previousSiblingMatches
    copy.earlierSiblingMatches = this.earlierSiblingMatches
    return copy
  }
}
