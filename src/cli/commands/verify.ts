// `tablefold verify`: checks that the tables in the user's files round-trip without loss.

import { readGrids } from '../../api/compare'
import { restore } from '../../api/table'
import { requireTables } from '../../api/table-list'
import { resolveReadOptions } from '../../formats/html/options'
import { LOSSLESS_FORMATS, serializeGrid } from '../../formats/index'
import type { Grid } from '../../model/grid'
import { diffGrids } from '../../transform/diff'
import { formatCount } from '../../util/pluralize'
import { defineCommand } from '../command'
import { createEnumFlag, createStringFlag, INPUT_FLAGS, READ_FLAGS } from '../flags'
import { createFileInput, forEachInput, type Input, listInputs, readText, toDocumentOptions } from '../input'
import { writeStdout } from '../output'
import { escapeControlCharacters, wrapError } from '../report'

const MAX_LISTED_DIFFERENCES = 20

export default defineCommand({
  operands: '[FILE...]',
  description:
    'Round-trips each table through each lossless format, and lists the differences. Exits 1 if there are any.',
  examples: ['page.html', 'pages/ --links --emphasis', 'edited.html --against page.html'],
  flags: {
    format: createEnumFlag(LOSSLESS_FORMATS, 'Check only this format'),
    against: createStringFlag('FILE', 'Compare with the tables of this document instead'),
    ...READ_FLAGS,
    ...INPUT_FLAGS,
  },
  async run(flags, paths) {
    const { against, links, emphasis, limit: limits } = flags
    const formats = flags.format ? [flags.format] : LOSSLESS_FORMATS
    const readTables = async (input: Input) =>
      requireTables(await readText(input, flags), toDocumentOptions(flags, input)).map(({ grid }) => grid)
    const findDifferences = (tables: Grid[], otherTables: Grid[]): string[] =>
      diffGrids(tables, otherTables).map(({ message }) => message)
    const checkRoundTrips = (tables: Grid[]): string[] =>
      formats.flatMap((format) => {
        const html = tables.map((grid) => restore(serializeGrid(grid, format), { limits })).join('')
        const restored = readGrids(html, resolveReadOptions({ links, emphasis, limits }))
        return findDifferences(tables, restored).map((message) => `through ${format}: ${message}`)
      })

    const expectedTables =
      against &&
      (await readTables(createFileInput(against)).catch((error) => Promise.reject(wrapError(against, error))))
    await forEachInput(listInputs(paths), async (input) => {
      const tables = await readTables(input)
      const differences = expectedTables ? findDifferences(tables, expectedTables) : checkRoundTrips(tables)
      const method = expectedTables ? `as in ${against}` : `through ${formats.join(', ')}`
      await printResult(
        input.name,
        differences,
        `ok, ${formatCount(tables.length, 'table')} the same ${method}`,
      )
    })
  },
})

async function printResult(name: string, differences: string[], successMessage: string): Promise<void> {
  const lines = differences.slice(0, MAX_LISTED_DIFFERENCES)
  if (differences.length > MAX_LISTED_DIFFERENCES)
    lines.push(`and ${differences.length - MAX_LISTED_DIFFERENCES} more`)
  if (differences.length > 0) process.exitCode = 1
  else lines.push(successMessage)
  for (const line of lines) await writeStdout(escapeControlCharacters(`${name}: ${line}\n`))
}
