// Extracts the visible content of a table with parse5 only. It is the reference for the benchmarks, so it
// shares no code with tablefold's reader.

import { parse, type DefaultTreeAdapterTypes as Tree } from 'parse5'

export type Element = Tree.Element

const createNameSet = (names: string) => new Set(names.split(' '))
const NON_RENDERED_TAGS = createNameSet(
  'script style template noscript title rp datalist annotation annotation-xml',
)
const SEPARATED_TAGS = createNameSet(
  'br hr p div li ul ol dl dt dd pre blockquote center h1 h2 h3 h4 h5 h6 details summary figure figcaption ' +
    'option break list-item table caption tr th td',
)
const TABLE_TAGS = createNameSet('table caption thead tbody tfoot tr th td')
const HIDING_STYLE = /(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)/i

export const getAttribute = (element: Element, name: string): string | undefined =>
  element.attrs.find((attribute) => attribute.name === name)?.value

function isRendered(element: Element): boolean {
  if (NON_RENDERED_TAGS.has(element.tagName) || getAttribute(element, 'hidden') !== undefined) return false
  return !HIDING_STYLE.test(getAttribute(element, 'style') ?? '')
}

export const getRenderedChildren = (parent: Element): Element[] =>
  parent.childNodes.filter((node): node is Element => 'tagName' in node && isRendered(node))

/** Returns the first table in `html`, even if it is hidden, as in an inactive tab. */
export function parseTable(html: string): Element {
  const findTable = (node: Tree.Node): Element | undefined => {
    if ('tagName' in node && node.tagName === 'table') return node
    return 'childNodes' in node ? node.childNodes.map(findTable).find(Boolean) : undefined
  }
  const table = findTable(parse(`<!doctype html>${html}`, { sourceCodeLocationInfo: true }))
  if (!table) throw new Error('The HTML has no table.')
  return table
}

function serializeElement(
  element: Element,
  serializeText: (value: string) => string,
  getTags: (element: Element) => string[],
): string {
  const content = element.childNodes.map((node) => {
    if ('value' in node) return serializeText(node.value)
    return 'tagName' in node && isRendered(node) ? serializeElement(node, serializeText, getTags) : ''
  })
  const [startTag = '', endTag = ''] = getTags(element)
  return startTag + content.join('') + endTag
}

const getSeparators = ({ tagName }: Element) => (SEPARATED_TAGS.has(tagName) ? [' ', ' '] : [])
// Financial filings fill spacer cells with zero-width spaces, which are invisible.
const collapseWhitespace = (text: string) =>
  text
    .replace(/\u200b/g, '')
    .replace(/\s+/g, ' ')
    .trim()

/**
 * Returns the visible text of `element`, without alt text, with one space between cells and between lines.
 */
export const getVisibleText = (element: Element): string =>
  collapseWhitespace(serializeElement(element, String, getSeparators))

/** Serializes `table` with only its table tags, span attributes and visible text. */
export function serializeStrippedHtml(table: Element): string {
  const getTags = (element: Element) => {
    if (!TABLE_TAGS.has(element.tagName)) return getSeparators(element)
    // An implied `tbody` would only add tokens to this baseline.
    if (element.tagName === 'tbody' && !element.sourceCodeLocation) return []
    const spans = ['rowspan', 'colspan'].map((name) => {
      const span = Number.parseInt(getAttribute(element, name) ?? '', 10)
      return span === 0 || span > 1 ? ` ${name}="${span}"` : ''
    })
    return [`<${element.tagName}${spans.join('')}>`, `</${element.tagName}>`]
  }
  const escapeText = (text: string) => text.replace(/&/g, '&amp;').replace(/</g, '&lt;')
  return collapseWhitespace(serializeElement(table, escapeText, getTags)).replace(/ ?(<[^>]*>) ?/g, '$1')
}
