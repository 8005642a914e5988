// Converts text to search terms. Questions and tables use the same conversion, so that "1,234" matches
// "1234", "Medals" matches "medal", and Chinese or Japanese needs no spaces.

import { stemmer } from 'stemmer'
import { readValue } from './normalize'

const STOP_WORDS = new Set(
  `a about above after again all also an and any are as at be been before being below besides between both but by
  can could did do does during each either for from had has have he her his how i if in into is it its least less
  many me more most much of on only or other our out over s same she should so some such than that the their them
  then there these they this those to under up was we were what when where whether which while who whom whose why
  will with would you 的 了 是 在 和 与 及 有 吗 呢 哪 多少 什么 哪些 哪个 几`.split(/\s+/),
)

/**
 * Variants of common table words that the stemmer does not merge. The first word of each group is canonical.
 */
const CANONICAL_WORDS = new Map(
  `win won, lose lost loss losses, female woman women, male man men, child children, year yr yrs, average avg,
  percent percentage pct, quantity qty, amount amt, department dept, point pts, yard yds, position pos, january jan,
  february feb, march mar, april apr, june jun, july jul, august aug, september sep sept, october oct,
  november nov, december dec`
    .split(/,\s+/)
    .flatMap((line) => line.split(' ').map((word, _, [canonical]) => [word, canonical!] as const)),
)

/** Scripts without spaces, and Korean, which attaches particles to words. */
const UNSPACED_SCRIPTS = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`
const NUMBER = String.raw`(\d+(?:,\d{3}(?!\d))*(?:\.\d+)?)(?:(?:st|nd|rd|th)\b)?`
/** "R&D" and "SG&A" are one term, because their single letters match any initial. */
const AMPERSAND_ACRONYM = '[a-zA-Z]{1,3}&[a-zA-Z]{1,3}(?![a-zA-Z])'
const TOKEN = new RegExp(
  String.raw`${NUMBER}|([${UNSPACED_SCRIPTS}]+)|${AMPERSAND_ACRONYM}|(?:(?![${UNSPACED_SCRIPTS}\d])[\p{L}\p{M}\p{Nd}])+`,
  'gu',
)
/** The equivalent of `TOKEN` for ASCII text, several times faster. */
const ASCII_TOKEN = new RegExp(`${NUMBER}|${AMPERSAND_ACRONYM}|[a-zA-Z]+`, 'g')
const NOT_ASCII = /[^\0-\x7f]/
/** The soft hyphen, the zero-width space and the word joiners, which a reader does not see inside a word. */
const WORD_INTERNAL_CONTROLS = /[\xad\u200b\u2060\ufeff]/g
const ACCENTS = /(?<=\p{sc=Latin})\p{M}+/gu
/** Chinese forms pad a short label with spaces to the width of the others: "原 材 料". */
const LETTER_SPACED_HAN = /(?<!\p{sc=Han})\p{sc=Han}(?: +\p{sc=Han}(?!\p{sc=Han}))+/gu
/** The inner periods of "U.S.A.". */
const ACRONYM_PERIODS = /(?<=\b[a-z])\.(?=[a-z]\b)/gi
/** `Intl.Segmenter` takes quadratic time on one long run. */
const SEGMENTER_BATCH = /.{1,200}/gsu
const MAX_WORD_LENGTH = 64

let segmenter: Intl.Segmenter | undefined

const MAX_CACHE_SIZE = 50_000
const termCache = new Map<string, string>()

/**
 * Returns the terms of `text`, including duplicates, in order except for letter-spaced Chinese.
 *
 * @example extractTerms('The 1,234 Medals') // ['1234', 'medal']
 */
export function extractTerms(text: string): string[] {
  const isAscii = !NOT_ASCII.test(text)
  const normalizedText = (isAscii ? text : removeAccents(text)).replace(ACRONYM_PERIODS, '')
  const tokenPattern = isAscii ? ASCII_TOKEN : TOKEN
  const terms: string[] = []
  for (let match = tokenPattern.exec(normalizedText); match; match = tokenPattern.exec(normalizedText)) {
    if (match[2]) appendUnspacedTerms(match[2], terms)
    else {
      const term = toTerm((match[1] ?? match[0]).slice(0, MAX_WORD_LENGTH))
      if (term) terms.push(term)
    }
  }
  // The individual characters also remain terms, because they may be a list of words.
  if (!isAscii)
    for (const [label] of normalizedText.matchAll(LETTER_SPACED_HAN))
      appendUnspacedTerms(label.replaceAll(' ', ''), terms)
  return terms
}

/** Words that describe an operation on a table and rarely identify a table or row. */
const OPERATION_TERMS = new Set(
  extractTerms(`number total first last amount name difference times long top highest lowest largest one two every get came
  come not no consecutive value percent next previous listed chart table tell`),
)
const OPERATION_WEIGHT = 0.3
const NUMBER_WEIGHT = 1.4

/** Returns the weight of each distinct term of a question. An ordinary word has weight 1. */
export function weighTerms(terms: string[]): Map<string, number> {
  return new Map(
    terms.map((term) => [
      term,
      OPERATION_TERMS.has(term) ? OPERATION_WEIGHT : /^\d/.test(term) ? NUMBER_WEIGHT : 1,
    ]),
  )
}

/** Converts `text` to lower case without accents or full-width characters. */
export const foldText = (text: string): string => removeAccents(text).toLowerCase()

function removeAccents(text: string): string {
  // Without the spaces, 10³ would become 103.
  return text
    .replace(WORD_INTERNAL_CONTROLS, '')
    .replace(/\p{No}+/gu, ' $& ')
    .normalize('NFKD')
    .replace(ACCENTS, '')
    .normalize('NFC')
}

/** Returns '' for a stop word, unless it is an upper-case acronym such as "IT" or "WHO". */
function toTerm(word: string): string {
  let term = termCache.get(word)
  if (term !== undefined) return term
  const lower = word.toLowerCase()
  if (/^\d/.test(word)) {
    const { kind, value } = readValue(word)
    term = kind === 'number' ? String(value) : word
  } else
    term =
      STOP_WORDS.has(lower) && !/^[A-Z]{2,}$/.test(word) ? '' : stemmer(CANONICAL_WORDS.get(lower) ?? lower)
  if (termCache.size >= MAX_CACHE_SIZE) termCache.clear()
  termCache.set(word, term)
  return term
}

/**
 * Appends dictionary words and character bigrams, because a name is segmented differently in different
 * contexts.
 */
function appendUnspacedTerms(text: string, terms: string[]): void {
  segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' })
  for (const [batch] of text.matchAll(SEGMENTER_BATCH)) {
    for (const { segment } of segmenter.segment(batch)) if (!STOP_WORDS.has(segment)) terms.push(segment)
  }
  const characters = [...text]
  for (let index = 1; index < characters.length; index++)
    terms.push(characters[index - 1]! + characters[index]!)
}
