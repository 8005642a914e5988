// Compares the old and new tokens of a cell, and selects the old token whose elements each new word takes.

import { alignKeys, type IndexPair, isSimilarText } from '../../../transform/write-back/align'
import type { SourceToken } from './cell-source'
import { getTokenKey, type Pins } from './pins'
import { isLink, type Run, type TokenSpan } from './runs'
import { getMarksKey, getTokensText, isWhitespace, type Token } from './tokens'

/** One step of the new content, in order. */
export type Step =
  | { action: 'keep' | 'remove'; old: SourceToken }
  /** With `isBeside`, the token is next to `template`, and takes none of the elements of its run. */
  | { action: 'insert'; token: Token; template: SourceToken | undefined; isBeside: boolean }

/** A token, or all the tokens of a pinned run. */
interface Unit<Item> {
  key: string
  token: Item
  run?: Run
}

/** Thrown with the run whose new text cannot be determined. */
export class AmbiguousRun {
  constructor(readonly run: Run) {}
}

export class WordDiff {
  readonly steps: Step[] = []
  private readonly runByToken = new Map<SourceToken, Run>()
  /** The replacements of words in the current line, and the links among them whose text is not recognizable. */
  private replacementCount = 0
  private guessedRun: Run | undefined = undefined

  constructor(
    private readonly oldTokens: SourceToken[],
    private readonly newTokens: Token[],
    runs: Run[],
    private readonly pins: Pins,
  ) {
    for (const run of runs)
      for (const token of oldTokens.slice(run.start, run.end)) this.runByToken.set(token, run)
    const pinnedRuns = [...pins.keys()]
    this.diffUnits(
      createUnits(
        oldTokens,
        pinnedRuns.map((run) => [run, run]),
      ),
      createUnits(newTokens, [...pins]),
      false,
    )
    this.endLine()
  }

  private diffUnits(oldUnits: Unit<SourceToken>[], newUnits: Unit<Token>[], isPinned: boolean): void {
    let [oldStart, newStart] = [0, 0]
    for (const [oldEnd, newEnd] of [
      ...alignUnits(oldUnits, newUnits),
      [oldUnits.length, newUnits.length] as IndexPair,
    ]) {
      const neighbors = [oldUnits[oldStart - 1], oldUnits[oldEnd]].map((unit, side) =>
        unit?.run ? this.oldTokens[side === 0 ? unit.run.end - 1 : unit.run.start] : unit?.token,
      )
      this.replaceUnits(
        oldUnits.slice(oldStart, oldEnd),
        newUnits.slice(newStart, newEnd),
        neighbors,
        isPinned,
      )
      const [oldUnit, newUnit] = [oldUnits[oldEnd], newUnits[newEnd]]
      if (oldUnit?.run) this.diffRun(oldUnit.run)
      else if (oldUnit) this.keepOrReplace(oldUnit.token, newUnit!.token)
      if (oldUnit?.key === '\n') this.endLine()
      oldStart = oldEnd + 1
      newStart = newEnd + 1
    }
  }

  private diffRun(run: Run): void {
    const { start, end } = this.pins.get(run)!
    this.diffUnits(
      createUnits(this.oldTokens.slice(run.start, run.end)),
      createUnits(this.newTokens.slice(start, end)),
      true,
    )
  }

  private keepOrReplace(old: SourceToken, token: Token): void {
    if (old.text === token.text) this.steps.push({ action: 'keep', old })
    else
      this.steps.push(
        { action: 'remove', old },
        { action: 'insert', token, template: undefined, isBeside: false },
      )
  }

  /** A link whose text changed beyond recognition keeps its position only if nothing else in its line changed. */
  private endLine(): void {
    if (this.guessedRun && this.replacementCount > 1) throw new AmbiguousRun(this.guessedRun)
    this.replacementCount = 0
    this.guessedRun = undefined
  }

  private replaceUnits(
    removed: Unit<SourceToken>[],
    inserted: Unit<Token>[],
    neighbors: (SourceToken | undefined)[],
    isPinned: boolean,
  ): void {
    const isSameSpace = (index: number): boolean =>
      removed.at(index)?.key === ' ' && inserted.at(index)?.key === ' '
    if (isSameSpace(0)) this.keepOrReplace(removed.shift()!.token, inserted.shift()!.token)
    const trailingSpaces = isSameSpace(-1)
      ? ([removed.pop()!.token, inserted.pop()!.token] as const)
      : undefined
    if (removed.length > 0 || inserted.length > 0) this.replaceWords(removed, inserted, neighbors, isPinned)
    if (trailingSpaces) this.keepOrReplace(...trailingSpaces)
  }

  private replaceWords(
    removed: Unit<SourceToken>[],
    inserted: Unit<Token>[],
    neighbors: (SourceToken | undefined)[],
    isPinned: boolean,
  ): void {
    // The most common edit replaces one word, which then needs no distribution.
    const [oldWord, newWord] = [removed[0], inserted[0]]
    if (removed.length === 1 && inserted.length === 1 && isPlainWord(oldWord!) && isPlainWord(newWord!)) {
      if (!isPinned) this.checkReplacement([[oldWord!.token]], [[newWord!.token]], true)
      this.steps.push(
        { action: 'insert', token: newWord!.token, template: oldWord!.token, isBeside: false },
        { action: 'remove', old: oldWord!.token },
      )
      return
    }
    // A pinned run that is not in the common subsequence has moved.
    const oldTokens = removed.filter(({ run }) => !run).map(({ token }) => token)
    const templates = this.selectTemplates(
      oldTokens,
      inserted.filter(({ run }) => !run).map(({ token }) => token),
      isPinned,
    )
    const oldIndexes = new Map(oldTokens.map((token, index) => [token, index]))
    let oldIndex = 0
    const removeBefore = (end: number): void => {
      for (; oldIndex < end; oldIndex++) this.steps.push({ action: 'remove', old: oldTokens[oldIndex]! })
    }
    inserted.forEach(({ token, run }, index) => {
      const template = templates.get(token)
      if (run) this.diffRun(run)
      else if (template) {
        removeBefore(oldIndexes.get(template)!)
        this.steps.push({ action: 'insert', token, template, isBeside: false })
      } else if (isWhitespace(token)) {
        // The no-break space or line wrap between two replaced words remains.
        const nextTemplate = templates.get(inserted[index + 1]?.token as Token)
        const spaceIndex =
          nextTemplate && templates.has(inserted[index - 1]?.token as Token)
            ? oldIndexes.get(nextTemplate)! - 1
            : -1
        if (spaceIndex > oldIndex && oldTokens[spaceIndex]!.text === token.text) {
          removeBefore(spaceIndex)
          this.steps.push({ action: 'keep', old: oldTokens[oldIndex++]! })
        } else this.steps.push({ action: 'insert', token, template: undefined, isBeside: false })
      } else {
        const [previous, next] = neighbors.map((old) =>
          old && !isWhitespace(old) && !old.table ? old : undefined,
        )
        const isInRun =
          previous &&
          next &&
          this.runByToken.has(previous) &&
          this.runByToken.get(previous) === this.runByToken.get(next) &&
          !this.pins.has(this.runByToken.get(previous)!)
        const neighbor = previous ?? next ?? oldTokens[0]
        this.steps.push({ action: 'insert', token, template: neighbor, isBeside: !isPinned && !isInRun })
      }
    })
    removeBefore(oldTokens.length)
  }

  /** Distributes the new words evenly over the removed words that have the same marks. */
  private selectTemplates(
    removed: SourceToken[],
    inserted: Token[],
    isPinned: boolean,
  ): Map<Token, SourceToken> {
    const templates = new Map<Token, SourceToken>()
    const [oldGroups, newGroups] = [groupWords(removed), groupWords(inserted)]
    const unmatchedWords = [...oldGroups].find(([key]) => !newGroups.has(key))?.[1]
    for (const [key, newWords] of newGroups) {
      const oldWords = oldGroups.get(key) ?? unmatchedWords
      if (!oldWords) {
        if (key === '') this.replacementCount++
        continue
      }
      if (!isPinned) this.checkReplacement(oldWords, newWords, key === '')
      newWords.forEach((word, index) => {
        const oldWord = oldWords[Math.floor((index * oldWords.length) / newWords.length)]!
        word.forEach((token, position) => {
          // The parts of a word that several elements share stay in them, if it has as many.
          templates.set(
            token,
            oldWord.length === word.length
              ? oldWord[position]!
              : (oldWord.find(({ isGenerated }) => !isGenerated) ?? oldWord[0]!),
          )
        })
      })
    }
    return templates
  }

  private checkReplacement(oldWords: SourceToken[][], newWords: Token[][], isPlainText: boolean): void {
    if (isPlainText) this.replacementCount++
    if (this.runByToken.size === 0) return
    const tokens = oldWords.flat().filter(({ isGenerated }) => !isGenerated)
    // Alternative text is a word of its own, so an equal number of words locates it.
    const locatesAtoms = oldWords.length === newWords.length && tokens.some(({ atom }) => !atom)
    const runs = new Set(
      tokens.filter(({ atom }) => !(atom && locatesAtoms)).map((token) => this.runByToken.get(token)),
    )
    const run = [...runs].find((other) => other !== undefined)
    if (!run) return
    if (runs.size > 1) throw new AmbiguousRun(run)
    const isRecognizable =
      run.end - run.start > tokens.length + oldWords.length - 1 ||
      isSimilarText(getTokensText(tokens), getTokensText(newWords.flat()))
    if (isPlainText && run.wrappers.some(isLink) && !isRecognizable) this.guessedRun = run
  }
}

function isPlainWord({ run, token }: Unit<Token>): boolean {
  return !run && !token.table && token.marks.length === 0 && !isWhitespace(token)
}

function createUnits<Item extends Token>(tokens: Item[], spans: [Run, TokenSpan][] = []): Unit<Item>[] {
  const spanByStart = new Map(spans.map(([run, span]) => [span.start, { run, end: span.end }]))
  const units: Unit<Item>[] = []
  for (let index = 0; index < tokens.length;) {
    const span = spanByStart.get(index)
    const run = span?.run
    units.push({ key: run ? `\0${run.start}` : getTokenKey(tokens[index]!), token: tokens[index]!, run })
    index = span?.end ?? index + 1
  }
  return units
}

/** Spaces are too common to be anchors. If the number of lines is unchanged, each line is aligned separately. */
function alignUnits(oldUnits: Unit<Token>[], newUnits: Unit<Token>[]): IndexPair[] {
  const splitLines = (units: Unit<Token>[]): number[][] => {
    const lines: number[][] = [[]]
    units.forEach(({ key }, index) => {
      if (key !== ' ') lines.at(-1)!.push(index)
      if (key === '\n') lines.push([])
    })
    return lines
  }
  let [oldLines, newLines] = [splitLines(oldUnits), splitLines(newUnits)]
  if (oldLines.length !== newLines.length) [oldLines, newLines] = [[oldLines.flat()], [newLines.flat()]]
  return oldLines.flatMap((oldLine, lineIndex) => {
    const newLine = newLines[lineIndex]!
    return alignKeys(
      oldLine.map((index) => oldUnits[index]!.key),
      newLine.map((index) => newUnits[index]!.key),
    ).map(([oldIndex, newIndex]): IndexPair => [oldLine[oldIndex]!, newLine[newIndex]!])
  })
}

/** Splits `tokens` at whitespace and at changes of marks, and groups the words by their marks. */
function groupWords<Item extends Token>(tokens: Item[]): Map<string, Item[][]> {
  const groups = new Map<string, Item[][]>()
  let previousKey: string | undefined
  for (const token of tokens) {
    const key = isWhitespace(token) || token.table ? undefined : getMarksKey(token.marks)
    if (key !== undefined) {
      const words = groups.getOrInsertComputed(key, () => [])
      if (key === previousKey) words.at(-1)!.push(token)
      else words.push([token])
    }
    previousKey = key
  }
  return groups
}
