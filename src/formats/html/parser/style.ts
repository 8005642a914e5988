// The style of one element: the cascaded values of the properties that affect the rendered content. A property
// that is undeclared, or that defers to the parent or the browser, is `undefined`.

import { type Declaration, DeclarationBlock, parseBlock } from '../css/declarations'
import { Longhand } from '../css/properties'
import type { CssValue } from '../css/values'

export { isQuoted } from '../css/syntax'

export enum Display {
  Unset,
  None,
  Block,
  Inline,
  /** Inline, but separated from its siblings by a space. */
  InlineSeparated,
  Flex,
  Grid,
}

export class Style {
  display = Display.Unset
  isInvisible: boolean | undefined = undefined
  preservesLineBreaks: boolean | undefined = undefined
  isBold: boolean | undefined = undefined
  isItalic: boolean | undefined = undefined
  hasLineThrough: boolean | undefined = undefined
  isUnderlined: boolean | undefined = undefined
  /** Whether `flex-direction` stacks the children vertically. */
  isFlexColumn = false
  scriptMark: 'sup' | 'sub' | undefined = undefined
  /** Centered or right-aligned text has no meaningful left offset. */
  isCenteredOrRight: boolean | undefined = undefined
  isRightAligned: boolean | undefined = undefined
  listStyle: string | undefined = undefined
  /** In integer pixels, like `marginLeft` and `textIndent`. */
  paddingLeft = 0
  marginLeft = 0
  textIndent: number | undefined = undefined
  paddingRight = 0
  marginRight = 0
  /** In pixels: `width` or `min-width`, whichever is greater, limited by `max-width`. Likewise `height`. */
  width: number | undefined = undefined
  height: number | undefined = undefined
  /** Whether `display` is `inline-block`, `inline-flex`, `inline-grid` or `inline-table`. */
  isInlineBlock = false
  /** Whether `display` is `list-item`. */
  isListItem = false
  /** Whether `position` is `absolute` or `fixed`. */
  isOutOfFlow = false
  /** Whether the box is positioned off screen, clipped to at most one pixel, or fully transparent. */
  isOffScreen = false
  /** Whether the element is clipped to at most one pixel if it is a block. `isOffScreen` covers a declared block. */
  isClippedIfBlock = false
  /** Whether `color` is fully transparent, and nothing else paints the text or covers it as a spoiler. */
  isTransparent: boolean | undefined = undefined
  /** In pixels. A relative size is resolved against 16 pixels, and sets `isFontSizeRelative`. */
  fontSize: number | undefined = undefined
  isFontSizeRelative = false
  /** `undefined` if the size is relative to the inherited one, and not zero. */
  isZeroFontSize: boolean | undefined = undefined
  /** The first family, in lowercase and without quotes. */
  fontFamily: string | undefined = undefined
  /** A CSS color in lowercase, such as `red`, `#f00`, `rgb(255, 0, 0)` or `transparent`. */
  backgroundColor: string | undefined = undefined
  hasBackgroundImage = false
  textTransform: 'none' | 'uppercase' | 'lowercase' | 'capitalize' | undefined = undefined
  hasPageBreakBefore = false
  hasPageBreakAfter = false
}

export const NO_STYLE = new Style()
/** The cascaded style of an element that sets only a visible color. */
export const OPAQUE_STYLE = Object.assign(new Style(), { isTransparent: false })

/** In pixels. Microsoft Word shifts normal text by less than this. */
const MIN_SCRIPT_SHIFT = 2
/** In pixels. Pages move text this far to hide it from all but screen readers. */
export const MAX_OFF_SCREEN_OFFSET = -999

const DISPLAYS = new Map<CssValue | undefined, Display>([
  ['none', Display.None],
  ['inline', Display.Inline],
  ['inline-block', Display.Inline],
  ['block', Display.Block],
  ['list-item', Display.Block],
  ['table-cell', Display.InlineSeparated],
  ['inline-table', Display.InlineSeparated],
  ['flex', Display.Flex],
  ['inline-flex', Display.Flex],
  ['grid', Display.Grid],
  ['inline-grid', Display.Grid],
])

/** The winning value of each `Longhand`. The parser of a longhand determines the type of its value. */
type CascadedValues = (CssValue | undefined)[]

/** An opaque color alone results in `NO_STYLE`, for which readers have fast paths. */
export function parseStyle(css: string): Style {
  const style = createStyle(parseBlock(css))
  return style === OPAQUE_STYLE ? NO_STYLE : style
}

const cascadedBlock = new DeclarationBlock()

/** `declarations` are in ascending order of precedence, apart from their importance. */
export function computeStyle(declarations: readonly Declaration[]): Style {
  cascadedBlock.clear()
  for (const { longhand, value, isImportant } of declarations) cascadedBlock.add(longhand, value, isImportant)
  return createStyle(cascadedBlock)
}

function createStyle({ affectsLayout, values }: DeclarationBlock): Style {
  const isTransparent = values[Longhand.Color]
  if (!affectsLayout && !isTransparent) return isTransparent === false ? OPAQUE_STYLE : NO_STYLE
  const style = new Style()
  computeText(style, values)
  computeBox(style, values)
  computePosition(style, values)
  if (isTransparent !== undefined) style.isTransparent = isTransparent === true && !isTextPainted(values)
  return style
}

function computeText(style: Style, values: CascadedValues): void {
  const decoration = values[Longhand.TextDecoration] as string | undefined
  const textIndent = values[Longhand.TextIndent] as number | undefined
  const fontSize = values[Longhand.FontSize]
  style.preservesLineBreaks = values[Longhand.WhiteSpace] as boolean | undefined
  style.isBold = values[Longhand.FontWeight] as boolean | undefined
  style.isItalic = values[Longhand.FontStyle] as boolean | undefined
  style.fontFamily = values[Longhand.FontFamily] as string | undefined
  style.hasLineThrough = decoration?.includes('line-through')
  style.isUnderlined = decoration?.includes('underline')
  if (values[Longhand.TextAlign] !== undefined) {
    style.isCenteredOrRight = values[Longhand.TextAlign] !== 'left'
    style.isRightAligned = values[Longhand.TextAlign] === 'right'
  }
  style.textIndent = textIndent === undefined ? undefined : roundPixels(textIndent)
  style.textTransform = values[Longhand.TextTransform] as Style['textTransform']
  style.listStyle = values[Longhand.ListStyle] as string | undefined
  if (typeof fontSize === 'number') {
    style.fontSize = Math.abs(fontSize)
    style.isFontSizeRelative = fontSize < 0
  }
  if (fontSize !== undefined && !style.isFontSizeRelative) style.isZeroFontSize = fontSize === 0
}

function computeBox(style: Style, values: CascadedValues): void {
  const display = values[Longhand.Display] as string | undefined
  if (display !== undefined) {
    style.display = DISPLAYS.get(display)!
    style.isInlineBlock = display.startsWith('inline-')
    style.isListItem = display === 'list-item'
  }
  if (values[Longhand.Float] && display !== 'none') style.display = Display.InlineSeparated
  style.isFlexColumn = values[Longhand.FlexDirection] === true
  style.paddingLeft = roundPixels(values[Longhand.PaddingLeft])
  style.paddingRight = roundPixels(values[Longhand.PaddingRight])
  style.marginLeft = roundPixels(values[Longhand.MarginLeft])
  style.marginRight = roundPixels(values[Longhand.MarginRight])
  style.width = clampSize(values[Longhand.Width], values[Longhand.MinWidth], values[Longhand.MaxWidth])
  style.height = clampSize(values[Longhand.Height], values[Longhand.MinHeight], values[Longhand.MaxHeight])
  style.backgroundColor = values[Longhand.BackgroundColor] as string | undefined
  style.hasBackgroundImage = values[Longhand.BackgroundImage] === true
  style.hasPageBreakBefore = values[Longhand.BreakBefore] === true
  style.hasPageBreakAfter = values[Longhand.BreakAfter] === true
}

function computePosition(style: Style, values: CascadedValues): void {
  const position = values[Longhand.Position]
  const top = values[Longhand.Top]
  style.isOutOfFlow = position === 'absolute'
  style.scriptMark = getScriptMark(roundPixels(values[Longhand.VerticalAlign]))
  if (position === 'relative')
    style.scriptMark ??= getScriptMark(
      top === undefined ? roundPixels(values[Longhand.Bottom]) : -roundPixels(top),
    )

  style.isInvisible = values[Longhand.Visibility] as boolean | undefined
  // An animation may end with the element in view.
  if (values[Longhand.Animation]) {
    style.isInvisible &&= undefined
    return
  }
  style.isClippedIfBlock =
    (values[Longhand.OverflowX] === true &&
      isAtMostOnePixel(values, Longhand.Width, Longhand.MinWidth, Longhand.MaxWidth)) ||
    (values[Longhand.OverflowY] === true &&
      isAtMostOnePixel(values, Longhand.Height, Longhand.MinHeight, Longhand.MaxHeight))
  const isBox =
    style.isOutOfFlow ||
    style.isInlineBlock ||
    (style.display !== Display.Unset && style.display !== Display.Inline)
  style.isOffScreen =
    values[Longhand.Opacity] === true ||
    values[Longhand.ClipPath] === true ||
    (style.isOutOfFlow && values[Longhand.Clip] === true) ||
    (style.isClippedIfBlock && isBox) ||
    // Column layouts give floats large negative margins.
    (style.marginLeft + style.paddingLeft <= MAX_OFF_SCREEN_OFFSET && !values[Longhand.Float]) ||
    (position !== undefined &&
      Math.min(roundPixels(top), roundPixels(values[Longhand.Left] ?? values[Longhand.Right])) <=
        MAX_OFF_SCREEN_OFFSET)
}

function isTextPainted(values: CascadedValues): boolean {
  const background = values[Longhand.BackgroundColor] ?? 'transparent'
  return (
    background !== 'transparent' ||
    values.slice(Longhand.BackgroundClip, Longhand.Content).includes(true) ||
    values[Longhand.Animation] === true
  )
}

function roundPixels(pixels: CssValue | undefined): number {
  return pixels === undefined ? 0 : Math.round(pixels as number) | 0
}

function clampSize(
  size: CssValue | undefined,
  min: CssValue | undefined,
  max: CssValue | undefined,
): number | undefined {
  if (size === undefined) return min ? roundPixels(min) : undefined
  return Math.max(roundPixels(min), Math.min(roundPixels(size), roundPixels(max ?? size)))
}

function isAtMostOnePixel(values: CascadedValues, size: Longhand, min: Longhand, max: Longhand): boolean {
  const pixels = clampSize(values[size] ?? values[max], values[min], values[max])
  return (values[size] ?? values[max]) !== undefined && pixels! <= 1
}

function getScriptMark(baselineShift: number): Style['scriptMark'] {
  return baselineShift >= MIN_SCRIPT_SHIFT ? 'sup' : baselineShift <= -MIN_SCRIPT_SHIFT ? 'sub' : undefined
}
