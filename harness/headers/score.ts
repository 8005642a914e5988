// Measures the exact-match accuracy of the inferred header row count, for each group of tables.

import { compress } from '../../src/index'
import { type HeaderCase, readHeaderCases } from './cases'

export type HeaderResult = HeaderCase & { inferredRowCount: number }

const hasMarkedHeader = (result: HeaderResult) => result.source === 'markup'
const hasLabelledHeader = (result: HeaderResult) => result.source === 'label' && result.headerRows > 0
const hasNoHeader = (result: HeaderResult) => result.headerRows === 0

export const GROUPS = {
  'Marked header, markup removed': hasMarkedHeader,
  '… the seven families': (result: HeaderResult) => hasMarkedHeader(result) && result.id.startsWith('tables'),
  '… HiTab': (result: HeaderResult) => hasMarkedHeader(result) && result.family === 'hitab',
  '… AIT-QA': (result: HeaderResult) => hasMarkedHeader(result) && result.family === 'aitqa',
  'Unmarked header': hasLabelledHeader,
  '… filings': (result: HeaderResult) => hasLabelledHeader(result) && result.family === 'finance',
  '… PDF converters': (result: HeaderResult) => hasLabelledHeader(result) && result.family === 'ocr',
  '… Chinese statistics and spreadsheets': (result: HeaderResult) =>
    hasLabelledHeader(result) && result.family.endsWith('-zh'),
  'No header': hasNoHeader,
  '… with two or more rows of text': (result: HeaderResult) => hasNoHeader(result) && result.hasMultipleRows,
}

export function inferCorpusHeaders(): HeaderResult[] {
  return readHeaderCases().map(
    (headerCase): HeaderResult => ({
      ...headerCase,
      inferredRowCount: compress(headerCase.text).headers.length,
    }),
  )
}

export const isExact = ({ inferredRowCount: inferred, headerRows }: HeaderResult): boolean =>
  inferred === headerRows
