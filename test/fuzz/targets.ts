// Invariants for arbitrary input. A target decodes the fuzzer's bytes, and its `check` throws if an invariant is
// violated. Invalid input may cause a TablefoldError.

import { deepStrictEqual, ok } from 'node:assert'
import { parseFragment } from 'parse5'
import {
  applyEdits,
  compress,
  expand,
  parse,
  restore,
  segments,
  shrink,
  stringify,
  TablefoldError,
  tidy,
} from '../../src/index'
import { toMarkdown } from '../../src/markdown/index'
import { queryTable } from '../../src/qa/index'
import { chunkDocument } from '../../src/tokens/index'
import { compareParsers } from '../support/compare-parsers'
import * as dictionaries from './dictionaries'

const { decodeBytes } = dictionaries

function ignoreTablefoldError(callback) {
  try {
    return callback()
  } catch (error) {
    if (error instanceof TablefoldError) return undefined
    throw error
  }
}

const SAFE_TAG = /^(?:table|caption|t(?:head|body|foot|r|h|d)|br|pre|sup|sub|del|b|i|a)$/

function assertSafeHtml(node) {
  for (const child of node.childNodes ?? []) {
    if (!child.tagName) continue
    ok(SAFE_TAG.test(child.tagName), child.tagName)
    for (const { name, value } of child.attrs) {
      ok(['rowspan', 'colspan', 'style', 'href'].includes(name), name)
      if (name === 'href') ok(URL.parse(value, 'https://example.org/')?.protocol !== 'javascript:', value)
    }
    assertSafeHtml(child)
  }
}

/** Asserts that any `text` that parses also round-trips through each format and restores to safe HTML. */
function assertTextRoundTrip(text) {
  const table = ignoreTablefoldError(() => parse(text))
  if (!table) return
  for (const format of ['json', 'json-short']) deepStrictEqual(parse(stringify(table, { format })), table)
  const gridText = stringify(table)
  deepStrictEqual(stringify(parse(gridText)), gridText)
  assertSafeHtml(parseFragment(restore(text)))
}

/** Asserts that `document` shrinks and expands, and that write-back of the unedited result is the identity. */
function assertDocumentRoundTrip(document, options = {}) {
  const shrunk = ignoreTablefoldError(() => shrink(document, options))
  if (shrunk === undefined) return
  // A block that `document` already contains can be invalid or unclosed. No other call may throw.
  const run = /tablefold/i.test(document) ? ignoreTablefoldError : (callback) => callback()
  if (run === ignoreTablefoldError) run(() => expand(document))
  else deepStrictEqual(expand(document), document)
  run(() => expand(shrunk))
  deepStrictEqual(expand(shrunk, { ...options, original: document }), document)
  // With changed prose the reply is scanned, which may fail but must not change the rest.
  ignoreTablefoldError(() =>
    deepStrictEqual(expand(`\n${shrunk}`, { ...options, original: document }), `\n${document}`),
  )
}

const MAX_CHUNK_LENGTH = 120

function assertProseConversion(document) {
  for (const options of [{}, { links: true, emphasis: true, images: true }]) {
    const markdown = ignoreTablefoldError(() => toMarkdown(document, options))
    if (markdown !== undefined && !/tablefold/i.test(document)) expand(markdown)
  }
  const options = { maxTokens: MAX_CHUNK_LENGTH, overlap: 10, count: (text) => text.length }
  for (const { text, tokens, start, end } of ignoreTablefoldError(() => chunkDocument(document, options)) ??
    []) {
    deepStrictEqual(tokens, text.length)
    ok(tokens > 0 && tokens <= MAX_CHUNK_LENGTH, 'tokens is outside the budget')
    ok(start >= 0 && start <= end && end <= document.length, 'start or end is outside the document')
    ok(text.isWellFormed(), 'a chunk splits a surrogate pair')
  }
}

const STYLED_TABLE =
  '<div class=b><table id=c><tr class=a><th>A<th x=y>B<tr><td class="a b">1<span class=a>2</span><td><ul><li>3<li x>4</ul><tr><td><td>5</table></div>'
const HTML_TABLE_START = '<table><tr><th>Metal<th>Tons<tr><td>Tin<td>4<tr><td>'
const PIPE_TABLE_START = '| Metal | Tons |\n| - | - |\n| Tin | 4 |\n| '
const EDIT_OPERATIONS = ['set', 'set', 'insertRow', 'deleteRow', 'insertColumn', 'deleteColumn']
const COMPARISONS = ['=', '!=', '<', '<=', '>', '>=', 'contains', 'in']
const AGGREGATES = ['sum', 'mean', 'min', 'max', 'count']

const pickItem = (items, byte) => items[byte % items.length]

/** Returns a document with one table that starts with valid rows, between two paragraphs. */
function decodeEditedDocument(kind, bytes) {
  return kind % 2 === 0
    ? `<p>Before</p>${HTML_TABLE_START}${decodeBytes(bytes, dictionaries.HTML_TOKENS)}</table><p>After</p>`
    : `Before\n\n${PIPE_TABLE_START}${decodeBytes(bytes, dictionaries.INLINE_MARKDOWN_TOKENS)}\n\nAfter\n`
}

const findTables = (document) => segments(document).filter(({ table }) => table)

/** Creates a target whose input is `prefix`, text from `tokens`, and `suffix`. */
const createTextTarget = (tokens, check, prefix = '', suffix = '') => ({
  decode: (bytes) => `${prefix}${decodeBytes(bytes, tokens)}${suffix}`,
  check,
})

export const targets = {
  parsers: createTextTarget(
    dictionaries.HTML_TOKENS,
    (html) => ignoreTablefoldError(() => compareParsers(html)),
    '<table><tr><td>',
  ),
  html: createTextTarget(
    dictionaries.HTML_TOKENS,
    (original) => {
      const options = { links: true, emphasis: true }
      const table = ignoreTablefoldError(() => compress(original, options))
      if (!table) return
      deepStrictEqual(parse(stringify(table)), table)
      deepStrictEqual(compress(restore(table), { ...options, headerRows: table.headers.length }), table)
      deepStrictEqual(restore(tidy(table), { original }), original)
    },
    '<table><tr><td>',
  ),
  grid: createTextTarget(dictionaries.GRID_TOKENS, assertTextRoundTrip),
  json: createTextTarget(dictionaries.JSON_TOKENS, assertTextRoundTrip, '{"body":[[', '"z"]]}'),
  expand: createTextTarget(dictionaries.MARKDOWN_TOKENS, assertDocumentRoundTrip),
  css: createTextTarget(dictionaries.CSS_TOKENS, (css) => {
    ignoreTablefoldError(() => compareParsers(`<style>${css}</style>${STYLED_TABLE}`))
    assertDocumentRoundTrip(STYLED_TABLE, { css })
    ignoreTablefoldError(() => toMarkdown(`<p class=a>a <span x>b</span></p>${STYLED_TABLE}`, { css }))
  }),
  prose: createTextTarget(dictionaries.PROSE_TOKENS, assertProseConversion, '<body>'),
  markdownProse: createTextTarget(dictionaries.MARKDOWN_TOKENS, assertProseConversion, '# Title\n\n'),
  pipe: createTextTarget(
    dictionaries.INLINE_MARKDOWN_TOKENS,
    (document) => {
      assertDocumentRoundTrip(document)
      assertDocumentRoundTrip(document, { editable: true })
      const table = ignoreTablefoldError(() => parse(document, { format: 'markdown' }))
      if (table) deepStrictEqual(parse(stringify(table)), table)
    },
    PIPE_TABLE_START,
  ),
  markdownCell: createTextTarget(
    dictionaries.INLINE_MARKDOWN_TOKENS,
    assertDocumentRoundTrip,
    `# Title\n\n${HTML_TABLE_START}\n\n`,
    '\n\n</table>\n',
  ),
  // The id of the last row makes `editable` give it a placeholder.
  editable: createTextTarget(
    dictionaries.HTML_TOKENS,
    (document) => assertDocumentRoundTrip(document, { editable: true }),
    '<table><tr><th>Metal<th id=a>Tons<tr><td>Tin<td>4<tr id=b><td>',
    '</table>',
  ),
  csv: createTextTarget(dictionaries.CSV_TOKENS, (text) => {
    const table = ignoreTablefoldError(() => parse(text, { format: 'csv' }))
    if (!table) return
    deepStrictEqual(parse(stringify(table)), table)
    parse(stringify(table, { format: 'csv' }), { format: 'csv', delimiter: ',' })
  }),
  edits: {
    decode([kind = 0, operation = 0, y = 0, x = 0, ...bytes]) {
      const value = decodeBytes(bytes.slice(0, 3), dictionaries.EDIT_VALUE_TOKENS)
      const [row, column] = [y % 4, x % 3]
      const op = pickItem(EDIT_OPERATIONS, operation)
      const fields = {
        set: { row, column, value },
        insertRow: { after: row, values: [value, '1'] },
        deleteRow: { row },
        insertColumn: { after: column, header: 'New', values: [value, '1'] },
        deleteColumn: { column },
      }
      return { document: decodeEditedDocument(kind, bytes.slice(3)), edit: { op, table: 0, ...fields[op] } }
    },
    check({ document, edit }) {
      const edited = ignoreTablefoldError(() => applyEdits(document, [edit]))
      if (edited === undefined) return
      const [{ start, end }] = findTables(document)
      ok(edited.startsWith(document.slice(0, start)), 'the text before the table changed')
      ok(edited.endsWith(document.slice(end)), 'the text after the table changed')
      assertDocumentRoundTrip(edited)
    },
  },
  reply: {
    decode: ([kind = 0, offset = 0, length = 0, ...bytes]) => ({
      original: decodeEditedDocument(kind, bytes.slice(3)),
      editable: kind % 4 < 2,
      splice: [offset, length % 8, decodeBytes(bytes.slice(0, 3), dictionaries.GRID_TOKENS)],
    }),
    check({ original, editable, splice: [offset, length, text] }) {
      const shrunk = ignoreTablefoldError(() => shrink(original, { editable }))
      if (shrunk === undefined) return
      const reply = [...shrunk].toSpliced(offset % shrunk.length, length, text).join('')
      ignoreTablefoldError(() => expand(reply, { original }))
    },
  },
  query: {
    decode([clauses = 0, comparison = 0, aggregate = 0, operand = 0, ...bytes]) {
      const op = pickItem(COMPARISONS, comparison)
      const value = decodeBytes([operand], dictionaries.DATA_TOKENS)
      const query = {
        ...(clauses & 1 && {
          where: [{ column: (clauses >> 4) & 1, op, value: op === 'in' ? [value] : value }],
        }),
        ...(clauses & 2 && { groupBy: [0] }),
        ...(clauses & 4 && { aggregate: [{ op: pickItem(AGGREGATES, aggregate), column: 1 }] }),
        ...(clauses & 8 && { orderBy: [{ column: (clauses >> 5) & 1, direction: 'desc' }] }),
      }
      return { text: `Name|Value\n---\n${decodeBytes(bytes, dictionaries.DATA_TOKENS)}`, query }
    },
    check({ text, query }) {
      const result = ignoreTablefoldError(() => queryTable(text, query))
      if (!result) return
      parse(result.text)
      for (const row of result.rows) {
        deepStrictEqual(row.length, result.columns.length)
        ok(
          row.every((cell) => typeof cell !== 'number' || Number.isFinite(cell)),
          'an aggregate is not finite',
        )
      }
    },
  },
}
