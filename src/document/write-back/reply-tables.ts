// Finds the tables of a model's reply. Besides `tablefold` blocks, these are the forms that models write in their
// place: another code fence, a Markdown table, an HTML table, or bare grid text.

import { parseMarkdown } from '../../formats/gfm/markdown-source'
import { DELIMITER_LINE, splitPipeRow } from '../../formats/gfm/pipe-row'
import type { ReadSettings } from '../../formats/html/options'
import { parseTableText } from '../../formats/index'
import type { Grid } from '../../model/grid'
import { addErrorContext, TablefoldError } from '../../util/error'
import type { Limits } from '../../util/limits'
import { applyTextEdits, type TextEdit } from '../../util/text-edits'
import { BLOCK_LANGUAGE, type BlockMatch } from '../block'
import { type DocumentMatch, isTableMatch } from '../matches'
import { findBlocks, findTablesAndBlocks } from '../scan'
import type { DetectedSyntax } from '../syntax'
import type { EditedTable } from './edited-tables'

export interface ReplyTable extends EditedTable {
  start: number
  end: number
  /** Only a `block` is certain to be one of the original's tables. */
  form: 'block' | 'text' | 'pipe' | 'html'
  /** A pipe table read as Markdown. `grid` reads its cells as grid text. */
  markdownGrid?: Grid
}

const BLOCK_START = new RegExp(`(?:language-|[\`~]{3}[ \\t]*)${BLOCK_LANGUAGE}`, 'gi')
const BLOCK_FENCE = new RegExp(`^[ \\t]*[\`~]+[ \\t]*${BLOCK_LANGUAGE}`, 'i')
const FENCE_LINE = /^[ \t]*(?:`{3,}|~{3,}).*(?:\r?\n|$)/gm
const TEXT_FENCE = /^[`~]+[ \t]*(?:text|txt|plain(?:text)?|markdown|md|table|grid|csv|json)?[ \t]*$/im

/** Calls `parseText` with the text of `block`, and adds the position of the block to its errors. */
export function parseBlock<Result>(
  document: string,
  { start, text }: BlockMatch,
  index: number,
  parseText: (text: string) => Result,
): Result {
  try {
    if (text === undefined)
      throw new TablefoldError('INVALID_TABLE', 'The block is never closed, and may be truncated.')
    return parseText(text)
  } catch (error) {
    if (!(error instanceof TablefoldError)) throw error
    const lineNumber = document.slice(0, start).split(/\r\n?|\n/).length
    const context = `Block ${index + 1}, which starts on line ${lineNumber} of the document`
    throw addErrorContext(context, error, { position: { ...error.position, offset: start } })
  }
}

export const countBlockStarts = (text: string): number => text.match(BLOCK_START)?.length ?? 0

/** The code that the original itself contains, which is prose in a reply. */
export interface OwnCode {
  blockTexts: Set<string | undefined>
  fenceTexts: Set<string>
  fenceLines: string
}

/** Joins the lines of `text` that look like a code fence, except those of its blocks. */
function joinFenceLines(text: string): string {
  const lines = text.match(FENCE_LINE) ?? []
  const isBlockStart = (line = ''): boolean => BLOCK_FENCE.test(line)
  return lines
    .filter((line, index) => !isBlockStart(line) && !isBlockStart(lines[index - 1]))
    .map((line) => /[`~]+[^\s<]*/.exec(line)![0])
    .join()
}

/** Throws if `original` has an unclosed block, which the end of any later block would close in a reply. */
export function listOwnCode(original: string, matches: DocumentMatch[]): OwnCode {
  const unclosedBlock = matches.slice(0, -1).find((match) => !isTableMatch(match) && match.text === undefined)
  if (unclosedBlock) {
    const message = `The original has a "tablefold" block at offset ${unclosedBlock.start} that is never closed, so the blocks of the reply cannot be told from it. Close it, or leave the prose of the reply unchanged.`
    throw new TablefoldError('INVALID_TABLE', message, {
      option: 'original',
      position: { offset: unclosedBlock.start },
    })
  }
  const prose = applyTextEdits(
    original,
    matches
      .filter(isTableMatch)
      .map((table) => ({ from: table.start, to: table.end, text: table.fosterParentedHtml })),
  )
  return {
    blockTexts: new Set(matches.flatMap((match) => (isTableMatch(match) ? [] : [match.text]))),
    fenceTexts: new Set(listFences(original).map(({ text }) => text)),
    fenceLines: joinFenceLines(prose),
  }
}

/** Removes each code fence that the reply puts around blocks. */
export function unwrapReply(reply: string, { fenceTexts, fenceLines }: OwnCode): string {
  // A line of the original can become a fence once a table is replaced, and it must stay.
  if (joinFenceLines(reply) === fenceLines) return reply
  const edits: TextEdit[] = []
  for (const { start, end, text } of listFences(reply)) {
    const innerFenceCount = text.match(FENCE_LINE)?.length ?? 0
    if (
      countBlockStarts(text) === 0 ||
      fenceTexts.has(text) ||
      countBlockStarts(getFirstLine(reply, start)) > 0
    )
      continue
    // A fence of the same length as those inside it is closed by the first of them, but is meant to end at the last.
    const lines = [...reply.slice(start, innerFenceCount % 2 === 0 ? end : undefined).matchAll(FENCE_LINE)]
    for (const line of lines.length % 2 === 0 ? [lines[0]!, lines.at(-1)!] : lines.slice(0, 1))
      edits.push({ from: start + line.index, to: start + line.index + line[0].length, text: '' })
    if (innerFenceCount % 2 === 1) break
  }
  return applyTextEdits(reply, edits)
}

const getFirstLine = (text: string, start: number): string => /.*/.exec(text.slice(start, start + 200))![0]

function listFences(document: string): { start: number; end: number; text: string }[] {
  if (!/```|~~~/.test(document)) return []
  const { text, blocks } = parseMarkdown(document, false)
  return blocks
    .filter(({ kind }) => kind === 'fence')
    .map(({ start, end, lines }) => ({
      start,
      end,
      text: lines.map((line) => text.slice(line.start, line.end)).join('\n'),
    }))
}

export function readReplyBlocks(reply: string, blocks: BlockMatch[], limits: Limits): ReplyTable[] {
  return blocks.map((block, index) => ({
    start: block.start,
    end: block.end,
    form: 'block',
    ...parseBlock(reply, block, index, (text) => parseReplyText(text, limits)),
  }))
}

export function findReplyTables(
  reply: string,
  syntax: DetectedSyntax,
  settings: ReadSettings,
  { blockTexts, fenceTexts }: OwnCode,
  tableCount: number,
): ReplyTable[] {
  const { limits } = settings
  const blocks = findBlocks(reply, syntax)
  if (blocks.length === tableCount && !blocks.some(({ text }) => blockTexts.has(text)))
    return readReplyBlocks(reply, blocks, limits)

  const matches = findTablesAndBlocks(reply, { ...settings, links: true, emphasis: true }, syntax)
  const newBlocks = (matches.filter((match) => !isTableMatch(match)) as BlockMatch[]).filter(
    ({ text }) => !blockTexts.has(text),
  )
  const tables = readReplyBlocks(reply, newBlocks, limits)
  if (tables.length >= tableCount) return tables
  for (const { start, end, kind, grid } of matches.filter(isTableMatch)) {
    const text = reply.slice(start, end)
    if (kind === 'pipe')
      tables.push({
        start,
        end,
        form: 'pipe',
        grid: parseLooseText(text, limits)?.grid ?? grid,
        isFlat: true,
        markdownGrid: grid,
      })
    else tables.push({ start, end, form: 'html', grid })
  }
  for (const { start, end, text } of syntax === 'html' ? [] : listFences(reply)) {
    const isClosed = /(?:```|~~~)\s*$/.test(reply.slice(start + 3, end))
    const table =
      isClosed &&
      TEXT_FENCE.test(getFirstLine(reply, start)) &&
      !fenceTexts.has(text) &&
      countBlockStarts(text) === 0
        ? parseLooseText(text, limits)
        : undefined
    if (table) tables.push({ start, end, form: 'text', ...table })
  }
  const bareTable =
    tables.length === 0 && reply.includes('|') && countBlockStarts(reply) === 0
      ? parseLooseText(reply, limits)
      : undefined
  if (bareTable) tables.push({ start: 0, end: reply.trimEnd().length, form: 'text', ...bareTable })
  return tables.sort((a, b) => a.start - b.start)
}

/** Returns undefined if `text` is not a table. */
function parseLooseText(text: string, limits: Limits): EditedTable | undefined {
  try {
    return parseReplyText(text, limits)
  } catch (error) {
    if (error instanceof TablefoldError && error.code === 'INVALID_TABLE') return undefined
    throw error
  }
}

/** Parses grid text, JSON, or a Markdown table whose cells are in the notation of grid text. */
function parseReplyText(text: string, limits: Limits): EditedTable {
  const lines = text
    .trim()
    .split(/\r\n?|\n/)
    .filter((line, index) => index > 1 || line.trim() !== '')
  const isDelimiter = (line: string): boolean => {
    DELIMITER_LINE.lastIndex = 0
    return (
      line.includes('|') &&
      line.includes('-') &&
      DELIMITER_LINE.test(line) &&
      (/^[\s>]*\|/.test(line) || /[ :]/.test(line.trim()))
    )
  }
  const delimiterIndex = lines.slice(0, 3).findIndex(isDelimiter)
  if (delimiterIndex < 1) return { grid: parseTableText(text, limits) }
  const toField = (cell: string): string =>
    cell
      .replace(/<br\s*\/?>/gi, '\\n')
      .replace(/^\*\*(.+)\*\*$/, '$1')
      .replace(/\\([*#>+$&])/g, '$1')
  const rows = lines.map((rawLine, index) => {
    const line = rawLine.replace(/^[\s>]*(?=\|)/, '')
    if (index < delimiterIndex - 1) return line
    return index === delimiterIndex
      ? '---'
      : splitPipeRow(line, 0, line.length)
          .cells.map(({ start, end }) => toField(line.slice(start, end)))
          .join('|') || '""'
  })
  // Markdown needs a header row, so an empty one means that the table has none.
  if (/^\|*$/.test(rows[delimiterIndex - 1]!)) rows.splice(delimiterIndex - 1, 2)
  return { grid: parseTableText(rows.join('\n'), limits), isFlat: true }
}
