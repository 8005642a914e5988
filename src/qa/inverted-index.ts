// Maps each term to the chunks and fields that contain it. A posting is one integer, so a search reads contiguous
// arrays and allocates nothing per match. A removed chunk keeps its postings until `compactPostings`.

import { extractTerms } from '../values/terms'
import { getInitials, listAcronyms } from './acronyms'
import { FIELDS, type Fields } from './passages'

export interface IndexedChunk {
  tableId: string
  /** The text of each of `FIELDS`: one line per cell, in which every term is delimited by spaces. */
  lines: string[]
  /** The initials of each of `FIELDS`, one line per cell. */
  initials: string[]
  /** The number of distinct terms in its rows. */
  length: number
}

/** The chunk's index, shifted left by `FIELD_BITS`, with a bit set for each field. */
export type Posting = number
export const FIELD_BITS = FIELDS.length
export const FIELD_MASK = (1 << FIELD_BITS) - 1
export const HEADER_MASK = 1 << FIELDS.indexOf('headers')
export const BODY_MASK = (1 << FIELDS.indexOf('labels')) | (1 << FIELDS.indexOf('cells'))

const FUZZY_TERM_PATTERN = /^\p{sc=Latin}{4,31}$/u
const MIN_FUZZY_LENGTH = 5

export class InvertedIndex {
  /** The chunks of a table are adjacent. A removed chunk is undefined. */
  chunks: (IndexedChunk | undefined)[] = []
  /** Sorted by chunk. Most terms are numbers that occur once, so a single posting has no array. */
  readonly #postingsByTerm = new Map<string, Posting | Posting[]>()
  readonly #rangesByTableId = new Map<string, { start: number; end: number }>()
  /** The letters that a misspelled term may lack. */
  readonly #alphabet = new Set('abcdefghijklmnopqrstuvwxyz')
  #chunkCount = 0
  #totalLength = 0

  get tableCount(): number {
    return this.#rangesByTableId.size
  }

  get averageLength(): number {
    return this.#totalLength / this.#chunkCount || 1
  }

  addTable(tableId: string, chunkTexts: Fields<string[]>[]): void {
    const start = this.chunks.length
    for (const texts of chunkTexts) this.#addChunk(tableId, texts)
    this.#rangesByTableId.set(tableId, { start, end: this.chunks.length })
  }

  removeTable(tableId: string): void {
    const { start, end } = this.#rangesByTableId.get(tableId)!
    for (const chunk of this.chunks.slice(start, end)) this.#totalLength -= chunk!.length
    this.#chunkCount -= end - start
    this.chunks.fill(undefined, start, end)
    this.#rangesByTableId.delete(tableId)
    if (this.chunks.length > 2 * this.#chunkCount) this.#compactPostings()
  }

  /** The result may include removed chunks. */
  getPostings(term: string): readonly Posting[] {
    const postings = this.#postingsByTerm.get(term) ?? []
    return typeof postings === 'number' ? [postings] : postings
  }

  hasTerm(term: string): boolean {
    return this.getPostings(term).some((posting) => this.chunks[posting >> FIELD_BITS])
  }

  countTables(postings: readonly Posting[]): number {
    let count = 0
    let previousId: string | undefined
    for (const posting of postings) {
      const id = this.chunks[posting >> FIELD_BITS]?.tableId ?? previousId
      if (id !== previousId) count++
      previousId = id
    }
    return count
  }

  /** Returns the postings of the fields in which `terms` are consecutive in one cell. */
  findPhrase(terms: string[]): readonly Posting[] {
    const [rarest = []] = terms.map((term) => this.getPostings(term)).sort((a, b) => a.length - b.length)
    if (terms.length === 1) return rarest
    const phrase = ` ${terms.join(' ')} `
    return rarest.flatMap((posting) => {
      const chunkIndex = posting >> FIELD_BITS
      const mask = getFieldMask(this.chunks[chunkIndex]?.lines ?? [], (text) => text.includes(phrase))
      return mask === 0 ? [] : (chunkIndex << FIELD_BITS) | mask
    })
  }

  /** Returns the postings of the fields whose initials match `pattern`, among `candidates` or else all chunks. */
  findInitials(pattern: RegExp, candidates?: Posting[]): Posting[] {
    const postings: Posting[] = []
    const isMatch = (text: string) => text.length > 2 && pattern.test(text)
    for (const chunkIndex of candidates?.map((posting) => posting >> FIELD_BITS) ?? this.chunks.keys()) {
      const mask = getFieldMask(this.chunks[chunkIndex]?.initials ?? [], isMatch)
      if (mask !== 0) postings.push((chunkIndex << FIELD_BITS) | mask)
    }
    return postings
  }

  /** Returns the indexed terms that differ from `term` by one insertion, deletion, substitution or transposition. */
  findSimilarTerms(term: string): string[] {
    if (term.length < MIN_FUZZY_LENGTH || !FUZZY_TERM_PATTERN.test(term)) return []
    const variants = new Set<string>()
    for (let index = 0; index <= term.length; index++) {
      const [prefix, suffix] = [term.slice(0, index), term.slice(index + 1)]
      const letter = term.charAt(index)
      variants.add(prefix + suffix).add(prefix + suffix.charAt(0) + letter + suffix.slice(1))
      for (const other of this.#alphabet)
        variants.add(prefix + other + suffix).add(prefix + other + letter + suffix)
    }
    return [...variants].filter((variant) => this.#postingsByTerm.has(variant))
  }

  #addChunk(tableId: string, texts: Fields<string[]>): void {
    const chunkIndex = this.chunks.length
    const chunk: IndexedChunk = { tableId, lines: [], initials: [], length: 0 }
    FIELDS.forEach((field, fieldIndex) => {
      const fieldBit = 1 << fieldIndex
      const [lines, initials] = [[''], ['']]
      for (const cell of new Set(texts[field])) {
        const terms = extractTerms(cell)
        for (const term of terms) {
          const previousMask = this.#addPosting(term, chunkIndex, fieldBit)
          if (fieldBit & BODY_MASK && !(previousMask & BODY_MASK)) chunk.length++
        }
        for (const acronym of listAcronyms(cell)) this.#addPosting(acronym, chunkIndex, fieldBit)
        lines.push(` ${terms.join(' ')} `)
        if (terms.length > 1) initials.push(getInitials(cell))
      }
      lines.push('')
      chunk.lines.push(lines.join('\n'))
      chunk.initials.push([...new Set(initials), ''].join('\n'))
    })
    this.chunks.push(chunk)
    this.#chunkCount++
    this.#totalLength += chunk.length
  }

  /** Returns the fields of the chunk that already had `term`. */
  #addPosting(term: string, chunkIndex: number, fieldBit: number): number {
    const postings = this.#postingsByTerm.get(term)
    const posting = (chunkIndex << FIELD_BITS) | fieldBit
    if (postings === undefined) {
      this.#postingsByTerm.set(term, posting)
      if (FUZZY_TERM_PATTERN.test(term)) for (const letter of term) this.#alphabet.add(letter)
      return 0
    }
    const isSingle = typeof postings === 'number'
    const last = isSingle ? postings : postings[postings.length - 1]!
    if (last >> FIELD_BITS === chunkIndex) {
      if (isSingle) this.#postingsByTerm.set(term, last | fieldBit)
      else postings[postings.length - 1] = last | fieldBit
      return last & FIELD_MASK
    }
    if (isSingle) this.#postingsByTerm.set(term, [last, posting])
    else postings.push(posting)
    return 0
  }

  /** Deletes the postings of removed chunks, and renumbers the other chunks. */
  #compactPostings(): void {
    let nextIndex = 0
    const newIndexes = this.chunks.map((chunk) => (chunk ? nextIndex++ : -1))
    for (const term of this.#postingsByTerm.keys()) {
      const postings = this.getPostings(term)
        .map((posting) => (newIndexes[posting >> FIELD_BITS]! << FIELD_BITS) | (posting & FIELD_MASK))
        .filter((posting) => posting >= 0)
      if (postings.length === 0) this.#postingsByTerm.delete(term)
      else this.#postingsByTerm.set(term, postings.length === 1 ? postings[0]! : postings)
    }
    for (const range of this.#rangesByTableId.values()) {
      const start = newIndexes[range.start]!
      Object.assign(range, { start, end: start + range.end - range.start })
    }
    this.chunks = this.chunks.filter(Boolean)
  }
}

function getFieldMask(texts: string[], isMatch: (text: string) => boolean): number {
  let mask = 0
  for (let fieldIndex = 0; fieldIndex < texts.length; fieldIndex++)
    if (isMatch(texts[fieldIndex]!)) mask |= 1 << fieldIndex
  return mask
}
