// Reads test markup with both parsers, and checks that the result survives a round trip.

import { expect } from 'vitest'
import { compress, restore, stringify } from '../../../../src/index'
import { compareParsers } from '../../../support/compare-parsers'

export function readGridText(html, options) {
  compareParsers(html)
  const text = stringify(compress(html, options))
  expect(stringify(compress(restore(text), options))).toBe(text)
  return text
}

export const readCell = (content) =>
  readGridText(`<table><tr><td>${content}</td></tr></table>`, { headerRows: 0 })
