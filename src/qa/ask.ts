// Implements `ask`. The LLM is stateless: each call receives one complete prompt, within `maxTokens`, that contains
// the tables found so far and the results of its tool requests.

import { invokeLlm, type Llm } from '../llm/callback'
import { PHRASES } from '../llm/phrases'
import { stripReasoning } from '../llm/reply'
import { TablefoldError } from '../util/error'
import {
  checkArgument,
  checkOptions,
  createIntegerValidator,
  describeValue,
  functionValidator,
  isObject,
} from '../util/validation'
import { localeValidator } from '../values/locale'
import { createQueryError, isQueryError } from '../values/query/messages'
import { type AggregateResult, computeAggregate } from './compute'
import { type Hit, listTitles } from './entry'
import {
  createPromptEntry,
  type PromptOptions,
  type PromptTableEntry,
  resolvePromptOptions,
  serializePrompt,
} from './prompt'
import { parseRequest, type ToolRequest } from './request'
import { SELECT_OPTIONS } from './select'
import { SEARCH_OPTIONS, type SearchOptions, type TableIndex } from './table-index'

export interface AskOptions extends PromptOptions, SearchOptions {
  index: Pick<TableIndex, 'search'>
  llm: Llm
  /** The maximum number of tool requests before the answer. The default is 3, and 0 disables them. */
  maxSteps?: number
  /** The locale of the numbers in the tables, as a BCP 47 tag such as `de`. */
  locale?: string
}

export interface Citation extends Hit {
  /** The number by which the answer cites the table. */
  number: number
}

/** A tool request from the LLM, with the result or error that was returned to it. */
export type Step =
  | { request: ToolRequest; tables: number[] }
  | ({ request: ToolRequest } & AggregateResult)
  | { request?: ToolRequest; error: string }

export interface AskResult {
  answer: string
  /** The tables that the answer cites. Numbers that appeared in no prompt are ignored. */
  citations: Citation[]
  steps: Step[]
}

const indexValidator = {
  description: 'a TableIndex',
  test: (index: unknown) => isObject(index) && functionValidator.test(index.search),
}
const ASK_OPTIONS = {
  index: indexValidator,
  llm: functionValidator,
  maxSteps: createIntegerValidator(0),
  locale: localeValidator,
  ...SEARCH_OPTIONS,
  ...SELECT_OPTIONS,
}

const CITATION_PATTERN =
  /[[【]\s*((?:(?:tables?|表格?) ?)?\d+(?:\s*(?:[,，、;]|and)\s*(?:(?:table|表格?) ?)?\d+)*)\s*[\]】]/gi

/**
 * Searches the index, prompts the LLM, and executes its search and aggregation requests until it answers.
 *
 * @param question The user's question.
 * @param options The required `index` and `llm`, and the options of `search` and `buildPrompt`.
 * @returns The answer, the cited tables and the tool requests.
 * @throws {TablefoldError} `CALL_FAILED` if a callback throws, `INVALID_REPLY` if there is no answer after `maxSteps`
 * requests, `BUDGET_TOO_SMALL` if no prompt fits in `maxTokens`, or `INVALID_ARGUMENT`.
 * @example
 * const index = new TableIndex()
 * await index.add('stock', 'Metal|Tons\n---\nTin|4')
 * const { answer, citations } = await ask('Tons of tin?', { index, llm: () => '4 [1]' })
 * answer // '4 [1]'
 * citations[0].id // 'stock'
 */
export async function ask(question: string, options: AskOptions): Promise<AskResult> {
  checkOptions(options, ASK_OPTIONS)
  const { index, llm, k, filter, signal, locale, maxSteps = 3 } = options
  checkArgument('The option "index"', index, indexValidator)
  checkArgument('The option "llm"', llm, functionValidator)
  const settings = resolvePromptOptions(question, options)
  const phrases = PHRASES[settings.language]

  const tablesById = new Map<string, { hit: Hit; entry: PromptTableEntry }>()
  const searches: PromptTableEntry[][] = []
  const shownNumbers = new Set<number>()
  const steps: Step[] = []

  async function searchTables(query: string): Promise<number[]> {
    const entries = (await index.search(query, { k, filter, signal })).map((hit) => {
      const table = tablesById.getOrInsertComputed(hit.id, () => ({
        hit,
        entry: createPromptEntry(hit, tablesById.size + 1, question, settings),
      }))
      if (query !== question) table.entry.question += `\n${query}`
      return table.entry
    })
    searches.unshift(entries)
    return entries.map(({ number }) => number)
  }

  function computeStep(request: Exclude<ToolRequest, { search: string }>): Step {
    if (!shownNumbers.has(request.table)) throw createQueryError(`There is no table ${request.table}.`)
    const { hit, entry } = [...tablesById.values()][request.table - 1]!
    return { request, ...computeAggregate(entry.grid, request, locale, listTitles(hit)) }
  }

  await searchTables(question)
  let reminder = ''
  for (;;) {
    const isLastStep = steps.length >= maxSteps
    const resultLines = [`# ${phrases.results}`, ...steps.map((step) => JSON.stringify(step))]
    if (steps.some((step) => 'notes' in step && step.notes.length > 0)) resultLines.push(phrases.reportNotes)
    if (isLastStep) resultLines.push(phrases.noMoreRequests)
    const prompt = serializePrompt(question, interleaveResults(searches), settings, {
      extraInstructions: isLastStep ? '' : phrases.requests,
      suffix: [...(steps.length > 0 ? resultLines : []), reminder].filter(Boolean).join('\n'),
    })
    for (const { number } of prompt.includedEntries) shownNumbers.add(number)

    const reply = stripReasoning(await invokeLlm(llm, prompt.text, signal))
    // A small model may reply with only the number of a table. It is asked once more.
    if (reminder === '' && reply !== '' && reply.replace(CITATION_PATTERN, '').trim() === '') {
      reminder = phrases.answerInWords
      continue
    }
    let request: ToolRequest | undefined
    try {
      request = parseRequest(reply)
      if (!request) return { answer: reply, citations: extractCitations(reply), steps }
      if (!isLastStep && 'compute' in request) steps.push(computeStep(request))
    } catch (error) {
      if (!isQueryError(error)) throw error
      steps.push({ ...(request && { request }), error: error.message })
    }
    if (!isLastStep && request && 'search' in request)
      steps.push({ request, tables: await searchTables(request.search) })
    if (isLastStep) {
      const message = `llm returned no answer after ${maxSteps} requests. Its last reply was ${describeValue(reply)}. Raise maxSteps, or use a stronger model.`
      throw new TablefoldError('INVALID_REPLY', message)
    }
  }

  function extractCitations(answer: string): Citation[] {
    const numbers = [...answer.matchAll(CITATION_PATTERN)].flatMap(([, numberList]) =>
      numberList!.match(/\d+/g)!.map(Number),
    )
    const hits = [...tablesById.values()]
    return [...new Set(numbers)]
      .filter((number) => shownNumbers.has(number))
      .map((number) => ({ ...hits[number - 1]!.hit, number }))
  }
}

/** Orders the results of all `searches` by rank, so that a small budget keeps both tables of a join. */
function interleaveResults(searches: PromptTableEntry[][]): PromptTableEntry[] {
  const ranked = searches.flatMap((entries) => entries.map((entry, rank) => ({ entry, rank })))
  return [...new Set(ranked.sort((a, b) => a.rank - b.rank).map(({ entry }) => entry))]
}
