// Finds the terms of a question that stand together in one cell, which separates the row "Net income" from a table
// with the rows "Net sales" and "Gross income". It reads the cells' text, so it runs only on the top chunks.

import type { IndexedChunk } from './inverted-index'

/** Consecutive terms of the question. */
interface Phrase {
  weight: number
  /** The number of the given chunks that contain it. */
  tableCount: number
}

export interface CellMatches {
  /** The mask of the fields that contain each phrase. */
  phrases: Map<Phrase, number>
  /** The weight of the question's terms in the best cell with several of them, times their share of its terms. */
  bestCellWeight: number
  /** The number of distinct cells with each term of the question, summed. */
  occurrenceCount: number
}

const MAX_PHRASE_TERMS = 4
/** Relative to a term, which has weight 1. */
const PHRASE_WEIGHTS = { bigram: 0.3, singleTermCell: 0.15, multiTermCell: 0.5 }

/** `sequence` is the question's terms in order, and `termWeights` has the weight of each. */
export function findCellMatches(
  chunks: IndexedChunk[],
  sequence: string[],
  termWeights: Map<string, number>,
): CellMatches[] {
  const bigrams = new Map<string, Phrase>()
  const wholeCells = new Map<string, Phrase>()
  sequence.forEach((_, start) => {
    for (let length = 1; length <= Math.min(MAX_PHRASE_TERMS, sequence.length - start); length++) {
      const text = sequence.slice(start, start + length).join(' ')
      if (length === 2) bigrams.set(text, { weight: PHRASE_WEIGHTS.bigram, tableCount: 0 })
      if (/[^\d. ]/.test(text))
        wholeCells.set(text, {
          weight: length === 1 ? PHRASE_WEIGHTS.singleTermCell : PHRASE_WEIGHTS.multiTermCell,
          tableCount: 0,
        })
    }
  })
  const delimitedTerms = Array.from(termWeights.keys(), (term) => ` ${term} `)
  return chunks.map(({ lines }) => {
    const matches: CellMatches = { phrases: new Map(), bestCellWeight: 0, occurrenceCount: 0 }
    lines.forEach((text, fieldIndex) => {
      const addPhrase = (phrase: Phrase | undefined) => {
        if (!phrase) return
        const fieldMask = matches.phrases.get(phrase) ?? 0
        if (fieldMask === 0) phrase.tableCount++
        matches.phrases.set(phrase, fieldMask | (1 << fieldIndex))
      }
      for (const [cell, termCount] of findCells(text, delimitedTerms)) {
        addPhrase(wholeCells.get(cell))
        matches.occurrenceCount += termCount
        if (termCount === 1) continue
        const terms = cell.split(' ')
        for (let index = 1; index < terms.length; index++)
          if (termWeights.has(terms[index]!)) addPhrase(bigrams.get(`${terms[index - 1]} ${terms[index]}`))
        const distinctTerms = new Set(terms)
        let weight = 0
        for (const term of distinctTerms) weight += termWeights.get(term) ?? 0
        matches.bestCellWeight = Math.max(matches.bestCellWeight, (weight * termCount) / distinctTerms.size)
      }
    })
    return matches
  })
}

/** Returns each line of `text` that contains some of `delimitedTerms`, with their number. */
function findCells(text: string, delimitedTerms: string[]): [cell: string, termCount: number][] {
  const cellsByEnd = new Map<number, [string, number]>()
  for (const term of delimitedTerms) {
    for (let offset = text.indexOf(term); offset >= 0;) {
      const end = text.indexOf('\n', offset)
      cellsByEnd.getOrInsertComputed(end, () => [
        text.slice(text.lastIndexOf('\n', offset) + 2, end - 1),
        0,
      ])[1]++
      offset = text.indexOf(term, end)
    }
  }
  return [...cellsByEnd.values()]
}
