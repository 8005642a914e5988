// Parses an LLM reply as an answer or a tool request. A malformed request is an error, never an answer.

import * as v from 'valibot'
import { extractJsonObject } from '../llm/reply'
import { createQueryError } from '../values/query/messages'
import { OPERATIONS } from '../values/query/schema'
import type { AggregateRequest } from './compute'

export type ToolRequest = { search: string } | (AggregateRequest & { table: number })

const OPERATION_ALIASES: Record<string, string> = {
  average: 'mean',
  avg: 'mean',
  minimum: 'min',
  maximum: 'max',
  total: 'sum',
}

const SCALAR_SCHEMA = v.union([v.string(), v.number()])
const FILTER_SCHEMA = v.optional(
  v.record(v.string(), v.union([SCALAR_SCHEMA, v.pipe(v.array(SCALAR_SCHEMA), v.nonEmpty())])),
)
const SEARCH_SCHEMA = v.strictObject({ search: v.pipe(v.string(), v.trim(), v.nonEmpty()) })
const COMPUTE_SCHEMA = v.strictObject({
  compute: v.pipe(
    v.string(),
    v.toLowerCase(),
    v.transform((name) => (Object.hasOwn(OPERATION_ALIASES, name) ? OPERATION_ALIASES[name]! : name)),
    v.picklist(OPERATIONS),
  ),
  table: v.pipe(SCALAR_SCHEMA, v.transform(Number), v.integer()),
  column: v.pipe(SCALAR_SCHEMA, v.transform(String)),
  where: FILTER_SCHEMA,
  except: FILTER_SCHEMA,
})

const REQUEST_PATTERN = /^\s*(?:```\w*\s*)?\{|\{\s*["']?(?:search|compute)["']?\s*:/

/** Returns undefined if `reply` is an answer. Prose or a code fence around the JSON object is ignored. */
export function parseRequest(reply: string): ToolRequest | undefined {
  if (reply === '') throw createQueryError('The reply was empty.')
  if (!REQUEST_PATTERN.test(reply)) return undefined
  const json = extractJsonObject(reply)
  if (!json) throw createQueryError('The request was not one valid JSON object.')
  if (!('search' in json || 'compute' in json)) {
    throw createQueryError('A request needs "search" or "compute". Write an answer as plain text.')
  }
  const { success, output, issues } = v.safeParse('search' in json ? SEARCH_SCHEMA : COMPUTE_SCHEMA, json)
  if (success) return output
  throw createQueryError(
    `The request is wrong at "${v.getDotPath(issues[0])}". ${issues[0].message}.`.slice(0, 300),
  )
}
