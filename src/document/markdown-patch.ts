// Write-back computes its edits on a table's HTML `markup`. This module applies them to the table's source, which
// in a Markdown document may be a pipe table, or have Markdown in its cells or a margin on its lines.

import { decodeHTML } from 'entities/decode'
import { escapeBlockStart, InlineSerializer } from '../formats/gfm/inline-serializer'
import { patchPipeTable } from '../formats/gfm/pipe-patch'
import { readPipeTable } from '../formats/gfm/pipe-table'
import type { Rewrite } from '../formats/gfm/table-rewrites'
import { toMargin } from '../util/code-fence'
import { applyTextEdits, type TextEdit } from '../util/text-edits'
import { escapeInlineMarkdown } from './block'
import type { MarkdownTableMatch } from './markdown-scanner'
import type { TableMatch } from './matches'

const TAG = /(<[^<>]*>)/

/** Returns the source of `table`, a match in `document`, after `edits`, whose offsets refer to `table.markup`. */
export function applyMarkupEdits(document: string, table: TableMatch, edits: TextEdit[]): string {
  const source = document.slice(table.start, table.end)
  if (edits.length === 0 || !('offsets' in table)) return applyTextEdits(source, edits)
  const markdownTable = table as MarkdownTableMatch
  const sourceEdits = mapEdits(document, markdownTable, edits)
  if (sourceEdits) return applyTextEdits(source, sourceEdits, table.start)
  return embedHtml(applyTextEdits(table.markup, edits), markdownTable)
}

/** Returns undefined if an edit covers only a part of some Markdown syntax. The table is then written as HTML. */
function mapEdits(document: string, table: MarkdownTableMatch, edits: TextEdit[]): TextEdit[] | undefined {
  const { offsets } = table
  const baseOffset = offsets.toOutput(table.start)
  const findRewriteAt = (offset: number): number =>
    offsets.findLastEdit((index) => offsets.outputStarts[index]! <= offset)
  const isInMarkdown = (offset: number): boolean => {
    const index = offsets.findLastEdit((index) => offsets.outputStarts[index]! < offset)
    if (index < 0) return false
    const end = offsets.getOutputEnd(index)
    return offset < end || (offset === end && offsets.edits[index + 1]?.from === offsets.edits[index]!.to)
  }

  const sourceEdits: TextEdit[] = []
  const editsByRewrite = new Map<number, TextEdit[]>()
  for (const edit of edits.flatMap((edit) => splitAtTags(table.markup, edit))) {
    const [from, to] = [baseOffset + edit.from, baseOffset + edit.to]
    // An insertion at the end of a block's content is also at the start of the markers after it.
    const lastIndex = findRewriteAt(from)
    const index = [lastIndex, lastIndex - 1].find(
      (index) => offsets.edits[index]?.block && to <= offsets.getOutputEnd(index),
    )
    if (index !== undefined) editsByRewrite.getOrInsert(index, []).push({ from, to, text: edit.text })
    else if (isInMarkdown(from) || isInMarkdown(to)) return undefined
    else
      sourceEdits.push({
        from: offsets.toInput(from),
        to: offsets.toInput(to),
        text: embedHtml(edit.text, table),
      })
  }
  for (const [index, blockEdits] of editsByRewrite) {
    const rewrite = offsets.edits[index]!
    const html = applyTextEdits(rewrite.text, blockEdits, offsets.outputStarts[index])
    const text = serializeRewrite(document, table, rewrite, html)
    if (text === undefined) return undefined
    sourceEdits.push({ from: rewrite.from, to: rewrite.to, text })
  }
  return sourceEdits
}

/** If `edit` keeps the tags that it covers, returns an edit for each changed text between them. */
function splitAtTags(markup: string, edit: TextEdit): TextEdit[] {
  const [before, after] = [markup.slice(edit.from, edit.to).split(TAG), edit.text.split(TAG)]
  const keepsTags =
    before.length === after.length && before.every((part, index) => index % 2 === 0 || part === after[index])
  if (!keepsTags) return [edit]
  let to = edit.from
  return before.flatMap((part, index) => {
    to += part.length
    return part === after[index] ? [] : { from: to - part.length, to, text: after[index]! }
  })
}

/** Converts `html`, the edited text of `rewrite`, to Markdown. Returns undefined if its block cannot hold it. */
function serializeRewrite(
  document: string,
  table: MarkdownTableMatch,
  rewrite: Rewrite,
  html: string,
): string | undefined {
  const { source } = table
  const { from, to } = rewrite
  const block = rewrite.block!
  /** Returns the line ending and the margin that precede `offset`. */
  const getLineStart = (offset: number): string => {
    const prefix = document.slice(source.text.lastIndexOf('\n', offset - 1) + 1, offset)
    return table.lineStart.replace(/[^\r\n]+/, '') + toMargin(prefix.replace('\ufeff', ''))
  }
  if (block.kind === 'table' && from === block.start)
    return patchPipeTable(source, readPipeTable(source, block, table.grid.limits), html).join(
      getLineStart(from),
    )
  if (block.kind === 'fence' || block.kind === 'code') {
    const code = html.replaceAll('<br>', '\n')
    const text = decodeHTML(code)
    // Indented code that starts with a tag would be parsed as HTML.
    if (code.includes('<') || /```|~~~/.test(text) || (block.kind === 'code' && text.includes('<')))
      return undefined
    const lineStart = getLineStart(from)
    const lines = text.split(/\r\n?|\n/).join(lineStart)
    if (block.kind === 'code') return lines
    const opening = source.text.slice(from, to).split(/\r?\n/, 1)[0]!
    return opening + lineStart + lines + document.slice(block.lines.at(-1)?.end ?? from + opening.length, to)
  }
  const original = source.text.slice(from, to)
  // A block whose cell was read as HTML shows the Markdown syntax as text. That is no edit.
  if (toPlainText(html) === toPlainText(original) && toPlainText(rewrite.text) !== toPlainText(original))
    return document.slice(from, to)
  const serializer = new InlineSerializer({
    getReferences: source.getReferences,
    isPipeCell: block.kind === 'table',
  })
  serializer.addOriginal(original)
  const markdown = serializer.serialize(html)
  if (markdown === original) return document.slice(from, to)
  return from === block.start ? escapeBlockStart(markdown) : markdown
}

function toPlainText(html: string): string {
  return decodeHTML(html.replace(/<[^<>]*>/g, '')).replace(/\s+/g, ' ')
}

/** Keeps `html` from ending its HTML block or its container, and its text from being parsed as Markdown. */
function embedHtml(html: string, { blockContext, lineStart }: MarkdownTableMatch): string {
  const inline = blockContext.block === 'pre' && blockContext.inline
  const hasMargin = /[^\r\n]/.test(lineStart)
  return escapeInlineMarkdown(html, inline).replace(
    /\r?\n([ \t]*)(?=(<\/?t|\r?\n|$)?)/gi,
    (lineBreak, indent: string, next?: string) => {
      if (inline || next?.endsWith('\n')) return `&#10;${indent}`
      if (!hasMargin) return lineBreak
      return next === undefined ? `&#10;${indent}` : lineStart
    },
  )
}
