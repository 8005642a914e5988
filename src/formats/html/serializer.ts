// Serializes a grid as HTML. All text is escaped; the only attributes are spans, indentation and safe link
// targets.

import { escapeAttribute, escapeText } from 'entities/escape'
import type { Grid, GridCell } from '../../model/grid'
import { unwrapMark, type Value } from '../../model/value'
import { CONTROL_RANGES, REPLACEMENT_CHARACTER } from '../../util/control-characters'
import { StringBuilder } from '../../util/string-builder'
import { sanitizeHref } from './link'

/** Whitespace that only `pre` preserves. */
const COLLAPSIBLE_WHITESPACE = /[^\S \n\ufeff]| {2}| \n|\n |^ | $/
const SPECIAL_TEXT = new RegExp(String.raw`[&<>${CONTROL_RANGES}]|[^\S ]| {2}|^ | $`)
const CONTROL_CHARACTERS = new RegExp(String.raw`[${CONTROL_RANGES}\r]`, 'g')

/** Returns a single line, because in Markdown a blank line or a missing list indentation would end the HTML block. */
export function serializeHtml(grid: Grid): string {
  const { rows, headerRows, footerRows, caption, limits } = grid
  const output = new StringBuilder(limits, '')
  const appendRowGroup = (tagName: string, startRow: number, endRow: number): void => {
    if (startRow === endRow) return
    output.append(`<${tagName}>`)
    for (let y = startRow; y < endRow; y++) {
      let html = '<tr>'
      for (const cell of rows[y]!) html += serializeCell(cell)
      output.append(`${html}</tr>`)
    }
    output.append(`</${tagName}>`)
  }
  // A browser clamps a rowspan at `</thead>`.
  const spanCrossesHeader = rows
    .slice(0, headerRows)
    .some((row) => row.some((cell) => cell.y + cell.rowspan > headerRows))
  const bodyStart = spanCrossesHeader ? 0 : headerRows

  output.append(
    caption === undefined ? '<table>' : `<table><caption>${serializeCellContent(caption)}</caption>`,
  )
  appendRowGroup('thead', 0, bodyStart)
  appendRowGroup('tbody', bodyStart, rows.length - footerRows)
  appendRowGroup('tfoot', rows.length - footerRows, rows.length)
  output.append('</table>')
  return output.build()
}

function serializeCell({ value, th, rowspan, colspan, indent }: GridCell): string {
  let html = th ? '<th' : '<td'
  if (rowspan > 1) html += ` rowspan="${rowspan}"`
  if (colspan > 1) html += ` colspan="${colspan}"`
  // A `th` is centered by default, which would hide the indentation.
  if (indent > 0) html += ` style="${th ? 'text-align:left;' : ''}padding-left:${indent}em"`
  return `${html}>${serializeCellContent(value)}${th ? '</th>' : '</td>'}`
}

/** Returns the HTML of `value`. Calls `serializeTable` for each nested table, in order. */
export function serializeCellContent(
  value: Value,
  serializeTable: (table: Grid) => string = serializeHtml,
): string {
  if (typeof value === 'string' && !SPECIAL_TEXT.test(value)) return value
  // The concatenated text, with a line break for each table, to test whether its whitespace needs `pre`.
  let text = ''
  const serializeValue = (content: Value): string => {
    if (typeof content === 'string') {
      text += content
      return escapeControlCharacters(escapeText(content).replaceAll('\n', '<br>'))
    }
    let html = ''
    for (const part of content) {
      if (typeof part === 'string') {
        html += serializeValue(part)
      } else if ('table' in part) {
        text += '\n'
        html += serializeTable(part.table)
      } else {
        const { kind, href, value: innerValue } = unwrapMark(part)
        const target = href === undefined ? undefined : sanitizeHref(href)
        if (kind !== 'a') html += `<${kind}>${serializeValue(innerValue)}</${kind}>`
        else
          html +=
            target === undefined
              ? serializeValue(innerValue)
              : `<a href="${escapeHref(target)}">${serializeValue(innerValue)}</a>`
      }
    }
    return html
  }
  const html = serializeValue(value)
  return COLLAPSIBLE_WHITESPACE.test(text) ? `<pre>${html}</pre>` : html
}

/** Also escapes angle brackets: an HTML parser accepts them in an attribute, but a text search for tags does not. */
function escapeHref(href: string): string {
  return escapeControlCharacters(escapeAttribute(href).replaceAll('<', '&lt;').replaceAll('>', '&gt;'))
}

/** HTML has no reference for a C1 control: it decodes 128 to 159 as Windows-1252. */
function escapeControlCharacters(html: string): string {
  return html.replace(CONTROL_CHARACTERS, (character) =>
    character < '\x80' ? `&#${character.charCodeAt(0)};` : REPLACEMENT_CHARACTER,
  )
}
