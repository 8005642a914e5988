import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'
import { describe, expect, test } from 'vitest'
import { applyEdits } from '../../src/index'
import { buildTableHtml, matchError } from '../support/build'

const HEADER = '<th>Metal|<th>Tons'
const table = buildTableHtml(HEADER, '<a href=/tin>Tin</a> ore|4', 'Lead|10<sup>3</sup>', 'Lead|7')
const set = (row, column, value, expected?) => ({ op: 'set', row, column, value, expected })

describe('applyEdits', () => {
  test.each([
    [set('tin ore', 'Tons', '5', '4'), '>4', '>5'],
    [set(2, 1, '10^4', '10^3'), '>3', '>4'],
    [set(3, 1, '<b>2^3</b>'), '>7', '>&lt;b&gt;2^3&lt;/b&gt;'],
    [set(1, 0, 'Erz aus [Zinn](1)'), '<a href=/tin>Tin</a> ore', 'Erz aus <a href=/tin>Zinn</a>'],
    [{ op: 'deleteRow', row: 3, table: null }, '<tr><td>Lead<td>7', ''],
  ])('applies %j', (edit, before, after) => {
    expect(applyEdits(table, [edit])).toBe(table.replace(before, after))
  })

  test('counts positions in the tidied table, and keeps spacers, signs and col elements in step', () => {
    const wrap = (span, ...rows) => buildTableHtml(...rows).replace('<tr>', `<col><col span=${span}><tr>`)
    const filing = wrap(
      4,
      '<th>Item|<th>|<th colspan=3>2024',
      'Sales||$|<td id=a class=n>(12|)',
      'Cost||$|7|',
    )
    expect(applyEdits(filing, [{ op: 'insertRow', after: 'Sales', values: ['Tax', '$(3)'] }])).toBe(
      wrap(
        4,
        '<th>Item|<th>|<th colspan=3>2024',
        'Sales||$|<td id=a class=n>(12|)',
        'Tax||$|<td class=n>(3|)',
        'Cost||$|7|',
      ),
    )
    expect(
      applyEdits(filing, [{ op: 'insertColumn', after: 1, header: '2025', values: ['$(1)', '$2'] }]),
    ).toBe(
      wrap(
        '"8"',
        '<th>Item|<th>|<th colspan=3>2024|<th>|<th colspan=3>2025',
        'Sales||$|<td id=a class=n>(12|)||$|<td class=n>(1|)',
        'Cost||$|7|||$|2|',
      ),
    )
  })

  test('moves a merged cell whose first row is deleted', () => {
    const page = buildTableHtml('<th>G|<th>K', '<td rowspan=3 id=g>g|a', 'b', 'c')
    expect(applyEdits(page, [{ op: 'deleteRow', row: 1 }])).toBe(
      buildTableHtml('<th>G|<th>K', '<td rowspan="2" id=g>g|b', 'c'),
    )
  })

  test('edits the numbered table of a Markdown document', () => {
    const createPage = (cell) => `# T\n\n${table}\n\n> | A | B |\n> |-|-|\n> | [x](/x) | ${cell} |\n`
    expect(applyEdits(createPage('1'), [{ table: 1, ...set('x', 'B', 'a|*b*') }])).toBe(
      createPage('a\\|\\*b\\*'),
    )
    expect(() => applyEdits(createPage('1'), [set(1, 1, '2')])).toThrow(
      matchError('INVALID_EDIT', /"table" must be 0 to 1/),
    )
  })

  test('uses the option css', () => {
    const page = buildTableHtml(HEADER, 'Tin|<i class=k>04</i>4')
    expect(applyEdits(page, [set('Tin', 1, '5', '4')], { css: '.k{display:none}' })).toBe(
      page.replace('>4', '>5'),
    )
  })

  test.each([
    [
      [set('Lead', 1, '1')],
      'edits[0]: "Lead" fits 2 rows. Use the index of one: 2 "Lead / 10^{3}", 3 "Lead / 7".',
    ],
    [
      [set(1, 'Ton', '1')],
      'edits[0]: no column is named "Ton". Use the name or index of one: 1 "Tons", 0 "Metal".',
    ],
    [[set(1, 1, '1'), set(4, 1, '1')], 'edits[1]: there is no row 4. The rows are 0 to 3.'],
    [[set(1, 1, '1', '7')], 'edits[0]: row 1, column 1 is "4", not "7". That text is at: row 3, column 1.'],
    [[set(1, 1, 5)], 'edits[0]: "value" must be a string, not 5.'],
    [
      [{ op: 'constructor' }],
      'edits[0]: "op" must be one of set, insertRow, deleteRow, insertColumn, deleteColumn, not "constructor".',
    ],
    [
      [{ op: 'deleteRow', index: 1 }],
      'edits[0]: deleteRow has no field "index". Its fields are: table, row.',
    ],
    [
      [{ op: 'insertRow', after: 1, values: ['a'] }],
      'edits[0]: "values" has 1 item, but the table has 2 columns. Give one for each, with "" for an empty cell.',
    ],
    [
      [set(1, 1, '1'), { op: 'deleteRow', row: 1 }],
      'edits[0]: it sets a cell whose row or column another edit deletes.',
    ],
    [{}, 'The edits must be an array, not an object.'],
  ])('refuses %j', (edits, message) => {
    expect(() => applyEdits(table, edits)).toThrow(expect.objectContaining({ code: 'INVALID_EDIT', message }))
  })

  test('offers the placeholders of a cell whose link it cannot align', () => {
    expect(() => applyEdits(table, [set(1, 0, 'Zinnerz')])).toThrow(
      matchError('MARKUP_LOST', /^Table 0, row 1, column 0: .*"\[Tin\]\(1\) ore"/),
    )
  })

  test('changes two cells of 200 rows in under 60 tokens', () => {
    const page = buildTableHtml(
      HEADER,
      ...Array.from({ length: 200 }, (_, index) => `Alloy ${index}|${1000 + index}`),
    )
    const reply =
      '[{"op":"set","row":"Alloy 17","column":"Tons","value":"2,500"},{"op":"set","row":"Alloy 150","column":"Tons","value":"980"}]'
    expect(applyEdits(page, JSON.parse(reply))).toBe(page.replace('1017', '2,500').replace('1150', '980'))
    expect(countTokens(reply)).toBeLessThan(60)
  })
})
