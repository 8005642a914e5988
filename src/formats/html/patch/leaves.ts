// Represents the markup of a cell as a flat list of leaves, each with the path of the elements around it. Serializing
// the list reproduces the source, so a patch can add, remove and move leaves and leave all other bytes alone.

import type { Mark } from '../../../model/value'
import { Parsing, Role } from '../parser/elements'
import { getChildElements, type SourceElement } from '../reader/source-tree'
import { copyStartTag } from './tags'

/** An element whose content can be edited. */
export interface Wrapper {
  name: string
  startTag: string
  endTag: string
  isBlock: boolean
  isPreformatted: boolean
  /** The marks that the element adds to those of its parent. */
  marks: readonly Mark[]
}

export type Path = readonly Wrapper[]

/** A range of the source with no start or end tag of a wrapper. */
export interface Leaf {
  from: number
  to: number
  path: Path
  /** The element that is the whole leaf: a void or hidden element, a control or a nested table. */
  node?: SourceElement
}

export interface Fragment {
  html: string
  path: Path
}

const OPAQUE_ROLES = new Set([Role.Hidden, Role.Table, Role.Select, Role.Meter])

/** Returns the leaves of the content of `cell` in source order. Misnested elements are cut off at their parent's end. */
export function listLeaves(markup: string, cell: SourceElement): Leaf[] {
  const nodes: SourceElement[] = []
  const isOpaque = (node: SourceElement): boolean =>
    OPAQUE_ROLES.has(node.role) || node.element.parsing === Parsing.Void
  const collectNodes = (parent: SourceElement): void => {
    for (const node of getChildElements(parent)) {
      if (node.start >= cell.contentStart && node.contentStart > node.start) nodes.push(node)
      if (!isOpaque(node)) collectNodes(node)
    }
  }
  collectNodes(cell)

  const leaves: Leaf[] = []
  const stack = [{ path: [] as Path, contentEnd: cell.contentEnd, end: cell.contentEnd, leafCount: -1 }]
  let offset = cell.contentStart
  const advanceTo = (target: number): void => {
    for (;;) {
      const { path, contentEnd, end, leafCount } = stack.at(-1)!
      const to = Math.min(target, contentEnd)
      const closesWrapper = stack.length > 1 && target >= contentEnd
      if (to > offset || (closesWrapper && leafCount === leaves.length))
        leaves.push({ from: offset, to, path })
      offset = closesWrapper ? end : Math.max(offset, to)
      if (!closesWrapper) return
      stack.pop()
    }
  }
  for (const node of nodes.sort((a, b) => a.start - b.start)) {
    advanceTo(node.start)
    const parent = stack.at(-1)!
    if (node.start < offset || node.contentStart > parent.contentEnd) continue
    const isVoid = node.element.parsing === Parsing.Void
    const end = isVoid
      ? node.contentStart
      : Math.min(Math.max(node.end, node.contentStart), parent.contentEnd)
    if (isOpaque(node)) {
      leaves.push({ from: node.start, to: end, path: parent.path, node })
      offset = end
      continue
    }
    const contentEnd = node.end > end ? end : Math.max(node.contentEnd, node.contentStart)
    const wrapper: Wrapper = {
      name: node.element.name,
      startTag: markup.slice(node.start, node.contentStart),
      endTag: markup.slice(contentEnd, end),
      isBlock: node.role === Role.Block || node.role === Role.List || node.role === Role.ListItem,
      isPreformatted: node.isPreformatted,
      marks: node.marks.filter((mark) => !node.parent!.marks.includes(mark)),
    }
    stack.push({ path: [...parent.path, wrapper], contentEnd, end, leafCount: leaves.length })
    offset = node.contentStart
  }
  advanceTo(cell.contentEnd)
  return leaves
}

export function getCommonPath(first: Path, second: Path): Path {
  let depth = 0
  while (depth < first.length && first[depth] === second[depth]) depth++
  return depth === first.length ? first : first.slice(0, depth)
}

/** Returns `path` up to its innermost block. */
export function getBlockPath(path: Path): Path {
  return path.slice(0, path.findLastIndex(({ isBlock }) => isBlock) + 1)
}

export function isSamePath(first: Path, second: Path): boolean {
  return first.length === second.length && getCommonPath(first, second).length === first.length
}

/** An element whose fragments are no longer adjacent is repeated, without its id. */
export function serializeFragments(fragments: readonly Fragment[]): string {
  const openedWrappers = new Set<Wrapper>()
  let html = ''
  let openPath: Path = []
  for (const fragment of [...fragments, { html: '', path: [] }]) {
    const depth = getCommonPath(openPath, fragment.path).length
    for (let index = openPath.length - 1; index >= depth; index--) html += openPath[index]!.endTag
    for (let index = depth; index < fragment.path.length; index++) {
      const wrapper = fragment.path[index]!
      html += openedWrappers.has(wrapper) ? copyStartTag(wrapper.startTag) : wrapper.startTag
      openedWrappers.add(wrapper)
    }
    html += fragment.html
    openPath = fragment.path
  }
  return html
}
