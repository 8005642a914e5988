// Selects the footnotes for a chunk of a table: those whose mark it has, and those on the whole table.

import { collectMarks, type Footnote, findMarks } from '../document/footnotes'
import type { Grid } from '../model/grid'
import type { Budget } from './budget'

/** Rows give way to notes until the context and the notes take this fraction of the budget. */
const MAX_RESERVED_RATIO = 1 / 2
/** Bounds the work for each chunk. Further notes remain prose or rows. */
const MAX_NOTES_PER_MARK = 4

export class NoteSelector {
  private readonly notesByMark: Map<string | undefined, Footnote[]>
  private readonly indexByNote: Map<Footnote, number>
  private readonly contextMarks = new Set<string>()
  private readonly tokensByNote = new Map<Footnote, number>()
  private readonly reservableTokens: number

  constructor(
    notes: readonly Footnote[],
    context: string,
    private readonly budget: Budget,
  ) {
    this.notesByMark = Map.groupBy(notes, ({ mark }) => mark)
    this.indexByNote = new Map(notes.map((note, index) => [note, index]))
    collectMarks(context, this.contextMarks)
    this.reservableTokens =
      notes.length > 0 ? MAX_RESERVED_RATIO * budget.maxTokens - budget.count(context) : 0
  }

  /** Returns the notes that `subgrid` refers to and does not have as a row. */
  findNotes(subgrid: Grid): Footnote[] {
    if (this.notesByMark.size === 0) return []
    const marks = findMarks(subgrid, new Set(this.contextMarks))
    const values = new Set(subgrid.rows.flatMap((row) => row.map(({ value }) => value)))
    return [undefined, ...marks]
      .flatMap((mark) => this.notesByMark.get(mark)?.slice(0, MAX_NOTES_PER_MARK) ?? [])
      .filter(({ cellValue }) => cellValue === undefined || !values.has(cellValue))
      .sort((a, b) => this.indexByNote.get(a)! - this.indexByNote.get(b)!)
  }

  /** Returns the notes of `subgrid` for which a split must leave tokens. */
  findReservedNotes(subgrid: Grid): Footnote[] {
    let remainingTokens = this.reservableTokens
    return this.findNotes(subgrid).filter((note) => {
      const tokens = this.tokensByNote.getOrInsertComputed(note, () => this.budget.count(note.text))
      if (tokens > remainingTokens) return false
      remainingTokens -= tokens
      return true
    })
  }

  /** Returns the notes of `subgrid` that `fits` accepts together. The reserved ones have priority. */
  findFittingNotes(subgrid: Grid, fits: (notes: Footnote[]) => boolean): Footnote[] {
    const notes = this.findNotes(subgrid)
    if (notes.length === 0 || fits(notes)) return notes
    const selected = new Set<Footnote>()
    for (const note of new Set([...this.findReservedNotes(subgrid), ...notes]))
      if (fits(notes.filter((other) => other === note || selected.has(other)))) selected.add(note)
    return notes.filter((note) => selected.has(note))
  }
}
