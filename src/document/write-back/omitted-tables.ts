// A reply may have only some of the tables. This module refuses the omissions that would lose a table unnoticed.

import { countCommon } from '../../transform/write-back/align'
import { TablefoldError } from '../../util/error'
import { formatCount } from '../../util/pluralize'
import { applyTextEdits } from '../../util/text-edits'
import type { OriginalDocument } from './original'
import { countBlockStarts, type ReplyTable } from './reply-tables'

/** The parts of prose that a translation keeps: tags, heading markers and link destinations. */
const STRUCTURE = /<\/?[a-z][a-z\d]*|^#{1,6} |\]\([^\s()]+/gim
const WORD = /[^\s<>]+/g
/** Fewer paragraphs could be a model's remarks around its tables. */
const MIN_PARAGRAPHS = 5
const MIN_PARAGRAPH_SHARE = 0.8

function removeRanges(text: string, ranges: { start: number; end: number }[]): string {
  return applyTextEdits(
    text,
    ranges.map(({ start, end }) => ({ from: start, to: end, text: '\n\n' })),
  )
}

/** Whether `replyProse` is a version of `prose`, as opposed to an excerpt or to remarks. */
function isSameDocument(replyProse: string, prose: string): boolean {
  const sharesHalf = (pattern: RegExp, minCount: number): boolean => {
    const items = prose.match(pattern) ?? []
    return items.length >= minCount && 2 * countCommon(items, replyProse.match(pattern) ?? []) > items.length
  }
  const countParagraphs = (text: string): number => text.split(/\n\s*\n/).filter((part) => part.trim()).length
  const paragraphCount = countParagraphs(prose)
  return (
    sharesHalf(WORD, 1) ||
    sharesHalf(STRUCTURE, 2) ||
    (paragraphCount >= MIN_PARAGRAPHS && countParagraphs(replyProse) >= MIN_PARAGRAPH_SHARE * paragraphCount)
  )
}

/**
 * Throws if `reply` omits every table, or leaves a block inside code or a comment. With `replacesOriginal`, it also
 * throws if `reply` is the whole document except for some tables.
 */
export function checkOmittedTables(
  reply: string,
  { text, tables }: OriginalDocument,
  pairs: Map<ReplyTable, number>,
  replacesOriginal: boolean,
): void {
  const createError = (hint: string): TablefoldError => {
    const counts = `The reply has ${formatCount(pairs.size, 'block')} and the original has ${formatCount(tables.length, 'table')}`
    return new TablefoldError('SHAPE_CHANGED', `${counts}. ${hint}`, { option: 'original' })
  }
  const replyTables = [...pairs.keys()]
  const blockCount = replyTables.filter(({ form }) => form === 'block').length
  // A table in the original's code can leave the code in the reply, and be paired instead of a concealed block.
  // So can an unclosed table that now extends over that block.
  const replacesBlock = ({ start, end, form }: ReplyTable): boolean => {
    const source = reply.slice(start, end)
    return form !== 'block' && (countBlockStarts(source) > 0 || text.includes(source))
  }
  const isComplete = pairs.size === tables.length
  if (
    countBlockStarts(reply) > blockCount + countBlockStarts(text) &&
    (!isComplete || replyTables.some(replacesBlock))
  )
    throw createError('Another block is inside code, a comment or a table.')
  if (isComplete) return
  if (pairs.size === 0) throw createError('Put each table in a code fence tagged "tablefold".')
  if (!replacesOriginal || !isSameDocument(removeRanges(reply, replyTables), removeRanges(text, tables)))
    return
  const pairedIndexes = new Set(pairs.values())
  const omittedIndex = tables.findIndex((_, index) => !pairedIndexes.has(index))
  throw createError(
    `It repeats the document without table ${omittedIndex + 1}, which would be lost. Keep every block, or set the option "prose" to "original" (--prose original).`,
  )
}
