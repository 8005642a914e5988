// Builds the playground and opens it from a file URL for each test file. Every test also asserts that the page sent no
// request and logged nothing. Screenshots are written to .cache/playground.

import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Browser, Page } from 'playwright-core'
import { afterAll, afterEach, beforeAll, beforeEach, expect } from 'vitest'
import { openBrowser } from '../../../harness/browser'

const ROOT = join(import.meta.dirname, '../../..')
const OUTPUT_DIRECTORY = join(ROOT, '.cache/playground')
const PAGE_URL = pathToFileURL(join(OUTPUT_DIRECTORY, 'index.html')).href
const ACTION_TIMEOUT_MS = 90_000

export let browser: Browser
export let page: Page
export const requests: string[] = []
export const consoleMessages: string[] = []

export function registerPlaygroundHooks(pageOptions = {}) {
  beforeAll(async () => {
    execFileSync(process.execPath, ['--import=tsx', 'playground/build.ts', OUTPUT_DIRECTORY], { cwd: ROOT })
    browser = (await openBrowser()).browser
    page = await browser.newPage({
      viewport: { width: 1440, height: 900 },
      permissions: ['clipboard-read', 'clipboard-write'],
      ...pageOptions,
    })
    page.setDefaultTimeout(ACTION_TIMEOUT_MS)
    page.on('request', (request) => {
      // The worker's script is a blob.
      if (request.url() !== PAGE_URL && !request.url().startsWith('blob:')) requests.push(request.url())
    })
    page.on('console', (message) => consoleMessages.push(message.text()))
    page.on('pageerror', (error) => consoleMessages.push(error.message))
    await page.goto(PAGE_URL)
  })
  afterAll(() => browser.close())

  // Loading the tokenizer takes longer than most tests, so they share the page and reset its controls.
  beforeEach(async () => {
    await page.evaluate(() => {
      for (const input of document.querySelectorAll('input')) {
        input.checked = input.defaultChecked
        if (input.type === 'number') input.value = input.defaultValue
      }
      document.querySelector('#examples button').click()
      document.activeElement.blur()
      scrollTo(0, 0)
    })
    await waitUntilIdle()
  })
  afterEach(() => {
    expect([...requests.splice(0), ...consoleMessages.splice(0)]).toEqual([])
  })
}

export const waitUntilIdle = () => page.waitForSelector('main[aria-busy=false]')
export const readClipboard = () => page.evaluate(() => navigator.clipboard.readText())
export const saveScreenshot = (name: string, fullPage = true) =>
  page.screenshot({ path: join(OUTPUT_DIRECTORY, `${name}.png`), fullPage })

/** Returns the value or the text of an element, once the worker has answered. */
export async function getText(selector: string) {
  await waitUntilIdle()
  return page.$eval(selector, (element) => ('value' in element ? element.value : element.textContent))
}

export async function clickCopy(pane: string) {
  await page.evaluate(() => navigator.clipboard.writeText(''))
  await page.click(`[data-copy=${pane}]`)
  await expect.poll(readClipboard, { timeout: ACTION_TIMEOUT_MS }).not.toBe('')
}

/** Pastes through the real clipboard into the focused element. `payloads` is keyed by MIME type. */
export async function paste(payloads: Record<string, string>) {
  await page.evaluate((payloads) => {
    // Unlike `clipboard.write`, a copy event puts markup on the clipboard unsanitized, as a desktop program does.
    const writePayloads = (event: ClipboardEvent) => {
      for (const [type, text] of Object.entries(payloads)) event.clipboardData!.setData(type, text)
      event.preventDefault()
    }
    document.addEventListener('copy', writePayloads, { once: true })
    document.execCommand('copy')
  }, payloads)
  await page.keyboard.press('ControlOrMeta+V')
}

export const pasteText = (text: string) => paste({ 'text/plain': text })

export async function openFile(name: string, content: string | Uint8Array) {
  await page.setInputFiles('#file', { name, mimeType: '', buffer: Buffer.from(content) })
}

/** Focuses a text area and selects the first occurrence of `text` in it. */
export async function selectText(selector: string, text: string) {
  await waitUntilIdle()
  await page.$eval(
    selector,
    (field: HTMLTextAreaElement, text) => {
      const start = field.value.indexOf(text)
      field.focus()
      field.setSelectionRange(start, start + text.length)
    },
    text,
  )
}
