// Replaces a sequence of sibling elements with another. The existing elements fill the positions of those that remain,
// so whatever lies between them, such as a comment or the end of a row group, does not move.

import type { TextEdit } from '../../../util/text-edits'

export interface SourceRange {
  start: number
  end: number
}

export interface SequenceItem {
  /** The index of the existing element that this item is. Undefined for a new one. */
  rangeIndex: number | undefined
  /** The edits of an existing element that is in its own position. */
  edits: TextEdit[]
  /** Returns the markup for any other position. */
  getMarkup: () => string
  /** Whether a new element goes before the next existing one, as opposed to after the previous one. */
  precedesNext?: boolean
}

const MAX_INDENTATION = 200

/** `fallbackOffset` is where the items go if no existing element remains. */
export function editSequence(
  markup: string,
  ranges: SourceRange[],
  items: SequenceItem[],
  fallbackOffset: number,
): TextEdit[] {
  const getIndentation = ({ start }: SourceRange): string =>
    /\s*$/.exec(markup.slice(Math.max(start - MAX_INDENTATION, 0), start))![0]
  const keptIndexes = new Set(items.map(({ rangeIndex }) => rangeIndex))
  const positions = [...ranges.keys()].filter((index) => keptIndexes.has(index))
  const edits: TextEdit[] = []
  let positionIndex = 0
  for (const item of items) {
    const [previous, next] = [ranges[positions[positionIndex - 1]!], ranges[positions[positionIndex]!]]
    if (item.rangeIndex !== undefined) {
      if (item.rangeIndex === positions[positionIndex++]) for (const edit of item.edits) edits.push(edit)
      else edits.push({ from: next!.start, to: next!.end, text: item.getMarkup() })
    } else if (next && (item.precedesNext || !previous)) {
      edits.push({ from: next.start, to: next.start, text: item.getMarkup() + getIndentation(next) })
    } else {
      const offset = previous?.end ?? fallbackOffset
      edits.push({
        from: offset,
        to: offset,
        text: (previous ? getIndentation(previous) : '') + item.getMarkup(),
      })
    }
  }
  ranges.forEach((range, index) => {
    if (!keptIndexes.has(index))
      edits.push({
        from: Math.max(range.start - getIndentation(range).length, ranges[index - 1]?.end ?? 0),
        to: range.end,
        text: '',
      })
  })
  return edits
}
