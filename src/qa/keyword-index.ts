// Keyword search. The score is BM25F without term frequencies, because repetition in a column does not indicate
// relevance. The top tables then receive a boost for terms of the question that stand together in one cell, and a
// small one for terms in several distinct cells.
//
// The parameters were tuned on half of the benchmark's questions.

import { findCellMatches } from './cell-matches'
import {
  BODY_MASK,
  FIELD_BITS,
  FIELD_MASK,
  HEADER_MASK,
  type IndexedChunk,
  InvertedIndex,
} from './inverted-index'
import { FIELDS, type Fields } from './passages'
import { QueryExpander, type QueryTerm, type Synonyms } from './query-terms'
import { compareByScore, type ScoredTable } from './rank'

interface ChunkMatch extends ScoredTable {
  chunk: IndexedChunk
  /** The factor from a sum of term scores to `score`. */
  scale: number
}

export interface KeywordSearchOptions {
  /** The minimum number of top tables to return, if as many match. */
  count: number
  isIncluded: (tableId: string) => boolean
  /** Tables to return at any rank, if they match. */
  extraIds: ReadonlySet<string>
}

/** The state of one search, by chunk index. */
interface Accumulators {
  scores: Float64Array
  termCounts: Float64Array
  fieldMasks: Uint8Array
  /** The best score and weight among the alternatives of the current term. */
  termScores: Float64Array
  termWeights: Float64Array
}

const FIELD_WEIGHTS: Fields<number> = { caption: 16, headers: 8, labels: 1.5, cells: 1 }
const WEIGHTS_BY_MASK = Float64Array.from({ length: FIELD_MASK + 1 }, (_, mask) =>
  FIELDS.reduce((sum, field, index) => (mask & (1 << index) ? sum + FIELD_WEIGHTS[field] : sum), 0),
)
/** The BM25 parameters for saturation and length normalization. */
const BM25_K1 = 1.2
const BM25_B = 0.2
/** An IDF exponent below 1 reduces the weight of one rare term, such as a name that the relevant table omits. */
const IDF_EXPONENT = 0.7
const COVERAGE_EXPONENT = 0.35
/** A question that matches both a column header and a row identifies a cell. */
const HEADER_AND_ROW_BOOST = 1.1
const BEST_CELL_WEIGHT = 0.25
const OCCURRENCE_EXPONENT = 0.06
const PHRASE_CANDIDATE_COUNT = 50

export class KeywordIndex {
  readonly #index = new InvertedIndex()
  readonly #expander: QueryExpander

  constructor(synonyms: Synonyms = []) {
    this.#expander = new QueryExpander(this.#index, synonyms)
  }

  addTable(tableId: string, texts: Fields<string[]>[]): void {
    this.#index.addTable(tableId, texts)
  }

  removeTable(tableId: string): void {
    this.#index.removeTable(tableId)
  }

  /** Returns the top tables that contain a term of `question`, ranked by the score of their best chunk. */
  search(question: string, options: KeywordSearchOptions): ScoredTable[] {
    const { terms, sequence } = this.#expander.expandQuestion(question)
    const { length } = this.#index.chunks
    const accumulators = {
      scores: new Float64Array(length),
      termCounts: new Float64Array(length),
      fieldMasks: new Uint8Array(length),
      termScores: new Float64Array(length),
      termWeights: new Float64Array(length),
    }
    const termWeights = new Map(terms.map((term) => [term.term, this.#scoreTerm(term, accumulators)]))
    // It approximates the score of a table with every term, so that a full match normalizes to 1.
    const idealScore =
      termWeights.values().reduce((sum, weight) => sum + weight, 0) * terms.length ** COVERAGE_EXPONENT
    const ranked = this.#selectTopMatches(accumulators, idealScore, options)
    const topMatches = ranked.slice(0, PHRASE_CANDIDATE_COUNT)
    this.#addCellScores(topMatches, sequence, termWeights)
    return [...topMatches.sort(compareByScore), ...ranked.slice(PHRASE_CANDIDATE_COUNT)]
  }

  /** Adds the score of the term's best alternative to each chunk. Returns the term's weighted IDF. */
  #scoreTerm({ weight: termWeight, alternatives }: QueryTerm, accumulators: Accumulators): number {
    const { scores, termCounts, fieldMasks, termScores, termWeights } = accumulators
    const { chunks, averageLength } = this.#index
    const matchedIndexes: number[] = []
    // A rare alternative does not make a common term more informative.
    const exactCount = alternatives.find(({ weight }) => weight === 1)?.tableCount ?? 0
    for (const { postings, weight, tableCount } of alternatives) {
      const weightedIdf = weight * this.#computeIdf(Math.max(exactCount, tableCount))
      for (const posting of postings) {
        const chunkIndex = posting >> FIELD_BITS
        const chunk = chunks[chunkIndex]
        if (!chunk) continue
        const score = weightedIdf * computeFieldScore(posting & FIELD_MASK, chunk.length / averageLength)
        if (termScores[chunkIndex] === 0) matchedIndexes.push(chunkIndex)
        if (score > termScores[chunkIndex]!) termScores[chunkIndex] = score
        if (weight > termWeights[chunkIndex]!) termWeights[chunkIndex] = weight
        fieldMasks[chunkIndex]! |= posting & FIELD_MASK
      }
    }
    for (const chunkIndex of matchedIndexes) {
      scores[chunkIndex]! += termWeight * termScores[chunkIndex]!
      termCounts[chunkIndex]! += termWeights[chunkIndex]!
      termScores[chunkIndex] = termWeights[chunkIndex] = 0
    }
    return (
      termWeight *
      this.#computeIdf(exactCount || Math.max(0, ...alternatives.map(({ tableCount }) => tableCount)))
    )
  }

  /** Keeps a bounded list instead of sorting all matches, and calls the filter only for tables that enter it. */
  #selectTopMatches(
    { scores, termCounts, fieldMasks }: Accumulators,
    idealScore: number,
    { count, isIncluded, extraIds }: KeywordSearchOptions,
  ): ChunkMatch[] {
    const { chunks } = this.#index
    const maxCount = Math.max(count, PHRASE_CANDIDATE_COUNT)
    const matches: ChunkMatch[] = []
    const extraMatches: ChunkMatch[] = []
    let minScore = 0
    let previous: ChunkMatch | undefined
    for (let chunkIndex = 0; chunkIndex < scores.length; chunkIndex++) {
      if (scores[chunkIndex] === 0) continue
      const chunk = chunks[chunkIndex]!
      const fieldMask = fieldMasks[chunkIndex]!
      const boost = fieldMask & HEADER_MASK && fieldMask & BODY_MASK ? HEADER_AND_ROW_BOOST : 1
      const scale = (termCounts[chunkIndex]! ** COVERAGE_EXPONENT * boost) / idealScore
      const score = scores[chunkIndex]! * scale
      const id = chunk.tableId
      const isExtra = extraIds.size > 0 && extraIds.has(id)
      if (score < minScore && !isExtra) continue
      if (previous?.id === id) {
        if (score > previous.score) Object.assign(previous, { score, chunk, scale })
      } else if (isIncluded(id)) {
        if (matches.length === 2 * maxCount)
          minScore = matches.sort(compareByScore).splice(maxCount)[0]!.score
        previous = { id, score, chunk, scale }
        matches.push(previous)
        if (isExtra) extraMatches.push(previous)
      }
    }
    return [
      ...new Set([...matches.sort(compareByScore).slice(0, maxCount), ...extraMatches.sort(compareByScore)]),
    ]
  }

  #addCellScores(matches: ChunkMatch[], sequence: string[], termWeights: Map<string, number>): void {
    const cellMatches = findCellMatches(
      matches.map(({ chunk }) => chunk),
      sequence,
      termWeights,
    )
    const { averageLength } = this.#index
    matches.forEach((match, index) => {
      const { phrases, bestCellWeight, occurrenceCount } = cellMatches[index]!
      let sum = BEST_CELL_WEIGHT * bestCellWeight
      for (const [{ weight, tableCount }, fieldMask] of phrases)
        sum +=
          weight *
          this.#computeIdf(tableCount) *
          computeFieldScore(fieldMask, match.chunk.length / averageLength)
      match.score = (match.score + sum * match.scale) * (1 + occurrenceCount) ** OCCURRENCE_EXPONENT
    })
  }

  #computeIdf(tableCount: number): number {
    return Math.log(1 + (this.#index.tableCount - tableCount + 0.5) / (tableCount + 0.5)) ** IDF_EXPONENT
  }
}

/** `relativeLength` is the chunk's length divided by the average. */
function computeFieldScore(fieldMask: number, relativeLength: number): number {
  const lengthNorm = 1 - BM25_B + BM25_B * relativeLength
  const sum = WEIGHTS_BY_MASK[fieldMask & ~BODY_MASK]! + WEIGHTS_BY_MASK[fieldMask & BODY_MASK]! / lengthNorm
  return sum / (sum + BM25_K1)
}
