// The content of a cell or a caption. `Nested` is the type of a nested table: `Grid` inside the library, and
// `Table` in the JSON format.

import type { Grid } from './grid'

/** Inline markup whose meaning plain text would lose. */
export type MarkNode<Nested = Grid> =
  | { sup: Value<Nested> }
  | { sub: Value<Nested> }
  | { del: Value<Nested> }
  | { b: Value<Nested> }
  | { i: Value<Nested> }
  | { a: Value<Nested>; href: string }

export type InlineNode<Nested = Grid> = MarkNode<Nested> | { table: Nested }

/** Plain text with `\n` for a line break, or a list of text and nodes. */
export type Value<Nested = Grid> = string | (string | InlineNode<Nested>)[]

/** The kinds of mark node. Each is also the tag name of the HTML element that it is serialized to. */
export const MARK_KINDS = ['sup', 'sub', 'del', 'b', 'i', 'a'] as const
export type MarkKind = (typeof MARK_KINDS)[number]

export interface Mark {
  kind: MarkKind
  href?: string
}

export function unwrapMark<Nested>(node: MarkNode<Nested>): Mark & { value: Value<Nested> } {
  if ('sup' in node) return { kind: 'sup', href: undefined, value: node.sup }
  if ('a' in node) return { kind: 'a', href: node.href, value: node.a }
  if ('sub' in node) return { kind: 'sub', href: undefined, value: node.sub }
  const kind = Object.keys(node)[0] as MarkKind
  return { kind, href: undefined, value: (node as Record<MarkKind, Value<Nested>>)[kind] }
}

export function createMarkNode<Nested = Grid>({ kind, href }: Mark, value: Value<Nested>): MarkNode<Nested> {
  if (kind === 'sup') return { sup: value }
  if (kind === 'sub') return { sub: value }
  return (kind === 'a' ? { a: value, href } : { [kind]: value }) as MarkNode<Nested>
}

export function getParts(value: Value): (string | InlineNode)[] {
  return typeof value === 'string' ? [value] : value
}

/** Normalizes `parts`: adjacent strings are concatenated, and a value with only text becomes a string. */
export function joinParts(parts: readonly (string | InlineNode)[]): Value {
  const joined: (string | InlineNode)[] = []
  for (const part of parts) {
    const lastIndex = joined.length - 1
    if (lastIndex >= 0 && typeof part === 'string' && typeof joined[lastIndex] === 'string')
      joined[lastIndex] += part
    else if (part !== '') joined.push(part)
  }
  if (joined.length === 0) return ''
  return joined.length === 1 && typeof joined[0] === 'string' ? joined[0] : joined
}

export function concatValues(first: Value, second: Value): Value {
  if (typeof first === 'string' && typeof second === 'string') return first + second
  return joinParts([...getParts(first), ...getParts(second)])
}

export function hasTable(value: Value): boolean {
  if (typeof value === 'string') return false
  return value.some(
    (part) => typeof part !== 'string' && ('table' in part || hasTable(unwrapMark(part).value)),
  )
}

/** Returns a copy of `value` with `mapTable` applied to each nested table, in order. */
export function mapTables<From, To>(value: Value<From>, mapTable: (table: From) => To): Value<To> {
  if (typeof value === 'string') return value
  return value.map((part) => {
    if (typeof part === 'string') return part
    if ('table' in part) return { table: mapTable(part.table) }
    const mark = unwrapMark(part)
    return createMarkNode(mark, mapTables(mark.value, mapTable))
  })
}
