// Checks `applyEdits` and whole-table write-back against a plain model of a table: an array of arrays of text.

import * as fc from 'fast-check'
import MarkdownIt from 'markdown-it'
import { parseFragment } from 'parse5'
import { expect, test } from 'vitest'
import { applyEdits, expand, flatten, segments, shrink, stringify, tidy } from '../../../src/index'
import { assertProperty, escapeHtml } from '../../support/arbitraries'

const VALUES = [
  '',
  'x',
  'a b',
  '12',
  '<script>alert(1)</script>',
  '</td></tr></table>',
  '&amp;',
  '<!--',
  'a|b',
  '*a*',
  '`a`',
  '[a](b)',
  '<',
  '^',
  '---',
  '# h',
  '\\',
  '中文',
  '"\'',
]
const valueArbitrary = fc.constantFrom(...VALUES)
const getHref = (text) => `/${text.replace(' ', '-')}`
const HTML_CONTENTS = [
  (text) => text,
  (text) => `<p class=p>\n<b>${text}</b>&nbsp;</p>`,
  (text) => `<span style="display:none">k</span>${text}<!-- c -->`,
  (text) => `<img src=i alt=""> ${text}`,
  (text) => `<a href="${getHref(text)}">${text}</a>`,
]
const PIPE_CONTENTS = [
  (text) => text,
  (text) => `  ${text}`,
  (text) => `<span>${text}</span>`,
  (text) => `${text}<!-- c -->`,
  (text) => `[${text}](${getHref(text)})`,
]
const LINK_VARIANT = 4
/** An empty cell between two columns. */
const SPACER = ['', 0, '']

/** Each returns the source of a row of `[text, variant, span]` cells, and joins rows to a document. */
const SYNTAXES = {
  html: {
    buildRow: (cells, y) =>
      `<tr id=r${y}>${cells.map(([text, variant, span]) => `<${y ? 'td' : 'th'} class=c${span ? ` ${span}` : ''}>${HTML_CONTENTS[variant](escapeHtml(text))}</${y ? 'td' : 'th'}>`).join('')}</tr>`,
    join: (rows) => `<table>\n${rows.join('\n')}\n</table>`,
    prefix: '<p>Before</p>',
  },
  omittedEndTags: {
    buildRow: (cells, y) =>
      `<tr>${cells.map(([text, variant, span]) => `<${y ? 'td' : 'th'}${span ? ` ${span}` : ''}>${HTML_CONTENTS[variant](text)}`).join('')}`,
    join: (rows) => `<table>${rows.join('')}</table></td></tr></table>`,
    prefix: '<table role=presentation><tr><td><h1>Before</h1>',
  },
  aria: {
    buildRow: (cells, y) =>
      `<div role=row>${cells.map(([text, variant, span]) => `<div role=${y ? 'cell' : 'columnheader'}${span ? ` ${span.replace(/\w+span/g, 'aria-$&')}` : ''}>${HTML_CONTENTS[variant](text)}</div>`).join('')}</div>`,
    join: (rows) => `<div role=table>${rows.join('\n')}</div>`,
    prefix: '<p>Before</p>',
  },
  pipe: {
    buildRow: (cells) => `| ${cells.map(([text, variant]) => PIPE_CONTENTS[variant](text)).join(' | ')} |`,
    join: ([header, ...rows]) => [header, header.replace(/[^|]+/g, '---'), ...rows].join('\n'),
    prefix: '# Before\n\n',
  },
}

const tableArbitrary = fc.record({
  height: fc.integer({ min: 4, max: 7 }),
  width: fc.integer({ min: 3, max: 5 }),
  variants: fc.array(fc.nat(LINK_VARIANT), { minLength: 35, maxLength: 35 }),
  merges: fc.array(
    fc.record({
      top: fc.integer({ min: 2, max: 6 }),
      left: fc.integer({ min: 1, max: 4 }),
      rowspan: fc.integer({ min: 1, max: 3 }),
      colspan: fc.integer({ min: 1, max: 3 }),
    }),
    { maxLength: 4 },
  ),
  // The columns that follow a spacer column.
  spacers: fc.oneof(fc.constant([]), fc.subarray([1, 2, 3, 4])),
})
const editsArbitrary = fc.array(
  fc.record({
    op: fc.constantFrom('set', 'set', 'insertRow', 'deleteRow', 'insertColumn', 'deleteColumn'),
    y: fc.nat(),
    x: fc.nat(),
    values: fc.array(valueArbitrary, { minLength: 7, maxLength: 7 }),
  }),
  { minLength: 1, maxLength: 6 },
)

/** Returns the slots as shared `{ text }` objects, and the source of each row. A merge that does not fit is skipped. */
function buildTable({ height, width, variants, merges, spacers }, syntax, getText = (y, x) => `w${y} v${x}`) {
  const slots = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => ({
      text: getText(y, x),
      y,
      x,
      variant: variants[y * 5 + x],
      rowspan: 1,
      colspan: 1,
    })),
  )
  for (const { top, left, rowspan, colspan } of syntax === 'pipe' ? [] : merges) {
    const cells = slots.slice(top, top + rowspan).flatMap((row) => row.slice(left, left + colspan))
    if (cells.length < rowspan * colspan || cells.some((cell) => cell.rowspan * cell.colspan > 1)) continue
    for (const { y, x } of cells) slots[y][x] = Object.assign(cells[0], { rowspan, colspan })
  }
  const rows = slots.map((row, y) => {
    const cells = row.flatMap((cell, x) => {
      const spacer = spacers.includes(x) && cell.x === x ? [SPACER] : []
      if (cell.y !== y || cell.x !== x) return spacer
      const colspan = cell.colspan + spacers.filter((other) => other > x && other < x + cell.colspan).length
      const spans = Object.entries({ rowspan: cell.rowspan, colspan }).filter(([, span]) => span > 1)
      return [...spacer, [cell.text, cell.variant, spans.map((span) => span.join('=')).join(' ')]]
    })
    return SYNTAXES[syntax].buildRow(cells, y)
  })
  return { slots, rows }
}

/** Applies the edits to the model. Rows 0 and 1 and column 0 are never deleted, so a table remains. */
function applyToModel(slots, drafts) {
  const [height, width] = [slots.length, slots[0].length]
  const edits = drafts.map(({ op, y, x, values }) => {
    if (op === 'set') return { op, row: 1 + (y % (height - 1)), column: x % width, value: values[0] }
    if (op === 'insertRow') return { op, after: y % height, values: ['new', ...values].slice(0, width) }
    if (op === 'deleteRow') return { op, row: 2 + (y % (height - 2)) }
    if (op === 'deleteColumn') return { op, column: 1 + (x % (width - 1)) }
    return { op, after: x % width, header: 'New', values: values.slice(0, height - 1) }
  })
  const listLines = (count, noun) =>
    Array.from({ length: count }, (_, index) => [
      ...(edits.some((edit) => edit.op === `delete${noun}` && edit[noun.toLowerCase()] === index)
        ? []
        : [index]),
      ...edits.filter((edit) => edit.op === `insert${noun}` && edit.after === index),
    ]).flat()
  const [rows, columns] = [listLines(height, 'Row'), listLines(width, 'Column')]
  const validEdits = edits.filter(
    (edit) => edit.op !== 'set' || (rows.includes(edit.row) && columns.includes(edit.column)),
  )
  const texts = new Map(
    validEdits.filter(({ op }) => op === 'set').map((edit) => [slots[edit.row][edit.column], edit.value]),
  )
  const findEnds = (lines, index) => [
    lines.slice(0, index + 1).findLast(Number.isInteger),
    lines.slice(index).find(Number.isInteger),
  ]
  const expected = rows.map((row, y) =>
    columns.map((column, x) => {
      const [[top, bottom], [left, right]] = [findEnds(rows, y), findEnds(columns, x)]
      const cell = slots[top]?.[left]
      const [values, index] = row.values ? [row.values, column] : [column.values, row - 1]
      if (cell && cell === slots[bottom]?.[right]) {
        if (values && Number.isInteger(index)) values[index] = ''
        return texts.get(cell) ?? cell.text
      }
      return index === -1 ? column.header : (values[index] ?? '')
    }),
  )
  const keptCells = new Set(rows.flatMap((y) => columns.flatMap((x) => slots[y]?.[x] ?? [])))
  const links = [...keptCells]
    .filter(({ variant }) => variant === LINK_VARIANT)
    .map((cell) => `${getHref(cell.text)} ${texts.get(cell) ?? cell.text}`)
  return { edits: validEdits, expected, rows, links: links.sort() }
}

function readSlots(document) {
  const tables = segments(document, { headerRows: 0 }).flatMap(({ table }) => table ?? [])
  expect(tables).toHaveLength(1)
  return flatten(tables[0]).rows
}

const listNodes = (node) => [node, ...(node.childNodes ?? []).flatMap(listNodes)]
const renderNodes = (document, syntax) =>
  listNodes(parseFragment(syntax === 'pipe' ? new MarkdownIt({ html: true }).render(document) : document))
const getTagNames = (document, syntax) => new Set(renderNodes(document, syntax).map(({ tagName }) => tagName))

/** Returns the target and the text of each link. */
function listLinks(document, syntax) {
  const getText = (node) =>
    listNodes(node)
      .map(({ value = '' }) => value)
      .join('')
  const links = renderNodes(document, syntax).filter(({ tagName }) => tagName === 'a')
  return links.map((link) => `${link.attrs[0].value} ${getText(link)}`).sort()
}

/** Removes the columns that are blank, or whose text only continues that of the columns around them. */
function removeSpacers(rows) {
  const isSpacer = (x) => rows.every((row) => row[x] === '' || row[x] === row[x - 1] || row[x] === row[x + 1])
  const columns = [...rows[0].keys()].filter((x) => rows[0][x] !== '' || !isSpacer(x))
  return rows.map((row) => columns.map((x) => row[x]))
}

test.each(Object.keys(SYNTAXES))('any edits of a %s table give the grid of the model', async (syntax) => {
  const { join, prefix } = SYNTAXES[syntax]
  await assertProperty(
    fc.property(tableArbitrary, editsArbitrary, (table, drafts) => {
      const { slots, rows } = buildTable(table, syntax)
      const model = applyToModel(slots, drafts)
      fc.pre(model.expected[0].length > 1)
      const document = `${prefix}${join(rows)}\n\nAfter`
      const result = applyEdits(document, model.edits, { tidy: table.spacers.length > 0 })
      expect(removeSpacers(readSlots(result))).toEqual(model.expected)
      expect(listLinks(result, syntax)).toEqual(model.links)
      expect(getTagNames(result, syntax).difference(getTagNames(document, syntax))).toEqual(new Set())
      expect([result.startsWith(prefix), result.endsWith('\n\nAfter')]).toEqual([true, true])
      if (model.edits.some(({ op }) => op.endsWith('Column'))) return
      const isUnedited = (y) =>
        !model.edits.some((edit) => edit.row === y) &&
        slots[y].every(({ rowspan, colspan }) => rowspan * colspan === 1)
      for (const y of model.rows.filter(Number.isInteger).filter(isUnedited))
        expect(result).toContain(rows[y])
    }),
    150,
  )
})

test.each(Object.keys(SYNTAXES))('any order of the rows of a %s table moves their source', async (syntax) => {
  const { join, prefix } = SYNTAXES[syntax]
  await assertProperty(
    fc.property(tableArbitrary, fc.array(fc.nat(), { minLength: 7, maxLength: 7 }), (table, ranks) => {
      const { rows } = buildTable({ ...table, merges: [] }, syntax)
      const sortBody = ([header, ...body]) => [
        header,
        ...[...body.keys()].sort((a, b) => ranks[a] - ranks[b]).map((y) => body[y]),
      ]
      const [original, expected] = [prefix + join(rows), prefix + join(sortBody(rows))]
      const { table: sortedTable } = segments(expected).find((segment) => segment.table)
      const reply = `\`\`\`tablefold\n${stringify(tidy(sortedTable))}\n\`\`\``
      expect(expand(reply, { original, prose: 'original' })).toBe(expected)
      expect(expand(shrink(original, { editable: true }), { original })).toBe(original)
    }),
    40,
  )
})

test.each(Object.keys(SYNTAXES))(
  'translating and sorting a %s table leaves each link with its words',
  async (syntax) => {
    const { join, prefix } = SYNTAXES[syntax]
    const spellIndex = (index) => 'abcdefg'[index]
    const translate = (text) => text.replace(/(?<![/\w])x([a-g])([a-g])/g, 'ÜÜÜ$2$1')
    await assertProperty(
      fc.property(
        tableArbitrary,
        fc.array(fc.nat(), { minLength: 7, maxLength: 7 }),
        fc.boolean(),
        (table, ranks, editable) => {
          const merges = table.merges.map((merge) => ({ ...merge, rowspan: 1 }))
          const { rows } = buildTable(
            { ...table, merges },
            syntax,
            (y, x) => `x${spellIndex(y)}${spellIndex(x)}`,
          )
          const original = prefix + join(rows)
          const [header, separator, ...body] = /(?<=tablefold(?:">|\n)).*?(?=<\/code>|\n```)/s
            .exec(shrink(original, { editable }))[0]
            .replaceAll('&lt;', '<')
            .split('\n')
          const sortedBody = [...body.keys()].sort((a, b) => ranks[a] - ranks[b]).map((y) => body[y])
          const reply = translate(`\`\`\`tablefold\n${[header, separator, ...sortedBody].join('\n')}\n\`\`\``)
          try {
            const result = expand(reply, { original, prose: 'original' })
            expect(listLinks(result, syntax)).toEqual(listLinks(original, syntax).map(translate))
          } catch (error) {
            if (editable || error.code !== 'SHAPE_CHANGED') throw error
          }
        },
      ),
      60,
    )
  },
)
