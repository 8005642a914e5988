// Tests editing in the playground: typing in the grid text, pasting at the caret, and undo.

import { expect, test } from 'vitest'
import { EXAMPLES } from '../../../playground/examples'
import { GRID, TABLE } from '../../cli/samples'
import {
  clickCopy,
  getText,
  openFile,
  page,
  paste,
  pasteText,
  readClipboard,
  registerPlaygroundHooks,
  selectText,
  waitUntilIdle,
} from './playground-page'
import { EXCEL_CELL_CLIPBOARD, EXCEL_CLIPBOARD, FILING, SHEET_GRID } from './playground-samples'

registerPlaygroundHooks()

const EXAMPLE = EXAMPLES[0].source

test('typing in the grid text updates the restored table and is written back into the HTML', async () => {
  await selectText('#grid', '220')
  await page.keyboard.type('225')
  expect(await getText('#source')).toBe(EXAMPLE.replace('220', '225'))
  expect(await page.locator('#restored tbody tr:first-child td').allTextContents()).toEqual([
    'AlMg3',
    'H22',
    '225',
    '130',
  ])
  await page.keyboard.type('.5')
  expect(await getText('#source')).toBe(EXAMPLE.replace('220', '225.5'))
  await page.click('#undo')
  expect(await getText('#source')).toBe(EXAMPLE)
})

test('edits of two tidied tables change only their cells, even if the picker is used at once', async () => {
  await openFile('10-q.html', FILING)
  await selectText('#grid', '8,412')
  await page.keyboard.insertText('8,500')
  await page.selectOption('#table-picker', { index: 1 })
  await selectText('#grid', 'Crew')
  await page.keyboard.insertText('Crew & <staff>')
  await waitUntilIdle()
  await clickCopy('source')
  expect(await readClipboard()).toBe(
    FILING.replace('8,412', '8,500').replace('Crew', 'Crew &amp; &lt;staff&gt;'),
  )
})

test('invalid grid text is reported with its line, stays editable and leaves the HTML unchanged', async () => {
  await page.fill('#source', TABLE)
  await waitUntilIdle()
  await page.fill('#grid', `${GRID}\n---`)
  expect(await getText('#error')).toMatch(/^Cannot read the table at line 5:/)
  expect([await getText('#source'), await page.isDisabled('[data-copy=grid]')]).toEqual([TABLE, true])
  await page.fill('#grid', GRID.replace('14', '15'))
  expect([await getText('#source'), await getText('#error')]).toEqual([TABLE.replace('14', '15'), ''])
})

test.each([
  ['plain text', { 'text/plain': '225' }],
  ['a cell from Excel', EXCEL_CELL_CLIPBOARD],
])('one value pasted as %s goes in at the caret of either editor, and can be undone', async (_, payloads) => {
  for (const editor of ['#source', '#grid']) {
    await selectText(editor, '220')
    await paste(payloads)
    expect(await getText('#source')).toBe(EXAMPLE.replace('220', '225'))
    await page.keyboard.press('ControlOrMeta+Z')
    expect(await getText('#source')).toBe(EXAMPLE)
  }
})

test('a paste that replaces the input can be undone', async () => {
  await page.fill('#source', TABLE)
  await paste(EXCEL_CLIPBOARD)
  expect(await getText('#grid')).toBe(SHEET_GRID)
  await page.keyboard.press('ControlOrMeta+Z')
  expect([await getText('#source'), await getText('#grid')]).toEqual([TABLE, GRID])

  await page.keyboard.press('ControlOrMeta+A')
  await pasteText('Just words.')
  await page.click('#undo')
  expect(await getText('#source')).toBe(TABLE)
})
