// Locates the first syntax error of a JSON text. The message of `JSON.parse` differs between engines, and often has
// no position.

import { findMatchEnd } from '../../util/forward-search'

export interface JsonSyntaxError {
  offset: number
  cause: string
}

type Expectation = 'value' | 'key' | ':' | 'separator'

const WHITESPACE = /[ \t\r\n]*/y
const LITERAL = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?|true|false|null/y
const UNESCAPED_RUN = /[ !#-[\]-\uffff]*/y
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y
const TRUNCATED = 'the text ends before the JSON does. It may be truncated'

/** Returns the offset of the first character that cannot continue the string whose quote is at `start`. */
function skipStringContent(json: string, start: number): number {
  let offset = start + 1
  for (let escapeEnd = offset; escapeEnd >= 0; escapeEnd = findMatchEnd(ESCAPE, json, offset))
    offset = findMatchEnd(UNESCAPED_RUN, json, escapeEnd)
  return offset
}

/** `json` must be a text that `JSON.parse` rejects. */
export function findJsonSyntaxError(json: string): JsonSyntaxError {
  const closers: string[] = []
  let expected: Expectation = 'value'
  let previousOffset = 0
  for (let end = 0; ;) {
    const offset = findMatchEnd(WHITESPACE, json, end)
    const [character, previous, closer] = [json[offset], json[previousOffset], closers.at(-1)]
    end = offset + 1
    if (character === undefined) return { offset, cause: TRUNCATED }
    if (expected === 'separator' && !closer) return { offset, cause: 'other text follows the JSON' }
    if (character === closer && previous === ',')
      return { offset: previousOffset, cause: `remove the comma before ${closer}` }
    if (character === closer && (expected === 'separator' || previous === '[' || previous === '{')) {
      closers.pop()
      expected = 'separator'
    } else if (expected === 'separator') {
      if (character !== ',') return { offset, cause: `expected a comma or ${closer}` }
      expected = closer === '}' ? 'key' : 'value'
    } else if (expected === ':') {
      if (character !== ':') return { offset, cause: 'expected a colon after the key' }
      expected = 'value'
    } else if (character === '"') {
      end = skipStringContent(json, offset)
      if (end >= json.length - 1 && json[end] !== '"') return { offset: end, cause: TRUNCATED }
      if (json[end++] !== '"')
        return {
          offset: end - 1,
          cause: 'a string has a line break, a control character or an invalid escape',
        }
      expected = expected === 'key' ? ':' : 'separator'
    } else if (expected === 'key') {
      return { offset, cause: 'expected a key in double quotes' }
    } else if (character === '{' || character === '[') {
      closers.push(character === '{' ? '}' : ']')
      expected = character === '{' ? 'key' : 'value'
    } else {
      end = findMatchEnd(LITERAL, json, offset)
      if (end < 0) return { offset, cause: 'expected a value, such as a string in double quotes' }
      expected = 'separator'
    }
    previousOffset = offset
  }
}
