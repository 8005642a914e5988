// Matches acronyms to the phrases that they abbreviate, with no dictionary. The initials of a text have one character
// per word. A function word has a symbol of its own, because an acronym may use it ("COGS") or skip it ("SEC").

const FUNCTION_WORDS = ['of', 'for', 'the', 'in', 'to', 'on']
const SYMBOL_BY_WORD = new Map([
  ['and', '&'],
  ['&', '&'],
  ...FUNCTION_WORDS.map((word, index): [string, string] => [word, String(index)]),
])
const SKIPPED_WORDS = '[&0-5]{0,2}'
/** A word, or a character that ends a phrase. Commas, hyphens and slashes do not. */
const WORD = /[A-Za-z][A-Za-z'’\xc0-\u024f]*|[^\s,/\-–A-Za-z]\d*/g
const MAX_ACRONYM_LENGTH = 6
const ACRONYM = /(?<![\w&])(?:[A-Z]{2,6}(?=s?(?![\w&]))|[A-Z]{1,3}&[A-Z]{1,3}(?![\w&]))/g
const HAS_ACRONYM = /[A-Z][A-Z&.]/
const INNER_PERIODS = /(?<=\b[A-Z])\.(?=[A-Z]\b)/g

function getInitial(word: string): string {
  return (
    SYMBOL_BY_WORD.get(word.length > 3 ? '' : word.toLowerCase()) ?? (/^[A-Za-z]/.test(word) ? word[0]! : ' ')
  )
}

/** @example getInitials('Research and development (net)') // 'R&d n' */
export function getInitials(text: string): string {
  let initials = ''
  for (const word of text.match(WORD) ?? []) initials += getInitial(word)
  return initials.trim()
}

/** Returns the upper-case words of `text` that may be acronyms, without periods or a plural "s". */
export function listAcronyms(text: string): string[] {
  return (HAS_ACRONYM.test(text) && text.replace(INNER_PERIODS, '').match(ACRONYM)) || []
}

/**
 * Returns a pattern for the initials of the phrases that `acronym` abbreviates. Two letters occur by chance in most
 * texts, so they must be capitals. With `isWholeCell`, the phrase is a whole cell, but for a parenthesis.
 */
export function createInitialsPattern(acronym: string, isWholeCell: boolean): RegExp {
  const letters = Array.from(acronym, (letter, index) => {
    if (letter === '&' || acronym.length === 2) return letter
    const isInner = index > 0 && index < acronym.length - 1
    const symbols = [...SYMBOL_BY_WORD].filter(([word]) => isInner && word[0] === letter.toLowerCase())
    return `[${letter}${letter.toLowerCase()}${symbols.map(([, symbol]) => symbol).join('')}]`
  })
  const phrase = letters.join(acronym.length === 2 ? '' : SKIPPED_WORDS)
  if (isWholeCell) return new RegExp(`\\n${phrase}[\\n ]`)
  return new RegExp(acronym.length === 2 ? `(?<![A-Z])${phrase}(?![A-Z])` : phrase)
}

/** Returns each run of the words of `text` with the acronyms that may abbreviate it. */
export function listAbbreviations(text: string): { phrase: string; acronyms: string[] }[] {
  const words = text.match(WORD) ?? []
  const initials = words.map(getInitial)
  const isContentWord = (index: number) => /[A-Za-z]/.test(initials[index]!)
  return words.flatMap((_, start) => {
    const abbreviations: { phrase: string; acronyms: string[] }[] = []
    if (!isContentWord(start)) return abbreviations
    let [everyWord, contentWords, withAmpersand] = ['', '', '']
    for (
      let end = start;
      end < Math.min(words.length, start + MAX_ACRONYM_LENGTH) && initials[end] !== ' ';
      end++
    ) {
      everyWord += words[end]![0]
      if (initials[end] === '&') withAmpersand += '&'
      if (!isContentWord(end)) continue
      contentWords += initials[end]
      withAmpersand += initials[end]
      const acronyms = [everyWord, contentWords, withAmpersand].filter(
        (acronym) => acronym.length > 2 || /^[A-Z]{2}$/.test(acronym),
      )
      const phrase = words.slice(start, end + 1).join(' ')
      abbreviations.push({ phrase, acronyms: [...new Set(acronyms.map((acronym) => acronym.toUpperCase()))] })
    }
    return abbreviations
  })
}
