// The horizontal gaps that margins, padding and widths put between inline boxes. A gap separates words as a space
// does:
//
//   <span style="margin-right:12px">7</span><span>15</span>    7 15, not 715

import type { ElementContext } from './element-context'

/** In pixels, like the other lengths. The width of a space in small text. */
export const MIN_WORD_GAP = 3
/** A narrower gap is the padding of a code span or a superscript when it is next to punctuation or a script. */
const MIN_WIDE_GAP = 10
/** A narrower inline block holds one character, such as a digit of a counter, and has no free space. */
const MIN_SEPARATE_BOX_WIDTH = 12
const CLOSING_PUNCTUATION = /^(?:[.,](?!\d)|[;:!?)\]}’”、。，；：）])/
const OPENING_PUNCTUATION = '([{‘“（'

/** Returns the gap between the preceding text and the content of the inline element of `context`. */
export function measureLeftGap(context: ElementContext): number {
  const { marginLeft, paddingLeft, isOutOfFlow } = context.attributes.style
  if (isOutOfFlow || (isSeparateBox(context) && context.isCenteredOrRight)) return MIN_WIDE_GAP
  return marginLeft + (isHighlight(context) ? 0 : paddingLeft)
}

/** Returns the gap between the content of the inline element of `context` and the following text. */
export function measureRightGap(context: ElementContext, isEmpty: boolean): number {
  const { marginRight, paddingRight, isOutOfFlow, isInlineBlock, width = 0 } = context.attributes.style
  if (isEmpty) return marginRight + paddingRight + (isInlineBlock ? width : 0)
  // A right-aligned box before a left-aligned one aligns numbers on the decimal point, and has no gap.
  if (isOutOfFlow || (isSeparateBox(context) && !context.isRightAligned)) return MIN_WIDE_GAP
  return marginRight + (isHighlight(context) ? 0 : paddingRight)
}

/** Whether `gap` between `precedingText` and `text` is read as a space. */
export function separatesWords(gap: number, precedingText: string, text: string, isScript: boolean): boolean {
  if (gap < MIN_WORD_GAP) return false
  if (gap >= MIN_WIDE_GAP) return true
  return (
    !isScript && !CLOSING_PUNCTUATION.test(text) && !OPENING_PUNCTUATION.includes(precedingText.slice(-1))
  )
}

function isSeparateBox({ attributes: { style } }: ElementContext): boolean {
  return style.isInlineBlock && style.width !== undefined && style.width >= MIN_SEPARATE_BOX_WIDTH
}

/** A `mark` can highlight part of a word. */
function isHighlight({ element }: ElementContext): boolean {
  return element.name === 'mark'
}
