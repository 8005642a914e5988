// Converts the edited HTML of a cell or paragraph back to inline Markdown. An element that the original had as
// Markdown gets its original syntax, and any other stays HTML. Text never becomes markup.

import { decodeHTML } from 'entities/decode'
import { findMatchEnd } from '../../util/forward-search'
import { findFormulaEnd } from './formula'
import { LENIENT_TAG } from './html-syntax'
import { type InlineOptions, parseInline, renderInline } from './inline'

const TEXT_SYNTAX = /[\\`*[\]~]|(?<![a-z\d])_|_(?![a-z\d])|\$|!$/gi
const LINE_START_SYNTAX = /^[ \t]*(?:[-+#>=]|\d+[.)](?!\S))/
const REFERENCE = /&#?\w+;/g
const END_TAG = /^<\/(?:a|em|strong|del|code)>$/
const START_TAG = /^<(a|em|strong|del|code)[ >]/

export class InlineSerializer {
  /** The source of each original text, keyed by its HTML. */
  private readonly sources = new Map<string, string>()
  /** The Markdown that opens and closes each original element, keyed by its start tag. */
  private readonly delimiters = new Map<string, [opening: string, closing: string]>()

  constructor(private readonly options: InlineOptions) {}

  /** Records the syntax of the original inline Markdown `source`. */
  addOriginal(source: string): void {
    this.sources.getOrInsert(renderInline(source, this.options), source)
    const openElements: [tag: string, opening: string, contentStart: number][] = []
    for (const { from, to, text } of parseInline(source, this.options).rewrites) {
      const syntax = source.slice(from, to)
      if (START_TAG.test(text)) {
        openElements.push([text, syntax, to])
      } else if (END_TAG.test(text)) {
        const [tag, opening, contentStart] = openElements.pop()!
        // The text of a shortcut reference link is its label, so a link with other text must name it.
        const closing = syntax === ']' || syntax === '][]' ? `][${source.slice(contentStart, from)}]` : syntax
        this.delimiters.getOrInsert(tag, [opening, closing])
      } else if (text.startsWith('<img')) {
        this.delimiters.getOrInsert(text, [syntax, ''])
      }
    }
  }

  /** Returns Markdown that renders as `html`. */
  serialize(html: string): string {
    const source = this.sources.get(html)
    if (source !== undefined) return source
    const markdown = this.convert(html, true)
    // Whether a delimiter is recognized depends on its neighbors, which an edit may have changed.
    const isEquivalent = normalizeHtml(renderInline(markdown, this.options)) === normalizeHtml(html)
    return isEquivalent ? markdown : this.convert(html, false)
  }

  private convert(html: string, usesMarkdown: boolean): string {
    const closings: (string | undefined)[] = []
    let markdown = ''
    let isLiteral = false
    for (let offset = 0; offset < html.length;) {
      const tagEnd = findMatchEnd(LENIENT_TAG, html, offset)
      const nextTag = html.indexOf('<', offset + 1)
      const end = tagEnd >= 0 ? tagEnd : nextTag < 0 ? html.length : nextTag
      const token = html.slice(offset, end)
      offset = end
      if (tagEnd < 0) {
        markdown += isLiteral ? decodeHTML(token) : escapeText(token, usesMarkdown)
        continue
      }
      let [syntax, closing] = (usesMarkdown && this.delimiters.get(token)) || []
      if (START_TAG.test(token)) closings.push(closing)
      else if (END_TAG.test(token)) syntax = closings.pop()
      isLiteral = START_TAG.test(token) && /^[`<]/.test(syntax ?? '')
      markdown += syntax?.replaceAll('\\|', '|') ?? token.replaceAll('|', '&#124;')
    }
    if (this.options.isPipeCell) return markdown.replaceAll('|', '\\|').replace(/\r?\n/g, '&#10;')
    return markdown.replace(/\r?\n[ \t]*/g, ' ')
  }
}

/** Escapes the start of `markdown` so that it starts no list, heading or quote at the start of a line. */
export function escapeBlockStart(markdown: string): string {
  return markdown.replace(LINE_START_SYNTAX, (prefix) => `${prefix.slice(0, -1)}\\${prefix.at(-1)}`)
}

/** `html` has no tags. If `keepsFormulas` is true, a formula that cannot hold markup is not escaped. */
function escapeText(html: string, keepsFormulas: boolean): string {
  let formulaEnd = 0
  const escaped = html.replace(TEXT_SYNTAX, (character, offset: number) => {
    if (offset < formulaEnd) return character
    if (character !== '$') return `\\${character}`
    const end = findFormulaEnd(html, offset)
    if (end < 0) return character
    if (!keepsFormulas || /[<&`]|\][([]/.test(html.slice(offset, end))) return '\\$'
    formulaEnd = end
    return character
  })
  // These characters need no character reference, because they start neither a reference nor a tag.
  return escaped
    .replaceAll('<', '&lt;')
    .replace(/&amp;(?= )/g, '&')
    .replace(/&lt;(?= )/g, '<')
}

/** Gives equal text for equivalent spellings of characters and line wraps. */
function normalizeHtml(html: string): string {
  return html
    .replace(REFERENCE, (reference) => decodeHTML(reference).replace(/[<&]/, (c) => `&#${c.charCodeAt(0)};`))
    .replace(/\r?\n[ \t]*/g, ' ')
}
