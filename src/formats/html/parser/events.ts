// The events that the fast parser and the parse5 fallback emit for one table: the elements and text of the tree
// that a browser would build, balanced and in document order, with their source offsets.

import type { Attributes } from './attributes'
import type { Element } from './elements'

/** How the document parser emits the text of the current element. */
export enum TextMode {
  /** Each run of text is one event. */
  Whole,
  /** A run may be split into `onWords`, `onWhitespace` and `onText` events. */
  Split,
  Ignored,
}

export type DocumentListener = Omit<ParserListener, 'onPlainCell'> & {
  /** The default is `Whole`. */
  readonly textMode?: TextMode | undefined
}

export interface ParserListener {
  /** `start` and `end` are the offsets of the start tag. */
  onStartTag(element: Element, attributes: Attributes, start: number, end: number): void
  /** `text` has its character references decoded. */
  onText(text: string): void
  /** `start` and `end` are the offsets of the end tag. They are equal if the tag is implied. */
  onEndTag(start: number, end: number): void
  /** Fast path of `onText` for words separated by single spaces, with no leading or trailing whitespace. */
  onWords(words: string): void
  /** Fast path of `onText` for whitespace, used only if `preservesLineBreaks` is false. */
  onWhitespace(): void
  /**
   * Replaces `onStartTag`, `onWords` and `onEndTag` for a cell that contains only `words`, possibly with whitespace
   * around them. Returns false if the parser must emit the separate events, as it must if that whitespace is rendered.
   */
  onPlainCell(element: Element, attributes: Attributes, words: string): boolean
  /** Whether source line breaks are rendered in the current element. If not, CR and CRLF need no normalization. */
  readonly preservesLineBreaks: boolean
}
