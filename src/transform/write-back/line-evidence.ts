// Identifies a row or column whose cells all changed, as in a translation, by what its text still shares with the
// original. Its position is no evidence, because the same reply may have sorted the table.

import type { GridCell } from '../../model/grid'
import { getValueText } from '../../model/value-text'
import { findUniquePairs, type IndexPair, isSimilarText } from './align'
import type { LineMatcher } from './match-lines'

/** A row or column of the original or of the edited table. */
export interface LineContent {
  /** Its links, numbers and words. A feature that only one line has identifies that line. */
  features: Set<string>
  /** Its blank and merged slots. They can confirm a position, but do not identify a line that moved. */
  layout: string[]
  /** The text of its first filled cell. */
  label: string
}

export interface LineReader {
  readOld: (index: number) => LineContent
  readNew: (index: number) => LineContent
  getOldText: (index: number) => string
  /** Returns the markup that belongs to one line of the original, such as link targets, or `''`. */
  getMarkup: (index: number) => string
}

/** A match that only position supports. A removed line has no `newIndex`, and an added line no `oldIndex`. */
interface Guess {
  oldIndex: number | undefined
  newIndex: number | undefined
  contents: [old: LineContent, edited: LineContent]
}

const MAX_LABEL_LENGTH = 100
/** The number of guesses up to which a similar label must also be dissimilar to the other labels. */
const MAX_COMPARED_LABELS = 50
const EMPTY_CONTENT: LineContent = { features: new Set(), layout: [], label: '' }
const NUMBER = /\d+(?:[.,']\d+)*/g
const hasNumber = (features: string): boolean => /:\d/.test(features)
let wordPattern: RegExp | undefined

/** Returns the numbers of `text` without their separators, which a translation changes. */
export function listNumbers(text: string): string[] {
  return text.match(NUMBER)?.map((number) => number.replace(/\D/g, '')) ?? []
}

/** Languages share short words by coincidence, so such a word counts only if it is the whole text. */
function listWords(text: string): string[] {
  wordPattern ??= /(?=(\p{sc=Han}{2}))|[\p{L}--\p{sc=Han}]{4,}|\p{So}/gv
  const normalized = text
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase()
  const words = Array.from(normalized.matchAll(wordPattern), ([word, bigram]) => bigram ?? word)
  return words.length > 0 || /\d/.test(text) ? words : [normalized]
}

/** With `isRow`, a feature is specific to its column. The cells of a column may have been sorted. */
export function readLineContent(
  cells: (GridCell | undefined)[],
  isRow: boolean,
  listLinks: (cell: GridCell) => string[],
): LineContent {
  const content: LineContent = { features: new Set(), layout: [], label: '' }
  cells.forEach((cell, index) => {
    const text = getValueText(cell?.value ?? '').trim()
    const isMerged = index > 0 && cell === cells[index - 1]
    if (isRow && (text === '' || isMerged)) content.layout.push(`${index}${isMerged ? '<' : '='}`)
    if (text === '' || isMerged) return
    content.label ||= text.slice(0, MAX_LABEL_LENGTH)
    for (const link of listLinks(cell!)) content.features.add(`@${link}`)
    for (const feature of [...listNumbers(text), ...listWords(text)])
      content.features.add(`${isRow ? index : ''}:${feature}`)
  })
  return content
}

/** Whether `old` has numbers, and `edited` has none of them. */
export function lacksNumbers(old: LineContent, edited: LineContent): boolean {
  const numbers = [...old.features].filter(hasNumber)
  return numbers.length > 0 && !numbers.some((number) => edited.features.has(number))
}

/** Returns the number of lines that have each feature, for the features that equally many old and new lines have. */
function countKeptFeatures(oldLines: Iterable<string>[], newLines: Iterable<string>[]): Map<string, number> {
  const countFeatures = (lines: Iterable<string>[]): Map<string, number> => {
    const counts = new Map<string, number>()
    for (const features of lines)
      for (const feature of features) counts.set(feature, (counts.get(feature) ?? 0) + 1)
    return counts
  }
  const [counts, newCounts] = [countFeatures(oldLines), countFeatures(newLines)]
  for (const [feature, count] of counts) if (newCounts.get(feature) !== count) counts.delete(feature)
  return counts
}

function joinKeptFeatures(features: Iterable<string>, kept: Map<string, number>): string {
  return [...features]
    .filter((feature) => kept.has(feature))
    .sort()
    .join('\0')
}

/**
 * Matches the unmatched rows by their features. A few equal ones can be a coincidence, so numbers count only if half
 * of them are unchanged, and words only if half of the rows are identified.
 */
export function matchByFeatures(matcher: LineMatcher, { readOld, readNew }: LineReader): void {
  const { oldIndexes, newIndexes } = matcher.unmatched
  const lineCount = Math.min(oldIndexes.length, newIndexes.length)
  if (lineCount === 0) return
  const [oldLines, newLines] = [oldIndexes.map(readOld), newIndexes.map(readNew)]
  const listFeatures = (lines: LineContent[]): Set<string>[] => lines.map(({ features }) => features)
  const kept = countKeptFeatures(listFeatures(oldLines), listFeatures(newLines))
  const [oldKeys, newKeys] = [oldLines, newLines].map((lines) =>
    lines.map(({ features }) => joinKeptFeatures(features, kept)),
  ) as [string[], string[]]
  const keepsNumbers = (lines: LineContent[]): boolean => {
    const numbers = lines.flatMap(({ features }) => [...features].filter(hasNumber))
    return 2 * numbers.filter((number) => kept.has(number)).length >= numbers.length
  }
  const pairs = findUniquePairs(oldKeys, newKeys).filter(([y]) => keepsNumbers([oldLines[y]!]))
  const [acceptsWords, acceptsNumbers] = [
    lineCount > 1 && 2 * pairs.length >= lineCount,
    keepsNumbers(oldLines),
  ]
  for (const [y, x] of pairs)
    if (acceptsWords || (acceptsNumbers && hasNumber(oldKeys[y]!)))
      matcher.addMatch(oldIndexes[y]!, newIndexes[x]!)

  // After a sort, the neighbours of a row say nothing about it, so a row is a better guess if it has the same layout.
  if (lineCount < 2 || oldIndexes.length !== newIndexes.length) return
  const joinMerges = ({ layout }: LineContent): string => layout.filter((slot) => slot.endsWith('<')).join()
  if (!matcher.hasMovedLines && oldLines.every((line, y) => joinMerges(line) === joinMerges(newLines[y]!)))
    return
  const groupRows = (
    indexes: number[],
    lines: LineContent[],
    keys: string[],
    unmatched: number[],
  ): Map<string, number[]> => {
    const keyByIndex = new Map(indexes.map((index, y) => [index, `${keys[y]}\0${lines[y]!.layout}`]))
    return Map.groupBy(unmatched, (index) => keyByIndex.get(index)!)
  }
  const { unmatched } = matcher
  // A row whose numbers are gone may have been removed.
  const removedRows = new Set(oldIndexes.filter((_, y) => !keepsNumbers([oldLines[y]!])))
  const newGroups = groupRows(newIndexes, newLines, newKeys, unmatched.newIndexes)
  for (const [key, group] of groupRows(oldIndexes, oldLines, oldKeys, unmatched.oldIndexes))
    if (newGroups.get(key)?.length === group.length && !group.some((index) => removedRows.has(index)))
      matcher.matchInOrder({ oldIndexes: group, newIndexes: newGroups.get(key)! })
}

/** Lines of the original that the reply does not tell apart, and a line of the reply that is one of them. */
export interface Ambiguity {
  oldIndexes: number[]
  newIndex: number
}

/**
 * Finds matches by position that could give a line the markup of another. With `countsPlainLines`, a line without
 * markup can be that other line.
 */
export function findAmbiguity(
  matcher: LineMatcher,
  reader: LineReader,
  countsPlainLines: boolean,
): Ambiguity | undefined {
  if (matcher.guesses.length === 0) return undefined
  const { oldIndexes, newIndexes } = matcher.unmatched
  const pairs: Partial<IndexPair>[] = [
    ...matcher.guesses,
    ...oldIndexes.map((index): Partial<IndexPair> => [index]),
    ...newIndexes.map((index): Partial<IndexPair> => [undefined, index]),
  ]
  const markups = new Map(pairs.map(([index]) => [index, index === undefined ? '' : reader.getMarkup(index)]))
  const hasConflict = (indexes: (number | undefined)[]): boolean => {
    const counted = indexes.filter((index) => countsPlainLines || markups.get(index) !== '')
    // A model cannot tell lines with equal text apart, so any order of them is right.
    return (
      new Set(counted.map((index) => markups.get(index))).size > 1 &&
      new Set(counted.map((index) => (index === undefined ? index : reader.getOldText(index)))).size > 1
    )
  }
  if (!hasConflict([...markups.keys()])) return undefined

  const guesses = pairs.map(
    ([oldIndex, newIndex]): Guess => ({
      oldIndex,
      newIndex,
      contents: [
        oldIndex === undefined ? EMPTY_CONTENT : reader.readOld(oldIndex),
        newIndex === undefined ? EMPTY_CONTENT : reader.readNew(newIndex),
      ],
    }),
  )
  const filledGuesses = guesses.filter(({ contents }) => contents.some(({ label }) => label !== ''))
  for (const group of groupGuesses(removeSimilarLabels(removeUniqueFeatures(filledGuesses)))) {
    const indexes = group.map(({ oldIndex }) => oldIndex)
    const guess = group.find(({ oldIndex, newIndex }) => oldIndex !== undefined && newIndex !== undefined)
    if (guess && hasConflict(indexes))
      return {
        oldIndexes: indexes.filter((index) => index !== undefined).sort((a, b) => a - b),
        newIndex: guess.newIndex!,
      }
  }
  return undefined
}

/** Removes each guess whose two lines share a feature that no other line has, unless another such feature is elsewhere. */
function removeUniqueFeatures(guesses: Guess[]): Guess[] {
  const listSide = (side: 0 | 1): Set<string>[] => guesses.map(({ contents }) => contents[side].features)
  const kept = countKeptFeatures(listSide(0), listSide(1))
  return guesses.filter(({ contents: [old, edited] }) => {
    const unique = [...old.features].filter((feature) => kept.get(feature) === 1)
    return 2 * unique.filter((feature) => edited.features.has(feature)).length <= unique.length
  })
}

/** Removes each guess whose label was only respelled. */
function removeSimilarLabels(guesses: Guess[]): Guess[] {
  const isSimilar = ({ contents: [old] }: Guess, { contents: [, edited] }: Guess): boolean =>
    old.label !== '' && isSimilarText(old.label, edited.label)
  const others = guesses.length > MAX_COMPARED_LABELS ? [] : guesses
  return guesses.filter(
    (guess) =>
      !isSimilar(guess, guess) ||
      others.some((other) => other !== guess && (isSimilar(guess, other) || isSimilar(other, guess))),
  )
}

/** Groups the guesses whose lines have the same features and layout, and so could be exchanged unnoticed. */
function groupGuesses(guesses: Guess[]): Guess[][] {
  const listSide = (side: 0 | 1): string[][] =>
    guesses.map(({ contents }) => [...contents[side].features, ...contents[side].layout])
  const [oldLines, newLines] = [listSide(0), listSide(1)]
  const kept = countKeptFeatures(oldLines, newLines)
  const [oldKeys, newKeys] = [oldLines, newLines].map((lines) =>
    lines.map((features) => joinKeptFeatures(features, kept)),
  ) as [string[], string[]]
  // If the two lines of a guess differ, every line that is like either of them may have moved.
  const movedKeys = new Set(
    oldKeys.flatMap((key, index) => (key === newKeys[index] ? [] : [key, newKeys[index]])),
  )
  return [
    ...Map.groupBy(guesses, (_, index) => (movedKeys.has(oldKeys[index]) ? '' : oldKeys[index])).values(),
  ]
}
