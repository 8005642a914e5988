// Minimized inputs that failed in the fuzzer or in long property test runs.

import { expect, test } from 'vitest'
import { compress, expand, parse, restore, shrink, stringify, tidy } from '../src/index'
import { toMarkdown } from '../src/markdown/index'
import { chunkDocument } from '../src/tokens/index'
import { compareParsers } from './support/compare-parsers'

test.each([
  ['<msup>a&nbsp;</i>0', 'a 0'],
  ['<mi>b</i> a', 'b a'],
  ['<pre>a<sup> b</sup>', 'a ^{b}'],
  ['<pre><s>a</s> <s>b  </s>c', '~~a b~~  c'],
  ['<sup><a href=x>}', '^{[\\}](x)}'],
])('round-trips a cell with content %j', (content, text) => {
  const html = `<table><tr><td>${content}`
  const table = compress(html, { links: true })
  compareParsers(html)
  expect(stringify(table)).toBe(text)
  expect(parse(text)).toEqual(table)
})

test('escapes rows whose concatenation starts like JSON', () => {
  const body = [['['], ['{"a":1}']]
  const text = stringify({ headers: [], body })
  expect(text).toBe('\\[\n{"a":1}')
  expect(parse(text).body).toEqual(body)
})

test.each([
  '# T\n\na <table><table></table></table>',
  '<pre><code class="language-tablefold"><table><td>a</table>',
  '<table><script><table>\n> </table>',
  '</div><table><table><!--<table><td>\n> ',
  '<table>a<td>b</table>\\<table><td>c</table>',
  '<b>a</b> <!-- b <table><td>c\n- d</table>',
])('round-trips the document %j', (original) => {
  expect(expand(shrink(original), { original })).toBe(original)
})

test('throws if the surrounding markup conceals a block', () => {
  const original = '<table><td>a</table>'
  expect(() => expand(`<table><script>${shrink(original)}`, { original })).toThrow(/0 blocks/)
})

test.each(['> ', '1. ', '- '])('a code span does not extend into a line that starts with %j', (marker) => {
  const original = `a \` b\n${marker}c <table><td>d</table> \` e`
  const shrunk = shrink(original)
  expect(shrunk).toBe(`a \` b\n${marker}c <pre><code class="language-tablefold">d</code></pre> \` e`)
  expect(expand(shrunk, { original })).toBe(original)
})

test('a code span continues on the next line of the same block quote', () => {
  const original = '> a `b\n> c <table><td>d</table>` e'
  expect(shrink(original)).toBe(original)
})

test.each(['b', '```tablefold'])('a block of %j that a reply quotes as code is not expanded', (cell) => {
  const original = `a <table><td>${cell}</table>`
  const quotedBlock = `\`${shrink(original)}\``
  expect(() => expand(quotedBlock, { original })).toThrow(/0 blocks/)
  // An HTML table is a valid reply, and is returned as it is.
  const reply = `${quotedBlock} <table><td>c</table>`
  expect(expand(reply, { original })).toBe(reply)
})

test.each([
  ['\\', '&#92;'],
  ['`', '&#96;'],
  ['language-tablefold', 'language&#45;tablefold'],
  ['<i>\n~~~\n</i>', '<i>\n&#126;~~\n</i>'],
  ['c\n\n    ', 'c&#10;\n    '],
  ['<i>`<script>`d`</script></i>', '<i>&#96;</i>'],
  ['<i<script>\n```\n', '<i<script>\n&#96;&#96;&#96;\n</i<script>'],
])('escapes foster-parented %j so that the block still parses', (fosterParentedHtml, escapedHtml) => {
  const original = `<table>${fosterParentedHtml}<td>a</table> \`b\``
  const shrunk = shrink(original)
  expect(shrunk).toBe(`${escapedHtml}<pre><code class="language-tablefold">a</code></pre> \`b\``)
  expect(expand(shrunk, { original })).toBe(original)
})

test.each([
  '<table><tr><th>a<th>b<tr><td>1<td>\n\n1. </td>\tword\n\n</table>\n',
  '<table><tr><th>a<th>b<tr><td>1<td>\n\n<tr>\n    $$</table>\n',
  '<table><tr><th>a<th>b<tr><td>1<td>2</td>\n\nc|d\n-|-\n3|4\n\n</table>\n',
  '<table><tr><th>a<th>b<tr><td>1<td>2</td>\n\n<table><tr><th>c<th>d<tr><td>3<td>4</table>\n\n</table>\n',
])('keeps the block visible with content between the cells of %j', (table) => {
  const original = `# Title\n\n${table}`
  expect(expand(shrink(original), { original })).toBe(original)
})

test('reads an ARIA table that a misnested end tag reopens', () => {
  expect(toMarkdown('<body><code><div role=table></code>a')).toBe('a')
})

test('quotes a CSV field that starts with a code fence', () => {
  const csv = stringify({ headers: [], body: [['```']] }, { format: 'csv' })
  expect(csv).toBe('"```"')
  expect(parse(csv, { format: 'csv', headerRows: 0 }).body).toEqual([['```']])
})

test('pairs a reply whose caption line became a row', () => {
  const original = '<table><caption>d</caption><tr><th>Metal<th>Tons<tr><td>Tin<td>4<tr><td>d</table>'
  const reply = shrink(original).replace('Caption: d', 'Titel: d')
  expect(expand(reply, { original })).toBe(original)
})

test('counts the destination of each reference link toward limits.inputLength', () => {
  const createDocument = (rowCount) => `a|b\n-|-\n${'[x]|1\n'.repeat(rowCount)}\n[x]: ${'u'.repeat(100)}\n`
  const options = { limits: { inputLength: 1000 } }
  expect(shrink(createDocument(1), options)).toBe(
    `\`\`\`tablefold\na|b\n---\nx|1\n\`\`\`\n\n[x]: ${'u'.repeat(100)}\n`,
  )
  expect(() => shrink(createDocument(11), options)).toThrow(/limits\.inputLength/)
})

test('leaves a table whose removal would turn its line into a code fence', () => {
  const original = '````<table><tr><th>a<th>b<tr><td>`c`<td>d</table>\n\ntext'
  expect(shrink(original)).toBe(original)
})

test('does not continue a table that has no column of values', () => {
  const document = '<table><tr><th>a<th>b<tr><td colspan=2>c</table>\n\n```tablefold\na|b\n---\nc|<\n```\n'
  expect(
    chunkDocument(document, { maxTokens: 120 })
      .map(({ text }) => text)
      .join('\n')
      .match(/^c/gm),
  ).toHaveLength(2)
})

test.each([
  ['sep=;', "'sep=;"],
  ['sep=;\n"', `"'sep=;\n"""`],
  ['sep=tab', 'sep=tab'],
])('keeps a first CSV field %j from being a delimiter declaration', (value, expected) => {
  const csv = stringify({ body: [[value], ['b']] }, { format: 'csv' })
  expect(csv).toBe(`${expected}\r\nb`)
  expect(parse(csv, { format: 'csv', delimiter: ',', headerRows: 0 }).body).toHaveLength(2)
})

test.each(['<td>1<td>%<table></table>', '<td>$<td><table><td>1</table>'])(
  'joins no sign to or from a nested table in %s',
  (cells) => {
    const original = `<table><tr><td>a${cells}</table>`
    const table = tidy(compress(original))
    expect(table.body[0]).toHaveLength(3)
    expect(restore(table, { original })).toBe(original)
  },
)
