// Converts the steps of a word diff to fragments of HTML. Kept tokens keep their source, and the leaves that are not
// text outlive a removed token.

import { escapeText } from 'entities/escape'
import type { Mark, MarkKind } from '../../../model/value'
import { sanitizeHref } from '../link'
import type { SourceElement } from '../reader/source-tree'
import { isSameMark } from '../reader/value-builder'
import type { CellSource, OwnedLeaf, SourceToken } from './cell-source'
import { type Fragment, getBlockPath, getCommonPath, isSamePath, type Path, type Wrapper } from './leaves'
import { isLink, type Run } from './runs'
import { setAttribute } from './tags'
import { getMarksKey, isLineBreak, isWhitespace, type Token } from './tokens'
import type { Step } from './word-diff'

export interface WriterOptions {
  markup: string
  cell: SourceElement
  source: CellSource
  runs: Run[]
  /** The kinds of mark that the new text shows. An element that adds another kind stays. */
  notatedKinds: ReadonlySet<MarkKind>
  /** The path of text that has no neighbour. */
  emptyPath: Path
  /** The targets of the links in the new text. */
  hrefs: ReadonlySet<string | undefined>
  /** The new markup of each nested table, in order. */
  tables: string[]
}

/** A step with the elements of its token resolved. */
interface Item {
  step: Step
  token: Token
  path: Path
  atom?: SourceElement
}

export class CellWriter {
  readonly fragments: Fragment[] = []
  /** The new text of each image or control. */
  readonly atomTexts = new Map<SourceElement, string>()
  /** The elements that enclose text of the new value. */
  readonly usedWrappers = new Set<Wrapper>()
  /** The fragment of each element that is copied from the source as a whole. */
  readonly fragmentByNode = new Map<SourceElement, Fragment>()
  private readonly runWrappers: Set<Wrapper>
  private readonly markWrappers = new Map<string, Wrapper>()
  private tableIndex = 0

  constructor(private readonly options: WriterOptions) {
    this.runWrappers = new Set(options.runs.flatMap(({ wrappers }) => wrappers))
    for (const { path } of options.source.tokens)
      for (const wrapper of path)
        for (const mark of wrapper.marks)
          if (mark.kind === 'a' && isLink(wrapper))
            this.markWrappers.getOrInsert(getMarksKey([mark]), wrapper)
  }

  writeSteps(steps: Step[]): void {
    const { source } = this.options
    const items = steps.map((step) => this.resolveStep(step))
    const words = items.filter(({ step, token }) => step.action !== 'remove' && !isWhitespace(token))
    // Each old token has one step, so the steps are in source order unless a run moved.
    let oldIndex = 0
    const isReordered = steps.some(
      (step) => step.action !== 'insert' && step.old !== source.tokens[oldIndex++],
    )
    if (isReordered || items.some(({ step, token }) => step.action === 'remove' && isLineBreak(token)))
      joinLines(items)
    for (const { path } of words) for (const wrapper of path) this.usedWrappers.add(wrapper)

    this.writeLeaves(source.leading)
    let wordIndex = 0
    for (const item of items) {
      const { step, token } = item
      if (step.action === 'remove') this.writeRemoved(step.old, words.length === 0)
      else if (isWhitespace(token))
        this.writeWhitespace(item, words[wordIndex - 1], words[wordIndex], isReordered)
      else this.writeWord(words[wordIndex++]!)
    }
    this.writeLeaves(source.trailing)
  }

  private resolveStep(step: Step): Item {
    if (step.action !== 'insert') return { step, token: step.old, path: step.old.path, atom: step.old.atom }
    const { token, template, isBeside } = step
    if (isWhitespace(token)) return { step, token, path: [] }
    let path = template?.path ?? this.options.emptyPath
    // Text in a symbol font, or inside an icon, would not be displayed as written.
    if (template?.isDecoded || token.table || (isBeside && template?.atom))
      path = path.filter((wrapper) => wrapper.isBlock || (isLink(wrapper) && !token.table))
    if (isBeside) path = path.filter((wrapper) => !this.runWrappers.has(wrapper))
    const atom = isBeside ? undefined : template?.atom
    const hasSameMarks = template && !isBeside && getMarksKey(template.marks) === getMarksKey(token.marks)
    return { step, token, atom, path: hasSameMarks || atom ? path : this.applyMarks(path, token.marks) }
  }

  /** Returns `path` without the elements that add an unwanted mark, and with an element for each missing mark. */
  private applyMarks(path: Path, marks: readonly Mark[]): Path {
    const { notatedKinds, cell, hrefs } = this.options
    const missingMarks = [...marks]
    const takeMark = (mark: Mark): boolean => {
      const index = missingMarks.findIndex((other) => isSameMark(mark, other))
      if (index >= 0) missingMarks.splice(index, 1)
      return index >= 0 || !notatedKinds.has(mark.kind)
    }
    cell.marks.forEach(takeMark)
    const link = marks.find(({ kind }) => kind === 'a')
    const result = path.filter((wrapper) => {
      // A link whose old target is gone takes the new one.
      const target =
        link && isLink(wrapper) && !this.markWrappers.has(getMarksKey([link]))
          ? sanitizeHref(link.href!)
          : undefined
      if (target !== undefined && !wrapper.marks.some(({ kind, href }) => kind === 'a' && hrefs.has(href))) {
        wrapper.startTag = setAttribute(wrapper.startTag, 'href', target)
        wrapper.marks = [link!]
        this.markWrappers.set(getMarksKey([link!]), wrapper)
      }
      return wrapper.marks.every(takeMark) || wrapper.isBlock
    })
    for (const mark of missingMarks) {
      const target = mark.href === undefined ? '' : sanitizeHref(mark.href)
      if (target === undefined) continue
      const { kind } = mark
      const startTag = kind === 'a' ? setAttribute('<a>', 'href', target) : `<${kind}>`
      const isPreformatted = path.at(-1)?.isPreformatted ?? cell.isPreformatted
      const wrapper = {
        name: kind,
        startTag,
        endTag: `</${kind}>`,
        isBlock: false,
        isPreformatted,
        marks: [mark],
      }
      result.push(this.markWrappers.getOrInsert(getMarksKey([mark]), wrapper))
    }
    return result
  }

  private writeWord({ step, token, path, atom }: Item): void {
    if (atom) this.atomTexts.set(atom, (this.atomTexts.get(atom) ?? '') + token.text)
    const old = step.action === 'insert' ? step.template : step.old
    if (step.action === 'insert') {
      // What precedes the replaced text, such as an icon inside its link, also precedes the new text.
      const textIndex = old?.leaves.findIndex(({ isText }) => isText) ?? -1
      if (old && !step.isBeside && textIndex > 0) this.writeLeaves(old.leaves.slice(0, textIndex))
      if (token.table) this.fragments.push({ html: this.options.tables[this.tableIndex++]!, path })
      else if (!atom) this.fragments.push({ html: escapeText(token.text), path })
      return
    }
    for (const leaf of old!.leaves) {
      const leafPath =
        path === old!.path
          ? leaf.path
          : [...getBlockPath(path), ...leaf.path.slice(getBlockPath(leaf.path).length)]
      if (token.table && leaf.isText)
        this.fragments.push({ html: this.options.tables[this.tableIndex++]!, path: leafPath })
      else this.writeLeaves([leaf], () => leafPath)
    }
  }

  private writeWhitespace(
    { step, token }: Item,
    previous: Item | undefined,
    next: Item | undefined,
    isReordered: boolean,
  ): void {
    const before = previous?.path ?? next?.path ?? this.options.emptyPath
    const after = next?.path ?? previous?.path ?? []
    const path = getCommonPath(before, after)
    const leaves = step.action === 'keep' ? step.old.leaves : []
    if (previous?.atom && previous.atom === next?.atom) {
      this.atomTexts.set(previous.atom, `${this.atomTexts.get(previous.atom)} `)
      this.writeLeaves(leaves.filter(({ isText }) => !isText))
      return
    }
    // Whitespace leaves a link or a style that is no longer next to it.
    const isAdjacent = (wrapper: Wrapper): boolean => before.includes(wrapper) || after.includes(wrapper)
    const separators = leaves.filter(({ isText }) => isText)
    this.writeLeaves(leaves, ({ isText, path: leafPath }) =>
      isText && (isReordered || leafPath.some((wrapper) => this.runWrappers.has(wrapper)))
        ? leafPath.filter(isAdjacent)
        : leafPath,
    )

    const isPreformatted = path.at(-1)?.isPreformatted ?? this.options.cell.isPreformatted
    const wasBlockBoundary =
      step.action === 'keep' && isLineBreak(token) && !separators.some(({ node }) => node) && !isPreformatted
    const isUnchanged = (item: Item | undefined): boolean =>
      item?.step.action === 'keep' || (item?.step.action === 'insert' && !item.step.isBeside)
    // A space can be generated, by a margin or beside an image, and is then absent from the source.
    const lacksSource =
      step.action === 'insert' ||
      ((wasBlockBoundary || separators.length === 0) &&
        (isReordered || !isUnchanged(previous) || !isUnchanged(next)))
    if (!lacksSource || (!(previous && next) && !isPreformatted)) return
    const isBlockBoundary =
      !isSamePath(getBlockPath(before), getBlockPath(after)) ||
      Boolean(previous?.token.table ?? next?.token.table)
    const breakCount = token.text.split('\n').length - 1
    const html =
      isPreformatted && !isBlockBoundary
        ? token.text.replaceAll('\n', '<br>')
        : breakCount === 0
          ? ' '
          : '<br>'.repeat(breakCount - Number(isBlockBoundary))
    if (html !== '') this.fragments.push({ html, path })
  }

  /** An element that loses all its text remains, empty, unless it only marked that text or made it a line. */
  private writeRemoved(old: SourceToken, isCleared: boolean): void {
    const remains = (wrapper: Wrapper): boolean =>
      this.usedWrappers.has(wrapper) ||
      isLink(wrapper) ||
      /\sid\s*=/i.test(wrapper.startTag) ||
      (wrapper.isBlock
        ? isCleared && wrapper.name !== 'li'
        : !wrapper.marks.some(({ kind }) => this.options.notatedKinds.has(kind)) &&
          (isCleared || wrapper.startTag.includes('=')))
    for (const leaf of old.leaves) {
      const path = leaf.isText ? leaf.path.filter(remains) : leaf.path
      if (!leaf.isText) this.writeLeaves([leaf])
      else if (path.some((wrapper) => !this.usedWrappers.has(wrapper)) && !isWhitespace(old))
        this.fragments.push({ html: '', path })
    }
  }

  private writeLeaves(leaves: OwnedLeaf[], getPath = (leaf: OwnedLeaf): Path => leaf.path): void {
    for (const leaf of leaves) {
      if (leaf.isWritten) continue
      const fragment = { html: this.options.markup.slice(leaf.from, leaf.to), path: getPath(leaf) }
      leaf.isWritten = true
      if (leaf.node) this.fragmentByNode.set(leaf.node, fragment)
      this.fragments.push(fragment)
    }
  }
}

/** Moves the words of each line into the block of its first word. */
function joinLines(items: Item[]): void {
  let lineBlock: Path | undefined
  for (const item of items) {
    if (item.step.action === 'remove') continue
    if (isLineBreak(item.token) || item.token.table) lineBlock = undefined
    else if (!isWhitespace(item.token)) {
      const block = getBlockPath(item.path)
      lineBlock ??= block
      if (!isSamePath(block, lineBlock)) item.path = [...lineBlock, ...item.path.slice(block.length)]
    }
  }
}
