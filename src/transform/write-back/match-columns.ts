// Finds the column of the original that each column of an edited table continues.

import type { GridCell } from '../../model/grid'
import type { SlotMap } from '../../model/slot-map'
import { countCommon } from './align'
import { getCellKey, isFilled, SHAPE_ADVICE, type TableComparison } from './comparison'
import { createPatchError } from './errors'
import { type LineReader, readLineContent } from './line-evidence'
import { getColumnMarkup, listOwnCells } from './line-markup'
import { LineMatcher } from './match-lines'
import type { LineSources } from './view'

export function matchColumns(comparison: TableComparison): LineSources {
  const { headerRows } = comparison.view.grid
  const listColumns = (keys: string[][], start: number, end?: number): string[][] => {
    const rows = keys.slice(start, end)
    return (keys[0] ?? []).map((_, index) => rows.map((row) => row[index]!).filter(isFilled))
  }
  const joinKeys = (keys: string[]): string => keys.join('\0')
  const listHeaders = (keys: string[][]): string[] => listColumns(keys, 0, headerRows).map(joinKeys)
  const [oldHeaders, newHeaders] = [listHeaders(comparison.oldKeys), listHeaders(comparison.newKeys)]
  const matcher = new LineMatcher(oldHeaders.length, newHeaders.length)
  const reader = createColumnReader(comparison)
  matcher.matchUniqueKeys(oldHeaders, newHeaders)
  if (matcher.isComplete) return matcher.sources

  const [oldBodies, newBodies] = [
    listColumns(comparison.oldKeys, headerRows),
    listColumns(comparison.newKeys, headerRows),
  ]
  const listContents = (bodies: string[][]): string[] => bodies.map((keys) => joinKeys(keys.toSorted()))
  const isSimilar = (oldIndex: number, newIndex: number): boolean => {
    const [first, second] = [oldBodies[oldIndex]!, newBodies[newIndex]!]
    return 2 * countCommon(first, second) > Math.min(first.length, second.length)
  }
  // One or two equal values can be a coincidence.
  const isEvidence = (oldIndex: number, newIndex: number): boolean =>
    oldIndex === newIndex || oldBodies.length !== newBodies.length || oldBodies[oldIndex]!.length > 2
  matcher.matchUniqueKeys(listContents(oldBodies), listContents(newBodies), isEvidence)
  matcher.matchSimilar(
    (oldIndex, newIndex) => isEvidence(oldIndex, newIndex) && isSimilar(oldIndex, newIndex),
  )
  matchColumnLinks(comparison, matcher)
  for (const gap of matcher.findGaps())
    if (gap.oldIndexes.length === gap.newIndexes.length) matcher.matchInOrder(gap)
  matcher.matchInGaps(isSimilar)

  for (const gap of matcher.findGaps()) {
    const index = gap.oldIndexes.find((columnIndex) =>
      comparison.oldSlots.some((row) => comparison.hasMarkup(row[columnIndex])),
    )
    if (index !== undefined && gap.oldIndexes.length !== gap.newIndexes.length) {
      const description = `the columns changed too much to tell which one is the original's column ${index + 1}, which has links or images. ${SHAPE_ADVICE}`
      throw createPatchError(
        'SHAPE_CHANGED',
        comparison.tableName,
        { cell: gap.newIndexes[0]! + 1 },
        description,
      )
    }
    matcher.matchInOrder(gap)
  }
  comparison.checkGuesses(matcher, reader, 'column')
  return matcher.sources
}

function matchColumnLinks(comparison: TableComparison, matcher: LineMatcher): void {
  const { oldIndexes, newIndexes } = matcher.unmatched
  if (oldIndexes.length < 2 || newIndexes.length < 2) return
  const joinLinks = (slots: SlotMap['slots'], listLinks: (cell: GridCell) => string[]): string[] =>
    slots[0]!.map((_, x) =>
      slots
        .flatMap((row) => (row[x] ? listLinks(row[x]) : []))
        .sort()
        .join(' '),
    )
  const newLinks = joinLinks(comparison.newSlots, comparison.inspector.getEditedLinks)
  if (newLinks.some(isFilled))
    matcher.matchUniqueKeys(joinLinks(comparison.oldSlots, comparison.listSourceLinks), newLinks)
}

function createColumnReader(comparison: TableComparison): LineReader {
  const { view, inspector, oldSlots, newSlots } = comparison
  return {
    readOld: (x) => readLineContent(listOwnCells(oldSlots, x), false, comparison.listSourceLinks),
    readNew: (x) => readLineContent(listOwnCells(newSlots, x), false, inspector.getEditedLinks),
    getOldText: (x) => listOwnCells(oldSlots, x).map(getCellKey).filter(isFilled).join('\0'),
    getMarkup: (x) => getColumnMarkup(view, x, inspector),
  }
}
