// The text of `::before` and `::after`. A currency sign or a check mark is part of a value. An icon, a hidden tooltip
// and the punctuation that decorates a list, a link or a heading are not.
// https://www.w3.org/TR/css-content-3/#content-property

import { getAriaRole, isAriaTable } from '../parser/aria-tree'
import { type Attributes, NO_ATTRIBUTES } from '../parser/attributes'
import { createUnknownElement, type Element, Parsing, Role } from '../parser/elements'
import { Display, NO_STYLE, type Style } from '../parser/style'
import type { ParentState } from './parent-state'
import { findDelimiter, skipSpace, unquote } from './syntax'

/** The parser events of generated text are those of this element. It has no source, so its tags are empty. */
export const GENERATED_ELEMENT = createUnknownElement('::generated')

export interface PseudoElement {
  attributes: Attributes
  /** Literal text, and the names in `attr()`. */
  parts: (string | { name: string; fallback: string })[]
}

export interface GeneratedContent {
  before: PseudoElement | undefined
  after: PseudoElement | undefined
}

const CONTENT_PART =
  /("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|attr\(\s*([\w-]+)\s*(?:,\s*("[^"\\]*"|'[^'\\]*')\s*)?\)/isy
const MAX_CONTENT_LENGTH = 2000
/** These fonts draw pictures for letters or words. */
const ICON_FONT = /icon|icomoon|awesome|glyph|fontello|material symbols/
const PRIVATE_USE = /[\ue000-\uf8ff]|[\udb80-\udbff][\udc00-\udfff]/g
/** Sheets give these elements bullets, separators, sort arrows, chevrons and quotation marks. */
const DECORATED_ELEMENT = /^(?:li|d[dt]|[uod]l|th|a|button|summary|label|code|kbd|q|blockquote|h[1-6])$/
const TEXT_ROLES = new Set([
  Role.Inline,
  Role.Block,
  Role.List,
  Role.ListItem,
  Role.Quote,
  Role.Caption,
  Role.Cell,
])
const ARIA_CELL_ROLE = /^(?:(?:grid)?cell|(?:column|row)header|caption)$/
/** Created on first use, because Unicode properties are slow to compile. */
let meaningfulCharacter: RegExp | undefined

/** `content` is the cascaded value. Returns undefined if it has no visible text, or a part that is not evaluated. */
export function createPseudoElement(content: string, style: Style): PseudoElement | undefined {
  const isHidden =
    style.display === Display.None ||
    style.isInvisible ||
    style.isOffScreen ||
    style.isZeroFontSize ||
    style.isTransparent
  if (isHidden || content.length > MAX_CONTENT_LENGTH) return undefined
  // The text after a slash is the alternative for screen readers.
  const slash = findDelimiter(content, 0, '/')
  if (slash === content.length && ICON_FONT.test(style.fontFamily ?? '')) return undefined
  const parts: PseudoElement['parts'] = []
  for (let offset = slash < content.length ? slash + 1 : 0; ; offset = CONTENT_PART.lastIndex) {
    CONTENT_PART.lastIndex = skipSpace(content, offset, content.length)
    if (CONTENT_PART.lastIndex === content.length) break
    const [, literal, name, fallback = ''] = CONTENT_PART.exec(content) ?? []
    if (literal !== undefined) parts.push(unquote(literal).replace(PRIVATE_USE, ''))
    else if (name !== undefined) parts.push({ name: name.toLowerCase(), fallback: unquote(fallback) })
    else return undefined
  }
  // A blank box clears floats or draws a shape. Only inline white space separates words.
  const isBox = style.isOutOfFlow || (style.display !== Display.Unset && style.display !== Display.Inline)
  if (parts.every((part) => part === '' || (isBox && typeof part === 'string' && part.trim() === '')))
    return undefined
  return { parts, attributes: style === NO_STYLE ? NO_ATTRIBUTES : NO_ATTRIBUTES.withStyle(style) }
}

/** MathJax draws each character of a formula as generated content, beside the MathML that is read. */
export function canGenerateContent(state: ParentState): boolean {
  const { name, parsing, role } = state.element
  if (parsing === Parsing.Void || parsing === Parsing.RawText || name.startsWith('mjx-')) return false
  const hasTextContent =
    parsing === Parsing.Unsupported ? name === 'button' || name === 'form' : TEXT_ROLES.has(role)
  return hasTextContent && !isInListingOrBetweenCells(state)
}

/** In `pre`, generated text is a line number, a prompt or a language label. An ARIA table has text only in cells. */
function isInListingOrBetweenCells(state: ParentState): boolean {
  for (
    let ancestor = state;
    ancestor.parent && ancestor.element.role < Role.Table;
    ancestor = ancestor.parent
  ) {
    if (ARIA_CELL_ROLE.test(getAriaRole(ancestor.attributes))) return false
    if (ancestor.element.name === 'pre' || isAriaTable(ancestor.element, ancestor.attributes)) return true
  }
  return false
}

/**
 * Returns the text that a pseudo-element adds to `host`, which has the cascaded `attributes`. Each character
 * counts as a step, because a short rule can repeat a long text in every cell.
 */
export function getGeneratedText(
  pseudoElement: PseudoElement,
  host: Element,
  attributes: Attributes,
  countSteps: (stepCount: number) => void,
): string {
  const inheritsFont = pseudoElement.attributes.style.fontFamily === undefined
  if (inheritsFont && ICON_FONT.test(attributes.style.fontFamily ?? '')) return ''
  let text = ''
  for (const part of pseudoElement.parts) {
    const value = typeof part === 'string' ? part : (attributes.getValueByName(part.name) ?? part.fallback)
    countSteps(value.length)
    text += value.replace(PRIVATE_USE, '')
  }
  if (!DECORATED_ELEMENT.test(host.name)) return text
  meaningfulCharacter ??= /[\p{L}\p{N}\p{Sc}%‰°*†‡✓-✘☐-☒✅❌]/u
  return meaningfulCharacter.test(text) ? text : ''
}
