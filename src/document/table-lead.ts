// Reads the text above a table: its title, its unit and the sentence that introduces it. Filings and PDF converters
// put these in the prose.

import { isUnitNote } from '../analysis/cell-kind'
import { splitSentences } from '../util/sentences'
import type { DocumentBlock, ProseBlock } from './blocks'
import type { PageMargins } from './page-margins'

export interface TableLead {
  /** The caption or title lines next to the table. Undefined if only a heading names the table. */
  title: string | undefined
  /** A unit note, such as `(In millions)`. Undefined if there is none apart from `introduction`. */
  unit: string | undefined
  /** The sentence that introduces the table. */
  introduction: string | undefined
}

const MAX_TITLE_LENGTH = 120
const MAX_TITLE_LINES = 3
/** A longer sentence loses its middle, because the subject is at its start and the unit at its end. */
const MAX_SENTENCE_LENGTH = 400
const MAX_PARAGRAPH_LENGTH = 2000

const CAPTION =
  /^(?:(?:T(?:able|ABLE|ab\.|abelle|ableau|abla|abela|abella)|Таблица) ?(?:[A-Z]?[.-]?\d+(?:[.-]\d+)*[a-zA-Z]?|[IVX]+|[A-Z])(?:$| ?[:：.|–—-](?:\s|$)|\s+[^a-zа-я\s])|[表] ?[\d一二三四五六七八九十])/
/** Pandoc writes a caption with no number below its table. */
export const PANDOC_CAPTION = /^(?:Table)?: \S/
export const FIGURE_CAPTION = /^(?:fig(?:ure|\.)|[图圖]) ?\d/i
const CONTINUED_SUFFIX =
  /(?:^|[\s,:–—-]{1,3}|(?=[(（[]))[(（[]?(?:(?:table )?cont(?:inued|['’]?d|\.)(?: (?:on|from) (?:the )?\w+ page)?|concluded|[续續](?:上?表)?)\.?[)）\]]?$/i
const ANNOUNCEMENT =
  /[:：]$|^the following\b|\b(?:following|next) tables?\b|\btables? (?:\S+ (?:and \S+ )?)?(?:below|that follows?)\b|\bas follows\b|如下|下表/i
const BACK_REFERENCE = /\b(?:(?:above|preceding|previous|foregoing) tables?|tables? above)\b|上表/i
const SCALE = String.raw`in (?:[A-Z]{0,3}[$€£¥]? ?)(?:thousands|[mb]illions)\b`
const UNIT_PHRASE = new RegExp(String.raw`\([^()]{0,40}\b${SCALE}[^()]{0,80}\)|\b${SCALE}`, 'i')
const UNIT_WORD =
  /thousand|illion|dollar|euro|percent|unit|000|[%$€£¥元单單]|^[(（](?:in|amounts|expressed) /i
const UNIT_STATEMENT =
  /\b(?:amounts|figures|values|prices|numbers|dollars)\b[^.]{0,60}\b(?:are|expressed|stated|shown) in \S/i

export const isCaption = (text: string): boolean => CAPTION.test(text)

/** Returns whether the markup of `block` makes it the caption of a table directly above it. */
export const isCaptionBelow = ({ captionOf, markdown }: ProseBlock): boolean =>
  captionOf === 'table' || PANDOC_CAPTION.test(markdown)

/** Removes the `(continued)` or `– continued` that ends `text`. The result is empty if there is nothing else. */
export const removeContinuedSuffix = (text: string): string =>
  text.length > MAX_SENTENCE_LENGTH ? text : text.replace(CONTINUED_SUFFIX, '')

export const isAnnouncement = (sentence: string): boolean => ANNOUNCEMENT.test(sentence)

/** Returns the part of `text` that states a scale, such as `(in millions)`. */
export const findUnitPhrase = (text: string): string | undefined => UNIT_PHRASE.exec(text)?.[0]

export const isUnitLine = (text: string): boolean =>
  text.length <= MAX_TITLE_LENGTH && isUnitNote(text) && UNIT_WORD.test(text)

const isListItem = ({ markdown }: ProseBlock): boolean => /^\s*(?:[-*+•·]|\d+[.)]) /.test(markdown)
const isTitleLine = (text: string): boolean =>
  text.length <= MAX_TITLE_LENGTH &&
  !/[.!?:;。！？：；]["”’]?$/.test(text) &&
  splitSentences(text).length === 1

export function truncateSentence(sentence: string): string {
  if (sentence.length <= MAX_SENTENCE_LENGTH) return sentence
  const start = sentence.slice(0, MAX_SENTENCE_LENGTH / 2).replace(/ \S{0,24}$|[\ud800-\udbff]$/, '')
  const end = sentence.slice(-MAX_SENTENCE_LENGTH / 2).replace(/^\S{0,24} |^[\udc00-\udfff]/, '')
  return `${start} … ${end}`
}

/** Returns the sentence of `paragraph` that introduces a table, and any other that states its unit. */
function readParagraph(paragraph: string): Omit<TableLead, 'title'> {
  const sentences = splitSentences(paragraph.slice(-MAX_PARAGRAPH_LENGTH).replaceAll('\n', ' '))
  const sentence = sentences.findLast(isAnnouncement) ?? sentences.at(-1)!
  if (!isAnnouncement(sentence) && BACK_REFERENCE.test(paragraph))
    return { introduction: undefined, unit: undefined }
  const unit = findUnitPhrase(sentence)
    ? undefined
    : sentences.findLast((other) => other !== sentence && UNIT_STATEMENT.test(other))
  return { introduction: truncateSentence(sentence), unit: unit && truncateSentence(unit) }
}

function isPictureCaption({ captionOf, text }: ProseBlock, previous: DocumentBlock | undefined): boolean {
  const followsPicture = previous?.kind === 'prose' && /^(?:!\[|<img|<!-- image)/.test(previous.markdown)
  return captionOf !== undefined || (followsPicture && FIGURE_CAPTION.test(text))
}

/** `blocks` are those since the last heading, or since the previous table and its notes. */
export function readTableLead(blocks: readonly DocumentBlock[], margins: PageMargins): TableLead {
  const titles: string[] = []
  const units: string[] = []
  let paragraph: Partial<TableLead> = {}
  let isOnEarlierPage = false
  for (let index = blocks.length - 1; index >= 0; index--) {
    const block = blocks[index]!
    if (block.kind === 'break' || margins.get(block) === 'pageNumber') {
      isOnEarlierPage = true
      continue
    }
    if (block.kind !== 'prose' || isPictureCaption(block, blocks[index - 1])) break
    const { text } = block
    if (isCaption(text)) {
      titles.unshift(truncateSentence(removeContinuedSuffix(text)))
      break
    }
    if (isUnitLine(text)) {
      if (!isOnEarlierPage || units.length === 0) units.unshift(text)
    } else if (margins.has(block) || !/[\p{L}\p{N}]/u.test(removeContinuedSuffix(text))) continue
    else if (isTitleLine(text) && !isAnnouncement(text)) {
      if (isOnEarlierPage || isListItem(block) || titles.length === MAX_TITLE_LINES) break
      titles.unshift(text)
    } else {
      // Other text than an announcement is unrelated to a table that has a title or is on the next page.
      const lead = readParagraph(text)
      const isSeparated = isOnEarlierPage || titles.length > 0 || isListItem(block)
      if (!isSeparated || isAnnouncement(lead.introduction ?? '')) paragraph = lead
      break
    }
    if (units.length === MAX_TITLE_LINES) break
  }
  return {
    title: titles.join('\n') || undefined,
    unit: units.join('\n') || paragraph.unit,
    introduction: paragraph.introduction,
  }
}
