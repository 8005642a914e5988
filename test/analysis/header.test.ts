import { describe, expect, test } from 'vitest'
import { compress, restore } from '../../src/index'

/** Rows are separated by ` / ` and cells by `|`. `!a` is a th, `*a` is bold, `a<2` and `a^2` are spans. */
function buildHtml(notation) {
  const buildCell = (field) => {
    const [, th, bold, text, colspan = 1, rowspan = 1] = /^(!)?(\*)?(.*?)(?:<(\d+))?(?:\^(\d+))?$/.exec(field)
    const tag = th ? 'th' : 'td'
    return `<${tag} colspan=${colspan} rowspan=${rowspan}>${bold ? `<b>${text}</b>` : text}</${tag}>`
  }
  const rows = notation.split(' / ').map((row) => `<tr>${row.split('|').map(buildCell).join('')}</tr>`)
  return `<table>${rows.join('')}</table>`
}

const countHeaderRows = (html, options) => compress(html, options).headers.length
const PROSE = 'The harbour office may move any boat that is left at the fuel quay, '.repeat(2)

describe('a header declared by markup', () => {
  test.each([
    ['leading rows of th', 2, '!Pier^2|!Depth<2 / !Low|!High / A|2|5'],
    ['an empty td in the corner', 1, '|!Mon|!Tue / !Early|rye|spelt'],
    ['a blank row on top', 2, '| / !Name|!Pier / Heron|North'],
    ['a th title over keys and values', 1, '!Heron<2 / !Built|1962 / !Flag|Malta'],
    ['not a th that opens a section', 1, '!Boat|!Metres / !Ferries<2 / Heron|31'],
    ['not a label with empty values', 1, '!Boat|!Metres / !Ferries| / !Heron|31'],
    ['a unit note under the names', 2, '!Boat|!Length / !(in metres)<2 / Heron|31'],
    ['a blank form', 3, '!Log<3 / !Day^2|!Wind<2 / !From|!Knots / || / ||'],
    ['only the names, where every cell is a th', 1, '!Boat|!Metres / !Heron|!31 / !Tern|!12 / !Auk|!9'],
    ['none for th keys', 0, '!Name|Heron / !Length|31 / !Beam|8'],
  ])('%s', (_, expected, notation) => expect(countHeaderRows(buildHtml(notation))).toBe(expected))

  test('uses all rows of a thead, regardless of their content', () => {
    expect(countHeaderRows('<table><thead><tr><td>1<tr><td>2<tbody><tr><td>3</table>')).toBe(2)
  })
})

describe('an inferred header', () => {
  test.each([
    ['text above numbers', 1, 'Boat|Metres / Heron|31 / Tern|12'],
    ['text above dates', 1, 'Boat|Launched / Heron|4 May 1962 / Tern|1988-06-01'],
    ['years above amounts', 1, 'Item|2030|2031 / Fuel|$ 1,200|(40) / Rope|7|—'],
    ['an empty corner', 1, '|Tent|Hut / Adult|yes|no'],
    ['one column and an empty corner', 1, '|2031 / Running costs:| / Fuel|40'],
    ['bold above plain text', 1, '*Knot|*Use / bowline|loop / hitch|post'],
    ['three columns of words', 1, 'Knot|Use|Rope / bowline|loop|hemp / hitch|post|nylon'],
    ['a word that names a column', 1, 'Flag|Meaning / Alfa|diver down / Oscar|man overboard'],
    [
      'a short label above long texts',
      1,
      'Flag|Signal / Alfa|I have a diver down / Kilo|I wish to talk to you / Lima|Stop your vessel now',
    ],
    ['a percent sign above numbers', 1, 'Crew|% / Deck|61 / Engine|39'],
    [
      'quantities with units above numbers without units',
      1,
      'Rower|500 m|1000 m / Ada|98.2|204.0 / Bo|99.5|201.3',
    ],
    [
      'some numbers among the names',
      1,
      'Rank|Rower|500|1000|2000|Sum / 1|Ada|98|204|420|722 / 2|Bo|99|201|431|731',
    ],
    ['a blank row that header cells span into', 2, 'Boat^2|Metres^2 /  / Heron|31'],
    ['not a first row that lacks its label', 1, 'No.|Skipper<2|Points / |Ada|Quill|31 / 2|Bo|Reed|12'],
    ['numbered columns', 1, 'Quarter|1|2|3 / Fuel|410|380|520'],
    ['a column group above its subheaders', 2, 'Pier^2|Depth<2 / Low|High / A|2|5'],
    ['a group with no rowspan', 2, 'Pier|Depth<2 / |Low|High / A|2|5'],
    ['numbers as the subheaders of a column group', 2, 'Crew^2|Years aboard<2 / 5|10 / Deck|14|3'],
    ['a percent sign as a name', 2, '^2|Change<2 / $|% / Fuel|40|3'],
    ['three levels', 3, '^3|Rain<4 / 2030<2|2031<2 / Mean|Peak|Mean|Peak / Cape|3|41|4|38'],
    ['a title', 2, 'Harbour dues<2 / Boat|Paid / Heron|310'],
    ['a title and a unit note', 3, 'Dues<3 / (in thousands)<3 / Boat|2030|2031 / Heron|31|35'],
    ['a row of units', 2, 'Boat|Length|Speed / |(m)|(knots) / Heron|31|14'],
    ['a filing', 3, '|||| / |Year ended June 30,<4 / |2031<2|2030<2 / Sales:|||| / Fares|$|1,200|$|980'],
    ['not a section label', 1, 'Boat|Metres / Ferries<2 / Heron|31 / Tern|12'],
    ['not a unit that spans the value columns', 1, '^2|Men|Women / percent<2 / Deck|61|39'],
    ['not a first row with missing values', 1, 'Boat|Heat 1|Heat 2 / Auk|DNS|DNS / Heron|61|39 / Tern|58|44'],
    ['not a total in bold', 1, '*Boat|*Crew / *All|*19 / Heron|12 / Tern|7'],
    ['Chinese names', 1, '港口|吞吐量（万吨） / 北港|120 / 南港|98'],
    ['a Chinese title, unit and months', 3, '港口收入表<3 / ||单位：万元 / 项目|1月|2月 / 停泊费|12|15'],
    ['Chinese words in two columns', 1, '旗号|含义 / 甲|有潜水员 / 乙|有人落水'],
  ])('%s', (_, expected, notation) => expect(countHeaderRows(buildHtml(notation))).toBe(expected))

  test('does not classify a number with a footnote marker as a column name', () => {
    expect(countHeaderRows(buildHtml('Heron|31<sup>note</sup> / Tern|12 / Auk|9'))).toBe(0)
  })
})

describe('no header', () => {
  test.each([
    ['one row', '*Item 4.|*Moorings'],
    ['keys and quantities', 'Draught|1.4 m / Beam|3.2 m'],
    ['keys and values of every kind', 'Name|Heron / Built|1962 / Crew|12 / Flag|Malta'],
    ['keys with colons', 'Boat:|Heron|Flag:|Malta / Crew:|12|Berth:|4'],
    ['Chinese keys and values', '船名|白鹭号 / 船籍|宁波 / 吨位|320吨'],
    ['a list', 'rope / chain / anchor'],
    ['a list with bullets', '|•|Wear a life jacket / |•|Keep the gate shut'],
    ['numbered notes', '(1)|See above|page 4 / (2)|As restated|page 9'],
    ['paragraphs', `${PROSE}|${PROSE}|Rule / Fees|Gates|Lights`],
    ['rows that continue an earlier page', 'Heron|31|14 / Tern|12|9'],
    ['years as labels', '2030|25,000 / 2031|81,000'],
    ['a number sequence that continues in the next row', '1|2|3 / 4|5|6'],
    ['values that repeat', 'Heron|yes|open / Tern|yes|open'],
    [
      'a layout table with a nested table',
      '<table><tr><td>Boat<td>Crew<tr><td>Auk<td>3</table>|menu / foot|note',
    ],
    ['only blank cells', '| / |'],
  ])('%s', (_, notation) => expect(countHeaderRows(buildHtml(notation))).toBe(0))
})

describe('header inference', () => {
  const tableHtml = buildHtml('Boat|Metres / Heron|31 / Tern|12')

  test('preserves the td tags of an inferred header', () => {
    expect(restore(compress(tableHtml))).toContain('<thead><tr><td>Boat</td><td>Metres</td></tr></thead>')
  })

  test('is overridden by headerRows', () => {
    expect([0, 2].map((count) => countHeaderRows(tableHtml, { headerRows: count }))).toEqual([0, 2])
  })

  test('never includes footer rows', () => {
    expect(countHeaderRows('<table><tr><th>a<th>b<tfoot><tr><th>c<th>d</table>')).toBe(1)
    expect(countHeaderRows('<table><tfoot><tr><th>Boat<th>Crew<tr><td>Auk<td>3</table>')).toBe(0)
  })

  test('applies to nested tables', () => {
    const [[{ value }]] = compress(`<table><tr><td>${tableHtml}</table>`).body
    expect(value[0].table.headers).toEqual([['Boat', 'Metres']])
  })

  test('does not build the slot map', () => {
    const wide = buildHtml(`Boat|${'Metres<1000|'.repeat(200)} / ${'Heron|31 / '.repeat(200)}Tern|12`)
    expect(countHeaderRows(wide, { limits: { slots: 100 } })).toBe(1)
  })
})
