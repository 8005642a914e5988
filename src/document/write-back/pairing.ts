// Pairs the tables of a reply with those of the original: by the text that they share, then by order and size. It
// throws where more than one pairing is plausible.

import { listValues } from '../../formats/html/patch/inspector'
import { cropGrid } from '../../model/crop'
import type { Grid } from '../../model/grid'
import { getSlotMap } from '../../model/slot-map'
import { hasTable } from '../../model/value'
import { tidyGrid } from '../../transform/tidy/index'
import { getCellKey } from '../../transform/write-back/comparison'
import { LineMatcher } from '../../transform/write-back/match-lines'
import { hasSameSize } from '../../transform/write-back/select-view'
import { getTidiedGrid } from '../../transform/write-back/view'
import { TablefoldError } from '../../util/error'
import { formatCount } from '../../util/pluralize'
import type { ReplyTable } from './reply-tables'

/** Text that more tables have identifies none. The bound keeps the time linear. */
const MAX_TABLES_PER_KEY = 64
/** The Dice coefficient of cell texts that pairs two tables, and the one that pairs two of the same size. */
const MIN_SIMILARITY = 0.5
const MIN_SIMILARITY_OF_SAME_SIZE = 0.2

interface Candidate {
  index: number
  similarity: number
}

const hasNestedTable = (grid: Grid | undefined): boolean =>
  grid?.rows.flat().some(({ value }) => hasTable(value)) ?? false

function listKeys(grid: Grid): Set<string> {
  const keys = new Set(listValues(grid).map((value) => getCellKey({ value })))
  keys.delete('')
  return keys
}

/** Returns, for each reply table, the tables of `grids` with which it shares text, the most similar first. */
function rankCandidates(replyKeys: Set<string>[], grids: Grid[]): Candidate[][] {
  const keySets = grids.map(listKeys)
  const tablesByKey = new Map<string, number[]>()
  for (const [index, keys] of keySets.entries())
    for (const key of keys) tablesByKey.getOrInsert(key, []).push(index)
  return replyKeys.map((keys) => {
    const counts = new Map<number, number>()
    for (const key of keys) {
      const indexes = tablesByKey.get(key) ?? []
      if (indexes.length <= MAX_TABLES_PER_KEY)
        for (const index of indexes) counts.set(index, (counts.get(index) ?? 0) + 1)
    }
    return [...counts]
      .map(([index, count]) => ({ index, similarity: (2 * count) / (keys.size + keySets[index]!.size) }))
      .sort((a, b) => b.similarity - a.similarity)
  })
}

/**
 * Returns the index in `grids` of each reply table, and omits one that is not the original's. Returns undefined if a
 * block is one of `getLayoutGrids`, the layout tables of the original, which release 0.1 replaced as well.
 */
export function pairTables(
  replyTables: ReplyTable[],
  grids: Grid[],
  getLayoutGrids: () => Grid[],
): Map<ReplyTable, number> | undefined {
  const isOnlyBlock = grids.length === 1 && replyTables.length === 1 && replyTables[0]!.form === 'block'
  if (isOnlyBlock && getLayoutGrids().length === 0) return new Map([[replyTables[0]!, 0]])
  const shownGrids = grids.map(getTidiedGrid)
  const replyKeys = replyTables.map(({ grid }) => listKeys(grid))
  const rankings = rankCandidates(replyKeys, shownGrids)
  const fitsSize = (index: number, { grid }: ReplyTable): boolean => {
    // A translated `Caption:` line is parsed as a row.
    const withoutCaption =
      grid.caption === undefined && grids[index]!.caption !== undefined
        ? [cropGrid(grid, [...grid.rows.keys()].slice(1), [...getSlotMap(grid).columns.keys()])]
        : []
    return [grid, ...withoutCaption].some(
      (other) => hasSameSize(other, shownGrids[index]!) || hasSameSize(other, grids[index]!),
    )
  }
  const createError = (table: ReplyTable, reason: string): TablefoldError => {
    const counts = `The reply has ${formatCount(replyTables.length, 'block')} and the original has ${formatCount(grids.length, 'table')}`
    const message = `${counts}, and block ${replyTables.indexOf(table) + 1} ${reason}`
    return new TablefoldError('SHAPE_CHANGED', message, {
      option: 'original',
      position: { offset: table.start },
    })
  }

  const inexactIndexes = [...replyTables.keys()].filter(
    (index) => replyTables[index]!.form === 'block' && rankings[index]![0]?.similarity !== 1,
  )
  const layoutGrids = inexactIndexes.length > 0 ? getLayoutGrids().map((grid) => tidyGrid(grid)) : []
  const layoutRankings = rankCandidates(
    inexactIndexes.map((index) => replyKeys[index]!),
    layoutGrids,
  )
  const hasLayoutBlock = layoutRankings.some(([layout], position) => {
    const similarity = layout?.similarity ?? 0
    const replyIndex = inexactIndexes[position]!
    const [best] = rankings[replyIndex]!
    const wrapsBest =
      hasNestedTable(replyTables[replyIndex]!.grid) && !hasNestedTable(grids[best?.index ?? -1])
    return similarity >= MIN_SIMILARITY && (wrapsBest || similarity > (best?.similarity ?? 0))
  })
  if (hasLayoutBlock) return undefined

  // A pair is certain if each of the two is more similar to the other than to any third.
  const bestForTable = new Map<number, { similarity: number; count: number }>()
  for (const { index, similarity } of rankings.flat()) {
    const best = bestForTable.get(index)
    if (!best || similarity > best.similarity) bestForTable.set(index, { similarity, count: 1 })
    else if (similarity === best.similarity) best.count++
  }
  const pairs = new Map<ReplyTable, number>()
  replyTables.forEach((table, replyIndex) => {
    const [first, second] = rankings[replyIndex]!
    if (!first || first.similarity === second?.similarity) return
    const { similarity, count } = bestForTable.get(first.index)!
    const minSimilarity = fitsSize(first.index, table) ? MIN_SIMILARITY_OF_SAME_SIZE : MIN_SIMILARITY
    if (first.similarity === similarity && count === 1 && similarity >= minSimilarity)
      pairs.set(table, first.index)
  })

  const pairedIndexes = new Set(pairs.values())
  const openIndexes = [...grids.keys()].filter((index) => !pairedIndexes.has(index))
  const rankingByTable = new Map(replyTables.map((table, index) => [table, rankings[index]!]))
  const sharesText = (index: number, table: ReplyTable): boolean =>
    rankingByTable.get(table)!.some((candidate) => candidate.index === index)
  const isPlausible = (table: ReplyTable): boolean =>
    table.form === 'block' ||
    pairs.has(table) ||
    rankingByTable
      .get(table)!
      .some(
        ({ index, similarity }) => !pairedIndexes.has(index) && similarity >= MIN_SIMILARITY_OF_SAME_SIZE,
      ) ||
    openIndexes.some((index) => fitsSize(index, table))
  const tables = replyTables.filter(isPlausible)
  const matcher = new LineMatcher(grids.length, tables.length)
  for (const [position, table] of tables.entries())
    if (pairs.has(table)) matcher.addMatch(pairs.get(table)!, position)

  for (const { oldIndexes, newIndexes } of matcher.findGaps()) {
    const isInOrder = oldIndexes.every((index, position) => {
      const table = tables[newIndexes[position]!]
      if (!table || oldIndexes.length !== newIndexes.length) return false
      if (fitsSize(index, table)) return true
      // A table whose size changed must not fit another one, nor a layout table.
      return (
        !oldIndexes.some((other) => fitsSize(other, table)) &&
        (sharesText(index, table)
          ? !layoutGrids.some((grid) => hasSameSize(grid, table.grid))
          : layoutGrids.length === 0)
      )
    })
    if (isInOrder) matcher.matchInOrder({ oldIndexes, newIndexes })
  }
  const isLayoutSize = (table: ReplyTable): boolean =>
    layoutGrids.some((grid) => hasSameSize(grid, table.grid))
  matcher.matchSimilar(
    (index, position) => fitsSize(index, tables[position]!) && !isLayoutSize(tables[position]!),
  )

  tables.forEach((table, position) => {
    const index = matcher.sources[position]
    if (index !== undefined) {
      // A reply that shows one table before and after its edit must not overwrite the next table.
      const ranking = rankingByTable.get(table)!
      const [best] = ranking
      const ownSimilarity = ranking.find((candidate) => candidate.index === index)?.similarity ?? 0
      if (best && best.similarity >= MIN_SIMILARITY && ownSimilarity < MIN_SIMILARITY_OF_SAME_SIZE)
        throw createError(table, `is a second version of table ${best.index + 1}. Write each table once.`)
      pairs.set(table, index)
    } else if (table.form !== 'html' && (table.form === 'block' || matcher.unmatched.oldIndexes.length > 0))
      throw createError(
        table,
        'fits none of them or several. Keep every block in its order, or omit the option "original".',
      )
  })
  return pairs
}
