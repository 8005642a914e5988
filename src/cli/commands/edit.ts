// `tablefold edit`: applies a JSON list of edits to the tables of a document.

import { applyEdits } from '../../api/edit'
import type { Edit } from '../../transform/write-back/operations'
import { readLeadingCodeFence } from '../../util/code-fence'
import type { Limits } from '../../util/limits'
import { defineCommand } from '../command'
import { CONVERT_FLAGS, convertAll } from '../convert'
import { createBooleanFlag, createStringFlag, READ_FLAGS } from '../flags'
import { createFileInput, getSyntax, listInputs, readText } from '../input'
import { UsageError, wrapError } from '../report'

const { syntax, css, headerRows } = READ_FLAGS

export default defineCommand({
  operands: '[FILE...]',
  description:
    'Applies a JSON list of edits to the tables of an HTML or Markdown document, and copies the rest.',
  examples: [
    'page.html --edits edits.json > edited.html',
    `prices.md --in-place --edits '[{"op":"deleteRow","row":"Tin"}]'`,
  ],
  flags: {
    edits: createStringFlag('FILE', 'The edits: a JSON file, - for standard input, or the JSON array itself'),
    noTidy: createBooleanFlag('Count the rows and columns that exist only for layout'),
    syntax,
    css,
    headerRows,
    ...CONVERT_FLAGS,
  },
  async run(flags, paths) {
    if (flags.edits === undefined) throw new UsageError('--edits FILE is required.')
    if (flags.edits === '-' && (paths.length === 0 || paths.includes('-')))
      throw new UsageError('The edits and the document cannot both come from standard input.')
    const edits = await readEdits(flags.edits, flags.limit)
    await convertAll(flags, paths, {
      convertText: (text, input) =>
        applyEdits(text, edits, {
          syntax: getSyntax(input, flags),
          css: flags.css,
          headerRows: flags.headerRows,
          tidy: !flags.noTidy,
          limits: flags.limit,
        }),
    })
  },
})

/** A model often puts its JSON in a code fence. `applyEdits` validates the result. */
async function readEdits(argument: string, limit: Limits): Promise<Edit[]> {
  try {
    const isInline = /^\s*\[\s*[{\]]/.test(argument)
    const input = argument === '-' ? listInputs([], [])[0]! : createFileInput(argument)
    const text = isInline
      ? argument
      : await readText(input, { encoding: undefined, limit, quotesMarkup: true })
    return JSON.parse(readLeadingCodeFence(text)?.text ?? text)
  } catch (error) {
    throw wrapError('--edits', error)
  }
}
