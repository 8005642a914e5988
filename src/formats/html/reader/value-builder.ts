// Builds a normalized value from words, whitespace and marks, so that equally rendered content yields equal
// values. A separator is written only between words, outside any mark that does not cover both; adjacent equal
// marks are merged.

import type { Grid } from '../../../model/grid'
import { createMarkNode, type InlineNode, joinParts, type Mark, type Value } from '../../../model/value'
import { NO_MARKS } from './element-context'

const LIST_INDENT = '  '

export class ValueBuilder {
  /** The number of text runs and tables written. */
  writeCount = 0
  onWrite: ((words: string) => void) | undefined = undefined
  /** The indentation of the next line, which is the level of a nested list. */
  indentLevel = 0
  private text = ''
  private marks: readonly Mark[] = NO_MARKS
  /** The parts collected for the value and for each open mark. `undefined` for plain text. */
  private partStack: (string | InlineNode)[][] | undefined = undefined
  private pendingBreakCount = 0
  private hasPendingSpace = false
  /** Whitespace of a `pre`. It is deferred until the next word like any separator, but never discarded. */
  private preservedWhitespace = ''
  /** No separator is written at the start of the value or after a table. */
  private isAtStart = true

  addSpace(): void {
    this.hasPendingSpace = true
  }

  /** Adds a space, unless preserved whitespace already separates the words. */
  addGap(): void {
    if (this.preservedWhitespace === '') this.hasPendingSpace = true
  }

  /** Whether text with `marks` would start a superscript or a subscript. */
  opensScript(marks: readonly Mark[]): boolean {
    return marks.slice(this.marks.length).some(({ kind }) => kind === 'sup' || kind === 'sub')
  }

  /** Returns a function that removes the text written after this call. `writeCount` is not restored. */
  createCheckpoint(): () => void {
    const { text, marks, pendingBreakCount, hasPendingSpace, preservedWhitespace, isAtStart } = this
    const levels = this.partStack?.map((parts) => ({ parts, length: parts.length }))
    return () => {
      Object.assign(this, { text, marks, pendingBreakCount, hasPendingSpace, preservedWhitespace, isAtStart })
      for (const { parts, length } of levels ?? []) parts.length = length
      this.partStack = levels?.map(({ parts }) => parts)
    }
  }

  addLineBreak(): void {
    this.pendingBreakCount++
  }

  /** Adds a line break, unless one is already pending. */
  endLine(): void {
    this.pendingBreakCount ||= 1
  }

  addPreservedWhitespace(spaces: string): void {
    this.preservedWhitespace = this.takeSeparator() + spaces
    this.writeCount++
  }

  writeText(words: string, marks: readonly Mark[]): void {
    this.onWrite?.(words)
    const separator = this.takeSeparator()
    if (marks === this.marks) {
      this.text = this.writeCount === 0 ? words : this.text + separator + words
    } else {
      this.changeMarks(marks, separator)
      this.text += words
    }
    this.writeCount++
  }

  /** Writes `table` outside all marks, because its cells already have the inherited marks. */
  writeTable(table: Grid): void {
    this.changeMarks(NO_MARKS, this.preservedWhitespace)
    this.partStack![0]!.push(this.text, { table })
    this.text = this.preservedWhitespace = ''
    this.writeCount++
    this.isAtStart = true
  }

  /** Returns the value and resets the builder. */
  takeValue(): Value {
    let value: Value = this.text
    if (this.partStack !== undefined || this.preservedWhitespace !== '') {
      this.changeMarks(NO_MARKS, this.preservedWhitespace)
      const parts = this.partStack![0]!
      parts.push(this.text)
      value = joinParts(parts)
      this.partStack = undefined
      this.preservedWhitespace = ''
    }
    this.text = ''
    this.writeCount = 0
    this.isAtStart = true
    return value
  }

  private takeSeparator(): string {
    let separator = this.isAtStart
      ? ''
      : this.pendingBreakCount > 0
        ? this.getLineBreaks()
        : this.hasPendingSpace
          ? ' '
          : ''
    if (this.preservedWhitespace !== '') {
      separator = this.preservedWhitespace + separator
      this.preservedWhitespace = ''
    }
    this.pendingBreakCount = 0
    this.hasPendingSpace = this.isAtStart = false
    return separator
  }

  private getLineBreaks(): string {
    const { pendingBreakCount, indentLevel } = this
    if (pendingBreakCount === 1 && indentLevel === 0) return '\n'
    return '\n'.repeat(pendingBreakCount) + LIST_INDENT.repeat(indentLevel)
  }

  private changeMarks(marks: readonly Mark[], separator: string): void {
    this.partStack ??= [[]]
    const { partStack, marks: oldMarks } = this
    let sharedCount = 0
    while (sharedCount < oldMarks.length && isSameMark(oldMarks[sharedCount]!, marks[sharedCount]))
      sharedCount++
    for (let depth = oldMarks.length; depth > sharedCount; depth--) {
      const parts = partStack.pop()!
      parts.push(this.text)
      this.text = ''
      partStack[depth - 1]!.push(
        createMarkNode(oldMarks[depth - 1]!, parts.length === 1 ? (parts[0] as string) : joinParts(parts)),
      )
    }
    this.text += separator
    for (let depth = sharedCount; depth < marks.length; depth++) {
      partStack[depth]!.push(this.text)
      this.text = ''
      partStack.push([])
    }
    this.marks = marks
  }
}

export function isSameMark(mark: Mark, other: Mark | undefined): boolean {
  return mark.kind === other?.kind && mark.href === other.href
}
