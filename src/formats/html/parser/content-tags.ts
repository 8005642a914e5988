// Advances a scanner over the tags of a document's content, past comments, raw text elements and templates.

import { Parsing } from './elements'
import { type Scanner, TokenType } from './scanner'

/**
 * Advances `scanner` to the next start or end tag at or after `start`, and returns its type or `EndOfInput`.
 * `skipPattern` is a sticky pattern for markup that the caller ignores. `onRawText` receives the content range of
 * each raw text element outside templates, while its start tag is the current token.
 */
export function scanContentTag(
  scanner: Scanner,
  start: number,
  skipPattern?: RegExp,
  onRawText?: (start: number, end: number) => void,
): TokenType {
  let templateDepth = 0
  for (let offset = start; ; offset = scanner.end) {
    if (skipPattern) {
      skipPattern.lastIndex = offset
      if (skipPattern.test(scanner.source)) offset = skipPattern.lastIndex
    }
    const token = scanner.scanToken(offset)
    if (token === TokenType.EndOfInput) return token
    if (token === TokenType.Comment) continue
    const { parsing, name } = scanner.element
    if (token === TokenType.EndTag) {
      if (templateDepth === 0) return token
      if (name === 'template') templateDepth--
    } else if (parsing === Parsing.RawText) {
      // Self-closing `<title/>` and `<style/>` are empty in SVG and XHTML, so the rest of the page is not their
      // raw text.
      if (scanner.selfClosing && name !== 'script') continue
      const end = scanner.findRawTextEnd()
      if (templateDepth === 0) onRawText?.(scanner.end, end)
      scanner.end = end
    } else if (parsing === Parsing.Unsupported && name === 'template') {
      templateDepth++
    } else if (parsing === Parsing.Unsupported && name === 'plaintext') {
      return TokenType.EndOfInput
    } else if (templateDepth === 0) {
      return token
    }
  }
}
