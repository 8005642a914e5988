// The other tests rely on the audit, so these verify that it detects corrupted chunks.

import { expect, test } from 'vitest'
import { auditTableChunks, countReferenceTokens } from '../../harness/audit/chunks'
import { parse } from '../../src/index'
import { chunk } from '../../src/tokens/index'
import { createSentences, createWellTable } from './tables'

const table = { ...createWellTable(12), footer: [['Note', createSentences(20), 'end']] }
const chunks = chunk(table, { maxTokens: 60 })

const editChunks = (from, to) =>
  chunks.map((tableChunk) => {
    const text = tableChunk.text.replace(from, to)
    return { ...tableChunk, text, tokens: countReferenceTokens(text), table: parse(text) }
  })

test.each([
  ['swapped values', editChunks('W1|31|51', 'W1|51|31'), 'a wrong cell'],
  ['swapped headers', editChunks('Spring|Autumn', 'Autumn|Spring'), 'a wrong cell'],
  ['a missing caption', editChunks('Caption: Well log\n', ''), 'lacks the caption'],
  ['a missing chunk', chunks.slice(1), 'in no chunk'],
  ['a missing word', editChunks('Buoy 7 ', ''), 'do not concatenate'],
  ['an exceeded budget', editChunks('Well log', 'Well log '.repeat(9).trim()), 'tokens'],
])('the audit detects %s', (_, corruptedChunks, expectedProblem) => {
  expect(auditTableChunks(table, chunks, 60)).toEqual([])
  expect(auditTableChunks(table, corruptedChunks, 60).join()).toContain(expectedProblem)
})
