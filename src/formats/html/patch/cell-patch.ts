// Rewrites the content of one cell or caption. Only the words that changed are replaced, and an edit that would leave
// a link or an emphasis without its text is refused.

import type { MarkKind, Value } from '../../../model/value'
import { describeValue } from '../../../util/validation'
import { Role } from '../parser/elements'
import type { SourceElement } from '../reader/source-tree'
import { setAtomText } from './atoms'
import { type CellSource, isBlankLeaf, readCellSource, type SourceToken } from './cell-source'
import { CellWriter } from './cell-writer'
import { type Path, serializeFragments } from './leaves'
import { pinPlaceholders, pinUnchangedRuns } from './pins'
import type { EditableContent } from './placeholders'
import { findRuns, isLink, isProtected, type Run } from './runs'
import { setAttribute } from './tags'
import {
  DEFAULT_KINDS,
  getMarksKey,
  getSignature,
  getTokensText,
  isWhitespace,
  keepMarks,
  type Token,
} from './tokens'
import { AmbiguousRun, WordDiff } from './word-diff'

export interface CellEdit {
  markup: string
  cell: SourceElement
  oldValue: Value
  /** The new value. Its placeholder marks are removed. */
  tokens: Token[]
  /** The kinds of mark that `tokens` shows. */
  notatedKinds: ReadonlySet<MarkKind>
  /** Defined if `tokens` must have the cell's placeholders. */
  placeholders: Pick<EditableContent, 'firstNumber' | 'isKey'> | undefined
  /** The new markup of each nested table, in order. */
  tables: string[]
}

/** Thrown with the reason that an edit cannot be written. The caller adds the position. */
export class CellFault {
  constructor(
    readonly kind: 'ambiguous' | 'placeholder' | 'control',
    readonly description: string,
  ) {}
}

/** Returns the new content of the cell. Removes from `edit.tokens` what a reader of that content will not see. */
export function patchCell(edit: CellEdit): string {
  const { markup, cell, tokens, placeholders, notatedKinds } = edit
  const source = readCellSource(markup, cell, edit.oldValue, placeholders !== undefined)
  source.tokens = source.tokens.map((token) => keepMarks(token, notatedKinds))
  const oldTokens = source.tokens
  const runs = findRuns(
    oldTokens,
    placeholders ? DEFAULT_KINDS : notatedKinds,
    placeholders !== undefined,
    placeholders?.isKey,
  )
  splitLikeSource(tokens, oldTokens)
  const pins = placeholders
    ? pinPlaceholders(runs, placeholders.firstNumber, tokens)
    : pinUnchangedRuns(runs, oldTokens, tokens)
  if (typeof pins === 'string') throw new CellFault('placeholder', pins)
  const describeRun = ({ start, end, wrappers }: Run): string =>
    `${wrappers.some(isLink) ? 'the link' : oldTokens[start]!.atom ? `the <${oldTokens[start]!.atom.element.name}>` : `the <${wrappers[0]!.name}> around`} ${describeValue(getTokensText(oldTokens.slice(start, end)))}`
  const createAmbiguity = (subject: string): CellFault =>
    new CellFault('ambiguous', `the new text does not show where ${subject} belongs`)

  const isUnchanged =
    getSignature(tokens) === getSignature(oldTokens) &&
    [...pins].every(([run, { start, end }]) => run.start === start && run.end === end)
  if (
    !isUnchanged &&
    oldTokens.length > 0 &&
    oldTokens.every((token) => token.isGenerated || isWhitespace(token))
  ) {
    // A name that the reader assigns to an image or a color disappears once the cell has text.
    const image = source.trailing.find(({ node }) => node?.role === Role.Image)
    const text = getTokensText(tokens)
    if (image && /^\[[^\]]*\]$/.test(text))
      return (
        markup.slice(cell.contentStart, image.from) +
        setAttribute(markup.slice(image.from, image.to), 'alt', text) +
        markup.slice(image.to, cell.contentEnd)
      )
    source.trailing = [...oldTokens.splice(0).flatMap(({ leaves }) => leaves), ...source.trailing]
  }

  let diff: WordDiff
  try {
    diff = new WordDiff(oldTokens, tokens, runs, pins)
  } catch (error) {
    throw error instanceof AmbiguousRun ? createAmbiguity(describeRun(error.run)) : error
  }
  const emptyPath = oldTokens.length === 0 && tokens.length > 0 ? takeBlankLeaf(markup, source) : []
  const hrefs = new Set<string | undefined>()
  for (const { marks } of tokens) for (const { href } of marks) hrefs.add(href)
  const writer = new CellWriter({ ...edit, source, runs, emptyPath, hrefs })
  writer.writeSteps(diff.steps)

  // If the edit only deletes, the text of an element has not moved elsewhere.
  if (diff.steps.some((step) => step.action === 'insert' && !isWhitespace(step.token))) {
    for (const token of oldTokens) {
      const lost = isWhitespace(token)
        ? undefined
        : token.path.find(
            (wrapper) =>
              !writer.usedWrappers.has(wrapper) &&
              isProtected(wrapper) &&
              (isLink(wrapper) || !wrapper.marks.some(({ kind }) => notatedKinds.has(kind))),
          )
      if (!lost || (!isLink(lost) && !runs.some(({ wrappers }) => wrappers.includes(lost)))) continue
      const text = describeValue(getTokensText(oldTokens.filter(({ path }) => path.includes(lost))).trim())
      throw createAmbiguity(`${isLink(lost) ? 'the link' : `the <${lost.name}> around`} ${text}`)
    }
  }
  writeAtoms(writer, oldTokens)
  const imageIndexes = new Set(
    [...pins]
      .filter(
        ([run, { start, end }]) =>
          oldTokens[run.start]!.isImage &&
          getTokensText(tokens.slice(start, end)).trim() === oldTokens[run.start]!.text,
      )
      .map(([, { start }]) => start),
  )
  edit.tokens = tokens.filter((_, index) => !imageIndexes.has(index))
  return serializeFragments(writer.fragments)
}

/** Splits each new word that the source spreads over several elements in the same way, so that it is recognized. */
function splitLikeSource(tokens: Token[], oldTokens: SourceToken[]): void {
  const splitWords = new Map<string, string[]>()
  const isWord = (token: Token | undefined): boolean =>
    token !== undefined && !isWhitespace(token) && /^[\p{L}\p{N}]/u.test(token.text)
  for (let start = 0, end = 1; start < oldTokens.length; start = end++) {
    const marksKey = getMarksKey(oldTokens[start]!.marks)
    while (
      isWord(oldTokens[end]) &&
      isWord(oldTokens[start]) &&
      getMarksKey(oldTokens[end]!.marks) === marksKey
    )
      end++
    if (end === start + 1) continue
    const parts = oldTokens.slice(start, end).map(({ text }) => text)
    splitWords.set(parts.join(''), parts)
  }
  if (splitWords.size === 0) return
  for (const token of tokens.splice(0))
    for (const text of splitWords.get(token.text) ?? [token.text]) tokens.push({ ...token, text })
}

/** Removes the filler of an empty cell, such as `&nbsp;`, and returns its path, which has the cell's font. */
function takeBlankLeaf(markup: string, source: CellSource): Path {
  const leaves = source.trailing
  const isFiller = (leaf: (typeof leaves)[number]): boolean =>
    isBlankLeaf(markup, leaf) &&
    leaf.path.every(
      (wrapper) => !isLink(wrapper) && wrapper.marks.every(({ kind }) => !DEFAULT_KINDS.has(kind)),
    ) &&
    (leaf.to > leaf.from || leaf.path.every(({ name }) => name === 'p' || name === 'div'))
  const maxDepth = leaves.reduce(
    (depth, leaf) => (isFiller(leaf) ? Math.max(depth, leaf.path.length) : depth),
    -1,
  )
  const index = leaves.findLastIndex((leaf) => leaf.path.length === maxDepth && isFiller(leaf))
  source.leading = leaves.splice(0, index < 0 ? leaves.length : index)
  return index < 0 ? [] : leaves.shift()!.path
}

function writeAtoms(writer: CellWriter, oldTokens: SourceToken[]): void {
  for (const [atom, tokens] of Map.groupBy(
    oldTokens.filter(({ atom }) => atom),
    (token) => token.atom!,
  )) {
    const [oldText, text] = [getTokensText(tokens), writer.atomTexts.get(atom) ?? '']
    if (text === oldText) continue
    const fragment = writer.fragmentByNode.get(atom)
    const tagLength = atom.contentStart - atom.start
    const wrapper = tokens[0]!.path.findLast(({ name }) => name === atom.element.name)
    const tag = setAtomText(
      atom,
      fragment?.html.slice(0, tagLength) ?? wrapper?.startTag ?? '',
      oldText,
      text,
    )
    if (tag === undefined)
      throw new CellFault(
        'control',
        `${describeValue(oldText)} is the state of <${atom.element.name}>, which cannot show ${describeValue(text)}`,
      )
    if (fragment) fragment.html = tag + fragment.html.slice(tagLength)
    else if (wrapper) wrapper.startTag = tag
  }
}
