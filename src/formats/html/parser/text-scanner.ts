// Scans text for the parsers. Most text needs neither decoding nor whitespace collapsing, which one pass detects.

import { decodeHTML } from 'entities/decode'
import { CharCode, isAsciiLetter, isSpace } from '../../../util/character-codes'
import { getCharCode, sliceText } from '../../../util/strings'
import type { DocumentListener } from './events'
import type { SourceWindow } from './source-window'
import { SubstringCache } from './substring-cache'

/** The bits of a byte's class. A word character has none. */
enum ByteClass {
  Delimiter = 1,
  Space = 2,
  Whitespace = 4,
  /** The first UTF-8 byte of word characters, and also of spaces or of characters that `onText` removes. */
  Ambiguous = 8,
}

const BYTE_CLASSES = new Uint8Array(256).fill(ByteClass.Delimiter, 0, CharCode.Space)
for (const byte of [CharCode.LessThan, CharCode.Ampersand, CharCode.MaxAscii])
  BYTE_CLASSES[byte] = ByteClass.Delimiter
for (const byte of [0xc2, 0xe1, 0xe2, 0xe3, 0xef])
  BYTE_CLASSES[byte] = ByteClass.Delimiter | ByteClass.Ambiguous
for (const byte of [CharCode.Tab, CharCode.LineFeed, CharCode.FormFeed, CharCode.CarriageReturn])
  BYTE_CLASSES[byte] = ByteClass.Delimiter | ByteClass.Whitespace
BYTE_CLASSES[CharCode.Space] = ByteClass.Space | ByteClass.Whitespace
const NON_WHITESPACE = /[^\t\n\f\r ]/g

/** Whether `code` is neither a space nor one that `onText` removes: a control, soft hyphen or zero-width character. */
function isWordCharacter(code: number): boolean {
  if (code <= 0xad) return code > CharCode.NoBreakSpace && code !== 0xad
  return (
    !isSpace(code) && (code < 0x200b || code > 0x200d) && code !== 0x2060 && code !== CharCode.ByteOrderMark
  )
}

export class TextScanner {
  /** Maps a character reference to its character, or to `''` if that needs `onText` with the text around it. */
  private readonly references = new SubstringCache<string>(16)
  private readonly source: string

  constructor(private readonly window: SourceWindow) {
    this.source = window.source
  }

  findWhitespaceEnd(start: number): number {
    const { window } = this
    const byteClasses = BYTE_CLASSES
    let index = window.seek(start)
    const { bytes } = window
    while (byteClasses[bytes[index]!]! & ByteClass.Whitespace) index++
    const end = window.start + index
    return index < window.length || window.isFinal ? end : this.findLongWhitespaceEnd(end)
  }

  private findLongWhitespaceEnd(start: number): number {
    NON_WHITESPACE.lastIndex = start
    return NON_WHITESPACE.exec(this.source)?.index ?? this.source.length
  }

  /** Returns the end offset of the plain words, separated by single spaces, that begin at `start`. */
  findWordsEnd(start: number): number {
    const { window } = this
    const byteClasses = BYTE_CLASSES
    // A space ends the words if it follows a space or is at `start`. Branching on each space would be much slower.
    let endingClasses = ByteClass.Delimiter | ByteClass.Space
    let offset = start
    for (;;) {
      let index = window.seek(offset)
      const { bytes } = window
      let byteClass = byteClasses[bytes[index]!]!
      while ((byteClass & endingClasses) === 0) {
        endingClasses = (byteClass & ByteClass.Space) | ByteClass.Delimiter
        index = (index + 1) | 0
        byteClass = byteClasses[bytes[index]!]!
      }
      offset = window.start + index
      if (byteClass & ByteClass.Ambiguous) {
        if (!isWordCharacter(getCharCode(this.source, offset))) break
        endingClasses = ByteClass.Delimiter
        offset++
      } else if (index < window.length || window.isFinal) break
    }
    return offset > start && endingClasses & ByteClass.Space ? offset - 1 : offset
  }

  /** Emits the plain words and whitespace that begin at `start`, and returns their end offset. */
  emitPlainText(start: number, listener: DocumentListener): number {
    const { window } = this
    for (let offset = start; ;) {
      const index = window.seek(offset)
      const byte = window.bytes[index]!
      if (byte === CharCode.LessThan) return offset
      if (BYTE_CLASSES[byte]! & ByteClass.Whitespace) {
        if (listener.preservesLineBreaks) return offset
        offset = this.findWhitespaceEnd(offset + 1)
        listener.onWhitespace()
      } else {
        const end =
          byte === CharCode.Ampersand ? this.emitReference(index, listener) : this.findWordsEnd(offset)
        if (end === offset) return offset
        if (byte !== CharCode.Ampersand) listener.onWords(sliceText(this.source, offset, end))
        offset = end
      }
    }
  }

  /**
   * Emits the character reference at `start`, an index in the window, if it is a word character or a no-break space.
   * Returns the offset of the first character that was not emitted.
   */
  private emitReference(start: number, listener: DocumentListener): number {
    const { window, references } = this
    const { bytes } = window
    let end = start + 1
    while (
      isAsciiLetter(bytes[end]!) ||
      (bytes[end]! >= CharCode.NumberSign && bytes[end]! <= CharCode.Digit9)
    )
      end++
    if (bytes[end] !== CharCode.Semicolon) return window.start + start
    let text = references.findValue(window, start, CharCode.Semicolon, 0)
    if (text === undefined) {
      text = decodeHTML(window.sliceText(start, end + 1))
      const code = text.charCodeAt(0)
      const isPlain =
        code <= CharCode.MaxAscii ? code > CharCode.Space && code < CharCode.MaxAscii : isWordCharacter(code)
      if (text.length > 1 || !(isPlain || code === CharCode.NoBreakSpace)) text = ''
      references.addValue(window, start, window.sliceText(start, end), text)
    }
    if (text === '') return window.start + start
    // A listener can move the window.
    const endOffset = window.start + end + 1
    if (text === '\xa0') listener.onText(text)
    else listener.onWords(text)
    return endOffset
  }

  /**
   * Decodes and emits the text from `start` to `end`. Returns false on a null character, which needs the parse5
   * fallback.
   */
  emitDecodedText(start: number, end: number, listener: DocumentListener): boolean {
    let raw = sliceText(this.source, start, end)
    if (listener.preservesLineBreaks) raw = raw.replace(/\r\n?/g, '\n')
    if (raw.includes('\0')) return false
    listener.onText(decodeText(raw))
    return true
  }
}

export function decodeText(raw: string): string {
  return raw.includes('&') ? decodeHTML(raw) : raw
}
