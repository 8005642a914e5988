// A reranker for TableIndex behind HTTP. rerank_server.py is the server.

import type { Rerank } from 'tablefold/qa'

export const RERANKER = 'cross-encoder/ms-marco-MiniLM-L6-v2'

/** @example new TableIndex({ rerank: httpReranker('http://127.0.0.1:8081/rerank') }) */
export function httpReranker(url: string, model = RERANKER): Rerank {
  return async (query, documents, { signal }) => {
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ model, query, documents }),
      signal,
    })
    if (!response.ok) throw new Error(`${url} returned status ${response.status}: ${await response.text()}`)
    const { results } = (await response.json()) as { results: { index: number; relevance_score: number }[] }
    return results.sort((a, b) => a.index - b.index).map((result) => result.relevance_score)
  }
}
