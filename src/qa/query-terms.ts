// Expands each term of a question to the postings that satisfy it: the term itself, synonyms, acronyms and
// misspellings. Expansion happens at search time, so it needs no change to the indexed tables.

import type { Validator } from '../util/validation'
import { extractTerms, weighTerms } from '../values/terms'
import { createInitialsPattern, listAbbreviations, listAcronyms } from './acronyms'
import { HEADER_MASK, type InvertedIndex, type Posting } from './inverted-index'
import { RELATED_WORDS } from './related-words'

/** Groups of words or phrases with the same meaning. */
export type Synonyms = readonly (readonly string[])[]

export const synonymsValidator: Validator = {
  description: 'an array of arrays of strings, such as [["revenue", "net sales"]]',
  test: (groups) =>
    Array.isArray(groups) &&
    groups.every((group) => Array.isArray(group) && group.every((phrase) => typeof phrase === 'string')),
}

export interface QueryTerm {
  term: string
  weight: number
  /** Each way to satisfy the term. Only the term itself has weight 1. */
  alternatives: { postings: readonly Posting[]; weight: number; tableCount: number }[]
}

/** Each term requires a lookup, so a document-length question would take seconds. */
const MAX_QUERY_TERMS = 500
const MAX_ABBREVIATED_LENGTH = 2000
/** Each acronym requires a scan of all chunks. */
const MAX_ACRONYM_COUNT = 8

const MIN_PREFIX_LENGTH = 3
/** Relative to the term itself, which has weight 1. */
const MATCH_WEIGHTS = {
  synonym: 0.95,
  cellInitials: 0.95,
  fuzzy: 0.8,
  compound: 0.8,
  initials: 0.7,
  acronym: 0.7,
  related: 0.6,
  prefix: 0.6,
}

const LATIN_TERM = /^[a-z]+$/
const AMPERSAND_WORD = /\b[a-z]{1,3}&[a-z]{1,3}\b/gi

/** Postings that satisfy each of the question's terms in `phrase`. */
interface Expansion {
  phrase: string[]
  postings: readonly Posting[]
  weight: number
}

interface SynonymRule {
  phrase: string[]
  group: string[][]
  weight: number
}

export class QueryExpander {
  readonly #rulesByFirstTerm = new Map<string, SynonymRule[]>()

  constructor(
    private readonly index: InvertedIndex,
    synonyms: Synonyms,
  ) {
    this.#addRules(synonyms, MATCH_WEIGHTS.synonym)
    this.#addRules(RELATED_WORDS, MATCH_WEIGHTS.related)
  }

  /** Returns the distinct terms of `question`, and `sequence`, which is all its terms in order. */
  expandQuestion(question: string): { terms: QueryTerm[]; sequence: string[] } {
    const sequence = extractTerms(question).slice(0, MAX_QUERY_TERMS)
    const terms = new Map<string, QueryTerm>()
    for (const [term, weight] of weighTerms(sequence)) terms.set(term, { term, weight, alternatives: [] })
    const expansions = [
      ...terms.keys().flatMap((term) => this.#expandSpelling(term)),
      ...this.#expandPhrases(sequence),
      ...this.#expandAcronyms(question.slice(0, MAX_ABBREVIATED_LENGTH)),
    ]
    for (const { phrase, postings, weight } of expansions) {
      const tableCount = this.index.countTables(postings)
      if (tableCount === 0) continue
      for (const term of new Set(phrase)) terms.get(term)?.alternatives.push({ postings, weight, tableCount })
    }
    return { terms: [...terms.values()], sequence }
  }

  *#expandSpelling(term: string): Generator<Expansion> {
    const { index } = this
    const phrase = [term]
    if (index.hasTerm(term)) yield { phrase, postings: index.getPostings(term), weight: 1 }
    else
      for (const other of index.findSimilarTerms(term))
        yield { phrase, postings: index.getPostings(other), weight: MATCH_WEIGHTS.fuzzy }
    if (!LATIN_TERM.test(term)) return
    // A column name is often truncated: "Att" for "attendance".
    for (let length = MIN_PREFIX_LENGTH; length < term.length; length++) {
      const postings = index.getPostings(term.slice(0, length)).filter((posting) => posting & HEADER_MASK)
      yield { phrase, postings, weight: MATCH_WEIGHTS.prefix }
    }
  }

  *#expandPhrases(sequence: string[]): Generator<Expansion> {
    const matchedRules = new Set<SynonymRule>()
    for (const [start, term] of sequence.entries()) {
      for (const rule of this.#rulesByFirstTerm.get(term) ?? [])
        if (rule.phrase.every((other, offset) => sequence[start + offset] === other)) matchedRules.add(rule)
      // "air time" matches "airtime".
      const phrase = sequence.slice(start, start + 2)
      const compound = phrase.join('')
      if (phrase.length === 2 && LATIN_TERM.test(compound))
        yield {
          phrase,
          postings: this.index.findPhrase(extractTerms(compound)),
          weight: MATCH_WEIGHTS.compound,
        }
    }
    for (const { phrase, group, weight } of matchedRules)
      for (const other of group)
        if (other !== phrase) yield { phrase, postings: this.index.findPhrase(other), weight }
  }

  *#expandAcronyms(text: string): Generator<Expansion> {
    const { index } = this
    const acronyms = listAcronyms(text.replace(AMPERSAND_WORD, (word) => word.toUpperCase()))
    for (const acronym of new Set(acronyms).values().take(MAX_ACRONYM_COUNT)) {
      const phrase = extractTerms(`${acronym} ${acronym}s`)
      const postings = index.findInitials(createInitialsPattern(acronym, false))
      yield { phrase, postings, weight: MATCH_WEIGHTS.initials }
      const cellPostings = index.findInitials(createInitialsPattern(acronym, true), postings)
      yield { phrase, postings: cellPostings, weight: MATCH_WEIGHTS.cellInitials }
    }
    for (const { phrase, acronyms } of listAbbreviations(text))
      for (const acronym of acronyms.filter((acronym) => index.hasTerm(acronym)))
        yield {
          phrase: extractTerms(phrase),
          postings: index.getPostings(acronym),
          weight: MATCH_WEIGHTS.acronym,
        }
  }

  #addRules(synonyms: Synonyms, weight: number): void {
    for (const phrases of synonyms) {
      const group = phrases.map(extractTerms).filter((phrase) => phrase.length > 0)
      for (const phrase of group)
        this.#rulesByFirstTerm.getOrInsertComputed(phrase[0]!, () => []).push({ phrase, group, weight })
    }
  }
}
