// Aggregates token counts into ratios: the sums within each family are divided, and the families are then
// weighted equally, so that neither many small tables nor one large family dominates.

import { computeGeometricMean, sumValues } from '../../harness/statistics'

/** The token count of one table in each format. */
export interface TableTokenCounts<Id extends string> {
  id: string
  family: string
  tokens: Record<Id, number>
}

export const listFamilies = (tables: { family: string }[]): string[] => [
  ...new Set(tables.map(({ family }) => family)),
]

export const sumTokens = <Id extends string>(tables: TableTokenCounts<Id>[], formatId: Id): number =>
  sumValues(tables.map(({ tokens }) => tokens[formatId]))

export function computeFamilyRatio<Id extends string>(
  tables: TableTokenCounts<Id>[],
  family: string,
  formatId: Id,
  baselineId: Id,
): number {
  const familyTables = tables.filter((table) => table.family === family)
  return sumTokens(familyTables, formatId) / sumTokens(familyTables, baselineId)
}

export const computeRatio = <Id extends string>(
  tables: TableTokenCounts<Id>[],
  formatId: Id,
  baselineId: Id,
): number =>
  computeGeometricMean(
    listFamilies(tables).map((family) => computeFamilyRatio(tables, family, formatId, baselineId)),
  )
