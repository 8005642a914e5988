import { expect, test } from 'vitest'
import { createTableTools, TableIndex } from '../../src/qa/index'
import { countTokens } from '../../src/tokens/index'

const STOCK =
  'Item|Tons|Checked\n---\nMetals|<|<\nTin|4|2024-03-01\nZinc|9|2024-01-15\nOres|<|<\nBauxite||2024-02-01\nTotal|13|'
const createLongTable = (rowCount) => ({
  headers: [['Part', 'Price']],
  body: Array.from({ length: rowCount }, (_, index) => [`Part ${index}`, `$${index * 3}`]),
})

async function createTools(options = {}) {
  const index = new TableIndex()
  await index.add('stock', STOCK, { title: 'Stock\n(in thousands)', owner: 'a' })
  await index.add('parts', createLongTable(300), { owner: 'b' })
  return { index, ...createTableTools(index, options) }
}

test('searchTables returns the id, columns and matching rows', async () => {
  const { searchTables } = await createTools()
  expect(await searchTables.execute({ query: 'tons of zinc', limit: null })).toBe(
    'id: "stock" (6 rows)\ntitle: "Stock (in thousands)"\ncolumns: "Item", "Tons", "Checked"\nmatching rows: "Zinc"',
  )
  expect(await searchTables.execute({ query: 'giraffe' })).toBe(
    'No table matches. Try words that its title, headers or row labels would contain.',
  )
})

test('describeTable returns the type, range and scale of each column', async () => {
  expect((await (await createTools()).describeTable.execute({ id: 'stock' })).split('\n')).toEqual([
    'id: "stock" (6 rows)',
    'title: "Stock (in thousands)"',
    'totals, which a query leaves out unless named: "Total"',
    'columns:',
    '0 "Item": text, "Tin", "Zinc", "Bauxite"',
    '1 "Tons": number, "4" to "9"; scale "Stock (in thousands)"; 1 empty',
    '2 "Checked": date, "2024-01-15" to "2024-03-01"',
    '- "section": text, "Metals", "Ores"',
  ])
})

test('describeTable reports no scale for a column of percentages', async () => {
  const index = new TableIndex()
  await index.add('sales', 'Item|Sales|Change\n---\nTin|40|5%\nZinc|90|(9)%', { title: 'In millions' })
  expect(
    (await createTableTools(index).describeTable.execute({ id: 'sales' })).split('\n').slice(-2),
  ).toEqual(['1 "Sales": number, "40" to "90"; scale "In millions"', '2 "Change": number, "(9)%" to "5%"'])
})

test('readTable returns a range under its header and section label', async () => {
  const { readTable, index } = await createTools()
  expect(await readTable.execute({ id: 'stock', offset: 2, limit: 1, columns: ['Tons'] })).toBe(
    '1 of 6 rows, from offset 2; continue with offset 3:\nItem|Tons\n---\nMetals|<\nZinc|9',
  )
  await index.add(
    'years',
    '<table><tr><th>Item<th>2023<tr><td>a<td>1<tr><th>Item<th>2022<tr><td>a<td>3</table>',
  )
  expect(await readTable.execute({ id: 'years', offset: 2 })).toBe(
    '1 of 3 rows, from offset 2:\nItem|2022\n---\na|3',
  )
})

test.each(['readTable', 'queryTable'])(
  'the pages of %s fit the budget and contain each row once',
  async (name) => {
    const tools = await createTools({ maxTokens: 100 })
    const lines = []
    for (let offset = 0; !Number.isNaN(offset);) {
      const page = await tools[name].execute({ id: 'parts', offset })
      expect(countTokens(page)).toBeLessThanOrEqual(100)
      lines.push(...page.split('\n').slice(3))
      offset = Number(/continue with offset (\d+)/.exec(page)?.[1])
    }
    expect(lines).toEqual(createLongTable(300).body.map((row) => row.join('|')))
  },
)

test('every result for a wide table with long cells fits the budget', async () => {
  const { index, ...tools } = await createTools({ maxTokens: 100 })
  const createRow = (length) => Array.from({ length: 200 }, (_, column) => `wide ${column} `.repeat(length))
  await index.add('wide', { headers: [createRow(5)], body: [createRow(100)] }, { title: 'wide '.repeat(500) })
  const results = await Promise.all([
    tools.searchTables.execute({ query: 'wide' }),
    tools.describeTable.execute({ id: 'wide' }),
    tools.queryTable.execute({ id: 'wide', columns: ['narrow'] }),
    tools.readTable.execute({ id: 'wide' }),
  ])
  expect(results.filter((result) => countTokens(result) > 100)).toEqual([])
  expect(results.at(-1)).toBe('Error: One row exceeds the token budget. Choose fewer "columns".')
})

test.each([
  ['searchTables', {}, 'The argument "query" must be a string, not undefined.'],
  ['describeTable', 'stock', 'The arguments must be an object, not "stock".'],
  ['describeTable', { id: 'stocks' }, 'No table has the id "stocks". Use an id from searchTables.'],
  [
    'readTable',
    { id: 'stock', rows: 2 },
    'Unknown argument "rows". The arguments are: id, columns, offset, limit.',
  ],
  ['readTable', { id: 'stock', offset: 6 }, '"offset" must be less than 6, which is the number of rows.'],
  [
    'queryTable',
    { id: 'parts', groupBy: ['Cost'] },
    'No column is named "Cost". The columns are: "Part", "Price".',
  ],
])('%s returns a message for %j', async (name, input, message) => {
  expect(await (await createTools())[name].execute(input)).toBe(`Error: ${message}`)
})

test('the filter hides a table from every tool', async () => {
  const { index, searchTables, ...tools } = await createTools({ filter: { owner: 'b' } })
  expect(await searchTables.execute({ query: 'zinc' })).toMatch(/^No table matches/)
  for (const { execute } of Object.values(tools))
    expect(await execute({ id: 'stock' })).toBe(
      'Error: No table has the id "stock". Use an id from searchTables.',
    )
})

test('a replaced or removed table is not served from the cache', async () => {
  const { index, readTable } = await createTools()
  await readTable.execute({ id: 'stock' })
  await index.add('stock', 'Item|Tons\n---\nLead|1')
  expect(await readTable.execute({ id: 'stock' })).toBe('1 row:\nItem|Tons\n---\nLead|1')
  await index.remove('stock')
  expect(await readTable.execute({ id: 'stock' })).toMatch(/^Error: No table has/)
})

test('reads a table that only the store holds, and rejects if the store fails', async () => {
  const table = { headers: [['Item']], body: [['Lead']] }
  const get = ([id]) =>
    id === 'remote' ? [{ id, table, details: {}, vectors: [] }] : Promise.reject(new Error('offline'))
  const store = { get, put() {}, delete() {}, query: () => [] }
  const { readTable } = createTableTools(new TableIndex({ embed: () => [], store }))
  expect(await readTable.execute({ id: 'remote' })).toBe('1 row:\nItem\n---\nLead')
  await expect(readTable.execute({ id: 'other' })).rejects.toMatchObject({ code: 'CALL_FAILED' })
})
