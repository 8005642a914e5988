// Finds the same tags as the HTML tokenizer. It reads a byte copy of the source, and allocates substrings only on
// demand.
// https://html.spec.whatwg.org/multipage/parsing.html#tokenization

import { CharCode, isAsciiLetter } from '../../../util/character-codes'
import { AttributeScanner, endsTagName, isHtmlSpace, ScanCache } from './attribute-scanner'
import { NO_ATTRIBUTES } from './attributes'
import { createUnknownElement, ELEMENTS, type Element } from './elements'
import { createNameTrie, Trie } from './name-trie'
import type { SourceWindow } from './source-window'
import { SubstringCache } from './substring-cache'

export enum TokenType {
  StartTag,
  EndTag,
  Comment,
  EndOfInput,
}

const { transitions: elementTransitions, entries: elementsByState } = createNameTrie([...ELEMENTS])

const COMMENT_END = /--!?>/g
/** Maps an element name to the pattern of its raw text delimiters. Entries other than `script` are created lazily. */
const rawTextPatterns = new Map([['script', /<!(?=--)|-->|<\/?script[\t\n\f\r />]/gi]])
/** Returns four ASCII characters as the little-endian word that `SourceWindow.view` reads. */
const toWord = (text: string): number =>
  [...text].reduce((word, character, index) => word | (character.charCodeAt(0) << (8 * index)), 0)
const [TD_END_TAG, TH_END_TAG, TR_END_TAG] = [toWord('/td>'), toWord('/th>'), toWord('/tr>')]
const [TD_START_TAG, TD_WITH_ATTRIBUTES] = [toWord('<td>'), toWord('<td ')]
/** Makes the two letters of an end tag's word lowercase. */
const END_TAG_CASE_BITS = toWord('\0  \0')
const TD = ELEMENTS.get('td')

export class Scanner {
  /** The offsets of the current token. The source between two tokens is text. */
  start = 0
  end = 0
  element: Element = ELEMENTS.get('table')!
  selfClosing = false
  attributes = NO_ATTRIBUTES
  readonly window: SourceWindow
  readonly length: number
  private readonly attributeScanner: AttributeScanner
  private readonly unknownNames = new SubstringCache<Element>(32)
  /** Has one object per name, so that elements can be compared by identity. */
  private unknownElements: Map<string, Element> | undefined = undefined

  /** `attributeMask` has the bits of the attributes to read. */
  constructor(
    readonly source: string,
    attributeMask: number,
    cache = new ScanCache(),
  ) {
    this.length = source.length
    this.window = cache.getWindow(source)
    this.attributeScanner = new AttributeScanner(this.window, attributeMask, cache.values)
  }

  /** Advances to the first token at or after `start`, and returns its type. */
  scanToken(start: number): TokenType {
    const { window } = this
    const tagIndex = window.seek(start)
    const { bytes } = window
    if (bytes[tagIndex] !== CharCode.LessThan) return this.scanAfterText(start)
    let index = tagIndex + 1
    let type = TokenType.StartTag
    if (bytes[index] === CharCode.Slash) {
      type = TokenType.EndTag
      index++
    }
    const nameStart = index
    const transitions = elementTransitions
    let code = bytes[index]!
    let row: number = Trie.StartRow
    for (let next = transitions[row | code]!; next !== 0; next = transitions[row | code]!) {
      row = next << Trie.RowLengthLog2
      code = bytes[++index]!
    }
    let element = elementsByState[row >> Trie.RowLengthLog2]
    if (code !== CharCode.GreaterThan && code !== CharCode.Space) {
      if (index === nameStart && !isAsciiLetter(code)) return this.scanComment(start)
      for (; !endsTagName(code); code = bytes[++index]!) element = undefined
    } else if (index === nameStart) return this.scanComment(start)

    const nameEnd = index
    if (code === CharCode.GreaterThan) {
      this.attributes = NO_ATTRIBUTES
      this.selfClosing = false
    } else {
      const { attributeScanner } = this
      index = attributeScanner.scanAttributes(index, row >> Trie.RowLengthLog2)
      this.attributes = attributeScanner.attributes
      this.selfClosing = attributeScanner.selfClosing
    }
    if (index >= window.length) return this.rescanTag(start)
    this.element = element ?? this.getUnknownElement(nameStart, nameEnd)
    this.start = start
    this.end = start + (index - tagIndex) + 1
    return type
  }

  /** Scans the first token after the text at `start`, in which a `<` that starts no token is a character. */
  private scanAfterText(start: number): TokenType {
    const { source } = this
    for (let offset = source.indexOf('<', start); offset >= 0; offset = source.indexOf('<', offset + 1)) {
      if (this.startsToken(offset)) return this.scanToken(offset)
    }
    this.start = this.end = this.length
    return TokenType.EndOfInput
  }

  private startsToken(offset: number): boolean {
    const index = this.window.seek(offset)
    const code = this.window.bytes[index + 1]!
    if (isAsciiLetter(code)) return true
    if (code === CharCode.Slash) return offset + 2 < this.length
    return code === CharCode.ExclamationMark || code === CharCode.QuestionMark
  }

  /** Scans the tag at `start`, which does not end in the window. */
  private rescanTag(start: number): TokenType {
    if (!this.window.isFinal) {
      this.window.copyFrom(start)
      return this.scanToken(start)
    }
    // The tokenizer discards a tag in which the input ends.
    this.start = start
    this.end = this.length
    return TokenType.EndOfInput
  }

  /**
   * Returns the end offset of `cell` if its end tag or the most common forms of the tags that imply it follow the
   * whitespace at `start`. Otherwise returns -1.
   */
  findCellEnd(start: number, cell: Element): number {
    const { window } = this
    let index = window.seek(start)
    const { bytes, view } = window
    while (bytes[index] !== CharCode.LessThan) if (!isHtmlSpace(bytes[index++]!)) return -1
    const offset = window.start + index
    const endTag = view.getInt32(index + 1, true) | END_TAG_CASE_BITS
    if (endTag === (cell === TD ? TD_END_TAG : TH_END_TAG)) return offset + '</td>'.length
    const startTag = view.getInt32(index, true)
    return endTag === TR_END_TAG || startTag === TD_START_TAG || startTag === TD_WITH_ATTRIBUTES ? offset : -1
  }

  /** Returns the end offset of the content of the current raw text element. */
  findRawTextEnd(): number {
    const { source, element } = this
    const pattern = rawTextPatterns.getOrInsertComputed(
      element.name,
      (name) => new RegExp(`</${name}[\\t\\n\\f\\r />]`, 'gi'),
    )
    // `indexOf` is several times faster than the pattern, and a style sheet rarely contains `<`.
    pattern.lastIndex = Math.max(source.indexOf('<', this.end), this.end)
    // In a script, `<!-- <script>` makes the next `</script>` text.
    let escapeLevel = 0
    for (let match = pattern.exec(source); match; match = pattern.exec(source)) {
      if (match[0] === '<!') escapeLevel ||= 1
      else if (match[0] === '-->') escapeLevel = 0
      else if (match[0][1] !== '/') escapeLevel &&= 2
      else if (escapeLevel === 2) escapeLevel = 1
      else return match.index
    }
    return source.length
  }

  /** Scans a comment, a doctype or a bogus comment, or else the token after the `<` at `offset`, which is text. */
  private scanComment(offset: number): TokenType {
    if (!this.startsToken(offset)) return this.scanAfterText(offset + 1)
    const { source } = this
    this.start = offset
    let end: number
    if (
      source.startsWith('<!--', offset) &&
      !source.startsWith('>', offset + 4) &&
      !source.startsWith('->', offset + 4)
    ) {
      COMMENT_END.lastIndex = offset + 4
      end = COMMENT_END.test(source) ? COMMENT_END.lastIndex : 0
    } else {
      end = source.indexOf('>', offset + 2) + 1
    }
    this.end = end || source.length
    return TokenType.Comment
  }

  /** `start` and `end` are the indexes of a name that is not in `ELEMENTS`. */
  private getUnknownElement(start: number, end: number): Element {
    const { window, unknownNames } = this
    let element = unknownNames.findValue(window, start, window.bytes[end]!, 0)
    if (element === undefined) {
      const rawName = window.sliceText(start, end)
      const name = rawName.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()).replaceAll('\0', '\ufffd')
      this.unknownElements ??= new Map()
      element = this.unknownElements.getOrInsertComputed(name, createUnknownElement)
      unknownNames.addValue(window, start, rawName, element)
    }
    return element
  }
}
