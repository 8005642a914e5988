// Answers questions with a small table-QA model. The LLM is called only to generate rules and as a fallback for
// unreliable predictions.

import type { TableInput } from '../formats/json/table-input'
import { type CallOptions, invokeLlm, type Llm, signalValidator } from '../llm/callback'
import { type Counter, createCheckedCounter } from '../tokens/budget'
import { TablefoldError } from '../util/error'
import { checkInput, LIMIT_OPTIONS, type LimitOptions, resolveLimits } from '../util/limits'
import {
  checkArgument,
  checkOptions,
  createIntegerValidator,
  functionValidator,
  isObject,
  type Validator,
} from '../util/validation'
import { localeValidator } from '../values/locale'
import { type Problem, stringArrayValidator } from './check'
import { type Aggregator, type CellSelection, invokeModel, type Prediction, type TableModel } from './model'
import { buildFallbackPrompt, parseFallbackReply } from './prompts'
import { isOrdinalRankQuery, needsEveryRow } from './question'
import { adaptTable, dateValidator } from './rectangle'
import { createFallbackSchema } from './reply-schemas'
import { type AnswerValue, computeAnswer } from './result'
import { RuleProvider } from './rule-provider'
import type { Rules } from './rules'
import { computeSchemaHash, readTableView } from './schema'
import type { RuleStore } from './store'
import { estimateWordPieces, type TableWindow, WindowPlanner } from './windows'

export interface AdapterOptions extends LimitOptions {
  model: TableModel
  /** Generates rules and is the fallback. Without it, only stored rules apply and the model's answer is final. */
  llm?: Llm
  /** Storage for rules. By default they are held in memory. */
  store?: RuleStore
  /** The confidence below which the LLM fallback runs. The default is 0.7. */
  threshold?: number
  /** The model's maximum input size in tokens, including the question. The default is 512. */
  maxTokens?: number
  /** The token counter of the model. The default is an overestimate for TAPAS. */
  count?: Counter
  /** The maximum number of chunks per table. The default is 64. */
  maxPieces?: number
  /** Sample questions for the rule generation prompt. */
  questions?: string[]
  locale?: string
  /** The UTC date against which "last year" is resolved. The default is the current date. */
  now?: Date | string
}

export interface AnswerOptions extends CallOptions {
  now?: Date | string
}

export interface AdapterAnswer extends AnswerValue {
  aggregator: Aggregator
  decidedBy: 'model' | 'llm'
  /** The model's confidence, even if the LLM decided. Null if the model returned none. */
  confidence: number | null
  /** The rewritten question that the model received. */
  question: string
  /** The `schemaHash` under which the rules are stored. */
  schema: string
  rules: Rules
  /** Rules that were rejected. */
  problems: Problem[]
  /** The data omitted from the model's input, and any unresolved warnings. */
  notes: string[]
}

const probabilityValidator: Validator = {
  description: 'a number from 0 to 1',
  test: (value) => typeof value === 'number' && value >= 0 && value <= 1,
}
const ruleStoreValidator: Validator = {
  description: 'an object with get and set, such as a Map',
  test: (value) => isObject(value) && functionValidator.test(value.get) && functionValidator.test(value.set),
}
const questionValidator: Validator = {
  description: 'a string that is not blank',
  test: (value) => typeof value === 'string' && value.trim() !== '',
}

/**
 * Adapts tables and questions to a table-QA model, using rules that an LLM generates once for each schema.
 *
 * @example
 * const adapter = new TableAdapter({ model: () => ({ coordinates: [[0, 1], [1, 1]], aggregator: 'SUM' }) })
 * const { answer } = await adapter.answer('Region|Sales\n---\nEast|1,200\nWest|300', 'Total sales?')
 * answer // '1500'
 */
export class TableAdapter {
  private readonly options: AdapterOptions
  private readonly ruleProvider: RuleProvider

  /**
   * @param options The required `model`, and the LLM, rule store and input limits.
   * @throws {TablefoldError} `INVALID_ARGUMENT` if an option is invalid.
   */
  constructor(options: AdapterOptions) {
    checkOptions(options, {
      model: functionValidator,
      llm: functionValidator,
      store: ruleStoreValidator,
      threshold: probabilityValidator,
      maxTokens: createIntegerValidator(1),
      count: functionValidator,
      maxPieces: createIntegerValidator(1),
      questions: stringArrayValidator,
      locale: localeValidator,
      now: dateValidator,
      ...LIMIT_OPTIONS,
    })
    checkArgument('The option "model"', options.model, functionValidator)
    this.options = { ...options, limits: resolveLimits(options.limits) }
    this.ruleProvider = new RuleProvider(options.store ?? new Map(), options.llm, options.locale)
  }

  /**
   * Answers a question about one table.
   *
   * @param table A `Table`, or its grid text or JSON.
   * @param question A non-blank question.
   * @param options An abort `signal`, and `now` for this question.
   * @returns The answer, its original cells, and the rules that were applied.
   * @throws {TablefoldError} `CALL_FAILED` or `INVALID_REPLY` if a callback fails, `INVALID_RULES` if the stored
   * rules are malformed, `INVALID_TABLE`, `BUDGET_TOO_SMALL`, `LIMIT_EXCEEDED` or `INVALID_ARGUMENT`.
   */
  async answer(
    table: TableInput | string,
    question: string,
    options: AnswerOptions = {},
  ): Promise<AdapterAnswer> {
    const {
      model,
      llm,
      locale,
      questions = [],
      threshold = 0.7,
      maxTokens = 512,
      maxPieces = 64,
    } = this.options
    checkOptions(options, { signal: signalValidator, now: dateValidator })
    checkArgument('The question', question, questionValidator)
    checkInput('The question', question, resolveLimits(this.options.limits))
    const { signal } = options
    const now = new Date(options.now ?? this.options.now ?? Date.now())
    const view = readTableView(table, this.options)
    if (view.rows.flat().every((text) => text === '')) {
      throw new TablefoldError(
        'INVALID_TABLE',
        'The body of the table is blank, so there is no cell to select.',
      )
    }

    const schema = computeSchemaHash(view)
    const storedResult = await this.ruleProvider.getRules(
      schema,
      view,
      [...new Set([...questions, question])],
      signal,
    )
    const adapted = adaptTable(view, storedResult.rules, { question, now, locale, sections: true })
    const modelQuestion = adapted.question!
    const count = this.options.count ? createCheckedCounter(this.options.count) : estimateWordPieces
    const windows = new WindowPlanner(adapted, { maxTokens, maxPieces, count, limits: view.grid.limits })
    const {
      visibleWindow,
      windows: chunks,
      notes,
    } = windows.planWindows(needsEveryRow(question) || needsEveryRow(modelQuestion))
    const prediction = await reduceCandidates(chunks, windows, (chunk) =>
      invokeModel(model, modelQuestion, chunk, windows.texts, signal),
    )

    const getWarnings = (selection: CellSelection) => computeAnswer(selection, view, adapted).warning ?? []
    const warnings = [getWarnings(prediction)].flat()
    if (prediction.confidence !== null && prediction.confidence < threshold)
      warnings.push('The model was unsure.')
    if (prediction.isInconclusive || (chunks.length > 1 && isOrdinalRankQuery(question))) {
      warnings.push('The table was split, and no piece could settle the question.')
    }
    let llmSelection: CellSelection | undefined
    if (warnings.length > 0 && llm) {
      llmSelection = parseFallbackReply(
        await invokeLlm(
          llm,
          buildFallbackPrompt(question, now, view, adapted, visibleWindow, prediction),
          signal,
          createFallbackSchema(visibleWindow.rows.length * visibleWindow.columns.length),
        ),
        visibleWindow,
      )
      if (!llmSelection) warnings.push("The LLM's verdict could not be read, so the model's answer stands.")
    }

    const { warning: _, ...answerValue } = computeAnswer(llmSelection ?? prediction, view, adapted)
    return {
      ...answerValue,
      aggregator: (llmSelection ?? prediction).aggregator,
      decidedBy: llmSelection ? 'llm' : 'model',
      confidence: prediction.confidence,
      question: modelQuestion,
      schema,
      rules: adapted.rules,
      problems: [...storedResult.problems, ...adapted.problems],
      notes: notes.concat(llmSelection ? getWarnings(llmSelection) : warnings),
    }
  }
}

/**
 * Queries each chunk, then repeats the query on the selected rows. If that does not reduce the number of chunks, the
 * selections are merged, which is correct for a sum, mean or count; otherwise `isInconclusive` is set.
 */
async function reduceCandidates(
  chunks: TableWindow[],
  windows: WindowPlanner,
  predictCells: (chunk: TableWindow) => Promise<Prediction>,
): Promise<Prediction & { isInconclusive?: boolean }> {
  if (chunks.length === 1) return predictCells(chunks[0]!)
  const predictions: Prediction[] = []
  for (const chunk of chunks) predictions.push(await predictCells(chunk))
  const nonEmptyPredictions = predictions.filter(({ cells }) => cells.length > 0)
  if (nonEmptyPredictions.length <= 1) return nonEmptyPredictions[0] ?? predictions[0]!

  const cells = [
    ...new Map(
      nonEmptyPredictions.flatMap((prediction) => prediction.cells).map((cell) => [cell.join(), cell]),
    ).values(),
  ]
  const nextChunks = windows.splitRows([...new Set(cells.map(([row]) => row))].sort((a, b) => a - b))
  if (nextChunks.length < chunks.length) {
    const finalPrediction = await reduceCandidates(nextChunks, windows, predictCells)
    const rows = new Set(finalPrediction.cells.map(([row]) => row))
    const firstRoundPredictions = nonEmptyPredictions.filter((prediction) =>
      prediction.cells.some(([row]) => rows.has(row)),
    )
    return { ...finalPrediction, confidence: getMinConfidence([finalPrediction, ...firstRoundPredictions]) }
  }
  const { aggregator } = nonEmptyPredictions[0]!
  const isInconclusive =
    aggregator === 'NONE' || nonEmptyPredictions.some((prediction) => prediction.aggregator !== aggregator)
  return { cells, aggregator, confidence: getMinConfidence(nonEmptyPredictions), isInconclusive }
}

function getMinConfidence(predictions: Prediction[]): number | null {
  const confidences = predictions.flatMap(({ confidence }) => confidence ?? [])
  return confidences.length > 0 ? Math.min(...confidences) : null
}
