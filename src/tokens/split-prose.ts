// Splits the prose between two tables into chunks. Each section starts a chunk, and text that says nothing by itself,
// such as a page number or the title of the next table, makes none.

import type { PageMargins } from '../document/page-margins'
import { TablefoldError } from '../util/error'
import { describeValue } from '../util/validation'
import { type Budget, countUpTo } from './budget'
import { FenceCompleter } from './code-fences'
import type { ProseRun, ProseSpan } from './prose-run'
import { MIN_CHUNK_RATIO, sliceProse, type TextRange } from './slice-prose'

export interface ProseChunk {
  text: string
  tokens: number
  /** The offsets of the source in the document. */
  start: number
  end: number
  /** The path of the sections that hold the chunk, outermost first. */
  headings: string[]
  /** The text that precedes the prose, or a table's own caption. */
  context?: string
}

export type ProseSplitter = (prose: string) => string[]

export interface ProseSettings extends Budget {
  context: string
  overlap: number
  splitProse: ProseSplitter | undefined
  margins: PageMargins
  /** Returns whether the chunks of an adjacent table have the text of `block`. */
  isInTableChunks(block: NonNullable<ProseSpan['block']>): boolean
}

/** The maximum distance between consecutive results of `splitProse` that is searched. */
const MAX_GAP_LENGTH = 2000
/** The fraction of the budget that the repeated fences of a code block may take. */
const MAX_FENCE_RATIO = 1 / 3

class ProseChunker {
  private readonly fences: FenceCompleter

  constructor(
    private readonly run: ProseRun,
    private readonly settings: ProseSettings,
  ) {
    this.fences = new FenceCompleter(
      run,
      (text) => settings.count(text) <= MAX_FENCE_RATIO * settings.maxTokens,
    )
  }

  chunkSections(): ProseChunk[] {
    const ranges = this.findSections().flatMap(({ from, to, bodyStart }) => {
      const countRange = (start: number, end: number) => this.countRange(from + start, from + end)
      return sliceProse(this.run.text.slice(from, to), bodyStart - from, {
        ...this.settings,
        countRange,
      }).map((range) => ({ from: from + range.from, to: from + range.to }))
    })
    const contentRanges = ranges.filter((range) => this.hasContent(range))
    return this.mergeShortRanges(contentRanges)
      .map((range) => this.trimBreaks(range))
      .map((range) => this.createChunk(range, this.fences.sliceText(range.from, range.to)))
  }

  chunkWithSplitter(splitProse: ProseSplitter): ProseChunk[] {
    const prose = this.run.text
    const wholeRange = { from: 0, to: prose.length }
    if (!this.hasContent(wholeRange)) return []
    let previous = { from: -1, to: 0 }
    return checkSplitterResult(splitProse(prose)).flatMap((text) => {
      const countRange = (from: number, to: number) =>
        this.settings.count(this.formatText(text.slice(from, to)))
      const ranges = sliceProse(text, 0, { ...this.settings, countRange }).filter(({ from, to }) =>
        text.slice(from, to).trim(),
      )
      const offset = findSegmentOffset(prose, text, previous)
      if (offset < 0) return ranges.map(({ from, to }) => this.createChunk(wholeRange, text.slice(from, to)))
      previous = { from: offset, to: offset + text.length }
      return ranges
        .map(({ from, to }) => ({ from: offset + from, to: offset + to }))
        .filter((range) => this.hasContent(range))
        .map((range) => this.createChunk(range))
    })
  }

  private countRange(from: number, to: number): number {
    return this.settings.count(this.formatText(this.fences.sliceText(from, to)))
  }

  private isMargin({ block }: ProseSpan): boolean {
    return (
      block !== undefined &&
      (block.kind === 'break' || this.settings.margins.has(block) || /^_+$/.test(block.text))
    )
  }

  private hasContent({ from, to }: TextRange): boolean {
    const isContent = (span: ProseSpan) =>
      !this.isMargin(span) &&
      !(span.block && (isComment(span.block) || this.settings.isInTableChunks(span.block)))
    return this.run.getSpans(from, to).some(isContent) && this.run.text.slice(from, to).trim() !== ''
  }

  /** Consecutive headings start one section. Its body starts after them and after any page margins. */
  private findSections(): (TextRange & { bodyStart: number })[] {
    const { spans, text } = this.run
    const sections: (TextRange & { bodyStart: number })[] = []
    let hasBody = true
    for (const [index, span] of spans.entries()) {
      const isHeading = span.block?.kind === 'heading' || span.headings !== spans[index - 1]?.headings
      if (sections.length === 0 && this.isMargin(span)) continue
      if (sections.length === 0 || (isHeading && hasBody)) {
        if (sections.length > 0) sections.at(-1)!.to = span.from
        sections.push({ from: span.from, to: text.length, bodyStart: span.from })
        hasBody = false
      }
      if (hasBody || span.block?.kind === 'heading' || this.isMargin(span)) continue
      sections.at(-1)!.bodyStart = span.from
      hasBody = true
    }
    return sections
  }

  /** Prose that exceeds the budget as a whole has its short sections joined to a neighbor. */
  private mergeShortRanges(ranges: TextRange[]): TextRange[] {
    const { maxTokens, count } = this.settings
    const { text } = this.run
    const isShort = ({ from, to }: TextRange) =>
      to - from < maxTokens && count(text.slice(from, to)) < MIN_CHUNK_RATIO * maxTokens
    const isPaginated = this.settings.margins.size > 0
    if (ranges.length < 2 || (!isPaginated && countUpTo(text, maxTokens, count) <= maxTokens)) return ranges
    const merged: TextRange[] = []
    const tryMerge = (range: TextRange): boolean => {
      const previous = merged.at(-1)
      if (!previous || this.countRange(previous.from, range.to) > maxTokens) return false
      previous.to = range.to
      return true
    }
    // A short range joins what follows it if that fits, and otherwise what precedes it.
    const mergeLastBackward = () => {
      const last = merged.pop()!
      if (!this.canJoinPrevious(merged.at(-1), last) || !tryMerge(last)) merged.push(last)
    }
    for (const range of ranges) {
      const followsShort = merged.length > 0 && isShort(merged.at(-1)!)
      if (followsShort && tryMerge(range)) continue
      if (followsShort) mergeLastBackward()
      merged.push(range)
    }
    if (isShort(merged.at(-1)!)) mergeLastBackward()
    return merged
  }

  /** A heading must not end a chunk, and a chunk should keep a heading in common. */
  private canJoinPrevious(previous: TextRange | undefined, { from, to }: TextRange): boolean {
    if (!previous || this.run.getSpans(from, to).at(-1)?.block?.kind === 'heading') return false
    return (
      this.findHeadings({ from: previous.from, to }).length > 0 || this.findHeadings(previous).length === 0
    )
  }

  /** Returns the path of the sections that hold all text of `range`. Its leading headings may be of empty sections. */
  private findHeadings({ from, to }: TextRange): string[] {
    const spans = this.run.getSpans(from, to)
    const bodySpans = spans.filter((span) => span.block?.kind !== 'heading' && !this.isMargin(span))
    return findCommonPrefix(
      (bodySpans.length > 0 ? bodySpans : spans.slice(-1)).map(({ headings }) => headings),
    )
  }

  private trimBreaks(range: TextRange): TextRange {
    if (this.run.isMarkdownSource) return range
    const spans = this.run.getSpans(range.from, range.to).filter(({ block }) => block?.kind !== 'break')
    const from = Math.max(range.from, spans[0]!.from)
    const to = Math.min(range.to, spans.at(-1)!.to)
    if (`${this.run.text.slice(range.from, from)}${this.run.text.slice(to, range.to)}`.trim() === '')
      return range
    const fits = this.countRange(from, to) <= this.settings.maxTokens
    return fits ? { from, to } : range
  }

  private formatText(prose: string): string {
    const { context } = this.settings
    const text = this.run.isMarkdownSource ? prose : prose.replace(/^\n+/, '').trimEnd()
    return context === '' ? text : `${context}\n\n${text}`
  }

  private createChunk({ from, to }: TextRange, prose = this.run.text.slice(from, to)): ProseChunk {
    const { context, count } = this.settings
    const text = this.formatText(prose)
    const headings = this.findHeadings({ from, to })
    return {
      text,
      tokens: count(text),
      ...this.run.getSourceRange(from, to),
      headings,
      ...(context && { context }),
    }
  }
}

/** Converters mark pictures and page breaks with comments, such as `<!-- image -->`. */
function isComment(block: NonNullable<ProseSpan['block']>): boolean {
  return (
    block.kind === 'prose' &&
    block.text === '' &&
    /^<!-- ?(?:image|page)[^<>]{0,40}-->$/i.test(block.markdown.trim())
  )
}

function findCommonPrefix([first = [], ...others]: string[][]): string[] {
  const length = first.findIndex((heading, depth) => others.some((path) => path[depth] !== heading))
  return first.slice(0, length < 0 ? first.length : length)
}

function checkSplitterResult(texts: unknown): string[] {
  if (Array.isArray(texts) && texts.every((text) => typeof text === 'string')) return texts
  const actual = texts instanceof Promise ? 'a promise' : describeValue(texts)
  const message = `The option "splitProse" must return an array of strings, not ${Array.isArray(texts) ? 'an array with other values' : actual}.`
  throw new TablefoldError('INVALID_ARGUMENT', message)
}

/** Returns the offset of `text`, which follows or overlaps `previous`, or -1 if the splitter rewrote it. */
function findSegmentOffset(prose: string, text: string, previous: TextRange): number {
  const searchFrom = (from: number) => {
    const offset = prose.slice(from, previous.to + MAX_GAP_LENGTH + text.length).indexOf(text)
    return offset < 0 ? offset : from + offset
  }
  const nextOffset = searchFrom(previous.to)
  if (nextOffset >= 0 && !/[\p{L}\p{N}]/u.test(prose.slice(previous.to, nextOffset))) return nextOffset
  return searchFrom(previous.from + 1)
}

export function chunkProse(run: ProseRun, settings: ProseSettings): ProseChunk[] {
  const chunker = new ProseChunker(run, settings)
  return settings.splitProse ? chunker.chunkWithSplitter(settings.splitProse) : chunker.chunkSections()
}
