// Converts a cell value to plain text. Marks are dropped unless that would change the meaning of the text.

import { CharCode } from '../util/character-codes'
import { replaceControlCharacters } from '../util/control-characters'
import { getCharCode } from '../util/strings'
import type { Grid } from './grid'
import { isSignificantScript, SCRIPT_CONTEXT_LENGTH } from './scripts'
import { getParts, type InlineNode, unwrapMark, type Value } from './value'

const VISIBLE_CHARACTER = /[^\s\u200b-\u200d\u2060\u00ad]/

export function getValueText(value: Value): string {
  return typeof value === 'string' ? replaceControlCharacters(value) : getPartsText(value)
}

/** `getValueText` for text that is only classified, and so may keep its control characters. */
export function getRawText(value: Value): string {
  return typeof value === 'string' ? value : getPartsText(value)
}

function getPartsText(value: (string | InlineNode)[]): string {
  const parts = appendUnstyledParts(value, [])
  const texts = parts.map(getPartText)
  let output = ''
  let isAfterTable = false
  let textBefore = ''
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index]!
    let text = texts[index]!
    if (text === '') continue
    const isTable = typeof part !== 'string' && 'table' in part
    if ((isTable || isAfterTable) && output !== '') output += '\n'
    isAfterTable = isTable
    if (typeof part !== 'string') {
      if ('del' in part) text = `~~${text}~~`
      else if (!isTable && isSignificantScript(textBefore, text, texts[index + 1] ?? '', 'sup' in part))
        text = `${'sup' in part ? '^' : '_'}{${text}}`
    }
    if (index + 1 < parts.length)
      textBefore = (textBefore + text.slice(-SCRIPT_CONTEXT_LENGTH)).slice(-SCRIPT_CONTEXT_LENGTH)
    output += text
  }
  return output
}

function getPartText(part: string | InlineNode): string {
  if (typeof part === 'string') return replaceControlCharacters(part)
  return 'table' in part ? getTableText(part.table) : getValueText(unwrapMark(part).value)
}

/** Replaces bold, italic and link nodes with their content, so that a script inside one meets the text before it. */
function appendUnstyledParts(value: Value, output: (string | InlineNode)[]): (string | InlineNode)[] {
  for (const part of getParts(value)) {
    if (typeof part !== 'string' && ('b' in part || 'i' in part || 'a' in part))
      appendUnstyledParts(unwrapMark(part).value, output)
    else output.push(part)
  }
  return output
}

function getTableText({ caption = '', rows }: Grid): string {
  const lines = rows.map((row) => row.map((cell) => getValueText(cell.value)).join('\t'))
  return [getValueText(caption), ...lines].filter((line) => VISIBLE_CHARACTER.test(line)).join('\n')
}

/** Returns whether `value` has no visible character. Financial filings put zero-width spaces in spacer cells. */
export function isBlank(value: Value): boolean {
  if (value === '') return true
  if (typeof value !== 'string') return areBlankParts(value)
  const code = getCharCode(value, 0)
  // Fast path: there is no invisible character in these two ranges.
  if (code > CharCode.Space && code <= CharCode.MaxAscii) return false
  if (code > CharCode.IdeographicSpace && code < CharCode.ByteOrderMark) return false
  return !VISIBLE_CHARACTER.test(value)
}

function areBlankParts(value: (string | InlineNode)[]): boolean {
  return value.every((part) => {
    if (typeof part === 'string') return isBlank(part)
    return 'table' in part ? isBlankTable(part.table) : isBlank(unwrapMark(part).value)
  })
}

function isBlankTable({ caption = '', rows }: Grid): boolean {
  return isBlank(caption) && rows.every((row) => row.every((cell) => isBlank(cell.value)))
}
