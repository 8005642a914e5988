// The stored record of each schema. The user edits `rules`, and its difference from `generated` is the user's edit.
// New rules are added only for keys absent from both, so no edit or deletion is overwritten.

import * as v from 'valibot'
import { readValue } from '../values/normalize'
import { inferColumnKind, type TableView } from '../values/table-view'
import {
  createRecordSchema,
  getRuleKey,
  listRules,
  parseWithSchema,
  RULES_SCHEMA,
  type Rule,
  type Rules,
  toRules,
  VERSION_SCHEMA,
} from './rules'
import { getDistinctTexts } from './schema'

export interface StoredRules {
  version?: 1
  /** The rules in use. */
  rules: Rules
  /** The rules as the LLM generated them. */
  generated?: Rules
  /** For each text column, the values that were included in a prompt. */
  seen?: Record<string, string[]>
}

/** A key-value store, such as a `Map`. The key is a `schemaHash`. */
export interface RuleStore {
  get(schema: string): StoredRules | undefined | null | Promise<StoredRules | undefined | null>
  set(schema: string, stored: StoredRules): unknown
}

const STORED_RULES_SCHEMA = v.strictObject({
  version: VERSION_SCHEMA,
  rules: RULES_SCHEMA,
  generated: v.optional(RULES_SCHEMA),
  seen: v.optional(createRecordSchema(v.array(v.string()))),
})

const MAX_SAMPLED_VALUES = 40
const MAX_SEEN_VALUES = 400
const MAX_VALUE_LENGTH = 80

export const parseStoredRules = (input: unknown, schema: string): StoredRules =>
  parseWithSchema(STORED_RULES_SCHEMA, input, `The stored rules for the schema ${schema}`)

/** Returns the distinct short text values of a text column, in row order. */
function getTextValues(view: TableView, columnIndex: number): string[] {
  if (inferColumnKind(view, columnIndex) !== 'text') return []
  return [...getDistinctTexts(view, columnIndex)].filter(
    (text) => text.length <= MAX_VALUE_LENGTH && readValue(text).kind === 'text',
  )
}

export const sampleTextValues = (view: TableView, columnIndex: number): string[] =>
  getTextValues(view, columnIndex).slice(0, MAX_SAMPLED_VALUES)

/**
 * Whether most values are new in a column that has synonyms, or in every text column. A column of order numbers or
 * customers, which changes in every report, therefore does not trigger an LLM call by itself.
 */
export function hasValueDrift(view: TableView, { rules, seen }: StoredRules): boolean {
  if (!seen) return false
  const seenByColumn = new Map(Object.entries(seen))
  const synonymColumns = new Set(listRules(rules).map(({ column }) => column))
  const columns = view.columnNames.flatMap((name, columnIndex) => {
    const values = getTextValues(view, columnIndex)
    const seenValues = new Set(seenByColumn.get(name))
    // Dates and identifiers change in every report and do not indicate drift.
    if (values.length < 2 || values.every((value) => /\d/.test(value))) return []
    const seenCount = values.filter((value) => seenValues.has(value)).length
    return { name, isNew: seenCount * 2 < Math.min(values.length, MAX_SAMPLED_VALUES) }
  })
  const driftedColumns = columns.filter(({ isNew }) => isNew)
  return driftedColumns.some(
    ({ name }) => driftedColumns.length === columns.length || synonymColumns.has(name),
  )
}

export function getUserEdits({ rules, generated = {} }: StoredRules): { written: Rule[]; removed: Rule[] } {
  const generatedByKey = new Map(listRules(generated).map((rule) => [getRuleKey(rule), rule]))
  const written = listRules(rules).filter((rule) => generatedByKey.get(getRuleKey(rule))?.to !== rule.to)
  for (const rule of listRules(rules)) generatedByKey.delete(getRuleKey(rule))
  return { written, removed: [...generatedByKey.values()] }
}

/** Returns the `candidates` whose key has no existing or deleted rule. */
export function filterNewRules({ rules, generated = {} }: StoredRules, candidates: Rule[]): Rule[] {
  const existingKeys = new Set([...listRules(rules), ...listRules(generated)].map(getRuleKey))
  // An intent override would shadow a user's rule, which has the same effect as overwriting it.
  const { written, removed } = getUserEdits({ rules, generated })
  const editedKeys = new Set([...written, ...removed].map(getRuleKey))
  return candidates.filter(
    (rule) =>
      !existingKeys.has(getRuleKey(rule)) && !editedKeys.has(getRuleKey({ ...rule, intent: undefined })),
  )
}

export function extendStoredRules(
  { rules, generated = {}, seen = {} }: StoredRules,
  newRules: Rule[],
  view: TableView,
): StoredRules {
  const seenByColumn = new Map(Object.entries(seen))
  view.columnNames.forEach((name, columnIndex) => {
    const values = new Set([...(seenByColumn.get(name) ?? []), ...sampleTextValues(view, columnIndex)])
    if (values.size > 0) seenByColumn.set(name, [...values].slice(-MAX_SEEN_VALUES))
  })
  return {
    version: 1,
    rules: toRules([...listRules(rules), ...newRules]),
    generated: toRules([...listRules(generated), ...newRules]),
    seen: Object.fromEntries(seenByColumn),
  }
}
