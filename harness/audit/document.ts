// Invariants of a whole document. parse5 and markdown-it locate the prose, the tables and the blocks, so the
// checks are independent of tablefold's scanner. Each check returns its faults.

import MarkdownIt from 'markdown-it'
import { type DefaultTreeAdapterTypes, defaultTreeAdapter, parse, serialize } from 'parse5'
import { compare, expand, restore, segments, shrink } from '../../src/index'
import { requirePeer } from '../peers'

type Element = DefaultTreeAdapterTypes.Element

const markdown = new MarkdownIt({ html: true })

/** Returns the outermost descendants of `node` that satisfy `predicate`. */
function findElements(
  node: DefaultTreeAdapterTypes.ParentNode,
  predicate: (element: Element) => boolean,
): Element[] {
  return node.childNodes.flatMap((child) => {
    if (!('tagName' in child)) return []
    return predicate(child) ? [child] : findElements(child, predicate)
  })
}

/**
 * Word emits blank `font` elements between rows. They belong to the source of `table`, but are foster-parented.
 */
function isBlankFosterParented(node: DefaultTreeAdapterTypes.ChildNode, table: Element): boolean {
  const { startOffset, endOffset } = table.sourceCodeLocation!
  const offset = node.sourceCodeLocation?.startOffset ?? -1
  return offset > startOffset && offset < endOffset && getTextContent(node).trim() === ''
}

function serializeWithoutTables(html: string): string {
  const root = parse(html, { sourceCodeLocationInfo: true })
  for (const table of findElements(root, ({ tagName }) => tagName === 'table')) {
    for (const node of table.parentNode!.childNodes.filter((node) => isBlankFosterParented(node, table))) {
      defaultTreeAdapter.detachNode(node)
    }
    defaultTreeAdapter.insertTextBefore(table.parentNode!, '[table]', table)
    defaultTreeAdapter.detachNode(table)
  }
  return serialize(root)
}

/** Checks that `expand(shrink(page, { tidy: false }))` preserves the tables and the markup outside them. */
export function auditRoundTrip(page: string, isMarkdown: boolean): string[] {
  const renderHtml = (document: string) => (isMarkdown ? markdown.render(document) : document)
  const [before, after] = [renderHtml(page), renderHtml(expand(shrink(page, { tidy: false })))]
  if (serializeWithoutTables(before) !== serializeWithoutTables(after))
    return ['the text outside the tables differs']
  // Whole pages are compared, because their style sheets apply to the tables.
  return compare(before, after).map(({ message }) => message)
}

export function auditWriteBack(page: string): string[] {
  return expand(shrink(page), { original: page }) === page
    ? []
    : ['write-back of an unedited page differs from the original']
}

export const CONVERTERS: Record<'mdream' | 'Turndown', (html: string) => string> = {
  mdream: (html) => requirePeer('mdream').htmlToMarkdown(html),
  Turndown: (html) =>
    new (requirePeer('turndown'))({ codeBlockStyle: 'fenced' }).remove(['script', 'style']).turndown(html),
}

function getTextContent(node: DefaultTreeAdapterTypes.Node): string {
  if ('value' in node) return node.value
  return 'childNodes' in node ? node.childNodes.map(getTextContent).join('') : ''
}

/**
 * Checks that `convert` emits each table's grid text unchanged in a `tablefold` fence that expands to the same
 * table. Converters rewrite a block inside a layout table as cell content, so such a block is not checked.
 */
export function auditConverter(page: string, convert: (html: string) => string): string[] {
  const shrunk = shrink(page)
  const isBlock = ({ attrs }: Element): boolean => attrs.some(({ value }) => value === 'language-tablefold')
  const blockTexts = findElements(parse(shrunk), (element) => isBlock(element) || element.tagName === 'table')
    .filter(isBlock)
    .map(getTextContent)
  const converted = convert(shrunk)
  const fences = markdown
    .parse(converted, {})
    .filter(({ type, info }) => type === 'fence' && info === 'tablefold')
  const fenceTexts = new Set(fences.map(({ content }) => content.replace(/\n$/, '')))
  const blockFaults = blockTexts.flatMap((text, index) =>
    fenceTexts.has(text) ? [] : [`block ${index + 1} was not preserved`],
  )
  const expandedTables = segments(expand(converted)).flatMap(({ table }) => table ?? [])
  const isExpanded = (text: string) =>
    expandedTables.some((table) => compare(restore(table), restore(text)).length === 0)
  return blockTexts.every(isExpanded) ? blockFaults : [...blockFaults, 'the expanded tables differ']
}
