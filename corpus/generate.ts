// `npm run corpus -- [DIRECTORY]` writes the synthetic tables to DIRECTORY, by default corpus/tables.

import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { generateSyntheticTables } from './synthetic/tables'

const outputDirectory = process.argv[2] ?? join(import.meta.dirname, 'tables')
const tables = generateSyntheticTables()
for (const [path, html] of tables) {
  mkdirSync(dirname(join(outputDirectory, path)), { recursive: true })
  writeFileSync(join(outputDirectory, path), html)
}
console.log(`Wrote ${tables.size} synthetic tables to ${outputDirectory}.`)
