// Resolves command-line paths to inputs and reads them. A failed input is reported and does not stop the others.

import { createReadStream, readdirSync, type Stats, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { DocumentOptions } from '../document/options'
import type { Syntax } from '../document/syntax'
import { type DecodingOptions, decodeBytes } from '../formats/decoding'
import { CSV_EXTENSIONS, HTML_EXTENSIONS, hasExtension, MARKDOWN_EXTENSIONS } from '../formats/file-types'
import { serializeHtml } from '../formats/html/serializer'
import { createLimitError, type Limits } from '../util/limits'
import type { FlagValues, INPUT_FLAGS, READ_FLAGS } from './flags'
import { reportError, reportProgress, UsageError } from './report'

export interface Input {
  /** Absent for standard input. */
  path?: string
  /** The name used in messages. */
  name: string
  /** The path relative to the directory argument, or the base name of a file argument. */
  relativePath: string
  /** The directory argument in which the file was found, if any. */
  directory?: string
}

export type InputFlags = FlagValues<typeof INPUT_FLAGS>

export const DOCUMENT_EXTENSIONS = [...HTML_EXTENSIONS, ...MARKDOWN_EXTENSIONS]

/** What a command that does not modify its input reads from a directory. */
export const READABLE_EXTENSIONS = [...DOCUMENT_EXTENSIONS, ...CSV_EXTENSIONS]

export const createFileInput = (path: string, relativePath = basename(path)): Input => ({
  path,
  name: path,
  relativePath,
})

/** Returns undefined if `path` is inaccessible. The error is reported when the path is read or written. */
export function getFileStats(path: string): Stats | undefined {
  try {
    return statSync(path)
  } catch {
    return undefined
  }
}

/** Empty `paths`, or `-`, is standard input. A directory expands to the files under it with one of `extensions`. */
export function listInputs(paths: string[], extensions = READABLE_EXTENSIONS): Input[] {
  if (paths.length === 0 && process.stdin.isTTY)
    throw new UsageError('Pass a file, or pipe the input to standard input.')
  return [...new Set(paths.length > 0 ? paths : ['-'])].flatMap((path) => {
    if (path === '-') return [{ name: 'standard input', relativePath: '' }]
    if (!getFileStats(path)?.isDirectory()) return [createFileInput(path)]
    const files = listFiles(path, '').filter(({ name }) => hasExtension(name, extensions))
    if (files.length === 0)
      reportError(path, `The directory contains no file with one of the extensions ${extensions.join(', ')}.`)
    return files
  })
}

/** Skips hidden entries, and does not follow symbolic links to directories, which can form a cycle. */
function listFiles(root: string, directory: string): Input[] {
  try {
    return readdirSync(join(root, directory), { withFileTypes: true })
      .filter(({ name }) => !name.startsWith('.'))
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .flatMap((entry) => {
        const relativePath = join(directory, entry.name)
        return entry.isDirectory()
          ? listFiles(root, relativePath)
          : [{ ...createFileInput(join(root, relativePath), relativePath), directory: root }]
      })
  } catch (error) {
    reportError(join(root, directory), error)
    return []
  }
}

export async function forEachInput(
  inputs: Input[],
  callback: (input: Input) => Promise<void>,
): Promise<void> {
  for (const [index, input] of inputs.entries()) {
    if (inputs.length > 1) reportProgress(() => `${index} of ${inputs.length} files: ${input.name}`)
    try {
      await callback(input)
    } catch (error) {
      if (error instanceof UsageError) throw error
      reportError(input.name, error)
    }
  }
}

export function openInput({ path }: Input): AsyncIterable<Buffer> {
  return path === undefined ? process.stdin : createReadStream(path)
}

/** The maximum over all web encodings. */
const MAX_BYTES_PER_CHARACTER = 4

interface SyntaxFlags {
  syntax?: Syntax | 'csv'
  delimiter?: string
  headerRows?: number
}

/** Returns the text of `input`. CSV becomes a Markdown document that consists of one HTML table. */
export async function readText(
  input: Input,
  flags: InputFlags & DecodingOptions & SyntaxFlags,
): Promise<string> {
  const chunks: Buffer[] = []
  let byteCount = 0
  for await (const chunk of openInput(input)) {
    byteCount += chunk.length
    if (byteCount > MAX_BYTES_PER_CHARACTER * (flags.limit.inputLength + 1))
      throw createLimitError('inputLength', flags.limit)
    chunks.push(chunk)
  }
  const quotesMarkup = flags.quotesMarkup || getSyntax(input, flags) === 'markdown'
  const text = decodeBytes(Buffer.concat(chunks), { ...flags, quotesMarkup })
  if (!isCsv(input, flags)) return text
  // Loaded on demand, so that other input does not pay for the CSV library.
  const { parseCsv } = await import('../formats/csv-parser')
  const { delimiter, headerRows, limit: limits } = flags
  return `${serializeHtml(parseCsv(text, { delimiter, headerRows, limits }))}\n`
}

export const isCsv = ({ name }: Input, { syntax }: SyntaxFlags = {}): boolean =>
  syntax ? syntax === 'csv' : hasExtension(name, CSV_EXTENSIONS)

export function getSyntax({ name }: Input, { syntax }: SyntaxFlags = {}): Syntax | undefined {
  if (syntax) return syntax === 'csv' ? 'markdown' : syntax
  if (hasExtension(name, HTML_EXTENSIONS)) return 'html'
  return hasExtension(name, [...MARKDOWN_EXTENSIONS, ...CSV_EXTENSIONS]) ? 'markdown' : undefined
}

/** Returns the options for a library function that accepts a document. */
export function toDocumentOptions(
  flags: InputFlags & FlagValues<typeof READ_FLAGS>,
  input: Input,
): DocumentOptions & { limits: Limits } {
  const { links, emphasis, headerRows, css, limit } = flags
  return { syntax: getSyntax(input, flags), links, emphasis, headerRows, css, limits: limit }
}
