// A trie that matches tag and attribute names one character at a time, without allocating substrings.

import { CharCode, isAsciiLetter } from '../../../util/character-codes'

/** An enum, because the bundler inlines its members but makes a top-level constant a variable. */
export enum Trie {
  /** Each state has a row with one transition for each byte. */
  RowLengthLog2 = 8,
  /** The state before the first character. State 0 is the dead state: every transition from it leads back to it. */
  StartState = 1,
  StartRow = StartState << RowLengthLog2,
}

export interface NameTrie<Entry> {
  transitions: Uint16Array
  /** Indexed by state: the entry whose name ends in that state. */
  entries: (Entry | undefined)[]
}

/** The names must be lowercase ASCII. Matching ignores case. */
export function createNameTrie<Entry>(namedEntries: [name: string, entry: Entry][]): NameTrie<Entry> {
  const maxStateCount = namedEntries.reduce((count, [name]) => count + name.length, Trie.StartState + 1)
  const transitions = new Uint16Array(maxStateCount << Trie.RowLengthLog2)
  const entries: (Entry | undefined)[] = [undefined, undefined]
  for (const [name, entry] of namedEntries) {
    let state: number = Trie.StartState
    for (let offset = 0; offset < name.length; offset++) {
      const code = name.charCodeAt(offset)
      const row = state << Trie.RowLengthLog2
      state = transitions[row | code] ||= entries.push(undefined) - 1
      if (isAsciiLetter(code)) transitions[row | (code ^ CharCode.LowerCaseBit)] = state
    }
    entries[state] = entry
  }
  return { transitions, entries }
}
