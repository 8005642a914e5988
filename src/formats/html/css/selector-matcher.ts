// Advances the rule index over the elements of one document, in document order. Compounds that test only names and
// classes are evaluated once for each kind of element in a scope.

import { getLength } from '../../../util/strings'
import { Attribute, type Attributes, NO_ATTRIBUTES } from '../parser/attributes'
import { createUnknownElement, type Element, Parsing } from '../parser/elements'
import type { Lookahead } from './lookahead'
import { Match } from './match'
import { type IndexMatch, type MatchGroups, MatchState, Scope, type Transition } from './match-state'
import { NO_MATCHES, NO_OFFSET, ParentState } from './parent-state'
import {
  ANY_TAG,
  getAttributeKey,
  hashName,
  type NodeIndex,
  type NodeMatch,
  type RuleIndex,
  type SelectorNode,
} from './rule-index'
import { matchCompound } from './selectors'
import type { Subject } from './simple-selectors'

const DOCUMENT = createUnknownElement('#document')
const CLASS_NAME = /[^\t\n\f\r ]+/g
const MAX_CACHED_CLASS_LISTS = 10_000
/** In objects and array items. Beyond this size, results are no longer cached. */
const MAX_CACHE_SIZE = 500_000

interface ClassList {
  text: string
  names: ReadonlySet<string>
}

const NO_CLASSES: ClassList = { text: '', names: new Set() }

function appendNodes(nodes: SelectorNode[], bucket: readonly SelectorNode[] | undefined): void {
  if (bucket !== undefined) for (const node of bucket) nodes.push(node)
}

export class SelectorMatcher {
  private readonly subject: Subject = {
    name: '',
    id: undefined,
    classNames: NO_CLASSES.names,
    attributes: NO_ATTRIBUTES,
    childIndex: 0,
    typeIndex: 0,
    findIndexFromEnd: (isOfType) => this.findIndexFromEnd(isOfType),
    matchEmpty: () => this.lookahead.matchEmpty(this.element, this.contentStart),
  }
  /** Those of the subject. */
  private parent: ParentState | undefined = undefined
  private element = DOCUMENT
  private contentStart = NO_OFFSET
  private readonly documentScope: Scope
  private readonly classLists = new Map<string, ClassList>()
  private classList = NO_CLASSES
  private idKey: string | undefined = undefined
  /** Has the matches of the subject so far. */
  private state: MatchState
  private stepCount = 0
  private cacheSize = 0

  /** `countSteps` receives the steps beyond `allowedStepsPerElement`, and throws if their sum is too large. */
  constructor(
    private readonly index: RuleIndex,
    private readonly lookahead: Lookahead,
    private readonly countSteps: (stepCount: number) => void,
    private readonly allowedStepsPerElement: number,
  ) {
    this.documentScope = new Scope([index.root.getMatch(Match.Always)])
    this.state = this.documentScope.emptyState
  }

  createDocumentState(): ParentState {
    return new ParentState(NO_MATCHES, this.documentScope, undefined, DOCUMENT, NO_ATTRIBUTES, NO_OFFSET, 0)
  }

  /** Matches the next child of `parent`, and returns the state for the children of that child. */
  matchChild(
    parent: ParentState,
    element: Element,
    attributes: Attributes,
    contentStart = NO_OFFSET,
  ): ParentState {
    const { scope } = parent
    const { name } = element
    this.parent = parent
    this.element = element
    this.contentStart = contentStart
    if (element.parsing === Parsing.ColumnGroup) parent.columnGroupCount++
    this.setSubject(parent, name, attributes)
    this.stepCount = 0
    const { state, candidates } =
      scope.transitions.get(name)?.get(this.classList.text) ?? this.createTransition(scope)
    this.state = state
    for (const { node, match } of candidates) this.matchNode(node, match)
    if (attributes !== NO_ATTRIBUTES)
      for (const indexMatch of this.idKey === undefined ? scope.indexesWithAttributes : scope.indexes)
        this.matchByAttributes(indexMatch)
    for (const { node, match } of parent.previousSiblingMatches) this.matchIndex(node.nextSiblings!, match)
    for (const { node, match } of parent.earlierSiblingMatches) this.matchIndex(node.laterSiblings!, match)

    const groups = this.state.groups ?? this.groupMatches(scope)
    parent.previousSiblingMatches = groups.nextSiblingMatches
    for (const nodeMatch of groups.laterSiblingMatches) {
      const matches = parent.earlierSiblingMatches
      this.countSteps(matches.length >> 3)
      if (!matches.includes(nodeMatch)) parent.earlierSiblingMatches = [...matches, nodeMatch]
    }
    this.countSteps(this.stepCount - this.allowedStepsPerElement)
    const siblingIndex = parent.childCount - parent.columnGroupCount
    return new ParentState(
      groups.ruleMatches,
      groups.childScope,
      parent,
      element,
      attributes,
      contentStart,
      siblingIndex,
    )
  }

  private findIndexFromEnd(isOfType: boolean): number | undefined {
    const { subject, element } = this
    const parent = this.parent!
    if (element.name === 'html' || element.name === 'body') return 1
    if (element.name === 'head') return isOfType ? 1 : 2
    const counts = element.parsing === Parsing.ColumnGroup ? undefined : this.lookahead.getChildCounts(parent)
    if (counts === undefined) return undefined
    const laterCount = isOfType
      ? (counts.byName.get(element.name) ?? 0) - subject.typeIndex
      : counts.total - (parent.childCount - parent.columnGroupCount)
    return laterCount < 0 ? undefined : laterCount + 1
  }

  private setSubject(parent: ParentState, name: string, attributes: Attributes): void {
    const { subject, index } = this
    subject.name = name
    subject.childIndex = ++parent.childCount
    if (index.usesTypeIndexes) {
      parent.childCountsByName ??= new Map()
      subject.typeIndex = (parent.childCountsByName.get(name) ?? 0) + 1
      parent.childCountsByName.set(name, subject.typeIndex)
    }
    if (subject.attributes === attributes) return
    const id = attributes.getValue(Attribute.Id)
    const classText = attributes.getValue(Attribute.Class)
    this.classList = classText ? (this.classLists.get(classText) ?? this.addClassList(classText)) : NO_CLASSES
    subject.attributes = attributes
    subject.classNames = this.classList.names
    subject.id = index.isQuirksMode ? id?.toLowerCase() : id
    this.idKey = undefined
    if (subject.id === undefined) return
    const hash = hashName(subject.id, 0, getLength(subject.id))
    if (!index.idHashes.has(hash)) return
    this.idKey = `#${subject.id}`
    index.loadRules(hash)
  }

  private addClassList(text: string): ClassList {
    const { index, classLists } = this
    const names = new Set((index.isQuirksMode ? text.toLowerCase() : text).match(CLASS_NAME))
    for (const name of names) index.loadRules(hashName(name, 0, getLength(name)))
    if (classLists.size === MAX_CACHED_CLASS_LISTS) classLists.clear()
    return classLists.getOrInsert(text, { text, names })
  }

  /** Returns false if the cache has no capacity for `size` more. */
  private reserveCache(size: number): boolean {
    this.cacheSize += size
    return this.cacheSize <= MAX_CACHE_SIZE
  }

  private createTransition(scope: Scope): Transition {
    const candidates: NodeMatch[] = []
    this.state = scope.emptyState
    for (const { nodeIndex, match } of scope.indexes) {
      for (const node of this.findNodesByName(nodeIndex)) {
        if (node.isStatic) this.matchNode(node, match)
        else candidates.push(node.getMatch(match))
      }
    }
    const transition = { state: this.state, candidates }
    if (this.reserveCache(1 + candidates.length))
      scope.transitions
        .getOrInsertComputed(this.subject.name, () => new Map())
        .set(this.classList.text, transition)
    return transition
  }

  private groupMatches(scope: Scope): MatchGroups {
    const groups = this.state.groupMatches()
    const size =
      groups.ruleMatches.length + (groups.childScope === scope ? 1 : groups.childScope.indexes.length)
    this.stepCount += size
    if (this.reserveCache(size)) this.state.groups = groups
    return groups
  }

  /** Returns the nodes whose key is the name or a class of the subject, and those without a key. */
  private findNodesByName({ nodesByKey, universalNodes }: NodeIndex): readonly SelectorNode[] {
    const { names } = this.classList
    this.stepCount += 1 + names.size
    const nodes: SelectorNode[] = []
    appendNodes(nodes, universalNodes)
    appendNodes(nodes, nodesByKey.get(this.subject.name))
    for (const name of names) appendNodes(nodes, nodesByKey.get(name))
    return nodes
  }

  private matchIndex(nodeIndex: NodeIndex, match: Match): void {
    this.matchNodes(this.findNodesByName(nodeIndex), match)
    this.matchByAttributes({ nodeIndex, match })
  }

  /** Tests the nodes whose key is the id or an attribute value of the subject. */
  private matchByAttributes({ nodeIndex: { nodesByKey, attributeNamesByTag }, match }: IndexMatch): void {
    const { name, attributes } = this.subject
    this.stepCount++
    if (this.idKey !== undefined) this.matchNodes(nodesByKey.get(this.idKey), match)
    if (attributeNamesByTag === undefined) return
    for (const attributeNames of [attributeNamesByTag.get(name), attributeNamesByTag.get(ANY_TAG)]) {
      if (attributeNames === undefined) continue
      for (const attributeName of attributeNames) {
        const value = attributes.getValueByName(attributeName)
        if (value !== undefined) this.matchNodes(nodesByKey.get(getAttributeKey(attributeName, value)), match)
        this.stepCount++
      }
    }
  }

  private matchNodes(nodes: readonly SelectorNode[] | undefined, prefixMatch: Match): void {
    if (nodes !== undefined) for (const node of nodes) this.matchNode(node, prefixMatch)
  }

  /** `prefixMatch` is the result of the compounds before `node`. */
  private matchNode(node: SelectorNode, prefixMatch: Match): void {
    const match = Math.max(prefixMatch, matchCompound(node.tests, this.subject))
    this.stepCount += node.cost
    if (match === Match.Never) return
    const { state } = this
    const nodeMatch = node.getMatch(match)
    let successor = state.successors?.get(nodeMatch)
    if (successor === undefined) {
      successor = new MatchState(state.ancestorScope, state, nodeMatch)
      if (this.reserveCache(1)) {
        state.successors ??= new Map()
        state.successors.set(nodeMatch, successor)
      }
    }
    this.state = successor
  }
}
