import { expect, test, vi } from 'vitest'
import { TableAdapter } from '../../src/adapt/index'

const toObjectSchema = (properties) => ({ type: 'object', properties, additionalProperties: false })
const toReferences = (keys, name) =>
  toObjectSchema(Object.fromEntries(keys.map((key) => [key, { $ref: `#/$defs/${name}` }])))

/** Returns the options of the rule generation call and of the fallback call. */
async function captureLlmOptions(table, signal) {
  const llm = vi.fn(() => '{}')
  const model = () => ({ coordinates: [[0, 0]], confidence: 0 })
  await new TableAdapter({ llm, model }).answer(table, 'Who?', { signal })
  return llm.mock.calls.map(([, options]) => options)
}

test("the schema of the rules has the table's column names and texts as keys", async () => {
  const { signal } = new AbortController()
  const [options] = await captureLlmOptions('地区|销售额\n---\n华东|12\n合计|12', signal)
  expect(options).toEqual({
    signal,
    jsonSchema: {
      ...toObjectSchema({
        columns: toReferences(['地区', '销售额'], 'text'),
        values: toObjectSchema({ 地区: toReferences(['华东', '合计'], 'text') }),
        phrases: { type: 'object', additionalProperties: { $ref: '#/$defs/text' } },
        numbers: toReferences(['地区', '销售额'], 'numberFormat'),
        summaryRows: toReferences(['华东', '合计'], 'action'),
      }),
      $defs: {
        text: { type: 'string', minLength: 1, maxLength: 200 },
        numberFormat: { type: 'string', pattern: '^(text|[a-z]{2,3}(-[A-Z]{2})?)$' },
        action: { type: 'string', enum: ['omit', 'keep'] },
      },
    },
  })
})

test('a column named __proto__ is an ordinary key of the schema', async () => {
  const [{ jsonSchema }] = await captureLlmOptions('__proto__|constructor\n---\nx|1')
  expect(Object.keys(JSON.parse(JSON.stringify(jsonSchema)).properties.columns.properties)).toEqual([
    '__proto__',
    'constructor',
  ])
})

test('the schema of the fallback allows only the numbers of the cells in the prompt', async () => {
  const [, { jsonSchema }] = await captureLlmOptions('A|B\n---\nx|1\ny|2\nz|3')
  expect(jsonSchema).toEqual({
    ...toObjectSchema({
      cells: { type: 'array', items: { type: 'integer', minimum: 1, maximum: 6 } },
      aggregator: { type: 'string', enum: ['NONE', 'SUM', 'AVERAGE', 'COUNT'] },
    }),
    required: ['cells', 'aggregator'],
  })
})
