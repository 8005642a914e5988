// What the prose reader extracts from HTML, before headings are inferred and Markdown is serialized.

import type { BreakBlock, ProseBlock, TableBlock } from '../../document/blocks'
import type { Value } from '../../model/value'

/** A block quote or a list item. */
export interface Container {
  parent: Container | undefined
  depth: number
  /** The list that an item belongs to, compared by identity. Undefined for a block quote. */
  list: object | undefined
  /** The rendered marker of an item, such as `3.` or `iv.`. Empty for a bullet. */
  marker: string
}

export enum TextStyle {
  Bold = 1 << 0,
  Italic = 1 << 1,
  Underlined = 1 << 2,
  Centered = 1 << 3,
  Uppercase = 1 << 4,
  Link = 1 << 5,
  /** In a navigation bar, a form control, a caption or a definition list, where emphasis marks no heading. */
  Label = 1 << 6,
  All = (1 << 7) - 1,
}

export interface Paragraph {
  kind: 'paragraph'
  start: number
  end: number
  value: Value
  /** The plain text of `value`. */
  text: string
  container: Container | undefined
  /** From 1 to 6, or 0 if the paragraph is not a heading. */
  headingLevel: number
  /** Defined for a code block, and empty if the language is unknown. */
  language: string | undefined
  /** Whether the paragraph starts the definition of a term. */
  isDefinition: boolean
  captionOf?: ProseBlock['captionOf']
  /** The `TextStyle` bits that apply to all of the text. */
  textStyle: number
  /** The smallest font size, in pixels, of the text on the baseline. */
  fontSize: number
}

export type ProseItem = Paragraph | BreakBlock | TableBlock
