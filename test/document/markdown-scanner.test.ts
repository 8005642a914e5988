import { describe, expect, test } from 'vitest'
import { expand, segments, shrink } from '../../src/index'

const table = '<table><tr><th>a<th>b<tr><td>1<td>2</table>'
const unclosedTable = table.replace('</table>', '')
const pipeTable = '| a | b |\n| --- | --- |\n| 1 | 2 |'
const fence = '```tablefold\na|b\n---\n1|2\n```'
const preBlock = '<pre><code class="language-tablefold">a|b\n---\n1|2</code></pre>'
const addMargin = (text, margin) => text.replaceAll('\n', `\n${margin}`)
const readCell = (content) =>
  segments(
    `# T\n\n<table>\n<tr><th>a</th><th>b</th></tr>\n<tr><td>1</td><td>${content}</td></tr>\n</table>`,
  )[1].table.body[0][1]

describe('shrink', () => {
  test.each([
    ['a pipe table alone', pipeTable, fence],
    ['a pipe table after a tag', `<!-- image -->\n\n${pipeTable}\n# T`, `<!-- image -->\n\n${fence}\n# T`],
    ['a pipe table after a byte order mark', `\ufeff${pipeTable}`, `\ufeff${fence}`],
    [
      'a pipe table with CRLF',
      `${pipeTable}\n`.replaceAll('\n', '\r\n'),
      `${fence}\n`.replaceAll('\n', '\r\n'),
    ],
    [
      'a pipe table in a quoted list',
      `> 1. ${addMargin(pipeTable, '>    ')}`,
      `> 1. ${addMargin(fence, '>    ')}`,
    ],
    [
      'a table after a fence that ends with its item',
      `- \`\`\`\n  x\n\nText\n\n${table}`,
      `- \`\`\`\n  x\n\nText\n\n${fence}`,
    ],
    [
      'a table after tildes in an HTML block',
      `<div>x\n~~~~\n</div>\n${table}`,
      `<div>x\n~~~~\n</div>\n${preBlock}`,
    ],
    ['tildes between two tables', `# T\n${table}\n~~~\n${table}`, `# T\n${preBlock}\n~~~\n${preBlock}`],
    ['adjacent tables', `# T\n${table}\n${table}`, `# T\n${fence}\n${fence}`],
    [
      'indented rows between blank lines',
      `# T\n${table.replaceAll('<tr>', '\n\n    <tr>')}`,
      `# T\n${fence}`,
    ],
    [
      'an unclosed table before a closed one',
      `# T\n${unclosedTable}\n\nx\n\n${table}`,
      `# T\n${fence}\n\nx\n\n${fence}`,
    ],
    [
      '600 unclosed tables',
      `# T\n${`${unclosedTable}\n\nx\n\n`.repeat(600)}`,
      `# T\n${`${fence}\n\nx\n\n`.repeat(600)}`,
    ],
    [
      'a pipe table in a layout table',
      `# T\n<table role=presentation><td>\n\n**x**\n\n${pipeTable}\n\n</table>`,
      `# T\n<table role=presentation><td>\n\n**x**\n\n${fence}\n\n</table>`,
    ],
    [
      'an HTML table in a pipe cell',
      `x|y\n-|-\nz|${table}`,
      'x|y\n-|-\nz|<pre><code class="language-tablefold">a&#124;b&#10;---&#10;1&#124;2</code></pre>',
    ],
    [
      'an ARIA table',
      '# T\n\n<div role=table><p role=row><b role=columnheader>a</b><b role=columnheader>b</b><p role=row><i role=cell>1</i><i role=cell>2</i></div>',
      `# T\n\n${preBlock}`,
    ],
  ])('round-trips %s', (_, original, expected) => {
    expect(shrink(original)).toBe(expected)
    expect(shrink(expected)).toBe(expected)
    expect(expand(expected, { original })).toBe(original)
  })

  test.each([
    `- x\n\n      ${table}`,
    `> x\n>\n>     ${table}`,
    `# T\n\n-\t\t${table}`,
    `~~~\n${pipeTable}\n~~~`,
    `# T\n\n<!--\n\n${pipeTable}\n\n-->`,
    `<div><pre>\n\n${pipeTable}\n\n</pre></div>`,
    `<!doctype html>\n\n${pipeTable}`,
    `# T\n<table role=presentation><td>\n\nx|y\n-|-\nz|${table}\n\n</table>`,
  ])('does not modify %j', (document) => {
    expect(shrink(document)).toBe(document)
  })

  test('does not modify 100,000 start tags with no `>`', () => {
    const document = `# T\n\n${'<table '.repeat(100_000)}`
    expect(shrink(document) === document).toBe(true)
  })

  test('applies a style sheet, but not one in code', () => {
    const styles = '# T\n\n<style>.x{display:none}</style>\n\n    <style>td{display:none}</style>\n\n'
    expect(shrink(styles + pipeTable.replace('1', '1<i class=x>0</i>'))).toBe(styles + fence)
  })

  test.each([
    '\n<div></div>a|b\n---\nc|<<table>P<pre',
    `<script></script>${table.replace('1', '`c`')}${table}`,
    `<pre\n\n${table}\n~~~\n\n\`\`\`tablefold\n`,
    `<div>${table.replace('1', '\n- x\n')}</div>\n\n    \`\`\``,
  ])('pairs the blocks of %j with its tables', (original) => {
    expect(expand(shrink(original), { original })).toBe(original)
  })
})

describe('a cell of an HTML table', () => {
  test.each([
    ['\n\nReturns `Option<T>`\n\n', 'Returns Option<T>'],
    ['\n\n```rust\nif a<b {\n\n    go("</table>");\n}\n```\n\n', 'if a<b {\n\n    go("</table>");\n}'],
    ['\n\n    Vec<String>\n\n', 'Vec<String>'],
    ['\n\n3. x\n4.\n5. y\n\n', '3. x\n4.\n5. y'],
    ['\n\n<https://a.example/b> and **c**', 'https://a.example/b and c'],
    ['\n\n-\n\n', '-'],
    ['`a` *b*', '`a` *b*'],
    [' $0<x<1$ ', '$0<x<1$'],
    ['$x<y$ and $ y<z $ and \\(a<b\\)', '$x<y$ and $ y<z $ and \\(a<b\\)'],
    ['$5 <b>off</b> $6', '$5 off $6'],
    ['$5 <b>or US$ 6</b>', '$5 or US$ 6'],
    ['$1<br>US$ 2', '$1\nUS$ 2'],
  ])('reads %j', (content, expected) => {
    expect(readCell(content)).toBe(expected)
  })

  test('reads JSX spans', () => {
    const mdx =
      "# T\n\n<table><tr><th>a<th>b<tr><td style={{ top: 0 }} rowSpan={2}>1<td>2<tr><td>3<tr><td colSpan={ '2' }>4</table>"
    expect(shrink(mdx)).toBe('# T\n\n```tablefold\na|b\n---\n1|2\n^|3\n4|<\n```')
  })

  test('does not pair emphasis across the cells of a table in a paragraph', () => {
    const [, { table: result }] = segments(
      '# T\n\nSee <table><tr><th>a<th>b<tr><td>2*3<td>4*5 `x<y>`</table>',
    )
    expect(result.body).toEqual([['2*3', '4*5 x<y>']])
  })
})

test.each([
  [`# T\n${table}\nafter`, `# T\n\n${pipeTable}\n\nafter`],
  [`# T\n\n${table}\n${table}\n`, `# T\n\n${pipeTable}\n\n${pipeTable}\n`],
  [`- ${table}`, `- ${addMargin(pipeTable, '  ')}`],
  [`> See${table}.`, `> See\n>\n> ${addMargin(pipeTable, '> ')}\n>\n> .`],
  [`# T\n\n<html><body>${table}</body></html>`, `# T\n\n<html><body>\n\n${pipeTable}\n\n</body></html>`],
  [`# T\n\n${table.replace('1', '&lt;i>')}`, `# T\n\n${pipeTable.replace('1', '&lt;i>')}`],
  ['x\na|b\n-|-\n1|2\n# T', `x\n${pipeTable}\n# T`],
])('the markdown format writes a pipe table in %j', (document, expected) => {
  expect(shrink(document, { format: 'markdown' })).toBe(expected)
})

describe('expand', () => {
  test('escapes cell text that would be Markdown in a paragraph', () => {
    const document = '# T\n\nSee <table><tr><td>&#33;&#91;i&#93;(p.png)<td>2</table> here'
    expect(expand(shrink(document))).toBe(
      '# T\n\nSee <table><tbody><tr><td>!&#91;i&#93;(p.png)</td><td>2</td></tr></tbody></table> here',
    )
  })

  test('ends the HTML block before Markdown on the next line', () => {
    expect(expand('> ```tablefold\n> a\n> ```\n> # T')).toBe(
      '> <table><tbody><tr><td>a</td></tr></tbody></table>\n>\n> # T',
    )
  })
})
