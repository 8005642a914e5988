// Reads the cells of the corpus tables, and takes a seeded random sample of their distinct texts.

import { createHash } from 'node:crypto'
import { cellText, compress } from '../../src/index'
import { readSamples } from '../corpus/samples'

/** `cell` is the index among the cells anchored in `row`. Both are zero-based, and `row` includes header rows. */
export interface CellLocation {
  file: string
  row: number
  cell: number
}

export function readCells(): (CellLocation & { text: string })[] {
  return readSamples('tables', 'derived').flatMap(({ id, text }) => {
    const { headers, body, footer = [] } = compress(text)
    return [...headers, ...body, ...footer].flatMap((cells, row) =>
      cells.map((value, cell) => ({ file: id, row, cell, text: cellText(value) })),
    )
  })
}

export const computeDigest = (text: string): string =>
  createHash('sha256').update(text).digest('hex').slice(0, 8)

/** Returns `size` cells, sampled uniformly from the distinct cell texts. */
export function sampleCells(seed: string, size: number): (CellLocation & { text: string })[] {
  const cellsByText = new Map(readCells().map((cell) => [cell.text, cell]))
  const keyedCells = [...cellsByText.values()].map((cell) => ({ cell, key: computeDigest(seed + cell.text) }))
  keyedCells.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))
  return keyedCells.slice(0, size).map(({ cell }) => cell)
}
