// Tests how the playground reads pastes, drops and files, and what it shows for them.

import { expect, test } from 'vitest'
import { startScriptedServer } from '../../../harness/models/scripted-server'
import { compress, shrink, stringify } from '../../../src/index'
import { toMarkdown } from '../../../src/markdown/index'
import { chunkDocument, countTokens } from '../../../src/tokens/index'
import { GRID, PAGE, SECOND_GRID, TABLE } from '../../cli/samples'
import {
  browser,
  clickCopy,
  consoleMessages,
  getText,
  openFile,
  page,
  paste,
  pasteText,
  readClipboard,
  registerPlaygroundHooks,
  requests,
  saveScreenshot,
  waitUntilIdle,
} from './playground-page'
import { EXCEL_CLIPBOARD, FILING, GOOGLE_SHEETS_CLIPBOARD, SHEET_GRID } from './playground-samples'

registerPlaygroundHooks()

const NO_TABLE = /^No table was found\./
const getTexts = (selector) => page.locator(selector).allTextContents()
const formatTokens = (text) => `${countTokens(text).toLocaleString('en-US')} tokens`

test("a table shows the library's formats, their exact token counts and the restored table", async () => {
  await page.fill('#source', TABLE)
  expect(await getText('#grid')).toBe(GRID)
  const [json, short] = ['json', 'json-short'].map((format) => stringify(compress(TABLE), { format }))
  expect(await getText('#json')).toBe(json)
  expect(await getTexts('#costs .tokens')).toEqual([TABLE, json, short, GRID].map(formatTokens))
  expect(await getTexts('#restored [rowspan="2"]')).toEqual(['Ore'])
  expect(await getText('#verdict')).toBe('✓ The same table')
  await page.check('#short-keys')
  await waitUntilIdle()
  await clickCopy('json')
  expect(await readClipboard()).toBe(short)
})

test('a cell is highlighted in every pane, by hovering in any pane or by keyboard', async () => {
  await paste({ 'text/html': TABLE })
  await waitUntilIdle()
  await page.locator('#grid-mirror .merge', { hasText: '^' }).hover({ force: true })
  expect(await getTexts('.current')).toEqual(['Ore', '^', 'Ore', '{"value":"Ore","rowspan":2}'])
  await page.locator('#restored').press('ArrowRight')
  expect(await getTexts('#grid-mirror .current')).toEqual(['Tonnes', '<'])
  await page.locator('#json span', { hasText: '"14"' }).hover()
  expect(await getTexts('#restored .current')).toEqual(['14'])
  expect(await getText('#position')).toBe('Row 3, column 3, under Tonnes › June')
  await saveScreenshot('desktop-table')
})

test('a table copied from a web page is pasted with its spans', async () => {
  const sourcePage = await browser.newPage()
  await sourcePage.setContent(TABLE)
  await sourcePage.keyboard.press('ControlOrMeta+A')
  await sourcePage.keyboard.press('ControlOrMeta+C')
  await sourcePage.close()
  await page.locator('#source').press('ControlOrMeta+V')
  expect(await getText('#grid')).toBe(GRID)
})

test.each([
  ['cells from Excel', EXCEL_CLIPBOARD, SHEET_GRID],
  ['cells from Google Sheets', GOOGLE_SHEETS_CLIPBOARD, SHEET_GRID],
  [
    'tab-separated text',
    { 'text/plain': 'Part\tSize\r\n"two\nlines"\t5\r\n' },
    'Part|Size\n---\ntwo\\nlines|5',
  ],
  ['source from an editor', { 'text/html': '<table><td>line 1</table>', 'text/plain': TABLE }, GRID],
  ['grid text', { 'text/plain': GRID }, GRID],
  ['JSON', { 'text/plain': JSON.stringify(compress(TABLE), null, '\t') }, GRID],
  ['a pipe table', { 'text/plain': '| Pit | Depth |\n|---|---|\n| North | 40 m |' }, SECOND_GRID],
])('pasting %s beside the example replaces it', async (_, payloads, grid) => {
  await page.locator('#source').press('ControlOrMeta+End')
  await paste(payloads)
  expect(await getText('#grid')).toBe(grid)
})

test('prose pasted beside the example replaces it, and beside another table is reported', async () => {
  await page.locator('#source').press('ControlOrMeta+End')
  await pasteText('Just words.')
  expect([await getText('#source'), await getText('#verdict')]).toEqual(['Just words.', ''])
  expect(await getText('#error')).toMatch(NO_TABLE)

  await page.fill('#source', TABLE)
  await pasteText('Just words.')
  expect(await getText('#summary')).toBe(
    'Read as Markdown: 1 table, and other text, which “Whole document” shows.',
  )
})

test('a letter with one tab, a shell pipeline and a tab-indented page have no table', async () => {
  for (const loadInput of [
    () => pasteText('Dear customer,\n\tYour order has shipped.\nRegards'),
    () => pasteText('ls | grep x'),
    () => openFile('page.html', '<section>\n\t<h1>Hours</h1>\n\t<p>Open daily.</p>\n</section>\n'),
  ]) {
    await page.click('#examples button')
    await loadInput()
    expect(await getText('#error')).toMatch(NO_TABLE)
    expect(await getText('#restored')).toBe('')
  }
})

test.each([
  ['one column and a header', '<table><tr><th>Port<tr><td>North<tr><td>South</table>'],
  ['one column and no header', '<table><tr><td>north quay<tr><td>south quay</table>'],
  ['a leading <b>', '<table><tr><td><b>Net</b> mass<td>4<tr><td>Tare<td>1</table>'],
  ['a leading <5', '<table><tr><td>&lt;5<td>4<tr><td>5 to 9<td>1</table>'],
])('copied grid text with %s is pasted back as the same table', async (_, html) => {
  await page.check('#emphasis')
  await paste({ 'text/html': html })
  const restored = await waitUntilIdle().then(() => page.innerHTML('#restored'))
  await clickCopy('grid')
  await page.click('#examples button')
  await page.keyboard.press('ControlOrMeta+V')
  expect(await getText('#source')).toBe(stringify(compress(html, { emphasis: true })))
  expect(await page.innerHTML('#restored')).toBe(restored)
})

test('a format chosen by the user overrides detection', async () => {
  await pasteText('north quay\nsouth quay')
  await page.selectOption('#format', 'Grid text or JSON')
  await waitUntilIdle()
  expect(await getTexts('#restored td')).toEqual(['north quay', 'south quay'])
})

test('a filing opens at its first data table, tidied, in a picker with titles and sizes', async () => {
  await openFile('10-q.html', FILING)
  expect(await getText('#grid')).toBe('|2031|2030\n----\nFreight|$8,412|$7,950\nPassengers|$3,077|$3,164')
  expect(await getTexts('#table-picker option')).toEqual([
    '1. Revenue (3 × 3)',
    '2. Expenses (4 × 3)',
    '3. Assets (3 × 3)',
    '4. Liabilities (3 × 3)',
    '5. Dividends (3 × 3)',
  ])
  await saveScreenshot('desktop-filing')
})

test('pressing Down three times in the picker shows table 4 and keeps the focus', async () => {
  await openFile('10-q.html', FILING)
  await waitUntilIdle()
  await page.focus('#table-picker')
  await page.keyboard.press('ArrowDown')
  await waitUntilIdle()
  await page.keyboard.press('ArrowDown')
  await page.keyboard.press('ArrowDown')
  expect(await getText('#grid')).toBe('|2031|2030\n----\nLoans|$12,000|$13,500\nLeases|$2,750|$3,020')
  expect(await getText('#table-picker')).toBe('4. Liabilities (3 × 3)')
  expect(await page.evaluate(() => document.activeElement.id)).toBe('table-picker')
})

test('a dropped file is opened', async () => {
  const dataTransfer = await page.evaluateHandle((html) => {
    const data = new DataTransfer()
    data.items.add(new File([html], 'page.html'))
    return data
  }, PAGE)
  await page.dispatchEvent('body', 'drop', { dataTransfer })
  await page.selectOption('#table-picker', { index: 1 })
  expect(await getText('#grid')).toBe(SECOND_GRID)
})

test('the Copy buttons of the results are disabled while an error shows', async () => {
  await pasteText('Just words.')
  await waitUntilIdle()
  await page.click('[data-copy=grid]', { force: true })
  expect(
    await page.$$eval('[data-copy]:enabled', (buttons) => buttons.map(({ dataset }) => dataset.copy)),
  ).toEqual(['source'])
  expect(await readClipboard()).toBe('Just words.')
})

test('UTF-8 Markdown that quotes a meta charset is read as UTF-8', async () => {
  await openFile(
    'notes.md',
    'Use `<meta charset="windows-1252">`.\n\n| Città | € |\n|---|---|\n| Forlì | 4 |\n',
  )
  expect(await getText('#grid')).toBe('Città|€\n---\nForlì|4')
})

test('undeclared GBK clears the previous table, and opens once its encoding is chosen', async () => {
  const [station, rainfall] = ['d5beb5e3', 'bdb5cbae'].map((hex) =>
    Buffer.from(hex, 'hex').toString('latin1'),
  )
  await openFile(
    'rain.html',
    Buffer.from(`<table><tr><th>${station}<th>${rainfall}<tr><td>A<td>4</table>`, 'latin1'),
  )
  expect(await getText('#error')).toBe(
    'rain.html: Not valid UTF-8. If it is text, specify its encoding with the “Encoding” menu, such as windows-1252, gbk or shift_jis.',
  )
  expect([await getText('#source'), await getText('#grid'), await getText('#restored')]).toEqual(['', '', ''])
  await page.selectOption('#encoding', 'gbk')
  expect([await getText('#grid'), await getText('#error')]).toEqual(['站点|降水\n---\nA|4', ''])
})

test('a workbook is refused with advice', async () => {
  await openFile('book.xlsx', Uint8Array.of(0x50, 0x4b, 3, 4))
  expect(await getText('#error')).toBe(
    'book.xlsx is an Office file or an archive. Open it, copy the cells and paste them here.',
  )
})

test('a trailing comma in JSON is reported with its line', async () => {
  await pasteText('{\n  "headers": [],\n  "body": [["a", "b"],\n  ]\n}')
  expect(await getText('#error')).toBe('Cannot read the JSON at line 3: remove the comma before ].')
})

test('300,000 cells show a busy sign, and the page responds meanwhile', async () => {
  const createRow = (y) => Array.from({ length: 10 }, (_, x) => (y * 7 + x) % 1000)
  const rows = Array.from({ length: 30_000 }, (_, y) => createRow(y))
  await openFile(
    'large.html',
    `<table>${rows.map((row) => `<tr><td>${row.join('<td>')}`).join('\n')}</table>`,
  )
  // The click is handled, and frames are drawn, before the result arrives.
  await page.click('#restored')
  expect(
    await page.evaluate(() => [document.activeElement.id, document.querySelector('#busy').checkVisibility()]),
  ).toEqual(['restored', true])

  expect(await getText('#verdict')).toBe('✓ The same table. First 50 of 30,000 rows')
  expect([await page.isVisible('#busy'), await page.locator('#restored td').count()]).toEqual([false, 500])
  await clickCopy('grid')
  expect(await readClipboard()).toBe(rows.map((row) => row.join('|')).join('\n'))
  await saveScreenshot('desktop-large')
})

test('a new input supersedes a long conversion', async () => {
  await openFile('large.csv', 'North quay,1200,7.25\n'.repeat(500_000))
  await paste({ 'text/html': TABLE })
  expect([await getText('#source'), await getText('#grid'), await getText('#error')]).toEqual([
    TABLE,
    GRID,
    '',
  ])
})

test('the document view shows toMarkdown, its token count and its chunks', async () => {
  await openFile('10-q.html', FILING)
  await page.click('text=Whole document')
  const markdown = toMarkdown(FILING)
  expect(await getText('#markdown')).toBe(markdown)
  expect(await getTexts('#costs .tokens')).toEqual([FILING, shrink(FILING), markdown].map(formatTokens))

  await page.fill('#max-tokens', '30')
  await page.keyboard.press('Enter')
  await waitUntilIdle()
  const chunks = chunkDocument(FILING, { maxTokens: 30 })
  expect(await getTexts('#chunks pre')).toEqual(chunks.map(({ text }) => text))
  await clickCopy('chunks')
  expect((await readClipboard()).split('\n').map((line) => JSON.parse(line))).toEqual(
    chunks.map(({ text, tokens, headings }) => ({ text, tokens, headings })),
  )

  await page.fill('#max-tokens', '1')
  await page.keyboard.press('Enter')
  expect(await getText('#chunks')).toContain('maxTokens')
  expect([await getText('#markdown'), await page.isDisabled('[data-copy=chunks]')]).toEqual([markdown, true])

  await page.fill('#max-tokens', '256')
  await page.click('text=A report')
  await waitUntilIdle()
  await saveScreenshot('desktop-document')
})

test('pasted HTML runs no script and sends no request, and the Content Security Policy also blocks both', async () => {
  const server = await startScriptedServer(() => ({ json: {} }))
  const { url } = server
  const script = 'document.title = 1'
  const activeHtml = `<img src="${url}" onerror="${script}"><script>${script}</script><table background="${url}"><tr>
    <td style="background:url(${url})" onpointerover="${script}"><a href="${url}">link</a> <a href="javascript:${script}">script</a>
    <td>&lt;img src=x onerror="${script}"&gt;</table>`
  await page.check('#links')
  await pasteText(activeHtml)
  expect(await getText('#restored')).toContain('<img src=x')
  await page.click('#restored a')
  await page.click('text=Whole document')
  await waitUntilIdle()
  expect({ requests, consoleMessages }).toEqual({ requests: [], consoleMessages: [] })

  await page.evaluate(
    (html) => document.body.append(document.createRange().createContextualFragment(html)),
    activeHtml,
  )
  const sendRequest = (url) =>
    fetch(url, { mode: 'no-cors' }).then(
      () => 'sent',
      () => 'blocked',
    )
  const outcomes = [
    await page.evaluate(sendRequest, url),
    await page.workers().at(-1).evaluate(sendRequest, url),
  ]
  await server.close()
  expect({ outcomes, received: server.requests, title: await page.title() }).toEqual({
    outcomes: ['blocked', 'blocked'],
    received: [],
    title: 'tablefold playground',
  })
  expect(consoleMessages.join()).toContain('Content Security Policy')
  await page.reload()
  requests.length = consoleMessages.length = 0
})
