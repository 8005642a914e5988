// Serializes the value of a paragraph as inline Markdown. Generated syntax is held behind placeholders while the
// text is escaped, because whether a character needs an escape depends on the whole paragraph.

import { BARE_SUPERSCRIPT } from '../formats/grid-text/syntax'
import { getParts, type InlineNode, type Mark, unwrapMark, type Value } from '../model/value'
import { getValueText } from '../model/value-text'
import { escapeInlineSyntax, SYNTAX_PLACEHOLDER } from './escape'

/** Marks that occur only in prose. The cell reader carries any mark through to a node of the same name. */
export const CODE_MARK = { kind: 'code' } as unknown as Mark
/** Encloses a link mark, whose target is the image's source and whose text is the alt text. */
export const IMAGE_MARK = { kind: 'image' } as unknown as Mark

const DELIMITERS = { b: '**', i: '*', del: '~~' }
const BARE_SUPERSCRIPT_TEXT = new RegExp(`^(?:${BARE_SUPERSCRIPT})$`)
/** Superscripts that mean the same on the baseline: citations and trademark signs. */
const SELF_DELIMITED_SCRIPT = /^(?:\[[^[\]]*\]\s?)+$|^[®™©℠*†‡]+$/
/** A more deeply nested script always has braces, so that its text is not computed again at each level. */
const MAX_PLAIN_SCRIPT_DEPTH = 3
const ORDINAL_SUFFIX = /^(?:st|nd|rd|th)$/

interface EmphasisSpan {
  kind: keyof typeof DELIMITERS
  isNested: boolean
  /** The offsets of the opening and closing placeholders in the text, and their indexes in the syntax list. */
  offsets: [number, number]
  indexes: [number, number]
}

type CharacterClass = 'space' | 'punctuation' | 'word'

function classifyCharacter(character: string | undefined): CharacterClass {
  if (character === undefined || /\s/.test(character)) return 'space'
  // A surrogate is usually half of an emoji, which is a symbol.
  return /[\0\p{P}\p{S}\p{Cs}]/u.test(character) ? 'punctuation' : 'word'
}

/** Excludes Chinese and Japanese, which have no spaces between words. */
function isWordCharacter(character: string): boolean {
  return /[a-z\d\u00c0-\u052f\uac00-\ud7af]/i.test(character)
}

/** https://spec.commonmark.org/0.31.2/#left-flanking-delimiter-run */
function isFlanking(inside: string | undefined, outside: string | undefined, isNested: boolean): boolean {
  const [insideClass, outsideClass] = [classifyCharacter(inside), classifyCharacter(outside)]
  if (insideClass === 'space') return false
  if (outsideClass === 'space') return true
  // A nested delimiter that can both open and close could pair with the enclosing one.
  if (isNested) return insideClass === 'word' && outsideClass === 'punctuation'
  return insideClass === 'word' || (outsideClass === 'punctuation' && outside!.isWellFormed())
}

function serializeCodeSpan(code: string): string {
  const text = code.replaceAll('\n', ' ')
  if (!text.includes('`')) return `\`${text}\``
  const longestRun = text.match(/`+/g)!.reduce((length, run) => Math.max(length, run.length), 0)
  const delimiter = '`'.repeat(longestRun + 1)
  return `${delimiter} ${text} ${delimiter}`
}

function serializeDestination(href: string): string {
  const target = href.replace(/[\0- <>`]/g, encodeURIComponent).replace(/\\|&(?=#?\w+;)/g, '\\$&')
  const hasUnpairedParenthesis = /[()]/.test(target.replace(/\([^()]*\)/g, ''))
  return hasUnpairedParenthesis ? target.replace(/[()]/g, '\\$&') : target
}

function hasLink(value: Value): boolean {
  return getParts(value).some(
    (part) =>
      typeof part !== 'string' && !('table' in part) && ('a' in part || hasLink(unwrapMark(part).value)),
  )
}

export class InlineSerializer {
  private text = ''
  /** The last character of `text`. Reading it from `text` would flatten the string at every node. */
  private lastCharacter = ''
  /** The syntax that each placeholder stands for. */
  private readonly syntax: string[] = []
  private generatedDelimiters = ''
  private readonly emphasisSpans: EmphasisSpan[] = []
  private markDepth = 0
  private emphasisDepth = 0
  private linkDepth = 0

  constructor(private readonly isHeading: boolean) {}

  serialize(value: Value): string {
    this.appendValue(value)
    const { text, syntax } = this
    if (syntax.length === 0) return escapeInlineSyntax(text)
    let previousEnd = -2
    for (const { kind, isNested, offsets, indexes } of this.emphasisSpans) {
      const [start, end] = offsets
      const canDelimit =
        start !== previousEnd + 1 &&
        isFlanking(text[start + 1], text[start - 1], isNested) &&
        isFlanking(text[end - 1], text[end + 1], isNested)
      if (!canDelimit) [syntax[indexes[0]], syntax[indexes[1]]] = [`<${kind}>`, `</${kind}>`]
      if (!isNested) previousEnd = end
    }
    let index = 0
    return escapeInlineSyntax(text, this.generatedDelimiters).replace(/!?\0/g, (match) => {
      const piece = syntax[index++]!
      if (match.length === 1) return piece
      return piece === '[' ? '\\![' : `!${piece}`
    })
  }

  private appendText(text: string): void {
    if (text === '') return
    this.text += text
    this.lastCharacter = text.at(-1)!
  }

  private appendSyntax(piece: string): void {
    this.syntax.push(piece)
    this.appendText(SYNTAX_PLACEHOLDER)
  }

  private addGeneratedDelimiter(character: string): void {
    if (!this.generatedDelimiters.includes(character)) this.generatedDelimiters += character
  }

  private appendValue(value: Value): void {
    const parts = getParts(value)
    parts.forEach((part, index) => {
      if (typeof part !== 'string') {
        this.markDepth++
        this.appendNode(part, parts[index + 1])
        this.markDepth--
        return
      }
      // A blank line would end the paragraph inside the mark.
      const text =
        this.markDepth > 0 || this.isHeading ? part.replace(/\n+/g, this.isHeading ? ' ' : '\n') : part
      if (this.linkDepth === 0) this.appendText(text)
      else this.appendLinkText(text)
    })
  }

  private appendLinkText(text: string): void {
    for (const [index, piece] of text.split(/([[\]])/).entries()) {
      if (index % 2 === 0) this.appendText(piece)
      else this.appendSyntax(`\\${piece}`)
    }
  }

  private appendNode(node: InlineNode, next: string | InlineNode | undefined): void {
    if ('table' in node) return
    const { kind, href, value } = unwrapMark(node)
    if (kind === CODE_MARK.kind) this.appendCode(value, next)
    else if (kind === IMAGE_MARK.kind) this.appendImage(value)
    else if (kind === 'a') this.appendLink('[', value, href!)
    else if (kind === 'sup' || kind === 'sub') this.appendScript(kind, value, next)
    else if (kind === 'b' && this.isHeading) this.appendValue(value)
    else this.appendEmphasis(kind, value)
  }

  private appendCode(value: Value, next: string | InlineNode | undefined): void {
    const isPartOfWord =
      isWordCharacter(this.lastCharacter) || (typeof next === 'string' && isWordCharacter(next[0]!))
    const code = getValueText(value)
    // Backticks would split a word. A code span cannot contain a link, and in one `]:` could end a reference label.
    if (isPartOfWord || hasLink(value) || (this.linkDepth > 0 && code.includes(']:'))) {
      this.appendValue(value)
      return
    }
    if (this.lastCharacter === SYNTAX_PLACEHOLDER && this.syntax.at(-1)!.endsWith('`')) this.appendText(' ')
    this.addGeneratedDelimiter('`')
    this.appendSyntax(serializeCodeSpan(code))
  }

  private appendImage(value: Value): void {
    for (const part of getParts(value)) {
      if (typeof part === 'string') this.appendText(part)
      else if ('a' in part) this.appendLink('![', part.a, part.href)
    }
  }

  private appendLink(opening: string, value: Value, href: string): void {
    this.appendSyntax(opening)
    this.linkDepth++
    this.appendValue(value)
    this.linkDepth--
    this.appendSyntax(`](${serializeDestination(href)})`)
  }

  /** Uses the notation of grid text. */
  private appendScript(kind: 'sup' | 'sub', value: Value, next: string | InlineNode = ''): void {
    const script =
      typeof value === 'string' || this.markDepth <= MAX_PLAIN_SCRIPT_DEPTH ? getValueText(value) : ''
    const isOrdinal = ORDINAL_SUFFIX.test(script) && /\d/.test(this.lastCharacter)
    if (kind === 'sup' && (isOrdinal || SELF_DELIMITED_SCRIPT.test(script))) {
      this.appendValue(value)
      return
    }
    const omitsBraces =
      kind === 'sup' &&
      BARE_SUPERSCRIPT_TEXT.test(script) &&
      this.markDepth === 1 &&
      typeof next === 'string' &&
      /^[.,;:)]?(?:\s|$)/.test(next)
    this.appendText(kind === 'sub' ? '_{' : omitsBraces ? '^' : '^{')
    this.appendValue(value)
    if (!omitsBraces) this.appendText('}')
  }

  private appendEmphasis(kind: EmphasisSpan['kind'], value: Value): void {
    const delimiter = DELIMITERS[kind]
    const span: EmphasisSpan = {
      kind,
      isNested: this.emphasisDepth++ > 0,
      offsets: [this.text.length, 0],
      indexes: [this.syntax.length, 0],
    }
    this.emphasisSpans.push(span)
    this.addGeneratedDelimiter(delimiter[0]!)
    this.appendSyntax(delimiter)
    this.appendValue(value)
    span.offsets[1] = this.text.length
    span.indexes[1] = this.syntax.length
    this.appendSyntax(delimiter)
    this.emphasisDepth--
  }
}

/** A heading is one line, and is bold without a mark. */
export function serializeInline(value: Value, isHeading: boolean): string {
  if (typeof value !== 'string') return new InlineSerializer(isHeading).serialize(value)
  return escapeInlineSyntax(isHeading ? value.replace(/\n+/g, ' ') : value)
}
