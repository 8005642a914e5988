// A table as Chromium renders it. The oracle that produces it imports nothing from src, so it cannot share the
// reader's bugs.

/** Replaces each character in a symbol font. The test machine lacks those fonts, so any symbol matches it. */
export const ANY_SYMBOL = '\ufdd6'

/** What a cell draws besides text. */
export interface RenderedGraphics {
  hasPicture: boolean
  hasColor: boolean
  /** The `aria-label` and `title` values of its elements. */
  names: string[]
}

export interface RenderedContent {
  /** Lines of visible text. A marked run is encoded as `⟦sup:3⟧`, and a nested table as the line `⟦table⟧`. */
  text: string
  tables: RenderedTable[]
  graphics?: RenderedGraphics
}

export interface RenderedCell extends RenderedContent {
  tag: string
  /** The zero-based anchor slot and the spans of the cell's bounding box. */
  row: number
  column: number
  rowspan: number
  colspan: number
  /** Pixels from the cell's left edge to its first character, if the text is aligned left. */
  inset: number | undefined
}

export interface RenderedTable {
  caption: RenderedContent
  rowCount: number
  /** The number of rendered rows in the header and footer row groups. */
  headerRowCount: number
  footerRowCount: number
  /** Sorted by row, then by column. */
  cells: RenderedCell[]
}
