// The parse5 fallback: builds the tree of one table with a browser's error recovery, and emits its nodes as
// events.

import {
  type DefaultTreeAdapterMap,
  defaultTreeAdapter,
  html,
  InsertionMode,
  Parser,
  serializeOuter,
  type Token,
  type DefaultTreeAdapterTypes as Tree,
} from 'parse5'
import { createLimitError, type Limits } from '../../../util/limits'
import { type Attributes, createAttributes } from './attributes'
import { createUnknownElement, ELEMENTS, type Element, isContentRole, Role } from './elements'
import type { ParserListener } from './events'

export interface FallbackResult {
  end: number
  /** Content inside the table but outside every cell, which a browser moves in front of the table. */
  fosterParentedHtml: string
}

/** Elements dominate time and memory, so each counts as this many characters toward `limits.repairLength`. */
const ELEMENT_COST = 20
/** A few characters can make the parser reopen hundreds of formatting elements. */
const REOPENED_ELEMENT_COST = 100
const MARKDOWN_SYNTAX =
  /`|~(?=~~)|\n(?=[ \t]*\n)|\\$|-(?=tablefold)|(?<=^|^ {0,3}\n)(?:\t| (?= {3}| {0,2}\t))/gi
/** Removed from foster-parented markup, as from the rest of a table: character references are not decoded in them. */
const UNRENDERED_NODES = new Set(['#comment', 'script', 'style'])
const TABLE_ENDED = Symbol('table ended')
/** The `title` of an SVG is its alternative text. */
const SVG_TITLE: Element = { ...createUnknownElement('title'), role: Role.InlineSeparated }

/** parse5 closes the current row on the end tag of a row group that is not open. Browsers ignore that tag. */
class BrowserCompatibleParser extends Parser<DefaultTreeAdapterMap> {
  override onEndTag(token: Token.TagToken): void {
    const endsRowGroup =
      this.insertionMode === InsertionMode.IN_ROW && ELEMENTS.get(token.tagName)?.role === Role.RowGroup
    if (!endsRowGroup || this.openElements.hasInTableScope(token.tagID)) super.onEndTag(token)
  }
}

/** Emits the table whose start tag is at `start`. */
export function parseWithParse5(
  source: string,
  start: number,
  listener: ParserListener,
  limits: Limits,
): FallbackResult {
  const { table, isComplete } = buildTree(source.slice(start, start + limits.repairLength), start, limits)
  if (!isComplete && source.length - start > limits.repairLength) {
    throw createLimitError('repairLength', limits, { offset: start })
  }
  const end = isComplete ? start + table.sourceCodeLocation!.endOffset : source.length
  emitElement(table, listener, start, end)
  const fosterParentedNodes = table.parentNode!.childNodes.filter((node) => node !== table)
  return {
    end,
    fosterParentedHtml: fosterParentedNodes.some(hasRenderedContent)
      ? serializeFosterParented(fosterParentedNodes)
      : '',
  }
}

/**
 * Serializes `nodes` for output before a table block, possibly in Markdown. Escapes the characters that could open
 * a code span or block, end an HTML block, escape a `<`, or match a block marker.
 */
function serializeFosterParented(nodes: Tree.ChildNode[]): string {
  const filterRendered = (siblings: Tree.ChildNode[]): Tree.ChildNode[] =>
    siblings.filter((node) => !UNRENDERED_NODES.has(node.nodeName))
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    getChildNodes: (node) => filterRendered(node.childNodes),
  }
  return filterRendered(nodes)
    .map((node) => serializeOuter(node, { treeAdapter }))
    .join('')
    .replace(MARKDOWN_SYNTAX, (character) => `&#${character.charCodeAt(0)};`)
}

/** Stops parsing at the end of the table, so that the time for a document with many tables stays linear. */
function buildTree(
  markup: string,
  offset: number,
  limits: Limits,
): { table: Tree.Element; isComplete: boolean } {
  let table: Tree.Element | undefined
  let depth = 0
  let cost = 0
  let lastStart = -1
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    onItemPush(element) {
      if (!table && element.tagName === 'table') table = element
      if (table && ++depth > limits.depth) throw createLimitError('depth', limits, { offset })
      const start = element.sourceCodeLocation?.startOffset ?? lastStart
      cost += start < lastStart ? REOPENED_ELEMENT_COST : ELEMENT_COST
      lastStart = Math.max(start, lastStart)
      if (cost > limits.repairLength) throw createLimitError('repairLength', limits, { offset })
    },
    onItemPop(element) {
      depth--
      if (element === table) throw TABLE_ENDED
    },
    // Stores only the offsets of elements: full locations would use most of the tree's memory.
    setNodeSourceCodeLocation(node, location) {
      if (!location || !('tagName' in node)) return
      const { startOffset, endOffset } = location
      node.sourceCodeLocation = { startOffset, endOffset, startTag: { endOffset } } as typeof location
    },
    updateNodeSourceCodeLocation(node, { endOffset, endTag }) {
      if ('tagName' in node) Object.assign(node.sourceCodeLocation!, { endOffset, endTag })
    },
  }
  try {
    const context = defaultTreeAdapter.createElement('div', html.NS.HTML, [])
    BrowserCompatibleParser.getFragmentParser(context, {
      treeAdapter,
      sourceCodeLocationInfo: true,
    }).tokenizer.write(markup, true)
  } catch (error) {
    if (error === TABLE_ENDED) return { table: table!, isComplete: true }
    throw error
  }
  if (!table) throw createLimitError('repairLength', limits, { offset })
  return { table, isComplete: false }
}

function emitElement(
  node: Tree.Element,
  listener: ParserListener,
  baseOffset: number,
  parentContentEnd: number,
): void {
  // An implied element has no source location; its offsets are -1.
  const location = node.sourceCodeLocation
  const contentStart = location ? baseOffset + location.startTag!.endOffset : -1
  const wasClosed = location && (location.endTag || location.endOffset > location.startTag!.endOffset)
  const end = wasClosed ? baseOffset + location.endOffset : parentContentEnd
  const contentEnd = location?.endTag ? baseOffset + location.endTag.startOffset : end

  listener.onStartTag(
    resolveElement(node),
    readAttributes(node),
    location ? baseOffset + location.startOffset : -1,
    contentStart,
  )
  for (const child of node.childNodes) {
    if ('tagName' in child) emitElement(child, listener, baseOffset, contentEnd)
    else if ('value' in child) listener.onText(child.value)
  }
  listener.onEndTag(contentEnd, end)
}

function resolveElement({ tagName, namespaceURI }: Tree.Element): Element {
  if (namespaceURI === html.NS.SVG && tagName === 'title') return SVG_TITLE
  const element = ELEMENTS.get(tagName)
  const isForeignTablePart = element && !isContentRole(element.role) && namespaceURI !== html.NS.HTML
  return element && !isForeignTablePart ? element : createUnknownElement(tagName)
}

function readAttributes({ attrs, tagName, childNodes }: Tree.Element): Attributes {
  const valuesByName = new Map<string, string>()
  for (const { name, value, prefix } of attrs) if (!prefix) valuesByName.set(name.toLowerCase(), value)
  if (tagName === 'ol' && valuesByName.has('reversed') && !valuesByName.has('start'))
    valuesByName.set('start', String(childNodes.filter((child) => child.nodeName === 'li').length))
  return createAttributes(valuesByName)
}

function hasRenderedContent(node: Tree.ChildNode): boolean {
  if ('value' in node) return node.value.trim() !== ''
  if (!('tagName' in node)) return false
  const { role } = resolveElement(node)
  return role === Role.Image || role === Role.Input || node.childNodes.some(hasRenderedContent)
}
