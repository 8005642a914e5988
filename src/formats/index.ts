// The format registry: the serializer and file conventions of each text format, and format detection.

import type { Grid } from '../model/grid'
import { readLeadingCodeFence } from '../util/code-fence'
import { TablefoldError } from '../util/error'
import { checkInput, createLimitError, type Limits } from '../util/limits'
import { normalizeLineEndings } from '../util/lines'
import { serializeCsv } from './csv'
import { parseGridText } from './grid-text/parse'
import { serializeGridText } from './grid-text/serialize'
import { HTML_START, JSON_START } from './grid-text/syntax'
import type { TableInput } from './json/table-input'
import { parseJson, serializeJson } from './json/text'
import { toGrid } from './json/to-grid'
import { serializeMarkdown } from './markdown'
import { serializeRecords } from './records'

export const LOSSLESS_FORMATS = ['grid', 'json', 'json-short'] as const
export const FORMATS = [...LOSSLESS_FORMATS, 'markdown', 'csv', 'records'] as const
export type LosslessFormat = (typeof LOSSLESS_FORMATS)[number]
export type Format = (typeof FORMATS)[number]

interface FormatDefinition {
  serialize: (grid: Grid) => string
  /** The file extension, including the dot. */
  extension: string
  /** The line endings between two tables in one file. */
  separator: string
  /** The code block language of a one-way format. `expand` ignores such blocks. */
  blockLanguage?: string
}

const JSON_FILE = { extension: '.json', separator: '\n' }

export const FORMAT_REGISTRY: Record<Format, FormatDefinition> = {
  grid: { serialize: serializeGridText, extension: '.txt', separator: '\n\n' },
  json: { serialize: (grid) => serializeJson(grid, false), ...JSON_FILE },
  'json-short': { serialize: (grid) => serializeJson(grid, true), ...JSON_FILE },
  markdown: { serialize: serializeMarkdown, extension: '.md', separator: '\n\n', blockLanguage: 'markdown' },
  csv: { serialize: serializeCsv, extension: '.csv', separator: '\r\n\r\n', blockLanguage: 'csv' },
  records: { serialize: serializeRecords, ...JSON_FILE, blockLanguage: 'json' },
}

export function serializeGrid(grid: Grid, format: Format): string {
  return FORMAT_REGISTRY[format].serialize(grid)
}

/**
 * Detects the format of an input `text`. Almost any text is valid grid text, so `preferredFormat` resolves ambiguous
 * input: with `'html'`, grid text must contain a `|` or a header rule, and have no leading tag or `<table>` tag.
 */
export function detectFormat(
  text: string,
  preferredFormat: 'grid' | 'html' = 'grid',
): 'grid' | 'json' | 'html' {
  if (JSON_START.test(text)) return 'json'
  if (HTML_START.test(text)) return 'html'
  if (preferredFormat === 'grid') return 'grid'
  return /^\s*<[a-z!]|<table[\s/>]/i.test(text) || !/\||^---/m.test(text) ? 'html' : 'grid'
}

/** Parses grid text or either JSON format, optionally inside a code fence. */
export function parseTableText(input: string, limits: Limits): Grid {
  checkInput('The text', input, limits)
  const { text, firstLine } = unwrapCodeFence(input.replace(/^\ufeff/, ''))
  const format = detectFormat(text)
  if (format === 'json') return parseJson(text, limits, firstLine)
  if (text.trim() === '')
    throw new TablefoldError('INVALID_TABLE', 'The text is empty, so it contains no table.')
  if (format === 'html') {
    throw new TablefoldError(
      'INVALID_TABLE',
      'The text is HTML, not grid text or JSON. Use compress to read HTML.',
    )
  }
  const lines = text.split(text.includes('\r') ? /\r\n?|\n/ : '\n', 2 * limits.cells + 1)
  if (lines.length > 2 * limits.cells) throw createLimitError('cells', limits)
  return parseGridText(lines, firstLine, limits)
}

export function resolveGrid(table: TableInput | string, limits: Limits): Grid {
  return typeof table === 'string' ? parseTableText(table, limits) : toGrid(table, limits)
}

/** Returns the content of `input` if it is one code fence, otherwise `input`, and its 1-based first line number. */
export function unwrapCodeFence(input: string): { text: string; firstLine: number } {
  const text = normalizeLineEndings(input)
  const fence = readLeadingCodeFence(text)
  if (!fence) return { text, firstLine: 1 }
  if (fence.text === undefined || text.slice(fence.end).trim() !== '') {
    throw new TablefoldError(
      'INVALID_TABLE',
      'The text opens a code fence but does not end with its closing fence. It may be truncated. For a whole reply, use expand.',
    )
  }
  return { text: fence.text, firstLine: text.slice(0, fence.start).split('\n').length + 1 }
}
