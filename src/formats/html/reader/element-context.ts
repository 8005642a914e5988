// The rendering state of one open element: the inherited state, modified by its tag and inline style.

import type { Mark, MarkKind } from '../../../model/value'
import { sanitizeHref } from '../link'
import type { ReadSettings } from '../options'
import { Attribute, type Attributes, NO_ATTRIBUTES } from '../parser/attributes'
import {
  ELEMENTS,
  type Element,
  isContentRole,
  isGenericRole,
  isStructural,
  Parsing,
  Role,
} from '../parser/elements'
import { Display, MAX_OFF_SCREEN_OFFSET, NO_STYLE, type Style } from '../parser/style'
import { findSymbolFont, findSymbolFontOfFace } from './characters'
import { drawsOnlyText, inheritsTransparency } from './visibility'

export enum WhitespaceMode {
  Collapsed,
  PreserveBreaks,
  Preformatted,
}

export const NO_MARKS: readonly Mark[] = []
const PREFORMATTED = ['pre', 'listing', 'xmp', 'plaintext'].map((name) => ELEMENTS.get(name))
const [CENTER, TEXTAREA, FONT] = ['center', 'textarea', 'font'].map((name) => ELEMENTS.get(name))

export class ElementContext {
  element: Element = CENTER!
  attributes = NO_ATTRIBUTES
  /** The role of the element, after any override by `display`. */
  role: Role = Role.Inline

  /** Outermost first. Never mutated, so most contexts share one array. */
  marks: readonly Mark[] = NO_MARKS
  whitespaceMode: WhitespaceMode = WhitespaceMode.Collapsed
  isInvisible = false
  /** Whether the box is off screen, clipped or transparent. A screen reader still reads it. */
  isOffScreen = false
  /** Whether `isOffScreen` is due only to `color: transparent`, which a descendant can override. */
  isTransparent = false
  isZeroFontSize = false
  /** The name of the font, if it maps letters to symbols. */
  symbolFont: string | undefined = undefined
  /** Whether text is rendered as it is written. If not, the reader's fast paths do not apply. */
  hasPlainText = true
  isBold = false
  isCenteredOrRight = false
  isRightAligned = false
  /** Pixels from the left edge of the cell. */
  leftOffset = 0
  textIndent = 0

  /** The `writeCount` of the cell at the element's start tag. */
  initialWriteCount = 0
  childCount = 0
  /** Text rendered after the element's content. */
  suffix = ''

  /** Whether the element is a picture if it has no text, and its accessible name in that case. */
  isIcon = false
  iconName = ''

  /** Whether the rendering of a child depends on its position, as in a formula or a flex container. */
  hasPositionalChildren = false
  /** The number of open descendants that have no effect, and therefore no context. */
  inertDepth = 0
  /** One context object, reused for each child. */
  private childContext: ElementContext | undefined = undefined

  constructor(readonly parent: ElementContext | undefined) {}

  get hasOffScreenText(): boolean {
    return this.isOffScreen || this.isZeroFontSize || this.textIndent <= MAX_OFF_SCREEN_OFFSET
  }

  enterChild(element: Element, attributes: Attributes, settings: ReadSettings): ElementContext {
    this.childContext ??= new ElementContext(this)
    this.childContext.enterElement(element, attributes, settings)
    return this.childContext
  }

  private enterElement(element: Element, attributes: Attributes, settings: ReadSettings): void {
    const { style, isCenteredOrRight } = attributes
    const parent = this.parent!
    this.element = element
    this.attributes = attributes
    this.role = element.role
    this.marks = parent.marks
    this.whitespaceMode = parent.whitespaceMode
    this.isInvisible = parent.isInvisible
    // MathML is off screen only where another rendering of the formula, which is harder to read, replaces it.
    this.isOffScreen = parent.isOffScreen && element.role !== Role.Math
    this.isTransparent = parent.isTransparent && inheritsTransparency(element, attributes)
    if (parent.isTransparent && !this.isTransparent) this.isOffScreen = false
    this.isZeroFontSize = parent.isZeroFontSize
    this.symbolFont = parent.symbolFont
    this.isRightAligned = parent.isRightAligned
    this.isBold = parent.isBold
    this.isCenteredOrRight = parent.isCenteredOrRight
    this.leftOffset = isContentRole(element.role) ? parent.leftOffset : 0
    this.textIndent = parent.textIndent
    this.childCount = 0
    this.suffix = this.iconName = ''
    this.isIcon = false
    this.hasPositionalChildren = element.role === Role.Math || element.role === Role.Alternatives

    if (element.mark !== undefined) this.applyMark(element.mark, attributes, settings)
    else if (element.role === Role.Table) this.enterTable()
    else if (element.role === Role.Block || element === TEXTAREA) this.enterBlock()
    if (isCenteredOrRight !== undefined && element.role !== Role.Table && isStructural(element.parsing))
      this.isCenteredOrRight = isCenteredOrRight
    if (element === FONT && attributes.mask & Attribute.Face)
      this.symbolFont = findSymbolFontOfFace(attributes.getValue(Attribute.Face)!)
    if (style !== NO_STYLE) this.applyStyle(style, settings)
    if (parent.hasPositionalChildren && isGenericRole(this.role)) {
      const { display, isFlexColumn } = parent.attributes.style
      if (display === Display.Flex) this.role = isFlexColumn ? Role.Block : Role.InlineSeparated
      else if (display === Display.Grid) this.role = Role.Block
    }
    this.hasPlainText =
      !this.isInvisible &&
      !this.hasOffScreenText &&
      this.symbolFont === undefined &&
      this.role !== Role.Math &&
      this.role !== Role.Hidden
  }

  /** `sup` and `sub` nest. Any other mark occurs at most once. */
  addMark(mark: Mark): void {
    const { kind } = mark
    if (kind === 'a') this.removeMark(kind)
    else if (kind !== 'sup' && kind !== 'sub' && this.marks.some((other) => other.kind === kind)) return
    this.marks = this.marks === NO_MARKS ? [mark] : [...this.marks, mark]
  }

  private removeMark(kind: MarkKind): void {
    if (this.marks.some((mark) => mark.kind === kind))
      this.marks = this.marks.filter((mark) => mark.kind !== kind)
  }

  private enterTable(): void {
    this.removeMark('sup')
    this.removeMark('sub')
    this.whitespaceMode = WhitespaceMode.Collapsed
    this.isCenteredOrRight = this.isRightAligned = false
    this.textIndent = 0
  }

  private enterBlock(): void {
    const { element } = this
    if (element.parsing === Parsing.Heading) this.isBold = true
    else if (element === CENTER) this.isCenteredOrRight = true
    else if (element === TEXTAREA) this.whitespaceMode = WhitespaceMode.PreserveBreaks
    else if (element.parsing !== Parsing.Paragraph && PREFORMATTED.includes(element))
      this.whitespaceMode = WhitespaceMode.Preformatted
  }

  private applyMark(kind: MarkKind, attributes: Attributes, settings: ReadSettings): void {
    if (kind === 'a') {
      const href = settings.links ? attributes.getValue(Attribute.Href) : undefined
      const target = href === undefined ? undefined : sanitizeHref(href)
      if (target !== undefined) this.addMark({ kind, href: target })
    } else if (kind === 'b' || kind === 'i') {
      if (kind === 'b') this.isBold = true
      if (settings.emphasis) this.addMark({ kind })
    } else if (kind !== 'del' || attributes.style.hasLineThrough !== false) {
      // `text-decoration` can remove the element's own line-through, but not that of an ancestor.
      this.addMark({ kind })
    }
  }

  private setMark(kind: MarkKind, isEnabled: boolean): void {
    if (isEnabled) this.addMark({ kind })
    else this.removeMark(kind)
  }

  private applyStyle(style: Style, settings: ReadSettings): void {
    const { display } = style
    const { role, mark } = this.element
    if (display === Display.Flex || display === Display.Grid) this.hasPositionalChildren = true
    if (display !== Display.Unset && isGenericRole(role)) {
      if (display === Display.Inline) this.role = Role.Inline
      else if (display === Display.Block) this.role = Role.Block
      else if (display === Display.InlineSeparated || role === Role.Inline) this.role = Role.InlineSeparated
    }
    if (style.isInvisible !== undefined) this.isInvisible = style.isInvisible
    if (style.isOffScreen || (style.isClippedIfBlock && this.role === Role.Block)) {
      this.isOffScreen = role !== Role.Math
      this.isTransparent = false
    } else if (style.isTransparent && !this.isOffScreen && drawsOnlyText(this.element))
      this.isOffScreen = this.isTransparent = true
    this.isZeroFontSize = style.isZeroFontSize ?? this.isZeroFontSize
    if (style.fontFamily !== undefined) this.symbolFont = findSymbolFont(style.fontFamily)
    this.isBold = style.isBold ?? this.isBold
    if (settings.emphasis && style.isBold !== undefined) this.setMark('b', style.isBold)
    if (settings.emphasis && style.isItalic !== undefined) this.setMark('i', style.isItalic)
    if (style.hasLineThrough) this.addMark({ kind: 'del' })
    if (style.scriptMark !== undefined && this.role === Role.Inline && mark !== 'sup' && mark !== 'sub') {
      this.addMark({ kind: style.scriptMark })
    }
    if (style.preservesLineBreaks === false) this.whitespaceMode = WhitespaceMode.Collapsed
    else if (style.preservesLineBreaks) this.whitespaceMode ||= WhitespaceMode.PreserveBreaks

    if (role === Role.Cell) this.leftOffset += style.paddingLeft
    else if (isContentRole(role)) this.leftOffset += style.paddingLeft + style.marginLeft
    if (this.role !== Role.Inline || display !== Display.Unset) {
      this.isCenteredOrRight = style.isCenteredOrRight ?? this.isCenteredOrRight
      this.isRightAligned = style.isRightAligned ?? this.isRightAligned
      this.textIndent = style.textIndent ?? this.textIndent
    }
  }
}
