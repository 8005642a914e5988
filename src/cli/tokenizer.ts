// The tokenizers that the command supports. A vocabulary is loaded only on demand.

import { type Counter, createPlainTextCounter } from '../tokens/count'
import { createEnumFlag } from './flags'

const TOKENIZERS = ['o200k', 'cl100k'] as const

export const TOKENIZER_FLAGS = {
  tokenizer: createEnumFlag(TOKENIZERS, 'The tokenizer (default: o200k)'),
}

/** Returns the `count` option for the tokenizer `name`, or undefined for the default tokenizer. */
export async function loadCounter(
  name: (typeof TOKENIZERS)[number] | undefined,
): Promise<Counter | undefined> {
  return name === 'cl100k'
    ? createPlainTextCounter((await import('gpt-tokenizer/encoding/cl100k_base')).countTokens)
    : undefined
}
