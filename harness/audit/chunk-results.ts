// Runs `chunk`, `chunkDocument` and `fit` on the corpus at one token budget and audits every result. The
// benchmark publishes these metrics, and the corpus tests assert their thresholds.

import { compress, TablefoldError } from '../../src/index'
import { chunk, chunkDocument, fit } from '../../src/tokens/index'
import type { Sample } from '../corpus/samples'
import { sumValues } from '../statistics'
import { auditTableChunks } from './chunks'
import { auditDocumentChunks, auditFit } from './document-chunks'

export const BUDGETS = [128, 512, 2048]

/** Invokes `callback` with `budget`. If that is too small, retries with the `minTokens` of the error. */
function runWithBudgetRetry<Result>(budget: number, callback: (maxTokens: number) => Result) {
  try {
    return { result: callback(budget), maxTokens: budget }
  } catch (error) {
    if (!(error instanceof TablefoldError) || error.minTokens === undefined) throw error
    return { result: callback(error.minTokens), maxTokens: error.minTokens }
  }
}

const prefixFaults = (id: string, faults: string[]): string[] => faults.map((fault) => `${id}: ${fault}`)

export function auditCorpusTables(samples: Sample[], budget: number) {
  const runs = samples.map(({ id, text }) => {
    const table = compress(text)
    const { result: chunks, maxTokens } = runWithBudgetRetry(budget, (maxTokens) =>
      chunk(table, { maxTokens }),
    )
    const unsplitTokens = chunk(table, { maxTokens: Number.MAX_SAFE_INTEGER })[0]!.tokens
    return {
      chunks,
      unsplitTokens,
      isOverBudget: maxTokens > budget,
      faults: prefixFaults(id, auditTableChunks(table, chunks, maxTokens)),
    }
  })
  const splitRuns = runs.filter(({ chunks, isOverBudget }) => !isOverBudget && chunks.length > 1)
  const fillRatios = splitRuns.map(({ chunks }) => chunks.slice(0, -1).map(({ tokens }) => tokens / budget))
  const computeMean = (values: number[]) => sumValues(values) / values.length
  const splitChunks = splitRuns.flatMap((run) => run.chunks)
  return {
    faults: runs.flatMap((run) => run.faults),
    overBudgetCount: runs.filter((run) => run.isOverBudget).length,
    splitTableCount: splitRuns.length,
    chunkCount: splitChunks.length,
    shortenedCount: splitChunks.filter((tableChunk) => tableChunk.shortened).length,
    fillRatio: computeMean(fillRatios.flat()),
    fillRatioByTable: computeMean(fillRatios.map(computeMean)),
    repetitionOverhead:
      sumValues(splitChunks.map(({ tokens }) => tokens)) /
        sumValues(splitRuns.map(({ unsplitTokens }) => unsplitTokens)) -
      1,
  }
}

export function auditCorpusPages(pages: Sample[], budget: number) {
  const runs = pages.map(({ id, text }) => {
    const chunks = chunkDocument(text, { maxTokens: budget })
    const { result, maxTokens } = runWithBudgetRetry(budget, (maxTokens) => fit(text, { maxTokens }))
    // The prose of most pages exceeds `budget`, so `fit` also runs with `budget` added to its minimum.
    const extendedBudget = budget + runWithBudgetRetry(1, (maxTokens) => fit(text, { maxTokens })).maxTokens
    const extendedResult = fit(text, { maxTokens: extendedBudget })
    const faults = [
      ...auditDocumentChunks(text, chunks, budget),
      ...auditFit(text, result, maxTokens),
      ...auditFit(text, extendedResult, extendedBudget),
    ]
    return { chunkCount: chunks.length, isOverBudget: maxTokens > budget, faults: prefixFaults(id, faults) }
  })
  return {
    faults: runs.flatMap((run) => run.faults),
    chunkCount: sumValues(runs.map((run) => run.chunkCount)),
    overBudgetCount: runs.filter((run) => run.isOverBudget).length,
  }
}
