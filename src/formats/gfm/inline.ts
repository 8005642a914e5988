// Converts inline Markdown to HTML as rewrites that replace only its syntax, so that write-back can find the source
// of each tag. https://spec.commonmark.org/0.31.2/#inlines

import { escapeAttribute, escapeText } from 'entities/escape'
import { ForwardSearch, findMatchEnd, matchAt } from '../../util/forward-search'
import { applyTextEdits, type TextEdit } from '../../util/text-edits'
import { ELEMENTS, Parsing } from '../html/parser/elements'
import { createDelimiterRun, type DelimiterRun, pairDelimiterRuns } from './emphasis'
import { findFormulaEnd } from './formula'
import { HTML_TAG, LENIENT_TAG, TABLE_TAG } from './html-syntax'
import { parseLinkTarget, References } from './links'
import type { SourceRange } from './pipe-row'

export interface InlineOptions {
  getReferences: () => References
  /** In a pipe cell, `\|` is a pipe even in code, and the tags of a table are text. */
  isPipeCell: boolean
}

export interface InlineResult {
  /** In ascending order. */
  rewrites: TextEdit[]
  /** The offset of each raw HTML tag. */
  tagOffsets: number[]
}

interface Bracket extends SourceRange {
  /** The lengths of `runs` and `rewrites` when the bracket opened. */
  runCount: number
  rewriteCount: number
}

/** Text without a match is its own HTML. */
const INLINE_SYNTAX = /[\\`*_[<&\n]|~~/
const TOKEN = /[\\<&$\]\n]|`+|\*+|_+|~{2,}|!?\[/g
const ASCII_PUNCTUATION = /[!-/:-@[-`{-~]/y
const CHARACTER_REFERENCE = /&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});/iy
const AUTOLINK =
  /<(?:[a-z][a-z\d+.-]{1,31}:[^\0- <>]*|([\w.!#$%&'*+/=?^`{|}~-]+@[a-z\d](?:[a-z\d.-]*[a-z\d])?))>/iy
const DECLARATION = /<(?:(!--)|(\?)|(!\[CDATA\[)|![a-zA-Z])/y
const BACKTICKS = /`+/g
const END_TAG = /<\/([a-z][a-z\d-]*)/gi
const LITERAL_ESCAPE = /[&<]|\\\||\r?\n[ \t]*/g
/** Without an end tag, these elements would hide or consume the text after them. */
const CONSUMING_ELEMENT = /^(?:svg|math|select|object|video|audio|canvas|dialog|datalist)$/
/** A formula with Markdown escapes, code or a link was written to be parsed as Markdown. */
const ESCAPED_FORMULA = /`|\]\(|\\(?:[*<~]|_\{|\\[a-zA-Z])/
const MAX_OPEN_BRACKETS = 64
const NO_REFERENCES: InlineOptions = { getReferences: () => new References(), isPipeCell: false }

export function parseInline(text: string, options = NO_REFERENCES): InlineResult {
  return new InlineParser(text, options).parse()
}

/** Returns the HTML of the inline Markdown `text`. */
export function renderInline(text: string, options = NO_REFERENCES): string {
  return INLINE_SYNTAX.test(text) ? applyTextEdits(text, parseInline(text, options).rewrites) : text
}

class InlineParser {
  private readonly rewrites: TextEdit[] = []
  private readonly tagOffsets: number[] = []
  private readonly runs: DelimiterRun[] = []
  private readonly brackets: Bracket[] = []
  /** Links do not nest, so a `[` before this offset opens none. */
  private lastLinkStart = 0
  /** The last offset of a backtick run of each length, and of an end tag of each name. */
  private lastBacktickRuns: Map<number, number> | undefined = undefined
  private lastEndTags: Map<string, number> | undefined = undefined
  private search: ForwardSearch | undefined = undefined

  constructor(
    private readonly text: string,
    private readonly options: InlineOptions,
  ) {}

  parse(): InlineResult {
    const { text, rewrites, tagOffsets } = this
    for (let token = matchAt(TOKEN, text, 0); token;) {
      token = matchAt(TOKEN, text, this.parseToken(token.index, token.index + token[0].length))
    }
    this.pairRuns(0)
    rewrites.sort((a, b) => a.from - b.from)
    return { rewrites, tagOffsets }
  }

  /** Returns the end offset of the construct that starts with the token from `start` to `end`. */
  private parseToken(start: number, end: number): number {
    const { text } = this
    switch (text[start]) {
      case '\\':
        return this.parseEscape(start)
      case '`':
        return this.parseCodeSpan(start, end)
      case '<':
        return this.parseAutolink(start) ?? this.parseHtml(start) ?? this.rewrite(start, end, '&lt;')
      case '&':
        return findMatchEnd(CHARACTER_REFERENCE, text, start) < 0 ? this.rewrite(start, end, '&amp;') : end
      case '$':
        return this.parseFormula(start) ?? end
      case '\n': {
        const lineEnd = text[start - 1] === '\r' ? start - 1 : start
        return text.endsWith('  ', lineEnd) ? this.rewrite(lineEnd - 2, end, '<br>') : end
      }
      case ']':
        return this.closeBracket(start) ?? end
      case '!':
      case '[':
        if (this.brackets.length === MAX_OPEN_BRACKETS) this.brackets.shift()
        this.brackets.push({ start, end, runCount: this.runs.length, rewriteCount: this.rewrites.length })
        return end
      default:
        this.runs.push(createDelimiterRun(text, start, end))
        return end
    }
  }

  private parseEscape(start: number): number {
    const { text } = this
    const character = text[start + 1]
    if (character === '\n' || character === '\r') return this.rewrite(start, start + 1, '<br>')
    if (findMatchEnd(ASCII_PUNCTUATION, text, start + 1) < 0) return start + 1
    if (this.options.isPipeCell && text.startsWith('\\|', start + 1))
      return this.rewrite(start, start + 3, '|')
    return this.parseFormula(start) ?? this.rewrite(start, start + 2, escapeText(character!))
  }

  private parseFormula(start: number): number | undefined {
    const end = findFormulaEnd(this.text, start)
    if (end < 0 || ESCAPED_FORMULA.test(this.text.slice(start, end))) return undefined
    this.escapeLiteral(start, end)
    return end
  }

  private parseCodeSpan(start: number, contentStart: number): number {
    const { text } = this
    const length = contentStart - start
    this.lastBacktickRuns ??= new Map(Array.from(text.matchAll(/`+/g), (run) => [run[0].length, run.index]))
    if ((this.lastBacktickRuns.get(length) ?? 0) < contentStart) return contentStart
    let closing = matchAt(BACKTICKS, text, contentStart)!
    while (closing[0].length !== length) closing = BACKTICKS.exec(text)!
    const content = text.slice(contentStart, closing.index)
    const padding = content[0] === ' ' && content.endsWith(' ') && content.trim() !== '' ? 1 : 0
    this.rewrite(start, contentStart + padding, '<code>')
    this.escapeLiteral(contentStart + padding, closing.index - padding)
    return this.rewrite(closing.index - padding, closing.index + length, '</code>')
  }

  private parseAutolink(start: number): number | undefined {
    const match = matchAt(AUTOLINK, this.text, start)
    if (!match) return undefined
    const end = start + match[0].length
    const href = (match[1] ? 'mailto:' : '') + match[0].slice(1, -1)
    this.rewrite(start, start + 1, `<a href="${escapeAttribute(href)}">`)
    this.escapeLiteral(start + 1, end - 1)
    return this.rewrite(end - 1, end, '</a>')
  }

  private parseHtml(start: number): number | undefined {
    const { text } = this
    if (findMatchEnd(TABLE_TAG, text, start) >= 0) {
      const end = this.options.isPipeCell ? -1 : findMatchEnd(LENIENT_TAG, text, start)
      if (end < 0) return undefined
      // Emphasis and links do not extend from one cell to the next.
      this.pairRuns(0)
      this.brackets.length = 0
      this.tagOffsets.push(start)
      return end
    }
    const tag = matchAt(HTML_TAG, text, start)
    if (!tag) return this.parseDeclaration(start)
    if (tag[1] !== undefined && this.isPlaceholder(tag[1], tag[0], start)) return undefined
    this.tagOffsets.push(start)
    return start + tag[0].length
  }

  /** Removes a comment, a processing instruction, a CDATA section or a declaration. */
  private parseDeclaration(start: number): number | undefined {
    const opening = matchAt(DECLARATION, this.text, start)
    if (!opening) return undefined
    this.search ??= new ForwardSearch(this.text)
    const closing = this.search.findMatch(
      opening[1] ? '-->' : opening[2] ? '\\?>' : opening[3] ? ']]>' : '>',
      start + 2,
    )
    return closing ? this.rewrite(start, closing.index + closing[0].length, '') : undefined
  }

  /** Whether a start tag with no end tag is text that an HTML parser would drop, as in `Vec<String>` or `<path>`. */
  private isPlaceholder(name: string, tag: string, start: number): boolean {
    const lowerCaseName = name.toLowerCase()
    const parsing = ELEMENTS.get(lowerCaseName)?.parsing
    if (parsing === Parsing.Void) return false
    const consumesText =
      parsing === Parsing.RawText || parsing === Parsing.Unsupported || CONSUMING_ELEMENT.test(lowerCaseName)
    const isName = !/=|\/>$/.test(tag) && (parsing === undefined || /^[A-Z][a-z]*$/.test(name))
    if (!consumesText && !isName) return false
    this.lastEndTags ??= new Map(
      Array.from(this.text.matchAll(END_TAG), (end) => [end[1]!.toLowerCase(), end.index]),
    )
    return lowerCaseName === 'plaintext' || (this.lastEndTags.get(lowerCaseName) ?? 0) <= start
  }

  private closeBracket(offset: number): number | undefined {
    const { text } = this
    const bracket = this.brackets.pop()
    if (!bracket) return undefined
    const { start, end: textStart } = bracket
    const isImage = text[start] === '!'
    if (!isImage && start < this.lastLinkStart) return undefined
    const target = parseLinkTarget(text, textStart, offset, this.options.getReferences)
    if (!target) return undefined
    this.pairRuns(bracket.runCount)
    const href = escapeAttribute(target.href)
    if (isImage) {
      const html = applyTextEdits(
        text.slice(textStart, offset),
        this.rewrites.splice(bracket.rewriteCount),
        textStart,
      )
      const alt = html.replace(/<img alt="([^"]*)"[^<>]*>|<[^<>]*>/g, '$1').replaceAll('"', '&quot;')
      while ((this.tagOffsets.at(-1) ?? -1) > start) this.tagOffsets.pop()
      // Markdown cannot mark an image as decorative, so an empty description is a missing `alt`.
      return this.rewrite(start, target.end, `<img${alt && ` alt="${alt}"`} src="${href}">`)
    }
    this.lastLinkStart = start
    this.rewrite(start, textStart, `<a href="${href}">`)
    return this.rewrite(offset, target.end, '</a>')
  }

  private pairRuns(firstIndex: number): void {
    if (this.runs.length > firstIndex) pairDelimiterRuns(this.runs.splice(firstIndex), this.rewrites)
  }

  private escapeLiteral(start: number, end: number): void {
    for (const { 0: match, index } of this.text.slice(start, end).matchAll(LITERAL_ESCAPE)) {
      if (match === '\\|' && !this.options.isPipeCell) continue
      const text = match === '\\|' ? '|' : match.includes('\n') ? ' ' : escapeText(match)
      this.rewrite(start + index, start + index + match.length, text)
    }
  }

  private rewrite(from: number, to: number, text: string): number {
    this.rewrites.push({ from, to, text })
    return to
  }
}
