// Classifies cell text by kind. Header inference compares the kind of a cell with the kinds of the cells below it.

import { CharCode, createAsciiSet, isAsciiLetter } from '../util/character-codes'
import { getCharCode, getLastCharCode, getLength } from '../util/strings'
import { UnicodePattern } from '../util/unicode-pattern'

/**
 * `period` is a year or a date, which is equally common in header and body cells. `placeholder` is no evidence for
 * either: a dash, a check mark, "n/a", or a sign that a filing puts in a separate cell.
 */
export type CellKind = 'number' | 'period' | 'text' | 'prose' | 'placeholder'

/** The maximum length of a column name. A Han character counts as three. */
export const MAX_NAME_LENGTH = 120
const HAN = /\p{sc=Han}/gu
/** Includes every Han character. */
const WIDE_CHARACTER = /[\u2e80-\uffff]/
/** The block of CJK Unified Ideographs. */
const FIRST_HAN_CODE = 0x4e00
const LAST_HAN_CODE = 0x9fff
const FULLWIDTH_RIGHT_PARENTHESIS = 0xff09
const DOLLAR_CODE = 0x24

const SYMBOLS = new UnicodePattern(String.raw`^[^\p{L}\p{N}]*$`)
const PLACEHOLDER_WORD = /^(?:\[\d+\]|n\/?a|n\.a\.|nan|none|null|x|无)$/i
const YEAR_PREFIX = /^(?:fy ?)?(?:1[5-9]|20)\d\d(?!\d|[.,]\d| ?%)/i
const DATE =
  /^(?:\d{1,2}[ -])?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[. -]+\d|^\d{1,2}[./-]\d{1,2}[./-]\d{2,4}$|^[\d—–-]+月/i
/** Digits after any sign or currency, then at most one short word: `$ (1,204)`, `12 km`, `73 (50–94)`, `5万元`. */
const NUMBER = new UnicodePattern(
  String.raw`^(?:[A-Z]{1,2}\$)?[^\p{L}\p{N}]*[\p{N}][^\p{L}]*(?:(?:[a-zµμ]{1,3}|[mb]illion|[\p{L}]{1,2})[^\p{L}]*)?$`,
  'i',
)

const PERIOD_OR_PLACEHOLDER = new RegExp(
  `${PLACEHOLDER_WORD.source}|${YEAR_PREFIX.source}|${DATE.source}`,
  'i',
)

/** Fast path: the most common subset of `NUMBER`, without the texts that may be a year or a date. */
const PLAIN_NUMBER = /^(?!(?:1[5-9]|20)\d\d|\d\d?\.\d\d?\.)[$(-]*\d[\d.,%)]*$/
/** Fast path: the signs that filings put in separate cells. */
const SIGNS = createAsciiSet('$%()')

function isSign(text: string): boolean {
  const code = getCharCode(text, 0)
  return code <= CharCode.RightParenthesis && SIGNS[code] === 1 && getLength(text) === 1
}

/** Whether `text` starts with a Latin or Han letter that is not part of a currency, such as `US$`. */
function startsWithWord(text: string): boolean {
  const code = getCharCode(text, 0)
  if (!isAsciiLetter(code)) return code >= FIRST_HAN_CODE && code <= LAST_HAN_CODE
  const length = getLength(text)
  return length < 3 || (getCharCode(text, 1) !== DOLLAR_CODE && getCharCode(text, 2) !== DOLLAR_CODE)
}

export function classifyText(text: string): CellKind {
  const length = getLength(text)
  if (length === 0 || isSign(text)) return 'placeholder'
  if (length > MAX_NAME_LENGTH) return 'prose'
  if (
    length > MAX_NAME_LENGTH / 3 &&
    WIDE_CHARACTER.test(text) &&
    text.replace(HAN, '...').length > MAX_NAME_LENGTH
  )
    return 'prose'
  const isWord = startsWithWord(text)
  if (!isWord && PLAIN_NUMBER.test(text)) return 'number'
  if (PERIOD_OR_PLACEHOLDER.test(text)) return PLACEHOLDER_WORD.test(text) ? 'placeholder' : 'period'
  if (isWord) return 'text'
  if (NUMBER.test(text)) return 'number'
  return SYMBOLS.test(text) ? 'placeholder' : 'text'
}

const DASH = /^[-−–—]{1,3}$/

/**
 * The cheap number test: whether `text` looks like a number, or is a dash that represents a missing one. To read
 * the value, use the strict parser in values/normalize.ts.
 */
export function isNumericText(text: string): boolean {
  if (text === '' || startsWithWord(text) || isSign(text)) return false
  return PLAIN_NUMBER.test(text) || DASH.test(text) || NUMBER.test(text)
}

export const isYear = (text: string): boolean => getLength(text) === 4 && /^(?:19|20)\d\d$/.test(text)

const UNIT_NOTE = new UnicodePattern(
  String.raw`^[(（][^()（）]*[\p{L}%$][^()（）]*[)）]$|^(?:单位|單位|units?) ?[:：]|^(?:\S+ )?in (?:thousands|[mb]illions)`,
  'i',
)

/** Matches a note such as `(In millions)` or `单位：万元`, which belongs to the header at any position in it. */
export const isUnitNote = (text: string): boolean => UNIT_NOTE.test(text)

/** Matches the `(a)`, `3.` or bullet before an item of a list that is laid out as a table. */
export const isListMarker = (text: string): boolean =>
  /^(?:[•·●○◦▪■□◆➢*o–—-]|[(（]?(?:\d{1,3}|[a-z]|[ivx]{1,4})[.)）、])$/i.test(text)

export const isFormKey = (text: string): boolean => text.endsWith(':') || text.endsWith('：')

/** Matches words that are common as column names and rare as the value of a key-value pair. */
export const isColumnName = (text: string): boolean =>
  /^(?:column|heading|header)\b|(?:^| )(?:name|title|description|definition|meaning|value|type|example|note|comment|detail|result|status|purpose|function|role|location|action|answer|explanation|usage|effect|remark|summary|default|reason|solution)s?$|(?:操作|作用|功能|要求|解释|意义|措施|方法|原因|名称|名稱|说明|說明|描述|含义|内容|备注|类型|取值|示例|定义|用途|结果)$/i.test(
    text,
  )

/** Matches words that name a column of keys, and that are rarely a key themselves. */
export const isKeyColumnName = (text: string): boolean =>
  /^(?:(?:option|parameter|attribute|feature|term|key|field|item|step|command|question|setting|variable|abbreviation|flag|symbol)s?|property|序号|序號|项目|項目|参数|选项|属性|字段|术语|指标|步骤)$/i.test(
    text,
  )

const CONTINUED_MARKER = / ?[(（](?:continued|cont['’]?d?\.?|[续續](?:上?表)?)[)）]$/i

/** Removes the `(continued)` that follows a title or a column name after a page break. */
export function removeContinuedMarker(text: string): string {
  if (text === '') return text
  const lastCode = getLastCharCode(text)
  const isParenthesized = lastCode === CharCode.RightParenthesis || lastCode === FULLWIDTH_RIGHT_PARENTHESIS
  return isParenthesized && CONTINUED_MARKER.test(text) ? text.replace(CONTINUED_MARKER, '') : text
}

/** Replaces each run of digits with `0`, so that `Step 1` and `Step 12` have the same pattern. */
export const getTextPattern = (text: string): string => text.replace(/\d+/g, '0')
