// Splits style sheets into a flat list of rules, whose selectors and declarations are parsed on demand. Conditions
// are evaluated, nested rules are joined to their parents, and cascade layers are ranked.
// https://www.w3.org/TR/css-syntax-3/#parsing

import { CharCode } from '../../../util/character-codes'
import { getCharCode } from '../../../util/strings'
import { evaluateMediaQueries, evaluateSupports } from './conditions'
import { type Declaration, type DeclarationBlock, parseBlock } from './declarations'
import { Match } from './match'
import { Longhand } from './properties'
import { type ComplexSelector, SelectorParser } from './selectors'
import { findBlockEnd, findDelimiter, findPreludeEnd, removeComments, splitList } from './syntax'
import { type CustomDeclaration, hasVariableReference, type Variables } from './variables'

export interface Sheet {
  css: string
  /** A media query list. */
  media: string
  /** False for an alternative sheet, which the user may or may not have selected. */
  isEnabled: boolean
}

interface Layer {
  /** A normal declaration in a higher rank wins. Set by `rankLayers`. */
  rank: number
  sublayers: Map<string | symbol, Layer>
}

export interface RuleSource {
  selectorText: string
  declarationText: string
  /** The position of the rule among all sheets. */
  order: number
  layer: Layer
  /** The result of the enclosing conditions. `Never` only if the rule sets `display` for another medium. */
  condition: Match
  /** Whether the rule applies only to some screens or media. */
  isResponsive: boolean
}

export interface StyleRule extends Omit<RuleSource, 'selectorText'> {
  selectors: ComplexSelector[]
  /** In these, a value with `var()` is unknown. */
  declarations: Declaration[]
  usesVariables: boolean
  definesVariables: boolean
  /** Parsed on first use. */
  customDeclarations: CustomDeclaration[] | undefined
}

interface Scope extends Pick<RuleSource, 'layer' | 'condition' | 'isResponsive'> {
  /** The selector list of the enclosing style rule. */
  selectorText: string | undefined
  depth: number
}

/** The results of conditions, by their text. A sheet repeats a few of them many times. */
type ConditionCache = Record<'media' | 'supports', Map<string, Match>>

/** Each level scans its content once more. */
const MAX_DEPTH = 16
/** Each `&` copies the parent selector. All copies together may have this many times the length of the sheets. */
const MAX_SELECTOR_EXPANSION = 4
const MIN_SELECTOR_BUDGET = 100_000
/** Word and Excel wrap their sheets in an HTML comment, whose delimiters CSS ignores between top-level rules. */
const TOP_LEVEL_SPACE = /[\t\n\f\r ]*(?:<!--|-->)?/y
const AT_RULE = /^@([\w-]*)(.*)$/s
/** A hexadecimal escape consumes the next space, which would otherwise be a combinator. */
const UNTERMINATED_ESCAPE = /\\[\da-f]{1,6}$/i
const PARENT_REFERENCE = /\\.|"[^"]*"|'[^']*'|&/g

const [HYPHEN, AT_SIGN, LEFT_BRACE] = [0x2d, 0x40, 0x7b]

const CUSTOM_DECLARATION = /(?:^|[;\t\n\f\r ])--[^\t\n\f\r :;]*[\t\n\f\r ]*:/
/** Matches every transparent `color`, and few others. */
const TRANSPARENT_COLOR =
  /color(?<![\w-]color)\s*:\s*(?:transparent|#(?:\w{3}0|\w{6}00)\b|\w+\([^()]*[,/] *[0.]+%? *\))/i

const createLayer = (): Layer => ({ rank: 0, sublayers: new Map() })

export class SheetParser {
  readonly sources: RuleSource[] = []
  private readonly selectorParser: SelectorParser
  /** Whether a rule was skipped because of a limit on nesting. It may have shown any element. */
  isIncomplete = false
  /** The names in `@property` rules. */
  readonly registeredNames = new Set<string>()
  /** Whether a sheet or an inline style may refer to a custom property. */
  readonly usesVariables: boolean
  /** Most rules set a color, which matters only if another may make text transparent. */
  private readonly usesTransparency: boolean
  private readonly conditions: ConditionCache = { media: new Map(), supports: new Map() }
  private selectorBudget = MIN_SELECTOR_BUDGET
  private readonly rootLayer = createLayer()

  constructor(sheets: readonly Sheet[], isQuirksMode: boolean, hasInlineVariables: boolean) {
    this.usesVariables = hasInlineVariables || sheets.some(({ css }) => hasVariableReference(css))
    this.usesTransparency = sheets.some(({ css }) => TRANSPARENT_COLOR.test(css))
    this.selectorParser = new SelectorParser(isQuirksMode)
    for (const { css, media, isEnabled } of sheets) {
      this.selectorBudget += css.length * MAX_SELECTOR_EXPANSION
      const condition = isEnabled ? Match.Always : Match.Unknown
      const scope = {
        selectorText: undefined,
        layer: this.rootLayer,
        condition,
        isResponsive: false,
        depth: 0,
      }
      this.parseRules(
        removeComments(css.replace(/^\ufeff/, '')),
        addMediaCondition(scope, media, this.conditions),
      )
    }
    rankLayers(this.rootLayer, 0)
  }

  /** Returns undefined if the rule is invalid or sets no property that we read. */
  parseRule(source: RuleSource): StyleRule | undefined {
    const { selectorText, declarationText, order, layer, condition, isResponsive } = source
    const block = parseBlock(declarationText)
    const declarations = this.selectDeclarations(block, condition, selectorText.includes(':'))
    const definesVariables = this.usesVariables && CUSTOM_DECLARATION.test(declarationText)
    const selectors =
      declarations.length > 0 || definesVariables ? this.selectorParser.parseList(selectorText) : undefined
    return (
      selectors && {
        selectors,
        declarations,
        declarationText,
        usesVariables: this.usesVariables && block.usesVariables,
        definesVariables,
        customDeclarations: definesVariables ? undefined : [],
        order,
        layer,
        condition: this.getCondition(condition),
        isResponsive,
      }
    )
  }

  parseRuleDeclarations(
    { declarationText, condition }: StyleRule,
    variables: Variables | undefined,
  ): Declaration[] {
    return this.selectDeclarations(parseBlock(declarationText, variables), condition, true)
  }

  /** Returns the declarations of `block` that can affect the rendered content. */
  private selectDeclarations(
    block: DeclarationBlock,
    condition: Match,
    mayGenerateContent: boolean,
  ): Declaration[] {
    return block.toArray().filter(({ longhand, value, isImportant }) => {
      if (condition === Match.Never) return longhand === Longhand.Display
      if (longhand === Longhand.Content) return mayGenerateContent
      if (longhand < Longhand.Color || this.usesTransparency) return true
      // These can show text that an inline style makes transparent.
      return longhand === Longhand.Color ? isImportant && value === false : value === true
    })
  }

  private parseRuleBlock(css: string, scope: Scope): void {
    if (scope.depth > MAX_DEPTH) this.isIncomplete = true
    else if (scope.selectorText === undefined) this.parseRules(css, scope)
    else if (!css.includes('{')) this.addRule(css, scope)
    // Nested rules refer to their parent through `:is()`, which would forgive an invalid parent.
    else if (
      this.reserveSelectorText(scope.selectorText.length) &&
      this.selectorParser.parseList(scope.selectorText)
    )
      this.parseRules(css, { ...scope, condition: this.getCondition(scope.condition) })
  }

  /** Combines `condition` with the validity of the last parsed selector list. */
  private getCondition(condition: Match): Match {
    return Math.max(condition, this.selectorParser.mayBeInvalid ? Match.Unknown : Match.Always)
  }

  private parseRules(css: string, scope: Scope): void {
    const isNested = scope.selectorText !== undefined
    let declarationsStart = 0
    for (let start = 0; start < css.length;) {
      if (scope.depth === 0) start = skipTopLevelSpace(css, start)
      let end = findPreludeEnd(css, start)
      let prelude = css.slice(start, end).trim()
      const isAtRule = prelude !== '' && getCharCode(prelude, 0) === AT_SIGN
      if (isNested ? prelude.startsWith('--') : !isAtRule && css[end] === ';') {
        // A custom property can contain braces. Outside a style rule, a semicolon is part of the selector.
        end = findDelimiter(css, end, isNested ? ';' : '{')
        prelude = css.slice(start, end).trim()
      }
      if (end < css.length && getCharCode(css, end) === LEFT_BRACE) {
        const blockEnd = findBlockEnd(css, end + 1)
        if (isNested) this.addRule(css.slice(declarationsStart, start), scope)
        if (isAtRule && /^@property\s/i.test(prelude))
          this.registeredNames.add(prelude.slice('@property'.length).trim())
        const blockScope = isAtRule
          ? enterAtRule(prelude, scope, this.conditions)
          : this.enterStyleRule(prelude, scope)
        if (blockScope) this.parseRuleBlock(css.slice(end + 1, blockEnd), blockScope)
        end = blockEnd
        declarationsStart = end + 1
      } else if (isAtRule && /^@layer\s/i.test(prelude)) {
        for (const name of prelude.slice('@layer'.length).split(',')) getLayer(scope, name.trim())
      }
      start = end + 1
    }
    if (isNested) this.addRule(css.slice(declarationsStart), scope)
  }

  private enterStyleRule(prelude: string, scope: Scope): Scope | undefined {
    const { selectorText: parent, layer, condition, isResponsive, depth } = scope
    if (parent === undefined)
      return { selectorText: prelude, layer, condition, isResponsive, depth: depth + 1 }
    const selectors = splitList(prelude, ',')
    if (!this.reserveSelectorText(parent.length * (selectors.length + prelude.split('&').length)))
      return undefined
    const selectorText = selectors.map((selector) => resolveNesting(selector, parent)).join(',')
    return { ...scope, selectorText, depth: depth + 1 }
  }

  private reserveSelectorText(length: number): boolean {
    this.selectorBudget -= length
    this.isIncomplete ||= this.selectorBudget < 0
    return this.selectorBudget >= 0
  }

  private addRule(css: string, { selectorText, layer, condition, isResponsive }: Scope): void {
    if (condition === Match.Never && !/display/i.test(css)) return
    if (css.includes(':') && this.reserveSelectorText(selectorText!.length))
      this.sources.push({
        selectorText: selectorText!,
        declarationText: css,
        order: this.sources.length,
        layer,
        condition,
        isResponsive,
      })
  }
}

function skipTopLevelSpace(css: string, start: number): number {
  const code = getCharCode(css, start)
  if (code > CharCode.Space && code !== CharCode.LessThan && code !== HYPHEN) return start
  for (let offset = start; ; offset = TOP_LEVEL_SPACE.lastIndex) {
    TOP_LEVEL_SPACE.lastIndex = offset
    TOP_LEVEL_SPACE.test(css)
    if (TOP_LEVEL_SPACE.lastIndex === offset) return offset
  }
}

/** Replaces `&` in `selector` by `parent`. A selector without `&` is relative to `parent`. */
function resolveNesting(selector: string, parent: string): string {
  const isRelative =
    /^[>+~]/.test(selector) || !(selector.match(PARENT_REFERENCE)?.includes('&') || /:scope/i.test(selector))
  const absolute = isRelative ? `& ${selector}` : selector
  // Outside `:is()`, the combinators of `parent` can be evaluated.
  const canInline = splitList(parent, ',').length === 1 && /^&(?![\w-])/.test(absolute)
  return absolute.replace(PARENT_REFERENCE, (token, offset) =>
    token !== '&'
      ? token
      : offset === 0 && canInline
        ? parent.replace(UNTERMINATED_ESCAPE, '$& ')
        : `:is(${parent})`,
  )
}

function addMediaCondition(scope: Scope, media: string, conditions: ConditionCache): Scope {
  const match = conditions.media.getOrInsertComputed(media, evaluateMediaQueries)
  const isResponsive = scope.isResponsive || match === Match.Never || media.includes('(')
  return { ...scope, condition: Math.max(scope.condition, match), isResponsive }
}

/** Returns the scope of the block of an at-rule, or undefined if the block has no style rules that can apply. */
function enterAtRule(prelude: string, outerScope: Scope, conditions: ConditionCache): Scope | undefined {
  const [, rawName, parameters] = AT_RULE.exec(prelude)!
  const name = rawName!.toLowerCase()
  const scope = { ...outerScope, depth: outerScope.depth + 1 }
  if (name === 'media') return addMediaCondition(scope, parameters!, conditions)
  if (name === 'layer') return { ...scope, layer: getLayer(scope, parameters!.trim()) }
  // The scoping root is unknown, so it may be any element.
  if (name === 'scope')
    return { ...scope, selectorText: ':scope', condition: Math.max(scope.condition, Match.Unknown) }
  const match =
    name === 'supports'
      ? conditions.supports.getOrInsertComputed(parameters!, evaluateSupports)
      : name === 'container'
        ? Match.Unknown
        : Match.Never
  return match === Match.Never ? undefined : { ...scope, condition: Math.max(scope.condition, match) }
}

/** Returns the layer `name` within `scope`, and declares it on first use. An empty name declares a new layer. */
function getLayer({ layer, condition }: Scope, name: string): Layer {
  if (condition === Match.Never) return layer
  return name
    .split('.', MAX_DEPTH)
    .reduce((parent, part) => parent.sublayers.getOrInsertComputed(part || Symbol(), createLayer), layer)
}

/** A layer outranks its sublayers, and a later sublayer an earlier one. Returns the next unused rank. */
function rankLayers(layer: Layer, firstRank: number): number {
  layer.rank = firstRank
  for (const sublayer of layer.sublayers.values()) layer.rank = rankLayers(sublayer, layer.rank)
  return layer.rank + 1
}
