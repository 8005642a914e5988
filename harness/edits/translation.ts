// Simulates a translation of a document's tables, and counts the links and images that survive write-back.

import { findBlocks } from '../../src/document/scan'
import { detectReplySyntax, detectSyntax } from '../../src/document/syntax'
import { expand, parse, shrink, stringify, TablefoldError } from '../../src/index'
import { wrapInCodeFence } from '../../src/util/code-fence'

export interface TranslationResult {
  tableCount: number
  /** The tables whose write-back throws, with the message. */
  errors: string[]
  /** The links and images of the document, and those that a successful write-back lacks. */
  elementCount: number
  lostCount: number
}

/** A list number is generated, and a check box has a state, so neither is a word. */
const WORD = /^\s*(?:\d+|[a-z]|[ivxlc]+)\. |\[x\]|\(x\)|\p{L}+/gimu
const LINK_OR_IMAGE = /<a\s[^<>]*href|<img\s|\]\(/gi

/** Changes the letters and the length of each word, so that nothing of it is recognizable. */
function translateText(text: string): string {
  const translateWord = (word: string): string =>
    `${[...word].map((letter) => String.fromCharCode(0x430 + (letter.codePointAt(0)! % 32))).join('')}ъ`
  return text.replace(WORD, (word) => (/^\p{L}+$/u.test(word) ? translateWord(word) : word))
}

/** Translates each string of a table's JSON, except link targets and tag names. */
export function translateTable(text: string): string {
  const json = JSON.stringify(parse(text), (key, value) =>
    typeof value === 'string' && !['href', 'tag', 'header_tag'].includes(key) ? translateText(value) : value,
  )
  return stringify(json)
}

const countElements = (document: string): number => document.match(LINK_OR_IMAGE)?.length ?? 0

/** Translates all tables at once. A table that throws is recorded and left untranslated in the next attempt. */
export function simulateTranslation(original: string, editable: boolean): TranslationResult {
  const syntax = detectSyntax(original)
  const shrunk = shrink(original, { editable })
  const blocks = findBlocks(shrunk, detectReplySyntax(shrunk, syntax))
  const texts = blocks.map(({ text }) => translateTable(text!))
  const errors: string[] = []
  for (let checkedCount = 0; ;) {
    let result: string
    // The tables before the last error are known to succeed, so they are left out until the final attempt.
    const reply = texts
      .map((text, index) => wrapInCodeFence(index < checkedCount ? blocks[index]!.text! : text, 'tablefold'))
      .join('\n\n')
    try {
      result = blocks.length === 0 ? original : expand(reply, { original, prose: 'original' })
    } catch (error) {
      const index = Number(/^Table (\d+)/.exec((error as Error).message)?.[1] ?? 1) - 1
      if (!(error instanceof TablefoldError) || texts[index] === blocks[index]!.text) throw error
      errors.push(error.message)
      texts[index] = blocks[index]!.text!
      checkedCount = index
      continue
    }
    if (checkedCount > 0) {
      checkedCount = 0
      continue
    }
    const elementCount = countElements(original)
    return {
      tableCount: blocks.length,
      errors,
      elementCount,
      lostCount: Math.max(elementCount - countElements(result), 0),
    }
  }
}
