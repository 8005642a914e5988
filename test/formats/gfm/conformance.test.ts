import { expect, test } from 'vitest'
import { deriveSpecCases, findDisagreements } from '../../../harness/markdown-oracle'
import { expand, shrink } from '../../../src/index'

const cases = deriveSpecCases()

/** The numbers of the CommonMark examples in which we differ from markdown-it, by cause. */
const DIFFERENCES = {
  inPipeCell: { unclosedTagIsText: [171, 201, 613], cdataIsRemoved: [629], infixAsteriskIsText: [356, 429] },
  beforePipeTable: { truncatedTagHidesTableInHtml: [156, 157, 158] },
  inHtmlCell: {
    unclosedTagIsText: [201, 491, 613],
    cdataIsRemoved: [629],
    indentedTagIsHtml: [110, 183, 184],
    unclosedFenceEndsTable: [126, 127, 137, 139, 237],
    whitespaceInCode: [5, 6, 7, 318],
    infixAsteriskIsText: [356, 429],
    loneBulletIsText: [284],
  },
}

test.each(Object.keys(cases))('agrees with markdown-it on the CommonMark examples: %s', (name) => {
  const ids = new Set(findDisagreements(cases[name]).map(({ id }) => id))
  expect(ids).toEqual(new Set(Object.values(DIFFERENCES[name]).flat()))
})

test.each(Object.keys(cases))('unedited write-back returns the document: %s', (name) => {
  expect(cases[name].filter(({ text }) => expand(shrink(text), { original: text }) !== text)).toEqual([])
})
