// Reads the table of a page with a style sheet.

import { compress } from '../../../../src/index'
import { compareParsers } from '../../../support/compare-parsers'

/** Returns the rows of the only table, and checks that both parsers agree. */
export function readRows(html, options = {}) {
  compareParsers(html)
  return compress(html, { headerRows: 0, ...options }).body
}

export const createPage = (css, body) => `<!doctype html><style>${css}</style>${body}`

/** Returns the value of a cell that has `content`. */
export const readCell = (css, content) =>
  readRows(createPage(css, `<table><tr><td>${content}</table>`))[0]![0]
