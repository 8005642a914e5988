// Scores `normalizeValue` against model-labelled cells. A label stores the cell's position and a digest of its
// text, which identifies the cell if a change in the reader moves it.

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { normalizeValue } from '../../src/values/normalize'
import { computeDigest, readCells } from './cells'

export const SEEDS = ['1', '2']

export interface ScoredCell {
  text: string
  kind: string
  /** The parsed kind, if it is not `text` and the result differs from the label in kind or value. */
  misparsedKind?: string
  isCorrect: boolean
}

export function scoreSamples(): ScoredCell[][] {
  const texts = new Map(readCells().map(({ file, text }) => [file + computeDigest(text), text]))
  return SEEDS.map((seed) => {
    const lines = readFileSync(join(import.meta.dirname, `labels-${seed}.tsv`), 'utf8')
      .trim()
      .split('\n')
    return lines.slice(1).map((line): ScoredCell => {
      const [file, row, cell, hash, kind, value] = line.split('\t') as [
        string,
        string,
        string,
        string,
        string,
        string?,
      ]
      const text = texts.get(file + hash)
      if (text === undefined)
        throw new Error(`${file}, row ${row}, cell ${cell} no longer has the text that was labelled.`)
      const normalized = normalizeValue(text)
      const isMatch =
        normalized.kind === kind &&
        (value === undefined || normalized.value === (kind === 'number' ? Number(value) : value))
      return {
        text,
        kind,
        isCorrect: isMatch,
        misparsedKind: isMatch || normalized.kind === 'text' ? undefined : normalized.kind,
      }
    })
  })
}
