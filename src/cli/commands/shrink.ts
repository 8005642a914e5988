// `tablefold shrink`: replaces the tables of a document with blocks, and copies all other text.

import { shrink } from '../../api/document'
import { FORMATS } from '../../formats/index'
import { defineCommand } from '../command'
import { CONVERT_FLAGS, convertAll } from '../convert'
import { createBooleanFlag, createEnumFlag, READ_FLAGS } from '../flags'
import { toDocumentOptions } from '../input'

export default defineCommand({
  operands: '[FILE...]',
  description: 'Replaces each table of an HTML or Markdown document with compact text, and copies the rest.',
  examples: [
    'page.html > small.html',
    'report.md --format json --no-tidy',
    'pages/ --out-dir small/',
    '--jsonl --field html < crawl.jsonl > small.jsonl',
  ],
  flags: {
    format: createEnumFlag(FORMATS, 'The format of each table (default: grid); only the first three expand'),
    noTidy: createBooleanFlag('Keep rows, columns and cells that exist only for layout'),
    editable: createBooleanFlag(
      'Mark links, images and styled runs with placeholders, for expand --original',
    ),
    ...READ_FLAGS,
    ...CONVERT_FLAGS,
  },
  run: (flags, paths) =>
    convertAll(flags, paths, {
      convertText: (text, input) =>
        shrink(text, {
          ...toDocumentOptions(flags, input),
          format: flags.format,
          tidy: !flags.noTidy,
          editable: flags.editable,
        }),
    }),
})
