import { expect, test } from 'vitest'
import { FORMATS, preservesMerges } from '../lib/formats'
import { renderBarChart } from './chart'
import { computeRatio } from './ratios'

const HTML = `<table class="x"><caption> Tests </caption><colgroup><col></colgroup>
  <tr><th colspan="2" rowspan="1" id="a">R&amp;D<br>cost</th><td>\u200b</td></tr>
  <tr><td rowspan=2>10<sup>3</sup><img alt="flag"></td><td><p>a,&nbsp; b</p><p>&lt;c</p></td><td hidden>no</td></tr>
  <tr><td><span style="color:red; display: none">no</span><style>no</style>d</td></tr></table>`

test('plain text is the visible text, without alt text, joined by spaces', () => {
  expect(FORMATS.plain.serialize(HTML)).toBe('Tests R&D cost 103 a, b <c d')
})

test('stripped HTML has only the table tags and their spans', () => {
  expect(FORMATS.stripped.serialize(HTML)).toBe(
    '<table><caption>Tests</caption><tr><th colspan="2">R&amp;D cost</th><td></td></tr>' +
      '<tr><td rowspan="2">103</td><td>a, b &lt;c</td></tr><tr><td>d</td></tr></table>',
  )
})

test('the baseline CSV leaves merged slots blank', () => {
  const html = '<table><tr><td rowspan=2>a<td>1,5<tr><td>"b"</table>'
  expect(FORMATS['sparse-csv'].serialize(html)).toBe('a,"1,5"\n,"""b"""')
})

test('preservesMerges detects which formats preserve merged cells', () => {
  for (const id of ['html', 'stripped', 'json', 'json-short', 'grid', 'tidy'])
    expect(preservesMerges(FORMATS[id]), id).toBe(true)
  for (const id of ['sparse-csv', 'csv', 'markdown', 'plain'])
    expect(preservesMerges(FORMATS[id]), id).toBe(false)
})

test('a ratio divides sums within a family, then takes the geometric mean', () => {
  const tables = [
    { family: 'a', tokens: { grid: 10, plain: 1 } },
    { family: 'a', tokens: { grid: 10, plain: 9 } },
    { family: 'b', tokens: { grid: 8000, plain: 1000 } },
  ]
  expect(computeRatio(tables, 'grid', 'plain')).toBeCloseTo(4)
})

test('the chart has proportional bars and escapes its labels', () => {
  const svg = renderBarChart('t', 'n', [
    { label: '<b>', value: 3, kind: 'lossless' },
    { label: 'x', value: 1, kind: 'tablefold' },
  ])
  const [longWidth, shortWidth] = [...svg.matchAll(/width="(\d+)" height="18"/g)].map((match) =>
    Number(match[1]),
  )
  // Each bar is rounded to a whole pixel.
  expect(shortWidth).toBe(Math.round(longWidth / 3))
  expect(svg).toContain('>&lt;b&gt;</text>')
})
