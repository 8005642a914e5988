// Finds the page numbers and the running headers and footers of a paginated document. They stand between a table
// and its title or its next part, and are no content by themselves.

import type { DocumentBlock, HeadingBlock, ProseBlock } from './blocks'

export type PageMargins = ReadonlyMap<DocumentBlock, 'pageNumber' | 'runningText'>
type TextBlock = HeadingBlock | ProseBlock

const MAX_RUNNING_TEXT_LENGTH = 160
/** The number of blocks at each edge of a page that can be a header or a footer. */
const MAX_MARGIN_BLOCKS = 5
const MIN_REPEAT_COUNT = 3

const LABELED_PAGE_NUMBER =
  /^(?:(?:page|seite|página|pagina|p\.) ?(?:[a-z]-)?\d{1,4}(?: ?(?:of|von|de|di|sur|\/) ?(?:[a-z]-)?\d{1,4})?|[-–—] ?(?:\d{1,4}|[ivx]{1,6}) ?[-–—]|第 ?\d+ ?[页頁](?:[ ,，/]*共 ?\d+ ?[页頁])?)$/i
const BARE_PAGE_NUMBER = /^(?:(?:[A-Z]{1,3}-)?\d{1,3}(?: ?(?:of|\/) ?\d{1,3})?|[ivx]{1,6})$/
/** The page number in a footer such as `Annual report 2024 | 17`. */
const EDGE_NUMBER = /^\d{1,3}(?= )|(?<= )\d{1,3}(?=(?: of \d+)?$)/

const isShortText = (block: DocumentBlock | undefined): block is TextBlock =>
  (block?.kind === 'prose' || block?.kind === 'heading') && block.text.length <= MAX_RUNNING_TEXT_LENGTH

function isPageNumber(blocks: readonly DocumentBlock[], index: number, lastPage: number): boolean {
  const block = blocks[index]
  if (!isShortText(block)) return false
  // Markdown reads `- 3 -` as a list item.
  if (LABELED_PAGE_NUMBER.test(block.text) || LABELED_PAGE_NUMBER.test(block.markdown)) return true
  if (!BARE_PAGE_NUMBER.test(block.text) || /^(?:[-*+>]|\d+\.) /.test(block.markdown)) return false
  const [previous, next] = [blocks[index - 1], blocks[index + 1]]
  const isValue = previous?.kind === 'heading' || (previous?.kind === 'prose' && previous.text.endsWith(':'))
  const isNextPage = Number(block.text) === lastPage + 1
  if (isNextPage && previous?.kind === 'table') return true
  if (isValue && !isNextPage && blocks[index + 2]?.kind !== 'table') return false
  return (
    previous?.kind === 'break' ||
    next?.kind === 'break' ||
    (previous?.kind === 'table' && next?.kind === 'table')
  )
}

/** Returns the short texts next to the page boundary at `index`, nearest first. `step` is 1 or -1. */
function getEdgeBlocks(blocks: readonly DocumentBlock[], index: number, step: number, margins: PageMargins) {
  const edge: TextBlock[] = []
  for (let position = index + step; edge.length < MAX_MARGIN_BLOCKS; position += step) {
    const block = blocks[position]
    if (!isShortText(block) || margins.has(block) || block.text.endsWith(':')) break
    // The text under a heading is the content of its section, however often it repeats.
    if (step < 0 && (block.kind === 'heading' || blocks[position - 1]?.kind === 'heading')) break
    edge.push(block)
  }
  return edge
}

export function findPageMargins(blocks: readonly DocumentBlock[]): PageMargins {
  const margins = new Map<DocumentBlock, 'pageNumber' | 'runningText'>()
  let lastPage = Number.NaN
  for (const [index, block] of blocks.entries()) {
    if (block.kind !== 'prose' || !isPageNumber(blocks, index, lastPage)) continue
    margins.set(block, 'pageNumber')
    lastPage = Number(block.text)
  }
  const hasPageNumbers = margins.size > 0
  const isBoundary = (block: DocumentBlock | undefined) =>
    block !== undefined && (block.kind === 'break' || margins.has(block))

  // The key of a text with a page number holds the difference from the page index, which is constant.
  const edges: { block: TextBlock; keys: string[] }[][] = []
  const addEdge = (index: number, step: number, page: number) =>
    edges.push(
      getEdgeBlocks(blocks, index, step, margins).map((block) => ({
        block,
        keys: [block.text, block.text.replace(EDGE_NUMBER, (number) => `\0${Number(number) - page}`)],
      })),
    )
  let pageCount = 1
  for (const [index, block] of blocks.entries()) {
    if (!isBoundary(block)) continue
    if (!isBoundary(blocks[index - 1])) addEdge(index, -1, pageCount++)
    addEdge(index, 1, pageCount)
  }
  if (pageCount === 1) return margins
  addEdge(-1, 1, 1)
  addEdge(blocks.length, -1, pageCount)

  const blocksByKey = new Map<string, Set<TextBlock>>()
  for (const { block, keys } of edges.flat())
    for (const key of keys) blocksByKey.getOrInsertComputed(key, () => new Set()).add(block)
  const minCount = Math.min(MIN_REPEAT_COUNT, Math.max(2, pageCount - 1))
  // Without page numbers, a rule may separate records, so a text must repeat on most pages, and is content once.
  const isRunning = (block: TextBlock, key: string) => {
    const repeats = blocksByKey.get(key)!
    if (repeats.size < minCount) return false
    if (hasPageNumbers || key !== block.text) return true
    return 2 * repeats.size > pageCount && repeats.values().next().value !== block
  }
  for (const edge of edges) {
    for (const { block, keys } of edge) {
      if (!keys.some((key) => isRunning(block, key))) break
      if (block.kind === 'prose') margins.set(block, 'runningText')
    }
  }
  return margins
}

/** Returns each page number that ends a page and is in sequence with its neighbor, and the page break after it. */
export function findPageBoundaries(
  blocks: readonly DocumentBlock[],
  margins: PageMargins,
): Set<DocumentBlock> {
  const pages = blocks.flatMap((block, index) =>
    block.kind === 'prose' && margins.get(block) === 'pageNumber'
      ? { block, next: blocks[index + 1], number: Number(/\d+/.exec(block.text)?.[0]) }
      : [],
  )
  return new Set(
    pages.flatMap(({ block, next, number }, index) => {
      const isInSequence = pages[index - 1]?.number === number - 1 || pages[index + 1]?.number === number + 1
      return isInSequence && next?.kind === 'break' ? [block, next] : []
    }),
  )
}
