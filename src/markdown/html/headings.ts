// Finds the headings that only their style marks, as in filings and word processor exports, and assigns levels.
// A heading's parent is the nearest earlier heading that is more prominent.

import { type Paragraph, type ProseItem, TextStyle } from './paragraph'

const MAX_HEADING_LENGTH = 160
const MAX_HEADING_LINES = 3
/** A longer text that ends with a period is a sentence. */
const MAX_WORDS_BEFORE_PERIOD = 6
/** Relative to the body text. */
const MIN_LARGE_FONT_RATIO = 1.15
const MIN_FONT_RATIO = 0.8
/** A document with this many heading elements uses italics, underlines and capitals for other purposes. */
const MIN_HEADING_ELEMENTS = 3
/** Running headers are among the first paragraphs of a page. */
const MAX_RUNNING_HEADER_PARAGRAPHS = 3
/** In pages. Left and right pages can have different headers. */
const MAX_RUNNING_HEADER_INTERVAL = 2
export const MAX_HEADING_LEVEL = 6

/** The numbered divisions of filings, contracts and laws, outermost first. Their style is often that of subheadings. */
const DIVISIONS = [
  /^part\s+(?:[ivx]+|\d+)\b|^第[\d一二三四五六七八九十]+[部编篇]/i,
  /^(?:item|article|chapter)\s+(?:\d+[a-z]?|[ivxl]+)\b|^signatures?$|^第[\d一二三四五六七八九十百]+[章节]/i,
  /^(?:note|section|schedule)\s+(?:\d+(?:\.\d+)?|[ivx]+)\s?[.:–—-]?\s/i,
]
/** A capture group for each numbering scheme: `A.`, `1.1.1`, `1.1`, `1.` and `a)`. */
const NUMBERING = /^(?:([A-Z]\.)|(\d\d?\.\d\d?\.\d\d?\.?)|(\d\d?\.\d\d?\.?)|(\d\d?\.)|(\(?[a-z]\)))\s/
/** A lettered title, which needs no style if a body paragraph follows it. */
const LETTERED_TITLE = /^\(?[a-z]\) [A-Z][^.:,;\n]{2,60}$/
/** The signatures end a filing, so the pages after them are in none of its divisions. */
const SIGNATURES = /^signatures?$/i
/** The reports that precede financial statements contain neither each other nor the statements. */
const REPORT_TITLE =
  /^(?:(?:management|(?:independent )?auditor)(?:['’]s|s['’]?) report|report of (?:management|independent .+))$/i
const STATEMENT_TITLE =
  /^(?:notes to (?:the )?)?(?:(?:condensed|consolidated|combined) )*(?:financial statements$|balance sheets?|statements? of )/i
/** The title of a table heads only that table. */
const TABLE_TITLE = /^table\s+[\dA-Z]+\b|^表\s?\d/i
/** The least prominent heading. */
const MIN_PROMINENCE = [-1]
/** A parenthetical, a bullet or check box, a part of a sentence, an address, a signature, or the caption of a figure. */
const NON_HEADING =
  /^[(（].*[)）]$|^[•·▪◦●*–—☐☒[-]|[,;，；。]$|^(?:or|and|none)$|@|:\/\/|^fig(?:ure|\.)\s\d|^\/s\/|, [a-z. ]+ \d{5}(?:-\d{4})?$|^\d{2,5} .*\b(?:avenue|street|plaza|boulevard)\b/is

interface BodyStyle {
  fontSize: number
  /** The `TextStyle` bits of most of the text. */
  textStyle: number
  hasHeadingElements: boolean
}

const isText = (item: ProseItem): item is Paragraph =>
  item.kind === 'paragraph' && item.language === undefined

const isBodyParagraph = (item: ProseItem | undefined): boolean =>
  item !== undefined && isText(item) && item.text.length > MAX_HEADING_LENGTH && !NUMBERING.test(item.text)

function measureBodyStyle(paragraphs: Paragraph[]): BodyStyle {
  const lengthByFontSize = new Map<number, number>()
  const styles = [TextStyle.Bold, TextStyle.Italic, TextStyle.Underlined]
  const lengthByStyle = styles.map(() => 0)
  let totalLength = 0
  let headingCount = 0
  for (const { text, fontSize, textStyle, headingLevel } of paragraphs) {
    if (headingLevel > 0) {
      headingCount++
      continue
    }
    lengthByFontSize.set(fontSize, (lengthByFontSize.get(fontSize) ?? 0) + text.length)
    // Short paragraphs may all be headings, so they are no evidence of the body's style.
    if (text.length <= MAX_HEADING_LENGTH) continue
    totalLength += text.length
    styles.forEach((style, index) => {
      if (textStyle & style) lengthByStyle[index]! += text.length
    })
  }
  const [fontSize] = [...lengthByFontSize].reduce((a, b) => (b[1] > a[1] ? b : a), [0, 0])
  const textStyle = styles.reduce(
    (bits, style, index) => (lengthByStyle[index]! * 2 > totalLength ? bits | style : bits),
    0,
  )
  return { fontSize, textStyle, hasHeadingElements: headingCount >= MIN_HEADING_ELEMENTS }
}

function isUppercase(text: string): boolean {
  return !/[a-z]/.test(text) && /[A-ZÀ-ÞΑ-ΩА-Я]{4}/.test(text) && text === text.toUpperCase()
}

export function hasHeadingText(text: string, isDivision: boolean): boolean {
  if (NON_HEADING.test(text) || !/[a-z]{2}|[\u00c0-\u1fff\u3040-\ud7ff]{2}/i.test(text)) return false
  if (text.length > MAX_HEADING_LENGTH || text.split('\n').length > MAX_HEADING_LINES) return false
  return isDivision || !/[.!]["”’]?$/.test(text) || text.split(' ').length <= MAX_WORDS_BEFORE_PERIOD
}

/** Returns the features that make `paragraph` a heading, most significant first, or undefined if it is none. */
function getProminence(
  paragraph: Paragraph,
  body: BodyStyle,
  next: ProseItem | undefined,
): number[] | undefined {
  const { text, fontSize, container } = paragraph
  const textStyle = paragraph.textStyle & ~body.textStyle
  if (text.length > MAX_HEADING_LENGTH || container?.list || textStyle & TextStyle.Label) return undefined
  if (fontSize < body.fontSize * MIN_FONT_RATIO) return undefined
  const hasStyle = (style: TextStyle): number => Number((textStyle & style) !== 0)
  const isLarge = fontSize >= body.fontSize * MIN_LARGE_FONT_RATIO
  if (hasStyle(TextStyle.Link) && !(isLarge && hasStyle(TextStyle.Bold))) return undefined
  const isCapitalized = hasStyle(TextStyle.Uppercase) || Number(isUppercase(text))
  const isStrong = isLarge || hasStyle(TextStyle.Bold)
  const isLettered = LETTERED_TITLE.test(text) && isBodyParagraph(next)
  const isWeak = isCapitalized || isLettered || hasStyle(TextStyle.Underlined | TextStyle.Italic)
  if (!isStrong && (!isWeak || body.hasHeadingElements || container)) return undefined
  const divisionIndex = DIVISIONS.findIndex((pattern) => pattern.test(text))
  if (!hasHeadingText(text, divisionIndex >= 0)) return undefined
  if (divisionIndex >= 0) return [DIVISIONS.length - divisionIndex]
  if (!isStrong && /[.:!]$/.test(text)) return undefined
  if (TABLE_TITLE.test(text)) return MIN_PROMINENCE
  return [
    0,
    isLarge ? Math.round(fontSize) : 0,
    hasStyle(TextStyle.Bold),
    hasStyle(TextStyle.Centered),
    Number(NUMBERING.test(text)),
    isCapitalized,
    hasStyle(TextStyle.Underlined),
    1 - hasStyle(TextStyle.Italic),
  ]
}

function isMoreProminent(features: number[], other: number[]): boolean {
  const index = features.findIndex((feature, featureIndex) => feature !== other[featureIndex])
  return index >= 0 && features[index]! > other[index]!
}

/** Sets the `headingLevel` of the paragraphs that are styled as headings. */
export function inferHeadings(items: ProseItem[]): void {
  const body = measureBodyStyle(items.filter((item) => item.kind === 'paragraph'))
  /** The last page that had each title at its top. */
  const pageByHeader = new Map<string, number>()
  /** The headings of one numbering scheme in a division are siblings, even if their styles differ. */
  const prominenceByScheme = new Map<number, number[]>()
  let page = 0
  let openHeadings: { text: string; prominence: number[]; page: number }[] = []
  let elementLevel = 0
  let indexOnPage = 0
  for (const [index, item] of items.entries()) {
    if (item.kind === 'break') page++
    indexOnPage = item.kind === 'break' ? 0 : indexOnPage + 1
    // A running header precedes the body of its page.
    if (item.kind === 'table' || (item.kind === 'paragraph' && item.text.length > MAX_HEADING_LENGTH))
      indexOnPage = Infinity
    if (!isText(item)) continue
    if (item.headingLevel > 0) {
      elementLevel = item.headingLevel
      openHeadings = []
      continue
    }
    let prominence = getProminence(item, body, items[index + 1])
    if (prominence === undefined) continue
    if (indexOnPage <= MAX_RUNNING_HEADER_PARAGRAPHS) {
      const title = item.text.toLowerCase().replace(/\W*\(?\bcont(?:inued|['’]d)\)?$/, '')
      const previousPage = pageByHeader.get(title) ?? -Infinity
      pageByHeader.set(title, page)
      if (page - previousPage <= MAX_RUNNING_HEADER_INTERVAL || title.length < item.text.length) continue
    }
    const scheme = NUMBERING.exec(item.text)?.findLastIndex(Boolean)
    if (prominence[0]! > 0) prominenceByScheme.clear()
    else if (scheme !== undefined) prominence = prominenceByScheme.getOrInsert(scheme, prominence)
    if (openHeadings.some((open) => open.page < page && SIGNATURES.test(open.text))) openHeadings = []
    else if (REPORT_TITLE.test(item.text) || STATEMENT_TITLE.test(item.text)) {
      const reportIndex = openHeadings.findIndex(({ text }) => REPORT_TITLE.test(text))
      if (reportIndex >= 0) openHeadings.length = reportIndex
    }
    while (openHeadings.length > 0 && !isMoreProminent(openHeadings.at(-1)!.prominence, prominence))
      openHeadings.pop()
    openHeadings.push({ text: item.text, prominence, page })
    item.headingLevel = Math.min(elementLevel + openHeadings.length, MAX_HEADING_LEVEL)
  }
}
