// Caches a value for each distinct substring of the source, such as the attributes of a tag. A `Map` would need each
// substring to be allocated and hashed, which takes several times as long as this lookup.

import { Bytes, type SourceWindow } from './source-window'

enum Size {
  /** Bounds the time of a lookup and the size of the cache. */
  MaxChainLength = 6,
  MaxTextLength = 4096,
}

interface Entry<Value> {
  hash: number
  text: string
  length: number
  /** The last occurrence of `text` is at `index` of that copy of the window. -1 if `text` is not ASCII. */
  copyNumber: number
  index: number
  value: Value
  next: Entry<Value> | undefined
}

export class SubstringCache<Value> {
  /** The index of the delimiter that ended the substring of the last `findValue`. */
  end = 0
  private hash = 0
  private isAscii = true
  private buckets: (Entry<Value> | undefined)[] | undefined = undefined

  /** `bucketCount` is a power of two. The cache holds a few times as many values. */
  constructor(private readonly bucketCount: number) {}

  /**
   * Looks up the substring from index `start` of `window` to the first `delimiter`, which must occur in the
   * window or its sentinel. Equal substrings with a different `kind` have separate values.
   */
  findValue(window: SourceWindow, start: number, delimiter: number, kind: number): Value | undefined {
    const { view } = window
    const pattern = Math.imul(delimiter, Bytes.LowBits)
    let hash = 0
    let allBits = 0
    let end = start
    for (; ; end += 4) {
      let word = view.getInt32(end, true)
      const difference = word ^ pattern
      // The lowest set bit is the high bit of the first zero byte of `difference`.
      const zeroBytes = (difference - Bytes.LowBits) & ~difference & Bytes.HighBits
      if (zeroBytes !== 0) {
        const bitCount = 24 - Math.clz32(zeroBytes & -zeroBytes)
        word &= ~(-1 << bitCount)
        hash = (Math.imul(hash, 31) + word) | 0
        allBits |= word
        end += bitCount >> 3
        break
      }
      hash = (Math.imul(hash, 31) + word) | 0
      allBits |= word
    }
    // Equal substrings of different kinds never have the same hash, because 30 bits of `kind` survive.
    hash = ((Math.imul(hash ^ (hash >> 15), 0x9e3779b1) >>> 2) ^ kind) & 0x3fffffff
    this.end = end
    this.hash = hash
    this.isAscii = (allBits & Bytes.HighBits) === 0
    if (this.buckets === undefined || end >= window.length) return undefined

    let chainLength = 0
    for (let entry = this.buckets[this.getBucketIndex(hash)]; entry !== undefined; entry = entry.next) {
      if (entry.hash === hash && entry.length === end - start) {
        const isEqual =
          entry.copyNumber === window.copyNumber
            ? window.hasEqualBytes(start, entry.index, end - start)
            : entry.text === window.sliceText(start, end)
        if (isEqual) {
          if (this.isAscii) entry.copyNumber = window.copyNumber
          entry.index = start
          return entry.value
        }
      }
      if (++chainLength === Size.MaxChainLength) entry.next = undefined
    }
    return undefined
  }

  /** Stores `value` for `text`, the substring at index `start` that the last `findValue` did not find. */
  addValue(window: SourceWindow, start: number, text: string, value: Value): void {
    const { hash } = this
    const length = this.end - start
    if (length > Size.MaxTextLength) return
    this.buckets ??= new Array(this.bucketCount)
    const bucketIndex = this.getBucketIndex(hash)
    const copyNumber = this.isAscii ? window.copyNumber : -1
    const next = this.buckets[bucketIndex]
    this.buckets[bucketIndex] = { hash, text, length, copyNumber, index: start, value, next }
  }

  private getBucketIndex(hash: number): number {
    return (hash >> 16) & (this.bucketCount - 1)
  }
}
