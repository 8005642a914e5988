// The query language: its types, its validation and its JSON Schema. A query is untrusted data, usually from a model.

import { TablefoldError } from '../../util/error'
import {
  checkArgument,
  checkOptions,
  createEnumValidator,
  createIntegerValidator,
  isObject,
  objectValidator,
  type Validator,
} from '../../util/validation'

const COMPARISONS = ['=', '!=', '<', '<=', '>', '>=', 'contains', 'in'] as const
export const OPERATIONS = ['sum', 'mean', 'min', 'max', 'count'] as const
const DIRECTIONS = ['asc', 'desc'] as const

/** An index from 0, or a name: the header path, or a part of it that is unique to the column. */
export type Column = number | string

export interface Condition {
  column: Column
  op: (typeof COMPARISONS)[number]
  /** A string, number, boolean, `Date` or `null` (empty). For `in`, an array of them. */
  value: unknown
}

export interface Aggregate {
  op: (typeof OPERATIONS)[number]
  /** Required except for `count`, which then counts rows. */
  column?: Column
}

export interface Query {
  /** All conditions must hold. */
  where?: Condition[]
  groupBy?: Column[]
  aggregate?: Aggregate[]
  /** With `groupBy` or `aggregate`, this and `columns` refer to the columns of the result. */
  orderBy?: { column: Column; direction?: (typeof DIRECTIONS)[number] }[]
  columns?: Column[]
  offset?: number
  limit?: number
}

/** Each item of a clause costs one pass over the rows. */
const MAX_CLAUSE_LENGTH = 100
const MAX_LIST_LENGTH = 100_000

const createArrayValidator = (maxLength: number): Validator => ({
  description: `an array of at most ${maxLength} items`,
  test: (value) => Array.isArray(value) && value.length <= maxLength,
})
const clauseValidator = createArrayValidator(MAX_CLAUSE_LENGTH)
const columnValidator: Validator = {
  description: 'a column name, or an index from 0',
  test: (value) => typeof value === 'string' || createIntegerValidator(0).test(value),
}
const operandValidator: Validator = {
  description: 'a string, a finite number, a boolean, a date or null',
  test: (value) =>
    value === null ||
    ['string', 'boolean'].includes(typeof value) ||
    Number.isFinite(value instanceof Date ? value.getTime() : value),
}

export const QUERY_FIELDS = {
  where: clauseValidator,
  groupBy: clauseValidator,
  aggregate: clauseValidator,
  orderBy: clauseValidator,
  columns: clauseValidator,
  offset: createIntegerValidator(0),
  limit: createIntegerValidator(0),
}

/** Models write `null` for a field that they do not use. Only a condition's `value` may be `null`. */
export function omitNullFields<Fields>(fields: Fields): Fields {
  if (!isObject(fields)) return fields
  return Object.fromEntries(
    Object.entries(fields).filter(([key, value]) => value !== null || key === 'value'),
  ) as Fields
}

/** Returns a validated copy of `input`. Throws `INVALID_ARGUMENT` with the path of the first invalid field. */
export function parseQuery(input: unknown): Query {
  checkArgument('The query', input, objectValidator)
  const query = omitNullFields(input as Query)
  checkOptions(query, QUERY_FIELDS, 'query field')
  for (const clause of ['groupBy', 'columns'] as const) {
    for (const [index, column] of query[clause]?.entries() ?? [])
      checkArgument(`${clause}[${index}]`, column, columnValidator)
  }
  return {
    ...query,
    where: parseClause('where', query.where, ({ op }) => ({
      column: columnValidator,
      op: createEnumValidator(...COMPARISONS),
      value: op === 'in' ? createListValidator() : operandValidator,
    })),
    aggregate: parseClause('aggregate', query.aggregate, ({ op }) => ({
      op: createEnumValidator(...OPERATIONS),
      column: op === 'count' ? makeOptional(columnValidator) : columnValidator,
    })),
    orderBy: parseClause('orderBy', query.orderBy, () => ({
      column: columnValidator,
      direction: makeOptional(createEnumValidator(...DIRECTIONS)),
    })),
  }
}

function makeOptional({ description, test }: Validator): Validator {
  return { description, test: (value) => value === undefined || test(value) }
}

function createListValidator(): Validator {
  const { description, test } = createArrayValidator(MAX_LIST_LENGTH)
  return {
    description: `${description}, each ${operandValidator.description}`,
    test: (value) => test(value) && Array.from(value as unknown[]).every(operandValidator.test),
  }
}

function parseClause<Item extends object>(
  clause: string,
  items: Item[] = [],
  getValidators: (item: Item) => Record<keyof Item, Validator>,
): Item[] {
  return Array.from(items, (input, index) => {
    const path = `${clause}[${index}]`
    checkArgument(path, input, objectValidator)
    const item = omitNullFields(input)
    const validators = getValidators(item)
    if (Object.keys(item).some((key) => !Object.hasOwn(validators, key))) {
      const fieldNames = Object.keys(validators).join(', ')
      throw new TablefoldError(
        'INVALID_ARGUMENT',
        `${path} has an unknown field. The fields are: ${fieldNames}.`,
      )
    }
    for (const key in validators) checkArgument(`${path}.${key}`, item[key], validators[key])
    return item
  })
}

export type JsonSchema = Record<string, unknown>

export function createObjectSchema(properties: Record<string, JsonSchema>, required: string[]) {
  return { type: 'object' as const, properties, required, additionalProperties: false }
}

const createArraySchema = (items: JsonSchema, description: string) => ({ type: 'array', items, description })
const COLUMN_SCHEMA = { anyOf: [{ type: 'string' }, { type: 'integer' }] }
const SCALAR_SCHEMAS = [{ type: 'string' }, { type: 'number' }]

export const QUERY_PROPERTIES = {
  where: createArraySchema(
    createObjectSchema(
      {
        column: COLUMN_SCHEMA,
        op: { type: 'string', enum: COMPARISONS },
        value: { anyOf: [...SCALAR_SCHEMAS, { type: 'array', items: { anyOf: SCALAR_SCHEMAS } }] },
      },
      ['column', 'op', 'value'],
    ),
    'Conditions that must all hold. "in" takes an array. Write dates as 2024-03-31, and "" for an empty cell.',
  ),
  groupBy: createArraySchema(COLUMN_SCHEMA, 'One result row for each distinct value of these columns.'),
  aggregate: createArraySchema(
    createObjectSchema({ op: { type: 'string', enum: OPERATIONS }, column: COLUMN_SCHEMA }, ['op']),
    'Each adds a result column named like "sum(Price)". "count" without a column counts rows.',
  ),
  orderBy: createArraySchema(
    createObjectSchema({ column: COLUMN_SCHEMA, direction: { type: 'string', enum: DIRECTIONS } }, [
      'column',
    ]),
    'Sort keys. After grouping, name a result column such as "sum(Price)".',
  ),
  columns: createArraySchema(COLUMN_SCHEMA, 'The columns to return. The default is all.'),
  offset: { type: 'integer', minimum: 0, description: 'The number of rows to skip.' },
  limit: { type: 'integer', minimum: 0, description: 'The maximum number of rows.' },
}
