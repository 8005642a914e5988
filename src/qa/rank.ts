// Combines keyword, vector and reranker scores into one ranking. Model scores have no known scale, so they are
// min-max normalized. Unlike rank fusion, this preserves the margin between results. The weights were tuned on half
// of the benchmark's questions.

import { type CallOptions, createReplyError, invokeCallback } from '../llm/callback'
import { describeValue } from '../util/validation'

/** Returns a score for each text, on any scale. A higher score is a better match. */
export type Rerank = (
  question: string,
  texts: string[],
  options: CallOptions,
) => ArrayLike<number> | Promise<ArrayLike<number>>

export interface ScoredTable {
  id: string
  score: number
}

/** Small, because few tables match half of a question's terms, while the nearest vector always normalizes to 1. */
const VECTOR_WEIGHT = 0.15
/** Above 0.5, so that a table that the reranker prefers by a wide margin ranks first. */
const RERANK_WEIGHT = 0.51

/** Sorts by descending score. Ties are ordered by id, so that the result is independent of insertion order. */
export const compareByScore = (a: ScoredTable, b: ScoredTable): number =>
  b.score - a.score || (a.id < b.id ? -1 : 1)

/** `vectorMatches` is sorted by descending score. `baselineScore` is the cosine similarity that normalizes to 0. */
export function fuseScores(
  keywordMatches: ScoredTable[],
  vectorMatches: ScoredTable[],
  baselineScore: number,
): ScoredTable[] {
  const scores = new Map(keywordMatches.map(({ id, score }) => [id, (1 - VECTOR_WEIGHT) * score]))
  for (const { id, score } of vectorMatches) {
    scores.set(
      id,
      (scores.get(id) ?? 0) + VECTOR_WEIGHT * normalizeMinMax(score, baselineScore, vectorMatches[0]!.score),
    )
  }
  return Array.from(scores, ([id, score]) => ({ id, score })).sort(compareByScore)
}

/** The retrieval score keeps a weight, because the reranker receives only a few rows of each table. */
export async function rerankCandidates(
  rerank: Rerank,
  question: string,
  candidates: ScoredTable[],
  texts: string[],
  { signal }: CallOptions,
): Promise<ScoredTable[]> {
  const reply: unknown = await invokeCallback('rerank', () => rerank(question, texts, { signal }), signal)
  const scores = Array.isArray(reply) || ArrayBuffer.isView(reply) ? Array.from(reply as number[]) : undefined
  if (scores?.length !== candidates.length || !scores.every(Number.isFinite)) {
    const actual = scores?.every(Number.isFinite)
      ? String(scores.length)
      : describeValue(scores?.find((score) => !Number.isFinite(score)) ?? reply)
    throw createReplyError(
      'rerank',
      `an array with a number for each of the ${candidates.length} texts`,
      actual,
    )
  }
  const sortedScores = scores.toSorted((a, b) => a - b)
  return candidates
    .map(({ id, score }, index) => ({
      id,
      score:
        ((1 - RERANK_WEIGHT) * score) / (candidates[0]!.score || 1) +
        RERANK_WEIGHT * normalizeMinMax(scores[index]!, sortedScores[0]!, sortedScores.at(-1)!),
    }))
    .sort(compareByScore)
}

const normalizeMinMax = (value: number, min: number, max: number): number =>
  max > min ? (value - min) / (max - min) : 1
