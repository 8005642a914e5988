// The JSON Schemas of the LLM's replies, with which a server can constrain decoding. They list the table's own names
// as keys, so a constrained reply can neither misspell nor repeat one. Replies are validated regardless.

import type { JsonSchema } from '../llm/callback'
import type { TableView } from '../values/table-view'
import { AGGREGATORS } from './model'
import { MAX_REPLACEMENT_LENGTH } from './rules'
import { sampleTextValues } from './store'

/** Every property is optional, and no other is allowed. */
const createObjectSchema = (properties: [key: string, schema: JsonSchema][]): JsonSchema => ({
  type: 'object',
  properties: Object.fromEntries(properties),
  additionalProperties: false,
})

const createMapSchema = (keys: readonly string[], definitionName: string): JsonSchema =>
  createObjectSchema(keys.map((key) => [key, { $ref: `#/$defs/${definitionName}` }]))

/**
 * Describes the rules for the column names and cell texts that `buildRulesPrompt` shows. `intents` is not requested,
 * because a small model fills it with copies of the general rules until it reaches its token limit.
 */
export function createRulesSchema(view: TableView): JsonSchema {
  const { columnNames, labelColumnCount } = view
  const valuesByColumn = columnNames.map((_, columnIndex) => sampleTextValues(view, columnIndex))
  const valueSchemas = columnNames
    .map((name, columnIndex): [string, JsonSchema] => [
      name,
      createMapSchema(valuesByColumn[columnIndex]!, 'text'),
    ])
    .filter((_, columnIndex) => valuesByColumn[columnIndex]!.length > 0)
  const rowLabels = valuesByColumn.slice(0, Math.max(1, labelColumnCount)).flat()
  return {
    ...createObjectSchema([
      ['columns', createMapSchema(columnNames, 'text')],
      ['values', createObjectSchema(valueSchemas)],
      ['phrases', { type: 'object', additionalProperties: { $ref: '#/$defs/text' } }],
      ['numbers', createMapSchema(columnNames, 'numberFormat')],
      ['summaryRows', createMapSchema(rowLabels, 'action')],
    ]),
    $defs: {
      text: { type: 'string', minLength: 1, maxLength: MAX_REPLACEMENT_LENGTH },
      numberFormat: { type: 'string', pattern: '^(text|[a-z]{2,3}(-[A-Z]{2})?)$' },
      action: { type: 'string', enum: ['omit', 'keep'] },
    },
  }
}

/** Describes the reply to `buildFallbackPrompt`, which numbers its cells from 1 to `cellCount`. */
export function createFallbackSchema(cellCount: number): JsonSchema {
  return {
    ...createObjectSchema([
      ['cells', { type: 'array', items: { type: 'integer', minimum: 1, maximum: cellCount } }],
      ['aggregator', { type: 'string', enum: [...AGGREGATORS] }],
    ]),
    required: ['cells', 'aggregator'],
  }
}
