// Builds a prompt from tables within a token budget. Table content and metadata are untrusted data: they
// appear in a code fence that they cannot close or in a quoted string, and can never start a heading.

import { serializeBlock } from '../document/block'
import { serializeGridText } from '../formats/grid-text/serialize'
import { resolveGrid } from '../formats/index'
import type { TableInput } from '../formats/json/table-input'
import { detectLanguage, type Language, PHRASES } from '../llm/phrases'
import type { Grid } from '../model/grid'
import { type Budget, type CountOptions, countUpTo, createBudgetError } from '../tokens/budget'
import { BudgetExceededError } from '../tokens/budget-error'
import { resolveBudget } from '../tokens/count'
import { pruneGrid } from '../tokens/select/select-grid'
import { tidyGrid } from '../transform/tidy/index'
import { checkInput } from '../util/limits'
import { checkArgument, checkOptions, isObject, stringValidator } from '../util/validation'
import { collapseWhitespace } from '../values/table-view'
import { getTitleAndContext } from './entry'
import { SELECT_OPTIONS } from './select'

export interface PromptOptions extends CountOptions {
  /** The maximum number of tokens in the prompt. The default is 4,000. */
  maxTokens?: number
  /**
   * The language of the instructions. The default is Chinese for a Chinese question, and English otherwise.
   */
  language?: Language
}

/** A search hit, or any table with its metadata. */
export interface PromptTable {
  table: TableInput | string
  id?: string
  title?: string
  source?: string
  context?: string
}

export interface PromptTableEntry extends Omit<PromptTable, 'table'> {
  number: number
  grid: Grid
  /** The query used to select rows if the table does not fit. */
  question: string
}

export interface PromptSettings extends Budget {
  language: Language
}

interface PromptAdditions {
  /** Appended to the instructions. */
  extraInstructions?: string
  /** Inserted after the tables. */
  suffix?: string
}

interface SerializedPrompt {
  text: string
  includedEntries: PromptTableEntry[]
}

const DEFAULT_MAX_TOKENS = 4000
/** Pruning costs far more than counting, so once this many tables do not fit, only whole tables are tried. */
const MAX_PRUNING_FAILURES = 8
const MAX_DETAIL_LENGTH = 400

export function resolvePromptOptions(question: string, options: PromptOptions): PromptSettings {
  const budget = resolveBudget({ ...options, maxTokens: options.maxTokens ?? DEFAULT_MAX_TOKENS })
  checkInput('The question', question, budget.limits)
  return { ...budget, language: options.language ?? detectLanguage(question) }
}

/**
 * Builds a prompt with the hits as numbered tables, in which table 1 is `hits[0]`. Tables that do not fit are
 * pruned as by `select` or omitted, the last hit first, and the prompt reports the omissions.
 *
 * @param question - The question to answer.
 * @param hits - Search hits or tables, in priority order.
 * @param options - The budget, the counter and the language.
 * @returns The prompt text.
 * @throws `TablefoldError` with code `INVALID_ARGUMENT`, `INVALID_TABLE`, `LIMIT_EXCEEDED` or
 * `BUDGET_TOO_SMALL`.
 *
 * @example
 * buildPrompt('Tons of tin?', [parse('Metal|Tons\n---\nTin|4')]).includes('Tin|4') // true
 */
export function buildPrompt(
  question: string,
  hits: readonly (PromptTable | TableInput)[],
  options: PromptOptions = {},
): string {
  checkOptions(options, SELECT_OPTIONS)
  const settings = resolvePromptOptions(question, options)
  checkArgument('The hits', hits, { description: 'an array, as returned by search', test: Array.isArray })
  const entries = hits.map((hit, index) => {
    const promptTable = isObject(hit) && 'table' in hit ? (hit as PromptTable) : { table: hit as TableInput }
    return createPromptEntry(promptTable, index + 1, question, settings)
  })
  return serializePrompt(question, entries, settings).text
}

export function createPromptEntry(
  hit: PromptTable,
  number: number,
  question: string,
  { limits }: Budget,
): PromptTableEntry {
  const { id, title, source, context, table } = hit
  for (const [name, text] of Object.entries({ id, title, source, context })) {
    if (text !== undefined) checkArgument(`The ${name} of hit ${number}`, text, stringValidator)
  }
  return {
    id,
    source,
    ...getTitleAndContext({ ...hit }),
    number,
    question,
    grid: tidyGrid(resolveGrid(table, limits)),
  }
}

/** `entries` are in priority order and are output in order of `number`. */
export function serializePrompt(
  question: string,
  entries: PromptTableEntry[],
  settings: PromptSettings,
  { extraInstructions = '', suffix = '' }: PromptAdditions = {},
): SerializedPrompt {
  const { maxTokens, count, language } = settings
  const phrases = PHRASES[language]
  const assemblePrompt = (blocks: Map<PromptTableEntry, string>) =>
    [
      `# ${phrases.instructions}\n${phrases.rules}\n${phrases.legend}${extraInstructions && `\n${extraInstructions}`}`,
      ...[...blocks].sort(([a], [b]) => a.number - b.number).map(([, block]) => block),
      entries.length === 0 ? phrases.noTables : '',
      blocks.size < entries.length ? phrases.formatOmittedTables(entries.length - blocks.size) : '',
      suffix,
      `# ${phrases.question}\n${escapePromptText(question)}`,
    ]
      .filter(Boolean)
      .join('\n\n')
  /** Returns the block with the table pruned to `tableTokens`. If that is too small, raises it up to `maxTableTokens`. */
  const pruneEntry = (
    entry: PromptTableEntry,
    tableTokens: number,
    maxTableTokens: number,
  ): string | undefined => {
    try {
      const { text } = pruneGrid(entry.grid, entry.question, tableTokens, count, language)
      return serializeEntry(entry, text, language)
    } catch (error) {
      if (!(error instanceof BudgetExceededError)) throw error
      if (tableTokens >= maxTableTokens) return undefined
      return pruneEntry(entry, Math.min(Math.ceil(error.requiredTokens), maxTableTokens), maxTableTokens)
    }
  }

  const fullBlocks = entries.map((entry) => serializeEntry(entry, serializeGridText(entry.grid), language))
  const blockTokens = fullBlocks.map((block) => countUpTo(block, maxTokens, count) + 1)
  const fullPrompt = assemblePrompt(new Map(entries.map((entry, index) => [entry, fullBlocks[index]!])))
  if (countUpTo(fullPrompt, maxTokens, count) <= maxTokens)
    return { text: fullPrompt, includedEntries: entries }

  // Each table may use half of the remaining tokens, or more if the later tables need less.
  const allocateTokens = (remainingTokens: number): Map<PromptTableEntry, string> => {
    const blocks = new Map<PromptTableEntry, string>()
    let failureCount = 0
    let laterBlockTokens = blockTokens.reduce((sum, tokens) => sum + tokens, 0)
    for (const [index, entry] of entries.entries()) {
      laterBlockTokens -= blockTokens[index]!
      const allocatedTokens = Math.max(remainingTokens / 2, remainingTokens - laterBlockTokens)
      const mayPrune = failureCount < MAX_PRUNING_FAILURES
      let block =
        blockTokens[index]! <= (mayPrune ? allocatedTokens : remainingTokens) ? fullBlocks[index] : undefined
      if (block === undefined && mayPrune) {
        const overheadTokens = count(serializeEntry(entry, '', language)) + 1
        if (overheadTokens >= remainingTokens) continue
        block = pruneEntry(entry, allocatedTokens - overheadTokens, remainingTokens - overheadTokens)
        if (block === undefined) failureCount++
      }
      if (block === undefined) continue
      blocks.set(entry, block)
      remainingTokens -= count(block) + 1
    }
    return blocks
  }

  const fixedTokens = count(assemblePrompt(new Map()))
  // Token counts are not additive under concatenation, so the full prompt is counted and rebuilt if it is too
  // long.
  for (let remainingTokens = maxTokens - fixedTokens; remainingTokens > 0;) {
    const blocks = allocateTokens(remainingTokens)
    if (blocks.size === 0) break
    const text = assemblePrompt(blocks)
    const excessTokens = count(text) - maxTokens
    if (excessTokens <= 0) return { text, includedEntries: [...blocks.keys()] }
    remainingTokens -= excessTokens
  }
  const minBlocks = new Map(entries.slice(0, 1).map((entry) => [entry, pruneEntry(entry, 0, Infinity)!]))
  const text = assemblePrompt(minBlocks)
  if (count(text) <= maxTokens) return { text, includedEntries: [...minBlocks.keys()] }
  throw createBudgetError('the instructions, the question and one row of a table', maxTokens, count(text))
}

function serializeEntry(
  { number, id, title, source = id, context }: PromptTableEntry,
  text: string,
  language: Language,
): string {
  const phrases = PHRASES[language]
  const details = Object.entries({ title, source, context }).flatMap(([name, detail]) => {
    if (!detail) return []
    const line = collapseWhitespace(detail)
    const truncatedLine = line.length > MAX_DETAIL_LENGTH ? `${line.slice(0, MAX_DETAIL_LENGTH)}…` : line
    return `${phrases[name as 'title' | 'source' | 'context']}: ${JSON.stringify(truncatedLine)}`
  })
  const fenced = serializeBlock(escapePromptText(text), { block: 'fence', lineStart: '\n' }, '')
  return [`# ${phrases.table} [${number}]`, ...details, fenced].join('\n')
}

/**
 * Inserts a backslash before a heading or fence marker, after any character that a model may treat as a line
 * break.
 */
function escapePromptText(text: string): string {
  return text.replace(/(?<=^|[\n\r\v\f\x85\u2028\u2029])([ \t]*)(?=#+[ \t]|```|~~~)/g, '$1\\')
}
