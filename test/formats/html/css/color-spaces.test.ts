import { expect, test } from 'vitest'
import { findColorName } from '../../../../src/formats/html/reader/color-names'

test.each([
  ['oklch(62.8% 0.258 29.2)', 'red'],
  ['oklch(0.72 0.19 0.41turn / 80%)', 'green'],
  ['oklch(50% 0 none)', 'gray'],
  ['oklab(0.45 -0.03 -0.31)', 'blue'],
  ['lab(97.6 -15.7 93.4)', 'yellow'],
  ['lch(29.7% 66.8 327)', 'purple'],
  ['color(display-p3 1 0.6 0)', 'orange'],
  ['color(xyz 0.54 0.79 1.07)', 'cyan'],
  ['light-dark(oklch(0 0 0), white)', 'black'],
  ['hsl(120 100% 30% / 50%)', 'green'],
  ['oklch(100% 0 0)', undefined],
  ['oklch(60% 0.2 30 / 0)', undefined],
  ['oklch(from red l c h)', undefined],
  ['lab(1 2 red)', undefined],
  ['color(unknown 1 0 0)', undefined],
])('%s is named %s', (color, expected) => {
  expect(findColorName(color)?.name).toBe(expected)
})
