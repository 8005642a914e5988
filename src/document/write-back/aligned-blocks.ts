// If a reply leaves the prose unchanged, its blocks are where the original's tables are. That holds whatever the prose
// contains, such as an unclosed fence or a block of its own, which a scan of the reply could read differently.

import { serializeGrid } from '../../formats/index'
import { getTidiedGrid } from '../../transform/write-back/view'
import { TablefoldError } from '../../util/error'
import { type BlockMatch, readPreBlock, serializeBlock } from '../block'
import type { TableMatch } from '../matches'
import { findBlocks } from '../scan'
import type { DetectedSyntax } from '../syntax'

const OPENING_FENCE = /(`{3,})tablefold/y

/** Returns the block of each of `tables`, or undefined unless `reply` is `original` with those tables replaced. */
export function findAlignedBlocks(
  reply: string,
  original: string,
  tables: TableMatch[],
): BlockMatch[] | undefined {
  const blocks: BlockMatch[] = []
  let [offset, replyOffset] = [0, 0]
  for (const { start, end, fosterParentedHtml, blockContext } of tables) {
    const prose = original.slice(offset, start) + fosterParentedHtml
    if (!reply.startsWith(prose, replyOffset)) return undefined
    replyOffset += prose.length
    const block =
      blockContext.block === 'pre'
        ? readPreBlock(reply, replyOffset)
        : readFenceBlock(reply, replyOffset, blockContext.lineStart)
    if (block?.text === undefined) return undefined
    blocks.push(block)
    offset = end
    replyOffset = block.end
  }
  return reply.slice(replyOffset) === original.slice(offset) ? blocks : undefined
}

/** Parses a fence as `serializeBlock` writes it, with `lineStart` before each line. */
function readFenceBlock(reply: string, start: number, lineStart: string): BlockMatch | undefined {
  OPENING_FENCE.lastIndex = start
  const marker = OPENING_FENCE.exec(reply)?.[1]
  const closingStart = marker ? reply.indexOf(lineStart + marker, OPENING_FENCE.lastIndex) : -1
  if (closingStart < 0) return undefined
  const [info, ...lines] = reply.slice(OPENING_FENCE.lastIndex, closingStart).split(lineStart)
  if (info !== '' || lines.some((line) => /[\r\n]/.test(line) || line.includes(marker!))) return undefined
  return { start, end: closingStart + lineStart.length + marker!.length, text: lines.join('\n') }
}

/**
 * Replacing a malformed table can change how the later Markdown is parsed, as when it holds the start of a comment.
 * Throws if that conceals a block, since a scan of the reply would then pair other code with its table.
 */
export function checkBlocksAreVisible(original: string, tables: TableMatch[], syntax: DetectedSyntax): void {
  if (syntax === 'html') return
  let [shrunk, offset] = ['', 0]
  const blockStarts = tables.map(({ start, end, grid, fosterParentedHtml, blockContext }) => {
    shrunk += original.slice(offset, start) + fosterParentedHtml
    const blockStart = shrunk.length
    shrunk += serializeBlock(serializeGrid(getTidiedGrid(grid), 'grid'), blockContext)
    offset = end
    return blockStart
  })
  const visibleStarts = new Set(findBlocks(shrunk + original.slice(offset), syntax).map(({ start }) => start))
  const index = blockStarts.findIndex((start) => !visibleStarts.has(start))
  if (index < 0) return
  const message = `Malformed markup in the original puts the block of table ${index + 1} inside code or a comment. Leave the prose of the reply unchanged, or use applyEdits.`
  throw new TablefoldError('SHAPE_CHANGED', message, { option: 'original' })
}
