import { expect, test } from 'vitest'
import { Display, NO_STYLE, parseStyle } from '../../../../src/formats/html/parser/style'

const { None, Inline, Block, Flex } = Display
const OFF_SCREEN = { isOutOfFlow: true, isOffScreen: true }
const createFont = (fields) => ({
  isBold: false,
  isItalic: false,
  fontSize: 16,
  isZeroFontSize: false,
  ...fields,
})

test.each([
  ['display:none;display:initial', { display: Inline }],
  ['display:none;display:unset', { display: Inline }],
  ['display:none;display:revert', {}],
  ['display:none;display:var(--shown)', {}],
  ['display:none;display:blocks', { display: None }],
  ['display:none;display:block!ie', { display: None }],
  ['display:none ! IMPORTANT;display:block', { display: None }],
  ['DISPLAY\n: /*;*/ Inline  Flex', { display: Flex, isInlineBlock: true }],
  [String.raw`d\69splay:n\6f ne`, { display: None }],
  ['dis play:none;*display:none;display=none;display:"none"', {}],
  [String.raw`content:'a\';display:none'`, {}],
  [String.raw`font-family:'a\'b';display:none`, { display: None, fontFamily: "a'b" }],
  ["cursor:url(it's;display:none);display:block", { display: Block }],
  ['x:(;display:none;)', {}],
  ['display:none;all:revert', {}],
  ['visibility:hidden;visibility:inherit', {}],
  ['visibility:initial', { isInvisible: false }],
  ['padding:0 0 0 20px!important;padding-left:0', { paddingLeft: 20 }],
  ['padding-left:20px!important;padding:4px', { paddingLeft: 20, paddingRight: 4 }],
  ['padding-inline:30px 6pt', { paddingLeft: 30, paddingRight: 8 }],
  ['padding-left:8px;padding-left:-4px;padding:1px red', { paddingLeft: 8 }],
  ['margin:0 auto;margin-inline-end:.5in', { marginRight: 48 }],
  ['padding-left:calc(2 * (1rem + 3pt) - 10px / 2)', { paddingLeft: 35 }],
  ['padding-left:clamp(4px, 10vw, 50px)', { paddingLeft: 50 }],
  ['font:12pt "Arial Bold", serif', createFont({ fontFamily: 'arial bold' })],
  ['font:12pt Futura Bold Italic', createFont({ fontFamily: 'futura bold italic' })],
  ['font:italic 700 12pt / 1.5 Symbol', createFont({ isBold: true, isItalic: true, fontFamily: 'symbol' })],
  ['font:0/0 a', createFont({ fontSize: 0, isZeroFontSize: true, fontFamily: 'a' })],
  ['font:bold', {}],
  ['font-size:150%', { fontSize: 24, isFontSizeRelative: true }],
  ['font-weight:650;font-weight:heavy', { isBold: true }],
  ['text-decoration:red line-through wavy', { hasLineThrough: true, isUnderlined: false }],
  ['position:relative;top:-4pt', { scriptMark: 'sup' }],
  ['vertical-align:-30%', { scriptMark: 'sub' }],
  ['vertical-align:super;vertical-align:sup', { scriptMark: 'sup' }],
  ['background:url(a.png) no-repeat #FC0', { backgroundColor: '#fc0', hasBackgroundImage: true }],
  ['list-style:"A: " inside', { listStyle: '"A: "' }],
  ['position:absolute;left:-9999px', OFF_SCREEN],
  ['position:absolute;clip:rect(1px, 1px, 1px, 1px)', OFF_SCREEN],
  ['left:-9999px;clip:rect(0 0 0 0)', {}],
  ['max-width:0;overflow:hidden', { isClippedIfBlock: true }],
  ['opacity:0', { isOffScreen: true }],
  ['opacity:0;animation:fade-in 1s forwards', {}],
  ['page-break-before:always', { hasPageBreakBefore: true }],
])('parses %s', (css, expected) => {
  expect({ ...parseStyle(css) }).toEqual({ ...NO_STYLE, ...expected })
})
