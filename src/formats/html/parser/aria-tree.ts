// Parses an element with an ARIA table role into a tree. Its rows and cells can be at any depth and in any order, so
// they cannot be emitted while parsing.

import type { DocumentStyles } from '../css/document-styles'
import { Attribute, type Attributes, CONTENT_ATTRIBUTES } from './attributes'
import { type DocumentListener, DocumentParser, NO_MORE_TABLES } from './document-parser'
import { type Element, Parsing } from './elements'

export interface TextNode {
  text: string
  start: number
  end: number
}

export interface ElementNode {
  element: Element
  attributes: Attributes
  /** The ARIA role, or `''`. */
  role: string
  start: number
  contentStart: number
  contentEnd: number
  end: number
  children: TreeNode[]
}

export type TreeNode = TextNode | ElementNode

const TABLE_ROLE = /^\s*(?:table|grid|treegrid)(?:\s|$)/i
const ROOT_ENDED = Symbol('root ended')

/** The attribute lists fallback roles after the first. */
export function getAriaRole(attributes: Attributes): string {
  return attributes.getValue(Attribute.Role)?.trim().split(/\s/, 1)[0]?.toLowerCase() ?? ''
}

export function hasTableRole(attributes: Attributes): boolean {
  return (attributes.mask & Attribute.Role) !== 0 && TABLE_ROLE.test(attributes.getValue(Attribute.Role)!)
}

/** Whether a start tag begins an ARIA table. A `table` element is not one, whatever its role. */
export function isAriaTable({ parsing }: Element, attributes: Attributes): boolean {
  return (parsing === Parsing.Generic || parsing === Parsing.Block) && hasTableRole(attributes)
}

/** Adds the ARIA table at `start` and those nested in it to `trees`, keyed by start offset. */
export function addAriaTrees(
  source: string,
  start: number,
  trees: Map<number, ElementNode>,
  styles?: DocumentStyles,
): void {
  const openNodes: ElementNode[] = []
  const addText = (text: string): void => {
    openNodes.at(-1)?.children.push({ text, start: parser.textStart, end: parser.textEnd })
  }
  const listener: DocumentListener = {
    preservesLineBreaks: true,
    onText: addText,
    onWords: addText,
    onWhitespace: () => addText(' '),
    onStartTag(element, attributes, tagStart, tagEnd) {
      // The parser first opens the implied `html` and `body`.
      if (openNodes.length === 0 && !hasTableRole(attributes)) return
      const role = getAriaRole(attributes)
      const node: ElementNode = {
        element,
        attributes,
        role,
        start: tagStart,
        contentStart: tagEnd,
        contentEnd: tagEnd,
        end: tagEnd,
        children: [],
      }
      if (role !== '' && isAriaTable(element, attributes)) trees.getOrInsert(tagStart, node)
      openNodes.at(-1)?.children.push(node)
      openNodes.push(node)
    },
    onEndTag(tagStart, tagEnd) {
      const node = openNodes.pop()!
      node.contentEnd = tagStart
      node.end = tagEnd
      if (openNodes.length === 0) throw ROOT_ENDED
    },
  }
  const parser = new DocumentParser(
    source,
    CONTENT_ATTRIBUTES | (styles?.attributeMask ?? 0),
    styles?.createCascade(listener, start) ?? listener,
  )
  parser.skipTo(start)
  try {
    while (parser.seekTable() !== NO_MORE_TABLES);
  } catch (error) {
    if (error !== ROOT_ENDED) throw error
  }
}
