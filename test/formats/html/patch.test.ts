import { describe, expect, test } from 'vitest'
import { compress, expand, restore, shrink, stringify, tidy } from '../../../src/index'
import { buildTableHtml, matchError } from '../../support/build'

const createPage = (content) =>
  `<h1>t</h1><table><tr><th>A<th>B<tr><td>${content}</td><td>1</td></tr></table>`
const writeCell = (content, field, options = {}) =>
  restore(`A|B\n---\n${field}|1`, { original: createPage(content), ...options })
const TOWNS = '<a href="/m">Madrid</a> and <a href="/s">Seville</a> towns'

describe('a changed cell', () => {
  test.each([
    ['<p class=x>\n<a href=y><b>old</b></a> </p>', 'a<b', '<p class=x>\n<a href=y><b>a&lt;b</b></a> </p>'],
    [
      '<img src="es.png"> Caf&eacute; <a href="/x">menu</a>',
      'Kaffee menu',
      '<img src="es.png"> Kaffee <a href="/x">menu</a>',
    ],
    [
      '<img src="es.png">&nbsp;United&nbsp;States',
      'Vereinigte Staaten',
      '<img src="es.png">&nbsp;Vereinigte&nbsp;Staaten',
    ],
    ['x &amp;amp;\n  &copy2026', 'x &amp; ©2027', 'x &amp;amp;\n  &copy2027'],
    [TOWNS, 'Städte Madrid und Seville', 'Städte <a href="/m">Madrid</a> und <a href="/s">Seville</a>'],
    [TOWNS, 'Seville and Madrid', '<a href="/s">Seville</a> and <a href="/m">Madrid</a>'],
    ['<a href=m>Madrid</a> (2019)', '马德里 (2019)', '<a href=m>马德里</a> (2019)'],
    ['<a href=m>Madrid</a> beat Madrid B', 'Madrit beat Madrid B', '<a href=m>Madrit</a> beat Madrid B'],
    ['<a href=x>Tin</a> ore', 'big Tin raw ore', 'big <a href=x>Tin</a> raw ore'],
    ['<a href=x>a</a> b', 'b', '<a href=x></a>b'],
    ['Paris<sup><a href=n>[1]</a></sup>', 'Parigi^[1]', 'Parigi<sup><a href=n>[1]</a></sup>'],
    ['<img src=e alt="Spain">', 'Spanien "A"', '<img src=e alt="Spanien &quot;A&quot;">'],
    ['<img alt=Spain> <a href=s>Spain</a>', 'Spanien Spanien', '<img alt="Spanien"> <a href=s>Spanien</a>'],
    ['<input type=checkbox checked> I <b>agree</b>', '[ ] I agree', '<input type=checkbox> I <b>agree</b>'],
    ['<input value="12">', '15', '<input value="15">'],
    ['<i class="fa fa-check" aria-label="Yes"></i>', 'Ja', '<i class="fa fa-check" aria-label="Ja"></i>'],
    ['<span hidden>42</span>42<!-- 42 -->', '43', '<span hidden>42</span>43<!-- 42 -->'],
    ['<p>one</p>\n<p>two</p>', 'eins\\nzwei\\ndrei', '<p>eins</p>\n<p>zwei<br>drei</p>'],
    ['<p>one</p>\n<p>two</p>', 'one two', '<p>one two</p>'],
    ['<ol><li>one</li><li>two</li></ol>', '1. eins\\n2. zwei', '<ol><li>eins</li><li>zwei</li></ol>'],
    ['<p><font size=2>&nbsp;</font></p>', 'new', '<p><font size=2>new</font></p>'],
    ['<b>B</b>old text', 'Bold words', '<b>B</b>old words'],
    ['10<sup class=e>3</sup> kg', '12^4 kg', '12<sup class=e>4</sup> kg'],
    ['<span><s>old</s></span>', 'new', '<span>new</span>'],
    ['<font face=Wingdings>ü</font>', 'no', 'no<font face=Wingdings></font>'],
    ['<b><p>old</b></p>', 'new', '<b><p>new</b></p>'],
    ['<a class=x href=/a>old</a>', '[new](/c)', '<a class=x href="/c">new</a>'],
    ['b', '[b](/c) <b>d</b>', '<a href="/c">b</a> <b>d</b>'],
    ['b', '[b](javascript:x)', 'b'],
  ])('%s with the text %s', (content, field, expected) => {
    expect(writeCell(content, field)).toBe(createPage(expected))
  })

  test.each([
    [TOWNS, '马德里和塞维利亚', /row 2, column 1: .* the link "Madrid" belongs.*"editable"/],
    ['<a href=m>Madrid</a>, Spain', 'Spanien, Madrit', /the link "Madrid"/],
    ['I <b>agree</b>', 'Ich stimme zu', /the <b> around "agree"/],
    ['<select><option>a<option selected>b</select>', 'a', /state of <select>/],
    ['<ol><li>old</li></ol>', 'new', /would read "1. new"/],
    ['<textarea>old</textarea>', 'x^2', /would read/],
    ['<table><td>a</table>', 'a', /must keep its nested table/],
  ])('%s refuses the text %s', (content, field, message) => {
    expect(() => writeCell(content, field)).toThrow(matchError('MARKUP_LOST', message))
  })

  test('is read with the style sheets of the page and the option css', () => {
    const original = `<style>.a{display:none}</style>${createPage('<i class=a>1</i><i class=b>2</i>42')}`
    expect(restore('A|B\n---\n43|1', { original, css: '.b{display:none}' })).toBe(
      original.replace('42', '43'),
    )
  })

  test('keeps the source of the unchanged words of a long text', () => {
    const content = 'old caf&eacute; '.repeat(600).trim()
    expect(writeCell(content, 'new café '.repeat(600).trim())).toBe(
      createPage(content.replaceAll('old', 'new')),
    )
  })

  test('can be in a nested table', () => {
    const original = createPage('a<table id=n><td><i>old</i></table>')
    expect(restore(stringify(compress(original)).replace('old', 'new'), { original })).toBe(
      original.replace('old', 'new'),
    )
  })

  test('splits a number joined by tidy across its original cells', () => {
    const original = buildTableHtml('Sales||$|(12|)')
    const text = stringify(tidy(compress(original)))
    expect(restore(text.replace('12', '15'), { original })).toBe(buildTableHtml('Sales||$|(15|)'))
    expect(restore(text.replace('$(12)', '€15'), { original })).toBe(buildTableHtml('Sales|||€15|'))
  })
})

describe('editable', () => {
  const writeEditable = (content, field) =>
    expand(`\`\`\`tablefold\nA|B\n---\n${field}|1\n\`\`\``, {
      original: createPage(content),
      prose: 'original',
      editable: true,
    })

  test.each([
    [
      TOWNS,
      '[Madrid](1) and [Seville](2) towns',
      '[塞维利亚](2)和[马德里](1)',
      '<a href="/s">塞维利亚</a>和<a href="/m">马德里</a>',
    ],
    [
      '<img src=e> <b id=r>Real</b> team',
      '[*](1) [Real](2) team',
      'équipe [royale](2) [*](1)',
      'équipe <b id=r>royale</b> <img src=e>',
    ],
    [
      '<img alt=Spain> <span class=k>x</span>',
      '[Spain](1) [x](2)',
      '[y](2) [das Land](1)',
      '<span class=k>y</span> <img alt="das Land">',
    ],
    ['<a href=x>whole cell</a>', 'whole cell', 'alles', '<a href=x>alles</a>'],
  ])('marks and restores %s', (content, shown, field, expected) => {
    expect(shrink(createPage(content), { editable: true })).toBe(
      `<h1>t</h1><pre><code class="language-tablefold">A|B\n---\n${shown}|1</code></pre>`,
    )
    expect(writeEditable(content, field)).toBe(createPage(expected))
  })

  test.each([
    ['[a](1) b', /\(2\) is missing/],
    ['Madrid and Seville towns', /\(1\) is missing/],
    ['[a](1) [b](2) [c](3)', /\(3\) is not one of this cell's/],
    ['[a](1) [b](2) [c](1)', /\(1\) is used twice/],
  ])('refuses %s', (field, message) => {
    expect(() => writeEditable(TOWNS, field)).toThrow(matchError('MARKUP_LOST', message))
  })

  test('excludes links', () => {
    expect(() => shrink('', { editable: true, links: true })).toThrow(
      matchError('INVALID_ARGUMENT', /"links"/),
    )
  })
})

describe('a changed shape', () => {
  const [HEADER, TIN, LEAD, IRON] = [
    '<th>Metal|<th>Tons',
    '<a href="/tin">Tin</a>|4',
    '<a href="/lead">Lead</a>|2',
    'Iron|7',
  ]
  const original = buildTableHtml(HEADER, TIN, LEAD, IRON)

  test.each([
    ['Metal|Tons\n---\nLead|2\nTin|4\nIron|7', [HEADER, LEAD, TIN, IRON]],
    ['Metal|Tons\n---\nTin|4\nLead|2\nZinc|9\nIron|7', [HEADER, TIN, LEAD, 'Zinc|9', IRON]],
    ['Metal|Tons\n---\nLead|3\nIron|7', [HEADER, LEAD.replace('2', '3'), IRON]],
    ['Metal|Tons\n---\nLead|4\nTin|2\nIron|7', [HEADER, LEAD.replace('2', '4'), TIN.replace('4', '2'), IRON]],
    [
      'Metall|Tonnen\n---\nBlei|2\nZinn|4\nEisen|7',
      ['<th>Metall|<th>Tonnen', '<a href="/lead">Blei</a>|2', '<a href="/tin">Zinn</a>|4', 'Eisen|7'],
    ],
    [
      'Metal|Tons|Twice\n---\nTin|4|8\nLead|2|4\nIron|7|14',
      [`${HEADER}|<th>Twice`, `${TIN}|8`, `${LEAD}|4`, `${IRON}|14`],
    ],
    [
      'Tons|Metal\n---\n4|Tin\n2|Lead\n7|Iron',
      [HEADER, TIN, LEAD, IRON].map((row) => row.split('|').reverse().join('|')),
    ],
  ])('%j', (text, rows) => {
    expect(restore(text, { original })).toBe(buildTableHtml(...rows))
  })

  test('moves the links of cells that exchange their text', () => {
    const [first, second] = ['<a href=/a>Ann</a>', '<a href=/b>Bob</a>']
    const createTable = (top, bottom) =>
      buildTableHtml('<th>Race|<th>Laps|<th>Winner', `Spa|44|${top}`, `Monza|53|${bottom}`)
    expect(
      restore('Race|Laps|Winner\n---\nSpa|44|Bob\nMonza|53|Ann', { original: createTable(first, second) }),
    ).toBe(createTable(second, first))
  })

  test('adds a caption', () => {
    expect(restore('Caption: x\na|b', { original: buildTableHtml('a|b') })).toBe(
      '<table><caption>x</caption><tr><td>a<td>b</table>',
    )
  })

  test.each([
    ['Metal|Tons\n---\nTin|4\nLead|<\nIron|7', /row 3, column 2: it is merged/],
    ['Metal|Tons\n---\nZinc|9\nLead|2\nIron|7', /row 2: .* row 2 \("Tin"\)/],
    ['A|B\n---\nx|10\ny|11', /the rows changed too much/],
    ['Metal|Tons\n---\nTin|4\n...', /row 3: the table is abridged/],
  ])('refuses %j', (text, message) => {
    expect(() => restore(text, { original })).toThrow(matchError('SHAPE_CHANGED', message))
  })
})
