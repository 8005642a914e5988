// Reads an HTML or Markdown document as blocks. `toMarkdown`, chunks and search all start here.

import type { DocumentBlock } from '../document/blocks'
import type { Syntax } from '../document/syntax'
import type { ReadSettings } from '../formats/html/options'
import { inferHeadings } from './html/headings'
import { readProseItems } from './html/prose-reader'
import { serializeItems } from './html/serializer'
import { readMarkdownBlocks } from './markdown-blocks'
import { detectProseSyntax } from './prose-syntax'
import { retainProseClasses } from './retained-instances'

export interface BlockSettings {
  readSettings: ReadSettings
  /** Detected if undefined. */
  syntax: Syntax | undefined
  /** Keeps the sources of images. */
  images?: boolean
}

/** The grids of the table blocks are not tidied. */
export function readDocumentBlocks(document: string, settings: BlockSettings): DocumentBlock[] {
  retainProseClasses()
  const { readSettings, syntax = detectProseSyntax(document), images = false } = settings
  if (syntax === 'markdown') return readMarkdownBlocks(document, readSettings)
  const items = readProseItems(document, { ...readSettings, images })
  inferHeadings(items)
  return serializeItems(items)
}
