// Serializes a table layout in the markup of three kinds of source, which differ greatly in markup overhead.

import type { Cell, TableLayout } from './layout'

const serializeSpans = ({ rowspan, colspan }: Cell) =>
  (rowspan > 1 ? ` rowspan="${rowspan}"` : '') + (colspan > 1 ? ` colspan="${colspan}"` : '')

/** Imitates a PDF converter: one line, no `th`, no caption. */
function serializePdfTable({ head, body, foot }: TableLayout): string {
  const serializeRow = (cells: Cell[]) =>
    `<tr>${cells.map((cell) => `<td${serializeSpans(cell)}>${cell.html}</td>`).join('')}</tr>`
  return `<table>${[...head, ...body, ...foot].map(serializeRow).join('')}</table>\n`
}

/** Imitates a web page: row groups, classes and indentation. */
function serializeWebTable({ caption, head, body, foot }: TableLayout): string {
  const serializeRowGroup = (groupTag: string, cellTag: string, rows: Cell[][]) => {
    if (rows.length === 0) return []
    const serializeCell = (cell: Cell) =>
      `      <${cellTag}${serializeSpans(cell)}${/^[\d.]+$/.test(cell.html) ? ' class="number"' : ''}>${cell.html}</${cellTag}>`
    return [
      `  <${groupTag}>`,
      ...rows.flatMap((row) => ['    <tr>', ...row.map(serializeCell), '    </tr>']),
      `  </${groupTag}>`,
    ]
  }
  return [
    '<table class="specification">',
    `  <caption>${caption}</caption>`,
    ...serializeRowGroup('thead', 'th', head),
    ...serializeRowGroup('tbody', 'td', body),
    ...serializeRowGroup('tfoot', 'td', foot),
    '</table>\n',
  ].join('\n')
}

/**
 * Imitates a word processor: a style and a paragraph in every cell, and a header marked only by bold text.
 */
function serializeOfficeTable({ caption, head, body, foot }: TableLayout): string {
  const serializeRow = (cells: Cell[], isBold: boolean) => {
    const tags = cells.map((cell) => {
      const text = isBold ? `<b>${cell.html}</b>` : cell.html
      return `<td${serializeSpans(cell)} style="border:solid 0.5pt;padding:0 5.4pt"><p align="center">${text}</p></td>`
    })
    return `<tr>\n${tags.join('\n')}\n</tr>`
  }
  return [
    '<table border="1" cellspacing="0" cellpadding="0" style="border-collapse:collapse">',
    `<caption>${caption}</caption>`,
    ...head.map((cells) => serializeRow(cells, true)),
    ...[...body, ...foot].map((cells) => serializeRow(cells, false)),
    '</table>\n',
  ].join('\n')
}

export const SERIALIZERS = [serializeWebTable, serializeOfficeTable, serializePdfTable]
