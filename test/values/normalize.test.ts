import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { normalizeValue } from '../../src/values/normalize'

// biome-ignore format: several short cases per line
const NUMBERS = [
  ['0', 0], ['-0', 0], ['.5', 0.5], ['+3', 3], ['1,234,567.5', 1234567.5], ['1.234', 1.234], ['1.234,5', 1234.5],
  ['12 345', 12345], ['100 000', 100000], ["1'234.5", 1234.5], ['−3.5', -3.5], ['–3', -3],
  ['１２，３４５．６', 12345.6], ['12%', 12, '%'], ['12,5 %', 12.5, '%'], ['１２％', 12, '%'], ['7 percent', 7, '%'],
  ['$1,234.50', 1234.5, '$'], ['-$5', -5, '$'], ['$-5', -5, '$'], ['US$ 5', 5, 'US$'], ['5 EUR', 5, 'EUR'],
  ['₹12,34,567', 1234567, '₹'], ['(1,234)', -1234], ['$ (1,234 )', -1234, '$'], ['($1,234)', -1234, '$'],
  ['(2.5)%', -2.5, '%'], ['(2.5%)', -2.5, '%'], ['(1,234', -1234], ['1.1 million', 1100000], ['$2.3bn', 2.3e9, '$'],
  ['£5m', 5e6, '£'], ['5 m', 5, 'm'], ['220 MPa', 220, 'MPa'], ['3 million tons', 3e6, 'tons'], ['0.03**', 0.03],
  ['77%[69]', 77, '%'], ['17.8^{[1][2]}', 17.8],
  ['1.2E-05', 0.000012], ['3.1 × 10^{−4}', 0.00031], ['五百万', 5e6], ['235万元', 2350000, '元'], ['1.5亿', 1.5e8],
  ['3千克', 3, '千克'], ['2.5万亿元', 2.5e12, '元'], ['两千零五', 2005], ['十二', 12], ['负三点五', -3.5], ['三点五亿', 3.5e8],
  ['百分之十二', 12, '%'], ['壹萬貳仟元整', 12000, '元'], ['一亿二千万', 1.2e8], ['一万亿', 1e12],
]
test.each(NUMBERS.map(([text, value, unit]) => ({ text, value, unit })))(
  'parses $text as $value',
  (number) => {
    expect(normalizeValue(number.text)).toEqual({ kind: 'number', ...number })
  },
)

// biome-ignore format: several short cases per line
test.each([
  '03/04/05', '03/04/2005', '007', '6061-T6', '1.2.3', '≥350', '10–12', '<0.05', '~5', '10³', '10^{3}', '1,5', '1,23',
  '1,2,3', '0,123', '10.200.100.200', '220 130', '1\n234', '1 2', '5 ± 2', '12 (34%)', '(2019)', '(152 cm)', '(-5)', '5)', '--5',
  '- 5', '1990s', '5m', '4K', '3D', '2E4', '9e999', '1st', '1.', '1/2', '3:45', '2011-12', 'TOP 10', 'USD-5', '$5%',
  '5 constructor', '110101199003071234', '2023-02-30', '2023-13-01', 'Room 2019', 'NA', '万一', '千万', '三五', '一万五',
  '十分', '一次', '陆', '三亚', '第一', '三点', '负', '~~5~~', '[30]', '2014 dollars',
])('parses %j as text', (text) => {
  expect(normalizeValue(text)).toEqual({ kind: 'text', value: text, text })
})

test.each(['', ' ', '\u200b', '-', '—', '--', 'N/A', 'n/a', '$ —', '…'])('parses %j as empty', (text) => {
  expect(normalizeValue(text)).toEqual({ kind: 'empty', value: null, text })
})

test.each([
  ['2024-02-29', '2024-02-29'],
  ['2024/3/5', '2024-03-05'],
  ['2024-03-05 14:30', '2024-03-05T14:30'],
  ['２０２４年３月５日', '2024-03-05'],
  ['2024年3月', '2024-03'],
  ['March 5th, 2024', '2024-03-05'],
  ['5-Mar-2024', '2024-03-05'],
  ['1934 Jan 07[2]', '1934-01-07'],
  ['Sept. 2024', '2024-09'],
  ['25/12/2024', '2024-12-25'],
  ['12/25/2024', '2024-12-25'],
  ['03/04/2005', '2005-03-04', 'en-US'],
  ['03/04/2005', '2005-04-03', 'en-GB'],
  ['5. März 2024', '2024-03-05', 'de'],
])('parses %s as the date %s', (text, value, locale) => {
  expect(normalizeValue(text, { locale })).toEqual({ kind: 'date', value, text })
})

test('uses the separators and scale words of the locale', () => {
  const parseGerman = (text) => normalizeValue(text, { locale: 'de-DE' }).value
  expect(['1.234', '1,234', '2,5 Mio. €', '1 Billion', '1.5'].map(parseGerman)).toEqual([
    1234,
    1.234,
    2.5e6,
    1e12,
    '1.5',
  ])
})

const LOCALES = [
  'en-US',
  'de-DE',
  'fr-FR',
  'zh-CN',
  'ja-JP',
  'en-IN',
  'de-CH',
  'sv-SE',
  'pt-BR',
  'es-ES',
  'ar-EG',
  'tr',
]
test.each(LOCALES)('round-trips the output of Intl.NumberFormat in %s', async (locale) => {
  const formats = [
    {},
    { style: 'unit', unit: 'percent' },
    { style: 'currency', currency: 'EUR' },
    { style: 'currency', currency: 'USD', currencySign: 'accounting' },
  ].map((options) => new Intl.NumberFormat(locale, options))
  await fc.assert(
    fc.property(
      fc.integer({ min: -1e14, max: 1e14 }),
      fc.integer({ min: 0, max: 13 }),
      (integer, exponent) => {
        const value = Math.trunc(integer / 10 ** exponent) / 100 + 0
        for (const format of formats) {
          expect(normalizeValue(format.format(value), { locale })).toMatchObject({ kind: 'number', value })
        }
      },
    ),
  )
})

test('rejects invalid arguments', () => {
  expect(() => normalizeValue(5)).toThrow(/must be a string/)
  expect(() => normalizeValue('5', { locale: 'no such' })).toThrow(/language tag/)
  expect(() => normalizeValue('5', { lang: 'de' })).toThrow(/Unknown option/)
})
