// Scans the attributes of a tag. Values that recur, such as styles and classes, are decoded and parsed once per
// document. Values that differ in each tag, such as link targets, are recorded as offsets and decoded on demand.
// https://html.spec.whatwg.org/multipage/parsing.html#before-attribute-name-state

import { CharCode } from '../../../util/character-codes'
import {
  ATTRIBUTES,
  Attribute,
  type Attributes,
  AttributeValue,
  decodeAttributeValue,
  getNameBit,
  NO_ATTRIBUTES,
  OTHER_ATTRIBUTES,
  TagSource,
  type ValueRange,
} from './attributes'
import { createNameTrie, Trie } from './name-trie'
import { SourceWindow } from './source-window'
import { SubstringCache } from './substring-cache'

const attributeTrie = createNameTrie([...ATTRIBUTES])
const attributeByState = Int32Array.from(attributeTrie.entries, (attribute) => attribute ?? 0)
const UNIQUE_ATTRIBUTES =
  Attribute.Href | Attribute.Title | Attribute.Id | Attribute.Src | Attribute.Alt | Attribute.AriaLabel
/** The index of the hyphen in `aria-*` and `data-*`. */
const PREFIX_HYPHEN_INDEX = 4
const HYPHEN = 0x2d

/** The bits of a byte's class in a tag. */
enum ByteClass {
  Space = 1,
  EndsTagName = 2,
  EndsAttributeName = 4,
}

const BYTE_CLASSES = new Uint8Array(256)
for (const [characters, byteClass] of [
  ['\t\n\f\r ', ByteClass.Space | ByteClass.EndsTagName | ByteClass.EndsAttributeName],
  ['/>', ByteClass.EndsTagName | ByteClass.EndsAttributeName],
  ['=', ByteClass.EndsAttributeName],
] as const) {
  for (const character of characters) BYTE_CLASSES[character.charCodeAt(0)] = byteClass
}

export function isHtmlSpace(code: number): boolean {
  return code <= CharCode.Space && (BYTE_CLASSES[code]! & ByteClass.Space) !== 0
}

export function endsTagName(byte: number): boolean {
  return (BYTE_CLASSES[byte]! & ByteClass.EndsTagName) !== 0
}

/** Scanners that read the same document, or parts of it, should share one cache. */
export class ScanCache {
  readonly values = new SubstringCache<AttributeValue>(128)
  private window: SourceWindow | undefined = undefined

  /** The scanners of the first `source` share one window, so that they copy it once. */
  getWindow(source: string): SourceWindow {
    this.window ??= new SourceWindow(source)
    return this.window.source === source ? this.window : new SourceWindow(source)
  }
}

export class AttributeScanner {
  attributes = NO_ATTRIBUTES
  selfClosing = false
  /** Maps the text between a tag's name and its `>` to its attributes. */
  private readonly lists = new SubstringCache<Attributes>(128)
  /** Whether the last parsed tag has an `id` or an `href`. Such a tag rarely recurs, so it is not cached. */
  private hasUniqueValue = false
  /** Has a bit for each tag name whose last tag had a unique value. Its next tag is not looked up. */
  private uniqueNameBits = 0

  /** `attributeMask` has the bits of the attributes to read. */
  constructor(
    private readonly window: SourceWindow,
    private readonly attributeMask: number,
    private readonly values: SubstringCache<AttributeValue>,
  ) {}

  /**
   * Sets `attributes` and `selfClosing` from the bytes at index `start` of the window. Returns the index of the tag's
   * `>`, which is at least the window's length if the tag does not end in it. `nameHash` is equal for equal tag names.
   */
  scanAttributes(start: number, nameHash: number): number {
    const { window, lists } = this
    const nameBit = 1 << (nameHash & 15)
    const mayRecur = (this.uniqueNameBits & nameBit) === 0
    const attributes = mayRecur ? lists.findValue(window, start, CharCode.GreaterThan, 0) : undefined
    if (attributes !== undefined) {
      this.attributes = attributes
      this.selfClosing = window.bytes[lists.end - 1] === CharCode.Slash
      return lists.end
    }
    const end = this.parseAttributes(start)
    if (this.hasUniqueValue) this.uniqueNameBits |= nameBit
    else if (!mayRecur) this.uniqueNameBits &= ~nameBit
    // The ends differ if a quoted value contains `>`. A slash can also be the end of an unquoted value.
    else if (
      end === lists.end &&
      end < window.length &&
      this.selfClosing === (window.bytes[end - 1] === CharCode.Slash)
    )
      lists.addValue(window, start, window.sliceText(start, end), this.attributes)
    return end
  }

  private parseAttributes(start: number): number {
    const { window, attributeMask } = this
    const { bytes, length } = window
    const { transitions } = attributeTrie
    const byteClasses = BYTE_CLASSES
    let attributes = NO_ATTRIBUTES
    let mask = 0
    let ranges: ValueRange | undefined
    let nameBits = 0
    let allAttributes = 0
    let needsSource = (attributeMask & OTHER_ATTRIBUTES) !== 0
    let selfClosing = false
    let index = start
    for (let code = bytes[index]!; code !== CharCode.GreaterThan;) {
      selfClosing = code === CharCode.Slash
      if (byteClasses[code]! & ByteClass.EndsTagName) {
        code = bytes[++index]!
        continue
      }
      const nameStart = index
      let state: number = Trie.StartState
      do {
        state = transitions[(state << Trie.RowLengthLog2) | code]!
        code = bytes[++index]!
      } while ((byteClasses[code]! & ByteClass.EndsAttributeName) === 0)
      // Of duplicate attributes, the first is used.
      const attribute = attributeByState[state]! & attributeMask & ~mask
      allAttributes |= attributeByState[state]!
      nameBits |= getNameBit(bytes[nameStart]!, index - nameStart)
      if (attribute === 0 && bytes[nameStart + PREFIX_HYPHEN_INDEX] === HYPHEN) needsSource = true
      while (byteClasses[code]! & ByteClass.Space) code = bytes[++index]!

      let valueStart = index
      let valueEnd = index
      let value: AttributeValue | undefined
      if (code === CharCode.Equals) {
        do code = bytes[++index]!
        while (byteClasses[code]! & ByteClass.Space)
        if (code === CharCode.DoubleQuote || code === CharCode.SingleQuote) {
          valueStart = index + 1
          if (attribute & ~UNIQUE_ATTRIBUTES) value = this.readQuotedValue(valueStart, code, attribute)
          valueEnd = attribute & ~UNIQUE_ATTRIBUTES ? this.values.end : window.findByte(code, valueStart)
          index = valueEnd + 1
          code = bytes[index]!
        } else {
          valueStart = index
          while (code !== CharCode.GreaterThan && (byteClasses[code]! & ByteClass.Space) === 0)
            code = bytes[++index]!
          valueEnd = index
        }
      }
      if (index >= length) return index
      mask |= attribute
      if (attribute & UNIQUE_ATTRIBUTES) {
        ranges = { attribute, start: window.start + valueStart, end: window.start + valueEnd, next: ranges }
      } else if (attribute !== 0) {
        value ??= new AttributeValue(attribute, decodeAttributeValue(window.sliceText(valueStart, valueEnd)))
        attributes = value.addTo(attributes)
      }
    }
    this.hasUniqueValue = (allAttributes & (Attribute.Id | Attribute.Href)) !== 0
    if (ranges !== undefined || (needsSource && (mask !== 0 || attributeMask & OTHER_ATTRIBUTES))) {
      const tag = new TagSource(window.source, window.start + start, window.start + index, nameBits, ranges)
      attributes = attributes.withSource(tag, mask)
    }
    this.attributes = attributes
    this.selfClosing = selfClosing
    return index
  }

  /** Returns undefined if the value does not end in the window. */
  private readQuotedValue(start: number, quote: number, attribute: Attribute): AttributeValue | undefined {
    const { window, values } = this
    let value = values.findValue(window, start, quote, attribute)
    if (value === undefined && values.end < window.length) {
      const raw = window.sliceText(start, values.end)
      value = new AttributeValue(attribute, decodeAttributeValue(raw))
      values.addValue(window, start, raw, value)
    }
    return value
  }
}
