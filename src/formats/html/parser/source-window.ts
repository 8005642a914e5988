// A copy of a part of the source, with one byte for each UTF-16 code unit. Reading a typed array is several times
// faster than `charCodeAt`, and can compare four characters at once. An ASCII character is its own code. Any other
// code unit is the first byte of its UTF-8 encoding, so its high bit is set.

import { CharCode } from '../../../util/character-codes'
import { sliceText } from '../../../util/strings'

/** The high and the low bit of each byte of a 32-bit word. The bundler inlines the members of an enum. */
export enum Bytes {
  HighBits = 0x80808080 | 0,
  LowBits = 0x01010101,
}

/** In code units. */
enum Length {
  /** The length doubles while the source is read sequentially. */
  MinWindow = 2048,
  MaxWindow = 32_768,
  /** `seek` copies at least this many code units after its offset, unless the source ends first. */
  MinLookahead = 8,
}
const MAX_BYTES_PER_CODE_UNIT = 3
/** The least first bytes of the UTF-8 sequences of three and four bytes. */
enum Lead {
  ThreeBytes = 0xe0,
  FourBytes = 0xf0,
}

const encoder = new TextEncoder()
/** Follows the copy, and ends text, a name or a quoted value, so that loops need no bounds check. */
const SENTINEL = encoder.encode('\0>"\'>\0\0\0\0\0\0\0\0\0\0\0')

function createBuffer(length: number): Uint8Array {
  return new Uint8Array(length * MAX_BYTES_PER_CODE_UNIT + SENTINEL.length)
}

/** Allocating a buffer takes longer than reading a small table, so all windows share one. */
const sharedBytes = createBuffer(Length.MaxWindow)
const sharedView = new DataView(sharedBytes.buffer)
/** The range of the last copy, which a window empties when it overwrites that copy. */
let lastRange = { seekLength: 0 }
let copyCount = 0

export class SourceWindow {
  bytes = sharedBytes
  view: DataView = sharedView
  /** The source offset of `bytes[0]`. */
  start = 0
  /** The number of code units copied. */
  length = 0
  /** Whether the copy reaches the end of the source. */
  isFinal = false
  /** Identifies the current copy among those of all windows. */
  copyNumber = 0
  /** `seek` needs no new copy for an index below `seekLength`. */
  private readonly range = { seekLength: 0 }

  constructor(readonly source: string) {}

  /** Moves the window to `offset` if necessary, and returns the index of `offset` in `bytes`. */
  seek(offset: number): number {
    const index = offset - this.start
    if (index >= 0 && index < this.range.seekLength) return index
    this.copyFrom(offset)
    return 0
  }

  /** Moves the start of the window to `offset`. At least doubles the part of the copy that follows `offset`. */
  copyFrom(offset: number): void {
    const { source } = this
    const remainder = this.start + this.length - offset
    const isSequential = this.copyNumber === copyCount && offset >= this.start && remainder >= 0
    let length = isSequential
      ? Math.max(Math.min(2 * this.length, Length.MaxWindow), 2 * remainder, Length.MinWindow)
      : Length.MinWindow
    // A source that fits is copied at once.
    if (source.length <= Length.MaxWindow) length = Length.MaxWindow
    const text = source.slice(offset, offset + length)
    this.bytes = text.length > Length.MaxWindow ? createBuffer(text.length) : sharedBytes
    this.view = this.bytes === sharedBytes ? sharedView : new DataView(this.bytes.buffer)
    this.start = offset
    this.length = text.length
    this.isFinal = offset + length >= source.length
    this.copyNumber = copyCount = (copyCount + 1) & 0x3fffffff
    lastRange.seekLength = 0
    lastRange = this.range
    lastRange.seekLength = text.length + 1 - (this.isFinal ? 0 : Length.MinLookahead)
    const { written } = encoder.encodeInto(text, this.bytes)
    if (written > text.length) this.removeContinuationBytes(written)
    this.bytes.set(SENTINEL, text.length)
  }

  /** `start` and `end` are indexes in `bytes`. */
  sliceText(start: number, end: number): string {
    return sliceText(this.source, this.start + start, this.start + end)
  }

  /** Returns the index of the first `byte` at or after `start`. The sentinel must contain `byte`. */
  findByte(byte: number, start: number): number {
    const { view } = this
    const pattern = Math.imul(byte, Bytes.LowBits)
    for (let index = start; ; index += 4) {
      const difference = view.getInt32(index, true) ^ pattern
      // The lowest set bit is the high bit of the first zero byte of `difference`.
      const zeroBytes = (difference - Bytes.LowBits) & ~difference & Bytes.HighBits
      if (zeroBytes !== 0) return index + ((31 - Math.clz32(zeroBytes & -zeroBytes)) >> 3)
    }
  }

  /** Compares two ranges of ASCII bytes. Eight such bytes are never NaN or -0, so they compare as one float. */
  hasEqualBytes(first: number, second: number, length: number): boolean {
    const { view, bytes } = this
    let index = 0
    if (length < 8) {
      while (index < length && bytes[first + index] === bytes[second + index]) index++
      return index === length
    }
    for (; index < length - 8; index += 8)
      if (view.getFloat64(first + index, true) !== view.getFloat64(second + index, true)) return false
    return view.getFloat64(first + length - 8, true) === view.getFloat64(second + length - 8, true)
  }

  private removeContinuationBytes(byteCount: number): void {
    const { bytes, view } = this
    for (let readIndex = 0, writeIndex = 0; readIndex < byteCount;) {
      while (((view.getInt32(readIndex, true) | view.getInt32(readIndex + 4, true)) & Bytes.HighBits) === 0) {
        view.setFloat64(writeIndex, view.getFloat64(readIndex, true), true)
        readIndex += 8
        writeIndex += 8
        if (readIndex >= byteCount) return
      }
      // The next eight bytes include the first byte of a sequence.
      let byte = bytes[readIndex]!
      for (; byte <= CharCode.MaxAscii; byte = bytes[++readIndex]!) bytes[writeIndex++] = byte
      do {
        bytes[writeIndex++] = byte
        readIndex += byte < Lead.ThreeBytes ? 2 : byte < Lead.FourBytes ? 3 : 4
        // The second half of a surrogate pair.
        if (byte >= Lead.FourBytes) bytes[writeIndex++] = byte
        byte = bytes[readIndex]!
      } while (byte > CharCode.MaxAscii && readIndex < byteCount)
    }
  }
}
