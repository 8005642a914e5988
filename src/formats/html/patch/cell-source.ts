// Joins the tokens of a cell's value with the leaves of its markup. Every leaf belongs to exactly one token, or to the
// start or end of the cell.

import type { Value } from '../../../model/value'
import { Role } from '../parser/elements'
import type { SourceElement } from '../reader/source-tree'
import { locateCharacters, type SourceCharacter, splitVisible } from './characters'
import { type Leaf, listLeaves, type Path } from './leaves'
import { getTokensText, isWhitespace, type Token, tokenizeValue } from './tokens'

export interface OwnedLeaf extends Leaf {
  /** True for the token's own text. Any other leaf, such as a hidden element, outlives the token. */
  isText: boolean
  /** Set by the writer, which reaches the leaves of a replaced word more than once. */
  isWritten: boolean
}

export interface SourceToken extends Token {
  path: Path
  leaves: OwnedLeaf[]
  /** The element whose attribute holds the text. */
  atom?: SourceElement
  /** Whether the reader generates the text, as it does a list marker. */
  isGenerated?: boolean
  isDecoded?: boolean
  /** Whether the token stands for an image that has no text. */
  isImage?: boolean
}

export interface CellSource {
  tokens: SourceToken[]
  leading: OwnedLeaf[]
  trailing: OwnedLeaf[]
}

/** The text of the placeholder of an image that has none. */
const IMAGE_TEXT = '*'
const NO_PATH: Path = []
const BLANK_SOURCE =
  /^(?:[\s\u200b]|&(?:nbsp|e[mn]sp|thinsp|#0*(?:10|32|160|819[45]|820[13]|12288)|#x0*(?:a0?|20|200[239b]|3000));?)*$/i

export function isBlankLeaf(markup: string, { from, to, node }: Leaf): boolean {
  return node ? node.role === Role.LineBreak : BLANK_SOURCE.test(markup.slice(from, to))
}

/** With `includesImages`, each image without text gets a token, unless the cell has no other source. */
export function readCellSource(
  markup: string,
  cell: SourceElement,
  value: Value,
  includesImages: boolean,
): CellSource {
  const leaves = listLeaves(markup, cell)
  const valueTokens = tokenizeValue(value)
  const visibleText = splitVisible(getTokensText(valueTokens.filter(({ table }) => !table)))
  const ranges = splitTokens(valueTokens, locateCharacters(markup, cell, leaves, visibleText), markup, leaves)
  const hasSourceText = ranges.some(({ from }) => from !== undefined)
  return new LeafDistributor(markup, leaves, includesImages && hasSourceText).distributeLeaves(
    ranges,
    cell.contentEnd,
  )
}

interface TokenRange {
  token: SourceToken
  from?: number
  to?: number
}

/** Sets every property, so that all tokens of a long cell have one hidden class. */
function createSourceToken(text: string, { marks, table }: Token): SourceToken {
  return {
    text,
    marks,
    table,
    path: NO_PATH,
    leaves: [],
    atom: undefined,
    isGenerated: false,
    isDecoded: false,
  }
}

function createOwnedLeaf({ path, node }: Leaf, from: number, to: number): OwnedLeaf {
  return { from, to, path, node, isText: false, isWritten: false }
}

/** Splits each token where its source is interrupted by markup. */
function splitTokens(
  tokens: Token[],
  characters: SourceCharacter[],
  markup: string,
  leaves: Leaf[],
): TokenRange[] {
  const tableLeaves = new Map(leaves.map((leaf) => [leaf.node?.grid, leaf]))
  const ranges: TokenRange[] = []
  let characterIndex = 0
  for (const token of tokens) {
    if (token.table || isWhitespace(token)) {
      const leaf = token.table && tableLeaves.get(token.table)
      ranges.push({ token: createSourceToken(token.text, token), from: leaf?.from, to: leaf?.to })
      continue
    }
    let range: TokenRange | undefined
    const end = Math.min(characterIndex + token.text.length, characters.length)
    for (; characterIndex < end; characterIndex++) {
      const character = characters[characterIndex]!
      const { text, element } = character
      const atom = element && isAtom(element) ? element : undefined
      const from = atom ? atom.start : character.from
      const to = atom ? atom.start : character.to
      const isContinuous =
        from === undefined
          ? range?.from === undefined
          : range?.to !== undefined && (range.to === from || !markup.slice(range.to, from).includes('<'))
      if (range && range.token.atom === atom && isContinuous) {
        range.token.text += text
        range.to = to
      } else {
        range = { token: createSourceToken(text, token), from, to }
        range.token.atom = atom
        range.token.isGenerated = from === undefined
        range.token.isDecoded = character.isDecoded
        ranges.push(range)
      }
    }
  }
  return ranges
}

/** Whether an element that writes text takes it from an attribute, as opposed to generating it around its content. */
function isAtom({ role, start, children }: SourceElement): boolean {
  const generatesText =
    role === Role.Cell ||
    role === Role.Quote ||
    role === Role.Math ||
    role === Role.ListItem ||
    role === Role.List
  return start >= 0 && !generatesText && (role !== Role.Block || children.length === 0)
}

class LeafDistributor {
  private leafIndex = 0
  private offset = 0
  private readonly tokens: SourceToken[] = []
  private leading: OwnedLeaf[] = []
  private previous: SourceToken | undefined = undefined

  constructor(
    private readonly markup: string,
    private readonly leaves: Leaf[],
    private readonly includesImages: boolean,
  ) {}

  distributeLeaves(ranges: TokenRange[], end: number): CellSource {
    const atoms = new Set(this.includesImages ? ranges.map(({ token }) => token.atom) : [])
    const images = this.leaves
      .filter(({ node }) => this.includesImages && node?.role === Role.Image && !atoms.has(node))
      .reverse()
    // The whitespace and generated tokens since the last token with a source.
    let pending: SourceToken[] = []
    const addImages = (before: number): void => {
      while (images.length > 0 && images.at(-1)!.from < before) {
        const { from, node } = images.pop()!
        // Whitespace that the source has after the image stays there.
        const hasSpaceBefore =
          this.previous === undefined ||
          this.takeLeaves(from, false).some((leaf) => leaf.to > leaf.from) ||
          this.leaves[this.leafIndex]?.path.some(({ isBlock }) => isBlock)
        this.addToken(
          { text: IMAGE_TEXT, marks: [], path: [], leaves: [], atom: node, isImage: true },
          from,
          from,
          hasSpaceBefore ? pending.splice(0) : [],
        )
      }
    }
    for (const { token, from, to } of ranges) {
      const continuesAtom = token.atom !== undefined && token.atom === this.previous?.atom
      if (continuesAtom) {
        for (const other of [...pending, token])
          this.tokens.push(Object.assign(other, { path: this.previous!.path, atom: token.atom }))
        this.previous = token
      } else if (from === undefined || from < this.offset) {
        token.isGenerated = !isWhitespace(token)
        pending.push(token)
        continue
      } else {
        addImages(from)
        this.addToken(token, from, to!, pending)
      }
      pending = []
    }
    addImages(end)
    const trailing = this.assignGap(this.takeLeaves(end + 1), pending, undefined)
    return { tokens: this.tokens, leading: this.leading, trailing }
  }

  private addToken(token: SourceToken, from: number, to: number, pending: SourceToken[]): void {
    const gap = this.takeLeaves(from)
    // The value has no space between an image without text and the edge of a line, but the source may have one.
    const isBesideImage = this.previous && (this.previous.isImage || token.isImage) && pending.length === 0
    if (
      isBesideImage &&
      gap.some((leaf) => !leaf.node && leaf.to > leaf.from && isBlankLeaf(this.markup, leaf))
    )
      pending.push({ text: ' ', marks: [], path: [], leaves: [] })
    const firstLeaf = this.leaves[this.leafIndex]
    const ownLeaves = token.atom
      ? this.takeLeaves(Math.max(firstLeaf?.to ?? 0, from + 1))
      : this.takeLeaves(to)
    token.path = (ownLeaves[0] ?? firstLeaf)?.path ?? []
    const rest = this.assignGap(gap, pending, token)
    if (this.previous === undefined && pending.length === 0)
      this.leading = rest.splice(0, countOutside(rest, token.path))
    for (const leaf of ownLeaves) leaf.isText = !token.atom
    token.leaves = rest.length === 0 ? ownLeaves : rest.concat(ownLeaves)
    this.tokens.push(token)
    this.previous = token
  }

  /** Gives the leaves between two tokens to the first and to the whitespace between them. Returns the rest. */
  private assignGap(gap: OwnedLeaf[], pending: SourceToken[], next: SourceToken | undefined): OwnedLeaf[] {
    const { previous, markup } = this
    const whitespace = pending.find(isWhitespace)
    const isInside = (leaf: Leaf, token: SourceToken | undefined, other: SourceToken | undefined): boolean =>
      token !== undefined &&
      leaf.path.some(
        (wrapper) => !wrapper.isBlock && token.path.includes(wrapper) && !other?.path.includes(wrapper),
      )
    const isSeparator = (leaf: Leaf): boolean =>
      whitespace !== undefined && leaf.to > leaf.from && isBlankLeaf(markup, leaf)
    while (gap[0] && isInside(gap[0], previous, next) && !isSeparator(gap[0]))
      previous!.leaves.push(gap.shift()!)
    for (const token of pending) {
      token.path = (next ?? previous)?.path ?? []
      this.tokens.push(token)
    }
    if (!whitespace || (!previous && !isWhitespace(pending[0]!))) {
      if (!previous && pending.length > 0 && next) this.leading = gap.splice(0, countOutside(gap, next.path))
      return gap
    }
    let end = gap.length
    while (end > 0 && isInside(gap[end - 1]!, next, previous) && !isSeparator(gap[end - 1]!)) end--
    whitespace.leaves = gap.splice(0, end)
    for (const leaf of whitespace.leaves) leaf.isText = isSeparator(leaf)
    return gap
  }

  /** Returns the leaves before offset `end`, and cuts a leaf that contains it. */
  private takeLeaves(end: number, advances = true): OwnedLeaf[] {
    const taken: OwnedLeaf[] = []
    let index = this.leafIndex
    for (let leaf = this.leaves[index]; leaf && leaf.from < end; leaf = this.leaves[++index]) {
      const from = Math.max(leaf.from, this.offset)
      const to = Math.min(leaf.to, end)
      if (to > from || leaf.from === leaf.to) taken.push(createOwnedLeaf(leaf, from, to))
      if (leaf.to > end) break
    }
    if (advances) {
      this.leafIndex = index
      this.offset = end
    }
    return taken
  }
}

/** Counts the leading leaves outside the link of `path`. Those inside it move with that link. */
function countOutside(leaves: Leaf[], path: Path): number {
  const index = leaves.findIndex((leaf) =>
    leaf.path.some((wrapper) => wrapper.name === 'a' && path.includes(wrapper)),
  )
  return index < 0 ? leaves.length : index
}
