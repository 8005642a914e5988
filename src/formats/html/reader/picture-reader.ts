// Writes the names of the icons and pictures of one cell, and their placeholders if the cell has no text.

import type { Attributes } from '../parser/attributes'
import { type Element, Role } from '../parser/elements'
import type { ElementContext } from './element-context'
import {
  describePictures,
  type EmptyElement,
  getIconName,
  ICON_ATTRIBUTES,
  isIcon,
  isThin,
  measurePictureWidth,
} from './pictures'
import type { TextWriter } from './text-writer'

/** An icon font maps the Private Use Area to its pictures. */
const ICON_GLYPHS = /[\ue000-\uf8ff]/g

export class PictureReader {
  /** The elements before the first word that may be pictures. */
  private candidates: EmptyElement[] | undefined = undefined

  constructor(private readonly writer: TextWriter) {}

  reset(): void {
    this.candidates = undefined
  }

  addCandidate(element: Element, attributes: Attributes, context: ElementContext): void {
    if (this.writer.builder.writeCount > 0 || context.isInvisible || context.isOffScreen) return
    this.candidates ??= []
    this.candidates.push({ element, attributes })
  }

  openElement(context: ElementContext): void {
    const { element, attributes } = context
    const hasAttributes = (attributes.mask & ICON_ATTRIBUTES) !== 0
    if ((hasAttributes || context.role !== Role.Inline) && isIcon(element, attributes)) {
      context.isIcon = true
      context.hasPlainText = false
      context.iconName = getIconName(element, attributes)
    }
    if (hasAttributes || context.isIcon || isSizedBox(attributes))
      this.addCandidate(element, attributes, context)
  }

  /** Writes the name of an icon that has no text of its own. */
  closeIcon(context: ElementContext): void {
    const { writer } = this
    if (writer.builder.writeCount > context.initialWriteCount) return
    writer.writeSeparatedText(context.iconName, context)
    writer.addPicture(measurePictureWidth(context.element, context.attributes))
  }

  /** Removes the glyphs that the name of the icon of `context` replaces. */
  removeGlyphs(text: string, context: ElementContext): string {
    return context.iconName === '' ? text : text.replace(ICON_GLYPHS, '')
  }

  /** `context` is a cell without text. Returns the attributes of its first colored box, if it has no picture. */
  writePlaceholders(context: ElementContext): Attributes | undefined {
    if (this.candidates === undefined) return undefined
    const text = describePictures(this.candidates)
    this.writer.addPicture(0)
    this.writer.writeText(text, context)
    return this.candidates.find(
      ({ attributes }) =>
        attributes.style.backgroundColor && isSizedBox(attributes) && !isThin(attributes, 'height'),
    )?.attributes
  }
}

function isSizedBox({ style }: Attributes): boolean {
  return style.isInlineBlock || style.width !== undefined || style.height !== undefined
}
