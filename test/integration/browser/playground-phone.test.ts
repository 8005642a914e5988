// Tests the playground's layout on a phone.

import { expect, test } from 'vitest'
import {
  getText,
  openFile,
  page,
  registerPlaygroundHooks,
  saveScreenshot,
  selectText,
  waitUntilIdle,
} from './playground-page'
import { FILING } from './playground-samples'

const VIEWPORT = { width: 375, height: 667 }
const MIN_TARGET_SIZE = 44

registerPlaygroundHooks({ viewport: VIEWPORT, isMobile: true, hasTouch: true })

const findSmallTargets = () =>
  page.$$eval(
    'button, select, label:has(input), #max-tokens',
    (controls, minSize) =>
      controls
        .filter((control) => control.checkVisibility())
        .filter(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < minSize)
        .map(({ outerHTML }) => outerHTML),
    MIN_TARGET_SIZE,
  )

test.each([375, 320])(
  'at a width of %i, both views fit and every control is a large target',
  async (width) => {
    await page.setViewportSize({ ...VIEWPORT, width })
    await openFile(`${'quarterly-report-'.repeat(5)}.html`, FILING.replace('Freight', 'Freight'.repeat(12)))
    for (const view of ['Table', 'Whole document']) {
      await page.tap(`#views >> text="${view}"`)
      await waitUntilIdle()
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width)
      expect(await findSmallTargets()).toEqual([])
      await saveScreenshot(`phone-${width}-${view.split(' ').at(-1).toLowerCase()}`)
    }
  },
)

test('an error stays in view while the page is scrolled to the grid text', async () => {
  await selectText('#grid', 'AlMg3')
  await page.keyboard.insertText('\n\n')
  expect(await getText('#error')).toMatch(/^Cannot read the table/)
  await page.$eval('footer', (footer) => footer.scrollIntoView())
  const { top, bottom } = await page.$eval('#error', (error) => error.getBoundingClientRect().toJSON())
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(VIEWPORT.height / 2)
  expect([top >= 0, bottom <= VIEWPORT.height]).toEqual([true, true])
  await saveScreenshot('phone-error', false)
})
