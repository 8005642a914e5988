// Resolves a column reference. An unknown or ambiguous one is an error that lists the choices.

import { normalizeText } from '../table-view'
import { createQueryError, formatNames, quoteText } from './messages'
import type { Column } from './schema'

export interface NamedColumn {
  /** Unique among the columns. */
  name: string
  headerPath: string[]
  /** The index by which a query refers to the column. */
  index?: number
}

const toLookupKey = (text: string): string => normalizeText(text.replace(/\\n|[/>|]/g, ' '))

/** `reference` is an index, a name, a full header path, or a part of a path that is unique to a column. */
export function findColumn<Named extends NamedColumn>(columns: readonly Named[], reference: Column): Named {
  const [column, ...otherColumns] = findMatchingColumns(columns, reference)
  if (column && otherColumns.length === 0) return column
  if (column) {
    const names = formatNames([column, ...otherColumns].map(getNumberedName))
    throw createQueryError(
      `Several columns are named ${quoteText(String(reference))}. Name one of: ${names}.`,
    )
  }
  const names = formatNames(columns.map(({ name }) => name))
  if (typeof reference === 'string')
    throw createQueryError(`No column is named ${quoteText(reference)}. The columns are: ${names}.`)
  const hint = columns.some(({ headerPath }) => headerPath.includes(String(reference)))
    ? ` Pass the name as a string: "${reference}".`
    : ''
  throw createQueryError(
    `No column with values has the index ${reference}.${hint} The columns are: ${names}.`,
  )
}

/** The first of two duplicate headers has no suffix, so only its position identifies it. */
const getNumberedName = ({ name, index }: NamedColumn): string =>
  index === undefined ? name : `${name} #${index + 1}`

function findMatchingColumns<Named extends NamedColumn>(
  columns: readonly Named[],
  reference: Column,
): Named[] {
  if (typeof reference === 'number') return columns.filter(({ index }) => index === reference)
  const expected = toLookupKey(reference)
  const predicates: ((column: Named) => boolean)[] = [
    ({ headerPath }) => headerPath.length > 0 && headerPath.join(' / ') === reference,
    ({ name }) => name === reference,
    ({ headerPath }) => headerPath.length > 0 && toLookupKey(headerPath.join(' ')) === expected,
    ({ name }) => toLookupKey(name) === expected,
    ({ headerPath }) =>
      headerPath.some((_, start) => toLookupKey(headerPath.slice(start).join(' ')) === expected),
    ({ headerPath }) => headerPath.some((part) => toLookupKey(part) === expected),
    (column) => toLookupKey(getNumberedName(column)) === expected,
  ]
  for (const predicate of predicates) {
    const matches = columns.filter(predicate)
    if (matches.length > 0) return matches
  }
  return []
}
