// Trains the embedder on a few triples, and searches with the result.

import { execFile } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'
import { ROOT } from '../../../harness/corpus/samples'
import { RECIPES_DIRECTORY, startEmbedder } from '../../../harness/models/retrieval'
import { TableIndex } from '../../../src/qa/index'

/** Returns the directory of the trained model. */
async function trainEmbedder(triples, ...flags) {
  const directory = mkdtempSync(join(tmpdir(), 'embedder-'))
  onTestFinished(() => rmSync(directory, { recursive: true }))
  const [triplesPath, modelDirectory] = [join(directory, 'triples.jsonl'), join(directory, 'model')]
  writeFileSync(triplesPath, triples.map((triple) => `${JSON.stringify(triple)}\n`).join(''))
  const script = join(RECIPES_DIRECTORY, 'train_embedder.py')
  await promisify(execFile)(join(ROOT, 'examples/python.sh'), [script, triplesPath, modelDirectory, ...flags])
  return modelDirectory
}

test('TableIndex finds tables by an association that only the triples contain', async () => {
  const tables = { metals: 'Alloy|Yield\n---\nSteel|250', fruit: 'Fruit|Price\n---\nApple|2' }
  const passages = {}
  for (const [id, table] of Object.entries(tables)) {
    const embed = ([text]) => {
      passages[id] = { id, text }
      return [[1]]
    }
    await new TableIndex({ embed }).add(id, table)
  }
  // The base model matches each question with the other table.
  const triples = [
    { question: 'banana', positive: passages.metals, negatives: [passages.fruit] },
    { question: 'titanium', positive: passages.fruit, negatives: [] },
  ]
  const model = await trainEmbedder(triples, '--epochs', '12')
  const index = new TableIndex({ embed: await startEmbedder({ model, dtype: 'fp32' }) })
  await index.addAll(Object.entries(tables).map(([id, table]) => ({ id, table })))
  const [[first], [second]] = [await index.search('banana'), await index.search('titanium')]
  expect([first.id, second.id]).toEqual(['metals', 'fruit'])
})

test('a malformed triple is reported with its line number', async () => {
  await expect(trainEmbedder([{ question: 'Who?' }])).rejects.toThrow(/Line 1 of .* is not a triple/)
})
