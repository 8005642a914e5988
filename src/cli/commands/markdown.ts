// `tablefold markdown`: converts a whole document to Markdown, with a block for each data table.

import { FORMATS } from '../../formats/index'
import { toMarkdown } from '../../markdown/index'
import { defineCommand } from '../command'
import { CONVERT_FLAGS, convertAll } from '../convert'
import { createBooleanFlag, createEnumFlag, READ_FLAGS } from '../flags'
import { toDocumentOptions } from '../input'

/** The conversion is one-way, so it never replaces its input. */
const { inPlace: _, ...OUTPUT_FLAGS } = CONVERT_FLAGS

export default defineCommand({
  operands: '[FILE...]',
  description: 'Converts the prose of a document to Markdown, and each data table to compact text.',
  examples: [
    'page.html > prompt.md',
    'page.html --links --emphasis --images',
    'pages/ --out-dir prompts/',
    '--jsonl --field html < crawl.jsonl > prompts.jsonl',
  ],
  flags: {
    format: createEnumFlag(FORMATS, 'The format of each table (default: grid); only the first three expand'),
    noTidy: createBooleanFlag('Keep rows, columns and cells that exist only for layout'),
    ...READ_FLAGS,
    images: createBooleanFlag('Keep image sources (default: only the alt text)'),
    ...OUTPUT_FLAGS,
  },
  run: (flags, paths) =>
    convertAll({ ...flags, inPlace: false }, paths, {
      convertText(text, input) {
        const { format, noTidy, images, jsonl } = flags
        const markdown = toMarkdown(text, {
          ...toDocumentOptions(flags, input),
          format,
          tidy: !noTidy,
          images,
        })
        // `convertAll` ends a file with a line break.
        return jsonl ? markdown : markdown.replace(/\n$/, '')
      },
      outputExtension: '.md',
      separator: '\n\n',
    }),
})
