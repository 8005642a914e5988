import { expect, test } from 'vitest'
import { compress, flatten } from '../../src/index'

test.each([
  ['5<sup>+2</sup><sub>-1</sub>', '5^{+2}_{-1}'],
  ['e<sup>-x</sup>', 'e^{-x}'],
  ['12.<sup>5</sup>', '12.^{5}'],
  ['x<sup>2</sup>', 'x^{2}'],
  ['(1+r)<sup>n</sup>', '(1+r)^{n}'],
  ['kg year<sup>-1</sup>', 'kg year^{-1}'],
  ['x<sub>i+1</sub>', 'x_{i+1}'],
  ['log<sub>2</sub> n', 'log_{2} n'],
  ['10<b><sup>6</sup></b>', '10^{6}'],
  ['H<sub>2</sub>O', 'H2O'],
  ['1<sup>st</sup>', '1st'],
  ['km<sup>2</sup>', 'km2'],
  ['5<sup>(1)</sup>', '5(1)'],
])('writes %s as the plain text %s', (html, expected) => {
  expect(flatten(compress(`<table><tr><td>${html}</table>`, { emphasis: true })).rows).toEqual([[expected]])
})
