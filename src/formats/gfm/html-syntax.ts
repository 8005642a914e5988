// The syntax of raw HTML in Markdown: tags, and the start and end conditions of HTML blocks.
// https://spec.commonmark.org/0.31.2/#html-blocks

import { findMatchEnd } from '../../util/forward-search'

const TABLE_TAG_NAMES = 'table|t[rdh]|thead|tbody|tfoot|caption|col|colgroup'
const BLOCK_TAG_NAMES =
  'address|article|aside|base|basefont|blockquote|body|center|d[dlt]|details|dialog|di[rv]|fieldset|figcaption|' +
  'figure|footer|form|frame|frameset|h[1-6r]|head|header|html|iframe|legend|li|link|main|menu|menuitem|nav|' +
  `noframes|[ou]l|optgroup|option|p|param|search|section|summary|title|track|${TABLE_TAG_NAMES}`
const ATTRIBUTE = `\\s+[a-z_:][\\w.:-]*(?:\\s*=\\s*(?:[^\\s"'=<>\`]+|'[^']*'|"[^"]*"))?`

/** A start or end tag by CommonMark's grammar. The first or the second group is its name. */
export const HTML_TAG = new RegExp(
  `<(?:([a-z][a-z\\d-]*)(?:${ATTRIBUTE}){0,64}\\s*/?|/([a-z][a-z\\d-]*)\\s*)>`,
  'iy',
)
/** A start or end tag as an HTML parser accepts it, which includes JSX attributes. */
export const LENIENT_TAG =
  /<\/?[a-z](?:[^<>=]*(?:=\s*(?:"[^"]*"|'[^']*')[^<>=]*|=(?!\s*["'])[^<>=]*){0,64}|[^<>]*)>/iy
/** The start of a tag of a table or one of its parts. */
export const TABLE_TAG = new RegExp(`</?(?:${TABLE_TAG_NAMES})(?=[\\t\\n\\f\\r />])`, 'iy')
export const ANY_TABLE_TAG = new RegExp(TABLE_TAG.source, 'gi')

const BLOCK_TAG = new RegExp(`</?(?:${BLOCK_TAG_NAMES})(?=[ \\t\\r\\n>]|/>|$)`, 'iy')
/** A `pre` element written by `shrink` continues to a blank line, as the table that it replaces did. */
export const TABLE_BLOCK = /<pre><code class="language-tablefold">/y
/** Follows `</pre`, and fails in the end tag of such an element, which must not end an enclosing block. */
export const NOT_TABLE_BLOCK_END = '(?<!language-tablefold">[^<]*</code></pre)'
const DELIMITED_BLOCKS: [start: RegExp, end: RegExp][] = [
  [
    /<(?:script|pre|style|textarea)(?![^ \t\r\n>])/iy,
    new RegExp(`</(?:script|pre|style|textarea)${NOT_TABLE_BLOCK_END}>`, 'gi'),
  ],
  [/<!--/y, /-->/g],
  [/<\?/y, /\?>/g],
  [/<![a-z]/iy, />/g],
  [/<!\[CDATA\[/y, /\]\]>/g],
]

/** The pattern whose line is the last of an HTML block, or `'blank'` if the block ends before a blank line. */
export type HtmlBlockEnd = RegExp | 'blank'

/** Returns the end condition of the HTML block that starts at `start`, if any. `end` is the end of the line. */
export function matchHtmlBlock(
  text: string,
  start: number,
  end: number,
  isInterrupting: boolean,
): HtmlBlockEnd | undefined {
  if (findMatchEnd(BLOCK_TAG, text, start) >= 0 || findMatchEnd(TABLE_BLOCK, text, start) >= 0) return 'blank'
  const delimiters = DELIMITED_BLOCKS.find(([opening]) => findMatchEnd(opening, text, start) >= 0)
  if (delimiters || isInterrupting) return delimiters?.[1]
  const line = text.slice(start, end).trimEnd()
  return findMatchEnd(HTML_TAG, line, 0) === line.length ? 'blank' : undefined
}
