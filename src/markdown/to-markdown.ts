// Converts a whole document to prompt text: Markdown prose, with a block for each data table.

import { resolveInputSettings } from '../api/arguments'
import { SHRINK_OPTIONS, type ShrinkOptions } from '../api/document'

import { type BlockContext, serializeBlock } from '../document/block'
import type { DocumentBlock } from '../document/blocks'

import { createGridConverter, type ShrinkSettings, shrinkDocument } from '../document/shrink'
import { FORMAT_REGISTRY, serializeGrid } from '../formats/index'
import { booleanValidator, checkOptions } from '../util/validation'
import { readDocumentBlocks } from './blocks'
import { removeEmbeddedImages } from './markdown-blocks'
import { detectProseSyntax } from './prose-syntax'

export interface MarkdownOptions extends ShrinkOptions {
  /** Writes images as `![alt](src)`. By default an image is its alt text. */
  images?: boolean
}

const TOP_LEVEL_CONTEXT: BlockContext = {
  block: 'fence',
  lineStart: '\n',
  margins: { before: '', lineStart: '\n', after: '' },
}

/**
 * Converts a document to Markdown for a prompt, with each data table as a block of compact text.
 *
 * @param document - HTML, or Markdown, whose prose is kept.
 * @param options - `images`, and the options of `shrink`. `links` and `emphasis` apply to prose and cells.
 * @returns The visible content of `document` as Markdown. `expand` restores its tables.
 * @throws {TablefoldError} `INVALID_ARGUMENT` or `LIMIT_EXCEEDED`.
 * @example
 * toMarkdown('<h1>Stock</h1><table><tr><th>a<tr><td>1</table>') // '# Stock\n\n```tablefold\na\n---\n1\n```'
 */
export function toMarkdown(document: string, options: MarkdownOptions = {}): string {
  checkOptions(options, {
    ...SHRINK_OPTIONS,
    images: booleanValidator,
  })
  const readSettings = resolveInputSettings('The document', document, options)
  const { format = 'grid', tidy = true, images = false, syntax = detectProseSyntax(document) } = options
  const settings = { readSettings, format, tidy, editable: options.editable, syntax, images }
  if (syntax === 'markdown') return removeEmbeddedImages(shrinkDocument(document, settings))
  return joinBlocks(document, readDocumentBlocks(document, settings), settings)
}

export function joinBlocks(document: string, blocks: DocumentBlock[], settings: ShrinkSettings): string {
  const { format } = settings
  const convertGrid = createGridConverter(document, settings)
  const parts: string[] = []
  for (const block of blocks) {
    if (parts.length > 0) parts.push('separator' in block ? block.separator : '\n\n')
    if (block.kind === 'break') parts.push('---')
    else if (block.kind !== 'table') parts.push(block.markdown)
    else {
      const text = serializeGrid(convertGrid(block.grid, block.match?.start ?? block.start), format)
      const { blockLanguage } = FORMAT_REGISTRY[format]
      parts.push(serializeBlock(text, TOP_LEVEL_CONTEXT, blockLanguage))
    }
  }
  // A document that starts with `<` is detected as HTML, where escapes and code spans do not protect a tag.
  if (parts[0]?.startsWith('<')) parts.unshift(/^<[a-z]/.test(parts[0]) ? '&#32;' : '\\')
  return parts.join('')
}
