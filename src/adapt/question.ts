// Classifies a question's intent, and rewrites it minimally to use the names in the model's input.

import { INTENTS, type Intent } from './rules'

const INTENT_PATTERNS: Record<Intent, RegExp> = {
  ranking:
    /\b(?:(?:high|low|larg|small|bigg|great|few|long|short|fast|slow|old|young|cheap|earli|lat)est|(?<!at )(?:most|least)|best|worst|top|bottom|rank\w*|max(?:imum)?|min(?:imum)?)\b|最|排名|排行|第[一二三]名?(?!季)/i,
  share: /\b(?:share|percent\w*|proportion|fraction|ratio)\b|%|占比|比例|比重|份额|百分/i,
  time: /^when\b|\b(?:wh(?:at|ich) (?:year|quarter|month|date|day)|trend|over time)\b|何时|什么时候|哪一?[年月天]|哪个(?:月|季度)|趋势/i,
  amount: /\b(?:how (?:much|many)|amount|total|sum|average|mean)\b|多少|几|总|合计|一共|平均|金额/i,
}
const AGGREGATE_PATTERN =
  /\b(?:sum|total|average|mean|combined|altogether|count|number of|how many \w+ (?:are|have|had|has))\b|总|合计|一共|共有|平均|几[个家种项]|多少[个家种项]/i

/** Returns the first of `INTENTS` whose English or Chinese keywords occur in `question`. */
export const detectIntent = (question: string): Intent | undefined =>
  INTENTS.find((intent) => INTENT_PATTERNS[intent].test(question))

/** Whether omitting a row could change the answer, even if the row shares no term with `question`. */
export const needsEveryRow = (question: string): boolean =>
  INTENT_PATTERNS.ranking.test(question) || AGGREGATE_PATTERN.test(question)

const ORDINAL_PATTERN = /\b(?:second|third|fourth|fifth|[2-9](?:nd|rd|th))\b|第[二三四五2-9](?!季)/i

/** Whether `question` asks for a rank after the first, which cannot be derived from per-chunk results. */
export const isOrdinalRankQuery = (question: string): boolean =>
  INTENT_PATTERNS.ranking.test(question) && ORDINAL_PATTERN.test(question)

/** A letter or digit of a script that puts spaces between words. */
const WORD_CHARACTER_PATTERN = /^(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}]$/u
/** Short phrases are case-sensitive: the state IN and the grade A must not match "in" and "a". */
const MAX_CASE_SENSITIVE_LENGTH = 3

function matchesPhraseAt(text: string, offset: number, phrase: string): boolean {
  const substring = text.slice(offset, offset + phrase.length)
  if (
    substring !== phrase &&
    (phrase.length <= MAX_CASE_SENSITIVE_LENGTH || substring.toLowerCase() !== phrase.toLowerCase())
  ) {
    return false
  }
  const isInsideWord = (boundary: number) =>
    WORD_CHARACTER_PATTERN.test(text[boundary - 1] ?? '') && WORD_CHARACTER_PATTERN.test(text[boundary] ?? '')
  return !isInsideWord(offset) && !isInsideWord(offset + phrase.length)
}

/** Whether `text` contains `phrase` at word boundaries. */
export function containsPhrase(text: string, phrase: string): boolean {
  if (phrase === '' || !text.toLowerCase().includes(phrase.toLowerCase())) return false
  for (let offset = 0; offset + phrase.length <= text.length; offset++)
    if (matchesPhraseAt(text, offset, phrase)) return true
  return false
}

/** The lookbehinds exclude "the last year" (the final one), and 前年 and 明年 inside 目前年产量 and 说明年度. */
const RELATIVE_DATE_PATTERN =
  /(?<!\b(?:the|his|her|its|their) )\b(?:last|this|next) (?:year|month)\b|(?<![过失除大])去年|(?<!如)今年|(?<![说表证注标])明年|(?<![之以目当提大])前年|[上下]个月|(?<![成基资样])本月/iy
const DATE_OFFSETS = Object.entries({ last: -1, next: 1, 去: -1, 前: -2, 明: 1, 上: -1, 下: 1 })

function resolveRelativeDate(phrase: string, now: Date): string {
  const dateOffset = DATE_OFFSETS.find(([word]) => phrase.startsWith(word))?.[1] ?? 0
  if (/year|年/.test(phrase))
    return `${now.getUTCFullYear() + dateOffset}${phrase.endsWith('年') ? '年' : ''}`
  return new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + dateOffset)).toISOString().slice(0, 7)
}

/**
 * Replaces the longest matching phrase at each offset, in one pass. A phrase that maps to itself is protected, so a
 * rule for "York" does not change "New York", and a column named "Last year" is not resolved as a date.
 */
export function rewriteQuestion(
  question: string,
  replacements: ReadonlyMap<string, string>,
  now: Date,
): string {
  const phrases = [...replacements.keys()].filter((phrase) => containsPhrase(question, phrase))
  phrases.sort((a, b) => b.length - a.length)
  const parts: string[] = []
  for (let offset = 0; offset < question.length;) {
    RELATIVE_DATE_PATTERN.lastIndex = offset
    const relativeDate = RELATIVE_DATE_PATTERN.exec(question)?.[0] ?? ''
    const phrase = phrases.find(
      (candidate) => candidate.length >= relativeDate.length && matchesPhraseAt(question, offset, candidate),
    )
    const consumedText = question.slice(offset, offset + ((phrase ?? relativeDate).length || 1))
    let text = consumedText
    if (phrase === undefined && relativeDate) text = resolveRelativeDate(relativeDate.toLowerCase(), now)
    else if (phrase !== undefined && replacements.get(phrase) !== phrase) text = replacements.get(phrase)!
    // Adjacent Chinese words need a separating space after translation to English.
    const isJoined =
      WORD_CHARACTER_PATTERN.test(parts.at(-1)?.at(-1) ?? '') && WORD_CHARACTER_PATTERN.test(text[0]!)
    const wasJoined =
      WORD_CHARACTER_PATTERN.test(question[offset - 1] ?? '') && WORD_CHARACTER_PATTERN.test(consumedText[0]!)
    parts.push(isJoined && !wasJoined ? ` ${text}` : text)
    offset += consumedText.length
  }
  return parts.join('')
}
