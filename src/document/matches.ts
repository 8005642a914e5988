// The results of scanning a document: tables and blocks, with their offsets.

import type { Grid } from '../model/grid'
import type { BlockContext, BlockMatch } from './block'

export interface TableMatch {
  /** The source: a `table` element, an element with an ARIA table role, or a Markdown pipe table. */
  kind?: 'html' | 'aria' | 'pipe'
  start: number
  end: number
  grid: Grid
  /** The HTML that was read. In Markdown it may differ from the source, which `applyMarkupEdits` accounts for. */
  markup: string
  /** Content inside the table but outside any cell. An HTML parser moves it before the table. */
  fosterParentedHtml: string
  blockContext: BlockContext
}

export type DocumentMatch = TableMatch | BlockMatch

export function isTableMatch(match: DocumentMatch): match is TableMatch {
  return 'grid' in match
}
