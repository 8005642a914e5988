// `tablefold expand`: replaces the blocks of a shrunk document or a model's reply with HTML tables.

import { expand } from '../../api/document'
import { PROSE_SOURCES } from '../../document/expand'
import { SYNTAXES } from '../../document/syntax'
import { defineCommand } from '../command'
import { CONVERT_FLAGS, convertAll, ORIGINAL_FLAGS } from '../convert'
import { createBooleanFlag, createEnumFlag, cssFlag } from '../flags'
import { DOCUMENT_EXTENSIONS } from '../input'

export default defineCommand({
  operands: '[FILE...]',
  description:
    "Converts each tablefold block of a document or a model's reply into an HTML table, and copies the rest.",
  examples: [
    'small.html > page.html',
    'reply.md --original page.html',
    'translated/ --original pages/ --out-dir site/',
  ],
  flags: {
    ...ORIGINAL_FLAGS,
    prose: createEnumFlag(PROSE_SOURCES, 'With --original: whose text surrounds the tables (default: reply)'),
    editable: createBooleanFlag('With --original: require the placeholders of shrink --editable'),
    css: cssFlag,
    syntax: createEnumFlag(
      SYNTAXES,
      'The syntax of the input and the original (default: detected from their content)',
    ),
    ...CONVERT_FLAGS,
  },
  run: (flags, paths) =>
    convertAll(flags, paths, {
      convertText: (text, _, original) =>
        expand(text, {
          original: original?.text,
          prose: flags.prose,
          editable: flags.editable,
          css: flags.css,
          syntax: flags.syntax,
          limits: flags.limit,
        }),
      inputExtensions: [...DOCUMENT_EXTENSIONS, '.txt'],
      isCompactInput: true,
    }),
})
