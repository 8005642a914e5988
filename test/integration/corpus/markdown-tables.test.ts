// Compares the tables of real Markdown documents with markdown-it's, and checks that write-back changes nothing.

import { expect, test } from 'vitest'
import { readSamples } from '../../../harness/corpus/samples'
import { readOracleTables, readOwnTables } from '../../../harness/markdown-oracle'
import { expand, shrink } from '../../../src/index'

test.each(readSamples('documents/markdown'))('$id has the tables that markdown-it finds', ({ text }) => {
  expect(readOwnTables(text)).not.toEqual([])
  expect(readOwnTables(text)).toEqual(readOracleTables(text))
  expect(expand(shrink(text), { original: text })).toBe(text)
})
