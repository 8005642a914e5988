import { describe, expect, test } from 'vitest'
import { expand, shrink } from '../../src/index'
import { buildTableHtml, matchError } from '../support/build'

const createBlock = (text) => `\`\`\`tablefold\n${text}\n\`\`\``
const createPage = (header, rows) =>
  `<table><tr><th>${header}${rows.map(([href, name, note]) => `<tr><td><a href="${href}">${name}</a><td>${note}`).join('')}</table>`
const original = createPage('Metal<th>Note', [
  ['/tin', 'Tin', 'soft'],
  ['/lead', 'Lead', 'heavy'],
])

test.each([
  'Metal|Note\n---\nTin|soft\n[1 row omitted]',
  '[table of 3 rows omitted]',
  'Metal|Note\n---\nTin|soft\n(remaining rows unchanged)',
  'Metal|Note\n---\nTin|soft\n// ... rest unchanged',
  'Metal\n---\nTin\nLead\n[1 column omitted: Note]',
  'Metal|Note\n---\nTin|soft\n[已省略1行]',
])('a reply with an omission note is refused: %j', (text) => {
  expect(() => expand(createBlock(text), { original })).toThrow(
    expect.objectContaining({ code: 'SHAPE_CHANGED' }),
  )
})

test('with editable, the links of rows without digits follow a translation that also sorts', () => {
  expect(shrink(original, { editable: true, syntax: 'markdown' })).toBe(
    createBlock('Metal|Note\n---\n[Tin](1)|soft\n[Lead](2)|heavy'),
  )
  expect(expand(createBlock('Metall|Notiz\n---\n[Blei](2)|schwer\n[Zinn](1)|weich'), { original })).toBe(
    createPage('Metall<th>Notiz', [
      ['/lead', 'Blei', 'schwer'],
      ['/tin', 'Zinn', 'weich'],
    ]),
  )
})

test('a second version of one table does not overwrite the next table', () => {
  const reply = ['soft', 'light']
    .map((note) => createBlock(`Metal|Note\n---\nTin|${note}\nLead|heavy`))
    .join('\n')
  expect(() =>
    expand(reply, { original: `${original}<table><tr><th>Site<th>Staff<tr><td>Mill<td>3</table>` }),
  ).toThrow(
    'The reply has 2 blocks and the original has 2 tables, and block 2 is a second version of table 1. Write each table once.',
  )
})

describe('a reply that changes every cell of several rows', () => {
  const HEADER = '<th>Fruit|<th>Color'
  const link = (href, text) => `<a href="/${href}">${text}</a>`
  const writeRows = (rows, text) =>
    expand(createBlock(`Fruit|Color\n---\n${text}`), { original: buildTableHtml(HEADER, ...rows) })

  test('is refused with the rows and the way out', () => {
    const rows = [`${link('a', 'apple')}|red`, `${link('p', 'pear')}|green`]
    expect(() => writeRows(rows, 'Birne|grün\nApfel|rot')).toThrow(
      matchError(
        'SHAPE_CHANGED',
        /^The table, row 2: .* row 2 \("apple"\) or row 3 \("pear"\), .* "editable" .* applyEdits\.$/,
      ),
    )
  })

  const MARKUPS = [
    ['links', (name) => link(name[0], name)],
    ['one link', (name) => (name === 'apple' ? link('a', name) : name)],
    ['images', (name) => `<img src=${name[0]}.png alt="${name}">`],
    ['images without text', (name) => `<img src=${name[0]}.png alt="">${name}`],
    ['ids', (name) => `<span id=${name[0]}>${name}</span>`],
    ['hidden inputs', (name) => `<input type=hidden value=${name[0]}>${name}`],
  ]
  describe.each(MARKUPS)('with %s', (_, mark) => {
    test.each([
      ['no numbers', 'red', 'green', 'rot', 'grün'],
      ['equal numbers', '4', '4', '4', '4'],
    ])('and %s needs editable', (_, first, second, newFirst, newSecond) => {
      const rows = [`${mark('apple')}|${first}`, `${mark('pear')}|${second}`]
      expect(() => writeRows(rows, `Birne|${newSecond}\nApfel|${newFirst}`)).toThrow(
        matchError('SHAPE_CHANGED', /"apple".*"pear"/),
      )

      const translate = (text) =>
        text
          .replace('apple', 'Apfel')
          .replace('pear', 'Birne')
          .replace(/red$/, 'rot')
          .replace(/green$/, 'grün')
      const shown = shrink(buildTableHtml(HEADER, ...rows), { editable: true, syntax: 'markdown' })
      const lines = shown.split('\n').slice(3, 5).map(translate)
      expect(writeRows(rows, lines.reverse().join('\n'))).toBe(
        buildTableHtml(HEADER, ...rows.map(translate).reverse()),
      )
    })
  })

  test('is refused for the ids of rows', () => {
    const page = '<table><tr><th>Fruit<th>Color<tr id=a><td>apple<td>red<tr id=p><td>pear<td>green</table>'
    expect(() => expand(createBlock('Obst|Farbe\n---\nBirne|grün\nApfel|rot'), { original: page })).toThrow(
      matchError('SHAPE_CHANGED', /"apple"/),
    )
  })

  test.each([
    ['an unchanged row lies between them', 'Birne|grün\nkiwi|brown\nApfel|rot'],
    ['one of them is removed', 'Birne|grün\nkiwi|brown'],
  ])('is refused if %s', (_, text) => {
    const rows = [`${link('a', 'apple')}|red`, `${link('k', 'kiwi')}|brown`, `${link('p', 'pear')}|green`]
    expect(() => writeRows(rows, text)).toThrow(matchError('SHAPE_CHANGED', /"apple".*"pear"/))
  })

  test.each([
    [
      'numbers in text',
      ['apple|12 boxes', 'pear|1,500 boxes'],
      ['Birne|1.500 Kisten', 'Apfel|12 Kisten'],
      'pa',
    ],
    ['a word of one row', ['Fuji apple|red', 'pear|green'], ['Birne|grün', 'Apfel Fuji|rot'], 'pa'],
    ['respelled labels', ['aple|red', 'peach|green'], ['apple|rot', 'peaches|grün'], 'ap'],
    ['a blank cell', ['apple|', 'pear|green'], ['Apfel|', 'Birne|grün'], 'ap'],
  ])('is written if %s can identify them', (_, rows, newRows, hrefs) => {
    const addLinks = (list, targets) =>
      list.map((row, y) => row.replace(/^[^|]+/, (name) => link(targets[y], name)))
    expect(writeRows(addLinks(rows, 'ap'), newRows.join('\n'))).toBe(
      buildTableHtml(HEADER, ...addLinks(newRows, hrefs)),
    )
  })

  test.each([
    ['equal links', (name) => link('fruit', name)],
    ['only styles', (name, y) => `<b class=row${y}>${name}</b>`],
  ])('is written if they have %s', (_, mark) => {
    expect(writeRows([`${mark('apple', 0)}|red`, `${mark('pear', 1)}|green`], 'Apfel|rot\nBirne|grün')).toBe(
      buildTableHtml(HEADER, `${mark('Apfel', 0)}|rot`, `${mark('Birne', 1)}|grün`),
    )
  })

  test('is written if their text was equal', () => {
    const createRows = (text) => ['a', 'b'].map((href) => `${link(href, text)}|${text}`)
    expect(writeRows(createRows('more'), 'weiter|weiter\nweiter|weiter')).toBe(
      buildTableHtml(HEADER, ...createRows('weiter')),
    )
  })
})

test('columns with different links need editable if all their text changes', () => {
  const page = buildTableHtml('<th>Winner|<th>Loser', '<a href=/w>wolves</a>|<a href=/b>bears</a>')
  expect(() => expand(createBlock('Zweiter|Erster\n---\nBären|Wölfe'), { original: page })).toThrow(
    matchError('SHAPE_CHANGED', /column 1 \("Winner"\) or column 2 \("Loser"\)/),
  )
  expect(shrink(page, { editable: true, syntax: 'markdown' })).toBe(
    createBlock('Winner|Loser\n---\n[wolves](1)|[bears](2)'),
  )
  expect(expand(createBlock('Zweiter|Erster\n---\n[Bären](2)|[Wölfe](1)'), { original: page })).toBe(
    buildTableHtml('<th>Zweiter|<th>Erster', '<a href=/b>Bären</a>|<a href=/w>Wölfe</a>'),
  )
})

describe('a reply that keeps most labels', () => {
  const createRow = (text, href) => text.replace(/^[^|]+/, (name) => `<a href=/${href}>${name}</a>`)
  const page = buildTableHtml('<th>City|<th>Parks', createRow('Vienna|7', 'v'), 'Madrid|5', 'Paris|6')

  test('moves a row whose label it translates with the header', () => {
    expect(expand(createBlock('Stadt|Gärten\n---\nMadrid|5\nParis|6\nWien|7'), { original: page })).toBe(
      buildTableHtml('<th>Stadt|<th>Gärten', 'Madrid|5', 'Paris|6', createRow('Wien|7', 'v')),
    )
  })

  test('removes one row and adds another with other values', () => {
    expect(expand(createBlock('City|Parks\n---\nMadrid|5\nParis|6\nRome|9'), { original: page })).toBe(
      buildTableHtml('<th>City|<th>Parks', 'Madrid|5', 'Paris|6', 'Rome|9'),
    )
  })

  test('is refused if a removed row with a link may be an added row', () => {
    expect(() =>
      expand(createBlock('City|Parks\n---\nMadrid|5\nParis|6\nWien|7'), { original: page }),
    ).toThrow(matchError('SHAPE_CHANGED', /row 2 \("Vienna"\)/))
  })
})

test('a translated row with a merged cell is found by that cell after a sort', () => {
  const page = buildTableHtml('<th>A|<th>B|<th>C', 'one|red|big', 'two|<td colspan=2>none')
  expect(expand(createBlock('A|B|C\n---\nzwei|keine|<\neins|rot|groß'), { original: page })).toBe(
    buildTableHtml('<th>A|<th>B|<th>C', 'zwei|<td colspan=2>keine', 'eins|rot|groß'),
  )
})

test('a row that a translation adds does not take the link of one that it removes', () => {
  const original = buildTableHtml('<th>Metal|<th>Tons', '<a href=/t>Tin</a>|4 t', 'Lead|2 t', 'Iron|7 t')
  expect(() =>
    expand(createBlock('Metall|Tonnen\n---\nBlei|2 T\nEisen|7 T\nZink|9 T'), { original }),
  ).toThrow(matchError('SHAPE_CHANGED', /"Tin"/))
})
