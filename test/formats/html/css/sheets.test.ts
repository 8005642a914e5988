import { describe, expect, test } from 'vitest'
import { compress, compressAll, shrink } from '../../../../src/index'
import { readRows } from './read-rows'

const TABLE = '<table class=t><tr><td><span class=k data-type=Sort>0042</span><span>42</span></table>'
const [HIDDEN, SHOWN] = ['42', '004242']

const createPage = (css, body = `<div id=main><h2></h2>${TABLE}</div>`) =>
  `<!doctype html><style>${css}</style>${body}`

describe('a rule hides the sort key', () => {
  test.each([
    '.k{display:none}',
    String.raw`.\6b{visibility:hidden}`,
    'body>#main TABLE.t>tbody td>[data-type=sort i]{display:none}',
    'head+body:nth-child(2) .k{display:none}',
    'h2+table span:first-child{display:none}',
    ':is(td,th)>:not(:nth-child(2)){display:none}',
    'td .k{display:none}.k{display:inline}',
    '.k{display:none!important}#main .k{display:inline}',
    '.k,.k::before{display:none}',
    '.k{display:none}.k{display:nonsense}',
    '.k{display:none}@media (max-width:500px){.k{display:inline}}',
    '@media screen and (min-width:80em){.k{display:none}}',
    '@supports (display:grid){.k{display:none}}',
    '.k{display:none}@layer base{#main .k{display:inline}}',
    '@layer a,b;@layer b{.k{display:none}}@layer a{.k{display:inline}}',
    '@layer a{.k{display:none!important}}.k{display:inline!important}',
    '#main{td{&>.k{display:none}}}',
    '<!--table{mso-displayed-decimal-separator:"\\.";}@page{margin:1in}.k{mso-number-format:"\\#\\,\\#\\#0\\;";display:none}-->',
    '#main .k{display:none}.k:only-of-type{display:inline}',
    '.k{display:none}td:hover .k{display:inline}',
  ])('%s', (css) => {
    expect(readRows(createPage(css))).toEqual([[HIDDEN]])
  })

  test.each([
    ['after the table', `${TABLE}<style>.k{display:none}</style>`],
    ['inside the table', TABLE.replace('</table>', '<style>.k{display:none}</style></table>')],
    ['with a matching medium', `<STYLE media="print, screen" type=text/css>.k{display:none}</STYLE>${TABLE}`],
    ['in another case in quirks mode', `<style>.K{display:none}</style>${TABLE}`],
    [
      'of a table that needs the fallback',
      createPage('.t .k{display:none}', TABLE.replace('<td>', '<td><b><i></b></i>')),
    ],
    [
      'in a CDATA section of XHTML',
      `<?xml version="1.0"?><style><![CDATA[.k{display:none}]]></style>${TABLE}`,
    ],
    ['with references in XHTML', `<?xml version="1.0"?><style>td &gt; .k{display:none}</style>${TABLE}`],
    ['of a hidden table', createPage('body,#main,table,.k{display:none}')],
  ])('from a sheet %s', (_, html) => {
    expect(readRows(html)).toEqual([[HIDDEN]])
  })
})

describe('the sort key stays', () => {
  test.each([
    '.K{display:none}',
    '#main>.k,p .k{display:none}',
    '.k::after{display:none}',
    '.k,.1a{display:none}',
    'td,.1a{.k{display:none}}',
    '.k,:-moz-focusring{display:none}',
    '.k,:unknown{display:none}',
    '@media print{.k{display:none}}',
    '@keyframes a{.k{display:none}}',
    '/*.k{display:none}*/',
    'a{content:"}.k{display:none}"}',
    '.k:not(:has(b)){display:none}',
    ':is(.k,b:has(i)){display:none}td span.k{display:inline}',
    '@container (width>1px){.k{display:none}}',
    '.k{display:none}td:has(b) .k{display:inline}',
    '.k{display:none}@supports (gap:0){.k{display:inline}}',
    '.k{display:none}.k{display:var(--a)}',
    '@scope (td){>span{display:inline}}span{display:none}',
    'td{visibility:hidden}span:nth-last-child(n){visibility:visible}',
    '.k{opacity:0}.k:lang(en){opacity:1}',
    `.k{display:none}${'@media all{'.repeat(20)}.k{display:inline}`,
  ])('%s', (css) => {
    expect(readRows(createPage(css))).toEqual([[SHOWN]])
  })

  test.each([
    '<!--<style>.k{display:none}</style>-->',
    '<script>"<style>.k{display:none}</style>"</script>',
    '<template><style>.k{display:none}</style></template>',
    '<style media=print>.k{display:none}</style>',
    '<style type=text/less>.k{display:none}</style>',
    '<style title=a></style><style title=b>.k{display:none}</style>',
  ])('with %s', (markup) => {
    expect(readRows(markup + TABLE)).toEqual([[SHOWN]])
  })

  test('if its inline style outranks the rule', () => {
    const table = TABLE.replace('class=k', 'class=k style="display:inline"')
    expect(readRows(createPage('.k{display:none}', table))).toEqual([[SHOWN]])
    expect(readRows(createPage('.k{display:none!important}', table))).toEqual([[HIDDEN]])
  })
})

describe('a row that a sheet hides', () => {
  const rows = '<table><tr><td>a<tr class=more><td>b</table>'
  const script = '<script src=app.js></script>'
  test.each([
    ['is dropped if nothing can show it', '.more{display:none}', rows, [['a']]],
    ['is kept if the page has a script', '.more:not(.open){display:none}', rows + script, [['a'], ['b']]],
    [
      'is kept if a hover shows it',
      '.more{display:none}tr:hover+.more{display:table-row}',
      rows,
      [['a'], ['b']],
    ],
    [
      'is kept if a checkbox shows it',
      ':not(:checked)+table .more{display:none}',
      `<input type=checkbox>${rows}`,
      [['a'], ['b']],
    ],
    [
      'is dropped if it is for phones',
      '.more{display:none}@media(max-width:500px){.more{display:block}}',
      rows + script,
      [['a']],
    ],
    [
      'is dropped if only wide screens hide it',
      '@media(min-width:768px){.more{display:none}}',
      rows + script,
      [['a']],
    ],
  ])('%s', (_, css, body, expected) => {
    expect(readRows(createPage(css, body))).toEqual(expected)
  })
})

test('drops a hidden cell, which would shift the columns', () => {
  const body = '<script></script><table><tr><td>a<td>b<tr><td class=label>x<td>1<td>2</table>'
  expect(readRows(createPage('.label{display:none}tr:hover .label{display:table-cell}', body))).toEqual([
    ['a', 'b'],
    ['1', '2'],
  ])
})

test('reads a tooltip only if the cell has no other text', () => {
  const body = '<table><tr><td>7<span>estimated</span><td><span>pending</span></table>'
  expect(readRows(createPage('span{display:none}td:hover span{display:block}', body))).toEqual([
    ['7', 'pending'],
  ])
})

test.each([
  ['li{display:inline}li::after{content:" · "}', '<ul><li>New York<li>Oslo</ul>', 'New York\nOslo'],
  ['ol{list-style:none}li:before{content:counter(n) ". "}', '<ol><li>a<li>b</ol>', '1. a\n2. b'],
  ['span:not(:last-child){margin-right:12px}', '<span>7</span><span>15</span>', '7 15'],
])('keeps the separation that %s renders', (css, content, expected) => {
  expect(readRows(createPage(css, `<table><tr><td>${content}</table>`))).toEqual([[expected]])
})

test("applies the css option before the document's sheets", () => {
  const css = '.k{display:none}'
  expect(readRows(TABLE, { css })).toEqual([[HIDDEN]])
  expect(readRows(createPage('.k{display:inline}'), { css })).toEqual([[SHOWN]])
  expect(() => compress(TABLE, { css: 1 as never })).toThrow(/css/)
})

test('matches each table against its own ancestors and siblings', () => {
  const html = createPage(
    '.a .k,table+table .k{display:none}',
    `<div class=a>${TABLE}</div><p class=a>${TABLE}${TABLE}`,
  )
  expect(compressAll(html, { headerRows: 0 }).map(({ body }) => body)).toEqual([
    [[HIDDEN]],
    [[SHOWN]],
    [[HIDDEN]],
  ])
})

const wrapBlock = (text) => `<pre><code class="language-tablefold">${text}</code></pre>`
const LAKES = '<table><tr><th>Lake<th>Depth<tr><td>Mirren<td><span class="key">0042</span>42</table>'
const LAKES_TEXT = 'Lake|Depth\n---\nMirren|42'

test.each([
  [
    'the marks of a Google Docs export',
    '.c5{vertical-align:super;font-size:7pt}.c7{text-decoration:line-through}',
    '<table><tr><th>Cells<th>Fee<tr><td><p><span>10</span><span class="c5">6</span></p><td><p><span class="c7">40</span><span> 25</span></p></table>',
    wrapBlock('Cells|Fee\n---\n10^6|~~40~~ 25'),
  ],
  [
    'the desktop layout of a responsive table',
    '.label{display:none}@media(max-width:500px){thead{display:none}td{display:block}.label{display:inline-block}}',
    '<table><thead><tr><th>Route<th>Km<tbody><tr><td><b class=label>Route</b>Coast<td><b class=label>Km</b>14</table>',
    wrapBlock('Route|Km\n---\nCoast|14'),
  ],
  [
    'a table inside a layout table',
    'td.page .key{display:none}',
    `<table role=presentation><tr><td class=page>${LAKES}</table>`,
    `<table role=presentation><tr><td class=page>${wrapBlock(LAKES_TEXT)}</table>`,
  ],
  [
    'an ARIA table',
    'main div>.key{display:none}',
    '<main><div role=table><div role=row><div role=columnheader>Lake</div><div role=columnheader>Depth</div></div>' +
      '<div role=row><div role=cell>Mirren</div><div role=cell><b class=key>0042</b>42</div></div></div></main>',
    `<main>${wrapBlock(LAKES_TEXT)}</main>`,
  ],
])('shrinks %s', (_, css, body, expected) => {
  expect(shrink(createPage(css, body))).toBe(createPage(css, expected))
})

test('applies a sheet in a Markdown document, but not one in code', () => {
  const sheet = '<style>.key{display:none}</style>'
  const shrinkAfter = (prefix) =>
    shrink(`${prefix}\n\n${LAKES}\n`, { syntax: 'markdown' }).slice(prefix.length)
  const expected = `\n\n\`\`\`tablefold\n${LAKES_TEXT}\n\`\`\`\n`
  expect(shrinkAfter(sheet)).toBe(expected)
  expect(shrinkAfter(`Use \`<script>\`.\n\n${sheet}`)).toBe(expected)
  expect(shrinkAfter(`\`\`\`\n${sheet}\n\`\`\`\n\n\`${sheet}\``)).toBe(expected.replace('|42', '|004242'))
})

describe('limits.styleSteps', () => {
  const table = `<table>${'<tr><td>1<td><b class=k7>0</b>2'.repeat(500)}</table>`
  const repeatRule = (createSelector) =>
    Array.from({ length: 3000 }, (_, index) => `${createSelector(index)}{display:none}`).join('')
  const options = { limits: { styleSteps: 5 } }

  test('does not count rules that name other classes', () => {
    const css = repeatRule((index) => `td .k${index},.p${index} td,[data-k="${index}"],td>:where(.q${index})`)
    expect(readRows(createPage(css, table), options)).toEqual(Array(500).fill(['1', '2']))
  })

  test('refuses thousands of selectors that each cell must be tested against', () => {
    const css = repeatRule((index) => `td:nth-child(${index + 3})`)
    expect(() => compress(createPage(css, table), options)).toThrow(
      expect.objectContaining({ code: 'LIMIT_EXCEEDED', option: 'limits.styleSteps' }),
    )
  })
})

test('applies a rule whose leading class first occurs after elements that match its other compounds', () => {
  const row = (className) => `<tr class=${className}><td><span class=k>0042</span>42`
  const html = createPage(
    '.late .k,#none{display:none}',
    `<table>${['a', 'late', 'a'].map(row).join('')}</table>`,
  )
  expect(readRows(html)).toEqual([[SHOWN], [HIDDEN], [SHOWN]])
})

test('counts the earlier siblings of an ancestor, but not their descendants', () => {
  const body = `${'<p><b></b></p>'.repeat(1500)}<h2><i></i></h2><div>${TABLE}</div>`
  expect(readRows(createPage('h2+div:nth-child(1502) .k{display:none}', body))).toEqual([[HIDDEN]])
  expect(readRows(createPage('i+div .k,b~div .k{display:none}', body))).toEqual([[SHOWN]])
})

test.each([
  ['<p><a href="x"><b>1</b></a></p>', HIDDEN],
  ['<p><span title="</p><div>">1</span></p>', HIDDEN],
  [`<p>${'<b>1</b>'.repeat(5000)}</p>`, HIDDEN],
  ['<p><span>1</p><hr></span>', SHOWN],
])('finds the sibling before a table in inline content %#', (markup, expected) => {
  expect(readRows(createPage('p+table .k{display:none}', markup + TABLE))).toEqual([[expected]])
})

test.each(['sTyle', 'stYle'])('finds a sheet in a `%s` element', (name) => {
  expect(readRows(`${TABLE}<${name}>.k{display:none}</${name}>`)).toEqual([[HIDDEN]])
})
