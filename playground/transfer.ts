// Reads a paste or a drop. The result is text for the library, and is never inserted into the page as markup.

import { CSV_EXTENSIONS, HTML_EXTENSIONS, hasExtension, MARKDOWN_EXTENSIONS } from '../src/formats/file-types'
import { detectFormat } from '../src/formats/index'
import type { InputFormat } from './messages'

export interface Input {
  /** Undefined until `file` is decoded. */
  text?: string
  file?: File
  /** The format that the file name or the clipboard type implies. */
  format?: InputFormat
}

const TABLE_MARKUP = /<table[\s>]|\srole=["']?(?:table|grid|treegrid)\b/i
const MAX_VALUE_LENGTH = 80

export function createFileInput(file: File): Input {
  if (hasExtension(file.name, HTML_EXTENSIONS)) return { file, format: 'html' }
  if (hasExtension(file.name, MARKDOWN_EXTENSIONS)) return { file, format: 'markdown' }
  return { file, format: hasExtension(file.name, CSV_EXTENSIONS) ? 'csv' : undefined }
}

/** Prefers a table in text/html, unless text/plain is source code, which an editor lays out in a table. */
export function readTransfer(data: DataTransfer): Input | undefined {
  const [html, text] = [data.getData('text/html'), data.getData('text/plain')]
  const isSourceCode = detectFormat(text) === 'json' || (/^\s*</.test(text) && TABLE_MARKUP.test(text))
  if (TABLE_MARKUP.test(html) && !isSourceCode) return { text: html, format: 'html' }
  // A spreadsheet also copies a picture of its cells, so a file is the last choice.
  const [file] = data.files
  if (file && (text === '' || text.endsWith(file.name))) return createFileInput(file)
  return text === '' ? undefined : { text }
}

/** Returns the text of `data` if it is one line. A spreadsheet ends one cell with a line break. */
export function readSingleLine(data: DataTransfer): string | undefined {
  const text = data.getData('text/plain').replace(/\r?\n$/, '')
  return text === '' || /[\t\r\n]/.test(text) ? undefined : text
}

/** Returns whether `line` is more likely the content of a cell than a new input. */
export function isCellValue(line: string): boolean {
  return line.length <= MAX_VALUE_LENGTH && !line.includes('|') && !TABLE_MARKUP.test(line)
}
