// Generates the rules for each schema with one LLM call, whose reply is constrained by the adapter's JSON Schema.

import { runWithModel } from '../../harness/models/local-model'
import { type Reply, requestChatCompletion } from '../../harness/models/openai'
import { openResultCache } from '../../harness/models/result-cache'
import { type Llm, type StoredRules, schemaHash, TableAdapter } from '../../src/adapt/index'
import { buildRulesPrompt } from '../../src/adapt/prompts'
import { listRules } from '../../src/adapt/rules'
import { readTableView } from '../../src/adapt/schema'
import type { Table } from '../../src/index'

/** The default local model needs about 100 CPU seconds per schema. */
const LOCAL_MODEL = 'HuggingFaceTB/SmolLM2-360M-Instruct'
const MAX_REPLY_TOKENS = process.env.OPENAI_MODEL ? 4000 : 500

/**
 * Generates rules for the `maxSchemas` schemas with the shortest prompts, which a CPU answers soonest. A
 * schema's first question in `cases` is its sample question.
 */
export function generateRules(cases: { table: Table; question: string }[], maxSchemas: number) {
  const groups = [...Map.groupBy(cases, ({ table }) => schemaHash(table)).values()]
  const selectedGroups = groups
    .map((group) => {
      const { table, question } = group[0]!
      return { group, length: buildRulesPrompt(readTableView(table, {}), [question], { rules: {} }).length }
    })
    .sort((a, b) => a.length - b.length)
    .slice(0, maxSchemas)
    .map(({ group }) => group)
  const getReply = openResultCache<Reply>('rules')
  return runWithModel(async (endpoint) => {
    const store = new Map<string, StoredRules>()
    let [rejectedCount, truncatedCount] = [0, 0]
    const callLlm: Llm = async (prompt, { jsonSchema }) => {
      const parameters = {
        temperature: 0,
        max_tokens: MAX_REPLY_TOKENS,
        response_format: { type: 'json_schema', json_schema: { name: 'rules', schema: jsonSchema } },
      }
      const { text, isTruncated } = await getReply([endpoint.model, prompt, parameters], () =>
        requestChatCompletion(endpoint, prompt, parameters),
      )
      truncatedCount += Number(isTruncated)
      return isTruncated ? '' : text
    }
    for (const [index, group] of selectedGroups.entries()) {
      console.error(`Rules: schema ${index + 1} of ${selectedGroups.length}`)
      const { table, question } = group[0]!
      // Only the first LLM call generates rules. The table model is a stub, so the fallback is not needed.
      let callCount = 0
      const llm: Llm = (prompt, options) => (callCount++ === 0 ? callLlm(prompt, options) : '')
      const adapter = new TableAdapter({ llm, store, model: () => ({ coordinates: [[0, 0]] }) })
      rejectedCount += (await adapter.answer(table, question)).problems.filter(({ rule }) => rule).length
    }
    const acceptedCount = [...store.values()].flatMap(({ rules }) => listRules(rules)).length
    const summary =
      `Rules by ${endpoint.model}, requested for ${selectedGroups.length} of the ${groups.length} schemas ` +
      `(${selectedGroups.flat().length} questions): ${store.size} rule sets were valid, and ${truncatedCount} reached the limit of ${MAX_REPLY_TOKENS} tokens. ` +
      `Of the rules in valid sets, ${acceptedCount} passed \`checkRules\` and ${rejectedCount} were rejected.`
    return { store, summary }
  }, LOCAL_MODEL)
}
