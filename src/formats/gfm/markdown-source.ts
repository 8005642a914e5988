// A parsed Markdown document: its blocks, its link references, and its text without block quote markers.

import type { Limits } from '../../util/limits'
import { normalizeLineEndings } from '../../util/lines'
import { applyTextEdits } from '../../util/text-edits'
import { type MarkdownBlock, parseBlocks } from './block-parser'
import { parseDefinitions, References } from './links'

export interface MarkdownSource {
  /** The document, with each lone CR replaced by LF and each block quote marker by a space. Offsets are unchanged. */
  text: string
  blocks: MarkdownBlock[]
  /** Parses the definitions on the first call. */
  getReferences: () => References
}

/** If `isStrict` is false, indented lines are not code. */
export function parseMarkdown(document: string, isStrict: boolean, limits?: Limits): MarkdownSource {
  const normalized = normalizeLineEndings(document)
  const { blocks, quoteMarkers } = parseBlocks(normalized, isStrict)
  const text = applyTextEdits(
    normalized,
    quoteMarkers.map((from) => ({ from, to: from + 1, text: ' ' })),
  )
  let references: References | undefined
  const getReferences = (): References => {
    if (references) return references
    references = new References(limits)
    for (const { start, contentEnd, contentStart, kind } of blocks) {
      const isText = kind === 'paragraph' || (kind === 'heading' && start === contentStart)
      if (isText && text[start] === '[') parseDefinitions(text.slice(start, contentEnd), references)
    }
    return references
  }
  return { text, blocks, getReferences }
}
