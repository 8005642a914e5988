// Character encoding detection and decoding, per the HTML standard, for the command and the playground.
// Invalid bytes are an error, never U+FFFD.

// Node's own decoder deviates from the standard for EUC-KR, Big5 and Shift_JIS, and silently returns wrong characters.
import { TextDecoder } from '@exodus/bytes/encoding.js'
import { getEncoding } from 'encoding-sniffer/sniffer'

export interface DecodingOptions {
  encoding?: string
  /** The flag or control that the error message suggests. */
  flag?: string
  /** True for Markdown and for the output of tablefold or a model, where `<meta charset>` is only quoted text. */
  quotesMarkup?: boolean
}

/** The first bytes of a ZIP archive (.xlsx, .docx) and of a compound file (.xls, .doc). */
const OFFICE_SIGNATURES = ['504b0304', 'd0cf11e0']

export function detectEncoding(bytes: Uint8Array, userEncoding?: string): string {
  return getEncoding(bytes, { userEncoding, defaultEncoding: 'utf-8' })
}

export function createDecodingError(encoding: string, flag = '--encoding'): Error {
  return new Error(
    `Not valid ${encoding}. If it is text, specify its encoding with ${flag}, such as windows-1252, gbk or shift_jis.`,
  )
}

export function isOfficeFile(bytes: Uint8Array): boolean {
  return OFFICE_SIGNATURES.includes(bytes.subarray(0, 4).toHex())
}

/** Returns undefined if `bytes` is not valid in `encoding`. */
function decodeStrictly(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes)
  } catch {
    return undefined
  }
}

export function decodeBytes(bytes: Uint8Array, { encoding, flag, quotesMarkup }: DecodingOptions): string {
  if (isOfficeFile(bytes)) {
    throw new Error(
      'This is an Office file or an archive, not text. To read an .xlsx or .docx file, use the recipe "Workbooks and Word files" in docs/recipes.md.',
    )
  }
  const utf8Text = quotesMarkup && encoding === undefined ? decodeStrictly(bytes, 'utf-8') : undefined
  if (utf8Text !== undefined) return utf8Text
  const encodingName = detectEncoding(bytes, encoding)
  const text = decodeStrictly(bytes, encodingName)
  if (text === undefined) throw createDecodingError(encodingName, flag)
  return text
}
