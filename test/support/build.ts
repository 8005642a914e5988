// Builders and matchers that keep test cases short.

import { expect } from 'vitest'

/** `buildTableHtml('a|b', '1|2')` returns a table of `td` cells. A field that starts with `<t` has its own start tag. */
export const buildTableHtml = (...rows) =>
  `<table>${rows
    .map(
      (row) =>
        `<tr>${row
          .split('|')
          .map((field) => (/^<t[dh]/.test(field) ? field : `<td>${field}`))
          .join('')}`,
    )
    .join('')}</table>`

export const matchError = (code, message) =>
  expect.objectContaining({ code, message: expect.stringMatching(message) })
