// Wraps the real embedder and reranker with a cache, so that a model starts and runs only for new texts.

import { openResultCache } from '../../harness/models/result-cache'
import { type EmbedderOptions, startEmbedder, startReranker } from '../../harness/models/retrieval'
import type { Embed, Rerank } from '../../src/qa/index'

/** `cacheName` must identify the model that `embedderOptions` selects. */
export function createCachedEmbedder(cacheName: string, embedderOptions?: EmbedderOptions): Embed {
  const getVector = openResultCache<number[]>(cacheName)
  let embed: Embed | undefined
  return (texts, options) =>
    Array.fromAsync(texts, (text) =>
      getVector(text, async () => {
        embed ??= await startEmbedder(embedderOptions)
        return Array.from((await embed([text], options))[0]!)
      }),
    )
}

export function createCachedModels(): { embed: Embed; rerank: Rerank; stop(): void } {
  const getScore = openResultCache<number>('ms-marco-MiniLM-L6-v2')
  let reranker: Awaited<ReturnType<typeof startReranker>> | undefined
  return {
    embed: createCachedEmbedder('all-MiniLM-L6-v2-q8'),
    rerank: (question, texts, options) =>
      Array.fromAsync(texts, (text) =>
        getScore([question, text], async () => {
          reranker ??= await startReranker()
          return (await reranker.rerank(question, [text], options))[0]!
        }),
      ),
    stop: () => reranker?.stop(),
  }
}
