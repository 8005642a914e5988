// Calls a table-QA model with the Hugging Face request and response schema.
// https://huggingface.co/docs/inference-providers/tasks/table-question-answering

import * as v from 'valibot'
import { type CallOptions, createReplyError, invokeCallback } from '../llm/callback'
import { describeValue } from '../util/validation'
import type { TableWindow } from './windows'

export interface ModelRequest {
  inputs: { question: string; table: Record<string, string[]> }
}

export interface ModelReply {
  /** For example `SUM > 1, 2`. The model does not evaluate the aggregate. */
  answer?: string
  /** Zero-based `[row, column]` pairs, excluding the header. */
  coordinates: number[][]
  cells?: string[]
  aggregator?: string
  /** From 0 to 1. This is an extension to the Hugging Face schema. */
  confidence?: number
}

export type TableModel = (
  request: ModelRequest,
  options: CallOptions,
) => ModelReply | ModelReply[] | Promise<ModelReply | ModelReply[]>

export const AGGREGATORS = ['NONE', 'SUM', 'AVERAGE', 'COUNT'] as const
export type Aggregator = (typeof AGGREGATORS)[number]
export type Slot = [row: number, column: number]

/** Slots of the whole rectangle, and the aggregator to apply to them. */
export interface CellSelection {
  cells: Slot[]
  aggregator: Aggregator
}

export interface Prediction extends CellSelection {
  confidence: number | null
}

export const AGGREGATOR_SCHEMA = v.nullish(v.pipe(v.string(), v.toUpperCase(), v.picklist(AGGREGATORS)))
const INDEX_SCHEMA = v.pipe(v.number(), v.integer(), v.minValue(0))
const PROBABILITY_SCHEMA = v.nullish(v.pipe(v.number(), v.minValue(0), v.maxValue(1)))
const REPLY_SCHEMA = v.object({
  answer: v.optional(v.string(), ''),
  coordinates: v.array(v.strictTuple([INDEX_SCHEMA, INDEX_SCHEMA])),
  cells: v.optional(v.array(v.string())),
  aggregator: AGGREGATOR_SCHEMA,
  confidence: PROBABILITY_SCHEMA,
  score: PROBABILITY_SCHEMA,
})

export async function invokeModel(
  model: TableModel,
  question: string,
  { rows, columns }: TableWindow,
  texts: { columns: string[]; rows: string[][] },
  signal: AbortSignal | undefined,
): Promise<Prediction> {
  const columnIndexByName = Object.fromEntries(columns.map((column) => [texts.columns[column]!, column]))
  // Objects enumerate integer keys such as "2024" first, and `coordinates` refer to the serialized column order.
  const sentColumns = Object.values(columnIndexByName)
  const table = Object.fromEntries(
    sentColumns.map((columnIndex) => [
      texts.columns[columnIndex]!,
      rows.map((y) => texts.rows[y]![columnIndex]!),
    ]),
  )
  const reply = await invokeCallback(
    'model',
    () => model({ inputs: { question, table } }, { signal }),
    signal,
  )

  const { success, output, issues } = v.safeParse(REPLY_SCHEMA, Array.isArray(reply) ? reply[0] : reply)
  if (!success) {
    const error = (reply as { error?: unknown } | undefined)?.error
    const actual =
      typeof error === 'string'
        ? `the error "${error.slice(0, 300)}"`
        : `${describeValue(reply)} that is invalid at "${v.getDotPath(issues[0]) ?? ''}" (${issues[0].message})`
    throw createReplyError('model', '{ answer, coordinates, cells, aggregator?, confidence? }', actual)
  }
  const cells = output.coordinates.map(([row, column], index): Slot => {
    const [y, columnIndex] = [rows[row], sentColumns[column]]
    const replyText = output.cells?.[index]
    // Without this check, a server that reorders rows or columns would cause the wrong cell to be reported.
    if (
      y === undefined ||
      columnIndex === undefined ||
      (replyText !== undefined && replyText !== texts.rows[y]![columnIndex])
    ) {
      const actual = `[${row}, ${column}]${replyText === undefined ? '' : ` for ${describeValue(replyText)}`}`
      throw createReplyError('model', 'coordinates in the table as it was sent', actual)
    }
    return [y, columnIndex]
  })
  const isCellText = output.answer === cells.map(([y, columnIndex]) => texts.rows[y]![columnIndex]).join(', ')
  const prefixAggregator = isCellText
    ? undefined
    : AGGREGATORS.find((name) => output.answer.startsWith(`${name} >`))
  return {
    cells: [...new Map(cells.map((cell) => [cell.join(), cell])).values()],
    aggregator: output.aggregator ?? prefixAggregator ?? 'NONE',
    confidence: output.confidence ?? output.score ?? null,
  }
}
