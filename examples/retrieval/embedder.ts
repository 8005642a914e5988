// An embedder for TableIndex that runs in this process, with Transformers.js.

import { type PretrainedModelOptions, pipeline } from '@huggingface/transformers'
import type { Embed } from 'tablefold/qa'

export const EMBEDDER = 'Xenova/all-MiniLM-L6-v2'

/**
 * Downloads the model on first use. For a fine-tuned model, `model` is the absolute path of the output directory of
 * train_embedder.py, and `dtype` is `fp32`.
 *
 * @example new TableIndex({ embed: await loadEmbedder(), embedName: EMBEDDER })
 */
export async function loadEmbedder({
  model = EMBEDDER,
  ...options
}: PretrainedModelOptions & { model?: string } = {}): Promise<Embed> {
  const extractFeatures = await pipeline('feature-extraction', model, { dtype: 'q8', ...options })
  return async (texts, { signal }) => {
    const vectors: Float32Array[] = []
    // On a CPU a batch is no faster, and with 8-bit quantization a vector would depend on its batch.
    for (const text of texts) {
      signal?.throwIfAborted()
      vectors.push((await extractFeatures(text, { pooling: 'mean' })).data as Float32Array)
    }
    return vectors
  }
}
