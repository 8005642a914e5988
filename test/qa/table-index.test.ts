import { describe, expect, test } from 'vitest'
import { compress, parse } from '../../src/index'
import { TableIndex } from '../../src/qa/index'
import { createErrorMatcher, createLongTable, createSampleIndex, getIds, TABLES } from './fixtures'

describe('keyword search', () => {
  test.each([
    ['a stem', 'medal', 'Medals'],
    ['a number without its separator', '1234', '1,234'],
    ['a number with a separator', '1,234', '1234'],
    ['a number with a currency and cents', '1234.5', '$1,234.50'],
    ['full-width digits', '2024', '２０２４年'],
    ['an ordinal', 'place 23', '23rd'],
    ['a word without its accent', 'zurich', 'Zürich'],
    ['initials', 'USA', 'U.S.A.'],
    ['a stop word in capitals', 'Who works in IT?', 'IT'],
    ['an abbreviation', 'quantity', 'Qty'],
    ['a synonym of percent', 'percentage', 'Percent'],
    ['a misspelled word', 'Amsterdm', 'Amsterdam'],
    ['Chinese', '银行存款的余额是多少？', '其中：银行存款'],
    ['one Chinese character', '铜的价格', '铜'],
    ['Chinese with spaces between characters', '原材料的余额', '原 材 料'],
    ['one of a list of Chinese characters', '男 女', '女'],
    ['Japanese', '東京の人口は？', '東京都'],
    ['katakana', 'コンピューターはいくら', 'ノートコンピューター'],
    ['Korean with a particle', '서울의 인구', '서울'],
    ['Cyrillic', 'москва', 'Москва'],
  ])('finds %s', async (_, question, cell) => {
    const index = await createSampleIndex()
    index.remove('plants')
    await index.add('expected', { headers: [['x']], body: [[cell]] })
    expect(getIds(await index.search(question))).toEqual(['expected'])
  })

  test.each([
    ['103', '10³'],
    ['234', '1,234'],
    ['7', '007'],
    ['the of', 'the end of it'],
    ['', 'x'],
  ])('%j does not find %j', async (question, cell) => {
    const index = new TableIndex()
    await index.add('a', { headers: [], body: [[cell]] })
    expect(await index.search(question)).toEqual([])
  })

  test('ranks a header above a cell, and a phrase above its separate terms', async () => {
    const index = new TableIndex()
    await index.add('a', 'Kind|Note\n---\nx|margin')
    await index.add('b', 'Kind|Margin\n---\nx|note')
    await index.add('c', 'Item|Year\n---\nnet sales|1\ngross income|2')
    await index.add('d', 'Item|Year\n---\nnet income|1\ngross sales|2')
    expect(getIds(await index.search('margin'))).toEqual(['b', 'a'])
    expect(getIds(await index.search('net income'))).toEqual(['d', 'c'])
  })

  test('finds the last row of a long table, once, ranked above a short table with the same header', async () => {
    const index = await createSampleIndex()
    await index.add(
      'long',
      createLongTable(
        'Part|Price',
        5000,
        (rowIndex) => `${rowIndex === 4999 ? 'flywheel' : `bolt ${rowIndex}`}|${rowIndex}`,
      ),
    )
    expect(getIds(await index.search('price of a flywheel'))).toEqual(['long', 'cars'])
  })

  test('searches the title and the context, and nested tables', async () => {
    const index = await createSampleIndex()
    await index.add('a', '<table><td><table><td>walrus</table></table>', {
      title: 'Fauna',
      context: 'Counted in spring.',
    })
    for (const question of ['walrus', 'fauna', 'spring'])
      expect(getIds(await index.search(question))).toEqual(['a'])
  })
})

describe('TableIndex', () => {
  test('returns hits with independent copies of the table and details', async () => {
    const html = '<table><tr><th>Metal<tr><td>Tin</table>'
    const index = new TableIndex()
    const details = { title: 'Stock', source: 'a.html', tags: ['old'] }
    await index.add('a', html, details)
    details.tags.push('changed')
    const expected = [
      { id: 'a', score: expect.any(Number), table: compress(html), ...details, tags: ['old'] },
    ]
    const [hit] = await index.search('tin')
    expect([hit]).toEqual(expected)
    hit.table.body.length = 0
    hit.tags.length = 0
    expect(await index.search('tin')).toEqual(expected)
  })

  test('reads HTML with the options of compress', async () => {
    const index = new TableIndex()
    await index.add('a', '<table><tr><td>Tin<tr><td>Zinc</table>', { headerRows: 1 })
    expect((await index.search('tin'))[0].table.headers).toEqual([['Tin']])
  })

  test('scores as if replaced and removed tables had never been added', async () => {
    const mutatedIndex = new TableIndex()
    await mutatedIndex.add('mayors', 'Town|Output\n---\nOslo|5')
    await mutatedIndex.add('removed', TABLES.plants)
    for (const [id, table] of Object.entries(TABLES).reverse())
      await mutatedIndex.add(id, table, { source: `${id}.html` })
    expect([
      await mutatedIndex.remove('removed'),
      await mutatedIndex.remove('removed'),
      mutatedIndex.size,
    ]).toEqual([true, false, 4])
    const question = 'output in Tromsø and Oslo'
    expect(await mutatedIndex.search(question)).toEqual(await (await createSampleIndex()).search(question))
  })

  test('applies the filter before the top-k limit', async () => {
    const index = new TableIndex()
    await index.addAll(
      Array.from({ length: 200 }, (_, year) => ({ id: `t${year}`, table: TABLES.cars, year })),
    )
    expect(await index.search('sedan')).toHaveLength(5)
    expect(getIds(await index.search('sedan', { k: 2, filter: ({ year }) => year > 196 }))).toEqual([
      't197',
      't198',
    ])
    expect(getIds(await index.search('sedan', { filter: { year: 99 } }))).toEqual(['t99'])
  })

  test.each([
    ['no table', (index) => index.add('a', '<p>none</p>'), 'NO_TABLE'],
    ['prose', (index) => index.add('a', 'page.html'), 'NO_TABLE'],
    ['two tables', (index) => index.add('a', '<table></table><table></table>'), 'SEVERAL_TABLES'],
    ['an invalid table', (index) => index.add('cars', { body: [1] }), 'INVALID_TABLE'],
    [
      'one invalid table of two',
      (index) =>
        index.addAll([
          { id: 'a', table: TABLES.cars },
          { id: 'b', table: '' },
        ]),
      'NO_TABLE',
    ],
    ['a numeric id', (index) => index.add(1, TABLES.cars), 'INVALID_ARGUMENT'],
    ['a date as a detail', (index) => index.add('a', TABLES.cars, { date: new Date() }), 'INVALID_ARGUMENT'],
    ['a detail named score', (index) => index.add('a', TABLES.cars, { score: 1 }), 'INVALID_ARGUMENT'],
    [
      'headerRows for a Table',
      (index) => index.add('a', parse(TABLES.cars), { headerRows: 0 }),
      'INVALID_ARGUMENT',
    ],
    ['an unknown option', (index) => index.search('sedan', { top: 1 }), 'INVALID_ARGUMENT'],
    ['an async filter', (index) => index.search('sedan', { filter: async () => false }), 'INVALID_ARGUMENT'],
  ])('rejects %s and remains unchanged', async (_, runOperation, code) => {
    const index = await createSampleIndex()
    const before = index.toJSON()
    await expect(runOperation(index)).rejects.toMatchObject(createErrorMatcher(code))
    expect(index.toJSON()).toEqual(before)
  })
})
