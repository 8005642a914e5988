import { describe, expect, test } from 'vitest'
import { compress, compressAll, segments, shrink } from '../../src/index'

const createElement = (role, content, attributes = '') => `<div role="${role}"${attributes}>${content}</div>`
const createCell = (text, attributes = '') => createElement('cell', text, attributes)
const createHeader = (text, attributes = '') => createElement('columnheader', text, attributes)
const createRow = (...cells) => createElement('row', cells.join(''))
const createTable = (...rows) => createElement('table', rows.join(''))
const createBlock = (text) => `<pre><code class="language-tablefold">${text}</code></pre>`

const HEADER = createRow(createHeader('Cheese'), createHeader('Weeks'))
const ROW = createRow(createCell('Tomme'), createCell('8'))
const BLOCK = createBlock('Cheese|Weeks\n---\nTomme|8')

describe('ARIA tables', () => {
  test.each(['role="table"', 'role=grid', "ROLE='TreeGrid'", 'class="a" role="grid table"'])(
    'reads %s',
    (role) => {
      expect(shrink(`<p>a</p><section ${role}>${HEADER}${ROW}</section><p>b</p>`)).toBe(
        `<p>a</p>${BLOCK}<p>b</p>`,
      )
    },
  )

  test('reads the same table as the equivalent HTML', () => {
    const aria = createTable(
      createElement('caption', 'Stock'),
      createElement(
        'rowgroup',
        createRow(createHeader('Item', ' aria-rowspan="2"'), createHeader('Year', ' aria-colspan="2"')) +
          createRow(createHeader('2023'), createHeader('2024')),
      ),
      createElement(
        'rowgroup',
        createRow(
          createElement('rowheader', 'Brie', ' aria-rowspan="0"'),
          createCell('1<sup>a</sup>'),
          createCell('2'),
        ) +
          `<div class="wrapper">${createRow(createCell('3 &amp; 4'), `<span>${createCell('5')}</span>`)}</div>`,
      ),
      createElement('rowgroup', createRow(createCell('Total'), createCell('6<br>7'), createCell(''))),
    )
    const html =
      '<table><caption>Stock<thead><tr><th rowspan=2>Item<th colspan=2>Year<tr><th>2023<th>2024' +
      '<tbody><tr><th rowspan=0>Brie<td>1<sup>a</sup><td>2<tr><td>3 &amp; 4<td>5<tbody><tr><td>Total<td>6<br>7<td></table>'
    expect(compress(aria)).toEqual(compress(html))
    expect(compressAll(aria + html)).toEqual([compress(html), compress(html)])
  })

  test('writes content that is in no cell before the block', () => {
    const table = createTable(
      '<h2>Cellar</h2> <a href="/all">All</a>',
      HEADER,
      'Soft',
      createRow(createCell('Tomme'), '<img src="new.png">', createCell('8')),
      '<div class="spacer"> </div>',
    )
    expect(shrink(table)).toBe(
      `<div><h2>Cellar</h2> <a href="/all">All</a></div><div>Soft</div><div><img src="new.png"></div>${BLOCK}`,
    )
  })

  test('omits hidden rows and row groups', () => {
    const hidden =
      createElement('rowgroup', ROW, ' hidden') +
      createElement('row', createCell('x'), ' style="display:none"')
    expect(shrink(createTable(HEADER, hidden, ROW))).toBe(BLOCK)
  })

  test('uses the children of a row that has no cell roles', () => {
    expect(shrink(createTable(HEADER, createRow('<span>Tomme</span> <span>8</span>')))).toBe(BLOCK)
  })

  test('does not fill a gap in aria-colindex that a rowspan covers', () => {
    const createCells = (role, ...cells) =>
      createElement(
        'row',
        cells
          .map(([index, text, rowspan = 1]) =>
            createElement(role, text, ` aria-colindex=${index} aria-rowspan=${rowspan}`),
          )
          .join(''),
      )
    const table = createTable(
      createCells('columnheader', [1, 'A'], [2, 'B'], [3, 'C']),
      createCells('cell', [1, 'g', 2], [2, '1'], [3, '2']),
      createCells('cell', [3, '4']),
      createCells('cell', [1, 'h'], [2, '5', 2], [3, '6']),
      createCells('cell', [3, '7']),
    )
    expect(shrink(table)).toContain('>A|B|C\n---\ng|1|2\n^||4\nh|5|6\n|^|7<')
  })

  test('positions cells by aria-rowindex and aria-colindex', () => {
    const createPart = (rowIndex, cells) =>
      createElement(
        'row',
        cells
          .map(([index, text]) =>
            createElement(rowIndex === 1 ? 'columnheader' : 'gridcell', text, ` aria-colindex="${index}"`),
          )
          .join(''),
        ` aria-rowindex="${rowIndex}"`,
      )
    const table = createTable(
      createPart(1, [
        [2, 'Name'],
        [3, 'Min'],
        [4, 'Max'],
      ]),
      createPart(9, [[2, 'Brie']]),
      createPart(8, [[2, 'Tomme']]),
      createPart(9, [
        [4, '6'],
        [3, '4'],
      ]),
      createPart(8, [[4, '8']]),
    )
    expect(shrink(table)).toBe(createBlock('Name|Min|Max\n---\nTomme||8\nBrie|4|6'))
  })

  test('indents the rows of a tree grid by aria-level', () => {
    const child = createElement('row', createCell('Aged') + createCell('3'), ' aria-level="2"')
    const html =
      '<table><thead><tr><th>Cheese<th>Weeks<tbody><tr><td>Tomme<td>8<tr><td style="padding-left:16px">Aged<td>3</table>'
    expect(compress(createTable(HEADER, ROW, child))).toEqual(compress(html))
  })

  test('reads nested tables with the content between their rows', () => {
    const aria = createTable(
      createRow(createCell(createTable('Note', ROW)), createCell('<table>Stray<tr><td>a</table>')),
    )
    const html = '<table><td>Note<table><td>Tomme<td>8</table><td>Stray<table><td>a</table></table>'
    expect(compress(aria)).toEqual(compress(html))
  })

  test('leaves a wrapper around a table element, and reads that table', () => {
    const table =
      '<table role="presentation"><tr role="row"><td role="gridcell">a<td role="gridcell">b</table>'
    expect(shrink(createElement('grid', table))).toBe(createElement('grid', createBlock('a|b')))
  })

  test.each([
    createTable('<p>No results</p>'),
    createTable(createRow(createCell(''))),
    `<!--${createTable(ROW)}-->`,
  ])('leaves %s unchanged', (document) => expect(shrink(document)).toBe(document))

  test('ends an unclosed table at its last row', () => {
    expect(shrink(`<main><div role="table">${HEADER}${ROW}</main><p>After</p>`)).toBe(
      `<main>${BLOCK}</main><p>After</p>`,
    )
  })

  test('finds a table inside a layout table', () => {
    expect(shrink(`<table><td>${createTable(HEADER, ROW)}</table>`)).toBe(`<table><td>${BLOCK}</table>`)
  })

  test('scans 20,000 unclosed elements with a table role', () => {
    const document = '<div role="table">text'.repeat(20_000)
    expect(segments(document)).toEqual([{ start: 0, end: document.length }])
  })
})
