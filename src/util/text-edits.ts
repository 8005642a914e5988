// Applies non-overlapping range replacements to a string.

export interface TextEdit {
  from: number
  to: number
  text: string
}

/** `baseOffset` is the offset of `text` in the source that the offsets of `edits` refer to. */
export function applyTextEdits(text: string, edits: TextEdit[], baseOffset = 0): string {
  let result = ''
  let offset = 0
  for (const edit of edits.toSorted((a, b) => a.from - b.from)) {
    result += text.slice(offset, edit.from - baseOffset) + edit.text
    offset = edit.to - baseOffset
  }
  return result + text.slice(offset)
}
