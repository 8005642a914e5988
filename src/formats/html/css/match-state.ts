// The set of selector nodes that an element matches, given those of its ancestors. States are interned, so that
// elements of the same kind in the same context share one state and everything derived from it.

import type { Match } from './match'
import type { NodeIndex, NodeMatch } from './rule-index'

/** The nodes of `nodeIndex` are reachable, through compounds whose result is `match`. */
export interface IndexMatch {
  nodeIndex: NodeIndex
  match: Match
}

/** The result for all elements with one name and class list in one scope. */
export interface Transition {
  /** Has the matches that depend only on the name and the classes. */
  state: MatchState
  /** The nodes to test for each element, with the results of the compounds before them. */
  candidates: NodeMatch[]
}

/** What the children of an element are matched against, apart from their siblings. */
export class Scope {
  readonly indexes: IndexMatch[]
  readonly indexesWithAttributes: IndexMatch[]
  /** By element name, then by `class` attribute. */
  readonly transitions = new Map<string, Map<string, Transition>>()
  /** The state of a child that matches nothing. */
  readonly emptyState: MatchState

  /** Pass `outerScope` if it has the same `ancestorMatches`. */
  constructor(
    /** The matches of the element and its ancestors that continue with a descendant combinator. */
    readonly ancestorMatches: readonly NodeMatch[],
    parentMatches: readonly NodeMatch[] = [],
    outerScope?: Scope,
  ) {
    this.indexes = [
      ...ancestorMatches.map(({ node, match }) => ({ nodeIndex: node.descendants!, match })),
      ...parentMatches.map(({ node, match }) => ({ nodeIndex: node.children!, match })),
    ]
    this.indexesWithAttributes = this.indexes.filter(({ nodeIndex }) => nodeIndex.attributeNamesByTag)
    this.emptyState = new MatchState(outerScope ?? this, undefined, undefined)
  }
}

/** The matches of a state, grouped by what they lead to. */
export interface MatchGroups {
  /** Those that end a selector. */
  ruleMatches: readonly NodeMatch[]
  /** Those that continue with `+`. */
  nextSiblingMatches: readonly NodeMatch[]
  /** Those that continue with `~`. */
  laterSiblingMatches: readonly NodeMatch[]
  childScope: Scope
}

/** A node of a trie over the sequence of an element's matches. */
export class MatchState {
  successors: Map<NodeMatch, MatchState> | undefined = undefined
  /** Set from `groupMatches` on first use. */
  groups: MatchGroups | undefined = undefined

  constructor(
    /** The scope that the ancestors create, without child combinators. */
    readonly ancestorScope: Scope,
    private readonly predecessor: MatchState | undefined,
    private readonly lastMatch: NodeMatch | undefined,
  ) {}

  groupMatches(): MatchGroups {
    const sequence: NodeMatch[] = []
    for (let state: MatchState = this; state.predecessor; state = state.predecessor)
      sequence.push(state.lastMatch!)
    // A node is reached more than once if its prefix has matched with different results.
    const matches = [...new Set(sequence.reverse())]
    let scope = this.ancestorScope
    const newAncestorMatches = matches.filter(({ node }) => node.descendants)
    if (newAncestorMatches.length > 0) {
      const ancestorMatches = new Set([...scope.ancestorMatches, ...newAncestorMatches])
      if (ancestorMatches.size > scope.ancestorMatches.length) scope = new Scope([...ancestorMatches])
    }
    const parentMatches = matches.filter(({ node }) => node.children)
    return {
      ruleMatches: matches.filter(({ node }) => node.entries),
      nextSiblingMatches: matches.filter(({ node }) => node.nextSiblings),
      laterSiblingMatches: matches.filter(({ node }) => node.laterSiblings),
      childScope: parentMatches.length > 0 ? new Scope(scope.ancestorMatches, parentMatches, scope) : scope,
    }
  }
}
