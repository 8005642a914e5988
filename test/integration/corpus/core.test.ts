// The core on public data: the corpus, the HTML parser's conformance inputs and the reported cases.

import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { CORPUS, readSamples, SHARED } from '../../../harness/corpus/samples'
import {
  cellText,
  compare,
  compress,
  expand,
  flatten,
  parse,
  restore,
  segments,
  shrink,
  stringify,
} from '../../../src/index'
import { compareParsers } from '../../support/compare-parsers'

const LOSSLESS_FORMATS = ['grid', 'json', 'json-short']
const readCase = (name) => readFileSync(join(SHARED, 'cases', name), 'utf8')

test.each([{}, { links: true, emphasis: true }])('every real table round-trips with %j', (options) => {
  const samples = readSamples('tables', 'derived')
  expect(samples.length).toBeGreaterThan(0)
  for (const { id, text } of samples) {
    const table = compress(text, options)
    for (const format of LOSSLESS_FORMATS) expect(parse(stringify(table, { format })), id).toEqual(table)
    expect(compress(restore(table), { ...options, headerRows: table.headers.length }), id).toEqual(table)
    expect(compare(text, restore(table), options), id).toEqual([])
  }
})

describe('the fast parser matches the parse5 fallback', () => {
  const countFastParses = (inputs) => inputs.reduce((count, html) => count + compareParsers(html).fast, 0)

  test('on the corpus', () => {
    const inputs = readSamples('tables', 'derived', 'pages').map(({ text }) => text)
    expect(countFastParses(inputs)).toBeGreaterThan(0.95 * inputs.length)
  })

  test('on the html5lib inputs, unmodified and inside a cell', () => {
    const directory = join(CORPUS, 'conformance/html5lib')
    const inputs = readdirSync(directory).flatMap((file) =>
      Array.from(
        readFileSync(join(directory, file), 'utf8').matchAll(/^#data\n([\s\S]*?)\n?^#errors/gm),
        (match) => match[1],
      ),
    )
    expect(countFastParses(inputs.filter((html) => /<table/i.test(html)))).toBeGreaterThan(20)
    expect(countFastParses(inputs.map((html) => `<table><tr><td>${html}`))).toBeGreaterThan(100)
  })
})

describe('reported cases', () => {
  const file = JSON.parse(readCase('reported.json'))
  const cases = file.cases ?? file
  const getCaseHtml = (id) => cases.find((item) => item.id === id).html
  const getSlotTexts = (html) => flatten(compress(html, { headerRows: 0 })).rows

  test.each(cases.filter(({ kind }) => kind !== 'in-document'))('$id', ({ html, grid, headerRows }) => {
    const table = compress(html)
    if (grid) expect(getSlotTexts(html)).toEqual(grid)
    if (headerRows !== undefined) expect(table.headers).toHaveLength(headerRows)
    for (const format of LOSSLESS_FORMATS)
      expect(compare(html, restore(stringify(table, { format })))).toEqual([])
  })

  test.each([
    ['colspan-percent', 'Trail|Km|Grade|~\n---\nWinter closures|<*49\nRidge|12|hard|~'],
    ['huge-spans', 'Gate|State|~\n---\nTerminal B|<*999\nB7|boarding|~\n^|closed|~'],
    ['no-header-row', 'Draught|1.4 m\nBeam|3.2 m'],
    ['equal-neighbours-not-merged', 'Lane|Heat 1|Heat 2\n---\n1|DNS|DNS\n2|DNS|<\n3|DNS'],
    ['image-alt-only', 'Dish|Vegan|Has nuts\n---\nDal|yes'],
    ['tfoot-before-tbody', 'Caption: Hive yield\nHive|Jars\n---\nEast|14\nWest|17\n===\nAll|31'],
    [
      'nested-table',
      'Crate|Holds\n---\nC9|fragile[table 1]keep dry\nC10|empty\n[table 1]:\nWare|Count\n---\njug / lid|6',
    ],
    [
      'data-table-in-layout-wrapper',
      '[table 1]Your locker[table 2]\n[table 1]:\n---\n[table 2]:\nBay|Code\n---\nF|7731',
    ],
    ['sup-and-sub', 'Marked|Plain\n---\n10^3|103\n101_{2}|1012\n47^1|47_{1}'],
    ['strike-through', 'Tag|CSS|Plain\n---\n~~64~~ 49|~~64~~ 49|64 49\n~~Friday~~|~~Friday~~|Friday'],
    ['checkboxes-and-controls', 'Check|Done\n---\nBrakes|[x]\nLights|[ ]\nHorn\nTyres|good\nMiles|5120'],
    ['indent-closes-section', '|2031\n---\nRunning costs:\n  Fuel|40\n  Moorings|15\nSurplus|9'],
    ['raised-by-style', 'Item|Change\n---\nHedges^2|58^1'],
  ])('%s serializes to the expected grid text', (id, text) => {
    expect(stringify(compress(getCaseHtml(id)))).toBe(text)
  })

  test('a superscript by style is not concatenated with the preceding number', () => {
    expect(cellText(compress(getCaseHtml('raised-by-style')).body[0][1])).toBe('58^{1}')
  })

  test.each([
    ['table-in-code-fence', ['Pond|Depth\n---\nUpper|2 m']],
    ['html-table-in-markdown', ['Crew|Day\n---\nBlue|Sat\n^|Sun', 'Crew|Size\n---\nBlue|6']],
  ])('%s', (id, texts) => {
    const original = getCaseHtml(id)
    const expected = segments(original).map(({ start, end }, index) =>
      index % 2 === 0 ? original.slice(start, end) : `\`\`\`tablefold\n${texts[index >> 1]}\n\`\`\``,
    )
    expect(shrink(original)).toBe(expected.join(''))
    expect(expand(shrink(original), { original })).toBe(original)
  })

  test('the published worked example', () => {
    const [html, json] = [readCase('inspection-report.html'), readCase('inspection-report.json')]
    const toCellObjects = (rows) =>
      rows.map((row) => row.map((cell) => (typeof cell === 'string' ? { value: cell } : cell)))
    const { headers, body, metadata } = compress(html)
    expect({ headers: toCellObjects(headers), body: toCellObjects(body) }).toEqual({
      ...JSON.parse(json),
      metadata: undefined,
    })
    expect(metadata.total_rows).toBe(8)
    expect(compare(html, restore(json))).toEqual([])
  })
})
