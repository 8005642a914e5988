// Checks that a replacement text contains the same numbers as the original. It may be a translation, so only
// numerals, scale words and comparison operators are compared.

import { readValue } from '../values/normalize'

const NUMBER_WORDS = [
  'zero one two three four five six seven eight nine ten eleven twelve',
  'zeroth first second third fourth fifth sixth seventh eighth ninth tenth',
  '- january february march april may june july august september october november december',
].map((words) => words.split(' '))
const TRANSLATED_SCALES = [
  [/\b(?:hundred|100)[ -]millions?\b/g, '亿'],
  [/\b(?:ten[ -]thousands?|10k|10,?000s?(?![,\d]))\b/g, '万'],
] as const
const SCALE_PATTERN =
  /(?:thousand|[mb]illion|trillion)(?=s?\b)|\b[mb]n\b|(?<![一二三四五六七八九十两])[十百千]?[万萬亿億]+|千(?=元)/g
const NUMERAL_PATTERN = /(?:(?<![\p{L}\d])[-−])?\d+(?:[.,]\d+)*|[<>≤≥±]/gu
const NUMBER_WORD_PATTERN = /[a-z]+|[一二三四五六七八九十百千万亿两]+/g

function extractNumbers(text: string) {
  const normalizedText = TRANSLATED_SCALES.reduce(
    (folded, [pattern, scale]) => folded.replace(pattern, scale),
    text.normalize('NFKC').toLowerCase(),
  )
  const parseNumeral = (numeral: string) => String(readValue(numeral.replace(/^0+(?=\d)/, '')).value)
  return {
    numerals: (normalizedText.match(NUMERAL_PATTERN) ?? []).map(parseNumeral),
    scales: (normalizedText.match(SCALE_PATTERN) ?? []).map((word) => parseNumeral(`1${word}`)),
    spelledNumbers: (normalizedText.match(NUMBER_WORD_PATTERN) ?? []).flatMap((word) =>
      /[a-z]/.test(word) ? NUMBER_WORDS.map((words) => String(words.indexOf(word))) : parseNumeral(word),
    ),
  }
}

/** With `allowOmission`, `to` may omit numbers of `from`, as a shortened column name does, but may not add any. */
export function preservesNumbers(from: string, to: string, allowOmission: boolean): boolean {
  const [before, after] = [extractNumbers(from), extractNumbers(to)]
  const includesNumbers = (actual: typeof before, expected: typeof before) =>
    expected.numerals.every(
      (numeral) => actual.numerals.includes(numeral) || actual.spelledNumbers.includes(numeral),
    ) && expected.scales.every((scale) => actual.scales.includes(scale))
  return includesNumbers(before, after) && (allowOmission || includesNumbers(after, before))
}
