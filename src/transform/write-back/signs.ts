// Reverses `joinSigns` for an edited value: `$(15)` goes back into the cells `$`, `(15` and `)`.

import type { GridCell } from '../../model/grid'
import { createMarkNode, getParts, joinParts, unwrapMark, type Value } from '../../model/value'
import { getValueText } from '../../model/value-text'
import type { CellOrigin } from '../tidy/filled-slots'

/** Returns the value for the main cell, and the sign cells whose sign `value` still has. */
export function splitSigns(value: Value, { before, after }: CellOrigin): [Value, Set<GridCell>] {
  const keptSigns = new Set<GridCell>()
  let remainder = value
  for (const sign of [...before, ...after.toReversed()]) {
    const stripped = stripEdgeText(remainder, getValueText(sign.value), before.includes(sign))
    if (stripped === undefined) continue
    remainder = stripped
    keptSigns.add(sign)
  }
  // Signs around words would remain separate cells when the table is read again.
  const isNumber = keptSigns.size === 0 || /^[^a-z]*[\d\-−–—]/i.test(getValueText(remainder))
  return isNumber ? [remainder, keptSigns] : [value, new Set()]
}

/** Removes `text` from the start or end of `value`. Returns undefined if it is not there. */
function stripEdgeText(value: Value, text: string, isPrefix: boolean): Value | undefined {
  const parts = [...getParts(value)]
  const index = isPrefix ? 0 : parts.length - 1
  const part = parts[index]!
  if (typeof part === 'string') {
    if (!(isPrefix ? part.startsWith(text) : part.endsWith(text))) return undefined
    parts[index] = isPrefix ? part.slice(text.length) : part.slice(0, -text.length)
  } else {
    if ('table' in part) return undefined
    const mark = unwrapMark(part)
    const inner = stripEdgeText(mark.value, text, isPrefix)
    if (inner === undefined) return undefined
    parts[index] = inner === '' ? '' : createMarkNode(mark, inner)
  }
  return joinParts(parts)
}
