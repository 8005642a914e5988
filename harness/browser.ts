// Launches Chromium for the checks that need a browser. The HTML under test is untrusted, so the page blocks all
// requests and its own scripts. `page.evaluate` still runs.

import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { type Browser, chromium, type Page } from 'playwright-core'

const EXECUTABLE_NAMES = ['chromium', 'chromium-browser', 'google-chrome']

const LAUNCH_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
]

/** A Content Security Policy blocks scripts, because disabling JavaScript would render `noscript` content. */
const DOCUMENT_HEAD = `<!doctype html><meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`

function findChromium(): string {
  const configuredPath = process.env.TABLEFOLD_CHROMIUM
  const directories = (process.env.PATH ?? '').split(delimiter)
  const paths = configuredPath
    ? [configuredPath]
    : EXECUTABLE_NAMES.flatMap((name) => directories.map((directory) => join(directory, name)))
  const executablePath = paths.find((path) => existsSync(path))
  if (executablePath) return executablePath
  throw new Error(
    `Chromium is not ${configuredPath ? `at ${configuredPath}` : 'on PATH'}. ` +
      'Install it (apt-get install chromium) or set TABLEFOLD_CHROMIUM to the path of its executable.',
  )
}

/**
 * Starts Chromium with one empty page. Close the browser when done.
 *
 *     const { browser, page } = await openBrowser()
 *     await page.evaluate(() => document.compatMode) // 'CSS1Compat'
 *     await browser.close()
 */
export async function openBrowser(): Promise<{ browser: Browser; page: Page }> {
  const browser = await chromium.launch({ executablePath: findChromium(), args: LAUNCH_FLAGS })
  const page = await browser.newPage({ offline: true })
  await page.route('**/*', (route) => route.abort())
  await page.setContent(DOCUMENT_HEAD)
  return { browser, page }
}
