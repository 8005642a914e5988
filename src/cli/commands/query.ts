// `tablefold query`: runs a JSON query on one table of a document, a CSV file or compact text.

import { resolveInputSettings } from '../../api/arguments'
import { createNoTableError, parseTableList } from '../../api/table-list'
import type { DocumentOptions } from '../../document/options'
import { detectFormat, FORMATS, serializeGrid } from '../../formats/index'
import { readDocumentBlocks } from '../../markdown/blocks'
import type { Grid } from '../../model/grid'
import { tidyGrid } from '../../transform/tidy/index'
import { TablefoldError } from '../../util/error'
import type { Limits } from '../../util/limits'
import { formatCount } from '../../util/pluralize'
import { localeValidator } from '../../values/locale'
import { createDataTable } from '../../values/query/data-table'
import { executeQuery } from '../../values/query/execute'
import { createResultGrid } from '../../values/query/index'
import { formatList } from '../../values/query/messages'
import { parseQuery, type Query } from '../../values/query/schema'
import { defineCommand } from '../command'
import {
  createBooleanFlag,
  createEnumFlag,
  createIntegerFlag,
  createStringFlag,
  INPUT_FLAGS,
  READ_FLAGS,
} from '../flags'
import { forEachInput, listInputs, readText, toDocumentOptions } from '../input'
import { writeStdout } from '../output'
import { printMessage, UsageError } from '../report'

interface SourceTable {
  grid: Grid
  /** The texts directly above the table, nearest first. */
  titles: string[]
}

const MAX_TITLE_COUNT = 3
const MAX_LISTED_TABLES = 20
const MAX_LISTED_COLUMNS = 5

export default defineCommand({
  operands: 'QUERY [FILE]',
  description: `Runs a query on one table of a document, a CSV file or compact text. Notes go to standard error.
QUERY is a JSON object with any of these fields. A COLUMN is a name, or an index from 0.
  "where":     [{"column": COLUMN, "op": = != < <= > >= contains in, "value": VALUE}]
  "groupBy":   [COLUMN]
  "aggregate": [{"op": sum mean min max count, "column": COLUMN}]
  "orderBy":   [{"column": COLUMN, "direction": asc desc}]
  "columns":   [COLUMN], "offset": N, "limit": N`,
  examples: [
    `'{"groupBy":["Region"],"aggregate":[{"op":"sum","column":"Sales"}]}' orders.csv`,
    `'{"where":[{"column":"2024","op":">","value":1000}]}' filing.html --table 12 --format csv`,
  ],
  flags: {
    table: createIntegerFlag(1, 'The number of the table, from 1; needed if there are several'),
    format: createEnumFlag(FORMATS, 'The format of the result (default: grid)'),
    json: createBooleanFlag('Print { columns, rows, notes } as JSON, with aggregates as numbers'),
    locale: createStringFlag('TAG', 'The locale of numbers and dates (default: inferred for each column)'),
    ...READ_FLAGS,
    ...INPUT_FLAGS,
  },
  async run(flags, [queryText, ...paths]) {
    const query = parseQueryArgument(queryText)
    if (flags.json && flags.format) throw new UsageError('Choose one of --json and --format.')
    if (flags.locale && !localeValidator.test(flags.locale))
      throw new UsageError(`--locale must be ${localeValidator.description}.`)
    const inputs = listInputs(paths)
    if (inputs.length > 1) throw new UsageError('A query reads one table. Pass one file.')

    await forEachInput(inputs, async (input) => {
      const tables = readTables(await readText(input, flags), toDocumentOptions(flags, input))
      const { grid, titles } = selectTable(tables, flags.table)
      // Column indexes are those of the tidied table that `shrink` and `search` show.
      const execution = executeQuery(createDataTable(tidyGrid(grid), flags.locale), query, { titles })
      const { columns, rows, notes } = execution
      if (flags.json) return writeStdout(`${JSON.stringify({ columns, rows, notes })}\n`)
      const { format = 'grid' } = flags
      // In the other formats, a program would read a section label as a record.
      const sections = format === 'grid' ? execution.sections : []
      await writeStdout(
        `${serializeGrid(createResultGrid({ columns, rows, sections }, flags.limit), format)}\n`,
      )
      for (const note of notes) printMessage(note)
    })
  },
})

function parseQueryArgument(text: string | undefined): Query {
  if (!text?.trimStart().startsWith('{'))
    throw new UsageError(`Pass a JSON query, such as '{"limit":5}', before the file.`)
  try {
    return parseQuery(JSON.parse(text))
  } catch (error) {
    throw new UsageError(`The query is invalid: ${(error as Error).message}`)
  }
}

function readTables(text: string, options: DocumentOptions & { limits: Limits }): SourceTable[] {
  const format = options.syntax ?? detectFormat(text, 'html')
  const readCompactText = () => parseTableList(text, options.limits).map((grid) => ({ grid, titles: [] }))
  if (format === 'json') return readCompactText()
  const readSettings = resolveInputSettings('The document', text, options)
  const tables: SourceTable[] = []
  let titles: string[] = []
  for (const block of readDocumentBlocks(text, { readSettings, syntax: options.syntax, images: false })) {
    if (block.kind === 'table') {
      tables.push({ grid: block.grid, titles: titles.slice(-MAX_TITLE_COUNT).reverse() })
      titles = []
    } else if (block.kind !== 'break') titles.push(block.text)
  }
  // Almost any text is valid grid text, so it is the last candidate.
  return tables.length === 0 && format === 'grid' ? readCompactText() : tables
}

function selectTable(tables: SourceTable[], tableNumber: number | undefined): SourceTable {
  if (tables.length === 0) throw createNoTableError()
  const table = tableNumber === undefined && tables.length > 1 ? undefined : tables[(tableNumber ?? 1) - 1]
  if (table) return table
  const choices = tables.slice(0, MAX_LISTED_TABLES).map(({ grid }, index) => {
    const names = createDataTable(tidyGrid(grid), undefined).columns.map(({ name }) => name)
    return `${index + 1}: ${formatList(names, MAX_LISTED_COLUMNS)}`
  })
  if (tables.length > MAX_LISTED_TABLES) choices.push('Use "tablefold search" to find the others.')
  throw new TablefoldError(
    'INVALID_ARGUMENT',
    `The input has ${formatCount(tables.length, 'table')}. Choose one with --table:\n${choices.join('\n')}`,
  )
}
