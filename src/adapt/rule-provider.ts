// Loads the rules for a table's schema, or generates them with the LLM. Requests for one schema are serialized, so
// the first generates the rules and the others load them. An abort or failure affects only its own caller.

import { invokeCallback, invokeLlm, type Llm } from '../llm/callback'
import { TaskQueue } from '../llm/task-queue'
import type { TableView } from '../values/table-view'
import { type Problem, validateRules } from './check'
import { buildRulesPrompt, parseRulesReply } from './prompts'
import { createRulesSchema } from './reply-schemas'
import { listRules, type Rule } from './rules'
import { extendStoredRules, filterNewRules, hasValueDrift, parseStoredRules, type RuleStore } from './store'
import { findUnsupportedOmissions } from './summary-evidence'

/** Without this limit, an LLM that cannot produce the format would be called for every question. */
const MAX_MALFORMED_REPLIES = 3

export class RuleProvider {
  private readonly queue = new TaskQueue()
  private readonly failureCountBySchema = new Map<string, number>()

  constructor(
    private readonly store: RuleStore,
    private readonly llm: Llm | undefined,
    private readonly locale: string | undefined,
  ) {}

  getRules(schema: string, view: TableView, questions: string[], signal: AbortSignal | undefined) {
    return this.queue.enqueueTask(
      () => this.loadOrGenerateRules(schema, view, questions, signal),
      schema,
      signal,
    )
  }

  private async loadOrGenerateRules(
    schema: string,
    view: TableView,
    questions: string[],
    signal: AbortSignal | undefined,
  ): Promise<{ rules: Rule[]; problems: Problem[] }> {
    const { store, llm, locale } = this
    const loadRules = async () => {
      const record = await invokeCallback('store.get', () => store.get(schema), signal)
      return record === undefined || record === null ? undefined : parseStoredRules(record, schema)
    }
    const record = await loadRules()
    const stored = record ?? { rules: {} }
    const toStoredResult = (...problems: Problem[]) => ({ rules: listRules(stored.rules), problems })
    if (!llm || (record && !hasValueDrift(view, record))) return toStoredResult()
    const failureCount = this.failureCountBySchema.get(schema) ?? 0
    if (failureCount >= MAX_MALFORMED_REPLIES) {
      const reason = `The LLM returned malformed rules ${failureCount} times, so this adapter no longer requests rules for this schema.`
      return toStoredResult({ code: 'MALFORMED', reason })
    }

    const reply = await invokeLlm(
      llm,
      buildRulesPrompt(view, questions, stored),
      signal,
      createRulesSchema(view),
    )
    let generatedRules: Rule[]
    try {
      generatedRules = parseRulesReply(reply)
    } catch (error) {
      this.failureCountBySchema.set(schema, failureCount + 1)
      return toStoredResult({ code: 'MALFORMED', reason: (error as Error).message })
    }
    this.failureCountBySchema.delete(schema)

    // The user may have edited the rules during the LLM call.
    const latestRecord = (await loadRules()) ?? stored
    const newRules = filterNewRules(latestRecord, generatedRules)
    const newRuleSet = new Set(newRules)
    const { validRules, problems } = validateRules(
      view,
      [...listRules(latestRecord.rules), ...newRules],
      locale,
      questions,
    )
    const newValidRules = validRules.filter((rule) => newRuleSet.has(rule))
    const omissionProblems = findUnsupportedOmissions(view, newValidRules, locale)
    const rejectedRules = new Set(omissionProblems.map(({ rule }) => rule))
    const updatedRecord = extendStoredRules(
      latestRecord,
      newValidRules.filter((rule) => !rejectedRules.has(rule)),
      view,
    )
    await invokeCallback('store.set', () => store.set(schema, updatedRecord), signal)
    return {
      rules: listRules(updatedRecord.rules),
      problems: [...problems.filter(({ rule }) => newRuleSet.has(rule!)), ...omissionProblems],
    }
  }
}
