import { describe, expect, test } from 'vitest'
import { expand, restore, segments, shrink } from '../../src/index'
import { matchError } from '../support/build'

const table = '<table class=t><tr><th>a<th>b<tr><td colspan=2>c</table>'
const buildFence = (margin = '') => '```tablefold\na|b\n---\nc|<\n```'.replaceAll('\n', `\n${margin}`)
const buildPreBlock = (text = 'a|b\n---\nc|&lt;') =>
  `<pre><code class="language-tablefold">${text}</code></pre>`
const singleLineBlock = buildPreBlock('a|b&#10;---&#10;c|&lt;')

describe('shrink', () => {
  test.each([
    ['HTML', `<p>it\`s</p>${table}<p>it\`s</p>`, `<p>it\`s</p>${buildPreBlock()}<p>it\`s</p>`],
    ['Markdown', `# T\n\n${table}\nafter`, `# T\n\n${buildFence()}\nafter`],
    [
      'Markdown with CRLF',
      `# T\r\n\r\n${table}\r\n`,
      `# T\r\n\r\n${buildFence().replaceAll('\n', '\r\n')}\r\n`,
    ],
    [
      'Markdown with CR alone',
      `# T\r\r${table}\rafter`,
      `# T\r\r${buildFence().replaceAll('\n', '\r')}\rafter`,
    ],
    ['ambiguous syntax', `Before\n\n${table}`, `Before\n\n${buildPreBlock()}`],
    ['a list item', `# T\n\n1. ${table}`, `# T\n\n1. ${buildFence('   ')}`],
    [
      'a multi-line block quote',
      `# T\n\n> ${table.replaceAll('<tr>', '\n> <tr>')}`,
      `# T\n\n> ${buildFence('> ')}`,
    ],
    ['a line of prose', `# T\n\nSee ${table}.`, `# T\n\nSee ${buildPreBlock('a|b&#10;---\nc|&lt;')}.`],
    ['a line of a list', `# T\n\n- See ${table}.`, `# T\n\n- See ${singleLineBlock}.`],
    [
      "a converter's wrapper",
      `# T\n\n<html><body>${table}</body></html>`,
      `# T\n\n<html><body>${buildPreBlock()}</body></html>`,
    ],
    ['a truncated table', `# T\n\n${table.slice(0, -8)}\n\nProse`, `# T\n\n${buildFence()}\n\nProse`],
    [
      'foster-parented text',
      `<div>${table.replace('<tr>', 'Note<tr>')}</div>`,
      `<div>Note${buildPreBlock()}</div>`,
    ],
  ])('round-trips a table with %s', (_, original, expected) => {
    expect(shrink(original)).toBe(expected)
    expect(shrink(expected)).toBe(expected)
    expect(expand(expected, { original })).toBe(original)
  })

  test.each([
    `\`\`\`html\n${table}\n\`\`\``,
    `Code:\r\r~~~\r${table}\r~~~`,
    `# T\n\n<table\u00a0id=x><tr><td>a</table>`,
    `- item\n\n  ~~~\n  ${table}\n  ~~~`,
    `Write \`${table}\` or \`\`a\`${table}\`\`.`,
    `# T\n\n    ${table}`,
    `# T\n\n<!-- ${table} -->\n<script>\n\n${table}</script><textarea>${table}</textarea>`,
    `# T\n\n<a title="${table}">x</a> \\${table.slice(0, 7)}`,
    '# T\n\nA <table> has <tr> and <td> elements.\n\nMore.',
  ])('does not modify %j', (document) => {
    expect(shrink(document)).toBe(document)
  })

  test('replaces the data table inside a layout table, and keeps the layout table’s markup', () => {
    expect(shrink(`<table role=presentation><td><p>Hello</p>${table}</table>`, { syntax: 'markdown' })).toBe(
      '<table role=presentation><td><p>Hello</p><pre><code class="language-tablefold">a|b\n---\nc|&lt;</code></pre></table>',
    )
  })

  test('cell text cannot close its block', () => {
    const injectionHtml = restore({ body: [['a ```` b'], ['</code></pre><script>']] })
    expect(shrink(injectionHtml, { syntax: 'markdown' })).toMatch(/^`{5}tablefold\n/)
    expect(shrink(injectionHtml)).not.toContain('<script>')
  })

  test('writes a one-way format as a block that expand ignores', () => {
    const shrunk = shrink(table, { format: 'csv', syntax: 'markdown' })
    expect(shrunk).toBe('```csv\na,b\nc,c\n```')
    expect(expand(shrunk)).toBe(shrunk)
  })
})

describe('expand', () => {
  const restoredHtml = restore('a|b\n---\nc|<')

  test('replaces only top-level tablefold blocks', () => {
    const quotedBlocks = `\`\`\`\`md\n${buildFence()}\n\`\`\`\`\n\n\`${singleLineBlock}\``
    expect(expand(`Sure!\n\n${buildFence()}\n\n${buildPreBlock()}\n\n${quotedBlocks}`)).toBe(
      `Sure!\n\n${restoredHtml}\n\n${restoredHtml}\n\n${quotedBlocks}`,
    )
  })

  test("writes edits back and keeps the reply's prose", () => {
    const reply = `Fertig:\n\n${buildFence().replace('c|', 'd|')}`
    expect(expand(reply, { original: `<p>Before</p>${table}` })).toBe(
      `Fertig:\n\n${table.replace('>c<', '>d<')}`,
    )
  })

  test('names the invalid block in the error', () => {
    expect(() => expand(`${buildFence()}\n\n\`\`\`tablefold\n^\n\`\`\``)).toThrow(
      matchError('INVALID_TABLE', /Block 2, which starts on line 7/),
    )
    expect(() => expand(buildFence().slice(0, -3))).toThrow(matchError('INVALID_TABLE', /never closed/))
    expect(() => expand(buildFence(), { original: table + table })).toThrow(
      matchError('SHAPE_CHANGED', /1 block.*2 tables/),
    )
  })
})

test('segments cover the document in order', () => {
  const parts = segments(`a${table}${table}b`)
  const end = 1 + table.length
  expect(parts.map(({ start, end }) => [start, end])).toEqual([
    [0, 1],
    [1, end],
    [end, 2 * end - 1],
    [2 * end - 1, 2 * end],
  ])
  expect(parts.map((part) => part.table?.headers)).toEqual([undefined, [['a', 'b']], [['a', 'b']], undefined])
  expect(segments('')).toEqual([])
})
