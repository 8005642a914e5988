// Caches the cascade for one document. The cells of a table mostly match the same rules and have the same inline
// style, so each combination is computed once.

import { Attribute, type Attributes } from '../parser/attributes'
import { type Element, Parsing } from '../parser/elements'
import { NO_STYLE, OPAQUE_STYLE, type Style } from '../parser/style'
import {
  type CascadeContext,
  cascadeContent,
  cascadeDefinitions,
  cascadeStyle,
  ElementKind,
  type MatchedDeclaration,
  type MatchedRule,
  sortDeclarations,
  sortRules,
} from './cascade'
import { parseDeclarations } from './declarations'
import {
  canGenerateContent,
  createPseudoElement,
  type GeneratedContent,
  type PseudoElement,
} from './generated-content'
import type { ParentState } from './parent-state'
import { type NodeMatch, Target } from './rule-index'
import { type Definitions, hasVariableReference, Variables } from './variables'

const MAX_CACHED_STYLES = 50_000
/** Sorting one declaration takes about as long as this many matching steps. */
const STEPS_PER_DECLARATION = 16
/** Parsing this many characters of a rule takes about as long as one step. */
const CHARACTERS_PER_STEP = 16

/** A node of a trie over the sequence of an element's matches, and then its variables if it refers to any. */
export class CacheNode {
  children: Map<NodeMatch | Variables, CacheNode> | undefined = undefined
  rules: MatchedRule[] | undefined = undefined
  usesVariables = false
  definesVariables = false
  declarations: MatchedDeclaration[] | undefined = undefined
  generatedContent: GeneratedContent | undefined = undefined
  stylesByInlineCss: Map<string, Style> | undefined = undefined
  /** The variables of the element, in the node for those of its parent. */
  variablesByInlineCss: Map<string, Variables> | undefined = undefined
  /** The custom properties of an element that has none in its inline style. */
  definitions: Definitions | undefined = undefined
  /** Consecutive equal cells receive the same object, which their reader caches by identity. */
  lastAttributes: Attributes | undefined = undefined
  lastResult: Attributes | undefined = undefined

  getChild(key: NodeMatch | Variables): CacheNode {
    this.children ??= new Map()
    return this.children.get(key) ?? this.children.getOrInsert(key, new CacheNode())
  }
}

function getElementKind({ parsing, name }: Element): ElementKind {
  if (parsing === Parsing.Cell) return ElementKind.Cell
  if (parsing === Parsing.ListItem) return ElementKind.ListItem
  if (parsing === Parsing.Row || parsing === Parsing.RowGroup) return ElementKind.Row
  const isRoot = parsing === Parsing.Unsupported && (name === 'html' || name === 'body')
  return isRoot ? ElementKind.Root : ElementKind.Content
}

const getInlineCss = (attributes: Attributes): string => attributes.getValue(Attribute.Style) ?? ''

export class StyleResolver {
  /** Indexed by `ElementKind`. */
  private roots: CacheNode[] = []
  private styleCount = 0
  private documentVariables: Variables | undefined = undefined
  /** Until an element is transparent, an opaque color has no effect. */
  private hasTransparentText = false

  constructor(
    private readonly context: CascadeContext,
    private readonly countSteps: (stepCount: number) => void,
  ) {}

  /** Returns the attributes of the element of `state` with the cascaded style, and sets its `generatedContent`. */
  resolveAttributes(state: ParentState): Attributes {
    const { attributes } = state
    const hasInlineVariables =
      this.context.index.hasInlineVariables && hasVariableReference(getInlineCss(attributes))
    const result =
      state.matches.length > 0 || hasInlineVariables ? this.applyRules(state, hasInlineVariables) : attributes
    if (result.style.isTransparent) this.hasTransparentText = true
    const hasNoEffect =
      result.style === OPAQUE_STYLE && attributes.style === NO_STYLE && !this.hasTransparentText
    return hasNoEffect ? attributes : result
  }

  private applyRules(state: ParentState, hasInlineVariables: boolean): Attributes {
    const { element, attributes } = state
    const kind = getElementKind(element)
    const rulesNode = this.getRulesNode(kind, state.matches)
    const variables = rulesNode.usesVariables || hasInlineVariables ? this.getVariables(state) : undefined
    const cacheNode = variables ? rulesNode.getChild(variables) : rulesNode
    if (cacheNode.declarations === undefined) this.addDeclarations(cacheNode, rulesNode.rules!, variables)
    if (cacheNode.generatedContent && canGenerateContent(state))
      state.generatedContent = cacheNode.generatedContent
    if (cacheNode.lastAttributes !== attributes) {
      const isInlineOnly = cacheNode.declarations!.length === 0 && !hasInlineVariables
      const style = isInlineOnly ? attributes.style : this.getStyle(cacheNode, attributes, kind, variables)
      cacheNode.lastAttributes = attributes
      cacheNode.lastResult = style === attributes.style ? attributes : attributes.withStyle(style)
    }
    return cacheNode.lastResult!
  }

  private getRulesNode(kind: ElementKind, matches: readonly NodeMatch[]): CacheNode {
    this.roots[kind] ??= new CacheNode()
    let cacheNode = this.roots[kind]
    for (const nodeMatch of matches) cacheNode = cacheNode.getChild(nodeMatch)
    if (cacheNode.rules === undefined) {
      for (const { node } of matches) this.countSteps(node.declarationCount * STEPS_PER_DECLARATION)
      cacheNode.rules = sortRules(matches)
      cacheNode.usesVariables = cacheNode.rules.some(({ rule }) => rule.usesVariables)
      cacheNode.definesVariables = cacheNode.rules.some(
        ({ rule, target }) => rule.definesVariables && target === Target.Element,
      )
    }
    return cacheNode
  }

  private addDeclarations(
    cacheNode: CacheNode,
    rules: MatchedRule[],
    variables: Variables | undefined,
  ): void {
    if (variables) this.countParsingSteps(rules, 'usesVariables')
    cacheNode.declarations = sortDeclarations(rules, Target.Element, variables, this.context.index)
    const before = this.resolvePseudoElement(rules, Target.Before, variables)
    const after = this.resolvePseudoElement(rules, Target.After, variables)
    if (before || after) cacheNode.generatedContent = { before, after }
  }

  private countParsingSteps(rules: MatchedRule[], flag: 'usesVariables' | 'definesVariables'): void {
    for (const { rule } of rules)
      this.countSteps(
        rule[flag] ? rule.declarationText.length / CHARACTERS_PER_STEP : rule.declarations.length,
      )
  }

  private resolvePseudoElement(
    rules: MatchedRule[],
    target: Target,
    hostVariables: Variables | undefined,
  ): PseudoElement | undefined {
    if (!rules.some((rule) => rule.target === target)) return undefined
    const { context } = this
    const variables =
      hostVariables && this.extendVariables(hostVariables, this.getDefinitions(rules, target, ''), true)
    const declarations = sortDeclarations(rules, target, variables, context.index)
    const content = cascadeContent(declarations)
    return content === undefined
      ? undefined
      : createPseudoElement(content, cascadeStyle(declarations, [], ElementKind.Content, context))
  }

  private getVariables(state: ParentState): Variables {
    if (state.variables !== undefined) return state.variables
    if (state.parent === undefined) {
      this.documentVariables ??= this.extendVariables(undefined, new Map(), false)
      return this.documentVariables
    }
    const inherited = this.getVariables(state.parent)
    const rulesNode = this.getRulesNode(getElementKind(state.element), state.matches)
    const inlineCss = getInlineCss(state.attributes)
    state.variables = inherited
    const hasInlineDefinitions = inlineCss.includes('--')
    if (!rulesNode.definesVariables && !hasInlineDefinitions) return inherited
    const cacheNode = rulesNode.getChild(inherited)
    cacheNode.variablesByInlineCss ??= new Map()
    state.variables = cacheNode.variablesByInlineCss.getOrInsertComputed(inlineCss, () => {
      const rules = rulesNode.rules!
      rulesNode.definitions ??= this.getDefinitions(rules, Target.Element, '')
      const definitions = hasInlineDefinitions
        ? this.getDefinitions(rules, Target.Element, inlineCss)
        : rulesNode.definitions
      return this.extendVariables(inherited, definitions, false)
    })
    return state.variables
  }

  private getDefinitions(rules: MatchedRule[], target: Target, inlineCss: string): Definitions {
    this.countParsingSteps(rules, 'definesVariables')
    return cascadeDefinitions(rules, target, inlineCss)
  }

  private extendVariables(
    inherited: Variables | undefined,
    definitions: Definitions,
    isPseudoElement: boolean,
  ): Variables {
    const { registeredNames } = this.context.index.parser
    return definitions.size === 0 && inherited
      ? inherited
      : new Variables(definitions, inherited, registeredNames, isPseudoElement)
  }

  private getStyle(
    cacheNode: CacheNode,
    attributes: Attributes,
    kind: ElementKind,
    variables: Variables | undefined,
  ): Style {
    const inlineCss = getInlineCss(attributes)
    cacheNode.stylesByInlineCss ??= new Map()
    let style = cacheNode.stylesByInlineCss.get(inlineCss)
    if (style === undefined) {
      this.countSteps(cacheNode.declarations!.length)
      style = cascadeStyle(
        cacheNode.declarations!,
        parseDeclarations(inlineCss, variables),
        kind,
        this.context,
      )
      cacheNode.stylesByInlineCss.set(inlineCss, style)
      if (++this.styleCount % MAX_CACHED_STYLES === 0) this.roots = []
    }
    return style
  }
}
