// Indexes rules in a trie of compound selectors, which is matched from the root element down. An element is tested
// only against the compounds that its ancestors and earlier siblings have made reachable, and among those only
// against the ones that name its id, class, attribute value or tag. Nothing backtracks. Most rules of a
// large sheet start with a class or id that a document does not use, so they are parsed only when it occurs.

import { CharCode } from '../../../util/character-codes'
import { getCharCode, getLength } from '../../../util/strings'
import { Attribute, OTHER_ATTRIBUTES } from '../parser/attributes'
import type { Match } from './match'
import type { Combinator, CompoundSelector } from './selectors'
import { type RuleSource, type Sheet, SheetParser, type StyleRule } from './sheet-parser'
import { matchNever, type SelectorTest } from './simple-selectors'
import { decodeEscapes, findSelectorEnd } from './syntax'

/** What a rule styles: the element that matches its selector, or a pseudo-element of it. */
export enum Target {
  Element,
  Before,
  After,
}

export interface RuleEntry {
  target: Target
  rule: StyleRule
  specificity: number
}

/** A node of the trie: one compound selector, after a particular sequence of compounds. */
export class SelectorNode {
  /** The rules whose selector ends here. */
  entries: RuleEntry[] | undefined = undefined
  declarationCount = 0
  descendants: NodeIndex | undefined = undefined
  children: NodeIndex | undefined = undefined
  nextSiblings: NodeIndex | undefined = undefined
  laterSiblings: NodeIndex | undefined = undefined
  private readonly matches: NodeMatch[] = []

  constructor(
    readonly tests: readonly SelectorTest[],
    /** The number of matching steps that `tests` counts as. */
    readonly cost: number,
    /** Whether `tests` depends only on the name and the classes of an element. */
    readonly isStatic: boolean,
  ) {}

  /** Returns one object per `match`, so that results can be compared by identity. */
  getMatch(match: Match): NodeMatch {
    this.matches[match] ??= { node: this, match }
    return this.matches[match]
  }
}

export interface NodeMatch {
  node: SelectorNode
  match: Match
}

const RELATIONS = {
  ' ': 'descendants',
  '>': 'children',
  '+': 'nextSiblings',
  '~': 'laterSiblings',
} as const satisfies Record<Combinator, keyof SelectorNode>
export const ANY_TAG = '*'
const [NUMBER_SIGN, FULL_STOP] = [0x23, 0x2e]
const GENERATING_PSEUDO_ELEMENT = /(?<!\\)::?(before|after)$/i
const HASHED_CHARACTER_COUNT = 4
/** A small integer, which needs no allocation. */
const MAX_HASH = 2 ** 30 - 1
const CHARACTERS_PER_STEP = 8
/** Matches the start of a selector up to the end of a class or `#id`, without escapes, that it requires. */
const LEADING_KEY = /[\t\n\f\r ]*[\w-]*[.#][\w-]+(?![\w\\\x80-\uffff-])/y
/** A combinator, or a pseudo-class that depends on siblings. */
const CONTEXT_SYNTAX = /[^\s,]\s+[^\s,]|[>+~]|:(?:nth|first|last|only)-|\\/i

/**
 * Hashes a class or id in a range of `text` by its length and four characters, ignoring ASCII case. A `Map` would
 * need a substring and a call into the runtime. A collision only loads a rule earlier than necessary.
 */
export function hashName(text: string, start: number, end: number): number {
  let hash = end - start
  for (let index = 0; index < HASHED_CHARACTER_COUNT && start < end; index++) {
    const offset = end - 1 - (((end - start) * index * index) >> 4)
    hash = (Math.imul(hash, 37) + (getCharCode(text, offset) | CharCode.LowerCaseBit)) & MAX_HASH
  }
  return hash
}

export function getAttributeKey(name: string, value: string): string {
  return `[${name}=${value.toLowerCase()}`
}

/** The nodes that follow one node through one combinator. */
export class NodeIndex {
  /** The key is `#id`, a class, the result of `getAttributeKey` or a tag name. Kinds of key may collide. */
  readonly nodesByKey = new Map<string, SelectorNode[]>()
  /** For a tag name or `ANY_TAG`, the attributes that occur in keys. */
  attributeNamesByTag: Map<string, Set<string>> | undefined = undefined
  universalNodes: SelectorNode[] | undefined = undefined
  private readonly nodesByText = new Map<string, SelectorNode>()

  getNode(compound: CompoundSelector): SelectorNode {
    const { text, tests } = compound
    let node = this.nodesByText.get(text)
    if (node === undefined) {
      node = new SelectorNode(tests, Math.ceil(text.length / CHARACTERS_PER_STEP), !/[#:[]/.test(text))
      this.nodesByText.set(text, node)
      this.getBucket(compound).push(node)
    }
    return node
  }

  private getBucket({ id, className, attribute, tagName }: CompoundSelector): SelectorNode[] {
    let key = id !== undefined ? `#${id}` : className
    if (key === undefined && attribute !== undefined) {
      this.attributeNamesByTag ??= new Map()
      this.attributeNamesByTag.getOrInsert(tagName ?? ANY_TAG, new Set()).add(attribute.name)
      key = getAttributeKey(attribute.name, attribute.value)
    }
    key ??= tagName
    if (key !== undefined) return this.nodesByKey.getOrInsert(key, [])
    this.universalNodes ??= []
    return this.universalNodes
  }
}

export class RuleIndex {
  /** Matches the document. */
  readonly root = new SelectorNode([], 0, true)
  /** The hashes of the ids that occur in keys, including those of `deferredRules`. */
  readonly idHashes = new Set<number>()
  /** The attributes that selectors test. */
  readonly attributeMask: number
  readonly usesTypeIndexes: boolean
  /** Whether a selector has `:empty`. */
  readonly usesEmpty: boolean
  /** Whether a selector may depend on the ancestors or siblings of an element. */
  readonly usesContext: boolean
  readonly isEmpty: boolean
  /** Whether a skipped rule may show any element. */
  readonly isIncomplete: boolean
  private hasCounters: boolean | undefined = undefined
  readonly parser: SheetParser
  /** The unparsed rules, under the hash of the leading class or id of each of their selectors. */
  private readonly deferredRules = new Map<number, RuleSource[]>()
  private readonly loadedRules = new Set<RuleSource>()

  constructor(
    private readonly sheets: readonly Sheet[],
    readonly isQuirksMode: boolean,
    /** Whether a `style` attribute may refer to a custom property. */
    readonly hasInlineVariables = false,
  ) {
    this.root.descendants = new NodeIndex()
    this.parser = new SheetParser(sheets, isQuirksMode, hasInlineVariables)
    const selectorText = this.parser.sources
      .filter((source) => this.deferRule(source) || this.addRule(source))
      .map((source) => source.selectorText)
      .join(',')
    const decodedText = decodeEscapes(selectorText)
    const { usesVariables } = this.parser
    const readsAnyAttribute =
      /\[|:(?:any-link|link|checked)/i.test(decodedText) || sheets.some(({ css }) => /attr\(/i.test(css))
    this.attributeMask =
      Attribute.Class |
      (usesVariables ? Attribute.Style : 0) |
      (selectorText.includes('#') ? Attribute.Id : 0) |
      (readsAnyAttribute ? OTHER_ATTRIBUTES : 0)
    this.usesTypeIndexes = /-of-type/i.test(decodedText)
    this.usesEmpty = /:empty/i.test(decodedText)
    this.usesContext = usesVariables || CONTEXT_SYNTAX.test(selectorText)
    this.isEmpty = selectorText === '' && !hasInlineVariables
    this.isIncomplete = this.parser.isIncomplete
  }

  /** Whether generated content has a counter, which usually replaces the markers of a list. */
  get usesCounters(): boolean {
    this.hasCounters ??= this.sheets.some(({ css }) => /counters?\(/i.test(css))
    return this.hasCounters
  }

  /** Call before matching an element that has a class or id with `hash`. */
  loadRules(hash: number): void {
    const sources = this.deferredRules.get(hash)
    if (sources === undefined) return
    this.deferredRules.delete(hash)
    for (const source of sources) if (!this.loadedRules.has(source)) this.addRule(source)
  }

  /** Returns false if a selector of `source` has no leading class or id. */
  private deferRule(source: RuleSource): boolean {
    const { selectorText } = source
    const length = getLength(selectorText)
    for (let start = 0; start <= length;) {
      LEADING_KEY.lastIndex = start
      if (!LEADING_KEY.test(selectorText)) return false
      const keyEnd = LEADING_KEY.lastIndex
      let code = getCharCode(selectorText, start)
      while (code !== FULL_STOP && code !== NUMBER_SIGN) code = getCharCode(selectorText, ++start)
      const hash = hashName(selectorText, start + 1, keyEnd)
      if (code === NUMBER_SIGN) this.idHashes.add(hash)
      const sources = this.deferredRules.get(hash)
      if (sources === undefined) this.deferredRules.set(hash, [source])
      else sources.push(source)
      if (String.prototype.indexOf.call(selectorText, ',', keyEnd) < 0) break
      start = findSelectorEnd(selectorText, keyEnd) + 1
    }
    return true
  }

  /** Returns false if the rule has no effect. */
  private addRule(source: RuleSource): boolean {
    this.loadedRules.add(source)
    const rule = this.parser.parseRule(source)
    if (rule === undefined) return false
    let hasEffect = false
    for (const { compounds, specificity } of rule.selectors) {
      const subject = compounds.at(-1)!
      const pseudoElement = GENERATING_PSEUDO_ELEMENT.exec(subject.text)
      const target = !pseudoElement
        ? Target.Element
        : /^b/i.test(pseudoElement[1]!)
          ? Target.Before
          : Target.After
      if (pseudoElement) {
        // The rule is indexed under the originating element.
        subject.text = subject.text.slice(0, pseudoElement.index)
        subject.tests.pop()
      }
      if (subject.tests.includes(matchNever)) continue
      const node = compounds.reduce((parent, compound) => {
        const relation = RELATIONS[compound.combinator]
        if (compound.id !== undefined) this.idHashes.add(hashName(compound.id, 0, compound.id.length))
        parent[relation] ??= new NodeIndex()
        return parent[relation].getNode(compound)
      }, this.root)
      node.declarationCount += rule.declarations.length || 1
      node.entries ??= []
      node.entries.push({ target, rule, specificity })
      hasEffect = true
    }
    return hasEffect
  }
}
