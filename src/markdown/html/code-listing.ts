// Joins the rows of a table with a line-number gutter into one code block. Highlighters write either one row with
// all numbers and all code, or one row for each line.

import { isLineNumbers } from '../../analysis/layout/profile'
import type { Attributes } from '../../formats/html/parser/attributes'
import type { Paragraph, ProseItem } from './paragraph'

export interface LayoutCell {
  /** The index of the cell's first item. */
  start: number
  isGutter: boolean
}

const isCode = (item: ProseItem | undefined): item is Paragraph =>
  item?.kind === 'paragraph' && item.language !== undefined
const isGutterText = (item: ProseItem): boolean =>
  item.kind === 'paragraph' && isLineNumbers(item.text.trim())

/** Returns the `+`, `-` or space of a diff line, which GitHub and Gitea render from an attribute. */
export function findDiffMarker(attributes: Attributes): string | undefined {
  return attributes.getValueByName('data-code-marker') ?? attributes.getValueByName('data-type-marker')
}

export class CodeListing {
  private block: Paragraph | undefined = undefined
  private blankLineCount = 0

  constructor(private readonly items: ProseItem[]) {}

  /** Starts another code block at the next row. */
  reset(): void {
    this.block = undefined
  }

  /** Moves the row's items, which are the last, to the code block. Returns false if the row is not numbered code. */
  appendRow(cells: LayoutCell[]): boolean {
    const { items } = this
    const rowStart = cells[0]?.start ?? items.length
    const hasGutter = cells.some(({ isGutter }) => isGutter)
    const isNumberedCode = items.length === rowStart + 2 && cells.length === 2 && isCode(items.at(-1))
    if (!hasGutter && !isNumberedCode) return false
    // A side-by-side diff has two gutters with a line after each.
    const lines: Paragraph[][] = []
    for (const [index, { start, isGutter }] of cells.entries()) {
      const end = cells[index + 1]?.start ?? items.length
      const isNumbers = hasGutter ? isGutter : index === 0
      if (isNumbers || index === 0) lines.push([])
      for (let position = start; position < end; position++) {
        const item = items[position]!
        if (isNumbers ? !isGutterText(item) : !isCode(item)) return false
        if (!isNumbers) lines.at(-1)!.push(item as Paragraph)
      }
    }
    items.length = rowStart
    const codeLines = lines.filter((parts) => parts.length > 0)
    if (codeLines.length === 0) this.blankLineCount++
    for (const parts of codeLines) this.appendLine(parts)
    return true
  }

  private appendLine(parts: Paragraph[]): void {
    const text = parts.map((part) => part.text).join('')
    const { end } = parts.at(-1)!
    if (this.block !== undefined && this.block === this.items.at(-1)) {
      this.block.text += '\n'.repeat(this.blankLineCount + 1) + text
      this.block.end = end
    } else {
      this.block = { ...parts[0]!, text, end }
      this.items.push(this.block)
    }
    this.blankLineCount = 0
  }
}
