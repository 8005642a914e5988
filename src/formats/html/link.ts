// The allowlist of link targets. The reader and the serializer share it, so every link that is read can be
// restored.

import { CharCode } from '../../util/character-codes'

const SAFE_SCHEMES = [
  'http',
  'https',
  'mailto',
  'tel',
  'ftp',
  'ftps',
  'sms',
  'doi',
  'urn',
  'geo',
  'news',
  'irc',
]

/**
 * Returns `href` as a browser normalizes it, or `undefined` if its scheme could execute code.
 * https://url.spec.whatwg.org/#url-parsing
 */
export function sanitizeHref(href: string): string | undefined {
  let start = 0
  let end = href.length
  while (start < end && href.charCodeAt(start) <= CharCode.Space) start++
  while (start < end && href.charCodeAt(end - 1) <= CharCode.Space) end--
  const target = href.slice(start, end).replace(/[\t\n\r]/g, '')
  const scheme = /^([a-z][a-z\d+.-]*):/i.exec(target)?.[1]
  return scheme === undefined || SAFE_SCHEMES.includes(scheme.toLowerCase()) ? target : undefined
}
