// `tablefold compress`: prints only the tables of a document, in any format.

import { extractTableList } from '../../api/table-list'
import { FORMAT_REGISTRY, FORMATS } from '../../formats/index'
import { defineCommand } from '../command'
import { CONVERT_FLAGS, convertAll } from '../convert'
import { createBooleanFlag, createEnumFlag, READ_FLAGS } from '../flags'
import { toDocumentOptions } from '../input'

export default defineCommand({
  operands: '[FILE...]',
  description:
    'Prints the tables of a document and nothing else: one per line in JSON, else separated by blank lines.',
  examples: ['table.html', 'page.html --format json > tables.json', 'filing.html --tidy --format csv'],
  flags: {
    format: createEnumFlag(FORMATS, 'The format of each table (default: grid); only the first three restore'),
    tidy: createBooleanFlag('Remove rows, columns and cells that exist only for layout'),
    ...READ_FLAGS,
    ...CONVERT_FLAGS,
  },
  run({ format = 'grid', ...flags }, paths) {
    return convertAll(flags, paths, {
      convertText: (text, input) =>
        extractTableList(text, { ...toDocumentOptions(flags, input), format, tidy: flags.tidy }),
      outputExtension: FORMAT_REGISTRY[format].extension,
      separator: FORMAT_REGISTRY[format].separator,
    })
  },
})
