// The state of one open element that prose needs beyond the cell reader's context: its block structure, and the
// styles that mark headings.

import { Attribute, type Attributes } from '../../formats/html/parser/attributes'
import { type Element, Parsing } from '../../formats/html/parser/elements'
import { NO_STYLE } from '../../formats/html/parser/style'
import type { ElementContext } from '../../formats/html/reader/element-context'
import type { List } from './list'
import { type Container, TextStyle } from './paragraph'

export const DEFAULT_FONT_SIZE = 16
/** In pixels, for `<font size>` from 1 to 7. */
const LEGACY_FONT_SIZES = [10, 13, 16, 18, 24, 32, 48]
const LARGE_NEGATIVE_OFFSET = /:\s*-\d{3}/
const SIZE = /\ssize\s*=\s*["']?([+-]?\d+)/i
const RELATIVE_SIZE_RATIO = 1.2
const TEXT_STYLES = new Map([
  ['i', TextStyle.Italic],
  ['em', TextStyle.Italic],
  ['u', TextStyle.Underlined],
  ...['nav', 'button', 'label', 'figcaption', 'dt', 'footer'].map((name) => [name, TextStyle.Label] as const),
])

export class Frame {
  /** Whether the element's tags end a paragraph. */
  isBlock = false
  container: Container | undefined = undefined
  list: List | undefined = undefined
  headingLevel = 0
  isCode = false
  /** Whether the element is, or is in, a cell that follows a line-number gutter. */
  isListing = false
  /** Excludes the `TextStyle` bits that `context` tracks. */
  textStyle = 0
  fontSize = DEFAULT_FONT_SIZE
  /** Whether an inline style moves the element off screen. Sheets do so for the labels of screen readers. */
  isDisplaced = false
  private child: Frame | undefined = undefined

  constructor(
    readonly parent: Frame | undefined,
    public context: ElementContext,
  ) {}

  /** Whether the text is dropped even if its paragraph has no other. */
  get isConcealed(): boolean {
    return this.isDisplaced || this.context.isZeroFontSize
  }

  /**
   * Returns the frame of the child that has `context`. One object is reused for each child. `startTag` is the source
   * of a `font` tag, whose `size` the scanner skips.
   */
  enterChild(context: ElementContext, startTag: string): Frame {
    this.child ??= new Frame(this, context)
    const { child } = this
    child.context = context
    child.isBlock = false
    child.container = this.container
    child.list = this.list
    child.headingLevel = this.headingLevel
    child.isCode = this.isCode
    child.isListing = this.isListing
    child.isDisplaced = this.isDisplaced
    child.textStyle = this.textStyle
    child.fontSize = this.fontSize
    child.applyElement(context.element, startTag)
    if (context.attributes.style !== NO_STYLE) child.applyStyle(context.attributes)
    return child
  }

  private applyElement({ name, parsing }: Element, startTag: string): void {
    this.textStyle |= TEXT_STYLES.get(name) ?? 0
    if (parsing !== Parsing.Formatting) return
    if (name === 'a' && this.context.attributes.mask & Attribute.Href) this.textStyle |= TextStyle.Link
    else if (name === 'big') this.fontSize *= RELATIVE_SIZE_RATIO
    else if (name === 'small') this.fontSize /= RELATIVE_SIZE_RATIO
    else if (name === 'font') this.fontSize = parseLegacyFontSize(SIZE.exec(startTag)?.[1]) ?? this.fontSize
  }

  private applyStyle(attributes: Attributes): void {
    const { style } = attributes
    if (style.isOffScreen && LARGE_NEGATIVE_OFFSET.test(attributes.getValue(Attribute.Style) ?? ''))
      this.isDisplaced = true
    const { fontSize, isItalic, textTransform } = style
    if (fontSize !== undefined)
      this.fontSize = style.isFontSizeRelative
        ? (this.parent!.fontSize * fontSize) / DEFAULT_FONT_SIZE
        : fontSize
    if (isItalic !== undefined) this.setTextStyle(TextStyle.Italic, isItalic)
    if (style.isUnderlined !== undefined) this.setTextStyle(TextStyle.Underlined, style.isUnderlined)
    if (textTransform !== undefined) this.setTextStyle(TextStyle.Uppercase, textTransform === 'uppercase')
  }

  private setTextStyle(style: TextStyle, isEnabled: boolean): void {
    this.textStyle = isEnabled ? this.textStyle | style : this.textStyle & ~style
  }
}

/** https://html.spec.whatwg.org/multipage/rendering.html#rules-for-parsing-a-legacy-font-size */
function parseLegacyFontSize(size = ''): number | undefined {
  const number = Number.parseInt(size, 10) + (/^\s*[+-]/.test(size) ? 3 : 0)
  return LEGACY_FONT_SIZES[Math.min(Math.max(number, 1), LEGACY_FONT_SIZES.length) - 1]
}
