// Compares our cascade with Chromium's computed styles on generated pages, with both parsers.
// TABLEFOLD_CASCADE_RUNS and TABLEFOLD_CASCADE_SEED select a longer or a different run.

import * as fc from 'fast-check'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { openBrowser } from '../../../harness/browser'
import { getDocumentStyles } from '../../../src/formats/html/css/document-styles'
import { GENERATED_ELEMENT } from '../../../src/formats/html/css/generated-content'
import { resolveReadOptions } from '../../../src/formats/html/options'
import { FastTableParser, NEEDS_FALLBACK } from '../../../src/formats/html/parser/fast-parser'
import { parseWithParse5 } from '../../../src/formats/html/parser/parse5-fallback'
import { Display, NO_STYLE } from '../../../src/formats/html/parser/style'
import { createPageArbitrary } from '../../support/css-arbitraries'

const numRuns = Number(process.env.TABLEFOLD_CASCADE_RUNS ?? 300)
const seed = Number(process.env.TABLEFOLD_CASCADE_SEED ?? 1)
/** Values that are inherited from outside a table are not read, so the oracle resets them on it. */
const TABLE_RESET =
  'visibility:visible!important;font:normal 400 14px serif!important;white-space:normal!important'

let session: Awaited<ReturnType<typeof openBrowser>>
beforeAll(async () => {
  session = await openBrowser()
  await session.page.setViewportSize({ width: 1280, height: 720 })
})
afterAll(() => session?.browser.close())

/** Returns Chromium's style of each element in the table, in document order. */
function getBrowserStyles(html) {
  return session.page.evaluate((markup) => {
    document.open()
    document.write(markup)
    document.close()
    return [...document.querySelectorAll('table :is(tr, td, div, span)')].map((element) => {
      const style = getComputedStyle(element)
      const getGeneratedText = (pseudoElement) => {
        const { content, display, visibility } = getComputedStyle(element, pseudoElement)
        const isShown = element.localName !== 'tr' && display !== 'none' && visibility === 'visible'
        const text = [...content.matchAll(/"([^"]*)"/g)].map((match) => match[1]).join('')
        return isShown ? text : ''
      }
      return {
        name: element.localName,
        generatedText: getGeneratedText('::before') + getGeneratedText('::after'),
        isHidden: style.display === 'none',
        isInvisible: style.visibility !== 'visible',
        isBold: Number(style.fontWeight) >= 600,
        isItalic: style.fontStyle !== 'normal',
        preservesLineBreaks: style.whiteSpaceCollapse !== 'collapse',
        hasLineThrough: style.textDecorationLine.includes('line-through'),
        // Rows and cells inherit `vertical-align`, and on them it makes no superscript.
        scriptMark: element.matches('tr, td') ? undefined : { super: 'sup', sub: 'sub' }[style.verticalAlign],
        paddingLeft: Math.round(Number.parseFloat(style.paddingLeft)) >> 1,
      }
    })
  }, html)
}

/** Returns undefined if `parserName` is `fast` and the table needs the fallback. */
function getOwnStyles(html, parserName) {
  const settings = resolveReadOptions({})
  const styles = getDocumentStyles(html, settings)
  const start = html.indexOf('<table')
  const results: Record<string, unknown>[] = []
  const inherited = [{ isInvisible: false, isBold: false, isItalic: false, preservesLineBreaks: false }]
  const openResults: (Record<string, unknown> | undefined)[] = []
  const openNames: string[] = []
  const ignoreText = () => {}
  const listener = {
    preservesLineBreaks: false,
    onText(text) {
      const host = openResults.at(-2)
      if (openNames.at(-1) === GENERATED_ELEMENT.name && host && !inherited.at(-1)!.isInvisible)
        host.generatedText += text
    },
    onWords: ignoreText,
    onWhitespace: ignoreText,
    onPlainCell: () => false,
    onEndTag: () => [inherited, openResults, openNames].map((stack) => stack.pop()),
    onStartTag({ name }, attributes) {
      const style = name === 'table' ? NO_STYLE : attributes.style
      const values = Object.entries(inherited.at(-1)!).map(([key, value]) => [key, style[key] ?? value])
      inherited.push(Object.fromEntries(values))
      openNames.push(name)
      openResults.push(undefined)
      if (!['tr', 'td', 'div', 'span'].includes(name)) return
      results.push({
        name,
        generatedText: '',
        isHidden: style.display === Display.None,
        ...inherited.at(-1),
        hasLineThrough: style.hasLineThrough ?? false,
        scriptMark: name === 'tr' || name === 'td' ? undefined : style.scriptMark,
        // Halved, because a cell has a default padding of one pixel.
        paddingLeft: style.paddingLeft >> 1,
      })
      openResults[openResults.length - 1] = results.at(-1)
    },
  }
  const cascade = styles?.createCascade(listener, start) ?? listener
  if (parserName === 'parse5') parseWithParse5(html, start, cascade, settings.limits)
  else if (
    new FastTableParser(html, false, styles?.attributeMask).parseTable(start, cascade) === NEEDS_FALLBACK
  )
    return undefined
  return results
}

test("computes Chromium's styles from the rules that it can evaluate", async () => {
  let hiddenCount = 0
  const property = fc.asyncProperty(createPageArbitrary(TABLE_RESET, false), async (html) => {
    const expected = await getBrowserStyles(html)
    hiddenCount += expected.filter(({ isHidden }) => isHidden).length
    expect(getOwnStyles(html, 'fast')).toEqual(expected)
    expect(getOwnStyles(html, 'parse5')).toEqual(expected)
  })
  await fc.assert(property, { seed, numRuns })
  expect(hiddenCount).toBeGreaterThan(numRuns / 2)
})

test('never hides an element that Chromium shows, whatever rules it cannot evaluate', async () => {
  let hiddenCount = 0
  const property = fc.asyncProperty(createPageArbitrary(TABLE_RESET, true), async (html) => {
    const expected = await getBrowserStyles(html)
    const actual = getOwnStyles(html, 'fast')!
    hiddenCount += actual.filter(({ isHidden }) => isHidden).length
    const lostElements = expected.filter(
      ({ isHidden, isInvisible }, index) =>
        (actual[index].isHidden && !isHidden) || (actual[index].isInvisible && !isInvisible),
    )
    expect(lostElements).toEqual([])
  })
  await fc.assert(property, { seed, numRuns })
  expect(hiddenCount).toBeGreaterThan(numRuns / 4)
})
