// Finds the row of the original that each row of an edited table continues, from the strongest evidence to the weakest.

import { countLabelColumns, hasLetter } from '../../analysis/row-labels'
import { getValueText } from '../../model/value-text'
import { describeValue } from '../../util/validation'
import { countCommon, isSimilarText } from './align'
import { isFilled, SHAPE_ADVICE, type TableComparison } from './comparison'
import { createPatchError } from './errors'
import { type LineReader, lacksNumbers, matchByFeatures, readLineContent } from './line-evidence'
import { getRowMarkup } from './line-markup'
import { LineMatcher } from './match-lines'
import type { LineSources } from './view'

const MAX_KEY_COLUMNS = 8

const isMostlyText = (keys: string[]): boolean =>
  2 * keys.filter((key) => hasLetter(key)).length > keys.filter(isFilled).length

export function matchRows(comparison: TableComparison, columnSources: LineSources): LineSources {
  const { view, inspector } = comparison
  const columns = [...columnSources.keys()].filter((index) => columnSources[index] !== undefined)
  const oldRows = comparison.oldKeys.map((row) => columns.map((index) => row[columnSources[index]!]!))
  const newRows = comparison.newKeys.map((row) => columns.map((index) => row[index]!))
  const matcher = new LineMatcher(oldRows.length, newRows.length)
  matchRowLinks(comparison, matcher, columnSources)
  if (oldRows.length === newRows.length)
    for (const y of matcher.unmatched.oldIndexes)
      if (matcher.sources[y] === undefined && oldRows[y]!.every((key, x) => key === newRows[y]![x]))
        matcher.addMatch(y, y)
  if (matcher.isComplete) return matcher.sources

  // A column is stable if most of its text is unchanged. Only those identify rows in a translation.
  const stableColumns = [...columns.keys()].filter((index) => {
    const [first, second] = [oldRows, newRows].map((rows) =>
      rows
        .slice(view.grid.headerRows)
        .map((row) => row[index]!)
        .filter(isFilled),
    ) as [string[], string[]]
    return 2 * countCommon(first, second) >= Math.max(1, Math.min(first.length, second.length))
  })
  const labelCount = Math.max(1, countLabelColumns(view.grid))
  const labelColumns = [...columns.keys()].filter(
    (index) =>
      columnSources[columns[index]!]! < labelCount &&
      isMostlyText(oldRows.slice(view.grid.headerRows).map((row) => row[index]!)),
  )
  const hasStableLabels =
    labelColumns.length > 0 && labelColumns.every((index) => stableColumns.includes(index))
  // A translation leaves many names as they are, but not the header.
  const listHeaderWords = (rows: string[][]): string[] =>
    rows
      .slice(0, view.grid.headerRows)
      .flat()
      .filter((key) => hasLetter(key))
  const oldHeader = listHeaderWords(oldRows)
  const keepsLabels =
    hasStableLabels && 2 * countCommon(oldHeader, listHeaderWords(newRows)) >= oldHeader.length
  const { unmatched } = matcher
  /** Returns a key for each unmatched old row and new row. */
  const joinColumns = (indexes: number[]): [oldKeys: string[], newKeys: string[]] => {
    const joinRows = (rows: string[][], rowIndexes: number[]): string[] => {
      const keys = rows.map(() => '')
      for (const y of rowIndexes)
        if (indexes.some((x) => rows[y]![x])) keys[y] = indexes.map((x) => rows[y]![x]).join('\0')
      return keys
    }
    return [joinRows(oldRows, unmatched.oldIndexes), joinRows(newRows, unmatched.newIndexes)]
  }
  const [oldTexts, newTexts] = joinColumns([...columns.keys()])
  const [oldLabels, newLabels] = joinColumns(labelColumns)
  const getAgreement = (oldIndex: number, newIndex: number): number => {
    const filledColumns = stableColumns.filter(
      (index) => oldRows[oldIndex]![index] || newRows[newIndex]![index],
    )
    const equalColumns = filledColumns.filter(
      (index) => oldRows[oldIndex]![index] === newRows[newIndex]![index],
    )
    return equalColumns.length / Math.max(1, filledColumns.length)
  }
  const hasSimilarLabel = (oldIndex: number, newIndex: number): boolean =>
    oldLabels[oldIndex] !== '' && isSimilarText(oldLabels[oldIndex]!, newLabels[newIndex]!)

  matcher.matchUniqueKeys(oldTexts, newTexts)
  if (hasStableLabels) matcher.matchUniqueKeys(oldLabels, newLabels)
  for (const indexes of [stableColumns, ...stableColumns.slice(0, MAX_KEY_COLUMNS).map((index) => [index])])
    matcher.matchUniqueKeys(...joinColumns(indexes), (...pair) => getAgreement(...pair) > 0.5)
  matchHeaderRows(comparison, matcher)
  const reader: LineReader = {
    readOld: (y) =>
      readLineContent(
        columns.map((x) => comparison.oldSlots[y]![columnSources[x]!]),
        true,
        comparison.listSourceLinks,
      ),
    readNew: (y) =>
      readLineContent(
        columns.map((x) => comparison.newSlots[y]![x]),
        true,
        inspector.getEditedLinks,
      ),
    getOldText: (y) => comparison.oldKeys[y]!.join('\0'),
    getMarkup: (y) => getRowMarkup(view, y, inspector),
  }
  // Among unchanged labels, a new label that shares a word with a removed one is another record.
  if (!keepsLabels) matchByFeatures(matcher, reader)
  for (const gap of matcher.findGaps()) {
    const isPermuted =
      gap.newIndexes.length > 1 &&
      countCommon(
        gap.oldIndexes.map((y) => oldTexts[y]!),
        gap.newIndexes.map((y) => newTexts[y]!),
      ) === gap.newIndexes.length
    if (gap.oldIndexes.length !== gap.newIndexes.length || isPermuted) continue
    gap.oldIndexes.forEach((oldIndex, index) => {
      const newIndex = gap.newIndexes[index]!
      // Another label with other numbers may be another record, which must not inherit the links.
      const isReplaced =
        hasStableLabels &&
        stableColumns.some(
          (column) => /\d/.test(oldRows[oldIndex]![column]!) && !hasLetter(oldRows[oldIndex]![column]!),
        ) &&
        oldLabels[oldIndex] !== '' &&
        getAgreement(oldIndex, newIndex) === 0 &&
        !hasSimilarLabel(oldIndex, newIndex)
      if (isReplaced) checkRowsHaveNoMarkup(comparison, [oldIndex], newIndex)
    })
    matcher.matchInOrder(gap)
  }
  matcher.matchInGaps((oldIndex, newIndex) => oldTexts[oldIndex] === newTexts[newIndex])
  matcher.matchRepeatedKeys(oldTexts, newTexts)
  matcher.matchSimilar(
    (...pair) => getAgreement(...pair) > 0.5 || (getAgreement(...pair) > 0 && hasSimilarLabel(...pair)),
  )
  matcher.matchInGaps(hasSimilarLabel)
  for (const gap of matcher.findGaps()) {
    if (gap.oldIndexes.length !== gap.newIndexes.length)
      checkRowsHaveNoMarkup(comparison, gap.oldIndexes, gap.newIndexes[0]!)
    matcher.matchInOrder(gap)
  }
  // A removed row and an added row may be one row that moved and changed its label.
  const { oldIndexes, newIndexes } = matcher.unmatched
  const valueColumns = stableColumns.filter((index) => !labelColumns.includes(index))
  if (newIndexes.length > 0 && keepsLabels) {
    const listValues = (row: string[]): string[] =>
      valueColumns.flatMap((x) => (row[x] ? `${x}:${row[x]}` : []))
    const addedValues = new Set(newIndexes.flatMap((y) => listValues(newRows[y]!)))
    const valueCounts = Map.groupBy(oldRows.flatMap(listValues), (value) => value)
    const mayBeAdded = (y: number): boolean => {
      const values = listValues(oldRows[y]!)
      return (
        values.every((value) => addedValues.has(value)) ||
        values.some((value) => addedValues.has(value) && valueCounts.get(value)!.length === 1)
      )
    }
    checkRowsHaveNoMarkup(comparison, oldIndexes.filter(mayBeAdded), newIndexes[0]!)
  } else if (newIndexes.length > 0) {
    const hasOtherValues = (y: number, index: number): boolean =>
      (valueColumns.some((x) => oldRows[y]![x]) && getAgreement(y, newIndexes[index]!) === 0) ||
      lacksNumbers(reader.readOld(y), reader.readNew(newIndexes[index]!))
    const hasSameCount = oldIndexes.length === newIndexes.length
    checkRowsHaveNoMarkup(
      comparison,
      hasSameCount ? oldIndexes.filter(hasOtherValues) : oldIndexes,
      newIndexes[0]!,
    )
    if (hasSameCount) matcher.matchInOrder({ oldIndexes, newIndexes })
  }
  comparison.checkGuesses(matcher, reader, 'row')
  return matcher.sources
}

function matchRowLinks(comparison: TableComparison, matcher: LineMatcher, columnSources: LineSources): void {
  const { oldSlots, newSlots, inspector, listSourceLinks } = comparison
  if (!newSlots.some((row) => row.some((cell) => cell && typeof cell.value !== 'string'))) return
  const columns = [...columnSources.keys()].filter((x) => columnSources[x] !== undefined)
  const joinLinks = (listLinks: (x: number) => string[]): string =>
    columns.flatMap(listLinks).sort().join(' ')
  const newLinks = newSlots.map((row) => joinLinks((x) => (row[x] ? inspector.getEditedLinks(row[x]) : [])))
  if (newLinks.some(isFilled))
    matcher.matchUniqueKeys(
      oldSlots.map((row) => joinLinks((x) => listSourceLinks(row[columnSources[x]!]))),
      newLinks,
    )
}

/** A sort leaves the header and footer in place, and a translation changes all their text. */
function matchHeaderRows(comparison: TableComparison, matcher: LineMatcher): void {
  const { grid } = comparison.view
  const { oldIndexes, newIndexes } = matcher.unmatched
  const headerRows =
    comparison.edited.headerRows === grid.headerRows || comparison.edited.headerRows === 0
      ? grid.headerRows
      : 0
  const footerRows = comparison.edited.footerRows === grid.footerRows ? grid.footerRows : 0
  for (const isInSection of [
    (y: number) => y < headerRows,
    (y: number, count: number) => y >= count - footerRows,
  ]) {
    const gap = {
      oldIndexes: oldIndexes.filter((y) => isInSection(y, grid.rows.length)),
      newIndexes: newIndexes.filter(
        (y) => isInSection(y, comparison.edited.rows.length) && matcher.sources[y] === undefined,
      ),
    }
    if (gap.oldIndexes.length === gap.newIndexes.length) matcher.matchInOrder(gap, false)
  }
}

function checkRowsHaveNoMarkup(comparison: TableComparison, oldIndexes: number[], newIndex: number): void {
  const y = oldIndexes.find((index) => comparison.oldSlots[index]!.some((cell) => comparison.hasMarkup(cell)))
  if (y === undefined) return
  const label = describeValue(getValueText(comparison.oldSlots[y]!.find((cell) => cell?.value)?.value ?? ''))
  const description = `the rows changed too much to tell whether this is the original's row ${y + 1} (${label}), which has links or images. ${SHAPE_ADVICE}`
  throw createPatchError('SHAPE_CHANGED', comparison.tableName, { row: newIndex + 1 }, description)
}
