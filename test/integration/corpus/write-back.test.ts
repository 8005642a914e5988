// Checks on the corpus that write-back changes the source of the edited cell only.

import { parseFragment } from 'parse5'
import { describe, expect, test } from 'vitest'
import { groupByFamily, readSamples } from '../../../harness/corpus/samples'
import { simulateTranslation } from '../../../harness/edits/translation'
import { compress, restore, stringify, tidy } from '../../../src/index'

const LAST_ALPHANUMERIC = /[\p{L}\p{N}](?=[^\p{L}\p{N}]*$)/u
const SIGNS = /[\p{Sc}%()]/gu

const getAttribute = (node, name) => node.attrs?.find((attribute) => attribute.name === name)?.value ?? ''
const isHidden = (node) => /display: *none|visibility: *hidden/.test(getAttribute(node, 'style'))
const isCell = ({ nodeName }) => nodeName === 'td' || nodeName === 'th'
const stripWhitespace = (text) => text.replace(/[\s\u200b]/g, '')

/** Returns the visible descendants of `node`. A top-level table is included even if it is hidden. */
function getVisibleDescendants(node, descendants = []) {
  for (const child of node.childNodes ?? []) {
    if (node.tagName && isHidden(child)) continue
    descendants.push(child)
    getVisibleDescendants(child, descendants)
  }
  return descendants
}

const getVisibleText = (node) =>
  stripWhitespace(
    getVisibleDescendants(node)
      .map((inner) => inner.value ?? getAttribute(inner, 'alt'))
      .join(''),
  )

/** Uses only parse5 to return the innermost cells, the source of their content, and the surrounding markup. */
function splitCellSources(html) {
  const cells = getVisibleDescendants(parseFragment(html, { sourceCodeLocationInfo: true })).filter(
    (node) => isCell(node) && !getVisibleDescendants(node).some(isCell),
  )
  const [outerMarkup, contents] = [[], []]
  let offset = 0
  for (const { sourceCodeLocation: location } of cells) {
    outerMarkup.push(html.slice(offset, location.startTag.endOffset))
    offset = location.endTag?.startOffset ?? location.endOffset
    contents.push(html.slice(location.startTag.endOffset, offset))
  }
  return { cells, contents, outerMarkup: JSON.stringify([...outerMarkup, html.slice(offset)]) }
}

/** Returns the elements that contain all the text of `cell`, with their attributes. */
function getWrapperElements(cell) {
  const containers = getVisibleDescendants(cell).filter(
    (node) => node.tagName && getVisibleText(node) === getVisibleText(cell),
  )
  return containers
    .filter((node) => getVisibleDescendants(node).some((inner) => inner.value?.trim()))
    .map(({ tagName, attrs }) => ({ tagName, attrs }))
}

/** Returns the value and a setter for each plain-text cell, including those of nested tables. */
function getPlainCells(table) {
  return [...table.headers, ...table.body, ...(table.footer ?? [])].flatMap((row) =>
    row.flatMap((cell, index) => {
      const value = cell.value ?? cell
      if (typeof value !== 'string')
        return value.flatMap((part) => (part.table ? getPlainCells(part.table) : []))
      const setValue = (text) =>
        row.splice(index, 1, typeof cell === 'string' ? text : { ...cell, value: text })
      return [{ value, setValue }]
    }),
  )
}

/** Selects the first and the middle cell with a letter or digit, and the first number with a sign. */
function selectEditTargets(table) {
  const cells = getPlainCells(table).filter(({ value }) => LAST_ALPHANUMERIC.test(value))
  const signed = cells.find(({ value }) => /^[$(].*\d|\d%$/.test(value))
  return new Set([cells[0], cells[cells.length >> 1], signed].filter(Boolean))
}

/**
 * A cell whose sign is in `joined` may also be cleared: `tidy` merged it into the value, and the edit removed it.
 */
function expectOneChange(before, after, value, edited, joined, label) {
  expect(after.outerMarkup === before.outerMarkup, `${label}: the markup around the cells`).toBe(true)
  const changedIndexes = [...before.cells.keys()].filter((index) => {
    if (after.contents[index] === before.contents[index]) return false
    const previous = getVisibleText(before.cells[index])
    const wasJoinedSign = previous !== '' && previous.replace(SIGNS, '') === '' && joined.includes(previous)
    return !(wasJoinedSign && getVisibleText(after.cells[index]) === '')
  })
  expect(changedIndexes, label).toHaveLength(1)
  const [previous, current] = [before.cells[changedIndexes[0]], after.cells[changedIndexes[0]]]
  // This oracle knows only text nodes and alternative text, and not controls, icons or style sheets.
  if (getVisibleText(previous).replace(SIGNS, '') !== stripWhitespace(value).replace(SIGNS, '')) return
  expect(getVisibleText(current).replace(SIGNS, ''), label).toBe(stripWhitespace(edited).replace(SIGNS, ''))
  expect(getWrapperElements(current), label).toEqual(expect.arrayContaining(getWrapperElements(previous)))
}

/** Returns undefined if the edit would lose an element. */
function restoreUnlessRefused(text, original) {
  try {
    return restore(text, { original })
  } catch (error) {
    expect(error).toMatchObject({ code: 'MARKUP_LOST' })
    return undefined
  }
}

test('a translation keeps every link and image, or throws unless the table was editable', () => {
  for (const { id, text } of readSamples('tables').filter((_, index) => index % 4 === 0)) {
    expect(simulateTranslation(text, true), id).toMatchObject({ errors: [], lostCount: 0 })
    expect(simulateTranslation(text, false).lostCount, id).toBe(0)
  }
})

describe.each([...groupByFamily(readSamples('tables', 'derived').filter((_, index) => index % 3 === 0))])(
  'write-back on %s',
  (_, samples) => {
    describe.each([false, true])('tidied: %s', (tidied) => {
      const readTable = (html) => (tidied ? tidy(compress(html)) : compress(html))

      test('an unchanged table returns the original, from each format', () => {
        for (const { id, text: original } of samples) {
          const table = readTable(original)
          const serializedTables = ['grid', 'json', 'json-short'].map((format) =>
            stringify(table, { format }),
          )
          for (const input of [table, ...serializedTables])
            expect(restore(input, { original }) === original, id).toBe(true)
        }
      })

      test('an edit changes only its cell, preserves the wrapper elements, and is escaped', () => {
        let editCount = 0
        for (const { id, text: original } of samples) {
          const before = splitCellSources(original)
          const table = readTable(original)
          for (const { value, setValue } of selectEditTargets(table)) {
            const replacedValue = value.replace(LAST_ALPHANUMERIC, (previous) =>
              previous === '7' ? '8' : '7',
            )
            for (const edited of [replacedValue, '</td><script>alert`&amp;`</script><!--']) {
              setValue(edited)
              const patchedHtml = restoreUnlessRefused(stringify(table), original)
              if (patchedHtml === undefined) continue
              const joined = tidied && edited !== replacedValue ? value : ''
              expectOneChange(
                before,
                splitCellSources(patchedHtml),
                value,
                edited,
                joined,
                `${id}, ${JSON.stringify(edited)}`,
              )
              editCount++
            }
            setValue(value)
          }
        }
        expect(editCount).toBeGreaterThan(samples.length)
      })
    })
  },
)
