// Escapes prose where CommonMark or GFM would parse it as syntax, and nowhere else, because each escape costs a
// token. https://spec.commonmark.org/0.31.2/

import { findFormulaEnd } from '../formats/gfm/formula'

/** Stands for syntax that the serializer generates. It counts as punctuation. Visible text never contains it. */
export const SYNTAX_PLACEHOLDER = '\0'

const INLINE_SYNTAX_CHARACTER = /[\\`*_~<&\]]/
const INLINE_SYNTAX = /`+|\*+|_+|~+|\\+|<(?=[a-zA-Z/!?]|[^\s<>@]*@)|&(?=#?\w{1,32};)|(?<=\])\(/g
/** What a backslash escapes, or turns into a hard line break. */
const ESCAPABLE = /[!-/:-@[-`{-~\n\0]/
const ESCAPED_IN_FORMULA = /[`*_~<&(\0]/
const TEX_COMMAND = /\\[a-zA-Z]{2}|[_^]\{/
/** Matches a line that may need an escape at its start. */
const POSSIBLE_BLOCK_START = /^[-+*_#>=|:`~[<\d\s]/
const BLOCK_SYNTAX =
  /^(?:#{1,6}(?:\s|$)|[-+*](?:\s|$)|>|`{3,}[^`]*$|~~~|(?:=+|[-|:\s]*-|[*\s]{3,}|[_\s]{3,})[|:\s]*$)/
const ORDERED_MARKER = /^\d{1,9}(?=[.)](?:\s|$))/

const isWhitespaceOrEdge = (character: string | undefined): boolean =>
  character === undefined || /\s/.test(character)

/** Returns the offset of the last `delimiter` in `text` that could close emphasis, or -1. */
function findLastCloser(text: string, delimiter: string): number {
  for (
    let offset = text.lastIndexOf(delimiter);
    offset > 0;
    offset = text.lastIndexOf(delimiter, offset - 1)
  ) {
    const previous = text[offset - 1]
    if (previous !== delimiter && !isWhitespaceOrEdge(previous)) return offset
  }
  return -1
}

/** Returns a predicate for whether an offset of `text` is in a TeX formula. Call it with ascending offsets. */
function createFormulaTest(text: string): (offset: number) => boolean {
  let [start, end] = [-1, -1]
  return (offset) => {
    while (end <= offset) {
      start = text.indexOf('$', Math.max(end, 0))
      if (start < 0) [start, end] = [Infinity, Infinity]
      else end = Math.max(findFormulaEnd(text, start), start + 1)
    }
    return start < offset && TEX_COMMAND.test(text.slice(start, end))
  }
}

/** `generatedDelimiters` has the delimiter characters that the placeholders of `text` stand for. */
export function escapeInlineSyntax(text: string, generatedDelimiters = ''): string {
  if (!INLINE_SYNTAX_CHARACTER.test(text)) return text
  const lastClosers: Record<string, number> = {}
  const isInFormula = createFormulaTest(text)
  let hasCodeSpan: boolean | undefined
  const isDelimiterRun = (character: string, start: number, end: number): boolean => {
    const [previous, next] = [text[start - 1], text[end]]
    const isGenerated = generatedDelimiters.includes(character)
    // A backslash does not stop a backtick from closing a code span, so all runs are escaped, or none.
    if (character === '`') {
      hasCodeSpan ??= isGenerated || text.includes('`', end)
      return hasCodeSpan
    }
    if (isWhitespaceOrEdge(next)) return isGenerated && !isWhitespaceOrEdge(previous)
    if (character === '_' && previous !== undefined && /[\p{L}\p{N}]/u.test(previous)) return false
    lastClosers[character] ??= findLastCloser(text, character)
    return isGenerated || lastClosers[character] > start
  }
  // A backslash would change the meaning of TeX, but a space does not.
  return text.replace(INLINE_SYNTAX, (match, start: number) => {
    const character = match[0]!
    const end = start + match.length
    if (character === '\\') {
      const next = text[end] ?? ''
      if (isInFormula(start) && !ESCAPED_IN_FORMULA.test(next)) return match
      return match + match.slice(ESCAPABLE.test(next) ? 0 : 1)
    }
    if ('`*_~'.includes(character) && !isDelimiterRun(character, start, end)) return match
    if (character !== '`' && text[start - 1] !== '\\' && isInFormula(start)) return ` ${match} `
    return `\\${character}`.repeat(match.length)
  })
}

/** Escapes the lines of `markdown`, a paragraph whose inline syntax is already escaped, that would start a block. */
export function escapeBlockSyntax(markdown: string): string {
  if (!POSSIBLE_BLOCK_START.test(markdown) && !markdown.includes('\n')) return markdown
  const lines = markdown.split('\n').map((line) => line.trim())
  return lines
    .map((line, index) => {
      const startsParagraph = index === 0 || lines[index - 1] === ''
      // A lone rule has no other delimiter to pair with, so one backslash suffices.
      if (lines.length === 1 && /^(?:_{3,}|\*{3,})$/.test(line)) return `\\${line}`
      if (BLOCK_SYNTAX.test(line))
        return line.replace(/^(?:([*_`~])\1*|.)/, (run) => run.replace(/./g, '\\$&'))
      // Only a list that starts at 1 can interrupt a paragraph.
      const ordinal = ORDERED_MARKER.exec(line)?.[0]
      if (ordinal !== undefined && (startsParagraph || Number(ordinal) === 1))
        return `${ordinal}\\${line.slice(ordinal.length)}`
      return line
    })
    .join('\n')
    .replace(/(?<=^|\n\n)\[(?=(?:[^[\]\\]|\\.)*\]:)/gs, '\\[')
}
