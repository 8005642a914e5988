// Checks in Chromium that a round trip preserves the rendering of each real table and page.

import { afterAll, beforeAll, expect, test } from 'vitest'
import { KNOWN_PAGE_DIFFERENCES } from '../../../harness/browser-oracle/known-differences'
import { type BrowserOracle, openBrowserOracle } from '../../../harness/browser-oracle/oracle'
import { findRoundTripFaults } from '../../../harness/browser-oracle/round-trip'
import { checkPage, readHtmlPages } from '../../../harness/browser-oracle/whole-page'
import { groupByFamily, readSamples } from '../../../harness/corpus/samples'

let oracle: BrowserOracle
beforeAll(async () => {
  oracle = await openBrowserOracle()
})
afterAll(() => oracle?.close())

test.each([...groupByFamily(readSamples('tables', 'derived'))])(
  'Chromium renders the %s tables the same after a round trip',
  async (_, samples) => {
    expect(await findRoundTripFaults(oracle, samples)).toEqual([])
  },
)

test.each(readHtmlPages().map(({ id, text }) => [id, text]))(
  'the page %s differs after a round trip only if that is documented',
  async (id, text) => {
    const { differences } = await checkPage(oracle, text)
    expect(differences.length > 0, differences.join('\n')).toBe(id in KNOWN_PAGE_DIFFERENCES)
  },
)
