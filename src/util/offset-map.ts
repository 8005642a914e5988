// Maps offsets between a text and the result of applying edits to it.

import type { TextEdit } from './text-edits'

export class OffsetMap<Edit extends TextEdit = TextEdit> {
  /** The offset of each edit's text in the output. */
  readonly outputStarts: number[] = []

  /** `edits` must be in ascending order. */
  constructor(readonly edits: Edit[]) {
    let shift = 0
    for (const { from, to, text } of edits) {
      this.outputStarts.push(from + shift)
      shift += text.length - (to - from)
    }
  }

  /** If `offset` lies inside an edit, `toInput` does not map the result back to it. */
  toOutput(offset: number): number {
    const index = this.findLastEdit((index) => this.edits[index]!.to <= offset)
    return index < 0 ? offset : this.getOutputEnd(index) + offset - this.edits[index]!.to
  }

  /** An `offset` inside the text of an edit maps to the end of that edit. */
  toInput(offset: number): number {
    const index = this.findLastEdit((index) => this.outputStarts[index]! < offset)
    return index < 0 ? offset : this.edits[index]!.to + Math.max(0, offset - this.getOutputEnd(index))
  }

  getOutputEnd(index: number): number {
    return this.outputStarts[index]! + this.edits[index]!.text.length
  }

  /** Returns the last index that satisfies `predicate`, or -1. It must hold for a prefix of the indexes. */
  findLastEdit(predicate: (index: number) => boolean): number {
    let low = -1
    for (let high = this.edits.length; high - low > 1;) {
      const middle = (low + high) >> 1
      if (predicate(middle)) low = middle
      else high = middle
    }
    return low
  }
}
