// Gives each block of a document the path of the headings above it.

import { classifyText, getTextPattern } from '../analysis/cell-kind'
import type { DocumentBlock } from './blocks'
import type { PageMargins } from './page-margins'
import { FIGURE_CAPTION, isAnnouncement, isCaption, removeContinuedSuffix } from './table-lead'

export interface Section {
  /** The path of headings, outermost first. The last is that of this section. */
  headings: string[]
  level: number
  parent: Section | undefined
  /** The index of the heading's block, or -1 before the first heading. */
  headingIndex: number
  /** The latest subsection. */
  lastChild?: Section
  /** Whether the section follows a sibling, and no earlier sibling has a table. */
  followsProseSections?: boolean
  hasTable?: boolean
}

const MAX_HEADING_LENGTH = 200

const STOP_WORDS = new Set(['and', 'the', 'for'])
const NUMBERED_NOTE = /^(?:note \d|\d+\. )/i

const truncateHeading = (text: string): string =>
  text.length > MAX_HEADING_LENGTH ? `${text.slice(0, MAX_HEADING_LENGTH).toWellFormed()}…` : text

/** Returns the innermost section of each block. The heading of a table or a figure ends with that table or figure. */
export function findSections(blocks: readonly DocumentBlock[], margins: PageMargins): Section[] {
  let section: Section = { headings: [], level: 0, parent: undefined, headingIndex: -1 }
  const levelByPattern = new Map<string, number>()
  let pageStartIndex = -1

  /** A heading that recurs looks like a running header, so the style alone does not identify it. */
  const findRecurringLevel = (text: string, index: number): number | undefined => {
    const isCandidate = index === pageStartIndex || blocks[index + 1]?.kind === 'table'
    if (!isCandidate || text.length > MAX_HEADING_LENGTH) return undefined
    const level = levelByPattern.get(getTextPattern(text))
    return level !== undefined && level >= section.level ? level : undefined
  }

  return blocks.map((block, index) => {
    const heading = section.headings.at(-1) ?? ''
    const followsTable = blocks[index - 1]?.kind === 'table'
    const followsHeading = index === section.headingIndex + 1
    if ((followsTable && isCaption(heading)) || (followsHeading && FIGURE_CAPTION.test(heading)))
      section = section.parent!
    if (block.kind === 'break' || margins.has(block)) pageStartIndex = index + 1
    else if (block.kind === 'heading' || block.kind === 'prose') {
      const level = block.kind === 'heading' ? block.level : findRecurringLevel(block.text, index)
      const title = level === undefined ? '' : removeContinuedSuffix(block.text)
      const isRepeat = (index === pageStartIndex || title !== block.text) && title === section.headings.at(-1)
      if (level === undefined || title === '' || isRepeat) return section
      levelByPattern.set(getTextPattern(title), level)
      let parent = section
      while (parent.level >= level) parent = parent.parent!
      section = { headings: [...parent.headings, truncateHeading(title)], level, parent, headingIndex: index }
      const sibling = parent.lastChild
      if (sibling) section.followsProseSections = !sibling.hasTable && sibling.followsProseSections !== false
      parent.lastChild = section
    } else if (block.kind === 'table') section.hasTable = true
    return section
  })
}

const getWordStems = (text: string): Set<string> =>
  new Set(text.toLowerCase().match(/\b[a-z]{3,5}/g)).difference(STOP_WORDS)

/** Returns the headings that name a table in `section`. `introduction` is the sentence above the table. */
export function findTitleHeadings(section: Section, introduction = ''): string[] {
  const { headings, parent } = section
  if (!parent || headings.length === 1) return headings
  const [parentHeading, heading] = headings.slice(-2) as [string, string]
  // Nothing marks the end of the last subsection of a note, such as the last of the segments that it describes.
  const isAfterSubsections =
    parent.lastChild === section &&
    section.followsProseSections &&
    NUMBERED_NOTE.test(parentHeading) &&
    isAnnouncement(introduction) &&
    getWordStems(heading).isDisjointFrom(getWordStems(introduction))
  if (isAfterSubsections) return [parentHeading]
  let first = isCaption(heading) || classifyText(heading) !== 'text' ? parent : section
  while (first.parent?.parent && first.headingIndex === first.parent.headingIndex + 1) first = first.parent
  return headings.slice(first.headings.length - 1)
}
