// `tablefold search`: prints the tables that best match a question, or a prompt built from them.

import { stringify } from '../../api/table'
import { createNoTableError } from '../../api/table-list'
import { LANGUAGES } from '../../llm/phrases'
import { getTitleAndContext, type Hit } from '../../qa/entry'
import { TableIndex } from '../../qa/table-index'
import { formatCount } from '../../util/pluralize'
import { defineCommand } from '../command'
import { createBooleanFlag, createEnumFlag, createIntegerFlag, INPUT_FLAGS, READ_FLAGS } from '../flags'
import { forEachInput, listInputs, readText, toDocumentOptions } from '../input'
import { writeStdout } from '../output'
import { escapeControlCharacters, reportError, UsageError } from '../report'

export default defineCommand({
  operands: 'QUESTION [FILE...]',
  description:
    'Prints the tables that best match a question, or a prompt that asks it of them. Exits 1 if none matches.',
  examples: ['"net sales in 2023" filings/', '"Which alloy is strongest?" *.html --prompt --max-tokens 2000'],
  flags: {
    top: { ...createIntegerFlag(1, 'The maximum number of tables (default: 5)'), short: 'k' },
    json: createBooleanFlag('Print each table as a line of JSON, with its source and score'),
    prompt: createBooleanFlag('Print a prompt for a language model'),
    maxTokens: createIntegerFlag(1, "The prompt's budget (default: 4000)"),
    language: createEnumFlag(LANGUAGES, "The prompt's language (default: the question's)"),
    ...READ_FLAGS,
    ...INPUT_FLAGS,
  },
  async run(flags, [question = '', ...paths]) {
    const { top, maxTokens, language, limit: limits } = flags
    if (question.trim() === '') throw new UsageError('Pass a question, in quotes, before the files.')
    if (flags.prompt && flags.json) throw new UsageError('Choose one of --prompt and --json.')
    if (!flags.prompt && (maxTokens || language))
      throw new UsageError('--max-tokens and --language need --prompt.')

    const index = new TableIndex({ limits })
    await forEachInput(listInputs(paths), async (input) => {
      const { limits: _, ...readOptions } = toDocumentOptions(flags, input)
      await index.addDocument(input.name, await readText(input, flags), readOptions)
    })
    if (index.size === 0) return reportError(undefined, createNoTableError())
    const hits = (await index.search(question, { k: top })).map((hit) => ({
      ...hit,
      source: hit.id.replace(/#(\d+)$/, ', table $1'),
    }))
    if (hits.length === 0)
      return reportError(undefined, `No word of the question is in the ${formatCount(index.size, 'table')}.`)

    if (flags.prompt) {
      // Only a prompt needs the tokenizer, which is slow to load.
      const { buildPrompt } = await import('../../qa/prompt')
      return writeStdout(`${buildPrompt(question, hits, { maxTokens, language, limits })}\n`)
    }
    const formatHit = (hit: Hit, hitIndex: number) =>
      escapeControlCharacters(
        [
          `[${hitIndex + 1}] ${hit.source} (score ${hit.score.toPrecision(3)})`,
          ...Object.values(getTitleAndContext(hit)),
          stringify(hit.table, { limits }),
        ]
          .filter(Boolean)
          .join('\n'),
      )
    await writeStdout(
      flags.json
        ? hits.map((hit) => `${JSON.stringify(hit)}\n`).join('')
        : `${hits.map(formatHit).join('\n\n')}\n`,
    )
  },
})
