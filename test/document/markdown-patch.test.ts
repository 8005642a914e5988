import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { applyMarkupEdits } from '../../src/document/markdown-patch'
import { findTables } from '../../src/document/scan'
import { resolveReadOptions } from '../../src/formats/html/options'
import { serializeCellContent } from '../../src/formats/html/serializer'
import { expand, segments, shrink } from '../../src/index'
import { matchError } from '../support/build'

/** Applies each `[html, replacement]` to the markup of the first table, and returns the document. */
function editMarkup(document, replacements) {
  const [table] = findTables(document, resolveReadOptions({}), 'markdown')
  const edits = replacements.map(([html, text]) => {
    expect(table.markup).toContain(html)
    const from = table.markup.indexOf(html)
    return { from, to: from + html.length, text }
  })
  return document.slice(0, table.start) + applyMarkupEdits(document, table, edits) + document.slice(table.end)
}

describe('a pipe table', () => {
  const [header, delimiter, tin, lead] = [
    '| Name | Qty |',
    '|:--|--:|',
    '| [tin] __x__ `a\\|b` |  1 |',
    'lead|2',
  ]
  const buildDocument = (lines) => `> ${lines.join('\r\n> ')}\r\n\r\n[tin]: /t`
  const document = buildDocument([header, delimiter, tin, lead])
  const leadRow = '<tr><td>lead</td><td>2</td></tr>'

  test.each([
    ['a cell', [['>1<', '>10<']], [header, delimiter, tin.replace('1', '10'), lead]],
    ['link text', [['tin', '*|']], [header, delimiter, tin.replace('[tin]', '[\\*\\|][tin]'), lead]],
    ['a cell with no pipe before it', [['lead', '- x']], [header, delimiter, tin, '| - x|2']],
    [
      'emphasis that Markdown cannot express',
      [['>x<', '> x<']],
      [header, delimiter, '| <a href="/t">tin</a> <strong> x</strong> <code>a\\|b</code> |  1 |', lead],
    ],
    [
      'an added row',
      [['</tbody>', '<tr><td>$a_{1}$</td><td></td></tr></tbody>']],
      [header, delimiter, tin, lead, '| $a_{1}$ |  |'],
    ],
    [
      'a moved row',
      [
        [leadRow, ''],
        ['<tbody>', `<tbody>${leadRow}`],
      ],
      [header, delimiter, lead, tin],
    ],
    [
      'an added column',
      [
        ['<th>Qty', '<th>N</th><th>Qty'],
        ['<td>1', '<td>n</td><td>1'],
        ['<td>2', '<td>m</td><td>2'],
      ],
      ['| Name | N | Qty |', '| :-- | --- | --: |', '| [tin] __x__ `a\\|b` | n | 1 |', '| lead | m | 2 |'],
    ],
  ])('writes %s', (_, replacements, expectedLines) => {
    expect(editMarkup(document, replacements)).toBe(buildDocument(expectedLines))
  })

  test('refuses merged cells', () => {
    expect(() => editMarkup(document, [['<td>2', '<td colspan="2">2']])).toThrow(
      matchError('SHAPE_CHANGED', /merged cells/),
    )
  })
})

describe('an HTML table', () => {
  const document =
    '<table><tr><th>a<th>b<tr><td rowSpan={1}>$p<q$<td>\n\nSee `V<T>`\n\n- one\n- two\n\n```rs\nlet\n```\n\n</table>'

  test.each([
    [
      ['See', '# [x]'],
      ['See', '\\# \\[x\\]'],
    ],
    [
      ['two', '1. *'],
      ['two', '1\\. \\*'],
    ],
    [
      ['let', 'b &lt; c<br>d'],
      ['let', 'b < c\nd'],
    ],
    [
      ['$p', '$r'],
      ['$p', '$r'],
    ],
  ])('keeps the Markdown of its cells on the edit %j', (replacement, [source, expected]) => {
    expect(editMarkup(document, [replacement])).toBe(document.replace(source, () => expected))
  })

  test('keeps the Markdown of a cell in which a reply changes several blocks', () => {
    const original = `# T\n\n${document}`
    const translate = (text) => text.replace('two', 'zwei').replace(/\blet\b|(?<=\\n)let/, 'var')
    expect(expand(translate(shrink(original)), { original })).toBe(
      original.replace('two', 'zwei').replace('let', 'var'),
    )
  })

  test('becomes HTML if an edit joins two blocks', () => {
    expect(editMarkup(document, [['one</p></li><li><p>two', 'x']])).toBe(
      '<table><tr><th>a<th>b<tr><td rowSpan="1">$p&lt;q$<td><p>See <code>V&lt;T></code></p><ul><li><p>x</p></li></ul><pre>let</pre></table>',
    )
  })

  test('gets the margin of its block quote on new lines', () => {
    expect(
      editMarkup('> <table>\n> <tr><td>1<td>2</tr>\n> </table>', [['</tr>', '</tr>\n  <tr><td>3<td>4</tr>']]),
    ).toBe('> <table>\n> <tr><td>1<td>2</tr>\n> <tr><td>3<td>4</tr>\n> </table>')
  })
})

test.each([
  'a|b\n-|-\nOLD|2',
  '> |a|b|\n> |-|-|\n> |OLD|2|\n\n[x]: /u',
  'a|b\n-|-\n`OLD`|2',
  'See <table><tr><th>a<th>b<tr><td>OLD<td>2</table>',
  '<table><tr><th>a<th>b<tr><td>\n\nOLD\n\n<td>2</table>',
  '- <table><tr><th>a<th>b<tr><td>\n\n  ```\n  OLD\n  ```\n\n  <td>2</table>',
])('no value becomes markup in %j', async (document) => {
  const token = fc.constantFrom(
    ...'x 1 . ) ( [ ] ! * _ ~ ` \\ | < > & amp; # - + = $ ^ { : @ <b> </td> \\alpha [x] ```'.split(' '),
    'x x',
    'x\nx',
  )
  await fc.assert(
    fc.property(fc.array(token, { minLength: 1, maxLength: 8 }), (tokens) => {
      const value = tokens.join('')
      const edited = editMarkup(document, [['OLD', serializeCellContent(value)]])
      const tables = segments(edited, { syntax: 'markdown', links: true, emphasis: true }).flatMap(
        ({ table }) => table ?? [],
      )
      expect(tables.map(({ body }) => body)).toEqual([[[value, '2']]])
    }),
    { numRuns: 300 },
  )
})
