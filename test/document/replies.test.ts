import { describe, expect, test } from 'vitest'
import { expand, shrink } from '../../src/index'
import { buildTableHtml, matchError } from '../support/build'

const metals = buildTableHtml('<th>Metal|<th>Tons', '<a href=/tin>Tin</a>|4', 'Lead|2')
const lakes = buildTableHtml('<th>Lake|<th>Depth', 'Mirren|42', 'Tarn|7')
const original = `<p>One</p>${metals}<p>Two</p>${lakes}`
const [METALS, LAKES] = ['Metal|Tons\n---\nTin|5\nLead|2', 'Lake|Depth\n---\nMirren|42\nTarn|7']
const fence = (text, language = 'tablefold') => `\`\`\`${language}\n${text}\n\`\`\``
const toBlock = (text) => `<pre><code class="language-tablefold">${text}</code></pre>`

describe('a reply', () => {
  test.each([
    ['a preamble', `Sure!\n\n${fence(METALS)}\n\n${fence(LAKES)}\n\nAnything else?`],
    ['one of the tables', fence(METALS)],
    ['swapped tables', `${fence(LAKES)}\n\n${fence(METALS)}`],
    [
      'untagged fences beside code',
      `${fence('npm test', '')}\n\n${fence(METALS, '')}\n\n${fence(LAKES, 'text')}`,
    ],
    ['a longer fence around it', `\`\`\`\`markdown\n${fence(METALS)}\n\`\`\`\``],
    ['an equal fence around it', fence(`${fence(METALS)}\n\n${fence(LAKES)}`, 'markdown')],
    ['a fence around the page', fence(shrink(original).replace('|4', '|5'), 'html')],
    ['a Markdown table', 'Here:\n\n| Metal | Tons |\n| --- | ---: |\n| Tin | **5** |\n| Lead | 2 |'],
    ['a Markdown table in a block', fence('| Metal | Tons |\n|---|---|\n| Tin | 5 |\n| Lead | 2 |')],
    ['no fence', METALS],
  ])('with %s is written into the original', (_, reply) => {
    expect(expand(reply, { original, prose: 'original' })).toBe(original.replace('>4', '>5'))
  })

  test('keeps its own prose by default', () => {
    expect(expand(`Here:\n\n${fence(LAKES)}\n\n${fence(METALS)}`, { original })).toBe(
      `Here:\n\n${lakes}\n\n${metals.replace('>4', '>5')}`,
    )
  })

  test('may translate the label of a caption', () => {
    const page = metals.replace('<tr>', '<caption class=c>Stock</caption><tr>')
    expect(expand(fence(`Titel: Bestand\n${METALS}`), { original: page })).toBe(
      page.replace('Stock', 'Bestand').replace('>4', '>5'),
    )
  })

  test('keeps merged cells that a Markdown table repeats', () => {
    const page = buildTableHtml('<th>G|<th>K|<th>V', '<td rowspan=2>g|a|1', 'b|2')
    expect(expand('| G | K | V |\n|-|-|-|\n| g | a | 1 |\n| g | b | 3 |', { original: page })).toBe(
      page.replace('>2', '>3'),
    )
  })

  test('returns a pipe table for a pipe table', () => {
    const page = '# T\n\n| Metal | Tons |\n|:--|--:|\n| [Tin](/tin)   | 4 |\n| *Lead* | 2 |\n'
    expect(expand(shrink(page).replace('Tin|4\nLead|2', 'Lead|2\nTin|4'), { original: page })).toBe(
      '# T\n\n| Metal | Tons |\n|:--|--:|\n| *Lead* | 2 |\n| [Tin](/tin)   | 4 |\n',
    )
  })

  test.each([
    ['fits two tables', fence('A|B\n---\nx|10\ny|11'), /block 1 fits none of them or several/],
    ['repeats a table', [METALS, LAKES, METALS].map((text) => fence(text)).join('\n\n'), /3 blocks/],
    ['has no table', 'I cannot do that.', /0 blocks and the original has 2 tables/],
    ['has a block in a comment', `${toBlock(METALS)}<!-- ${toBlock(LAKES)} -->`, /inside code, a comment/],
  ])('that %s is refused', (_, reply, message) => {
    expect(() => expand(reply, { original })).toThrow(matchError('SHAPE_CHANGED', message))
  })

  test.each([
    ['text', metals.replace('>4', '><span class=k>04</span>4')],
    ['a row', metals.replace('<tr><td>Lead', '<tr class=k><td>Zinc<td>1<tr><td>Lead')],
  ])('is refused without the linked sheet that hid %s', (_, table) => {
    const [page, css] = [`<link rel=stylesheet href=a.css>${table}`, '.k{display:none}']
    const reply = shrink(page, { css })
    expect(expand(reply, { original: page, css })).toBe(page)
    expect(() => expand(reply, { original: page })).toThrow(matchError('MARKUP_LOST', /class "k".*"css"/))
  })

  test.each([
    ['text', 'k', metals.replace('>4', '><span class="k n">04</span>4')],
    ['a cell', 'd-none', metals.replace('>4', '><span class=d-none>4</span>')],
    [
      'a row',
      'is-hidden',
      metals.replace('<tr><td>Lead', '<tr class="n is-hidden"><td>Zinc<td>1<tr class=n><td>Lead'),
    ],
    [
      'a row group',
      'hide',
      metals.replace('<tr><td>Lead', '<tbody class=hide><tr><td>Zinc<td>1<tbody><tr><td>Lead'),
    ],
    ['a column', 'print-only', metals.replace(/<(t[hd])>(Tons|4|2)/g, '$&<$1 class=print-only>x$2')],
  ])('is refused without the unlinked sheet that hid %s', (_, className, page) => {
    const css = `.${className}{display:none}`
    const reply = shrink(page, { css }).replace('Lead|2', 'Lead|3')
    expect(expand(reply, { original: page, css })).toBe(page.replace('>2', '>3'))
    expect(() => expand(reply, { original: page })).toThrow(matchError('MARKUP_LOST', `class "${className}"`))
  })

  test('may delete the only row of a class', () => {
    const page = metals.replace('<tr><td>Lead', '<tr class=even><td>Zinc<td>1<tr><td>Lead')
    expect(expand(shrink(metals), { original: page })).toBe(metals)
  })

  test.each([
    ['HTML', original, `<p>One</p>${toBlock(METALS)}<p>Two</p>`],
    ['translated HTML', original, `<p>Eins</p>${toBlock(METALS)}<p>Zwei</p>`],
    [
      'translated Markdown',
      `# One\n\n${metals}\n\n# Two\n\n${lakes}`,
      `# Eins\n\n${fence(METALS)}\n\n# Zwei`,
    ],
    [
      'translated paragraphs',
      `a\n\nb\n\nc\n\n${metals}\n\nd\n\n${lakes}\n\ne`,
      `v\n\nw\n\nx\n\n${fence(METALS)}\n\ny\n\nz`,
    ],
  ])('that repeats a document of %s without one table is refused', (_, page, reply) => {
    expect(() => expand(reply, { original: page })).toThrow(
      matchError('SHAPE_CHANGED', /without table 2.*"prose"/),
    )
    expect(expand(reply, { original: page, prose: 'original' })).toBe(page.replace('>4', '>5'))
  })

  test('may quote one table among its remarks', () => {
    expect(expand(`Table Two:\n\n${fence(LAKES)}\n\nAnything else?`, { original })).toBe(
      `Table Two:\n\n${lakes}\n\nAnything else?`,
    )
  })

  const TABLE = '<table><tr><th>a<th>b<tr><td>1<td>2</table>'
  test.each([
    ['code with the text of a table', `# T\n\n${fence('a|b\n---\n1|2', '')}\n\n${TABLE}`],
    ['a block with the text of a table', `# T\n\n${fence('a|b\n---\n1|2')}\n\n${TABLE}`],
    ['an unclosed block', `<pre><code class="language-tablefold">${TABLE}\n\n~~~\n${toBlock('')}`],
    ['a fence line in an HTML block', `<table>x<tr><th>c<tr><td>3</table>\n\`\`\`\n${TABLE}`],
    ['a run of backticks', `a \`\`\`\` ${TABLE.replace('1', '`1`')}`],
    ['a blank line in a start tag', `# T\n\n${TABLE.replace('>', ' a=b\n\nborder>\n')}`],
  ])('to a document with %s changes only the edited cell', (_, page) => {
    const shrunk = shrink(page)
    const editOffset = shrunk.lastIndexOf('|2')
    expect(expand(shrunk, { original: page })).toBe(page)
    expect(expand([...shrunk].with(editOffset + 1, '9').join(''), { original: page })).toBe(
      page.replace('>2', '>9'),
    )
  })

  test('keeps a line of tildes that is text in an HTML page', () => {
    const page = `</code></pre><pre><code class="language-tablefold">\n~~~\n${metals}`
    expect(expand(shrink(page), { original: page })).toBe(page)
  })
})

describe('a reply to what release 0.1 wrote', () => {
  const createPage = (...rows) =>
    `<style>.k{display:none}.e{vertical-align:super}</style>${buildTableHtml('<th>A|<th>B', ...rows)}`

  test.each([
    ['<span class=k>0042</span>42', '004242'],
    ['10<span class=e>6</span>', '106'],
    ['50 <font face=Symbol>m</font>g', '50 mg'],
    ['<i class="fa fa-check" aria-label=Yes></i>', ''],
    ['<img src=logo.png width=40 height=40>', ''],
    ['co&shy;op', 'co\u00adop'],
    ['<span style="margin-right:2em">12</span>kg', '12kg'],
  ])('does not rewrite %s', (content, shown) => {
    const page = createPage(`x|${content}`, 'y|2')
    expect(expand(toBlock(`A|B\n---\nx|${shown}\ny|3`), { original: page, prose: 'original' })).toBe(
      page.replace('>2<', '>3<'),
    )
  })

  test('does not rewrite Markdown in a cell, nor pair a block with a pipe table', () => {
    const table = '<table><tr><th>A<th>B<tr><td>\n\n`Vec<String>`\n\n</td><td>2</td></tr></table>'
    const prose = '# T\n\n| A | B |\n|-|-|\n| x | 2 |\n\n'
    expect(expand(prose + fence('A|B\n---\n`Vec`|3'), { original: prose + table })).toBe(
      prose + table.replace('>2<', '>3<'),
    )
  })

  test('is written into a layout table', () => {
    const page = `<table role=presentation><tr><td><h1>News</h1>${metals}</td></tr></table>`
    expect(expand(toBlock(`News[table 1]\n[table 1]:\n${METALS}`), { original: page })).toBe(
      page.replace('>4', '>5'),
    )
  })

  test.each([
    [
      'a row that a sheet hides',
      createPage('x|1', 'y|2').replace('<tr><td>y', '<tr class=k><td>y'),
      'A|B\n---\nx|1\ny|2',
    ],
    [
      'a sign joined differently',
      buildTableHtml('<th>A|<th colspan=2>B|<th>C', 'x|5|€|12', 'y|6|€|13'),
      'A|B|C\n---\nx|5|€12\ny|6|€13',
    ],
  ])('is refused for %s', (_, page, text) => {
    expect(() => expand(toBlock(text), { original: page })).toThrow(
      matchError('SHAPE_CHANGED', /release 0\.1/),
    )
  })
})

test.each([
  [
    '<table>\n~~~\n<pre<table><tr><th>a<th>b<tr><td>1<td>2</table>\n~~~\n<table><td>a</table>',
    matchError('SHAPE_CHANGED', /inside code/),
  ],
  [
    '<pre><code class="language-tablefold">\n\n  |<table><td>a</table>\n```\n\n```\n<table><td>a</table>',
    matchError('INVALID_TABLE', /offset 0 that is never closed/),
  ],
  [
    `<table>\n\`\`\`\n<table${'<table><tr><th>a<th>b<tr><td colspan=2>`c`</table>'.repeat(2)}<table><td>a</table>\n~~~\n\n~~~\n<table><td>a</table>`,
    matchError('SHAPE_CHANGED', /inside code/),
  ],
  [
    '\n- <table><tr><th>a<th>b<tr><td>1<td>2</table>\r<table>\n> <pre<table><td>a</table>\n~~~\n<table><td>a</table>',
    matchError('SHAPE_CHANGED', /^Malformed markup .* table 3/),
  ],
  [
    'o<table>\n<table><td>a</table>\n\n\\<table><tr><th>a<th>b<tr><td colspan=2>`c`</table>\n```tablefold\n',
    matchError('SHAPE_CHANGED', /inside code/),
  ],
])('a reply with other prose is refused if a line of %j puts a block in code', (original, error) => {
  expect(() => expand(`\n${shrink(original)}`, { original })).toThrow(error)
})

test.each([
  '\n- <table\r-->\n> </table>',
  '<table><table\r\n\n-->a|b\n---\nc|<`<table><tr><th>a<th>b<tr><td colspan=2>`c`</table></table>',
])('a table tag that a later Markdown block completes in %j survives write-back', (page) => {
  expect(expand(shrink(page), { original: page })).toBe(page)
})
