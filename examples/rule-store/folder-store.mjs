// A rule store for TableAdapter: one JSON file for each schema, to read, edit and keep under version control.

import { randomUUID } from 'node:crypto'
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises'
import { join } from 'node:path'

/**
 * @param {string} directory
 * @returns {import('tablefold/adapt').RuleStore}
 * @example new TableAdapter({ llm, model, store: folderStore('rules') })
 */
export function folderStore(directory) {
  const getPath = (schema) => join(directory, `${encodeURIComponent(schema)}.json`)
  return {
    async get(schema) {
      try {
        return JSON.parse(await readFile(getPath(schema), 'utf8'))
      } catch (cause) {
        if (cause.code === 'ENOENT') return undefined
        // Treating a corrupt file as missing would let the LLM overwrite the user's edits.
        throw new Error(`Repair or delete ${getPath(schema)}: ${cause.message}`, { cause })
      }
    },
    async set(schema, stored) {
      await mkdir(directory, { recursive: true })
      const temporaryPath = `${getPath(schema)}.${randomUUID()}`
      await writeFile(temporaryPath, `${JSON.stringify(stored, null, 2)}\n`)
      await rename(temporaryPath, getPath(schema))
    },
  }
}
