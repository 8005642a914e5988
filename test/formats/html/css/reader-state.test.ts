import { describe, expect, test } from 'vitest'
import { applyEdits, expand, shrink } from '../../../../src/index'
import { createPage, readCell, readRows } from './read-rows'

describe('transparent text', () => {
  test.each([
    ['', '<span style="color:transparent">00</span>42', '42'],
    ['', '<span style="COLOR:rgba(0, 0, 0, 0)"><b>0</b>0</span>42', '42'],
    ['.k{color:#0000}', '<span class=k><span>00</span></span>42', '42'],
    ['.k{color:rgb(0 0 0 / 0%)}.k b{color:red}', '<span class=k>00<b>4</b></span>2', '42'],
    ['.k{color:transparent}td .k{color:rgb(9, 9, 0)}', '<span class=k>4</span>2', '42'],
    ['.k{color:transparent}.k:has(b){color:red}', '<span class=k>4</span>2', '42'],
    ['.k{color:transparent;background-clip:text}', '<span class=k>4</span>2', '42'],
    ['.k{-webkit-text-stroke:1px red}', '<span class=k style="color:transparent">4</span>2', '42'],
    ['.k{color:transparent;background:#000}', '<span class=k>4</span>2', '42'],
    ['', '<span style="color:transparent">0<a href=x>4</a><i style="color:red">2</i></span>', '42'],
    ['', '<img style="color:transparent" alt="Yes">2', 'Yes 2'],
    ['.k{color:red!important}', '<span class=k style="color:transparent">4</span>2', '42'],
    ['td{color:transparent}', '<p>4</p>2', '4\n2'],
  ])('%s %s', (css, content, expected) => {
    expect(readCell(css, content)).toBe(expected)
  })
})

describe('a row that its markup hides is dropped, even on a page with a script', () => {
  const script = '<script src=app.js></script>'
  test.each(['<tr style="display: none">', '<tr hidden>', '<tbody style="display:none"><tr>'])(
    '%s',
    (tags) => {
      const table = `<table><tr><td>a${tags}<td>b</table>`
      expect(readRows(table)).toEqual([['a']])
      expect(readRows(table + script)).toEqual([['a']])
      expect(readRows(createPage('tr{top:0}', table + script))).toEqual([['a']])
    },
  )
})

describe('write-back with generated content', () => {
  const createPrices = (tea, extraRow = '') =>
    createPage(
      '.p::before{content:"$"}.p b::after{content:"1"}.y::before{content:"✓"}',
      `<table><tr><th>Item</th><th>Price</th><th>Stock</th></tr><tr><td>Tea</td><td class=p>${tea}</td><td class=y></td></tr>${extraRow}</table>`,
    )
  const original = createPrices('14')
  const setPrice = (value, html = original) =>
    applyEdits(html, [{ op: 'set', row: 'Tea', column: 'Price', value }])

  test('an unedited reply is the document itself', () => {
    expect(shrink(original)).toContain('Tea|$14|✓')
    expect(expand(shrink(original), { original })).toBe(original)
  })

  test('an edit leaves the generated text out of the markup', () => {
    expect(setPrice('$15')).toBe(createPrices('15'))
    expect(expand(shrink(original).replace('$14', '$9 net'), { original })).toBe(createPrices('9 net'))
    expect(setPrice('$21 or 2', createPrices('<b>2</b> or 1'))).toBe(createPrices('<b>2</b> or 2'))
  })

  test.each(['15', '€14', ''])('the value "%s", which lacks the generated text, is an error', (value) => {
    expect(() => setPrice(value)).toThrow(expect.objectContaining({ code: 'MARKUP_LOST' }))
  })

  test('a mark cannot be replaced', () => {
    expect(() => applyEdits(original, [{ op: 'set', row: 'Tea', column: 'Stock', value: 'no' }])).toThrow(
      expect.objectContaining({ code: 'MARKUP_LOST' }),
    )
  })

  test('a new row leaves the generated text out of the markup', () => {
    expect(applyEdits(original, [{ op: 'insertRow', after: 'Tea', values: ['Mate', '$9', '✓'] }])).toBe(
      createPrices('14', '<tr><td>Mate</td><td class=p>9</td><td class=y></td></tr>'),
    )
  })
})
