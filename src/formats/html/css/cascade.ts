// Computes the style of an element from the rules that match it and its inline style. A rule that cannot be
// evaluated hides nothing, and keeps a rule that it outranks from hiding the element.
// https://www.w3.org/TR/css-cascade-5/#cascade-sort

import { computeStyle, Display, MAX_OFF_SCREEN_OFFSET, Style } from '../parser/style'
import type { Declaration } from './declarations'
import { Match } from './match'
import { Longhand } from './properties'
import type { NodeMatch, RuleEntry, RuleIndex, Target } from './rule-index'
import type { StyleRule } from './sheet-parser'
import { type Definitions, parseCustomDeclarations, type Variables } from './variables'

/** Elements that a sheet hides are treated differently by kind. */
export enum ElementKind {
  Content,
  /** Hidden as in a browser, because an extra cell would shift the others into the wrong columns. */
  Cell,
  /** A row or row group. It is kept if the user or a script may show it: collapsed and paginated rows are data. */
  Row,
  /** Keeps its own line, since the separators of an inline list are generated content, which is dropped. */
  ListItem,
  /** `html` or `body`, which a page hides only while it loads. */
  Root,
}

export interface MatchedRule extends RuleEntry {
  /** The result of the selector and of the enclosing conditions. */
  match: Match
}

export interface MatchedDeclaration extends Declaration {
  match: Match
  isResponsive: boolean
}

export interface CascadeContext {
  index: RuleIndex
  hasScripts: () => boolean
}

/** Returns the rules of `matches`, in ascending order of precedence for normal declarations. */
export function sortRules(matches: readonly NodeMatch[]): MatchedRule[] {
  const rules: MatchedRule[] = []
  for (const { node, match } of matches)
    for (const { rule, specificity, target } of node.entries!)
      rules.push({ rule, specificity, target, match: Math.max(match, rule.condition) })
  return rules.sort(
    (a, b) =>
      a.rule.layer.rank - b.rule.layer.rank || a.specificity - b.specificity || a.rule.order - b.rule.order,
  )
}

/** Calls `visit` with the normal and then the important declarations for `target`, in ascending order of precedence. */
function visitDeclarations<Item extends { isImportant: boolean }>(
  rules: readonly MatchedRule[],
  target: Target,
  getDeclarations: (rule: StyleRule) => readonly Item[],
  visit: (declaration: Item, rule: MatchedRule) => void,
): void {
  const important: [Item, MatchedRule][] = []
  for (const rule of rules) {
    if (rule.target !== target) continue
    for (const declaration of getDeclarations(rule.rule)) {
      if (declaration.isImportant) important.push([declaration, rule])
      else visit(declaration, rule)
    }
  }
  // An important declaration reverses the order of layers.
  important.sort(([, a], [, b]) => b.rule.layer.rank - a.rule.layer.rank)
  for (const [declaration, rule] of important) visit(declaration, rule)
}

/** Returns the declarations of the sorted `rules` for `target`, in ascending order of precedence. */
export function sortDeclarations(
  rules: readonly MatchedRule[],
  target: Target,
  variables: Variables | undefined,
  index: RuleIndex,
): MatchedDeclaration[] {
  const declarations: MatchedDeclaration[] = []
  visitDeclarations(
    rules,
    target,
    (rule) => (rule.usesVariables ? index.parser.parseRuleDeclarations(rule, variables) : rule.declarations),
    ({ longhand, value, isImportant }, { rule, match }) => {
      if (longhand !== Longhand.ListStyle || value !== 'none' || !index.usesCounters)
        declarations.push({ longhand, value, isImportant, match, isResponsive: rule.isResponsive })
    },
  )
  return declarations
}

/** Returns the custom properties that the sorted `rules` and `inlineCss` set on `target`. */
export function cascadeDefinitions(
  rules: readonly MatchedRule[],
  target: Target,
  inlineCss: string,
): Definitions {
  const definitions = new Map<string, string | null>()
  const importantNames = new Set<string>()
  visitDeclarations(
    rules,
    target,
    (rule) => (rule.customDeclarations ??= parseCustomDeclarations(rule.declarationText)),
    ({ name, value, isImportant }, { match }) => {
      if (match === Match.Never) return
      definitions.set(name, match === Match.Always ? value : null)
      if (isImportant) importantNames.add(name)
    },
  )
  for (const { name, value, isImportant } of parseCustomDeclarations(inlineCss)) {
    if (isImportant || !importantNames.has(name)) definitions.set(name, value)
    if (isImportant) importantNames.add(name)
  }
  return definitions
}

/** Returns the `content` of a pseudo-element at rest, if it has any. */
export function cascadeContent(declarations: readonly MatchedDeclaration[]): string | undefined {
  const index = declarations.findLastIndex(
    ({ longhand, match }) => longhand === Longhand.Content && match <= Match.AtRest,
  )
  const content = declarations[index]?.value
  if (typeof content !== 'string') return undefined
  // A label for narrow containers repeats the header, so it is read only if no rule may remove it.
  const mayBeRemoved = declarations.some(
    (declaration) =>
      declaration.match === Match.Unknown &&
      (declaration.longhand === Longhand.Content || canHide(declaration)),
  )
  return mayBeRemoved && /attr\(/i.test(content) ? undefined : content
}

export function cascadeStyle(
  declarations: readonly MatchedDeclaration[],
  inlineDeclarations: readonly Declaration[],
  kind: ElementKind,
  { index, hasScripts }: CascadeContext,
): Style {
  const computeWith = (isIncluded: (declaration: MatchedDeclaration) => boolean): Style =>
    computeStyle([...declarations.filter(isIncluded).map(presumeVisible), ...inlineDeclarations])
  const isPossible = (declaration: MatchedDeclaration): boolean =>
    declaration.match <= Match.AtRest || (declaration.match === Match.Unknown && !canHide(declaration))

  let style = computeWith(({ match }) => match <= Match.AtRest)
  if (declarations.some(({ match }) => match === Match.Unknown)) {
    const possibleStyle = computeWith(isPossible)
    style = keepVisible(style, possibleStyle)
    // A spurious gap costs less than two joined words.
    style.marginRight = Math.max(style.marginRight, possibleStyle.marginRight)
    style.paddingRight = Math.max(style.paddingRight, possibleStyle.paddingRight)
  }
  if (
    kind === ElementKind.ListItem &&
    (style.display === Display.Inline || style.display === Display.InlineSeparated)
  )
    style.display = computeStyle(inlineDeclarations).display || Display.Block
  if (!isHidden(style)) return style

  const showsRow = (): boolean => {
    const { display } = computeWith((declaration) =>
      declaration.isResponsive ? !canHide(declaration) : isPossible(declaration),
    )
    // A row that another screen size shows duplicates the visible rows.
    const isAlternativeLayout = style.display === Display.None && display !== Display.None
    return !isAlternativeLayout && hasScripts()
  }
  if (kind === ElementKind.Root || index.isIncomplete || (kind === ElementKind.Row && showsRow()))
    return keepVisible(
      style,
      computeWith((declaration) => isPossible(declaration) && !canHide(declaration)),
    )
  if (kind === ElementKind.Cell) return style

  const interactiveStyle = keepVisible(
    style,
    computeWith(
      (declaration) =>
        declaration.match === Match.Always || (declaration.match !== Match.Never && !canHide(declaration)),
    ),
  )
  if (isHidden(interactiveStyle)) return style
  // Like text for screen readers, a tooltip is read only if nothing else is visible.
  interactiveStyle.isOffScreen = kind !== ElementKind.Row
  return interactiveStyle
}

/** If a rule only may apply, its `visibility: inherit` may show the element, but must not hide it. */
function presumeVisible(declaration: MatchedDeclaration): Declaration {
  const { longhand, value, match } = declaration
  const isInherited = (longhand === Longhand.Visibility || longhand === Longhand.Color) && value === null
  return isInherited && match > Match.AtRest ? { ...declaration, value: false } : declaration
}

function isHidden(style: Style): boolean {
  return (
    style.display === Display.None ||
    style.isInvisible ||
    style.isOffScreen ||
    style.isZeroFontSize ||
    style.isTransparent ||
    false
  )
}

/** Whether the declaration can contribute to hiding an element. */
function canHide({ longhand, value }: Declaration): boolean {
  if (longhand === Longhand.Display) return value === 'none'
  if (longhand === Longhand.FontSize) return value === 0
  if (longhand === Longhand.Visibility || longhand === Longhand.Color) return value === true
  if (longhand > Longhand.Color) return longhand !== Longhand.Content && value !== true
  if (longhand >= Longhand.OverflowX && longhand <= Longhand.Opacity) return value === true
  return typeof value === 'number' && value <= MAX_OFF_SCREEN_OFFSET
}

/** Returns a copy of `style` that hides an element only in the ways that `alternative` also does. */
function keepVisible(style: Style, alternative: Style): Style {
  const result = Object.assign(new Style(), style)
  if (style.display === Display.None) result.display = alternative.display
  if (style.isInvisible || alternative.isInvisible === false) result.isInvisible = alternative.isInvisible
  if (style.isZeroFontSize || alternative.isZeroFontSize === false)
    result.isZeroFontSize = alternative.isZeroFontSize
  if (style.isTransparent || alternative.isTransparent === false)
    result.isTransparent = alternative.isTransparent
  if ((style.textIndent ?? 0) <= MAX_OFF_SCREEN_OFFSET) result.textIndent = alternative.textIndent
  result.isOffScreen &&= alternative.isOffScreen
  result.isClippedIfBlock &&= alternative.isClippedIfBlock
  return result
}
