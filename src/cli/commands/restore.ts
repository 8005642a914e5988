// `tablefold restore`: converts the output of `compress` back to HTML.

import { restoreTableList } from '../../api/table-list'
import { defineCommand } from '../command'
import { CONVERT_FLAGS, convertAll, ORIGINAL_FLAGS } from '../convert'
import { cssFlag } from '../flags'

export default defineCommand({
  operands: '[FILE...]',
  description: 'Converts grid text or JSON, for one table or several, into HTML tables.',
  examples: ['table.json > table.html', 'edited.txt --original table.html'],
  flags: { ...ORIGINAL_FLAGS, css: cssFlag, ...CONVERT_FLAGS },
  run: (flags, paths) =>
    convertAll(flags, paths, {
      convertText: (text, _, original) =>
        restoreTableList(text, {
          original: original?.text,
          syntax: original?.syntax,
          css: flags.css,
          limits: flags.limit,
        }),
      inputExtensions: ['.txt', '.json'],
      outputExtension: '.html',
      isCompactInput: true,
      separator: flags.original ? undefined : '\n\n',
    }),
})
