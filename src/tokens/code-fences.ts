// Gives each part of a split code block the fences that it lacks, so that every chunk is valid Markdown.

import { matchOpeningFence, toMargin } from '../util/code-fence'
import type { ProseRun, ProseSpan } from './prose-run'

interface FencedSpan {
  opening: string
  closing: string
  /** The range of the run's text between the fence lines. */
  from: number
  to: number
}

const CONTAINER_MARKERS = /^[\s>*+\d.)-]*/

export class FenceCompleter {
  private readonly fences = new Map<ProseSpan, FencedSpan | undefined>()

  /** A fence is repeated only if `isAffordable` accepts its two lines. */
  constructor(
    private readonly run: ProseRun,
    private readonly isAffordable: (fences: string) => boolean,
  ) {}

  /** Returns the text of the run between `from` and `to`, with complete code blocks. */
  sliceText(from: number, to: number): string {
    let text = this.run.text.slice(from, to)
    const [first, last] = [this.findFence(from), this.findFence(to)]
    if (last) text = `${text.trimEnd()}\n${last.closing}`
    return first ? `${first.opening}\n${text}` : text
  }

  private findFence(offset: number): FencedSpan | undefined {
    const [span] = this.run.getSpans(offset, offset)
    if (span?.block?.kind !== 'code') return undefined
    const { markdown } = span.block
    const fence = this.fences.getOrInsertComputed(span, () => this.parseFence(markdown, span.from))
    return fence && offset >= fence.from && offset <= fence.to ? fence : undefined
  }

  private parseFence(markdown: string, start: number): FencedSpan | undefined {
    const prefix = CONTAINER_MARKERS.exec(markdown)![0]
    const fence = matchOpeningFence(markdown, prefix.length)
    if (!fence) return undefined
    const closing = toMargin(prefix) + fence.marker
    const opening = closing + fence.language
    if (!this.isAffordable(`${opening}\n${closing}`)) return undefined
    const lastLineStart = markdown.lastIndexOf('\n') + 1
    const end = markdown.includes(fence.marker, lastLineStart) ? lastLineStart : markdown.length
    return { opening, closing, from: start + markdown.indexOf('\n') + 1, to: start + end }
  }
}
