// Splits a document into chunks for a vector store. A chunk holds prose or a part of one table, never both.

import type { DocumentBlock, TableBlock } from '../document/blocks'
import type { Footnote } from '../document/footnotes'
import { findPageBoundaries } from '../document/page-margins'
import { type ContextualTable, type DocumentContext, readDocumentContext } from '../document/table-context'
import { isAnnouncement, removeContinuedSuffix } from '../document/table-lead'
import { type ReadSettings, resolveReadOptions } from '../formats/html/options'
import { readDocumentBlocks } from '../markdown/blocks'
import { detectProseSyntax } from '../markdown/prose-syntax'
import { TablefoldError } from '../util/error'
import { checkInput } from '../util/limits'
import {
  booleanValidator,
  checkOptions,
  createEnumValidator,
  createIntegerValidator,
  functionValidator,
  stringValidator,
} from '../util/validation'
import { runWithinBudget } from './budget-error'
import { CHUNK_FORMATS, type ChunkFormat } from './chunk-grid'
import { chunkTable, type DocumentTableChunk, type TableSettings } from './chunk-table'
import { resolveBudget } from './count'
import { DOCUMENT_BUDGET_OPTIONS, type DocumentBudgetOptions } from './document'
import { ProseRun } from './prose-run'
import { chunkProse, type ProseChunk, type ProseSettings, type ProseSplitter } from './split-prose'

export interface ChunkDocumentOptions extends Omit<DocumentBudgetOptions, 'format'> {
  /** The format of each table. The default is `'grid'`. */
  format?: ChunkFormat
  /** Text for the start of every chunk, such as the document's name. It counts towards the budget. */
  context?: string
  /** The maximum number of tokens that a prose chunk repeats from the previous one in its section. */
  overlap?: number
  /** Replaces the built-in prose splitter. Any result that exceeds the budget is split again. */
  splitProse?: ProseSplitter
  /** As for `chunk`, but enabled at every budget, so that one table cannot fail the whole document. */
  shorten?: boolean
}

/** A table chunk has all fields that `chunk` returns, plus the `start` and `end` of the whole table. */
export type DocumentChunk = ProseChunk & Partial<DocumentTableChunk>

const OPTIONS = {
  ...DOCUMENT_BUDGET_OPTIONS,
  format: createEnumValidator(...CHUNK_FORMATS),
  context: stringValidator,
  overlap: createIntegerValidator(0),
  splitProse: functionValidator,
  shorten: booleanValidator,
}

interface ParsedDocument extends DocumentContext {
  blocks: DocumentBlock[]
  /** The document, if it is Markdown. */
  source: string | undefined
  readSettings: ReadSettings
}

/** MinerU and PaddleOCR wrap each table in such tags. */
const WRAPPER_TAGS = /^(?:\s*<\/?(?:html|body|div|center|figure)(?:\s[^<>]*)?>){1,8}\s*$/i

type ChunkSettings = TableSettings & Pick<ProseSettings, 'overlap' | 'splitProse'>

/**
 * Splits a document into chunks of at most `maxTokens`. HTML prose becomes Markdown. Each table chunk has the
 * table's title, unit and header, and the footnotes that it refers to.
 *
 * @param document - HTML or Markdown, shrunk or not.
 * @param options - `maxTokens` is required.
 * @returns The prose and table chunks in document order.
 * @throws `TablefoldError` with code `INVALID_ARGUMENT`, `LIMIT_EXCEEDED` or `BUDGET_TOO_SMALL`.
 *
 * @example
 * chunkDocument('# Stock\n\nIn tons.\n\n<table><th>Tin<tr><td>4</table>', { maxTokens: 50 })[1].text
 * // 'Caption: Stock\\nIn tons.\nTin\n---\n4'
 */
export function chunkDocument(document: string, options: ChunkDocumentOptions): DocumentChunk[] {
  checkOptions(options ?? {}, OPTIONS)
  const budget = resolveBudget(options ?? {})
  const { format = 'grid', tidy = true, shorten = true, context = '', overlap = 0, splitProse } = options
  if (overlap >= budget.maxTokens) {
    const message = `The option "overlap" (${overlap}) must be less than maxTokens (${budget.maxTokens}).`
    throw new TablefoldError('INVALID_ARGUMENT', message, { option: 'overlap' })
  }
  if (overlap > 0 && splitProse) {
    const message =
      'The option "overlap" cannot be combined with "splitProse". Return overlapping strings from it.'
    throw new TablefoldError('INVALID_ARGUMENT', message, { option: 'overlap' })
  }
  const readSettings = resolveReadOptions(options)
  checkInput('The document', document, readSettings.limits)
  const { syntax = detectProseSyntax(document) } = options
  const blocks = readDocumentBlocks(document, { readSettings, syntax })
  const source = syntax === 'markdown' ? document : undefined
  const parsed = { ...readDocumentContext(blocks, tidy), blocks, source, readSettings }

  const subject = `${context ? 'the context and ' : ''}the smallest fragment of this document`
  return runWithinBudget(subject, budget.maxTokens, document.length, (maxTokens) =>
    chunkBlocks(parsed, { ...budget, maxTokens, format, shorten, context, overlap, splitProse }),
  )
}

function chunkBlocks(document: ParsedDocument, settings: ChunkSettings): DocumentChunk[] {
  const { blocks, source, tables, sections, margins } = document
  const tableChunks = tables.map((_, index) => chunkTable(tables, index, settings))
  const noteBlocks = findAttachedNoteBlocks(tables, tableChunks)
  const chunks: DocumentChunk[][] = []
  // Markdown prose stays as it is in the source.
  const pageBoundaries = source === undefined ? findPageBoundaries(blocks, margins) : undefined
  let tableIndex = 0
  let run = new ProseRun(source, 0)

  const addProse = (prose: ProseRun) => {
    // A table that has only a header has no chunks, and its context is in those of the next part.
    const { context = '' } = tableChunks[tableIndex]?.[0] ?? tableChunks[tableIndex + 1]?.[0] ?? {}
    const table = tables[tableIndex]
    const isInTableChunks = (block: DocumentBlock) =>
      noteBlocks.has(block) || (table !== undefined && isInContext(block, table, context))
    return chunkProse(prose, { ...settings, margins, isInTableChunks })
  }

  for (const [index, block] of blocks.entries()) {
    const { headings } = sections[index]!
    if (block.kind !== 'table') {
      if (pageBoundaries?.has(block) ?? isTableWrapper(blocks, index)) run.skipBlock(block, headings)
      else run.appendBlock(block, headings)
      continue
    }
    run.appendSourceUpTo(block.start, headings)
    chunks.push(addProse(run))
    if (source !== undefined) chunks.push(addProse(readStrayText(block, headings, document.readSettings)))
    chunks.push(tableChunks[tableIndex++]!)
    run = new ProseRun(source, block.end)
  }
  run.appendSourceUpTo(source?.length ?? 0, sections.at(-1)?.headings ?? [])
  chunks.push(addProse(run))
  return chunks.flat()
}

function isTableWrapper(blocks: DocumentBlock[], index: number): boolean {
  const block = blocks[index]!
  const isBesideTable = blocks[index - 1]?.kind === 'table' || blocks[index + 1]?.kind === 'table'
  return isBesideTable && block.kind === 'prose' && WRAPPER_TAGS.test(block.markdown)
}

/** Returns whether `block`, which precedes `table`, adds nothing to the `context` of the table's chunks. */
function isInContext(
  block: DocumentBlock,
  { introduction, continues }: ContextualTable,
  context: string,
): boolean {
  if ((block.kind !== 'heading' && block.kind !== 'prose') || block.markdown.includes('](')) return false
  if (continues !== undefined && removeContinuedSuffix(block.text) !== block.text) return true
  const sentence = block.text.replaceAll('\n', ' ')
  // A sentence that does not announce the table is also prose in its own right.
  if (sentence === introduction) return isAnnouncement(sentence) && context.includes(sentence)
  return block.text !== '' && `\n${context}\n`.includes(`\n${block.text}\n`)
}

/** Returns the blocks below tables that have all of their text in the tables' chunks. */
function findAttachedNoteBlocks(
  tables: ContextualTable[],
  tableChunks: DocumentTableChunk[][],
): Set<DocumentBlock> {
  const notes = new Set(tables.flatMap(({ footnotes }) => footnotes))
  const attachedNotes = new Set(
    tables.flatMap(({ footnotes }, index) => {
      const texts = new Set(tableChunks[index]!.flatMap((chunk) => chunk.footnotes ?? []))
      return footnotes.filter(({ text }) => texts.has(text))
    }),
  )
  const getBlocks = (set: Set<Footnote>) => new Set([...set].flatMap(({ block }) => block ?? []))
  const blocks: Set<DocumentBlock> = getBlocks(attachedNotes).difference(
    getBlocks(notes.difference(attachedNotes)),
  )
  for (const [index, { title, captionBlock }] of tables.entries())
    if (captionBlock && captionBlock.text === title && tableChunks[index]![0]?.context?.includes(title))
      blocks.add(captionBlock)
  return blocks
}

/** Returns the text of an HTML table in Markdown that is outside its cells. It has the offsets of the table. */
function readStrayText(
  { start, end, match }: TableBlock,
  headings: string[],
  readSettings: ReadSettings,
): ProseRun {
  const run = new ProseRun(undefined, start)
  if (!match?.fosterParentedHtml) return run
  for (const block of readDocumentBlocks(match.fosterParentedHtml, { readSettings, syntax: 'html' }))
    if (block.kind !== 'table') run.appendBlock({ ...block, start, end }, headings)
  return run
}
