// Serializes paragraphs as Markdown blocks, with the markers of their lists and block quotes. Tables and breaks
// are written at the left margin, where they cost no indentation, and so end the enclosing list items.

import type { DocumentBlock } from '../../document/blocks'
import { getParts, joinParts } from '../../model/value'
import { wrapInCodeFence } from '../../util/code-fence'
import { escapeBlockSyntax } from '../escape'
import { serializeInline } from '../inline'
import type { Container, Paragraph, ProseItem } from './paragraph'

const DECIMAL_MARKER = /^\d{1,9}\.$/

interface LinePrefixes {
  firstLine: string
  nextLines: string
  /** The part of `nextLines` for the containers that the previous paragraph is also in. */
  shared: string
  /** List markers that Markdown lacks, such as `iv.`, which follow a bullet as text. */
  label: string
  /** The outermost container that this paragraph opens. */
  opened: Container | undefined
}

function getAncestorAtDepth(container: Container | undefined, depth: number): Container | undefined {
  let ancestor = container
  while (ancestor !== undefined && ancestor.depth > depth) ancestor = ancestor.parent
  return ancestor
}

export class BlockSerializer {
  /** The value of `segment` when each container was opened. */
  private readonly openingSegments = new Map<Container, number>()
  /** The number of tables and breaks so far. */
  private segment = 0
  private previousContainer: Container | undefined = undefined

  serializeItem(item: ProseItem): DocumentBlock {
    if (item.kind !== 'paragraph') {
      this.segment++
      this.previousContainer = undefined
      return item
    }
    const { start, end, container, headingLevel, language } = item
    let markdown: string
    let separator = '\n\n'
    if (container === undefined) markdown = serializeContent(item, '')
    else {
      const prefixes = this.getPrefixes(container)
      const { firstLine, nextLines } = prefixes
      const content = serializeContent(item, prefixes.label)
      markdown =
        firstLine +
        content.replace(/\n(?=(\n)?)/g, (_, blank) => `\n${blank ? nextLines.trimEnd() : nextLines}`)
      separator = this.isTight(prefixes.opened) ? '\n' : `\n${prefixes.shared.trimEnd()}\n`
    }
    this.previousContainer = container
    if (headingLevel === 0) {
      return {
        kind: language === undefined ? 'prose' : 'code',
        start,
        end,
        markdown,
        text: item.text,
        ...(item.captionOf && { captionOf: item.captionOf }),
        separator,
      }
    }
    const text = item.text.replace(/\n+/g, ' ')
    return { kind: 'heading', start, end, markdown, text, separator, level: headingLevel }
  }

  private getPrefixes(container: Container | undefined): LinePrefixes {
    if (container === undefined)
      return { firstLine: '', nextLines: '', shared: '', label: '', opened: undefined }
    const prefixes = this.getPrefixes(container.parent)
    const { list, marker } = container
    const openingSegment = this.openingSegments.get(container)
    const isInterrupted = openingSegment !== undefined && openingSegment < this.segment
    if (list && isInterrupted) return prefixes
    const isDecimal = DECIMAL_MARKER.test(marker)
    const opening = !list ? '> ' : isDecimal ? `${marker} ` : '- '
    const continuation = list ? ' '.repeat(opening.length) : opening
    prefixes.nextLines += continuation
    if (openingSegment === undefined || isInterrupted) {
      this.openingSegments.set(container, this.segment)
      prefixes.opened ??= container
      prefixes.firstLine += opening
      if (marker !== '' && !isDecimal) prefixes.label += `${marker} `
    } else {
      prefixes.firstLine += continuation
      prefixes.shared += continuation
    }
    return prefixes
  }

  /** Whether `opened` is a list item that needs no blank line before it. */
  private isTight(opened: Container | undefined): boolean {
    const { previousContainer } = this
    if (opened?.list === undefined || previousContainer === undefined) return false
    const previousItem = getAncestorAtDepth(previousContainer, opened.depth)
    if (previousItem?.list === opened.list) return this.openingSegments.get(previousItem) === this.segment
    // Only a bullet or the number 1 can interrupt a paragraph.
    const canInterrupt = opened.marker === '1.' || !DECIMAL_MARKER.test(opened.marker)
    return canInterrupt && previousContainer === opened.parent && previousContainer.list !== undefined
  }
}

function serializeContent(
  { value, text, headingLevel, language, isDefinition }: Paragraph,
  label: string,
): string {
  if (language !== undefined) {
    const fence = wrapInCodeFence(text, language)
    return label === '' ? fence : `${serializeContentText(label.trimEnd())}\n${fence}`
  }
  const prefix = isDefinition && headingLevel === 0 ? `${label}: ` : label
  const content = prefix === '' ? value : joinParts([prefix, ...getParts(value)])
  if (headingLevel === 0) return serializeContentText(content)
  return `${'#'.repeat(headingLevel)} ${serializeInline(content, true).replace(/(?<=^|\s)#+$/, '\\$&')}`
}

function serializeContentText(value: Paragraph['value']): string {
  return escapeBlockSyntax(serializeInline(value, false))
}

export function serializeItems(items: ProseItem[]): DocumentBlock[] {
  const serializer = new BlockSerializer()
  return items.map((item) => serializer.serializeItem(item))
}
