// Verifies the browser oracle, then uses it to check that a round trip preserves the rendering of the project's
// own tables.

import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { diffTables } from '../../../harness/browser-oracle/differences'
import { EDGE_CASES } from '../../../harness/browser-oracle/edge-cases'
import { checkIndents } from '../../../harness/browser-oracle/indents'
import { KNOWN_DIFFERENCES } from '../../../harness/browser-oracle/known-differences'
import { type BrowserOracle, openBrowserOracle } from '../../../harness/browser-oracle/oracle'
import { checkRoundTrip, findRoundTripFaults } from '../../../harness/browser-oracle/round-trip'
import { groupByFamily, ROOT, readSamples } from '../../../harness/corpus/samples'

let oracle: BrowserOracle
beforeAll(async () => {
  oracle = await openBrowserOracle()
})
afterAll(() => oracle?.close())

const renderTable = async (html) => (await oracle.renderTables(html))[0]

describe('the browser oracle', () => {
  const firstRow = '<tr><td rowspan=2>Heron<td>10<sup>3</sup><td><s>6</s> 4</tr>'
  const secondRow = '<tr><td colspan=2>Old<br>Mill<ol><li>rope</ol></tr>'
  const thirdRow = '<tr><td>Tern<td><table><tr><td>jug</table><td><input type=checkbox checked></tr>'
  const fourthRow = '<tr><td style="padding-left:2em">Auk<td>1<td>2</tr>'
  const table = `<table><caption>Fleet</caption><tr><th>Boat<th>Load<th>Crew</tr>${firstRow}${secondRow}${thirdRow}${fourthRow}</table>`

  test('derives slots from bounding boxes', async () => {
    const { cells } = await renderTable(
      '<table><tfoot><tr><td colspan=50>c<tbody><tr><td rowspan=0>a<td hidden>x<tr><td>b</table>',
    )
    expect(
      cells.map(({ text, row, column, rowspan, colspan }) => [text, row, column, rowspan, colspan]),
    ).toEqual([
      ['a', 0, 0, 2, 1],
      ['b', 1, 1, 1, 1],
      ['c', 2, 0, 1, 50],
    ])
  })

  test('ignores differences that are not rendered', async () => {
    const equivalentHtml = table.replace(
      '<sup>3</sup>',
      '<a style="vertical-align:super">3</a><i hidden>9</i>',
    )
    expect(diffTables(await renderTable(table), await renderTable(equivalentHtml))).toEqual([])
  })

  test.each([
    ['a character', 'Heron', 'Herom', 'row 2, column 1: text "Heron" became "Herom"'],
    ['a rowspan', 'rowspan=2', 'rowspan=1', 'span "2 by 1" became "1 by 1"'],
    ['a colspan beyond the last column', 'colspan=2', 'colspan=3', 'span "1 by 2" became "1 by 3"'],
    ['the order of rows', thirdRow + fourthRow, fourthRow + thirdRow, 'text "Tern" became "Auk"'],
    ['a tag', '<th>Crew', '<td>Crew', 'tag "th" became "td"'],
    ['a caption', 'Fleet', 'fleet', 'caption: text'],
    ['a line break', 'Old<br>', 'Old ', 'text "Old\\nMill'],
    ['a blank line', 'Old<br>', 'Old<br><br>', 'became "Old\\n\\nMill'],
    ['a superscript', '<sup>3</sup>', '3', 'text "10⟦sup:3⟧" became "103"'],
    ['a superscript to a subscript', '<sup>3</sup>', '<sub>3</sub>', 'became "10⟦sub:3⟧"'],
    ['the extent of a strikethrough', '</s> 4', ' 4</s>', 'became "⟦del:6⟧ ⟦del:4⟧"'],
    ['a list number', '<ol>', '<ol start=2>', '2. rope'],
    ['a checkbox state', ' checked', '', 'text "[x]" became "[ ]"'],
    ['a nested table', 'jug', 'mug', 'table 1, row 1, column 1: text'],
    ['a footer', fourthRow, `<tfoot>${fourthRow}`, 'footer row count 0 became 1'],
    ['an empty cell', '<td>2', '<td>2<td>', 'cell count'],
  ])('detects a change to %s', async (_, from, to, message) => {
    expect(
      diffTables(await renderTable(table), await renderTable(table.replace(from, to))).join('\n'),
    ).toContain(message)
  })

  test('applies style sheets, and sees gaps and off-screen text', async () => {
    const { cells } = await renderTable(
      '<style>b{margin-right:9px}i{position:absolute;left:-9999px}</style><table><td><b>7</b>15<td><i>04</i>4<td><u>7</u>15</table>',
    )
    expect(cells.map(({ text }) => text)).toEqual(['7 15', '4', '715'])
  })

  test('detects lost indentation', async () => {
    const { faults } = checkIndents(await renderTable(table), await renderTable(table.replace('2em', '1px')))
    expect(faults).toContain('"Auk" starts 31px right of "Tern"')
  })
})

describe('Chromium renders the same table after a round trip', () => {
  test.each([...groupByFamily(readSamples(join(ROOT, 'corpus/tables')))])('%s', async (_, samples) => {
    expect(await findRoundTripFaults(oracle, samples)).toEqual([])
  })

  test.each(Object.entries(EDGE_CASES).filter(([name]) => !KNOWN_DIFFERENCES[name]))(
    '%s',
    async (_, html) => {
      expect((await checkRoundTrip(oracle, html)).differences).toEqual([])
    },
  )
})

test.each(Object.keys(KNOWN_DIFFERENCES))('the documented difference for %s still occurs', async (name) => {
  expect((await checkRoundTrip(oracle, EDGE_CASES[name])).differences).not.toEqual([])
})
