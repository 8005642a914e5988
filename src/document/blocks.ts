// A document as a sequence of headings, prose and data tables. `toMarkdown`, chunks and search all read this form.

import type { Grid } from '../model/grid'
import type { TableMatch } from './matches'

interface SourceRange {
  /** Offsets in the source document. Blocks are in ascending order and do not overlap. */
  start: number
  end: number
}

interface TextBlock extends SourceRange {
  /** The block as Markdown, with its heading, list and quote markers. */
  markdown: string
  /** The visible text, with no markers or escapes. */
  text: string
  /** What precedes `markdown` when it follows the previous block: one or two line breaks. */
  separator: string
}

export interface HeadingBlock extends TextBlock {
  kind: 'heading'
  /** From 1 to 6. */
  level: number
}

/** A paragraph, a list item or a code block. */
export interface ProseBlock extends TextBlock {
  kind: 'prose' | 'code'
  /** Set for a `figcaption` that ends its figure: whether it follows a table of that figure, or other content. */
  captionOf?: 'table' | 'other'
}

/** A page break, or a horizontal rule. */
export interface BreakBlock extends SourceRange {
  kind: 'break'
}

export interface TableBlock extends SourceRange {
  kind: 'table'
  grid: Grid
  /** Undefined if the source is a `tablefold` block. */
  match: TableMatch | undefined
}

export type DocumentBlock = HeadingBlock | ProseBlock | BreakBlock | TableBlock
