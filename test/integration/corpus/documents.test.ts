// Round-trips the corpus documents through shrink and expand, and through the converters of the first recipe.

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { auditConverter, auditRoundTrip, auditWriteBack, CONVERTERS } from '../../../harness/audit/document'
import { readSamples, SHARED } from '../../../harness/corpus/samples'
import { shrink } from '../../../src/index'
import { PAGE } from '../../cli/samples'

const pages = readSamples('pages').map(({ id, text }) => ({ id, text, isMarkdown: id.endsWith('.md') }))
const cases = JSON.parse(readFileSync(join(SHARED, 'cases/reported.json'), 'utf8'))
  .filter(({ kind }) => kind === 'in-document')
  .map(({ id, html }) => ({ id, text: html, isMarkdown: true }))

describe.each([...pages, ...cases])('$id', ({ id, text, isMarkdown }) => {
  test('shrink replaces the data tables and is idempotent', () => {
    const shrunk = shrink(text)
    // The tables of one page have a single value each, so they are layout.
    expect(shrunk === text).toBe(id.endsWith('ck-ie11-3c3b.html'))
    expect(shrink(shrunk)).toBe(shrunk)
  })

  test('a round trip preserves the prose and the tables', () => {
    expect(auditRoundTrip(text, isMarkdown)).toEqual([])
  })

  test('write-back without edits returns the original', () => {
    expect(auditWriteBack(text)).toEqual([])
  })

  if (isMarkdown) return
  test.each(Object.entries(CONVERTERS))('every table is preserved by %s', (_, convert) => {
    expect(auditConverter(text, convert)).toEqual([])
  })
})

test('the converter audit detects a changed cell and a missing block', () => {
  expect(auditConverter(PAGE, (html) => CONVERTERS.mdream(html).replace('40 m', '41 m'))).toEqual([
    'block 2 was not preserved',
    'the expanded tables differ',
  ])
  expect(auditConverter(PAGE, (html) => CONVERTERS.mdream(html).replace('tablefold', ''))).toEqual([
    'block 1 was not preserved',
    'the expanded tables differ',
  ])
})
