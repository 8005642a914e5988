// `tablefold chunk`: splits documents into chunks within a token budget, and prints them as JSON Lines.

import { chunkDocument } from '../../tokens/chunk-document'
import { CHUNK_FORMATS } from '../../tokens/chunk-grid'
import { defineCommand } from '../command'
import {
  createBooleanFlag,
  createEnumFlag,
  createIntegerFlag,
  createStringFlag,
  INPUT_FLAGS,
  READ_FLAGS,
} from '../flags'
import { forEachInput, isCsv, listInputs, readText, toDocumentOptions } from '../input'
import { writeStdout } from '../output'
import { UsageError } from '../report'
import { loadCounter, TOKENIZER_FLAGS } from '../tokenizer'

const DEFAULT_MAX_TOKENS = 512

export default defineCommand({
  operands: '[FILE...]',
  description:
    'Splits HTML or Markdown into chunks, one JSON line each. Every chunk of a table has its header.',
  examples: ['report.md > chunks.jsonl', 'filings/ --max-tokens 256 --overlap 32 --context {name}'],
  flags: {
    maxTokens: createIntegerFlag(1, `The maximum token count of a chunk (default: ${DEFAULT_MAX_TOKENS})`),
    context: createStringFlag('TEXT', 'Text for the start of every chunk; {name} is the name of the file'),
    overlap: createIntegerFlag(0, 'The tokens that a prose chunk repeats from the previous one (default: 0)'),
    ...TOKENIZER_FLAGS,
    format: createEnumFlag(CHUNK_FORMATS, 'The format of each table (default: grid)'),
    noTidy: createBooleanFlag('Keep rows, columns and cells that exist only for layout'),
    ...READ_FLAGS,
    ...INPUT_FLAGS,
  },
  async run(flags, paths) {
    const inputs = listInputs(paths)
    const { maxTokens = DEFAULT_MAX_TOKENS, format, noTidy, overlap = 0 } = flags
    if (overlap >= maxTokens)
      throw new UsageError(`--overlap (${overlap}) must be less than --max-tokens (${maxTokens}).`)
    const options = { maxTokens, overlap, format, tidy: !noTidy, count: await loadCounter(flags.tokenizer) }
    await forEachInput(inputs, async (input) => {
      const chunks = chunkDocument(await readText(input, flags), {
        ...toDocumentOptions(flags, input),
        ...options,
        context: flags.context?.replaceAll('{name}', () => input.relativePath),
      })
      // CSV is read as generated HTML, so its offsets are not those of the file.
      const offsets = isCsv(input, flags) && { start: undefined, end: undefined }
      for (const [index, { table, ...chunk }] of chunks.entries()) {
        await writeStdout(
          `${JSON.stringify({ source: input.path ?? '-', index, kind: table ? 'table' : 'prose', ...chunk, ...offsets })}\n`,
        )
      }
    })
  },
})
