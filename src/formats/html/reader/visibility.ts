// Decides whether a browser renders an element and its content.

import { Attribute, type Attributes } from '../parser/attributes'
import { ELEMENTS, type Element, isGenericRole, isTablePartRole, Parsing, Role } from '../parser/elements'
import { Display } from '../parser/style'
import type { CellReader } from './cell-reader'
import type { ElementContext } from './element-context'
import { isTexScript } from './math'

const DIALOG = ELEMENTS.get('dialog')

/** `reader` reads the content that contains the element. It is `undefined` between cells. */
export function isRendered(
  element: Element,
  attributes: Attributes,
  parent: ElementContext,
  reader: CellReader | undefined,
): boolean {
  const { role } = element
  const { mask, style } = attributes
  // MathJax replaces a TeX script with its rendering.
  if (role === Role.Hidden) return reader !== undefined && isTexScript(element, attributes)
  if (style.display === Display.None) return false
  // A selected option is rendered even if it is hidden in the dropdown list.
  if (mask & Attribute.Hidden && style.display === Display.Unset && role !== Role.Option) return false
  if (isTablePartRole(role)) return true
  if (element === DIALOG && (mask & Attribute.Open) === 0) return false
  return reader !== undefined && !reader.isDuplicate(element, mask, parent)
}

/** Whether `color: transparent` hides all that `element` itself draws. It does not hide a picture or a control. */
export function drawsOnlyText({ role, parsing }: Element): boolean {
  return (
    (isGenericRole(role) && parsing !== Parsing.Foreign) ||
    role === Role.LineBreak ||
    role === Role.List ||
    role === Role.ListItem ||
    role >= Role.Table
  )
}

/** Whether a child of a transparent element is known to be transparent. A class may set a color in an unread rule. */
export function inheritsTransparency(element: Element, attributes: Attributes): boolean {
  if (!drawsOnlyText(element)) return false
  const mayHaveColor =
    element.name === 'a' ||
    element.name === 'font' ||
    (attributes.mask & Attribute.Class) !== 0 ||
    /color|shadow|stroke|background/i.test(attributes.getValue(Attribute.Style) ?? '')
  return attributes.style.isTransparent ?? !mayHaveColor
}
