// Runs the LangChain.js and LlamaIndex.TS recipes with the real libraries.

import { expect, test } from 'vitest'
import { createProject, findCodeBlock, importFromSource, runModule } from './code-blocks'

const PAGE =
  '<h1>Stock</h1><p>Counted in May.</p><h2>Ores</h2><table><tr><th>Metal<th>Tons<tr><td>Tin<td>4</table>'
const EXPECTED_CHUNKS = [
  [
    '# Stock\n\nCounted in May.',
    { source: 'a.html', headings: ['Stock'], start: 0, end: PAGE.indexOf('<h2>') },
  ],
  [
    'Caption: Ores\nMetal|Tons\n---\nTin|4',
    { source: 'a.html', headings: ['Stock', 'Ores'], start: PAGE.indexOf('<table>'), end: PAGE.length },
  ],
]

/** Runs `code` with the recipe that defines `className` imported, and returns the JSON that it prints. */
function runWithRecipe(className, code) {
  const cwd = createProject(
    { 'parser.mts': importFromSource(findCodeBlock(`class ${className}`)) },
    'examples/loaders',
  )
  const { stdout, stderr, status } = runModule(
    `import { ${className} } from './parser.mts'\nconst page = ${JSON.stringify(PAGE)}\n${code}`,
    cwd,
  )
  expect(status, stderr).toBe(0)
  return JSON.parse(stdout)
}

test('the LangChain.js splitter keeps and extends the metadata', () => {
  const [documents, texts] = runWithRecipe(
    'TablefoldSplitter',
    `import { Document } from '@langchain/core/documents'
    const splitter = new TablefoldSplitter({ chunkSize: 512, chunkOverlap: 0 })
    const documents = await splitter.splitDocuments([new Document({ pageContent: page, metadata: { source: 'a.html' } })])
    console.log(JSON.stringify([documents, await splitter.splitText(page)]))`,
  )
  expect(documents.map(({ pageContent, metadata }) => [pageContent, metadata])).toEqual(EXPECTED_CHUNKS)
  expect(texts).toEqual(EXPECTED_CHUNKS.map(([text]) => text))
})

test('the LlamaIndex.TS node parser runs in an ingestion pipeline', () => {
  const nodes = runWithRecipe(
    'TablefoldNodeParser',
    `import { Document, IngestionPipeline } from 'llamaindex'
    const documents = [new Document({ id_: 'a', text: page, metadata: { source: 'a.html' } })]
    const nodes = await new IngestionPipeline({ transformations: [new TablefoldNodeParser()] }).run({ documents })
    console.log(JSON.stringify(nodes.map((node) => [node.text, node.metadata, node.sourceNode.nodeId])))`,
  )
  expect(nodes).toEqual(EXPECTED_CHUNKS.map((chunk) => [...chunk, 'a']))
})
