// Entry point tablefold/adapt: normalizes tables for a small table-QA model, using rules that an LLM generates once.

export type { CallOptions, Llm, LlmOptions } from '../llm/callback'
export { type NormalizedValue, normalizeValue, type ValueKind, type ValueOptions } from '../values/normalize'
export { type AdapterAnswer, type AdapterOptions, type AnswerOptions, TableAdapter } from './adapter'
export { type CheckOptions, checkRules, type Problem, type RuleCheckResult } from './check'
export type { Aggregator, ModelReply, ModelRequest, TableModel } from './model'
export { type ApplyOptions, applyRules, type CellPosition, type Rectangle } from './rectangle'
export type { AnswerCell } from './result'
export type { Intent, Rule, RuleSet, Rules } from './rules'
export { schemaHash } from './schema'
export type { RuleStore, StoredRules } from './store'
