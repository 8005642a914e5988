// fast-check arbitraries for the property tests, biased toward inputs that commonly break converters.

import * as fc from 'fast-check'

export const SEED = Number(process.env.TABLEFOLD_SEED ?? 2027)
export const RUN_MULTIPLIER = Number(process.env.TABLEFOLD_RUNS ?? 1)

export const assertProperty = (property, runCount = 300) =>
  fc.assert(property, { seed: SEED, numRuns: runCount * RUN_MULTIPLIER })

const oneOfWords = (list) => fc.constantFrom(...list.split(' '))
const joinArbitrary = (arbitrary, maxLength) =>
  fc.array(arbitrary, { maxLength }).map((parts) => parts.join(''))
export const escapeHtml = (text) => text.replace(/[&<>"\r]/g, (character) => `&#${character.charCodeAt(0)};`)

const syntaxLikeText = fc.oneof(
  oneOfWords(
    String.raw`< ^ ~ ~~ | \ \n \| \u0041 ^{ _{ } { {td} {2x2} ! --- ---- :- <div> === "" " <*3 ^*2 [ ] ]( ) ( : <b> </i> * ` +
      '``` `',
  ),
  oneOfWords(
    '</td><script> </code></pre> &amp; <table> <!-- {"body":[]} "headers":[ [{" $ % 12 (3 a R&D -5 =1+1 # 表 😀',
  ),
  fc.constantFrom(
    'Caption: ',
    '[table 1]',
    '[table 1]:',
    'table 1',
    '--- td',
    ' ',
    '  ',
    '\n',
    '\t',
    '\r',
    '\u00a0',
    '\ufeff',
  ),
)

/** Arbitrary Unicode, and text that resembles grid text syntax. */
export const textArbitrary = fc.oneof(
  { weight: 4, arbitrary: joinArbitrary(syntaxLikeText, 3) },
  { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 4 }) },
)

const createSpanArbitrary = (name) =>
  fc.oneof(
    { weight: 6, arbitrary: fc.constant('') },
    { weight: 3, arbitrary: oneOfWords('2 2 3 0 12 2px -1 99999').map((value) => ` ${name}="${value}"`) },
  )
const style = fc.constantFrom(
  ...Array(8).fill(''),
  ' style="padding-left:10pt"',
  ' style="padding-left:30px"',
  ' style="display:none"',
  ' style="font-weight:bold"',
  ' style="text-decoration:line-through"',
  ' style="white-space:pre-wrap"',
  ' align=right',
)

/** Well-formed HTML of one table: spans, overlaps, ragged rows, row groups, marks and nesting. */
export const tableHtmlArbitrary = fc.letrec((tie) => ({
  content: joinArbitrary(
    fc.oneof(
      { maxDepth: 3, depthIdentifier: 'content' },
      { weight: 12, arbitrary: textArbitrary.map(escapeHtml) },
      {
        weight: 2,
        arbitrary: fc.constantFrom('<br>', '<img alt="pic">', '<input type=checkbox>', '&nbsp;&nbsp;'),
      },
      {
        weight: 4,
        arbitrary: fc
          .tuple(oneOfWords('sup sub del b i div pre span ol li a'), style, textArbitrary, tie('content'))
          .map(([tag, css, href, inner]) => `<${tag} href="/${escapeHtml(href)}"${css}>${inner}</${tag}>`),
      },
      { weight: 1, arbitrary: tie('small') },
    ),
    2,
  ),
  small: fc
    .array(tie('content'), { maxLength: 2 })
    .map((cells) => `<table><tr><td>${cells.join('<td>')}</table>`),
  cell: fc
    .tuple(
      oneOfWords('td td td th'),
      createSpanArbitrary('rowspan'),
      createSpanArbitrary('colspan'),
      style,
      tie('content'),
    )
    .map(([tag, rows, columns, css, content]) => `<${tag}${rows}${columns}${css}>${content}</${tag}>`),
  row: joinArbitrary(tie('cell'), 4).map((cells) => `<tr>${cells}</tr>`),
  group: fc
    .tuple(oneOfWords('tbody tbody thead tfoot'), joinArbitrary(tie('row'), 4))
    .map(([tag, rows]) => `<${tag}>${rows}</${tag}>`),
  table: fc
    .tuple(fc.option(tie('content'), { freq: 2 }), joinArbitrary(tie('group'), 3))
    .map(
      ([caption, groups]) =>
        `<table>${caption === null ? '' : `<caption>${caption}</caption>`}${groups}</table>`,
    ),
})).table

/** Tables with the layout of financial filings: separate sign cells, spacer cells and redundant spans. */
export const filingHtmlArbitrary = fc
  .array(
    joinArbitrary(
      fc
        .tuple(
          fc.constantFrom(
            '',
            '',
            '',
            '',
            '$',
            '%',
            ')',
            '(',
            '€',
            '12',
            '(3',
            '4.5',
            '—',
            'Cost',
            'Tax',
            '2024',
          ),
          fc.constantFrom(...Array(8).fill(''), ' colspan=2', ' colspan=3', ' rowspan=2'),
        )
        .map(([value, spans]) => `<td${spans}>${value}</td>`),
      7,
    ),
    { maxLength: 6 },
  )
  .map((rows) => `<table>${rows.map((row) => `<tr>${row}</tr>`).join('')}</table>`)

export const readOptionsArbitrary = fc.record(
  { links: fc.boolean(), emphasis: fc.boolean(), headerRows: fc.nat(3) },
  { requiredKeys: [] },
)

const soupTag = fc.oneof(
  oneOfWords('td td th tr tr table tbody thead tfoot caption colgroup col'),
  oneOfWords('p p div li ul ol dd h1 h2 pre br hr b i a sup s span font nobr img x-y break dialog details q'),
  oneOfWords(
    'script style textarea title select option svg math mi msup path button form input template object',
  ),
)
const soupAttribute = fc.constantFrom(
  ...Array(6).fill(''),
  ' hidden',
  ' colspan=2',
  ' ROWSPAN="2"',
  " style='vertical-align:super'",
  ' style=display:none',
  ' alt="a>b"',
  ' href=x&amp;y',
  '/',
  ' a="1"b=\'2\' =',
)

/** Tags in any order, after the start of a table. */
export const tagSoupArbitrary = fc
  .array(
    fc.oneof(
      {
        weight: 5,
        arbitrary: fc.tuple(soupTag, soupAttribute).map(([tag, attributes]) => `<${tag}${attributes}>`),
      },
      { weight: 3, arbitrary: soupTag.map((tag) => `</${tag}>`) },
      {
        weight: 5,
        arbitrary: fc.constantFrom('a', 'b', ' ', '\n', '\r\n', '&amp', '&nbsp;', '&#10;', '<', '</'),
      },
      { weight: 1, arbitrary: fc.constantFrom('<font> </font>', '<TD>a</Td>', '<th>a</td>', '<td>a b</td>') },
      { weight: 1, arbitrary: fc.constantFrom('<!--', '-->', '<!-->', '<!x>', '<?x>', '</>', '\0', '"') },
    ),
    { maxLength: 14, size: 'max' },
  )
  .map((tokens) => `<table><tr><td>${tokens.join('')}`)

/** A few element types, opened and closed in any order. Each has a visible style, so misnesting changes the output. */
export const misnestedTagsArbitrary = fc.array(soupTag, { minLength: 2, maxLength: 3 }).chain((tags) => {
  const tag = fc.constantFrom(...tags, 's')
  const visibleAttribute = fc.constantFrom(
    '',
    ' hidden',
    ' style=text-decoration:line-through',
    ' style=vertical-align:sub',
  )
  const token = fc.oneof(
    fc.tuple(tag, visibleAttribute).map(([name, attribute]) => `<${name}${attribute}>a`),
    tag.map((name) => `</${name}>b`),
  )
  return joinArbitrary(token, 7).map((content) => `<table><tr><td>${content}`)
})
