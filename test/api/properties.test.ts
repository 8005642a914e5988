import * as fc from 'fast-check'
import MarkdownIt from 'markdown-it'
import { parseFragment } from 'parse5'
import { expect, test } from 'vitest'
import {
  cellText,
  compare,
  compress,
  expand,
  parse,
  restore,
  segments,
  shrink,
  stringify,
  tidy,
} from '../../src/index'
import {
  assertProperty,
  filingHtmlArbitrary,
  misnestedTagsArbitrary,
  readOptionsArbitrary,
  tableHtmlArbitrary,
  tagSoupArbitrary,
  textArbitrary,
} from '../support/arbitraries'
import { compareParsers } from '../support/compare-parsers'
import { findTidyViolations } from '../support/tidy-invariants'

const htmlArbitrary = fc.oneof(tableHtmlArbitrary, filingHtmlArbitrary)

function getTagNames(html) {
  const visitNode = (node) => [
    ...(node.tagName ? [node.tagName] : []),
    ...(node.childNodes ?? []).flatMap(visitNode),
  ]
  return visitNode(parseFragment(html))
}

test.each(['grid', 'json', 'json-short'])('any table round-trips through %s', async (format) => {
  await assertProperty(
    fc.property(tableHtmlArbitrary, readOptionsArbitrary, (html, options) => {
      const table = compress(html, options)
      const serialized = stringify(table, { format })
      expect(parse(serialized)).toEqual(table)
      expect(compare(html, restore(serialized), options)).toEqual([])
    }),
  )
})

test('any text in any cell round-trips, also inside a code fence with CRLF', async () => {
  await assertProperty(
    fc.property(fc.array(fc.array(textArbitrary, { maxLength: 2 }), { maxLength: 3 }), (body) => {
      const serialized = stringify({ headers: [], body })
      expect(serialized).not.toMatch(/^[ \t]*\n|\n[ \t]*(\n|$)/)
      expect(parse(serialized).body).toEqual(body)
      expect(parse(`\`\`\`\n${serialized}\n\`\`\`\n`.replaceAll('\n', '\r\n')).body).toEqual(body)
    }),
    2000,
  )
})

test('compress is the inverse of restore', async () => {
  await assertProperty(
    fc.property(htmlArbitrary, readOptionsArbitrary, (html, options) => {
      const table = compress(html, options)
      expect(compress(restore(table), { ...options, headerRows: table.headers.length })).toEqual(table)
    }),
  )
})

test('the fast parser matches the parse5 fallback on tag soup', async () => {
  let fastParseCount = 0
  await assertProperty(
    fc.property(
      fc.oneof(tagSoupArbitrary, misnestedTagsArbitrary, misnestedTagsArbitrary, tableHtmlArbitrary),
      (html) => {
        fastParseCount += compareParsers(html).fast
      },
    ),
    4000,
  )
  expect(fastParseCount).toBeGreaterThan(1000)
})

test('tidy keeps every character and every value under its header, and is idempotent', async () => {
  await assertProperty(
    fc.property(
      fc.oneof(tableHtmlArbitrary, filingHtmlArbitrary, filingHtmlArbitrary),
      readOptionsArbitrary,
      (html, options) => {
        const table = compress(html, options)
        const tidied = tidy(table)
        expect(findTidyViolations(table, tidied)).toEqual([])
        expect(tidy(tidied)).toEqual(tidied)
      },
    ),
    1000,
  )
})

test('write-back of an unchanged table returns the original', async () => {
  await assertProperty(
    fc.property(htmlArbitrary, readOptionsArbitrary, (original, options) => {
      const table = compress(original, options)
      expect(restore(table, { original })).toBe(original)
      expect(restore(stringify(tidy(table)), { original })).toBe(original)
    }),
  )
})

test('write-back of any edit changes only that cell, and escapes its text', async () => {
  const getVisibleText = (cell) => cellText(cell).replace(/~~|\s/g, '')
  const getCells = (table) => [...table.headers, ...table.body, ...(table.footer ?? [])].flat()
  await assertProperty(
    fc.property(htmlArbitrary, fc.nat(), textArbitrary, (original, randomIndex, edit) => {
      const table = compress(original)
      const cellPositions = table.body.flatMap((row) => row.map((_, index) => [row, index]))
      fc.pre(cellPositions.length > 0 && !/[\p{Cc}\p{Cf}]/u.test(edit.replace(/[\t\n\r]/g, '')))
      const [row, index] = cellPositions[randomIndex % cellPositions.length]
      row[index] = { ...(typeof row[index] === 'string' ? {} : row[index]), value: edit }
      let html: string
      try {
        html = restore(table, { original })
      } catch (error) {
        // Only a cell that has elements can refuse an edit.
        expect(error).toMatchObject({ code: 'MARKUP_LOST' })
        expect(original).toMatch(/<t[dh][^<>]*>[^<]*<(?!\/?t[dhr])/)
        return
      }
      expect(getCells(compress(html)).map(getVisibleText)).toEqual(getCells(table).map(getVisibleText))
      expect(getTagNames(html)).not.toContain('script')
    }),
  )
})

const PREFIXES = [
  '',
  'Text ',
  '# Title\n\n',
  '# Title\n\n- ',
  '# Title\n\n> 1. ',
  '# T ',
  '# T\n\n| a | ',
  '<div>',
  '# T\n\n<div>\n',
]
const SUFFIXES = ['', ' text', '\n', '\r\n\r\nMore `code`.', '</div>']
const documentArbitrary = fc
  .array(fc.tuple(fc.constantFrom(...PREFIXES), htmlArbitrary, fc.constantFrom(...SUFFIXES)), {
    minLength: 1,
    maxLength: 2,
  })
  .map((parts) =>
    parts.map(([prefix, html, suffix]) => prefix + html.replaceAll('\n', '&#10;') + suffix).join('\n\n'),
  )

test('a shrunk document expands to the original, and shrinking twice changes nothing', async () => {
  await assertProperty(
    fc.property(documentArbitrary, fc.constantFrom('grid', 'json'), (original, format) => {
      const shrunk = shrink(original, { format })
      expect(shrink(shrunk)).toBe(shrunk)
      expect(expand(shrunk, { original })).toBe(original)
      const readTables = (document) =>
        '<table></table>' +
        segments(document)
          .flatMap(({ table }) => (table ? [restore(table)] : []))
          .join('')
      const restored = expand(shrink(original, { format, tidy: false }))
      expect(compare(readTables(original), readTables(restored))).toEqual([])
    }),
  )
})

test('no cell text becomes markup when a shrunk document is rendered as Markdown', async () => {
  const markdown = new MarkdownIt({ html: true })
  const cell = fc.oneof(
    textArbitrary,
    fc.constantFrom('# h', '*em*', '[a](b)', '![a](b)', '- item', '1. item', '> q', '<img src=x>'),
  )
  const renderTagNames = (prefix, suffix, cells) =>
    getTagNames(
      markdown.render(
        shrink(prefix + restore({ headers: [cells], body: [cells, cells] }) + suffix, { tidy: false }),
      ),
    )
  await assertProperty(
    fc.property(
      fc.constantFrom(...PREFIXES),
      fc.constantFrom(...SUFFIXES),
      fc.array(cell, { minLength: 1, maxLength: 2 }),
      (prefix, suffix, cells) => {
        // A blank table is layout, which keeps its markup.
        fc.pre(cells.some((text) => /[^\s\p{C}]/u.test(text)))
        expect(renderTagNames(prefix, suffix, cells)).toEqual(renderTagNames(prefix, suffix, ['a']))
      },
    ),
  )
})
