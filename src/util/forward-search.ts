// Regular expression searches for a scan that only advances. Caching each result keeps the scan linear.

export class ForwardSearch {
  private readonly matches = new Map<RegExp | string, RegExpExecArray | null>()

  constructor(private readonly text: string) {}

  /**
   * Returns the first match at or after `offset`, which must not decrease between calls with the same `pattern`.
   * A `RegExp` must be global. A string is compiled as a case-insensitive pattern.
   */
  findMatch(pattern: RegExp | string, offset: number): RegExpExecArray | null {
    let match = this.matches.get(pattern)
    if (match === undefined || (match !== null && match.index < offset)) {
      match = matchAt(typeof pattern === 'string' ? new RegExp(pattern, 'gi') : pattern, this.text, offset)
      this.matches.set(pattern, match)
    }
    return match
  }

  /** Like `findMatch`, but returns the offset of the match, or `Infinity`. */
  findOffset(pattern: RegExp | string, offset: number): number {
    return this.findMatch(pattern, offset)?.index ?? Infinity
  }
}

/** Executes the sticky or global `pattern` at `offset`. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset
  return pattern.exec(text)
}

/** Returns the end offset of the match of the sticky `pattern` at `offset`, or -1. */
export function findMatchEnd(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset
  return pattern.test(text) ? pattern.lastIndex : -1
}
