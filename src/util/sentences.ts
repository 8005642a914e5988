// Sentence boundaries in Latin and CJK text.

export const SENTENCE_END = /[.!?]["'”’)\]]*\s+(?![\s\p{Ll}\d])|[。！？]["'”’）」』]*\s*/gu

const ABBREVIATION =
  /(?:^|[\s.])(?:\p{L}|No|Fig|Tab|Inc|Co|Corp|Ltd|Mrs?|Ms|Dr|St|vs)$|^(?:table|figure|tab\.|fig\.) ?\S+$/iu
const MAX_ABBREVIATION_LENGTH = 24
const PARENTHETICAL = /^[(（[][^()（）]*[)）\]][.:]?$/

/** `Table 2.` and `U.S.` do not end a sentence, and a final `(In millions)` does not start one. */
export function splitSentences(text: string): string[] {
  const sentences: string[] = []
  let start = 0
  for (const match of text.matchAll(SENTENCE_END)) {
    const end = match.index + match[0].length
    const before = text.slice(Math.max(start, match.index - MAX_ABBREVIATION_LENGTH), match.index)
    if (end === text.length || ABBREVIATION.test(before) || PARENTHETICAL.test(text.slice(end))) continue
    sentences.push(text.slice(start, end).trim())
    start = end
  }
  return [...sentences, text.slice(start)]
}
