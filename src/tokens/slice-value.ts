// Addresses a value by character offset, so that a cell with marks and nested tables can be split like plain
// text.

import type { Grid } from '../model/grid'
import { createMarkNode, type InlineNode, joinParts, unwrapMark, type Value } from '../model/value'
import { CharCode } from '../util/character-codes'

/** The placeholder for a nested table in the text. */
const OBJECT_REPLACEMENT_CHARACTER = '\ufffc'

export interface SliceableValue {
  text: string
  /** The nested tables by their offset in `text`, each with its zero-based index in the value. */
  tables: Map<number, { index: number; table: Grid }>
  /** Returns the value between two offsets. A mark that crosses either boundary is repeated in the slice. */
  slice(from: number, to: number): Value
}

export function createSliceableValue(value: Value): SliceableValue {
  const tables: SliceableValue['tables'] = new Map()
  /** For each list value, the start offset of each part, followed by the end offset. */
  const offsets = new Map<Value, number[]>()
  let text = ''

  function collectOffsets(value: Value): void {
    if (typeof value === 'string') {
      text += value
      return
    }
    const starts = value.map((part) => {
      const start = text.length
      if (typeof part === 'string') text += part
      else if ('table' in part) {
        tables.set(start, { index: tables.size, table: part.table })
        text += OBJECT_REPLACEMENT_CHARACTER
      } else collectOffsets(unwrapMark(part).value)
      return start
    })
    offsets.set(value, [...starts, text.length])
  }

  function sliceValueRange(value: Value, from: number, to: number): Value {
    if (typeof value === 'string') return text.slice(from, to)
    const starts = offsets.get(value)!
    const parts: (string | InlineNode)[] = []
    for (let index = findFloorIndex(starts, from); index < value.length && starts[index]! < to; index++) {
      const part = value[index]!
      const [start, end] = [Math.max(from, starts[index]!), Math.min(to, starts[index + 1]!)]
      if (typeof part === 'string') parts.push(text.slice(start, end))
      else if ('table' in part) parts.push(part)
      else {
        const mark = unwrapMark(part)
        parts.push(createMarkNode(mark, sliceValueRange(mark.value, start, end)))
      }
    }
    return joinParts(parts)
  }

  collectOffsets(value)
  return { text, tables, slice: (from, to) => (from < to ? sliceValueRange(value, from, to) : '') }
}

/**
 * Returns the first `maxLength` characters of `value`, with an ellipsis if truncated. Stops at a nested
 * table.
 */
export function truncateValue(value: Value, maxLength: number): Value {
  const { text, tables, slice } = createSliceableValue(value)
  let end = Math.min(maxLength, tables.keys().next().value ?? maxLength)
  if (end >= text.length) return value
  if (end > 0 && text.codePointAt(end - 1)! > CharCode.MaxBmp) end--
  const prefix = slice(0, end)
  return joinParts([...(typeof prefix === 'string' ? [prefix] : prefix), '…'])
}

function findFloorIndex(sortedValues: number[], limit: number): number {
  let [low, high] = [0, sortedValues.length - 1]
  while (low < high) {
    const middle = (low + high + 1) >> 1
    if (sortedValues[middle]! <= limit) low = middle
    else high = middle - 1
  }
  return low
}
