// Generates the synthetic corpus. Each table has its own seed, so a change to one family does not affect the
// others.

import { createLayout } from './layout'
import { SERIALIZERS } from './markup'
import { Random } from './random'
import { SCHEMA_FACTORIES } from './schemas'

const TABLES_PER_FAMILY = 50

/** Returns the HTML of each table, keyed by its path relative to corpus/tables. */
export function generateSyntheticTables(): Map<string, string> {
  const tables = new Map<string, string>()
  for (const [family, createSchema] of Object.entries(SCHEMA_FACTORIES)) {
    for (let index = 0; index < TABLES_PER_FAMILY; index++) {
      const language = index % 2 === 0 ? 'en' : 'zh'
      const path = `${family}/${String(index + 1).padStart(2, '0')}-${language}.html`
      const random = new Random(path)
      tables.set(
        path,
        SERIALIZERS[index % SERIALIZERS.length]!(createLayout(createSchema(random), language, random)),
      )
    }
  }
  return tables
}
