// The CSS properties that affect the rendered content, and how each shorthand expands to longhands. Logical
// properties assume left-to-right text.

import { ROOT_FONT_SIZE } from './lengths'
import { findComponentEnd, skipSpace } from './syntax'
import * as values from './values'
import {
  type CssValue,
  createKeywordParser,
  createMarkerParser,
  createTextParser,
  type ValueParser,
} from './values'

export enum Longhand {
  Display,
  Visibility,
  Float,
  FlexDirection,
  WhiteSpace,
  FontWeight,
  FontStyle,
  FontSize,
  FontFamily,
  TextDecoration,
  TextAlign,
  TextIndent,
  TextTransform,
  VerticalAlign,
  ListStyle,
  BackgroundColor,
  BackgroundImage,
  BreakBefore,
  BreakAfter,
  PaddingRight,
  PaddingLeft,
  MarginRight,
  MarginLeft,
  Position,
  Top,
  Right,
  Bottom,
  Left,
  Width,
  MinWidth,
  MaxWidth,
  Height,
  MinHeight,
  MaxHeight,
  OverflowX,
  OverflowY,
  Clip,
  ClipPath,
  Opacity,
  Animation,
  /** The remaining longhands matter only to transparent text and pseudo-elements. */
  Color,
  BackgroundClip,
  TextShadow,
  TextStroke,
  TextFill,
  Content,
}

export const LONGHAND_COUNT = Longhand.Content + 1

/** The initial value of each inherited longhand. */
export const INHERITED_LONGHANDS = new Map<Longhand, CssValue>([
  [Longhand.Visibility, false],
  [Longhand.WhiteSpace, false],
  [Longhand.FontWeight, false],
  [Longhand.FontStyle, false],
  [Longhand.FontSize, ROOT_FONT_SIZE],
  [Longhand.FontFamily, 'serif'],
  [Longhand.TextAlign, 'left'],
  [Longhand.TextIndent, 0],
  [Longhand.TextTransform, 'none'],
  [Longhand.ListStyle, 'disc'],
  [Longhand.Color, false],
])

/** The initial values of the other longhands, where they override the default of an element or an attribute. */
export const INITIAL_VALUES = new Map<Longhand, CssValue>([
  [Longhand.Display, 'inline'],
  [Longhand.TextDecoration, 'none'],
  [Longhand.BackgroundColor, 'transparent'],
])

export interface Property {
  longhands: Longhand[]
  /** Returns the value of all `longhands`, or one value for each. */
  parse: ValueParser<CssValue | CssValue[]>
}

export const PROPERTIES = new Map<string, Property>()

function defineProperty(names: string, parse: Property['parse'], ...longhands: Longhand[]): void {
  for (const name of names.split(' ')) PROPERTIES.set(name, { longhands, parse })
}

/** For one to four components of a shorthand, the index of the component for each longhand. */
type ComponentIndexes = number[][]

const ALL_SIDES: ComponentIndexes = [
  [0, 0, 0, 0],
  [0, 1, 0, 1],
  [0, 1, 2, 1],
  [0, 1, 2, 3],
]
const LEFT_AND_RIGHT = ALL_SIDES.map(([, right, , left]) => [left!, right!])
const PAIR: ComponentIndexes = [
  [0, 0],
  [0, 1],
]

/** Returns a parser for a shorthand whose components have one grammar. Each call overwrites the previous result. */
function createShorthandParser(parse: ValueParser, indexesByCount: ComponentIndexes): Property['parse'] {
  const components: CssValue[] = [null, null, null, null]
  const results: CssValue[] = [null, null, null, null]
  return (css, start, end) => {
    let count = 0
    for (let offset = start; offset < end;) {
      const componentEnd = findComponentEnd(css, offset, end)
      const value = parse(css, offset, componentEnd)
      if (value === undefined || count === indexesByCount.length) return undefined
      components[count++] = value
      offset = skipSpace(css, componentEnd + 1, end)
    }
    const indexes = indexesByCount[count - 1]!
    for (let index = 0; index < indexes.length; index++) results[index] = components[indexes[index]!]!
    return results
  }
}

function defineSpacing(name: string, parse: ValueParser, left: Longhand, right: Longhand): void {
  defineProperty(name, createShorthandParser(parse, LEFT_AND_RIGHT), left, right)
  defineProperty(`${name}-inline`, createShorthandParser(parse, PAIR), left, right)
  defineProperty(`${name}-left ${name}-inline-start -webkit-${name}-start`, parse, left)
  defineProperty(`${name}-right ${name}-inline-end -webkit-${name}-end`, parse, right)
}

const parseIsInvisible = createKeywordParser({ visible: false, 'hidden collapse': true })
const parseIsFloated = createKeywordParser({ none: false, 'left right inline-start inline-end': true })
const parseIsColumn = createKeywordParser({ 'row row-reverse': false, 'column column-reverse': true })
const parseTextAlign = createKeywordParser({
  'left start justify -webkit-left': 'left',
  'center -webkit-center': 'center',
  'right end -webkit-right': 'right',
  'match-parent -webkit-match-parent': null,
})
const parseTextTransform = createKeywordParser({
  'none math-auto': 'none',
  uppercase: 'uppercase',
  lowercase: 'lowercase',
  capitalize: 'capitalize',
})
const parsePosition = createKeywordParser({
  'static sticky': null,
  relative: 'relative',
  'absolute fixed': 'absolute',
})
const parseIsClipped = createKeywordParser({ 'hidden clip': true, 'visible auto scroll overlay': false })
const parseIsPageBreak = createKeywordParser({
  'always page left right recto verso': true,
  'auto avoid avoid-page column avoid-column': false,
})

defineProperty('display', values.parseDisplay, Longhand.Display)
defineProperty('visibility', parseIsInvisible, Longhand.Visibility)
defineProperty('float', parseIsFloated, Longhand.Float)
defineProperty('flex-direction', parseIsColumn, Longhand.FlexDirection)
defineProperty(
  'flex-flow',
  createTextParser((text) => text.includes('column')),
  Longhand.FlexDirection,
)
defineProperty('white-space', values.parseWhiteSpace, Longhand.WhiteSpace)
defineProperty('white-space-collapse', values.parseWhiteSpaceCollapse, Longhand.WhiteSpace)
defineProperty(
  'font',
  createTextParser(values.parseFont),
  Longhand.FontWeight,
  Longhand.FontStyle,
  Longhand.FontSize,
  Longhand.FontFamily,
)
defineProperty('font-weight', values.parseIsBold, Longhand.FontWeight)
defineProperty('font-style', values.parseIsItalic, Longhand.FontStyle)
defineProperty('font-size', values.parseFontSize, Longhand.FontSize)
defineProperty('font-family', createTextParser(values.parseFontFamily), Longhand.FontFamily)
defineProperty('text-decoration', createTextParser(values.parseDecoration), Longhand.TextDecoration)
defineProperty('text-decoration-line', createTextParser(values.parseDecorationLine), Longhand.TextDecoration)
defineProperty('text-align', parseTextAlign, Longhand.TextAlign)
defineProperty('text-indent', values.parseTextIndent, Longhand.TextIndent)
defineProperty('text-transform', parseTextTransform, Longhand.TextTransform)
defineProperty('vertical-align', values.parseVerticalAlign, Longhand.VerticalAlign)
defineProperty('list-style', createMarkerParser(values.parseListStyle), Longhand.ListStyle)
defineProperty('list-style-type', createMarkerParser(values.parseListStyleType), Longhand.ListStyle)
defineProperty(
  'background',
  createTextParser(values.parseBackground),
  Longhand.BackgroundColor,
  Longhand.BackgroundImage,
)
defineProperty('background-color', createTextParser(values.parseColor), Longhand.BackgroundColor)
defineProperty('background-image', createTextParser(values.parseHasImage), Longhand.BackgroundImage)
defineProperty('break-before page-break-before', parseIsPageBreak, Longhand.BreakBefore)
defineProperty('break-after page-break-after', parseIsPageBreak, Longhand.BreakAfter)
defineSpacing('padding', values.parsePadding, Longhand.PaddingLeft, Longhand.PaddingRight)
defineSpacing('margin', values.parseMargin, Longhand.MarginLeft, Longhand.MarginRight)
defineProperty('position', parsePosition, Longhand.Position)
defineProperty(
  'inset',
  createShorthandParser(values.parseInset, ALL_SIDES),
  Longhand.Top,
  Longhand.Right,
  Longhand.Bottom,
  Longhand.Left,
)
defineProperty('top inset-block-start', values.parseInset, Longhand.Top)
defineProperty('right inset-inline-end', values.parseInset, Longhand.Right)
defineProperty('bottom inset-block-end', values.parseInset, Longhand.Bottom)
defineProperty('left inset-inline-start', values.parseInset, Longhand.Left)
defineProperty('width inline-size', values.parseSize, Longhand.Width)
defineProperty('min-width min-inline-size', values.parseSize, Longhand.MinWidth)
defineProperty('max-width max-inline-size', values.parseSize, Longhand.MaxWidth)
defineProperty('height block-size', values.parseSize, Longhand.Height)
defineProperty('min-height min-block-size', values.parseSize, Longhand.MinHeight)
defineProperty('max-height max-block-size', values.parseSize, Longhand.MaxHeight)
defineProperty(
  'overflow',
  createShorthandParser(parseIsClipped, PAIR),
  Longhand.OverflowX,
  Longhand.OverflowY,
)
defineProperty('overflow-x', parseIsClipped, Longhand.OverflowX)
defineProperty('overflow-y', parseIsClipped, Longhand.OverflowY)
defineProperty('clip', createTextParser(values.parseIsClipEmpty), Longhand.Clip)
defineProperty(
  'clip-path -webkit-clip-path',
  createTextParser(values.parseIsClipPathEmpty),
  Longhand.ClipPath,
)
defineProperty('opacity', createTextParser(values.parseIsTransparent), Longhand.Opacity)
defineProperty(
  'animation animation-name',
  createTextParser((text) => text !== 'none'),
  Longhand.Animation,
)
defineProperty('color', values.parseIsColorTransparent, Longhand.Color)
// Each of these is true if it may paint text whose color is transparent.
const mayPaintText = createTextParser((text) => !/^(?:none|0|0px|transparent|[a-z]+-box)$/.test(text))
defineProperty('background-clip -webkit-background-clip', mayPaintText, Longhand.BackgroundClip)
defineProperty('text-shadow', mayPaintText, Longhand.TextShadow)
defineProperty('-webkit-text-stroke -webkit-text-stroke-width', mayPaintText, Longhand.TextStroke)
defineProperty('-webkit-text-fill-color', mayPaintText, Longhand.TextFill)
defineProperty('content', (css, start, end) => css.slice(start, end), Longhand.Content)
// `all` accepts only the CSS-wide keywords.
defineProperty('all', () => undefined, ...Array.from({ length: LONGHAND_COUNT }, (_, longhand) => longhand))
