// The rules format of docs/adapt.md. Each rule is one key path with a string value, so rules can be diffed by line
// and validated, dropped and merged individually. No string in them is executed or compiled.

import * as v from 'valibot'
import { TablefoldError } from '../util/error'
import { isObject } from '../util/validation'

export const INTENTS = ['ranking', 'share', 'time', 'amount'] as const
export type Intent = (typeof INTENTS)[number]

export interface RuleSet {
  /** Maps a column name to its name in the model's input. */
  columns?: Record<string, string>
  /** For each column name, maps a cell text to its text in the model's input. */
  values?: Record<string, Record<string, string>>
  /** Maps a phrase of a question to its replacement. */
  phrases?: Record<string, string>
  /** Maps a column name to the locale of its numbers, or to `text` if they are identifiers. */
  numbers?: Record<string, string>
  /** Maps a row label to whether the row is omitted. */
  summaryRows?: Record<string, 'omit' | 'keep'>
}

export interface Rules extends RuleSet {
  version?: 1
  /** Overrides for questions with a specific intent. */
  intents?: Partial<Record<Intent, RuleSet>>
}

/** One rule. `column` is the column of a rule in `values`. */
export interface Rule {
  intent?: Intent
  kind: keyof RuleSet
  column?: string
  from: string
  to: string
}

export const MAX_REPLACEMENT_LENGTH = 200

const OBJECT_SCHEMA = v.custom<Record<string, unknown>>(isObject, 'Expected an object')

/** Valibot's `record` skips keys such as "constructor", which is a valid column name. */
export function createRecordSchema<Value extends v.GenericSchema>(valueSchema: Value) {
  return v.pipe(
    OBJECT_SCHEMA,
    v.transform((input) => new Map(Object.entries(input))),
    v.map(v.string(), valueSchema),
    v.transform((map) => Object.fromEntries(map)),
  )
}

const REPLACEMENTS_SCHEMA = createRecordSchema(
  v.pipe(v.string(), v.trim(), v.nonEmpty(), v.maxLength(MAX_REPLACEMENT_LENGTH)),
)
const RULE_SET_FIELDS = {
  columns: v.optional(REPLACEMENTS_SCHEMA),
  values: v.optional(createRecordSchema(REPLACEMENTS_SCHEMA)),
  phrases: v.optional(REPLACEMENTS_SCHEMA),
  numbers: v.optional(REPLACEMENTS_SCHEMA),
  summaryRows: v.optional(createRecordSchema(v.picklist(['omit', 'keep']))),
}
const OVERRIDE_SCHEMA = v.optional(v.pipe(OBJECT_SCHEMA, v.strictObject(RULE_SET_FIELDS)))
export const VERSION_SCHEMA = v.optional(v.literal(1, 'This release reads version 1 only'))
export const RULES_SCHEMA: v.GenericSchema<unknown, Rules> = v.pipe(
  OBJECT_SCHEMA,
  v.strictObject({
    version: VERSION_SCHEMA,
    ...RULE_SET_FIELDS,
    intents: v.optional(
      v.pipe(
        OBJECT_SCHEMA,
        v.strictObject({
          ranking: OVERRIDE_SCHEMA,
          share: OVERRIDE_SCHEMA,
          time: OVERRIDE_SCHEMA,
          amount: OVERRIDE_SCHEMA,
        }),
      ),
    ),
  }),
)

/** Returns the validated `input`, or throws `INVALID_RULES` with `subject` and the path of the invalid value. */
export function parseWithSchema<Output>(
  schema: v.GenericSchema<unknown, Output>,
  input: unknown,
  subject: string,
): Output {
  const result = v.safeParse(schema, input, { abortEarly: true })
  if (result.success) return result.output
  const [issue] = result.issues
  const location = issue.path ? ` at ${issue.path.map(({ key }) => String(key)).join('.')}` : ''
  const reason = issue.expected === 'never' ? 'Unknown key' : issue.message
  throw new TablefoldError(
    'INVALID_RULES',
    `${subject} are malformed${location}: ${reason}. See docs/adapt.md.`,
  )
}

export function listRules(rules: Rules): Rule[] {
  return [undefined, ...INTENTS].flatMap((intent) => {
    const { values = {}, ...ruleSet } = (intent ? rules.intents?.[intent] : rules) ?? {}
    const toRuleList = (kind: Rule['kind'], pairs: Record<string, string> = {}, column?: string): Rule[] =>
      Object.entries(pairs).map(([from, to]) => ({
        ...(intent && { intent }),
        kind,
        ...(column !== undefined && { column }),
        from,
        to,
      }))
    return [
      ...toRuleList('columns', ruleSet.columns),
      ...Object.entries(values).flatMap(([column, pairs]) => toRuleList('values', pairs, column)),
      ...toRuleList('phrases', ruleSet.phrases),
      ...toRuleList('numbers', ruleSet.numbers),
      ...toRuleList('summaryRows', ruleSet.summaryRows),
    ]
  })
}

function getRulePath({ intent, kind, column, from }: Rule): string[] {
  return [...(intent ? ['intents', intent] : []), kind, ...(column === undefined ? [] : [column]), from]
}

/** Rules with the same key have the same target. */
export const getRuleKey = (rule: Rule): string => JSON.stringify(getRulePath(rule))

/** The inverse of `listRules`. If two rules have the same key, the later one takes precedence. */
export function toRules(ruleList: readonly Rule[]): Rules {
  const rules: Rules = { version: 1 }
  for (const rule of ruleList) {
    let node = rules as Record<string, unknown>
    getRulePath(rule).forEach((key, depth, path) => {
      const value = depth === path.length - 1 ? rule.to : Object.hasOwn(node, key) ? node[key] : {}
      // Assigning to "__proto__" would not create an own property.
      Object.defineProperty(node, key, { value, enumerable: true, writable: true, configurable: true })
      node = value as typeof node
    })
  }
  return rules
}

/** Returns the general rules, with the overrides for `targetIntent` applied. */
export function selectRulesForIntent(ruleList: readonly Rule[], targetIntent: Intent | undefined): Rule[] {
  const overrides = ruleList
    .filter(({ intent }) => intent && intent === targetIntent)
    .map(({ intent: _, ...rule }) => rule)
  const orderedRules = [...ruleList.filter(({ intent }) => !intent), ...overrides]
  return [...new Map(orderedRules.map((rule) => [getRuleKey(rule), rule])).values()]
}
