// The attributes of a start tag that affect rendering. The objects are immutable, and consecutive tags with the
// same values usually share one.

import { decodeHTMLAttribute } from 'entities/decode'
import { MAX_COLSPAN, MAX_ROWSPAN } from '../../../model/grid'
import { CharCode } from '../../../util/character-codes'
import { NO_STYLE, parseStyle, type Style } from './style'

/** One bit for each attribute that affects the rendered content. All other attributes are skipped. */
export enum Attribute {
  Style = 1 << 0,
  Colspan = 1 << 1,
  Rowspan = 1 << 2,
  Align = 1 << 3,
  Hidden = 1 << 4,
  AriaHidden = 1 << 5,
  Alt = 1 << 6,
  Href = 1 << 7,
  Type = 1 << 8,
  Value = 1 << 9,
  Start = 1 << 10,
  Reversed = 1 << 11,
  Checked = 1 << 12,
  Selected = 1 << 13,
  Disabled = 1 << 14,
  Multiple = 1 << 15,
  Label = 1 << 16,
  Open = 1 << 17,
  Close = 1 << 18,
  ListType = 1 << 19,
  Class = 1 << 20,
  Role = 1 << 21,
  Title = 1 << 22,
  AriaLabel = 1 << 23,
  Src = 1 << 24,
  Bgcolor = 1 << 25,
  Face = 1 << 26,
  Width = 1 << 27,
  Height = 1 << 28,
  Id = 1 << 29,
}

/** In a scanner's attribute mask, makes it create `Attributes` even for a tag that has no `Attribute`. */
export const OTHER_ATTRIBUTES = 1 << 30
/** The attribute mask for content that no style sheet applies to. */
export const CONTENT_ATTRIBUTES = ~(OTHER_ATTRIBUTES | Attribute.Id)

const ATTRIBUTE_SYNTAX =
  /([^\t\n\f\r />][^\t\n\f\r />=]*)(?:[\t\n\f\r ]*=[\t\n\f\r ]*(?:"([^"]*)"|'([^']*)'|([^\t\n\f\r >]*)))?/g

export function decodeAttributeValue(raw: string): string {
  const value = raw.includes('\0') ? raw.replaceAll('\0', '\ufffd') : raw
  return value.includes('&') ? decodeHTMLAttribute(value) : value
}

function parseAttributeList(text: string): Map<string, string> {
  const valuesByName = new Map<string, string>()
  for (const match of text.matchAll(ATTRIBUTE_SYNTAX))
    valuesByName.getOrInsert(
      match[1]!.toLowerCase(),
      decodeAttributeValue(match[2] ?? match[3] ?? match[4] ?? ''),
    )
  return valuesByName
}

/** Maps each HTML attribute name to its bit: `aria-hidden` to `AriaHidden`. */
export const ATTRIBUTES = new Map(
  Object.entries(Attribute).flatMap(([key, bit]) =>
    typeof bit === 'number' ? [[key.replace(/\B[A-Z]/g, '-$&').toLowerCase(), bit] as const] : [],
  ),
)

/** Hashes an attribute name to one bit, by its first character and its length. */
export function getNameBit(firstCode: number, length: number): number {
  // Shifts use the low five bits of their count, so the case of a letter has no effect.
  return firstCode > CharCode.MaxAscii ? 1 : 1 << (firstCode + 3 * length)
}

/** A linked list of the source ranges of undecoded values. */
export interface ValueRange {
  attribute: Attribute
  start: number
  end: number
  next: ValueRange | undefined
}

/** The undecoded attributes of one tag. `nameBits` has the result of `getNameBit` for each name. */
export class TagSource {
  private valuesByName: Map<string, string> | undefined = undefined

  constructor(
    private readonly source: string,
    private readonly start: number,
    private readonly end: number,
    private readonly nameBits: number,
    private readonly ranges: ValueRange | undefined,
  ) {}

  getValue(attribute: Attribute): string {
    let range = this.ranges!
    while (range.attribute !== attribute) range = range.next!
    return decodeAttributeValue(this.source.slice(range.start, range.end))
  }

  get(name: string): string | undefined {
    if ((this.nameBits & getNameBit(name.charCodeAt(0), name.length)) === 0) return undefined
    this.valuesByName ??= parseAttributeList(this.source.slice(this.start, this.end))
    return this.valuesByName.get(name)
  }
}

/** The decoded value of one attribute, which is parsed once however many tags have it. */
export class AttributeValue {
  readonly style: Style
  readonly span: number
  readonly isCenteredOrRight: boolean
  private lastBase: Attributes | undefined = undefined
  private lastResult: Attributes | undefined = undefined

  constructor(
    readonly attribute: Attribute,
    readonly text: string,
  ) {
    this.style = attribute === Attribute.Style ? parseStyle(text) : NO_STYLE
    this.span = attribute & (Attribute.Rowspan | Attribute.Colspan) ? parseSpan(text) : 1
    this.isCenteredOrRight =
      attribute === Attribute.Align && text !== 'left' && /center|middle|right|end/i.test(text)
  }

  /** Returns `base` with this value. */
  addTo(base: Attributes): Attributes {
    if (base !== this.lastBase) {
      this.lastBase = base
      this.lastResult = base.withValue(this)
    }
    return this.lastResult!
  }
}

interface ValueList {
  value: AttributeValue
  next: ValueList | undefined
}

export class Attributes {
  constructor(
    /** Has the bit of each present attribute. */
    readonly mask: number,
    readonly style: Style,
    /** Parsed and clamped. `rowspan="0"` extends to the end of the row group, so it is stored as `MAX_ROWSPAN`. */
    readonly rowspan: number,
    readonly colspan: number,
    /** Whether `align` centers or right-aligns the content; `undefined` if the attribute is absent. */
    readonly isCenteredOrRight: boolean | undefined,
    private readonly values: ValueList | undefined,
    /** Has every attribute by name. Only a `TagSource` can have bits of `mask` that are not in `values`. */
    private readonly source: TagSource | ReadonlyMap<string, string> | undefined,
  ) {}

  withValue(value: AttributeValue): Attributes {
    const { attribute, span } = value
    return new Attributes(
      this.mask | attribute,
      attribute === Attribute.Style ? value.style : this.style,
      attribute === Attribute.Rowspan ? Math.min(span || MAX_ROWSPAN, MAX_ROWSPAN) : this.rowspan,
      attribute === Attribute.Colspan ? Math.min(span || 1, MAX_COLSPAN) : this.colspan,
      attribute === Attribute.Align ? value.isCenteredOrRight : this.isCenteredOrRight,
      { value, next: this.values },
      this.source,
    )
  }

  withSource(source: TagSource | ReadonlyMap<string, string>, mask = this.mask): Attributes {
    const { style, rowspan, colspan, isCenteredOrRight, values } = this
    return new Attributes(mask, style, rowspan, colspan, isCenteredOrRight, values, source)
  }

  /** Returns a copy whose `style` is the result of the cascade. */
  withStyle(style: Style): Attributes {
    const { mask, rowspan, colspan, isCenteredOrRight, values, source } = this
    return new Attributes(mask, style, rowspan, colspan, isCenteredOrRight, values, source)
  }

  getValue(attribute: Attribute): string | undefined {
    return this.mask & attribute ? this.findValue(attribute) : undefined
  }

  /**
   * Returns an attribute by its lowercase `name`. Slower than `getValue`. Unless the scanner's attribute mask has
   * `OTHER_ATTRIBUTES`, it finds only `aria-*` and `data-*`, in a tag that also has an attribute of that mask.
   */
  getValueByName(name: string): string | undefined {
    return this.source?.get(name)
  }

  private findValue(attribute: Attribute): string {
    for (let list = this.values; list !== undefined; list = list.next)
      if (list.value.attribute === attribute) return list.value.text
    return (this.source as TagSource).getValue(attribute)
  }
}

export const NO_ATTRIBUTES = new Attributes(0, NO_STYLE, 1, 1, undefined, undefined, undefined)

/** `valuesByName` has decoded values by lowercase name. */
export function createAttributes(valuesByName: ReadonlyMap<string, string>): Attributes {
  let attributes = NO_ATTRIBUTES.withSource(valuesByName)
  for (const [name, text] of valuesByName) {
    const attribute = ATTRIBUTES.get(name)
    if (attribute !== undefined) attributes = attributes.withValue(new AttributeValue(attribute, text))
  }
  return attributes
}

/** Parses the leading digits of `text` and ignores the rest. Returns 1 if there is no non-negative integer. */
function parseSpan(text: string): number {
  const match = /^[\t\n\f\r ]*(?:\+?(\d+)|-0+(?!\d))/.exec(text)
  return match ? Number(match[1] ?? 0) : 1
}
