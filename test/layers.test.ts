// Enforces the import direction between the directories of src. docs/architecture.md describes the layers.

import { readdirSync, readFileSync } from 'node:fs'
import { join, posix, sep } from 'node:path'
import { expect, test } from 'vitest'

const SOURCE_DIRECTORY = join(import.meta.dirname, '../src')

/** A directory may import from earlier entries only. Directories in one entry do not import each other. */
const LAYERS = [
  ['util'],
  ['model'],
  ['analysis'],
  ['transform'],
  ['formats'],
  ['document'],
  ['api'],
  ['markdown'],
  ['values', 'llm'],
  ['tokens'],
  ['qa', 'adapt'],
  ['cli'],
]

const getDirectory = (path) => path.split('/')[0]
const getLayerIndex = (path) => LAYERS.findIndex((directories) => directories.includes(getDirectory(path)))

function isAllowedImport(importer, imported) {
  if (imported === '../package.json') return getDirectory(importer) === 'cli'
  if (importer === 'index.ts') return getLayerIndex(imported) <= getLayerIndex('api')
  if (getDirectory(importer) === getDirectory(imported)) return true
  return getLayerIndex(imported) >= 0 && getLayerIndex(imported) < getLayerIndex(importer)
}

/** Returns the imported paths, relative to src, that the file at `path` may not import. */
function findForbiddenImports(path, source) {
  return Array.from(source.matchAll(/(?:\bfrom |\bimport ?\(?)'(\.[^']*)'/g), ([, specifier]) =>
    posix.join(posix.dirname(path), specifier),
  ).filter((imported) => !isAllowedImport(path, imported))
}

test('every source file imports only from its own directory and from lower layers', () => {
  const paths = readdirSync(SOURCE_DIRECTORY, { recursive: true })
    .filter((path) => path.endsWith('.ts'))
    .map((path) => path.replaceAll(sep, '/'))
  const violations = paths.flatMap((path) =>
    findForbiddenImports(path, readFileSync(join(SOURCE_DIRECTORY, path), 'utf8')).map(
      (imported) => `${path} imports ${imported}`,
    ),
  )
  expect(paths.filter((path) => getLayerIndex(path) < 0)).toEqual(['index.ts'])
  expect(violations).toEqual([])
})

test.each([
  ['model/grid.ts', "import { a } from '../formats/index'", 'formats/index'],
  ['adapt/adapter.ts', "import type { A } from '../qa/ask'", 'qa/ask'],
  ['api/table.ts', "const a = await import('../values/normalize')", 'values/normalize'],
  ['document/scan.ts', "import '../tokens/count'", 'tokens/count'],
  ['qa/entry.ts', "import { compress } from '../index'", 'index'],
  ['index.ts', "export { a } from './markdown/index'", 'markdown/index'],
])('reports a forbidden import in %s', (path, source, imported) => {
  expect(findForbiddenImports(path, source)).toEqual([imported])
})
