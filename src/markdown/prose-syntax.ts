// Decides whether a document's prose is HTML or Markdown. `shrink` can treat an ambiguous document as both, but a
// conversion cannot: Markdown read as HTML loses its paragraphs, and HTML read as Markdown keeps its tags.

import { detectSyntax, type Syntax } from '../document/syntax'
import { type DocumentListener, DocumentParser } from '../formats/html/parser/document-parser'
import { type Element, Parsing, Role } from '../formats/html/parser/elements'
import { TextMode } from '../formats/html/parser/events'

const SAMPLE_LENGTH = 50_000
const PAGE_START = /^\s*<(?:\?xml|!doctype|head[\s>]|html[^<>]*>\s*<(?:head|meta|title)[\s>])/i
/** A heading, a code fence or the delimiter row of a pipe table. */
const MARKDOWN_BLOCK = /^(?:#{1,6} \S|```|~~~|\|? ?:?-{3,}:? ?\|)/m
/** Fast path: a text that starts with an element of prose is HTML, unless it has a part of a Markdown block. */
const FRAGMENT_START = /^\s*<(?!t[a-z]|html|body|col|caption|head|frame)[a-z][^<>]*>/i
const MARKDOWN_BLOCK_PART = /# \S|```|~~~|--:? ?\|/
/** A blank line or a list, whose line breaks HTML would collapse. */
const MARKDOWN_LINES = /\n[ \t\r]*\n|^(?:[-*+>]|\d+\.) /m

/** Measures the text outside tables and code, by whether a block element encloses it. */
export class ProseSample implements DocumentListener {
  readonly preservesLineBreaks = true
  bareText = ''
  enclosedLength = 0
  tagCount = 0
  lineBreakCount = 0
  hasMarkdownBlock = false
  private readonly states: ('bare' | 'enclosed' | 'paragraph' | 'ignored')[] = []

  get textMode(): TextMode {
    return this.states.at(-1) === 'ignored' ? TextMode.Ignored : TextMode.Whole
  }

  onStartTag({ name, parsing, role }: Element): void {
    const outer = this.states.at(-1) ?? 'bare'
    const isIgnored =
      outer === 'ignored' || parsing === Parsing.Table || parsing === Parsing.RawText || name === 'pre'
    if (outer !== 'ignored' && parsing !== Parsing.Table && name !== 'html' && name !== 'body')
      this.tagCount++
    if (outer === 'bare' && role === Role.LineBreak) this.lineBreakCount++
    if (isIgnored) this.states.push('ignored')
    else if (parsing === Parsing.Block) this.states.push('enclosed')
    else this.states.push(parsing > Parsing.Block && parsing < Parsing.Table ? 'paragraph' : outer)
  }

  onEndTag(): void {
    this.states.pop()
  }

  onText(text: string): void {
    const state = this.states.at(-1)
    if (state === 'ignored') return
    if (state === 'bare') this.bareText += text
    else this.enclosedLength += text.trim().length
    // In an HTML block, Markdown resumes after a blank line.
    if (state === 'enclosed' && /\n\n(?:#{1,6} \S|```)/.test(text)) this.hasMarkdownBlock = true
  }

  onWords(): void {}
  onWhitespace(): void {}
}

export function detectProseSyntax(document: string): Syntax {
  if (PAGE_START.test(document)) return 'html'
  const head = document.slice(0, SAMPLE_LENGTH)
  if (FRAGMENT_START.test(head) && !MARKDOWN_BLOCK_PART.test(head)) return 'html'
  const sample = new ProseSample()
  new DocumentParser(head, 0, sample).parse()
  const bareText = sample.bareText.trim()
  if (sample.hasMarkdownBlock || MARKDOWN_BLOCK.test(sample.bareText)) return 'markdown'
  if (bareText.length <= sample.enclosedLength) return 'html'
  if (sample.tagCount === 0 || detectSyntax(head) === 'markdown') return 'markdown'
  return sample.lineBreakCount === 0 && MARKDOWN_LINES.test(bareText) && !/^\s*</.test(head)
    ? 'markdown'
    : 'html'
}
