// Transcodes the command's streamed input to UTF-8, and marks its output as UTF-8.

import { TextDecoder } from '@exodus/bytes/encoding.js'
import { createDecodingError, detectEncoding } from '../formats/decoding'

const CHARSET_DECLARATIONS = /^<\?xml[^<>]*>|<meta\s[^<>]{0,200}charset[^<>]{0,200}>/gi

/** Transcodes `chunks` to UTF-8. UTF-8 input is not validated here, so that an invalid byte fails only its own line. */
export async function* toUtf8(chunks: AsyncIterable<Buffer>, encoding = 'utf-8'): AsyncGenerator<Buffer> {
  let decoder: InstanceType<typeof TextDecoder> | undefined
  const transcodeChunk = (chunk?: Buffer): Buffer => {
    try {
      return Buffer.from(decoder!.decode(chunk, { stream: chunk !== undefined }))
    } catch {
      throw createDecodingError(decoder!.encoding)
    }
  }
  for await (const chunk of chunks) {
    decoder ??= new TextDecoder(detectEncoding(chunk, encoding), { fatal: true })
    yield decoder.encoding === 'utf-8' ? chunk : transcodeChunk(chunk)
  }
  if (decoder && decoder.encoding !== 'utf-8') yield transcodeChunk()
}

/**
 * Output is UTF-8. If `page` declares another encoding, prepends a byte order mark, which takes precedence over
 * the declaration in browsers and in tablefold, and leaves the text of `page` unchanged.
 */
export function markAsUtf8(page: string): string {
  // A browser also obeys a declaration beyond the first 1,024 bytes, where the sniffer stops.
  const declaresOtherEncoding = page
    .matchAll(CHARSET_DECLARATIONS)
    .some(([declaration]) => detectEncoding(Buffer.from(declaration)) !== 'UTF-8')
  return declaresOtherEncoding && /\P{ASCII}/u.test(page) && !page.startsWith('\ufeff')
    ? `\ufeff${page}`
    : page
}
