// Draws a reproducible sample of the `table` elements in the corpus documents, nested ones included. parse5 finds
// them, so the sample does not depend on the scanner under test.

import { createHash } from 'node:crypto'
import { parse, type DefaultTreeAdapterTypes as Tree } from 'parse5'
import { readSamples, type Sample } from '../corpus/samples'

const SEED = 'layout-1'

export interface CorpusTable {
  document: Sample
  /** The document's id and the index of the table in it, such as `pages/docs/x.html#3`. */
  position: string
  /** A hash of the table's source, which detects a changed corpus file. */
  digest: string
  start: number
  element: Tree.Element
}

const computeHash = (text: string): string => createHash('sha256').update(text).digest('hex')

export function findElements(node: Tree.Node, namePattern: RegExp): Tree.Element[] {
  const descendants =
    'childNodes' in node ? node.childNodes.flatMap((child) => findElements(child, namePattern)) : []
  return 'tagName' in node && namePattern.test(node.tagName) ? [node, ...descendants] : descendants
}

/** Returns every table, in an order that the seed determines. A sample is a prefix of the result. */
export function readShuffledTables(): CorpusTable[] {
  const tables = readSamples('documents', 'pages').flatMap((document) =>
    findElements(parse(document.text, { sourceCodeLocationInfo: true }), /^table$/).map((element, index) => {
      const { startOffset, endOffset } = element.sourceCodeLocation!
      const position = `${document.id}#${index}`
      const digest = computeHash(document.text.slice(startOffset, endOffset)).slice(0, 12)
      return {
        document,
        position,
        digest,
        start: startOffset,
        element,
        sortKey: computeHash(SEED + position),
      }
    }),
  )
  return tables.sort((a, b) => (a.sortKey < b.sortKey ? -1 : 1))
}
