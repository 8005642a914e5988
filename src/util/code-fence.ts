// The single definition of a Markdown code fence. https://spec.commonmark.org/0.31.2/#fenced-code-blocks
// Lines must end with LF or CRLF; see `normalizeLineEndings`.

import { findLineEnd } from './lines'

export interface CodeFence {
  start: number
  /** The offset after the closing fence, or where the document or the enclosing block quote ends. */
  end: number
  /** The first word of the info string. */
  language: string
  /** The lines between the fences, with their margins. Undefined if the fence is never closed. */
  text: string | undefined
}

const OPENING_FENCE = /(?:(`{3,})(?!`)(?![^\n]*`)|(~{3,}))[ \t]*(\S*)/y
const WHITESPACE = /\s*/y

/** Converts the `prefix` of a line in lists and block quotes to the margin of its continuation lines. */
export function toMargin(prefix: string): string {
  return prefix.replace(/[^\t>]/g, ' ')
}

/** Returns the length of the `margin` on `line`, or -1 if `line` lacks one of its block quote markers. */
function measureMargin(line: string, margin: string): number {
  let length = 0
  for (const character of margin) {
    if (line[length] === character) length++
    else if (character === '>') return -1
  }
  return length
}

/** Parses the opening fence at offset `start` of `document`. `language` is the first word of its info string. */
export function matchOpeningFence(
  document: string,
  start: number,
): { marker: string; language: string } | undefined {
  OPENING_FENCE.lastIndex = start
  const opening = OPENING_FENCE.exec(document)
  return opening ? { marker: opening[1] ?? opening[2]!, language: opening[3]! } : undefined
}

/** Parses the code fence that opens at offset `start` of `document`, after `prefix` on the same line. */
export function readCodeFence(document: string, start: number, prefix = ''): CodeFence | undefined {
  const opening = matchOpeningFence(document, start)
  if (!opening) return undefined
  const { marker, language } = opening
  const margin = toMargin(prefix)
  const closingFence = new RegExp(`^ {0,3}${marker[0]}{${marker.length},}(?=\\s*$)`)

  let end = findLineEnd(document, start)
  const textStart = end + 1
  while (end < document.length) {
    const line = document.slice(end + 1, findLineEnd(document, end + 1))
    const marginLength = measureMargin(line, margin)
    if (marginLength < 0) break
    const closing = closingFence.exec(line.slice(marginLength))
    if (closing) {
      const text = document.slice(textStart, end)
      return { start, end: end + 1 + marginLength + closing[0].length, language, text }
    }
    end += 1 + line.length
  }
  return { start, end, language, text: undefined }
}

/** Parses the code fence that is the first non-whitespace content of `text` at or after `offset`. */
export function readLeadingCodeFence(text: string, offset = 0): CodeFence | undefined {
  WHITESPACE.lastIndex = offset
  const whitespace = WHITESPACE.exec(text)![0]
  return readCodeFence(text, offset + whitespace.length, whitespace.slice(whitespace.lastIndexOf('\n') + 1))
}

/** Wraps `text` in a code fence that is longer than any backtick run in it, so that `text` cannot close it. */
export function wrapInCodeFence(text: string, language: string): string {
  let marker = '```'
  if (text.includes(marker))
    for (const [run] of text.matchAll(/`{3,}/g)) if (run.length >= marker.length) marker = `${run}\``
  return `${marker}${language}\n${text}\n${marker}`
}
