// The browser oracle for losslessness: reports how Chromium renders the tables of an HTML string.

import { join } from 'node:path'
import { buildSync } from 'esbuild'
import type { CDPSession } from 'playwright-core'
import { openBrowser } from '../browser'
import type { RenderedTable } from './rendered-table'

export interface BrowserOracle {
  version: string
  /** Renders `html` and returns its top-level tables. */
  renderTables(html: string): Promise<RenderedTable[]>
  close(): Promise<void>
}

export async function openBrowserOracle(): Promise<BrowserOracle> {
  const { browser, page } = await openBrowser()
  const devtools = await page.context().newCDPSession(page)
  const entryPoints = [join(import.meta.dirname, 'page/main.ts')]
  const { outputFiles } = buildSync({ entryPoints, bundle: true, write: false, globalName: 'oracle' })
  await page.evaluate(`${outputFiles[0]!.text}; globalThis.oracle = oracle; undefined`)
  return {
    version: browser.version(),
    async renderTables(html) {
      await page.evaluate(`oracle.loadHtml(${JSON.stringify(html)})`)
      const markers = /<li\b/i.test(html) ? await readListMarkers(devtools) : []
      return JSON.parse(
        await page.evaluate(`JSON.stringify(oracle.observeTables(${JSON.stringify(markers)}))`),
      )
    },
    close: () => browser.close(),
  }
}

/** Returns the marker text of each `li` from the layout tree, in document order. */
async function readListMarkers(devtools: CDPSession): Promise<string[]> {
  const { documents, strings } = await devtools.send('DOMSnapshot.captureSnapshot', { computedStyles: [] })
  const { nodes, layout } = documents[0]!
  const names = nodes.nodeName!.map((name) => strings[name])
  const markers = new Map<number, string>()
  layout.nodeIndex.forEach((node, index) => {
    const text = strings[layout.text[index]!]
    if (names[node] === '::marker' && text) markers.set(nodes.parentIndex![node]!, text)
  })
  return names.flatMap((name, node) => (name === 'LI' ? [markers.get(node) ?? ''] : []))
}
