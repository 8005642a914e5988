// Matches CSS property names, keywords and units in place, ignoring case. They have only letters and hyphens, so a
// state of this trie fills one cache line. With the rows of the parser's trie, each character would miss the cache.

import { CharCode, isAsciiLetter } from '../../../util/character-codes'
import { getCharCode } from '../../../util/strings'

export enum State {
  /** Every transition from it leads back to it. */
  Dead,
  Start,
}

enum Column {
  /** Of the letters, from 1. Column 0 has no transitions. */
  LetterMask = 0x1f,
  Hyphen = 27,
  CountLog2 = 5,
}

const COLUMNS = Uint8Array.from({ length: CharCode.MaxAscii + 1 }, (_, code) =>
  isAsciiLetter(code) ? code & Column.LetterMask : code === '-'.charCodeAt(0) ? Column.Hyphen : 0,
)

export class KeywordTrie<Entry> {
  /** Indexed by state: the entry whose keyword ends in that state. */
  readonly entries: (Entry | undefined)[] = [undefined, undefined]
  private readonly transitions: Uint16Array

  constructor(keywords: [keyword: string, entry: Entry][]) {
    const maxStateCount = keywords.reduce((count, [keyword]) => count + keyword.length, State.Start + 1)
    this.transitions = new Uint16Array(maxStateCount << Column.CountLog2)
    for (const [keyword, entry] of keywords) {
      let state: number = State.Start
      for (let offset = 0; offset < keyword.length; offset++) {
        const index = (state << Column.CountLog2) | COLUMNS[keyword.charCodeAt(offset)]!
        state = this.transitions[index] ||= this.entries.push(undefined) - 1
      }
      this.entries[state] = entry
    }
  }

  getNextState(state: number, code: number): number {
    return code > CharCode.MaxAscii
      ? State.Dead
      : this.transitions[(state << Column.CountLog2) | COLUMNS[code]!]!
  }

  /** Returns the entry of the keyword that is a range of `css`. */
  findEntry(css: string, start: number, end: number): Entry | undefined {
    let state: number = State.Start
    for (let offset = start; offset < end && state !== State.Dead; offset++)
      state = this.getNextState(state, getCharCode(css, offset))
    return this.entries[state]
  }
}
