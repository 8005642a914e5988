// The prose between two tables as one text, with the source offsets and the section of each block in it. HTML prose
// is its Markdown. Markdown prose is its source, apart from embedded images and the tags around a table.

import type { DocumentBlock, TableBlock } from '../document/blocks'

export interface ProseSpan {
  /** Offsets in the text of the run. */
  from: number
  to: number
  /** Offsets in the document. */
  start: number
  end: number
  /** Undefined for Markdown source that is no block, such as a link definition. */
  block: Exclude<DocumentBlock, TableBlock> | undefined
  headings: string[]
}

export class ProseRun {
  text = ''
  /** In ascending order. Only whitespace and quote markers lie between them. */
  readonly spans: ProseSpan[] = []
  private offset: number

  /** `source` is the document if it is Markdown. `start` is the offset of the run in the document. */
  constructor(
    private readonly source: string | undefined,
    private readonly start: number,
  ) {
    this.offset = start
  }

  get isMarkdownSource(): boolean {
    return this.source !== undefined
  }

  appendBlock(block: NonNullable<ProseSpan['block']>, headings: string[]): void {
    const { start, end } = block
    this.appendSourceUpTo(start, this.spans.at(-1)?.headings ?? headings)
    if (this.source === undefined && this.text !== '')
      this.text += block.kind === 'break' ? '\n\n' : block.separator
    const from = this.text.length
    this.text += block.kind === 'break' ? (this.source?.slice(start, end) ?? '---') : block.markdown
    this.spans.push({ from, to: this.text.length, start, end, block, headings })
    this.offset = end
  }

  /** Leaves `block` out of the text. */
  skipBlock({ start, end }: DocumentBlock, headings: string[]): void {
    this.appendSourceUpTo(start, this.spans.at(-1)?.headings ?? headings)
    this.offset = end
  }

  appendSourceUpTo(end: number, headings: string[]): void {
    const gap = this.source?.slice(this.offset, end) ?? ''
    const from = this.text.length
    this.text += gap
    if (/[^\s>]/.test(gap))
      this.spans.push({ from, to: this.text.length, start: this.offset, end, block: undefined, headings })
  }

  /** Returns the spans that overlap the text between `from` and `to`. */
  getSpans(from: number, to: number): ProseSpan[] {
    return this.spans.slice(
      this.countSpans((span) => span.to <= from),
      this.countSpans((span) => span.from < to),
    )
  }

  /** Returns the source range of the text between `from` and `to`. A part of a converted block has the block's. */
  getSourceRange(from: number, to: number): { start: number; end: number } {
    const spans = this.getSpans(from, to)
    const [first, last] = [spans[0], spans.at(-1)]
    if (!first || !last) return { start: this.start, end: this.offset }
    if (this.source === undefined) return { start: first.start, end: last.end }
    const isVerbatim = (span: ProseSpan) => span.to - span.from === span.end - span.start
    return {
      start: isVerbatim(first) || from < first.from ? first.start + from - first.from : first.start,
      end: isVerbatim(last) || to > last.to ? last.end + to - last.to : last.end,
    }
  }

  /** Counts the leading spans that satisfy `isBefore`, by binary search. */
  private countSpans(isBefore: (span: ProseSpan) => boolean): number {
    let [low, high] = [0, this.spans.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if (isBefore(this.spans[middle]!)) low = middle + 1
      else high = middle
    }
    return low
  }
}
